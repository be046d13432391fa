//! Rows found in source code, and whether they could be a level.

use std::borrow::Cow;
use std::collections::BTreeSet;

use crate::scene::levels::grid::lines::has_word;

/// A narrower list of numbers may be a box, a point or a colour.
const WIDEST_RECORD: usize = 6;
/// Numbers from here up are more often pixels than codes.
const PIXELS: u64 = 32;
/// The cells or characters that a judgement is made on.
const SAMPLE: usize = 10_000;

pub enum LiteralRow<'a> {
    Text(Cow<'a, str>),
    Cells(Vec<Cow<'a, str>>),
}

pub struct Literal<'a> {
    pub name: String,
    /// The rows, each with its line in the file.
    pub rows: Vec<(usize, LiteralRow<'a>)>,
    /// The line of a row that only running the program would give.
    pub computed: Option<usize>,
}

impl LiteralRow<'_> {
    pub fn width(&self) -> usize {
        match self {
            LiteralRow::Text(text) => text.chars().count(),
            LiteralRow::Cells(cells) => cells.len(),
        }
    }
}

impl Literal<'_> {
    pub fn texts(&self) -> impl Iterator<Item = &str> + Clone {
        self.rows.iter().filter_map(|(_, row)| if let LiteralRow::Text(text) = row { Some(&**text) } else { None })
    }

    fn cells(&self) -> impl Iterator<Item = &str> + Clone {
        let lists =
            self.rows.iter().filter_map(|(_, row)| if let LiteralRow::Cells(cells) = row { Some(cells) } else { None });
        lists.flatten().map(|cell| &**cell).take(SAMPLE)
    }

    /// Whether these rows could be tiles. Programs are full of other lists: file names, menus, colours, points and
    /// boxes.
    pub fn could_be_level(&self) -> bool {
        let width = self.rows.iter().map(|(_, row)| row.width()).max().unwrap_or(0);
        if self.rows.len() < 2 || width < 3 {
            return false;
        }
        if self.texts().count() == self.rows.len() { self.could_be_drawing(width) } else { self.could_be_codes(width) }
    }

    fn could_be_drawing(&self, width: usize) -> bool {
        let filled = self.texts().filter(|text| !text.trim().is_empty());
        let letters: Vec<char> = self.texts().flat_map(str::chars).take(SAMPLE).collect();
        let different = letters.iter().collect::<BTreeSet<_>>().len();
        let is_number = |text: &str| text.trim().parse::<i64>().is_ok();
        // A row of codes that were read from a file keeps its quotes: "-1", "120".
        let is_row_of_codes = width == 3 && self.rows.len() > 4 && self.texts().all(is_number);
        let is_file_or_colour = |text: &str| {
            let is_colour =
                text.len() == 7 && text.starts_with('#') && text[1..].chars().all(|c| c.is_ascii_hexdigit());
            is_colour || [".png", ".jpg", ".gif", ".wav", ".mp3", ".ogg"].iter().any(|end| text.ends_with(end))
        };
        let named = filled.clone().filter(|text| has_word(text) || is_file_or_colour(text)).count();
        2 * named < filled.count() && 2 * different <= letters.len() && !is_row_of_codes
    }

    fn could_be_codes(&self, width: usize) -> bool {
        let (count, different) = (self.cells().count(), self.cells().collect::<BTreeSet<_>>().len());
        let sizes = self.cells().filter_map(|cell| cell.parse::<i64>().ok()).map(i64::unsigned_abs);
        let is_records = width <= WIDEST_RECORD && 4 * sizes.clone().filter(|size| *size >= PIXELS).count() >= count
            || width <= 4 && sizes.max() >= Some(100);
        let has_fraction =
            self.cells().any(|cell| cell.parse::<f64>().is_ok_and(|n| n.is_finite() && n.fract() != 0.0));
        !is_records && !has_fraction && 3 * different <= 2 * count
    }

    /// The literal's size, weighed by what its name says and by whether anything is drawn in it.
    pub fn likelihood(&self) -> usize {
        let name = self.name.to_lowercase();
        let says = |words: &str| words.split(' ').any(|word| name.contains(word));
        let weight = if says("background bg decor sprite pixel image icon font logo shape coin enem") {
            1
        } else if says("colli solid") {
            64
        } else if says("level lvl map world stage maze room layout grid tile terrain platform") {
            16
        } else {
            4
        };
        let letters = self.texts().flat_map(str::chars);
        let is_varied = differs(letters) || differs(self.cells()) || self.cells().count() == SAMPLE;
        self.rows.iter().map(|(_, row)| row.width()).sum::<usize>() * if is_varied { weight } else { 0 }
    }
}

fn differs<T: PartialEq>(mut items: impl Iterator<Item = T>) -> bool {
    items.next().is_some_and(|first| items.any(|item| item != first))
}

/// The rows of a string of several lines that starts on `line`, less the indentation that only lays out the code.
pub fn rows_of_block<'a>(text: &str, line: usize) -> Vec<(usize, LiteralRow<'a>)> {
    let mut lines: Vec<(usize, &str)> = (line..).zip(text.split('\n')).collect();
    if lines[0].1.trim().is_empty() {
        lines.remove(0);
    }
    let indent_of = |text: &str| text.len() - text.trim_start_matches([' ', '\t']).len();
    // As in Java, the closing quotes show where the margin is.
    let closing = lines.pop_if(|(_, text)| text.trim().is_empty()).map(|(_, text)| indent_of(text));
    let filled = lines.iter().filter(|(_, text)| !text.trim().is_empty());
    let margin = filled.map(|(_, text)| indent_of(text)).chain(closing).min().unwrap_or(0);
    let row = |text: &str| LiteralRow::Text(text.get(margin..).unwrap_or_default().to_owned().into());
    lines.into_iter().map(|(line, text)| (line, row(text))).collect()
}
