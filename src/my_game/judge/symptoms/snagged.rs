//! On a level floor the player was held back at a seam.

use super::{blank, pixels, plain_loop};
use crate::base::geometry::{Aabb, Axis};
use crate::my_game::judge::inspection::{EPSILON, Inspection, NearSolid, Transition};
use crate::my_game::judge::nearby::REACH;
use crate::my_game::judge::{Habits, Symptom, SymptomKind};
use crate::my_game::measure::{depth, gap, shift};

/// A frame on which the player got less far than it was going.
struct Setback {
    index: usize,
    /// The move that the player was making, with its sign.
    wanted: f64,
}

pub(super) fn find(seen: &Inspection<'_>, habits: &Habits) -> Vec<Symptom> {
    if !seen.knows(Axis::X) || !seen.knows(Axis::Y) {
        return Vec::new();
    }
    let judge = if seen.has_lines { pushed_back } else { slowed };
    // A respawn may land on a seam by chance, but from further off.
    let is_near = |&index: &usize| {
        let reach = if seen.has_lines { seen.bounds(index).size().x } else { seen.step(index - 1, Axis::X).abs() };
        seen.step(index, Axis::X).abs() <= reach + seen.tolerance
    };
    let setbacks: Vec<Setback> =
        seen.indices().skip(1).filter(is_near).filter_map(|index| judge(seen, index)).collect();
    let at_seam = |setback: &Setback| Some(describe(seen, habits, setback, &tile_ahead(seen, setback)?));
    let symptoms: Vec<Symptom> = setbacks.iter().filter_map(at_seam).collect();
    // In a game that often falters, as with a measured dt, some setbacks fall on seams by chance.
    if seen.has_lines || 2 * symptoms.len() > setbacks.len() { symptoms } else { Vec::new() }
}

/// A line moved the player back along x, out of a floor tile that it was only a little way down in.
fn pushed_back(seen: &Inspection<'_>, index: usize) -> Option<Setback> {
    let (start, end) = (seen.bounds(index - 1), seen.bounds(index));
    seen.line_moves(index).find_map(|(from, to, _)| {
        let (wanted, back) = (shift(&start, &from, Axis::X), shift(&from, &to, Axis::X));
        if wanted * back >= 0.0 || shift(&to, &end, Axis::X).abs() > EPSILON {
            return None;
        }
        let setback = Setback { index, wanted };
        let tile = tile_ahead(seen, &setback)?;
        (depth(&from, &tile.bounds).0 > EPSILON).then_some(setback)
    })
}

/// The player moved less than on the frame before, though it meant to go on.
fn slowed(seen: &Inspection<'_>, index: usize) -> Option<Setback> {
    let before = seen.step(index - 1, Axis::X);
    let velocity = seen.velocity(index, Axis::X).filter(|speed| *speed != 0.0);
    let way = velocity.unwrap_or(before).signum();
    let along = |index: usize| seen.step(index, Axis::X) * way;
    let is_moving =
        seen.travelled(index - 1) && along(index - 1) > 0.0 && seen.transition(index) != Transition::Unknown;
    if !is_moving || !seen.has_footing(index) || seen.is_resized(index) || seen.holds(index, way) == Some(false) {
        return None;
    }
    // Without a velocity, only going on at the same speed shows that the key was not let go.
    let resumes = along(index).abs() > EPSILON && (along(index + 1) - along(index - 1)).abs() <= 2.0 * seen.tolerance;
    let wanted = velocity.map(f64::abs).or(resumes.then(|| along(index - 1)))?;
    let noise = if seen.resolution[0] == 1.0 { 1.0 } else { 2.0 * seen.tolerance };
    let is_short = wanted.min(along(index - 1)) - along(index) > noise + EPSILON;
    // A pause stops it dead too, but then it goes on.
    let stop = (index..seen.indices().end).take_while(|later| seen.is_still(*later, Axis::X));
    let is_pause = || {
        let length = stop.count();
        length > 1 && along(index + length) != 0.0 && (index..index + length).all(|later| seen.is_still(later, Axis::Y))
    };
    let turns_back = (along(index) + along(index - 1)).abs() <= EPSILON;
    let is_turning = velocity.is_none() && (turns_back || seen.velocity(index + 1, Axis::X) == Some(0.0));
    (is_short && !is_turning && !is_pause() && seen.facing(index, Axis::X, way, REACH).is_none())
        .then_some(Setback { index, wanted: wanted * way })
}

/// The floor tile whose side the player's leading edge is flush with, if the floor runs level into it.
fn tile_ahead(seen: &Inspection<'_>, setback: &Setback) -> Option<NearSolid> {
    let Setback { index, wanted } = *setback;
    let (before, bounds) = (seen.bounds(index - 1), seen.bounds(index));
    let is_underfoot = |bounds: &Aabb, tile: &Aabb| gap(bounds, tile, Axis::Y, 1.0).abs() <= 1.0 + seen.tolerance;
    let tiles =
        seen.boxes(index).filter(|tile| is_underfoot(&bounds, &tile.bounds) && is_underfoot(&before, &tile.bounds));
    let joins = |ahead: &NearSolid, behind: &NearSolid| {
        (ahead.bounds.min.y - behind.bounds.min.y).abs() <= EPSILON
            && gap(&behind.bounds, &ahead.bounds, Axis::X, wanted).abs() <= EPSILON
    };
    let tile = tiles.clone().find(|tile| {
        gap(&bounds, &tile.bounds, Axis::X, wanted).abs() <= seen.tolerance
            && seen.is_fixed(index, tile)
            && tiles.clone().any(|behind| joins(tile, &behind))
    })?;
    let is_wall = |solid: NearSolid| solid.bounds.min.y < tile.bounds.min.y - EPSILON;
    let walls =
        seen.solids(index).filter(|solid| is_wall(*solid) && solid.bounds.max.y > bounds.min.y.min(before.min.y));
    walls
        .into_iter()
        .all(|wall| gap(&bounds, &wall.bounds, Axis::X, wanted).abs() > 1.0 + seen.tolerance)
        .then_some(tile)
}

fn describe(seen: &Inspection<'_>, habits: &Habits, setback: &Setback, tile: &NearSolid) -> Symptom {
    let Setback { index, wanted } = *setback;
    let mut symptom = blank(seen, SymptomKind::Snagged, index..index + 1, Axis::X, Some(tile.index));
    let moved = match seen.step(index, Axis::X) * wanted.signum() {
        step if step > EPSILON => format!("moved only {}", pixels(step)),
        step if step < -EPSILON => format!("was put back {}", pixels(step)),
        _ => "did not move".to_owned(),
    };
    symptom.headline = format!("On frame {} the player caught on a seam in the floor.", symptom.frame);
    symptom.evidence = format!(
        "It was going {} a frame but {moved}, and ended against the side of the next floor tile.",
        pixels(wanted)
    );
    symptom.cure = "Move and test along one axis, and only then along the other, so that the player is out of the \
                    floor when walls are tested."
        .to_owned();
    symptom.cured_lane = plain_loop(habits, "one axis at a time");
    symptom
}
