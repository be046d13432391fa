//! Classes, their special methods, and `super()`.

use super::errors::{type_name, wrong_type};
use super::{TUPLE, builtins, exactly, iterators, kind, kind_of, or_default, padded, row, syntax, with_keywords};
use crate::script::ir::Symbols;
use crate::script::{ClassId, ErrorKind, Machine, Object, Outcome, ScriptError, SequenceKind, Symbol, Value};

/// A class, and an instance whose methods are looked for above that class.
pub static SUPER: SequenceKind = kind("super");

/// The special methods that are looked for most. They are a program's first symbols, so they need no search.
const COMMONEST: [&str; 3] = ["__bool__", "__len__", "__iter__"];

pub fn special_names() -> Symbols {
    let mut symbols = Symbols::default();
    COMMONEST.iter().for_each(|name| _ = symbols.intern(name));
    symbols
}

/// Calls a method such as `__add__`, if the value is an instance that has it.
#[inline]
pub fn special(machine: &mut Machine, value: Value, name: &str, arguments: &[Value]) -> Outcome<Option<Value>> {
    let known = COMMONEST.iter().position(|known| *known == name).map(|place| Symbol(place as u32));
    let method = |class| machine.member(class, known.or_else(|| machine.symbol(name))?);
    let Some(method) = machine.instance(value).and_then(|instance| method(instance.class)) else { return Ok(None) };
    let receiver = Some(value).filter(|_| machine.is_function(method));
    machine.nested(|machine| machine.call(method, &[receiver.as_slice(), arguments].concat())).map(Some)
}

pub fn new_class(machine: &mut Machine, arguments: &[Value]) -> Outcome<Value> {
    let (name, base) = match padded(arguments, 1)? {
        [Value::Literal(name), Value::Class(base)] => (name, Some(base)),
        [Value::Literal(name), base] if base == Value::Unset || Some(base) == builtins::named("object") => (name, None),
        _ => return Err(ScriptError::unsupported("a class with this base")),
    };
    machine.new_class(name, base).map(Value::Class)
}

pub fn property(machine: &mut Machine, arguments: &[Value]) -> Outcome<Value> {
    let [getter, setter, _, _] = padded(with_keywords::<1>(arguments).0, 0)?;
    if !machine.is_function(getter) {
        return Err(ScriptError::unsupported("a property with no plain function to read it"));
    }
    machine.allocate(Object::Property(getter, or_default(setter, Value::Null)))
}

pub fn type_of(machine: &mut Machine, arguments: &[Value]) -> Outcome<Value> {
    let [value] = exactly(arguments)?;
    let class = machine.instance(value).map(|instance| Value::Class(instance.class));
    class
        .or_else(|| builtins::named(type_name(machine, value)))
        .filter(|class| !matches!(class, Value::Native(native) if !builtins::is_type(native)))
        .ok_or_else(|| ScriptError::unsupported("`type` of this"))
}

pub fn is_instance(machine: &mut Machine, value: Value, class: Value) -> Outcome<bool> {
    let own_class = machine.instance(value).map(|instance| instance.class);
    match class {
        Value::Class(class) => Ok(machine.lineage(own_class).any(|base| base == class)),
        Value::Native(native) if builtins::is_type(native) => Ok(match (native.name, value) {
            ("object", _) | ("int", Value::Bool(_)) => true,
            ("type", Value::Native(native)) => builtins::is_type(native),
            (name, _) => own_class.is_none() && name == type_name(machine, value),
        }),
        Value::Native(_) => Err(ScriptError::unsupported("`isinstance` with this type")),
        _ if kind_of(machine, class) == Some(&TUPLE) => machine.nested(|machine| {
            Ok(iterators::position(machine, class, |machine, class| is_instance(machine, value, class))?.is_some())
        }),
        _ => Err(wrong_type(machine, "a class", class)),
    }
}

pub fn bare_instance(machine: &mut Machine, class: ClassId) -> Outcome<Value> {
    let value = machine.new_instance(class)?;
    if let Some(Object::Instance(instance)) = machine.object_mut(value) {
        instance.is_bare = true;
    }
    let first_values = machine.symbol(syntax::FIRST_VALUES);
    let mut lists: Vec<_> =
        machine.lineage(Some(class)).filter_map(|class| machine.member(class, first_values?)).collect();
    lists.dedup();
    for list in lists.into_iter().rev() {
        for line in row(machine, list).to_vec() {
            match machine.call(line, &[value]) {
                Err(error) if error.kind == ErrorKind::Limit => return Err(error),
                // Such a line may load a picture, or need a field that only the constructor's arguments give.
                Err(_) | Ok(_) => {}
            }
        }
    }
    Ok(value)
}
