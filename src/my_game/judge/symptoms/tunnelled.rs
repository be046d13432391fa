//! A box got past a solid within one frame.

use super::inside::Overlaps;
use super::{blank, pixels, plain_loop, subject, surface};
use crate::base::geometry::{Aabb, Axis, Crossing, DVec2, clip};
use crate::my_game::judge::inspection::{EPSILON, Inspection, NearSolid, Transition};
use crate::my_game::judge::{Habits, Response, Symptom, SymptomKind};
use crate::my_game::measure::{WAYS, depth, gap, shared, shift};
use crate::my_game::track::SolidKind;
use crate::scene::{Method, Setting};

/// A solid that the player was wholly on one side of, and then wholly on the other.
struct Crossed {
    solid: NearSolid,
    axis: Axis,
    way: f64,
    /// How far the solid moved meanwhile.
    drift: DVec2,
}

pub(super) fn find(seen: &Inspection<'_>, habits: &Habits, overlaps: &Overlaps, response: Response) -> Vec<Symptom> {
    let moved = |index: &usize| match seen.transition(*index) {
        Transition::Travelled => true,
        Transition::Placed => response == Response::Stops && !is_back_at_start(seen, *index),
        Transition::Unknown | Transition::Idle => false,
    };
    let frames = seen.indices().filter(moved).filter(|index| !overlaps.is_intangible(*index));
    frames.filter_map(|index| Some(describe(seen, habits, index, &first_crossed(seen, index)?))).collect()
}

/// A respawn puts the box where it first was, and it may move on in the same frame.
fn is_back_at_start(seen: &Inspection<'_>, index: usize) -> bool {
    let is_near = |axis: Axis| {
        let speed = seen.step(index + 1, axis).abs().max(seen.asked(index, axis).map_or(0.0, f64::abs));
        shift(&seen.bounds(0), &seen.bounds(index), axis).abs() <= 1.5 * speed + 1.0
    };
    Axis::BOTH.into_iter().all(is_near)
}

/// Whether a box that shows no speed is pushing this way along x: its key is held, or else it last went that way.
fn pushes(seen: &Inspection<'_>, index: usize, way: f64) -> bool {
    let mut steps = (0..index).rev().map(|earlier| seen.step(earlier, Axis::X));
    seen.holds(index, way).unwrap_or_else(|| steps.find(|step| *step != 0.0).is_none_or(|step| step * way > 0.0))
}

fn first_crossed(seen: &Inspection<'_>, index: usize) -> Option<Crossed> {
    let (from, to) = (seen.bounds(index - 1), seen.bounds(index));
    let mut all: Vec<Crossed> = seen.solids(index).filter_map(|solid| crossing(seen, index, solid)).collect();
    let entry = |crossed: &Crossed| gap(&from.moved(crossed.drift), &crossed.solid.bounds, crossed.axis, crossed.way);
    let exit = |crossed: &Crossed| gap(&to, &crossed.solid.bounds, crossed.axis, -crossed.way);
    all.sort_by(|a, b| entry(a).total_cmp(&entry(b)));
    // A box is put out of one solid after another only while it has no room between them.
    let has_no_room = |one: &Crossed, next: &Crossed| {
        entry(next) - entry(one) < one.solid.bounds.size()[one.axis] + to.size()[one.axis] + seen.tolerance
    };
    let first_wall = all.chunk_by(has_no_room).next().unwrap_or_default();
    let nearest_exit = first_wall.iter().map(exit).fold(f64::INFINITY, f64::min);
    // A respawn or a screen wrap passes solids too, but does not go from one face to the other the way it was heading.
    let is_put_past = |crossed: &Crossed| {
        let heading = seen.speed(index - 1, crossed.axis) * crossed.way;
        let least = if crossed.axis == Axis::X { to.size().x / 2.0 } else { 1.0 + seen.tolerance };
        let reach = (2.0 * heading).max(least);
        // A player that pushes at a wall may show no speed, but one that stands on a floor is heading nowhere.
        let is_pushing = || crossed.axis == Axis::X && exit(crossed) <= reach && pushes(seen, index, crossed.way);
        (heading > 0.0 || (heading == 0.0 && is_pushing()))
            && entry(crossed) <= heading + 1.0 + seen.tolerance
            && nearest_exit <= reach
            && !seen.leaps(index, crossed.axis.other())
    };
    let candidates = all.into_iter().filter(|crossed| seen.travelled(index) || is_put_past(crossed));
    candidates.take(16).find(|crossed| had_no_way_round(seen, index, crossed))
}

fn crossing(seen: &Inspection<'_>, index: usize, solid: NearSolid) -> Option<Crossed> {
    let drift = solid.bounds.min - seen.earlier_place(index, &solid)?.min;
    let (from, to) = (seen.bounds(index - 1).moved(drift), seen.bounds(index));
    let (axis, way) = WAYS.into_iter().find(|&(axis, way)| {
        let stops_it = solid.kind == SolidKind::Box || (solid.kind, axis, way) == (SolidKind::OneWay, Axis::Y, 1.0);
        stops_it && seen.knows(axis) && is_past(seen, &from, &to, &solid.bounds, axis, way)
    })?;
    // Where the other axis was not printed, the player is taken to be where the scene has it, unless it was moving.
    let is_placed = seen.knows(axis.other()) || seen.velocity(index, axis.other()).is_none_or(|speed| speed == 0.0);
    (is_placed && moves_steadily(seen, index, &solid, drift)).then_some(Crossed { solid, axis, way, drift })
}

fn is_past(seen: &Inspection<'_>, from: &Aabb, to: &Aabb, solid: &Aabb, axis: Axis, way: f64) -> bool {
    gap(from, solid, axis, way) >= -seen.tolerance
        && gap(to, solid, axis, -way) >= -seen.tolerance
        && shared(&from.union(to), solid, axis.other()) > seen.tolerance
}

/// A solid that is put somewhere new, as at a change of level, passes nothing on the way.
fn moves_steadily(seen: &Inspection<'_>, index: usize, solid: &NearSolid, drift: DVec2) -> bool {
    let number = seen.frame(index).number;
    let place = |number: u32| seen.track.solids[solid.index].at(number);
    let drift_on = |number: u32| Some(place(number)?.min - place(number.checked_sub(1)?)?.min);
    let is_alike = |other: DVec2| (other - drift).length() <= drift.length() / 2.0;
    drift.length() <= 2.0 || [number - 1, number.saturating_add(1)].into_iter().filter_map(drift_on).any(is_alike)
}

/// Whether some leg of the player's way went past the solid, and neither straight nor by either L was that leg free.
fn had_no_way_round(seen: &Inspection<'_>, index: usize, crossed: &Crossed) -> bool {
    let (from, to) = (seen.bounds(index - 1).moved(crossed.drift), seen.bounds(index));
    let blocks = |solid: &NearSolid| solid.kind == SolidKind::Box || solid.kind == crossed.solid.kind;
    let solids: Vec<Aabb> = seen.solids(index).filter(blocks).map(|solid| solid.bounds).collect();
    // A box that a line left in a solid, or far off, was only being tried.
    let region = from.union(&to).grown(DVec2::splat(seen.tolerance));
    let is_on_the_way = |bounds: &Aabb| {
        crossed.drift == DVec2::ZERO
            && region.union(bounds) == region
            && solids.iter().all(|solid| depth(bounds, solid).0 <= seen.tolerance)
    };
    let between = seen.line_moves(index).map(|(_, bounds, _)| bounds).filter(is_on_the_way);
    let stops: Vec<Aabb> = [from].into_iter().chain(between).chain([to]).collect();
    stops.windows(2).any(|leg| {
        is_past(seen, &leg[0], &leg[1], &crossed.solid.bounds, crossed.axis, crossed.way)
            && !has_free_way(&leg[0], &leg[1], &solids, seen.tolerance)
    })
}

fn has_free_way(from: &Aabb, to: &Aabb, solids: &[Aabb], tolerance: f64) -> bool {
    let half = from.size().min(to.size()) / 2.0;
    let half = (half - tolerance).max(half / 2.0);
    let is_free = |start: DVec2, end: DVec2| {
        solids.iter().all(|solid| clip(start, end - start, &solid.grown(half)) == Crossing::Miss)
    };
    let (start, end) = (from.center(), to.center());
    let corners = [start, start.with_x(end.x), start.with_y(end.y)];
    corners.into_iter().any(|corner| is_free(start, corner) && is_free(corner, end))
}

fn describe(seen: &Inspection<'_>, habits: &Habits, index: usize, crossed: &Crossed) -> Symptom {
    let Crossed { solid, axis, way, drift } = *crossed;
    let mut symptom = blank(seen, SymptomKind::Tunnelled, index..index + 1, axis, Some(solid.index));
    let (subject, surface) = (subject(seen), surface(seen, habits, &solid, axis, way));
    let (own, step) = (seen.bounds(index).size()[axis], seen.step(index, axis));
    let together = pixels(own + solid.bounds.size()[axis]);
    let by_one_line = seen.line_moves(index).filter(|(from, to, _)| (shift(from, to, axis) - step).abs() <= EPSILON);
    let mover = match by_one_line.last() {
        Some((.., line)) => format!("Line {} moved it", line.number),
        None => "It moved".to_owned(),
    };
    let overlapped = seen.line_moves(index).any(|(_, bounds, _)| depth(&bounds, &solid.bounds).0 > seen.tolerance);
    symptom.headline = format!("On frame {} {subject} went through a {surface}.", symptom.frame);
    if overlapped || !seen.travelled(index) {
        symptom.evidence =
            format!("{mover} {} in one frame, from one side of the {surface} to the other.", pixels(step));
        symptom.cure = format!(
            "After a hit, put {subject} back on the side that it came from, and give the same place to any other copy \
             of its position."
        );
        symptom.cured_lane = plain_loop(habits, "with a stop at the near side");
        return symptom;
    }
    let moved = if drift[axis] == 0.0 {
        format!("{mover} {} at once", pixels(step))
    } else {
        format!("It and the {surface} closed by {} at once", pixels(step - drift[axis]))
    };
    symptom.evidence =
        format!("{moved}. It and the {surface} together are only {together}, so no frame ever saw them overlap.");
    // A move no longer than the player cannot skip anything, however thin.
    let safe = if own >= 1.0 { own.floor() } else { own };
    let is_fall = surface == "floor" && drift == DVec2::ZERO && habits.likely_gravity.is_some();
    if is_fall && habits.max_fall_speed.is_none_or(|top| top > safe) {
        symptom.cure = format!("Give the fall a top speed of {} a frame or less, the player's height.", pixels(safe));
        let lane = habits.lane(Method::Discrete).with_setting(Setting::MaxFallSpeed, Some(safe));
        symptom.cured_lane = Setting::MaxFallSpeed.check(safe).is_ok().then_some((lane, "with a top speed"));
    } else {
        symptom.cure = format!("Split a long move into steps of {} or less, and test after each one.", pixels(safe));
        symptom.cured_lane = Some((habits.lane(Method::Swept), "with the whole move tested"));
    }
    symptom
}
