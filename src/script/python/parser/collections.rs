//! Atoms: names, what stands in brackets, and comprehensions.

use super::Parser;
use crate::script::ir::{Action, Expr, ForEach, Statement};
use crate::script::python::lexer::Kind;
use crate::script::python::runtime::{LIST, syntax};
use crate::script::python::tree::{NONE, assign, evaluate, places, tuple, unseen};
use crate::script::{Outcome, Role, Value};

/// The builtins and methods that use up all of their first argument, so that a list can stand for a generator.
const CONSUMERS: [&str; 9] = ["sum", "min", "max", "sorted", "list", "tuple", "dict", "join", "extend"];

impl Parser<'_> {
    pub(super) fn atom(&mut self) -> Outcome<Expr> {
        let token = self.peek();
        let atom: fn(&mut Self) -> Outcome<Expr> = match (token.kind, token.text) {
            (Kind::Name, _) => return self.variable(),
            (Kind::Number, _) => return self.number(),
            (Kind::Text, _) => return self.texts(),
            (_, "(") => Self::parenthesised,
            (_, "[") => Self::list,
            (_, "{") => Self::braced,
            (_, "None") => |_| Ok(NONE),
            (_, "True") => |_| Ok(Expr::Constant(Value::Bool(true))),
            (_, "False") => |_| Ok(Expr::Constant(Value::Bool(false))),
            (_, "...") => |_| Ok(syntax::opaque()),
            _ => return Err(self.unexpected("a value")),
        };
        self.advance();
        atom(self)
    }

    fn variable(&mut self) -> Outcome<Expr> {
        let token = self.advance();
        let name = self.symbol(token.text);
        let variable = match &self.scope.class {
            Some((class, members)) if members.contains(&name) => Expr::Field(Box::new(Expr::Global(*class)), name),
            _ => Expr::Global(name),
        };
        Ok(self.noted(Role::Operand, token.span, variable))
    }

    /// The items after the first, and the closing bracket.
    fn items(&mut self, first: Expr, close: &str) -> Outcome<Vec<Expr>> {
        let mut items = vec![first];
        while self.eat(",") && !self.is(close) {
            items.push(self.starred(Self::named)?);
        }
        self.expect(close)?;
        Ok(items)
    }

    fn parenthesised(&mut self) -> Outcome<Expr> {
        if self.eat(")") {
            return Ok(tuple(Vec::new()));
        }
        let mut inner = if self.is("yield") { self.expressions()? } else { self.starred(Self::named)? };
        if self.is(",") {
            return Ok(tuple(self.items(inner, ")")?));
        }
        inner = self.alone(inner)?;
        if self.starts_comprehension() {
            inner = self.generator("", inner)?;
        }
        self.expect(")")?;
        Ok(inner)
    }

    fn list(&mut self) -> Outcome<Expr> {
        if self.eat("]") {
            return Ok(Expr::Sequence(&LIST, Vec::new()));
        }
        let first = self.starred(Self::named)?;
        self.list_from(first, "]")
    }

    fn list_from(&mut self, first: Expr, close: &str) -> Outcome<Expr> {
        if !self.starts_comprehension() {
            return Ok(Expr::Sequence(&LIST, self.items(first, close)?));
        }
        let list = self.comprehension(self.alone(first)?)?;
        self.expect(close)?;
        Ok(list)
    }

    fn braced(&mut self) -> Outcome<Expr> {
        let open = self.tokens[self.place - 1].span;
        let mut pairs = Vec::new();
        while !self.is("}") {
            if self.eat("**") {
                self.expression()?;
                pairs.push(self.unsupported(open, "a dictionary with `**`")?);
            } else {
                let key = self.starred(Self::named)?;
                if pairs.is_empty() && !self.is(":") {
                    self.list_from(key, "}")?;
                    return self.unsupported(self.since(open), "sets");
                }
                let key = self.alone(key)?;
                self.expect(":")?;
                let pair = tuple(vec![key, self.expression()?]);
                if pairs.is_empty() && self.starts_comprehension() {
                    return Ok(Expr::Native(&syntax::DICTIONARY, vec![self.list_from(pair, "}")?]));
                }
                pairs.push(pair);
            }
            if !self.eat(",") {
                break;
            }
        }
        self.expect("}")?;
        Ok(Expr::Native(&syntax::DICTIONARY, vec![Expr::Sequence(&LIST, pairs)]))
    }

    pub(super) fn starts_comprehension(&self) -> bool {
        self.is("for") || self.is("async")
    }

    fn comprehension(&mut self, element: Expr) -> Outcome<Expr> {
        let list = Expr::Global(self.hidden());
        let empty = evaluate(assign(list.clone(), Expr::Sequence(&LIST, Vec::new())));
        let loops = self.clauses(evaluate(Expr::Native(&syntax::APPEND, vec![list.clone(), element])))?;
        Ok(Expr::Block(vec![empty, loops], Box::new(list)))
    }

    /// A generator expression, as the list of just those items that decide what `consumer` gives.
    /// It runs before the call's other arguments, where Python would run it after them.
    pub(super) fn generator(&mut self, consumer: &str, element: Expr) -> Outcome<Expr> {
        let start = self.peek().span;
        let give = |item| unseen(Action::Return(Expr::Sequence(&LIST, vec![item])));
        let give_if =
            |test, truth| unseen(Action::If(test, vec![give(Expr::Constant(Value::Bool(truth)))], Vec::new()));
        let innermost = match consumer {
            "any" => give_if(element, true),
            "all" => give_if(Expr::Not(Box::new(element)), false),
            "next" => give(element),
            _ if CONSUMERS.contains(&consumer) => return self.comprehension(element),
            _ => {
                self.comprehension(element)?;
                return self.unsupported(start, "a generator expression here");
            }
        };
        let items = Expr::Block(vec![self.clauses(innermost)?], Box::new(Expr::Sequence(&LIST, Vec::new())));
        Ok(if consumer == "next" { Expr::Native(&syntax::ITER, vec![items]) } else { items })
    }

    /// The `for` and `if` clauses that are left, around `innermost`.
    fn clauses(&mut self, innermost: Statement) -> Outcome<Statement> {
        let start = self.peek().span;
        if !self.is("if") && !self.starts_comprehension() {
            return Ok(innermost);
        }
        self.deepen()?;
        if self.eat("if") {
            let condition = self.disjunction()?;
            return Ok(unseen(Action::If(condition, vec![self.clauses(innermost)?], Vec::new())));
        }
        let is_async = self.eat("async");
        self.expect("for")?;
        let (target, _, mut items) = self.loop_header(Self::disjunction)?;
        if is_async || places(&target).iter().any(|place| !matches!(place, Expr::Global(_))) {
            items = self.unsupported(start, "this kind of comprehension")?;
        }
        let body = vec![self.clauses(innermost)?];
        Ok(unseen(Action::ForEach(Box::new(ForEach { target, noted: None, items, body, otherwise: Vec::new() }))))
    }
}
