//! The lines that solve a mystery. A whole listing beside the stage is too small for the back row.

use crate::code::{Block, Listing, Row};
use crate::picture::board::{Excerpt, ExcerptRow};

/// Rows before a statement that say what it acts on: the move, and the test for an overlap.
const MOST_LEAD_IN: usize = 2;

/// One for each block of the listing that has a mistake.
pub fn excerpts(listing: &Listing) -> Vec<Excerpt> {
    listing.blocks().filter_map(excerpt).collect()
}

/// The whole statements from the block's first faulty row to its last.
fn excerpt(block: &Block) -> Option<Excerpt> {
    let rows = &block.rows;
    let is_faulty = |row: &Row| !row.faults.is_empty();
    let (first, last) = (rows.iter().position(is_faulty)?, rows.iter().rposition(is_faulty)?);
    let pitfall = rows[first].faults[0];
    let depth = indent(rows.get(1)?);
    let starts_a_statement = |row: &Row| {
        indent(row) == depth && !["}", "else", "elif"].iter().any(|word| row.text.trim_start().starts_with(word))
    };
    let start = rows[..=first].iter().rposition(starts_a_statement)?;
    let lead_in = rows[..start].iter().rev().take(MOST_LEAD_IN).take_while(|row| starts_a_statement(row)).count();
    let rest = rows[last + 1..].iter().take_while(|row| indent(row) >= depth && !starts_a_statement(row)).count();
    let shown =
        |row: &Row| ExcerptRow { text: row.text[depth.min(indent(row))..].to_owned(), is_marked: is_faulty(row) };
    Some(Excerpt {
        caption: format!("The {}: {}", if pitfall.is_mistake() { "mistake" } else { "difference" }, pitfall.title()),
        rows: rows[start - lead_in..=last + rest].iter().map(shown).collect(),
    })
}

fn indent(row: &Row) -> usize {
    row.text.len() - row.text.trim_start().len()
}
