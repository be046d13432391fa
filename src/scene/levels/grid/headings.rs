//! Removes what people put around a grid: a title, column names, a footer and spacing.

use super::cells::{BLANK, CodeGrid, GridRow};
use crate::base::text::{one_line, parse_number};
use crate::scene::levels::meaning::{self, Meaning};

/// A shorter row that counts upwards may well be tiles.
const FEWEST_NUMBERED_COLUMNS: usize = 8;
/// Lines of text at each end. A file with more is not a grid with a title.
const MOST_LINES: usize = 10;

/// Removes the lines of text above and below the grid, and returns a note on each.
pub fn remove(cells: &mut CodeGrid) -> Vec<String> {
    let counts = cells.counts();
    let CodeGrid { codes, rows, .. } = cells;
    let note = |row: &GridRow| {
        let text: Vec<&str> = row.filled().take(40).map(|id| codes[id].as_str()).collect();
        skipped(row.line, &text.join(" "))
    };
    let mut notes = Vec::new();
    let filled: Vec<usize> = (0..rows.len()).filter(|at| !rows[*at].is_blank()).collect();
    let mut body = filled.as_slice();
    let mut first = 0;
    while let [at, _, ..] = body
        && notes.len() < MOST_LINES
        && (is_text(&rows[*at], codes, &counts) || is_header(&rows[*at], codes, &counts))
    {
        notes.push(note(&rows[*at]));
        first = at + 1 + rows[at + 1..].iter().take_while(|row| row.is_blank() && row.cells.len() <= 1).count();
        body = &body[1..];
    }
    while let [.., _, at] = body
        && notes.len() < 2 * MOST_LINES
        && is_text(&rows[*at], codes, &counts)
    {
        notes.push(note(&rows[*at]));
        body = &body[..body.len() - 1];
    }
    rows.truncate(body.last().map_or(0, |last| last + 1));
    rows.drain(..first);
    notes.extend(remove_spacing(cells));
    notes
}

pub fn skipped(line: usize, text: &str) -> String {
    format!("Skipped line {line}, which is not tiles: \"{}\".", one_line(text.trim(), 40))
}

/// Words that start at the left edge and that the grid does not use as codes.
fn is_text(row: &GridRow, codes: &[String], counts: &[usize]) -> bool {
    let Some(&first) = row.cells.first() else { return false };
    let code = &codes[usize::from(first)];
    // The fence around a grid copied from a chat or a web page.
    if code.starts_with("```") {
        return true;
    }
    if counts[usize::from(first)] > 1 || !code.contains(char::is_alphabetic) {
        return false;
    }
    let filled = row.filled().count();
    let is_phrase = code.contains([' ', ':']) && filled <= 3;
    let is_word = code.chars().count() > 3 && filled == 1 && meaning::of(code) == Meaning::Unknown;
    is_phrase || is_word
}

/// A name or a running number over each column.
fn is_header(row: &GridRow, codes: &[String], counts: &[usize]) -> bool {
    let filled = row.filled().count();
    let is_name = |id: usize| counts[id] == 1 && parse_number(&codes[id]).is_none();
    let counts_from = |first: usize| row.filled().zip(first..).all(|(id, number)| codes[id].parse() == Ok(number));
    filled >= 3 && filled + 1 >= row.cells.len() && row.filled().all(is_name)
        || filled >= FEWEST_NUMBERED_COLUMNS && (counts_from(0) || counts_from(1))
}

/// Where empty cells are spelt out, a blank row is spacing and not air.
fn remove_spacing(cells: &mut CodeGrid) -> Option<String> {
    let counts = cells.counts();
    let has_empty_code = ["0", "-1", "."].iter().any(|code| cells.find(code).is_some_and(|id| counts[id] > 0));
    let has_gap = |row: &GridRow| row.cells.windows(2).any(|pair| pair[0] == BLANK && pair[1] != BLANK);
    let rows = &mut cells.rows;
    if !has_empty_code || rows.iter().any(has_gap) {
        return None;
    }
    rows.drain(..rows.iter().take_while(|row| row.is_blank()).count());
    let first = rows.iter().find(|row| row.is_blank())?.line;
    rows.retain(|row| !row.is_blank());
    Some(format!("Skipped the blank lines inside the grid, from line {first}: put a code in one to keep it as a row."))
}
