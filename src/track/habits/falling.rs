//! Gravity and the top speed, from the frames of free flight.

use std::ops::Range;

use super::{Habits, median, neat, speed_noise};
use crate::geometry::Axis;
use crate::track::inspection::{HAIR, Inspection};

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
    let Some(usual) = median(gains.filter(|gain| *gain > HAIR)) else {
        return Vec::new();
    };
    let noise = speed_noise(seen, Axis::Y);
    // A measured dt makes a move uneven in proportion to its length.
    let jitter = if seen.has_velocity(Axis::Y) { 0.0 } else { 0.15 };
    let is_smooth = |index: usize| {
        let allowed = noise + jitter * speed(index).abs() + HAIR;
        (-allowed..=1.5 * usual + allowed).contains(&gain(index))
    };
    let mut arcs = Vec::new();
    for flight in flights {
        let mut start = flight.start;
        for end in (flight.start + 1..=flight.end).filter(|&end| end == flight.end || !is_smooth(end)) {
            arcs.extend(fit(seen, without_level_ends(seen, start..end, noise + HAIR, jitter)));
            start = end;
        }
    }
    arcs
}

/// Leaves out a top speed at the end, and a steady climb or a stand at the start.
fn without_level_ends(seen: &Inspection<'_>, frames: Range<usize>, noise: f64, jitter: f64) -> Range<usize> {
    let speed = |index: usize| seen.speed(index, Axis::Y);
    let (first, last) = (speed(frames.start), speed(frames.end - 1));
    let head = frames.clone().take_while(|index| (speed(*index) - first).abs() <= HAIR).count();
    let tail =
        frames.clone().rev().take_while(|index| (speed(*index) - last).abs() <= noise + jitter * last.abs()).count();
    let is_level = |length: usize| length >= if noise > 0.1 { 4 } else { 2 } && (jitter == 0.0 || frames.len() > 6);
    let start = frames.start + if is_level(head) { head } else { 0 };
    start..(frames.end - if is_level(tail) { tail } else { 0 }).max(start)
}

/// By least squares.
fn fit(seen: &Inspection<'_>, frames: Range<usize>) -> Option<FittedArc> {
    let speeds: Vec<f64> = frames.clone().map(|index| seen.speed(index, Axis::Y)).collect();
    let length = speeds.len() as f64;
    let (middle, mean) = ((length - 1.0) / 2.0, speeds.iter().sum::<f64>() / length);
    let points = || speeds.iter().enumerate().map(|(frame, speed)| (frame as f64 - middle, speed - mean));
    let slope =
        points().map(|(time, speed)| time * speed).sum::<f64>() / points().map(|(time, _)| time * time).sum::<f64>();
    let error = points().map(|(time, speed)| (speed - slope * time).abs()).fold(0.0, f64::max);
    (speeds.len() >= 3 && slope > HAIR && slope * length > 3.0 * error).then_some(FittedArc {
        frames,
        first_speed: mean - slope * middle,
        slope,
        error,
    })
}

pub(super) fn measure_gravity(arcs: &[FittedArc], habits: &mut Habits) {
    let by_frame =
        |value: fn(&FittedArc) -> f64| median(arcs.iter().flat_map(|arc| arc.frames.clone().map(move |_| value(arc))));
    let Some(slope) = by_frame(|arc| arc.slope) else {
        return;
    };
    let error = by_frame(|arc| arc.error / arc.frames.len() as f64).unwrap_or(0.0);
    habits.gravity = Some(neat(slope, error));
    habits.is_rough = by_frame(|arc| arc.error).is_some_and(|error| error > 0.01);
}

pub(super) fn measure_top_speed(seen: &Inspection<'_>, habits: &mut Habits) {
    let Some(gravity) = habits.gravity else {
        return;
    };
    let speed = |index: usize| seen.speed(index, Axis::Y);
    let falls = seen.stretches(|index| seen.is_free(index, Axis::Y) && speed(index) > 0.0);
    // The middle of three, so that one slow frame is not taken for the fastest.
    let lasting = |index: usize| median([index - 1, index, index + 1].map(speed)).unwrap_or(0.0);
    let fastest = falls.iter().flat_map(|fall| fall.start + 1..fall.end - 1).map(lasting).fold(0.0, f64::max);
    let is_uneven = habits.is_rough && !seen.has_velocity(Axis::Y);
    let band = if is_uneven { seen.grain[1] + 0.1 * fastest } else { gravity / 2.0 };
    // Gravity takes a fall through the band in fewer frames than this.
    let shortest = (band / gravity) as usize + if is_uneven { 4 } else { 3 };
    let at_top = seen.stretches(|index| seen.is_free(index, Axis::Y) && (speed(index) - fastest).abs() <= band + HAIR);
    let level = at_top.into_iter().filter(|stretch| stretch.len() >= shortest);
    let speeds: Vec<f64> = level.flat_map(|stretch| stretch.skip(shortest - 2)).map(speed).collect();
    if !speeds.is_empty() && fastest > 1.5 * gravity {
        let mean = speeds.iter().sum::<f64>() / speeds.len() as f64;
        habits.max_fall_speed = Some(neat(mean, if is_uneven { 0.02 * mean } else { 0.0 }));
        return;
    }
    // Short falls say nothing: most top speeds are above the speed of a jump.
    let peak = falls.iter().map(|fall| fall.end - 1).max_by(|a, b| speed(*a).total_cmp(&speed(*b)));
    if let Some(peak) = peak
        && speed(peak) > (1.25 * habits.jump_speed.unwrap_or(0.0)).max(12.0 * gravity)
        && speed(peak) - speed(peak - 1) > gravity / 2.0
        && (!is_uneven || speed(peak) > 1.5 * habits.jump_speed.unwrap_or(f64::INFINITY))
    {
        habits.uncapped_fall = Some((speed(peak) + HAIR).floor());
    }
}
