//! The names that need no import.

use super::errors::{exception_named, type_error, value_error, whole, wrong_type};
use super::{LIST, TUPLE, attributes, classes, dictionaries, exactly, find, formatting, is_among, items, iterators};
use super::{lists, long, native, numbers, operators, or_default, padded, syntax, texts, with_keywords};
use crate::script::ir::{Expr, Native, Operator, Symbols};
use crate::script::{Machine, Object, Outcome, ScriptError, SequenceKind, Value};

/// What Python has besides, but for its exceptions.
const OTHERS: &str = "BaseException BaseExceptionGroup Ellipsis ExceptionGroup GeneratorExit KeyboardInterrupt \
    StopAsyncIteration SystemExit aiter anext ascii bin breakpoint bytearray bytes compile complex copyright credits \
    delattr dir eval exec exit frozenset globals hash help hex id input issubclass license locals memoryview oct open \
    quit set slice super vars";

static BUILTINS: [Native; 39] = [
    native("abs", |machine, arguments| match exactly(arguments)? {
        [Value::Double(number)] => Ok(Value::Double(number.abs())),
        [value] => operators::unary(machine, value, "__abs__", i64::checked_abs),
    }),
    Native { name: "min", keywords: &["key", "default"], run: |machine, all| extreme(machine, all, Operator::Less) },
    Native { name: "max", keywords: &["key", "default"], run: |machine, all| extreme(machine, all, Operator::Greater) },
    Native { name: "round", keywords: &["ndigits"], run: numbers::round },
    Native { name: "sorted", keywords: &["key", "reverse"], run: lists::sorted },
    Native { name: "enumerate", keywords: &["start"], run: iterators::enumerate },
    Native { name: "print", keywords: &["sep", "end", "flush"], run: print },
    native("int", numbers::int),
    native("float", numbers::float),
    native("bool", |machine, arguments| {
        machine.truth(or_default(padded::<1>(arguments, 0)?[0], Value::Null)).map(Value::Bool)
    }),
    native("str", |machine, arguments| match padded(arguments, 0)? {
        [Value::Unset] => machine.new_text(""),
        [value] => (syntax::JOIN.run)(machine, &[value]),
    }),
    native("repr", syntax::repr),
    native("format", syntax::format),
    native("list", |machine, arguments| collection(machine, arguments, &LIST)),
    native("tuple", |machine, arguments| collection(machine, arguments, &TUPLE)),
    native("dict", dictionaries::dict),
    native("range", iterators::range),
    native("zip", iterators::zip),
    native("map", iterators::map),
    native("filter", iterators::filter),
    native("reversed", iterators::reversed),
    native("iter", syntax::iter),
    native("next", |machine, arguments| {
        let [iterator, default] = padded(arguments, 1)?;
        let item = iterators::advance(machine, iterator)?.or((default != Value::Unset).then_some(default));
        item.ok_or_else(|| ScriptError::thrown("StopIteration", "There is no next item."))
    }),
    native("len", |machine, arguments| {
        let [value] = exactly(arguments)?;
        items::length(machine, value)?
            .map(Value::Long)
            .ok_or_else(|| wrong_type(machine, "something with a length", value))
    }),
    native("any", |machine, arguments| has_item(machine, arguments, true).map(Value::Bool)),
    native("all", |machine, arguments| has_item(machine, arguments, false).map(|has| Value::Bool(!has))),
    native("sum", |machine, arguments| {
        let [items, start] = padded(arguments, 1)?;
        let mut sum = or_default(start, long(0));
        if machine.text(sum).is_some() {
            return Err(type_error("`sum` cannot add texts.").fix("Use `\"\".join(…)`."));
        }
        iterators::for_each(machine, items, |machine, item| {
            machine.binary(Operator::Add, sum, item).map(|new| sum = new)
        })?;
        Ok(sum)
    }),
    native("pow", |machine, arguments| match padded(arguments, 2)? {
        [base, exponent, Value::Unset] => machine.binary(Operator::Power, base, exponent),
        _ => Err(ScriptError::unsupported("`pow` with three numbers")),
    }),
    native("divmod", |machine, arguments| {
        let [left, right] = exactly(arguments)?;
        super::errors::number(machine, left)?;
        let pair = vec![
            machine.binary(Operator::FloorDivide, left, right)?,
            machine.binary(Operator::Remainder, left, right)?,
        ];
        machine.new_sequence(&TUPLE, pair)
    }),
    native("chr", |machine, arguments| {
        let letter = u32::try_from(whole(machine, exactly::<1>(arguments)?[0])?).ok().and_then(char::from_u32);
        machine.new_text(&letter.ok_or_else(|| ScriptError::unsupported("`chr` of this number"))?.to_string())
    }),
    native("ord", |machine, arguments| {
        let text = texts::text(machine, exactly::<1>(arguments)?[0])?;
        text.parse::<char>().map(|letter| long(letter as usize)).map_err(|_| type_error("`ord` needs one letter."))
    }),
    native("type", classes::type_of),
    native("isinstance", |machine, arguments| {
        let [value, class] = exactly(arguments)?;
        classes::is_instance(machine, value, class).map(Value::Bool)
    }),
    native("object", |_, _| Err(ScriptError::unsupported("`object()`"))),
    Native { name: "property", keywords: &["doc"], run: classes::property },
    // A function that is bound to a native is not bound again, to an instance.
    native("staticmethod", |machine, arguments| {
        machine.allocate(Object::Bound(exactly::<1>(arguments)?[0], Value::Native(&CALL)))
    }),
    native("getattr", |machine, arguments| {
        let [owner, name, default] = padded(arguments, 2)?;
        attributes::named(machine, owner, name, default)
    }),
    native("hasattr", |machine, arguments| {
        let ([owner, name], absent) = (exactly(arguments)?, Value::Native(&CALL));
        attributes::named(machine, owner, name, absent).map(|found| Value::Bool(found != absent))
    }),
    native("setattr", |machine, arguments| {
        let [owner, name, value] = exactly(arguments)?;
        let name = texts::text(machine, name)?;
        let name = machine.symbol(&name).ok_or_else(|| ScriptError::unsupported("`setattr` with a new name"))?;
        machine.set_field(owner, name, value).map(|()| Value::Null)
    }),
];

static CALL: Native = native("staticmethod", |machine, arguments| machine.call(arguments[0], &arguments[1..]));
static CLASS_METHOD: Native = native("classmethod", |_, _| Ok(Value::Native(&CLASS_METHOD_CALL)));
static CLASS_METHOD_CALL: Native = native("classmethod", |_, _| Err(ScriptError::unsupported("`@classmethod`")));

/// What only our own libraries may call.
static PRIVATE: [Native; 3] = [
    native("_unsupported", |machine, arguments| {
        Err(ScriptError::unsupported(&texts::text(machine, exactly::<1>(arguments)?[0])?))
    }),
    native("_whole", |_, arguments| pixels(exactly::<1>(arguments)?[0])),
    native("_wholes", |machine, arguments| {
        let numbers = iterators::collect(machine, exactly::<1>(arguments)?[0])?;
        machine.new_sequence(&TUPLE, numbers.into_iter().map(pixels).collect::<Outcome<_>>()?)
    }),
];

/// A number as a `Rect` keeps it. A listing makes a `Rect` for every sprite, so this is not left to our Python.
fn pixels(value: Value) -> Outcome<Value> {
    match value.number() {
        Some(number) if number.abs() < 1e9 => Ok(Value::Long(number as i64)),
        Some(_) => Err(ScriptError::unsupported("a `Rect` with such large numbers")),
        None => Err(type_error("A Rect is made of numbers.")),
    }
}

pub fn builtin(symbols: &mut Symbols, name: &str, is_in_library: bool) -> Option<Expr> {
    let is_other = is_among(name, OTHERS)
        || exception_named(name).is_some()
        || name.starts_with("__")
        || name.ends_with("Error")
        || name.ends_with("Warning");
    Some(Expr::Constant(match name {
        "__name__" => Value::Literal(symbols.intern("__main__")),
        "NotImplemented" => Value::Native(&syntax::NOT_IMPLEMENTED),
        "classmethod" => Value::Native(&CLASS_METHOD),
        _ if is_other => return Some(Expr::Fail(ScriptError::unsupported(&format!("`{name}`")))),
        _ => find(&BUILTINS, name).or_else(|| find(&PRIVATE, name).filter(|_| is_in_library))?,
    }))
}

pub fn named(name: &str) -> Option<Value> {
    find(&BUILTINS, name)
}

pub fn builtin_names<'a>() -> impl Iterator<Item = &'a str> {
    BUILTINS.iter().map(|native| native.name)
}

pub fn is_type(native: &Native) -> bool {
    matches!(native.name, "int" | "float" | "bool" | "str" | "list" | "tuple" | "dict" | "range" | "type" | "object")
}

fn collection(machine: &mut Machine, arguments: &[Value], kind: &'static SequenceKind) -> Outcome<Value> {
    let items = match padded(arguments, 0)? {
        [Value::Unset] => Vec::new(),
        [items] => iterators::collect(machine, items)?,
    };
    machine.new_sequence(kind, items)
}

fn has_item(machine: &mut Machine, arguments: &[Value], truth: bool) -> Outcome<bool> {
    let [items] = exactly(arguments)?;
    Ok(iterators::position(machine, items, |machine, item| Ok(machine.truth(item)? == truth))?.is_some())
}

/// The first item that no later one `beats`.
fn extreme(machine: &mut Machine, arguments: &[Value], beats: Operator) -> Outcome<Value> {
    if let [first, ref others @ .., Value::Unset, Value::Unset] = *arguments
        && !others.is_empty()
    {
        let better = |best, &next| Ok(if operators::holds(machine, beats, next, best)? { next } else { best });
        return others.iter().try_fold(first, better);
    }
    let (arguments, [key, default]) = with_keywords(arguments);
    let items = match (arguments, default) {
        ([_, _, ..], Value::Unset) => machine.new_sequence(&TUPLE, arguments.to_vec())?,
        _ => exactly::<1>(arguments)?[0],
    };
    let (mut best, mut best_key) = (default, None);
    iterators::for_each(machine, items, |machine, item| {
        let key = lists::key_of(machine, key, item)?;
        if best_key.map_or(Ok(true), |best_key| operators::holds(machine, beats, key, best_key))? {
            (best, best_key) = (item, Some(key));
        }
        Ok(())
    })?;
    if best == Value::Unset {
        return Err(value_error("There are no items to choose from.").fix("Test that the list is not empty first."));
    }
    Ok(best)
}

fn print(machine: &mut Machine, arguments: &[Value]) -> Outcome<Value> {
    let (values, [separator, end, _]) = with_keywords(arguments);
    let mut option = |value, default: &str| match value {
        Value::Unset | Value::Null => Ok(default.into()),
        _ => texts::text(machine, value),
    };
    let (separator, end) = (option(separator, " ")?, option(end, "\n")?);
    for (place, value) in values.iter().enumerate() {
        machine.print(if place > 0 { &separator } else { "" })?;
        let text = formatting::str(machine, *value)?;
        machine.print(&text)?;
    }
    machine.print(&end).map(|()| Value::Null)
}
