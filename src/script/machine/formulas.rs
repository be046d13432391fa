//! A short cut for Python's arithmetic on variables, fields and getters, which is most of a collision routine.
//!
//! It changes nothing, so at anything unusual it gives up, and the evaluator does the whole formula instead.

use std::sync::Arc;

use super::Machine;
use crate::script::ir::{Action, Expr, Function, Operator, Program, Statement};
use crate::script::{Handle, Instance, Object, Symbol, Value};

/// A value that fits in two registers, as a [`Value`] does not.
#[derive(Clone, Copy, Debug)]
struct Word {
    number: f64,
    /// The `|` of two numbers' kinds is the kind of their sum.
    kind: u8,
}

/// Of 32 bits at most, so that it is exact as a double.
const WHOLE: u8 = 0;
const FLOAT: u8 = 1;
const TRUTH: u8 = 2;
const UNKNOWN: Word = Word { number: 0.0, kind: 4 };

impl Word {
    #[inline(always)]
    fn of(value: Value) -> Word {
        match value {
            Value::Double(number) => Word { number, kind: FLOAT },
            Value::Long(whole) if let Ok(whole) = i32::try_from(whole) => Word { number: whole.into(), kind: WHOLE },
            Value::Bool(truth) => Word::truth(truth),
            _ => UNKNOWN,
        }
    }

    #[inline(always)]
    fn new(number: f64, kind: u8) -> Word {
        match kind {
            FLOAT => Word { number, kind },
            // Adding 0 turns -0 into 0.
            WHOLE if number.abs() <= i32::MAX.into() => Word { number: number + 0.0, kind },
            _ => UNKNOWN,
        }
    }

    #[inline(always)]
    fn combined(self, operator: Operator, other: Word) -> Word {
        let kind = self.kind | other.kind;
        match operator {
            Operator::Add => Word::new(self.number + other.number, kind),
            Operator::Subtract => Word::new(self.number - other.number, kind),
            Operator::Divide if other.number != 0.0 => Word::new(self.number / other.number, kind | FLOAT),
            Operator::Multiply => Word::new(self.number * other.number, kind),
            _ => UNKNOWN,
        }
    }

    fn truth(truth: bool) -> Word {
        Word { number: u8::from(truth).into(), kind: TRUTH }
    }
}

/// A function whose one line is like `return self.x`, `return self.x + self.w` or `return self.x - self.w / 2`.
#[derive(Clone, Copy, Debug)]
pub struct Getter {
    field: Symbol,
    /// The other field, and what it is multiplied by before it is added. Halving is exact, however it is done.
    offset: Option<(Symbol, Word)>,
}

impl Getter {
    /// By function.
    pub fn all_in(program: &Program) -> Arc<[Option<Getter>]> {
        program.functions.iter().map(Getter::of).collect()
    }

    fn of(function: &Function) -> Option<Getter> {
        let own_field = |expression: &Expr| match expression {
            Expr::Field(owner, name) if matches!(**owner, Expr::Local(0)) => Some(*name),
            _ => None,
        };
        let ([_], [Statement { action: Action::Return(value), is_traced: false, .. }]) =
            (&function.parameters[..], &function.body[..])
        else {
            return None;
        };
        let Expr::Formula(formula) = value else { return Some(Getter { field: own_field(value)?, offset: None }) };
        let (sign, [first, second]) = match &**formula {
            Expr::Binary(Operator::Add, pair) => (1.0, &**pair),
            Expr::Binary(Operator::Subtract, pair) => (-1.0, &**pair),
            _ => return None,
        };
        let offset = match second {
            Expr::Binary(Operator::Divide, pair) if matches!(pair[1], Expr::Constant(Value::Long(2))) => {
                (own_field(&pair[0])?, Word::new(sign / 2.0, FLOAT))
            }
            _ => (own_field(second)?, Word::new(sign, WHOLE)),
        };
        Some(Getter { field: own_field(first)?, offset: Some(offset) })
    }
}

impl Machine {
    #[inline(always)]
    pub(super) fn short_cut(&self, formula: &Expr) -> Option<Value> {
        let Word { number, kind } = self.word(formula);
        match kind {
            FLOAT => Some(Value::Double(number)),
            TRUTH => Some(Value::Bool(number != 0.0)),
            WHOLE => Some(Value::Long(number as i64)),
            _ => None,
        }
    }

    #[inline(always)]
    fn word(&self, expression: &Expr) -> Word {
        match expression {
            Expr::Binary(operator, pair) => self.binary_word(*operator, pair),
            Expr::Field(owner, name) => self.field_word(self.variable(owner), *name),
            Expr::Constant(value) => Word::of(*value),
            Expr::Call(call) if let Expr::Field(owner, name) = &call.callee => {
                self.getter(self.variable(owner), *name, true)
            }
            Expr::Local(slot) => Word::of(self.stack[self.frame + *slot as usize]),
            _ => self.rarer_word(expression),
        }
    }

    /// What a variable or a stored field holds, or else `Unset`.
    #[inline(always)]
    fn variable(&self, expression: &Expr) -> Value {
        match expression {
            Expr::Local(slot) => self.stack[self.frame + *slot as usize],
            _ => self.other_variable(expression).unwrap_or(Value::Unset),
        }
    }

    #[inline(never)]
    fn other_variable(&self, expression: &Expr) -> Option<Value> {
        match expression {
            Expr::Global(name) => Some(self.globals[name.0 as usize]),
            Expr::Field(owner, name) => {
                let instance = self.instance(self.variable(owner))?;
                self.stored_field(instance, *name).filter(|_| !self.would_log_reading(instance))
            }
            _ => None,
        }
    }

    #[inline(never)]
    fn rarer_word(&self, expression: &Expr) -> Word {
        match expression {
            Expr::Not(inner) => match self.word(inner) {
                Word { number, kind: ..=TRUTH } => Word::truth(number == 0.0),
                _ => UNKNOWN,
            },
            Expr::And(pair) | Expr::Or(pair) => {
                let left = self.word(&pair[0]);
                let goes_on = left.kind <= TRUTH && (left.number != 0.0) == matches!(expression, Expr::And(_));
                if goes_on { self.word(&pair[1]) } else { left }
            }
            Expr::Native(native, arguments) => self.builtin_word(native.name, arguments),
            _ => Word::of(self.variable(expression)),
        }
    }

    #[inline(never)]
    fn binary_word(&self, operator: Operator, pair: &[Expr; 2]) -> Word {
        let (left, right) = (self.word(&pair[0]), self.word(&pair[1]));
        let (x, y) = (left.number, right.number);
        match operator {
            _ if left.kind | right.kind > FLOAT => UNKNOWN,
            Operator::Less => Word::truth(x < y),
            Operator::LessOrEqual => Word::truth(x <= y),
            Operator::Greater => Word::truth(x > y),
            Operator::GreaterOrEqual => Word::truth(x >= y),
            Operator::Equal => Word::truth(x == y),
            Operator::NotEqual => Word::truth(x != y),
            _ => left.combined(operator, right),
        }
    }

    #[inline(never)]
    fn builtin_word(&self, name: &str, arguments: &[Expr]) -> Word {
        let first = self.word(&arguments[0]);
        let second = arguments.get(1).map_or(first, |second| self.word(second));
        match name {
            _ if first.kind | second.kind > FLOAT => UNKNOWN,
            "min" if second.number < first.number => second,
            "max" if second.number > first.number => second,
            "abs" => Word::new(first.number.abs(), first.kind),
            "-" => Word::new(-first.number, first.kind),
            _ => first,
        }
    }

    #[inline(always)]
    fn field_word(&self, owner: Value, name: Symbol) -> Word {
        match self.instance(owner).filter(|instance| !self.would_log_reading(instance)) {
            Some(instance) if let Some(value) = self.stored_field(instance, name) => Word::of(value),
            _ => self.getter(owner, name, false),
        }
    }

    #[inline(always)]
    fn getter(&self, owner: Value, name: Symbol, is_called: bool) -> Word {
        if let Value::Object(owner) = owner { self.getter_of(owner, name, is_called) } else { UNKNOWN }
    }

    /// A property, or a method with no arguments, that is a [`Getter`].
    #[inline(never)]
    fn getter_of(&self, owner: Handle, name: Symbol, is_called: bool) -> Word {
        let is_plain =
            |instance: &&Instance| self.stored_field(instance, name).is_none() && !self.would_log_reading(instance);
        let Some(instance) = self.instance(Value::Object(owner)).filter(is_plain) else { return UNKNOWN };
        let function = match self.member(instance.class, name) {
            Some(Value::Function(function)) if is_called => function,
            Some(member)
                if !is_called && let Some(&Object::Property(Value::Function(getter), _)) = self.object(member) =>
            {
                getter
            }
            _ => return UNKNOWN,
        };
        let Some(Getter { field, offset }) = self.getters[function as usize] else { return UNKNOWN };
        let read = |name| self.stored_field(instance, name).map_or(UNKNOWN, Word::of);
        let first = read(field);
        let Some((second, factor)) = offset else { return first };
        let second = read(second);
        Word::new(first.number + second.number * factor.number, first.kind | second.kind | factor.kind)
    }
}
