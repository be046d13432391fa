//! Arithmetic on `int` and `float`. An `int` has 64 bits here, and a result that needs more is not run.

use std::cmp::Ordering;

use super::errors::{number, value_error, whole};
use super::{padded, texts};
use crate::script::ir::Operator;
use crate::script::{Machine, Outcome, ScriptError, Value};

/// Every whole number up to this is a double too.
const MOST_EXACT: u64 = 1 << 53;
const TWO_TO_THE_63: f64 = 9_223_372_036_854_775_808.0;

pub fn fitting(whole: Option<i64>) -> Outcome<Value> {
    whole.map(Value::Long).ok_or_else(|| ScriptError::unsupported("whole numbers this large"))
}

fn division_by_zero() -> Box<ScriptError> {
    ScriptError::thrown("ZeroDivisionError", "This divides by zero.").fix("Test for 0 before you divide.")
}

pub fn overflow() -> Box<ScriptError> {
    ScriptError::thrown("OverflowError", "The answer is too large for a number.")
}

/// Whether a comparison holds. `None` for an operator that is not one.
#[inline]
pub fn holds(operator: Operator, order: Option<Ordering>) -> Option<bool> {
    Some(match operator {
        Operator::Less => order.is_some_and(Ordering::is_lt),
        Operator::LessOrEqual => order.is_some_and(Ordering::is_le),
        Operator::Greater => order.is_some_and(Ordering::is_gt),
        Operator::GreaterOrEqual => order.is_some_and(Ordering::is_ge),
        Operator::Equal => order.is_some_and(Ordering::is_eq),
        Operator::NotEqual => !order.is_some_and(Ordering::is_eq),
        _ => return None,
    })
}

/// `None` unless both are numbers that the operator takes.
#[inline]
pub fn binary(operator: Operator, operands: [Value; 2]) -> Option<Outcome<Value>> {
    let (left, right) = (operands[0].number()?, operands[1].number()?);
    let wholes = operands.map(Value::whole);
    // Large whole numbers may round to the same double, and Python compares them exactly.
    let order = match left.partial_cmp(&right) {
        Some(Ordering::Equal) if left.abs() >= MOST_EXACT as f64 => {
            let exact = |whole: Option<i64>| whole.map_or(left as i128, i128::from);
            Some(exact(wholes[0]).cmp(&exact(wholes[1])))
        }
        order => order,
    };
    if let Some(truth) = holds(operator, order) {
        return Some(Ok(Value::Bool(truth)));
    }
    match (operator, operands, wholes) {
        (Operator::BitAnd, [Value::Bool(left), Value::Bool(right)], _) => Some(Ok(Value::Bool(left & right))),
        (Operator::BitOr, [Value::Bool(left), Value::Bool(right)], _) => Some(Ok(Value::Bool(left | right))),
        (Operator::BitXor, [Value::Bool(left), Value::Bool(right)], _) => Some(Ok(Value::Bool(left ^ right))),
        (_, _, [Some(left), Some(right)]) => on_wholes(operator, left, right),
        _ => on_floats(operator, left, right),
    }
}

fn on_wholes(operator: Operator, left: i64, right: i64) -> Option<Outcome<Value>> {
    let remainder = || match left.wrapping_rem(right) {
        rest if rest != 0 && (rest < 0) != (right < 0) => rest + right,
        rest => rest,
    };
    Some(fitting(match operator {
        Operator::Add => left.checked_add(right),
        Operator::Subtract => left.checked_sub(right),
        Operator::Multiply => left.checked_mul(right),
        Operator::Divide | Operator::FloorDivide | Operator::Remainder if right == 0 => {
            return Some(Err(division_by_zero()));
        }
        Operator::Divide if left.unsigned_abs().max(right.unsigned_abs()) > MOST_EXACT => None,
        Operator::Divide => return on_floats(operator, left as f64, right as f64),
        Operator::FloorDivide => {
            left.checked_div(right).map(|quotient| quotient - i64::from(remainder() != left.wrapping_rem(right)))
        }
        Operator::Remainder => Some(remainder()),
        Operator::Power if right < 0 => return on_floats(operator, left as f64, right as f64),
        Operator::Power => u32::try_from(right).ok().and_then(|power| left.checked_pow(power)),
        Operator::ShiftLeft | Operator::ShiftRight if right < 0 => {
            return Some(Err(value_error("Bits cannot be shifted by a negative number.")));
        }
        Operator::ShiftLeft => i64::try_from(i128::from(left) << right.min(64)).ok(),
        Operator::ShiftRight => Some(left >> right.min(63)),
        Operator::BitAnd => Some(left & right),
        Operator::BitOr => Some(left | right),
        Operator::BitXor => Some(left ^ right),
        _ => return None,
    }))
}

#[inline]
fn on_floats(operator: Operator, left: f64, right: f64) -> Option<Outcome<Value>> {
    Some(Ok(Value::Double(match operator {
        Operator::Add => left + right,
        Operator::Subtract => left - right,
        Operator::Multiply => left * right,
        Operator::Divide | Operator::FloorDivide | Operator::Remainder if right == 0.0 => {
            return Some(Err(division_by_zero()));
        }
        Operator::Divide => left / right,
        Operator::FloorDivide => floor_division(left, right).0,
        Operator::Remainder => floor_division(left, right).1,
        Operator::Power => return Some(power(left, right).map(Value::Double)),
        _ => return None,
    })))
}

/// The quotient and the remainder, which has the sign of the divisor.
fn floor_division(left: f64, right: f64) -> (f64, f64) {
    let mut remainder = left % right;
    let mut quotient = (left - remainder) / right;
    if remainder == 0.0 {
        remainder = 0.0_f64.copysign(right);
    } else if (remainder < 0.0) != (right < 0.0) {
        remainder += right;
        quotient -= 1.0;
    }
    if quotient == 0.0 {
        return (0.0_f64.copysign(left / right), remainder);
    }
    // The quotient is whole but for rounding errors.
    let floor = quotient.floor();
    (if quotient - floor > 0.5 { floor + 1.0 } else { floor }, remainder)
}

fn power(base: f64, exponent: f64) -> Outcome<f64> {
    match base.powf(exponent) {
        power if power.is_finite() || !base.is_finite() || !exponent.is_finite() => Ok(power),
        _ if base == 0.0 => Err(division_by_zero()),
        power if power.is_nan() => Err(ScriptError::unsupported("a root of a negative number")),
        _ => Err(overflow()),
    }
}

/// A number as an `int`, after `rounding` if it is a `float`.
pub fn rounded(machine: &Machine, value: Value, rounding: fn(f64) -> f64) -> Outcome<Value> {
    if let Some(whole) = value.whole() {
        return Ok(Value::Long(whole));
    }
    match rounding(number(machine, value)?) {
        number if number.is_nan() => Err(value_error("`nan` cannot be made a whole number.")),
        number if number.is_infinite() => {
            Err(ScriptError::thrown("OverflowError", "Infinity cannot be made a whole number."))
        }
        number => fitting((-TWO_TO_THE_63..TWO_TO_THE_63).contains(&number).then_some(number as i64)),
    }
}

pub fn round(machine: &mut Machine, arguments: &[Value]) -> Outcome<Value> {
    let (arguments, [ndigits]) = super::with_keywords(arguments);
    let [value, digits] = padded(arguments, 1)?;
    if machine.instance(value).is_some() {
        return Err(ScriptError::unsupported("`round` of an object"));
    }
    let (number, digits) = match super::or_default(digits, ndigits) {
        Value::Unset | Value::Null => return rounded(machine, value, f64::round_ties_even),
        digits => (number(machine, value)?, whole(machine, digits)?),
    };
    match (value.whole(), digits) {
        (Some(whole), 0..) => Ok(Value::Long(whole)),
        // Eighths have three digits at most, and are common enough to skip the decimal expansion for.
        (None, 3..) if (number * 8.0).fract() == 0.0 || digits > 330 => Ok(value),
        (None, 0..) => {
            machine.spend(8 + digits as usize)?;
            Ok(Value::Double(format!("{number:.0$}", digits as usize).parse().unwrap_or(number)))
        }
        (_, -15..) if number.abs() < MOST_EXACT as f64 / 2.0 => {
            let unit = 10_i64.pow(digits.unsigned_abs() as u32) as f64;
            let (rest, units) = (number.abs() % unit, (number.abs() - number.abs() % unit) / unit);
            let goes_up = rest > unit / 2.0 || rest == unit / 2.0 && units % 2.0 == 1.0;
            let nearest = ((units + f64::from(u8::from(goes_up))) * unit).copysign(number);
            Ok(if value.whole().is_some() { Value::Long(nearest as i64) } else { Value::Double(nearest) })
        }
        _ => Err(ScriptError::unsupported("rounding to so few digits")),
    }
}

/// `None` if an underscore is anywhere but between two digits.
pub fn without_separators(text: &str, radix: u32) -> Option<String> {
    let is_digit = |byte: Option<&u8>| byte.is_some_and(|byte| char::from(*byte).is_digit(radix));
    let is_between =
        |place: usize| is_digit(text.as_bytes()[..place].last()) && is_digit(text.as_bytes().get(place + 1));
    text.match_indices('_').all(|(place, _)| is_between(place)).then(|| text.replace('_', ""))
}

/// The digits of a text that is given to `int` or `float`.
fn digits(machine: &mut Machine, value: Value) -> Outcome<String> {
    let text = texts::text(machine, value)?;
    if !text.is_ascii() {
        return Err(ScriptError::unsupported("a number that is written with these signs"));
    }
    Ok(without_separators(text.trim_matches(texts::is_space), 10).unwrap_or_default())
}

pub fn int(machine: &mut Machine, arguments: &[Value]) -> Outcome<Value> {
    match padded(arguments, 0)? {
        [Value::Unset, _] => Ok(Value::Long(0)),
        [value, Value::Unset] if machine.text(value).is_none() => rounded(machine, value, f64::trunc),
        [value, Value::Unset] => {
            let digits = digits(machine, value)?;
            let unsigned = digits.strip_prefix(['+', '-']).unwrap_or(&digits);
            if unsigned.is_empty() || !unsigned.bytes().all(|digit| digit.is_ascii_digit()) {
                return Err(value_error("This text is not a whole number."));
            }
            fitting(digits.parse().ok())
        }
        _ => Err(ScriptError::unsupported("`int` with a base")),
    }
}

pub fn float(machine: &mut Machine, arguments: &[Value]) -> Outcome<Value> {
    Ok(Value::Double(match padded(arguments, 0)? {
        [Value::Unset] => 0.0,
        [value] if machine.text(value).is_none() => number(machine, value)?,
        [value] => digits(machine, value)?.parse().map_err(|_| value_error("This text is not a number."))?,
    }))
}
