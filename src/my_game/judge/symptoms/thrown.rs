//! A line put a box out of a solid by a long way, when there was a short one.

use super::{blank, subject, surface};
use crate::base::geometry::Aabb;
use crate::my_game::judge::inspection::{Inspection, NearSolid};
use crate::my_game::judge::{Habits, Symptom, SymptomKind};
use crate::my_game::measure::{WAYS, depth, gap, move_words, shift};
use crate::my_game::track::SourceLine;

/// A shorter move is no throw, however small the box is, in pixels.
const SHORTEST: f64 = 32.0;

pub(super) fn find(seen: &Inspection<'_>, habits: &Habits) -> Vec<Symptom> {
    let on_frame = |index: usize| {
        let mut moves = seen.line_moves(index);
        moves.find_map(|(from, to, line)| throw(seen, habits, index, [from, to], line))
    };
    seen.indices().filter_map(on_frame).collect()
}

fn throw(
    seen: &Inspection<'_>,
    habits: &Habits,
    index: usize,
    [from, to]: [Aabb; 2],
    line: SourceLine,
) -> Option<Symptom> {
    let (axis, way) = WAYS.into_iter().find(|&(axis, way)| shift(&from, &to, axis) * way >= SHORTEST)?;
    let distance = shift(&from, &to, axis).abs();
    let own_speed = seen.step(index.saturating_sub(1), axis).abs().max(seen.step(index + 1, axis).abs());
    // A ball that is put in front of a bat and flies on that way has only bounced.
    let flies_on = seen.step(index + 1, axis) * way > 0.0 && seen.step(index.saturating_sub(1), axis) * way < 0.0;
    let is_undone = (seen.bounds(index).min - to.min)[axis].abs() > distance / 2.0;
    let is_taken_back = index > 0 && seen.step(index, axis).abs() < distance / 2.0;
    if distance <= from.size()[axis] + 2.0 * own_speed || flies_on || is_undone || is_taken_back {
        return None;
    }
    let is_put_out = |solid: &NearSolid| {
        (seen.tolerance..distance / 4.0).contains(&depth(&from, &solid.bounds).0)
            && gap(&to, &solid.bounds, axis, -way).abs() <= 1.0 + seen.tolerance
            && shift(&from, &to, axis.other()) == 0.0
            && seen.is_fixed(index, solid)
    };
    let solid = seen.boxes(index).find(is_put_out)?;
    let (deep, short_axis, way_in) = depth(&from, &solid.bounds);
    let surface = surface(seen, habits, &solid, short_axis, way_in);
    let mut symptom = blank(seen, SymptomKind::Thrown, index..index + 1, axis, Some(solid.index));
    symptom.headline = format!("On frame {} {} was thrown by a {surface}.", symptom.frame, subject(seen));
    symptom.evidence = format!(
        "Line {} moved it {}, where {} would have taken it out.",
        line.number,
        move_words(axis, distance * way),
        move_words(short_axis, -deep * way_in),
    );
    Some(symptom)
}
