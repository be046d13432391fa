//! ASCII maps and rows of digits: each character is a cell, and so is a space.

use std::collections::BTreeSet;

use super::cells::CodeGrid;
use super::{CellSheet, choice, headings, lines};
use crate::base::Problem;
use crate::base::text::one_line;
use crate::scene::levels::size;
use crate::scene::limits;

/// A line's number, from 1, and its text.
type Line<'a> = (usize, &'a str);

/// Of the lines of text that are skipped, this many get a note.
const MOST_NOTES: usize = 5;

/// A file may hold several maps, each under its title.
pub fn read(text: &str, wanted: Option<&str>) -> Result<CellSheet, Problem> {
    let text = text.trim_end();
    size::check("rows", text.lines().count(), limits::PLATFORMS)?;
    size::check("cells", text.lines().map(|line| line.trim_end().chars().count()).sum(), size::CELLS)?;
    size::check(
        "tiles",
        text.chars().filter(|c| !matches!(c, ' ' | '.' | '0' | '-' | '_' | '\n')).count(),
        size::PIECES,
    )?;
    let lines: Vec<Line<'_>> = (1..).zip(text.lines()).collect();
    let is_text = text_lines(&lines);
    let is_filled = |line: &Line<'_>| !line.1.trim().is_empty();

    let (mut maps, mut start): (Vec<(String, &[Line<'_>])>, usize) = (Vec::new(), 0);
    for rows in lines.split(|(number, _)| is_text[number - 1]) {
        if rows.iter().any(is_filled) {
            let title = start.checked_sub(1).map(|above: usize| lines[above].1);
            // One empty line under a title is spacing, and any more are sky.
            let rows = if title.is_some() && rows[0].1.is_empty() { &rows[1..] } else { rows };
            let name = title.unwrap_or_default().trim_matches(|c: char| !c.is_alphanumeric());
            maps.push((one_line(name, 40), rows));
        }
        start += rows.len() + 1;
    }
    if maps.is_empty() {
        return Err(super::no_grid());
    }
    size::check("grids", maps.len(), size::ENTRIES)?;
    let size = |rows: &[Line<'_>]| rows.iter().skip(1).map(|(_, row)| row.trim_end().len()).sum();
    let offers: Vec<(&str, usize)> = maps.iter().map(|(name, rows)| (name.as_str(), size(rows))).collect();
    let choice = choice::choose(&offers, wanted)?;
    let rows = maps[choice.index].1;
    check_unwrapped(rows)?;

    let skipped = lines.iter().filter(|(number, _)| is_text[number - 1] && maps.len() == 1).take(MOST_NOTES);
    let notes = skipped.map(|(number, line)| headings::skipped(*number, line)).collect();
    Ok(CellSheet { cells: cells(rows)?, is_drawing: true, notes, choice, tile: None })
}

/// Which lines are titles, footers or a key, and not rows.
fn text_lines(lines: &[Line<'_>]) -> Vec<bool> {
    let rows = lines::sample(lines.iter().map(|(_, line)| *line).filter(|line| !lines::has_word(line)));
    let tiles: BTreeSet<char> = rows.iter().flat_map(|row| row.chars()).collect();
    let widths: BTreeSet<usize> = rows.iter().map(|row| row.chars().count()).collect();
    let is_tile = |c: char| c != ' ' && tiles.contains(&c);
    let reads_as_text = |line: &str| {
        let fits = widths.contains(&line.chars().count()) && line.starts_with(is_tile) && line.ends_with(is_tile);
        let is_foreign = |word: &str| word.chars().filter(|c| !tiles.contains(c)).count() >= 2;
        line.starts_with("```")
            || lines::words(line).any(is_foreign) && (!fits || line.starts_with(char::is_alphabetic))
    };
    let mut is_text: Vec<bool> = lines.iter().map(|(_, line)| reads_as_text(line.trim_end())).collect();
    // Amid rows, and indented, it is a row whose tiles happen to spell something.
    for at in 1..lines.len().saturating_sub(1) {
        let is_row = |at: usize| !is_text[at] && !lines[at].1.trim().is_empty();
        if lines[at].1.starts_with(' ') && is_row(at - 1) && is_row(at + 1) {
            is_text[at] = false;
        }
    }
    // Some games put the width and height first.
    if let Some((_, first)) = lines.first() {
        let sizes: Vec<Option<usize>> = first.split_whitespace().take(3).map(|word| word.parse().ok()).collect();
        is_text[0] |= sizes.len() == 2 && !sizes.contains(&None) && sizes.contains(&Some(lines.len() - 1));
    }
    is_text
}

/// Refuses rows that are still in their quotes or brackets, which come here only if they could not be read as a list.
fn check_unwrapped(rows: &[Line<'_>]) -> Result<(), Problem> {
    let filled = rows.iter().filter(|(_, row)| !row.trim().is_empty());
    let mut wrapped = filled.clone().filter(|(_, row)| row.trim_start().starts_with(['"', '\'', '“', '‘', '[', '{']));
    if 2 * wrapped.clone().count() >= filled.count()
        && let Some((number, _)) = wrapped.next()
    {
        return Err(Problem::new(
            format!("line {number} starts with a quote or a bracket, but no whole list of rows was found"),
            "Copy at least two whole rows, each with both of its quotes or brackets.",
        ));
    }
    Ok(())
}

pub fn cells(rows: &[Line<'_>]) -> Result<CodeGrid, Problem> {
    let mut rows: Vec<Line<'_>> = rows.iter().map(|(number, row)| (*number, row.trim_end())).collect();
    let filled = || rows.iter().map(|(_, row)| *row).filter(|row| !row.is_empty());
    let ends_in_commas = filled().count() > 1 && filled().rev().skip(1).all(|row| row.ends_with(','));
    // Where the empty cells are spelt out, blank lines and a margin are only layout.
    let spells_out_air =
        filled().all(|row| !row.trim_start().contains(' ')) && filled().any(|row| row.contains(['.', '0']));
    let indent = |row: &str| row.len() - row.trim_start_matches([' ', '\t']).len();
    let tabs = |row: &str| row.len() - row.trim_start_matches('\t').len();
    let margin = filled().map(|row| if spells_out_air { indent(row) } else { tabs(row) }).min().unwrap_or(0);
    rows.retain(|(_, row)| !(spells_out_air && row.is_empty()));
    let mut grid = CodeGrid::new();
    for (number, row) in rows {
        let row = row.get(margin..).unwrap_or_default();
        grid.add_row(number, characters(row.strip_suffix(',').filter(|_| ends_in_commas).unwrap_or(row)))?;
    }
    Ok(grid)
}

pub fn characters(row: &str) -> impl Iterator<Item = &str> {
    // These take no room: an emoji's variation selector, a zero-width space and a byte-order mark.
    row.matches(|c: char| !matches!(c, '\u{fe0f}' | '\u{200b}' | '\u{feff}'))
}
