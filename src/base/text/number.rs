//! Numbers as a person writes them: never 0.6000000000000001.

/// A number for files and terminals: at most `decimals` places, no trailing zeros, an ASCII minus.
pub fn plain_number(value: f64, decimals: usize) -> String {
    let mut text = format!("{value:.decimals$}");
    if text.contains('.') {
        text.truncate(text.trim_end_matches('0').trim_end_matches('.').len());
    }
    if text == "-0" { "0".to_owned() } else { text }
}

/// A number for the screen, with a true minus sign. Short decimals are shown whole; others are rounded
/// to two places, or to more where that would turn something into zero.
pub fn number(value: f64) -> String {
    let exact = plain_number(value, 7);
    let places = exact.split_once('.').map_or(0, |(_, fraction)| fraction.len());
    let text = if places <= 4 || value.abs() < 0.01 { exact } else { plain_number(value, 2) };
    text.replace('-', "−")
}

/// A number for a box that it can be changed in: every place that the physics can tell apart.
pub fn exact_number(value: f64) -> String {
    plain_number(value, 7).replace('-', "−")
}

/// Whether [`number`] can show it without rounding.
fn is_shown_exactly(value: f64) -> bool {
    parse_number(&number(value)).is_some_and(|shown| (shown - value).abs() < 1e-7)
}

/// A number after the sign that is true of it: `= 0.28`, or `≈ 0.33`.
pub fn equals(value: f64) -> String {
    format!("{} {}", if is_shown_exactly(value) { '=' } else { '≈' }, number(value))
}

/// Reads a number in a file, a flag or a link, also one copied from the screen with its true minus sign.
pub fn parse_number(text: &str) -> Option<f64> {
    text.trim().replace('−', "-").parse().ok()
}

/// A whole number with commas: `1,234,567`.
pub fn thousands(value: u64) -> String {
    match value {
        0..1000 => value.to_string(),
        _ => format!("{},{:03}", thousands(value / 1000), value % 1000),
    }
}

/// An amount with its noun: `1 step`, `7 steps`.
pub fn count(amount: usize, noun: &str) -> String {
    format!("{} {noun}{}", thousands(amount as u64), if amount == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn screen_numbers_read_as_written_by_hand() {
        for (value, text) in [
            (0.1 + 0.2, "0.3"),
            (-12.0, "−12"),
            (100.0, "100"),
            (0.625, "0.625"),
            (50.0 / 7.0, "7.14"),
            (-1e-12, "0"),
            (0.00005, "0.00005"),
        ] {
            assert_eq!(number(value), text);
        }
        assert_eq!(parse_number(" −12.5 "), Some(-12.5));
    }

    #[test]
    fn counts_have_commas_and_plurals() {
        assert_eq!(count(1, "step"), "1 step");
        assert_eq!(count(1_000_050, "step"), "1,000,050 steps");
    }
}
