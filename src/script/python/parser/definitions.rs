//! Functions, lambdas and classes.

use std::collections::BTreeSet;

use super::expressions::bracket;
use super::{Parser, Scope};
use crate::script::ir::{Action, Closure, Expr, Statement};
use crate::script::python::lexer::Kind;
use crate::script::python::runtime::syntax;
use crate::script::python::tree::{NONE, Uses, assign, call, evaluate, places, root, tuple, unseen};
use crate::script::{Outcome, ScriptError, Span, Symbol, Value};

#[derive(Default)]
struct Signature {
    names: Vec<Symbol>,
    defaults: Vec<Expr>,
    /// The first `**`, `/` or `*`, but for that of a last parameter `*rest`.
    star: Option<Span>,
}

impl Parser<'_> {
    pub(super) fn definition(&mut self) -> Outcome<Statement> {
        self.is_traced = false;
        let mut decorators = Vec::new();
        while self.eat("@") {
            self.deepen()?;
            decorators.push(self.named()?);
            if !self.eat_kind(Kind::Newline) {
                return Err(self.unexpected("the end of the line"));
            }
        }
        let start = self.peek().span;
        let is_async = self.eat("async");
        let is_class = !is_async && self.eat("class");
        if !is_class {
            self.expect("def")?;
        }
        let (span, name) = (self.peek().span, self.name()?);
        let header = self.finish(start, Action::Break);
        self.type_parameters();
        let value = if is_class { self.class(name)? } else { self.function(name, span, is_async)? };
        let value = decorators.into_iter().rev().fold(value, |value, decorator| call(decorator, vec![value]));
        let name = self.symbol(name);
        Ok(Statement { action: Action::Evaluate(assign(self.bind(name, span)?, value)), ..header })
    }

    /// Passes over the `[T]` of `def first[T](…)`.
    pub(super) fn type_parameters(&mut self) {
        let mut open = i32::from(self.eat("["));
        while open > 0 {
            open += bracket(self.advance().text);
        }
    }

    fn signature(&mut self, close: &str) -> Outcome<Signature> {
        let (mut signature, mut seen) = (Signature::default(), BTreeSet::new());
        while !self.is(close) {
            let first = self.peek();
            if first.text == "*" && self.ahead(1).kind == Kind::Name && self.ahead(2).text == close {
                // The evaluator knows this parameter by its star, and by its default what to gather the rest in.
                let name = format!("*{}", self.ahead(1).text);
                signature.names.push(self.symbol(&name));
                signature.defaults.push(tuple(Vec::new()));
                self.place += 2;
                if !seen.insert(self.tokens[self.place - 1].text) {
                    return Err(ScriptError::compile(first.span, "Two parameters have this name."));
                }
                break;
            }
            let is_marker = self.eat("*") || self.eat("**") || self.eat("/");
            if is_marker {
                signature.star.get_or_insert(first.span);
            }
            if !is_marker || self.peek().kind == Kind::Name {
                let name = self.name()?;
                if !seen.insert(name) {
                    return Err(ScriptError::compile(first.span, format!("Two parameters are called `{name}`.")));
                }
                signature.names.push(self.symbol(name));
                if close == ")" && self.eat(":") {
                    self.annotation()?;
                }
                if self.eat("=") {
                    signature.defaults.push(self.expression()?);
                } else if !signature.defaults.is_empty() && signature.star.is_none() {
                    let what = format!("`{name}` has no default value, but a parameter before it has.");
                    return Err(ScriptError::compile(first.span, what).fix("Put those with default values last."));
                }
            }
            if !self.eat(",") {
                break;
            }
        }
        if self.is(close) { Ok(signature) } else { Err(self.unexpected(&format!("`{close}`"))) }
    }

    pub(super) fn lambda(&mut self) -> Outcome<Expr> {
        let start = self.advance().span;
        let signature = self.signature(":")?;
        self.advance();
        let was_traced = std::mem::take(&mut self.is_traced);
        let outer = std::mem::replace(&mut self.scope, Scope { is_function: true, ..Scope::default() });
        let value = self.expression()?;
        let body = vec![self.finish(start, Action::Return(value))];
        self.is_traced = was_traced;
        self.closure("lambda", start, signature, body, outer)
    }

    fn function(&mut self, name: &str, span: Span, is_async: bool) -> Outcome<Expr> {
        self.expect("(")?;
        let signature = self.signature(")")?;
        self.advance();
        if self.eat("->") {
            self.annotation()?;
        }
        let method = self.scope.class.as_ref().zip(signature.names.first()).map(|((class, _), first)| [*class, *first]);
        let scope = Scope { is_function: true, is_generator: is_async, method, ..Scope::default() };
        let outer = std::mem::replace(&mut self.scope, scope);
        let mut body = self.block()?;
        let first_values = method.filter(|_| name == "__init__").map(|[class, _]| {
            let member = Expr::Field(Box::new(Expr::Global(class)), self.symbol(syntax::FIRST_VALUES));
            evaluate(assign(member, self.first_values(&signature.names, &mut body)))
        });
        let function = self.closure(name, span, signature, body, outer)?;
        Ok(match first_values {
            Some(first_values) => Expr::Block(vec![first_values], Box::new(function)),
            None => function,
        })
    }

    /// Ends the scope of a function, and goes back to `outer`.
    fn closure(
        &mut self,
        name: &str,
        span: Span,
        signature: Signature,
        body: Vec<Statement>,
        outer: Scope,
    ) -> Outcome<Expr> {
        let scope = std::mem::replace(&mut self.scope, outer);
        let function = self.tree.add(name, &signature.names, body);
        self.tree.declared[function as usize] = scope.declared;
        if signature.star.is_some() || scope.is_generator {
            self.unsupported(signature.star.unwrap_or(span), syntax::UNRUNNABLE_FUNCTION)?;
            return Ok(Expr::Constant(Value::Native(&syntax::UNRUNNABLE)));
        }
        Ok(Expr::Closure(Box::new(Closure { function, defaults: signature.defaults, captures: Vec::new() })))
    }

    /// A function for each line of an `__init__` that sets fields with no need of an argument.
    fn first_values(&mut self, parameters: &[Symbol], body: &mut [Statement]) -> Expr {
        let mut locals = BTreeSet::from_iter(Uses::of(body).bound);
        for parameter in &parameters[1..] {
            let name = self.tree.symbols.text(*parameter).clone();
            locals.insert(self.symbol(name.trim_start_matches('*')));
        }
        let mut functions = Vec::new();
        for statement in body {
            let Action::Evaluate(Expr::Assign(assignment)) = &statement.action else { continue };
            let is_field = |place: &&Expr| matches!(place, Expr::Field(..)) && root(place) == Some(parameters[0]);
            if !places(&assignment.target).iter().all(is_field) {
                continue;
            }
            let mut line = vec![Statement { is_traced: false, ..statement.clone() }];
            let uses = Uses::of(&mut line);
            if !uses.has_closure && !uses.mentioned.iter().any(|name| locals.contains(name)) {
                let function = self.tree.add("__init__", &parameters[..1], line);
                functions.push(Expr::Closure(Box::new(Closure {
                    function,
                    defaults: Vec::new(),
                    captures: Vec::new(),
                })));
            }
        }
        tuple(functions)
    }

    fn class(&mut self, name: &str) -> Outcome<Expr> {
        let start = self.peek().span;
        let mut arguments = match if self.is("(") { self.call(NONE)? } else { call(NONE, Vec::new()) } {
            Expr::Call(call) if call.arguments.len() <= 1 && call.keywords.is_empty() => call.arguments,
            _ => vec![self.unsupported(start, "a class with several bases")?],
        };
        arguments.insert(0, self.literal(name));
        let class = self.hidden();
        let outer =
            std::mem::replace(&mut self.scope, Scope { class: Some((class, BTreeSet::new())), ..Scope::default() });
        let made = assign(Expr::Global(class), Expr::Native(&syntax::CLASS, arguments));
        let mut body = vec![unseen(Action::Evaluate(made))];
        body.extend(self.nested(Self::block)?);
        self.scope = outer;
        Ok(Expr::Block(body, Box::new(Expr::Global(class))))
    }
}
