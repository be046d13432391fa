//! Tells the comma in `92,5` from the one in `100,200`.

use crate::base::Problem;

pub fn unclear_commas() -> Problem {
    Problem::new(
        "a comma here may be a decimal comma or may part two numbers",
        "Print a space after each comma that parts numbers, or print decimal points: in Java and Processing, join the \
         numbers with + in place of printf or nf.",
    )
}

/// Whether some number goes on as `12,00` or `3,05` do, which no list of numbers would.
pub(super) fn shows_decimal_commas(line: &str) -> bool {
    let is_fraction =
        |bytes: &[u8]| bytes[0].is_ascii_digit() && bytes[1] == b',' && bytes[2] == b'0' && bytes[3].is_ascii_digit();
    !has_decimal_point(line) && line.as_bytes().windows(4).any(is_fraction)
}

pub(super) fn has_decimal_point(line: &str) -> bool {
    line.as_bytes().windows(2).any(|bytes| bytes[0] == b'.' && bytes[1].is_ascii_digit())
}

/// Numbers that follow one another, each with what stands before it.
pub(super) struct NumberRun<'a>(pub Vec<(&'a str, &'a str)>);

impl NumberRun<'_> {
    /// The numbers, with decimal points, and whether their commas might have been read the other way.
    /// `is_for_one`: the label names one number. `expects_commas`: decimal commas were seen in the printout.
    pub fn numbers(&self, is_for_one: bool, expects_commas: bool) -> Result<(Vec<String>, bool), Problem> {
        let is_joined = |(text, gap): &(&str, &str)| *gap == "," && text.starts_with(|c: char| c.is_ascii_digit());
        let clusters: Vec<_> = self.0.chunk_by(|_, next| is_joined(next)).collect();
        let apart = || self.0.iter().map(|(text, _)| text.replace(',', ".")).collect();
        let has_point = |(text, _): &(&str, &str)| text.contains('.');
        if let [[(thousands, _), (rest, _)]] = clusters[..]
            && is_for_one
            && !thousands.contains('.')
            && rest.find('.') == Some(3)
        {
            return Ok((vec![format!("{thousands}{rest}")], false));
        }
        if clusters.len() == self.0.len() || self.0.iter().any(has_point) {
            return Ok((apart(), false));
        }
        let are_pairs = clusters.iter().all(|cluster| cluster.len() <= 2);
        let has_other_marks = clusters[1..].iter().any(|cluster| cluster[0].1.contains([',', ';', '\t', '|']));
        let are_decimals = is_for_one || expects_commas || has_other_marks || clusters.len() >= 3;
        let has_bare_commas = clusters[1..].iter().any(|cluster| cluster[0].1 == ",");
        if are_decimals && are_pairs && !has_bare_commas {
            let joined = |cluster: &&[(&str, &str)]| cluster.iter().map(|part| part.0).collect::<Vec<_>>().join(".");
            Ok((clusters.iter().map(joined).collect(), false))
        } else if is_for_one || expects_commas {
            Err(unclear_commas())
        } else {
            Ok((apart(), true))
        }
    }
}
