//! Awkward scenes, worked by hand and kept by name.

use super::*;
use crate::base::geometry::dvec2;
use crate::physics::Status;
use Method::{Discrete, Segment, Substep, Swept};

const BOX: [f64; 4] = [0.0, 0.0, 10.0, 10.0];

#[test]
fn gravity_and_the_move_both_scale_with_dt() {
    let falling = scene("frames=2; gravity=1; dt=2", BOX, "change_x=1; [[lag]]; frame=2; dt=5", &[]);
    for method in Method::MAIN {
        // change_y is 2 and then 7, for moves of 4 and 35.
        assert_eq!(center(&falling, method), [12.0, 44.0]);
    }
}

#[test]
fn a_sprite_that_does_not_fall_ignores_gravity() {
    assert_eq!(center(&scene("frames=3; gravity=2", BOX, "falls=false", &[]), Swept), [5.0, 5.0]);
}

#[test]
fn arrows_set_change_x_only_when_the_held_set_changes() {
    let keys =
        "change_x=1; player=true; [[key]]; press='right'; frame=2; hold=3; [[key]]; press='left'; frame=4; hold=2";
    let history = run(&scene("frames=6", BOX, keys, &[]), Discrete);
    let speeds: Vec<f64> = history.track(0).map(|state| state.body.change.x).collect();
    assert_eq!(speeds, [1.0, 1.0, 4.0, 4.0, 0.0, -4.0, 0.0]);
}

#[test]
fn presses_on_neighbouring_frames_are_one_held_jump() {
    let keys = "player=true; [[key]]; press='jump'; frame=2; [[key]]; press='jump'; frame=1";
    let hop = scene("frames=2; gravity=1; jump_speed=3", BOX, keys, &[[-20.0, 10.0, 50.0, 10.0]]);
    let history = run(&hop, Discrete);
    assert!(history.state(1, 0).on_platform, "so a second press would have jumped");
    assert_eq!(history.state(2, 0).body.change.y, -1.0);
}

#[test]
fn arriving_flush_is_a_hit_only_on_the_next_frame() {
    let walk = scene("frames=4", BOX, "change_x=0.1", &[[10.3, 0.0, 5.0, 10.0]]);
    for method in BOX_METHODS {
        assert_eq!(verdicts(&run(&walk, method))[3..], [Verdict::Clear, Verdict::Hit]);
    }
}

#[test]
fn sub_steps_are_counted_as_on_paper() {
    assert_eq!(last(&scene("frames=1; max_step=0.7", BOX, "change_x=2.1", &[]), Substep).steps, 3);
    assert_eq!(last(&scene("frames=1", BOX, "change_x=3; change_y=-17", &[]), Substep).steps, 3);
}

#[test]
fn discrete_takes_the_platform_that_pushes_back_furthest() {
    let steps = scene("frames=1", BOX, "change_x=-12", &[[-20.0, 0.0, 12.0, 4.0], [-20.0, 5.0, 15.0, 4.0]]);
    assert_eq!(center(&steps, Discrete), [0.0, 5.0]);
}

#[test]
fn a_sprite_stopped_in_y_does_not_go_on_in_x() {
    let dart = scene("frames=2; gravity=1", BOX, "change_x=7; change_y=5; on_hit='stop'", &[[-50.0, 12.0, 100.0, 9.0]]);
    let history = run(&dart, Discrete);
    assert_eq!(history.state(2, 0).body.center, dvec2(5.0, 7.0));
    assert_eq!(verdicts(&history), [Verdict::Clear, Verdict::Hit, Verdict::Clear]);
}

#[test]
fn a_removed_sprite_is_not_alive_and_stands_on_nothing() {
    let state = last(&scene("frames=1", BOX, "change_y=5; on_hit='remove'", &[[0.0, 12.0, 10.0, 9.0]]), Swept);
    assert_eq!((state.body.status, state.alive(), state.on_platform), (Status::Removed, false, false));
}

#[test]
fn the_referee_follows_the_l_that_discrete_really_moved() {
    // The diagonal would cross the first block; the way down crosses the second.
    let dive = |block| last(&scene("frames=1", BOX, "change_x=60; change_y=60", &[block]), Discrete).ruling.verdict;
    assert_eq!(dive([30.0, 30.0, 5.0, 5.0]), Verdict::Clear);
    assert_eq!(dive([9.0, 30.0, 5.0, 5.0]), Verdict::Tunnelled);
}

#[test]
fn passing_one_wall_and_hitting_the_next_is_still_tunnelling() {
    let walls = scene("frames=1", BOX, "change_x=50", &[[55.0, 0.0, 20.0, 10.0], [20.0, 0.0, 2.0, 10.0]]);
    let ruling = last(&walls, Discrete).ruling;
    assert_eq!((ruling.verdict, ruling.with), (Verdict::Tunnelled, Some(crate::scene::Item::Platform(1))));
}

#[test]
fn hit_times_are_shares_of_the_whole_frame() {
    let walls = [[20.0, 0.0, 2.0, 10.0], [-22.0, 0.0, 2.0, 10.0]];
    let history = run(&scene("frames=1", BOX, "change_x=50; on_hit='bounce'", &walls), Swept);
    let hits: Vec<_> =
        history.frame(1).hits(0).iter().map(|hit| ((hit.time * 1e9).round() / 1e9, hit.normal().x)).collect();
    assert_eq!(hits, [(0.2, -1.0), (0.8, 1.0)]);
    assert_eq!(history.state(1, 0).body.center.x, -5.0);
}

#[test]
fn a_sweep_drops_what_is_left_after_sixteen_contacts() {
    let gap =
        scene("frames=1", BOX, "change_x=1000; on_hit='bounce'", &[[11.0, 0.0, 2.0, 10.0], [-2.0, 0.0, 2.0, 10.0]]);
    assert_eq!(run(&gap, Swept).frame(1).hits(0).len(), 16);
    assert_eq!(center(&gap, Swept), [5.0, 5.0]);
}

#[test]
fn the_way_out_must_clear_the_neighbours_too() {
    // Up is 3 px out of the first block, but into a tall one. Left is 8.
    let buried = scene("frames=1", BOX, "", &[[2.0, 7.0, 40.0, 40.0], [-30.0, -50.0, 90.0, 49.0]]);
    assert_eq!(center(&buried, Swept), [-3.0, 5.0]);
    assert_eq!(last(&buried, Swept).ruling.verdict, Verdict::StartedInside);
}

#[test]
fn a_centre_on_a_seam_starts_inside_and_leaves_by_the_shorter_side() {
    let seam = scene("frames=1", BOX, "", &[[-15.0, 2.0, 20.0, 30.0], [5.0, -20.0, 20.0, 50.0]]);
    assert_eq!(center(&seam, Segment), [5.0, 2.0]);
    assert_eq!(last(&seam, Segment).ruling.verdict, Verdict::StartedInside);
}

#[test]
fn a_centre_sliding_along_a_floor_is_stopped_by_a_wall_standing_on_it() {
    let room = scene("frames=3; gravity=1", BOX, "change_x=8", &[[-20.0, 5.0, 90.0, 9.0], [15.0, -20.0, 9.0, 25.0]]);
    assert_eq!(center(&room, Segment), [15.0, 5.0]);
}

#[test]
fn a_centre_line_passes_between_tiles_that_share_only_a_corner() {
    let pinch =
        scene("frames=1", BOX, "change_x=30; change_y=30", &[[20.0, 10.0, 10.0, 10.0], [10.0, 20.0, 10.0, 10.0]]);
    assert_eq!(center(&pinch, Segment), [35.0, 35.0]);
    assert_eq!(last(&pinch, Segment).ruling.verdict, Verdict::Clipped);
}

#[test]
fn the_line_probe_finds_a_seam_but_not_an_outer_edge() {
    let (left, right) = ([-15.0, 12.0, 20.0, 9.0], [5.0, 12.0, 20.0, 9.0]);
    assert!(last(&scene("frames=0", BOX, "", &[left, right]), Segment).on_platform);
    assert!(!last(&scene("frames=0", BOX, "", &[left]), Segment).on_platform);
}

/// The same bits on every platform: a change here is a change to the physics.
#[test]
fn a_long_uneven_run_has_a_pinned_hash() {
    let room =
        [[-40.0, 61.3, 200.0, 30.0], [-60.0, -90.0, 21.7, 200.0], [97.1, -90.0, 30.0, 200.0], [30.3, 30.0, 11.0, 3.0]];
    let ball = scene("frames=500; gravity=0.61; dt=0.7; max_step=2.3", BOX, "change_x=7.77; on_hit='bounce'", &room);
    let mut hash = 0_u64;
    for history in Method::MAIN.map(|method| run(&ball, method)) {
        for value in history.track(0).flat_map(|state| state.body.center.to_array()) {
            hash = (hash ^ value.to_bits()).wrapping_mul(0x0100_0000_01b3).rotate_left(29);
        }
    }
    assert_eq!(hash, 9_300_072_093_974_176_595);
}
