//! CSV tile grids: a code in each cell.

mod cells;
mod code;
mod guess;
mod headings;

use super::layout::{Layout, SolidChoice};
use super::meaning::{self, Meaning};
use super::player::USUAL_TILE;
use super::{LevelOptions, listed};
use crate::geometry::DVec2;
use crate::scene::Problem;
use cells::CodeGrid;

pub fn read(text: &str, options: &LevelOptions) -> Result<(Layout, SolidChoice), Problem> {
    let mut cells = CodeGrid::read(text)?;
    let mut layout = Layout { tile: DVec2::splat(options.tile.unwrap_or(USUAL_TILE)), ..Layout::default() };
    if options.tile.is_none() {
        layout.notes.push(format!("Guessed that tiles are {USUAL_TILE} px."));
    }
    layout.notes.extend(headings::remove(&mut cells));
    cells.check_codes()?;

    let named: Option<Vec<String>> =
        options.solid.as_ref().map(|names| names.iter().map(|name| code::code(name)).collect());
    let counts = cells.counts();
    // In Tiled's export -1 is empty, and then 0 is a tile like any other.
    let is_export = cells.find("-1").is_some_and(|id| counts[id] > 0);
    let is_empty = |code: &String| {
        let is_named = named.as_ref().is_some_and(|named| named.contains(code));
        code.is_empty() || !is_named && (code == "-1" || code == "." || code == "0" && !is_export)
    };
    let mut ids: Vec<usize> = (0..counts.len()).filter(|id| counts[*id] > 0 && !is_empty(&cells.codes[*id])).collect();
    ids.sort_by_key(|id| (cells.codes[*id].parse().unwrap_or(i64::MAX), &cells.codes[*id]));
    let mut entry_of = vec![None; counts.len()];
    for (entry, &id) in ids.iter().enumerate() {
        entry_of[id] = Some(entry);
        layout.entries.push(cells.codes[id].clone());
    }

    let marker = ids.iter().position(|id| counts[*id] == 1 && meaning::of(&cells.codes[*id]) == Meaning::Start);
    for (row, line) in cells.rows.iter().enumerate() {
        for (column, &id) in line.cells.iter().enumerate() {
            if let Some(entry) = entry_of[usize::from(id)] {
                layout.add_tile(entry, row as i64, column as i64, DVec2::ZERO)?;
            }
        }
    }
    layout.start = layout.pieces.iter().find(|piece| Some(piece.entry) == marker).map(|piece| piece.bounds.center());

    let choice = match named {
        Some(named) => choose(&named, &mut layout)?,
        None => guess::solid_codes(&layout, is_export, layout.pieces.len() == counts.iter().sum::<usize>()),
    };
    Ok((layout, choice))
}

fn choose(named: &[String], layout: &mut Layout) -> Result<SolidChoice, Problem> {
    let codes = &layout.entries;
    let mut solid = vec![false; codes.len()];
    let mut absent = Vec::new();
    for name in named.iter().filter(|name| !name.is_empty()) {
        let exact = codes.iter().position(|code| code == name);
        match exact.or_else(|| codes.iter().position(|code| code.eq_ignore_ascii_case(name))) {
            Some(entry) => solid[entry] = true,
            None => absent.push(name.as_str()),
        }
    }
    // One list of numbers serves all of a game's levels, though a level may not use them all.
    let mistaken = absent.iter().find(|name| name.parse::<i64>().is_err() || !solid.contains(&true));
    if let Some(name) = mistaken.filter(|_| !codes.is_empty()) {
        return Err(Problem::unknown("code", name, codes.iter().map(String::as_str)));
    }
    if !absent.is_empty() {
        layout.notes.push(format!("Named as solid, but not in this level: {}.", listed(absent.into_iter())));
    }
    Ok(SolidChoice::given(solid))
}
