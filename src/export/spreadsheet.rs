//! Keeps names as text when a CSV file is opened in a spreadsheet.

/// Puts an apostrophe before a name that a spreadsheet would take for a formula, a number, a
/// date or a truth value.
pub(super) fn as_text(name: &str) -> String {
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
    let lower = name.trim_end().to_lowercase();
    let (word, rest) = lower.split_at(lower.find(|c: char| !c.is_alphabetic()).unwrap_or(lower.len()));
    let is_date = word.len() >= 3
        && MONTHS.iter().any(|month| month.starts_with(word))
        && rest.contains(|c: char| c.is_ascii_digit());
    let is_safe = !word.is_empty() && !is_date && lower != "true" && lower != "false";
    if is_safe { name.to_owned() } else { format!("'{name}") }
}

#[cfg(test)]
mod tests {
    use super::as_text;

    #[test]
    fn names_stay_text_in_a_spreadsheet() {
        for risky in ["=1+1", "+A1", "-2", "@SUM(A1)", "\t=1", " =1", "007", "1/2", "TRUE", "mar-1", "SEPT2"] {
            assert_eq!(as_text(risky), format!("'{risky}"));
        }
        for plain in ["bullet", "sprite1", "mario 2", "Élan", "may"] {
            assert_eq!(as_text(plain), plain);
        }
    }
}
