//! The player met a solid's side and was put on top of it.

use super::{blank, pixels, plain_loop};
use crate::base::geometry::Axis;
use crate::my_game::judge::inspection::{EPSILON, Inspection, NearSolid, Transition};
use crate::my_game::judge::{Habits, Symptom, SymptomKind};
use crate::my_game::measure::{depth, gap, shared};

pub(super) fn find(seen: &Inspection<'_>, habits: &Habits) -> Vec<Symptom> {
    if !seen.knows(Axis::X) || !seen.knows(Axis::Y) {
        return Vec::new();
    }
    let lifts: Vec<(usize, NearSolid)> = seen.indices().filter_map(|index| Some((index, lift(seen, index)?))).collect();
    // A step up is meant. So is a pull up a ledge, in a game whose walls do stop the player.
    let allowed_share = if !lifts.is_empty() && walls_stop_it(seen) { 1.0 } else { 0.5 };
    let is_too_high =
        |index: usize| -seen.step(index, Axis::Y) > allowed_share * seen.bounds(index).size().y + seen.tolerance;
    let too_high = lifts.into_iter().filter(|(index, _)| is_too_high(*index));
    too_high.map(|(index, solid)| describe(seen, habits, index, &solid)).collect()
}

fn lift(seen: &Inspection<'_>, index: usize) -> Option<NearSolid> {
    let rise = -seen.step(index, Axis::Y);
    let is_put_aside =
        || seen.leaps(index, Axis::X) || seen.step(index, Axis::X).abs() > 2.0 * seen.bounds(index).size().x;
    if rise <= EPSILON || seen.transition(index) == Transition::Unknown || is_put_aside() {
        return None;
    }
    let bounds = seen.bounds(index);
    // A jump can end a frame level with the top too. In a wall of tiles, the next frame's rise is the next lift.
    let is_in_wall = seen.boxes(index).any(|solid| depth(&bounds, &solid.bounds).0 > seen.tolerance);
    let next = if is_in_wall { 0.0 } else { seen.step(index + 1, Axis::Y) };
    let own = [seen.speed(index - 1, Axis::Y), seen.velocity(index, Axis::Y).unwrap_or(0.0), next];
    if rise <= 1.5 * own.into_iter().fold(0.0, f64::min).abs() + 1.0 {
        return None;
    }
    seen.boxes(index).find(|solid| {
        // Some games rest the feet a pixel into the floor.
        let is_on_top = (-1.0 - seen.tolerance..=seen.tolerance).contains(&gap(&bounds, &solid.bounds, Axis::Y, 1.0));
        is_on_top
            && shared(&bounds, &solid.bounds, Axis::X) > EPSILON
            && seen.is_fixed(index, solid)
            && came_from_the_side(seen, index, solid)
    })
}

/// A game that moves in x last finds the overlap only on the next frame.
fn came_from_the_side(seen: &Inspection<'_>, index: usize, solid: &NearSolid) -> bool {
    let shares = |index: usize, axis| shared(&seen.bounds(index), &solid.bounds, axis) > seen.tolerance;
    let is_beside = |index: usize| shares(index, Axis::Y) && !shares(index, Axis::X);
    is_beside(index - 1) || (seen.travelled(index - 1) && shares(index - 1, Axis::Y) && is_beside(index - 2))
}

fn walls_stop_it(seen: &Inspection<'_>) -> bool {
    seen.indices().any(|index| {
        let arrival = seen.step(index, Axis::X);
        let is_held = |later: usize| seen.is_still(later, Axis::X) && seen.holds(later, arrival) != Some(false);
        arrival != 0.0 && (index + 1..index + 4).all(is_held) && seen.facing(index, Axis::X, arrival, 0.0).is_some()
    })
}

fn describe(seen: &Inspection<'_>, habits: &Habits, index: usize, solid: &NearSolid) -> Symptom {
    let mut symptom = blank(seen, SymptomKind::Lifted, index..index + 1, Axis::Y, Some(solid.index));
    symptom.headline = format!("On frame {} the player popped up on top of a wall.", symptom.frame);
    symptom.evidence = format!(
        "It met the wall from the side and was put {} higher, as if it had landed there.",
        pixels(seen.step(index, Axis::Y))
    );
    symptom.cure = "Move and test along one axis, and only then along the other, so that a hit from the side is \
                    never taken for a landing."
        .to_owned();
    symptom.cured_lane = plain_loop(habits, "one axis at a time");
    symptom
}
