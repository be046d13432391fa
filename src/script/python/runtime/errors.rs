//! The exceptions, and the words for a value of the wrong type.

use super::{OPAQUE, iterators, kind_of};
use crate::script::{Machine, Object, Outcome, ScriptError, Value};

/// Each exception with the one that it is a kind of, other than `Exception`. `UnboundLocalError` is left out and
/// thrown as the `NameError` that it is a kind of, since the versions of Python differ on which is which.
const EXCEPTIONS: [(&str, &str); 15] = [
    ("Exception", ""),
    ("ArithmeticError", ""),
    ("AssertionError", ""),
    ("AttributeError", ""),
    ("IndexError", "LookupError"),
    ("KeyError", "LookupError"),
    ("LookupError", ""),
    ("NameError", ""),
    ("NotImplementedError", "RuntimeError"),
    ("OverflowError", "ArithmeticError"),
    ("RuntimeError", ""),
    ("StopIteration", ""),
    ("TypeError", ""),
    ("ValueError", ""),
    ("ZeroDivisionError", "ArithmeticError"),
];

pub fn exception_named(name: &str) -> Option<&'static str> {
    EXCEPTIONS.iter().map(|(known, _)| *known).find(|known| *known == name)
}

/// The exceptions that an `except` with these names catches, or an empty list for all. `None` if a name is not known.
pub fn caught_by(names: &[&str]) -> Option<Vec<&'static str>> {
    if !names.iter().all(|name| *name == "BaseException" || exception_named(name).is_some()) {
        return None;
    }
    if names.contains(&"Exception") || names.contains(&"BaseException") {
        return Some(Vec::new());
    }
    let caught = EXCEPTIONS.iter().filter(|(name, base)| names.contains(name) || names.contains(base));
    Some(caught.map(|(name, _)| *name).collect())
}

pub fn type_error(what: impl Into<String>) -> Box<ScriptError> {
    ScriptError::thrown("TypeError", what)
}

pub fn value_error(what: impl Into<String>) -> Box<ScriptError> {
    ScriptError::thrown("ValueError", what)
}

pub fn type_name(machine: &Machine, value: Value) -> &str {
    match (value, machine.object(value)) {
        (Value::Null, _) => "NoneType",
        (Value::Bool(_), _) => "bool",
        (Value::Long(_), _) => "int",
        (Value::Double(_), _) => "float",
        (Value::Class(_), _) => "type",
        (Value::Module(_), _) => "module",
        (Value::Literal(_), _) | (_, Some(Object::Text(_))) => "str",
        (_, Some(Object::Instance(instance))) => machine.class_name(instance.class),
        (_, Some(Object::Sequence(kind, _))) => kind.name,
        (_, Some(Object::Property(..))) => "property",
        _ => "function",
    }
}

/// What a value is, as a part of a sentence.
pub fn described(machine: &Machine, value: Value) -> String {
    match type_name(machine, value) {
        "NoneType" => "`None`".to_owned(),
        "bool" => "`True` or `False`".to_owned(),
        "int" => "a whole number".to_owned(),
        "float" => "a number with a point".to_owned(),
        "str" => "a text".to_owned(),
        "type" => "a class".to_owned(),
        name @ ("list" | "tuple" | "function" | "module" | "range") => format!("a {name}"),
        name => format!("a `{name}`"),
    }
}

/// A `TypeError` about these values, unless one is of a kind that is only partly modelled.
pub fn misuse(machine: &Machine, values: &[Value], what: String) -> Box<ScriptError> {
    let is_vague = |kind| kind == &OPAQUE || kind == &iterators::KEYS || kind == &iterators::ITEMS;
    if values.iter().any(|value| kind_of(machine, *value).is_some_and(is_vague)) {
        return ScriptError::unsupported("this use of a type hint, an exception or a view of a dictionary");
    }
    type_error(what).fix(values.iter().map(|value| likely_slip(machine, *value)).max().unwrap_or_default())
}

pub fn likely_slip(machine: &Machine, value: Value) -> &'static str {
    match type_name(machine, value) {
        "function" => "To call a function, put `()` after its name.",
        "NoneType" => "Look for a function that ends with no `return`, or test for `None` first.",
        _ => "",
    }
}

pub fn wrong_type(machine: &Machine, wanted: &str, value: Value) -> Box<ScriptError> {
    misuse(machine, &[value], format!("This needs {wanted}, but it has {}.", described(machine, value)))
}

pub fn whole(machine: &Machine, value: Value) -> Outcome<i64> {
    value.whole().ok_or_else(|| match wrong_type(machine, "a whole number", value) {
        error if value.number().is_some() => error.fix("Use `int(…)`, or divide with `//`."),
        error => error,
    })
}

pub fn number(machine: &Machine, value: Value) -> Outcome<f64> {
    value.number().ok_or_else(|| wrong_type(machine, "a number", value))
}
