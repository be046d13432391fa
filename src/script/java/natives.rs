//! The `native` methods of library.java. Each is given its receiver first, and arguments of the declared types.

use std::sync::Arc;

use super::runtime::{ARRAY, ARRAY_LIST, equals, items, joined, native, not_null, null, out_of_bounds, to_text};
use crate::script::ir::Native;
use crate::script::{Machine, Numeric, Object, Outcome, ScriptError, Value};

pub fn find(class: &str, method: &str) -> Option<&'static Native> {
    let class = if class == "PApplet" { "out" } else { class };
    NATIVES.iter().find(|native| native.name.split_once('.') == Some((class, method)))
}

/// Takes nothing, a capacity, or a list to copy.
pub static NEW_LIST: Native = native("new ArrayList", |machine, values| {
    let copied = match values {
        [Value::Int(..0)] => {
            return Err(ScriptError::thrown("IllegalArgumentException", "A list's size cannot be less than 0."));
        }
        [] | [Value::Int(_)] => vec![],
        _ => items(machine, values[0])?.to_vec(),
    };
    machine.spend(copied.len() / 8)?;
    machine.new_sequence(&ARRAY_LIST, copied)
});

static NATIVES: &[Native] = &[
    native("Object.equals", |m, v| equals(m, not_null(v[0])?, v[1]).map(Value::Bool)),
    native("Object.toString", |m, v| to_text(m, not_null(v[0])?).and_then(|text| m.new_text(&text))),
    native("out.print", |m, v| print(m, v, "")),
    native("out.println", |m, v| print(m, v, "\n")),
    native("Math.abs", |_, v| Ok(abs(v[0]))),
    native("Math.max", |_, v| Ok(extreme(v, true))),
    native("Math.min", |_, v| Ok(extreme(v, false))),
    native("Math.round", |_, v| Ok(round(v[0]))),
    native("Math.copySign", |_, v| of_two(v, f64::copysign)),
    native("Math.pow", |_, v| of_two(v, |x, y| if x.abs() == 1.0 && !y.is_finite() { f64::NAN } else { x.powf(y) })),
    native("Math.atan2", |_, v| of_two(v, f64::atan2)),
    native("Math.hypot", |_, v| of_two(v, f64::hypot)),
    native("Math.floor", |_, v| of_one(v, f64::floor)),
    native("Math.ceil", |_, v| of_one(v, f64::ceil)),
    native("Math.rint", |_, v| of_one(v, f64::round_ties_even)),
    native("Math.sqrt", |_, v| of_one(v, f64::sqrt)),
    native("Math.sin", |_, v| of_one(v, f64::sin)),
    native("Math.cos", |_, v| of_one(v, f64::cos)),
    native("Math.tan", |_, v| of_one(v, f64::tan)),
    native("Math.asin", |_, v| of_one(v, f64::asin)),
    native("Math.acos", |_, v| of_one(v, f64::acos)),
    native("Math.atan", |_, v| of_one(v, f64::atan)),
    native("Math.exp", |_, v| of_one(v, f64::exp)),
    native("Math.log", |_, v| of_one(v, f64::ln)),
    native("Math.log10", |_, v| of_one(v, f64::log10)),
    native("Math.cbrt", |_, v| of_one(v, f64::cbrt)),
    native("String.length", |m, v| Ok(Value::Int(ascii(m, v[0])?.len() as i32))),
    native("String.isEmpty", |m, v| Ok(Value::Bool(text(m, v[0])?.is_empty()))),
    native("String.charAt", |m, v| {
        Ok(Value::Char(substring(m, v[0], whole(v[1]), Some(whole(v[1]) + 1))?.as_bytes()[0].into()))
    }),
    native("String.substring", |m, v| {
        substring(m, v[0], whole(v[1]), v.get(2).copied().map(whole)).and_then(|part| m.new_text(&part))
    }),
    native("String.contains", |m, v| Ok(Value::Bool(text(m, v[0])?.contains(&*text(m, v[1])?)))),
    native("String.startsWith", |m, v| Ok(Value::Bool(text(m, v[0])?.starts_with(&*text(m, v[1])?)))),
    native("String.endsWith", |m, v| Ok(Value::Bool(text(m, v[0])?.ends_with(&*text(m, v[1])?)))),
    native("String.split", split),
    native("String.join", |m, v| {
        let (between, parts) = (text(m, v[0])?, items(m, v[1])?.to_vec());
        joined(m, &parts, &between).and_then(|whole| m.new_text(&whole))
    }),
    native("List.size", |m, v| Ok(Value::Int(items(m, v[0])?.len() as i32))),
    native("List.isEmpty", |m, v| Ok(Value::Bool(items(m, v[0])?.is_empty()))),
    native("List.get", |m, v| Ok(items(m, v[0])?[place(m, v, 0)?])),
    native("List.set", |m, v| {
        let place = place(m, v, 0)?;
        Ok(std::mem::replace(&mut items_mut(m, v[0])?[place], v[2]))
    }),
    native("List.contains", |m, v| Ok(Value::Bool(position(m, v)?.is_some()))),
    native("List.indexOf", |m, v| Ok(Value::Int(position(m, v)?.map_or(-1, |place| place as i32)))),
    native("List.add", |m, v| {
        let place = if v.len() == 3 { place(m, v, 1)? } else { items(m, v[0])?.len() };
        splice(m, v[0], place..place, &v[v.len() - 1..]).map(|()| Value::Bool(true))
    }),
    native("List.addAll", |m, v| {
        let (end, more) = (items(m, v[0])?.len(), items(m, v[1])?.to_vec());
        splice(m, v[0], end..end, &more).map(|()| Value::Bool(!more.is_empty()))
    }),
    native("List.remove", |m, v| {
        let place = place(m, v, 0)?;
        let item = items(m, v[0])?[place];
        splice(m, v[0], place..place + 1, &[]).map(|()| item)
    }),
    native("List.lastIndexOf", |m, v| {
        let all = items(m, v[0])?.to_vec();
        m.spend(all.len() / 8)?;
        for (place, item) in all.into_iter().enumerate().rev() {
            if equals(m, v[1], item)? {
                return Ok(Value::Int(place as i32));
            }
        }
        Ok(Value::Int(-1))
    }),
    native("List.removeAll", remove_all),
    native("List.clear", |m, v| splice(m, v[0], 0..items(m, v[0])?.len(), &[]).map(|()| Value::Null)),
];

fn whole(value: Value) -> i64 {
    value.whole().unwrap_or(0)
}

fn number(value: Value) -> f64 {
    value.number().unwrap_or(f64::NAN)
}

fn of_one(values: &[Value], function: fn(f64) -> f64) -> Outcome<Value> {
    Ok(Value::Double(function(number(values[0]))))
}

/// The result is of the arguments' type.
fn of_two(values: &[Value], function: fn(f64, f64) -> f64) -> Outcome<Value> {
    let result = Value::Double(function(number(values[0]), number(values[1])));
    Ok(result.converted(values[0].numeric().unwrap_or(Numeric::Double)))
}

fn abs(value: Value) -> Value {
    match value {
        Value::Int(whole) => Value::Int(whole.wrapping_abs()),
        Value::Long(whole) => Value::Long(whole.wrapping_abs()),
        Value::Float(number) => Value::Float(number.abs()),
        _ => Value::Double(number(value).abs()),
    }
}

/// NaN wins, and −0 is less than 0.
fn extreme(values: &[Value], is_greatest: bool) -> Value {
    let (a, b) = (number(values[0]), number(values[1]));
    let order = a.total_cmp(&b).then(values[0].whole().cmp(&values[1].whole()));
    if a.is_nan() || !b.is_nan() && order.is_gt() == is_greatest { values[0] } else { values[1] }
}

/// A half goes up. Adding 0.5 first would itself round.
fn round(value: Value) -> Value {
    let (exact, below) = (number(value), number(value).floor());
    let rounded = Value::Double(if exact - below >= 0.5 { below + 1.0 } else { below });
    rounded.converted(if matches!(value, Value::Float(_)) { Numeric::Int } else { Numeric::Long })
}

fn print(machine: &mut Machine, values: &[Value], end: &str) -> Outcome<Value> {
    let text = joined(machine, values, " ")?;
    machine.print(&(text + end)).map(|()| Value::Null)
}

fn text(machine: &mut Machine, value: Value) -> Outcome<Arc<str>> {
    let text = machine.text(value).cloned().ok_or_else(|| null("text"))?;
    machine.spend(text.len() / 256).map(|()| text)
}

/// A text in which Java's places are those of its bytes.
fn ascii(machine: &mut Machine, value: Value) -> Outcome<Arc<str>> {
    let text = text(machine, value)?;
    if text.is_ascii() {
        Ok(text)
    } else {
        Err(ScriptError::unsupported("counting in a text with letters beyond A to Z"))
    }
}

fn substring(machine: &mut Machine, value: Value, start: i64, end: Option<i64>) -> Outcome<String> {
    let text = ascii(machine, value)?;
    let end = end.unwrap_or(text.len() as i64);
    let part = usize::try_from(start).ok().zip(usize::try_from(end).ok()).and_then(|(start, end)| text.get(start..end));
    let wrong = Value::Long(if start < 0 || start > end { start } else { end - 1 });
    part.map(String::from).ok_or_else(|| out_of_bounds("StringIndexOutOfBoundsException", wrong, text.len()))
}

/// Only for a pattern that is one plain character, or one in `[…]`.
fn split(machine: &mut Machine, values: &[Value]) -> Outcome<Value> {
    let (whole, pattern) = (text(machine, values[0])?, text(machine, values[1])?);
    let separator = match pattern.as_bytes() {
        [b'[', one, b']'] if !b"^[]\\".contains(one) => *one,
        [one] if !b".$|()[{^?*+\\".contains(one) => *one,
        _ => return Err(ScriptError::unsupported("`split` with this pattern")),
    };
    machine.spend(whole.len())?;
    let kept = whole.trim_end_matches(char::from(separator));
    let parts = kept.split(char::from(separator)).filter(|_| !kept.is_empty() || whole.is_empty());
    let parts = parts.map(|part| machine.new_text(part)).collect::<Outcome<_>>()?;
    machine.new_sequence(&ARRAY, parts)
}

/// The index that follows a list, which may be `spare` places past its last item.
fn place(machine: &Machine, values: &[Value], spare: usize) -> Outcome<usize> {
    let size = items(machine, values[0])?.len();
    let place = usize::try_from(whole(values[1])).ok().filter(|place| *place < size + spare);
    place.ok_or_else(|| out_of_bounds("IndexOutOfBoundsException", values[1], size))
}

fn position(machine: &mut Machine, values: &[Value]) -> Outcome<Option<usize>> {
    let mut place = 0;
    while let Some(&item) = items(machine, values[0])?.get(place) {
        if equals(machine, values[1], item)? {
            return Ok(Some(place));
        }
        place += 1;
    }
    Ok(None)
}

fn remove_all(machine: &mut Machine, values: &[Value]) -> Outcome<Value> {
    let (all, unwanted) = (items(machine, values[0])?.to_vec(), not_null(values[1])?);
    machine.spend(all.len())?;
    let mut kept = Vec::new();
    for &item in &all {
        if position(machine, &[unwanted, item])?.is_none() {
            kept.push(item);
        }
    }
    let is_changed = kept.len() < all.len();
    if is_changed {
        splice(machine, values[0], 0..items(machine, values[0])?.len(), &kept)?;
    }
    Ok(Value::Bool(is_changed))
}

fn items_mut(machine: &mut Machine, list: Value) -> Outcome<&mut Vec<Value>> {
    match machine.object_mut(list) {
        Some(Object::Sequence(_, items)) => Ok(items),
        _ => Err(null("list")),
    }
}

/// Every change of a list's size comes here, so that a loop over the list can notice.
fn splice(machine: &mut Machine, list: Value, old: std::ops::Range<usize>, new: &[Value]) -> Outcome<()> {
    if machine.sequence(list).is_some_and(|(kind, _)| *kind == ARRAY) {
        return Err(ScriptError::unsupported("a change in the size of a list from `asList`"));
    }
    machine.reserve(new.len())?;
    machine.spend((items(machine, list)?.len() - old.start + new.len()) / 16)?;
    machine.revise(list);
    items_mut(machine, list)?.splice(old, new.iter().copied());
    Ok(())
}
