//! Blocks, declarations and simple statements.

use super::body::{Body, Form, hidden, unsupported};
use super::lexer::{Kind, is_among};
use super::modifiers;
use super::reader::PRIMITIVES;
use super::types::{TEXT, Type, unsupported_name};
use crate::script::ir::{Action, Assignment, Expr, Statement};
use crate::script::{ErrorKind, Outcome, Role, ScriptError, Span, Value};

impl Body<'_, '_> {
    pub fn block(&mut self, out: &mut Vec<Statement>) -> Outcome<()> {
        let scope = self.locals.len();
        self.reader.expect("{")?;
        self.statements(out)?;
        self.locals.truncate(scope);
        self.reader.expect("}")
    }

    /// Reads to the end of a block, or to the next `case`.
    pub fn statements(&mut self, out: &mut Vec<Statement>) -> Outcome<()> {
        let mut is_cut_off = false;
        while !self.reader.is_at_end() && !self.reader.is("case") && !self.reader.is("default") {
            if is_cut_off {
                self.reader.skip_statement();
            } else {
                is_cut_off = !self.statement_or_gap(out)?;
            }
        }
        Ok(())
    }

    /// The body of an `if` or a loop.
    pub fn branch(&mut self) -> Outcome<Vec<Statement>> {
        if self.is_at_declaration() {
            let error = ScriptError::compile(self.reader.token().span, "A new variable cannot be declared here.");
            return Err(error.fix("Put `{` and `}` around it."));
        }
        let mut out = Vec::new();
        self.statement_or_gap(&mut out)?;
        Ok(out)
    }

    /// Whether the statement was understood. A lazy program fails at one that was not, if it gets there.
    fn statement_or_gap(&mut self, out: &mut Vec<Statement>) -> Outcome<bool> {
        let (start, scope, exits, length) = (self.reader, self.locals.len(), self.exits.len(), out.len());
        match self.nested(|body| body.statement(out)) {
            Err(mut error) if error.kind == ErrorKind::Unsupported && self.outline.source.is_lazy => {
                self.reader = start;
                self.reader.skip_statement();
                self.locals.truncate(scope);
                self.exits.truncate(exits);
                out.truncate(length);
                error.span = error.span.filter(|_| start.is_student());
                out.push(self.placed(
                    Action::Evaluate(Expr::Fail(error)),
                    self.reader.since(start.token().span),
                    false,
                ));
                self.has_gaps = true;
                self.stop();
                Ok(false)
            }
            outcome => outcome.map(|()| true),
        }
    }

    /// Notes that the flow does not go on from here.
    fn stop(&mut self) {
        (self.is_reachable, self.unassigned) = (false, 0);
    }

    fn statement(&mut self, out: &mut Vec<Statement>) -> Outcome<()> {
        let (first, start) = (self.reader.token(), self.begin());
        if !self.is_reachable && !self.has_gaps {
            let error = ScriptError::compile(start, "This code can never run.");
            return Err(error.fix("Look at the `return`, `break`, `continue` or loop before it."));
        }
        let is_record = first.text == "record" && self.reader.ahead(2).text == "(";
        let action = match first.text {
            "{" => return self.block(out),
            ";" => return self.reader.expect(";"),
            "if" => return self.if_statement(out),
            "while" | "do" | "for" => return self.loop_statement(out),
            "switch" => return self.switch(out),
            "else" => {
                let error = ScriptError::compile(start, "This `else` has no `if`.");
                return Err(error.fix("Look for a `;` straight after the `if (…)`, or for missing `{` and `}`."));
            }
            "elif" | "elseif" if self.reader.moved_to(self.reader.ahead(1).partner).ahead(1).text == "{" => {
                return Err(
                    ScriptError::compile(start, format!("Java has no `{}`.", first.text)).fix("Write `else if`.")
                );
            }
            "(" if self.reader.previous().text == "else"
                && self.reader.moved_to(first.partner).ahead(1).text == "{" =>
            {
                return Err(ScriptError::compile(start, "An `else` has no test of its own.").fix("Write `else if`."));
            }
            word if is_record || is_among(word, "try throw assert synchronized class enum interface abstract") => {
                return Err(unsupported_name(first));
            }
            "public" | "private" | "protected" | "static" | "void" => {
                let error = ScriptError::compile(start, format!("`{}` cannot be inside a function.", first.text));
                return Err(error.fix("Remove it, or check that the function above ends with `}`."));
            }
            _ if first.kind == Kind::Word && self.reader.ahead(1).text == ":" => {
                return Err(unsupported("a label", start));
            }
            "return" => self.return_statement()?,
            "break" | "continue" => self.jump()?,
            _ if self.is_at_declaration() => Action::Evaluate(self.declaration()?),
            _ => Action::Evaluate(self.effect()?),
        };
        self.reader.expect(";")?;
        if !matches!(&action, Action::Evaluate(Expr::Block(stores, _)) if stores.is_empty()) {
            out.push(self.placed(action, self.reader.since(start), self.is_traced));
        }
        Ok(())
    }

    /// An expression that stands alone.
    pub fn effect(&mut self) -> Outcome<Expr> {
        let typed = self.expression()?;
        if typed.form == Form::Statement {
            return Ok(typed.expr);
        }
        let error =
            ScriptError::compile(typed.span, "This is not a statement: it works out a value and does nothing with it.");
        Err(error.fix("To change a variable, use `=` or `+=`."))
    }

    fn return_statement(&mut self) -> Outcome<Action> {
        let keyword = self.reader.take().span;
        let value = match (self.reader.is(";"), self.result.clone()) {
            (true, Type::Void) if self.is_constructor => Expr::Local(0),
            (true, Type::Void) => Expr::Constant(Value::Null),
            (true, result) => {
                return Err(ScriptError::compile(
                    keyword,
                    format!("This `return` needs a value of type {}.", self.describe(&result)),
                ));
            }
            (false, Type::Void) if self.reader.token().starts_line || self.reader.is_at_end() => {
                return Err(self.reader.missing(";"));
            }
            (false, Type::Void) => {
                let error = ScriptError::compile(keyword, "A `void` function cannot return a value.");
                return Err(error.fix("Remove the value, or put its type in place of `void`."));
            }
            (false, result) => {
                let value = self.expression()?;
                let value = self.assigned(value, &result)?;
                self.noted(Role::Result, value.span, value.expr)
            }
        };
        self.stop();
        Ok(Action::Return(value))
    }

    fn jump(&mut self) -> Outcome<Action> {
        let keyword = self.reader.take();
        let is_break = keyword.text == "break";
        let Some(exits) = self.exits.iter_mut().rev().find(|exits| exits.is_loop || is_break) else {
            return Err(ScriptError::compile(keyword.span, format!("This `{}` is not inside a loop.", keyword.text)));
        };
        *if is_break { &mut exits.breaks } else { &mut exits.continues }.get_or_insert(0) |= self.unassigned;
        self.stop();
        Ok(if is_break { Action::Break } else { Action::Continue })
    }

    pub fn is_at_declaration(&self) -> bool {
        let is_primitive = is_among(self.reader.text(), PRIMITIVES) && self.reader.ahead(1).text != "(";
        let is_named = self.reader.after_type().is_some_and(|after| after.token().kind == Kind::Word);
        is_primitive || is_named || self.reader.is("final") || self.reader.is("@")
    }

    /// Whether a declaration is `final`, and its type, which is `None` for `var`.
    pub fn variable_type(&mut self) -> Outcome<(bool, Option<Type>)> {
        let is_final = modifiers::of_variable(&mut self.reader)?.is_final;
        if self.reader.is("class") {
            return Err(unsupported_name(self.reader.token()));
        }
        Ok((is_final, if self.reader.eat("var") { None } else { Some(self.read_type()?) }))
    }

    pub fn declaration(&mut self) -> Outcome<Expr> {
        let (is_final, written) = self.variable_type()?;
        let mut stores = Vec::new();
        loop {
            let name = self.reader.name()?;
            if self.reader.is("(") {
                let error = ScriptError::compile(name.span, "A function cannot be inside another function.");
                return Err(error.fix("Check that the function above ends with `}`. A variable needs `=` here."));
            }
            if self.reader.moved_to(self.reader.at - 2).is(",")
                && matches!(self.reader.operator().0, "<" | "<=" | ">" | ">=")
            {
                let error = ScriptError::compile(name.span, "A test cannot follow a `,`.");
                return Err(error.fix("Put `;` between the three parts of a `for`."));
            }
            let ty = written.clone().map(|ty| ty.in_arrays(self.reader.dimensions()));
            let slot = self.declare(name, ty.clone().unwrap_or(Type::Null), is_final)?;
            self.unassigned |= 1 << slot;
            if self.reader.eat("=") {
                let value = match &ty {
                    Some(ty) => self.initialiser(ty)?,
                    None => self.value()?,
                };
                let local = &mut self.locals[slot as usize];
                local.ty = ty.unwrap_or_else(|| value.ty.settled());
                local.constant = value.constant.filter(|_| is_final && (local.ty.is_primitive() || local.ty == TEXT));
                self.unassigned &= !(1 << slot);
                // The slot may still hold the value of another variable, whose scope has ended.
                let value = self.noted(Role::Result, value.span, value.expr);
                stores.push(Expr::Assign(Box::new(Assignment {
                    target: Expr::Local(slot),
                    value,
                    update: None,
                    noted: None,
                })));
            } else if is_final {
                return Err(unsupported("a `final` variable that gets its value later", name.span));
            }
            if self.locals[slot as usize].ty == Type::Null || written.is_none() && self.reader.is(",") {
                return Err(ScriptError::compile(
                    name.span,
                    "`var` needs one variable, with a value that shows its type.",
                ));
            }
            if !self.reader.eat(",") {
                return Ok(in_turn(stores));
            }
        }
    }

    /// Reads the `(…)` after `if` or `while`, and gives the span between the brackets.
    pub fn header(&mut self) -> Outcome<Span> {
        let close = self.reader.moved_to(self.reader.token().partner);
        self.reader.expect("(")?;
        Ok(close.since(self.reader.token().span))
    }
}

/// Expressions that are worked out one after another, for their effects.
pub fn in_turn(mut effects: Vec<Expr>) -> Expr {
    if effects.len() == 1 {
        return effects.remove(0);
    }
    let statements = effects.into_iter().map(|effect| hidden(Action::Evaluate(effect)));
    Expr::Block(statements.collect(), Box::new(Expr::Constant(Value::Null)))
}
