//! In the air against a wall, the player fell far slower than it does elsewhere.

use std::ops::Range;

use super::{blank, pixels, plain_loop};
use crate::base::geometry::{Aabb, Axis};
use crate::base::text::count;
use crate::my_game::judge::inspection::{EPSILON, Inspection, NearSolid, runs};
use crate::my_game::judge::nearby::REACH;
use crate::my_game::judge::{Habits, Symptom, SymptomKind};
use crate::my_game::measure::{shared, shift};
use crate::my_game::track::SolidKind;

const FRAMES: usize = 5;
/// A free fall must go this many times as far, and this many pixels further.
const RATIO: f64 = 2.5;
const MARGIN: f64 = 6.0;
/// Rising at one speed for this many frames is climbing.
const CLIMB_FRAMES: usize = 10;

pub(super) fn find(seen: &Inspection<'_>, habits: &Habits) -> Vec<Symptom> {
    let reach = habits.move_speed.unwrap_or(0.0).clamp(1.0, REACH);
    // Moves in whole pixels hide the start of a fall, most of all where gravity builds up gradually.
    let margin = if seen.resolution[1] == 1.0 && !seen.has_velocity(Axis::Y) { 2.0 * MARGIN } else { MARGIN };
    let climbs = climbs(seen);
    let fastest = seen
        .indices()
        .filter(|index| seen.travelled(*index))
        .map(|index| seen.step(index, Axis::Y))
        .fold(0.0, f64::max);
    let mut symptoms = Vec::new();
    for way in [-1.0, 1.0] {
        let clings = |index: usize| {
            seen.travelled(index)
                && seen.step(index, Axis::Y) >= 0.0
                && seen.is_free(index, Axis::Y)
                && seen.facing(index, Axis::Y, -1.0, REACH).is_none_or(|ceiling| seen.is_fixed(index, &ceiling))
                && pushes(seen, index, way)
                && wall(seen, index, way, reach).is_some()
        };
        // Gravity that builds up slowly gets there in the end, while the key is still held.
        let falls_on = |slide: &Range<usize>| {
            let speeds_up = |index: usize| seen.step(index, Axis::Y) > seen.step(slide.end - 1, Axis::Y);
            (slide.end..slide.end + 2)
                .all(|index| clings(index) && seen.holds(index, way) == Some(true) && speeds_up(index))
        };
        for slide in seen.stretches(clings).into_iter().flat_map(|stretch| steady_parts(seen, stretch)) {
            let fall: f64 = slide.clone().map(|index| seen.step(index, Axis::Y)).sum();
            let is_ladder = || climbs.iter().any(|climb| shared(climb, &seen.bounds(slide.start), Axis::X) > 0.0);
            // One that was leaving the wall has only been paused there.
            if slide.len() >= FRAMES
                && seen.step(slide.start, Axis::X) * way >= 0.0
                && let Some(free) = free_fall(seen, habits, &slide, fall, fastest)
                && free >= (RATIO * fall).max(fall + margin)
                && (fall > EPSILON || was_caught_in_flight(seen, &slide))
                && !is_ladder()
                && !gains_speed(seen, &slide)
                && !falls_on(&slide)
                && !may_be_pause(seen, habits, &slide)
            {
                let solid = wall(seen, slide.start, way, reach).map(|solid| solid.index);
                symptoms.push(describe(seen, habits, slide, solid, [fall, free]));
            }
        }
    }
    symptoms
}

fn wall(seen: &Inspection<'_>, index: usize, way: f64, reach: f64) -> Option<NearSolid> {
    let is_stopped = seen.is_still(index, Axis::X) || seen.is_still(index + 1, Axis::X);
    is_stopped.then(|| seen.facing(index, Axis::X, way, reach))?.filter(|solid| solid.kind == SolidKind::Box)
}

/// Whether the player pushes this way. Without keys it is taken to.
fn pushes(seen: &Inspection<'_>, index: usize, way: f64) -> bool {
    seen.holds(index, way).unwrap_or(true)
        || seen.line_moves(index).next().is_some_and(|(from, to, _)| shift(&from, &to, Axis::X) * way > 0.0)
}

/// Splits the stretch wherever the speed of the fall changes.
fn steady_parts(seen: &Inspection<'_>, stretch: Range<usize>) -> Vec<Range<usize>> {
    let fall = |index: usize| seen.step(index, Axis::Y);
    runs(stretch, |first, index| (fall(index) - fall(first)).abs() <= seen.resolution[1] + 0.25 * fall(first) + EPSILON)
}

/// How far the player falls from rest in as many frames, at the least.
fn free_fall(seen: &Inspection<'_>, habits: &Habits, slide: &Range<usize>, fall: f64, fastest: f64) -> Option<f64> {
    let creep = fall / slide.len() as f64;
    // A player that creeps down though its velocity is 0 gets one frame's gravity each frame.
    let is_reset = creep > EPSILON && slide.clone().all(|index| seen.velocity(index, Axis::Y) == Some(0.0));
    let gravity = habits.likely_gravity.or(is_reset.then_some(creep))?;
    // A steady fall may be at a top speed that no other fall reached.
    let top =
        if creep <= 1.5 * gravity { habits.max_fall_speed.filter(|top| *top > 2.0 * creep) } else { Some(fastest) };
    let speeds = (0..slide.len()).map(|frame| (gravity * frame as f64).min(top.unwrap_or(f64::INFINITY)));
    let late = if habits.moves_before_gravity { 0.0 } else { gravity };
    let speeds = speeds.map(|speed| (speed + late).min(top.unwrap_or(f64::INFINITY)));
    Some(speeds.map(|speed| if seen.resolution[1] == 1.0 { (speed + EPSILON).floor() } else { speed }).sum())
}

/// A player that does not fall at all may be on a floor that is not among the solids, unless it came from the side
/// through the air, and falls on afterwards.
fn was_caught_in_flight(seen: &Inspection<'_>, slide: &Range<usize>) -> bool {
    let before = slide.start.saturating_sub(2)..slide.start + 1;
    let first_move =
        (slide.end..seen.indices().end).map(|index| seen.step(index, Axis::Y)).find(|step| step.abs() > EPSILON);
    before.clone().any(|index| !seen.is_still(index, Axis::X))
        && before.clone().any(|index| !seen.is_still(index, Axis::Y))
        && first_move.is_none_or(|step| step > 0.0)
}

/// Whether the game's own falling speed grew on every frame, so that the wall did not stop gravity.
fn gains_speed(seen: &Inspection<'_>, slide: &Range<usize>) -> bool {
    (slide.start + 1..slide.end).all(|index| seen.asked(index, Axis::Y) > seen.asked(index - 1, Axis::Y))
}

/// Without lines, a dead stop is a pause unless the wall took the player's speed away.
fn may_be_pause(seen: &Inspection<'_>, habits: &Habits, slide: &Range<usize>) -> bool {
    let stops = runs(slide.clone().filter(|index| seen.is_frozen(*index)), |_, _| true);
    let Some(stop) = stops.into_iter().max_by_key(Range::len).filter(|_| !seen.has_lines) else {
        return false;
    };
    // A wall slows a whole slide alike.
    if 2 * stop.len() > slide.len() && slide.clone().any(|index| seen.step(index, Axis::Y) > EPSILON) {
        return true;
    }
    // The keys may have been let go during a pause, so it can begin before the slide does.
    let last_live = (0..stop.start).rev().find(|index| !seen.is_frozen(*index)).unwrap_or(0);
    // A jump whose key is let go may be pulled twice as hard, and a slow frame adds to that.
    let most_gain = 3.0 * habits.likely_gravity.unwrap_or(0.0) + EPSILON;
    if let Some(speed) = seen.velocity(last_live, Axis::Y) {
        let gain = speed - seen.speed(last_live.saturating_sub(1), Axis::Y);
        return speed.abs() > most_gain || (EPSILON..most_gain).contains(&gain);
    }
    // A wall that stops a fall would have done so a frame after it cut the player's walk short.
    let walk = |frames_back: usize| seen.step(last_live.saturating_sub(frames_back), Axis::X).abs();
    if walk(0) <= EPSILON && (EPSILON..walk(2)).contains(&walk(1)) && seen.step(last_live, Axis::Y) > most_gain {
        return true;
    }
    let resolution = seen.resolution[1];
    let change = seen.step(stop.end, Axis::Y) - seen.step(last_live, Axis::Y);
    let then_lands = seen.travelled(stop.end) && seen.has_footing(stop.end);
    stop.len() > habits.frames_to_show(resolution) && (change.abs() <= most_gain + resolution || then_lands)
}

/// Where the player climbed, as on a ladder.
fn climbs(seen: &Inspection<'_>) -> Vec<Aabb> {
    let rises_steadily = |index: usize| {
        let step = seen.step(index, Axis::Y);
        step < 0.0 && !seen.has_footing(index) && (step - seen.step(index - 1, Axis::Y)).abs() <= EPSILON - 0.1 * step
    };
    let is_steady = |climb: &Range<usize>| {
        (seen.step(climb.start, Axis::Y) - seen.step(climb.end - 1, Axis::Y)).abs() < 0.5 && climb.len() >= CLIMB_FRAMES
    };
    seen.stretches(rises_steadily).into_iter().filter(is_steady).map(|climb| seen.bounds(climb.start)).collect()
}

fn describe(
    seen: &Inspection<'_>,
    habits: &Habits,
    slide: Range<usize>,
    solid: Option<usize>,
    [fall, free]: [f64; 2],
) -> Symptom {
    let mut symptom = blank(seen, SymptomKind::StuckToWall, slide.clone(), Axis::Y, solid);
    symptom.headline = format!("From frame {} the player stuck to a wall.", symptom.frame);
    symptom.evidence = format!(
        "Against the wall it fell {} in {}, where a free fall goes about {}.",
        pixels(fall),
        count(slide.len(), "frame"),
        pixels(free.round()),
    );
    symptom.cure = "Unless a wall slide is meant, leave the y velocity alone after a hit in x.".to_owned();
    symptom.cured_lane = plain_loop(habits, "falling freely");
    symptom
}
