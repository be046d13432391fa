use super::{LEVEL, discrete, played, scene, searched};
use crate::base::geometry::dvec2;
use crate::physics::World;
use crate::run::jump::ground::NoReach;
use crate::run::jump::{Landing, Reach, ReachAnswer, reachable_platforms};
use crate::scene::{Lane, Method, Scene};

/// About platform 1.
fn answer(scene: &Scene) -> ReachAnswer {
    searched(scene, discrete()).answer(1).unwrap()
}

#[track_caller]
fn landing(scene: &Scene) -> Landing {
    match answer(scene) {
        ReachAnswer::Lands(landing) => landing,
        other => panic!("{other:?}"),
    }
}

fn across(gap: f64, assignments: &[&str]) -> Scene {
    scene(&[[300.0 + gap, LEVEL, 300.0, 50.0]], assignments)
}

#[test]
fn a_gap_has_a_window_that_coyote_time_widens() {
    // The last take-off has its left at 298, and 45 frames of 4 px bring its right to 508.
    let plain = landing(&across(170.0, &[]));
    assert_eq!((plain.frames, plain.stretch.min.x, plain.stretch.max.x, plain.steers), (10, 277.0, 313.0, false));
    assert_eq!(plain.replay.start, dvec2(117.0, LEVEL - 15.0));
    assert!(landing(&across(170.0, &["coyote_frames=6"])).frames >= 15);
}

#[test]
fn a_miss_says_by_how_much() {
    assert_eq!(answer(&across(230.0, &[])), ReachAnswer::TooFar(22.0));
    assert_eq!(answer(&across(208.0, &[])), ReachAnswer::TooFar(0.0));
    assert_eq!(landing(&across(207.9, &[])).frames, 1);
    assert_eq!(answer(&across(230.0, &["axis_order=x-first"])), ReachAnswer::TooFar(18.0));
    assert_eq!(answer(&scene(&[[100.0, 200.0, 100.0, 20.0]], &[])), ReachAnswer::TooHigh(43.6));
    assert!(landing(&scene(&[[100.0, LEVEL - 156.4, 100.0, 20.0]], &[])).frames > 0);
}

#[test]
fn an_air_jump_goes_twice_as_high_and_about_twice_as_far() {
    assert!(landing(&scene(&[[100.0, LEVEL - 312.0, 100.0, 20.0]], &["air_jumps=1"])).steers);
    assert_eq!(answer(&scene(&[[100.0, LEVEL - 320.0, 100.0, 20.0]], &["air_jumps=1"])), ReachAnswer::TooHigh(7.2));
    assert!(landing(&across(380.0, &["air_jumps=1"])).steers);
}

#[test]
fn a_wall_blocks_and_a_one_way_platform_does_not() {
    let walled = scene(&[[400.0, LEVEL, 100.0, 50.0], [330.0, 0.0, 20.0, 900.0]], &[]);
    assert_eq!(answer(&walled), ReachAnswer::Blocked { by: Some(2) });
    let roof = [[-400.0, 300.0, 1100.0, 20.0]];
    assert!(matches!(answer(&scene(&roof, &[])), ReachAnswer::Blocked { .. }));
    assert!(landing(&scene(&roof, &["p1.one_way=true"])).frames > 50);
}

#[test]
fn steering_gets_round_an_overhang_and_under_the_ground() {
    assert!(landing(&scene(&[[-10.0, 300.0, 320.0, 20.0]], &[])).steers);
    assert!(landing(&scene(&[[200.0, 600.0, 80.0, 20.0]], &[])).steers);
}

#[test]
fn level_tiles_are_one_surface_and_a_buried_tile_stands_for_its_stack() {
    let mut tiles = vec![[700.0, 400.0, 50.0, 50.0], [700.0, 350.0, 50.0, 50.0]];
    tiles.extend((6..12).map(|column| [f64::from(column) * 50.0, LEVEL, 50.0, 50.0]));
    let reach = searched(&scene(&tiles, &[]), discrete());
    assert!(matches!(reach.answer(1), Some(ReachAnswer::Lands(_))));
    assert_eq!((reach.answer(1), reach.answer(8)), (reach.answer(2), Some(ReachAnswer::Standing)));
    assert_eq!(reach.platforms(), [2, 3, 4, 5, 6, 7, 8]);
}

#[test]
fn the_player_drops_to_its_ground_first() {
    for method in Method::MAIN {
        assert_eq!(searched(&across(100.0, &["player.top=20"]), Lane::new(method)).platforms(), [1], "{method:?}");
    }
    assert_eq!(searched(&across(100.0, &["player.left=330"]), discrete()).failure(), Some(NoReach::NoGround));
    assert_eq!(searched(&across(100.0, &["player.player=false"]), discrete()).failure(), Some(NoReach::NoPlayer));
}

#[test]
fn a_lift_is_caught_by_waiting_for_it() {
    let lift = scene(&[[320.0, -200.0, 100.0, 20.0]], &["p1.change_y=2", "p1.reverse_every=280"]);
    let replay = landing(&lift).replay;
    let feet = played(&lift, discrete(), &replay).state(replay.landing_frame, 0).body.center.y + 15.0;
    let frames_out = replay.landing_frame.min(560 - replay.landing_frame);
    assert_eq!(feet, -200.0 + 2.0 * f64::from(frames_out));
    assert_eq!(answer(&scene(&[[320.0, -200.0, 100.0, 20.0]], &["p1.change_y=-2"])), ReachAnswer::Moving);
}

#[test]
fn the_region_stops_at_the_height_and_at_a_wall() {
    let reach = searched(&scene(&[[300.0, 0.0, 20.0, 450.0]], &[]), discrete());
    let is_shaded = |x, rise: f64| reach.region().iter().any(|part| part.contains(dvec2(x, LEVEL - rise)));
    assert!(is_shaded(150.0, 154.0) && is_shaded(297.0, 100.0) && is_shaded(-150.0, 20.0));
    assert!(!is_shaded(150.0, 159.0) && !is_shaded(304.0, 100.0) && !is_shaded(-250.0, 20.0));
    for (index, part) in reach.region().iter().enumerate() {
        assert!(reach.region()[..index].iter().all(|other| !other.overlaps(part)));
    }
}

#[test]
fn a_long_floor_is_searched_near_the_player_in_a_few_pieces_and_all_along_by_the_command() {
    let ledges = [[9000.0, 300.0, 100.0, 20.0], [500.0, 300.0, 100.0, 20.0]];
    let world = World::new(scene(&ledges, &["p0.width=12000", "air_jumps=2", "jump_cut=0.5"]));
    let mut reach = Reach::new(&world, discrete());
    reach.refine(Reach::WORK_AT_A_TIME);
    assert_eq!((reach.is_complete(), reach.answer(2)), (false, None));
    (1..12).for_each(|_| reach.refine(Reach::WORK_AT_A_TIME));
    assert_eq!((reach.platforms(), reach.answer(1)), (vec![2], Some(ReachAnswer::NotSearched)));
    let world = World::new(scene(&ledges, &["p0.width=12000"]));
    assert_eq!(reachable_platforms(&world, discrete()), Ok((vec![1, 2], true)));
}

#[test]
fn ground_ends_where_a_moving_platform_keeps_pushing_the_player_back() {
    let scene = Scene::parse(include_str!("../../../../tests/inputs/jump-slow.toml"), "jump-slow").unwrap();
    let (platforms, is_whole) = reachable_platforms(&World::new(scene), discrete()).unwrap();
    assert!(is_whole && platforms.contains(&1), "{platforms:?}");
}
