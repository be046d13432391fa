//! Java's rules at run time: arrays, lists, texts, identity and exceptions.

use std::sync::Arc;

use super::arithmetic;
use crate::script::ir::{Cursor, Native, Operator, Rules};
use crate::script::{ClassId, ErrorKind, Machine, Object, Outcome, ScriptError, SequenceKind, Symbol, Value};

pub static ARRAY: SequenceKind = SequenceKind { name: "array", is_plain: true, is_mutable: true };
pub static ARRAY_LIST: SequenceKind = SequenceKind { name: "ArrayList", is_plain: true, is_mutable: true };

/// The member that fills in a bare instance.
pub const BARE: &str = "<bare>";

pub fn constructor_name(parameters: usize) -> String {
    format!("<new {parameters}>")
}

pub const fn native(name: &'static str, run: fn(&mut Machine, &[Value]) -> Outcome<Value>) -> Native {
    Native { name, keywords: &[], run }
}

pub static NOT_NULL: Native = native("not null", |_, values| not_null(values[0]));
pub static LENGTH: Native = native("length", |machine, values| Ok(Value::Int(items(machine, values[0])?.len() as i32)));
pub static IS_INSTANCE: Native = native("instanceof", |machine, values| Ok(Value::Bool(is_instance(machine, values))));
pub static CAST: Native =
    native("cast", |machine, values| match values[0] == Value::Null || is_instance(machine, values) {
        true => Ok(values[0]),
        false => Err(ScriptError::thrown("ClassCastException", "This object is not of the class that it is cast to.")
            .fix("Test it with `instanceof` first.")),
    });
/// Takes the items' default, and then each size.
pub static NEW_ARRAY: Native = native("new array", |machine, values| {
    let sizes: Option<Vec<usize>> = values[1..].iter().map(|size| usize::try_from(size.whole()?).ok()).collect();
    let negative = || ScriptError::thrown("NegativeArraySizeException", "An array's size cannot be less than 0.");
    new_array(machine, values[0], &sizes.ok_or_else(negative)?)
});
/// Calls a function on an object, and lets it fail.
pub static ATTEMPT: Native = native("attempt", |machine, values| match machine.call(values[0], &values[1..]) {
    Err(error) if error.kind == ErrorKind::Limit => Err(error),
    _ => Ok(Value::Null),
});

fn is_instance(machine: &Machine, values: &[Value]) -> bool {
    machine
        .lineage(machine.instance(values[0]).map(|instance| instance.class))
        .any(|class| Value::Class(class) == values[1])
}

fn new_array(machine: &mut Machine, default: Value, sizes: &[usize]) -> Outcome<Value> {
    let Some((&size, inner)) = sizes.split_first() else { return Ok(default) };
    machine.reserve(size)?;
    machine.spend(size / 8)?;
    let items = (0..size).map(|_| new_array(machine, default, inner)).collect::<Outcome<_>>()?;
    machine.new_sequence(&ARRAY, items)
}

pub fn null(what: &str) -> Box<ScriptError> {
    ScriptError::thrown("NullPointerException", format!("This {what} is `null`, so it cannot be used."))
        .fix("Give it a value first, or test for `null`.")
}

pub fn not_null(value: Value) -> Outcome<Value> {
    if value == Value::Null { Err(null("object")) } else { Ok(value) }
}

pub fn items(machine: &Machine, owner: Value) -> Outcome<&[Value]> {
    machine.sequence(owner).map(|(_, items)| items).ok_or_else(|| null("list or array"))
}

pub fn out_of_bounds(exception: &'static str, index: Value, size: usize) -> Box<ScriptError> {
    let error = ScriptError::thrown(exception, format!("There is no item {}.", index.whole().unwrap_or(0)));
    match size {
        0 => error.fix("Check first that there are any items."),
        _ => error.fix(format!("The items go from 0 to {}.", size - 1)),
    }
}

pub fn from_units(units: &[u16]) -> Outcome<String> {
    String::from_utf16(units).map_err(|_| half_a_character())
}

fn half_a_character() -> Box<ScriptError> {
    ScriptError::unsupported("a text with half of a character")
}

/// A value as `+` and `println` write it.
pub fn to_text(machine: &mut Machine, value: Value) -> Outcome<Arc<str>> {
    if let Some(text) = machine.text(value).cloned() {
        return machine.spend(text.len() / 16).map(|()| text);
    }
    if let Some(method) = machine.method_named(value, "toString()") {
        return machine.nested(|machine| machine.call(method, &[value]).and_then(|text| to_text(machine, text)));
    }
    match (value, machine.sequence(value)) {
        (Value::Null, _) => Ok("null".into()),
        (_, Some((kind, items))) if *kind == ARRAY_LIST => {
            let items = items.to_vec();
            Ok(format!("[{}]", joined(machine, &items, ", ")?).into())
        }
        (Value::Object(_), _) => {
            Err(ScriptError::unsupported("the text of an array, or of an object with no `toString`"))
        }
        _ => arithmetic::spell(value).map(Arc::from).ok_or_else(half_a_character),
    }
}

pub fn joined(machine: &mut Machine, items: &[Value], between: &str) -> Outcome<String> {
    machine.spend(items.len())?;
    let mut whole = String::new();
    for (place, item) in items.iter().enumerate() {
        let text = machine.nested(|machine| to_text(machine, *item))?;
        machine.reserve((between.len() + text.len()) / size_of::<Value>())?;
        whole += if place == 0 { "" } else { between };
        whole += &text;
    }
    Ok(whole)
}

/// `a.equals(b)`, which is also true of two `null`s.
pub fn equals(machine: &mut Machine, a: Value, b: Value) -> Outcome<bool> {
    machine.spend(1 + machine.text(a).map_or(0, |text| text.len() / 64))?;
    if let Some(method) = machine.method_named(a, "equals(Object)") {
        return machine.nested(|machine| machine.call(method, &[a, b])).map(|answer| answer == Value::Bool(true));
    }
    Ok(match (a, b) {
        (Value::Float(_), Value::Float(_)) | (Value::Double(_), Value::Double(_)) => {
            arithmetic::spell(a) == arithmetic::spell(b)
        }
        _ if a == b => true,
        _ if machine.sequence(a).and(machine.sequence(b)).is_some() => {
            return Err(ScriptError::unsupported("`equals` on two lists"));
        }
        _ => machine.text(a).is_some_and(|text| machine.text(b) == Some(text)),
    })
}

/// `==` on references. Whether equal texts or boxed numbers are one object depends on how each was made.
fn is_same(machine: &mut Machine, a: Value, b: Value) -> Outcome<bool> {
    let is_shared = matches!(a, Value::Null | Value::Bool(_) | Value::Literal(_) | Value::Object(_));
    if a == b && (is_shared || a.whole().is_some_and(|whole| (-128..128).contains(&whole))) {
        return Ok(true);
    }
    if (!is_shared || machine.text(a).is_some()) && equals(machine, a, b)? {
        return Err(ScriptError::unsupported("`==` on equal texts or boxed numbers").fix("Use `.equals(…)`."));
    }
    Ok(false)
}

#[derive(Debug)]
pub struct Java;

impl Rules for Java {
    fn binary(&self, machine: &mut Machine, operator: Operator, [a, b]: [Value; 2], _: bool) -> Outcome<Value> {
        match operator {
            Operator::Is | Operator::IsNot => Ok(Value::Bool(is_same(machine, a, b)? == (operator == Operator::Is))),
            Operator::Add if a.numeric().is_none() || b.numeric().is_none() => {
                let text = joined(machine, &[a, b], "")?;
                machine.new_text(&text)
            }
            _ => arithmetic::apply(operator, a, b),
        }
    }

    fn truth(&self, _: &mut Machine, _: Value) -> Outcome<bool> {
        Err(null("`Boolean`"))
    }

    fn missing_field(&self, machine: &mut Machine, owner: Value, name: Symbol) -> Outcome<Value> {
        Err(self.unassignable_field(machine, owner, name))
    }

    fn unassignable_field(&self, machine: &Machine, owner: Value, name: Symbol) -> Box<ScriptError> {
        let name = plain_name(machine, name);
        match owner {
            Value::Null => {
                ScriptError::thrown("NullPointerException", format!("This object is `null`, so it has no `{name}`."))
                    .fix("Give it a value first, or test for `null`.")
            }
            _ if machine.instance(owner).is_some_and(|instance| instance.is_bare) => {
                ScriptError::unsupported(&format!("code that needs the `{name}` from a constructor"))
            }
            _ => ScriptError::unsupported(&format!("this object's `{name}`")),
        }
    }

    fn item(&self, machine: &mut Machine, owner: Value, index: Value, _: Option<Value>) -> Outcome<Value> {
        Err(out_of_bounds("ArrayIndexOutOfBoundsException", index, items(machine, owner)?.len()))
    }

    fn iterate(&self, machine: &mut Machine, over: Value) -> Outcome<Cursor> {
        items(machine, over).map(|_| Cursor { over, place: 0, state: machine.revision(over).into() })
    }

    /// As in Java, a loop that has come to the list's new end does not notice that the list has changed.
    fn next(&self, machine: &mut Machine, cursor: &mut Cursor) -> Outcome<Option<Value>> {
        let (items, place) = (items(machine, cursor.over)?, cursor.place as usize);
        if place != items.len() && cursor.state != i64::from(machine.revision(cursor.over)) {
            let error = ScriptError::thrown(
                "ConcurrentModificationException",
                "The list was changed while this loop went through it.",
            );
            return Err(error.fix("Loop over a copy, or count down with an index."));
        }
        cursor.place += 1;
        Ok(items.get(place).copied())
    }

    fn unset(&self, machine: &Machine, global: Option<Symbol>) -> Box<ScriptError> {
        let name = global.map_or("variable", |name| plain_name(machine, name));
        ScriptError::unsupported(&format!("code that needs the `{name}` from `setup`"))
            .fix("Use the function's parameters, or give the variable its value where it is declared.")
    }

    fn construct(&self, machine: &mut Machine, class: ClassId, arguments: &[Value]) -> Outcome<Value> {
        let instance = machine.new_instance(class)?;
        machine.call_method(instance, &constructor_name(arguments.len()), arguments)
    }

    fn bare_instance(&self, machine: &mut Machine, class: ClassId) -> Outcome<Value> {
        let instance = machine.new_instance(class)?;
        if let Some(Object::Instance(instance)) = machine.object_mut(instance) {
            instance.is_bare = true;
        }
        machine.call_method(instance, BARE, &[]).map(|_| instance)
    }

    fn finds_target_first(&self) -> bool {
        true
    }

    fn list(&self) -> &'static SequenceKind {
        &ARRAY_LIST
    }
}

/// A field's or a method's name, as the student wrote it.
fn plain_name(machine: &Machine, name: Symbol) -> &str {
    let name = machine.name(name);
    let name = name.split_once('(').map_or(name, |(name, _)| name);
    name.split_once('.').map_or(name, |(_, name)| name)
}
