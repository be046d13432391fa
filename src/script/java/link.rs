//! Finds what the entries reach, and gathers it into a program.

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};

use super::body::{hidden, store};
use super::first_values::{self, Writes};
use super::lexer::Origin;
use super::outline::{CONSTRUCTOR, ClassIndex, Field, FieldIndex, MethodIndex, Outline, STATIC_BLOCK};
use super::runtime::{self, BARE};
use super::types::{OBJECT, Type};
use crate::script::ir::{Action, ClassDefinition, Expr, Function, FunctionId, Statement, Symbols};
use crate::script::{ClassId, Outcome, Program, ScriptError, Symbol, Value};

/// A function to be made.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Job {
    Method(MethodIndex),
    DefaultConstructor(ClassIndex),
    /// A class's `{ … }` block, by the place of its brace.
    Block(ClassIndex, usize),
    /// Stores a static field's first value.
    Global(FieldIndex),
    /// Gives all of a class's static fields their defaults, and then their first values in the order of the text.
    Statics(ClassIndex),
    /// Stores, in an instance's field, the value of the expression at a place in a class.
    Store(FieldIndex, ClassIndex, usize),
    /// Fills an instance in without a constructor.
    Bare(ClassIndex),
    /// A static method, for a caller that passes a receiver.
    WithReceiver(MethodIndex),
}

pub struct Linker<'a> {
    pub outline: &'a Outline<'a>,
    pub symbols: Symbols,
    /// By function.
    jobs: Vec<Job>,
    ids: BTreeMap<Job, FunctionId>,
    functions: Vec<Function>,
    classes: Vec<ClassDefinition>,
    class_ids: BTreeMap<ClassIndex, ClassId>,
    instantiated: BTreeSet<ClassIndex>,
    /// The signatures that are called on some object.
    dispatched: BTreeSet<&'a str>,
    initialisers: BTreeMap<Symbol, FunctionId>,
    /// What is known of each `final` field's constant value.
    pub constants: BTreeMap<FieldIndex, Option<Value>>,
    /// What a sketch stores as it starts.
    pub setup: Writes,
    /// How many names have not been known.
    pub searches: Cell<u32>,
}

impl<'a> Linker<'a> {
    pub fn link(outline: &'a Outline<'a>) -> Outcome<Program> {
        let mut linker = Linker {
            outline,
            symbols: Symbols::default(),
            jobs: vec![],
            ids: BTreeMap::new(),
            functions: vec![],
            classes: vec![],
            class_ids: BTreeMap::new(),
            instantiated: BTreeSet::new(),
            dispatched: BTreeSet::new(),
            initialisers: BTreeMap::new(),
            constants: BTreeMap::new(),
            setup: first_values::of_setup(outline),
            searches: Cell::new(0),
        };
        let mut main = if outline.source.is_lazy { vec![] } else { linker.reach_all()? };
        let mut made = BTreeSet::new();
        for entry in outline.source.entries {
            main.extend(linker.entry(entry, &mut made));
        }
        linker.work(false)?;
        for class in made {
            linker.offer_constructors(class);
        }
        for method in outline.classes[OBJECT].methods.values().flatten() {
            linker.dispatch(*method);
        }
        linker.work(outline.source.is_lazy)?;
        let name = linker.symbols.intern("<main>");
        linker.functions.push(Function { name, parameters: vec![], slots: 0, captured: vec![], body: main, height: 0 });
        let Linker { symbols, functions, classes, initialisers, .. } = linker;
        Ok(Program {
            rules: &runtime::Java,
            main: Some(functions.len() as FunctionId - 1),
            symbols,
            functions,
            classes,
            initialisers,
        })
    }

    /// Makes every function that has been reached. One that may never be called can be left to fail when it is.
    fn work(&mut self, is_optional: bool) -> Outcome<()> {
        while let Some(&job) = self.jobs.get(self.functions.len()) {
            let function = self.function(job, is_optional)?;
            self.functions.push(function);
        }
        Ok(())
    }

    /// Reaches all of the student's code, in the order of the text, and gives the statements that start it.
    fn reach_all(&mut self) -> Outcome<Vec<Statement>> {
        let outline = self.outline;
        let (mut jobs, mut main) = (BTreeMap::new(), Vec::new());
        for (index, class) in outline.classes.iter().enumerate().filter(|(_, class)| class.origin == Origin::Student) {
            if let Some(blocks) = class.methods.get(STATIC_BLOCK) {
                return Err(ScriptError::unsupported("a block outside every function")
                    .at(outline.methods[blocks[0]].head.name.span));
            }
            outline.check_class(index)?;
            if index != outline.sketch && !class.methods.contains_key(CONSTRUCTOR) {
                jobs.insert(class.place, Job::DefaultConstructor(index));
            }
        }
        let fields = outline.fields.iter().enumerate().filter(|(_, field)| field.head.name.origin == Origin::Student);
        for (index, field) in fields.clone() {
            outline.require(&field.head.ty, field.head.written.token().span)?;
            if field.head.ty == Type::Void {
                return Err(ScriptError::compile(field.head.name.span, "A variable cannot be `void`."));
            }
            if field.head.modifiers.is_static && field.head.modifiers.is_final && field.initialiser.is_none() {
                let what = format!("`{}` is `final`, and has no value.", field.head.name.text);
                return Err(ScriptError::compile(field.head.name.span, what).fix("Give it one where it is declared."));
            }
            let store = field.initialiser.map(|value| Job::Store(index, field.owner, value.at));
            let job = if field.head.modifiers.is_static { Some(Job::Global(index)) } else { store };
            jobs.extend(job.map(|job| (field.head.name.partner, job)));
        }
        for (index, method) in
            outline.methods.iter().enumerate().filter(|(_, method)| method.head.name.origin == Origin::Student)
        {
            jobs.extend(method.body.map(|body| (body.at, Job::Method(index))));
        }
        for job in jobs.into_values() {
            self.reach(job);
        }
        for (index, _) in fields.filter(|(_, field)| field.head.modifiers.is_static) {
            main.push(hidden(Action::Evaluate(Expr::Global(self.global(index)))));
        }
        Ok(main)
    }

    /// Reaches what has an entry's name, and gives the statement that stores it as a global.
    /// `made` gathers the classes whose instances the caller may make.
    fn entry(&mut self, name: &str, made: &mut BTreeSet<ClassIndex>) -> Option<Statement> {
        let outline = self.outline;
        let scopes = outline.sketch..outline.classes.len();
        let mut classes = (0..outline.classes.len()).rev().filter(|class| outline.classes[*class].name == name);
        let value = if let Some(class) = classes.next().filter(|class| !outline.classes[*class].is_opaque) {
            self.offer(class, made);
            Value::Class(self.define(class))
        } else if let Some(method) = scopes
            .filter_map(|class| self.entry_method(class, name))
            .find(|it| outline.methods[*it].head.modifiers.is_static)
        {
            self.offer_parameters(method, made);
            Value::Function(self.reach(Job::Method(method)))
        } else {
            self.global(self.entry_field(name)?);
            return None;
        };
        Some(store(Expr::Global(self.symbols.intern(name)), Expr::Constant(value)))
    }

    /// Of the methods with an entry's name, the first with the most parameters.
    fn entry_method(&self, class: ClassIndex, name: &str) -> Option<MethodIndex> {
        let methods = &self.outline.methods;
        let own = self.outline.methods_in(class, name).into_iter().filter(|index| methods[*index].body.is_some());
        own.filter(|index| methods[*index].head.name.origin != Origin::Library)
            .max_by_key(|index| methods[*index].parameters.len())
    }

    fn entry_field(&self, name: &str) -> Option<FieldIndex> {
        let mut fields =
            self.outline.classes[self.outline.sketch..].iter().filter_map(|class| class.fields.get(name).copied());
        fields.find(|field| self.outline.fields[*field].head.modifiers.is_static)
    }

    /// Lets the caller make instances of a class, and call their entries.
    fn offer(&mut self, class: ClassIndex, made: &mut BTreeSet<ClassIndex>) {
        if !made.insert(class) {
            return;
        }
        self.instantiate(class);
        for name in self.outline.source.entries {
            if let Some(method) = self.entry_method(class, name) {
                let is_static = self.outline.methods[method].head.modifiers.is_static;
                self.add_member(class, name, if is_static { Job::WithReceiver(method) } else { Job::Method(method) });
                self.offer_parameters(method, made);
            }
        }
    }

    fn offer_parameters(&mut self, method: MethodIndex, made: &mut BTreeSet<ClassIndex>) {
        for parameter in &self.outline.methods[method].parameters {
            if let Some(class) = self.class_within(&parameter.ty) {
                self.offer(class, made);
            }
        }
    }

    fn offer_constructors(&mut self, class: ClassIndex) {
        let constructors = self.outline.methods_in(class, CONSTRUCTOR);
        if constructors.is_empty() {
            self.add_member(class, &runtime::constructor_name(0), Job::DefaultConstructor(class));
        }
        for method in constructors.into_iter().filter(|method| self.outline.methods[*method].body.is_some()) {
            self.add_member(
                class,
                &runtime::constructor_name(self.outline.methods[method].parameters.len()),
                Job::Method(method),
            );
        }
        self.add_member(class, BARE, Job::Bare(class));
    }

    /// The class of a value or of its items, if its instances have fields.
    pub fn class_within(&self, ty: &Type) -> Option<ClassIndex> {
        let item = if let Type::Array(item) = ty { Some((**item).clone()) } else { self.outline.item_of(ty) };
        match item.unwrap_or(ty.clone()) {
            Type::Class(class, _) if self.outline.has_instances(class) => Some(class),
            _ => None,
        }
    }

    pub fn reach(&mut self, job: Job) -> FunctionId {
        *self.ids.entry(job).or_insert_with(|| {
            self.jobs.push(job);
            self.jobs.len() as FunctionId - 1
        })
    }

    /// A field's name at run time, which is its plain name unless that could be another's.
    pub fn field_name(&mut self, index: FieldIndex) -> Symbol {
        let (outline, field) = (self.outline, &self.outline.fields[index]);
        let name = field.head.name.text;
        let is_plain = match field.head.modifiers.is_static {
            true => outline.source.entries.contains(&name) && self.entry_field(name) == Some(index),
            false => outline.classes[field.owner].base.and_then(|base| outline.field_in(base, name)).is_none(),
        };
        self.symbols.intern(&if is_plain { name.to_owned() } else { format!("{index}.{name}") })
    }

    pub fn global(&mut self, field: FieldIndex) -> Symbol {
        let Field { owner, head, .. } = &self.outline.fields[field];
        let is_in_order = !self.outline.source.is_lazy && head.name.origin == Origin::Student;
        let job = if is_in_order { Job::Statics(*owner) } else { Job::Global(field) };
        let (name, initialiser) = (self.field_name(field), self.reach(job));
        self.initialisers.insert(name, initialiser);
        name
    }

    pub fn define(&mut self, class: ClassIndex) -> ClassId {
        if let Some(id) = self.class_ids.get(&class) {
            return *id;
        }
        let outline = self.outline;
        let base =
            outline.classes[class].base.filter(|base| outline.has_instances(*base)).map(|base| self.define(base));
        let mut fields = base.map_or(vec![], |base| self.classes[base as usize].fields.clone());
        for index in outline.instance_fields(class) {
            fields.push((self.field_name(index), outline.fields[index].head.ty.default_value()));
        }
        let (id, name) = (self.classes.len() as ClassId, self.symbols.intern(outline.classes[class].name));
        self.classes.push(ClassDefinition { name, base, fields, methods: vec![] });
        self.class_ids.insert(class, id);
        id
    }

    pub fn instantiate(&mut self, class: ClassIndex) -> ClassId {
        let outline = self.outline;
        if self.instantiated.insert(class) {
            for method in outline.lineage(class).flat_map(|class| outline.classes[class].methods.values().flatten()) {
                if self.dispatched.contains(&*outline.methods[*method].signature) {
                    self.bind(class, *method);
                }
            }
        }
        self.define(class)
    }

    /// The name by which a method, or whatever overrides it, is found at run time.
    pub fn dispatch(&mut self, method: MethodIndex) -> Symbol {
        let signature = &*self.outline.methods[method].signature;
        if self.dispatched.insert(signature) {
            for class in self.instantiated.clone() {
                self.bind(class, method);
            }
        }
        self.symbols.intern(signature)
    }

    /// Gives a class its own version of a method, if it has one.
    fn bind(&mut self, class: ClassIndex, method: MethodIndex) {
        let (outline, wanted) = (self.outline, &self.outline.methods[method]);
        let owners =
            outline.lineage(class).filter_map(|class| outline.classes[class].methods.get(wanted.head.name.text));
        let own = owners.flatten().find(|index| outline.methods[**index].signature == wanted.signature);
        if let Some(own) =
            own.filter(|own| outline.methods[**own].body.is_some() && !outline.methods[**own].head.modifiers.is_static)
        {
            self.add_member(class, &wanted.signature, Job::Method(*own));
        }
    }

    fn add_member(&mut self, class: ClassIndex, name: &str, job: Job) {
        let (id, member) = (self.define(class), (self.symbols.intern(name), self.reach(job)));
        self.classes[id as usize].methods.push(member);
    }
}
