//! A spatial grid, so that a big level costs about as much per frame as a small one.

use crate::geometry::{Aabb, DVec2};

/// A platform over more cells than this is not entered in them, but offered to every query.
const MOST_CELLS: f64 = 64.0;

/// Row, then column.
type Cell = (i32, i32);

#[derive(Clone, Debug)]
pub(super) struct Grid {
    pub cell_size: f64,
    /// Sorted, so the cells of a row are side by side, and empty space takes no memory.
    entries: Vec<(Cell, u32)>,
    /// Too big for the cells, or moving.
    everywhere: Vec<u32>,
}

impl Grid {
    pub fn new(platforms: &[Aabb], moving: &[u32]) -> Grid {
        // Nine platforms in ten fit in a cell.
        let mut sizes: Vec<f64> = platforms.iter().map(|platform| platform.size().max_element()).collect();
        let (_, usual, _) = sizes.select_nth_unstable_by(platforms.len() * 9 / 10, f64::total_cmp);
        let mut grid = Grid { cell_size: (*usual * 2.0).max(1.0), entries: Vec::new(), everywhere: Vec::new() };
        for (index, platform) in (0..).zip(platforms) {
            if (platform.size() / grid.cell_size + 1.0).element_product() > MOST_CELLS
                || moving.binary_search(&index).is_ok()
            {
                grid.everywhere.push(index);
                continue;
            }
            let ((top, left), (bottom, right)) = (grid.cell(platform.min), grid.cell(platform.max));
            for row in top..=bottom {
                grid.entries.extend((left..=right).map(|column| ((row, column), index)));
            }
        }
        grid.entries.sort_unstable();
        grid
    }

    /// The platforms in the cells under `area`, in file order, or `None` if the area is so
    /// tall that testing every platform is quicker. `spend` is told the work it took.
    pub fn near(&self, area: &Aabb, spend: impl Fn(usize)) -> Option<Vec<u32>> {
        /// One binary search, in box tests.
        const SEARCH: usize = 8;
        let ((top, left), (bottom, right)) = (self.cell(area.min), self.cell(area.max));
        let rows = bottom.abs_diff(top) as usize + 1;
        if rows > self.entries.len() {
            return None;
        }
        let mut found = self.everywhere.clone();
        for row in top..=bottom {
            let first = self.entries.partition_point(|(cell, _)| *cell < (row, left));
            let in_row = self.entries[first..].iter().take_while(|(cell, _)| *cell <= (row, right));
            found.extend(in_row.map(|(_, index)| index));
        }
        spend(rows * SEARCH + found.len() * 4);
        found.sort_unstable();
        found.dedup();
        Some(found)
    }

    fn cell(&self, point: DVec2) -> Cell {
        let cell = (point / self.cell_size).floor();
        (cell.y as i32, cell.x as i32)
    }
}
