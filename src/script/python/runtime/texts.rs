//! The methods of texts.

use std::sync::Arc;

use super::errors::{value_error, wrong_type};
use super::{LIST, TUPLE, exactly, formatting, iterators, kind_of, long, native, padded};
use crate::script::ir::Native;
use crate::script::{Machine, Outcome, ScriptError, Value};

pub static METHODS: [Native; 10] = [
    native("format", formatting::fill),
    native("join", |machine, arguments| {
        let [separator, items] = exactly(arguments)?;
        let (separator, items) = (text(machine, separator)?, iterators::collect(machine, items)?);
        joined(machine, &items, &separator)
    }),
    native("split", |machine, arguments| {
        let (whole, separator) = with_option(machine, arguments)?;
        let pieces: &mut dyn Iterator<Item = &str> = match separator.as_deref() {
            None => &mut whole.split(is_space).filter(|piece| !piece.is_empty()),
            Some("") => return Err(value_error("A text cannot be split at an empty text.")),
            Some(separator) => &mut whole.split(separator),
        };
        let pieces = pieces.map(|piece| machine.new_text(piece)).collect::<Outcome<_>>()?;
        machine.new_sequence(&LIST, pieces)
    }),
    native("strip", |machine, arguments| {
        let (whole, letters) = with_option(machine, arguments)?;
        machine.spend(letters.as_ref().map_or(0, |letters| letters.len().saturating_mul(whole.len()) / 64))?;
        let is_stripped = |letter| letters.as_ref().map_or(is_space(letter), |letters| letters.contains(letter));
        machine.new_text(whole.trim_matches(is_stripped))
    }),
    native("replace", |machine, arguments| {
        let [whole, old, new] = all_texts(machine, arguments)?;
        afford(machine, whole.matches(&*old).count().saturating_mul(new.len()))?;
        machine.new_text(&whole.replace(&*old, &new))
    }),
    native("upper", |machine, arguments| {
        all_texts(machine, arguments).and_then(|[text]| machine.new_text(&text.to_uppercase()))
    }),
    native("lower", |machine, arguments| {
        all_texts(machine, arguments).and_then(|[text]| machine.new_text(&text.to_lowercase()))
    }),
    native("count", |machine, arguments| {
        all_texts(machine, arguments).map(|[text, part]| long(text.matches(&*part).count()))
    }),
    native("startswith", |machine, arguments| {
        all_texts(machine, arguments).map(|[text, part]| Value::Bool(text.starts_with(&*part)))
    }),
    native("endswith", |machine, arguments| {
        all_texts(machine, arguments).map(|[text, part]| Value::Bool(text.ends_with(&*part)))
    }),
];

pub fn is_space(letter: char) -> bool {
    letter.is_whitespace() || ('\x1c'..='\x1f').contains(&letter)
}

/// A value's text. It counts the steps of going through that once.
pub fn text(machine: &mut Machine, value: Value) -> Outcome<Arc<str>> {
    let text = machine.text(value).cloned().ok_or_else(|| wrong_type(machine, "a text", value))?;
    machine.spend(text.len() / 16)?;
    Ok(text)
}

/// Counts the memory and the steps for a text of this many bytes, before it is made.
pub fn afford(machine: &mut Machine, bytes: usize) -> Outcome<()> {
    machine.reserve(bytes / size_of::<Value>())?;
    machine.spend(bytes / 16)
}

/// The arguments of a method that is run only with `N` texts, though Python's may take more.
fn all_texts<const N: usize>(machine: &mut Machine, arguments: &[Value]) -> Outcome<[Arc<str>; N]> {
    if arguments.len() > N || arguments.iter().any(|argument| kind_of(machine, *argument) == Some(&TUPLE)) {
        return Err(ScriptError::unsupported("this method of a text with these arguments"));
    }
    let mut texts = std::array::from_fn(|_| Arc::default());
    for (slot, argument) in texts.iter_mut().zip(exactly::<N>(arguments)?) {
        *slot = text(machine, argument)?;
    }
    Ok(texts)
}

fn with_option(machine: &mut Machine, arguments: &[Value]) -> Outcome<(Arc<str>, Option<Arc<str>>)> {
    match padded(arguments, 1)? {
        [whole, Value::Unset | Value::Null, Value::Unset] => Ok((text(machine, whole)?, None)),
        _ => all_texts(machine, arguments).map(|[whole, option]| (whole, Some(option))),
    }
}

pub fn joined(machine: &mut Machine, pieces: &[Value], separator: &str) -> Outcome<Value> {
    let pieces = pieces.iter().map(|piece| text(machine, *piece)).collect::<Outcome<Vec<_>>>()?;
    afford(machine, pieces.iter().map(|piece| piece.len() + separator.len()).fold(0, usize::saturating_add))?;
    machine.new_text(&pieces.join(separator))
}
