//! Java's operators on primitive values, and how those values are written as text.

use std::cmp::Ordering;

use crate::script::ir::Operator;
use crate::script::{Outcome, ScriptError, Value};

/// Both values must be of one type, after promotion.
#[inline]
pub fn apply(operator: Operator, left: Value, right: Value) -> Outcome<Value> {
    use Operator::{Add, Divide, Multiply, Remainder, Subtract};
    macro_rules! fractions {
        ($kind:path, $a:expr, $b:expr) => {
            match operator {
                Add => Ok($kind($a + $b)),
                Subtract => Ok($kind($a - $b)),
                Multiply => Ok($kind($a * $b)),
                Divide => Ok($kind($a / $b)),
                Remainder => Ok($kind($a % $b)),
                _ => Ok(compare(operator, $a.partial_cmp(&$b))),
            }
        };
    }
    macro_rules! wholes {
        ($kind:path, $a:expr, $b:expr) => {
            Ok($kind(match operator {
                Add => $a.wrapping_add($b),
                Subtract => $a.wrapping_sub($b),
                Multiply => $a.wrapping_mul($b),
                Divide | Remainder if $b == 0 => return Err(division_by_zero()),
                Divide => $a.wrapping_div($b),
                Remainder => $a.wrapping_rem($b),
                Operator::ShiftLeft => $a.wrapping_shl($b as u32),
                Operator::ShiftRight => $a.wrapping_shr($b as u32),
                Operator::ShiftRightUnsigned => $a.cast_unsigned().wrapping_shr($b as u32).cast_signed(),
                Operator::BitAnd => $a & $b,
                Operator::BitOr => $a | $b,
                Operator::BitXor => $a ^ $b,
                _ => return Ok(compare(operator, Some($a.cmp(&$b)))),
            }))
        };
    }
    match (left, right) {
        (Value::Float(a), Value::Float(b)) => fractions!(Value::Float, a, b),
        (Value::Double(a), Value::Double(b)) => fractions!(Value::Double, a, b),
        (Value::Int(a), Value::Int(b)) => wholes!(Value::Int, a, b),
        (Value::Long(a), Value::Long(b)) => wholes!(Value::Long, a, b),
        (Value::Bool(a), Value::Bool(b)) => Ok(Value::Bool(match operator {
            Operator::BitAnd => a & b,
            Operator::BitOr => a | b,
            Operator::Equal => a == b,
            _ => a != b,
        })),
        (Value::Null, _) | (_, Value::Null) => Err(super::runtime::null("value")),
        _ => Err(ScriptError::unsupported("a list that holds the wrong type of value")),
    }
}

fn division_by_zero() -> Box<ScriptError> {
    ScriptError::thrown("ArithmeticException", "A whole number was divided by zero.").fix("Test for 0 first.")
}

fn compare(operator: Operator, order: Option<Ordering>) -> Value {
    Value::Bool(match operator {
        Operator::Less => order.is_some_and(Ordering::is_lt),
        Operator::LessOrEqual => order.is_some_and(Ordering::is_le),
        Operator::Greater => order.is_some_and(Ordering::is_gt),
        Operator::GreaterOrEqual => order.is_some_and(Ordering::is_ge),
        Operator::Equal => order == Some(Ordering::Equal),
        _ => order != Some(Ordering::Equal),
    })
}

/// A primitive value as `+` writes it into a text. A fraction has the fewest digits that identify it, as since Java 19.
pub fn spell(value: Value) -> Option<String> {
    let (scientific, plain) = match value {
        Value::Bool(truth) => return Some(truth.to_string()),
        Value::Char(code) => return char::from_u32(code.into()).map(String::from),
        Value::Float(number) => (format!("{number:e}"), number.to_string()),
        Value::Double(number) => (format!("{number:e}"), number.to_string()),
        _ => return value.whole().map(|whole| whole.to_string()),
    };
    let Some((digits, exponent)) = scientific.split_once('e') else { return Some(plain.replace("inf", "Infinity")) };
    let with_point = |digits: &str| if digits.contains('.') { digits.to_owned() } else { format!("{digits}.0") };
    let size = value.number()?.abs();
    Some(match size {
        0.0 | 0.001..1e7 => with_point(&plain),
        // Java writes two digits at least, and the smallest numbers are not nearest to a round second digit.
        _ if !digits.contains('.') => format!("{:.1E}", value.number()?),
        _ => format!("{digits}E{exponent}"),
    })
}
