//! What a method takes a sprite to be: its whole box, its centre, or the solid cells of its mask.

use smallvec::SmallVec;

use super::{Budgeted, PlatformBox, Query};
use crate::base::geometry::{Aabb, Axis, Crossing, DVec2, TOLERANCE, clip};
use crate::physics::methods::mask::{self, GrownCells};
use crate::physics::methods::segment;
use crate::scene::{Item, Mask, Method, Sprite, TestedShape};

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

impl<'a> Shape<'a> {
    pub fn of(method: Method, sprite: &'a Sprite) -> Shape<'a> {
        match method.shape() {
            TestedShape::Center => Shape::Center,
            TestedShape::Cells => Shape::Cells { half: sprite.place.size / 2.0, mask: sprite.mask.as_deref() },
            TestedShape::Box => Shape::whole(sprite),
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

    #[inline]
    pub fn overlaps(self, query: Query<'_>, center: DVec2, obstacle: &Obstacle) -> Budgeted<bool> {
        if !self.at(center).overlaps(&obstacle.bounds) {
            return Ok(false);
        }
        Ok(GrownCells::new(query, self, obstacle)?.is_none_or(|cells| mask::overlaps(cells, center)))
    }

    /// The first solid platform that the shape is inside.
    pub fn first_inside(self, query: Query<'_>, center: DVec2) -> Budgeted<Option<u32>> {
        let is_buried = self.is_buried_center(query, center)?;
        for platform in query.near(&self.at(center))? {
            if self.is_inside(query, center, is_buried, platform)? {
                return Ok(Some(platform.index));
            }
        }
        Ok(None)
    }

    /// Every solid platform that the shape is inside, in file order.
    pub fn all_inside(self, query: Query<'_>, center: DVec2) -> Budgeted<SmallVec<[PlatformBox; 2]>> {
        let is_buried = self.is_buried_center(query, center)?;
        let mut inside = SmallVec::new();
        for platform in query.near(&self.at(center))? {
            if self.is_inside(query, center, is_buried, platform)? {
                inside.push(platform);
            }
        }
        Ok(inside)
    }

    fn is_buried_center(self, query: Query<'_>, center: DVec2) -> Budgeted<bool> {
        Ok(self == Shape::Center && segment::is_buried(query, center)?)
    }

    /// A centre that is buried on a seam overlaps neither side of it, but is inside both.
    #[inline]
    fn is_inside(self, query: Query<'_>, center: DVec2, is_buried: bool, platform: PlatformBox) -> Budgeted<bool> {
        let is_in = if is_buried {
            platform.bounds.touches(&self.at(center))
        } else {
            self.overlaps(query, center, &platform.obstacle())?
        };
        Ok(is_in && !query.is_one_way(platform.index))
    }

    /// Whether a platform is in the way of a move from `from` that goes `down` this far relative
    /// to it. A one-way platform is only for feet that come down from at or above its top.
    #[inline]
    pub fn is_blocked_by(self, query: Query<'_>, platform: PlatformBox, from: DVec2, down: f64) -> Budgeted<bool> {
        if !query.is_one_way(platform.index) {
            return Ok(true);
        }
        if down <= 0.0 {
            return Ok(false);
        }
        if from.y + self.half().y <= platform.bounds.min.y + TOLERANCE {
            return Ok(true);
        }
        // A mask has no one top, so being above it means that the move down enters its cells.
        let cells = GrownCells::new(query, self, &platform.obstacle())?;
        Ok(cells.is_some_and(|cells| mask::crossing(cells, from, DVec2::Y * down).contact().is_some()))
    }

    /// Where the centre is on `axis` once it has backed out of an obstacle that it met going in `direction`.
    #[inline]
    pub fn flush(
        self,
        query: Query<'_>,
        center: DVec2,
        obstacle: &Obstacle,
        axis: Axis,
        direction: f64,
    ) -> Budgeted<f64> {
        Ok(match GrownCells::new(query, self, obstacle)? {
            Some(cells) => mask::back_out(cells, center, axis, direction),
            None => obstacle.bounds.grown(self.half()).near_edge(axis, direction),
        })
    }

    /// How a straight move, relative to one obstacle and with no regard for any other, meets it.
    #[inline]
    pub fn crossing(self, query: Query<'_>, from: DVec2, travel: DVec2, obstacle: &Obstacle) -> Budgeted<Crossing> {
        let of_boxes = clip(from, travel, &obstacle.bounds.grown(self.half()));
        if of_boxes == Crossing::Miss {
            return Ok(Crossing::Miss);
        }
        Ok(GrownCells::new(query, self, obstacle)?.map_or(of_boxes, |cells| mask::crossing(cells, from, travel)))
    }
}
