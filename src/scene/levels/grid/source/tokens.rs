//! Splits Python, Java or JavaScript into tokens. One set of rules serves all three, as pasted text names no language.

use std::borrow::Cow;

pub enum Token<'a> {
    /// A name or a number.
    Word(&'a str),
    /// What a string holds.
    Text(Cow<'a, str>),
    Symbol(char),
}

pub struct Tokens<'a> {
    rest: &'a str,
    line: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(source: &'a str) -> Tokens<'a> {
        Tokens { rest: source, line: 1 }
    }

    fn advance(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(bytes);
        self.line += taken.bytes().filter(|byte| *byte == b'\n').count();
        self.rest = rest;
        taken
    }

    fn skip_space_and_comments(&mut self) {
        loop {
            self.advance(self.rest.len() - self.rest.trim_start().len());
            // Three backticks are the fence around code copied from a chat.
            let end = if ["#", "//", "```"].iter().any(|start| self.rest.starts_with(start)) {
                self.rest.find('\n')
            } else if self.rest.starts_with("/*") {
                self.rest.find("*/").map(|at| at + 2)
            } else {
                return;
            };
            self.advance(end.unwrap_or(self.rest.len()));
        }
    }

    /// A string that is never closed is only a stray quote.
    fn string(&mut self, quote: char, is_raw: bool) -> Token<'a> {
        let triple = ["\"\"\"", "'''"].into_iter().find(|triple| self.rest.starts_with(triple));
        let spans_lines = triple.is_some() || quote == '`';
        self.advance(triple.map_or(quote.len_utf8(), str::len));
        let mut letters = self.rest.char_indices();
        while let Some((at, letter)) = letters.next() {
            let closes = match (triple, quote) {
                (Some(triple), _) => self.rest[at..].starts_with(triple),
                (None, '“' | '”') => matches!(letter, '“' | '”'),
                (None, '‘' | '’') => matches!(letter, '‘' | '’'),
                (None, _) => letter == quote,
            };
            if closes {
                let inside = self.advance(at);
                self.advance(triple.map_or(letter.len_utf8(), str::len));
                return Token::Text(if is_raw { inside.into() } else { unescaped(inside) });
            } else if letter == '\\' {
                letters.next();
            } else if letter == '\n' && !spans_lines {
                self.advance(at);
                return Token::Symbol(quote);
            }
        }
        self.advance(self.rest.len());
        Token::Symbol(quote)
    }
}

impl<'a> Iterator for Tokens<'a> {
    /// A token, with the line on which it starts, from 1.
    type Item = (usize, Token<'a>);

    fn next(&mut self) -> Option<Self::Item> {
        self.skip_space_and_comments();
        let (line, first) = (self.line, self.rest.chars().next()?);
        let after = &self.rest[first.len_utf8()..];
        let is_negative = first == '-' && after.starts_with(|c: char| c.is_ascii_digit());
        let is_number = is_negative || first.is_ascii_digit();
        let token = if "\"'`“”‘’".contains(first) {
            self.string(first, false)
        } else if let Some(quote) = after.chars().next().filter(|c| "rRbuf".contains(first) && "\"'".contains(*c)) {
            self.advance(1);
            self.string(quote, matches!(first, 'r' | 'R'))
        } else if is_number || first.is_alphabetic() || first == '_' {
            let is_inside = |c: char| c.is_alphanumeric() || c == '_' || c == '.' && is_number;
            Token::Word(self.advance(self.rest.len() - after.trim_start_matches(is_inside).len()))
        } else {
            self.advance(first.len_utf8());
            Token::Symbol(first)
        };
        Some((line, token))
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
