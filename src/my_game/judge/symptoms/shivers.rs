//! A box went to and fro against a solid, over and over.

use super::{blank, pixels, subject, surface};
use crate::base::geometry::{Axis, DVec2};
use crate::base::text::count;
use crate::my_game::judge::inspection::{Inspection, NearSolid};
use crate::my_game::judge::nearby::REACH;
use crate::my_game::judge::{Habits, Symptom, SymptomKind};
use crate::my_game::measure::{shared, shift};

/// The fewest turns, and the most frames from one to the next.
const TURNS: usize = 12;
const LONGEST_SWING: usize = 3;
/// A shorter move does not show, in pixels.
const SHORTEST: f64 = 0.25;
/// A bounce that is dying away ends at less than this share of its first speed.
const DYING_AWAY: f64 = 0.75;

pub(super) fn find(seen: &Inspection<'_>, habits: &Habits) -> Vec<Symptom> {
    let mut symptoms = Vec::new();
    for axis in Axis::BOTH {
        let moves = |index: &usize| seen.continues(*index) && seen.step(*index, axis).abs() > SHORTEST + seen.tolerance;
        let moves: Vec<usize> = seen.indices().filter(moves).collect();
        let is_turn = |pair: &&[usize]| seen.step(pair[0], axis) * seen.step(pair[1], axis) < 0.0;
        let turns: Vec<usize> = moves.windows(2).filter(is_turn).map(|pair| pair[1]).collect();
        for turns in turns.chunk_by(|turn, next| next - turn <= LONGEST_SWING).filter(|turns| turns.len() >= TURNS) {
            if let Some(solid) =
                solid_met(seen, turns, axis).filter(|_| shows(seen, turns, axis) && !is_meant(seen, turns, axis))
            {
                symptoms.push(describe(seen, habits, turns, axis, &solid));
            }
        }
    }
    symptoms
}

/// A box that stays within one pixel is drawn in one place. The outer turns may be a landing and a take-off.
fn shows(seen: &Inspection<'_>, turns: &[usize], axis: Axis) -> bool {
    let places = (turns[1]..turns[turns.len() - 2]).map(|index| seen.bounds(index).min[axis]);
    places.clone().fold(f64::MIN, f64::max) - places.fold(f64::MAX, f64::min) >= 1.0 - seen.tolerance
}

/// A solid across its way that it touches on the first swing, and that is not shaking it.
fn solid_met(seen: &Inspection<'_>, turns: &[usize], axis: Axis) -> Option<NearSolid> {
    let is_met = |index: usize, solid: &NearSolid| {
        let bounds = seen.bounds(index);
        bounds.grown(DVec2::splat(seen.tolerance)).meets(&solid.bounds)
            && shared(&bounds, &solid.bounds, axis.other()) > seen.tolerance
            && seen.earlier_place(index, solid).is_some_and(|earlier| shift(&earlier, &solid.bounds, axis) == 0.0)
    };
    (turns[0] - 1..turns[2]).find_map(|index| seen.solids(index).find(|solid| is_met(index, solid)))
}

/// Whether the keys did it, or it rattles in a narrow gap, or a moving floor carries it, or it is a bounce that is dying away.
fn is_meant(seen: &Inspection<'_>, turns: &[usize], axis: Axis) -> bool {
    let frames = turns[0]..turns[turns.len() - 1];
    let is_steered = |index: usize| match axis {
        Axis::X => turns.contains(&index) && seen.frame(index).keys != seen.frame(index - 1).keys,
        Axis::Y => seen.frame(index).keys.is_some_and(|keys| keys.jump),
    };
    let is_faced = |way: f64| frames.clone().filter_map(move |index| seen.facing(index, axis, way, REACH));
    let is_in_gap =
        is_faced(-1.0).next().zip(is_faced(1.0).next()).is_some_and(|(one, other)| one.index != other.index);
    let is_carried = frames.clone().any(|index| seen.floor(index).is_some_and(|floor| !seen.is_fixed(index, &floor)));
    let fastest = |turns: &[usize]| turns.iter().map(|turn| seen.step(*turn, axis).abs()).fold(0.0, f64::max);
    let (early, late) = turns.split_at(turns.len() / 2);
    2 * frames.clone().filter(|index| is_steered(*index)).count() > turns.len()
        || is_in_gap
        || is_carried
        || fastest(late) < DYING_AWAY * fastest(early)
}

fn describe(seen: &Inspection<'_>, habits: &Habits, turns: &[usize], axis: Axis, solid: &NearSolid) -> Symptom {
    let frames = turns[0]..turns[turns.len() - 1] + 1;
    let way = (solid.bounds.center() - seen.bounds(frames.start).center())[axis];
    let mut symptom = blank(seen, SymptomKind::Shivers, frames.clone(), axis, Some(solid.index));
    let surface = surface(seen, habits, solid, axis, way);
    symptom.headline = format!("From frame {} {} shivered against a {surface}.", symptom.frame, subject(seen));
    symptom.evidence = format!(
        "It turned round {} times in {}, moving about {} each way.",
        turns.len(),
        count(frames.len(), "frame"),
        pixels(seen.step(turns[1], axis)),
    );
    symptom
}
