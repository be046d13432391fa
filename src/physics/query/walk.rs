//! The first platform on a move, found by walking the grid's cells and stopping at the first hit.

use smallvec::SmallVec;

use super::grid::Grid;
use super::platforms::{LOOK_UP_WORK, SLACK};
use super::{Budgeted, PlatformBox, Query, Shape};
use crate::base::geometry::TOLERANCE;
use crate::physics::methods::swept::PlatformHit;
use crate::physics::{Displacement, Leg, Sweep, mistakes};
use crate::scene::Lane;

/// The walk goes on this many pixels past a hit, to find every hit that could tie with it.
const TIE_DISTANCE: f64 = 10_000.0 * TOLERANCE;

pub struct GridWalk<'a> {
    grid: &'a Grid,
    sweep: Sweep<'a>,
}

impl<'a> GridWalk<'a> {
    /// `None` if there is no grid, if the move is longer than the grid, or if platforms move: each
    /// of those has a relative move of its own, so the order of the cells says nothing about ties.
    /// Nor do the cells know which recorded platforms are gone.
    #[inline]
    pub fn new(sweep: Sweep<'a>, lane: &Lane) -> Option<GridWalk<'a>> {
        let index = sweep.query.platforms.index;
        let grid = index.grid.as_ref().filter(|_| !mistakes::changes_first_hit(lane))?;
        let size = sweep.by.travel().abs() + sweep.shape.half() * 2.0;
        let can_walk = index.moving.is_empty() && !index.has_courses && grid.spans(size);
        can_walk.then_some(GridWalk { grid, sweep })
    }

    /// The hit that testing every platform in file order would keep. `on_test` is told each platform tested.
    #[inline]
    pub fn first_hit(self, mut on_test: impl FnMut(u32)) -> Budgeted<Option<PlatformHit>> {
        let GridWalk { grid, sweep } = self;
        let Sweep { query, shape, from, by } = sweep;
        let travel = by.travel();
        let mut hits: SmallVec<[PlatformHit; 4]> = SmallVec::new();
        let mut tests = 0;
        let mut until: f64 = 1.0;
        let mut test = |platform: PlatformBox| {
            on_test(platform.index);
            tests += 1;
            if let Some(hit) = sweep.detect(platform)? {
                hits.push(hit);
                until = until.min(hit.contact.time + TIE_DISTANCE / travel.abs().max_element());
            }
            Ok(until)
        };
        let mut until_big_platform = 1.0;
        for &platform in &grid.everywhere {
            until_big_platform = test(platform)?;
        }
        let words_read = grid.walk(from, shape.half() + SLACK, travel, until_big_platform, test)?;
        query.budget.spend(LOOK_UP_WORK + words_read + 2 * tests)?;

        // Ties are settled in file order.
        hits.sort_unstable_by_key(|hit| hit.platform);
        Ok(hits.iter().copied().reduce(|best, hit| if hit.is_before(best, travel) { hit } else { best }))
    }
}

/// The platforms that were tested to find where a swept leg ends.
pub fn tested_by_sweep(query: Query<'_>, lane: &Lane, shape: Shape<'_>, leg: &Leg) -> Budgeted<Vec<u32>> {
    let sweep = Sweep { query, shape, from: leg.from, by: Displacement::instant(leg.aim - leg.from) };
    let Some(walk) = GridWalk::new(sweep, lane) else {
        let in_cells = query.platforms.in_cells(&shape.reach(leg.from, leg.aim), query.time);
        return Ok(in_cells.map(|platform| platform.index).collect());
    };
    let mut tested = Vec::new();
    walk.first_hit(|platform| tested.push(platform))?;
    Ok(tested)
}
