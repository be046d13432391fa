//! Tile grids as text: CSV, ASCII maps, and lists in source code.

mod cells;
mod choice;
mod code;
mod drawing;
mod guess;
mod headings;
mod letters;
mod lines;
mod source;

pub use choice::{GridChoice, choose};
pub use lines::{could_be_grid, has_word};

use super::LevelOptions;
use super::boxes::BoxLists;
use super::layout::{Layout, SolidChoice, listing_order};
use super::meaning::{self, Meaning};
use super::player::USUAL_TILE;
use super::tokens::SourceCode;
use crate::base::Problem;
use crate::base::geometry::DVec2;
use crate::scene::{Legend, Piece, PieceName};
use cells::CodeGrid;

/// A grid's codes, in whichever form they were written.
struct CellSheet {
    cells: CodeGrid,
    /// Whether each code is one character, chosen for its look or its initial.
    is_drawing: bool,
    notes: Vec<String>,
    choice: GridChoice,
    /// The constant in a source file that gives the size of a tile, and its value.
    tile: Option<(String, f64)>,
}

/// Whether source code holds a level. Text that is too large to search counts, so that reading it says so.
pub fn holds_literal(text: &str) -> bool {
    let code = SourceCode::new(text);
    !source::find(&code).is_ok_and(|found| found.literals.is_empty()) || BoxLists::find(&code).is_some()
}

pub fn no_grid() -> Problem {
    Problem::new(
        "no grid of tiles or list of boxes was found in this text, and it is not a scene",
        "A level is two or more rows of characters or numbers, or boxes such as `Rect(0, 560, 800, 40)`. \
         If the game loads its level from another file, open that one.",
    )
}

/// A grid that is not in source code.
fn bare_sheet(text: &str, wanted: Option<&str>) -> Result<CellSheet, Problem> {
    if !lines::are_separated(text.lines()) {
        return drawing::read(text, wanted);
    }
    if wanted.is_some() {
        return Err(Problem::new("`--grid` picks one of several grids, and this file has one", "Leave it out."));
    }
    let mut cells = CodeGrid::read(text)?;
    let notes = headings::remove(&mut cells);
    cells.check_codes()?;
    Ok(CellSheet { cells, is_drawing: false, notes, choice: GridChoice::default(), tile: None })
}

pub fn read(text: &str, options: &LevelOptions) -> Result<(Layout, SolidChoice), Problem> {
    let (code, wanted) = (SourceCode::new(text), options.grid.as_deref());
    let found = source::find(&code)?;
    let CellSheet { cells, is_drawing, notes, choice, tile } = if !found.literals.is_empty() {
        source::read(found, wanted)?
    } else if let Some(lists) = BoxLists::find(&code) {
        return lists.read(options);
    } else {
        bare_sheet(text, wanted)?
    };
    let (size, note) = match (options.tile, tile) {
        (Some(size), _) => (size, None),
        (None, Some((name, size))) => (size, Some(format!("Took the tiles' size, {size} px, from {name}."))),
        (None, None) => (USUAL_TILE, Some(format!("Guessed that tiles are {USUAL_TILE} px."))),
    };
    let notes = note.into_iter().chain(notes).chain(choice.note()).collect();
    let mut layout = Layout { tile: DVec2::splat(size), notes, grids: choice, ..Layout::default() };

    let named: Option<Vec<String>> =
        options.solid.as_ref().map(|names| names.iter().map(|name| code::code(name)).collect());
    let counts = cells.counts();
    // In Tiled's export -1 is empty, and then 0 is a tile like any other.
    let is_export = cells.find("-1").is_some_and(|id| counts[id] > 0);
    let air = letters::air(&cells, &counts).filter(|_| is_drawing).map(|id| &cells.codes[id]);
    layout.notes.extend(air.map(|air| format!("Guessed that {air} is empty.")));
    let is_empty = |code: &String| {
        let is_named = named.as_ref().is_some_and(|named| named.contains(code));
        code.is_empty() || !is_named && (code == "-1" || code == "." || code == "0" && !is_export || Some(code) == air)
    };
    let mut ids: Vec<usize> = (0..counts.len()).filter(|id| counts[*id] > 0 && !is_empty(&cells.codes[*id])).collect();
    ids.sort_by_key(|id| listing_order(&cells.codes[*id]));
    let mut entry_of = vec![None; counts.len()];
    for (entry, &id) in ids.iter().enumerate() {
        entry_of[id] = Some(entry);
        layout.entries.push(cells.codes[id].clone());
    }

    // Different letters of another encoding would all be taken for this one code.
    if let Some(code) = layout.entries.iter().find(|code| code.contains(char::REPLACEMENT_CHARACTER)) {
        let what = format!("the code `{code}` has a letter that was not saved as UTF-8");
        return Err(Problem::new(what, "Save the file again as UTF-8, which Excel calls CSV UTF-8."));
    }

    let marker = ids.iter().position(|id| counts[*id] == 1 && meaning::of(&cells.codes[*id]) == Meaning::Start);
    for (row, line) in (0..).zip(&cells.rows) {
        for (column, &id) in (0..).zip(&line.cells) {
            if let Some(entry) = entry_of[usize::from(id)] {
                let bounds = Legend::cell(layout.tile, row, column);
                layout.add(Piece { entry, label: PieceName::Tile { row, column }, bounds })?;
            }
        }
    }

    let has_letters = is_drawing && layout.entries.iter().any(|code| code.parse::<u8>().is_err());
    let is_full = !has_letters && layout.pieces.len() == counts.iter().sum::<usize>();
    let choice = match named {
        Some(named) => layout.named_solid(&named, "code")?,
        None if has_letters && let Some(choice) = letters::solid_codes(&layout) => choice,
        None => guess::solid_codes(&layout, is_export, is_full),
    };
    let marker = marker.or_else(|| letters::start(&layout, &choice.solid).filter(|_| has_letters));
    layout.start = layout.pieces.iter().find(|piece| Some(piece.entry) == marker).map(|piece| piece.bounds.center());
    Ok((layout, choice))
}
