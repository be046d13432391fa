//! Looks for each symptom. A false accusation is worse than silence, so each rule lists what else its sign could be.

mod fraction_lost;
mod inside;
mod lifted;
mod snagged;
mod speed_builds_up;
mod stuck_to_ceiling;
mod stuck_to_wall;
mod tunnelled;

use std::ops::Range;

use super::inspection::Inspection;
use super::{Habits, Symptom, SymptomKind};
use crate::base::geometry::Axis;
use crate::base::text::plain_number;
use crate::scene::{Lane, Method};

/// No more than this many symptoms of one kind are listed.
const MOST_REPEATS: usize = 3;
/// A repeat within this many frames of the last one's end is part of the same event.
const SAME_EVENT: u32 = 60;

/// Returns the symptoms in order of frame.
pub(super) fn find(seen: &Inspection<'_>, habits: &Habits) -> Vec<Symptom> {
    let overlaps = inside::Overlaps::find(seen, habits);
    let lifts = lifted::find(seen, habits);
    // Going up through a wall of tiles is also inside it, and through it.
    let is_lift = |symptom: &Symptom| lifts.iter().any(|lift| lift.frame.abs_diff(symptom.frame) <= 2);
    let mut others = [tunnelled::find(seen, habits, &overlaps), inside::find(seen, habits, &overlaps)];
    for symptoms in &mut others {
        symptoms.retain(|symptom| !is_lift(symptom));
    }
    let rest = [
        lifts,
        stuck_to_ceiling::find(seen, habits),
        stuck_to_wall::find(seen, habits),
        snagged::find(seen, habits),
        Vec::from_iter(fraction_lost::find(seen, habits)),
        Vec::from_iter(speed_builds_up::find(seen, habits)),
    ];
    let mut symptoms: Vec<Symptom> = others.into_iter().chain(rest).flat_map(without_repeats).collect();
    symptoms.sort_by_key(|symptom| symptom.frame);
    symptoms
}

/// The first few events among symptoms of one kind.
fn without_repeats(mut symptoms: Vec<Symptom>) -> Vec<Symptom> {
    symptoms.sort_by_key(|symptom| symptom.frame);
    let mut quiet_from = 0;
    symptoms.retain(|symptom| {
        let is_new = symptom.frame >= quiet_from;
        quiet_from = symptom.frame.saturating_add(symptom.length).saturating_add(SAME_EVENT);
        is_new
    });
    symptoms.truncate(MOST_REPEATS);
    symptoms
}

/// A symptom of these frames, still without its words.
fn blank(seen: &Inspection<'_>, kind: SymptomKind, frames: Range<usize>, axis: Axis, solid: Option<usize>) -> Symptom {
    Symptom {
        kind,
        frame: seen.frame(frames.start).number,
        length: frames.len() as u32,
        axis,
        solid,
        line: seen.last_line(frames.start, axis),
        headline: String::new(),
        evidence: String::new(),
        cure: String::new(),
        cured_lane: None,
    }
}

/// Framestep's plain loop has none of the mistakes, so it is the cure for most.
fn plain_loop(habits: &Habits, words: &'static str) -> Option<(Lane, &'static str)> {
    Some((habits.lane(Method::Discrete), words))
}

/// What a solid is to a player that meets it going this way.
fn surface(axis: Axis, way: f64) -> &'static str {
    match axis {
        Axis::X => "wall",
        Axis::Y if way > 0.0 => "floor",
        Axis::Y => "ceiling",
    }
}

fn direction(axis: Axis, way: f64) -> &'static str {
    [["left", "right"], ["up", "down"]][axis as usize][usize::from(way > 0.0)]
}

/// A length without its sign, as `46 px`.
fn pixels(length: f64) -> String {
    format!("{} px", plain_number(length.abs(), 2))
}
