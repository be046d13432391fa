//! A shape within a box: rows of cells stretched over it.

use std::sync::Arc;

use super::limits;
use crate::base::Problem;
use crate::base::geometry::{Aabb, DVec2, dvec2};
use crate::base::text::{one_line, thousands};

/// A mask is kept small, and shared by its clones, since a file may hold thousands of the largest.
#[derive(Clone, Debug, PartialEq)]
pub struct Mask {
    /// The cells, row after row.
    cells: Arc<str>,
    width: usize,
    runs: Arc<[Run]>,
}

/// An unbroken run of solid cells in a row. [`limits::MASK_CELLS`] keeps these within 16 bits.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Run {
    row: u16,
    first: u16,
    last: u16,
}

impl Mask {
    /// The mask that these rows draw, or `None` for no rows.
    pub(super) fn from_rows(rows: &[&str]) -> Result<Option<Box<Mask>>, Problem> {
        const EXAMPLE: &str = "Give rows of equal length, with # for a solid cell and . for an empty one.";
        let Some(width) = rows.first().map(|row| row.len()) else {
            return Ok(None);
        };
        let mut runs = Vec::new();
        for (index, row) in rows.iter().enumerate() {
            let fault = if let Some(stranger) = row.chars().find(|cell| !matches!(cell, '#' | '.')) {
                format!("has the cell `{}`", one_line(&stranger.to_string(), 2))
            } else if row.is_empty() {
                "is empty".to_owned()
            } else if row.len() != width {
                format!("is {} long, and row 1 is {width}", row.len())
            } else if width * rows.len() > limits::MASK_CELLS {
                format!("makes it pass the limit of {} cells", thousands(limits::MASK_CELLS as u64))
            } else {
                let mut column = 0;
                for run in row.split('.') {
                    if !run.is_empty() {
                        runs.push(Run {
                            row: index as u16,
                            first: column as u16,
                            last: (column + run.len() - 1) as u16,
                        });
                    }
                    column += run.len() + 1;
                }
                continue;
            };
            return Err(Problem::new(format!("row {} of `mask` {fault}", index + 1), EXAMPLE));
        }
        Ok(Some(Box::new(Mask { cells: rows.concat().into(), width, runs: runs.into() })))
    }

    pub fn rows(&self) -> impl Iterator<Item = &str> {
        (0..self.cells.len()).step_by(self.width).map(|start| &self.cells[start..start + self.width])
    }

    /// The number of cells across and down.
    pub fn cells(&self) -> DVec2 {
        dvec2(self.width as f64, (self.cells.len() / self.width) as f64)
    }

    /// The solid parts of a box. With no mask, that is all of it.
    pub fn parts(mask: Option<&Mask>, bounds: Aabb) -> impl ExactSizeIterator<Item = Aabb> + Clone + use<'_> {
        const WHOLE: &[Run] = &[Run { row: 0, first: 0, last: 0 }];
        let (runs, cells) = mask.map_or((WHOLE, DVec2::ONE), |mask| (&mask.runs, mask.cells()));
        let place = move |corner: DVec2| bounds.min + bounds.size() * corner / cells;
        runs.iter().map(move |run| Aabb {
            min: place(dvec2(run.first.into(), run.row.into())),
            max: place(dvec2(run.last.into(), run.row.into()) + DVec2::ONE),
        })
    }
}
