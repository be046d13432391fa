//! A student's source, cut into rows of equal height so that only those in view need be drawn.

/// Columns between tab stops.
const TAB: usize = 4;
/// How much further in a line goes on than it began.
const HANG: usize = 4;
/// The rest of a longer line, such as a level's data, is left out.
const MOST_ROWS: usize = 4;

#[derive(Debug, PartialEq)]
pub struct SourceRow {
    /// From 1.
    pub line: u32,
    pub text: String,
    /// Where in `text` a comment begins, or else its length.
    pub comment: usize,
    /// The columns that its line is indented by.
    pub indent: usize,
    pub is_first: bool,
    pub is_last: bool,
}

pub fn wrap(lines: &[String], columns: usize) -> Vec<SourceRow> {
    (1..).zip(lines).flat_map(|(number, line)| wrap_line(number, line, columns.max(4 * HANG))).collect()
}

fn wrap_line(line: u32, text: &str, columns: usize) -> Vec<SourceRow> {
    let characters = expand(text.trim_end(), columns * (MOST_ROWS + 1));
    let start = characters.iter().take_while(|c| **c == ' ').count();
    let (indent, comment) = (start.min(columns / 2), comment_start(&characters));
    let mut rows: Vec<SourceRow> = Vec::new();
    let mut from = start;
    while rows.last().is_none_or(|row| !row.is_last) {
        let lead = if rows.is_empty() { indent } else { indent + HANG };
        let (rest, room) = (&characters[from..], columns - lead);
        let is_cut = rest.len() > room && rows.len() + 1 == MOST_ROWS;
        let length = match rest.len() <= room {
            true => rest.len(),
            false => rest[..room].iter().rposition(|c| *c == ' ').filter(|at| *at > room / 2).unwrap_or(room - 2) + 1,
        };
        let code = comment.saturating_sub(from).min(length);
        let mut text = " ".repeat(lead);
        text.extend(&rest[..code]);
        let comment = text.len();
        text.extend(&rest[code..length]);
        text.extend(is_cut.then_some('…'));
        rows.push(SourceRow {
            line,
            text,
            comment,
            indent,
            is_first: rows.is_empty(),
            is_last: is_cut || length == rest.len(),
        });
        from += length;
    }
    rows
}

/// With spaces for tabs and control characters. At most about `most` are kept after the indent.
fn expand(text: &str, most: usize) -> Vec<char> {
    let indent = text.chars().take_while(|c| c.is_whitespace()).count();
    let mut characters = Vec::new();
    for character in text.chars().take(indent + most) {
        match character {
            '\t' => characters.resize((characters.len() / TAB + 1) * TAB, ' '),
            _ if character.is_control() => characters.push(' '),
            _ => characters.push(character),
        }
    }
    characters
}

/// The first `#` that is not in a string, or else the line's length.
fn comment_start(characters: &[char]) -> usize {
    let (mut quote, mut is_escaped) = (None, false);
    for (at, &character) in characters.iter().enumerate() {
        match (quote, character) {
            _ if is_escaped => is_escaped = false,
            (Some(_), '\\') => is_escaped = true,
            (None, '#') => return at,
            (None, '"' | '\'') => quote = Some(character),
            (Some(open), _) if open == character => quote = None,
            _ => {}
        }
    }
    characters.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rows(line: &str, columns: usize) -> Vec<(String, String)> {
        let split = |row: SourceRow| (row.text[..row.comment].to_owned(), row.text[row.comment..].to_owned());
        wrap(&[line.to_owned()], columns).into_iter().map(split).collect()
    }

    #[test]
    fn tabs_go_to_their_stops_and_only_a_true_comment_is_one() {
        assert_eq!(rows("\ty = a // 2\t# вниз", 40), [("    y = a // 2  ".into(), "# вниз".into())]);
        assert_eq!(rows("row = \"#\\\"#\"", 40), [("row = \"#\\\"#\"".into(), String::new())]);
        assert_eq!(rows("", 40), [(String::new(), String::new())]);
    }

    #[test]
    fn a_long_line_hangs_and_a_huge_one_is_cut() {
        let wrapped = rows("  total = first + second # the sum of both", 20);
        let texts: Vec<String> = wrapped.iter().map(|(code, comment)| format!("{code}|{comment}")).collect();
        assert_eq!(texts, ["  total = first + |", "      second |# the ", "      |sum of both"]);
        for line in ["я".repeat(100_000), "\t".repeat(500) + &"1, ".repeat(900)] {
            let cut = wrap(&[line], 30);
            assert_eq!(cut.len(), MOST_ROWS);
            assert!(cut[3].text.ends_with('…') && cut.iter().all(|row| row.text.chars().count() <= 31));
        }
    }
}
