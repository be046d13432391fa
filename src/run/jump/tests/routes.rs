use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};

use super::random::{random_scene, under};
use super::{LEVEL, discrete, played, run, scene};
use crate::base::geometry::dvec2;
use crate::physics::World;
use crate::run::jump::Routes;
use crate::scene::{Key, KeyPress, Lane, Method, Scene};

fn routes(scene: &Scene, lane: Lane) -> Routes {
    let mut routes = Routes::new(&World::new(scene.clone()), lane).unwrap();
    while !routes.is_complete() {
        routes.refine();
    }
    routes
}

fn not_found(routes: &Routes) -> Vec<u32> {
    routes.not_found().iter().map(|target| target.platform).collect()
}

#[test]
fn stairs_are_climbed_one_jump_at_a_time() {
    let stairs = scene(&[[350.0, 280.0, 80.0, 20.0], [150.0, 160.0, 80.0, 20.0], [350.0, 40.0, 80.0, 20.0]], &[]);
    let found = routes(&stairs, discrete());
    assert_eq!((found.platforms(), found.gap()), (vec![0, 1, 2, 3], None));
    assert_eq!([0, 1, 2, 3].map(|platform| found.route_to(platform).unwrap().jumps), [0, 1, 2, 3]);
}

#[test]
fn the_gap_is_the_one_before_the_rest_and_not_under_a_lone_high_ledge() {
    let others = [
        [100.0, 230.0, 50.0, 5.0],
        [400.0, LEVEL, 100.0, 50.0],
        [800.0, 380.0, 100.0, 50.0],
        [950.0, LEVEL, 99.0, 9.0],
    ];
    let found = routes(&scene(&others, &[]), discrete());
    assert_eq!((found.platforms(), not_found(&found), found.is_cut_short()), (vec![0, 2], vec![1, 3, 4], false));
    let gap = found.gap().unwrap();
    assert_eq!((gap.platforms, gap.ends), ([2, 3], [dvec2(500.0, LEVEL), dvec2(800.0, 380.0)]));
    assert_eq!((gap.words().as_str(), found.route_to(3)), ("300 px across and 20 px up", None));
}

#[test]
fn a_floor_goes_on_behind_a_wall_that_can_be_climbed() {
    let level = |wall_top: f64| [[600.0, wall_top, 40.0, LEVEL - wall_top], [2000.0, 300.0, 50.0, 20.0]];
    assert_eq!(routes(&scene(&level(300.0), &["p0.width=2200"]), discrete()).platforms(), [0, 1, 2]);
    let blocked = routes(&scene(&level(100.0), &["p0.width=2200"]), discrete());
    assert_eq!((blocked.platforms(), not_found(&blocked)), (vec![0], vec![0, 1, 2]));
}

#[test]
fn the_outside_of_a_roof_or_of_an_end_wall_is_not_missed() {
    assert_eq!(routes(&scene(&[[-40.0, 0.0, 40.0, 450.0]], &[]), discrete()).gap(), None);
    assert_eq!(routes(&scene(&[[-10.0, 0.0, 320.0, 20.0]], &[]), discrete()).gap(), None);
}

#[test]
fn a_slow_starter_goes_back_for_a_run_up() {
    let wide = scene(&[[490.0, LEVEL, 100.0, 50.0]], &["acceleration=0.1", "player.left=265"]);
    assert_eq!(routes(&wide, discrete()).platforms(), [0, 1]);
}

#[test]
fn a_lift_is_part_of_a_route() {
    let lift = scene(
        &[[320.0, 380.0, 100.0, 20.0], [450.0, -100.0, 100.0, 20.0]],
        &["p1.change_y=-2", "p1.reverse_every=250"],
    );
    let replay = &routes(&lift, discrete()).route_to(2).unwrap().replay;
    assert_eq!(played(&lift, discrete(), replay).state(replay.landing_frame, 0).body.center.y, -115.0);
}

#[test]
fn every_route_is_replayed_by_the_real_scene() {
    let mut random = TestRng::from_seed(RngAlgorithm::ChaCha, &[24; 32]);
    let mut chains = 0;
    for lane in Method::MAIN.map(Lane::new).into_iter().cycle().take(16) {
        let scene = random_scene(&mut random);
        let found = routes(&scene, lane);
        for platform in found.platforms() {
            let route = found.route_to(platform).unwrap();
            let centers: Vec<_> = played(&scene, lane, &route.replay).track(0).map(|state| state.body.center).collect();
            assert_eq!(centers, route.replay.path, "{lane}");
            let half = if lane.method == Method::Segment { 0.0 } else { 15.0 };
            assert!(under(&scene, centers[centers.len() - 1], half).contains(&platform), "{lane} {platform}");
            chains += usize::from(route.jumps > 1);
        }
    }
    assert!(chains >= 5, "{chains}");
}

#[test]
fn little_that_long_random_play_reaches_is_missed() {
    let mut random = TestRng::from_seed(RngAlgorithm::ChaCha, &[25; 32]);
    let (mut reached, mut missed) = (0, Vec::new());
    for case in 0..20 {
        let mut scene = random_scene(&mut random);
        let found = routes(&scene, discrete()).platforms();
        let mut stood_on = std::collections::BTreeSet::new();
        scene.settings.frames = 400;
        for _ in 0..100 {
            scene.keys.clear();
            for frame in (1..400).step_by(20) {
                let arrow = [Key::Left, Key::Right][random.random_range(0..2)];
                scene.keys.push(KeyPress { key: arrow, frame, hold: random.random_range(1..=20) });
                let jump = KeyPress { key: Key::Jump, frame: frame + random.random_range(0..5), hold: 14 };
                scene.keys.extend(random.random_bool(0.6).then_some(jump));
            }
            let history = run(scene.clone(), discrete());
            let standing = history.track(0).filter(|state| state.on_platform && state.body.change.y == 0.0);
            stood_on.extend(standing.flat_map(|state| under(&scene, state.body.center, 15.0)));
        }
        reached += stood_on.len();
        missed
            .extend(stood_on.into_iter().filter(|platform| !found.contains(platform)).map(|platform| (case, platform)));
    }
    assert!(reached > 80 && missed.len() * 50 <= reached, "{missed:?} of {reached}");
}
