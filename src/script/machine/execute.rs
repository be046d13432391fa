//! Statements.

use super::{MOST_LOGGED, Machine};
use crate::script::ir::{Action, Expr, ForEach, Loop, Program, Statement, Try};
use crate::script::{ErrorKind, Happening, Object, Outcome, Role, StatementKind, Value};

/// Where a statement leads.
pub(super) enum Flow {
    Next,
    Break,
    Continue,
    Return(Value),
}

impl Machine {
    pub(super) fn run(&mut self, program: &Program, body: &[Statement]) -> Outcome<Flow> {
        for statement in body {
            let first_note = self.notes.len();
            match self.execute(program, statement) {
                Ok(Flow::Next) => {}
                Ok(flow) => return Ok(flow),
                Err(mut error) => {
                    self.notes.truncate(first_note);
                    error.span = error.span.or(statement.span);
                    return Err(error);
                }
            }
        }
        Ok(Flow::Next)
    }

    #[inline(always)]
    fn execute(&mut self, program: &Program, statement: &Statement) -> Outcome<Flow> {
        self.spend(1)?;
        let first_note = self.notes.len();
        let flow = match &statement.action {
            Action::Evaluate(Expr::Assign(assignment)) if !statement.is_traced => {
                self.assign_untraced(program, assignment).map(|()| Flow::Next)?
            }
            Action::Evaluate(expression) => self.operand(program, expression).map(|_| Flow::Next)?,
            Action::Return(value) => Flow::Return(self.operand(program, value)?),
            Action::Break => Flow::Break,
            Action::Continue => Flow::Continue,
            Action::If(condition, then, otherwise) => {
                let holds = self.test(program, condition)?;
                self.trace(statement, StatementKind::Test(holds), first_note);
                let chosen = if holds { then } else { otherwise };
                return if chosen.is_empty() { Ok(Flow::Next) } else { self.run(program, chosen) };
            }
            Action::Loop(parts) => {
                return self.watch_loop(statement, |machine| machine.repeat(program, statement, parts));
            }
            Action::ForEach(parts) => {
                return self.watch_loop(statement, |machine| machine.for_each(program, statement, parts));
            }
            Action::Switch(value, cases, default, body) => {
                let start = self.choose_case(program, value, cases)?.unwrap_or(*default);
                self.trace(statement, StatementKind::Plain, first_note);
                let flow = self.run(program, &body[start..])?;
                return Ok(if matches!(flow, Flow::Break) { Flow::Next } else { flow });
            }
            Action::Try(parts) => return self.attempt(program, parts),
            Action::Share(slot) => {
                let slot = self.frame + *slot as usize;
                self.stack[slot] = self.allocate(Object::Cell(self.stack[slot]))?;
                Flow::Next
            }
        };
        self.trace(statement, StatementKind::Plain, first_note);
        Ok(flow)
    }

    #[inline(never)]
    fn repeat(&mut self, program: &Program, statement: &Statement, parts: &Loop) -> Outcome<Flow> {
        let mut is_tested = parts.tests_first;
        loop {
            self.spend(1)?;
            if is_tested {
                let first_note = self.notes.len();
                let holds = self.test(program, &parts.condition)?;
                self.trace(statement, StatementKind::LoopTest(holds), first_note);
                if !holds {
                    return self.run(program, &parts.otherwise);
                }
            }
            is_tested = true;
            if let Some(flow) = self.pass(program, &parts.body)? {
                return Ok(flow);
            }
            self.pass(program, &parts.update)?;
        }
    }

    #[inline(never)]
    fn for_each(&mut self, program: &Program, statement: &Statement, parts: &ForEach) -> Outcome<Flow> {
        let first_note = self.notes.len();
        let items = self.operand(program, &parts.items)?;
        let mut cursor = program.rules.iterate(self, items)?;
        while let Some(item) = program.rules.next(self, &mut cursor)? {
            self.spend(1)?;
            self.store(program, &parts.target, item)?;
            if let Some(span) = parts.noted {
                self.note(Role::Result, span, item);
            }
            self.trace(statement, StatementKind::LoopTest(true), first_note);
            if let Some(flow) = self.pass(program, &parts.body)? {
                return Ok(flow);
            }
        }
        self.trace(statement, StatementKind::LoopTest(false), first_note);
        self.run(program, &parts.otherwise)
    }

    /// One pass of a loop. Returns where the loop leads, if this pass ends it.
    #[inline]
    fn pass(&mut self, program: &Program, body: &[Statement]) -> Outcome<Option<Flow>> {
        Ok(match self.run(program, body)? {
            Flow::Next | Flow::Continue => None,
            Flow::Break => Some(Flow::Next),
            Flow::Return(value) => Some(Flow::Return(value)),
        })
    }

    /// The steps may run out anywhere inside an endless loop, so the error goes to the innermost loop that took most of them.
    fn watch_loop(&mut self, header: &Statement, run: impl FnOnce(&mut Machine) -> Outcome<Flow>) -> Outcome<Flow> {
        let steps_at_start = self.steps_left;
        run(self).map_err(|mut error| {
            if self.steps_left == 0 && steps_at_start > self.blame_above && header.span.is_some() {
                error.span = header.span;
                self.blame_above = u64::MAX;
            }
            error
        })
    }

    #[inline(never)]
    fn choose_case(&mut self, program: &Program, value: &Expr, cases: &[(Value, usize)]) -> Outcome<Option<usize>> {
        let value = self.operand(program, value)?;
        self.spend(cases.len() / 8)?;
        let is_equal = |case: Value| match self.text(value) {
            Some(text) => self.text(case) == Some(text),
            None => value.whole() == case.whole(),
        };
        Ok(cases.iter().find(|(case, _)| is_equal(*case)).map(|(_, start)| *start))
    }

    #[inline(never)]
    fn attempt(&mut self, program: &Program, parts: &Try) -> Outcome<Flow> {
        let error = match self.run(program, &parts.body) {
            Ok(Flow::Next) => return self.run(program, &parts.otherwise),
            Ok(flow) => return Ok(flow),
            Err(error) => error,
        };
        let ErrorKind::Thrown(exception) = error.kind else {
            return Err(error);
        };
        // Making an error's message may have searched every name for a likely fix.
        self.spend(self.globals.len())?;
        match parts.handlers.iter().find(|(caught, _)| caught.is_empty() || caught.contains(&exception)) {
            Some((_, handler)) => self.run(program, handler),
            None => Err(error),
        }
    }

    /// False once the log is so long that nobody could step through it.
    pub(super) fn is_tracing(&self) -> bool {
        self.log.len() < MOST_LOGGED / 4
    }

    #[inline(always)]
    fn trace(&mut self, statement: &Statement, kind: StatementKind, first_note: usize) {
        if statement.is_traced {
            self.log_statement(statement, kind, first_note);
        }
    }

    #[cold]
    fn log_statement(&mut self, statement: &Statement, kind: StatementKind, first_note: usize) {
        let notes = self.notes.split_off(first_note);
        if let Some(span) = statement.span.filter(|_| self.is_tracing()) {
            let receiver = self.stack.get(self.frame).and_then(|first| self.instance(*first)?.tag);
            let printed = self.take_printed();
            self.log.push(Happening::Ran { span, kind, depth: self.calls, receiver, notes, printed });
        }
    }
}
