//! What a method takes a sprite to be: its whole box, its centre, or the solid cells of its mask.

use super::{Path, Search, cells, segment, swept};
use crate::geometry::{Aabb, Axis, Contact, Crossing, DVec2, TOLERANCE, clip};
use crate::scene::{Item, Mask, Method, Sprite};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape<'a> {
    Box { half: DVec2 },
    Center,
    Cells { half: DVec2, mask: Option<&'a Mask> },
}

/// A platform or another sprite, where it is at some moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Obstacle {
    pub item: Item,
    pub bounds: Aabb,
}

impl Obstacle {
    pub fn platform((index, bounds): (u32, Aabb)) -> Obstacle {
        Obstacle { item: Item::Platform(index as usize), bounds }
    }
}

impl<'a> Shape<'a> {
    pub fn of(method: Method, sprite: &'a Sprite) -> Shape<'a> {
        match method {
            Method::Segment => Shape::Center,
            Method::Mask => Shape::Cells { half: sprite.place.size / 2.0, mask: sprite.mask.as_deref() },
            Method::Discrete | Method::Substep | Method::Swept => Shape::whole(sprite),
        }
    }

    pub fn whole(sprite: &Sprite) -> Shape<'a> {
        Shape::Box { half: sprite.place.size / 2.0 }
    }

    pub fn half(self) -> DVec2 {
        match self {
            Shape::Box { half } | Shape::Cells { half, .. } => half,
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

    pub fn overlaps(self, search: &Search<'_>, center: DVec2, obstacle: &Obstacle) -> bool {
        self.at(center).overlaps(&obstacle.bounds)
            && cells::keep_outs(search, self, obstacle)
                .is_none_or(|mut boxes| boxes.any(|bounds| bounds.overlaps(&Shape::Center.at(center))))
    }

    /// The solid platforms that the shape is inside. A centre on a seam is inside both its sides.
    pub fn inside(self, search: &Search<'_>, center: DVec2) -> impl Iterator<Item = (u32, Aabb)> {
        let bounds = self.at(center);
        let buried = self == Shape::Center && segment::is_buried(search, center);
        search.near(&bounds).filter(move |&(index, platform)| {
            let is_in = if buried {
                platform.touches(&bounds)
            } else {
                self.overlaps(search, center, &Obstacle::platform((index, platform)))
            };
            is_in && !search.is_one_way(index)
        })
    }

    pub fn is_inside(self, search: &Search<'_>, center: DVec2) -> bool {
        self.inside(search, center).next().is_some()
    }

    /// Whether a platform is in the way of a move from `from` that goes `down` this far relative
    /// to it. A one-way platform is only for feet that come down from at or above its top.
    pub fn is_blocked_by(self, search: &Search<'_>, platform: (u32, Aabb), from: DVec2, down: f64) -> bool {
        let is_above = || {
            let obstacle = Obstacle::platform(platform);
            from.y + self.half().y <= obstacle.bounds.min.y + TOLERANCE
                || cells::is_above(search, self, from, down, &obstacle)
        };
        !search.is_one_way(platform.0) || (down > 0.0 && is_above())
    }

    /// Where the centre is on `axis` once it has backed out of an obstacle that it met going in `direction`.
    pub fn flush(self, search: &Search<'_>, center: DVec2, obstacle: &Obstacle, axis: Axis, direction: f64) -> f64 {
        match cells::keep_outs(search, self, obstacle) {
            Some(boxes) => cells::back_out(boxes, center, axis, direction),
            None => obstacle.bounds.grown(self.half()).near_edge(axis, direction),
        }
    }

    /// The box that the centre's path is clipped against.
    pub(super) fn target(self, from: DVec2, travel: DVec2, platform: &Aabb) -> Aabb {
        match self {
            Shape::Center => segment::target(from, travel, platform),
            _ => swept::target(self.half(), platform),
        }
    }

    /// How a straight move, relative to one obstacle and with no regard for any other, meets it.
    pub fn crossing(self, search: &Search<'_>, from: DVec2, travel: DVec2, obstacle: &Obstacle) -> Crossing {
        let of_boxes = clip(from, travel, &swept::target(self.half(), &obstacle.bounds));
        match (of_boxes != Crossing::Miss).then(|| cells::keep_outs(search, self, obstacle)).flatten() {
            Some(boxes) => cells::crossing(boxes, from, travel),
            None => of_boxes,
        }
    }

    /// The first contact with one platform on a path that begins now.
    pub fn contact(self, search: &Search<'_>, path: &Path, platform: (u32, Aabb)) -> Option<Contact> {
        let travel = path.relative_to(search.travel(platform.0));
        let contact = match self {
            Shape::Center => segment::contact(search, path, travel, &platform.1),
            _ => self.crossing(search, path.from, travel, &Obstacle::platform(platform)).contact(),
        }?;
        let is_on_its_top = || contact.axis == Axis::Y && travel.y > 0.0;
        (!search.is_one_way(platform.0) || is_on_its_top()).then_some(contact)
    }
}
