//! Masks. Two shapes overlap exactly when the centre of one is inside a solid part of the other
//! grown by a solid part of its own, so the same clipping routine serves for them too.

use super::{Obstacle, Search, Shape};
use crate::geometry::{Aabb, Axis, Crossing, DVec2, TOLERANCE, clip};
use crate::scene::Mask;

/// The boxes that the centre must keep out of, or `None` if no mask is involved.
pub(super) fn keep_outs<'a>(
    search: &Search<'a>,
    shape: Shape<'a>,
    obstacle: &Obstacle,
) -> Option<impl Iterator<Item = Aabb> + use<'a>> {
    let Shape::Cells { mask, .. } = shape else {
        return None;
    };
    let other_mask = search.world.scene().mask(obstacle.item);
    mask.or(other_mask)?;
    let (own, other) = (Mask::parts(mask, shape.at(DVec2::ZERO)), Mask::parts(other_mask, obstacle.bounds));
    search.spend(own.len() * other.len());
    let own = own.take(if search.is_spent() { 0 } else { usize::MAX });
    Some(own.flat_map(move |own| {
        other.clone().map(move |other| Aabb { min: other.min - own.max, max: other.max - own.min })
    }))
}

/// What comparing two masks costs, in box tests: each run of solid cells against each.
pub(super) fn cost(search: &Search<'_>, shape: Shape<'_>, center: DVec2, obstacle: &Obstacle) -> u32 {
    let boxes = shape.at(center).overlaps(&obstacle.bounds).then(|| keep_outs(search, shape, obstacle)).flatten();
    boxes.map_or(0, |boxes| boxes.count() as u32)
}

/// The nearest free place on `axis`, going against `direction`.
pub(super) fn back_out(boxes: impl Iterator<Item = Aabb>, center: DVec2, axis: Axis, direction: f64) -> f64 {
    let across = axis.other();
    let mut stretches: Vec<[f64; 2]> = boxes
        .filter(|bounds| {
            bounds.min[across] + TOLERANCE < center[across] && center[across] < bounds.max[across] - TOLERANCE
        })
        .map(|bounds| [direction, -direction].map(|way| bounds.near_edge(axis, way) * direction))
        .collect();
    stretches.sort_by(|[a, _], [b, _]| b.total_cmp(a));
    let is_within = |at: f64, [near, far]: [f64; 2]| near + TOLERANCE < at && at < far - TOLERANCE;
    let free = stretches
        .into_iter()
        .fold(center[axis] * direction, |at, stretch| if is_within(at, stretch) { stretch[0] } else { at });
    free * direction
}

pub(super) fn crossing(boxes: impl Iterator<Item = Aabb>, from: DVec2, travel: DVec2) -> Crossing {
    let when = |crossing: &Crossing| match crossing {
        Crossing::StartedInside => -1.0,
        Crossing::Enters(contact) => contact.time,
        Crossing::Miss => 1.0,
    };
    boxes.map(|bounds| clip(from, travel, &bounds)).min_by(|a, b| when(a).total_cmp(&when(b))).unwrap_or(Crossing::Miss)
}

/// Whether a move straight down meets the cells from outside them. A shape has no one top, so
/// this is what being above a one-way mask means.
pub(super) fn is_above(search: &Search<'_>, shape: Shape<'_>, from: DVec2, down: f64, obstacle: &Obstacle) -> bool {
    keep_outs(search, shape, obstacle).is_some_and(|boxes| crossing(boxes, from, DVec2::Y * down).contact().is_some())
}
