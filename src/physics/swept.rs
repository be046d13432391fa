//! The whole box against one platform.

use crate::geometry::{Aabb, DVec2};

/// The box touches the platform exactly when its centre touches the platform grown by `half`.
pub(super) fn target(half: DVec2, platform: &Aabb) -> Aabb {
    platform.grown(half)
}

/// What a box amounts to when an axis with no motion is taken to overlap.
pub(super) fn endless_on_a_still_axis(bounds: &Aabb, travel: DVec2) -> Aabb {
    bounds.grown(travel.map(|distance| if distance == 0.0 { f64::INFINITY } else { 0.0 }))
}
