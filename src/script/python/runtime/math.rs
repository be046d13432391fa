//! The module `math`.

use std::f64::consts;

use super::errors::{number, value_error};
use super::numbers::{overflow, rounded};
use super::{exactly, find, iterators, native, or_default, padded, with_keywords};
use crate::script::ir::Native;
use crate::script::{Machine, Outcome, ScriptError, Value};

/// What the real module has besides.
pub const OTHERS: &str = "acosh asinh atanh cbrt comb cosh erf erfc exp2 expm1 factorial fma frexp fsum gamma gcd isqrt \
    lcm ldexp lgamma log1p modf nextafter perm prod remainder sinh sumprod tanh ulp";

pub static NOT_RUN: Native = native("math", |_, _| Err(ScriptError::unsupported("this function of `math`")));

const CONSTANTS: [(&str, f64); 5] =
    [("inf", f64::INFINITY), ("nan", f64::NAN), ("pi", consts::PI), ("tau", consts::TAU), ("e", consts::E)];

static FUNCTIONS: [Native; 27] = [
    native("floor", |machine, arguments| rounded(machine, exactly::<1>(arguments)?[0], f64::floor)),
    native("ceil", |machine, arguments| rounded(machine, exactly::<1>(arguments)?[0], f64::ceil)),
    native("trunc", |machine, arguments| rounded(machine, exactly::<1>(arguments)?[0], f64::trunc)),
    native("copysign", |machine, arguments| of_two(machine, arguments, f64::copysign)),
    native("fabs", |machine, arguments| of_one(machine, arguments, f64::abs)),
    native("sqrt", |machine, arguments| of_one(machine, arguments, f64::sqrt)),
    native("sin", |machine, arguments| of_one(machine, arguments, f64::sin)),
    native("cos", |machine, arguments| of_one(machine, arguments, f64::cos)),
    native("tan", |machine, arguments| of_one(machine, arguments, f64::tan)),
    native("asin", |machine, arguments| of_one(machine, arguments, f64::asin)),
    native("acos", |machine, arguments| of_one(machine, arguments, f64::acos)),
    native("atan", |machine, arguments| of_one(machine, arguments, f64::atan)),
    native("exp", |machine, arguments| of_one(machine, arguments, f64::exp)),
    native("log2", |machine, arguments| of_one(machine, arguments, f64::log2)),
    native("log10", |machine, arguments| of_one(machine, arguments, f64::log10)),
    native("atan2", |machine, arguments| of_two(machine, arguments, f64::atan2)),
    native("pow", |machine, arguments| of_two(machine, arguments, f64::powf)),
    native("fmod", |machine, arguments| of_two(machine, arguments, |left, right| left % right)),
    native("degrees", |machine, arguments| {
        numbers(machine, arguments).map(|[x]| Value::Double(x * (180.0 / consts::PI)))
    }),
    native("radians", |machine, arguments| {
        numbers(machine, arguments).map(|[x]| Value::Double(x * (consts::PI / 180.0)))
    }),
    native("isnan", |machine, arguments| numbers(machine, arguments).map(|[x]| Value::Bool(x.is_nan()))),
    native("isinf", |machine, arguments| numbers(machine, arguments).map(|[x]| Value::Bool(x.is_infinite()))),
    native("isfinite", |machine, arguments| numbers(machine, arguments).map(|[x]| Value::Bool(x.is_finite()))),
    native("log", |machine, arguments| match padded(arguments, 1)? {
        [value, Value::Unset] => of_one(machine, &[value], f64::ln),
        [value, base] => {
            let (value, base) = (of_one(machine, &[value], f64::ln)?, of_one(machine, &[base], f64::ln)?);
            machine.binary(crate::script::ir::Operator::Divide, value, base)
        }
    }),
    native("hypot", |machine, arguments| {
        length(arguments.iter().map(|part| number(machine, *part)).collect::<Outcome<_>>()?)
    }),
    native("dist", |machine, arguments| {
        let [from, to] = exactly(arguments)?;
        let (from, to) = (iterators::collect(machine, from)?, iterators::collect(machine, to)?);
        if from.len() != to.len() {
            return Err(value_error("The two points must have as many numbers as each other."));
        }
        let difference = |(from, to)| Ok(number(machine, from)? - number(machine, to)?);
        length(from.into_iter().zip(to).map(difference).collect::<Outcome<_>>()?)
    }),
    Native { name: "isclose", keywords: &["rel_tol", "abs_tol"], run: is_close },
];

pub fn member(name: &str) -> Option<Value> {
    let constant = CONSTANTS.iter().find(|(known, _)| *known == name);
    constant.map(|(_, value)| Value::Double(*value)).or_else(|| find(&FUNCTIONS, name))
}

pub fn names() -> Vec<&'static str> {
    let constants = CONSTANTS.iter().map(|(name, _)| *name);
    constants.chain(FUNCTIONS.iter().map(|function| function.name)).chain(OTHERS.split(' ')).collect()
}

fn numbers<const N: usize>(machine: &Machine, arguments: &[Value]) -> Outcome<[f64; N]> {
    let mut numbers = [0.0; N];
    for (slot, argument) in numbers.iter_mut().zip(exactly::<N>(arguments)?) {
        *slot = number(machine, argument)?;
    }
    Ok(numbers)
}

fn of_one(machine: &Machine, arguments: &[Value], function: fn(f64) -> f64) -> Outcome<Value> {
    numbers(machine, arguments).and_then(|[x]| checked(function(x), &[x]))
}

fn of_two(machine: &Machine, arguments: &[Value], function: fn(f64, f64) -> f64) -> Outcome<Value> {
    numbers(machine, arguments).and_then(|[x, y]| checked(function(x, y), &[x, y]))
}

/// Python throws where C would make a `nan` or an infinity of ordinary numbers.
fn checked(result: f64, inputs: &[f64]) -> Outcome<Value> {
    let is_blown_up = result.is_infinite() && inputs.iter().all(|input| input.is_finite());
    if result.is_nan() && !inputs.iter().any(|input| input.is_nan()) || is_blown_up && inputs[0] == 0.0 {
        return Err(value_error("This `math` function has no answer for that number."));
    }
    if is_blown_up { Err(overflow()) } else { Ok(Value::Double(result)) }
}

/// The nearest double to the length of a vector, which is what CPython gives all but always.
fn length(parts: Vec<f64>) -> Outcome<Value> {
    if parts.iter().any(|part| part.is_infinite()) {
        return Ok(Value::Double(f64::INFINITY));
    }
    if parts.iter().any(|part| *part != 0.0 && !(1e-140..1e140).contains(&part.abs())) {
        return Err(ScriptError::unsupported("the length of a vector with such extreme parts"));
    }
    // `lost` is what rounding takes from the sum of the squares.
    let (mut sum, mut lost) = (0.0, 0.0);
    for part in parts {
        let square = part * part;
        let (larger, smaller) = (square.max(sum), square.min(sum));
        sum = larger + smaller;
        lost += part.mul_add(part, -square) + (larger - sum + smaller);
    }
    let root = sum.sqrt();
    Ok(Value::Double(if root == 0.0 { root } else { root + (root.mul_add(-root, sum) + lost) / (2.0 * root) }))
}

fn is_close(machine: &mut Machine, arguments: &[Value]) -> Outcome<Value> {
    let (arguments, [relative, absolute]) = with_keywords(arguments);
    let [left, right] = numbers(machine, arguments)?;
    let [relative, absolute] =
        numbers(machine, &[or_default(relative, Value::Double(1e-9)), or_default(absolute, Value::Double(0.0))])?;
    if relative < 0.0 || absolute < 0.0 {
        return Err(value_error("A tolerance cannot be negative."));
    }
    let tolerance = (relative * left.abs().max(right.abs())).max(absolute);
    Ok(Value::Bool(left == right || left.is_finite() && right.is_finite() && (left - right).abs() <= tolerance))
}
