//! The line that crashed, with its values, and what the same frame had already done to them.

use super::{Lead, code};
use crate::base::text::one_line;
use crate::my_game::recording::{Recording, Step, StepAt, Value};

const MOST_VALUES: usize = 6;

pub(super) fn find(recording: &Recording) -> Vec<Lead> {
    let Some((crash, line)) = recording.crash.as_ref().and_then(|crash| Some((crash, crash.line?))) else {
        return Vec::new();
    };
    let (frame, steps) = (recording.last_frame, recording.steps_on(recording.last_frame));
    let mut fact = format!("The game crashed here: {}.", one_line(&crash.error, 200).trim_end_matches('.'));
    let shown = |(name, value): &(String, Value)| Some(format!("{} was {}", code(name), recording.value_text(*value)?));
    let values: Vec<String> = crash.values.iter().filter_map(shown).take(MOST_VALUES).collect();
    if !values.is_empty() {
        fact += &format!(" {}.", values.join(", "));
    }
    if let Some(index) = steps.iter().rposition(|step| recording.site_of(step).line == line && step.passes.is_none()) {
        let (step, site) = (&steps[index], recording.site_of(&steps[index]));
        let is_same = |(name, value): &&(String, Value)| {
            *value != Value::Unknown && site.names.iter().zip(&step.values).any(|read| read == (name, value))
        };
        fact += " This line had already run on that frame";
        fact.extend(crash.values.iter().find(is_same).map(|(name, _)| format!(" with the same {}", code(name))));
        let pass = steps[..index].iter().rev().find_map(|step| Some((step.pass?, recording.site_of(step).line)));
        let pass = pass.filter(|(_, start)| start.source == line.source && start.number <= line.number);
        fact.extend(pass.map(|(pass, start)| format!(", in pass {pass} of the loop on line {}", start.number)));
        fact += ".";
    }
    let of = crash.boxes().next();
    let text = recording.text_of(line).unwrap_or_default();
    let shortened = (0..steps.len()).rev().find_map(|index| {
        let list = shortened_list(recording, &steps[index]).filter(|list| text.contains(list))?;
        let fact = format!("Before the crash, on the same frame, this line took an item out of {}.", code(list));
        Some(Lead::at(recording, StepAt { frame, index: index as u32 }, of, fact))
    });
    std::iter::once(Lead { line, fact, frame: Some(frame), of }).chain(shortened).collect()
}

/// The list that a line such as `darts.remove(dart)` takes an item out of.
fn shortened_list<'a>(recording: &'a Recording, step: &Step) -> Option<&'a str> {
    let text = &recording.site_of(step).text;
    let (list, _) = text
        .split_once(".remove(")
        .or(text.split_once(".pop("))
        .or(text.strip_prefix("del ").and_then(|rest| rest.split_once('[')))?;
    list.rsplit(' ').next().filter(|list| !list.is_empty())
}
