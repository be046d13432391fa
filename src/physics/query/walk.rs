//! The first platform on a move, found by walking the grid's cells and stopping at the first hit.

use smallvec::SmallVec;

use super::grid::Grid;
use super::platforms::{LOOK_UP_WORK, SLACK};
use super::{Budgeted, PlatformBox, Query, Shape};
use crate::base::geometry::{Axis, Contact, DVec2, TOLERANCE};
use crate::physics::Displacement;

/// The walk goes on this many pixels past a hit, to find every hit that could tie with it.
const TIE_DISTANCE: f64 = 10_000.0 * TOLERANCE;

/// Where a sweep meets a platform.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::physics) struct PlatformHit {
    pub platform: u32,
    pub contact: Contact,
}

impl PlatformHit {
    /// The earlier contact wins. At equal times a face beats a corner, and then y goes before x.
    /// `travel` is the move, which turns a time into pixels.
    pub fn is_before(self, other: PlatformHit, travel: DVec2) -> bool {
        let lead = (other.contact.time - self.contact.time) * travel.abs().max_element();
        let rank = |contact: Contact| (contact.corner, contact.axis == Axis::X);
        if lead.abs() > TOLERANCE { lead > 0.0 } else { rank(self.contact) < rank(other.contact) }
    }
}

pub(in crate::physics) struct GridWalk<'a> {
    query: Query<'a>,
    grid: &'a Grid,
    shape: Shape<'a>,
    from: DVec2,
    by: Displacement,
}

impl<'a> GridWalk<'a> {
    /// `None` if there is no grid, if the move is longer than the grid, or if platforms move: each
    /// of those has a relative move of its own, so the order of the cells says nothing about ties.
    /// Nor do the cells know which recorded platforms are gone.
    #[inline]
    pub fn new(query: Query<'a>, shape: Shape<'a>, from: DVec2, by: Displacement) -> Option<GridWalk<'a>> {
        let index = query.platforms.index;
        let grid = index.grid.as_ref()?;
        let can_walk =
            index.moving.is_empty() && !index.has_courses && grid.spans(by.travel().abs() + shape.half() * 2.0);
        can_walk.then_some(GridWalk { query, grid, shape, from, by })
    }

    /// The hit that testing every platform in file order would keep. `on_test` is told each platform tested.
    #[inline]
    pub fn first_hit(self, mut on_test: impl FnMut(u32)) -> Budgeted<Option<PlatformHit>> {
        let GridWalk { query, grid, shape, from, by } = self;
        let travel = by.travel();
        let mut hits: SmallVec<[PlatformHit; 4]> = SmallVec::new();
        let mut tests = 0;
        let mut until: f64 = 1.0;
        let mut test = |platform: PlatformBox| {
            on_test(platform.index);
            tests += 1;
            if let Some(contact) = shape.contact(query, from, &by, platform)? {
                hits.push(PlatformHit { platform: platform.index, contact });
                until = until.min(contact.time + TIE_DISTANCE / travel.abs().max_element());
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
