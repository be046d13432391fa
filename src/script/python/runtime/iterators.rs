//! Loops over values, and the iterators that work out each item only when it is asked for.

use super::classes::special;
use super::errors::{value_error, whole, wrong_type};
use super::{DICT, RANGE, TUPLE, exactly, items, kind, kind_of, long, numbers, or_default, padded, row, row_mut};
use crate::script::ir::Cursor;
use crate::script::{Machine, Outcome, ScriptError, SequenceKind, Value};

/// The views hold their dictionary.
pub static KEYS: SequenceKind = kind("dict_keys");
pub static VALUES: SequenceKind = kind("dict_values");
pub static ITEMS: SequenceKind = kind("dict_items");
/// The parts of a cursor.
static ITERATOR: SequenceKind = kind("iterator");
/// An iterator, and the next count.
static ENUMERATE: SequenceKind = kind("enumerate");
/// A sequence, and how many items are left.
static REVERSED: SequenceKind = kind("reversed");
/// Iterators.
static ZIP: SequenceKind = kind("zip");
/// A function, and a `zip` of its arguments.
static MAP: SequenceKind = kind("map");
/// A function or `None`, and an iterator.
static FILTER: SequenceKind = kind("filter");

pub struct Range {
    pub start: i128,
    pub stop: i128,
    pub step: i128,
}

impl Range {
    pub fn of(machine: &Machine, range: Value) -> Range {
        let part = |place: usize| row(machine, range)[place].whole().map_or(0, i128::from);
        Range { start: part(0), stop: part(1), step: part(2) }
    }

    pub fn length(&self) -> i128 {
        ((self.stop - self.start + self.step - self.step.signum()) / self.step).max(0)
    }

    pub fn get(&self, place: i64) -> Option<i64> {
        let item = self.start + self.step * i128::from(place);
        (item.cmp(&self.stop) == 0.cmp(&self.step)).then_some(item as i64)
    }

    pub fn contains(&self, whole: i64) -> bool {
        let distance = i128::from(whole) - self.start;
        distance % self.step == 0 && (0..self.length()).contains(&(distance / self.step))
    }
}

pub fn range(machine: &mut Machine, arguments: &[Value]) -> Outcome<Value> {
    let parts = match padded(arguments, 1)? {
        [stop, Value::Unset, _] => [Value::Long(0), stop, Value::Long(1)],
        [start, stop, step] => [start, stop, or_default(step, Value::Long(1))],
    };
    let parts = parts.iter().map(|part| whole(machine, *part).map(Value::Long)).collect::<Outcome<Vec<_>>>()?;
    if parts[2] == Value::Long(0) {
        return Err(value_error("The step of a `range` cannot be 0."));
    }
    machine.new_sequence(&RANGE, parts)
}

fn is_iterator(kind: &SequenceKind) -> bool {
    [&ITERATOR, &ENUMERATE, &REVERSED, &ZIP, &MAP, &FILTER].contains(&kind)
}

/// The dictionary that a value is, or is a view of.
pub fn dictionary_of(machine: &Machine, value: Value) -> Option<Value> {
    let (kind, parts) = machine.sequence(value)?;
    if [&KEYS, &VALUES, &ITEMS].contains(&kind) { Some(parts[0]) } else { (kind == &DICT).then_some(value) }
}

pub fn iterate(machine: &mut Machine, over: Value) -> Outcome<Cursor> {
    let cursor = Cursor { over, place: 0, state: 0 };
    if machine.text(over).is_some()
        || kind_of(machine, over).is_some_and(|kind| kind.is_plain || kind == &RANGE || is_iterator(kind))
    {
        return Ok(cursor);
    }
    if let Some(dictionary) = dictionary_of(machine, over) {
        return Ok(Cursor { state: row(machine, dictionary).len() as i64, ..cursor });
    }
    match special(machine, over, "__iter__", &[])? {
        Some(over) if kind_of(machine, over).is_some_and(is_iterator) => Ok(Cursor { over, ..cursor }),
        // Our `Group` gives a tuple, which is quicker to go through.
        Some(items) if machine.sequence(items).is_some_and(|(kind, _)| kind == &TUPLE) => iterate(machine, items),
        Some(other) => Err(wrong_type(machine, "an iterator", other)),
        None if machine.method_named(over, "__getitem__").is_some() => {
            Err(ScriptError::unsupported("a loop over this"))
        }
        None if over.whole().is_some() => {
            Err(wrong_type(machine, "several items", over).fix("To count, use `range(…)`."))
        }
        None => Err(wrong_type(machine, "several items", over)),
    }
}

pub fn next(machine: &mut Machine, cursor: &mut Cursor) -> Outcome<Option<Value>> {
    let (over, place) = (cursor.over, cursor.place);
    cursor.place += 1;
    let Some((kind, parts)) = machine.sequence(over) else {
        let letter = machine.text(over).and_then(|text| text[cursor.state as usize..].chars().next());
        cursor.state += letter.map_or(0, char::len_utf8) as i64;
        return letter.map(|letter| machine.new_text(letter.encode_utf8(&mut [0; 4]))).transpose();
    };
    if kind.is_plain {
        return Ok(parts.get(place as usize).copied());
    }
    if kind == &RANGE {
        return Ok(Range::of(machine, over).get(place).map(Value::Long));
    }
    let Some(dictionary) = dictionary_of(machine, over) else { return advance(machine, over) };
    if row(machine, dictionary).len() as i64 != cursor.state {
        let error = ScriptError::thrown("RuntimeError", "The dictionary changed its size during the loop.");
        return Err(error.fix("Loop over `list(…)` of it."));
    }
    match row(machine, dictionary).chunks(2).nth(place as usize) {
        Some(pair) if kind == &ITEMS => machine.new_sequence(&TUPLE, pair.to_vec()).map(Some),
        pair => Ok(pair.map(|pair| pair[usize::from(kind == &VALUES)])),
    }
}

/// An iterator's next item.
pub fn advance(machine: &mut Machine, iterator: Value) -> Outcome<Option<Value>> {
    let Some(kind) = kind_of(machine, iterator).filter(|kind| is_iterator(kind)) else {
        return Err(wrong_type(machine, "an iterator", iterator));
    };
    let item = machine.nested(|machine| match *row(machine, iterator) {
        [] => Ok(None),
        [over, Value::Long(place), Value::Long(state)] if kind == &ITERATOR => {
            let mut cursor = Cursor { over, place, state };
            let item = next(machine, &mut cursor)?;
            row_mut(machine, iterator)[1..].copy_from_slice(&[cursor.place, cursor.state].map(Value::Long));
            Ok(item)
        }
        [inner, Value::Long(count)] if kind == &ENUMERATE => {
            let Some(item) = advance(machine, inner)? else { return Ok(None) };
            *row_mut(machine, iterator) = vec![inner, numbers::fitting(count.checked_add(1))?];
            machine.new_sequence(&TUPLE, vec![Value::Long(count), item]).map(Some)
        }
        [sequence, Value::Long(left)] if kind == &REVERSED => {
            row_mut(machine, iterator)[1] = Value::Long(left - 1);
            let is_there = left > 0 && items::length(machine, sequence)? >= Some(left);
            is_there.then(|| items::read(machine, sequence, Value::Long(left - 1))).transpose()
        }
        [function, zip] if kind == &MAP => {
            let arguments = advance(machine, zip)?.map(|arguments| row(machine, arguments).to_vec());
            arguments.map(|arguments| machine.call(function, &arguments)).transpose()
        }
        [function, inner] if kind == &FILTER => {
            while let Some(item) = advance(machine, inner)? {
                let verdict = if function == Value::Null { item } else { machine.call(function, &[item])? };
                if machine.truth(verdict)? {
                    return Ok(Some(item));
                }
            }
            Ok(None)
        }
        ref inners => {
            let items = Vec::from(inners).into_iter().map(|inner| advance(machine, inner).transpose());
            let items: Option<Outcome<Vec<_>>> = items.collect();
            items.map(|items| machine.new_sequence(&TUPLE, items?)).transpose()
        }
    })?;
    // An iterator that has ended stays so, even if its list then grows.
    if item.is_none() {
        row_mut(machine, iterator).clear();
    }
    Ok(item)
}

/// The place of the first item that `is_wanted`.
pub fn position(
    machine: &mut Machine,
    over: Value,
    mut is_wanted: impl FnMut(&mut Machine, Value) -> Outcome<bool>,
) -> Outcome<Option<Value>> {
    find(machine, over, &mut is_wanted)
}

fn find(
    machine: &mut Machine,
    over: Value,
    is_wanted: &mut dyn FnMut(&mut Machine, Value) -> Outcome<bool>,
) -> Outcome<Option<Value>> {
    let mut cursor = iterate(machine, over)?;
    while let Some(item) = next(machine, &mut cursor)? {
        machine.spend(1)?;
        if is_wanted(machine, item)? {
            return Ok(Some(Value::Long(cursor.place - 1)));
        }
    }
    Ok(None)
}

pub fn for_each(
    machine: &mut Machine,
    over: Value,
    mut visit: impl FnMut(&mut Machine, Value) -> Outcome<()>,
) -> Outcome<()> {
    find(machine, over, &mut |machine, item| visit(machine, item).map(|()| false)).map(drop)
}

pub fn collect(machine: &mut Machine, over: Value) -> Outcome<Vec<Value>> {
    if kind_of(machine, over).is_some_and(|kind| kind.is_plain) {
        machine.reserve(row(machine, over).len())?;
        return super::copy_of_row(machine, over);
    }
    let mut items = Vec::new();
    for_each(machine, over, |machine, item| machine.reserve(1).map(|()| items.push(item)))?;
    Ok(items)
}

pub fn iterator(machine: &mut Machine, over: Value) -> Outcome<Value> {
    let Cursor { over, place, state } = iterate(machine, over)?;
    if kind_of(machine, over).is_some_and(is_iterator) {
        return Ok(over);
    }
    machine.new_sequence(&ITERATOR, vec![over, Value::Long(place), Value::Long(state)])
}

pub fn enumerate(machine: &mut Machine, arguments: &[Value]) -> Outcome<Value> {
    let (arguments, [named_start]) = super::with_keywords(arguments);
    let [over, start] = padded(arguments, 1)?;
    let start = whole(machine, or_default(start, or_default(named_start, long(0))))?;
    let parts = vec![iterator(machine, over)?, Value::Long(start)];
    machine.new_sequence(&ENUMERATE, parts)
}

pub fn reversed(machine: &mut Machine, arguments: &[Value]) -> Outcome<Value> {
    let [sequence] = exactly(arguments)?;
    if dictionary_of(machine, sequence).is_some() || machine.instance(sequence).is_some() {
        return Err(ScriptError::unsupported("`reversed` of this"));
    }
    let length = items::length(machine, sequence)?.ok_or_else(|| wrong_type(machine, "a list", sequence))?;
    machine.new_sequence(&REVERSED, vec![sequence, Value::Long(length)])
}

pub fn zip(machine: &mut Machine, arguments: &[Value]) -> Outcome<Value> {
    let iterators = arguments.iter().map(|over| iterator(machine, *over)).collect::<Outcome<_>>()?;
    machine.new_sequence(&ZIP, iterators)
}

pub fn map(machine: &mut Machine, arguments: &[Value]) -> Outcome<Value> {
    let [function, _] = exactly(&arguments[..arguments.len().min(2)])?;
    let parts = vec![function, zip(machine, &arguments[1..])?];
    machine.new_sequence(&MAP, parts)
}

pub fn filter(machine: &mut Machine, arguments: &[Value]) -> Outcome<Value> {
    let [function, over] = exactly(arguments)?;
    let parts = vec![function, iterator(machine, over)?];
    machine.new_sequence(&FILTER, parts)
}
