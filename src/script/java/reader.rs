//! A place among the tokens, and ways to pass over code without understanding it.

use super::lexer::{Kind, Origin, Token, is_among};
use super::modifiers::MODIFIERS;
use crate::script::{MOST_NESTING, Outcome, ScriptError, Span};

pub const PRIMITIVES: &str = "boolean byte char double float int long short void";

#[derive(Clone, Copy)]
pub struct Reader<'a> {
    pub tokens: &'a [Token<'a>],
    pub at: usize,
}

impl<'a> Reader<'a> {
    pub fn moved_to(self, at: usize) -> Reader<'a> {
        Reader { at, ..self }
    }

    pub fn ahead(&self, count: usize) -> &'a Token<'a> {
        &self.tokens[(self.at + count).min(self.tokens.len() - 1)]
    }

    pub fn token(&self) -> &'a Token<'a> {
        self.ahead(0)
    }

    pub fn previous(&self) -> &'a Token<'a> {
        &self.tokens[self.at.saturating_sub(1)]
    }

    pub fn text(&self) -> &'a str {
        self.token().text
    }

    pub fn is(&self, text: &str) -> bool {
        self.text() == text
    }

    pub fn is_student(&self) -> bool {
        self.token().origin == Origin::Student
    }

    /// Whether the brackets or the text that it is in end here.
    pub fn is_at_end(&self) -> bool {
        matches!(self.text(), ")" | "]" | "}" | "")
    }

    pub fn take(&mut self) -> &'a Token<'a> {
        let token = self.token();
        self.at += usize::from(token.kind != Kind::End);
        token
    }

    pub fn eat(&mut self, text: &str) -> bool {
        let is_there = self.is(text);
        self.at += usize::from(is_there);
        is_there
    }

    /// From the start of `first` to the end of the last token taken.
    pub fn since(&self, first: Span) -> Span {
        first.to(self.previous().span)
    }

    pub fn expect(&mut self, text: &str) -> Outcome<()> {
        if self.eat(text) { Ok(()) } else { Err(self.missing(text)) }
    }

    pub fn missing(&self, text: &str) -> Box<ScriptError> {
        let last = self.previous();
        if text == ";" && (self.token().starts_line || self.is_at_end()) {
            return ScriptError::compile(last.span, "A `;` is missing.").fix(format!("Add it after `{}`.", last.text));
        }
        self.wanted(&format!("A `{text}`"))
    }

    /// The error for finding the next token where `what` belongs.
    pub fn wanted(&self, what: &str) -> Box<ScriptError> {
        let (last, next) = (self.previous(), self.token());
        if next.kind == Kind::End || next.starts_line && !matches!(last.text, ";" | "{" | "}" | "") {
            return ScriptError::compile(last.span, format!("{what} is missing after `{}`.", last.text));
        }
        let error = ScriptError::compile(next.span, format!("{what} is missing before `{}`.", next.text));
        match (last.text, next.text) {
            (_, "in") => error.fix("To go through a list, write `:` for `in`."),
            (_, "and") => error.fix("Java writes `&&` for `and`."),
            (_, "or") => error.fix("Java writes `||` for `or`."),
            ("==" | "!=", "=") => error.fix("Remove one `=`."),
            ("=", "<" | ">") => error.fix(format!("Write `{}=`.", next.text)),
            ("*", "*") => error.fix("For a square, multiply the number by itself."),
            ("if" | "while" | "for", _) => error.fix("Put `(` and `)` around all that is tested."),
            _ => error,
        }
    }

    pub fn name(&mut self) -> Outcome<&'a Token<'a>> {
        if self.token().kind == Kind::Word { Ok(self.take()) } else { Err(self.wanted("A name")) }
    }

    /// The next mark, with the pieces of `>>`, `>=` and their like joined, and how many tokens it takes.
    pub fn operator(&self) -> (&'a str, usize) {
        let spells = |joined: &&str| {
            let start = self.token().span.start;
            (0..joined.len())
                .all(|n| self.ahead(n).text == &joined[n..=n] && self.ahead(n).span.start == start + n as u32)
        };
        let joined = self.is(">").then(|| [">>>=", ">>>", ">>=", ">>", ">="].into_iter().find(spells));
        joined.flatten().map_or((self.text(), 1), |joined| (joined, joined.len()))
    }

    /// Passes one token, or a pair of brackets with all between them.
    pub fn skip(&mut self) {
        self.at = self.at.max(self.token().partner);
        self.take();
    }

    /// Passes an annotation, if one is next, and gives its name.
    pub fn take_annotation(&mut self) -> Option<&'a Token<'a>> {
        if !self.is("@") || self.ahead(1).kind != Kind::Word {
            return None;
        }
        self.at += 2;
        while self.eat(".") {
            self.take();
        }
        let name = self.previous();
        if self.is("(") {
            self.skip();
        }
        Some(name)
    }

    /// Passes `<…>`, if that is next and holds only types.
    pub fn skip_type_arguments(&mut self) {
        let (mut reader, mut open) = (*self, 0);
        while open > 0 || reader.is("<") {
            let token = reader.take();
            match token.text {
                "<" if open < MOST_NESTING => open += 1,
                ">" if open == 1 => return *self = reader,
                ">" => open -= 1,
                "," | "." | "?" | "&" | "[" | "]" | "extends" | "super" => {}
                text if token.kind == Kind::Word || is_among(text, PRIMITIVES) => {}
                _ => return,
            }
        }
    }

    /// Passes each `[]`, and counts them.
    pub fn dimensions(&mut self) -> usize {
        let start = self.at;
        while self.is("[") && self.ahead(1).text == "]" {
            self.at += 2;
        }
        (self.at - start) / 2
    }

    /// The place after the type that starts here, if one could.
    pub fn after_type(mut self) -> Option<Reader<'a>> {
        let first = self.take();
        if first.kind == Kind::Word {
            while self.is(".") && self.ahead(1).kind == Kind::Word {
                self.at += 2;
            }
            self.skip_type_arguments();
        } else if !is_among(first.text, PRIMITIVES) {
            return None;
        }
        self.dimensions();
        Some(self)
    }

    /// Goes to the `,` or `;` after an expression, or to where one of those is plainly missing.
    pub fn skip_expression(&mut self) {
        let is_operand = |token: &Token<'_>| matches!(token.kind, Kind::Word | Kind::Number | Kind::Quoted);
        while !self.is_at_end() && !self.is(",") && !self.is(";") {
            let first = self.token();
            self.skip();
            match first.text {
                "new" | "instanceof" => *self = self.after_type().unwrap_or(*self),
                "." => self.skip_type_arguments(),
                _ => {}
            }
            let is_whole = is_operand(first) || matches!(self.previous().text, ")" | "}" | "true" | "false" | "null");
            let is_named = || self.after_type().is_some_and(|after| after.token().kind == Kind::Word);
            if is_whole
                && self.token().starts_line
                && (is_named() || self.is("class") || is_among(self.text(), MODIFIERS))
            {
                return;
            }
        }
    }

    pub fn skip_statement(&mut self) {
        // Each `if` and `do` whose end is still to come.
        let mut open = Vec::new();
        loop {
            let first = self.text();
            if matches!(first, "if" | "do") {
                open.push(first);
            }
            if matches!(first, "if" | "for" | "while") || self.token().kind == Kind::Word && self.ahead(1).text == ":" {
                self.take();
                self.skip();
            } else if !self.eat("do") {
                self.skip_simple_statement();
                loop {
                    match open.pop() {
                        None => return,
                        Some("do") => self.skip_simple_statement(),
                        Some(_) if self.eat("else") => break,
                        Some(_) => {}
                    }
                }
            }
        }
    }

    fn skip_simple_statement(&mut self) {
        let last = if is_among(self.text(), "{ try switch synchronized class enum interface") { "}" } else { ";" };
        while !self.is_at_end() {
            self.skip();
            if self.previous().text == last && !self.is("catch") && !self.is("finally") {
                return;
            }
        }
    }
}
