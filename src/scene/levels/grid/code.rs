//! One spelling for each code, however a spreadsheet formatted it.

use crate::base::text::{narrow, one_line, parse_number};
use crate::scene::levels::tiled::without_flip_bits;

/// The code in a cell: `"1"`, `01`, `1.0` and `1,00` are all `1`.
pub fn code(cell: &str) -> String {
    let is_wrapping = |c: char| c.is_whitespace() || matches!(c, '"' | '\'' | '“' | '”' | '\u{200b}' | '\u{feff}');
    // `="1"` is how a spreadsheet is told to keep a number as text.
    let bare = cell.strip_prefix("=\"").unwrap_or(cell).trim_matches(is_wrapping);
    let bare: String = one_line(bare, 100).chars().map(narrow).collect();
    match number(&bare).filter(|number| number.fract() == 0.0 && number.abs() <= f64::from(u32::MAX)) {
        // Tiled's export writes a flipped tile as a huge number of either sign.
        Some(number) if number.abs() >= f64::from(1 << 28) => without_flip_bits(number as i64 as u32).to_string(),
        Some(number) => (number as i64).to_string(),
        None => bare,
    }
}

fn number(text: &str) -> Option<f64> {
    // `1e3` and `inf` are codes, though they parse as numbers; a spreadsheet writes `1E+03`.
    if text.replace("E+", "").contains(char::is_alphabetic) {
        return None;
    }
    // Accounting formats write -1 as `(1)` or `1-`.
    let negated = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).or_else(|| text.strip_suffix('-'));
    let digits = negated.unwrap_or(text);
    let size = parse_number(digits.strip_suffix(",0").or_else(|| digits.strip_suffix(",00")).unwrap_or(digits))?;
    Some(if negated.is_some() { -size } else { size })
}
