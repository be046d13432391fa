//! A spatial grid, so that a big level costs about as much per frame as a small one.

use smallvec::SmallVec;

use crate::geometry::{Aabb, DVec2, TOLERANCE};

/// A platform over more cells than this is not entered in them, but offered to every query.
const MOST_CELLS: f64 = 64.0;
/// Bounds the grid's memory. A level that is larger wraps round, so far-apart places share a cell.
const CELLS_PER_PLATFORM: usize = 8;

/// A platform's place in the file, and its box at frame 0. Kept in the cells, so that a look-up reads only one stretch of memory for each row.
pub(super) type Entry = (u32, Aabb);
/// Most look-ups find few enough to need no heap.
pub(super) type Found<'a> = SmallVec<[&'a Entry; 8]>;

#[derive(Clone, Debug)]
pub(super) struct Grid {
    pub cell_size: f64,
    cells_per_pixel: f64,
    /// Columns and rows. Powers of two, so that wrapping round is a bit mask.
    shape: [usize; 2],
    /// Where each cell's entries begin, row after row, and where the last one's end.
    starts: Vec<u32>,
    entries: Vec<Entry>,
    /// Too big for the cells, or moving.
    everywhere: Vec<Entry>,
}

impl Grid {
    pub fn new(platforms: &[Aabb], moving: &[u32]) -> Grid {
        // Nine platforms in ten are at most half a cell across.
        let mut sizes: Vec<f64> = platforms.iter().map(|platform| platform.size().max_element()).collect();
        let (_, usual, _) = sizes.select_nth_unstable_by(platforms.len() * 9 / 10, f64::total_cmp);
        let cell_size = (*usual * 2.0).max(1.0);
        let fits = |index: &u32| {
            (platforms[*index as usize].size() / cell_size + 1.0).element_product() <= MOST_CELLS
                && moving.binary_search(index).is_err()
        };
        let (entered, everywhere): (Vec<u32>, Vec<u32>) = (0..platforms.len() as u32).partition(fits);
        let extent = entered.iter().map(|index| platforms[*index as usize]).reduce(|all, next| all.union(&next));
        let cells = extent.map_or(DVec2::ONE, |extent| extent.size() / cell_size + 2.0);
        let mut shape = cells.to_array().map(|count| (count as usize).next_power_of_two());
        while shape[0] * shape[1] > (CELLS_PER_PLATFORM * platforms.len()).max(1 << 14) {
            shape[usize::from(shape[1] > shape[0])] /= 2;
        }

        let entry = |index: u32| (index, platforms[index as usize]);
        let everywhere = everywhere.into_iter().map(entry).collect();
        let mut grid = Grid {
            cell_size,
            cells_per_pixel: cell_size.recip(),
            shape,
            starts: Vec::new(),
            entries: Vec::new(),
            everywhere,
        };
        let mut placed: Vec<(usize, u32)> = Vec::new();
        for index in entered {
            // Less its very edge, so that a tile which lines up with the cells is in only one.
            let inner = platforms[index as usize].grown(DVec2::splat(-TOLERANCE));
            grid.for_each_run(&inner, |cells| placed.extend(cells.map(|cell| (cell, index))));
        }
        placed.sort_unstable();
        grid.starts = vec![0; shape[0] * shape[1] + 1];
        placed.iter().for_each(|(cell, _)| grid.starts[cell + 1] += 1);
        (1..grid.starts.len()).for_each(|cell| grid.starts[cell] += grid.starts[cell - 1]);
        grid.entries = placed.into_iter().map(|(_, index)| entry(index)).collect();
        grid
    }

    /// Adds to `found`, in file order, those in the cells under `area` that are wanted, and those that are in no cell.
    /// Returns how many were not wanted, and how many rows were read.
    #[inline]
    pub fn find<'a>(&'a self, area: &Aabb, is_wanted: impl Fn(&Aabb) -> bool, found: &mut Found<'a>) -> (usize, usize) {
        let (mut seen, mut rows) = (0, 0);
        self.for_each_run(area, |cells| {
            let entries = &self.entries[self.starts[cells.start] as usize..self.starts[cells.end] as usize];
            (seen, rows) = (seen + entries.len(), rows + 1);
            entries.iter().filter(|(_, bounds)| is_wanted(bounds)).for_each(|entry| found.push(entry));
        });
        let passed_over = seen - found.len();
        self.everywhere.iter().for_each(|entry| found.push(entry));
        if found.len() > 1 {
            found.sort_unstable_by_key(|(index, _)| *index);
            found.dedup_by_key(|(index, _)| *index);
        }
        (passed_over, rows)
    }

    /// Visits the cells under `area`, as runs of neighbours in a row.
    #[inline]
    fn for_each_run(&self, area: &Aabb, mut visit: impl FnMut(std::ops::Range<usize>)) {
        let ([columns, rows], (left, width), (top, height)) = (self.shape, self.cells(area, 0), self.cells(area, 1));
        for row in top..top + height {
            let first = (row & (rows - 1)) * columns;
            visit(first + left..first + columns.min(left + width));
            if left + width > columns {
                visit(first..first + left + width - columns);
            }
        }
    }

    /// The first column or row under `area`, and how many there are.
    fn cells(&self, area: &Aabb, axis: usize) -> (usize, usize) {
        let [first, last] = [area.min, area.max].map(|corner| {
            // Rounds down. `floor` is a library call on the oldest processors that Rust builds for.
            let cell = corner[axis] * self.cells_per_pixel;
            i64::from(cell as i32) - i64::from(f64::from(cell as i32) > cell)
        });
        (
            (first & (self.shape[axis] as i64 - 1)) as usize,
            (last - first + 1).clamp(0, self.shape[axis] as i64) as usize,
        )
    }
}
