//! Moving and one-way platforms, sprites against sprites, and masks.

use proptest::collection::vec;
use proptest::prelude::*;

use super::presets::{claims, first, values};
use super::properties::{any_scene, seeded};
use super::*;
use crate::base::geometry::{DVec2, dvec2, tidy};
use crate::physics::{Budget, Platforms, Query, Shape, Status};
use crate::scene::{Item, Quantity, Response, Sprite};
use Method::{Discrete, Segment, Substep, Swept};

const BOX: [f64; 4] = [0.0, 0.0, 10.0, 10.0];

fn with(mut scene: Scene, assignments: &str) -> Scene {
    assignments.split("; ").for_each(|assignment| scene.assign(assignment).unwrap());
    scene
}

/// A second 10 px sprite, in the group that the first one hits.
fn target(left: f64, more: &str) -> String {
    format!("hits=['it']; [[sprite]]; left={left}; top=0; width=10; height=10; group='it'; {more}")
}

fn centers_x(scene: &Scene, method: Method) -> Vec<f64> {
    run(scene, method).frame(scene.settings.frames).sprites.iter().map(|state| state.body.center.x).collect()
}

#[test]
fn the_ferry_carries_its_rider_there_and_back() {
    let scene = claims("ride", &["change_x stays 0", "6 px a frame"]);
    for method in BOX_METHODS {
        let history = run(&scene, method);
        let x = values(&history, Quantity::CenterX);
        assert_eq!([x[1], x[20], x[21], x[40]], [48.0, 162.0, 156.0, 42.0]);
        assert!(values(&history, Quantity::ChangeX).iter().all(|change| *change == 0.0));
    }
}

#[test]
fn a_fast_mover_tunnels_under_discrete_only() {
    for scene in [claims("fast-lift", &["30 px", "frame 2"]), claims("head-on", &["20 px", "at 40", "frame 2"])] {
        assert_eq!(first(&run(&scene, Discrete), Verdict::Tunnelled), Some(2));
        for method in [Substep, Segment, Swept] {
            assert_eq!(verdicts(&run(&scene, method))[1..3], [Verdict::Clear, Verdict::Hit]);
        }
    }
}

#[test]
fn the_crusher_pushes_and_then_crushes_flush_against_the_wall() {
    let scene = claims("crusher", &["frame 3", "frame 7"]);
    for method in BOX_METHODS {
        let (history, end) = (run(&scene, method), last(&scene, method));
        assert_eq!((first(&history, Verdict::Hit), first(&history, Verdict::Crushed)), (Some(3), Some(7)));
        assert_eq!(
            (end.body.center.x, end.alive(), history.state(7, 0).ruling.with),
            (92.0, false, Some(Item::Platform(1)))
        );
    }
}

#[test]
fn the_shelf_lets_a_jump_through_and_then_holds_it() {
    let scene = claims("one-way", &["frame 17"]);
    for method in BOX_METHODS {
        let history = run(&scene, method);
        assert_eq!((first(&history, Verdict::Hit), center(&scene, method)[1]), (Some(17), 78.0));
        // Inside the shelf on the way up, it could not jump again.
        assert!(!history.state(6, 0).on_platform && history.state(17, 0).on_platform);
    }
}

#[test]
fn discrete_hits_the_wrong_enemy() {
    let scene = claims("enemies", &["frame 2", "skips the scout", "tank"]);
    let alive = |method| run(&scene, method).frame(3).sprites.iter().map(SpriteState::alive).collect::<Vec<_>>();
    assert_eq!(alive(Discrete), [false, true, false]);
    for method in [Substep, Segment, Swept] {
        assert_eq!(alive(method), [false, false, true]);
    }
}

#[test]
fn a_mask_rests_on_its_cells() {
    let scene = claims("mask", &["20 px further"]);
    assert_eq!([Discrete, Method::Mask].map(|method| center(&scene, method)[1]), [-8.0, 12.0]);
    assert!(last(&scene, Method::Mask).on_platform);
}

#[test]
fn a_mask_backs_up_only_as_far_as_the_nearest_gap_it_fits() {
    let shelves = |height| {
        let falling = scene("frames=1", [0.0, -20.0, 10.0, height], "change_y=45", &[[0.0, 0.0, 10.0, 40.0]]);
        let state = last(&with(falling, "platform1.mask=# . . #"), Method::Mask);
        (state.body.center.y + height / 2.0, state.ruling.verdict)
    };
    assert_eq!(shelves(10.0), (30.0, Verdict::Tunnelled));
    assert_eq!(shelves(21.0).0, 0.0);
}

#[test]
fn a_slow_frame_counts_the_way_that_the_patrol_was_going() {
    let slow = scene("frames=5; [[lag]]; frame=3; dt=4", BOX, "", &[[0.0, 10.0, 50.0, 5.0]]);
    let scene = with(slow, "platform1.change_x=0.1; platform1.reverse_every=2");
    assert_eq!(values(&run(&scene, Swept), Quantity::CenterX), [5.0, 5.1, 5.2, 4.8, 4.7, 4.8]);
}

#[test]
fn a_rider_is_scraped_off_by_a_wall_without_tunnelling() {
    let platforms = [[-20.0, 10.0, 40.0, 5.0], [12.0, -30.0, 10.0, 39.0]];
    let scene = with(scene("frames=7; gravity=1", BOX, "", &platforms), "platform1.change_x=6");
    for method in BOX_METHODS {
        let end = last(&scene, method);
        assert!(end.body.center.x == 7.0 && end.body.center.y > 5.0 && end.alive(), "{method:?}");
        assert_eq!(first(&run(&scene, method), Verdict::Tunnelled), None, "{method:?}");
    }
}

#[test]
fn a_lift_crushes_against_the_ceiling_unless_it_is_one_way() {
    let platforms = [[-20.0, 10.0, 40.0, 5.0], [-20.0, -30.0, 40.0, 25.0]];
    let solid = with(scene("frames=2", BOX, "", &platforms), "platform1.change_y=-3");
    let one_way = with(solid.clone(), "platform1.one_way=true");
    for method in BOX_METHODS {
        let [crushed, spared] = [&solid, &one_way].map(|scene| last(scene, method));
        assert_eq!((crushed.ruling.verdict, crushed.body.center.y), (Verdict::Crushed, 0.0), "{method:?}");
        assert_eq!((spared.alive(), spared.body.center.y), (true, 0.0), "{method:?}");
    }
}

#[test]
fn being_pushed_along_a_seam_or_pressed_into_a_one_way_floor_is_no_tunnelling() {
    let platforms = [[-4.0, 0.0, 10.0, 10.0], [-20.0, 10.0, 28.0, 5.0], [8.0, 10.0, 30.0, 5.0]];
    let along = with(scene("frames=1", [1.0, 3.0, 10.0, 10.0], "change_y=3", &platforms), "platform1.change_x=3");
    assert_eq!((center(&along, Segment), last(&along, Segment).ruling.verdict), ([9.0, 10.0], Verdict::Hit));
    let press = scene("frames=1", BOX, "", &[[0.0, -10.0, 10.0, 8.0], [-10.0, 10.0, 40.0, 40.0]]);
    let press = with(press, "platform1.change_y=4; platform2.one_way=true");
    for method in BOX_METHODS {
        assert_eq!((center(&press, method)[1], last(&press, method).ruling.verdict), (7.0, Verdict::Hit), "{method:?}");
    }
}

#[test]
fn a_ball_that_rattles_between_closing_walls_is_crushed() {
    let platforms = [[-25.0, -5.0, 20.0, 20.0], [15.0, -5.0, 20.0, 20.0]];
    let scene = with(scene("frames=4", BOX, "change_x=5; on_hit='bounce'", &platforms), "platform1.change_x=3");
    for method in BOX_METHODS {
        assert_eq!(
            (first(&run(&scene, method), Verdict::Crushed), center(&scene, method)[0]),
            (Some(4), 10.0),
            "{method:?}"
        );
    }
}

#[test]
fn a_push_from_behind_does_not_reverse_a_bounce() {
    let ball = scene("frames=1", BOX, "change_x=1; on_hit='bounce'", &[[-22.0, -5.0, 20.0, 20.0]]);
    let scene = with(ball, "platform1.change_x=6");
    for method in BOX_METHODS {
        let end = last(&scene, method);
        assert_eq!((end.body.center.x, end.body.change.x, end.ruling.verdict), (9.0, 1.0, Verdict::Hit), "{method:?}");
    }
}

#[test]
fn a_centre_line_lands_on_the_seam_of_two_one_way_tiles() {
    let tiles = scene("frames=1", BOX, "change_y=30", &[[-5.0, 20.0, 10.0, 5.0], [5.0, 20.0, 10.0, 5.0]]);
    assert_eq!(center(&with(tiles, "platform1.one_way=true; platform2.one_way=true"), Segment), [5.0, 20.0]);
}

#[test]
fn steps_are_counted_from_the_relative_move_and_shared() {
    let scene = scene("frames=1", BOX, &format!("change_x=20; {}", target(500.0, "change_x=-20")), &[]);
    assert!(run(&scene, Substep).frame(1).sprites.iter().all(|state| state.steps == 5));
}

#[test]
fn two_balls_bounce_apart_with_what_is_left_of_their_moves() {
    let more = format!("change_x=20; on_hit='bounce'; {}", target(20.0, "change_x=-20; on_hit='bounce'"));
    // They touch at t = 0.25, with centres at 10 and 20, and each goes 15 px back.
    assert_eq!(centers_x(&scene("frames=1", BOX, &more, &[]), Swept), [-5.0, 35.0]);
}

#[test]
fn a_pair_that_starts_overlapped_hits_at_time_zero() {
    let scene = scene("frames=1", BOX, &format!("change_x=50; on_hit='stop'; {}", target(4.0, "on_hit='remove'")), &[]);
    for method in Method::MAIN {
        let history = run(&scene, method);
        let (hit, states) = (history.frame(1).hits(0)[0], history.frame(1).sprites);
        assert_eq!(
            (hit.with, hit.time, states[0].ruling.verdict, states[1].alive()),
            (Item::Sprite(1), 0.0, Verdict::Hit, false)
        );
    }
}

#[test]
fn a_stopped_sprite_can_be_hit_and_a_removed_one_cannot() {
    for (on_hit, end) in [("stop", 35.0), ("remove", 65.0)] {
        let falls = target(40.0, &format!("change_y=1; on_hit='{on_hit}'"));
        let scene = scene("frames=10", BOX, &format!("change_x=6; {falls}"), &[[45.0, 10.0, 5.0, 5.0]]);
        BOX_METHODS.into_iter().for_each(|method| assert_eq!(centers_x(&scene, method)[0], end));
    }
}

#[test]
fn a_sprite_that_starts_in_a_moving_platform_leaves_by_the_nearest_side() {
    let scene = with(scene("frames=1", BOX, "", &[[-20.0, 7.0, 50.0, 30.0]]), "platform1.change_x=1");
    BOX_METHODS.into_iter().for_each(|method| assert_eq!(center(&scene, method), [5.0, 2.0], "{method:?}"));
}

#[test]
fn what_lands_on_a_hitter_does_not_press_it_into_the_floor() {
    let stack = scene("frames=9; gravity=1", BOX, &target(0.0, ""), &[[-20.0, 10.0, 50.0, 30.0]]);
    let stack = with(stack, "sprite2.top=-14");
    for method in BOX_METHODS {
        let history = run(&stack, method);
        assert_eq!([0, 1].map(|sprite| history.state(9, sprite).body.center.y), [5.0, -5.0], "{method:?}");
    }
}

#[test]
fn a_target_that_is_caught_from_behind_keeps_its_pace() {
    let scene = scene("frames=1", BOX, &format!("change_x=20; {}", target(14.0, "change_x=4")), &[]);
    BOX_METHODS.into_iter().for_each(|method| assert_eq!(centers_x(&scene, method), [13.0, 23.0], "{method:?}"));
}

prop_compose! {
    /// Some platforms move or are one-way, and there are sprites to hit.
    pub(super) fn any_world()(
        scene in any_scene(),
        platforms in vec((-6..7_i32, -6..7_i32, 0..8_u8), 14),
        others in vec((-8..8_i32, -8..8_i32, -9..10_i32, 0..4_usize), 0..3),
    ) -> Scene {
        let mut scene: Scene = scene;
        let unit = scene.sprites[0].place.size.min_element() / 2.0;
        for (platform, (x, y, kind)) in scene.platforms.iter_mut().zip(platforms) {
            platform.change = (dvec2(x.into(), y.into()) * unit * [DVec2::X, DVec2::Y, DVec2::ONE].get(usize::from(kind)).unwrap_or(&DVec2::ZERO)).map(tidy);
            (platform.one_way, platform.reverse_every) = (x % 3 == 0, (y % 2 == 0).then_some(3));
        }
        scene.sprites[0].hits = vec!["it".to_owned()];
        for (x, y, speed, response) in others {
            let mut other = Sprite { group: Some("it".to_owned()), hits: Vec::new(), player: false, ..scene.sprites[0].clone() };
            other.place.position = (other.place.position + dvec2(x.into(), y.into()) * unit).map(tidy);
            (other.change.x, other.on_hit) = (tidy(f64::from(speed) * unit), <Response as crate::base::text::Named>::ALL[response]);
            scene.sprites.push(other);
        }
        scene
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn a_lone_swept_box_never_tunnels_or_is_left_inside_what_moves(mut scene in any_world()) {
        scene.sprites.truncate(1);
        let (world, history) = (World::new(scene.clone()), run(&scene, Swept));
        for frame in 1..=scene.settings.frames {
            let (state, platforms, budget) = (history.state(frame, 0), Platforms::new(&world, frame), Budget::new(u64::MAX));
            let inside = Shape::whole(&scene.sprites[0]).first_inside(Query::at_frame_end(&platforms, &budget), state.body.center);
            prop_assert!(!matches!(state.ruling.verdict, Verdict::Tunnelled | Verdict::Phantom), "frame {frame}");
            prop_assert!(state.body.status != Status::Moving || inside == Ok(None), "frame {frame}");
        }
    }

    #[test]
    fn mask_is_discrete_where_every_cell_is_solid(scene in any_world()) {
        let mut masked = scene.clone();
        masked.edit(crate::scene::Edit::Word(Item::Sprite(0), crate::scene::Word::Mask, "## ##".to_owned())).unwrap();
        masked.platforms.iter_mut().for_each(|platform| platform.one_way = false);
        for (a, b) in run(&masked, Discrete).track(0).zip(run(&masked, Method::Mask).track(0)) {
            // Halfway out of a platform, a mask's rows can be told apart.
            if a.ruling.verdict == Verdict::StartedInside { break; }
            prop_assert!(a.body.center.abs_diff_eq(b.body.center, 1e-6) && a.on_platform == b.on_platform);
        }
    }

    #[test]
    fn the_grid_changes_nothing_in_a_world_that_moves(mut scene in any_world()) {
        let far = scene.platforms[0].clone();
        scene.platforms.extend((0..40).map(|_| crate::scene::Platform::new(String::new(), crate::scene::Place::from_corner(DVec2::splat(5e6), far.place.size))));
        for lane in Method::MAIN.map(Lane::new) {
            let [plain, indexed] = [false, true].map(|allows_grid| {
                let world = World::with_grid(scene.clone(), allows_grid);
                let mut history = History::new(&world, lane);
                history.extend(&world, u64::MAX);
                history.track(0).map(|state| (state.body, state.ruling, state.on_platform)).collect::<Vec<_>>()
            });
            prop_assert_eq!(plain, indexed);
        }
    }
}
