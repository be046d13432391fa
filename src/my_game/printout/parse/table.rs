//! Columns under a heading.

use super::Measure;
use super::commas::{has_decimal_point, unclear_commas};
use super::label::{LabelSubject, PrintedLabel};
use super::line::PrintedValue;
use crate::base::Problem;
use crate::base::text::{one_line, parse_number};

pub(super) struct TableHeading {
    /// For each column that is of use, a value that lacks only its text.
    columns: Vec<Option<PrintedValue>>,
    /// The column that says which sprite a row is about.
    sprite: Option<usize>,
}

impl TableHeading {
    /// Once there are values, it takes two names to make a heading, so that `hit top` is not one.
    pub fn read(line: &str, is_first: bool) -> Option<TableHeading> {
        let fields = fields(line);
        if line.contains(['=', ':']) || fields.iter().any(|field| field.split(' ').any(is_number)) {
            return None;
        }
        let columns: Vec<Option<PrintedValue>> = fields.iter().map(|field| column(field)).collect();
        let known = columns.iter().flatten().count();
        let has_values = columns.iter().flatten().any(|column| !column.measure.is_count());
        let is_sentence = !line.contains([',', ';', '\t', '|']) && known == 1 && fields.len() > 1;
        let sprite = fields.iter().position(|field| ["sprite", "name"].contains(&field.to_lowercase().as_str()));
        (has_values && !is_sentence && (is_first || known > 1)).then_some(TableHeading { columns, sprite })
    }

    /// The row's values, or `None` for a line that is not one of the table's.
    pub fn row(&self, line: &str) -> Result<Option<Vec<PrintedValue>>, Problem> {
        let fields = fields(line);
        let is_by_commas = separator(line) == Some(',');
        let extra = fields.get(self.columns.len()..).unwrap_or_default();
        if is_by_commas && !has_decimal_point(line) && !extra.is_empty() && extra.iter().all(|field| is_number(field)) {
            return Err(unclear_commas());
        }
        let sprite = self.sprite.and_then(|column| fields.get(column));
        let owner: String = sprite.map(|name| name.to_lowercase().replace([' ', '_'], "")).unwrap_or_default();
        let cells = self.columns.iter().zip(&fields).filter(|(_, field)| !field.is_empty());
        let cells = cells.filter_map(|(column, field)| Some((column.as_ref()?, field)));
        let (numbers, others): (Vec<_>, Vec<_>) = cells.partition(|(_, field)| is_number(field));
        if let Some((column, field)) = others.first() {
            // A message between the rows, such as `hit wall 3`, is mostly words or starts with one.
            let is_row = numbers.len() > others.len() || (fields.len() == self.columns.len() && is_number(&fields[0]));
            return if is_row { Err(unreadable(column, field)) } else { Ok(None) };
        }
        let mut values = Vec::new();
        for (column, field) in numbers {
            let owner = if owner.is_empty() { &column.owner } else { &owner };
            values.push(PrintedValue { text: field.clone(), owner: owner.clone(), ..column.clone() });
        }
        Ok(Some(values).filter(|values| !values.is_empty()))
    }
}

fn unreadable(column: &PrintedValue, field: &str) -> Problem {
    Problem::new(
        format!("`{}` under `{}` is not a number", one_line(field, 30), column.name),
        "Write it as a plain number such as -9.5, or leave the cell empty.",
    )
}

fn is_number(field: &str) -> bool {
    parse_number(field).is_some()
}

fn column(field: &str) -> Option<PrintedValue> {
    // A unit may follow, as in `y (px)`.
    let name = field.split('(').next().unwrap_or(field).trim();
    let label = PrintedLabel::of(&name.split(' ').take(4).collect::<Vec<_>>());
    let measure = label.single().or((label.subject == LabelSubject::Velocity).then_some(Measure::Speed))?;
    let owner = if label.owner.is_empty() { label.heading } else { label.owner };
    let (heading, text) = (String::new(), String::new());
    Some(PrintedValue { measure, name: one_line(name, 40), owner, heading, text, is_doubtful: false })
}

/// The mark between a line's fields, or `None` for spaces.
fn separator(line: &str) -> Option<char> {
    let is_by_commas = || line.contains(", ") || (line.contains(',') && line.split_whitespace().nth(2).is_none());
    let has_words = || line.contains(',') && line.contains(|c: char| c.is_alphabetic() && !"eE".contains(c));
    [';', '\t', '|']
        .into_iter()
        .find(|mark| line.contains(*mark))
        .or_else(|| (is_by_commas() || has_words()).then_some(','))
}

/// Where commas do not part the fields, they are decimal commas.
fn fields(line: &str) -> Vec<String> {
    let line = line.trim_matches([' ', '|']);
    // Brackets round the whole line are a tuple's or a list's. Round one cell they may be a spreadsheet's minus sign.
    let inner = line.strip_prefix(['(', '[']).and_then(|rest| rest.strip_suffix([')', ']']));
    let line = inner.unwrap_or(line).trim();
    let clean = |field: &str| field.trim().trim_matches(['"', '\'']).trim().replace(',', ".");
    match separator(line) {
        Some(mark) => line.trim_end_matches(mark).split(mark).map(clean).collect(),
        None => line.split_whitespace().map(clean).collect(),
    }
}
