//! Grids written in a program: lists of strings or of numbers, and strings of several lines.

mod literal;
mod scan;

pub use scan::Findings;

use super::cells::CodeGrid;
use super::{CellSheet, drawing, lines};
use crate::base::Problem;
use crate::scene::levels::size;
use crate::scene::levels::tokens::SourceCode;
use crate::scene::limits;
use literal::{Literal, LiteralRow};

pub fn find(source: &SourceCode) -> Result<Findings<'_>, Problem> {
    let text = source.text();
    // Most grids have neither, and need not be scanned.
    if !text.contains(['[', '{', '(', '"', '\'']) {
        return Ok(Findings::default());
    }
    size::check("rows", text.trim_end().lines().count(), limits::PLATFORMS)?;
    size::check("cells", text.bytes().filter(|byte| *byte == b',').count(), size::CELLS)?;
    scan::scan(source)
}

pub fn read(Findings { literals, tile }: Findings<'_>, wanted: Option<&str>) -> Result<CellSheet, Problem> {
    let offers: Vec<_> = literals.iter().map(|literal| (literal.name.as_str(), literal.likelihood())).collect();
    let choice = super::choice::choose(&offers, wanted)?;
    let literal = &literals[choice.index];
    if let Some(line) = literal.computed {
        return Err(Problem::new(
            format!("the row on line {line} is not written out in full, and the program is never run"),
            "Check its quotes and write each cell out, or make the game print its rows and paste those.",
        ));
    }
    size::check("rows", literal.rows.len(), limits::PLATFORMS)?;
    size::check("cells", literal.rows.iter().map(|(_, row)| row.width()).sum(), size::CELLS)?;
    let (cells, is_drawing) = cells_of(literal)?;
    let tile = tile.map(|(name, tile)| (name.to_owned(), tile));
    Ok(CellSheet { cells, is_drawing, notes: Vec::new(), choice, tile })
}

fn cells_of(literal: &Literal<'_>) -> Result<(CodeGrid, bool), Problem> {
    let numbered = literal.rows.iter().map(|(line, _)| *line).zip(literal.texts());
    if literal.texts().count() == literal.rows.len() {
        if !lines::are_separated(literal.texts()) {
            return Ok((drawing::cells(&numbered.collect::<Vec<_>>())?, true));
        }
        let mut cells = CodeGrid::read(&literal.texts().collect::<Vec<_>>().join("\n"))?;
        for (row, (line, _)) in cells.rows.iter_mut().zip(numbered) {
            row.line = line;
        }
        cells.check_codes()?;
        return Ok((cells, false));
    }
    let mut cells = CodeGrid::new();
    for (line, row) in &literal.rows {
        match row {
            LiteralRow::Text(text) => cells.add_row(*line, drawing::characters(text))?,
            LiteralRow::Cells(row) => cells.add_row(*line, row.iter().map(|cell| spelling(cell)))?,
        }
    }
    cells.check_codes()?;
    let is_drawing = cells.codes.iter().all(|code| code.chars().count() <= 1);
    Ok((cells, is_drawing))
}

fn spelling(cell: &str) -> &str {
    match cell {
        "None" | "null" | "False" | "false" => "",
        "True" | "true" => "1",
        _ => cell,
    }
}
