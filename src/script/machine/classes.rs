//! Classes, and the fields of their instances.

use super::{MOST_LOGGED, Machine};
use crate::script::ir::ClassDefinition;
use crate::script::{ClassId, ErrorKind, Happening, Instance, Object, Outcome, ScriptError, Symbol, Value};

/// The most bases above a class. Looking a member up goes through them all.
const MOST_BASES: usize = 30;

#[derive(Clone, Debug)]
pub struct Class {
    name: Symbol,
    base: Option<ClassId>,
    /// By symbol, so that no name is searched for. It ends at the last symbol that the class uses.
    table: Vec<Entry>,
    /// The instances' fields, by slot.
    field_names: Vec<Symbol>,
    /// In Java, the fields' first values.
    defaults: Vec<Value>,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    slot: Option<u32>,
    /// The class's own method or constant, or else `Unset`.
    member: Value,
}

impl Class {
    pub fn members(&self) -> impl Iterator<Item = Value> {
        self.table.iter().map(|entry| entry.member)
    }

    /// In values.
    pub fn size(&self) -> usize {
        2 * self.table.len() + 8
    }

    #[inline]
    fn slot(&self, name: Symbol) -> Option<usize> {
        Some(self.table.get(name.0 as usize)?.slot? as usize)
    }
}

impl Machine {
    pub fn new_class(&mut self, name: Symbol, base: Option<ClassId>) -> Outcome<ClassId> {
        if self.lineage(base).count() > MOST_BASES {
            return Err(ScriptError::new(
                ErrorKind::Limit,
                format!("A class can have {MOST_BASES} classes above it, at most."),
            ));
        }
        let class = Class { name, base, table: Vec::new(), field_names: Vec::new(), defaults: Vec::new() };
        self.reserve(class.size())?;
        self.classes.push(class);
        Ok(self.classes.len() as ClassId - 1)
    }

    pub(super) fn define_class(&mut self, definition: &ClassDefinition) -> Outcome<()> {
        let class = self.new_class(definition.name, definition.base)?;
        for &(name, default) in &definition.fields {
            self.add_slot(class, name)?;
            self.classes[class as usize].defaults.push(default);
        }
        for &(name, function) in &definition.methods {
            self.entry(class, name)?.member = Value::Function(function);
        }
        Ok(())
    }

    fn entry(&mut self, class: ClassId, name: Symbol) -> Outcome<&mut Entry> {
        let (place, length) = (name.0 as usize, self.classes[class as usize].table.len());
        if place >= length {
            self.reserve(2 * (place + 1 - length))?;
            self.classes[class as usize].table.resize(place + 1, Entry { slot: None, member: Value::Unset });
        }
        Ok(&mut self.classes[class as usize].table[place])
    }

    fn add_slot(&mut self, class: ClassId, name: Symbol) -> Outcome<usize> {
        let slot = self.classes[class as usize].field_names.len();
        self.entry(class, name)?.slot = Some(slot as u32);
        self.classes[class as usize].field_names.push(name);
        Ok(slot)
    }

    pub fn base_of(&self, class: ClassId) -> Option<ClassId> {
        self.classes[class as usize].base
    }

    /// A class and its bases, nearest first.
    pub fn lineage(&self, class: Option<ClassId>) -> impl Iterator<Item = ClassId> {
        std::iter::successors(class, |class| self.base_of(*class))
    }

    pub fn class_name(&self, class: ClassId) -> &str {
        self.name(self.classes[class as usize].name)
    }

    #[inline]
    pub fn instance(&self, value: Value) -> Option<&Instance> {
        match self.object(value)? {
            Object::Instance(instance) => Some(instance),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn member(&self, class: ClassId, name: Symbol) -> Option<Value> {
        let mut class = &self.classes[class as usize];
        loop {
            match class.table.get(name.0 as usize) {
                Some(entry) if !matches!(entry.member, Value::Unset) => return Some(entry.member),
                _ => class = &self.classes[class.base? as usize],
            }
        }
    }

    /// The names of a class's members, and of its instances' fields.
    pub fn names_in(&self, class: ClassId) -> Vec<&str> {
        let tables = self.lineage(Some(class)).map(|class| &self.classes[class as usize].table);
        let entries = tables.flat_map(|table| (0..).map(Symbol).zip(table));
        let used = entries.filter(|(_, entry)| entry.slot.is_some() || entry.member != Value::Unset);
        used.map(|(name, _)| self.name(name)).collect()
    }

    /// The fields that are set, with their names.
    pub fn fields<'a>(&'a self, instance: &'a Instance) -> impl Iterator<Item = (&'a str, Value)> {
        let names = self.classes[instance.class as usize].field_names.iter().map(|name| self.name(*name));
        names.zip(instance.fields.iter().copied()).filter(|(_, value)| *value != Value::Unset)
    }

    pub fn new_instance(&mut self, class: ClassId) -> Outcome<Value> {
        let Class { defaults, field_names, .. } = &self.classes[class as usize];
        let mut fields = defaults.clone();
        fields.resize(field_names.len(), Value::Unset);
        self.allocate(Object::Instance(Instance { class, fields, tag: None, is_bare: false }))
    }

    pub fn construct(&mut self, class: ClassId, arguments: &[Value]) -> Outcome<Value> {
        self.program.rules.construct(self, class, arguments)
    }

    pub fn bare_instance(&mut self, class: ClassId) -> Outcome<Value> {
        self.program.rules.bare_instance(self, class)
    }

    /// From now on the use of this instance is logged, and it is shown by its tag.
    pub fn tag(&mut self, value: Value, tag: u32) {
        if let Some(Object::Instance(instance)) = self.object_mut(value) {
            instance.tag = Some(tag);
        }
    }

    /// An instance's own field, if that is set.
    #[inline(always)]
    pub fn stored_field(&self, instance: &Instance, name: Symbol) -> Option<Value> {
        let value = *instance.fields.get(self.classes[instance.class as usize].slot(name)?)?;
        (!matches!(value, Value::Unset)).then_some(value)
    }

    #[inline]
    pub(super) fn would_log_reading(&self, instance: &Instance) -> bool {
        instance.tag >= Some(Machine::SCENERY) && !matches!(self.log.last(), Some(Happening::Looked))
    }

    #[inline]
    pub fn field(&mut self, owner: Value, name: Symbol) -> Outcome<Value> {
        if let Some(instance) = self.instance(owner)
            && let Some(value) = self.stored_field(instance, name)
        {
            if self.would_log_reading(instance) {
                self.write_log(Happening::Looked)?;
            }
            return Ok(value);
        }
        self.unstored_field(owner, name)
    }

    #[inline(never)]
    fn unstored_field(&mut self, owner: Value, name: Symbol) -> Outcome<Value> {
        let found = match (owner, self.instance(owner)) {
            (Value::Class(class), _) => self.member(class, name),
            (Value::Module(module), _) => self.module_member(module, name).map(|name| self.global(name)).transpose()?,
            (_, Some(instance)) => match self.member(instance.class, name) {
                Some(method) if self.is_function(method) => Some(self.allocate(Object::Bound(owner, method))?),
                Some(member) => match self.object(member) {
                    Some(&Object::Property(getter, _)) => Some(self.call(getter, &[owner])?),
                    _ => Some(member),
                },
                None => None,
            },
            (_, None) => None,
        };
        found.map_or_else(|| self.program.rules.missing_field(self, owner, name), Ok)
    }

    fn module_member(&mut self, module: Symbol, name: Symbol) -> Option<Symbol> {
        self.module_members.get(&[module, name]).copied().or_else(|| {
            let global = self.symbol(&format!("{}.{}", self.name(module), self.name(name)));
            let global = global.filter(|global| self.is_defined(*global))?;
            self.module_members.insert([module, name], global);
            Some(global)
        })
    }

    pub fn set_field(&mut self, owner: Value, name: Symbol, value: Value) -> Outcome<()> {
        if let Value::Class(class) = owner {
            self.entry(class, name)?.member = value;
            return Ok(());
        }
        let Some(&Instance { class, tag, .. }) = self.instance(owner) else {
            return Err(self.program.rules.unassignable_field(self, owner, name));
        };
        let slot = match self.classes[class as usize].slot(name) {
            Some(slot) => slot,
            None => match self.member(class, name).and_then(|member| self.object(member)) {
                Some(Object::Property(_, Value::Null)) => {
                    return Err(self.program.rules.unassignable_field(self, owner, name));
                }
                Some(&Object::Property(_, setter)) => return self.call(setter, &[owner, value]).map(drop),
                _ => self.add_slot(class, name)?,
            },
        };
        let mut growth = 0;
        if let Some(Object::Instance(Instance { fields, .. })) = self.object_mut(owner) {
            growth = (slot + 1).saturating_sub(fields.len());
            fields.resize(fields.len() + growth, Value::Unset);
            fields[slot] = value;
        }
        if let Some(tag) = tag {
            self.write_log(Happening::Wrote { tag, field: name, value })?;
        }
        self.reserve(growth)
    }

    /// For the machine's caller: an instance's own field, if that is set.
    pub fn field_named(&self, owner: Value, name: &str) -> Option<Value> {
        self.stored_field(self.instance(owner)?, self.symbol(name)?)
    }

    /// For the machine's caller: stores a field, in Java as its declared type. False if the code has no such field.
    pub fn set_field_named(&mut self, owner: Value, name: &str, mut value: Value) -> Outcome<bool> {
        let (Some(instance), Some(name)) = (self.instance(owner), self.symbol(name)) else {
            return Ok(false);
        };
        let class = &self.classes[instance.class as usize];
        let is_declared = (instance.class as usize) < self.program.classes.len();
        match class.slot(name).and_then(|slot| class.defaults.get(slot)) {
            Some(default) => value = default.numeric().map_or(value, |numeric| value.converted(numeric)),
            None if is_declared => return Ok(false),
            None => {}
        }
        self.set_field(owner, name, value).map(|()| true)
    }

    #[inline(never)]
    pub(super) fn write_log(&mut self, happening: Happening) -> Outcome<()> {
        if self.log.len() >= MOST_LOGGED {
            return Err(self.out_of_steps());
        }
        self.log.push(happening);
        Ok(())
    }
}
