//! The face by which a sprite gets into a platform or another sprite.

use crate::base::geometry::{Axis, Contact, DVec2, TOLERANCE};
use crate::physics::methods::push_out::WAYS_OUT;
use crate::physics::mover::Mover;
use crate::physics::{Budgeted, Obstacle};

#[derive(Clone, Copy, Debug)]
pub struct Entry {
    /// Share of the move. For a sprite that was inside all along it is minus the depth, so the deepest goes first.
    pub time: f64,
    pub axis: Axis,
    /// The sprite came moving right or down, as seen from the obstacle.
    pub forwards: bool,
}

impl Entry {
    /// The entry on a straight move, which is given as seen from the obstacle.
    pub fn on_move(mover: &Mover<'_>, obstacle: &Obstacle, from: DVec2, travel: DVec2) -> Budgeted<Option<Entry>> {
        let contact = mover.shape.crossing(mover.query, from, travel, obstacle)?.contact();
        Ok(contact.map(|Contact { time, axis, .. }| Entry { time, axis, forwards: travel[axis] > 0.0 }))
    }

    /// A sprite that was inside all along is taken to have come in by the nearest face.
    pub fn by_nearest_face(mover: &Mover<'_>, obstacle: &Obstacle) -> Budgeted<Entry> {
        let mut nearest = Entry { time: f64::NEG_INFINITY, axis: Axis::Y, forwards: true };
        for (axis, direction) in WAYS_OUT {
            let depth = (mover.flush_against(obstacle, axis, -direction)? - mover.body.center[axis]).abs();
            if depth < -nearest.time - TOLERANCE {
                nearest = Entry { time: -depth, axis, forwards: direction < 0.0 };
            }
        }
        Ok(nearest)
    }
}
