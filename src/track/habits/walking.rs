//! The walking speed, and how the player gets up to it and comes to rest.

use super::{Habits, median, neat, speed_noise};
use crate::geometry::Axis;
use crate::track::inspection::{HAIR, Inspection};

/// A start or a stop is followed for no more than this many frames.
const LONGEST_RAMP: usize = 120;

pub(super) fn measure(seen: &Inspection<'_>, habits: &mut Habits) {
    let noise = speed_noise(seen, Axis::X);
    let free: Vec<bool> = seen.indices().map(|index| seen.is_free(index, Axis::X)).collect();
    let speed = |index: usize| seen.speed(index, Axis::X);
    let jitter = if seen.has_velocity(Axis::X) { 0.02 } else { 0.08 };
    let is_steady = |index: &usize| {
        let is_alike = |other: usize| (speed(*index) - speed(other)).abs() <= noise + jitter * speed(other).abs();
        free[*index]
            && speed(*index).abs() > HAIR
            && seen.holds(*index, speed(*index)) != Some(false)
            && is_alike(index - 1)
            && is_alike(index.saturating_sub(2))
    };
    let mut steady: Vec<f64> = seen.indices().filter(is_steady).map(|index| speed(index).abs()).collect();
    steady.sort_by(f64::total_cmp);
    // Above the middle, since a player that has to speed up spends much of its time below full speed.
    let Some(&usual) = steady.get(steady.len() * 3 / 4) else {
        return;
    };
    steady.retain(|speed| (speed - usual).abs() <= noise + jitter * usual);
    let is_exact = 5 * steady.iter().filter(|speed| (*speed - usual).abs() <= HAIR).count() >= 4 * steady.len();
    let mean = steady.iter().sum::<f64>() / steady.len() as f64;
    let full = if is_exact { neat(usual, 0.0) } else { neat(mean, 0.02 * mean) };
    habits.move_speed = Some(full);
    let is_gradual = seen.indices().any(|index| free[index] && (HAIR..full - HAIR).contains(&speed(index).abs()));
    habits.is_walk_rough = !is_exact || (is_gradual && !seen.has_velocity(Axis::X));

    let is_at_rest = |index: usize| speed(index).abs() <= 0.02 * full && !seen.is_by_wall(index, 1.0);
    let rests = seen.stretches(is_at_rest);
    // The speeds on the frames that lead away from a rest, forwards in time for a start and backwards for a stop.
    let ramp = |frames: &mut dyn Iterator<Item = usize>| {
        rate(frames.take(LONGEST_RAMP).take_while(|index| free[*index]).map(speed), full, noise)
    };
    let starts = rests.iter().filter_map(|rest| ramp(&mut (rest.end..seen.indices().end)));
    // A printout may begin just after the start.
    let starts = starts
        .chain((speed(0) != 0.0 && speed(0).abs() < 0.5 * full).then(|| ramp(&mut seen.indices().skip(1))).flatten());
    let stops = rests.iter().filter(|rest| rest.len() >= 2).filter_map(|rest| ramp(&mut (0..rest.start).rev()));
    let gradual =
        |rate: f64| (rate < 0.6 * full).then(|| neat(rate, if is_exact && noise == 0.0 { 0.0 } else { 0.03 * rate }));
    habits.acceleration = median(starts).and_then(gradual);
    habits.friction = median(stops).and_then(gradual);
}

/// The gain in speed per frame, from rest to most of full speed.
fn rate(speeds: impl Iterator<Item = f64>, full: f64, noise: f64) -> Option<f64> {
    let mut speeds = speeds.map(f64::abs);
    let first = speeds.next()?;
    if first >= 0.6 * full {
        return Some(full);
    }
    let mut last = first;
    for (frames, speed) in (1..).zip(speeds) {
        if speed < last - noise - 0.1 * last {
            return None;
        }
        if speed >= 0.7 * full {
            return Some(if frames == 1 { first.max(speed - first) } else { (speed - first) / f64::from(frames) });
        }
        last = speed;
    }
    None
}
