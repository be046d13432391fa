//! Splits CSV text into rows of codes, however it was saved.

use std::collections::BTreeMap;

use super::code::code;
use super::lines::has_word;
use crate::base::Problem;
use crate::base::text::{one_line, parse_number};
use crate::scene::levels::size;
use crate::scene::limits;

/// The signs that may part cells. Where two are equally common the later wins, since `1,0;2,0` has decimal commas.
pub const SEPARATORS: [char; 4] = ['|', ',', '\t', ';'];
/// The id of the blank code.
pub const BLANK: u16 = 0;

const WHOLE_ROW: (&str, &str) =
    ("could be one tile or a row of them, as it has no separators", "Put a comma between the cells.");

pub struct CodeGrid {
    /// Each different code, by id.
    pub codes: Vec<String>,
    pub rows: Vec<GridRow>,
    /// The id of each spelling met so far, so that it is tidied only once.
    ids: BTreeMap<String, u16>,
}

pub struct GridRow {
    /// The row's line in the file, from 1.
    pub line: usize,
    pub cells: Vec<u16>,
}

impl GridRow {
    pub fn filled(&self) -> impl Iterator<Item = usize> + Clone {
        self.cells.iter().filter(|id| **id != BLANK).map(|id| usize::from(*id))
    }

    pub fn is_blank(&self) -> bool {
        self.filled().next().is_none()
    }
}

impl CodeGrid {
    pub fn read(text: &str) -> Result<CodeGrid, Problem> {
        let text = text.trim_end();
        size::check("rows", text.lines().count(), limits::PLATFORMS)?;
        // Excel may name the separator on a line of its own.
        let skipped = usize::from(text.trim_start_matches('"').starts_with("sep="));
        let lines = || text.lines().skip(skipped);
        let separator = separator(lines());
        let cell_count = match separator {
            b' ' => text.split_whitespace().take(size::CELLS + 1).count(),
            _ => text.bytes().filter(|byte| *byte == separator).count(),
        };
        size::check("cells", cell_count, size::CELLS)?;

        let mut even = String::with_capacity(text.len());
        for line in lines() {
            let words = (separator == b' ').then(|| line.split_whitespace().collect::<Vec<_>>().join(" "));
            let line = words.as_deref().unwrap_or(line);
            // The reader would drop an empty line, which here is a row of air.
            even.extend([if line.is_empty() { "\"\"" } else { line }, "\n"]);
        }
        let mut reader = csv::ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .delimiter(separator)
            .from_reader(even.as_bytes());
        let mut grid = CodeGrid::new();
        for (index, record) in reader.records().enumerate() {
            let line = skipped + index + 1;
            let record = record.map_err(|error| Problem::new(error.to_string(), "Save the file again as CSV."))?;
            if record.iter().any(|cell| cell.contains('\n')) {
                let what = format!("a quote opened on line {line} is not closed on it");
                return Err(Problem::new(what, "Close the quote, or remove it."));
            }
            grid.add_row(line, record.iter().map(str::trim))?;
        }
        Ok(grid)
    }

    pub fn new() -> CodeGrid {
        CodeGrid { codes: vec![String::new()], rows: Vec::new(), ids: BTreeMap::new() }
    }

    pub fn add_row<'a>(&mut self, line: usize, cells: impl Iterator<Item = &'a str>) -> Result<(), Problem> {
        let cells = cells.map(|cell| self.id(cell)).collect::<Result<_, _>>()?;
        self.rows.push(GridRow { line, cells });
        Ok(())
    }

    fn id(&mut self, spelling: &str) -> Result<u16, Problem> {
        if let Some(id) = self.ids.get(spelling) {
            return Ok(*id);
        }
        size::check("different codes", self.ids.len() + 1, size::ENTRIES)?;
        let code = code(spelling);
        let id = self.find(&code).unwrap_or_else(|| {
            self.codes.push(code);
            self.codes.len() - 1
        }) as u16;
        self.ids.insert(spelling.to_owned(), id);
        Ok(id)
    }

    pub fn find(&self, code: &str) -> Option<usize> {
        self.codes.iter().position(|known| known == code)
    }

    /// The number of cells that hold each code.
    pub fn counts(&self) -> Vec<usize> {
        let mut counts = vec![0; self.codes.len()];
        for id in self.rows.iter().flat_map(|row| &row.cells) {
            counts[usize::from(*id)] += 1;
        }
        counts
    }

    /// Refuses a cell that could be read in more than one way.
    pub fn check_codes(&self) -> Result<(), Problem> {
        let is_one_column = self.rows.iter().all(|row| row.cells.len() <= 1);
        let faults: Vec<_> = self.codes.iter().map(|code| fault(code, is_one_column)).collect();
        let counts = self.counts();
        for row in &self.rows {
            let is_whole_row = |id: usize| {
                let code = &self.codes[id];
                row.cells.len() == 1 && counts[id] == 1 && code.chars().count() > 3 && !has_word(code)
            };
            let fault = |id: usize| faults[id].or(is_whole_row(id).then_some(WHOLE_ROW));
            if let Some((id, (fault, remedy))) = row.filled().find_map(|id| Some((id, fault(id)?))) {
                let what = format!("`{}` on line {} {fault}", one_line(&self.codes[id], 40), row.line);
                return Err(Problem::new(what, remedy));
            }
        }
        Ok(())
    }
}

fn fault(code: &str, is_one_column: bool) -> Option<(&'static str, &'static str)> {
    let is_several_numbers = code.contains(' ') && code.split_whitespace().all(|word| word.parse::<i64>().is_ok());
    if code.contains(['[', ']', '{', '}']) || code.len() > 1 && code.contains(['"', '(', ')']) {
        Some((
            "has a bracket or a quote in it, but no whole list of rows was found",
            "Copy at least two whole rows, each with both of its brackets, or remove them all.",
        ))
    } else if code.len() > 1 && code.contains(SEPARATORS) || is_several_numbers {
        Some(("could be one cell or several, as the file mixes separators", "Use the same separator throughout."))
    } else if is_one_column && code.chars().count() > 2 {
        Some(WHOLE_ROW)
    } else if parse_number(code).is_some_and(|number| number.is_finite() && number.fract() != 0.0) {
        Some(("is not a tile code", "Use whole numbers, letters or words, or check that the file is a tile grid."))
    } else {
        None
    }
}

/// The separator on the most lines, so that a title cannot outvote the grid. Failing that, a space.
fn separator<'a>(lines: impl Iterator<Item = &'a str> + Clone) -> u8 {
    // A tab beside another separator is only padding.
    let is_padded = |line: &str| [",\t", "\t,", ";\t", "\t;"].iter().any(|pair| line.contains(pair));
    let votes = |separator: char| {
        lines.clone().filter(|line| line.contains(separator) && !(separator == '\t' && is_padded(line))).count()
    };
    let best = SEPARATORS.into_iter().map(|separator| (votes(separator), separator)).max_by_key(|(votes, _)| *votes);
    best.filter(|(votes, _)| *votes > 0).map_or(b' ', |(_, separator)| separator as u8)
}
