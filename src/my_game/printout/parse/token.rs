//! Cuts a line into words, numbers and brackets.

use super::Measure;
use super::label::PrintedLabel;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum LineToken<'a> {
    Word(&'a str),
    /// A number, with all that stands between it and the token before.
    Number(&'a str, &'a str),
    Open,
    Close,
    Equals,
    Colon,
}

pub(super) fn tokens(line: &str) -> Vec<LineToken<'_>> {
    let (mut tokens, mut at, mut gap_start) = (Vec::new(), 0, 0);
    while let Some(first) = line[at..].chars().next() {
        let rest = &line[at..];
        let follows_label = matches!(tokens.last(), Some(LineToken::Equals | LineToken::Colon));
        let (token, length) = match (first, number_length(rest, follows_label)) {
            (_, Some(length)) => match stamp_length(rest) {
                Some(length) => (None, length),
                None => (Some(LineToken::Number(&rest[..length], &line[gap_start..at])), length),
            },
            ('(' | '[' | '{', _) => (Some(LineToken::Open), 1),
            (')' | ']' | '}', _) => (Some(LineToken::Close), 1),
            ('=', _) => (Some(LineToken::Equals), 1),
            (':', _) => (Some(LineToken::Colon), 1),
            _ if first.is_alphabetic() => {
                let length = word_length(rest);
                (Some(LineToken::Word(&rest[..length])), length)
            }
            _ => (None, first.len_utf8()),
        };
        at += length;
        if let Some(token) = token {
            tokens.push(token);
            gap_start = at;
        }
    }
    tokens
}

fn digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

/// The length of one of these marks and the digits after it, or 0.
fn marked_digits(text: &str, marks: &[char]) -> usize {
    text.strip_prefix(marks).map(digits).filter(|digits| *digits > 0).map_or(0, |digits| digits + 1)
}

/// The next name may follow with no space between. Straight after a label, `,5` is a half.
fn number_length(text: &str, follows_label: bool) -> Option<usize> {
    let unsigned = text.strip_prefix(['+', '-', '−']).unwrap_or(text);
    let sign = text.len() - unsigned.len();
    let letters = unsigned.bytes().take(9).take_while(u8::is_ascii_alphabetic).count();
    if ["nan", "inf", "infinity"].iter().any(|word| unsigned[..letters].eq_ignore_ascii_case(word)) {
        return Some(sign + letters);
    }
    let whole = digits(unsigned);
    let marks: &[char] = if whole == 0 && follows_label { &['.', ','] } else { &['.'] };
    let mut length = whole + marked_digits(&unsigned[whole..], marks);
    if length == 0 {
        return None;
    }
    if let Some(exponent) = unsigned[length..].strip_prefix(['e', 'E']) {
        let more = digits(exponent).max(marked_digits(exponent, &['+', '-']));
        length += more + usize::from(more > 0);
    }
    Some(sign + length)
}

/// A version, a date or a time of day: three numbers joined by the same mark.
fn stamp_length(text: &str) -> Option<usize> {
    let first = digits(text);
    let mark = text[first..].chars().next().filter(|mark| first > 0 && ".:/-".contains(*mark))?;
    let second = first + marked_digits(&text[first..], &[mark]);
    let third = second + marked_digits(&text[second..], &[mark]);
    (second > first && third > second).then(|| third + marked_digits(&text[third..], &['.', ',']))
}

/// A word takes in dots and indices, as in `enemies[0].pos[1]`, but not the value in `y88`.
fn word_length(text: &str) -> usize {
    let (mut at, mut has_digits) = (0, false);
    while let Some(letter) = text[at..].chars().next() {
        let rest = &text[at..];
        let index = marked_digits(rest, &['[']);
        if letter.is_ascii_digit() && !std::mem::replace(&mut has_digits, true) {
            let goes_on = rest[digits(rest)..].starts_with(['=', ':', '_']);
            match PrintedLabel::of(&[&text[..at]]).single() {
                Some(Measure::Frame) => break,
                Some(_) if !goes_on => break,
                _ => {}
            }
        }
        at += match letter {
            '[' if index > 0 && rest[index..].starts_with(']') => index + 1,
            '.' if rest[1..].starts_with(|next: char| next.is_alphabetic() || next == '_') => 1,
            _ if letter.is_alphanumeric() || letter == '_' => letter.len_utf8(),
            _ => break,
        };
    }
    at
}
