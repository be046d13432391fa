//! Looks for each symptom. A false accusation is worse than silence, so each rule lists what else its sign could be.

mod fraction_lost;
mod inside;
mod lifted;
mod shivers;
mod snagged;
mod speed_builds_up;
mod stuck_to_ceiling;
mod stuck_to_wall;
mod thrown;
mod tunnelled;

use std::ops::Range;

use super::inspection::{Inspection, NearSolid};
use super::{Habits, Response, Symptom, SymptomKind};
use crate::base::geometry::Axis;
use crate::my_game::measure::{direction, pixels};
use crate::scene::{Lane, Method};

/// No more than this many symptoms of one kind are listed.
const MOST_REPEATS: usize = 3;
/// A repeat within this many frames of the last one's end is part of the same event.
const SAME_EVENT: u32 = 60;

/// Returns the symptoms in order of frame.
pub(super) fn of_player(seen: &Inspection<'_>, habits: &Habits) -> Vec<Symptom> {
    let lifts = if habits.is_weightless { Vec::new() } else { lifted::find(seen, habits) };
    let mut kinds = Vec::from(of_contact(seen, habits, Response::Stops));
    // Going up through a wall of tiles is also inside it, and through it.
    kinds.iter_mut().for_each(|symptoms| leave_out_part_of(&lifts, symptoms));
    kinds.extend([lifts, Vec::from_iter(fraction_lost::find(seen, habits))]);
    if !habits.is_weightless {
        kinds.extend([
            stuck_to_ceiling::find(seen, habits),
            stuck_to_wall::find(seen, habits),
            snagged::find(seen, habits),
            Vec::from_iter(speed_builds_up::find(seen, habits)),
        ]);
    }
    // A respawn can land anywhere, and is no speed by which to judge the next frame.
    let respawns: Vec<u32> =
        seen.indices().filter(|index| is_respawn(seen, *index)).map(|index| seen.frame(index).number).collect();
    let follows_respawn = |symptom: &Symptom| {
        symptom.length <= 1 && respawns.iter().any(|frame| (*frame..=frame.saturating_add(2)).contains(&symptom.frame))
    };
    kinds.iter_mut().for_each(|symptoms| symptoms.retain(|symptom| !follows_respawn(symptom)));
    in_order(kinds)
}

/// Whether the box leapt back to about where it first was.
fn is_respawn(seen: &Inspection<'_>, index: usize) -> bool {
    let place = |index: usize| seen.bounds(index).min;
    let Some(before) = index.checked_sub(1).filter(|before| *before > 0) else { return false };
    let leap = place(index).distance(place(before));
    leap > seen.bounds(index).size().min_element().max(3.0 * place(before).distance(place(before - 1)))
        && place(index).distance(place(0)) < leap / 4.0
}

/// Framestep's own loop replays only a player, so these have no cured lane.
pub(super) fn of_any_box(seen: &Inspection<'_>, habits: &Habits, response: Response) -> Vec<Symptom> {
    let symptoms = in_order(of_contact(seen, habits, response));
    symptoms.into_iter().map(|symptom| Symptom { cured_lane: None, ..symptom }).collect()
}

/// The symptoms of one box against another, by kind. They need no gravity and no keys.
fn of_contact(seen: &Inspection<'_>, habits: &Habits, response: Response) -> [Vec<Symptom>; 4] {
    let overlaps = inside::Overlaps::find(seen, habits);
    let passes = tunnelled::find(seen, habits, &overlaps, response);
    let shivers = if response == Response::Other { Vec::new() } else { shivers::find(seen, habits) };
    let (mut stays, mut throws) = match response {
        Response::Stops => (inside::find(seen, habits, &overlaps), thrown::find(seen, habits)),
        Response::Turns | Response::Other => (Vec::new(), Vec::new()),
    };
    leave_out_part_of(&shivers, &mut stays);
    leave_out_part_of(&passes, &mut throws);
    [passes, stays, shivers, throws]
}

/// Leaves out the symptoms that start within two frames of one of these events.
fn leave_out_part_of(events: &[Symptom], symptoms: &mut Vec<Symptom>) {
    symptoms.retain(|symptom| events.iter().all(|event| event.frame.abs_diff(symptom.frame) > 2));
}

fn in_order(kinds: impl IntoIterator<Item = Vec<Symptom>>) -> Vec<Symptom> {
    let mut symptoms: Vec<Symptom> = kinds.into_iter().flat_map(without_repeats).collect();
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

/// What a sentence calls the box.
fn subject(seen: &Inspection<'_>) -> String {
    seen.name.map_or("the player".to_owned(), |name| format!("`{name}`"))
}

/// What a solid is to a box that meets it going this way. Only a player that has weight has floors and ceilings.
fn surface(seen: &Inspection<'_>, habits: &Habits, solid: &NearSolid, axis: Axis, way: f64) -> String {
    match axis {
        _ if seen.name.is_some() => format!("box `{}`", seen.track.solids[solid.index].name),
        Axis::Y if !habits.is_weightless => if way > 0.0 { "floor" } else { "ceiling" }.to_owned(),
        _ => "wall".to_owned(),
    }
}
