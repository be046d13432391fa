//! The note under a line of a student's own game, such as `−4 > 0 → False`.

use crate::base::geometry::{Aabb, Axis, TOLERANCE, tidy};
use crate::base::text::{number, one_line, thousands};
use crate::my_game::recording::{BoxTest, RecordedGame, Recording, Site, SiteKind, Step, StepAt, Value, edge_named};
use crate::scene::Language;

/// The most characters of a name, and of a line's code with its values put in.
const NAME: usize = 40;
const CODE: usize = 90;

#[derive(Debug, PartialEq)]
pub struct LineNote {
    /// Such as `rect.y 186 + 46 → 232`. It is empty for a line with nothing to show.
    pub text: String,
    /// The axis that the line moved a box along, or whose velocity it stored.
    pub axis: Option<Axis>,
}

struct LineRun<'a> {
    game: &'a RecordedGame,
    recording: &'a Recording,
    at: StepAt,
    step: &'a Step,
    site: &'a Site,
}

impl LineNote {
    pub fn of(game: &RecordedGame, at: StepAt) -> LineNote {
        let (recording, step) = (&*game.recording, game.recording.step(at));
        let run = LineRun { game, recording, at, step, site: recording.site_of(step) };
        let Some(moved) = run.moved() else {
            let is_velocity = |axis: &Axis| game.velocity_names[*axis as usize].iter().eq(&run.site.sets);
            let axis = Axis::BOTH.into_iter().find(is_velocity).filter(|_| !run.site.sets.is_empty());
            return LineNote { text: run.words(), axis };
        };
        // The line's own numbers may be of a centre, or have scrolling in them. A Rect's old edge is not among them.
        let is_its_edge = |(axis, share): (Axis, f64)| {
            let edge = step.moved.map(|moved| moved.to.min[axis] + moved.to.size()[axis] * share);
            edge.zip(step.stored[0].number()).is_some_and(|(edge, stored)| (edge - stored).abs() < 1.0)
        };
        let tells_the_move = step.stored.first().and_then(|stored| stored.number()).is_none()
            || run.read(run.target()).is_none() && edge_named(run.target()).is_some_and(is_its_edge);
        if tells_the_move { moved } else { LineNote { text: run.words(), ..moved } }
    }
}

impl LineRun<'_> {
    /// What the line stores to or calls.
    fn target(&self) -> &str {
        self.site.sets.first().unwrap_or(&self.site.text)
    }

    fn read(&self, name: &str) -> Option<f64> {
        self.step.value(self.site.names.iter().position(|own| own == name)?).number()
    }

    fn moved(&self) -> Option<LineNote> {
        let step = self.step.moved?;
        let from = self.recording.place_after(step.of, self.at.frame, self.at.index as usize)?;
        Some(moved(&short(self.target()), &from, &step.to, step.asked.map(|by| by.to_array())))
    }

    fn words(&self) -> String {
        let own = match (self.site.kind, self.step.pass, self.step.passes) {
            (_, Some(pass), _) => format!("pass {}", thousands(pass.into())),
            (_, _, Some(passes)) => format!("{} pass{}", thousands(passes.into()), if passes == 1 { "" } else { "es" }),
            (SiteKind::Set, ..) => self.stores(),
            (SiteKind::If, ..) => self.sum(&self.site.text, self.step.outcome.map_or(Value::Unknown, Value::Truth)),
            (SiteKind::Return, ..) => {
                let given = self.step.stored.first().copied().unwrap_or(Value::Unknown);
                self.sum(self.site.text.trim_start_matches("return"), given)
            }
            (SiteKind::Call | SiteKind::For, ..) => String::new(),
        };
        match &self.step.test {
            Some(test) => self.with_test(own, test),
            None => own,
        }
    }

    /// Some code with its values put in, and its result. Code that shows no value is left out.
    fn sum(&self, code: &str, result: Value) -> String {
        let Some(result) = self.recording.value_text(result) else { return String::new() };
        let filled = self.filled(code.trim());
        let adds_nothing = filled == code.trim() || filled.replace('-', "−") == result;
        if adds_nothing { result } else { format!("{} → {result}", one_line(&filled, CODE)) }
    }

    fn stores(&self) -> String {
        if let ([target], Some(to)) = (&self.site.sets[..], self.step.stored.first().copied()) {
            let rest = self.site.text.strip_prefix(target.as_str()).and_then(|rest| rest.split_once('='));
            return self.store(target, rest.map(|(operator, code)| (operator.trim(), code.trim())), to);
        }
        let stores = self.site.sets.iter().zip(&self.step.stored).map(|(target, to)| self.store(target, None, *to));
        stores.filter(|words| !words.is_empty()).collect::<Vec<_>>().join(", ")
    }

    /// `assignment` is the operator before the `=`, if any, and the code after it.
    fn store(&self, target: &str, assignment: Option<(&str, &str)>, to: Value) -> String {
        let (name, Some(result)) = (short(target), self.recording.value_text(to)) else { return String::new() };
        let before = self.read(target).or_else(|| self.before_in_version_1(target));
        // The recorder does not read the old value of a field that is added to, but the sum gives it.
        let before = before.or_else(|| match assignment.filter(|_| self.step.moved.is_none())? {
            ("+", code) => Some(tidy(to.number()? - self.read(code)?)),
            ("-", code) => Some(tidy(to.number()? + self.read(code)?)),
            _ => None,
        });
        match (assignment, before.zip(to.number())) {
            (Some(("", code)), _) => format!("{name} = {}", self.sum(code, to)),
            (Some((operator, code)), Some((from, _))) => {
                let filled = one_line(&self.filled(code), CODE);
                let filled =
                    if filled.contains(' ') || filled.starts_with('−') { format!("({filled})") } else { filled };
                format!("{name} {} {} {filled} → {result}", number(from), operator.replace('-', "−"))
            }
            (Some((operator, code)), None) => {
                format!("{name} {operator}= {} → {result}", one_line(&self.filled(code), CODE))
            }
            (_, Some((from, to))) => format!("{name} {}", change(from, None, to)),
            (_, None) => format!("{name} = {result}"),
        }
    }

    /// Version 1 has no values that were read, but it has every store to the chosen box's numbers.
    fn before_in_version_1(&self, target: &str) -> Option<f64> {
        let chosen = Some(&self.recording.boxes[self.game.chosen]).filter(|_| self.recording.version == 1)?;
        let earlier =
            chosen.steps_on(self.at.frame).iter().filter(|at| **at < self.at).map(|at| self.recording.step(*at));
        match earlier.rev().find(|step| self.recording.site_of(step).sets == [target]) {
            Some(step) => step.stored.first()?.number(),
            None => chosen.field(target, self.at.frame.checked_sub(1)?),
        }
    }

    /// The code with each part of its condition worked out, and each number in place of its name.
    fn filled(&self, code: &str) -> String {
        let shown = |name: usize| {
            let value = Some(self.step.value(name)).filter(|value| !matches!(value, Value::Box(_) | Value::Rect(_)));
            self.recording.value_text(value?)
        };
        let parts = self.site.parts.iter().zip(&self.step.parts).map(|(part, outcome)| {
            let operands: Option<Vec<String>> = part.operands.iter().map(|name| shown(*name)).collect();
            let worked = match (outcome, operands.as_deref()) {
                (None, _) => "…".to_owned(),
                (_, Some([first, rest @ ..])) => {
                    let later = part.operators.iter().zip(rest);
                    later.fold(first.clone(), |text, (operator, operand)| format!("{text} {operator} {operand}"))
                }
                (Some(outcome), _) => Language::Python.truth(*outcome).to_owned(),
            };
            (part.text.as_str(), worked)
        });
        let names = self.site.names.iter().enumerate().filter_map(|(index, name)| Some((name.as_str(), shown(index)?)));
        replaced(code, &names.chain(parts).collect::<Vec<_>>())
    }

    /// A test of one box is true or false. One that stands for many says how many were hit.
    fn with_test(&self, own: String, test: &BoxTest) -> String {
        let alike = self.recording.steps_on(self.at.frame)[self.at.index as usize + 1..].iter();
        let alike = alike.filter(|step| step.site == self.step.site).filter_map(|step| step.test.as_ref());
        let later = alike.filter(|later| later.of == test.of).take_while(|later| later.count == 0);
        let hits = test.hits.len() + later.map(|later| later.hits.len()).sum::<usize>();
        let is_true_or_false = own == Language::Python.truth(false) && hits == 0
            || ["colliderect", "collidepoint", "collide_rect"].iter().any(|call| self.site.text.ends_with(call));
        let all = format!("{} {}", thousands(test.count.into()), self.plural(test).unwrap_or("boxes"));
        let tally = match (is_true_or_false, test.count, hits) {
            (_, 0 | 1, _) if !own.is_empty() => return own,
            (_, 0, 0) => "nothing to test".to_owned(),
            (true, 1, _) => Language::Python.truth(hits > 0).to_owned(),
            (true, _, 0) => return format!("False for all {all}"),
            (true, ..) => format!("True for {hits} of {all}"),
            (false, 0 | 1, _) => if hits > 0 { "a hit" } else { "no hit" }.to_owned(),
            (false, _, 0) => format!("hits none of {all}"),
            (false, ..) => format!("hits {hits} of {all}"),
        };
        if own.is_empty() { tally } else { format!("{own}; in all, it {tally}") }
    }

    /// `walls`, if the tested boxes are the group `self.walls`. Version 1 names a group after the line that tests it.
    fn plural(&self, test: &BoxTest) -> Option<&str> {
        let (groups, place) = (&self.recording.groups, format!(", {}", self.recording.place_of(self.site.line)));
        let name = match test.groups[..] {
            [group] => &groups[group].name,
            _ => groups.iter().find_map(|group| group.name.strip_suffix(&place))?,
        };
        name.rsplit('.').next().filter(|word| word.ends_with('s') && word.chars().all(char::is_lowercase))
    }
}

fn short(name: &str) -> String {
    one_line(name.strip_prefix("self.").unwrap_or(name), NAME)
}

/// Replaces whole names, the longest first. Of two that are alike, the later wins.
fn replaced(code: &str, replacements: &[(&str, String)]) -> String {
    let is_in_name = |letter: char| letter.is_alphanumeric() || "_.\"'".contains(letter);
    let (mut text, mut done) = (String::new(), 0);
    while let Some(letter) = code[done..].chars().next() {
        let stands_here = |name: &str| {
            let after = code[done..].strip_prefix(name).filter(|_| !name.is_empty());
            !code[..done].ends_with(is_in_name)
                && after.is_some_and(|after| !after.starts_with(is_in_name) && !after.starts_with(['(', '[']))
        };
        match replacements.iter().filter(|(name, _)| stands_here(name)).max_by_key(|(name, _)| name.len()) {
            Some((name, value)) => {
                let follows_a_sign = value.starts_with('−') && text.trim_end().ends_with(['-', '+']);
                text += &if follows_a_sign { format!("({value})") } else { value.clone() };
                done += name.len();
            }
            None => {
                text.push(letter);
                done += letter.len_utf8();
            }
        }
    }
    text
}

fn moved(name: &str, from: &Aabb, to: &Aabb, asked: Option<[f64; 2]>) -> LineNote {
    let asked = |axis: Axis| asked.map(|by| by[axis as usize]).filter(|by| *by != 0.0);
    let along = |axis: Axis, share: f64| {
        let at = |bounds: &Aabb| tidy(bounds.min[axis] + bounds.size()[axis] * share);
        change(at(from), asked(axis), at(to))
    };
    let is_moved =
        |axis: &Axis| asked(*axis).is_some() || from.min[*axis] != to.min[*axis] || from.max[*axis] != to.max[*axis];
    let axes: Vec<Axis> = Axis::BOTH.into_iter().filter(is_moved).collect();
    if let Some((axis, share)) = edge_named(name).filter(|(axis, _)| !axes.contains(&axis.other())) {
        return LineNote { text: format!("{name} {}", along(axis, share)), axis: Some(axis) };
    }
    let edge = |axis: &Axis| {
        // A box that grows keeps one edge, so the other is told of.
        let is_far = from.min[*axis] == to.min[*axis] && from.max[*axis] != to.max[*axis];
        format!("{} {}", axis.leading_edge(is_far), along(*axis, f64::from(u8::from(is_far))))
    };
    match axes[..] {
        [] => LineNote { text: "the box stays where it is".to_owned(), axis: None },
        [axis] => LineNote { text: edge(&axis), axis: Some(axis) },
        _ => LineNote { text: axes.iter().map(edge).collect::<Vec<_>>().join(", "), axis: None },
    }
}

/// `186 + 46 → 232`, `254 → 250` or `stays 0`.
fn change(from: f64, by: Option<f64>, to: f64) -> String {
    match by {
        Some(by) => {
            format!("{} {} {} → {}", number(from), if by < 0.0 { '−' } else { '+' }, number(by.abs()), number(to))
        }
        None if (to - from).abs() <= TOLERANCE => format!("stays {}", number(to)),
        None => format!("{} → {}", number(from), number(to)),
    }
}
