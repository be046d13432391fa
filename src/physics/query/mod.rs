//! Questions about the platforms: which are near, and how a shape meets them.

mod budget;
mod grid;
mod nearby;
mod platforms;
mod shape;
mod walk;

pub use budget::{Budget, Budgeted, OutOfWork};
pub use nearby::NearbySprites;
pub(super) use platforms::PlatformIndex;
pub use platforms::{Candidates, PlatformBox, Platforms};
pub use shape::{Obstacle, Shape};
pub(super) use walk::GridWalk;
pub use walk::tested_by_sweep;

use super::World;
use crate::base::geometry::{Aabb, DVec2};
use crate::scene::Scene;

/// Asks about one frame's platforms at one moment, and pays for each answer from a budget.
#[derive(Clone, Copy)]
pub struct Query<'a> {
    pub platforms: &'a Platforms<'a>,
    /// The share of the frame gone.
    pub time: f64,
    pub budget: &'a Budget,
}

impl<'a> Query<'a> {
    pub fn at_frame_end(platforms: &'a Platforms<'a>, budget: &'a Budget) -> Query<'a> {
        Query { platforms, time: 1.0, budget }
    }

    /// The same query, about another moment of the frame.
    pub fn at(self, time: f64) -> Query<'a> {
        Query { time, ..self }
    }

    pub fn world(self) -> &'a World {
        self.platforms.world
    }

    pub fn scene(self) -> &'a Scene {
        self.world().scene()
    }

    pub fn platform(self, index: u32) -> PlatformBox {
        PlatformBox { index, bounds: self.platforms.bounds(index, self.time) }
    }

    /// The platform's move over the whole frame.
    pub fn travel(self, index: u32) -> DVec2 {
        self.platforms.travel(index)
    }

    pub fn is_one_way(self, index: u32) -> bool {
        self.platforms.is_one_way(index)
    }

    /// Every platform that moves, in file order.
    pub fn moving(self) -> Budgeted<impl Iterator<Item = u32> + use<'a>> {
        let moving = self.platforms.moving();
        self.budget.spend(moving.len())?;
        Ok(moving.iter().copied())
    }

    /// See [`Platforms::near`].
    #[inline]
    pub fn near(self, area: &Aabb) -> Budgeted<Candidates<'a>> {
        self.pay_for(self.platforms.near(area, self.time))
    }

    /// See [`Platforms::along`].
    #[inline]
    pub fn along(self, area: &Aabb, travel: DVec2) -> Budgeted<Candidates<'a>> {
        self.pay_for(self.platforms.along(area, travel, self.time))
    }

    #[inline]
    fn pay_for(self, candidates: Candidates<'a>) -> Budgeted<Candidates<'a>> {
        self.budget.spend(candidates.work)?;
        Ok(candidates)
    }
}
