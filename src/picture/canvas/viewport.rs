//! From world pixels to screen points, at one scale for both axes.

use crate::base::geometry::{Aabb, DVec2};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    /// The part of the screen that shows the world.
    pub frame: Aabb,
    /// Screen points per world pixel.
    pub scale: f64,
    center: DVec2,
}

impl Viewport {
    /// The closest view that shows all of `area`.
    pub fn fitting(area: Aabb, frame: Aabb) -> Viewport {
        let scale = (frame.size().max(DVec2::ONE) / area.size()).min_element();
        Viewport { frame, scale, center: area.center() }
    }

    pub fn point(&self, world: DVec2) -> DVec2 {
        self.frame.center() + (world - self.center) * self.scale
    }

    pub fn bounds(&self, world: Aabb) -> Aabb {
        Aabb { min: self.point(world.min), max: self.point(world.max) }
    }

    pub fn to_world(self, screen: DVec2) -> DVec2 {
        self.center + (screen - self.frame.center()) / self.scale
    }

    pub fn visible(&self) -> Aabb {
        Aabb { min: self.to_world(self.frame.min), max: self.to_world(self.frame.max) }
    }
}
