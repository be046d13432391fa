//! Reads the lines that a student's game printed.

use smallvec::SmallVec;

use crate::scene::{Problem, Quantity, SceneError, limits};
use crate::text::{Named, count, one_line, parse_number, thousands};

const EXAMPLE: &str =
    "Print lines such as frame=3 center_y=88 change_y=0, or columns under a heading such as frame,center_y,change_y.";

/// A line for each variable and the number of every frame, and one to spare.
const MOST_LINES: usize = 6 * limits::FRAMES as usize;
/// Spaces, signs and line ends, which bound the words to be looked at.
const MOST_SIGNS: usize = 4 * MOST_LINES;

/// One frame's numbers, by [`Quantity`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sample {
    /// As printed, or else counted from 0.
    pub frame: u32,
    pub values: [Option<f64>; 4],
}

impl Sample {
    pub fn value(&self, quantity: Quantity) -> Option<f64> {
        self.values[quantity as usize]
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Printout {
    /// At least one, in rising order of frame.
    pub samples: Vec<Sample>,
    pub is_numbered: bool,
    /// The most decimal places printed for each quantity.
    pub decimals: [i32; 4],
    /// What was left out, for the user to check.
    pub notes: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Column {
    Frame,
    Value(Quantity),
}

/// `center_x`, `player.centerX` and `Center X` are one name.
fn column(name: &str) -> Option<Column> {
    const LONGEST: usize = "framecount".len();
    let last = name.rsplit('.').next().unwrap_or(name);
    // Not a `String`, since this is asked of every word in the file.
    let letters: SmallVec<[u8; LONGEST + 1]> = last
        .bytes()
        .filter(u8::is_ascii_alphanumeric)
        .take(LONGEST + 1)
        .map(|letter| letter.to_ascii_lowercase())
        .collect();
    Some(match str::from_utf8(&letters).ok()? {
        "frame" | "framecount" => Column::Frame,
        "centerx" | "centrex" => Column::Value(Quantity::CenterX),
        "centery" | "centrey" => Column::Value(Quantity::CenterY),
        "changex" | "dx" | "vx" | "velx" | "velocityx" | "speedx" => Column::Value(Quantity::ChangeX),
        "changey" | "dy" | "vy" | "vely" | "velocityy" | "speedy" => Column::Value(Quantity::ChangeY),
        _ => return None,
    })
}

type PrintedValues = Vec<(Column, String)>;

impl Printout {
    pub fn parse(text: &str, origin: &str) -> Result<Printout, SceneError> {
        check_size(text).map_err(|problem| problem.within(origin))?;
        let mut reader = PrintoutReader::default();
        for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| line.contains(char::is_alphanumeric)) {
            let blame = |problem: Problem| SceneError {
                line: Some((number, one_line(line.trim(), 100))),
                ..problem.within(origin)
            };
            if !reader.read(line.trim_start_matches('\u{feff}'), number).map_err(blame)? {
                break;
            }
        }
        let PrintoutReader { mut printout, skipped, .. } = reader;
        printout.samples.retain(|sample| sample.values.iter().any(Option::is_some));
        if printout.samples.is_empty() {
            let remedy =
                format!("{EXAMPLE} A plain x or y is not read, since it may be an edge rather than the centre.");
            return Err(Problem::new("no line gives center_x, center_y, change_x or change_y", remedy).within(origin));
        }
        if let Some(first) = skipped.first() {
            printout.notes.push(format!(
                "Skipped {} with none of the four variables, the first being line {first}.",
                count(skipped.len(), "line")
            ));
        }
        Ok(printout)
    }
}

fn check_size(text: &str) -> Result<(), Problem> {
    let signs = text.chars().filter(|character| !character.is_alphanumeric()).count();
    for (things, amount, most) in [("lines", text.lines().count(), MOST_LINES), ("spaces and signs", signs, MOST_SIGNS)]
    {
        if amount > most {
            let what = format!("there are more {things} than the limit of {}", thousands(most as u64));
            return Err(Problem::new(what, "Keep the part where it goes wrong."));
        }
    }
    Ok(())
}

#[derive(Default)]
struct PrintoutReader {
    printout: Printout,
    heading: Option<Vec<Option<Column>>>,
    skipped: Vec<usize>,
}

impl PrintoutReader {
    /// Returns false when nothing further should be read.
    fn read(&mut self, line: &str, number: usize) -> Result<bool, Problem> {
        let mut cells = named_cells(line);
        let is_named = !cells.is_empty();
        if !is_named {
            let Some(row) = self.table_row(line)? else {
                self.skipped.push(number);
                return Ok(true);
            };
            cells = row;
        }
        for (index, (column, text)) in cells.into_iter().enumerate() {
            let value = parse_number(&text).filter(|value| value.abs() < 1e15);
            let value = value.ok_or_else(|| {
                Problem::new(
                    format!("`{}` is not a number that a position or speed can be", one_line(&text, 30)),
                    "Leave out this line and those after it.",
                )
            })?;
            match column {
                Column::Frame if !self.number_frame(value, index == 0, number)? => return Ok(false),
                Column::Frame => {}
                Column::Value(quantity) => self.store(quantity, value, &text, !is_named && index == 0)?,
            }
        }
        Ok(true)
    }

    /// `None` for a line that is not part of the table. A heading is a row with no cells.
    fn table_row(&mut self, line: &str) -> Result<Option<PrintedValues>, Problem> {
        let fields = fields(line);
        let names: Vec<Option<Column>> = fields.iter().map(|field| column(field)).collect();
        let numbers = fields.iter().filter(|field| parse_number(field).is_some()).count();
        if numbers == 0 && names.iter().any(|name| matches!(name, Some(Column::Value(_)))) {
            self.heading = Some(names);
            return Ok(Some(Vec::new()));
        }
        let columns: Vec<Option<Column>> = match (&self.heading, fields.len()) {
            (Some(heading), length) => heading.iter().copied().take(length).collect(),
            (None, length) if numbers < length => return Ok(None),
            (None, length @ (4 | 5)) => {
                if length == 4 && self.printout.samples.is_empty() {
                    self.printout
                        .notes
                        .push("Four bare columns are taken as center_x, center_y, change_x and change_y.".to_owned());
                }
                let values = Quantity::ALL.iter().map(|quantity| Column::Value(*quantity));
                std::iter::once(Column::Frame).chain(values).skip(5 - length).map(Some).collect()
            }
            (None, length) => {
                return Err(Problem::new(
                    format!("this line has {} and nothing says what they are", count(length, "number")),
                    EXAMPLE,
                ));
            }
        };
        let mut cells: PrintedValues =
            columns.into_iter().zip(fields).filter_map(|(column, field)| Some((column?, field))).collect();
        cells.retain(|(_, field)| !field.is_empty());
        cells.sort_by_key(|(column, _)| *column != Column::Frame);
        Ok(cells.first().is_some_and(|(_, field)| parse_number(field).is_some()).then_some(cells))
    }

    /// A frame number opens a sample, or else closes the one that its line has filled.
    fn number_frame(&mut self, value: f64, opens: bool, line: usize) -> Result<bool, Problem> {
        if value.fract() != 0.0 || !(0.0..=1e9).contains(&value) {
            return Err(Problem::new(
                format!("the frame is {value}"),
                "Number the frames 0, 1, 2 and so on, or leave the numbers out.",
            ));
        }
        let (frame, samples) = (value as u32, &mut self.printout.samples);
        let mut sample = if opens { Sample::default() } else { samples.pop().unwrap_or_default() };
        sample.frame = frame;
        match samples.last().filter(|_| self.printout.is_numbered) {
            // One variable a line, each with the frame in front.
            Some(last) if last.frame == frame && opens => return Ok(true),
            Some(last) if last.frame >= frame => {
                self.printout.notes.push(format!("Stopped at line {line}, where the frames start again."));
                return Ok(false);
            }
            _ => samples.push(sample),
        }
        self.printout.is_numbered = true;
        self.check_length().map(|()| true)
    }

    /// A variable that is given again belongs to the next frame.
    fn store(&mut self, quantity: Quantity, value: f64, text: &str, opens: bool) -> Result<(), Problem> {
        let samples = &mut self.printout.samples;
        if opens || samples.last().is_none_or(|last| last.value(quantity).is_some()) {
            samples.push(Sample { frame: samples.last().map_or(0, |last| last.frame + 1), ..Sample::default() });
        }
        if let Some(last) = samples.last_mut() {
            last.values[quantity as usize] = Some(value);
        }
        let decimals = &mut self.printout.decimals[quantity as usize];
        *decimals = decimal_places(text).max(*decimals);
        self.check_length()
    }

    fn check_length(&self) -> Result<(), Problem> {
        if self.printout.samples.len() <= limits::FRAMES as usize + 1 {
            return Ok(());
        }
        Err(Problem::new(
            format!("there are more frames than the limit of {}", thousands(limits::FRAMES.into())),
            "Keep the part where it goes wrong.",
        ))
    }
}

fn decimal_places(number: &str) -> i32 {
    let (digits, exponent) = number.split_once(['e', 'E']).unwrap_or((number, "0"));
    let places = digits.split_once('.').map_or(0, |(_, fraction)| fraction.len().min(30) as i32);
    places.saturating_sub(exponent.parse().unwrap_or(0)).clamp(0, 30)
}

/// Splits a table's row. Where commas do not part the fields, they are decimal commas.
fn fields(line: &str) -> Vec<String> {
    let line = line.trim_matches([' ', '(', ')', '[', ']', '|']);
    let clean = |field: &str| field.trim().trim_matches(['"', '\'']).trim().replace(',', ".");
    match [';', '\t', '|'].into_iter().find(|mark| line.contains(*mark)) {
        Some(mark) => line.trim_end_matches(mark).split(mark).map(clean).collect(),
        None if line.contains(", ") || (line.contains(',') && line.split_whitespace().count() < 3) => {
            line.trim_end_matches(',').split(',').map(clean).collect()
        }
        None => line.split_whitespace().map(clean).collect(),
    }
}

/// Finds each `name=value`, `name: value`, `name is value` or `name value` of a name we know.
fn named_cells(line: &str) -> PrintedValues {
    let is_name = |c: char| c.is_alphabetic() || c == '_' || c == '.';
    let (mut cells, mut rest, mut word_before) = (Vec::new(), line, "");
    while let Some(start) = rest.find(char::is_alphabetic) {
        let (name, after) = rest[start..].split_at(rest[start..].find(|c| !is_name(c)).unwrap_or(rest.len() - start));
        let value = after.strip_prefix(" is ").unwrap_or(after).trim_start_matches([' ', '\t', '=', ':', '"', '\'']);
        let text = leading_number(value);
        rest = if text.is_empty() { after } else { &value[text.len()..] };
        // `Center Y` is one name.
        if !text.is_empty() {
            let column = column(name).or_else(|| column(&format!("{word_before}{name}")).filter(|_| name.len() == 1));
            cells.extend(column.map(|column| (column, text.replace(',', "."))));
        }
        word_before = name;
    }
    cells
}

/// The longest start of `text` that is a number. The next name may follow with no space between.
fn leading_number(text: &str) -> &str {
    const LONGEST: usize = 40;
    let unsigned = text.trim_start_matches(['+', '-', '−']);
    let is_word = |word: &str| unsigned.get(..3).is_some_and(|start| start.eq_ignore_ascii_case(word));
    let is_spelled_out = is_word("inf") || is_word("nan");
    if !is_spelled_out && !unsigned.starts_with(|c: char| c.is_ascii_digit() || c == '.' || c == ',') {
        return "";
    }
    let may_be_part = |c: char| c.is_ascii_digit() || ".,+-−eE".contains(c) || (is_spelled_out && c.is_alphabetic());
    let parts = text.char_indices().take(LONGEST).take_while(|(_, c)| may_be_part(*c));
    let mut start = &text[..parts.last().map_or(0, |(at, c)| at + c.len_utf8())];
    while let Some(last) = start.chars().next_back() {
        if last.is_alphanumeric() && parse_number(&start.replace(',', ".")).is_some() {
            break;
        }
        start = &start[..start.len() - last.len_utf8()];
    }
    start
}
