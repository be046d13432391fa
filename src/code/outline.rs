//! Cuts edited code into its outermost definitions. Any text has an outline, whether or not it compiles.

use super::listing::{Tag, words};
use super::{Block, Language, Row};
use crate::script::{Syntax, highlight};

/// The text with each byte of a comment as a space, and each byte of a string as a quote.
pub(super) fn bare_code(language: Language, text: &str) -> String {
    let mut bytes = text.as_bytes().to_vec();
    for (span, syntax) in highlight(language, text) {
        match syntax {
            Syntax::Comment => bytes[span].fill(b' '),
            Syntax::Text => bytes[span].fill(b'"'),
            Syntax::Keyword | Syntax::Number => {}
        }
    }
    String::from_utf8(bytes).unwrap_or_else(|_| text.to_owned())
}

/// The name and the text of each outermost definition or statement.
pub fn definitions(language: Language, text: &str) -> Vec<(String, String)> {
    blocks(language, text).iter().map(|block| (block.name().to_owned(), block.text())).collect()
}

/// Each block has the comments above it, and no empty rows at its end.
pub(super) fn blocks(language: Language, text: &str) -> Vec<Block> {
    let bare = bare_code(language, text);
    let mut blocks = vec![Block { rows: Vec::new() }];
    let mut position = Position::default();
    // The rows with no code since the last with some.
    let mut waiting: Vec<Row> = Vec::new();
    let mut start = 0;
    for (number, line) in text.split('\n').enumerate() {
        let span = start..start + line.len();
        let code = &bare[span.clone()];
        let is_in_comment_or_string = start > 0 && !bare[..start].ends_with('\n');
        start = span.end + 1;
        let mut row = Row { text: line.to_owned(), number, span, ..Row::default() };
        let has_header = blocks.last().is_some_and(|block| block.rows.iter().any(Row::is_header));
        if code.trim().is_empty() && (!is_in_comment_or_string || !waiting.is_empty()) {
            waiting.push(row);
            continue;
        }
        if !is_in_comment_or_string && has_header && position.is_before_definition(language, code) {
            let is_heading = |row: &Row| row.text.starts_with(|first: char| !first.is_whitespace());
            let heading = waiting.split_off(waiting.iter().position(is_heading).unwrap_or(waiting.len()));
            add_rows(&mut blocks, std::mem::take(&mut waiting));
            blocks.push(Block { rows: heading });
            row.tag = header_tag(language, code, &bare[row.span.start..]);
        } else if !has_header {
            row.tag = header_tag(language, code, &bare[row.span.start..]);
        }
        waiting.push(row);
        add_rows(&mut blocks, std::mem::take(&mut waiting));
        position.pass(code);
    }
    add_rows(&mut blocks, waiting);
    blocks
}

/// Adds the rows to the last block, but for any empty ones at their end.
fn add_rows(blocks: &mut [Block], mut rows: Vec<Row>) {
    rows.truncate(rows.iter().rposition(|row| !row.text.trim().is_empty()).map_or(0, |last| last + 1));
    if let Some(block) = blocks.last_mut() {
        block.rows.extend(rows);
    }
}

/// The kind of block that starts with this row of `code`, or `None` for a decorator. `rest` runs to the text's end.
fn header_tag(language: Language, code: &str, rest: &str) -> Option<Tag> {
    if code.trim_start().starts_with('@') && words(code).count() < 3 {
        return None;
    }
    let is_method = match language {
        Language::Python => code.starts_with("def ") && words(rest).nth(2) == Some("self"),
        Language::Processing | Language::Java => words(code).take(3).all(|word| word != "static"),
    };
    Some(if is_method { Tag::Method } else { Tag::Function })
}

/// Where the code so far has left off.
#[derive(Default)]
struct Position {
    open_brackets: usize,
    last_sign: Option<char>,
}

impl Position {
    fn pass(&mut self, code: &str) {
        self.open_brackets += code.matches(['(', '[', '{']).count();
        self.open_brackets = self.open_brackets.saturating_sub(code.matches([')', ']', '}']).count());
        self.last_sign = code.trim_end().chars().last().or(self.last_sign);
    }

    fn is_before_definition(&self, language: Language, next: &str) -> bool {
        let carries_on = match language {
            Language::Python => {
                let is_clause = matches!(words(next).next(), Some("else" | "elif" | "except" | "finally"));
                is_clause || next.starts_with(char::is_whitespace) || self.last_sign == Some('\\')
            }
            Language::Processing | Language::Java => !matches!(self.last_sign, Some(';' | '}')),
        };
        self.open_brackets == 0 && !carries_on
    }
}
