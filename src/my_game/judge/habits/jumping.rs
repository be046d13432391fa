//! The jump's speed, short hops, and jumps that began in the air.

use super::falling::FittedArc;
use super::{Habits, neat, speed_noise};
use crate::base::geometry::Axis;
use crate::my_game::judge::inspection::{EPSILON, Inspection};
use crate::my_game::judge::nearby::REACH;
use crate::my_game::measure::median;

/// A later jump after a ledge is a jump in mid-air.
const LONGEST_COYOTE: usize = 12;

pub(super) fn measure(seen: &Inspection<'_>, arcs: &[FittedArc], habits: &mut Habits) {
    let Some(gravity) = habits.likely_gravity else {
        return;
    };
    let take_offs: Vec<usize> = seen.indices().filter(|index| takes_off(seen, *index, gravity)).collect();
    if seen.knows(Axis::X) && seen.knows(Axis::Y) {
        count_late_jumps(seen, &take_offs, gravity, habits);
    }
    if habits.gravity.is_none() {
        return;
    }
    habits.jump_speed = usual_first_speed(seen, arcs, &take_offs, habits.is_rough).map(|speed| {
        let error = if habits.is_rough { speed_noise(seen, Axis::Y) / 2.0 + 0.01 * speed.abs() } else { 0.0 };
        neat(gravity - speed, error)
    });
    let cuts: Vec<f64> = seen.indices().filter_map(|index| cut(seen, index, gravity)).collect();
    // One rise may be cut short by chance, so it is proof only with both the velocity and the key.
    let fewest = if seen.has_velocity(Axis::Y) && seen.frame(0).keys.is_some() { 1 } else { 3 };
    habits.jump_cut = (cuts.len() >= fewest).then(|| median(cuts)).flatten().map(|cut| neat(cut, 0.02));
}

/// The speed with which most jumps from the ground begin. Springs and enemies throw the player up too, so a
/// take-off or two are proof only if the key went down just then.
fn usual_first_speed(seen: &Inspection<'_>, arcs: &[FittedArc], take_offs: &[usize], is_rough: bool) -> Option<f64> {
    let may_be_jump = |index: &&usize| is_near_ground(seen, **index) && holds_jump(seen, **index) != Some(false);
    let speed = |index: &usize| (*index, first_speed(seen, arcs, *index, is_rough));
    let jumps: Vec<(usize, f64)> = take_offs.iter().filter(may_be_jump).map(speed).collect();
    let usual = median(jumps.iter().map(|(_, speed)| *speed))?;
    let allowed = if is_rough { speed_noise(seen, Axis::Y) + 0.05 * usual.abs() } else { 4.0 * seen.tolerance };
    let alike: Vec<_> = jumps.iter().filter(|(_, speed)| (speed - usual).abs() <= allowed).collect();
    let is_usual = alike.len() >= 3 && 3 * alike.len() > 2 * jumps.len();
    let is_proven = is_usual || alike.iter().any(|(index, _)| presses_jump(seen, *index));
    (is_proven && 2 * alike.len() > jumps.len()).then_some(usual)
}

/// The first frame of a rise that gravity then slows.
fn takes_off(seen: &Inspection<'_>, index: usize, gravity: f64) -> bool {
    let rise =
        |index: usize| if seen.knows(Axis::Y) { -seen.step(index, Axis::Y) } else { -seen.speed(index, Axis::Y) };
    let sudden = 2.0 * gravity + 2.0 * seen.resolution[1].min(0.75);
    let was_paused = || !seen.travelled(index - 1) && !seen.has_footing(index - 1);
    seen.travelled(index)
        && rise(index) > 1.2 * rise(index - 1).max(0.0) + sudden
        && rise(index + 1) > 0.0
        && seen.velocity(index, Axis::Y).is_none_or(|speed| speed < 0.0)
        && !was_paused()
}

/// Whether the jump key was down, if keys are known. Some games act on the key a frame later.
fn holds_jump(seen: &Inspection<'_>, index: usize) -> Option<bool> {
    Some(seen.frame(index - 1).keys?.jump || seen.frame(index).keys?.jump)
}

/// Whether the jump key is known to have gone down on this frame or the one before.
fn presses_jump(seen: &Inspection<'_>, index: usize) -> bool {
    let is_down = |index: usize| seen.frame(index).keys.is_some_and(|keys| keys.jump);
    (index - 1..=index).any(|index| is_down(index) && (index == 0 || !is_down(index - 1)))
}

/// A probe lets a jump start a little above the floor, and some games jump on the frame that they land.
fn is_near_ground(seen: &Inspection<'_>, take_off: usize) -> bool {
    (take_off.saturating_sub(2)..take_off)
        .any(|index| seen.has_footing(index) || seen.facing(index, Axis::Y, 1.0, REACH).is_some())
}

/// The speed on the jump's first frame.
fn first_speed(seen: &Inspection<'_>, arcs: &[FittedArc], take_off: usize, is_rough: bool) -> f64 {
    let arc = arcs.binary_search_by_key(&take_off, |arc| arc.frames.start).ok().map(|place| &arcs[place]);
    let step = seen.step(take_off, Axis::Y);
    // A fit evens out rounding, but one that is further from the move than that has a bend in it.
    let is_near = |fitted: &f64| is_rough && (fitted - step).abs() <= seen.resolution[1] + 0.05 * step.abs();
    seen.velocity(take_off, Axis::Y).or(arc.map(|arc| arc.first_speed).filter(is_near)).unwrap_or(step)
}

/// The share of its speed that a rise kept, if it was cut short here with nothing overhead.
fn cut(seen: &Inspection<'_>, index: usize, gravity: f64) -> Option<f64> {
    if !seen.travelled(index) || !seen.travelled(index - 1) {
        return None;
    }
    let (before, now) = (seen.speed(index - 1, Axis::Y), seen.speed(index, Axis::Y) - gravity);
    let noise = speed_noise(seen, Axis::Y);
    let is_cut = before < -3.0 * gravity.max(noise) && now - before > gravity + 2.0 * noise - 0.2 * before;
    let is_clear = |index: usize| !seen.has_footing(index) && seen.facing(index, Axis::Y, -1.0, REACH).is_none();
    let is_released = match (seen.frame(index.saturating_sub(2)).keys, seen.frame(index).keys) {
        (Some(earlier), Some(keys)) => !keys.jump && (earlier.jump || holds_jump(seen, index) == Some(true)),
        // A dead stop may be a ceiling that is not among the solids, and without keys an uneven clock looks like a cut.
        _ => seen.velocity(index, Axis::Y).is_some() && now < -noise - EPSILON && !seen.is_by_wall(index, 1.0),
    };
    (is_cut && is_released && now <= noise + EPSILON && is_clear(index - 1) && is_clear(index))
        .then(|| (now / before).max(0.0))
}

/// Whether gravity was acting freely just before a take-off, as it would not on a platform that is not among the solids.
fn was_in_free_flight(seen: &Inspection<'_>, take_off: usize, gravity: f64) -> bool {
    let [earlier, before, last] = [3, 2, 1].map(|back| take_off.saturating_sub(back));
    let speed = |index: usize| seen.speed(index, Axis::Y);
    (before..=last).all(|index| seen.is_free(index, Axis::Y))
        && seen.step(last, Axis::Y) != 0.0
        && speed(last) >= speed(before)
        && speed(last) - speed(earlier) >= gravity
}

/// Counts the jumps that came after a ledge or in mid-air. Only a key proves a jump: a stomp or a death throws the
/// player up as well.
fn count_late_jumps(seen: &Inspection<'_>, take_offs: &[usize], gravity: f64, habits: &mut Habits) {
    // `None` until the player has stood, since a floor that is not among the solids would make every jump a late one.
    let mut last_stood: Option<usize> = None;
    let (mut has_jumped, mut launches, mut air_jumps, mut coyote_frames) = (false, 0, 0, 0);
    // For each proven jump in mid-air, how many its flight had had by then.
    let mut counts = Vec::new();
    for index in seen.indices() {
        if let Some(stood) = last_stood.filter(|_| take_offs.binary_search(&index).is_ok()) {
            let late = (stood + 2..=index).filter(|index| seen.travelled(*index)).count();
            let is_from_wall = seen.is_by_wall(index - 1, REACH);
            let is_proven = presses_jump(seen, index) && was_in_free_flight(seen, index, gravity);
            if !has_jumped && late <= LONGEST_COYOTE && !is_from_wall {
                coyote_frames = coyote_frames.max(if is_proven { late as u32 } else { 0 });
            } else if is_near_ground(seen, index) || is_from_wall {
                (launches, air_jumps) = (0, 0);
            } else {
                launches += 1;
                habits.air_launches = habits.air_launches.max(launches);
                air_jumps = if is_proven { air_jumps + 1 } else { 0 };
                counts.push(air_jumps);
            }
            has_jumped = true;
        }
        if !seen.continues(index) {
            last_stood = None;
        }
        // The player may pass a ledge on the way up, and comes to rest only on something.
        let is_rising =
            seen.step(index, Axis::Y) < 0.0 && seen.floor(index).is_none_or(|floor| seen.is_fixed(index, &floor));
        if seen.has_footing(index) && !is_rising {
            (last_stood, has_jumped, launches, air_jumps) = (Some(index), false, 0, 0);
        }
    }
    // A key may go down at the moment of a stomp by chance, so the count is the second highest.
    counts.sort_unstable();
    habits.air_jumps = counts.iter().rev().nth(1).copied().unwrap_or(0);
    // In a game with jumps in mid-air, a late jump shows nothing more.
    habits.coyote_frames = if counts.iter().all(|count| *count == 0) { coyote_frames } else { 0 };
}
