//! The operators on everything but two numbers, and what counts as true.

use super::classes::special;
use super::errors::{described, misuse, type_error, whole, wrong_type};
use super::iterators::{self, KEYS};
use super::syntax::NOT_IMPLEMENTED;
use super::{DICT, LIST, OPAQUE, RANGE, TUPLE, copy_of_row, dictionaries, formatting, items, kind_of, lists, numbers};
use super::{row, row_mut, texts};
use crate::script::ir::Operator;
use crate::script::{Machine, Object, Outcome, ScriptError, Value};

/// An operator's sign, the name of its method, and the name of the method that the right operand would use.
fn names(operator: Operator) -> [&'static str; 3] {
    match operator {
        Operator::Add => ["+", "add", "radd"],
        Operator::Subtract => ["-", "sub", "rsub"],
        Operator::Multiply => ["*", "mul", "rmul"],
        Operator::Divide => ["/", "truediv", "rtruediv"],
        Operator::FloorDivide => ["//", "floordiv", "rfloordiv"],
        Operator::Remainder => ["%", "mod", "rmod"],
        Operator::Power => ["**", "pow", "rpow"],
        Operator::ShiftLeft => ["<<", "lshift", "rlshift"],
        Operator::ShiftRight | Operator::ShiftRightUnsigned => [">>", "rshift", "rrshift"],
        Operator::BitAnd => ["&", "and", "rand"],
        Operator::BitOr => ["|", "or", "ror"],
        Operator::BitXor => ["^", "xor", "rxor"],
        Operator::Less => ["<", "lt", "gt"],
        Operator::LessOrEqual => ["<=", "le", "ge"],
        Operator::Greater => [">", "gt", "lt"],
        Operator::GreaterOrEqual => [">=", "ge", "le"],
        Operator::Equal | Operator::Is | Operator::In => ["==", "eq", "eq"],
        Operator::NotEqual | Operator::IsNot | Operator::NotIn => ["!=", "ne", "ne"],
    }
}

pub fn binary(machine: &mut Machine, operator: Operator, operands: [Value; 2], is_in_place: bool) -> Outcome<Value> {
    let [left, right] = operands;
    match operator {
        Operator::Is | Operator::IsNot => Ok(Value::Bool(is(machine, left, right)? == (operator == Operator::Is))),
        Operator::In | Operator::NotIn => {
            Ok(Value::Bool(contains(machine, right, left)? == (operator == Operator::In)))
        }
        _ => machine.nested(|machine| {
            let result = match by_method(machine, operator, operands, is_in_place)? {
                None if numbers::holds(operator, None).is_some() => compare(machine, operator, operands)?,
                None => combine(machine, operator, operands, is_in_place)?,
                result => result,
            };
            result.ok_or_else(|| {
                let [sign, left, right] =
                    [names(operator)[0], &described(machine, left), &described(machine, right)].map(str::to_owned);
                misuse(machine, &operands, format!("`{sign}` does not work between {left} and {right}."))
            })
        }),
    }
}

fn by_method(
    machine: &mut Machine,
    operator: Operator,
    [left, right]: [Value; 2],
    is_in_place: bool,
) -> Outcome<Option<Value>> {
    let classes = [left, right].map(|operand| machine.instance(operand).map(|instance| instance.class));
    if classes == [None, None] {
        return Ok(None);
    }
    let [_, name, reflected] = names(operator);
    let is_comparison = numbers::holds(operator, None).is_some();
    let mut attempts = vec![(name, left, right)];
    if is_comparison || classes[0] != classes[1] {
        // A subclass is asked first: for a comparison always, and otherwise if it has a method of its own.
        let method = |operand| machine.method_named(operand, &format!("__{reflected}__"));
        let is_subclass = machine.lineage(classes[1]).skip(1).any(|base| Some(base) == classes[0]);
        let is_first = is_subclass && (is_comparison || method(left) != method(right));
        attempts.insert(usize::from(!is_first), (reflected, right, left));
    }
    let in_place = format!("i{name}");
    for (name, receiver, other) in is_in_place.then_some((&*in_place, left, right)).into_iter().chain(attempts) {
        let is_given = |result: &Value| *result != Value::Native(&NOT_IMPLEMENTED);
        let mut result = special(machine, receiver, &format!("__{name}__"), &[other])?;
        if name == "ne"
            && result.is_none()
            && let Some(equal) = special(machine, receiver, "__eq__", &[other])?.filter(is_given)
        {
            result = Some(Value::Bool(!machine.truth(equal)?));
        }
        if result.as_ref().is_some_and(is_given) {
            return Ok(result);
        }
    }
    Ok(None)
}

fn is(machine: &Machine, left: Value, right: Value) -> Outcome<bool> {
    // Whether two equal numbers, texts or tuples are one object depends on how CPython compiled the code.
    let is_uncertain = match (left, right) {
        (_, Value::Null | Value::Bool(_)) => false,
        (Value::Long(left), Value::Long(right)) => left == right && !(-5..=256).contains(&left),
        (Value::Double(left), Value::Double(right)) => left == right || left.is_nan(),
        _ if machine.text(left).is_some() => {
            machine.text(left).map(|text| text.len()) == machine.text(right).map(|text| text.len())
        }
        _ => left != right && [left, right].iter().all(|value| kind_of(machine, *value) == Some(&TUPLE)),
    };
    if is_uncertain {
        return Err(ScriptError::unsupported("`is` between numbers, texts or tuples").fix("Compare them with `==`."));
    }
    Ok(left == right)
}

/// Equality as a collection tests it, for which an object is always equal to itself.
pub fn same(machine: &mut Machine, left: Value, right: Value) -> Outcome<bool> {
    if matches!((left, right), (Value::Double(left), Value::Double(right)) if left.is_nan() && right.is_nan()) {
        return Err(ScriptError::unsupported("a search for `nan`"));
    }
    Ok(left == right || holds(machine, Operator::Equal, left, right)?)
}

#[inline]
pub fn holds(machine: &mut Machine, operator: Operator, left: Value, right: Value) -> Outcome<bool> {
    let result = machine.binary(operator, left, right)?;
    machine.truth(result)
}

fn contains(machine: &mut Machine, collection: Value, item: Value) -> Outcome<bool> {
    if let Some(answer) = special(machine, collection, "__contains__", &[item])? {
        return machine.truth(answer);
    }
    if machine.text(collection).is_some() {
        return Ok(texts::text(machine, collection)?.contains(&*texts::text(machine, item)?));
    }
    match (kind_of(machine, collection), item.whole()) {
        (Some(kind), _) if kind == &DICT => Ok(dictionaries::place_of(machine, collection, item)?.is_some()),
        (Some(kind), _) if kind == &KEYS => contains(machine, row(machine, collection)[0], item),
        (Some(kind), Some(whole)) if kind == &RANGE => Ok(iterators::Range::of(machine, collection).contains(whole)),
        _ => Ok(iterators::position(machine, collection, |machine, other| same(machine, other, item))?.is_some()),
    }
}

fn compare(machine: &mut Machine, operator: Operator, [left, right]: [Value; 2]) -> Outcome<Option<Value>> {
    let by_order = |order| Ok(numbers::holds(operator, Some(order)).map(Value::Bool));
    let is_equality = matches!(operator, Operator::Equal | Operator::NotEqual);
    let by_equality = |is_equal| Ok(is_equality.then_some(Value::Bool(is_equal == (operator == Operator::Equal))));
    if machine.text(left).is_some() && machine.text(right).is_some() {
        return by_order(texts::text(machine, left)?.cmp(&texts::text(machine, right)?));
    }
    match kind_of(machine, left).filter(|kind| Some(*kind) == kind_of(machine, right)) {
        Some(kind) if kind == &LIST && is_equality && row(machine, left).len() != row(machine, right).len() => {
            by_equality(false)
        }
        Some(kind) if kind.is_plain => {
            let mut place = 0;
            while let (Some(&ours), Some(&theirs)) = (row(machine, left).get(place), row(machine, right).get(place)) {
                machine.spend(1)?;
                if !same(machine, ours, theirs)? {
                    return if is_equality {
                        by_equality(false)
                    } else {
                        machine.binary(operator, ours, theirs).map(Some)
                    };
                }
                place += 1;
            }
            by_order(row(machine, left).len().cmp(&row(machine, right).len()))
        }
        Some(kind) if kind == &DICT => by_equality(is_equality && dictionaries::are_equal(machine, left, right)?),
        Some(kind) => Err(ScriptError::unsupported(&format!("comparing one `{}` with another", kind.name))),
        None => match (machine.object(left), machine.object(right)) {
            (Some(Object::Bound(a, b)), Some(Object::Bound(c, d))) => by_equality((a, b) == (c, d)),
            _ => by_equality(left == right),
        },
    }
}

fn combine(
    machine: &mut Machine,
    operator: Operator,
    [left, right]: [Value; 2],
    is_in_place: bool,
) -> Outcome<Option<Value>> {
    let is_row = |value| machine.text(value).is_some() || kind_of(machine, value).is_some_and(|kind| kind.is_plain);
    let is_type =
        |value| matches!(value, Value::Class(_) | Value::Native(_)) || kind_of(machine, value) == Some(&OPAQUE);
    let kinds = [left, right].map(|value| kind_of(machine, value));
    let result = match operator {
        Operator::Add if is_in_place && kinds[0] == Some(&LIST) => lists::extend(machine, left, right).map(|()| left),
        Operator::Add if is_row(left) && is_row(right) && kinds[0] == kinds[1] => match kinds[0] {
            Some(kind) => {
                let items = [copy_of_row(machine, left)?, copy_of_row(machine, right)?].concat();
                machine.new_sequence(kind, items)
            }
            None => texts::joined(machine, &[left, right], ""),
        },
        Operator::Multiply if is_row(left) => repeat(machine, left, right, is_in_place),
        Operator::Multiply if is_row(right) => repeat(machine, right, left, false),
        Operator::Remainder if machine.text(left).is_some() => formatting::interpolate(machine, left, right),
        Operator::BitOr if is_type(left) || is_type(right) => machine.new_sequence(&OPAQUE, Vec::new()),
        Operator::BitOr if kinds[0] == Some(&DICT) => Err(ScriptError::unsupported("`|` on a dictionary")),
        _ => return Ok(None),
    };
    result.map(Some)
}

fn repeat(machine: &mut Machine, value: Value, times: Value, is_in_place: bool) -> Outcome<Value> {
    let times = usize::try_from(whole(machine, times)?.max(0)).unwrap_or(usize::MAX);
    let Some(kind) = kind_of(machine, value) else {
        let text = texts::text(machine, value)?;
        texts::afford(machine, text.len().saturating_mul(times))?;
        return machine.new_text(&text.repeat(times));
    };
    let size = row(machine, value).len().saturating_mul(times);
    machine.reserve(size)?;
    machine.spend(size / 8)?;
    let items = row(machine, value).repeat(times);
    let result = if is_in_place && kind == &LIST { value } else { machine.new_sequence(kind, Vec::new())? };
    *row_mut(machine, result) = items;
    Ok(result)
}

pub fn unary(machine: &mut Machine, value: Value, method: &str, on_whole: fn(i64) -> Option<i64>) -> Outcome<Value> {
    match value.whole() {
        Some(whole) => numbers::fitting(on_whole(whole)),
        None => special(machine, value, method, &[])?.ok_or_else(|| wrong_type(machine, "a number", value)),
    }
}

pub fn truth(machine: &mut Machine, value: Value) -> Outcome<bool> {
    if let Some(number) = value.number() {
        return Ok(number != 0.0);
    }
    if let Some(text) = machine.text(value) {
        return Ok(!text.is_empty());
    }
    match special(machine, value, "__bool__", &[])? {
        Some(Value::Bool(truth)) => Ok(truth),
        Some(_) => Err(type_error("`__bool__` must return `True` or `False`.")),
        None => Ok(value != Value::Null && items::length(machine, value)? != Some(0)),
    }
}
