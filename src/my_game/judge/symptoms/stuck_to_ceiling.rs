//! The player stayed at a ceiling, with nothing underfoot.

use std::ops::Range;

use super::{blank, pixels, plain_loop};
use crate::base::geometry::Axis;
use crate::base::text::count;
use crate::my_game::judge::inspection::{EPSILON, Inspection, NearSolid};
use crate::my_game::judge::nearby::REACH;
use crate::my_game::judge::{Habits, Symptom, SymptomKind};
use crate::my_game::measure::gap;
use crate::my_game::track::SolidKind;

const FRAMES: usize = 4;

pub(super) fn find(seen: &Inspection<'_>, habits: &Habits) -> Vec<Symptom> {
    let hangs =
        |index: usize| seen.is_still(index, Axis::Y) && !seen.has_footing(index) && ceiling(seen, index).is_some();
    // The frame on which it arrived is the first of the stay.
    let stays = seen.stretches(hangs).into_iter().map(|still| {
        let arrived = ceiling(seen, still.start - 1).is_some() && !seen.has_footing(still.start - 1);
        still.start - usize::from(arrived)..still.end
    });
    let is_long = |stay: &Range<usize>| stay.len() >= FRAMES && !is_pause(seen, stay);
    let mut stays: Vec<Range<usize>> =
        stays.filter(|stay| is_long(stay) && is_stuck(seen, habits, stay, true)).collect();
    // The frames of one stay in which nothing changed may be a pause, or the end of the game.
    if let [stay] = &stays[..]
        && !is_stuck(seen, habits, stay, lasts_as_the_rise_would(seen, habits, stay) || stands_there(seen, stay))
    {
        stays.clear();
    }
    stays.into_iter().map(|stay| describe(seen, habits, stay)).collect()
}

/// With only positions to go by, whether the stay lasts about as long as gravity takes to wear the rise down.
fn lasts_as_the_rise_would(seen: &Inspection<'_>, habits: &Habits, stay: &Range<usize>) -> bool {
    let rest_of_rise = habits.frames_to_show(arrival(seen, stay));
    let longest = rest_of_rise + habits.frames_to_show(seen.resolution[1]) + FRAMES;
    let stopped_sideways =
        (stay.start + 1..stay.end).any(|index| seen.is_frozen(index) && seen.step(index - 1, Axis::X) != 0.0);
    !seen.has_lines
        && !seen.has_velocity(Axis::Y)
        && !stopped_sideways
        && seen.step(stay.start, Axis::Y) <= 0.0
        && (rest_of_rise / 2..=longest).contains(&stay.len())
}

/// With no lines, whether the bump took the player's speed away and it then hung there to the very end.
fn stands_there(seen: &Inspection<'_>, stay: &Range<usize>) -> bool {
    !seen.has_lines && stay.end == seen.indices().end && seen.velocity(stay.end - 1, Axis::Y) == Some(0.0)
}

/// How fast the player was rising as it came to the ceiling.
fn arrival(seen: &Inspection<'_>, stay: &Range<usize>) -> f64 {
    -seen.step(stay.start, Axis::Y).min(seen.step(stay.start.saturating_sub(1), Axis::Y))
}

fn ceiling(seen: &Inspection<'_>, index: usize) -> Option<NearSolid> {
    seen.facing(index, Axis::Y, -1.0, REACH).filter(|solid| solid.kind == SolidKind::Box && seen.is_fixed(index, solid))
}

/// Whether the player stopped dead sideways too, with no wall there, and its velocity did not change.
fn is_pause(seen: &Inspection<'_>, stay: &Range<usize>) -> bool {
    let is_frozen = |index: usize| {
        seen.is_still(index, Axis::X) && seen.velocity(index, Axis::Y) == seen.velocity(stay.start, Axis::Y)
    };
    let was_moving = [stay.start.saturating_sub(1), stay.start].iter().any(|index| seen.step(*index, Axis::X) != 0.0)
        && !seen.is_by_wall(stay.start, 1.0);
    let still_rises = seen.velocity(stay.start, Axis::Y).is_some_and(|speed| speed < 0.0);
    (was_moving || still_rises) && (stay.start + 1..stay.end).all(is_frozen)
}

fn is_stuck(seen: &Inspection<'_>, habits: &Habits, stay: &Range<usize>, frozen_frames_count: bool) -> bool {
    if keeps_pushing_up(seen, stay) {
        return true;
    }
    let Some(ceiling) = ceiling(seen, stay.start) else {
        return false;
    };
    let arrival = arrival(seen, stay);
    let is_at_ceiling = gap(&seen.bounds(stay.start), &ceiling.bounds, Axis::Y, -1.0) <= arrival + seen.tolerance;
    // In whole pixels a fall takes some frames to show, and twice as many at the top of a jump.
    let resolution = seen.resolution[1];
    let wait = habits.frames_to_show(if arrival > 2.0 * resolution { resolution } else { 2.0 * resolution }) + 2;
    let holds_jump = |index: usize| seen.frame(index).keys.is_some_and(|keys| keys.jump);
    let jumps_again = (stay.start + 1..stay.end).any(|index| holds_jump(index) && !holds_jump(index - 1));
    let waits = 1 + if jumps_again || habits.air_launches > 0 { habits.air_launches.max(1) as usize } else { 0 };
    // Without keys, a jump in mid-air could start the wait again unseen.
    let unseen_wait = if seen.frame(stay.start).keys.is_none() && waits == 1 { wait - 2 } else { 0 };
    let starts_to_fall =
        |index: usize| seen.asked(index, Axis::Y).is_some_and(|speed| speed > 0.0 && speed < resolution);
    let counts = |index: &usize| !starts_to_fall(*index) && (frozen_frames_count || !seen.is_frozen(*index));
    habits.likely_gravity.is_some()
        && is_at_ceiling
        && seen.continues(stay.start)
        && stay.clone().filter(counts).count() >= FRAMES.max(waits * wait + unseen_wait + 1)
        && jumped_there(seen, stay.start)
        // It may be holding on to the wall.
        && !stay.clone().all(|index| seen.is_by_wall(index, 1.0))
}

/// Whether the player's velocity still points up, and gravity is wearing it down.
fn keeps_pushing_up(seen: &Inspection<'_>, stay: &Range<usize>) -> bool {
    let speeds: Vec<f64> = stay.clone().take(FRAMES - 1).filter_map(|index| seen.velocity(index, Axis::Y)).collect();
    speeds.len() == FRAMES - 1
        && speeds.iter().all(|speed| *speed <= -seen.resolution[1].max(EPSILON))
        && speeds.windows(2).all(|pair| pair[1] > pair[0])
}

/// Whether the player was slowing as it rose, or had only just left the ground. On a ladder or under thrust it would be
/// neither.
fn jumped_there(seen: &Inspection<'_>, arrival: usize) -> bool {
    let rising =
        (0..arrival).rev().take(12).take_while(|&index| seen.travelled(index) && seen.step(index, Axis::Y) < 0.0);
    let rises: Vec<f64> = rising.map(|index| -seen.step(index, Axis::Y)).collect();
    match rises[..] {
        [latest, ..] if rises.iter().any(|earlier| *earlier > 1.02 * latest + EPSILON) => true,
        _ => rises.len() <= 3 && arrival > rises.len() && seen.has_footing(arrival - rises.len() - 1),
    }
}

fn describe(seen: &Inspection<'_>, habits: &Habits, stay: Range<usize>) -> Symptom {
    let solid = ceiling(seen, stay.start).map(|solid| solid.index);
    let mut symptom = blank(seen, SymptomKind::StuckToCeiling, stay.clone(), Axis::Y, solid);
    let stayed = format!("It stayed there for {} with nothing underfoot", count(stay.len(), "frame"));
    symptom.headline = format!("From frame {} the player hung under a ceiling.", symptom.frame);
    let speed = seen.velocity(stay.start + 1, Axis::Y);
    symptom.evidence = match speed.filter(|speed| *speed < 0.0) {
        Some(speed) => {
            format!("{stayed}, and a frame after the bump its velocity was still {} upwards.", pixels(speed))
        }
        None => format!("{stayed}."),
    };
    symptom.cure = match speed {
        Some(speed) if speed < 0.0 => "Set the y velocity to 0 after hitting a ceiling, as after landing.",
        Some(_) => "Count only a hit on the way down as standing, so that gravity goes on acting under a ceiling.",
        None => "After hitting a ceiling, set the y velocity to 0 and let gravity go on acting.",
    }
    .to_owned();
    symptom.cured_lane = plain_loop(habits, "falling after the bump");
    symptom
}
