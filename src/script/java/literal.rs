//! The values of numbers, characters and texts as they are written.

use crate::script::{ErrorKind, Outcome, ScriptError, Value};

fn invalid(what: String) -> Box<ScriptError> {
    ScriptError::new(ErrorKind::Compile, what)
}

/// `is_negated` allows the one whole number that fits only with a minus sign.
pub fn number(written: &str, is_processing: bool, is_negated: bool) -> Outcome<Value> {
    let malformed = || invalid(format!("`{written}` is not a number."));
    let text = written.to_ascii_lowercase();
    if let Some(digits) = text.strip_prefix('#') {
        let colour = u32::from_str_radix(digits, 16).ok().filter(|_| is_processing);
        return match (colour, digits.len()) {
            (Some(colour), 6) => Ok(Value::Int((0xff00_0000 | colour) as i32)),
            (Some(_), 8) => Err(ScriptError::unsupported("a colour with 8 digits")),
            _ => Err(invalid("A `#` does not belong here.".into()).fix("A comment starts with `//`.")),
        };
    }
    let is_hexadecimal = text.starts_with("0x");
    let is_digit = |c: char| c.is_digit(if is_hexadecimal { 16 } else { 10 }) || c == '_';
    if text.match_indices('_').any(|(at, _)| !text[..at].ends_with(is_digit) || !text[at + 1..].starts_with(is_digit)) {
        return Err(malformed());
    }
    let text = text.replace('_', "");
    if is_hexadecimal && text.contains('p') {
        return Err(ScriptError::unsupported("a hexadecimal fraction"));
    }
    if !is_hexadecimal && text.contains(['.', 'e', 'f', 'd']) {
        let digits = text.strip_suffix(['f', 'd']).unwrap_or(&text);
        let is_float = text.ends_with('f') || is_processing && !text.ends_with('d');
        let value = if is_float { digits.parse().map(Value::Float) } else { digits.parse().map(Value::Double) };
        let value = value.map_err(|_| malformed())?;
        let is_zero = digits.chars().take_while(|c| *c != 'e').all(|c| matches!(c, '0' | '.'));
        let fits = value.number().is_some_and(|size| size.is_finite() && (size != 0.0 || is_zero));
        return if fits { Ok(value) } else { Err(invalid(format!("`{written}` is too large or too small a number."))) };
    }
    let (digits, bits) = text.strip_suffix('l').map_or((&*text, 32), |digits| (digits, 64));
    let (digits, radix) = match digits.as_bytes() {
        [b'0', b'x', ..] => (&digits[2..], 16),
        [b'0', b'b', ..] => (&digits[2..], 2),
        [b'0', _, ..] => (digits, 8),
        _ => (digits, 10),
    };
    let whole = u128::from_str_radix(digits, radix).map_err(|_| malformed())?;
    let limit = if radix == 10 { (1 << (bits - 1)) + u128::from(is_negated) } else { 1 << bits };
    match bits {
        32 if whole < limit => Ok(Value::Int(whole as i32)),
        64 if whole < limit => Ok(Value::Long(whole as i64)),
        _ => Err(invalid(format!("`{written}` is too large a whole number.")).fix("Add `.0` to it.")),
    }
}

/// What is between the quotes, in UTF-16.
pub fn unquoted(written: &str) -> Outcome<Vec<u16>> {
    if written.starts_with("\"\"\"") {
        return Err(ScriptError::unsupported("a text block"));
    }
    let mut units = Vec::new();
    let mut rest = &written[1..written.len() - 1];
    while let Some((plain, escape)) = rest.split_once('\\') {
        units.extend(plain.encode_utf16());
        let most = if escape.starts_with(['0', '1', '2', '3']) { 3 } else { 2 };
        let octal = escape.bytes().take(most).take_while(|byte| (b'0'..=b'7').contains(byte)).count();
        let (unit, length) = match escape.chars().next().and_then(|letter| "btnfrs\"'\\".find(letter)) {
            Some(place) => (Some(b"\x08\t\n\x0c\r \"'\\"[place].into()), 1),
            None if escape.starts_with('u') => (escape.get(1..5).and_then(|hex| u16::from_str_radix(hex, 16).ok()), 5),
            None => (u16::from_str_radix(&escape[..octal], 8).ok(), octal),
        };
        units.push(unit.ok_or_else(|| invalid("This text has a `\\` with no meaning.".into()).fix("Write `\\\\`."))?);
        rest = &escape[length..];
    }
    units.extend(rest.encode_utf16());
    Ok(units)
}
