//! What Python does at run time: its types, its operators and its library.

mod attributes;
mod builtins;
mod classes;
mod dictionaries;
mod errors;
mod formatting;
mod items;
mod iterators;
mod lists;
pub mod math;
mod numbers;
mod operators;
pub mod syntax;
mod texts;

pub use attributes::names_in_module;
pub use builtins::{builtin, builtin_names};
pub use classes::special_names;
pub use errors::{caught_by, exception_named};
pub use numbers::without_separators;

use crate::script::ir::{Cursor, Native, Operator, Rules};
use crate::script::{ClassId, Machine, Object, Outcome, ScriptError, SequenceKind, Symbol, Value};

pub static LIST: SequenceKind = SequenceKind { name: "list", is_plain: true, is_mutable: true };
pub static TUPLE: SequenceKind = SequenceKind { name: "tuple", is_plain: true, is_mutable: false };
/// Start, stop and step, each of which may be `None`.
pub static SLICE: SequenceKind = kind("slice");
/// Start, stop and step.
static RANGE: SequenceKind = kind("range");
/// Each key and then its value, in the order that they were added.
static DICT: SequenceKind = kind("dict");
/// A value that may be passed around but not looked into: a type hint, or an exception that was caught.
static OPAQUE: SequenceKind = kind("hint or exception");

const fn kind(name: &'static str) -> SequenceKind {
    SequenceKind { name, is_plain: false, is_mutable: false }
}

const fn native(name: &'static str, run: fn(&mut Machine, &[Value]) -> Outcome<Value>) -> Native {
    Native { name, keywords: &[], run }
}

fn find(table: &'static [Native], name: &str) -> Option<Value> {
    table.iter().find(|native| native.name == name).map(Value::Native)
}

/// Whether `word` is one of `words`, which have spaces between them.
fn is_among(word: &str, words: &str) -> bool {
    words.split(' ').any(|known| known == word)
}

/// A native's arguments, of which `least` must be given. The others are then `Unset`.
fn padded<const N: usize>(arguments: &[Value], least: usize) -> Outcome<[Value; N]> {
    if !(least..=N).contains(&arguments.len()) {
        let amount = if arguments.len() < least { "few" } else { "many" };
        return Err(errors::type_error(format!("This call has too {amount} values in its brackets.")));
    }
    Ok(std::array::from_fn(|place| arguments.get(place).copied().unwrap_or(Value::Unset)))
}

fn exactly<const N: usize>(arguments: &[Value]) -> Outcome<[Value; N]> {
    padded(arguments, N)
}

/// A native's other arguments, and its keyword arguments.
fn with_keywords<const N: usize>(arguments: &[Value]) -> (&[Value], [Value; N]) {
    let (positional, named) = arguments.split_last_chunk().expect("the machine adds a value for each keyword");
    (positional, *named)
}

fn or_default(argument: Value, default: Value) -> Value {
    if argument == Value::Unset { default } else { argument }
}

fn long(count: usize) -> Value {
    Value::Long(count as i64)
}

fn kind_of(machine: &Machine, value: Value) -> Option<&'static SequenceKind> {
    machine.sequence(value).map(|(kind, _)| kind)
}

/// The row of values in an object, which is empty if it has none.
fn row(machine: &Machine, value: Value) -> &[Value] {
    machine.sequence(value).map_or(&[], |(_, items)| items)
}

fn row_mut(machine: &mut Machine, value: Value) -> &mut Vec<Value> {
    match machine.object_mut(value) {
        Some(Object::Sequence(_, items)) => items,
        _ => unreachable!("only a value that is known to be a sequence is changed"),
    }
}

fn copy_of_row(machine: &mut Machine, value: Value) -> Outcome<Vec<Value>> {
    machine.spend(row(machine, value).len() / 8)?;
    Ok(row(machine, value).to_vec())
}

#[derive(Debug)]
pub struct Python;

impl Rules for Python {
    fn binary(
        &self,
        machine: &mut Machine,
        operator: Operator,
        operands: [Value; 2],
        is_in_place: bool,
    ) -> Outcome<Value> {
        numbers::binary(operator, operands)
            .unwrap_or_else(|| operators::binary(machine, operator, operands, is_in_place))
    }

    fn truth(&self, machine: &mut Machine, value: Value) -> Outcome<bool> {
        operators::truth(machine, value)
    }

    fn missing_field(&self, machine: &mut Machine, owner: Value, name: Symbol) -> Outcome<Value> {
        attributes::missing(machine, owner, name)
    }

    fn unassignable_field(&self, machine: &Machine, owner: Value, name: Symbol) -> Box<ScriptError> {
        attributes::unassignable(machine, owner, name)
    }

    fn item(&self, machine: &mut Machine, owner: Value, index: Value, value: Option<Value>) -> Outcome<Value> {
        match value {
            Some(value) => items::store(machine, owner, index, value).map(|()| value),
            None => items::read(machine, owner, index),
        }
    }

    fn iterate(&self, machine: &mut Machine, over: Value) -> Outcome<Cursor> {
        iterators::iterate(machine, over)
    }

    fn next(&self, machine: &mut Machine, cursor: &mut Cursor) -> Outcome<Option<Value>> {
        iterators::next(machine, cursor)
    }

    fn unset(&self, machine: &Machine, global: Option<Symbol>) -> Box<ScriptError> {
        match global {
            Some(name) => ScriptError::thrown("NameError", format!("`{}` has no value yet.", machine.name(name)))
                .fix("Give it a value before this line runs."),
            None => ScriptError::thrown("NameError", "A variable here is used before it has a value.")
                .fix("Give it a value first. If it is from outside the function, name it in a `global` line."),
        }
    }

    fn construct(&self, machine: &mut Machine, class: ClassId, arguments: &[Value]) -> Outcome<Value> {
        machine.call(Value::Class(class), arguments)
    }

    fn bare_instance(&self, machine: &mut Machine, class: ClassId) -> Outcome<Value> {
        classes::bare_instance(machine, class)
    }

    fn finds_target_first(&self) -> bool {
        false
    }

    fn list(&self) -> &'static SequenceKind {
        &LIST
    }
}
