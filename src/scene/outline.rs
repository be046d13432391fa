//! One quick pass over a TOML file before it is parsed. The parser's tree takes some 35 times the memory of its text,
//! so a long list such as 250,000 platforms is set aside to be parsed a batch at a time, and a file that would still
//! take too much is refused.

use std::borrow::Cow;
use std::ops::Range;

use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use super::limits;
use crate::base::Fault;

/// The lists that may be long, each with the most tables that it may have.
const LISTS: [(&str, usize); 4] =
    [("sprite", limits::SPRITES), ("platform", limits::PLATFORMS), ("key", limits::KEYS), ("lag", limits::LAGS)];

/// Bytes of memory that the parser takes for each thing, rounded up from measurements.
const TOKEN_BYTES: u64 = 48;
const TABLE_BYTES: u64 = 1200;
const LIST_BYTES: u64 = 300;
const ENTRY_BYTES: u64 = 80;
/// Copies of the text in memory: itself, the mended copy, the copy in an error, and the strings read from it.
const TEXT_COPIES: u64 = 4;

/// The memory that one batch may take before the next is begun. Any classroom scene is far less, and is parsed whole.
const BATCH_BYTES: u64 = 2 << 20;

#[derive(Default)]
pub(super) struct Outline<'a> {
    /// The file, with Python's `True` and `False` in lower case. Every byte keeps its offset.
    text: Cow<'a, str>,
    /// Stretches of whole tables of the long lists, in file order.
    batches: Vec<Range<usize>>,
}

impl<'a> Outline<'a> {
    /// The outline of a file that is parsed in one piece.
    pub fn whole(text: &'a str) -> Result<Outline<'a>, Fault> {
        Scanner::new(text, &[]).scan()
    }

    pub fn in_batches(text: &'a str) -> Result<Outline<'a>, Fault> {
        Scanner::new(text, &LISTS).scan()
    }

    /// The file with spaces in place of the batches.
    pub fn rest(&self) -> Cow<'_, str> {
        if self.batches.is_empty() {
            return Cow::Borrowed(&self.text);
        }
        let mut rest = String::new();
        for batch in &self.batches {
            rest.push_str(&self.text[rest.len()..batch.start]);
            rest.push_str(&" ".repeat(batch.len()));
        }
        rest.push_str(&self.text[rest.len()..]);
        Cow::Owned(rest)
    }

    /// The batches, each with its offset in the file.
    pub fn batches(&self) -> impl Iterator<Item = (usize, &str)> {
        self.batches.iter().map(|batch| (batch.start, &self.text[batch.clone()]))
    }
}

#[derive(Default)]
struct Scanner<'a> {
    text: &'a str,
    lists: &'static [(&'static str, usize)],
    outline: Outline<'a>,
    /// The number of tables so far in each list.
    counts: [usize; LISTS.len()],
    /// Estimates of memory: for all that is in no batch, for the latest batch, and for the largest.
    rest_bytes: u64,
    batch_bytes: u64,
    largest_batch_bytes: u64,
    is_in_batch: bool,
}

impl<'a> Scanner<'a> {
    fn new(text: &'a str, lists: &'static [(&'static str, usize)]) -> Scanner<'a> {
        let outline = Outline { text: Cow::Borrowed(text), batches: Vec::new() };
        Scanner { text, lists, outline, ..Scanner::default() }
    }

    fn scan(mut self) -> Result<Outline<'a>, Fault> {
        let text_bytes = TEXT_COPIES * self.text.len() as u64;
        let mut previous = TokenKind::Newline;
        let mut tokens = 0;
        // Brackets and braces that are open.
        let mut depth: usize = 0;
        // A dot makes a table if it is in a key, which is not known until the key ends.
        let mut dots = 0;
        let mut is_in_entry = false;
        for token in Source::new(self.text).lex() {
            let span = token.span().start()..token.span().end();
            let mut bytes = TOKEN_BYTES;
            match token.kind() {
                TokenKind::Whitespace => {
                    self.charge(bytes);
                    continue;
                }
                TokenKind::LeftSquareBracket => {
                    if depth == 0 && previous == TokenKind::Newline {
                        self.begin_table(span.start)?;
                        bytes += TABLE_BYTES;
                    } else {
                        bytes += LIST_BYTES;
                    }
                    depth += 1;
                }
                TokenKind::LeftCurlyBracket => {
                    bytes += TABLE_BYTES;
                    depth += 1;
                }
                TokenKind::RightSquareBracket => {
                    bytes += TABLE_BYTES * std::mem::take(&mut dots);
                    depth = depth.saturating_sub(1);
                }
                TokenKind::RightCurlyBracket => depth = depth.saturating_sub(1),
                TokenKind::Dot => dots += 1,
                TokenKind::Equals => {
                    bytes += ENTRY_BYTES + TABLE_BYTES * std::mem::take(&mut dots);
                    is_in_entry = true;
                }
                TokenKind::Comma => {
                    // After `key = value`, the entry has been counted at its `=`.
                    bytes += if std::mem::take(&mut is_in_entry) { 0 } else { ENTRY_BYTES };
                    dots = 0;
                }
                TokenKind::Newline => dots = 0,
                TokenKind::Atom if previous == TokenKind::Equals => self.mend_switch(span.clone()),
                _ => {}
            }
            previous = token.kind();
            tokens += 1;
            self.charge(bytes);
            limits::check_tokens(tokens).map_err(|problem| problem.at(span.start))?;
            limits::check_memory(text_bytes + self.rest_bytes + self.largest_batch_bytes)
                .map_err(|problem| problem.at(span.start))?;
        }
        Ok(self.outline)
    }

    fn charge(&mut self, bytes: u64) {
        if self.is_in_batch {
            self.batch_bytes += bytes;
            self.largest_batch_bytes = self.largest_batch_bytes.max(self.batch_bytes);
        } else {
            self.rest_bytes += bytes;
        }
    }

    /// Counts a heading, and begins or ends a batch. A list's first table stays with the rest, so that the parser
    /// notices its name used twice.
    fn begin_table(&mut self, start: usize) -> Result<(), Fault> {
        let list = list_name(&self.text[start..]).and_then(|name| self.lists.iter().position(|list| list.0 == name));
        let mut belongs_in_batch = false;
        if let Some(list) = list {
            let (name, most) = self.lists[list];
            self.counts[list] += 1;
            limits::check_count(name, self.counts[list], most).map_err(|problem| problem.at(start))?;
            belongs_in_batch = self.counts[list] > 1 && self.rest_bytes > BATCH_BYTES;
        }
        if self.is_in_batch && belongs_in_batch && self.batch_bytes <= BATCH_BYTES {
            return Ok(());
        }
        if let Some(batch) = self.outline.batches.last_mut().filter(|_| self.is_in_batch) {
            batch.end = start;
        }
        if belongs_in_batch {
            self.outline.batches.push(start..self.text.len());
        }
        self.batch_bytes = 0;
        self.is_in_batch = belongs_in_batch;
        Ok(())
    }

    fn mend_switch(&mut self, span: Range<usize>) {
        let word = &self.text[span.clone()];
        if ["true", "false"].iter().any(|switch| word != *switch && word.eq_ignore_ascii_case(switch)) {
            self.outline.text.to_mut()[span].make_ascii_lowercase();
        }
    }
}

/// The name in the `[[name]]` that this text begins with.
fn list_name(text: &str) -> Option<&str> {
    let is_padding = |character| matches!(character, ' ' | '\t' | '"' | '\'');
    let inside = text.strip_prefix("[[")?.trim_start_matches(is_padding);
    let (name, after) = inside.split_at(inside.find(|character: char| !character.is_ascii_alphabetic())?);
    after.trim_start_matches(is_padding).starts_with("]]").then_some(name)
}
