//! The one way to ask which platforms may be in an area, and the count of work that asking takes.

use std::cell::Cell;

use super::World;
use super::grid::Grid;
use crate::geometry::{Aabb, DVec2, TOLERANCE};
use crate::scene::Platform;

/// Up to this many platforms, every test is made against all of them, as in a student's loop.
const FEW: usize = 32;

#[derive(Clone, Debug)]
pub(super) struct Platforms {
    bounds: Vec<Aabb>,
    pub grid: Option<Grid>,
}

impl Platforms {
    pub fn new(platforms: &[Platform], allows_grid: bool) -> Platforms {
        let bounds: Vec<Aabb> = platforms.iter().map(|platform| platform.place.bounds()).collect();
        Platforms { grid: (allows_grid && bounds.len() > FEW).then(|| Grid::new(&bounds)), bounds }
    }
}

/// Looks up platforms on a budget. Once that is spent it finds nothing, which ends every loop
/// at once; the caller then sees [`Search::is_spent`] and throws the frame away.
pub struct Search<'a> {
    pub world: &'a World,
    budget: Cell<u64>,
}

impl<'a> Search<'a> {
    pub fn new(world: &'a World, budget: u64) -> Search<'a> {
        Search { world, budget: Cell::new(budget) }
    }

    pub fn budget(&self) -> u64 {
        self.budget.get()
    }

    pub fn is_spent(&self) -> bool {
        self.budget() == 0
    }

    /// One unit is about the time of one box test.
    pub fn spend(&self, work: usize) {
        self.budget.set(self.budget().saturating_sub(work as u64));
    }

    pub fn platform(&self, index: u32) -> Aabb {
        self.world.platforms.bounds[index as usize]
    }

    /// Every platform that touches `area`, and perhaps others, in file order.
    pub fn near(&self, area: &Aabb) -> impl Iterator<Item = (u32, Aabb)> + use<'a> {
        const OVERHEAD: usize = 4;
        let Platforms { bounds, grid } = &self.world.platforms;
        let area = area.grown(DVec2::splat(4.0 * TOLERANCE));
        let (all, listed) = match grid {
            _ if self.is_spent() => (0, Vec::new()),
            Some(grid) => {
                grid.near(&area, |work| self.spend(work)).map_or((bounds.len(), Vec::new()), |listed| (0, listed))
            }
            None => (bounds.len(), Vec::new()),
        };
        self.spend(OVERHEAD + all);
        (0..all as u32).chain(listed).map(|index| (index, bounds[index as usize]))
    }
}
