//! A spatial grid, so that a big level costs about as much per frame as a small one.
//!
//! Each cell is one bit, set if a platform is in it, so that even a huge level's empty space fits
//! the processor's cache. Only the occupied cells have entries.

use smallvec::SmallVec;

use super::{Budgeted, PlatformBox};
use crate::base::geometry::{Aabb, DVec2, TOLERANCE};

/// A platform over more wide cells than this is not entered in them, but offered to every look-up.
const MOST_CELLS: f64 = 64.0;
/// Bounds the grid's memory. A level that is larger wraps round, so far-apart places share a cell.
const CELLS_PER_PLATFORM: usize = 64;
/// The cells in one [`CellBits`].
const WORD: i64 = 64;

/// Platforms' indices. Most look-ups find few enough to need no heap.
pub(super) type Found = SmallVec<[u32; 8]>;

#[derive(Debug)]
pub(super) struct Grid {
    /// In pixels.
    pub cell_size: f64,
    cells_per_pixel: f64,
    /// Columns and rows are powers of two, so that wrapping round is a bit mask.
    columns: i64,
    rows: i64,
    /// Row after row.
    words: Vec<CellBits>,
    /// The first entry of each occupied cell, in the cells' order, and after those all the others.
    entries: Vec<Entry>,
    /// Platforms that are too big for the cells, or that move.
    pub everywhere: Vec<PlatformBox>,
}

/// 64 neighbouring cells of one row.
#[derive(Clone, Copy, Debug, Default)]
struct CellBits {
    occupied: u64,
    /// The first entry of its first occupied cell.
    first_entry: u32,
}

/// One platform in one cell.
#[derive(Clone, Copy, Debug)]
struct Entry {
    bounds: Aabb,
    platform: u32,
    /// The cell's next entry, or 0 if there is none.
    next: u32,
}

/// What a look-up did besides finding platforms.
#[derive(Default)]
pub(super) struct LookUpCost {
    pub words_read: usize,
    pub ruled_out: usize,
}

/// A rectangle of cells, with its last column and row included.
struct CellRange {
    left: i64,
    right: i64,
    top: i64,
    bottom: i64,
}

impl CellRange {
    #[inline]
    fn under(area: &Aabb, cells_per_pixel: f64) -> CellRange {
        let min = area.min * cells_per_pixel;
        let max = area.max * cells_per_pixel;
        CellRange { left: floor(min.x), right: floor(max.x), top: floor(min.y), bottom: floor(max.y) }
    }

    /// A platform's very edge is left out, so that a tile which lines up with the cells is in only one.
    fn of_platform(platform: &PlatformBox, cells_per_pixel: f64) -> CellRange {
        CellRange::under(&platform.bounds.grown(DVec2::splat(-TOLERANCE)), cells_per_pixel)
    }

    fn count(&self) -> i64 {
        (self.right - self.left + 1) * (self.bottom - self.top + 1)
    }
}

impl Grid {
    pub fn new(bounds: &[Aabb], moving: &[u32]) -> Grid {
        // Nine platforms in ten are no bigger than this, and a wide cell is twice as big.
        let mut sizes: Vec<f64> = bounds.iter().map(|platform| platform.size().max_element()).collect();
        let usual_size = *sizes.select_nth_unstable_by(bounds.len() * 9 / 10, f64::total_cmp).1;
        let wide_cell = (usual_size * 2.0).max(1.0);

        let platforms = (0..).zip(bounds).map(|(index, &bounds)| PlatformBox { index, bounds });
        let (entered, everywhere): (Vec<PlatformBox>, Vec<PlatformBox>) = platforms.partition(|platform| {
            let cells = (platform.bounds.size() / wide_cell + 1.0).element_product();
            cells <= MOST_CELLS && moving.binary_search(&platform.index).is_err()
        });

        // A tile map gets a cell for each tile. Other platforms would each straddle four such cells.
        let tile_cell = usual_size.max(1.0);
        let tile_entries: i64 =
            entered.iter().map(|platform| CellRange::of_platform(platform, tile_cell.recip()).count()).sum();
        let cell_size = if tile_entries < 2 * entered.len() as i64 { tile_cell } else { wide_cell };

        let (columns, rows) = columns_and_rows(&entered, cell_size);
        let mut grid = Grid {
            cell_size,
            cells_per_pixel: cell_size.recip(),
            columns,
            rows,
            words: vec![CellBits::default(); (columns / WORD * rows) as usize],
            entries: Vec::new(),
            everywhere,
        };
        grid.enter(&entered);
        grid
    }

    fn enter(&mut self, platforms: &[PlatformBox]) {
        // Each is a cell's number and a position in `platforms`.
        let mut placed: Vec<(u32, u32)> = Vec::new();
        for (position, platform) in (0..).zip(platforms) {
            let cells = CellRange::of_platform(platform, self.cells_per_pixel);
            for row in cells.top..=cells.bottom {
                for column in cells.left..=cells.right {
                    placed.push((self.cell_number(row, column) as u32, position));
                }
            }
        }
        placed.sort_unstable();

        let cells = || placed.chunk_by(|a, b| a.0 == b.0);
        let occupied_cells = cells().count();
        let mut later_entries = Vec::with_capacity(placed.len() - occupied_cells);
        self.entries.reserve_exact(placed.len());
        for sharers in cells() {
            let cell = i64::from(sharers[0].0);
            let word = &mut self.words[(cell / WORD) as usize];
            if word.occupied == 0 {
                word.first_entry = self.entries.len() as u32;
            }
            word.occupied |= 1 << (cell % WORD);

            let entry = |position: u32, next: u32| {
                let PlatformBox { index, bounds } = platforms[position as usize];
                Entry { bounds, platform: index, next }
            };
            let mut next = 0;
            for &(_, position) in &sharers[1..] {
                later_entries.push(entry(position, next));
                next = (occupied_cells + later_entries.len() - 1) as u32;
            }
            self.entries.push(entry(sharers[0].1, next));
        }
        self.entries.append(&mut later_entries);
    }

    /// Fills `found`, in file order, with the wanted platforms in the cells under `area`, and those that are in no cell.
    #[inline]
    pub fn find(&self, area: &Aabb, is_wanted: impl Fn(&Aabb) -> bool, found: &mut Found) -> LookUpCost {
        let cells = CellRange::under(area, self.cells_per_pixel);
        // Going further would only wrap round to the same cells.
        let right = cells.right.min(cells.left + self.columns - 1);
        let bottom = cells.bottom.min(cells.top + self.rows - 1);

        let mut effort = LookUpCost::default();
        for row in cells.top..bottom + 1 {
            let mut column = cells.left;
            while column <= right {
                let last = right.min(column | (WORD - 1));
                let word = self.word(row, column);
                let mut occupied = word.occupied & bits_between(column, last);
                while occupied != 0 {
                    for platform in self.platforms_in(word, occupied.trailing_zeros()) {
                        if is_wanted(&platform.bounds) {
                            found.push(platform.index);
                        } else {
                            effort.ruled_out += 1;
                        }
                    }
                    // Clears the lowest bit.
                    occupied &= occupied - 1;
                }
                effort.words_read += 1;
                column = last + 1;
            }
        }
        for platform in &self.everywhere {
            found.push(platform.index);
        }
        if found.len() > 1 {
            found.sort_unstable();
            found.dedup();
        }
        effort
    }

    /// Whether a box this big, in pixels, lies over each cell at most once.
    #[inline]
    pub fn spans(&self, size: DVec2) -> bool {
        let cells = size * self.cells_per_pixel + 2.0;
        cells.x < self.columns as f64 && cells.y < self.rows as f64
    }

    /// Visits the platforms in the cells that a box passes over: row by row, and along each row, in
    /// the order that it reaches them. `visit` returns the share of the move that still matters,
    /// and cells that the box reaches later than that are left out. Returns how many words were read.
    #[inline]
    pub fn walk(
        &self,
        center: DVec2,
        half: DVec2,
        travel: DVec2,
        mut until: f64,
        mut visit: impl FnMut(PlatformBox) -> Budgeted<f64>,
    ) -> Budgeted<usize> {
        // The walk is measured in cells, and mirrored so that it always goes right and down.
        // Mirroring turns cell n into -n - 1, which flips every bit of n.
        let way = DVec2::ONE.copysign(travel);
        let mirror_x = -i64::from(travel.x.is_sign_negative());
        let mirror_y = -i64::from(travel.y.is_sign_negative());
        let back = (center * way - half) * self.cells_per_pixel;
        let front = (center * way + half) * self.cells_per_pixel;
        let speed = travel.abs() * self.cells_per_pixel;
        // A level move gets a huge but finite time for each row, so that no product below is NaN.
        let time_per_row = 1.0 / (speed.y + 1e-100);

        let mut words_read = 0;
        let mut row = floor(back.y);
        while row as f64 <= front.y + speed.y * until {
            let enters_row = ((row as f64 - front.y) * time_per_row).max(0.0);
            let leaves_row = ((row as f64 + 1.0 - back.y) * time_per_row).min(until);
            let mut column = floor(back.x + speed.x * enters_row);
            let mut last_column = floor(front.x + speed.x * leaves_row);
            while column <= last_column {
                let last_in_word = last_column.min(column | (WORD - 1));
                let word = self.word(row ^ mirror_y, column ^ mirror_x);
                let occupied = word.occupied & bits_between(column ^ mirror_x, last_in_word ^ mirror_x);
                words_read += 1;
                if occupied == 0 {
                    column = last_in_word + 1;
                    continue;
                }
                let nearest = if mirror_x == 0 { occupied.trailing_zeros() } else { occupied.ilog2() };
                for platform in self.platforms_in(word, nearest) {
                    until = visit(platform)?;
                }
                let place_in_word = (i64::from(nearest) ^ mirror_x) & (WORD - 1);
                column = (column & !(WORD - 1)) + place_in_word + 1;
                last_column = last_column.min(floor(front.x + speed.x * until));
            }
            row += 1;
        }
        Ok(words_read)
    }

    #[inline]
    fn cell_number(&self, row: i64, column: i64) -> usize {
        ((row & (self.rows - 1)) * self.columns + (column & (self.columns - 1))) as usize
    }

    #[inline]
    fn word(&self, row: i64, column: i64) -> CellBits {
        self.words[self.cell_number(row, column) / WORD as usize]
    }

    /// `bit` must be one of the word's occupied cells.
    #[inline]
    fn platforms_in(&self, word: CellBits, bit: u32) -> impl Iterator<Item = PlatformBox> {
        let cells_before = (word.occupied & ((1 << bit) - 1)).count_ones();
        let first = &self.entries[(word.first_entry + cells_before) as usize];
        std::iter::successors(Some(first), |entry| (entry.next != 0).then(|| &self.entries[entry.next as usize]))
            .map(|entry| PlatformBox { index: entry.platform, bounds: entry.bounds })
    }
}

/// Enough to cover the platforms, unless that would take too much memory.
fn columns_and_rows(platforms: &[PlatformBox], cell_size: f64) -> (i64, i64) {
    let extent = Aabb::enclosing(platforms.iter().map(|platform| platform.bounds));
    let needed = extent.map_or(DVec2::ONE, |extent| extent.size() / cell_size + 2.0);
    let mut columns = (needed.x as u64).next_power_of_two().max(WORD as u64);
    let mut rows = (needed.y as u64).next_power_of_two().max(WORD as u64);
    let most_cells = (CELLS_PER_PLATFORM * platforms.len()).max(1 << 17) as u64;
    while columns * rows > most_cells {
        if rows > columns {
            rows /= 2;
        } else {
            columns /= 2;
        }
    }
    (columns as i64, rows as i64)
}

/// The bits for two columns of one word, given in either order, and for those between them.
#[inline]
fn bits_between(a: i64, b: i64) -> u64 {
    let low = a.min(b) & (WORD - 1);
    let high = a.max(b) & (WORD - 1);
    (u64::MAX << low) & (u64::MAX >> (WORD - 1 - high))
}

/// `f64::floor` is a library call on the oldest processors that Rust builds for. Going through
/// `i32` keeps an endless area to a range whose length cannot overflow.
#[inline]
fn floor(value: f64) -> i64 {
    let cut = value as i32;
    i64::from(cut) - i64::from(f64::from(cut) > value)
}
