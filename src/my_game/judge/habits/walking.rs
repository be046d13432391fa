//! The walking speed, and how the player gets up to it and comes to rest.

use super::{Habits, neat, speed_noise};
use crate::base::geometry::Axis;
use crate::my_game::judge::inspection::{EPSILON, Inspection};
use crate::my_game::measure::median;

/// This many frames at exactly one speed prove it.
const EXACT_FRAMES: usize = 4;
/// An uneven speed is proven by three spells of this many frames that have the same mean.
const SPELL: usize = 7;
/// A slower speed may be what friction left over, in pixels per frame.
const SLOWEST: f64 = 0.3;
/// This many frames with the same gain in speed prove it.
const RAMP_FRAMES: usize = 3;

pub(super) fn measure(seen: &Inspection<'_>, habits: &mut Habits) {
    let free: Vec<bool> = seen.indices().map(|index| seen.is_free(index, Axis::X)).collect();
    measure_speed(seen, &free, habits);
    if speed_noise(seen, Axis::X) < 1.0 {
        measure_ramps(seen, &free, habits);
    }
}

fn measure_speed(seen: &Inspection<'_>, free: &[bool], habits: &mut Habits) {
    let noise = speed_noise(seen, Axis::X);
    let speed = |index: usize| seen.speed(index, Axis::X);
    let jitter = if seen.has_velocity(Axis::X) { 0.02 } else { 0.08 };
    let is_steady = |index: &usize| {
        let is_alike = |other: usize| (speed(*index) - speed(other)).abs() <= noise + jitter * speed(other).abs();
        free[*index]
            && speed(*index).abs() > EPSILON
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
    let is_exact = 5 * steady.iter().filter(|speed| (*speed - usual).abs() <= EPSILON).count() >= 4 * steady.len();
    let mean = steady.iter().sum::<f64>() / steady.len() as f64;
    let full = if is_exact { neat(usual, 0.0) } else { neat(mean, 0.02 * mean) };
    habits.move_speed = is_kept_up(seen, free, full).then_some(full);
    let is_gradual = seen.indices().any(|index| free[index] && (EPSILON..full - EPSILON).contains(&speed(index).abs()));
    habits.is_walk_rough = !is_exact || (is_gradual && !seen.has_velocity(Axis::X));
}

/// Whether the player stayed at this speed, and was not on its way to another.
fn is_kept_up(seen: &Inspection<'_>, free: &[bool], full: f64) -> bool {
    let noise = speed_noise(seen, Axis::X);
    let is_at_full = |speeds: &[f64], allowed: f64| {
        let mean = speeds.iter().sum::<f64>() / speeds.len() as f64;
        (mean.abs() - full).abs() <= allowed
    };
    let is_exact = |speeds: &[f64]| noise < 1.0 && speeds.chunks(1).all(|one| is_at_full(one, noise + EPSILON));
    let is_level = |speeds: &[f64]| speeds.chunks(SPELL).all(|spell| is_at_full(spell, (0.03 * full).max(noise / 9.0)));
    // A paused game, or a Rect that loses its fractions, has a velocity and goes nowhere.
    let stands =
        |index: usize| seen.knows(Axis::X) && seen.is_still(index, Axis::X) && seen.is_still(index + 1, Axis::X);
    let is_meant = |index: usize| seen.holds(index, seen.speed(index, Axis::X)) != Some(false);
    let walks = seen.stretches(|index| free[index] && is_meant(index) && !stands(index));
    full >= SLOWEST
        && walks.into_iter().any(|walk| {
            let speeds: Vec<f64> = walk.map(|index| seen.speed(index, Axis::X)).collect();
            speeds.windows(EXACT_FRAMES).any(is_exact) || speeds.windows(3 * SPELL).any(is_level)
        })
}

/// Acceleration and friction, where the speed changes by the same amount on each frame. A game that closes a share of
/// the gap on each frame has no such number.
fn measure_ramps(seen: &Inspection<'_>, free: &[bool], habits: &mut Habits) {
    let speed = |index: usize| seen.speed(index, Axis::X);
    let is_coasting = |index: usize| seen.frame(index).keys.is_some_and(|keys| !keys.left && !keys.right);
    let (mut gains, mut losses) = (Vec::new(), Vec::new());
    for last in seen.indices().skip(RAMP_FRAMES) {
        let first = last - RAMP_FRAMES;
        let (way, mut frames) = (speed(last).signum(), first + 1..=last);
        let rate = (speed(last) - speed(first)) * way / RAMP_FRAMES as f64;
        let is_even = |index: usize| {
            let gain = (speed(index) - speed(index - 1)) * way;
            free[index] && speed(index - 1) * way > 0.0 && (gain - rate).abs() <= 0.045 * rate.abs()
        };
        if rate.abs() <= 20.0 * seen.tolerance || !frames.clone().all(is_even) {
            continue;
        }
        // Slowing is friction only with no key held, since the opposite key brakes too.
        if rate > 0.0 {
            gains.push(rate);
        } else if frames.all(is_coasting) {
            losses.push(-rate);
        }
    }
    let agreed = |rates: Vec<f64>| {
        let usual = median(rates.iter().copied())?;
        let alike = rates.iter().filter(|rate| (*rate - usual).abs() <= 0.1 * usual).count();
        (alike >= 2 && 5 * alike >= 4 * rates.len()).then(|| neat(usual, seen.track.rounding))
    };
    (habits.acceleration, habits.friction) = (agreed(gains), agreed(losses));
}
