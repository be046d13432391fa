//! Python's tokens, with indentation and the ends of statements made explicit.

use std::ops::Range;

use logos::{Lexer, Logos};

use crate::script::{MOST_NESTING, Outcome, ScriptError, Span, Syntax};

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(skip r"[ \t\x0c\u{feff}]|\\\r?\n")]
pub enum Kind {
    #[regex(r"[A-Za-z_\u{80}-\u{fefe}\u{ff00}-\u{10ffff}]", rest_of_name)]
    Name,
    #[regex(r"([0-9][0-9_]*(\.[0-9_]*)?|\.[0-9][0-9_]*)([eE][+-]?[0-9][0-9_]*)?[jJ]?|0[xXoObB][0-9a-fA-F_]+")]
    Number,
    #[regex(r#"([rR][bBfF]?|[bBfF][rR]?|[uU])?["']"#, rest_of_text)]
    Text,
    #[regex(r"(\*\*|//|<<|>>|[-+*/%@&|^<>=:])=?|!=|->|\.\.\.|[~.,;()\[\]{}]")]
    Sign,
    #[regex(r"#[^\r\n]*", allow_greedy = true)]
    Comment,
    #[regex(r"\r\n?|\n")]
    Newline,
    Keyword,
    Indent,
    Dedent,
    End,
}

const KEYWORDS: [&str; 35] = [
    "False", "None", "True", "and", "as", "assert", "async", "await", "break", "class", "continue", "def", "del",
    "elif", "else", "except", "finally", "for", "from", "global", "if", "import", "in", "is", "lambda", "nonlocal",
    "not", "or", "pass", "raise", "return", "try", "while", "with", "yield",
];

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub span: Span,
}

fn rest_of_name(lexer: &mut Lexer<'_, Kind>) -> bool {
    // Marks that combine with letters are not alphabetic, so only the usual look-alikes of signs are left out.
    let is_letter = |letter: char| match letter {
        '\0'..='\u{bf}' | '×' | '÷' | '\u{2000}'..='\u{2bff}' | '\u{3000}'..='\u{3004}' | '\u{fe10}'..='\u{1ffff}' => {
            letter.is_alphanumeric() || letter == '_'
        }
        _ => true,
    };
    if !lexer.slice().starts_with(is_letter) {
        return false;
    }
    let rest = lexer.remainder();
    lexer.bump(rest.find(|letter| !is_letter(letter)).unwrap_or(rest.len()));
    true
}

fn rest_of_text(lexer: &mut Lexer<'_, Kind>) -> bool {
    let is_formatted = lexer.slice().contains(['f', 'F']);
    let from_quote = &lexer.source().as_bytes()[lexer.span().end - 1..];
    let length = text_length(from_quote, is_formatted);
    lexer.bump(length.unwrap_or_else(|scanned| scanned) - 1);
    length.is_ok()
}

/// The opening quote or quotes.
pub fn quotes(text: &[u8]) -> &[u8] {
    if text.starts_with(&[text[0]; 3]) { &text[..3] } else { &text[..1] }
}

/// The bytes from an opening quote to the end of its closing one, or else to where that should have been.
pub fn text_length(text: &[u8], is_formatted: bool) -> Result<usize, usize> {
    let quotes = quotes(text);
    let (mut place, mut braces) = (quotes.len(), 0);
    while place < text.len() {
        place += match &text[place..] {
            // Since Python 3.12, the braces of an f-string may hold its own kind of quote.
            rest @ [b'"' | b'\'', ..] if braces > 0 && !text[..place].ends_with(b":") => {
                text_length(rest, false).map_err(|scanned| place + scanned)?
            }
            rest if rest.starts_with(quotes) => return Ok(place + quotes.len()),
            [b'\n', ..] if quotes.len() == 1 && braces == 0 => return Err(place),
            [b'\\', b'\r', b'\n', ..] => 3,
            [b'\\', b'{' | b'}', ..] => 1,
            [b'\\', _, ..] => 2,
            [b'{', b'{', ..] if braces == 0 => 2,
            [byte, ..] => {
                braces += i32::from(is_formatted && *byte == b'{') - i32::from(braces > 0 && *byte == b'}');
                1
            }
            [] => 1,
        };
    }
    Err(text.len())
}

pub fn coloured(text: &str) -> impl Iterator<Item = (Range<usize>, Option<Syntax>)> {
    Kind::lexer(text).spanned().map(|(kind, range)| {
        let syntax = match kind {
            Ok(Kind::Name) if KEYWORDS.contains(&&text[range.clone()]) => Some(Syntax::Keyword),
            Ok(Kind::Number) => Some(Syntax::Number),
            Ok(Kind::Comment) => Some(Syntax::Comment),
            Ok(Kind::Text) => Some(Syntax::Text),
            Err(()) if text.get(range.clone()).is_some_and(|piece| piece.contains(['"', '\''])) => Some(Syntax::Text),
            _ => None,
        };
        (range, syntax)
    })
}

/// The tokens of a part of the text. A part that `is_bracketed` has no lines: it is in the braces of an f-string.
pub fn tokens(text: &str, part: Range<usize>, is_bracketed: bool) -> Outcome<Vec<Token<'_>>> {
    let mut layout = Layout { tokens: Vec::new(), indents: vec![[0, 0]], brackets: Vec::new() };
    let mut line_start = (!is_bracketed).then_some(part.start);
    for (kind, range) in Kind::lexer(&text[part.clone()]).spanned() {
        let range = part.start + range.start..text.ceil_char_boundary(part.start + range.end);
        let (piece, span) = (&text[range.clone()], Span::from(range.clone()));
        match kind.map_err(|()| stray(piece, span))? {
            Kind::Comment => {}
            Kind::Newline if is_bracketed || !layout.brackets.is_empty() => {}
            Kind::Newline => {
                if line_start.is_none() {
                    layout.end_line();
                }
                line_start = Some(range.end);
            }
            kind => {
                if let Some(start) = line_start.take() {
                    layout.indent(&text[start..range.start], span)?;
                }
                let kind = if kind == Kind::Name && KEYWORDS.contains(&piece) { Kind::Keyword } else { kind };
                layout.push(Token { kind, text: piece, span })?;
            }
        }
    }
    if let Some(open) = layout.brackets.last() {
        let remedy = format!("Add `{}` where it should end.", closing(open.text));
        return Err(ScriptError::compile(open.span, format!("This `{}` is never closed.", open.text)).fix(remedy));
    }
    if line_start.is_none() && !is_bracketed {
        layout.end_line();
    }
    let end = layout.tokens.last().map_or(Span::from(part), |last| last.span);
    layout.indent("", end)?;
    layout.mark(Kind::End, end);
    Ok(layout.tokens)
}

fn stray(piece: &str, span: Span) -> Box<ScriptError> {
    if let Some(quote) = piece.chars().find(|letter| matches!(letter, '"' | '\'')) {
        let start = Span { end: span.start + 1, ..span };
        return ScriptError::compile(start, "This text has no end.").fix(format!("Add {quote} where it should end."));
    }
    ScriptError::compile(span, format!("Python does not use the sign `{}` here.", piece.escape_debug())).fix(
        match piece {
            "!" => "Write `not` for the opposite, or `!=` for “is not equal to”.",
            "?" => "To choose a value, write `a if test else b`.",
            "“" | "”" | "‘" | "’" => "Use straight quotes.",
            _ => "Delete it, or type it again.",
        },
    )
}

fn closing(open: &str) -> &'static str {
    match open {
        "(" => ")",
        "[" => "]",
        _ => "}",
    }
}

struct Layout<'a> {
    tokens: Vec<Token<'a>>,
    /// Each open block's indent, with tabs as 8 columns and as 1. Python wants both to put lines in the same order.
    indents: Vec<[usize; 2]>,
    brackets: Vec<Token<'a>>,
}

impl<'a> Layout<'a> {
    fn mark(&mut self, kind: Kind, span: Span) {
        self.tokens.push(Token { kind, text: "", span });
    }

    fn end_line(&mut self) {
        let last = self.tokens.last().map_or(Span::default(), |last| last.span);
        self.mark(Kind::Newline, last);
    }

    fn push(&mut self, token: Token<'a>) -> Outcome<()> {
        match token.text {
            "(" | "[" | "{" => self.brackets.push(token),
            ")" | "]" | "}" => match self.brackets.pop() {
                Some(open) if closing(open.text) == token.text => {}
                Some(open) => {
                    let what = format!("This `{}` is closed by `{}`.", open.text, token.text);
                    return Err(
                        ScriptError::compile(open.span, what).fix(format!("It needs `{}`.", closing(open.text)))
                    );
                }
                None => {
                    let error = ScriptError::compile(token.span, format!("This `{}` closes nothing.", token.text));
                    return Err(error.fix("Delete it, or add the bracket that opens it."));
                }
            },
            _ => {}
        }
        self.tokens.push(token);
        Ok(())
    }

    fn indent(&mut self, spaces: &str, span: Span) -> Outcome<()> {
        let indent = spaces.bytes().take_while(|byte| *byte != b'\\').fold([0, 0], |[wide, narrow], byte| match byte {
            b' ' => [wide + 1, narrow + 1],
            b'\t' => [wide / 8 * 8 + 8, narrow + 1],
            _ => [0, 0],
        });
        let open = self.indents[self.indents.len() - 1];
        if indent[0] > open[0] && indent[1] > open[1] {
            self.indents.push(indent);
            self.mark(Kind::Indent, span);
        }
        while self.indents.pop_if(|open| indent[0] < open[0]).is_some() {
            self.mark(Kind::Dedent, span);
        }
        if self.indents.len() > MOST_NESTING as usize {
            Err(ScriptError::compile(span, "This line is indented too many times."))
        } else if self.indents.last() == Some(&indent) {
            Ok(())
        } else if indent[0] != indent[1] || open[0] != open[1] {
            Err(ScriptError::compile(span, "The indents here mix tabs and spaces.").fix("Indent with spaces only."))
        } else {
            let error = ScriptError::compile(span, "This line does not line up with any line above it.");
            Err(error.fix("Give it the same indent as the other lines of its block."))
        }
    }
}
