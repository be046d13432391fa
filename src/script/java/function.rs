//! Makes each kind of function: methods, constructors and initialisers.

use std::collections::{BTreeMap, BTreeSet};

use super::body::{Body, Typed, hidden, store};
use super::first_values::{self, Write};
use super::lexer::{Origin, Token};
use super::link::{Job, Linker};
use super::outline::{ClassIndex, Field, FieldIndex, MethodIndex};
use super::types::{LIST, OBJECT, TEXT, Type};
use super::{natives, runtime};
use crate::script::ir::{Action, Expr, Function, Slot, Statement};
use crate::script::{ErrorKind, Outcome, Parameter, ScriptError, Span, Value};

impl Linker<'_> {
    /// With `is_optional`, code that is wrong gives a function that fails.
    pub fn function(&mut self, job: Job, is_optional: bool) -> Outcome<Function> {
        let outline = self.outline;
        let (name, class, declared, is_static) = match job {
            Job::Method(index) | Job::WithReceiver(index) => {
                let method = &outline.methods[index];
                (
                    method.head.name,
                    method.owner,
                    &method.parameters[..],
                    method.head.modifiers.is_static && job == Job::Method(index),
                )
            }
            Job::Global(field) => (outline.fields[field].head.name, outline.fields[field].owner, &[][..], true),
            Job::Statics(class) => (&outline.tokens[outline.classes[class].place], class, &[][..], true),
            Job::Store(field, class, _) => (outline.fields[field].head.name, class, &[][..], false),
            Job::DefaultConstructor(class) | Job::Block(class, _) | Job::Bare(class) => {
                (&outline.tokens[outline.classes[class].place], class, &[][..], false)
            }
        };
        let mut parameters = Vec::new();
        if !is_static {
            parameters.push(Parameter { name: self.symbols.intern("this"), numeric: None, class: None });
        }
        for one in declared {
            let class = self.class_within(&one.ty).map(|class| self.define(class));
            parameters.push(Parameter { name: self.symbols.intern(one.name.text), numeric: one.ty.numeric(), class });
        }
        let mut body = Body::new(self, outline.reader(name.partner), class, is_static);
        let outcome = match job {
            Job::Method(method) => body.method(method),
            Job::WithReceiver(method) => {
                let arguments = (1..parameters.len() as Slot).map(Expr::Local).collect();
                Ok(vec![hidden(Action::Return(Expr::Direct(body.linker.reach(Job::Method(method)), arguments)))])
            }
            Job::DefaultConstructor(_) => body.default_constructor(),
            Job::Block(_, at) => body.initialiser_block(at),
            Job::Global(field) => body.global(field),
            Job::Statics(_) => Ok(body.statics()),
            Job::Store(field, _, at) => body.store_field(field, at),
            Job::Bare(_) => Ok(body.bare()),
        };
        let slots = body.slots.max(parameters.len() as u32);
        let body = outcome.or_else(|mut error| {
            if name.origin != Origin::Student {
                error.span = None;
                error.remedy = format!("The given `{}` needs it. {}", name.text, error.remedy).trim_end().to_owned();
            }
            let can_wait = is_optional || outline.source.is_lazy && error.kind == ErrorKind::Unsupported;
            if can_wait { Ok(vec![failure(error)]) } else { Err(error) }
        })?;
        Ok(Function { name: self.symbols.intern(name.text), parameters, slots, captured: vec![], body, height: 0 })
    }
}

fn failure(error: Box<ScriptError>) -> Statement {
    hidden(Action::Evaluate(Expr::Fail(error)))
}

impl Body<'_, '_> {
    fn method(&mut self, index: MethodIndex) -> Outcome<Vec<Statement>> {
        let (outline, method) = (self.outline, &self.outline.methods[index]);
        let head = &method.head;
        for declared in method.parameters.iter().chain([head]).filter(|_| !outline.source.is_lazy) {
            outline.require(&declared.ty, declared.written.token().span)?;
        }
        outline.check_override(index)?;
        for parameter in &method.parameters {
            self.declare(parameter.name, parameter.ty.clone(), parameter.modifiers.is_final)?;
        }
        self.is_written_static = head.modifiers.is_static && !head.modifiers.needs_sketch;
        self.reader = method.body.unwrap_or(self.reader);
        (self.result, self.is_constructor) = (head.ty.clone(), method.is_constructor);
        self.reader.expect("{")?;
        let mut out = if method.is_constructor { self.prologue()? } else { vec![] };
        self.statements(&mut out)?;
        self.reader.expect("}")?;
        if method.is_constructor {
            out.push(self.epilogue(head.name.span)?);
        } else if self.is_reachable && self.result != Type::Void {
            let error = ScriptError::compile(
                self.reader.previous().span,
                format!("`{}` can end without a `return`.", head.name.text),
            );
            return Err(error.fix(format!("Return a value of type {} at its end.", self.describe(&self.result))));
        }
        Ok(out)
    }

    fn default_constructor(&mut self) -> Outcome<Vec<Statement>> {
        if self.outline.extends(self.class, LIST) {
            return Ok(vec![hidden(Action::Return(Expr::Native(&natives::NEW_LIST, vec![])))]);
        }
        let mut out = self.prologue()?;
        out.push(self.epilogue(self.reader.token().span)?);
        Ok(out)
    }

    /// What a constructor does last, once it has set every `final` field.
    fn epilogue(&self, name: Span) -> Outcome<Statement> {
        let Some((.., field)) = self.blanks.iter().find(|(_, slot, _)| self.unassigned & (1 << slot) != 0) else {
            return Ok(hidden(Action::Return(Expr::Local(0))));
        };
        let error = ScriptError::compile(name, format!("`{field}` is `final`, and may never get a value."));
        Err(error.fix("Give it one where it is declared, or in every constructor."))
    }

    /// What a constructor does first: it calls another, and unless that is its own class's, runs the initialisers.
    fn prologue(&mut self) -> Outcome<Vec<Statement>> {
        let (outline, class) = (self.outline, &self.outline.classes[self.class]);
        let is_written = matches!(self.reader.text(), "this" | "super") && self.reader.ahead(1).text == "(";
        let (start, is_delegated) = (self.begin(), is_written && self.reader.is("this"));
        let called = if is_delegated { self.class } else { class.base.unwrap_or(OBJECT) };
        let mut name = *self.reader.token();
        name.text = outline.classes[called].name;
        let mut arguments = Vec::new();
        if is_written {
            self.reader.take();
            self.is_static = true;
            arguments = self.arguments()?;
            self.is_static = false;
            self.reader.expect(";")?;
        }
        let mut out = Vec::new();
        if called != OBJECT || !arguments.is_empty() {
            let call = Action::Evaluate(self.construct(called, Expr::Local(0), arguments, &name)?);
            out.push(if is_written {
                self.placed(call, self.reader.since(start), self.is_traced)
            } else {
                hidden(call)
            });
        }
        if !is_delegated {
            let mut jobs: BTreeMap<_, _> =
                class.blocks.iter().map(|block| (block.at, Job::Block(self.class, block.at))).collect();
            for field in outline.instance_fields(self.class) {
                let Field { head, initialiser, .. } = &outline.fields[field];
                if head.modifiers.is_final && initialiser.is_none() && class.blocks.is_empty() {
                    let slot = self.declare(&Token { text: "", ..*head.name }, Type::Null, true)?;
                    self.unassigned |= 1 << slot;
                    self.blanks.push((self.linker.field_name(field), slot, head.name.text));
                }
                jobs.extend(initialiser.map(|value| (value.at, Job::Store(field, self.class, value.at))));
            }
            out.extend(
                jobs.into_values()
                    .map(|job| hidden(Action::Evaluate(Expr::Direct(self.linker.reach(job), vec![Expr::Local(0)])))),
            );
        }
        Ok(out)
    }

    fn initialiser_block(&mut self, at: usize) -> Outcome<Vec<Statement>> {
        let mut out = Vec::new();
        (self.reader.at, self.is_constructor) = (at, true);
        self.block(&mut out).map(|()| out)
    }

    /// Reads a field's first value, from its own initialiser or from a statement elsewhere.
    fn first_value(&mut self, index: FieldIndex, at: usize) -> Outcome<Typed> {
        let field = &self.outline.fields[index];
        self.field = field.initialiser.filter(|own| own.at == at).map(|_| index);
        self.is_written_static =
            self.field.is_some() && field.head.modifiers.is_static && !field.head.modifiers.needs_sketch;
        self.reader.at = at;
        let value = self.initialiser(&field.head.ty)?;
        if self.reader.is(",") || self.reader.is(";") { Ok(value) } else { Err(self.reader.missing(";")) }
    }

    /// The value of a `final` field whose initialiser is a constant expression.
    pub fn constant_of(&mut self, index: FieldIndex) -> Option<Value> {
        let field = &self.outline.fields[index];
        let may_be = field.head.modifiers.is_final && (field.head.ty.is_primitive() || field.head.ty == TEXT);
        let initialiser = field.initialiser.filter(|_| may_be)?;
        if let Some(known) = self.linker.constants.get(&index) {
            return *known;
        }
        // A field whose value depends on itself is not a constant.
        self.linker.constants.insert(index, None);
        let mut body = Body::new(self.linker, initialiser, field.owner, field.head.modifiers.is_static);
        body.depth = self.depth;
        let constant = body.nested(|body| body.first_value(index, initialiser.at)).ok()?.constant;
        self.linker.constants.insert(index, constant);
        constant
    }

    fn store_field(&mut self, field: FieldIndex, at: usize) -> Outcome<Vec<Statement>> {
        let value = self.first_value(field, at)?;
        let target = Expr::Field(Box::new(Expr::Local(0)), self.linker.field_name(field));
        Ok(vec![self.placed(store(target, value.expr).action, value.span, false)])
    }

    fn statics(&mut self) -> Vec<Statement> {
        let fields = &self.outline.fields;
        let declared = BTreeSet::from_iter(self.outline.classes[self.class].fields.values().copied());
        let (mut defaults, mut values) = (Vec::new(), Vec::new());
        for index in declared.into_iter().filter(|index| fields[*index].head.modifiers.is_static) {
            let default = Expr::Constant(fields[index].head.ty.default_value());
            defaults.push(store(Expr::Global(self.linker.field_name(index)), default));
            if fields[index].initialiser.is_some() {
                values.push(hidden(Action::Evaluate(Expr::Direct(self.linker.reach(Job::Global(index)), vec![]))));
            }
        }
        defaults.into_iter().chain(values).collect()
    }

    fn global(&mut self, index: FieldIndex) -> Outcome<Vec<Statement>> {
        let field = &self.outline.fields[index];
        let target = Expr::Global(self.linker.field_name(index));
        let value = match (self.linker.setup.get(&index).copied(), field.initialiser) {
            (None, None) => return Ok(vec![store(target, Expr::Constant(field.head.ty.default_value()))]),
            (None, Some(own)) => self.first_value(index, own.at)?,
            (Some(Write::Plain(class, at)), _) if field.head.ty.is_primitive() => {
                self.class = class;
                let Ok(value) = self.first_value(index, at) else { return Ok(vec![]) };
                value
            }
            (Some(_), _) => return Ok(vec![]),
        };
        Ok(vec![self.placed(store(target, value.expr).action, value.span, false)])
    }

    /// Sets those fields whose first values are known without a constructor's arguments, and unsets the rest.
    fn bare(&mut self) -> Vec<Statement> {
        let outline = self.outline;
        let lineage: Vec<ClassIndex> = outline.lineage(self.class).collect();
        let fields = lineage.iter().rev().flat_map(|class| outline.instance_fields(*class));
        let declared = fields.filter_map(|index| {
            let field = &outline.fields[index];
            Some((index, Write::Plain(field.owner, field.initialiser?.at)))
        });
        let mut written = Vec::from_iter(first_values::of_constructors(outline, self.class));
        written.sort_by_key(|(_, write)| *write);
        let mut out = Vec::new();
        for (field, write) in declared.chain(written) {
            let target = Expr::Field(Box::new(Expr::Local(0)), self.linker.field_name(field));
            out.push(store(target, Expr::Constant(Value::Unset)));
            if let Write::Plain(class, at) = write {
                let function = Expr::Constant(Value::Function(self.linker.reach(Job::Store(field, class, at))));
                out.push(hidden(Action::Evaluate(Expr::Native(&runtime::ATTEMPT, vec![function, Expr::Local(0)]))));
            }
        }
        out
    }
}
