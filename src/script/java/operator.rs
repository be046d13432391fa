//! Expressions with operators, from assignment down to the prefixes.

use super::arithmetic;
use super::body::{Body, Form, Typed, unsupported};
use super::convert::no_value;
use super::lexer::{Kind, is_among};
use super::reader::PRIMITIVES;
use super::runtime;
use super::types::{ANY, INT, TEXT, Type};
use crate::script::ir::{Assignment, Expr, Operator, Update};
use crate::script::{Numeric, Outcome, ScriptError, Span, Value};

/// The longest constant text, in bytes. Each is kept, so doubling one again and again must stop.
const MOST_CONSTANT_TEXT: usize = 2_000;

/// How tightly a mark binds, and its operator unless it has rules of its own.
fn infix(mark: &str) -> Option<(u8, Option<Operator>)> {
    let (precedence, operator) = match mark {
        "||" => return Some((1, None)),
        "&&" => return Some((2, None)),
        "instanceof" => return Some((7, None)),
        "|" => (3, Operator::BitOr),
        "^" => (4, Operator::BitXor),
        "&" => (5, Operator::BitAnd),
        "==" => (6, Operator::Equal),
        "!=" => (6, Operator::NotEqual),
        "<" => (7, Operator::Less),
        "<=" => (7, Operator::LessOrEqual),
        ">" => (7, Operator::Greater),
        ">=" => (7, Operator::GreaterOrEqual),
        "<<" => (8, Operator::ShiftLeft),
        ">>" => (8, Operator::ShiftRight),
        ">>>" => (8, Operator::ShiftRightUnsigned),
        "+" => (9, Operator::Add),
        "-" => (9, Operator::Subtract),
        "*" => (10, Operator::Multiply),
        "/" => (10, Operator::Divide),
        "%" => (10, Operator::Remainder),
        _ => return None,
    };
    Some((precedence, Some(operator)))
}

impl Body<'_, '_> {
    pub fn expression(&mut self) -> Outcome<Typed> {
        self.nested(|body| {
            let left = body.conditional()?;
            let (mark, length) = body.reader.operator();
            let Some(stem) = mark.strip_suffix('=') else { return Ok(left) };
            body.reader.at += length;
            let value = body.value()?;
            let span = left.span.to(value.span);
            body.assignment(left, infix(stem).and_then(|(_, operator)| operator).map(|it| (it, mark)), value, span)
        })
    }

    /// An expression that is not `void`.
    pub fn value(&mut self) -> Outcome<Typed> {
        let value = self.expression()?;
        if value.ty == Type::Void { Err(no_value(value.span)) } else { Ok(value) }
    }

    fn assignment(
        &mut self,
        target: Typed,
        update: Option<(Operator, &str)>,
        value: Typed,
        span: Span,
    ) -> Outcome<Typed> {
        let error = |what: &str, remedy: &str| Err(ScriptError::compile(target.span, what).fix(remedy));
        match target.form {
            Form::Variable => {}
            Form::Final => return error("This is `final`, so it cannot change.", "Use another variable."),
            _ => return error("Only a variable can be given a value.", "To compare, write `==`."),
        }
        let noted = self.is_traced.then_some([target.span, value.span]);
        let (value, update) = match update {
            None => (self.assigned(value, &target.ty)?, None),
            Some((operator, mark)) => {
                let shared = self.operand_type(operator, mark, [&target.ty, &value.ty], span)?;
                if !target.ty.is_primitive() && !self.outline.converts(&shared, &target.ty)
                    || shared == TEXT && target.ty.is_primitive()
                {
                    return Err(self.misfit(mark, &[&target.ty, &value.ty], span));
                }
                let conversions = shared.numeric().zip(target.ty.numeric()).map(<[Numeric; 2]>::from);
                (self.converted(value, &shared), Some(Update { operator, conversions, gives_old: false }))
            }
        };
        let place = match target.expr {
            Expr::Noted(_, _, place) => *place,
            place => place,
        };
        let slot = match place {
            Expr::Local(slot) => Some(slot),
            Expr::Field(_, name) => self.blanks.iter().find(|blank| blank.0 == name).map(|blank| blank.1),
            _ => None,
        };
        self.unassigned &= !slot.map_or(0, |slot| 1 << slot);
        let expr = Expr::Assign(Box::new(Assignment { target: place, value: value.expr, update, noted }));
        Ok(Typed { form: Form::Statement, ..Typed::new(expr, target.ty, span) })
    }

    /// `++` or `--`.
    pub fn step(&mut self, target: Typed, mark: &str, gives_old: bool, span: Span) -> Outcome<Typed> {
        let Some(numeric) = target.ty.numeric() else { return Err(self.misfit(mark, &[&target.ty], span)) };
        let operator = if mark == "++" { Operator::Add } else { Operator::Subtract };
        // A boxed `char` may be stepped, though `+= 1` on one is refused.
        let (ty, target) = (target.ty.clone(), Typed { ty: Type::Number(numeric), ..target });
        let mut typed =
            self.assignment(target, Some((operator, mark)), Typed::constant(Value::Int(1), INT, span), span)?;
        if let Expr::Assign(assignment) = &mut typed.expr {
            assignment.update = assignment.update.map(|update| Update { gives_old, ..update });
        }
        Ok(Typed { ty, ..typed })
    }

    fn conditional(&mut self) -> Outcome<Typed> {
        let condition = self.binary(0)?;
        if !self.reader.eat("?") {
            return Ok(condition);
        }
        let condition = self.truth(condition)?;
        let [if_true, if_false] = self.branches(&condition);
        self.unassigned = if_true;
        let first = self.value()?;
        let after_first = self.branches(&first);
        self.reader.expect(":")?;
        self.unassigned = if_false;
        let second = self.nested(Self::conditional)?;
        let after_second = self.branches(&second);
        let branches = [0, 1].map(|truth| after_first[truth] | after_second[truth]);
        self.unassigned = branches[0] | branches[1];
        let (ty, span) = (self.common_type(&first, &second), condition.span.to(second.span));
        let (first, second) = (self.assigned(first, &ty)?, self.assigned(second, &ty)?);
        let constants = condition.constant.zip(first.constant.zip(second.constant));
        let constant =
            constants.map(|(truth, (first, second))| if truth == Value::Bool(true) { first } else { second });
        let expr = Expr::Choice(Box::new([condition.expr, first.expr, second.expr]));
        Ok(self.folded(Typed { branches: Some(branches), ..Typed::new(expr, ty, span) }, constant))
    }

    /// Reads operators that bind more tightly than `floor`.
    fn binary(&mut self, floor: u8) -> Outcome<Typed> {
        let mut left = self.unary()?;
        loop {
            let (mark, length) = self.reader.operator();
            let Some((precedence, operator)) = infix(mark).filter(|(precedence, _)| *precedence > floor) else {
                return Ok(left);
            };
            self.reader.at += length;
            self.lengthen()?;
            left = match operator {
                None if mark == "instanceof" => self.instance_test(left)?,
                None => self.logical(left, mark == "&&", precedence)?,
                Some(operator) => {
                    let right = self.nested(|body| body.binary(precedence))?;
                    self.operation(operator, mark, left, right)?
                }
            };
        }
    }

    fn logical(&mut self, left: Typed, is_and: bool, precedence: u8) -> Outcome<Typed> {
        let left = self.truth(left)?;
        let (goes_on, decides) = (usize::from(!is_and), usize::from(is_and));
        let after_left = self.branches(&left);
        self.unassigned = after_left[goes_on];
        let right = self.nested(|body| body.binary(precedence))?;
        let right = self.truth(right)?;
        let mut branches = self.branches(&right);
        branches[decides] |= after_left[decides];
        self.unassigned = branches[0] | branches[1];
        let constant = left.constant.zip(right.constant).map(|(a, b)| if a == Value::Bool(is_and) { b } else { a });
        let (span, pair) = (left.span.to(right.span), Box::new([left.expr, right.expr]));
        let expr = if is_and { Expr::And(pair) } else { Expr::Or(pair) };
        Ok(self.folded(Typed { branches: Some(branches), ..Typed::new(expr, Type::Boolean, span) }, constant))
    }

    fn instance_test(&mut self, value: Typed) -> Outcome<Typed> {
        self.reader.eat("final");
        let ty = self.read_type()?;
        let span = self.reader.since(value.span);
        if self.reader.token().kind == Kind::Word {
            return Err(unsupported("`instanceof` with a new variable", span));
        }
        let expr = match value.ty.is_reference() && self.outline.widens(&value.ty, &ty) {
            true => Expr::Binary(Operator::IsNot, Box::new([value.expr, Expr::Constant(Value::Null)])),
            false => Expr::Native(&runtime::IS_INSTANCE, vec![value.expr, self.tested_class(&value.ty, &ty, span)?]),
        };
        Ok(Typed::new(expr, Type::Boolean, span))
    }

    /// The type that both sides of an operator are converted to.
    fn operand_type(&self, operator: Operator, mark: &str, [a, b]: [&Type; 2], span: Span) -> Outcome<Type> {
        use Operator::{Add, BitAnd, BitOr, BitXor, Equal, NotEqual, ShiftLeft, ShiftRight, ShiftRightUnsigned};
        let promoted = a.numeric().zip(b.numeric()).map(|(a, b)| a.max(b).max(Numeric::Int));
        let whole = promoted.filter(|numeric| *numeric <= Numeric::Long);
        let are_truths = a.unboxed() == Type::Boolean && b.unboxed() == Type::Boolean;
        let ty = match operator {
            _ if *a == Type::Void || *b == Type::Void => return Err(no_value(span)),
            Add if *a == TEXT || *b == TEXT => Some(TEXT),
            Equal | NotEqual if a.is_reference() && b.is_reference() => {
                [(a, b), (b, a)].into_iter().find(|(from, to)| self.outline.widens(from, to)).map(|(_, to)| to.clone())
            }
            Equal | NotEqual if [a, b].contains(&&ANY) => {
                return Err(unsupported("`==` on an `Object` and a number", span));
            }
            Equal | NotEqual | BitAnd | BitOr | BitXor if are_truths => Some(Type::Boolean),
            BitAnd | BitOr | BitXor => whole.map(Type::Number),
            ShiftLeft | ShiftRight | ShiftRightUnsigned => {
                whole.and(a.numeric()).map(|a| Type::Number(a.max(Numeric::Int)))
            }
            _ => promoted.map(Type::Number),
        };
        ty.ok_or_else(|| self.misfit(mark, &[a, b], span))
    }

    fn misfit(&self, mark: &str, types: &[&Type], span: Span) -> Box<ScriptError> {
        let names: Vec<String> = types.iter().map(|ty| self.describe(ty)).collect();
        let error = ScriptError::compile(span, format!("`{mark}` does not work on {}.", names.join(" and ")));
        match (mark, types) {
            ("<" | "<=" | ">" | ">=", [Type::Boolean, _]) => {
                error.fix("Write two comparisons, with `&&` between them.")
            }
            ("^", _) => error.fix("For a square, multiply the number by itself."),
            _ => error,
        }
    }

    fn operation(&mut self, operator: Operator, mark: &str, left: Typed, right: Typed) -> Outcome<Typed> {
        let span = left.span.to(right.span);
        let shared = self.operand_type(operator, mark, [&left.ty, &right.ty], span)?;
        let is_comparison = matches!(infix(mark), Some((6 | 7, _)));
        let [left, right] =
            [left, right].map(|side| if shared.is_primitive() { self.converted(side, &shared) } else { side });
        let operator = match operator {
            Operator::Equal if shared.is_reference() => Operator::Is,
            Operator::NotEqual if shared.is_reference() => Operator::IsNot,
            other => other,
        };
        let constant = left.constant.zip(right.constant).and_then(|(a, b)| match operator {
            Operator::Is | Operator::IsNot => Some(Value::Bool((a == b) == (operator == Operator::Is))),
            _ if shared == TEXT => self.joined([a, b]),
            _ => arithmetic::apply(operator, a, b).ok(),
        });
        let expr = Expr::Binary(operator, Box::new([left.expr, right.expr]));
        // Only the folded text is the same object as an equal literal.
        let expr = constant.filter(|_| shared == TEXT).map_or(expr, Expr::Constant);
        Ok(self.folded(Typed::new(expr, if is_comparison { Type::Boolean } else { shared }, span), constant))
    }

    fn joined(&mut self, parts: [Value; 2]) -> Option<Value> {
        let symbols = &mut self.linker.symbols;
        let mut text = String::new();
        for part in parts {
            match part {
                Value::Literal(symbol) if symbols.text(symbol).len() <= MOST_CONSTANT_TEXT / 2 => {
                    text += symbols.text(symbol)
                }
                _ => text += &arithmetic::spell(part)?,
            }
        }
        Some(Value::Literal(symbols.intern(&text)))
    }

    fn unary(&mut self) -> Outcome<Typed> {
        let first = self.reader.token();
        if self.is_at_cast() {
            self.reader.take();
            let ty = self.read_type()?;
            self.reader.take();
            let value = self.nested(Self::unary)?;
            return self.cast(value, ty, self.reader.since(first.span));
        }
        if !matches!(first.text, "+" | "-" | "~" | "!" | "++" | "--") {
            return self.postfix();
        }
        self.reader.take();
        let value = self.nested(Self::unary)?;
        let span = first.span.to(value.span);
        let (operator, factor) = match (first.text, value.ty.numeric()) {
            ("++" | "--", _) => return self.step(value, first.text, false, span),
            ("!", _) => {
                let value = self.truth(value)?;
                let [if_true, if_false] = self.branches(&value);
                let constant = value.constant.map(|truth| Value::Bool(truth == Value::Bool(false)));
                let typed = Typed::new(Expr::Not(Box::new(value.expr)), Type::Boolean, span);
                return Ok(self.folded(Typed { branches: Some([if_false, if_true]), ..typed }, constant));
            }
            // Multiplying is exact, and gets the sign of zero right.
            ("+", Some(_)) => (Operator::Multiply, 1),
            ("-", Some(_)) => (Operator::Multiply, -1),
            ("~", Some(Numeric::Char | Numeric::Int | Numeric::Long)) => (Operator::BitXor, -1),
            _ => return Err(self.misfit(first.text, &[&value.ty], span)),
        };
        self.operation(operator, first.text, Typed::constant(Value::Int(factor), INT, first.span), value)
    }

    fn is_at_cast(&self) -> bool {
        let inner = self.reader.moved_to(self.reader.at + 1);
        let Some(close) = self.reader.is("(").then(|| inner.after_type()).flatten().filter(|after| after.is(")"))
        else {
            return false;
        };
        let next = close.ahead(1);
        let starts_operand = !matches!(next.kind, Kind::Mark | Kind::End) && next.text != "instanceof";
        is_among(inner.text(), PRIMITIVES) || starts_operand || matches!(next.text, "(" | "!" | "~")
    }
}
