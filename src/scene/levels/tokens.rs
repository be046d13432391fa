//! Python, Java or JavaScript as the interpreter's lexers cut it up. It need not be a whole program, or a right one.

use std::borrow::Cow;

use crate::script::{self, Language, Syntax};

pub enum Token<'a> {
    /// A name or a number, with any minus sign straight before that.
    Word(&'a str),
    /// What a string holds.
    Text(Cow<'a, str>),
    /// A string that is never closed is only its quote.
    Sign(&'a str),
}

pub struct SourceCode {
    text: String,
    /// JavaScript is lexed as Java is.
    pub language: Language,
}

impl SourceCode {
    /// Pasted text names no language. It may have been through a word processor, or be fenced as in a chat.
    pub fn new(text: &str) -> SourceCode {
        let count = |is_sign: fn(&str) -> bool| text.lines().filter(|line| is_sign(line.trim())).count();
        let java = count(|line| {
            line.ends_with([';', '`']) || line.starts_with("//") || line.contains("/*") || line.contains(", //")
        });
        let python =
            count(|line| line.ends_with(':') || ["# ", "import pygame"].iter().any(|own| line.starts_with(own)));
        let is_fence = |line: &str| line.trim_start().starts_with("```");
        let fences = text.lines().filter(|line| is_fence(line) && line.trim_end().ends_with('`')).count();
        let language = if java - fences > python { Language::Processing } else { Language::Python };
        let mut text: String =
            text.split_inclusive('\n').map(|line| if is_fence(line) { "\n" } else { line }).collect();
        text = text.replace(['“', '”'], "\"").replace(['‘', '’'], "'");
        if language != Language::Python {
            text = text.replace('`', "\"\"\"");
        }
        SourceCode { text, language }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Each token with the line on which it starts, from 1. Comments are left out.
    pub fn tokens(&self) -> impl Iterator<Item = (usize, Token<'_>)> {
        let (text, mut line, mut counted) = (self.text.as_str(), 1, 0);
        script::tokens(self.language, text).filter_map(move |(range, syntax)| {
            line += text.get(counted..range.start)?.matches('\n').count();
            counted = range.start;
            let piece = text.get(range.clone())?;
            let is_number = |text: &str| text.starts_with(|first: char| first.is_ascii_digit());
            let token = match syntax {
                Some(Syntax::Comment) => return None,
                Some(Syntax::Text) => string(piece),
                _ if piece.trim().is_empty() || (piece == "-" && is_number(&text[range.end..])) => return None,
                _ if is_number(piece) && text[..range.start].ends_with('-') => {
                    Token::Word(&text[range.start - 1..range.end])
                }
                Some(Syntax::Keyword | Syntax::Number) => Token::Word(piece),
                None if piece.starts_with(|first: char| first.is_alphabetic() || first == '_') => Token::Word(piece),
                None if piece.starts_with(['"', '\'']) => Token::Sign(&piece[..1]),
                None => Token::Sign(piece),
            };
            Some((line, token))
        })
    }
}

fn string(piece: &str) -> Token<'_> {
    let (prefix, quoted) = piece.split_at(piece.find(['"', '\'']).unwrap_or(0));
    let triple = quoted.get(..3).filter(|start| ["\"\"\"", "'''"].contains(start));
    let quotes = triple.unwrap_or(&quoted[..1]);
    match quoted[quotes.len()..].strip_suffix(quotes) {
        Some(inside) if prefix.contains(['r', 'R']) => Token::Text(inside.into()),
        Some(inside) => Token::Text(unescaped(inside)),
        None => Token::Sign(&quoted[..1]),
    }
}

fn unescaped(text: &str) -> Cow<'_, str> {
    if !text.contains('\\') {
        return text.into();
    }
    let (mut plain, mut letters) = (String::new(), text.chars());
    while let Some(letter) = letters.next() {
        if letter != '\\' {
            plain.push(letter);
            continue;
        }
        match letters.next() {
            Some('n') => plain.push('\n'),
            Some('t') => plain.push('\t'),
            // How a Java text block keeps a space at the end of a line.
            Some('s') => plain.push(' '),
            Some('\n' | 'r') | None => {}
            Some(same @ ('\\' | '"' | '\'' | '`')) => plain.push(same),
            Some(other) => plain.extend(['\\', other]),
        }
    }
    plain.into()
}
