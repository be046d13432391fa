//! Boxes, overlap and the one clipping routine. The origin is top left and y points down.

mod slab;

use std::ops::{Index, IndexMut};

pub use glam::{DVec2, dvec2};
pub use slab::{Contact, Crossing, clip};

/// Lengths closer than this are equal, in pixels. It is some 25 times the gap between
/// neighbouring f64 values at the coordinate limit, and far below anything a person types.
pub const TOLERANCE: f64 = 1e-7;

/// Drops last-bit noise from a value that is a short decimal, so that adding 0.6 frame after
/// frame never drifts from pencil arithmetic. Any other value is returned as it is.
pub fn tidy(value: f64) -> f64 {
    let decimal = nearest_whole(value * 1e6) / 1e6;
    let last_bits = value.abs().max(1e3) * 1e-15;
    // Adding zero turns -0 into 0.
    0.0 + if (value - decimal).abs() <= last_bits { decimal } else { value }
}

/// `f64::round` is a library call on the oldest processors that Rust builds for. This differs from
/// it only for exact halves below 10^14, which [`tidy`] finds too far from a decimal either way.
#[inline]
fn nearest_whole(value: f64) -> f64 {
    /// Numbers near this have no bits left for a fraction.
    const NO_FRACTION: f64 = (3_u64 << 51) as f64;
    if value.abs() < 1e14 { (value + NO_FRACTION) - NO_FRACTION } else { value.round() }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    X,
    Y,
}

impl Axis {
    pub const BOTH: [Axis; 2] = [Axis::X, Axis::Y];

    pub fn other(self) -> Axis {
        match self {
            Axis::X => Axis::Y,
            Axis::Y => Axis::X,
        }
    }

    /// The name of the edge that leads a box going forwards (right or down) or backwards along it.
    pub fn leading_edge(self, forwards: bool) -> &'static str {
        [["left", "right"], ["top", "bottom"]][self as usize][usize::from(forwards)]
    }

    /// The vector of this signed length along the axis.
    pub fn vector(self, length: f64) -> DVec2 {
        let mut vector = DVec2::ZERO;
        vector[self] = length;
        vector
    }
}

impl Index<Axis> for DVec2 {
    type Output = f64;

    fn index(&self, axis: Axis) -> &f64 {
        &self[axis as usize]
    }
}

impl IndexMut<Axis> for DVec2 {
    fn index_mut(&mut self, axis: Axis) -> &mut f64 {
        &mut self[axis as usize]
    }
}

/// An axis-aligned box, from its top-left to its bottom-right corner.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aabb {
    pub min: DVec2,
    pub max: DVec2,
}

impl Aabb {
    pub fn from_corner(min: DVec2, size: DVec2) -> Aabb {
        Aabb { min, max: min + size }
    }

    pub fn from_center(center: DVec2, half: DVec2) -> Aabb {
        Aabb { min: center - half, max: center + half }
    }

    pub fn spanning(a: DVec2, b: DVec2) -> Aabb {
        Aabb { min: a.min(b), max: a.max(b) }
    }

    /// The smallest box that holds them all, or `None` if there are none.
    pub fn enclosing(boxes: impl IntoIterator<Item = Aabb>) -> Option<Aabb> {
        boxes.into_iter().reduce(|all, next| all.union(&next))
    }

    pub fn center(&self) -> DVec2 {
        (self.min + self.max) / 2.0
    }

    pub fn size(&self) -> DVec2 {
        self.max - self.min
    }

    pub fn grown(&self, margin: DVec2) -> Aabb {
        Aabb { min: self.min - margin, max: self.max + margin }
    }

    pub fn moved(&self, by: DVec2) -> Aabb {
        Aabb { min: self.min + by, max: self.max + by }
    }

    pub fn union(&self, other: &Aabb) -> Aabb {
        Aabb { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The shared part. Its size is negative on an axis where the boxes are apart.
    pub fn intersection(&self, other: &Aabb) -> Aabb {
        Aabb { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    /// Touching is not overlapping.
    pub fn overlaps(&self, other: &Aabb) -> bool {
        self.depth_in(other) > TOLERANCE
    }

    pub fn touches(&self, other: &Aabb) -> bool {
        self.depth_in(other) >= -TOLERANCE
    }

    /// Whether the boxes touch or overlap, with no tolerance, which is quicker.
    #[inline]
    pub fn meets(&self, other: &Aabb) -> bool {
        (self.min.cmple(other.max) & other.min.cmple(self.max)).all()
    }

    fn depth_in(&self, other: &Aabb) -> f64 {
        (self.max - other.min).min(other.max - self.min).min_element()
    }

    pub fn contains(&self, point: DVec2) -> bool {
        self.min.cmple(point).all() && point.cmple(self.max).all()
    }

    /// The edge that something moving in this direction along `axis` meets first.
    pub fn near_edge(&self, axis: Axis, direction: f64) -> f64 {
        if direction > 0.0 { self.min[axis] } else { self.max[axis] }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn touching_is_not_overlapping_even_with_decimal_noise() {
        let left = Aabb::from_corner(dvec2(0.1, 0.0), dvec2(0.2, 1.0));
        let right = Aabb::from_corner(dvec2(0.3, 0.0), dvec2(1.0, 1.0));
        assert!(left.max.x > right.min.x, "f64 makes 0.1 + 0.2 a little more than 0.3");
        assert!(left.touches(&right) && !left.overlaps(&right));
    }

    #[test]
    fn tidy_sums_never_drift() {
        let sum = |start: f64, step: f64, count| (0..count).fold(start, |sum, _| tidy(sum + step));
        assert_eq!(sum(0.0, 0.6, 230), 138.0);
        assert_eq!(sum(9e6, 0.1, 100_000), 9_010_000.0);
    }

    #[test]
    fn tidy_leaves_other_values_alone() {
        for value in [1.0 / 3.0, 1e-9, 50.0 / 7.0] {
            assert_eq!(tidy(value), value);
        }
    }
}
