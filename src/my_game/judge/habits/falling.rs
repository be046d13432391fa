//! Gravity and the top speed, from the frames of free flight.

use std::ops::Range;

use super::{Habits, neat, speed_noise};
use crate::base::geometry::Axis;
use crate::my_game::judge::inspection::{EPSILON, Inspection, runs};
use crate::my_game::measure::median;

/// Frames of free flight, with the straight line that fits their speeds.
pub(super) struct FittedArc {
    pub frames: Range<usize>,
    pub first_speed: f64,
    pub slope: f64,
    /// The furthest that a speed is from the line.
    pub error: f64,
}

pub(super) fn arcs(seen: &Inspection<'_>) -> Vec<FittedArc> {
    let speed = |index: usize| seen.speed(index, Axis::Y);
    let has_speed = |index: usize| seen.knows(Axis::Y) || seen.velocity(index, Axis::Y).is_some();
    let flights = seen.stretches(|index| has_speed(index) && seen.is_free(index, Axis::Y));
    let gain = |index: usize| speed(index) - speed(index - 1);
    let gains = flights.iter().flat_map(|flight| flight.clone().skip(1)).map(gain);
    let Some(usual) = median(gains.filter(|gain| *gain > EPSILON)) else {
        return Vec::new();
    };
    let noise = speed_noise(seen, Axis::Y);
    // A measured dt makes a move uneven in proportion to its length.
    let jitter = if seen.has_velocity(Axis::Y) { 0.0 } else { 0.15 };
    let is_smooth = |index: usize| {
        let allowed = noise + jitter * speed(index).abs() + EPSILON;
        (-allowed..=1.5 * usual + allowed).contains(&gain(index))
    };
    let mut arcs = Vec::new();
    for flight in flights {
        let mut start = flight.start;
        for end in (flight.start + 1..=flight.end).filter(|&end| end == flight.end || !is_smooth(end)) {
            arcs.extend(fit(seen, without_level_ends(seen, start..end, noise + EPSILON, jitter)));
            start = end;
        }
    }
    arcs
}

/// Leaves out a top speed at the end, and a steady climb or a stand at the start.
fn without_level_ends(seen: &Inspection<'_>, frames: Range<usize>, noise: f64, jitter: f64) -> Range<usize> {
    let speed = |index: usize| seen.speed(index, Axis::Y);
    let (first, last) = (speed(frames.start), speed(frames.end - 1));
    let head = frames.clone().take_while(|index| (speed(*index) - first).abs() <= EPSILON).count();
    let tail =
        frames.clone().rev().take_while(|index| (speed(*index) - last).abs() <= noise + jitter * last.abs()).count();
    let is_level = |length: usize| length >= if noise > 0.1 { 4 } else { 2 } && (jitter == 0.0 || frames.len() > 6);
    let start = frames.start + if is_level(head) { head } else { 0 };
    start..(frames.end - if is_level(tail) { tail } else { 0 }).max(start)
}

/// Fits the line by least squares.
fn fit(seen: &Inspection<'_>, frames: Range<usize>) -> Option<FittedArc> {
    let speeds: Vec<f64> = frames.clone().map(|index| seen.speed(index, Axis::Y)).collect();
    let length = speeds.len() as f64;
    let (middle, mean) = ((length - 1.0) / 2.0, speeds.iter().sum::<f64>() / length);
    let points = || speeds.iter().enumerate().map(|(frame, speed)| (frame as f64 - middle, speed - mean));
    let slope =
        points().map(|(time, speed)| time * speed).sum::<f64>() / points().map(|(time, _)| time * time).sum::<f64>();
    let error = points().map(|(time, speed)| (speed - slope * time).abs()).fold(0.0, f64::max);
    (speeds.len() >= 3 && slope > EPSILON && slope * length > 3.0 * error).then_some(FittedArc {
        frames,
        first_speed: mean - slope * middle,
        slope,
        error,
    })
}

/// The median of a value over all the frames of these arcs.
fn by_frame(arcs: &[&FittedArc], value: fn(&FittedArc) -> f64) -> Option<f64> {
    median(arcs.iter().flat_map(|arc| arc.frames.clone().map(move |_| value(arc))))
}

fn gravity_of(arcs: &[&FittedArc]) -> Option<f64> {
    Some(neat(by_frame(arcs, |arc| arc.slope)?, by_frame(arcs, |arc| arc.error / arc.frames.len() as f64)?))
}

pub(super) fn measure_gravity(seen: &Inspection<'_>, arcs: &[FittedArc], habits: &mut Habits) {
    let proofs: Vec<&FittedArc> = arcs.iter().filter(|arc| proves_gravity(seen, arc)).collect();
    habits.gravity = gravity_of(&proofs);
    habits.likely_gravity = habits.gravity.or_else(|| gravity_of(&Vec::from_iter(arcs)));
    habits.is_rough = proofs.is_empty() || by_frame(&proofs, |arc| arc.error).is_some_and(|error| error > 0.01);
}

/// Some games pull harder on the way up, or harder the longer a flight lasts. So the arc must hold a fall, and be
/// either exactly straight or long and nearly so.
fn proves_gravity(seen: &Inspection<'_>, arc: &FittedArc) -> bool {
    /// The fewest frames of an arc. Moves in whole pixels can lie on a wrong line for longer than other numbers can.
    const SHORTEST_EXACT: usize = 5;
    const SHORTEST_ROUGH: usize = 14;
    const SHORTEST_IN_WHOLE_PIXELS: usize = 22;
    /// The furthest that a speed may be from the line, as a share of the whole gain in speed.
    const ROUGHEST: f64 = 0.05;
    let length = arc.frames.len();
    let falling = arc.frames.clone().filter(|index| seen.speed(*index, Axis::Y) > 0.0).count();
    let is_too_short = speed_noise(seen, Axis::Y) == 1.0 && length < SHORTEST_IN_WHOLE_PIXELS;
    let is_exact = length >= SHORTEST_EXACT && arc.error <= 2.0 * seen.track.rounding + EPSILON;
    let is_nearly_straight = length >= SHORTEST_ROUGH && arc.error <= ROUGHEST * arc.slope * length as f64;
    3 * falling >= length && !is_too_short && (is_exact || is_nearly_straight)
}

/// Whether the box mostly goes up and down at a steady speed, or gathers speed upwards as readily as downwards.
pub(super) fn is_weightless(seen: &Inspection<'_>, arcs: &[FittedArc], habits: &Habits) -> bool {
    /// The fewest frames that show a steady speed, or a steady gain.
    const SHORTEST: usize = 8;
    let speed = |index: usize| seen.speed(index, Axis::Y);
    let flies = |index: usize| seen.is_free(index, Axis::Y) && !seen.is_by_wall(index, 1.0) && speed(index) != 0.0;
    let total =
        |runs: Vec<Range<usize>>| runs.iter().map(Range::len).filter(|length| *length >= SHORTEST).sum::<usize>();
    let noise = speed_noise(seen, Axis::Y) + EPSILON;
    let flights = seen.indices().filter(|index| flies(*index));
    let steady = total(runs(flights, |first, index| (speed(index) - speed(first)).abs() <= noise));
    let gaining = total(seen.stretches(|index| flies(index) && speed(index) < speed(index - 1).min(0.0) - EPSILON));
    let pulled: usize = arcs.iter().map(|arc| arc.frames.len()).sum();
    (habits.gravity.is_none() && steady > 2 * pulled) || 2 * gaining > pulled
}

pub(super) fn measure_top_speed(seen: &Inspection<'_>, habits: &mut Habits) {
    let Some(gravity) = habits.likely_gravity else {
        return;
    };
    let speed = |index: usize| seen.speed(index, Axis::Y);
    // A paused game keeps its velocity, and does not move.
    let is_paused = |index: usize| seen.knows(Axis::Y) && seen.is_still(index, Axis::Y);
    let is_falling = |index: usize| seen.is_free(index, Axis::Y) && speed(index) > 0.0 && !is_paused(index);
    let falls = seen.stretches(is_falling);
    // The middle of three, so that one slow frame is not taken for the fastest.
    let lasting = |index: usize| median([index - 1, index, index + 1].map(speed)).unwrap_or(0.0);
    let fastest = falls.iter().flat_map(|fall| fall.start + 1..fall.end - 1).map(lasting).fold(0.0, f64::max);
    let is_uneven = habits.is_rough && !seen.has_velocity(Axis::Y);
    let band = if is_uneven { seen.resolution[1] + 0.1 * fastest } else { gravity / 2.0 };
    // Gravity takes a fall through the band in fewer frames than this, even if rounding has widened the band.
    let shortest = ((band + 2.0 * speed_noise(seen, Axis::Y)) / gravity) as usize + if is_uneven { 8 } else { 3 };
    let at_top = seen.stretches(|index| is_falling(index) && (speed(index) - fastest).abs() <= band + EPSILON);
    let level = at_top.into_iter().filter(|stretch| stretch.len() >= shortest);
    let speeds: Vec<f64> = level.flat_map(|stretch| stretch.skip(shortest - 2)).map(speed).collect();
    if !speeds.is_empty() && fastest > 1.5 * gravity {
        let mean = speeds.iter().sum::<f64>() / speeds.len() as f64;
        habits.max_fall_speed = Some(neat(mean, if is_uneven { 0.02 * mean } else { 0.0 }));
    }
}
