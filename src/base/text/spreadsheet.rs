//! Keeps names as text when a CSV file is opened in a spreadsheet.

/// Spells out control characters, and puts an apostrophe before whatever a spreadsheet would take for a formula, a
/// number, a date or a truth value. Where the decimal mark is a comma, Excel begins a cell at each `;`, even in quotes.
pub fn as_text(name: &str) -> String {
    let mut text = String::new();
    for (index, part) in escaped(name, char::is_control).split(';').enumerate() {
        let needs_apostrophe = if index == 0 {
            !reads_as_text(part)
        } else {
            text.push(';');
            !part.trim().is_empty() && !reads_as_text(part.trim_start())
        };
        if needs_apostrophe {
            text.push('\'');
        }
        text.push_str(part);
    }
    text
}

/// The text with its unsafe characters written as JSON writes them: `\u001b`.
pub fn escaped(text: &str, is_unsafe: impl Fn(char) -> bool) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        if is_unsafe(character) {
            safe.push_str(&format!("\\u{:04x}", u32::from(character)));
        } else {
            safe.push(character);
        }
    }
    safe
}

fn reads_as_text(cell: &str) -> bool {
    const MONTHS: [&str; 12] = [
        "january",
        "february",
        "march",
        "april",
        "may",
        "june",
        "july",
        "august",
        "september",
        "october",
        "november",
        "december",
    ];
    let lower = cell.trim_end().to_lowercase();
    let (word, rest) = lower.split_at(lower.find(|c: char| !c.is_alphabetic()).unwrap_or(lower.len()));
    let is_date = word.len() >= 3
        && MONTHS.iter().any(|month| month.starts_with(word))
        && rest.contains(|c: char| c.is_ascii_digit());
    !word.is_empty() && !is_date && lower != "true" && lower != "false"
}

#[cfg(test)]
mod tests {
    use super::as_text;

    #[test]
    fn names_stay_text_in_a_spreadsheet() {
        for risky in ["=1+1", "+A1", "-2", "@SUM(A1)", " =1", "007", "1/2", "TRUE", "mar-1", "SEPT2"] {
            assert_eq!(as_text(risky), format!("'{risky}"));
        }
        for plain in ["bullet", "sprite1", "mario 2", "Élan", "may", "one; two", "end;"] {
            assert_eq!(as_text(plain), plain);
        }
    }

    #[test]
    fn no_cell_begins_as_a_formula_where_semicolons_part_them() {
        assert_eq!(as_text("a;=1+1"), "a;'=1+1");
        assert_eq!(as_text("=a; @b;\"-c"), "'=a;' @b;'\"-c");
    }

    #[test]
    fn control_characters_are_spelled_out() {
        assert_eq!(as_text("\t=1"), r"'\u0009=1");
        assert_eq!(as_text("a\n=1\u{1b}\u{9b}"), r"a\u000a=1\u001b\u009b");
    }
}
