//! The values on one line, each with what its label says of it.

use super::commas::NumberRun;
use super::label::{LabelSubject, PrintedLabel, is_sprite_name};
use super::token::{LineToken, tokens};
use super::{BoxPoint, Measure};
use crate::base::Problem;
use crate::base::geometry::Axis;
use crate::base::text::one_line;

/// No name is longer, as `Player 1 y velocity is` nearly is.
const MOST_WORDS: usize = 6;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct PrintedValue {
    pub measure: Measure,
    /// The label as printed, for messages.
    pub name: String,
    pub owner: String,
    pub heading: String,
    /// The number, with a decimal point.
    pub text: String,
    /// The number was parted from its neighbour by a comma that may have been a decimal comma.
    pub is_doubtful: bool,
}

#[derive(Default)]
struct LineReader {
    values: Vec<PrintedValue>,
    heading: String,
    /// The label of an x just read, which the y of `velocity: x=1 y=2` shares.
    last_x: Option<PrintedLabel>,
    expects_commas: bool,
}

pub(super) fn values(line: &str, expects_commas: bool) -> Result<Vec<PrintedValue>, Problem> {
    let mut reader = LineReader { expects_commas, ..LineReader::default() };
    let tokens = tokens(line);
    let (mut words, mut at) = (Vec::new(), 0);
    while let Some(token) = tokens.get(at) {
        match *token {
            // As in `state=falling`, but not `pos=Vector2(1, 2)`.
            LineToken::Word(_)
                if at > 0 && tokens[at - 1] == LineToken::Equals && tokens.get(at + 1) != Some(&LineToken::Open) =>
            {
                words.clear();
            }
            LineToken::Word(word) => words.push(word),
            LineToken::Number(..) => {
                let numbers = tokens[at..].iter().map_while(|token| match token {
                    LineToken::Number(text, gap) => Some((*text, *gap)),
                    _ => None,
                });
                let run = NumberRun(numbers.collect());
                at += run.0.len() - 1;
                reader.read(&words[words.len().saturating_sub(MOST_WORDS)..], &run, tokens.get(at + 1))?;
                words.clear();
            }
            _ => {}
        }
        at += 1;
    }
    Ok(reader.finish())
}

impl LineReader {
    fn read(&mut self, words: &[&str], run: &NumberRun<'_>, next: Option<&LineToken<'_>>) -> Result<(), Problem> {
        if self.read_list(words, run) {
            return Ok(());
        }
        let mut label = PrintedLabel::of(words);
        let name = words[words.len() - label.words..].join(" ");
        let is_plain_y =
            label.axis == Some(Axis::Y) && label.subject == LabelSubject::Unknown && label.points == [None; 2];
        if let Some(x) = self.last_x.take().filter(|_| is_plain_y && label.owner.is_empty() && label.heading.is_empty())
        {
            label = PrintedLabel { axis: Some(Axis::Y), ..x };
        }
        self.last_x = (label.axis == Some(Axis::X) && label.words > 1).then(|| label.clone());
        // As in `left 100 200`, where left is the way that it faces.
        if label.edge() == Some(Axis::X)
            && label.subject == LabelSubject::Unknown
            && run.0.len() > 1
            && run.0[1].1 != ","
        {
            label = PrintedLabel::default();
        }

        if !label.says_something() && !label.heading.is_empty() && run.0.len() == 1 {
            let is_sprite = is_sprite_name(&label.heading);
            if is_sprite && run.0[0].0.len() == 1 && matches!(next, Some(LineToken::Colon | LineToken::Word(_))) {
                self.heading = format!("{}{}", label.heading, run.0[0].0);
                return Ok(());
            } else if !is_sprite {
                return Ok(());
            }
        }
        if label.subject == LabelSubject::Unrelated {
            return Ok(());
        }
        if !label.heading.is_empty() {
            self.heading.clone_from(&label.heading);
        }
        let single = label.single();
        let is_for_one = single.is_some_and(|measure| !measure.is_count());
        let (numbers, is_doubtful) = run.numbers(is_for_one, self.expects_commas)?;
        let named = match single {
            Some(measure) => vec![(Some(measure), name)],
            None => parts(&label, name.trim_end_matches(" is"), numbers.len()),
        };
        let mut named = named.into_iter();
        for text in numbers {
            if let (Some(measure), name) = named.next().unwrap_or((Some(Measure::Bare), String::new())) {
                self.push(measure, &name, &label, text, is_doubtful);
            }
        }
        Ok(())
    }

    /// Names and then as many numbers, as in `x, y, vy = 1, 2, 3`.
    fn read_list(&mut self, words: &[&str], run: &NumberRun<'_>) -> bool {
        let Some(first) = words.len().checked_sub(run.0.len()).filter(|_| run.0.len() > 1) else {
            return false;
        };
        let labels: Vec<PrintedLabel> = words[first..].iter().map(|word| PrintedLabel::of(&[word])).collect();
        let Some(measures) = labels.iter().map(PrintedLabel::single).collect::<Option<Vec<_>>>() else {
            return false;
        };
        for (index, label) in labels.iter().enumerate() {
            self.push(measures[index], words[first + index], label, run.0[index].0.to_owned(), false);
        }
        true
    }

    fn push(&mut self, measure: Measure, name: &str, label: &PrintedLabel, text: String, is_doubtful: bool) {
        let (owner, heading) = (label.owner.clone(), self.heading.clone());
        let name = one_line(name.trim_end_matches(" is"), 40);
        self.values.push(PrintedValue { measure, name, owner, heading, text, is_doubtful });
    }

    /// A word in the middle of a line starts another sprite only if it is a sprite's name, or a value comes again.
    fn finish(mut self) -> Vec<PrintedValue> {
        let mut kept = self.values.first().map(|first| first.heading.clone()).unwrap_or_default();
        let mut seen: Vec<Measure> = Vec::new();
        for part in self.values.chunk_by_mut(|a, b| a.heading == b.heading) {
            let is_another = part.iter().any(|value| seen.contains(&value.measure));
            if is_another || seen.is_empty() || is_sprite_name(&part[0].heading) {
                kept.clone_from(&part[0].heading);
            }
            for value in part {
                value.heading.clone_from(&kept);
                if !value.measure.is_count() && !seen.contains(&value.measure) {
                    seen.push(value.measure);
                }
            }
        }
        self.values
    }
}

/// What each of the numbers after a label such as `pos` or `rect` is, with a name for it. `None` is of no use.
fn parts(label: &PrintedLabel, name: &str, amount: usize) -> Vec<(Option<Measure>, String)> {
    let pair = |name: &str| Axis::BOTH.map(|axis| (label.along(axis), format!("{name}.{}", ["x", "y"][axis as usize])));
    match (label.subject, amount) {
        _ if !label.says_something() => Vec::new(),
        (LabelSubject::Rect, 4..) if label.points == [None; 2] => {
            let corner = |axis| Some(Measure::Position(axis, Some(BoxPoint::Start)));
            let measures =
                [corner(Axis::X), corner(Axis::Y), Some(Measure::Size(Axis::X)), Some(Measure::Size(Axis::Y))];
            measures.into_iter().zip(["rect.x", "rect.y", "rect.width", "rect.height"].map(str::to_owned)).collect()
        }
        (LabelSubject::Direction, _) if label.axis == Some(Axis::X) => vec![(None, String::new())],
        (LabelSubject::Velocity, 1) => vec![(Some(Measure::Speed), name.to_owned())],
        (LabelSubject::Size | LabelSubject::Direction, 1) => vec![(None, String::new())],
        (_, 1) => Vec::new(),
        _ => pair(name.split(' ').next().unwrap_or(name)).to_vec(),
    }
}
