//! TOML's own errors, with the remedy for the slips that beginners make.

use std::ops::Range;

use toml::de::DeTable;

use super::Problem;
use super::error::{Fault, line_at};
use crate::text::one_line;

/// `mended` is room for a corrected copy of the text, which the table may then borrow from.
pub(super) fn parse_toml<'a>(text: &'a str, mended: &'a mut String) -> Result<DeTable<'a>, Fault> {
    let parsed = match DeTable::parse(text) {
        Err(error) if capitalised_switch(text, &error).is_some() => {
            *mended = lower_case_switches(text);
            DeTable::parse(mended)
        }
        parsed => parsed,
    };
    parsed.map(toml::Spanned::into_inner).map_err(|error| {
        let offset = error.span().map_or(0, |span| span.start);
        let (_, line) = line_at(text, offset);
        let place = match line.split_once('=') {
            Some((key, _)) => format!(" at `{}`", one_line(key.trim(), 40)),
            None => String::new(),
        };
        // Where the slip is known, the parser's guess at it would only mislead.
        let problem = match known_slip(line, error.message()) {
            Some(remedy) => Problem::new(format!("this is not valid TOML{place}"), remedy),
            None => Problem::new(
                format!("this is not valid TOML{place}: {}", one_line(error.message(), 200)),
                "A scene is lines of key = value under headings such as [[sprite]]; comments start with #.",
            ),
        };
        problem.at(offset)
    })
}

fn known_slip(line: &str, message: &str) -> Option<&'static str> {
    let value = line.split_once('=').map_or("", |(_, value)| value.trim());
    let starts_as_number = value.starts_with(|c: char| c.is_ascii_digit() || "+-.".contains(c));
    Some(if line.contains(['“', '”', '‘', '’']) && !value.starts_with('"') {
        "Replace the curly quotes with straight ones: \"like this\"."
    } else if line.contains(['\u{a0}', '\u{200b}', '\u{feff}']) {
        "This line holds an invisible character, such as a no-break space. Type the line again."
    } else if value.starts_with(['−', '–']) {
        "Replace the dash with a plain minus sign: -12."
    } else if message.contains("duplicate") {
        "This key is given twice. Give each once in its table, and start each sprite or platform with double brackets: [[sprite]]."
    } else if value.ends_with(';') {
        "Remove the semicolon."
    } else if starts_as_number {
        "Write a plain number with no unit, a point for decimals and a digit each side of it: 12, -3 or 0.6."
    } else if value.starts_with(char::is_alphabetic) {
        "Put text in quotes: on_hit = \"slide\"."
    } else if value.matches('"').count() == 1 {
        "Close the quote at the end of the text."
    } else if line.starts_with("```") {
        "Remove the lines of backticks that came with the copied text."
    } else {
        return None;
    })
}

/// Where the error is, if it is a `True` or `False`, which Python writes and TOML forbids.
fn capitalised_switch(text: &str, error: &toml::de::Error) -> Option<Range<usize>> {
    let is_switch = |word: &str| word.eq_ignore_ascii_case("true") || word.eq_ignore_ascii_case("false");
    error.span().filter(|span| text.get(span.clone()).is_some_and(is_switch))
}

/// Every byte stays at its offset.
fn lower_case_switches(text: &str) -> String {
    let mut lowered = text.to_owned();
    for span in DeTable::parse_recoverable(text).1.iter().filter_map(|error| capitalised_switch(text, error)) {
        lowered[span].make_ascii_lowercase();
    }
    lowered
}
