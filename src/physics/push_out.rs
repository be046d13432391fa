//! Frees a sprite that starts inside a platform.

use super::{Search, Shape};
use crate::geometry::{Axis, DVec2, TOLERANCE};

/// In the order that settles ties: up, left, right, down.
pub(super) const WAYS: [(Axis, f64); 4] = [(Axis::Y, -1.0), (Axis::X, -1.0), (Axis::X, 1.0), (Axis::Y, 1.0)];

/// The nearest free place in a straight line, or `None` if the shape is free already.
pub(super) fn way_out(search: &Search<'_>, shape: Shape<'_>, center: DVec2) -> Option<DVec2> {
    if !shape.is_inside(search, center) {
        return None;
    }
    let distance = |place: DVec2| (place - center).abs().max_element();
    WAYS.into_iter()
        .map(|(axis, direction)| first_free(search, shape, center, axis, direction))
        .reduce(|best, next| if distance(next) < distance(best) - TOLERANCE { next } else { best })
}

/// Leaving one platform may lead straight into the next, so this goes on from edge to edge.
fn first_free(search: &Search<'_>, shape: Shape<'_>, mut center: DVec2, axis: Axis, direction: f64) -> DVec2 {
    loop {
        let here = center[axis] * direction;
        let next_edge = shape
            .inside(search, center)
            .map(|(_, platform)| platform.grown(shape.half()).near_edge(axis, -direction) * direction)
            .filter(|edge| *edge > here)
            .reduce(f64::min);
        match next_edge {
            Some(edge) => center[axis] = edge * direction,
            None => return center,
        }
    }
}
