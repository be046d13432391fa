//! The mistakes that take more than one condition to make, kept out of the methods' loops.

use super::methods::discrete;
use super::mover::Mover;
use super::{Budgeted, Hit, LegKind};
use crate::base::geometry::{Aabb, Axis, DVec2, TOLERANCE};
use crate::scene::{Lane, Mistake};

/// `both-axes-at-once`: one move in x and y, and any overlap is taken for a floor or a ceiling.
pub(super) fn move_both_axes_at_once(mover: &mut Mover<'_>) -> Budgeted<()> {
    let from = mover.body.center;
    let by = mover.remaining.own;
    for axis in Axis::BOTH {
        mover.body.center[axis] = as_stored(mover, axis, from[axis] + by[axis]);
    }
    mover.record_leg(LegKind::BothAxes, from, mover.body.center, None);

    let hits = discrete::overlapping(mover, from, by.y)?;
    if !hits.is_empty() {
        discrete::snap_and_respond(mover, &hits, Axis::Y, by.y >= 0.0)?;
    }
    Ok(())
}

/// Whether the sprite's position is kept in whole pixels, as in a pygame `Rect`.
pub fn drops_fractions(lane: &Lane) -> bool {
    lane.has(Mistake::IntRectTruncate) || lane.has(Mistake::IntRectRound)
}

/// The centre on one axis as the game keeps it. The `int-rect` mistakes make the left or top edge a whole number.
#[inline]
pub(super) fn as_stored(mover: &Mover<'_>, axis: Axis, center: f64) -> f64 {
    if !drops_fractions(mover.lane) {
        return center;
    }
    let rounding = if mover.lane.has(Mistake::IntRectRound) { 0.5 } else { 0.0 };
    let half = mover.shape.half()[axis];
    let edge = center - half;
    (edge + (rounding + TOLERANCE).copysign(edge)).trunc() + half
}

/// A box as a sweep tests it. Under `still-axis-unchecked` it has no ends on an axis with no motion.
pub(super) fn as_swept(lane: &Lane, bounds: Aabb, travel: DVec2) -> Aabb {
    if !lane.has(Mistake::StillAxisUnchecked) {
        return bounds;
    }
    bounds.grown(travel.map(|distance| if distance == 0.0 { f64::INFINITY } else { 0.0 }))
}

/// Whether a sweep may use something other than the nearest platform on its path.
pub(super) fn changes_first_hit(lane: &Lane) -> bool {
    lane.has(Mistake::FirstInList) || lane.has(Mistake::StillAxisUnchecked)
}

/// Whether a sliding sprite's `change_y` becomes 0. With no mistake, floors and ceilings do that and walls do not.
pub(super) fn zeroes_change_y(lane: &Lane, hit: Hit) -> bool {
    match hit.axis {
        Axis::X => lane.has(Mistake::StickyWall),
        Axis::Y if lane.has(Mistake::KeepChangeY) => false,
        Axis::Y => hit.forwards || !lane.has(Mistake::StickyCeiling),
    }
}
