//! `if`, loops and `switch`, with Java's rules on what is reachable and what is assigned.

use std::collections::BTreeSet;

use super::body::{Body, Exits, Slots, Typed, store, unsupported};
use super::lexer::Kind;
use super::modifiers;
use super::runtime;
use super::statement::in_turn;
use super::types::{ANY, LIST, TEXT, Type};
use crate::script::ir::{Action, Expr, ForEach, Loop, Statement};
use crate::script::{Numeric, Outcome, Role, ScriptError, Span, Value};

/// The condition of an `if` or a loop.
struct Test {
    expr: Expr,
    span: Span,
    is_traced: bool,
    constant: Option<Value>,
    branches: [Slots; 2],
}

impl Body<'_, '_> {
    fn test(&mut self) -> Outcome<Test> {
        let condition = self.expression()?;
        let condition = self.truth(condition)?;
        let (branches, Typed { expr, span, constant, .. }) = (self.branches(&condition), condition);
        Ok(Test { expr: self.noted(Role::Result, span, expr), span, is_traced: self.is_traced, constant, branches })
    }

    /// Reads `if (…)` or `while (…)`.
    fn bracketed_test(&mut self, keyword: &str) -> Outcome<Test> {
        self.begin();
        self.reader.expect(keyword)?;
        self.reader.expect("(")?;
        let test = self.test()?;
        self.reader.expect(")")?;
        Ok(test)
    }

    pub fn if_statement(&mut self, out: &mut Vec<Statement>) -> Outcome<()> {
        let (mut arms, mut otherwise) = (Vec::new(), Vec::new());
        let (was_reachable, mut completes, mut unassigned) = (self.is_reachable, false, 0);
        let mut test = Some(self.bracketed_test("if")?);
        while let Some(this) = test.take() {
            self.unassigned = this.branches[0];
            let then = self.branch()?;
            completes |= self.is_reachable;
            unassigned |= self.unassigned;
            (self.is_reachable, self.unassigned) = (was_reachable, this.branches[1]);
            arms.push((this, then));
            if self.reader.eat("else") {
                // A chain is read in a loop, so that it may be longer than blocks may be deep.
                self.depth += 1;
                let start = self.reader;
                test = start.is("if").then(|| self.bracketed_test("if").ok()).flatten();
                if test.is_none() {
                    self.reader = start;
                    otherwise = self.branch()?;
                }
            }
        }
        self.is_reachable |= completes;
        self.unassigned |= unassigned;
        for (test, then) in arms.into_iter().rev() {
            otherwise = vec![self.placed(Action::If(test.expr, then, otherwise), test.span, test.is_traced)];
        }
        out.append(&mut otherwise);
        Ok(())
    }

    pub fn loop_statement(&mut self, out: &mut Vec<Statement>) -> Outcome<()> {
        let scope = self.locals.len();
        let tests_first = !self.reader.eat("do");
        let (mut update, mut update_at) = (Vec::new(), None);
        let test = if self.reader.eat("for") {
            let header = self.header()?;
            if self.is_at_for_each() {
                return self.for_each(header, out);
            }
            let test = self.for_start(header, out)?;
            update_at = Some(self.reader);
            while !self.reader.is_at_end() {
                self.reader.skip();
            }
            self.reader.expect(")")?;
            Some(test)
        } else {
            tests_first.then(|| self.bracketed_test("while")).transpose()?
        };
        if let Some(test) = &test {
            (self.is_reachable, self.unassigned) = (test.constant != Some(Value::Bool(false)), test.branches[0]);
        }
        let (body, breaks) = self.loop_body()?;
        if let Some(start) = update_at {
            let end = std::mem::replace(&mut self.reader, start);
            self.effects(")", &mut update)?;
            self.reader = end;
        }
        let test = match test {
            Some(test) => test,
            None => self.bracketed_test("while").and_then(|test| self.reader.expect(";").map(|()| test))?,
        };
        let is_left = (tests_first || self.is_reachable) && test.constant != Some(Value::Bool(true));
        (self.is_reachable, self.unassigned) = (is_left || breaks.is_some(), test.branches[1] | breaks.unwrap_or(0));
        self.locals.truncate(scope);
        let parts = Loop { condition: test.expr, tests_first, body, update, otherwise: vec![] };
        out.push(self.placed(Action::Loop(Box::new(parts)), test.span, test.is_traced));
        Ok(())
    }

    /// Reads the first two parts of a `for`.
    fn for_start(&mut self, header: Span, out: &mut Vec<Statement>) -> Outcome<Test> {
        if self.is_at_declaration() {
            let start = self.begin();
            let stores = self.declaration()?;
            out.push(self.placed(Action::Evaluate(stores), self.reader.since(start), self.is_traced));
            self.reader.expect(";")?;
        } else {
            self.effects(";", out)?;
        }
        self.begin();
        let (always, branches) = (Value::Bool(true), [self.unassigned, 0]);
        let test = match self.reader.is(";") {
            true => Test {
                expr: Expr::Constant(always),
                span: header,
                is_traced: self.is_traced,
                constant: Some(always),
                branches,
            },
            false => self.test()?,
        };
        self.reader.expect(";")?;
        Ok(test)
    }

    /// Reads the first or last part of a `for`, and the mark that ends it.
    fn effects(&mut self, end: &str, out: &mut Vec<Statement>) -> Outcome<()> {
        if !self.reader.is(end) {
            let start = self.begin();
            let mut effects = vec![self.effect()?];
            while self.reader.eat(",") {
                effects.push(self.effect()?);
            }
            out.push(self.placed(Action::Evaluate(in_turn(effects)), self.reader.since(start), self.is_traced));
        }
        self.reader.expect(end)
    }

    /// Reads a loop's body, leaves the flow as it is before the next pass, and gives what its `break`s leave unassigned.
    fn loop_body(&mut self) -> Outcome<(Vec<Statement>, Option<Slots>)> {
        self.exits.push(Exits { is_loop: true, ..Exits::default() });
        let body = self.branch()?;
        let exits = self.exits.pop().unwrap_or_default();
        self.is_reachable |= exits.continues.is_some();
        self.unassigned |= exits.continues.unwrap_or(0);
        Ok((body, exits.breaks))
    }

    fn is_at_for_each(&self) -> bool {
        let mut reader = self.reader;
        let after = modifiers::of_variable(&mut reader).ok().and_then(|_| reader.after_type());
        after.is_some_and(|after| after.token().kind == Kind::Word && after.ahead(1).text == ":")
    }

    fn for_each(&mut self, header: Span, out: &mut Vec<Statement>) -> Outcome<()> {
        let (is_final, written) = self.variable_type()?;
        let name = self.reader.name()?;
        self.reader.expect(":")?;
        let items = self.value()?;
        self.reader.expect(")")?;
        let item = match &items.ty {
            Type::Array(item) => (**item).clone(),
            Type::Class(class, _) if self.outline.extends(*class, LIST) => {
                self.outline.item_of(&items.ty).unwrap_or(ANY)
            }
            Type::Class(class, _) if self.outline.classes[*class].is_open => {
                return Err(unsupported("a loop over this", items.span));
            }
            other => {
                let what = format!("This loop needs an array or a list, but this is of type {}.", self.describe(other));
                return Err(ScriptError::compile(items.span, what));
            }
        };
        let ty = written.unwrap_or(item.clone());
        let slot = self.declare(name, ty.clone(), is_final)?;
        let converted = self.assigned(Typed::new(Expr::Local(slot), item, name.span), &ty)?.expr;
        let (is_traced, unassigned) = (self.is_traced, self.unassigned);
        let (mut body, breaks) = self.loop_body()?;
        if !matches!(converted, Expr::Local(_)) {
            body.insert(0, store(Expr::Local(slot), converted));
        }
        (self.is_reachable, self.unassigned) = (true, unassigned | breaks.unwrap_or(0));
        self.locals.truncate(slot as usize);
        let noted = is_traced.then_some(name.span);
        let parts = ForEach { target: Expr::Local(slot), noted, items: items.expr, body, otherwise: vec![] };
        out.push(self.placed(Action::ForEach(Box::new(parts)), header, is_traced));
        Ok(())
    }

    pub fn switch(&mut self, out: &mut Vec<Statement>) -> Outcome<()> {
        self.reader.take();
        let (span, is_traced) = (self.header()?, self.is_traced);
        let Typed { expr, ty, .. } = self.value()?;
        let expr = self.noted(Role::Result, span, expr);
        let key = match ty.numeric() {
            Some(Numeric::Char | Numeric::Int) => Expr::Convert(Numeric::Int, Box::new(expr)),
            _ if ty == TEXT => Expr::Native(&runtime::NOT_NULL, vec![expr]),
            _ => {
                return Err(ScriptError::compile(
                    span,
                    format!("A `switch` cannot choose by type {}.", self.describe(&ty)),
                )
                .fix("Use `if`."));
            }
        };
        self.reader.expect(")")?;
        self.reader.expect("{")?;
        let (scope, at_start) = (self.locals.len(), self.unassigned);
        // A jump to a label passes the initialisers of the variables that are declared above it.
        let at_label = at_start | Slots::MAX.checked_shl(scope as u32).unwrap_or(0);
        let (mut cases, mut default, mut body, mut seen) = (Vec::new(), None, Vec::new(), BTreeSet::new());
        self.exits.push(Exits::default());
        while !self.reader.eat("}") {
            let label = self.reader.token();
            if self.reader.eat("default") {
                if default.replace(body.len()).is_some() {
                    return Err(ScriptError::compile(label.span, "This `switch` has a `default` already."));
                }
            } else {
                self.reader.expect("case")?;
                cases.push((self.case(&ty, &mut seen)?, body.len()));
                while self.reader.eat(",") {
                    cases.push((self.case(&ty, &mut seen)?, body.len()));
                }
            }
            if self.reader.is("->") {
                return Err(unsupported("a `case` with `->`", label.span));
            }
            self.reader.expect(":")?;
            self.is_reachable = true;
            self.unassigned |= at_label;
            self.statements(&mut body)?;
        }
        let breaks = self.exits.pop().and_then(|exits| exits.breaks);
        self.is_reachable |= breaks.is_some() || default.is_none();
        self.unassigned |= breaks.unwrap_or(0) | if default.is_none() { at_start } else { 0 };
        self.locals.truncate(scope);
        out.push(self.placed(Action::Switch(key, cases, default.unwrap_or(body.len()), body), span, is_traced));
        Ok(())
    }

    fn case(&mut self, ty: &Type, seen: &mut BTreeSet<i64>) -> Outcome<Value> {
        if self.reader.ahead(1).text == "->" {
            return Err(unsupported("a `case` with `->`", self.reader.token().span));
        }
        let label = self.expression()?;
        let (span, constant) = (label.span, label.constant);
        self.assigned(label, ty)?;
        let Some(value) = constant else {
            return Err(
                ScriptError::compile(span, "A `case` needs a constant.").fix("Use a number, or a `final` variable.")
            );
        };
        let identity = if let Value::Literal(text) = value { Some(text.0.into()) } else { value.whole() };
        if !seen.insert(identity.unwrap_or(0)) {
            return Err(ScriptError::compile(span, "This `switch` has that `case` already."));
        }
        Ok(value.converted(Numeric::Int))
    }
}
