//! Measures of boxes and speeds that the readers and the judge share. A `way` is the sign of a move along an axis.

use crate::base::geometry::{Aabb, Axis};
use crate::base::text::plain_number;

/// The usual frame rates, by which a speed per second is divided.
pub const USUAL_RATES: [f64; 5] = [30.0, 50.0, 60.0, 100.0, 120.0];
/// The four ways to move: down, up, right and left.
pub const WAYS: [(Axis, f64); 4] = [(Axis::Y, 1.0), (Axis::Y, -1.0), (Axis::X, 1.0), (Axis::X, -1.0)];

/// How far both edges moved along the axis.
pub fn shift(from: &Aabb, to: &Aabb, axis: Axis) -> f64 {
    let (low, high) = (to.min[axis] - from.min[axis], to.max[axis] - from.max[axis]);
    low.min(high).max(0.0).min(low.max(high))
}

/// The distance from the box's leading edge to the solid's near face. It is negative once the edge is past the face.
pub fn gap(bounds: &Aabb, solid: &Aabb, axis: Axis, way: f64) -> f64 {
    if way > 0.0 { solid.min[axis] - bounds.max[axis] } else { bounds.min[axis] - solid.max[axis] }
}

/// The length along the axis that both boxes cover.
pub fn shared(a: &Aabb, b: &Aabb, axis: Axis) -> f64 {
    a.intersection(b).size()[axis]
}

/// The shortest way out of the solid: its length, its axis, and the way that leads in.
pub fn depth(bounds: &Aabb, solid: &Aabb) -> (f64, Axis, f64) {
    let depths = WAYS.map(|(axis, way)| (-gap(bounds, solid, axis, way), axis, way));
    depths.into_iter().fold(depths[0], |least, next| if next.0 < least.0 { next } else { least })
}

/// The middle one of the values, which a few odd ones cannot move.
pub fn median(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    let mut values: Vec<f64> = values.into_iter().filter(|value| value.is_finite()).collect();
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied()
}

pub fn direction(axis: Axis, way: f64) -> &'static str {
    [["left", "right"], ["up", "down"]][axis as usize][usize::from(way > 0.0)]
}

/// A length without its sign, as `46 px`.
pub fn pixels(length: f64) -> String {
    format!("{} px", plain_number(length.abs(), 2))
}

/// A signed length along an axis, as `46 px up`.
pub fn move_words(axis: Axis, length: f64) -> String {
    format!("{} {}", pixels(length), direction(axis, length))
}
