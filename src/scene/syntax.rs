//! TOML's own errors, with the remedy for the slips that beginners make.

use toml::de::DeTable;

use crate::base::text::one_line;
use crate::base::{Fault, Problem, line_at};

pub(super) fn parse_toml(text: &str) -> Result<DeTable<'_>, Fault> {
    DeTable::parse(text).map(toml::Spanned::into_inner).map_err(|error| {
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
