//! Numbers as people type them into a box: `.28`, `14/50`, `7 steps`, `3,000`, `0,6`.

use super::{narrow, one_line};

/// Words that may follow any number. Others, such as `k` or `tiles`, could change how much it is.
const USUAL_UNITS: &str = "px pixel frame step time a per each";

/// Why some typed text has no one meaning as a number.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum NotANumber {
    #[error("“{0}” is not a number")]
    Unreadable(String),
    #[error("“{0}” is not a unit of this number")]
    UnknownUnit(String),
    #[error("“{0}” divides by zero")]
    DividesByZero(String),
}

/// A number or a fraction, and then perhaps its unit. Any word of `question` counts as a unit.
pub fn read_typed_number(typed: &str, question: &str) -> Result<f64, NotANumber> {
    let shown = || one_line(typed.trim(), 24);
    let plain: String = typed.chars().map(plain_sign).collect();
    let amount = plain.trim_end_matches(|c: char| !c.is_ascii_digit());
    let unit = plain[amount.len()..].trim_start_matches(['.', ',']).trim();

    let decimal = |text| read_decimal(text).ok_or_else(|| NotANumber::Unreadable(shown()));
    let value = match amount.split_once('/') {
        Some((_, below)) if decimal(below)? == 0.0 => return Err(NotANumber::DividesByZero(shown())),
        Some((above, below)) => decimal(above)? / decimal(below)?,
        None => decimal(amount)?,
    };
    let is_half_typed = unit.starts_with(['/', '-', '+', '*']);
    if !value.is_finite() || is_half_typed {
        return Err(NotANumber::Unreadable(shown()));
    }
    if !is_a_unit(unit, question) {
        return Err(NotANumber::UnknownUnit(one_line(unit, 24)));
    }
    Ok(value)
}

/// The words for a unit, with spaces between them, and its size.
pub type TypedUnit = (&'static str, f64);

/// A number in any of `units`, times that unit's size. A bare number is in the first.
pub fn read_typed_amount(typed: &str, units: &[TypedUnit]) -> Result<f64, NotANumber> {
    let without_stop = typed.trim().trim_end_matches('.');
    let amount = without_stop.trim_end_matches(char::is_alphabetic);
    let word = &without_stop[amount.len()..];
    if amount.trim().is_empty() {
        return Err(NotANumber::Unreadable(one_line(typed.trim(), 24)));
    }
    let is_named = |words: &str| word.is_empty() || words.split(' ').any(|known| known.eq_ignore_ascii_case(word));
    let (_, size) =
        units.iter().find(|(words, _)| is_named(words)).ok_or_else(|| NotANumber::UnknownUnit(one_line(word, 24)))?;
    if amount.trim_end().ends_with(char::is_alphabetic) {
        return Err(NotANumber::Unreadable(one_line(typed.trim(), 24)));
    }
    Ok(read_typed_number(amount, "")? * size)
}

/// The ASCII sign for one that comes from a word processor, a phone or a full-width keyboard.
fn plain_sign(sign: char) -> char {
    match sign {
        '−' | '–' => '-',
        '÷' | '⁄' => '/',
        _ if sign.is_whitespace() => ' ',
        _ => narrow(sign),
    }
}

fn read_decimal(text: &str) -> Option<f64> {
    let text = text.trim();
    let (sign, digits) = match text.strip_prefix('-') {
        Some(rest) => ("-", rest.trim_start()),
        None => ("", text),
    };
    // Commas between threes are thousands, as Framestep itself writes them. Any other comma is a decimal point.
    let plain = without_thousands(digits, ',', '.').or_else(|| without_thousands(digits, ' ', '.'));
    let plain = plain.or_else(|| without_thousands(digits, ' ', ','));
    let plain = plain.or_else(|| without_thousands(digits, '.', ',').filter(|_| digits.contains(',')));
    format!("{sign}{}", plain.unwrap_or_else(|| digits.replace(',', "."))).parse().ok()
}

/// The number without its separators, or `None` unless its whole part is digits in threes with `separator` between.
fn without_thousands(text: &str, separator: char, point: char) -> Option<String> {
    let (whole, fraction) = text.split_once(point).unwrap_or((text, ""));
    let (first, rest) = whole.split_once(separator)?;
    let is_grouped = (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && rest.split(separator).all(|group| group.len() == 3)
        && whole.chars().all(|c| c.is_ascii_digit() || c == separator);
    is_grouped.then(|| format!("{}.{fraction}", whole.replace(separator, "")))
}

fn is_a_unit(unit: &str, question: &str) -> bool {
    let singular = |word: &str| word.to_lowercase().trim_end_matches('s').to_owned();
    let words = USUAL_UNITS.split(' ').chain(question.split(|c: char| !c.is_alphabetic()));
    let known: Vec<String> = words.map(singular).filter(|word| !word.is_empty()).collect();
    unit.split([' ', '/', '.']).filter(|word| !word.is_empty()).all(|word| known.contains(&singular(word)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::text::{exact_number, thousands};

    #[test]
    fn a_number_is_read_as_it_was_meant() {
        for (typed, meant) in [
            (".28", 0.28),
            (",28", 0.28),
            ("-.5", -0.5),
            ("112.", 112.0),
            ("+4", 4.0),
            ("14/50", 0.28),
            (" −14 ÷ 50 ", -0.28),
            ("1,5/0,5", 3.0),
            ("7 steps", 7.0),
            ("8px", 8.0),
            ("48 px/frame", 48.0),
            ("48 Pixels a frame.", 48.0),
            ("41 shots", 41.0),
            ("3,000", 3000.0),
            ("3.000", 3.0),
            ("3\u{a0}000", 3000.0),
            ("1,234,567.5", 1_234_567.5),
            ("1.234,5", 1234.5),
            ("1 234,5", 1234.5),
            ("0,6", 0.6),
            ("0,625", 0.625),
            ("12,75", 12.75),
            ("1234,567", 1234.567),
            ("−12.75", -12.75),
            ("– 12", -12.0),
            ("－１２．５", -12.5),
            ("1e5", 100_000.0),
        ] {
            assert_eq!(read_typed_number(typed, "How many of the 50 shots get through?"), Ok(meant), "{typed}");
        }
    }

    #[test]
    fn what_has_no_one_meaning_is_refused_with_the_reason() {
        let unreadable = "abc|-|.|--3|1.2.3|1,2,3|11, 16|1 2|7 or 8|1 1/2|1/2/3|14/|3+4|nan|inf|1e999|0x10|½";
        for typed in unreadable.split('|') {
            assert_eq!(read_typed_number(typed, ""), Err(NotANumber::Unreadable(typed.to_owned())));
        }
        for (typed, unit) in [("3k", "k"), ("28%", "%"), ("2 tiles", "tiles"), ("1½", "½"), ("2 s", "s")] {
            assert_eq!(read_typed_number(typed, "How far?"), Err(NotANumber::UnknownUnit(unit.to_owned())));
        }
        assert_eq!(read_typed_number("1/0", ""), Err(NotANumber::DividesByZero("1/0".to_owned())));
    }

    #[test]
    fn an_amount_is_read_in_whichever_unit_it_names() {
        let units = [("tile tiles", 50.0), ("px pixels", 1.0)];
        for typed in ["3", "3 tiles", "3Tiles.", "6/2 tile", "150 px", " 150pixels "] {
            assert_eq!(read_typed_amount(typed, &units), Ok(150.0), "{typed}");
        }
        assert_eq!(read_typed_amount("3 frames", &units), Err(NotANumber::UnknownUnit("frames".to_owned())));
        for typed in ["tiles", "3 px tiles"] {
            assert_eq!(read_typed_amount(typed, &units), Err(NotANumber::Unreadable(typed.to_owned())));
        }
    }

    #[test]
    fn every_number_that_framestep_writes_can_be_typed_back() {
        for whole in (0..20_000_000).step_by(9973) {
            assert_eq!(read_typed_number(&thousands(whole), ""), Ok(whole as f64));
            let value = whole as f64 / -128.0;
            assert_eq!(read_typed_number(&exact_number(value), ""), Ok(value));
        }
    }
}
