//! What a method takes a sprite to be: its whole box, or only its centre.

use super::{Search, segment, swept};
use crate::geometry::{Aabb, Contact, DVec2, clip};
use crate::scene::{Method, Sprite};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Box { half: DVec2 },
    Center,
}

impl Shape {
    pub fn of(method: Method, sprite: &Sprite) -> Shape {
        match method {
            Method::Segment => Shape::Center,
            Method::Discrete | Method::Substep | Method::Swept => Shape::whole(sprite),
        }
    }

    pub fn whole(sprite: &Sprite) -> Shape {
        Shape::Box { half: sprite.place.size / 2.0 }
    }

    pub fn half(self) -> DVec2 {
        match self {
            Shape::Box { half } => half,
            Shape::Center => DVec2::ZERO,
        }
    }

    pub fn at(self, center: DVec2) -> Aabb {
        Aabb::from_center(center, self.half())
    }

    /// The box around everything the shape covers on a straight move.
    pub fn reach(self, from: DVec2, to: DVec2) -> Aabb {
        Aabb::spanning(from, to).grown(self.half())
    }

    /// The platforms that the shape is inside. A centre on a seam is inside both its sides.
    pub fn inside(self, search: &Search<'_>, center: DVec2) -> impl Iterator<Item = (u32, Aabb)> {
        let bounds = self.at(center);
        let buried = self == Shape::Center && segment::is_buried(search, center);
        search
            .near(&bounds)
            .filter(move |(_, platform)| if buried { platform.touches(&bounds) } else { platform.overlaps(&bounds) })
    }

    pub fn is_inside(self, search: &Search<'_>, center: DVec2) -> bool {
        self.inside(search, center).next().is_some()
    }

    /// The box that the centre's path is clipped against.
    pub(super) fn target(self, from: DVec2, travel: DVec2, platform: &Aabb) -> Aabb {
        match self {
            Shape::Box { half } => swept::target(half, platform),
            Shape::Center => segment::target(from, travel, platform),
        }
    }

    /// The first contact with one platform on a straight move.
    pub fn contact(self, search: &Search<'_>, from: DVec2, travel: DVec2, platform: &Aabb) -> Option<Contact> {
        match self {
            Shape::Box { half } => clip(from, travel, &swept::target(half, platform)).contact(),
            Shape::Center => segment::contact(search, from, travel, platform),
        }
    }
}
