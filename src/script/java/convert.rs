//! Conversions: by assignment, by promotion and by a cast.

use super::body::{Body, Form, Typed, unsupported};
use super::runtime;
use super::types::{INT, LIST, OBJECT, TEXT, Type};
use crate::script::ir::Expr;
use crate::script::{Numeric, Outcome, ScriptError, Span, Value};

impl Body<'_, '_> {
    /// Converts a value to a type that it is known to go into.
    pub fn converted(&self, value: Typed, to: &Type) -> Typed {
        let constant = value.constant.filter(|_| to.is_primitive() || *to == TEXT);
        let (expr, constant) = match (&value.ty, to) {
            (from, _) if from == to => (value.expr, constant),
            (_, Type::Number(to)) => (Expr::Convert(*to, Box::new(value.expr)), constant.map(|it| it.converted(*to))),
            // Two negations unbox a `Boolean`, and throw for `null`.
            (_, Type::Boolean) => (Expr::Not(Box::new(Expr::Not(Box::new(value.expr)))), None),
            _ => (value.expr, None),
        };
        self.folded(Typed { expr, ty: to.clone(), form: Form::Value, ..value }, constant)
    }

    /// Converts a value that is assigned, passed or returned.
    pub fn assigned(&self, value: Typed, to: &Type) -> Outcome<Typed> {
        self.outline.require(to, value.span)?;
        if fits_a_char(&value) && to.numeric() == Some(Numeric::Char) {
            let character = self.converted(value, &to.unboxed());
            return Ok(self.converted(character, to));
        }
        if !self.outline.converts(&value.ty, to) {
            return Err(self.mismatch(&value, to));
        }
        if matches!((&value.ty, to), (Type::Array(from), Type::Array(to)) if from != to) {
            // Every store in an array would then need a check of its class.
            return Err(unsupported("an array that is used as an array of another class", value.span));
        }
        Ok(self.converted(value, to))
    }

    fn mismatch(&self, value: &Typed, to: &Type) -> Box<ScriptError> {
        if value.ty == Type::Void {
            return no_value(value.span);
        }
        let (from, name) = (self.describe(&value.ty), self.outline.describe(&to.unboxed()));
        let what = format!("A value of type {from} does not go into type {}.", self.describe(to));
        let error = ScriptError::compile(value.span, what);
        match (value.ty.numeric(), to.numeric()) {
            (Some(Numeric::Double), Some(Numeric::Float)) if value.constant.is_some() => {
                error.fix("Put `f` after the number, as in `0.5f`.")
            }
            (Some(_), Some(_)) => error.fix(format!("Use type {from} for both, or convert the value with `({name})`.")),
            _ => error,
        }
    }

    pub fn truth(&self, value: Typed) -> Outcome<Typed> {
        if value.ty.unboxed() == Type::Boolean {
            return Ok(self.converted(value, &Type::Boolean));
        }
        let what = format!("This must be true or false, but it is of type {}.", self.describe(&value.ty));
        let is_assignment = matches!(value.expr, Expr::Assign(_));
        let remedy = if is_assignment { "To compare, write `==`, not `=`." } else { "Compare it with something." };
        Err(ScriptError::compile(value.span, what).fix(remedy))
    }

    /// An array's index or size.
    pub fn index(&mut self) -> Outcome<Expr> {
        self.reader.expect("[")?;
        let index = self.expression()?;
        self.reader.expect("]")?;
        Ok(self.assigned(index, &INT)?.expr)
    }

    pub fn cast(&mut self, value: Typed, to: Type, span: Span) -> Outcome<Typed> {
        let is_numeric = matches!((&value.ty, &to), (Type::Number(_), Type::Number(_)));
        if is_numeric {
            return Ok(Typed { span, ..self.converted(value, &to) });
        }
        if self.outline.converts(&value.ty, &to) {
            return Ok(Typed { span, ..self.assigned(value, &to)? });
        }
        let class = self.tested_class(&value.ty, &to.boxed(), span)?;
        Ok(Typed::new(Expr::Native(&runtime::CAST, vec![value.expr, class]), to, span))
    }

    /// The class that a cast or `instanceof` looks for at run time, in a value whose type does not settle it.
    pub fn tested_class(&mut self, from: &Type, to: &Type, span: Span) -> Outcome<Expr> {
        let outline = self.outline;
        let is_list = |ty: &Type| matches!(ty, Type::Class(class, _) if outline.extends(*class, LIST));
        match to {
            _ if !(outline.widens(to, from) || is_list(from) && is_list(to)) || !from.is_reference() => {
                let what = format!(
                    "A value of type {} can never be of type {}.",
                    self.describe(from),
                    self.describe(&to.unboxed())
                );
                Err(ScriptError::compile(span, what))
            }
            Type::Class(class, _) if outline.has_instances(*class) => {
                Ok(Expr::Constant(Value::Class(self.linker.define(*class))))
            }
            _ => Err(unsupported(&format!("a test for the type {}", self.describe(to)), span)),
        }
    }

    /// The type of `… ? a : b`.
    pub fn common_type(&self, a: &Typed, b: &Typed) -> Type {
        let (first, second) = (a.ty.boxed(), b.ty.boxed());
        match (a.ty.numeric(), b.ty.numeric()) {
            _ if a.ty == b.ty => a.ty.clone(),
            _ if first == second => first.unboxed(),
            (Some(Numeric::Char), _) if fits_a_char(b) => a.ty.unboxed(),
            (_, Some(Numeric::Char)) if fits_a_char(a) => b.ty.unboxed(),
            (Some(a), Some(b)) => Type::Number(a.max(b)),
            _ if self.outline.widens(&first, &second) => second,
            _ if self.outline.widens(&second, &first) => first,
            _ => {
                let class = if let Type::Class(class, _) = first { class } else { OBJECT };
                let mut bases = self.outline.lineage(class).map(|base| Type::Class(base, None));
                bases.find(|base| self.outline.widens(&second, base)).unwrap_or(first)
            }
        }
    }
}

fn fits_a_char(value: &Typed) -> bool {
    matches!(value.constant, Some(Value::Int(0..=0xffff)))
}

pub fn no_value(span: Span) -> Box<ScriptError> {
    ScriptError::compile(span, "This function is `void`, so it gives no value.")
}
