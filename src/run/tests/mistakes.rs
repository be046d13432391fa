//! Each mistake's preset shows what it claims, and a mistake changes only what it says.

use proptest::prelude::*;

use super::presets::{claims, first, values};
use super::properties::{any_scene, seeded};
use super::*;
use crate::base::text::Named;
use crate::scene::Quantity::{CenterX, CenterY, ChangeY};
use crate::scene::{Mistake, Response, presets};

/// The wrong lane, then the right one.
fn lanes(scene: &Scene) -> [History; 2] {
    [0, 1].map(|lane| run_lane(scene, scene.view.lanes[lane]))
}

fn rise(history: &History) -> f64 {
    let heights = values(history, CenterY);
    heights[0] - heights.iter().copied().fold(f64::MAX, f64::min)
}

#[test]
fn every_mistake_has_a_preset_with_wrong_beside_right() {
    for &mistake in Mistake::ALL {
        let lanes = presets::find(mistake.name()).unwrap().scene().view.lanes;
        assert_eq!(lanes, [Lane::new(lanes[0].method).with([mistake]), Lane::new(lanes[0].method)]);
        assert!(lanes[0].has(mistake));
    }
}

#[test]
fn move_before_gravity() {
    assert_eq!(lanes(&claims("move-before-gravity", &["24 px", "12 px"])).each_ref().map(rise), [24.0, 12.0]);
}

#[test]
fn jump_anywhere() {
    let jumps = |history: &History| values(history, ChangeY).iter().filter(|change| **change == -8.0).count();
    let [wrong, right] = lanes(&claims("jump-anywhere", &["3 of 3 presses"]));
    assert_eq!([1, 7, 13].map(|frame| wrong.state(frame, 0).body.change.y), [-8.0; 3]);
    assert_eq!(jumps(&right), 2);
}

#[test]
fn keep_change_y() {
    let [wrong, right] = lanes(&claims("keep-change-y", &["On frame 18 that reaches 18", "drops through"]));
    assert_eq!((first(&wrong, Verdict::Tunnelled), values(&wrong, ChangeY)[18]), (Some(18), 18.0));
    assert_eq!((&values(&wrong, CenterY)[..18], values(&right, CenterY)), (&[6.0; 18][..], vec![6.0; 20]));
}

#[test]
fn sticky_ceiling() {
    let runs = lanes(&claims("sticky-ceiling", &["on frame 4", "until frame 15"]));
    let lets_go = |history: &History| (5..).find(|frame| values(history, CenterY)[*frame] > 52.0);
    assert_eq!(
        runs.each_ref().map(|history| (first(history, Verdict::Hit), lets_go(history))),
        [(Some(4), Some(15)), (Some(4), Some(5))]
    );
}

#[test]
fn sticky_wall() {
    let fall = |history: History| values(&history, CenterY)[10] - values(&history, CenterY)[0];
    assert_eq!(lanes(&claims("sticky-wall", &["10 frames", "55 px", "only 10"])).map(fall), [10.0, 55.0]);
}

#[test]
fn first_in_list() {
    let runs = lanes(&claims("first-in-list", &["first hit in the list", "through the near one"]));
    assert_eq!(
        runs.map(|history| (values(&history, CenterX)[1], verdicts(&history)[1])),
        [(67.0, Verdict::Tunnelled), (27.0, Verdict::Hit)]
    );
}

#[test]
fn both_axes_at_once() {
    let runs = lanes(&claims("both-axes-at-once", &["frame 3", "landing on top"]));
    assert_eq!(runs.map(|history| history.state(3, 0).body.center.to_array()), [[42.0, 8.0], [36.0, 34.0]]);
}

#[test]
fn steps_rounded_down() {
    let runs = lanes(&claims("steps-rounded-down", &["needs 2 steps", "down to 1, a step is 15 px", "10 px wall"]));
    assert_eq!(
        runs.map(|history| (history.state(1, 0).steps, verdicts(&history)[1])),
        [(1, Verdict::Tunnelled), (2, Verdict::Hit)]
    );
}

#[test]
fn still_axis_unchecked() {
    let [wrong, right] = lanes(&claims("still-axis-unchecked", &["on frame 2"]));
    assert_eq!((first(&wrong, Verdict::Phantom), verdicts(&right)), (Some(2), vec![Verdict::Clear; 4]));
}

#[test]
fn whole_pixel_rects() {
    let moves = |history: History| {
        [0, 1].map(|sprite| history.state(10, sprite).body.center.x - history.state(0, sprite).body.center.x)
    };
    assert_eq!(
        lanes(&claims("int-rect-truncate", &["10 px right", "20 px left"])).map(moves),
        [[10.0, -20.0], [15.0, -15.0]]
    );
    assert_eq!(
        lanes(&claims("int-rect-round", &["20 px right", "10 px left"])).map(moves),
        [[20.0, -10.0], [15.0, -15.0]]
    );
}

#[test]
fn a_rect_cuts_toward_zero_and_rounds_away_from_it() {
    let left_of_zero = scene("frames=1", [-10.0, 0.7, 3.0, 3.0], "change_x=-1.5", &[]);
    let corner =
        |mistake| run_lane(&left_of_zero, Lane::new(Method::Discrete).with([mistake])).state(1, 0).body.center - 1.5;
    assert_eq!(
        [Mistake::IntRectTruncate, Mistake::IntRectRound].map(|mistake| corner(mistake).to_array()),
        [[-11.0, 0.0], [-12.0, 1.0]]
    );
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_mistake_does_nothing_where_it_does_not_apply(scene in any_scene()) {
        let about_zeroing = [Mistake::KeepChangeY, Mistake::StickyCeiling, Mistake::StickyWall];
        for method in Method::MAIN {
            let idle = |mistake: &Mistake| !mistake.applies_to(method) || (about_zeroing.contains(mistake) && scene.sprites[0].on_hit != Response::Slide);
            let lane = Lane::new(method).with(Mistake::ALL.iter().copied().filter(idle));
            prop_assert!(run_lane(&scene, lane).track(0).eq(run(&scene, method).track(0)));
            let [all, keep] = [&about_zeroing[..], &about_zeroing[..1]].map(|mistakes| run_lane(&scene, Lane::new(method).with(mistakes.to_vec())));
            prop_assert!(all.track(0).eq(keep.track(0)));
        }
    }
}

#[test]
fn sinking() {
    let runs = lanes(&claims("sinking", &["5 px too low"]));
    assert_eq!(runs.each_ref().map(|run| run.state(10, 0).body.center.y), [34.0, 29.0]);
}

#[test]
fn snagging() {
    let runs = lanes(&claims("snagging", &["On frame 5"]));
    assert_eq!(runs.each_ref().map(|run| run.state(8, 0).body.center.x), [42.0, 70.0]);
}
