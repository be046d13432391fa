//! What is known of a step, from which its subject and its sentence follow.
//!
//! Nothing here knows a listing's lines. It goes by what changed, by the values, and by the names
//! that a row uses, so it holds for edited code too.

use std::collections::BTreeMap;

use super::sums::{Sums, number_in, plain_name};
use super::{Calculation, Step, Subject};
use crate::base::text::{Named, count, one_line, the};
use crate::physics::{Body, World};
use crate::run::scripted::{StatementRun, item_of};
use crate::scene::{Item, Lane, Quantity, Scene};
use crate::script::{Note, Role, Shown, StatementKind};

pub(super) struct Facts<'a> {
    pub world: &'a World,
    pub lane: Lane,
    pub sprite: usize,
    pub frame: u32,
    pub sums: Sums<'a>,
    /// The name of the function that the step is in.
    pub function: &'a str,
    /// The text of the step's rows, and all that follows them.
    pub code: &'a str,
    pub below: &'a str,
    pub statements: Vec<&'a StatementRun>,
    /// The frame's traced statements: those before the step's last, and the rest.
    pub around: (&'a [StatementRun], &'a [StatementRun]),
    /// The latest value of each name that has been traced.
    pub known: &'a BTreeMap<&'a str, &'a Shown>,
    pub earlier: &'a [Step],
    pub before: Body,
    pub after: Body,
    /// Of the innermost loop, from 1.
    pub pass: u32,
}

pub(super) struct Telling {
    pub subject: Subject,
    pub sentence: String,
    /// Sums that say more than the assignments' own would, and replace those.
    pub sums: Option<Vec<Calculation>>,
}

pub(super) fn say(subject: Subject, sentence: impl Into<String>) -> Option<Telling> {
    Some(Telling { subject, sentence: sentence.into(), sums: None })
}

pub(super) fn show(subject: Subject, sentence: impl Into<String>, sums: Vec<Calculation>) -> Option<Telling> {
    Some(Telling { subject, sentence: sentence.into(), sums: Some(sums) })
}

impl<'a> Facts<'a> {
    /// The step's subject, sentence and sums.
    pub fn tell(&self) -> (Subject, String, Vec<Calculation>) {
        let topics = [Facts::looping, Facts::sweeping, Facts::testing, Facts::finding, Facts::moving, Facts::steering];
        let Telling { subject, sentence, sums } =
            topics.iter().find_map(|topic| topic(self)).unwrap_or_else(|| self.anything());
        let mut sums = sums.unwrap_or_else(|| self.own_sums());
        sums.extend(self.printed().map(|text| Calculation::new("prints", text)));
        (subject, sentence, sums)
    }

    /// The statements' sums, and then whatever else has changed in the sprite.
    pub fn own_sums(&self) -> Vec<Calculation> {
        // A `for` also starts or counts, which its test shows well enough.
        let header = self.statements.iter().rposition(|run| matches!(run.kind, StatementKind::LoopTest(_)));
        let shown = &self.statements[header.unwrap_or(0)..];
        let mut sums: Vec<Calculation> =
            shown.iter().flat_map(|run| self.sums.of(run.span, run.kind, &run.notes)).collect();
        for quantity in Quantity::ALL {
            let (from, to) = (self.before.value(*quantity), self.after.value(*quantity));
            let from = self.assigned(quantity.name()).and_then(number_in).unwrap_or(from);
            if self.number(from) != self.number(to) && (from - to).abs() > self.sums.slack() {
                sums.push(self.sums.change(quantity.name(), from, to));
            }
        }
        sums
    }

    fn anything(&self) -> Telling {
        let sentence = match (self.printed(), self.results().last()) {
            (Some(_), _) => "It prints a line of text.".to_owned(),
            (_, Some(("", value))) if self.names("return") => {
                format!("The answer of {} is {}.", self.function, self.sums.value(value))
            }
            (_, Some((name, value))) if !name.is_empty() => format!("Now {name} is {}.", self.sums.value(value)),
            _ if self.names("break") => "It leaves the loop.".to_owned(),
            _ if self.names("return") => format!("That ends {}.", self.function),
            _ => "This line has run.".to_owned(),
        };
        Telling { subject: Subject::Nothing, sentence, sums: None }
    }

    fn printed(&self) -> Option<String> {
        let text: String = self.statements.iter().map(|run| run.printed.as_str()).collect();
        (!text.is_empty()).then(|| one_line(text.trim_end(), 120))
    }

    pub fn last(&self) -> &'a StatementRun {
        &self.around.1[0]
    }

    /// Whether the step's rows have this word, outside a comment.
    pub fn names(&self, name: &str) -> bool {
        let code =
            self.code.lines().map(|row| row.split(['#']).next().unwrap_or(row).split("// ").next().unwrap_or(row));
        code.flat_map(|row| row.split(|letter: char| !letter.is_alphanumeric() && letter != '_'))
            .any(|word| word == name)
    }

    /// Each operand that was evaluated, in order, with its text.
    pub fn operands(&self) -> impl DoubleEndedIterator<Item = (&'a str, &'a Shown)> {
        let notes = self.statements.iter().flat_map(|run| &run.notes).filter(|note| note.role == Role::Operand);
        notes.map(|note: &'a Note| (plain_name(self.sums.text(note.span)), &note.value))
    }

    /// Each value that was assigned or returned, with the name that it was given.
    pub fn results(&self) -> impl Iterator<Item = (&'a str, &'a Shown)> {
        self.statements.iter().filter(|run| run.kind == StatementKind::Plain).flat_map(|run: &&'a StatementRun| {
            let results = run.notes.iter().filter(|note| note.role == Role::Result);
            results.flat_map(|note| self.sums.assigned(run.span, note))
        })
    }

    pub fn assigned(&self, name: &str) -> Option<&'a Shown> {
        self.results().filter(|(target, _)| *target == name).last().map(|(_, value)| value)
    }

    pub fn known_number(&self, name: &str) -> Option<f64> {
        number_in(self.known.get(name)?).map(|value| self.sums.clean(value))
    }

    pub fn scene(&self) -> &'a Scene {
        self.world.scene()
    }

    pub fn number(&self, value: f64) -> String {
        self.sums.number(value)
    }

    /// A platform's name, as a sentence has it.
    pub fn the(&self, platform: u32) -> String {
        the(self.scene().name(Item::Platform(platform as usize)))
    }

    /// What a test of overlaps found. It leaves out empty cells, and one-way platforms that let it through.
    pub fn found(&self, hits: &[u32]) -> String {
        let things = match *hits {
            [] => "nothing".to_owned(),
            [only] => self.the(only),
            [first, second] => format!("{} and {}", self.the(first), self.the(second)),
            _ => count(hits.len(), "platform"),
        };
        if self.world.has_one_way_platforms() {
            format!("it is blocked by {things}")
        } else if self.compares_cells() {
            format!("its solid cells overlap {}{things}", if hits.is_empty() { "" } else { "those of " })
        } else {
            format!("it overlaps {things}")
        }
    }

    pub fn compares_cells(&self) -> bool {
        self.lane.method.shape() == crate::scene::TestedShape::Cells && self.scene().has_masks()
    }
}

pub(super) fn item_in(value: &Shown) -> Option<Item> {
    if let Shown::Tagged(tag) = value { Some(item_of(*tag)) } else { None }
}

pub(super) fn platform_in(value: &Shown) -> Option<u32> {
    if let Item::Platform(index) = item_in(value)? { Some(index as u32) } else { None }
}

pub(super) fn platforms_in(value: &Shown) -> Option<Vec<u32>> {
    if let Shown::List { items, .. } = value { items.iter().map(platform_in).collect() } else { None }
}

pub(super) fn field<'a>(value: &'a Shown, name: &str) -> Option<&'a Shown> {
    let Shown::Record { fields, .. } = value else {
        return None;
    };
    fields.iter().find(|(field, _)| field == name).map(|(_, value)| value)
}
