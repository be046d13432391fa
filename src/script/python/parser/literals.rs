//! Numbers, texts and f-strings.

use std::ops::Range;

use super::Parser;
use super::expressions::bracket;
use crate::script::ir::Expr;
use crate::script::python::lexer::{self, Kind};
use crate::script::python::runtime::{syntax, without_separators};
use crate::script::{Outcome, ScriptError, Value};

impl Parser<'_> {
    pub(super) fn number(&mut self) -> Outcome<Expr> {
        let token = self.advance();
        let wrong = || ScriptError::compile(token.span, "Python cannot read this number.");
        let text = token.text.to_ascii_lowercase();
        let (radix, digits) = match text.split_at_checked(2) {
            Some(("0x", digits)) => (16, digits.strip_prefix('_').unwrap_or(digits)),
            Some(("0o", digits)) => (8, digits.strip_prefix('_').unwrap_or(digits)),
            Some(("0b", digits)) => (2, digits.strip_prefix('_').unwrap_or(digits)),
            _ => (10, text.as_str()),
        };
        let digits = without_separators(digits, radix).ok_or_else(wrong)?;
        if digits.ends_with('j') {
            return self.unsupported(token.span, "complex numbers");
        }
        if radix == 10 && digits.contains(['.', 'e']) {
            return Ok(Expr::Constant(Value::Double(digits.parse().map_err(|_| wrong())?)));
        }
        if radix == 10 && digits.starts_with('0') && digits.contains(|digit| digit != '0') {
            return Err(wrong().fix("Delete the 0 at its start."));
        }
        match i64::from_str_radix(&digits, radix) {
            Ok(whole) => Ok(Expr::Constant(Value::Long(whole))),
            Err(_) if digits.is_empty() || !digits.chars().all(|digit| digit.is_digit(radix)) => Err(wrong()),
            Err(_) => self.unsupported(token.span, "whole numbers this large"),
        }
    }

    /// Texts that stand side by side are one.
    pub(super) fn texts(&mut self) -> Outcome<Expr> {
        let mut pieces = Vec::new();
        while self.peek().kind == Kind::Text {
            let token = self.advance();
            let (prefix, quoted) = token.text.split_at(token.text.find(['"', '\'']).unwrap_or(0));
            let (range, quotes) = (token.span.range(), lexer::quotes(quoted.as_bytes()).len());
            let inside = range.start + prefix.len() + quotes..range.end - quotes;
            let is_raw = prefix.contains(['r', 'R']);
            if prefix.contains(['b', 'B']) {
                pieces.push(self.unsupported(token.span, "bytes")?);
            } else if prefix.contains(['f', 'F']) {
                pieces.push(self.formatted(inside, is_raw)?);
            } else {
                pieces.push(self.plain_text(inside, is_raw)?);
            }
        }
        Ok(if pieces.len() == 1 { pieces.remove(0) } else { Expr::Native(&syntax::JOIN, pieces) })
    }

    fn plain_text(&mut self, range: Range<usize>, is_raw: bool) -> Outcome<Expr> {
        let text = self.text[range.clone()].replace("\r\n", "\n");
        match if is_raw { Some(text) } else { unescaped(&text) } {
            Some(text) => Ok(self.literal(&text)),
            None => self.unsupported(range.into(), "a text with this use of `\\`"),
        }
    }

    fn formatted(&mut self, Range { mut start, end }: Range<usize>, is_raw: bool) -> Outcome<Expr> {
        if !is_raw && self.text[start..end].contains("\\N{") {
            return self.plain_text(start..end, false);
        }
        let mut pieces = Vec::new();
        while let Some(brace) = self.text[start..end].find(['{', '}']).map(|found| start + found) {
            let rest = &self.text[brace..end];
            let is_doubled = rest.starts_with("{{") || rest.starts_with("}}");
            pieces.push(self.plain_text(start..brace + usize::from(is_doubled), is_raw)?);
            start = if is_doubled { brace + 2 } else { self.nested(|parser| parser.field(brace..end, &mut pieces))? };
        }
        pieces.push(self.plain_text(start..end, is_raw)?);
        Ok(Expr::Native(&syntax::JOIN, pieces))
    }

    /// Adds the `{value=!r:format}` at the start of `rest`, and gives the place after it.
    fn field(&mut self, rest: Range<usize>, pieces: &mut Vec<Expr>) -> Outcome<usize> {
        let wrong = || {
            let error = ScriptError::compile((rest.start..rest.start + 1).into(), "This brace has no partner.");
            error.fix("Put `{` before each value in the text, and `}` after it.")
        };
        let [value_end, close] = field_ends(&self.text[rest.clone()]).ok_or_else(wrong)?.map(|end| rest.start + end);
        let source = &self.text[rest.start + 1..value_end];
        let shown = source.trim_end().strip_suffix('=');
        if shown.is_some() {
            pieces.push(self.literal(source));
        }
        let tokens = lexer::tokens(self.text, rest.start + 1..rest.start + 1 + shown.unwrap_or(source).len(), true)?;
        let outer = (std::mem::replace(&mut self.tokens, tokens), std::mem::take(&mut self.place));
        let mut value = self.expressions()?;
        if self.peek().kind != Kind::End {
            return Err(self.unexpected("`}`"));
        }
        (self.tokens, self.place) = outer;

        let after = &self.text[value_end..close];
        let (conversion, format) = after.split_once(':').unwrap_or((after, ""));
        value = match conversion.trim_end() {
            "!r" => Expr::Native(&syntax::REPR, vec![value]),
            "" if shown.is_some() && after.is_empty() => Expr::Native(&syntax::REPR, vec![value]),
            "" => value,
            "!s" => Expr::Native(&syntax::JOIN, vec![value]),
            "!a" => self.unsupported((value_end..close).into(), "`!a`")?,
            _ => return Err(ScriptError::compile((value_end..close).into(), "Only `r`, `s` or `a` may follow `!`.")),
        };
        let format = self.formatted(close - format.len()..close, false)?;
        pieces.push(Expr::Native(&syntax::FORMAT, vec![value, format]));
        Ok(close + 1)
    }
}

/// Where the value ends in the field that `text` starts with, and where its closing brace is.
fn field_ends(text: &str) -> Option<[usize; 2]> {
    let bytes = text.as_bytes();
    let (mut place, mut open, mut value_end) = (1, 0, None);
    while text.starts_with('{') && place < bytes.len() {
        match (&bytes[place..], value_end) {
            ([b'}', ..], _) if open == 0 => return Some([value_end.unwrap_or(place), place]),
            (rest @ [b'"' | b'\'', ..], _) if value_end.is_none() || open > 0 => {
                place += lexer::text_length(rest, false).ok()? - 1;
            }
            ([b'!', b'=', ..], None) => {}
            ([b'!' | b':', ..], None) if open == 0 => value_end = Some(place),
            ([b'{' | b'}', ..], _) | (_, None) => open += text.get(place..=place).map_or(0, bracket),
            _ => {}
        }
        place += 1;
    }
    None
}

fn unescaped(mut rest: &str) -> Option<String> {
    let mut text = String::new();
    while let Some((before, after)) = rest.split_once('\\') {
        text.push_str(before);
        let code = |digits: Range<usize>, radix| char::from_u32(u32::from_str_radix(after.get(digits)?, radix).ok()?);
        let octal = after.bytes().take(3).take_while(|digit| matches!(digit, b'0'..=b'7')).count();
        let (letter, length) = match after.bytes().next() {
            Some(b'\n') => (None, 1),
            Some(b'x') => (Some(code(1..3, 16)?), 3),
            Some(b'u') => (Some(code(1..5, 16)?), 5),
            Some(b'U') => (Some(code(1..9, 16)?), 9),
            Some(b'N') => return None,
            Some(b'0'..=b'7') => (Some(code(0..octal, 8)?), octal),
            escape => match b"\\'\"abfnrtv".iter().position(|known| Some(*known) == escape) {
                Some(place) => ("\\'\"\x07\x08\x0c\n\r\t\x0b".chars().nth(place), 1),
                None => (Some('\\'), 0),
            },
        };
        text.extend(letter);
        rest = &after[length..];
    }
    Some(text + rest)
}
