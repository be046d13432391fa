//! A box ended three frames running inside a solid.

use std::ops::Range;

use super::{blank, pixels, plain_loop, subject, surface};
use crate::base::geometry::Axis;
use crate::base::text::count;
use crate::my_game::judge::inspection::{EPSILON, Inspection, NearSolid, Transition};
use crate::my_game::judge::{Habits, Symptom, SymptomKind};
use crate::my_game::measure::{depth, gap};

const FRAMES: usize = 3;
/// A box that was put inside a solid has this many frames to get out.
const FRAMES_IF_PLACED: usize = 10;
/// The player is inside a solid once it is more than this many pixels deep.
const DEPTH: f64 = 0.5;

/// The stretches of frames that ended inside a solid.
pub(super) struct Overlaps {
    unexplained: Vec<Range<usize>>,
    intangible: Vec<bool>,
}

impl Overlaps {
    pub fn find(seen: &Inspection<'_>, habits: &Habits) -> Overlaps {
        let stands = |index: usize| {
            seen.is_still(index, Axis::Y) && seen.floor(index).is_some() && deepest(seen, index).is_none()
        };
        let can_stand = seen.indices().any(stands);
        // Weak gravity in whole pixels can pass for none.
        let falls = |stretch: &Range<usize>| {
            !habits.is_weightless || seen.step(stretch.end - 1, Axis::Y) > seen.step(stretch.start, Axis::Y) + 1.0
        };
        let mut overlaps = Overlaps { unexplained: Vec::new(), intangible: vec![false; seen.indices().len()] };
        for stretch in seen.stretches(|index| deepest(seen, index).is_some()) {
            if !can_stand || !falls(&stretch) || !flies_freely(seen, habits, &stretch) {
                overlaps.unexplained.push(stretch);
            } else if stretch.len() >= 2 && !overlaps.intangible[stretch.start] {
                let is_put =
                    |index: usize| seen.frame(index).is_fresh_start || seen.transition(index) == Transition::Placed;
                let rest = (stretch.start..seen.indices().end).take_while(|&index| !is_put(index) && !stands(index));
                rest.for_each(|index| overlaps.intangible[index] = true);
            }
        }
        overlaps
    }

    /// A game whose floors work has let it fly through a solid, and it has not stood since. That is a death fall, or a
    /// platform that is meant to be passed.
    pub fn is_intangible(&self, index: usize) -> bool {
        self.intangible[index]
    }
}

fn deepest(seen: &Inspection<'_>, index: usize) -> Option<NearSolid> {
    let depth = |solid: &NearSolid| depth(&seen.bounds(index), &solid.bounds).0;
    seen.boxes(index).filter(|solid| depth(solid) > DEPTH + seen.tolerance).max_by(|a, b| depth(a).total_cmp(&depth(b)))
}

/// Whether nothing slowed the player's rise or fall.
fn flies_freely(seen: &Inspection<'_>, habits: &Habits, stretch: &Range<usize>) -> bool {
    let gravity = habits.likely_gravity.unwrap_or(0.0);
    let travelled: Vec<usize> = stretch.clone().filter(|index| seen.travelled(*index)).collect();
    let steps: Vec<f64> = travelled.iter().map(|index| seen.step(*index, Axis::Y)).collect();
    let is_smooth = |pair: &[usize]| {
        let [before, after] = [pair[0], pair[1]].map(|index| seen.step(index, Axis::Y));
        // Gravity went on acting on the frames that a printout left out.
        let left_out = (seen.frame(pair[1]).number.abs_diff(seen.frame(pair[0]).number) as usize)
            .saturating_sub(pair[1] - pair[0]);
        let frames = if left_out > 0 { left_out + 3 } else { 2 };
        (after - before).abs() <= frames as f64 * gravity + 2.0 * seen.resolution[1] + 0.15 * before.abs()
    };
    let rests = steps.iter().filter(|step| step.abs() <= EPSILON).count();
    // The top of a jump is slow too, but no flight sinks slowly and then rises again.
    let enters_rising = steps.iter().find(|step| step.abs() > EPSILON).is_some_and(|step| *step < 0.0);
    travelled.windows(2).all(is_smooth)
        && rests <= habits.frames_to_show(2.0 * seen.resolution[1]) + 1
        && (rests < FRAMES || steps.iter().any(|step| *step < 0.0))
        && (enters_rising || steps.iter().any(|step| step.abs() > (1.5 * gravity).max(1.0)))
}

pub(super) fn find(seen: &Inspection<'_>, habits: &Habits, overlaps: &Overlaps) -> Vec<Symptom> {
    let mut stays: Vec<(Range<usize>, NearSolid)> = Vec::new();
    for stretch in &overlaps.unexplained {
        let end = (stretch.start + 1..stretch.end).find(|index| !seen.continues(*index)).unwrap_or(stretch.end);
        let stay = stretch.start..end;
        if let Some(solid) = deepest(seen, stay.start).filter(|solid| went_in(seen, &stay, solid))
            && stay.len() >= FRAMES
            && !overlaps.is_intangible(stay.start)
        {
            stays.push((stay, solid));
        }
    }
    // One overlap that is all idle may be a pause, or the end of the game.
    let is_repeated = stays.len() > 1;
    stays.retain(|(stay, _)| is_repeated || stay.clone().filter(|index| seen.travelled(*index)).count() >= FRAMES);
    stays.into_iter().map(|(stay, solid)| describe(seen, habits, stay, &solid)).collect()
}

/// Whether the box got there by its own move, or was put there and left there by lines that went on running. It was not
/// pressed there, it did not grow, and the solid did not come to it.
fn went_in(seen: &Inspection<'_>, stay: &Range<usize>, solid: &NearSolid) -> bool {
    let first_frames = stay.start..stay.end.min(stay.start + FRAMES);
    let is_own_move = |index: usize| {
        !seen.is_resized(index) && deepest(seen, index).is_some_and(|solid| seen.is_fixed(index, &solid))
    };
    // With y not printed it may have jumped over the wall, unless it stopped there.
    let is_placed = seen.knows(Axis::Y) || (stay.start + 1..stay.end).any(|index| seen.is_still(index, Axis::X));
    let (_, axis, _) = depth(&seen.bounds(stay.start), &solid.bounds);
    let is_left_there =
        || seen.has_lines && stay.clone().filter(|index| seen.travelled(*index)).count() >= FRAMES_IF_PLACED;
    (seen.travelled(stay.start) || is_left_there())
        && first_frames.into_iter().all(is_own_move)
        && !is_pressed(seen, stay.start, axis)
        && is_placed
        && seen.knows(axis)
}

/// Whether a moving solid has the player pinned, as a lift does that comes down on it.
fn is_pressed(seen: &Inspection<'_>, index: usize, axis: Axis) -> bool {
    let touched = [-1.0, 1.0].map(|way| seen.facing(index, axis, way, 1.0));
    touched.iter().flatten().any(|solid| !seen.is_fixed(index, solid))
}

fn describe(seen: &Inspection<'_>, habits: &Habits, stay: Range<usize>, solid: &NearSolid) -> Symptom {
    let (before, bounds) = (seen.bounds(stay.start.saturating_sub(1)), seen.bounds(stay.start));
    // It came in by the face that it was still outside of.
    let (_, axis, way) = depth(&before, &solid.bounds);
    let (subject, surface) = (subject(seen), surface(seen, habits, solid, axis, way));
    let mut symptom = blank(seen, SymptomKind::Inside, stay.clone(), axis, Some(solid.index));
    symptom.headline = format!("On frame {} {subject} sank into a {surface}.", symptom.frame);
    symptom.evidence = format!(
        "Its {} edge ended that frame {} inside, and it was in a solid for {} running.",
        axis.leading_edge(way > 0.0),
        pixels(gap(&bounds, &solid.bounds, axis, way)),
        count(stay.len(), "frame"),
    );
    if seen.continues(stay.end) && gap(&seen.bounds(stay.end), &solid.bounds, axis, -way) >= -DEPTH {
        symptom.evidence += &format!(" On frame {} it came out of the far side.", seen.frame(stay.end).number);
    }
    // A box that was put there, or that went on to the far side, has some other fault than a missing snap.
    if !seen.travelled(stay.start)
        || gap(&seen.bounds(stay.end - 1), &solid.bounds, axis, way) < -solid.bounds.size()[axis]
    {
        return symptom;
    }
    symptom.cure = format!(
        "After a hit, put {subject}'s {} edge on the {surface}'s {} edge, since stopping alone leaves it inside.",
        axis.leading_edge(way > 0.0),
        axis.leading_edge(way < 0.0),
    );
    symptom.cured_lane = plain_loop(habits, "with a snap to the edge");
    symptom
}
