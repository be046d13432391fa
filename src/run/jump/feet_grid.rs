//! Where the feet have been, as a grid of bits.

use crate::base::geometry::{Aabb, DVec2, dvec2};

pub(super) struct FeetGrid {
    origin: DVec2,
    /// A cell's side, in pixels.
    cell: f64,
    columns: usize,
    rows: usize,
    /// Row after row, each a whole number of words.
    words: Vec<u64>,
}

impl FeetGrid {
    const MOST_CELLS: DVec2 = dvec2(4096.0, 768.0);

    /// The cells are as small as `finest` if the area allows.
    pub fn new(area: Aabb, finest: f64) -> FeetGrid {
        let cell = (area.size() / FeetGrid::MOST_CELLS).max_element().max(finest);
        let size = (area.size() / cell).ceil();
        let (columns, rows) = ((size.x as usize + 1).next_multiple_of(64), size.y as usize + 1);
        FeetGrid { origin: area.min, cell, columns, rows, words: vec![0; rows * columns / 64] }
    }

    /// Marks the cells whose middles are in the box.
    pub fn mark(&mut self, bounds: Aabb) {
        let [min, max] = [bounds.min, bounds.max].map(|corner| (corner - self.origin) / self.cell + 0.5);
        let (first, end) = (min.x as usize, (max.x as usize).min(self.columns));
        if first >= end {
            return;
        }
        for word in first / 64..end.div_ceil(64) {
            let (low, high) = (first.saturating_sub(word * 64), (end - word * 64).min(64));
            let bits = u64::MAX >> (64 - (high - low)) << low;
            for row in min.y as usize..(max.y as usize).min(self.rows) {
                self.words[row * self.columns / 64 + word] |= bits;
            }
        }
    }

    /// Boxes that do not overlap, from the top down. Rows that are alike share their boxes.
    pub fn boxes(&self) -> Vec<Aabb> {
        let rows: Vec<&[u64]> = self.words.chunks(self.columns / 64).collect();
        let corner = |column: usize, row: usize| self.origin + dvec2(column as f64, row as f64) * self.cell;
        let (mut boxes, mut top) = (Vec::new(), 0);
        for alike in rows.chunk_by(|a, b| a == b) {
            let bottom = top + alike.len();
            let edges = edges(alike[0]);
            boxes.extend(edges.chunks(2).map(|run| Aabb { min: corner(run[0], top), max: corner(run[1], bottom) }));
            top = bottom;
        }
        boxes
    }
}

/// The columns at which runs of set bits begin and end, in turn.
fn edges(row: &[u64]) -> Vec<usize> {
    let (mut edges, mut carry) = (Vec::new(), 0);
    for (index, word) in row.iter().chain(&[0]).enumerate() {
        let mut changes = word ^ (word << 1 | carry);
        while changes != 0 {
            edges.push(index * 64 + changes.trailing_zeros() as usize);
            changes &= changes - 1;
        }
        carry = word >> 63;
    }
    edges
}
