//! Cuts source into tokens, and pairs its brackets.

use std::ops::Range;

use logos::{Lexer, Logos};

use crate::script::Language;
use crate::script::{Outcome, ScriptError, Source, Span, Syntax};

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(skip r"[ \t\r\n\f\u{feff}]+")]
pub enum Kind {
    #[regex(r"[A-Za-z_$\u{c0}-\u{1fff}\u{3040}-\u{d7ff}]", word)]
    Word,
    #[regex(r"\.?[0-9]", number)]
    #[token("#", word)]
    Number,
    #[token("'", quoted)]
    #[token("\"", quoted)]
    #[token("\"\"\"", |lexer| through(lexer, "\"\"\""))]
    Quoted,
    #[token("//", |lexer| lexer.bump(lexer.remainder().find(['\n', '\r']).unwrap_or(lexer.remainder().len())))]
    #[token("/*", |lexer| through(lexer, "*/"))]
    Comment,
    /// A `>` always stands alone, since it may close a type's `<`.
    #[regex(r"[-+*/%&|^!=<]=?|<<=?|\+\+|--|&&|\|\||->|::|[(){}\[\];,.@?:~>]")]
    Mark,
    Keyword,
    Stray,
    End,
}

const KEYWORDS: &str = "abstract assert boolean break byte case catch char class const continue default do double else \
    enum extends false final finally float for goto if implements import instanceof int interface long native new null \
    package private protected public return short static strictfp super switch synchronized this throw throws \
    transient true try void volatile while";

/// Whether `word` is one of `words`, which have spaces between them.
pub fn is_among(word: &str, words: &str) -> bool {
    words.as_bytes().split(|byte| *byte == b' ').any(|known| known == word.as_bytes())
}

fn word(lexer: &mut Lexer<'_, Kind>) {
    let rest = lexer.remainder();
    lexer.bump(rest.find(|c: char| !c.is_alphanumeric() && c != '_' && c != '$').unwrap_or(rest.len()));
}

fn number(lexer: &mut Lexer<'_, Kind>) {
    word(lexer);
    if !lexer.slice().starts_with('.') && lexer.remainder().starts_with('.') {
        lexer.bump(1);
        word(lexer);
    }
    let exponent = if lexer.slice().contains(['x', 'X']) { ['p', 'P'] } else { ['e', 'E'] };
    if lexer.slice().ends_with(exponent) && lexer.remainder().starts_with(['+', '-']) {
        lexer.bump(1);
        word(lexer);
    }
}

/// Reads to the closing quote, or fails at the end of the line.
fn quoted(lexer: &mut Lexer<'_, Kind>) -> bool {
    let (quote, rest) = (lexer.slice().as_bytes()[0], lexer.remainder());
    let mut is_escaped = false;
    for (place, byte) in rest.bytes().enumerate() {
        if byte == b'\n' || byte == quote && !is_escaped {
            lexer.bump(place + usize::from(byte == quote));
            return byte == quote;
        }
        is_escaped = byte == b'\\' && !is_escaped;
    }
    lexer.bump(rest.len());
    false
}

fn through(lexer: &mut Lexer<'_, Kind>, end: &str) -> bool {
    let found = lexer.remainder().find(end);
    lexer.bump(found.map_or(lexer.remainder().len(), |place| place + end.len()));
    found.is_some()
}

pub fn pieces(text: &str) -> impl Iterator<Item = (Kind, Range<usize>)> {
    Kind::lexer(text).spanned().map(|(kind, range)| match kind.unwrap_or(Kind::Stray) {
        Kind::Word if is_among(&text[range.clone()], KEYWORDS) => (Kind::Keyword, range),
        kind => (kind, range),
    })
}

pub fn coloured(text: &str) -> impl Iterator<Item = (Range<usize>, Option<Syntax>)> {
    pieces(text).map(|(kind, range)| match kind {
        Kind::Keyword => (range, Some(Syntax::Keyword)),
        Kind::Number => (range, Some(Syntax::Number)),
        Kind::Quoted => (range, Some(Syntax::Text)),
        Kind::Comment => (range, Some(Syntax::Comment)),
        _ => (range, None),
    })
}

/// Which of a program's three texts something is in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Origin {
    #[default]
    Library,
    Given,
    Student,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub span: Span,
    pub origin: Origin,
    /// The place of the bracket that pairs with this one, or else the token's own place.
    pub partner: usize,
    pub starts_line: bool,
    /// The indentation of its line, in bytes.
    pub indent: usize,
}

/// Adds the tokens of one of the three texts, and an `End`.
pub fn read<'a>(source: &Source<'a>, origin: Origin, tokens: &mut Vec<Token<'a>>) -> Outcome<()> {
    // `own` is where a bracket with no partner is looked for.
    let (text, own) = match origin {
        Origin::Library => (include_str!("library.java"), &(0..0)),
        Origin::Given => (source.given, &(0..0)),
        Origin::Student => (source.text, &source.own),
    };
    // Processing takes a no-break space, which comes with code that is pasted from slides, for a space.
    let is_space = |range: &Range<usize>| source.language == Language::Processing && &text[range.clone()] == "\u{a0}";
    let (first, mut end, mut indent) = (tokens.len(), 0, 0);
    let mut open: Vec<usize> = Vec::new();
    let pieces = pieces(text).filter(|(kind, range)| *kind != Kind::Comment && !is_space(range));
    for (kind, range) in pieces.chain([(Kind::End, text.len()..text.len())]) {
        let line = text[end..range.start].rsplit_once('\n');
        indent = line.map_or(indent, |(_, margin)| margin.len());
        end = range.end;
        let (place, starts_line) = (tokens.len(), line.is_some());
        let token =
            Token { kind, text: &text[range.clone()], span: range.into(), origin, partner: place, starts_line, indent };
        tokens.push(token);
        match (open.last().map(|opener| tokens[*opener].text), token.text) {
            _ if kind == Kind::Stray => return Err(stray(&token)),
            (_, "(" | "[" | "{") => open.push(place),
            (Some("("), ")") | (Some("["), "]") | (Some("{"), "}") => {
                let opener = open.pop().unwrap_or(place);
                (tokens[opener].partner, tokens[place].partner) = (place, opener);
            }
            (Some("(" | "["), ")" | "]" | "}" | "") => return Err(unpaired(&tokens[open[open.len() - 1]])),
            (_, ")" | "]") => return Err(unpaired(&token)),
            (None, "}") => return Err(unpaired(suspect(tokens, first, own, "}").unwrap_or(&token))),
            (Some(_), "") => {
                return Err(unpaired(suspect(tokens, first, own, "{").unwrap_or(&tokens[open[open.len() - 1]])));
            }
            _ => {}
        }
    }
    Ok(())
}

/// The first `brace` whose partner, to judge by the indentation, was meant for another.
fn suspect<'t, 'a>(tokens: &'t [Token<'a>], first: usize, own: &Range<usize>, brace: &str) -> Option<&'t Token<'a>> {
    let is_own = |token: &Token<'_>| own.contains(&(token.span.start as usize));
    let closers = tokens.iter().skip(first).filter(|token| token.text == "}" && tokens[token.partner].text == "{");
    let mut suspects = closers.filter_map(|closer| {
        let opener = &tokens[closer.partner];
        let header = &tokens[tokens[closer.partner.saturating_sub(1)].partner];
        let (one, other, is_odd) = match brace {
            "{" => (opener, closer, closer.indent < header.indent.min(opener.indent)),
            _ => (closer, opener, closer.indent > opener.indent),
        };
        (is_own(one) && (is_odd || !is_own(other))).then_some(one)
    });
    suspects.next()
}

fn unpaired(bracket: &Token<'_>) -> Box<ScriptError> {
    let (span, text) = (bracket.span, bracket.text);
    match "([{".find(text) {
        Some(kind) => ScriptError::compile(span, format!("This `{text}` is never closed."))
            .fix(format!("Add a `{}`.", &")]}"[kind..=kind])),
        None => ScriptError::compile(span, format!("This `{text}` has nothing to close."))
            .fix("Remove it, or add the bracket that opens it."),
    }
}

fn stray(token: &Token<'_>) -> Box<ScriptError> {
    let error = |what: &str| ScriptError::compile(token.span, what);
    match token.text.chars().next().unwrap_or(' ') {
        '/' => error("This comment never ends.").fix("Add `*/`."),
        quote @ ('"' | '\'') => error("This text never ends.").fix(format!("Add a `{quote}`.")),
        '“' | '”' | '‘' | '’' => error("Code cannot have curly quotes.").fix("Type the quote again."),
        other if other.is_whitespace() => error("This is not an ordinary space.").fix("Delete it, and type a space."),
        '–' | '—' | '−' => error("This is a dash, not a minus sign.").fix("Type `-` in its place."),
        other => error(&format!("Code cannot have the character `{}`.", other.escape_debug())).fix("Remove it."),
    }
}
