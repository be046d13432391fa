//! The statements that fit on a line.

use super::Parser;
use super::expressions::arithmetic;
use crate::script::ir::{Action, Assignment, Expr, Statement, Update};
use crate::script::python::lexer::Kind;
use crate::script::python::runtime::{LIST, TUPLE, exception_named, syntax};
use crate::script::python::tree::{NONE, assign, evaluate, is_starred, places, tuple, unnoted};
use crate::script::{Outcome, Role, ScriptError, Span, Symbol, Value};

/// The members that would change how a class works in ways that are not modelled.
const HOOKS: &str = "__new__ __del__ __call__ __next__ __hash__ __getattr__ __getattribute__ __setattr__ __get__ \
    __set__ __set_name__ __init_subclass__ __class_getitem__ __index__ __int__ __float__ __round__ __floor__ __ceil__ \
    __trunc__ __format__ __reversed__ __missing__ __delitem__ __divmod__ __rdivmod__";

/// Takes the star from the targets `a, *b, c`, and gives how many are before it and after it.
fn take_star(targets: &mut Expr) -> Option<[Expr; 2]> {
    let Expr::Sequence(_, targets) = targets else { return None };
    let place = targets.iter().position(is_starred)?;
    if let Expr::Native(_, inner) = &mut targets[place] {
        targets[place] = inner.pop()?;
    }
    Some([place, targets.len() - place - 1].map(|count| Expr::Constant(Value::Long(count as i64))))
}

impl Parser<'_> {
    pub(super) fn simple_statements(&mut self, body: &mut Vec<Statement>) -> Outcome<()> {
        loop {
            let start = self.begin();
            if self.is("import") || self.is("from") {
                let bindings = self.import()?;
                body.extend(bindings.into_iter().map(|binding| self.finish(start, Action::Evaluate(binding))));
            } else {
                let action = self.simple_statement()?;
                body.push(self.finish(start, action));
            }
            let has_more = self.eat(";");
            if self.eat_kind(Kind::Newline) {
                return Ok(());
            }
            if !has_more {
                return Err(self.unexpected("the end of the line"));
            }
        }
    }

    fn simple_statement(&mut self) -> Outcome<Action> {
        let first = self.peek();
        let misplaced = |place| {
            let error = ScriptError::compile(first.span, format!("This `{}` is not inside a {place}.", first.text));
            Err(error.fix("Check its indent."))
        };
        let statement: fn(&mut Self) -> Outcome<Action> = match first.text {
            "break" | "continue" if !self.scope.is_in_loop => return misplaced("loop"),
            "return" if !self.scope.is_function => return misplaced("function"),
            "break" => |_| Ok(Action::Break),
            "continue" => |_| Ok(Action::Continue),
            "pass" => |_| Ok(Action::Evaluate(NONE)),
            "return" => Self::answer,
            "global" | "nonlocal" => Self::declaration,
            "assert" => Self::assertion,
            "raise" => Self::raise,
            "del" => Self::deletion,
            "type" if self.ahead(1).kind == Kind::Name => Self::type_alias,
            _ => return Ok(Action::Evaluate(self.assignment()?)),
        };
        self.advance();
        statement(self)
    }

    fn answer(&mut self) -> Outcome<Action> {
        if !self.starts_expression() {
            return Ok(Action::Return(NONE));
        }
        let start = self.peek().span;
        let value = self.expressions()?;
        Ok(Action::Return(self.noted(Role::Result, start, value)))
    }

    fn declaration(&mut self) -> Outcome<Action> {
        let keyword = self.tokens[self.place - 1];
        loop {
            let (span, name) = (self.peek().span, self.name()?);
            let name = self.symbol(name);
            match keyword.text {
                "global" => self.scope.declared.globals.push(name),
                _ => self.scope.declared.nonlocals.push((name, span)),
            }
            if !self.eat(",") {
                break;
            }
        }
        if self.scope.class.is_some() || keyword.text == "nonlocal" && !self.scope.is_function {
            return Ok(Action::Evaluate(self.unsupported(keyword.span, "this outside a function")?));
        }
        Ok(Action::Evaluate(NONE))
    }

    fn assertion(&mut self) -> Outcome<Action> {
        let condition = self.expression()?;
        let mut arguments = vec![self.literal("AssertionError")];
        if self.eat(",") {
            arguments.push(self.expression()?);
        }
        Ok(Action::Evaluate(Expr::Or(Box::new([condition, Expr::Native(&syntax::RAISE, arguments)]))))
    }

    fn raise(&mut self) -> Outcome<Action> {
        let first = self.peek();
        let raised = if self.starts_expression() { unnoted(self.expression()?) } else { NONE };
        if self.eat("from") {
            self.expression()?;
        }
        let mut arguments = match (exception_named(first.text), raised) {
            (Some(_), Expr::Global(_)) => Vec::new(),
            (Some(_), Expr::Call(call)) if matches!(call.callee, Expr::Global(_)) => call.arguments,
            _ => return Ok(Action::Evaluate(self.unsupported(first.span, "this `raise`")?)),
        };
        arguments.insert(0, self.literal(first.text));
        Ok(Action::Evaluate(Expr::Native(&syntax::RAISE, arguments)))
    }

    fn deletion(&mut self) -> Outcome<Action> {
        let start = self.peek().span;
        let targets = self.targets()?;
        let targets = self.target(targets, self.since(start), &mut None)?;
        let mut steps = Vec::new();
        for place in places(&targets) {
            steps.push(evaluate(match place.clone() {
                // Reading it first gives the error for a name that is not there.
                name @ Expr::Global(_) => {
                    Expr::Native(&syntax::FORGET, vec![name.clone(), assign(name, Expr::Constant(Value::Unset))])
                }
                Expr::Index(pair) => Expr::Native(&syntax::DELETE, Vec::from(*pair)),
                _ => self.unsupported(start, "`del` of a field")?,
            }));
        }
        Ok(Action::Evaluate(Expr::Block(steps, Box::new(NONE))))
    }

    fn type_alias(&mut self) -> Outcome<Action> {
        let target = self.bound_name()?;
        self.type_parameters();
        self.expect("=")?;
        self.annotation()?;
        Ok(Action::Evaluate(assign(target, syntax::opaque())))
    }

    pub(super) fn annotation(&mut self) -> Outcome<()> {
        let was_ignored = std::mem::replace(&mut self.is_ignored, true);
        self.starred(Self::expression)?;
        self.is_ignored = was_ignored;
        Ok(())
    }

    /// An assignment of any kind, or a bare expression.
    fn assignment(&mut self) -> Outcome<Expr> {
        let start = self.peek().span;
        let first = self.expressions()?;
        let (span, sign) = (self.since(start), self.peek());
        let operator = sign.text.strip_suffix('=').and_then(arithmetic).map(|(operator, _)| operator);
        if (operator.is_some() || self.is(":")) && matches!(first, Expr::Sequence(..)) {
            return Err(self.unexpected("`=`"));
        }
        if self.eat(":") {
            if !self.starts_expression() {
                let error = ScriptError::compile(span, "Python does not know a block that starts like this.");
                return Err(error.suggesting(&self.text[start.range()], &["else", "try", "except", "finally"]));
            }
            self.annotation()?;
            if !self.is("=") {
                return self.target(first, span, &mut None).map(|_| NONE).map_err(|_| self.unexpected("`=`"));
            }
        }
        if operator.is_none() && !self.is("=") {
            return Ok(first);
        }
        let (mut first, mut targets) = (first, Vec::new());
        let around_star = take_star(&mut first);
        let (mut value, mut value_span, mut failure) = (first, span, None);
        while targets.is_empty() || operator.is_none() && self.is("=") {
            self.advance();
            self.deepen()?;
            targets.push((self.target(value, value_span, &mut failure)?, value_span));
            let start = self.peek().span;
            value = self.expressions()?;
            value_span = self.since(start);
        }
        if sign.text == "@=" {
            failure = Some(self.unsupported(sign.span, "`@`")?);
        }
        match around_star {
            Some(_) if targets.len() > 1 => failure = Some(self.unsupported(span, "unpacking with `*` here")?),
            Some([before, after]) => value = Expr::Native(&syntax::GATHER, vec![value, before, after]),
            None => {}
        }
        let update = operator.map(|operator| Update { operator, conversions: None, gives_old: false });
        Ok(targets.into_iter().fold(failure.unwrap_or(value), |value, (target, span)| {
            let noted = self.is_traced.then_some([span, value_span]);
            Expr::Assign(Box::new(Assignment { target, value, update, noted }))
        }))
    }

    /// Turns what was read as a value into a target. `failure` is set if storing in it cannot be run.
    pub(super) fn target(&mut self, value: Expr, span: Span, failure: &mut Option<Expr>) -> Outcome<Expr> {
        match unnoted(value) {
            Expr::Global(name) => self.bind(name, span),
            Expr::Field(owner, name) => {
                if self.source.is_some() {
                    self.symbol(&syntax::stored_field(&self.tree.symbols.text(name).clone()));
                }
                Ok(Expr::Field(owner, name))
            }
            item @ Expr::Index(_) => Ok(item),
            Expr::Sequence(kind, items) if kind == &LIST || kind == &TUPLE => {
                Ok(tuple(items.into_iter().map(|item| self.target(item, span, failure)).collect::<Outcome<_>>()?))
            }
            Expr::Native(native, mut parts) if native == &syntax::STARRED => {
                *failure = Some(self.unsupported(span, "unpacking with `*` here")?);
                self.target(parts.remove(0), span, failure)
            }
            other => Err(ScriptError::compile(span, "Python cannot store a value in this.").fix(match other {
                Expr::Call(_) => "A call only gives a value. Store in a variable or a field, or compare with `==`.",
                _ => "Put a variable on the left of `=`, or compare with `==`.",
            })),
        }
    }

    pub(super) fn bound_name(&mut self) -> Outcome<Expr> {
        let (span, name) = (self.peek().span, self.name()?);
        let name = self.symbol(name);
        self.bind(name, span)
    }

    /// The target that a name is here: in the body of a class, it is a member.
    pub(super) fn bind(&mut self, name: Symbol, span: Span) -> Outcome<Expr> {
        let Some((class, members)) = &mut self.scope.class else { return Ok(Expr::Global(name)) };
        members.insert(name);
        let (mut owner, text) = (Expr::Global(*class), self.tree.symbols.text(name));
        if HOOKS.split(' ').any(|hook| hook == &**text) {
            owner = self.unsupported(span, &format!("a class with `{text}`"))?;
        }
        Ok(Expr::Field(Box::new(owner), name))
    }
}
