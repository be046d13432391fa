//! The statements that have a body.

use super::Parser;
use super::expressions::bracket;
use crate::script::ir::{Action, Expr, ForEach, Loop, Statement, Try};
use crate::script::python::lexer::Kind;
use crate::script::python::runtime::{caught_by, syntax};
use crate::script::python::tree::{NONE, assign, evaluate, unseen};
use crate::script::{Outcome, Role, ScriptError, Span};

impl Parser<'_> {
    pub(super) fn statement(&mut self, body: &mut Vec<Statement>) -> Outcome<()> {
        let first = self.peek();
        if first.kind == Kind::Indent {
            let error = ScriptError::compile(first.span, "This line is indented too far.");
            return Err(error.fix("Line it up with the line above it."));
        }
        self.nested(|parser| {
            let statement = match first.text {
                "if" => parser.choice()?,
                "while" => parser.while_loop()?,
                "for" => parser.for_loop()?,
                "try" => parser.attempt()?,
                "def" | "class" | "@" => parser.definition()?,
                "async" if parser.ahead(1).text == "def" => parser.definition()?,
                "with" | "async" => parser.skipped()?,
                "match" if parser.is_match() => parser.skipped()?,
                _ => return parser.simple_statements(body),
            };
            body.push(statement);
            Ok(())
        })
    }

    /// A colon and the statements after it.
    pub(super) fn block(&mut self) -> Outcome<Vec<Statement>> {
        self.block_of(Self::statement)
    }

    fn block_of(&mut self, line: fn(&mut Self, &mut Vec<Statement>) -> Outcome<()>) -> Outcome<Vec<Statement>> {
        let colon = self.peek().span;
        self.expect(":")?;
        let mut body = Vec::new();
        if !self.eat_kind(Kind::Newline) {
            self.nested(|parser| parser.simple_statements(&mut body))?;
            return Ok(body);
        }
        if !self.eat_kind(Kind::Indent) {
            let next = self.tokens[self.place..].iter().find(|token| !token.text.is_empty());
            let error =
                ScriptError::compile(next.map_or(colon, |next| next.span), "A `:` needs an indented line after it.");
            return Err(error.fix("Indent the lines that belong to it, or write `pass` if there are none."));
        }
        while !self.eat_kind(Kind::Dedent) {
            line(self, &mut body)?;
        }
        Ok(body)
    }

    fn block_after(&mut self, keyword: &str) -> Outcome<Vec<Statement>> {
        if self.eat(keyword) { self.block() } else { Ok(Vec::new()) }
    }

    fn loop_body(&mut self) -> Outcome<Vec<Statement>> {
        let was_in_loop = std::mem::replace(&mut self.scope.is_in_loop, true);
        let body = self.block();
        self.scope.is_in_loop = was_in_loop;
        body
    }

    /// A keyword and its condition, with the statement that still needs its action.
    fn condition(&mut self) -> Outcome<(Expr, Statement)> {
        self.begin();
        self.advance();
        let start = self.peek().span;
        let condition = self.named()?;
        Ok((self.noted(Role::Result, start, condition), self.finish(start, Action::Break)))
    }

    fn choice(&mut self) -> Outcome<Statement> {
        let (condition, header) = self.condition()?;
        let then = self.block()?;
        let otherwise = if self.is("elif") { vec![self.nested(Self::choice)?] } else { self.block_after("else")? };
        Ok(Statement { action: Action::If(condition, then, otherwise), ..header })
    }

    fn while_loop(&mut self) -> Outcome<Statement> {
        let (condition, header) = self.condition()?;
        let (body, otherwise) = (self.loop_body()?, self.block_after("else")?);
        let parts = Loop { condition, tests_first: true, body, update: Vec::new(), otherwise };
        Ok(Statement { action: Action::Loop(Box::new(parts)), ..header })
    }

    /// What follows `for`: the target, its span and the items.
    pub(super) fn loop_header(&mut self, items: fn(&mut Self) -> Outcome<Expr>) -> Outcome<(Expr, Span, Expr)> {
        let (start, mut failure) = (self.peek().span, None);
        let target = self.targets()?;
        let span = self.since(start);
        let target = self.target(target, span, &mut failure)?;
        self.expect("in")?;
        let items = items(self)?;
        Ok((target, span, failure.unwrap_or(items)))
    }

    fn for_loop(&mut self) -> Outcome<Statement> {
        let start = self.begin();
        self.advance();
        let (target, span, items) = self.loop_header(Self::expressions)?;
        let (noted, header) = (self.is_traced.then_some(span), self.finish(start, Action::Break));
        let (body, otherwise) = (self.loop_body()?, self.block_after("else")?);
        Ok(Statement { action: Action::ForEach(Box::new(ForEach { target, noted, items, body, otherwise })), ..header })
    }

    fn attempt(&mut self) -> Outcome<Statement> {
        let start = self.advance().span;
        let body = self.block()?;
        if !self.is("except") && !self.is("finally") {
            return Err(ScriptError::compile(start, "This `try` has no `except`.").fix("Add one, lined up with it."));
        }
        let (mut handlers, mut is_runnable) = (Vec::new(), true);
        while self.eat("except") {
            is_runnable &= !self.eat("*");
            handlers.push(self.handler()?);
        }
        let otherwise = self.block_after("else")?;
        let attempt = unseen(Action::Try(Box::new(Try { body, handlers, otherwise })));
        let mut last = self.block_after("finally")?;
        if is_runnable && last.is_empty() {
            return Ok(attempt);
        }
        last.push(attempt);
        Ok(unseen(Action::If(self.unsupported(start, "`finally` or `except*`")?, last, Vec::new())))
    }

    fn handler(&mut self) -> Outcome<(Vec<&'static str>, Vec<Statement>)> {
        let first = self.place;
        if !self.is(":") {
            self.expressions()?;
        }
        let words = &self.tokens[first..self.place];
        let names: Vec<_> = words.iter().map(|token| token.text).filter(|text| !"(,)".contains(text)).collect();
        let caught = caught_by(&names).filter(|_| names.is_empty() == words.is_empty());
        let mut body = Vec::new();
        if caught.is_none() {
            body.push(evaluate(self.unsupported(self.since(words[0].span), "an `except` for this exception")?));
        }
        if self.eat("as") {
            body.push(evaluate(assign(self.bound_name()?, syntax::opaque())));
        }
        body.extend(self.block()?);
        Ok((caught.unwrap_or_default(), body))
    }

    /// `match` is a keyword only at the head of a block of cases.
    fn is_match(&self) -> bool {
        let line = self.tokens[self.place..].iter().take_while(|token| token.kind != Kind::Newline).count();
        self.ahead(line - 1).text == ":" && self.ahead(line + 2).text == "case"
    }

    /// A `with`, `async` or `match`. It fails when it is reached, but keeps its body for the names that it binds.
    fn skipped(&mut self) -> Outcome<Statement> {
        let first = self.advance();
        let failure = self.unsupported(first.span, &format!("`{}`", first.text))?;
        let (mut body, mut open, is_loop) = (Vec::new(), 0, self.is("for"));
        while self.peek().kind != Kind::Newline && !(open == 0 && self.is(":")) {
            let token = self.advance();
            open += bracket(token.text);
            if matches!(token.text, "as" | "for") && self.peek().kind == Kind::Name {
                body.push(evaluate(assign(self.bound_name()?, NONE)));
            }
        }
        body.extend(match first.text {
            "match" => self.block_of(|parser, cases| parser.nested(Self::skipped).map(|case| cases.push(case)))?,
            _ if is_loop => self.loop_body()?,
            _ => self.block()?,
        });
        let otherwise = if is_loop { self.block_after("else")? } else { Vec::new() };
        Ok(unseen(Action::If(failure, body, otherwise)))
    }
}
