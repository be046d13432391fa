//! Values as text: `repr`, `str`, and the formats of f-strings, `format` and `%`.

use super::classes::special;
use super::errors::{described, likely_slip, number, type_error, type_name, value_error};
use super::iterators::{self, Range};
use super::{DICT, LIST, RANGE, TUPLE, builtins, copy_of_row, kind_of, numbers, texts};
use crate::script::{Machine, Object, Outcome, ScriptError, Value};

/// The widest format, and the most digits in one.
const MOST_WIDTH: usize = 1000;

pub fn str(machine: &mut Machine, value: Value) -> Outcome<String> {
    match special(machine, value, "__str__", &[])?.or(machine.text(value).map(|_| value)) {
        Some(text) => texts::text(machine, text).and_then(|text| afforded(machine, text.to_string())),
        None => repr(machine, value),
    }
}

fn afforded(machine: &mut Machine, text: String) -> Outcome<String> {
    texts::afford(machine, text.len() + size_of::<Value>()).map(|()| text)
}

pub fn repr(machine: &mut Machine, value: Value) -> Outcome<String> {
    repr_inside(machine, value, &mut Vec::new())
}

/// `open` are the collections that the value is in.
fn repr_inside(machine: &mut Machine, value: Value, open: &mut Vec<Value>) -> Outcome<String> {
    let text = match (value, machine.object(value)) {
        (Value::Null, _) => "None".to_owned(),
        (Value::Bool(truth), _) => if truth { "True" } else { "False" }.to_owned(),
        (Value::Long(whole), _) => whole.to_string(),
        (Value::Double(number), _) => machine.spend(8).map(|()| shortest(number))?,
        (Value::Class(class), _) => format!("<class '__main__.{}'>", machine.class_name(class)),
        (Value::Native(native), _) if builtins::is_type(native) => format!("<class '{}'>", native.name),
        (Value::Literal(_), _) | (_, Some(Object::Text(_))) => quoted(&texts::text(machine, value)?),
        (_, Some(Object::Sequence(kind, _))) if *kind == &RANGE => match Range::of(machine, value) {
            Range { start, stop, step: 1 } => format!("range({start}, {stop})"),
            Range { start, stop, step } => format!("range({start}, {stop}, {step})"),
        },
        (_, Some(Object::Sequence(..))) => machine.nested(|machine| collection(machine, value, open))?,
        // CPython adds an address, which differs from run to run.
        (_, Some(Object::Instance(_))) => match special(machine, value, "__repr__", &[])? {
            Some(text) => texts::text(machine, text)?.to_string(),
            None => format!("<__main__.{} object>", type_name(machine, value)),
        },
        _ => {
            let error = ScriptError::unsupported(&format!("showing {} as text", described(machine, value)));
            return Err(error.fix(likely_slip(machine, value)));
        }
    };
    afforded(machine, text)
}

fn collection(machine: &mut Machine, value: Value, open: &mut Vec<Value>) -> Outcome<String> {
    let (start, end) = match kind_of(machine, value) {
        Some(kind) if kind == &LIST => ("[", "]"),
        Some(kind) if kind == &TUPLE => ("(", ")"),
        Some(kind) if kind == &DICT => ("{", "}"),
        _ if iterators::dictionary_of(machine, value).is_some() => {
            let items = iterators::collect(machine, value)?;
            let list = machine.new_sequence(&LIST, items)?;
            return Ok(format!("{}({})", type_name(machine, value).to_owned(), repr_inside(machine, list, open)?));
        }
        _ => return Err(ScriptError::unsupported(&format!("showing this `{}` as text", type_name(machine, value)))),
    };
    if open.contains(&value) {
        return Ok(format!("{start}...{end}"));
    }
    open.push(value);
    let (mut text, items) = (start.to_owned(), copy_of_row(machine, value)?);
    machine.reserve(items.len())?;
    for (place, item) in items.iter().enumerate() {
        if place > 0 {
            text += if start == "{" && place % 2 == 1 { ": " } else { ", " };
        }
        text += &repr_inside(machine, *item, open)?;
    }
    open.pop();
    Ok(text + if start == "(" && items.len() == 1 { ",)" } else { end })
}

fn quoted(text: &str) -> String {
    let quote = if text.contains('\'') && !text.contains('"') { '"' } else { '\'' };
    let mut quoted = String::from(quote);
    for letter in text.chars() {
        let is_unseen = letter.is_control() || letter.is_whitespace() && letter != ' ' || letter == '\u{ad}';
        match letter {
            '\\' | '\n' | '\r' | '\t' => quoted.extend(letter.escape_default()),
            _ if letter == quote => quoted.extend(['\\', quote]),
            ..='\u{ff}' if is_unseen => quoted += &format!("\\x{:02x}", u32::from(letter)),
            _ if is_unseen => quoted += &format!("\\u{:04x}", u32::from(letter)),
            _ => quoted.push(letter),
        }
    }
    quoted.push(quote);
    quoted
}

/// A finite number with this many digits after the first: those digits, and the power of ten.
fn scientific(number: f64, digits: usize) -> (String, i32) {
    let text = format!("{number:.digits$e}");
    let (digits, exponent) = text.split_once('e').unwrap_or_default();
    (digits.to_owned(), exponent.parse().unwrap_or(0))
}

fn with_exponent(digits: &str, exponent: i32) -> String {
    format!("{digits}e{exponent:+03}")
}

/// The fewest digits that read back as the same number.
fn shortest(number: f64) -> String {
    if !number.is_finite() {
        return number.to_string().to_lowercase();
    }
    let text = format!("{number:e}");
    let (digits, exponent) = text.split_once('e').unwrap_or_default();
    let decimals = digits.split_once('.').map_or(0, |(_, decimals)| decimals.len());
    // Of two that are equally near, Python takes the even one.
    let (even, power) = scientific(number, decimals);
    let digits = if format!("{even}e{power}").parse() == Ok(number) { &even } else { digits };
    match exponent.parse().unwrap_or(0) {
        exponent @ -4..16 if decimals as i32 > exponent && digits == even => {
            format!("{number:.0$}", (decimals as i32 - exponent) as usize)
        }
        -4..16 => format!("{number:?}"),
        exponent => with_exponent(digits, exponent),
    }
}

/// A number that is not negative, in the style `f`, `e`, `g` or `%`.
fn styled(number: f64, style: &str, precision: usize) -> String {
    let trimmed = |text: String| {
        if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.').to_owned() } else { text }
    };
    match style {
        "%" => styled(number * 100.0, "f", precision) + "%",
        _ if !number.is_finite() => shortest(number),
        "f" => format!("{number:.precision$}"),
        "e" => {
            let (digits, exponent) = scientific(number, precision);
            with_exponent(&digits, exponent)
        }
        _ => match scientific(number, precision.max(1) - 1) {
            (_, exponent) if (-4..precision.max(1) as i32).contains(&exponent) => {
                trimmed(format!("{number:.0$}", (precision.max(1) as i32 - 1 - exponent) as usize))
            }
            (digits, exponent) => with_exponent(&trimmed(digits), exponent),
        },
    }
}

fn unknown_format() -> Box<ScriptError> {
    ScriptError::unsupported("this way to format a value")
}

/// Takes the digits from the start of `text`.
fn take_count(text: &mut &str) -> Outcome<Option<usize>> {
    let digits;
    (digits, *text) = text.split_at(text.find(|letter: char| !letter.is_ascii_digit()).unwrap_or(text.len()));
    let count = digits.parse().ok().filter(|count| *count <= MOST_WIDTH);
    if count.is_none() && !digits.is_empty() { Err(unknown_format()) } else { Ok(count) }
}

fn take_one(text: &mut &str, choices: &str) -> Option<char> {
    let letter = text.chars().next().filter(|letter| choices.contains(*letter))?;
    *text = &text[1..];
    Some(letter)
}

/// `format` is `[[fill]align][sign][0][width][.precision][style]`.
pub fn format(machine: &mut Machine, value: Value, mut format: &str) -> Outcome<String> {
    if format.is_empty() {
        return str(machine, value);
    }
    let fill = format.chars().next().filter(|_| format.chars().nth(1).is_some_and(|align| "<>^".contains(align)));
    format = &format[fill.map_or(0, char::len_utf8)..];
    let (align, sign, zero) = (take_one(&mut format, "<>^"), take_one(&mut format, "+ "), take_one(&mut format, "0"));
    let width = take_count(&mut format)?.unwrap_or(0);
    let precision =
        take_one(&mut format, ".").map(|_| take_count(&mut format)?.ok_or_else(unknown_format)).transpose()?;
    let is_text = machine.text(value).is_some();
    let digits = match (value.whole(), value.number(), format, precision) {
        (_, Some(number), "f" | "e" | "g" | "%", _) => styled(number.abs(), format, precision.unwrap_or(6)),
        (Some(whole), _, "" | "d", None) => whole.unsigned_abs().to_string(),
        (None, Some(number), "", None) => shortest(number.abs()),
        (None, Some(_), "d", _) => return Err(value_error("The format `d` needs a whole number.").fix("Use `.0f`.")),
        (_, _, "" | "s", None) if is_text && sign.or(zero).is_none() => str(machine, value)?,
        (_, _, "f" | "d", _) if is_text => return Err(value_error("This format needs a number, not a text.")),
        _ => return Err(unknown_format()),
    };
    let is_negative = value.number().is_some_and(|number| number.is_sign_negative() && !number.is_nan());
    let sign = String::from_iter(if is_negative { Some('-') } else { sign });
    let room = width.saturating_sub(sign.len() + digits.chars().count());
    let padding = |count| String::from(fill.or(zero).unwrap_or(' ')).repeat(count);
    let before = match align {
        None if zero.is_some() => return afforded(machine, sign + &padding(room) + &digits),
        None if is_text => 0,
        Some('<') => 0,
        Some('^') => room / 2,
        _ => room,
    };
    afforded(machine, padding(before) + &sign + &digits + &padding(room - before))
}

/// `template.format(…)`.
pub fn fill(machine: &mut Machine, arguments: &[Value]) -> Outcome<Value> {
    let template = texts::text(machine, arguments[0])?;
    let (mut text, mut rest) = (String::new(), &*template);
    let (mut unnumbered, mut is_numbered) = (0, false);
    while let Some(brace) = rest.find(['{', '}']) {
        let is_doubled = rest[brace..].starts_with("{{") || rest[brace..].starts_with("}}");
        text += &rest[..brace + usize::from(is_doubled)];
        if is_doubled {
            rest = &rest[brace + 2..];
            continue;
        }
        let mut field;
        (field, rest) =
            rest[brace..].strip_prefix('{').and_then(|rest| rest.split_once('}')).ok_or_else(unknown_format)?;
        let number = take_count(&mut field)?;
        is_numbered |= number.is_some();
        unnumbered += usize::from(number.is_none());
        if is_numbered && unnumbered > 0
            || field.contains('{')
            || take_one(&mut field, ":").is_none() && !field.is_empty()
        {
            return Err(unknown_format());
        }
        let too_few = || ScriptError::thrown("IndexError", "The text has more `{}` than there are values.");
        let value = arguments.get(number.map_or(unnumbered, |number| number + 1)).ok_or_else(too_few)?;
        text += &format(machine, *value, field)?;
    }
    machine.new_text(&(text + rest))
}

/// `template % values`.
pub fn interpolate(machine: &mut Machine, template: Value, values: Value) -> Outcome<Value> {
    let template = texts::text(machine, template)?;
    let is_tuple = kind_of(machine, values) == Some(&TUPLE);
    let mut left = if is_tuple { copy_of_row(machine, values)? } else { vec![values] }.into_iter();
    let mismatch = || type_error("The text needs one value for each `%` in it.");
    let (mut text, mut rest) = (String::new(), &*template);
    while let Some((before, after)) = rest.split_once('%') {
        let style = after.find(|letter| !"0123456789.+".contains(letter)).ok_or_else(unknown_format)?;
        let (size, style) = (&after[..style], after.as_bytes()[style]);
        let mut next = || left.next().ok_or_else(mismatch);
        text += before;
        text += &match (size, style) {
            ("", b'%') => "%".to_owned(),
            ("", b's') => str(machine, next()?)?,
            ("", b'r') => repr(machine, next()?)?,
            (_, b'd' | b'i') => format(machine, numbers::rounded(machine, next()?, f64::trunc)?, size)?,
            (_, b'f' | b'e' | b'g') => {
                format(machine, Value::Double(number(machine, next()?)?), &after[..=size.len()])?
            }
            _ => return Err(unknown_format()),
        };
        rest = &after[size.len() + 1..];
    }
    match left.next() {
        None => machine.new_text(&(text + rest)),
        // Python lets a value with items go unused, in case it is there for `%(name)s`.
        Some(unused @ Value::Object(_)) if !is_tuple && machine.text(unused).is_none() => Err(unknown_format()),
        Some(_) => Err(mismatch()),
    }
}
