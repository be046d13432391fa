//! Numbers, names and files as people write them.

mod decode;
mod named;
mod number;
pub mod spreadsheet;
mod typed;

pub use decode::decode;
pub use named::{Named, nearest, suggest};
pub(crate) use named::{named_enum, table_enum};
pub use number::{count, equals, exact_number, number, parse_number, plain_number, thousands};
pub use typed::{TypedUnit, read_typed_amount, read_typed_number};

/// A user's text made fit for one line of a message or label: no control characters, which
/// would steer a terminal, and at most `limit` characters.
pub fn one_line(text: &str, limit: usize) -> String {
    let mut characters = text.chars().map(|c| if c.is_control() { ' ' } else { c });
    let mut line: String = characters.by_ref().take(limit).collect();
    if characters.next().is_some() {
        line.pop();
        line.push('…');
    }
    line
}

/// The ASCII twin of a full-width character, which East Asian keyboards type.
pub fn narrow(letter: char) -> char {
    match letter {
        '！'..='～' => char::from((u32::from(letter) - u32::from('！')) as u8 + b'!'),
        _ => letter,
    }
}

/// A name as a sentence has it: `the wall`, but `platform3` and `Mario`.
pub fn the(name: &str) -> String {
    let is_common_noun = name.chars().all(|c| c.is_lowercase() || c == ' ') && !name.starts_with("the ");
    format!("{}{}", if is_common_noun { "the " } else { "" }, one_line(name, 20))
}

#[cfg(test)]
mod tests {
    #[test]
    fn one_line_drops_control_characters_and_cuts_long_text() {
        assert_eq!(super::one_line("a\nb\u{1b}c", 10), "a b c");
        assert_eq!(super::one_line("éééééé", 4), "ééé…");
    }
}
