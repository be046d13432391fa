//! The state of the second pass over one function: its place, its variables and what is known of its flow.

use super::lexer::Token;
use super::link::Linker;
use super::outline::{ClassIndex, FieldIndex, Outline, repeated, too_many};
use super::reader::Reader;
use super::types::Type;
use crate::script::ir::{Action, Assignment, Expr, Slot, Statement};
use crate::script::{ErrorKind, MOST_NESTING, Outcome, Role, ScriptError, Span, Symbol, Value};

/// What one level of brackets or blocks adds to the depth. A link in a chain of operators or of `else if` adds 1.
const LEVEL: u32 = 5;
/// The parser's frames are large, and this keeps them within half of a browser's stack of 1 MB.
const MOST_DEPTH: u32 = 3 * MOST_NESTING;

/// A set of local variables, with a bit for each slot.
pub type Slots = u128;

pub struct Local<'a> {
    pub name: &'a str,
    pub ty: Type,
    pub is_final: bool,
    pub constant: Option<Value>,
}

/// A loop or a switch, with the variables that may be unassigned at its `break`s and `continue`s, if it has any.
#[derive(Default)]
pub struct Exits {
    pub is_loop: bool,
    pub breaks: Option<Slots>,
    pub continues: Option<Slots>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Value,
    Variable,
    Final,
    /// An assignment, a call or a `new`, which may stand alone.
    Statement,
}

/// An expression that has been checked.
pub struct Typed {
    pub expr: Expr,
    pub ty: Type,
    pub span: Span,
    pub form: Form,
    /// Its value, if it is a constant expression.
    pub constant: Option<Value>,
    /// The variables that may be unassigned when it is true and when it is false, if those differ.
    pub branches: Option<[Slots; 2]>,
}

impl Typed {
    pub fn new(expr: Expr, ty: Type, span: Span) -> Typed {
        Typed { expr, ty, span, form: Form::Value, constant: None, branches: None }
    }

    pub fn constant(value: Value, ty: Type, span: Span) -> Typed {
        Typed { constant: Some(value), ..Typed::new(Expr::Constant(value), ty, span) }
    }
}

pub struct Body<'l, 'a> {
    pub outline: &'a Outline<'a>,
    pub linker: &'l mut Linker<'a>,
    pub reader: Reader<'a>,
    pub class: ClassIndex,
    pub is_static: bool,
    /// Whether the student made this function or field `static`.
    pub is_written_static: bool,
    /// Whether this is a constructor or an initialiser block, which may give `final` fields their values.
    pub is_constructor: bool,
    /// The field whose initialiser this is.
    pub field: Option<FieldIndex>,
    /// In a constructor, each `final` field that it must set, with a slot that stands for it in `unassigned`.
    pub blanks: Vec<(Symbol, Slot, &'a str)>,
    pub result: Type,
    /// The variables in scope, by slot.
    pub locals: Vec<Local<'a>>,
    pub slots: u32,
    pub unassigned: Slots,
    pub is_reachable: bool,
    /// Whether a statement was passed over, so that code which seems unreachable may not be.
    pub has_gaps: bool,
    pub exits: Vec<Exits>,
    pub is_traced: bool,
    pub depth: u32,
    /// The greatest depth of the tree that the innermost [`Body::nested`] has built so far.
    deepest: u32,
}

impl<'l, 'a> Body<'l, 'a> {
    pub fn new(linker: &'l mut Linker<'a>, reader: Reader<'a>, class: ClassIndex, is_static: bool) -> Body<'l, 'a> {
        let this = Local { name: "this", ty: Type::Class(class, None), is_final: true, constant: None };
        Body {
            outline: linker.outline,
            linker,
            reader,
            class,
            is_static,
            is_written_static: false,
            is_constructor: false,
            field: None,
            blanks: vec![],
            result: Type::Void,
            locals: if is_static { vec![] } else { vec![this] },
            slots: u32::from(!is_static),
            unassigned: 0,
            is_reachable: true,
            has_gaps: false,
            exits: vec![],
            is_traced: false,
            depth: 0,
            deepest: 0,
        }
    }

    pub fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Outcome<T>) -> Outcome<T> {
        let (depth, deepest) = (self.depth, self.deepest);
        self.depth += LEVEL;
        self.deepest = self.depth;
        let outcome = self.lengthen().and_then(|()| read(self));
        (self.depth, self.deepest) = (depth, self.deepest.max(deepest));
        outcome
    }

    /// Counts one more node on top of what the innermost [`Body::nested`] has built.
    pub fn lengthen(&mut self) -> Outcome<()> {
        self.deepest += 1;
        if self.deepest <= MOST_DEPTH {
            return Ok(());
        }
        let error = ScriptError::new(ErrorKind::Limit, "This code is nested too deeply, or is too long a chain.");
        Err(error.fix("Split it into smaller parts.").at(self.reader.token().span))
    }

    /// A variable with an empty name only takes a slot.
    pub fn declare(&mut self, name: &Token<'a>, ty: Type, is_final: bool) -> Outcome<Slot> {
        if !name.text.is_empty() && self.locals.iter().any(|local| local.name == name.text) {
            return Err(repeated(name).fix("To change its value, leave out the type."));
        }
        if ty == Type::Void {
            return Err(ScriptError::compile(name.span, "A variable cannot be `void`."));
        }
        let slot = self.locals.len() as Slot;
        if slot == Slots::BITS {
            return Err(too_many("variables in one function", name));
        }
        self.locals.push(Local { name: name.text, ty, is_final, constant: None });
        self.slots = self.slots.max(slot + 1);
        self.unassigned &= !(1 << slot);
        Ok(slot)
    }

    pub fn read_type(&mut self) -> Outcome<Type> {
        let first = self.reader.token().span;
        self.reader.after_type().ok_or_else(|| self.reader.wanted("A type"))?;
        let ty = self.outline.read_type(&mut self.reader, self.class);
        self.outline.require(&ty, self.reader.since(first))?;
        Ok(ty)
    }

    /// The variables that may be unassigned after a condition that has just been read: if true, and if false.
    pub fn branches(&self, condition: &Typed) -> [Slots; 2] {
        match condition.constant {
            Some(Value::Bool(true)) => [self.unassigned, 0],
            Some(Value::Bool(false)) => [0, self.unassigned],
            _ => condition.branches.unwrap_or([self.unassigned; 2]),
        }
    }

    /// Starts a statement, or a part of a header, at the next token.
    pub fn begin(&mut self) -> Span {
        let span = self.reader.token().span;
        let mut traced = self.outline.source.traced.iter();
        self.is_traced = self.reader.is_student() && traced.any(|part| part.contains(&(span.start as usize)));
        span
    }

    pub fn placed(&self, action: Action, span: Span, is_traced: bool) -> Statement {
        Statement { action, span: self.reader.is_student().then_some(span), is_traced }
    }

    pub fn noted(&self, role: Role, span: Span, expr: Expr) -> Expr {
        if self.is_traced { Expr::Noted(role, span, Box::new(expr)) } else { expr }
    }

    /// Marks a variable, a field, an item or a call, for its value to be shown.
    pub fn operand(&self, typed: Typed) -> Outcome<Typed> {
        self.outline.require(&typed.ty, typed.span)?;
        let is_void = typed.ty == Type::Void;
        Ok(if is_void { typed } else { Typed { expr: self.noted(Role::Operand, typed.span, typed.expr), ..typed } })
    }

    /// Gives an expression its constant value, if it has one. A traced one is still worked out, to show its parts.
    pub fn folded(&self, typed: Typed, constant: Option<Value>) -> Typed {
        let expr = constant.filter(|_| !self.is_traced).map_or(typed.expr, Expr::Constant);
        Typed { expr, constant, ..typed }
    }

    pub fn describe(&self, ty: &Type) -> String {
        format!("`{}`", self.outline.describe(ty))
    }
}

/// A statement that is in nobody's text.
pub fn hidden(action: Action) -> Statement {
    Statement { action, span: None, is_traced: false }
}

pub fn store(target: Expr, value: Expr) -> Statement {
    hidden(Action::Evaluate(Expr::Assign(Box::new(Assignment { target, value, update: None, noted: None }))))
}

pub fn unsupported(feature: &str, span: Span) -> Box<ScriptError> {
    ScriptError::unsupported(feature).at(span)
}
