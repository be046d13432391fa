//! Literals, variables, fields, items and arrays.

use std::rc::Rc;

use super::body::{Body, Form, Typed, unsupported};
use super::lexer::{Kind, Origin, Token, is_among};
use super::modifiers::Modifiers;
use super::outline::{ClassIndex, FieldIndex};
use super::types::{INT, OBJECT, TEXT, Type, unsupported_name};
use super::{literal, runtime};
use crate::script::ir::{Expr, Slot};
use crate::script::{Outcome, ScriptError, Span, Value};

impl<'a> Body<'_, 'a> {
    pub fn postfix(&mut self) -> Outcome<Typed> {
        let mut left = self.primary()?;
        loop {
            let mark = self.reader.token();
            left = match mark.text {
                "." => self.member(left)?,
                "[" => self.item(left)?,
                "++" | "--" => {
                    let span = left.span.to(self.reader.take().span);
                    self.step(left, mark.text, true, span)?
                }
                "::" => return Err(unsupported("`::`", mark.span)),
                _ => return Ok(left),
            };
            self.lengthen()?;
        }
    }

    fn primary(&mut self) -> Outcome<Typed> {
        let first = self.reader.token();
        if self.reader.moved_to(first.partner.max(self.reader.at)).ahead(1).text == "->" {
            return Err(unsupported("a lambda", first.span));
        }
        let is_call = self.reader.ahead(1).text == "(";
        match (first.kind, first.text) {
            (Kind::Word, _) if is_call => self.plain_call(),
            (Kind::Word, _) => self.name(),
            (Kind::Number | Kind::Quoted, _) | (_, "true" | "false" | "null") => {
                self.literal().map_err(|error| error.at(first.span))
            }
            (_, "(") => {
                self.reader.take();
                let inner = self.value()?;
                self.reader.expect(")")?;
                let form = if inner.form == Form::Statement { Form::Value } else { inner.form };
                Ok(Typed { span: self.reader.since(first.span), form, ..inner })
            }
            (_, "new") => self.creation(),
            (_, "this" | "super") if is_call => Err(ScriptError::compile(
                first.span,
                format!("`{}(…)` can only come first in a constructor.", first.text),
            )),
            (_, "this") => self.this(self.class, self.reader.token()).inspect(|_| self.reader.at += 1),
            (_, "super") => self.inherited_member(),
            (_, "int" | "float") if is_call && self.outline.is_processing() => self.plain_call(),
            (_, "boolean" | "byte" | "char") if is_call && self.outline.is_processing() => Err(unsupported_name(first)),
            (_, "switch") => Err(unsupported("a `switch` that gives a value", first.span)),
            _ => Err(self.reader.wanted("A value")),
        }
    }

    fn literal(&mut self) -> Outcome<Typed> {
        let is_negated = self.reader.previous().text == "-";
        let Token { kind, text, span, origin, .. } = *self.reader.take();
        let value = match text {
            "null" => return Ok(Typed::new(Expr::Constant(Value::Null), Type::Null, span)),
            "true" | "false" => return Ok(Typed::constant(Value::Bool(text == "true"), Type::Boolean, span)),
            _ if kind == Kind::Number => {
                literal::number(text, self.outline.is_processing() && origin != Origin::Library, is_negated)?
            }
            _ => match &*literal::unquoted(text)? {
                units if text.starts_with('"') => {
                    Value::Literal(self.linker.symbols.intern(&runtime::from_units(units)?))
                }
                [unit] => Value::Char(*unit),
                _ => {
                    return Err(
                        ScriptError::compile(span, "Single quotes hold one character.").fix("Use `\"` for a text.")
                    );
                }
            },
        };
        Ok(Typed::constant(value, value.numeric().map_or(TEXT, Type::Number), span))
    }

    /// The instance of `scope` that the code is running in, which `user` needs.
    pub fn this(&self, scope: ClassIndex, user: &Token<'a>) -> Outcome<Typed> {
        if scope == self.outline.sketch {
            return Err(unsupported_name(user));
        }
        self.require_instance(scope, user)?;
        if scope != self.class {
            return Err(unsupported(
                &format!("an inner class that uses its outer object's `{}`", user.text),
                user.span,
            ));
        }
        Ok(Typed::new(Expr::Local(0), Type::Class(scope, None), user.span))
    }

    pub fn require_instance(&self, scope: ClassIndex, user: &Token<'a>) -> Outcome<()> {
        let mut inner = self.outline.scopes(self.class).take_while(|class| *class != scope);
        if self.is_static || inner.any(|class| self.outline.classes[class].modifiers.is_static) {
            return Err(needs_an_object(user));
        }
        Ok(())
    }

    /// In Processing, what is `static` cannot use the sketch's own variables, functions and classes.
    pub fn require_sketch(&self, used: Modifiers, name: &Token<'a>) -> Outcome<()> {
        let is_in_static = |class: ClassIndex| self.outline.classes[class].modifiers.is_static;
        let is_outside = || self.is_written_static || self.outline.scopes(self.class).any(is_in_static);
        if used.needs_sketch && name.origin == Origin::Student && is_outside() {
            let what = format!("`{}` is not `static`, so code that is `static` cannot use it.", name.text);
            return Err(
                ScriptError::compile(name.span, what).fix("Remove `static` from this function, variable or class.")
            );
        }
        Ok(())
    }

    /// A variable, or a class with the member after it.
    fn name(&mut self) -> Outcome<Typed> {
        let (outline, start) = (self.outline, self.reader);
        let name = self.reader.take();
        if let Some(slot) = self.locals.iter().position(|local| local.name == name.text) {
            return self.local(slot, name);
        }
        if let Some((scope, index)) = outline.field_around(self.class, name.text) {
            let field = &outline.fields[index];
            outline.require_access(&field.head, [field.owner, scope, self.class], name.span)?;
            self.require_sketch(field.head.modifiers, name)?;
            let is_static = field.head.modifiers.is_static;
            let is_later = |own: FieldIndex| own <= index && outline.fields[own].head.modifiers.is_static == is_static;
            if self.field.is_some_and(is_later)
                && field.owner == self.class
                && !self.reader.is("=")
                && !self.is_given(index)
            {
                let what = format!("`{}` is used before it is declared.", name.text);
                return Err(ScriptError::compile(name.span, what).fix("Move its declaration up."));
            }
            if is_static {
                return self.field(None, index, name.span);
            }
            self.require_instance(scope, name)?;
            let owner = if self.constant_of(index).is_some() { None } else { Some(self.this(scope, name)?.expr) };
            return self.field(owner, index, name.span);
        }
        self.reader = start;
        let Some(class) = outline.read_class(&mut self.reader, self.class) else {
            return Err(self.not_known(start));
        };
        if self.reader.is("::") || is_among(self.reader.ahead(1).text, "class this super <") {
            return Err(unsupported("this use of a class", name.span));
        }
        if !self.reader.eat(".") {
            return Err(ScriptError::compile(name.span, format!("`{}` is a class, not a value.", name.text)));
        }
        self.member_of(None, class, name.span)
    }

    /// Whether a field and the code that is being read come from different texts, which have no order.
    fn is_given(&self, field: FieldIndex) -> bool {
        self.outline.fields[field].head.name.origin != self.reader.token().origin
    }

    fn local(&mut self, slot: usize, name: &Token<'a>) -> Outcome<Typed> {
        let local = &self.locals[slot];
        if self.unassigned & (1 << slot) != 0 && !self.reader.is("=") {
            return Err(no_value_yet(name.text, name.span));
        }
        let expr = local.constant.map_or(Expr::Local(slot as Slot), Expr::Constant);
        let form = if local.is_final { Form::Final } else { Form::Variable };
        self.operand(Typed { form, constant: local.constant, ..Typed::new(expr, local.ty.clone(), name.span) })
    }

    /// `owner` is `None` for a field that is static or constant and is reached by its name alone.
    fn field(&mut self, owner: Option<Expr>, index: FieldIndex, span: Span) -> Outcome<Typed> {
        let field = &self.outline.fields[index];
        self.outline.require(&field.head.ty, span)?;
        let constant = if owner.is_none() { self.constant_of(index) } else { None };
        let is_own = matches!(owner, Some(Expr::Local(0))) && self.is_constructor && field.owner == self.class;
        let blank = self.blanks.iter().find(|blank| is_own && blank.2 == field.head.name.text);
        let is_blank = blank.is_some_and(|blank| self.unassigned & (1 << blank.1) != 0);
        if is_blank && !self.reader.is("=") {
            return Err(no_value_yet(field.head.name.text, span));
        }
        // Where a `final` field gets its value is not followed through blocks, nor past what is not understood.
        let is_untracked = self.has_gaps || !self.outline.classes[self.class].blocks.is_empty();
        let may_be_set = is_blank || is_own && is_untracked && field.initialiser.is_none();
        let form = if field.head.modifiers.is_final && !may_be_set { Form::Final } else { Form::Variable };
        let expr = match (constant, owner) {
            (Some(constant), _) => Expr::Constant(constant),
            (_, Some(owner)) if !field.head.modifiers.is_static => {
                Expr::Field(Box::new(owner), self.linker.field_name(index))
            }
            (_, Some(owner)) if !is_variable(&owner) => return Err(unsupported("a static field of a result", span)),
            _ => Expr::Global(self.linker.global(index)),
        };
        self.operand(Typed { form, constant, ..Typed::new(expr, field.head.ty.clone(), span) })
    }

    fn member(&mut self, owner: Typed) -> Outcome<Typed> {
        self.reader.take();
        let span = owner.span;
        match owner.ty {
            _ if self.reader.is("new") || self.reader.is("<") => {
                Err(unsupported(&format!("`.{}`", self.reader.text()), span))
            }
            Type::Class(class, _) => self.member_of(Some(owner), class, span),
            Type::Array(_) if self.reader.ahead(1).text != "(" && self.reader.eat("length") => {
                let length = Typed::new(Expr::Native(&runtime::LENGTH, vec![owner.expr]), INT, self.reader.since(span));
                self.operand(Typed { form: Form::Final, ..length })
            }
            Type::Array(_) if is_among(self.reader.text(), "clone equals toString hashCode getClass") => {
                Err(unsupported_name(self.reader.token()))
            }
            _ => {
                let name = self.reader.name()?;
                let error = ScriptError::compile(
                    name.span,
                    format!("Type {} has no `{}`.", self.describe(&owner.ty), name.text),
                );
                Err(if owner.ty.is_primitive() || owner.ty == Type::Void {
                    error
                } else {
                    error.fix("An array has `.length`, with no brackets, and `[…]`.")
                })
            }
        }
    }

    /// Reads what follows the `.` after an object, or after a class if there is no `owner`.
    fn member_of(&mut self, owner: Option<Typed>, class: ClassIndex, start: Span) -> Outcome<Typed> {
        let name = self.reader.name()?;
        if self.reader.is("(") {
            return self.method_call(owner, class, name, start);
        }
        let index = self.outline.field_in(class, name.text).ok_or_else(|| self.no_member(class, name, false))?;
        let field = &self.outline.fields[index];
        self.outline.require_access(&field.head, [field.owner, class, self.class], name.span)?;
        if owner.is_none() && !field.head.modifiers.is_static {
            return Err(needs_an_object(name));
        }
        self.field(owner.map(|owner| owner.expr), index, self.reader.since(start))
    }

    fn inherited_member(&mut self) -> Outcome<Typed> {
        let keyword = self.reader.take();
        let this = self.this(self.class, keyword)?;
        let base = self.outline.classes[self.class].base.unwrap_or(OBJECT);
        self.reader.expect(".")?;
        self.member_of(Some(this), base, keyword.span)
    }

    fn item(&mut self, array: Typed) -> Outcome<Typed> {
        let Type::Array(item) = array.ty else {
            let what = format!("Only an array has `[…]`, and this is of type {}.", self.describe(&array.ty));
            return Err(ScriptError::compile(array.span, what).fix("For a list's item, write `.get(…)`."));
        };
        let expr = Expr::Index(Box::new([array.expr, self.index()?]));
        self.operand(Typed {
            form: Form::Variable,
            ..Typed::new(expr, Rc::unwrap_or_clone(item), self.reader.since(array.span))
        })
    }

    /// What follows the `=` of a declaration: an expression, or an array's items in braces.
    pub fn initialiser(&mut self, ty: &Type) -> Outcome<Typed> {
        let start = self.reader.token().span;
        self.outline.require(ty, start)?;
        let Some(item) = (if let Type::Array(item) = ty { self.reader.eat("{").then_some(item) } else { None }) else {
            let value = self.expression()?;
            return self.assigned(value, ty);
        };
        let mut items = Vec::new();
        while !self.reader.eat("}") {
            items.push(self.nested(|body| body.initialiser(item))?.expr);
            if !self.reader.is("}") {
                self.reader.expect(",")?;
            }
        }
        Ok(Typed::new(Expr::Sequence(&runtime::ARRAY, items), ty.clone(), self.reader.since(start)))
    }

    /// Reads what follows the type in `new int[…]` or `new int[] {…}`.
    pub fn array(&mut self, ty: Type, start: Span) -> Outcome<Typed> {
        if matches!(ty, Type::Array(_)) {
            if !self.reader.is("{") {
                return Err(ScriptError::compile(start, "A new array needs a size, or its items in `{…}`."));
            }
            return self.initialiser(&ty).map(|array| Typed { span: start.to(array.span), ..array });
        }
        let mut sizes = Vec::new();
        while self.reader.is("[") && self.reader.ahead(1).text != "]" {
            sizes.push(self.index()?);
        }
        let (dimensions, item) = (sizes.len(), ty.in_arrays(self.reader.dimensions()));
        sizes.insert(0, Expr::Constant(item.default_value()));
        let ty = item.in_arrays(dimensions);
        self.outline.require(&ty, start)?;
        Ok(Typed::new(Expr::Native(&runtime::NEW_ARRAY, sizes), ty, self.reader.since(start)))
    }
}

/// Whether it only reads a variable, so that it may be left out before a static member.
pub fn is_variable(expr: &Expr) -> bool {
    match expr {
        Expr::Noted(_, _, inner) => is_variable(inner),
        Expr::Field(owner, _) => matches!(**owner, Expr::Local(0)),
        _ => matches!(expr, Expr::Local(_) | Expr::Global(_) | Expr::Constant(_)),
    }
}

fn no_value_yet(name: &str, span: Span) -> Box<ScriptError> {
    ScriptError::compile(span, format!("`{name}` may not have a value yet.")).fix("Give it one where it is declared.")
}

pub fn needs_an_object(member: &Token<'_>) -> Box<ScriptError> {
    ScriptError::compile(member.span, format!("`{}` belongs to an object, and there is none here.", member.text))
        .fix("Put an object and a `.` before it, or check where you wrote `static`.")
}
