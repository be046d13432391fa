//! The symptoms that need no gravity and no keys.

use super::toy::rect;
use crate::base::geometry::Aabb;
use crate::my_game::judge::{Judgement, Symptom, SymptomKind};
use crate::my_game::track::{Move, Solid, SolidKind, SourceLine, Track, TrackFrame};

/// A box of 20 by 20 px, and a slab from (0, 100) to (300, 140). Each frame has the corners that its lines left.
fn judge(frames: impl IntoIterator<Item = Vec<(f64, f64)>>) -> Vec<Symptom> {
    let frame = |(number, corners): (u32, Vec<(f64, f64)>)| {
        let boxes: Vec<Aabb> = corners.into_iter().map(|(x, y)| rect(x, y, 20.0, 20.0)).collect();
        let made = |(number, bounds): (u32, &Aabb)| Move {
            bounds: *bounds,
            asked: None,
            line: SourceLine { source: 0, number },
        };
        TrackFrame { moves: (1..).zip(&boxes).map(made).collect(), ..TrackFrame::new(number, boxes[boxes.len() - 1]) }
    };
    let slab =
        Solid { name: "slab".to_owned(), kind: SolidKind::Box, places: vec![(0, Some(rect(0.0, 100.0, 300.0, 40.0)))] };
    let frames = (0..).zip(frames).map(frame).collect();
    Judgement::of(&Track { frames, solids: vec![slab], knows_position: [true; 2], rounding: 0.0 }).symptoms
}

fn at_heights(tops: impl IntoIterator<Item = i32>) -> Vec<Symptom> {
    judge(tops.into_iter().map(|top| vec![(100.0, f64::from(top))]))
}

#[test]
fn a_throw_is_seen_on_the_first_frame_too() {
    let symptoms = judge([vec![(100.0, 81.0), (-20.0, 81.0)], vec![(-20.0, 83.0)]]);
    assert_eq!((symptoms[0].kind, symptoms[0].frame), (SymptomKind::Thrown, 0));
    assert_eq!(symptoms[0].evidence, "Line 2 moved it 120 px left, where 1 px up would have taken it out.");
    // A respawn does not end against the solid.
    assert_eq!(judge([vec![(100.0, 81.0), (-90.0, 81.0)], vec![(-90.0, 83.0)]]), []);
}

#[test]
fn a_box_that_starts_inside_has_ten_frames_to_get_out() {
    assert_eq!(at_heights([90; 20])[0].kind, SymptomKind::Inside);
    assert_eq!(at_heights([90, 88, 86, 84, 82, 80, 80]), []);
}

#[test]
fn a_shiver_at_rest_is_seen_and_a_few_bounces_are_not() {
    assert_eq!(at_heights([80, 81].repeat(10))[0].kind, SymptomKind::Shivers);
    assert_eq!(at_heights([80, 74, 80, 76, 80, 78, 80, 79, 80, 80]), []);
}

#[test]
fn without_gravity_there_are_no_floors_and_no_death_falls() {
    let symptoms = at_heights((0..50).map(|frame| 4 * frame));
    assert_eq!(symptoms[0].headline, "On frame 21 the player sank into a wall.");
    assert!(symptoms[0].evidence.ends_with("On frame 35 it came out of the far side."), "{}", symptoms[0].evidence);
}
