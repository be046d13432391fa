//! A recorded game as a lane, and its replay.

use std::sync::Arc;

use serde_json::json;

use crate::base::geometry::dvec2;
use crate::my_game::Divergence;
use crate::my_game::recording::tests::{FIXTURE, at, file, open};
use crate::physics::Platforms;
use crate::physics::World;
use crate::run::History;
use crate::run::referee::Verdict;
use crate::run::tests::run_lane;
use crate::scene::{Lane, Method, Scene, Settings};

#[test]
fn the_lane_has_the_games_own_moves_hits_and_verdicts() {
    let game = Arc::new(open(FIXTURE));
    let world = World::new(game.scene.clone());
    let run = History::of_game(&world, &game);
    assert_eq!((run.last_frame(), run.state(239, 0).body.center), (239, dvec2(126.0, 284.0)));
    assert_eq!(run.state(93, 0).ruling.verdict, Verdict::Tunnelled);

    // It walks 2 px right along the top board, sinks 2 px, and is put back.
    let legs = run.replay(&world, 50, 0).legs;
    let steps: Vec<_> = legs.iter().map(|leg| (leg.aim - leg.from, leg.to - leg.from, leg.hit.is_some())).collect();
    assert_eq!(steps, [(dvec2(2.0, 0.0), dvec2(2.0, 0.0), false), (dvec2(0.0, 2.0), dvec2(0.0, 0.0), true)]);
    assert!(run.state(50, 0).on_platform && !run.state(90, 0).on_platform);
    assert_eq!(run.frame(50).hits(0)[0].normal(), dvec2(0.0, -1.0));
}

#[test]
fn a_replay_matches_until_its_method_acts_otherwise() {
    let game = open(FIXTURE);
    let divergence = |method| Divergence::of(&game, &run_lane(&game.scene, Lane::new(method)));
    assert_eq!(divergence(Method::Discrete), None);
    // The game moves in x first, so it falls 2 px and then 4 as it leaves the ledge. Swept starts its fall a frame later.
    assert_eq!(divergence(Method::Swept).unwrap().words(), "stops matching on frame 80, where it is 4 px higher");
}

#[test]
fn recorded_solids_move_and_vanish_for_every_method_with_a_grid_or_without() {
    for others in [0, 40] {
        let mut boxes = json!({"0": [0, 0, 10, 20, 20], "1": [0, 100, 0, 20, 20]});
        for index in 0..others {
            boxes[(index + 2).to_string()] = json!([0, 500 + index * 20, 0, 20, 20]);
        }
        let game = open(&file([
            json!({"frame": 7, "boxes": boxes, "actors": at(0.0, 0.0)}),
            json!({"frame": 8, "boxes": {"1": [0, 103, 0, 20, 20]}}),
            json!({"frame": 10, "boxes": {"0": null}}),
        ]));
        let scene = Scene { settings: Settings { gravity: 4.0, ..game.scene.settings }, ..game.scene.clone() };
        let world = World::new(scene.clone());
        assert_eq!([0, 1, 3].map(|frame| Platforms::new(&world, frame).bounds(1, 1.0).min.x), [100.0, 103.0, 103.0]);
        assert_eq!([2, 3].map(|frame| Platforms::new(&world, frame).is_gone(0)), [false, true]);
        for method in [Method::Discrete, Method::Substep, Method::Swept] {
            let heights: Vec<f64> =
                run_lane(&scene, Lane::new(method)).track(0).map(|state| state.body.center.y).collect();
            assert_eq!(heights, [5.0, 5.0, 5.0, 9.0], "{method:?}");
        }
    }
}
