//! The numbers that a student's game printed, sorted into columns by their labels alone. What only the scene can
//! settle is left to [`Printout::read`].

mod commas;
mod label;
mod line;
mod table;
mod token;
mod turns;

pub(super) use commas::unclear_commas;
pub(super) use label::is_player_name;

use self::line::PrintedValue;
use self::table::TableHeading;
use crate::base::geometry::Axis;
use crate::base::text::{one_line, parse_number, thousands};
use crate::base::{Problem, SceneError};
use crate::scene::limits;

pub(super) const EXAMPLE: &str =
    "Print lines such as frame=3 x=40 y=88 vy=0, or a Rect, or columns under a heading such as frame,x,y.";
pub(super) const FRAME_REMEDY: &str = "Number the frames 0, 1, 2 and so on, or leave the numbers out.";

/// A line for each variable and the number of every frame, and one to spare.
const MOST_LINES: usize = 6 * limits::FRAMES as usize;
/// The most spaces, signs and line ends, which bound the words to be looked at.
const MOST_SIGNS: usize = 4 * MOST_LINES;
/// Kinds of value beyond these are left out.
const MOST_COLUMNS: usize = 256;
/// The most sprites with no names, on one line or taking turns.
const MOST_SPRITES: usize = 8;
/// How many of a column's values are looked at to tell what it holds.
const VALUES_JUDGED: usize = 2000;

/// Along one axis: the left or top edge, the centre, or the right or bottom edge.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum BoxPoint {
    Start,
    Middle,
    End,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Measure {
    Frame,
    /// A label such as `t` or `tick`, which is the frame, if it counts as frames do.
    Counter,
    /// A position, with the point of the box, if the label gives it.
    Position(Axis, Option<BoxPoint>),
    Size(Axis),
    Velocity(Axis),
    /// A label such as `speed`, which is a velocity, if the sprite moves by it.
    Speed,
    Bare,
}

impl Measure {
    pub fn is_count(self) -> bool {
        matches!(self, Measure::Frame | Measure::Counter)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct PrintedColumn {
    pub measure: Measure,
    /// The label as it was first printed.
    pub name: String,
    /// The sprite's name in lower case, or nothing.
    pub owner: String,
    is_under_heading: bool,
    /// The sprite's index among sprites that are printed alike.
    pub copy: usize,
    /// A bare number's index among those of its line, and how many they are.
    pub place: (usize, usize),
    /// How many values the column has.
    pub length: usize,
    /// The most decimal places printed.
    pub decimals: i32,
    /// The commas around the values may have been decimal commas.
    pub is_doubtful: bool,
}

impl PrintedColumn {
    fn is_same(&self, other: &PrintedColumn) -> bool {
        (self.measure, self.copy, self.place, &self.owner) == (other.measure, other.copy, other.place, &other.owner)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct PrintedCell {
    pub line: u32,
    /// Cells that were printed together share this. A line has several if the game printed no line ends.
    pub record: u32,
    pub column: usize,
    pub value: f64,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Printout {
    pub(super) columns: Vec<PrintedColumn>,
    /// The cells, in the order printed.
    pub(super) cells: Vec<PrintedCell>,
    /// The lines that have a letter or a digit and are not a table's heading, from 1.
    pub(super) lines: Vec<u32>,
}

impl Printout {
    pub fn parse(text: &str, origin: &str) -> Result<Printout, SceneError> {
        check_size(text).map_err(|problem| problem.within(origin))?;
        let expects_commas = text.lines().any(commas::shows_decimal_commas);
        let is_one_line = text.lines().filter(|line| line.contains(char::is_numeric)).nth(1).is_none();
        let (mut printout, mut table) = (Printout::default(), None);
        for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| line.contains(char::is_alphanumeric)) {
            let line = line.trim_start_matches('\u{feff}');
            if let Some(heading) = TableHeading::read(line, printout.cells.is_empty()) {
                table = Some(heading);
                continue;
            }
            let blame = |problem: Problem| SceneError {
                line: Some((number as usize, one_line(line.trim(), 100))),
                ..problem.within(origin)
            };
            let values = match table.as_ref().map_or(Ok(None), |table| table.row(line)).map_err(blame)? {
                Some(values) => values,
                None => line::values(line, expects_commas).map_err(blame)?,
            };
            printout.lines.push(number);
            printout.add_line(number, &values, is_one_line).map_err(blame)?;
        }
        if printout.columns.iter().all(|column| column.measure.is_count() || matches!(column.measure, Measure::Size(_)))
        {
            return Err(no_values().within(origin));
        }
        printout.join_states();
        printout.part_turns();
        Ok(printout)
    }

    /// The first of a column's values, enough to tell what it holds.
    pub(super) fn values(&self, column: usize) -> Vec<f64> {
        let cells = self.cells.iter().filter(|cell| cell.column == column);
        cells.take(VALUES_JUDGED.min(self.columns[column].length)).map(|cell| cell.value).collect()
    }

    /// A value that comes again on a line is another sprite's, unless the line is the whole run.
    fn add_line(&mut self, line: u32, values: &[PrintedValue], is_one_line: bool) -> Result<(), Problem> {
        let is_alike = |a: &PrintedValue, b: &PrintedValue| {
            a.measure == b.measure && a.measure != Measure::Bare && a.owner == b.owner && a.heading == b.heading
        };
        let repeats = values.first().map_or(0, |first| values.iter().filter(|value| is_alike(first, value)).count());
        let is_run = is_one_line || repeats > MOST_SPRITES || (repeats > 1 && values[0].measure == Measure::Frame);
        let bare = values.iter().filter(|value| value.measure == Measure::Bare).count();
        let mut record = self.cells.last().map_or(0, |last| last.record + 1);
        let (mut start, mut bare_before) = (0, 0);
        for (index, value) in values.iter().enumerate() {
            let earlier = &values[start.max(index.saturating_sub(MOST_COLUMNS))..index];
            let mut copy = earlier.iter().filter(|other| is_alike(value, other)).count();
            if is_run && copy > 0 {
                (record, start, copy) = (record + 1, index, 0);
            }
            let place = if value.measure == Measure::Bare { (bare_before, bare) } else { (0, 0) };
            bare_before += usize::from(value.measure == Measure::Bare);
            let Some(number) = checked_number(value)? else { continue };
            let owner = if value.owner.is_empty() { &value.heading } else { &value.owner };
            let column = PrintedColumn {
                measure: value.measure,
                name: value.name.clone(),
                owner: if value.measure.is_count() { String::new() } else { one_line(owner, 40) },
                is_under_heading: value.owner.is_empty() && !value.heading.is_empty() && !value.measure.is_count(),
                copy,
                place,
                length: 0,
                decimals: decimal_places(&value.text),
                is_doubtful: value.is_doubtful,
            };
            self.add_cell(&column, PrintedCell { line, record, column: 0, value: number });
        }
        Ok(())
    }

    fn add_cell(&mut self, kind: &PrintedColumn, cell: PrintedCell) {
        let index = self.columns.iter().position(|column| column.is_same(kind)).unwrap_or(self.columns.len());
        if index == MOST_COLUMNS {
            return;
        } else if index == self.columns.len() {
            self.columns.push(PrintedColumn { length: 0, ..kind.clone() });
        }
        let column = &mut self.columns[index];
        column.length += 1;
        column.decimals = column.decimals.max(kind.decimals);
        column.is_doubtful &= kind.is_doubtful;
        self.cells.push(PrintedCell { column: index, ..cell });
    }

    /// Sorts the cells afresh. `change` is given a cell's column, its index, and how many of its cells came before.
    fn regroup(&mut self, change: impl Fn(&mut PrintedColumn, usize, usize)) {
        let (columns, cells) = (std::mem::take(&mut self.columns), std::mem::take(&mut self.cells));
        let mut seen = vec![0; columns.len()];
        for cell in cells {
            let mut column = columns[cell.column].clone();
            change(&mut column, cell.column, seen[cell.column]);
            seen[cell.column] += 1;
            self.add_cell(&column, cell);
        }
    }
}

fn check_size(text: &str) -> Result<(), Problem> {
    let signs = text.chars().filter(|character| !character.is_alphanumeric()).count();
    check_limit("lines", text.lines().count(), MOST_LINES)?;
    check_limit("spaces and signs", signs, MOST_SIGNS)
}

pub(super) fn check_limit(things: &str, amount: usize, most: usize) -> Result<(), Problem> {
    if amount > most {
        let what = format!("there are more {things} than the limit of {}", thousands(most as u64));
        return Err(Problem::new(what, "Keep the part where it goes wrong."));
    }
    Ok(())
}

pub(super) fn no_values() -> Problem {
    Problem::new("no line gives a position or a velocity", EXAMPLE)
}

/// The value as a number, or `None` for a huge number with no name, which is a clock's.
fn checked_number(printed: &PrintedValue) -> Result<Option<f64>, Problem> {
    match parse_number(&printed.text) {
        Some(frame) if printed.measure == Measure::Frame && !is_frame(frame) => {
            Err(Problem::new(format!("the frame is {frame}"), FRAME_REMEDY))
        }
        Some(value) if value.abs() < 1e15 => Ok(Some(value)),
        Some(value) if value.is_finite() && matches!(printed.measure, Measure::Bare | Measure::Counter) => Ok(None),
        _ => Err(Problem::new(
            format!("`{}` is not a number that a position or speed can be", one_line(&printed.text, 30)),
            "Leave out this line and those after it.",
        )),
    }
}

pub(super) fn is_frame(value: f64) -> bool {
    value.fract() == 0.0 && (0.0..=1e9).contains(&value)
}

fn decimal_places(number: &str) -> i32 {
    let (digits, exponent) = number.split_once(['e', 'E']).unwrap_or((number, "0"));
    let places = digits.split_once('.').map_or(0, |(_, fraction)| fraction.len().min(30) as i32);
    places.saturating_sub(exponent.parse().unwrap_or(0)).clamp(0, 30)
}
