//! The discrete passes, but two boxes collide only where solid cells of both masks overlap, and
//! after a hit the sprite backs up until the cells just touch.
//!
//! Two shapes overlap exactly when the centre of one is inside a solid part of the other, grown by a
//! solid part of its own. Those grown boxes are the keep-outs, and every test here is made on them.

use super::discrete;
use crate::base::geometry::{Aabb, Axis, Crossing, DVec2, TOLERANCE, clip};
use crate::physics::mover::Mover;
use crate::physics::moving::{pairs, riding};
use crate::physics::trace::mark_waypoint;
use crate::physics::{Budgeted, Cause, Observer, Obstacle, Query, Shape};
use crate::scene::Mask;

pub(super) fn advance(island: &mut [Mover<'_, impl Observer>]) -> Budgeted<()> {
    mark_waypoint(island)?;
    riding::move_platforms(island, 1.0)?;
    for mover in island.iter_mut() {
        for axis in discrete::begin_passes(mover) {
            if mover.is_moving() {
                // The sprite's shape is its cells, so the pass tests with `overlaps` and snaps with `back_out`.
                discrete::move_and_collide(mover, axis, 1)?;
            }
        }
    }
    pairs::settle_overlaps(island, Cause::Hitter)?;
    mark_waypoint(island)
}

/// Whether any solid cells overlap.
pub(in crate::physics) fn overlaps(keep_outs: KeepOuts<'_>, center: DVec2) -> bool {
    keep_outs.boxes().any(|keep_out| keep_out.overlaps(&Shape::Center.at(center)))
}

/// The nearest free place for the centre on `axis`, going back against `direction`.
pub(in crate::physics) fn back_out(keep_outs: KeepOuts<'_>, center: DVec2, axis: Axis, direction: f64) -> f64 {
    let is_between = |value: f64, low: f64, high: f64| low + TOLERANCE < value && value < high - TOLERANCE;
    let across = axis.other();

    // Each keep-out on the centre's line blocks a stretch of it. These are measured the way the sprite went.
    let mut stretches = Vec::new();
    for keep_out in keep_outs.boxes() {
        if is_between(center[across], keep_out.min[across], keep_out.max[across]) {
            let near = keep_out.near_edge(axis, direction) * direction;
            let far = keep_out.near_edge(axis, -direction) * direction;
            stretches.push(near..far);
        }
    }
    // Furthest first, since backing out of one stretch may lead into a nearer one.
    stretches.sort_by(|a, b| b.start.total_cmp(&a.start));
    let mut place = center[axis] * direction;
    for stretch in stretches {
        if is_between(place, stretch.start, stretch.end) {
            place = stretch.start;
        }
    }
    place * direction
}

/// How a straight move first meets any of the cells.
pub(in crate::physics) fn crossing(keep_outs: KeepOuts<'_>, from: DVec2, travel: DVec2) -> Crossing {
    let time = |crossing: &Crossing| match crossing {
        Crossing::StartedInside => -1.0,
        Crossing::Enters(contact) => contact.time,
        Crossing::Miss => 1.0,
    };
    let crossings = keep_outs.boxes().map(|keep_out| clip(from, travel, &keep_out));
    crossings.min_by(|a, b| time(a).total_cmp(&time(b))).unwrap_or(Crossing::Miss)
}

/// What comparing two masks costs, in box tests: each run of solid cells against each.
#[inline]
pub(in crate::physics) fn cell_tests(
    query: Query<'_>,
    shape: Shape<'_>,
    center: DVec2,
    obstacle: &Obstacle,
) -> Budgeted<u32> {
    if !matches!(shape, Shape::Cells { .. }) || !shape.at(center).overlaps(&obstacle.bounds) {
        return Ok(0);
    }
    Ok(KeepOuts::new(query, shape, obstacle)?.map_or(0, |keep_outs| keep_outs.count() as u32))
}

/// The boxes that a sprite's centre must keep out of, for one obstacle.
#[derive(Clone, Copy)]
pub(in crate::physics) struct KeepOuts<'a> {
    own_mask: Option<&'a Mask>,
    /// With its centre at the origin.
    own_bounds: Aabb,
    other_mask: Option<&'a Mask>,
    other_bounds: Aabb,
}

impl<'a> KeepOuts<'a> {
    /// Pays for one test of each. `None` if no mask is involved, so that the whole boxes decide.
    #[inline]
    pub fn new(query: Query<'a>, shape: Shape<'a>, obstacle: &Obstacle) -> Budgeted<Option<KeepOuts<'a>>> {
        let Shape::Cells { mask: own_mask, .. } = shape else {
            return Ok(None);
        };
        let other_mask = query.scene().mask(obstacle.item);
        if own_mask.is_none() && other_mask.is_none() {
            return Ok(None);
        }
        let keep_outs =
            KeepOuts { own_mask, own_bounds: shape.at(DVec2::ZERO), other_mask, other_bounds: obstacle.bounds };
        query.budget.spend(keep_outs.count())?;
        Ok(Some(keep_outs))
    }

    fn count(self) -> usize {
        Mask::parts(self.own_mask, self.own_bounds).len() * Mask::parts(self.other_mask, self.other_bounds).len()
    }

    fn boxes(self) -> impl Iterator<Item = Aabb> + use<'a> {
        Mask::parts(self.own_mask, self.own_bounds).flat_map(move |own| {
            let others = Mask::parts(self.other_mask, self.other_bounds);
            others.map(move |other| Aabb { min: other.min - own.max, max: other.max - own.min })
        })
    }
}
