//! Finds the lists of rows in source code, in one pass and without running any of it.

use std::borrow::Cow;
use std::mem::take;

use super::literal::{Literal, LiteralRow, rows_of_block};
use crate::base::Problem;
use crate::scene::levels::size;
use crate::scene::levels::tokens::{SourceCode, Token};
use crate::scene::limits;

/// Brackets nest this deep only where their closers were lost.
const DEEPEST: usize = 100;
/// Words that wrap a row and leave its cells as they are.
const WRAPPERS: [&str; 17] = [
    "new",
    "int",
    "char",
    "byte",
    "short",
    "boolean",
    "String",
    "list",
    "tuple",
    "Array",
    "Arrays",
    "asList",
    "List",
    "of",
    "toCharArray",
    "split",
    "strip",
];
const TILE_SIZES: [&str; 5] = ["tilesize", "tilewidth", "blocksize", "cellsize", "tile"];

#[derive(Default)]
pub struct Findings<'a> {
    pub literals: Vec<Literal<'a>>,
    /// A constant such as `TILE_SIZE = 64`.
    pub tile: Option<(&'a str, f64)>,
}

/// What stands between two commas.
enum SourceValue<'a> {
    Word(&'a str),
    Row(LiteralRow<'a>),
    /// A row with something done to it, such as `[0] * 20`.
    Computed,
    Other,
}

/// The inside of a pair of brackets, or the file itself.
#[derive(Default)]
struct Bracket<'a> {
    opener: Option<char>,
    line: usize,
    /// What the bracket's values are being assigned to.
    name: String,
    /// The last thing that could be such a name.
    last_word: Cow<'a, str>,
    /// The line of the bracket's latest `=` or `:`.
    assigned_on: Option<usize>,
    /// Whether that was a `:`, which may start a Python annotation.
    is_after_colon: bool,
    values: Vec<(usize, SourceValue<'a>)>,
    /// Whether the last value has yet to meet its comma.
    is_in_value: bool,
}

#[derive(Default)]
struct SourceScanner<'a> {
    group: Bracket<'a>,
    outer: Vec<Bracket<'a>>,
    found: Findings<'a>,
}

pub fn scan(source: &SourceCode) -> Result<Findings<'_>, Problem> {
    let (mut scanner, mut values) = (SourceScanner::default(), 0);
    for (line, token) in source.tokens() {
        values += usize::from(!matches!(token, Token::Sign("," | "]" | "}" | ")")));
        size::check("cells", values, size::CELLS + limits::PLATFORMS)?;
        match token {
            Token::Word(word) => scanner.word(line, word),
            Token::Text(text) => scanner.text(line, text)?,
            Token::Sign(sign) => sign.chars().for_each(|symbol| scanner.symbol(line, symbol)),
        }
        size::check("grids", scanner.found.literals.len(), size::ENTRIES)?;
    }
    // A copy may stop short of the closing bracket.
    while !scanner.outer.is_empty() {
        scanner.close();
    }
    scanner.take_rows();
    scanner.found.literals.sort_by_key(|literal| literal.rows[0].0);
    Ok(scanner.found)
}

impl<'a> SourceScanner<'a> {
    fn word(&mut self, line: usize, word: &'a str) {
        let group = &mut self.group;
        if group.assigned_on == Some(line)
            && group.values.is_empty()
            && TILE_SIZES.contains(&group.name.to_lowercase().replace('_', "").as_str())
            && let Some(tile) = word.parse::<u32>().ok().filter(|tile| (8..=256).contains(tile))
            && let Cow::Borrowed(name) = group.last_word
        {
            self.found.tile.get_or_insert((name, tile.into()));
        }
        // NumPy prints its numbers with only spaces between them.
        let is_number = |word: &str| word.parse::<i64>().is_ok();
        if group.is_in_value && matches!(group.values.last(), Some((_, SourceValue::Word(last))) if is_number(last)) {
            group.is_in_value = !is_number(word);
        }
        group.last_word = word.into();
        if !WRAPPERS.contains(&word) {
            self.push(line, SourceValue::Word(word));
        }
    }

    fn text(&mut self, line: usize, text: Cow<'a, str>) -> Result<(), Problem> {
        if text.trim().contains('\n') {
            size::check("rows", text.lines().count(), limits::PLATFORMS)?;
            // Quotes in the middle of nowhere are a docstring, or grass in a drawing.
            if !self.group.name.is_empty() || self.group.values.is_empty() || !self.outer.is_empty() {
                self.offer(rows_of_block(&text, line), None);
            }
            self.push(line, SourceValue::Other);
            return Ok(());
        }
        self.group.last_word = if text.len() <= 40 { text.clone() } else { "".into() };
        let text = if text.contains('\n') { text.trim_matches('\n').to_owned().into() } else { text };
        // Quoted cells side by side, with no bracket around them, are CSV.
        let is_cell = self.outer.is_empty() && self.group.values.last().is_some_and(|(last, _)| *last == line);
        let is_cell = is_cell && !self.group.is_in_value;
        self.push(line, if is_cell { SourceValue::Other } else { SourceValue::Row(LiteralRow::Text(text)) });
        Ok(())
    }

    fn symbol(&mut self, line: usize, symbol: char) {
        match symbol {
            '[' | '{' | '(' => {
                if self.outer.len() == DEEPEST {
                    self.outer.remove(1);
                }
                let inner = Bracket { opener: Some(symbol), line, name: self.group.name.clone(), ..Bracket::default() };
                self.outer.push(std::mem::replace(&mut self.group, inner));
            }
            ']' | '}' | ')' => self.close(),
            ',' | ';' => self.group.is_in_value = false,
            '=' | ':' => self.assign(line, symbol),
            // These join strings and wrappers, and change nothing on their own.
            '+' | '.' | '\\' => {}
            // A quote that is never closed spoils its row.
            '"' | '\'' => self.push(line, SourceValue::Computed),
            _ => self.push(line, SourceValue::Other),
        }
    }

    fn assign(&mut self, line: usize, symbol: char) {
        // In `level: list[str] = …` the name came before the colon.
        let is_annotated = symbol == '=' && self.group.assigned_on == Some(line) && self.group.is_after_colon;
        if self.group.is_in_value {
            self.group.values.pop_if(|(start, _)| *start == line);
        }
        // `map[0] = …` and `map[1] = …` are rows of one grid.
        if self.group.name != self.group.last_word && !is_annotated {
            self.take_rows();
            self.group.name = self.group.last_word.chars().take(40).collect();
        }
        self.group.assigned_on = Some(line);
        self.group.is_after_colon = symbol == ':';
        self.group.is_in_value = false;
    }

    fn push(&mut self, line: usize, value: SourceValue<'a>) {
        let group = &mut self.group;
        match group.values.last_mut() {
            // A new line parts values even without a comma.
            Some((last_line, last)) if group.is_in_value && *last_line == line => {
                *last = if matches!(last, SourceValue::Row(_) | SourceValue::Computed) {
                    SourceValue::Computed
                } else {
                    SourceValue::Other
                };
            }
            _ => group.values.push((line, value)),
        }
        group.is_in_value = true;
    }

    fn close(&mut self) {
        let Some(outer) = self.outer.last() else { return };
        let is_argument_of_split = outer.last_word == "split";
        let (line, count) = (self.group.line, self.found.literals.len());
        if outer.opener.is_none() || outer.assigned_on.is_some() {
            self.offer_flat_list();
        }
        let cells = self.group.cells();
        let is_empty = self.group.values.is_empty() && self.group.assigned_on.is_none();
        // Brackets around a lone row, as in `list("X X")`, leave it a row.
        let is_lone = self.group.values.len() == 1 && self.group.assigned_on.is_none();
        let only = self.group.values.pop_if(|(_, value)| is_lone && matches!(value, SourceValue::Row(_)));
        self.take_rows();
        self.group = self.outer.pop().unwrap_or_default();
        let value = match (only, cells) {
            _ if is_empty || is_argument_of_split => return,
            (Some((_, only)), _) => only,
            (None, Some(cells)) if self.found.literals.len() == count => SourceValue::Row(LiteralRow::Cells(cells)),
            _ => SourceValue::Other,
        };
        self.push(line, value);
    }

    /// Offers the group as a grid, if it is one list of numbers that is laid out as rows of equal length.
    fn offer_flat_list(&mut self) {
        let lines = || self.group.values.chunk_by(|a, b| a.0 == b.0);
        let number = |(_, value): &(usize, SourceValue<'a>)| match value {
            SourceValue::Word(word) if word.parse::<i64>().is_ok() => Some(Cow::Borrowed(*word)),
            _ => None,
        };
        let width = lines().next().map_or(0, <[_]>::len);
        if lines().nth(1).is_some() && lines().all(|line| line.len() == width) {
            let row = |line: &[(usize, SourceValue<'a>)]| {
                Some((line[0].0, LiteralRow::Cells(line.iter().map(number).collect::<Option<_>>()?)))
            };
            if let Some(rows) = lines().map(row).collect() {
                self.offer(rows, None);
            }
        }
    }

    /// Offers each run of rows among the group's values.
    fn take_rows(&mut self) {
        // In a list every value is a row, so skipping one would move all those below it.
        let is_list = self.group.opener.is_some() && self.group.assigned_on.is_none();
        let (mut rows, mut computed, mut others) = (Vec::new(), None, 0);
        for (line, value) in take(&mut self.group.values) {
            match value {
                SourceValue::Row(row) => rows.push((line, row)),
                SourceValue::Word(_) | SourceValue::Other if !is_list => self.offer(take(&mut rows), computed.take()),
                SourceValue::Computed => computed = computed.or(Some(line)),
                SourceValue::Word(_) | SourceValue::Other => (computed, others) = (computed.or(Some(line)), others + 1),
            }
        }
        if others < rows.len() {
            self.offer(rows, computed);
        }
    }

    fn offer(&mut self, rows: Vec<(usize, LiteralRow<'a>)>, computed: Option<usize>) {
        if rows.len() < 2 {
            return;
        }
        let literal = Literal { name: self.group.name.clone(), rows, computed };
        if literal.could_be_level() {
            self.found.literals.push(literal);
        }
    }
}

impl<'a> Bracket<'a> {
    /// The bracket's values, if each could be a cell.
    fn cells(&self) -> Option<Vec<Cow<'a, str>>> {
        let cell = |(_, value): &(usize, SourceValue<'a>)| match value {
            SourceValue::Word(word) => Some(Cow::Borrowed(*word)),
            SourceValue::Row(LiteralRow::Text(text)) => Some(text.clone()),
            _ => None,
        };
        self.values.iter().map(cell).collect::<Option<_>>().filter(|_| self.assigned_on.is_none())
    }
}
