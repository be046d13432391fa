//! The broad phase for sprites: which of an island's sprites may be in an area.

use super::grid::{Found, Grid};
use super::platforms::{LOOK_UP_WORK, SLACK};
use super::{Budgeted, Query};
use crate::base::geometry::Aabb;

/// Up to this many sprites, each is tested against all the others, as in a student's loop.
const MOST_WITHOUT_GRID: usize = 8;
/// Every look-up has to test the stale sprites, so this many of them make a new grid worth its cost.
const MOST_STALE: usize = 64;
/// What entering one sprite in the grid costs, in box tests.
const WORK_PER_ENTRY: usize = 12;

/// Sprites are given by their position in the island.
pub struct NearbySprites {
    count: usize,
    /// The area that each sprite keeps within. Empty where there is no grid.
    reaches: Vec<Aabb>,
    grid: Option<Grid>,
    /// The sprites whose reach has grown since the grid was made.
    stale: Vec<u32>,
}

impl NearbySprites {
    #[inline]
    pub fn new(query: Query<'_>, reaches: impl ExactSizeIterator<Item = Aabb>) -> Budgeted<NearbySprites> {
        let mut nearby = NearbySprites { count: reaches.len(), reaches: Vec::new(), grid: None, stale: Vec::new() };
        if nearby.count > MOST_WITHOUT_GRID && query.world().allows_grid() {
            nearby.reaches = reaches.collect();
            nearby.make_grid(query)?;
        }
        Ok(nearby)
    }

    fn make_grid(&mut self, query: Query<'_>) -> Budgeted<()> {
        query.budget.spend(WORK_PER_ENTRY * self.count)?;
        self.grid = Some(Grid::new(&self.reaches, &[]));
        self.stale.clear();
        Ok(())
    }

    /// Makes a sprite's reach take in `area` too.
    pub fn extend_reach(&mut self, query: Query<'_>, position: usize, area: &Aabb) -> Budgeted<()> {
        let Some(reach) = self.reaches.get_mut(position) else {
            return Ok(());
        };
        let extended = reach.union(area);
        if extended == *reach {
            return Ok(());
        }
        *reach = extended;
        if !self.stale.contains(&(position as u32)) {
            self.stale.push(position as u32);
        }
        if self.stale.len() > MOST_STALE {
            self.make_grid(query)?;
        }
        Ok(())
    }

    /// Every sprite whose reach touches this one's, and perhaps others, in file order.
    pub fn around(&self, query: Query<'_>, position: usize) -> Budgeted<impl Iterator<Item = usize> + use<>> {
        /// In box tests: keeping a sprite, sorting it, and the caller's own tests.
        const WORK_PER_FOUND: usize = 4;
        let mut found = Found::new();
        if let Some(grid) = &self.grid {
            let area = self.reaches[position].grown(SLACK);
            let effort = grid.find(&area, |reach| area.meets(reach), &mut found);
            found.extend(self.stale.iter().copied().filter(|sprite| area.meets(&self.reaches[*sprite as usize])));
            found.sort_unstable();
            found.dedup();
            query.budget.spend(LOOK_UP_WORK + effort.words_read + effort.ruled_out + self.stale.len())?;
        } else {
            found.extend(0..self.count as u32);
        }
        query.budget.spend(WORK_PER_FOUND * found.len())?;
        Ok(found.into_iter().map(|other| other as usize).filter(move |other| *other != position))
    }
}
