//! A shape within a box: rows of cells stretched over it.

use super::{Problem, limits};
use crate::geometry::{Aabb, DVec2, dvec2};
use crate::text::{one_line, thousands};

#[derive(Clone, Debug, PartialEq)]
pub struct Mask {
    rows: Vec<String>,
    /// Each unbroken run of solid cells in a row, measured in cells.
    runs: Vec<Aabb>,
}

impl Mask {
    /// No rows is no mask.
    pub(super) fn from_rows(rows: &[&str]) -> Result<Option<Box<Mask>>, Problem> {
        const EXAMPLE: &str = "Give rows of equal length, with # for a solid cell and . for an empty one.";
        let Some(width) = rows.first().map(|row| row.len()) else {
            return Ok(None);
        };
        let mut runs = Vec::new();
        for (index, row) in rows.iter().enumerate() {
            let fault = if let Some(stranger) = row.chars().find(|cell| !"#.".contains(*cell)) {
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
                    let cells = Aabb::from_corner(dvec2(column as f64, index as f64), dvec2(run.len() as f64, 1.0));
                    runs.extend((!run.is_empty()).then_some(cells));
                    column += run.len() + 1;
                }
                continue;
            };
            return Err(Problem::new(format!("row {} of `mask` {fault}", index + 1), EXAMPLE));
        }
        Ok(Some(Box::new(Mask { rows: rows.iter().map(|row| (*row).to_owned()).collect(), runs })))
    }

    pub fn rows(&self) -> &[String] {
        &self.rows
    }

    /// Across and down.
    pub fn cells(&self) -> DVec2 {
        dvec2(self.rows[0].len() as f64, self.rows.len() as f64)
    }

    /// The solid parts of a box. With no mask, that is all of it.
    pub fn parts(mask: Option<&Mask>, bounds: Aabb) -> impl ExactSizeIterator<Item = Aabb> + Clone + use<'_> {
        const WHOLE: &[Aabb] = &[Aabb { min: DVec2::ZERO, max: DVec2::ONE }];
        let (runs, cells) = mask.map_or((WHOLE, DVec2::ONE), |mask| (&mask.runs, mask.cells()));
        let place = move |corner: DVec2| bounds.min + bounds.size() * corner / cells;
        runs.iter().map(move |run| Aabb { min: place(run.min), max: place(run.max) })
    }
}
