//! How lanes share the room, in the window and in an exported picture alike.

use super::{Ink, Stage};
use crate::base::geometry::{Aabb, DVec2, dvec2};

/// Screen points between cards.
pub const GAP: f64 = 8.0;
pub const HEADER_HEIGHT: f64 = 24.0;
/// A narrower lane puts its verdict on a line of its own.
pub const ONE_LINE_WIDTH: f64 = 650.0;

/// A lane with the words above it.
pub struct Pane<'a> {
    pub title: &'static str,
    /// How the method goes about it, or its mistakes.
    pub note: (String, Ink),
    pub verdict: (String, Ink),
    pub stage: Stage<'a>,
}

/// Wide scenes stack and tall ones go in a grid: whichever shows `area` largest.
pub fn arrange(room: DVec2, count: usize, area: DVec2) -> Vec<Aabb> {
    /// Any narrower, and a verdict would be cut off.
    const NARROWEST: f64 = 340.0;
    let cell =
        |columns: usize| ((room + GAP) / dvec2(columns as f64, count.div_ceil(columns) as f64) - GAP).max(DVec2::ZERO);
    let scale = |columns: &usize| {
        let size = cell(*columns);
        let headers = if size.x >= ONE_LINE_WIDTH { 1.0 } else { 2.0 };
        ((size - dvec2(72.0, 26.0 + headers * HEADER_HEIGHT)) / area).min_element()
    };
    let fitting = (1..=count).filter(|columns| *columns == 1 || cell(*columns).x >= NARROWEST);
    let columns = fitting.rev().max_by(|a, b| scale(a).total_cmp(&scale(b))).unwrap_or(1);
    let size = cell(columns);
    (0..count)
        .map(|lane| Aabb::from_corner(dvec2((lane % columns) as f64, (lane / columns) as f64) * (size + GAP), size))
        .collect()
}

impl<'a> Stage<'a> {
    /// The room that is left for the stage itself, and any magnifier with its own.
    pub fn beside_magnifier(&self, size: DVec2) -> (DVec2, Option<(Stage<'a>, Aabb)>) {
        const MAGNIFIER_SHARE: f64 = 0.36;
        let Some(area) = self.magnified else {
            return (size, None);
        };
        let own = size.with_x(size.x * (1.0 - MAGNIFIER_SHARE));
        (own, Some((Stage { area, is_magnifier: true, ..*self }, Aabb { min: dvec2(own.x + 14.0, 0.0), max: size })))
    }
}
