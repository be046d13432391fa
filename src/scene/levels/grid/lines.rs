//! Tells lines of words, lines of separated cells and lines of a drawing apart.

use std::collections::BTreeSet;

use super::cells::SEPARATORS;

/// The lines, and the characters of each, that a judgement is made on.
const SAMPLE_LINES: usize = 300;
const SAMPLE_WIDTH: usize = 4_000;

pub fn sample<'a>(lines: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let filled = lines.map(str::trim_end).filter(|line| !line.is_empty() && !line.starts_with("```"));
    filled.take(SAMPLE_LINES).map(|line| &line[..line.floor_char_boundary(SAMPLE_WIDTH)]).collect()
}

/// Runs of letters that read as words, which `XXXX`, `PEC` and `xoxo` do not.
pub fn words(line: &str) -> impl Iterator<Item = &str> {
    let line = &line[..line.floor_char_boundary(SAMPLE_WIDTH)];
    line.split(|c: char| !c.is_alphabetic()).filter(|run| {
        let is_long = run.len() >= 4 || run.chars().any(char::is_lowercase) || *run == "MAP";
        let is_spoken = run.contains(|c: char| "aeiouyAEIOUY".contains(c) || !c.is_ascii());
        is_long && is_spoken && run.chars().collect::<BTreeSet<_>>().len() >= 3 && !has_triple(run)
    })
}

pub fn has_word(line: &str) -> bool {
    words(line).next().is_some()
}

/// Whether text has the same mark three times running, as a floor has and a code does not.
fn has_triple(text: &str) -> bool {
    let triples = text.chars().zip(text.chars().skip(1)).zip(text.chars().skip(2));
    triples.into_iter().any(|((a, b), c)| a == b && b == c && !a.is_ascii_digit() && !a.is_whitespace())
}

/// Whether text that nothing else explains is rows of tiles, and not prose or a program.
pub fn could_be_grid(text: &str) -> bool {
    let lines = sample(text.lines());
    let is_bracket = |line: &str| line.trim().chars().all(|c| "{}[]();".contains(c));
    let is_list = |line: &str| line.trim_start().starts_with(['(', '[', '{']) && line.contains(',');
    let is_row = |line: &str| {
        !has_word(line) && !is_bracket(line) && !is_list(line) && (has_triple(line) || !is_statement(line))
    };
    let rows = lines.iter().filter(|line| is_row(line)).count();
    if let [only] = lines[..]
        && rows == 1
    {
        // On its own, a row must have a stretch of floor or several cells, or it may be any word or number.
        let cells = only.split(|c: char| SEPARATORS.contains(&c) || c == ' ').filter(|cell| !cell.is_empty());
        return has_triple(only) || only.contains("1111") || cells.count() >= 4;
    }
    if rows >= 2 && lines.len() - rows <= rows.max(3) {
        return true;
    }
    // Words may be codes, if the same few fill the grid.
    let cells = lines.iter().flat_map(|line| line.split(|c: char| SEPARATORS.contains(&c) || c == ' '));
    let cells: Vec<&str> = cells.filter(|cell| !cell.is_empty()).collect();
    let is_code = |cell: &&str| cell.chars().all(|c| c.is_alphanumeric() || "_-\"".contains(c));
    cells.len() >= 3 && cells.iter().all(is_code) && 2 * cells.iter().collect::<BTreeSet<_>>().len() <= cells.len()
}

/// An assignment or a call.
fn is_statement(line: &str) -> bool {
    let is_name = |key: &str| !key.is_empty() && key.chars().all(|c| c.is_alphanumeric() || c == '_');
    let assigns = line.split_once('=').is_some_and(|(key, value)| is_name(key) && !value.starts_with('='));
    assigns || line.contains(" = ") || line.contains('(') && line.ends_with([')', ';', '{', ':'])
}

/// Whether something parts the cells. Otherwise each character is one.
pub fn are_separated<'a>(lines: impl Iterator<Item = &'a str>) -> bool {
    let mut lines = sample(lines);
    // Titles have commas and spaces of their own.
    lines.retain(|line| !has_word(line) || line.split(SEPARATORS).any(has_triple));
    let lines: Vec<&str> = lines.into_iter().map(|line| line.trim_end_matches(',')).collect();
    let is_one_column = lines.iter().all(|line| line.trim().len() <= 2 && line.trim().parse::<i8>().is_ok());
    let has_separator = lines.iter().any(|line| line.trim_start_matches('\t').contains(SEPARATORS));
    let is_indented_by_tabs = lines.iter().any(|line| has_triple(line));
    if is_one_column || lines.iter().all(|line| line.is_empty()) {
        true
    } else if has_separator || !is_indented_by_tabs && lines.iter().any(|line| line.starts_with('\t')) {
        separators_part_cells(&lines)
    } else {
        spaces_part_cells(&lines)
    }
}

/// A drawing may have `|` for its walls, or `,` for its grass.
fn separators_part_cells(lines: &[&str]) -> bool {
    let drawn = lines.iter().flat_map(|line| line.split(SEPARATORS)).filter(|cell| has_triple(cell));
    let drawn: usize = drawn.map(|cell| cell.chars().count()).sum();
    let counts: Vec<usize> = lines.iter().map(|line| line.matches(SEPARATORS).count()).collect();
    let fewest = if lines[0].contains('|') { 3 } else { 1 };
    let is_regular = counts[0] >= fewest && counts.iter().all(|count| *count == counts[0]);
    is_regular || 2 * drawn < counts.iter().sum()
}

/// Whether spaces are separators: `0 0 1` has three cells, and `XX  X` five.
fn spaces_part_cells(lines: &[&str]) -> bool {
    let cells = || lines.iter().flat_map(|line| line.split_whitespace());
    let counts: Vec<usize> = lines.iter().map(|line| line.split_whitespace().count()).collect();
    if counts.iter().all(|count| *count < 2) || cells().any(has_triple) {
        return false;
    }
    // Where the empty cells are spelt out, a space is not one.
    let empty = cells().filter(|cell| ["0", "00", "-1", ".", "-", "_"].contains(cell)).count();
    let is_regular = counts.iter().all(|count| *count == counts[0]);
    let is_evenly_spaced = lines.iter().all(|line| !line.trim().contains("  "));
    let is_number = |cell: &str| cell.parse::<i64>().is_ok() && !cell.contains("111");
    5 * empty >= cells().count() || is_regular && (cells().all(is_number) || is_evenly_spaced && counts[0] >= 3)
}
