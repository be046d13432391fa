//! Dictionaries. They are searched from the start, since a game's are small.

use super::errors::{described, type_error, value_error};
use super::iterators::{self, ITEMS, KEYS, VALUES};
use super::operators::same;
use super::{DICT, LIST, SLICE, copy_of_row, exactly, formatting, kind_of, native, or_default, padded, row, row_mut};
use crate::base::text::one_line;
use crate::script::ir::Native;
use crate::script::{Machine, Outcome, ScriptError, Value};

pub static METHODS: [Native; 9] = [
    native("get", |machine, arguments| {
        let [dictionary, key, default] = padded(arguments, 2)?;
        Ok(get(machine, dictionary, key)?.unwrap_or(or_default(default, Value::Null)))
    }),
    native("setdefault", |machine, arguments| {
        let [dictionary, key, default] = padded(arguments, 2)?;
        let value = get(machine, dictionary, key)?.unwrap_or(or_default(default, Value::Null));
        insert(machine, dictionary, key, value).map(|()| value)
    }),
    native("pop", |machine, arguments| {
        let [dictionary, key, default] = padded(arguments, 2)?;
        let removed = if row(machine, dictionary).is_empty() { None } else { remove(machine, dictionary, key)? };
        Some(removed.unwrap_or(default)).filter(|value| *value != Value::Unset).ok_or_else(|| no_key(machine, key))
    }),
    native("update", |machine, arguments| {
        let [dictionary, other] = padded(arguments, 1)?;
        update(machine, dictionary, other).map(|()| Value::Null)
    }),
    native("keys", |machine, arguments| machine.new_sequence(&KEYS, exactly::<1>(arguments)?.into())),
    native("values", |machine, arguments| machine.new_sequence(&VALUES, exactly::<1>(arguments)?.into())),
    native("items", |machine, arguments| machine.new_sequence(&ITEMS, exactly::<1>(arguments)?.into())),
    native("copy", super::lists::copy),
    native("clear", super::lists::clear),
];

fn check_key(machine: &mut Machine, key: Value) -> Outcome<()> {
    let Value::Object(_) = key else { return Ok(()) };
    let is_mutable = kind_of(machine, key).is_some_and(|kind| [&LIST, &DICT, &SLICE, &KEYS, &ITEMS].contains(&kind));
    if is_mutable || machine.method_named(key, "__eq__").is_some() {
        return Err(type_error(format!("A key cannot be {}.", described(machine, key))).fix("Use a tuple."));
    }
    if kind_of(machine, key).is_some_and(|kind| kind.is_plain) {
        machine.nested(|machine| iterators::for_each(machine, key, check_key))?;
    }
    Ok(())
}

/// Where the key is in the dictionary's row.
pub fn place_of(machine: &mut Machine, dictionary: Value, key: Value) -> Outcome<Option<usize>> {
    check_key(machine, key)?;
    for place in (0..row(machine, dictionary).len()).step_by(2) {
        machine.spend(1)?;

        // An `__eq__` that was added to a class later could change the dictionary as it is searched.
        let Some(&other) = row(machine, dictionary).get(place) else { break };
        if same(machine, other, key)? && place < row(machine, dictionary).len() {
            return Ok(Some(place));
        }
    }
    Ok(None)
}

pub fn get(machine: &mut Machine, dictionary: Value, key: Value) -> Outcome<Option<Value>> {
    Ok(place_of(machine, dictionary, key)?.map(|place| row(machine, dictionary)[place + 1]))
}

pub fn insert(machine: &mut Machine, dictionary: Value, key: Value, value: Value) -> Outcome<()> {
    match place_of(machine, dictionary, key)? {
        Some(place) => row_mut(machine, dictionary)[place + 1] = value,
        None => {
            machine.reserve(2)?;
            row_mut(machine, dictionary).extend([key, value]);
        }
    }
    Ok(())
}

pub fn remove(machine: &mut Machine, dictionary: Value, key: Value) -> Outcome<Option<Value>> {
    machine.spend(row(machine, dictionary).len() / 32)?;
    let place = place_of(machine, dictionary, key)?;
    Ok(place.and_then(|place| row_mut(machine, dictionary).drain(place..place + 2).next_back()))
}

pub fn no_key(machine: &mut Machine, key: Value) -> Box<ScriptError> {
    let key = formatting::repr(machine, key).unwrap_or_default();
    ScriptError::thrown("KeyError", format!("The dictionary has no key {}.", one_line(&key, 40)))
        .fix("Test for it with `in`, or use `get`.")
}

fn update(machine: &mut Machine, dictionary: Value, other: Value) -> Outcome<()> {
    if kind_of(machine, other) == Some(&DICT) {
        let pairs = copy_of_row(machine, other)?;
        return pairs.chunks(2).try_for_each(|pair| insert(machine, dictionary, pair[0], pair[1]));
    }
    if other == Value::Unset {
        return Ok(());
    }
    iterators::for_each(machine, other, |machine, pair| match iterators::collect(machine, pair)?[..] {
        [key, value] => insert(machine, dictionary, key, value),
        _ => Err(value_error("A dictionary is made from pairs: a key and its value.")),
    })
}

pub fn dict(machine: &mut Machine, arguments: &[Value]) -> Outcome<Value> {
    let ([pairs], dictionary) = (padded(arguments, 0)?, machine.new_sequence(&DICT, Vec::new())?);
    update(machine, dictionary, pairs).map(|()| dictionary)
}

pub fn are_equal(machine: &mut Machine, left: Value, right: Value) -> Outcome<bool> {
    if row(machine, left).len() != row(machine, right).len() {
        return Ok(false);
    }
    for pair in copy_of_row(machine, left)?.chunks(2) {
        match get(machine, right, pair[0])? {
            Some(value) if same(machine, pair[1], value)? => {}
            _ => return Ok(false),
        }
    }
    Ok(true)
}
