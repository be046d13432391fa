//! A statement's arithmetic, such as `−12 + 4 → −8`: its own text, with values in place of names.

use std::fmt;
use std::ops::Range;

use crate::base::text::{one_line, plain_number};
use crate::scene::Language;
use crate::script::{Note, Role, Shown, Span, StatementKind};

/// Calls that a reader can check with a pencil, so that they stay in the working.
const PENCIL_CALLS: [&str; 12] =
    ["min", "max", "abs", "ceil", "floor", "round", "sqrt", "pow", "int", "constrain", "copySign", "copysign"];

/// Source text, and how a sum writes it. Of two that start alike, the longer comes first.
const SPELLINGS: [(&str, &str); 16] = [
    ("self.", ""),
    ("this.", ""),
    ("Math.", ""),
    ("math.", ""),
    ("&&", "and"),
    ("||", "or"),
    ("==", "="),
    ("!=", "≠"),
    ("<=", "≤"),
    (">=", "≥"),
    ("**", "**"),
    ("//", "//"),
    ("!", "not "),
    ("*", "×"),
    ("/", "÷"),
    ("-", "−"),
];

#[derive(Clone, Debug, PartialEq)]
pub struct Calculation {
    /// The working that comes before the arrow, which may be empty.
    pub working: String,
    pub result: String,
    /// The result again, if this is the test of a condition.
    pub answer: Option<bool>,
}

impl Calculation {
    pub(super) fn new(working: impl Into<String>, result: impl Into<String>) -> Calculation {
        Calculation { working: working.into(), result: result.into(), answer: None }
    }

    /// The working and the arrow: all but the result.
    pub fn lead_in(&self) -> String {
        if self.working.is_empty() { "→ ".to_owned() } else { format!("{} → ", self.working) }
    }
}

impl fmt::Display for Calculation {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}{}", self.lead_in(), self.result)
    }
}

enum Piece {
    Text(String),
    Number(f64),
}

#[derive(Clone, Copy)]
pub struct Sums<'a> {
    /// The text that the notes' spans are in.
    pub source: &'a str,
    pub language: Language,
    /// What a tagged object is called.
    pub name_of: &'a dyn Fn(u32) -> String,
    /// Numbers that are a hair off, each with the one to show in its place.
    pub stand_ins: &'a [(f64, f64)],
}

impl<'a> Sums<'a> {
    /// A sum for each thing that the statement assigned, returned or tested.
    pub fn of(&self, span: Span, kind: StatementKind, notes: &[Note]) -> Vec<Calculation> {
        let mut results = notes.iter().enumerate().filter(|(_, note)| note.role == Role::Result);
        let (StatementKind::Test(answer) | StatementKind::LoopTest(answer)) = kind else {
            return results.flat_map(|(place, _)| self.assignment(span, &notes[..=place])).collect();
        };
        let (last, result) = (results.next_back().map(|(_, note)| note), self.language.truth(answer));
        let header = self.text(span).trim_end_matches(':');
        let items = header.split_once(" in ").or(header.split_once(" : ")).map(|(_, items)| items);
        let working = match (items.filter(|_| matches!(kind, StatementKind::LoopTest(_))), last) {
            (Some(items), _) if last.is_none_or(|note| note.value != Shown::Truth(answer)) => {
                let item = last.map_or("no more".to_owned(), |note| self.value(&note.value));
                let is_unclosed = items.matches(')').count() > items.matches('(').count();
                format!("{item} in {}", if is_unclosed { &items[..items.len() - 1] } else { items })
            }
            _ => self.working(last.map_or(span, |note| note.span).range(), notes),
        };
        let working = if working == result { String::new() } else { working };
        vec![Calculation { answer: Some(answer), ..Calculation::new(working, result) }]
    }

    /// The sums for the last of the notes, which is a result.
    fn assignment(&self, statement: Span, notes: &[Note]) -> Vec<Calculation> {
        let note = &notes[notes.len() - 1];
        if let several @ [_, _, ..] = &self.assigned(statement, note)[..] {
            return several.iter().map(|(name, value)| Calculation::new(*name, self.value(value))).collect();
        }
        let old = notes.iter().rev().nth(1).filter(|old| old.role == Role::OldValue);
        let (target, operator) = self.target(statement, note.span);
        let (working, result) = (self.working(note.span.range(), notes), self.value(&note.value));
        let working = match old {
            Some(old) if !operator.is_empty() => {
                let is_compound = [" + ", " − "].iter().any(|sign| working.contains(sign)) && operator != "+";
                let operand = if is_compound || working.starts_with('−') { format!("({working})") } else { working };
                let sign = SPELLINGS.iter().find(|(text, _)| *text == operator).map_or(operator, |(_, sign)| sign);
                format!("{} {sign} {operand}", self.value(&old.value))
            }
            _ if working != result && !working.contains(['=', '{']) && !working.ends_with(['+', '−']) => working,
            Some(old) if number_in(&old.value).is_some() && old.value != note.value => {
                format!("{}: {}", plain_name(self.text(old.span)), self.value(&old.value))
            }
            _ => plain_name(last_word(target)).to_owned(),
        };
        vec![Calculation::new(working, result)]
    }

    /// The name that a result is given, which is empty for a `return`. Python's `a, b = 1, 2` gives several.
    pub fn assigned<'n>(&self, statement: Span, result: &'n Note) -> Vec<(&'a str, &'n Shown)> {
        let (target, _) = self.target(statement, result.span);
        let name = |text| plain_name(last_word(text));
        match &result.value {
            Shown::List { items, .. } if self.language == Language::Python && target.contains(',') => {
                target.split(',').map(name).zip(items).collect()
            }
            value => vec![(name(target), value)],
        }
    }

    /// What a statement has before the value at `result`, and the operator of a `+=` or its like.
    fn target(&self, statement: Span, result: Span) -> (&'a str, &'a str) {
        let head = self.text(Span { end: result.start, ..statement }).trim_end_matches([' ', '(', '\n']);
        let Some(head) = head.strip_suffix('=') else {
            return ("", "");
        };
        let place = head.trim_end_matches(['+', '-', '*', '/', '%']);
        (place.split(':').next().unwrap_or(place), &head[place.len()..])
    }

    pub fn text(&self, span: Span) -> &'a str {
        self.source.get(span.range()).unwrap_or_default()
    }

    fn working(&self, part: Range<usize>, notes: &[Note]) -> String {
        let pieces = self.pieces(part, notes);
        let in_full = self.would_mislead(&pieces);
        let mut working = String::new();
        for piece in pieces {
            let text = match piece {
                Piece::Text(text) => text,
                Piece::Number(value) if in_full => value.to_string().replace('-', "−"),
                Piece::Number(value) => self.number(value),
            };
            let follows_operator = working.trim_end().ends_with(['+', '−', '×', '÷']);
            let needs_brackets = follows_operator && text.starts_with('−') && text != "−";
            working += &if needs_brackets { format!("({text})") } else { text };
        }
        one_line(&working.split_whitespace().collect::<Vec<_>>().join(" "), 120)
    }

    /// The source, with each operand that is in no other replaced by its value.
    fn pieces(&self, part: Range<usize>, notes: &[Note]) -> Vec<Piece> {
        let is_replaced = |note: &&Note| {
            let text = self.text(note.span);
            let stays = text.is_empty() || text == "EPSILON" || PENCIL_CALLS.contains(&callee(text));
            note.role == Role::Operand && !stays && !matches!(note.value, Shown::Other(_))
        };
        let (mut pieces, mut at) = (Vec::new(), part.start);
        while let Some(rest) = self.source.get(at..part.end).filter(|rest| !rest.is_empty()) {
            let here = notes.iter().filter(|note| note.span.range().start == at && note.span.range().end <= part.end);
            let (piece, length) = if let Some(note) = here.filter(is_replaced).max_by_key(|note| note.span.end) {
                let piece = number_in(&note.value).map_or_else(|| Piece::Text(self.brief(&note.value)), Piece::Number);
                (piece, note.span.range().len())
            } else if let Some((text, sign)) = SPELLINGS.iter().find(|(text, _)| rest.starts_with(text)) {
                (Piece::Text((*sign).to_owned()), text.len())
            } else {
                let token = first_token(rest);
                let literal = token.trim_end_matches('f').parse().ok().filter(|value: &f64| value.is_finite());
                (literal.map_or_else(|| Piece::Text(token.to_owned()), Piece::Number), token.len())
            };
            pieces.push(piece);
            at += length;
        }
        pieces
    }

    /// Whether a comparison turns on a difference that rounding hides, as in `92 > 92 → true`.
    fn would_mislead(&self, pieces: &[Piece]) -> bool {
        let ends_side = |piece: &Piece| matches!(piece, Piece::Text(text) if ["and", "or", "<", ">", "≤", "≥", "=", "≠"].contains(&text.as_str()));
        let number = |piece: &Piece| if let Piece::Number(value) = piece { Some(*value) } else { None };
        let sides: Vec<&[Piece]> = pieces.split_inclusive(ends_side).collect();
        sides.windows(2).any(|pair| {
            let differs_from_equal: fn(f64, f64) -> bool = match pair[0].last() {
                Some(Piece::Text(sign)) if sign == "<" || sign == "≥" => |a, b| a < b,
                Some(Piece::Text(sign)) if sign == ">" || sign == "≤" => |a, b| a > b,
                Some(Piece::Text(sign)) if sign == "=" || sign == "≠" => |a, b| a != b,
                _ => return false,
            };
            let misleads = |a, b| differs_from_equal(a, b) && self.number(a) == self.number(b);
            pair[0].iter().filter_map(number).any(|a| pair[1].iter().filter_map(number).any(|b| misleads(a, b)))
        })
    }

    pub fn value(&self, value: &Shown) -> String {
        let Shown::Record { class, fields } = value else {
            return self.brief(value);
        };
        let shown = fields.iter().take(4).map(|(name, value)| format!("{name} {}", self.brief(value)));
        format!("{class}({})", shown.collect::<Vec<_>>().join(", "))
    }

    /// A value, with an object only by its class.
    fn brief(&self, value: &Shown) -> String {
        match value {
            Shown::Nothing => if self.language == Language::Python { "None" } else { "null" }.to_owned(),
            Shown::Truth(truth) => self.language.truth(*truth).to_owned(),
            Shown::Whole(whole) => whole.to_string().replace('-', "−"),
            Shown::Float(_) | Shown::Double(_) => self.number(number_in(value).unwrap_or_default()),
            Shown::Text(text) => format!("\"{}\"", one_line(text, 30)),
            Shown::Tagged(tag) => one_line(&(self.name_of)(*tag), 14),
            Shown::List { items, length } => {
                let mut shown: Vec<String> = items.iter().take(3).map(|item| self.brief(item)).collect();
                shown.extend((*length > shown.len()).then(|| "…".to_owned()));
                format!("[{}]", shown.join(", "))
            }
            Shown::Record { class: name, .. } | Shown::Other(name) => name.clone(),
        }
    }

    /// How far rounding and `EPSILON` can take a number from what a pencil gives.
    pub fn slack(&self) -> f64 {
        if self.language == Language::Processing { 1.0 / 1024.0 } else { 5e-7 }
    }

    /// The number without the last digits' noise.
    pub fn clean(&self, value: f64) -> f64 {
        let value = self.stand_ins.iter().find(|(off, _)| *off == value).map_or(value, |(_, exact)| *exact);
        let rounded = (value * 100.0).round() / 100.0;
        if (value - rounded).abs() <= self.slack() { rounded + 0.0 } else { value }
    }

    /// A number that must bear checking with a calculator: exact, or else cut short with `…`.
    pub fn number(&self, value: f64) -> String {
        let value = self.clean(value);
        let text = if !value.is_finite() {
            value.to_string().replace("inf", "∞")
        } else if value.abs() >= 1e15 {
            format!("{value:.3e}")
        } else if (value - (value * 1e4).round() / 1e4).abs() <= 5e-7 {
            plain_number(value, 4)
        } else {
            format!("{:.4}…", (value * 1e4).trunc() / 1e4)
        };
        text.replace('-', "−")
    }

    /// A number that follows an operator: `4`, or `(−8)`.
    pub fn term(&self, value: f64) -> String {
        let text = self.number(value);
        if text.starts_with('−') { format!("({text})") } else { text }
    }

    /// A variable's old and new values: `change_y: 12 → 0`.
    pub fn change(&self, variable: &str, from: f64, to: f64) -> Calculation {
        Calculation::new(format!("{variable}: {}", self.number(from)), self.number(to))
    }
}

/// A float counts as the decimal that it prints as, so 0.6f is 0.6.
pub fn number_in(value: &Shown) -> Option<f64> {
    match *value {
        Shown::Whole(whole) => Some(whole as f64),
        Shown::Float(number) => number.to_string().parse().ok(),
        Shown::Double(number) => Some(number),
        _ => None,
    }
}

fn last_word(text: &str) -> &str {
    text.split_whitespace().next_back().unwrap_or_default()
}

/// A name without the owner that goes without saying.
pub fn plain_name(text: &str) -> &str {
    ["self.", "this.", "s.", "Math.", "math."].iter().find_map(|owner| text.strip_prefix(owner)).unwrap_or(text)
}

/// The function that an operand calls, or nothing.
pub fn callee(text: &str) -> &str {
    text.split_once('(').map_or("", |(name, _)| plain_name(name))
}

/// A word, a number, a quoted text, or else one character.
fn first_token(text: &str) -> &str {
    let is_word = |letter: char| letter.is_alphanumeric() || letter == '_' || letter == '.';
    let length = match text.chars().next() {
        Some(quote @ ('"' | '\'')) => text[1..].find(quote).map_or(text.len(), |inside| inside + 2),
        Some(first) if !is_word(first) => first.len_utf8(),
        _ => text.find(|letter| !is_word(letter)).unwrap_or(text.len()),
    };
    &text[..length]
}
