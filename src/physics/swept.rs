//! The whole box against one platform.

use crate::geometry::{Aabb, Contact, DVec2, clip};

/// The box touches the platform exactly when its centre touches the platform grown by `half`.
pub(super) fn contact(center: DVec2, half: DVec2, travel: DVec2, platform: &Aabb) -> Option<Contact> {
    clip(center, travel, &platform.grown(half)).contact()
}
