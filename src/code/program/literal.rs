//! Users' text and numbers as Java and Python literals. Text appears nowhere else in a program.

use std::fmt::Write;

use crate::base::text::one_line;
use crate::code::Language;

pub(super) fn string(text: &str, language: Language) -> String {
    let mut literal = String::from('"');
    // No control characters are left, so no escape here can stand for a line end.
    for character in one_line(text, 200).chars() {
        let _ = match (character, language) {
            ('"' | '\\', _) => write!(literal, "\\{character}"),
            (' '..='~', _) => write!(literal, "{character}"),
            (_, Language::Python) if character.is_alphanumeric() => write!(literal, "{character}"),
            (_, Language::Python) => write!(literal, "\\U{:08x}", u32::from(character)),
            // Before version 18, Java reads source in the system's encoding.
            (_, Language::Processing | Language::Java) => {
                character.encode_utf16(&mut [0; 2]).iter().try_for_each(|unit| write!(literal, "\\u{unit:04x}"))
            }
        };
    }
    literal + "\""
}

/// The shortest text that reads back as the same f64.
pub(super) fn number(value: f64) -> String {
    let is_small_whole = value.fract() == 0.0 && value.abs() < 1e9;
    if is_small_whole { (value as i64).to_string() } else { format!("{value:?}") }
}

/// A setting's value. A limit that is switched off is infinite.
pub(super) fn limit(value: f64, language: Language) -> String {
    match language {
        _ if value.is_finite() => number(value),
        Language::Python => "float(\"inf\")".to_owned(),
        Language::Processing | Language::Java => "Double.POSITIVE_INFINITY".to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_cannot_get_out_of_its_quotes() {
        let nasty = "a\"\n\\u000a é\u{2028}😀";
        assert_eq!(string(nasty, Language::Python), r#""a\" \\u000a é\U00002028\U0001f600""#);
        assert_eq!(string(nasty, Language::Java), r#""a\" \\u000a \u00e9\u2028\ud83d\ude00""#);
    }

    #[test]
    fn numbers_are_short_and_exact() {
        assert_eq!([14.0, -0.0, 0.6, 1e-9, 1.0 / 3.0].map(number), ["14", "0", "0.6", "1e-9", "0.3333333333333333"]);
    }
}
