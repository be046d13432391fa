//! The jump's speed, short hops, and jumps that began in the air.

use super::falling::FittedArc;
use super::{Habits, median, neat, speed_noise};
use crate::geometry::Axis;
use crate::track::inspection::{HAIR, Inspection};
use crate::track::nearby::REACH;

/// A later jump after a ledge is a jump in mid-air.
const LONGEST_COYOTE: usize = 12;

pub(super) fn measure(seen: &Inspection<'_>, arcs: &[FittedArc], habits: &mut Habits) {
    let Some(gravity) = habits.gravity else {
        return;
    };
    let take_offs: Vec<usize> = seen.indices().filter(|index| takes_off(seen, *index, gravity)).collect();
    // Springs and enemies throw the player up too.
    let by_key: Vec<usize> = take_offs.iter().copied().filter(|index| holds_jump(seen, *index)).collect();
    let jumps = if by_key.is_empty() { &take_offs } else { &by_key };
    let from_ground: Vec<usize> = jumps.iter().copied().filter(|index| is_near_ground(seen, *index)).collect();
    let measured = if from_ground.is_empty() { jumps } else { &from_ground };
    let speeds = measured.iter().filter_map(|index| first_speed(seen, arcs, *index));
    habits.jump_speed = median(speeds).map(|speed| {
        let error = if habits.is_rough { speed_noise(seen, Axis::Y) / 2.0 + 0.01 * speed.abs() } else { 0.0 };
        neat(gravity - speed, error)
    });
    habits.jump_cut = median(seen.indices().filter_map(|index| cut(seen, index, gravity))).map(|cut| neat(cut, 0.02));
    let has_keys = seen.track.frames.iter().any(|frame| frame.keys.is_some());
    if seen.knows(Axis::X) && seen.knows(Axis::Y) {
        count_late_jumps(seen, if has_keys { &by_key } else { &take_offs }, habits);
    }
}

/// The first frame of a rise that gravity then slows.
fn takes_off(seen: &Inspection<'_>, index: usize, gravity: f64) -> bool {
    let rise =
        |index: usize| if seen.knows(Axis::Y) { -seen.step(index, Axis::Y) } else { -seen.speed(index, Axis::Y) };
    let sudden = 2.0 * gravity + 2.0 * seen.grain[1].min(0.75);
    let was_paused = || !seen.travelled(index - 1) && !seen.has_footing(index - 1);
    seen.travelled(index)
        && rise(index) > 1.2 * rise(index - 1).max(0.0) + sudden
        && rise(index + 1) > 0.0
        && seen.velocity(index, Axis::Y).is_none_or(|speed| speed < 0.0)
        && !was_paused()
}

/// Some games act on the key a frame later.
fn holds_jump(seen: &Inspection<'_>, index: usize) -> bool {
    (index - 1..=index).any(|index| seen.frame(index).keys.is_some_and(|keys| keys.jump))
}

/// A probe lets a jump start a little above the floor, and some games jump on the frame that they land.
fn is_near_ground(seen: &Inspection<'_>, take_off: usize) -> bool {
    (take_off.saturating_sub(2)..take_off)
        .any(|index| seen.has_footing(index) || seen.facing(index, Axis::Y, 1.0, REACH).is_some())
}

/// The speed on the jump's first frame.
fn first_speed(seen: &Inspection<'_>, arcs: &[FittedArc], take_off: usize) -> Option<f64> {
    let fitted = arcs.binary_search_by_key(&take_off, |arc| arc.frames.start).ok().map(|place| arcs[place].first_speed);
    seen.velocity(take_off, Axis::Y).or(fitted).or_else(|| Some(seen.step(take_off, Axis::Y)))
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
        (Some(earlier), Some(keys)) => !keys.jump && (earlier.jump || holds_jump(seen, index)),
        // A dead stop may be a ceiling that is not among the solids.
        _ => now < -noise - HAIR && !seen.is_by_wall(index, 1.0),
    };
    (is_cut && is_released && now <= noise + HAIR && is_clear(index - 1) && is_clear(index))
        .then(|| (now / before).max(0.0))
}

fn count_late_jumps(seen: &Inspection<'_>, jumps: &[usize], habits: &mut Habits) {
    // `None` until it has stood, since a floor that is not among the solids would make every jump a late one.
    let mut last_stood: Option<usize> = None;
    let (mut has_jumped, mut in_air, mut coyote_frames) = (false, 0, 0);
    for index in seen.indices() {
        if let Some(stood) = last_stood.filter(|_| jumps.binary_search(&index).is_ok()) {
            let late = (stood + 2..=index).filter(|index| seen.travelled(*index)).count();
            let is_from_wall = seen.is_by_wall(index - 1, 1.0);
            if !has_jumped && late <= LONGEST_COYOTE && !is_from_wall {
                coyote_frames = coyote_frames.max(late as u32);
            } else if is_near_ground(seen, index) || is_from_wall {
                in_air = 0;
            } else {
                in_air += 1;
                habits.air_jumps = habits.air_jumps.max(in_air);
            }
            has_jumped = true;
        }
        if !seen.continues(index) {
            last_stood = None;
        }
        // It may pass a ledge on the way up, and comes to rest only on something.
        let is_rising =
            seen.step(index, Axis::Y) < 0.0 && seen.floor(index).is_none_or(|floor| seen.is_fixed(index, &floor));
        if seen.has_footing(index) && !is_rising {
            (last_stood, has_jumped, in_air) = (Some(index), false, 0);
        }
    }
    // Where it can jump in mid-air, a late jump shows nothing more.
    habits.coyote_frames = if habits.air_jumps == 0 { coyote_frames } else { 0 };
}
