//! The shortest straight way out of something that a sprite is already inside.

use crate::base::geometry::{Axis, DVec2, TOLERANCE};
use crate::physics::mover::Mover;
use crate::physics::{Budgeted, LegKind, Query, Shape};

/// Each axis and direction, in the order that settles ties: up, left, right, down.
pub const WAYS_OUT: [(Axis, f64); 4] = [(Axis::Y, -1.0), (Axis::X, -1.0), (Axis::X, 1.0), (Axis::Y, 1.0)];

/// A sweep finds only what it enters, so it must begin outside every solid platform.
pub(super) fn get_out_of_platforms(mover: &mut Mover<'_>) -> Budgeted<()> {
    let start = mover.body.center;
    if mover.shape.first_inside(mover.query, start)?.is_some() {
        let mut shortest = f64::INFINITY;
        for (axis, direction) in WAYS_OUT {
            let free = first_free_place(mover.query, mover.shape, start, axis, direction)?;
            let distance = (free[axis] - start[axis]).abs();
            if distance < shortest - TOLERANCE {
                shortest = distance;
                mover.body.center = free;
            }
        }
        mover.record_leg(LegKind::PushOut, start, mover.body.center, None);
    }
    Ok(())
}

/// Leaving one platform may lead straight into the next, so this goes on from edge to edge.
fn first_free_place(
    query: Query<'_>,
    shape: Shape<'_>,
    mut center: DVec2,
    axis: Axis,
    direction: f64,
) -> Budgeted<DVec2> {
    loop {
        let here = center[axis] * direction;
        let next_edge = shape
            .all_inside(query, center)?
            .into_iter()
            .map(|platform| platform.bounds.grown(shape.half()).near_edge(axis, -direction) * direction)
            .filter(|edge| *edge > here)
            .reduce(f64::min);
        match next_edge {
            Some(edge) => center[axis] = edge * direction,
            None => return Ok(center),
        }
    }
}
