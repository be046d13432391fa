//! Clips a moving point against a box, axis by axis. A moving box is the same question asked
//! of its centre and the target grown by its half size.

use super::{Aabb, Axis, DVec2, TOLERANCE};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contact {
    /// Share of the move done at first touch, `0 <= time < 1`.
    pub time: f64,
    /// The blocked axis.
    pub axis: Axis,
    /// Both axes arrived together, which counts as a hit in y.
    pub corner: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Crossing {
    Miss,
    StartedInside,
    Enters(Contact),
}

impl Crossing {
    pub fn contact(self) -> Option<Contact> {
        match self {
            Crossing::Enters(contact) => Some(contact),
            Crossing::Miss | Crossing::StartedInside => None,
        }
    }
}

/// How far the point is from the box's near and far edges, measured the way that it moves.
#[inline]
fn distances(start: DVec2, travel: DVec2, target: &Aabb) -> (DVec2, DVec2) {
    // Adding zero turns -0 into 0, so that no motion counts as forwards.
    let way = DVec2::ONE.copysign(travel + 0.0);
    let (a, b) = ((target.min - start) * way, (target.max - start) * way);
    (a.min(b), a.max(b))
}

/// Where a point moving from `start` by `travel` first gets inside `target`. Running along an
/// edge, touching a corner and arriving flush at the end are all misses.
#[inline]
pub fn clip(start: DVec2, travel: DVec2, target: &Aabb) -> Crossing {
    let ((near, far), speed) = (distances(start, travel, target), travel.abs());
    // Whether it gets in is asked of the box less the tolerance; when, of the box itself.
    let (inner_near, inner_far) = (near + TOLERANCE, far - TOLERANCE);
    // On an axis with no motion, these come to minus and plus infinity if it is between the edges.
    let (entry, exit) = ((inner_near / speed).max_element(), (inner_far / speed).min_element());
    let is_within_reach = (speed - inner_near).min(inner_far).min_element() > 0.0;
    // One branch, not two: whether a test hits is too random for the processor to guess.
    if !(is_within_reach & (entry < exit)) {
        return Crossing::Miss;
    }
    let time = (near / speed).max_element().max(0.0) + 0.0;
    let arrives = (speed * time - near).cmple(DVec2::splat(TOLERANCE));
    if !arrives.any() {
        return Crossing::StartedInside;
    }
    Crossing::Enters(Contact { time, axis: if arrives.y { Axis::Y } else { Axis::X }, corner: arrives.all() })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::geometry::dvec2;

    fn cross(start: [f64; 2], travel: [f64; 2]) -> Crossing {
        clip(start.into(), travel.into(), &Aabb::spanning(dvec2(10.0, 10.0), dvec2(20.0, 20.0)))
    }

    fn enters(time: f64, axis: Axis, corner: bool) -> Crossing {
        Crossing::Enters(Contact { time, axis, corner })
    }

    #[test]
    fn the_later_axis_is_the_blocked_one() {
        assert_eq!(cross([0.0, 8.0], [20.0, 8.0]), enters(0.5, Axis::X, false));
        assert_eq!(cross([22.0, 30.0], [-8.0, -20.0]), enters(0.5, Axis::Y, false));
    }

    #[test]
    fn an_exact_corner_is_a_hit_in_y() {
        assert_eq!(cross([0.0, 5.0], [20.0, 10.0]), enters(0.5, Axis::Y, true));
    }

    #[test]
    fn touching_without_entering_is_a_miss() {
        assert_eq!(cross([0.0, 10.0], [40.0, 0.0]), Crossing::Miss, "along an edge");
        assert_eq!(cross([0.0, 20.0], [20.0, -20.0]), Crossing::Miss, "past a corner");
        assert_eq!(cross([0.0, 15.0], [10.0, 0.0]), Crossing::Miss, "flush at the end");
        assert_eq!(cross([10.0, 15.0], [-5.0, 0.0]), Crossing::Miss, "leaving a face");
    }

    #[test]
    fn a_flush_start_hits_at_time_zero() {
        assert_eq!(cross([10.0, 15.0], [5.0, 0.0]), enters(0.0, Axis::X, false));
    }

    #[test]
    fn a_start_inside_is_reported_whether_or_not_it_moves() {
        assert_eq!(cross([15.0, 15.0], [0.0, 0.0]), Crossing::StartedInside);
        assert_eq!(cross([15.0, 15.0], [50.0, 3.0]), Crossing::StartedInside);
    }
}
