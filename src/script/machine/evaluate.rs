//! Expressions, and assignment.

use super::Machine;
use super::execute::Flow;
use crate::script::ir::{Assignment, Closure, Expr, Operator, Program, Slot, Update};
use crate::script::{Note, Numeric, Object, Outcome, Role, ScriptError, Span, Symbol, Value};

/// The most notes that traced statements hold at once. A long comprehension would make more.
const MOST_NOTES: usize = 2000;

/// A target whose owner and index have been worked out.
#[derive(Clone, Copy)]
enum Place {
    Local(Slot),
    Shared(Slot),
    Global(Symbol),
    Field(Value, Symbol),
    Item(Value, Value),
}

impl Machine {
    /// [`Machine::evaluate`], without a call for the commonest operands.
    #[inline(always)]
    pub(super) fn operand(&mut self, program: &Program, expression: &Expr) -> Outcome<Value> {
        match expression {
            Expr::Local(slot) => self.local(*slot),
            Expr::Constant(value) => Ok(*value),
            Expr::Formula(formula) => match self.short_cut(formula) {
                Some(value) => Ok(value),
                None => self.evaluate(program, formula),
            },
            _ => self.evaluate(program, expression),
        }
    }

    #[inline(always)]
    fn local(&self, slot: Slot) -> Outcome<Value> {
        match self.stack[self.frame + slot as usize] {
            Value::Unset => Err(self.program.rules.unset(self, None)),
            value => Ok(value),
        }
    }

    fn evaluate(&mut self, program: &Program, expression: &Expr) -> Outcome<Value> {
        match expression {
            Expr::Constant(value) => Ok(*value),
            Expr::Local(slot) => self.local(*slot),
            Expr::Global(name) => self.global(*name),
            Expr::Field(owner, name) => {
                let owner = self.operand(program, owner)?;
                self.field(owner, *name)
            }
            Expr::Binary(operator, pair) => {
                let left = self.operand(program, &pair[0])?;
                let right = self.operand(program, &pair[1])?;
                self.operate(*operator, [left, right], false)
            }
            Expr::And(pair) | Expr::Or(pair) => {
                let left = self.evaluate(program, &pair[0])?;
                let goes_on = self.truth(left)? == matches!(expression, Expr::And(_));
                if goes_on { self.evaluate(program, &pair[1]) } else { Ok(left) }
            }
            Expr::Formula(_) => self.operand(program, expression),
            Expr::Assign(assignment) => self.assign(program, assignment),
            Expr::Direct(function, arguments) => self.call_direct(program, *function, arguments),
            Expr::Native(native, arguments) => self.call_native(program, native, arguments),
            Expr::Call(call) => self.call_value(program, call),
            _ => self.evaluate_rarer(program, expression),
        }
    }

    /// These are apart so that the stack frame of [`Machine::evaluate`] stays small.
    #[inline(never)]
    fn evaluate_rarer(&mut self, program: &Program, expression: &Expr) -> Outcome<Value> {
        match expression {
            Expr::Shared(slot) => self.read(Place::Shared(*slot)),
            Expr::Index(_) => {
                let item = self.place(program, expression)?;
                self.read(item)
            }
            Expr::Chain(first, rest) => self.chain(program, first, rest),
            Expr::Not(inner) => Ok(Value::Bool(!self.test(program, inner)?)),
            Expr::Choice(parts) => {
                let chosen = if self.test(program, &parts[0])? { &parts[1] } else { &parts[2] };
                self.evaluate(program, chosen)
            }
            Expr::Convert(numeric, inner) => convert(self.operand(program, inner)?, *numeric),
            Expr::Sequence(kind, items) => {
                let items = self.evaluate_all(program, items)?;
                self.new_sequence(kind, items)
            }
            Expr::New(class) => self.new_instance(*class),
            Expr::Closure(closure) => self.close(program, closure),
            Expr::Block(body, value) => match self.run(program, body)? {
                Flow::Return(early) => Ok(early),
                _ => self.evaluate(program, value),
            },
            Expr::Noted(role, span, inner) => {
                let value = self.evaluate(program, inner)?;
                self.note(*role, *span, value);
                Ok(value)
            }
            Expr::Fail(error) => Err(error.clone()),
            _ => self.evaluate(program, expression),
        }
    }

    #[inline]
    pub(super) fn test(&mut self, program: &Program, condition: &Expr) -> Outcome<bool> {
        let value = self.operand(program, condition)?;
        self.truth(value)
    }

    /// A plain loop, since `collect` would put three more frames on the stack for each level of nesting.
    fn evaluate_all(&mut self, program: &Program, expressions: &[Expr]) -> Outcome<Vec<Value>> {
        let mut values = Vec::with_capacity(expressions.len());
        for expression in expressions {
            values.push(self.evaluate(program, expression)?);
        }
        Ok(values)
    }

    fn chain(&mut self, program: &Program, first: &Expr, rest: &[(Operator, Expr)]) -> Outcome<Value> {
        let mut left = self.evaluate(program, first)?;
        for (operator, next) in rest {
            let right = self.evaluate(program, next)?;
            let result = self.binary(*operator, left, right)?;
            if !self.truth(result)? {
                return Ok(result);
            }
            left = right;
        }
        Ok(Value::Bool(true))
    }

    fn close(&mut self, program: &Program, closure: &Closure) -> Outcome<Value> {
        if closure.defaults.is_empty() && closure.captures.is_empty() {
            return Ok(Value::Function(closure.function));
        }
        let defaults = self.evaluate_all(program, &closure.defaults)?;
        let cells = closure.captures.iter().map(|slot| self.stack[self.frame + *slot as usize]).collect();
        self.allocate(Object::Closure { function: closure.function, defaults, cells })
    }

    #[cold]
    pub(super) fn note(&mut self, role: Role, span: Span, value: Value) {
        if self.is_tracing() && (role != Role::Operand || self.notes.len() < MOST_NOTES) {
            self.notes.push(Note { span, role, value: self.show(value) });
        }
    }

    /// An assignment whose value is not needed, with the commonest kinds done on the spot.
    #[inline(always)]
    pub(super) fn assign_untraced(&mut self, program: &Program, assignment: &Assignment) -> Outcome<()> {
        match assignment {
            Assignment { target: Expr::Local(slot), value, update: None, .. } => {
                self.stack[self.frame + *slot as usize] = self.operand(program, value)?;
                Ok(())
            }
            Assignment { target: Expr::Sequence(_, targets), value: Expr::Sequence(_, values), .. }
                if targets.len() == values.len() =>
            {
                self.assign_each(program, targets, values)
            }
            _ => self.assign(program, assignment).map(drop),
        }
    }

    /// `a, b = c, d`, without making the tuple.
    #[inline(never)]
    fn assign_each(&mut self, program: &Program, targets: &[Expr], values: &[Expr]) -> Outcome<()> {
        let start = self.stack.len();
        let result = self.push_arguments(program, values).and_then(|()| {
            (start..)
                .zip(targets)
                .try_for_each(|(place, target)| self.store(program, target, self.stack[place]).map(drop))
        });
        self.stack.truncate(start);
        result
    }

    #[inline(never)]
    fn assign(&mut self, program: &Program, assignment: &Assignment) -> Outcome<Value> {
        let Assignment { target, value, update, noted } = assignment;
        let (old, new) = match (update, target) {
            (Some(update), _) => self.update(program, target, *update, value)?,
            // Java works out the target's owner and index first, and Python the value.
            (None, _) if program.rules.finds_target_first() => {
                let place = self.place(program, target)?;
                let value = self.evaluate(program, value)?;
                (self.replace(place, value)?, value)
            }
            (None, _) => {
                let value = self.evaluate(program, value)?;
                (self.store(program, target, value)?, value)
            }
        };
        if let Some([target, value]) = *noted {
            if old != Value::Unset {
                self.note(Role::OldValue, target, old);
            }
            self.note(Role::Result, value, new);
        }
        Ok(if update.is_some_and(|update| update.gives_old) { old } else { new })
    }

    /// Returns the old value and the new.
    fn update(&mut self, program: &Program, target: &Expr, update: Update, value: &Expr) -> Outcome<(Value, Value)> {
        let place = self.place(program, target)?;
        let old = self.read(place)?;
        let right = self.evaluate(program, value)?;
        let new = match update.conversions {
            Some([wide, own]) => self.binary(update.operator, convert(old, wide)?, right)?.converted(own),
            None => self.operate(update.operator, [old, right], true)?,
        };
        self.replace(place, new)?;
        Ok((old, new))
    }

    /// Returns what the target held, or `Unset` if finding that out would run code.
    #[inline(always)]
    pub(super) fn store(&mut self, program: &Program, target: &Expr, value: Value) -> Outcome<Value> {
        match target {
            Expr::Local(slot) => Ok(std::mem::replace(&mut self.stack[self.frame + *slot as usize], value)),
            _ => self.store_elsewhere(program, target, value),
        }
    }

    fn store_elsewhere(&mut self, program: &Program, target: &Expr, value: Value) -> Outcome<Value> {
        let Expr::Sequence(_, targets) = target else {
            let place = self.place(program, target)?;
            return self.replace(place, value);
        };
        let mut items = smallvec::SmallVec::<[Value; 4]>::new();
        if let Some((_, all)) = self.sequence(value).filter(|(kind, all)| kind.is_plain && all.len() == targets.len()) {
            items.extend_from_slice(all);
        } else {
            let mut cursor = program.rules.iterate(self, value)?;
            while items.len() <= targets.len()
                && let Some(item) = program.rules.next(self, &mut cursor)?
            {
                items.push(item);
            }
        }
        if items.len() != targets.len() {
            let amount = if items.len() < targets.len() { "fewer" } else { "more" };
            let what = format!("There are {amount} values than the {} names that should take them.", targets.len());
            return Err(ScriptError::thrown("ValueError", what));
        }
        for (target, item) in targets.iter().zip(items) {
            self.store(program, target, item)?;
        }
        Ok(Value::Unset)
    }

    #[inline]
    fn place(&mut self, program: &Program, target: &Expr) -> Outcome<Place> {
        Ok(match target {
            Expr::Local(slot) => Place::Local(*slot),
            Expr::Shared(slot) => Place::Shared(*slot),
            Expr::Global(name) => Place::Global(*name),
            Expr::Field(owner, name) => Place::Field(self.operand(program, owner)?, *name),
            Expr::Index(pair) => Place::Item(self.evaluate(program, &pair[0])?, self.evaluate(program, &pair[1])?),
            Expr::Fail(error) => return Err(error.clone()),
            _ => return Err(ScriptError::unsupported("an assignment to this")),
        })
    }

    fn read(&mut self, place: Place) -> Outcome<Value> {
        match place {
            Place::Local(slot) => self.local(slot),
            Place::Shared(slot) => match self.object(self.local(slot)?) {
                Some(&Object::Cell(value)) if value != Value::Unset => Ok(value),
                _ => Err(self.program.rules.unset(self, None)),
            },
            Place::Global(name) => self.global(name),
            Place::Field(owner, name) => self.field(owner, name),
            Place::Item(owner, index) => match self.plain_item(owner, index, false) {
                Some(item) => Ok(*item),
                None => self.program.rules.item(self, owner, index, None),
            },
        }
    }

    /// Returns the old value, as [`Machine::store`] does.
    fn replace(&mut self, place: Place, value: Value) -> Outcome<Value> {
        Ok(match place {
            Place::Local(slot) => std::mem::replace(&mut self.stack[self.frame + slot as usize], value),
            Place::Shared(slot) => match self.object_mut(self.local(slot)?) {
                Some(Object::Cell(held)) => std::mem::replace(held, value),
                _ => Value::Unset,
            },
            Place::Global(name) => std::mem::replace(&mut self.globals[name.0 as usize], value),
            Place::Field(owner, name) => {
                let old = self.instance(owner).and_then(|instance| self.stored_field(instance, name));
                self.set_field(owner, name, value)?;
                old.unwrap_or(Value::Unset)
            }
            Place::Item(owner, index) => match self.plain_item(owner, index, true) {
                Some(item) => std::mem::replace(item, value),
                None => self.program.rules.item(self, owner, index, Some(value)).map(|_| Value::Unset)?,
            },
        })
    }

    fn plain_item(&mut self, owner: Value, index: Value, is_stored: bool) -> Option<&mut Value> {
        match self.object_mut(owner)? {
            Object::Sequence(kind, items) if kind.is_plain && (kind.is_mutable || !is_stored) => {
                items.get_mut(usize::try_from(index.whole()?).ok()?)
            }
            _ => None,
        }
    }
}

fn convert(value: Value, numeric: Numeric) -> Outcome<Value> {
    match value {
        Value::Null => Err(ScriptError::thrown("NullPointerException", "A number is needed here, but this is `null`.")),
        _ => Ok(value.converted(numeric)),
    }
}
