//! Recursive descent from tokens to the tree. Every name is an `Expr::Global` until it is resolved.

mod collections;
mod definitions;
mod expressions;
mod imports;
mod literals;
mod simple;
mod statements;

use std::collections::BTreeSet;

use super::lexer::{self, Kind, Token};
use super::tree::{Declared, Tree};
use crate::script::ir::{Action, Expr, Statement};
use crate::script::{MOST_NESTING, Outcome, Role, ScriptError, Source, Span, Symbol, Value};

pub struct Module {
    pub body: Vec<Statement>,
    /// Whether an `import *` may have bound names that are not known.
    pub is_open: bool,
}

/// `source` is `None` for a library, whose statements have no place that a student could see.
pub fn parse(tree: &mut Tree, text: &str, source: Option<&Source<'_>>) -> Outcome<Module> {
    let mut parser = Parser {
        text,
        source,
        tree,
        tokens: lexer::tokens(text, 0..text.len(), false)?,
        place: 0,
        depth: 0,
        peak: 0,
        is_traced: false,
        is_ignored: false,
        is_open: false,
        scope: Scope::default(),
    };
    let mut body = Vec::new();
    while parser.peek().kind != Kind::End {
        parser.statement(&mut body)?;
    }
    Ok(Module { body, is_open: parser.is_open })
}

struct Parser<'a> {
    text: &'a str,
    source: Option<&'a Source<'a>>,
    tree: &'a mut Tree,
    tokens: Vec<Token<'a>>,
    place: usize,
    depth: u32,
    /// How deep the tree goes under the part that is being parsed, counted from its root.
    peak: u32,
    is_traced: bool,
    /// Whether this is an annotation, which never runs.
    is_ignored: bool,
    is_open: bool,
    scope: Scope,
}

/// The module, or the body of a function or a class.
#[derive(Default)]
struct Scope {
    is_function: bool,
    is_generator: bool,
    is_in_loop: bool,
    declared: Declared,
    /// In a class's body, the hidden name of the class, and its members so far.
    class: Option<(Symbol, BTreeSet<Symbol>)>,
    /// In a method, the names of the class and the receiver, which `super()` stands for.
    method: Option<[Symbol; 2]>,
}

impl<'a> Parser<'a> {
    fn ahead(&self, count: usize) -> Token<'a> {
        self.tokens[(self.place + count).min(self.tokens.len() - 1)]
    }

    fn peek(&self) -> Token<'a> {
        self.ahead(0)
    }

    fn advance(&mut self) -> Token<'a> {
        let token = self.peek();
        self.place = (self.place + 1).min(self.tokens.len() - 1);
        token
    }

    fn is(&self, text: &str) -> bool {
        self.peek().text == text
    }

    fn eat(&mut self, text: &str) -> bool {
        let is_there = self.is(text);
        self.place += usize::from(is_there);
        is_there
    }

    fn eat_kind(&mut self, kind: Kind) -> bool {
        let is_there = self.peek().kind == kind;
        self.place += usize::from(is_there);
        is_there
    }

    fn expect(&mut self, text: &str) -> Outcome<()> {
        if self.eat(text) { Ok(()) } else { Err(self.unexpected(&format!("`{text}`"))) }
    }

    fn name(&mut self) -> Outcome<&'a str> {
        if self.peek().kind == Kind::Name { Ok(self.advance().text) } else { Err(self.unexpected("a name")) }
    }

    fn symbol(&mut self, text: &str) -> Symbol {
        self.tree.symbols.intern(text)
    }

    fn literal(&mut self, text: &str) -> Expr {
        Expr::Constant(Value::Literal(self.symbol(text)))
    }

    /// A name that no source can hold, and that no block around this one has.
    fn hidden(&mut self) -> Symbol {
        self.symbol(&format!("<{}", self.depth))
    }

    /// From `start` to the end of the last token that was read.
    fn since(&self, start: Span) -> Span {
        start.to(self.tokens[self.place.saturating_sub(1)].span)
    }

    fn unexpected(&self, wanted: &str) -> Box<ScriptError> {
        let token = self.peek();
        let before = self.place.checked_sub(1).map_or("", |place| self.tokens[place].text);
        let what = match token.kind {
            Kind::Newline | Kind::Dedent | Kind::End => format!("This line ends where Python needs {wanted}."),
            Kind::Text => format!("Python needs {wanted} here, not a text."),
            _ => format!("Python needs {wanted} here, not `{}`.", crate::base::text::one_line(token.text, 40)),
        };
        let remedy = match (before, token.text) {
            ("&", "&") => "Write `and`.",
            ("|", "|") => "Write `or`.",
            ("+", "") => "Finish the sum. To add one, write `+= 1`.",
            ("-", "") => "Finish the sum. To take one away, write `-= 1`.",
            ("else", "if") => "Write `elif`.",
            ("else", _) if wanted == "`:`" && token.kind != Kind::Newline => "`else` has no test. Did you mean `elif`?",
            ("=", "<" | ">") => "Write `<=` or `>=`, with the `=` last.",
            ("print", _) => "Put brackets around what it prints.",
            (_, "//") => "A comment starts with `#`.",
            (_, "=") if wanted == "`:`" => "To compare two values, write `==`.",
            (_, "" | "{") if wanted == "`:`" => "End the line with a colon.",
            (_, "else" | "elif") => "Line it up with its `if`, and indent all that is between them.",
            _ if token.kind == Kind::Keyword && wanted == "a name" => "Python keeps this word for itself.",
            _ if matches!(wanted, "`)`" | "`]`" | "`}`") => "Is a comma or a bracket missing before it?",
            _ => "",
        };
        ScriptError::compile(token.span, what).fix(remedy)
    }

    /// Right Python that cannot be run. That is an error at once only where all of the code has to be understood.
    fn unsupported(&self, span: Span, feature: &str) -> Outcome<Expr> {
        let error = ScriptError::unsupported(feature);
        match self.source.filter(|source| source.own.contains(&span.range().start)) {
            Some(source) if !source.is_lazy && !self.is_ignored => Err(error.at(span)),
            Some(_) => Ok(Expr::Fail(error.at(span))),
            None => Ok(Expr::Fail(error)),
        }
    }

    /// Parses a part that is one level further down the tree.
    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Outcome<T>) -> Outcome<T> {
        let peak = std::mem::replace(&mut self.peak, self.depth);
        self.depth += 1;
        self.deepen()?;
        let part = parse(self)?;
        self.depth -= 1;
        self.peak = self.peak.max(peak);
        Ok(part)
    }

    /// Counts a node that goes above what has been parsed, as each `+` of a long sum does.
    fn deepen(&mut self) -> Outcome<()> {
        self.peak += 1;
        if self.peak > MOST_NESTING {
            let error = ScriptError::unsupported("code with so many parts inside one another");
            return Err(error.at(self.peek().span).fix("Split it into smaller steps."));
        }
        Ok(())
    }

    /// Begins a statement, and gives the span of its first token.
    fn begin(&mut self) -> Span {
        let start = self.peek().span;
        let traced = self.source.map_or(&[][..], |source| source.traced);
        // Otherwise a global's first value, or a class's, would be a step of whichever line happened to need it.
        let runs_in_order = self.scope.class.is_none() && self.source.is_some_and(|source| !source.is_lazy);
        self.is_traced =
            (self.scope.is_function || runs_in_order) && traced.iter().any(|part| part.contains(&start.range().start));
        start
    }

    /// The statement that has been read since `start`.
    fn finish(&self, start: Span, action: Action) -> Statement {
        let is_own = self.source.is_some_and(|source| source.own.contains(&start.range().start));
        Statement { action, span: (is_own || self.is_traced).then(|| self.since(start)), is_traced: self.is_traced }
    }

    fn noted(&self, role: Role, start: Span, value: Expr) -> Expr {
        if self.is_traced { Expr::Noted(role, self.since(start), Box::new(value)) } else { value }
    }
}
