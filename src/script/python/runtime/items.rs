//! Lengths, indices and slices.

use super::classes::special;
use super::errors::{described, misuse, value_error, whole};
use super::iterators::{self, Range};
use super::{DICT, LIST, OPAQUE, RANGE, SLICE, dictionaries, kind_of, numbers, row, row_mut, texts};
use crate::base::text::count;
use crate::script::{Machine, Outcome, ScriptError, Value};

/// `None` for a value that has no length.
pub fn length(machine: &mut Machine, value: Value) -> Outcome<Option<i64>> {
    Ok(match machine.sequence(value) {
        Some((kind, items)) if kind.is_plain => Some(items.len() as i64),
        Some((kind, _)) if kind == &RANGE => {
            numbers::fitting(Range::of(machine, value).length().try_into().ok())?.whole()
        }
        Some(_) => iterators::dictionary_of(machine, value).map(|dictionary| row(machine, dictionary).len() as i64 / 2),
        None if machine.text(value).is_some() => Some(texts::text(machine, value)?.chars().count() as i64),
        None => match special(machine, value, "__len__", &[])?.map(|length| whole(machine, length)).transpose()? {
            Some(..0) => return Err(value_error("`__len__` must not be negative.")),
            length => length,
        },
    })
}

/// The place that an index stands for. A negative one counts from the end.
pub fn place(machine: &Machine, index: Value, length: i64) -> Outcome<i64> {
    let index = whole(machine, index)?;
    if (-length..length).contains(&index) {
        return Ok(index.rem_euclid(length));
    }
    let error = ScriptError::thrown(
        "IndexError",
        format!("There is no item {index} among {}.", count(length as usize, "item")),
    );
    Err(error.fix(if length == 0 { "Test that it is not empty first." } else { "The first item is number 0." }))
}

fn sliced(machine: &Machine, slice: Value, length: i64) -> Outcome<Range> {
    let bound = |place: usize| Some(row(machine, slice)[place]).filter(|bound| *bound != Value::Null);
    let bound = |place| bound(place).map(|bound| whole(machine, bound).map(i128::from)).transpose();
    let (step, length) = (bound(2)?.unwrap_or(1), i128::from(length));
    if step == 0 {
        return Err(value_error("The step of a slice cannot be 0."));
    }
    let (first, last) = if step > 0 { (0, length) } else { (length - 1, -1) };
    let within = |index: i128| (if index < 0 { index + length } else { index }).clamp(first.min(last), first.max(last));
    Ok(Range { start: bound(0)?.map_or(first, within), stop: bound(1)?.map_or(last, within), step })
}

pub fn read(machine: &mut Machine, owner: Value, index: Value) -> Outcome<Value> {
    let kind = kind_of(machine, owner);
    if kind == Some(&DICT) {
        return dictionaries::get(machine, owner, index)?.ok_or_else(|| dictionaries::no_key(machine, index));
    }
    let is_generic = match owner {
        Value::Native(native) => matches!(native.name, "list" | "tuple" | "dict" | "type"),
        Value::Class(class) => machine.class_name(class) == "Group",
        _ => kind == Some(&OPAQUE),
    };
    if is_generic {
        return machine.new_sequence(&OPAQUE, Vec::new());
    }
    if machine.text(owner).is_none() && !kind.is_some_and(|kind| kind.is_plain || kind == &RANGE) {
        return special(machine, owner, "__getitem__", &[index])?.ok_or_else(|| no_items(machine, owner, "read"));
    }
    let length = length(machine, owner)?.unwrap_or(0);
    if kind_of(machine, index) == Some(&SLICE) {
        let range = sliced(machine, index, length)?;
        let places = (0..).map_while(|place| range.get(place)).map(|place| place as usize);
        let Some(kind) = kind else {
            let letters: Vec<char> = texts::text(machine, owner)?.chars().collect();
            return machine.new_text(&places.map(|place| letters[place]).collect::<String>());
        };
        if kind == &RANGE {
            return Err(ScriptError::unsupported("a slice of a `range`"));
        }
        machine.spend(range.length() as usize / 8)?;
        return machine.new_sequence(kind, places.map(|place| row(machine, owner)[place]).collect());
    }
    let place = place(machine, index, length)?;
    match (machine.text(owner), kind) {
        (Some(text), _) => machine.new_text(&String::from_iter(text.chars().nth(place as usize))),
        (_, Some(kind)) if kind == &RANGE => numbers::fitting(Range::of(machine, owner).get(place)),
        _ => Ok(row(machine, owner)[place as usize]),
    }
}

fn no_items(machine: &Machine, owner: Value, verb: &str) -> Box<ScriptError> {
    misuse(machine, &[owner], format!("`[…]` cannot {verb} an item of {}.", described(machine, owner)))
}

/// The places in a list that an index or a slice stands for.
fn span(machine: &mut Machine, list: Value, index: Value) -> Outcome<std::ops::Range<usize>> {
    let length = row(machine, list).len();
    if kind_of(machine, index) != Some(&SLICE) {
        return place(machine, index, length as i64).map(|place| place as usize..place as usize + 1);
    }
    machine.spend(length / 32)?;
    match sliced(machine, index, length as i64)? {
        Range { start, stop, step: 1 } => Ok(start as usize..stop.max(start) as usize),
        _ => Err(ScriptError::unsupported("changing a slice that has a step")),
    }
}

pub fn store(machine: &mut Machine, owner: Value, index: Value, value: Value) -> Outcome<()> {
    match kind_of(machine, owner) {
        Some(kind) if kind == &DICT => dictionaries::insert(machine, owner, index, value),
        Some(kind) if kind == &LIST => {
            span(machine, owner, index)?;
            let is_slice = kind_of(machine, index) == Some(&SLICE);
            let items = if is_slice { iterators::collect(machine, value)? } else { vec![value] };
            // Collecting the items may have changed the list.
            let span = span(machine, owner, index)?;
            row_mut(machine, owner).splice(span, items);
            Ok(())
        }
        _ => special(machine, owner, "__setitem__", &[index, value])?
            .map(drop)
            .ok_or_else(|| no_items(machine, owner, "change")),
    }
}

pub fn delete(machine: &mut Machine, owner: Value, index: Value) -> Outcome<()> {
    match kind_of(machine, owner) {
        Some(kind) if kind == &DICT => {
            dictionaries::remove(machine, owner, index)?.map(drop).ok_or_else(|| dictionaries::no_key(machine, index))
        }
        Some(kind) if kind == &LIST => {
            let span = span(machine, owner, index)?;
            machine.spend((row(machine, owner).len() - span.end) / 32)?;
            row_mut(machine, owner).drain(span);
            Ok(())
        }
        _ if machine.instance(owner).is_some() => Err(ScriptError::unsupported("`del` of an object's item")),
        _ => Err(no_items(machine, owner, "delete")),
    }
}
