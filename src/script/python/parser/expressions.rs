//! Operators by their precedence, and calls, fields and items.

use std::collections::BTreeSet;

use super::Parser;
use crate::script::ir::{Call, Expr, Operator};
use crate::script::python::lexer::Kind;
use crate::script::python::runtime::{SLICE, syntax};
use crate::script::python::tree::{NONE, assign, is_starred, tuple, unnoted};
use crate::script::{Outcome, Role, ScriptError, Span, Value};

const OR: u8 = 1;
const AND: u8 = 2;
const NOT: u8 = 3;
const COMPARISON: u8 = 4;
const BIT_OR: u8 = 5;
const SIGN: u8 = 11;

/// An arithmetic operator, and how tightly it binds.
pub fn arithmetic(sign: &str) -> Option<(Operator, u8)> {
    Some(match sign {
        "|" => (Operator::BitOr, BIT_OR),
        "^" => (Operator::BitXor, 6),
        "&" => (Operator::BitAnd, 7),
        "<<" => (Operator::ShiftLeft, 8),
        ">>" => (Operator::ShiftRight, 8),
        "+" => (Operator::Add, 9),
        "-" => (Operator::Subtract, 9),
        "*" | "@" => (Operator::Multiply, 10),
        "/" => (Operator::Divide, 10),
        "//" => (Operator::FloorDivide, 10),
        "%" => (Operator::Remainder, 10),
        "**" => (Operator::Power, 12),
        _ => return None,
    })
}

/// How many more brackets are open after a token.
pub fn bracket(token: &str) -> i32 {
    i32::from(matches!(token, "(" | "[" | "{")) - i32::from(matches!(token, ")" | "]" | "}"))
}

impl Parser<'_> {
    pub(super) fn starts_expression(&self) -> bool {
        let token = self.peek();
        matches!(token.kind, Kind::Name | Kind::Number | Kind::Text)
            || matches!(token.text, "(" | "[" | "{" | "-" | "+" | "~" | "*" | "...")
            || matches!(token.text, "not" | "lambda" | "await" | "None" | "True" | "False")
    }

    /// One expression, or a tuple with no brackets.
    pub(super) fn expressions(&mut self) -> Outcome<Expr> {
        let start = self.peek().span;
        if self.eat("yield") {
            self.scope.is_generator = true;
            if self.eat("from") || self.starts_expression() {
                self.nested(Self::expressions)?;
            }
            return self.unsupported(start, "`yield`");
        }
        self.list_of(Self::expression)
    }

    /// The targets of a `for` or a `del`, which stop short of `in`.
    pub(super) fn targets(&mut self) -> Outcome<Expr> {
        self.list_of(|parser| parser.operand(BIT_OR))
    }

    fn list_of(&mut self, item: fn(&mut Self) -> Outcome<Expr>) -> Outcome<Expr> {
        let first = self.starred(item)?;
        if !self.is(",") {
            return self.alone(first);
        }
        let mut items = vec![first];
        while self.eat(",") && self.starts_expression() {
            items.push(self.starred(item)?);
        }
        Ok(tuple(items))
    }

    pub(super) fn starred(&mut self, item: fn(&mut Self) -> Outcome<Expr>) -> Outcome<Expr> {
        if self.eat("*") { Ok(Expr::Native(&syntax::STARRED, vec![item(self)?])) } else { item(self) }
    }

    /// Refuses a `*` before a value that has just been read, and is not one of several.
    pub(super) fn alone(&self, value: Expr) -> Outcome<Expr> {
        if is_starred(&value) {
            let error =
                ScriptError::compile(self.tokens[self.place - 1].span, "This has a `*` with nothing before it.");
            return Err(error.fix("Put a value before the `*`, or delete it."));
        }
        Ok(value)
    }

    /// An expression, in a place where `name := value` may be.
    pub(super) fn named(&mut self) -> Outcome<Expr> {
        if self.ahead(1).text != ":=" {
            return self.expression();
        }
        let target = self.bound_name()?;
        self.advance();
        Ok(assign(target, self.expression()?))
    }

    pub(super) fn expression(&mut self) -> Outcome<Expr> {
        self.nested(|parser| {
            if parser.is("lambda") {
                return parser.lambda();
            }
            let value = parser.operators(OR)?;
            if !parser.eat("if") {
                return Ok(value);
            }
            parser.deepen()?;
            let condition = parser.disjunction()?;
            parser.expect("else")?;
            Ok(Expr::Choice(Box::new([condition, value, parser.expression()?])))
        })
    }

    pub(super) fn disjunction(&mut self) -> Outcome<Expr> {
        self.operand(OR)
    }

    fn operand(&mut self, loosest: u8) -> Outcome<Expr> {
        self.nested(|parser| parser.operators(loosest))
    }

    fn operators(&mut self, loosest: u8) -> Outcome<Expr> {
        let mut left = self.prefixed(loosest)?;
        loop {
            let sign = self.peek();
            left = if loosest <= OR && self.eat("or") {
                Expr::Or(Box::new([left, self.operand(AND)?]))
            } else if loosest <= AND && self.eat("and") {
                Expr::And(Box::new([left, self.operand(NOT)?]))
            } else if let Some((operator, level)) = arithmetic(sign.text).filter(|(_, level)| *level >= loosest) {
                self.advance();
                let right = self.operand((level + 1).min(SIGN))?;
                match sign.text {
                    "@" => self.unsupported(sign.span, "`@`")?,
                    _ => Expr::Binary(operator, Box::new([left, right])),
                }
            } else if loosest <= COMPARISON
                && let Some(operator) = self.comparison()
            {
                self.comparisons(left, operator)?
            } else {
                return Ok(left);
            };
            self.deepen()?;
        }
    }

    fn comparison(&mut self) -> Option<Operator> {
        let (operator, tokens) = match (self.peek().text, self.ahead(1).text) {
            ("<", _) => (Operator::Less, 1),
            ("<=", _) => (Operator::LessOrEqual, 1),
            (">", _) => (Operator::Greater, 1),
            (">=", _) => (Operator::GreaterOrEqual, 1),
            ("==", _) => (Operator::Equal, 1),
            ("!=", _) => (Operator::NotEqual, 1),
            ("is", "not") => (Operator::IsNot, 2),
            ("is", _) => (Operator::Is, 1),
            ("not", "in") => (Operator::NotIn, 2),
            ("in", _) => (Operator::In, 1),
            _ => return None,
        };
        self.place += tokens;
        Some(operator)
    }

    fn comparisons(&mut self, first: Expr, operator: Operator) -> Outcome<Expr> {
        let second = self.operand(BIT_OR)?;
        let mut rest = Vec::new();
        while let Some(operator) = self.comparison() {
            rest.push((operator, self.operand(BIT_OR)?));
        }
        if rest.is_empty() {
            return Ok(Expr::Binary(operator, Box::new([first, second])));
        }
        rest.insert(0, (operator, second));
        Ok(Expr::Chain(Box::new(first), rest))
    }

    fn prefixed(&mut self, loosest: u8) -> Outcome<Expr> {
        let sign = self.peek();
        if loosest <= NOT && self.eat("not") {
            return Ok(Expr::Not(Box::new(self.operand(NOT)?)));
        }
        if !matches!(sign.text, "-" | "+" | "~" | "await") {
            return self.postfixed();
        }
        self.advance();
        Ok(match (sign.text, self.operand(SIGN)?) {
            ("-", Expr::Constant(Value::Long(whole))) => Expr::Constant(Value::Long(-whole)),
            ("-", Expr::Constant(Value::Double(number))) => Expr::Constant(Value::Double(-number)),
            ("-", operand) => Expr::Native(&syntax::NEGATIVE, vec![operand]),
            ("+", operand) => Expr::Native(&syntax::POSITIVE, vec![operand]),
            ("~", operand) => Expr::Native(&syntax::INVERSE, vec![operand]),
            _ => self.unsupported(sign.span, "`await`")?,
        })
    }

    fn postfixed(&mut self) -> Outcome<Expr> {
        let start = self.peek().span;
        let mut value = self.atom()?;
        loop {
            value = if self.eat(".") {
                let name = self.name()?;
                Expr::Field(Box::new(value), self.symbol(name))
            } else if self.is("(") {
                self.call(unnoted(value))?
            } else if self.eat("[") {
                let index = self.subscripts()?;
                Expr::Index(Box::new([value, index]))
            } else {
                return Ok(value);
            };
            value = self.noted(Role::Operand, start, value);
            self.deepen()?;
        }
    }

    fn subscripts(&mut self) -> Outcome<Expr> {
        let mut index = self.subscript()?;
        if self.is(",") {
            let mut items = vec![index];
            while self.eat(",") && !self.is("]") {
                items.push(self.subscript()?);
            }
            index = tuple(items);
        }
        self.expect("]")?;
        Ok(index)
    }

    fn subscript(&mut self) -> Outcome<Expr> {
        let first = if self.is(":") { NONE } else { self.starred(Self::named)? };
        if !self.is(":") {
            return Ok(first);
        }
        let mut bounds = vec![self.alone(first)?];
        for _ in 0..2 {
            bounds.push(if self.eat(":") && self.starts_expression() { self.expression()? } else { NONE });
        }
        Ok(Expr::Sequence(&SLICE, bounds))
    }

    /// An argument, and whether it is a generator expression, which the builtin `consumer` will use up.
    fn argument(&mut self, consumer: &str) -> Outcome<(Expr, bool)> {
        let start = self.peek().span;
        if self.is("(") && !consumer.is_empty() && self.is_bracketed_generator() {
            self.advance();
            let element = self.named()?;
            let generator = self.generator(consumer, element)?;
            self.expect(")")?;
            return Ok((generator, true));
        }
        let argument = self.named()?;
        if !self.starts_comprehension() {
            return Ok((argument, false));
        }
        let generator = self.generator(consumer, argument)?;
        if !self.is(")") || consumer.is_empty() {
            let error = ScriptError::compile(self.since(start), "This `for` needs brackets of its own.");
            return Err(error.fix("Put `[` and `]` around it and its value."));
        }
        Ok((generator, true))
    }

    /// Whether the bracket that opens here holds a generator expression, and is the whole of an argument.
    fn is_bracketed_generator(&self) -> bool {
        let (mut open, mut has_for) = (0, false);
        for (count, token) in self.tokens[self.place..].iter().enumerate() {
            open += bracket(token.text);
            has_for |= open == 1 && token.text == "for";
            if open == 0 {
                return has_for && matches!(self.ahead(count + 1).text, "," | ")");
            }
        }
        false
    }

    /// The arguments of a call, from its opening bracket.
    pub(super) fn call(&mut self, callee: Expr) -> Outcome<Expr> {
        let name = self.tokens[self.place - 1].text;
        self.expect("(")?;
        if let ("super", Expr::Global(_), Some(method)) = (name, &callee, self.scope.method)
            && self.eat(")")
        {
            return Ok(Expr::Native(&syntax::SUPER, method.map(Expr::Global).into()));
        }
        let mut call = Call { callee, arguments: Vec::new(), keywords: Vec::new() };
        let (mut keywords, mut star) = (BTreeSet::new(), None::<Span>);
        while !self.is(")") {
            let start = self.peek().span;
            if self.is("*") && keywords.is_empty() && star.is_none() {
                call.arguments.push(self.starred(Self::expression)?);
            } else if self.eat("*") || self.eat("**") {
                star = Some(start);
                self.expression()?;
            } else if self.peek().kind == Kind::Name && self.ahead(1).text == "=" {
                let keyword = self.name()?;
                if !keywords.insert(keyword) {
                    return Err(ScriptError::compile(start, format!("This call gives `{keyword}` twice.")));
                }
                self.advance();
                call.keywords.push(self.symbol(keyword));
                call.arguments.push(self.expression()?);
            } else if !keywords.is_empty() {
                let error = ScriptError::compile(start, "A value with no name comes after one with a name.");
                return Err(error.fix("Put the values with names last."));
            } else {
                let consumer = if call.arguments.is_empty() { name } else { "" };
                let (argument, is_generator) = self.argument(consumer)?;
                if is_generator {
                    call.callee = Expr::Native(&syntax::ONLY_BUILTIN, vec![call.callee]);
                }
                call.arguments.push(argument);
            }
            if !self.eat(",") {
                break;
            }
        }
        self.expect(")")?;
        match star {
            Some(star) => self.unsupported(star, "a call with `**`, or with `*` after a name"),
            None => Ok(Expr::Call(Box::new(call))),
        }
    }
}
