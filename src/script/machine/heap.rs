//! The objects. Nothing is freed while code runs, so a library function can hold any value safely.

use std::sync::Arc;

use super::Machine;
use crate::script::{ErrorKind, Handle, Object, Outcome, ScriptError, SequenceKind, Value};

/// The most memory, in values of 16 bytes: 64 MB. Garbage counts until the caller collects it.
const MOST_VALUES: usize = 4_000_000;
/// The size of an object without its contents, in values.
const OBJECT_SIZE: usize = 4;
/// Less garbage than this, in values, is not worth collecting.
const LEAST_GARBAGE: usize = 4096;

#[derive(Clone, Debug, Default)]
pub struct Heap {
    objects: Vec<Object>,
    free: Vec<Handle>,
    /// By handle, as far as any has been revised.
    revisions: Vec<u32>,
    /// In values.
    size: usize,
    size_when_collected: usize,
}

fn size_of_contents(object: &Object) -> usize {
    match object {
        Object::Instance(instance) => instance.fields.len(),
        Object::Sequence(_, items) => items.len(),
        Object::Text(text) => text.len() / size_of::<Value>(),
        Object::Closure { defaults, cells, .. } => defaults.len() + cells.len(),
        Object::Cell(_) | Object::Bound(..) | Object::Property(..) => 0,
    }
}

fn add_contents(object: &Object, values: &mut Vec<Value>) {
    match object {
        Object::Instance(instance) => values.extend(&instance.fields),
        Object::Sequence(_, items) => values.extend(items),
        Object::Text(_) => {}
        Object::Closure { defaults, cells, .. } => values.extend(defaults.iter().chain(cells)),
        Object::Cell(value) => values.push(*value),
        Object::Bound(first, second) | Object::Property(first, second) => values.extend([first, second]),
    }
}

impl Machine {
    #[inline]
    pub fn object(&self, value: Value) -> Option<&Object> {
        match value {
            Value::Object(handle) => self.heap.objects.get(handle.0 as usize),
            _ => None,
        }
    }

    #[inline]
    pub fn object_mut(&mut self, value: Value) -> Option<&mut Object> {
        match value {
            Value::Object(handle) => self.heap.objects.get_mut(handle.0 as usize),
            _ => None,
        }
    }

    /// A number that changes whenever the object is revised, by which a Java loop notices that its list has changed.
    pub fn revision(&self, value: Value) -> u32 {
        let Value::Object(Handle(place)) = value else { return 0 };
        self.heap.revisions.get(place as usize).copied().unwrap_or(0)
    }

    pub fn revise(&mut self, value: Value) {
        let Value::Object(Handle(place)) = value else { return };
        let (revisions, place) = (&mut self.heap.revisions, place as usize);
        revisions.resize(revisions.len().max(place + 1), 0);
        revisions[place] = revisions[place].wrapping_add(1);
    }

    /// Counts memory for this many more values, before they are made.
    pub fn reserve(&mut self, values: usize) -> Outcome<()> {
        if values > MOST_VALUES.saturating_sub(self.heap.size) {
            let error = ScriptError::new(ErrorKind::Limit, "The code needs too much memory, so it was stopped.");
            return Err(error.fix("Look for a list or a text that grows without end."));
        }
        self.heap.size += values;
        Ok(())
    }

    pub fn allocate(&mut self, object: Object) -> Outcome<Value> {
        self.reserve(OBJECT_SIZE + size_of_contents(&object))?;
        let Some(handle) = self.heap.free.pop() else {
            self.heap.objects.push(object);
            return Ok(Value::Object(Handle(self.heap.objects.len() as u32 - 1)));
        };
        self.heap.objects[handle.0 as usize] = object;
        Ok(Value::Object(handle))
    }

    pub fn text(&self, value: Value) -> Option<&Arc<str>> {
        match (value, self.object(value)) {
            (Value::Literal(symbol), _) => Some(self.program.symbols.text(symbol)),
            (_, Some(Object::Text(text))) => Some(text),
            _ => None,
        }
    }

    pub fn new_text(&mut self, text: &str) -> Outcome<Value> {
        self.allocate(Object::Text(text.into()))
    }

    #[inline]
    pub fn sequence(&self, value: Value) -> Option<(&'static SequenceKind, &[Value])> {
        match self.object(value)? {
            Object::Sequence(kind, items) => Some((kind, items)),
            _ => None,
        }
    }

    pub fn new_sequence(&mut self, kind: &'static SequenceKind, items: Vec<Value>) -> Outcome<Value> {
        self.allocate(Object::Sequence(kind, items))
    }

    /// The language's usual list.
    pub fn new_list(&mut self, items: Vec<Value>) -> Outcome<Value> {
        self.new_sequence(self.program.rules.list(), items)
    }

    /// The memory in use, in values.
    pub fn size(&self) -> usize {
        self.heap.size + self.globals.len()
    }

    /// Frees what neither the globals nor `held` lead to, if the heap has doubled. Call it only between calls.
    pub fn collect_garbage(&mut self, held: impl IntoIterator<Item = Value>) {
        let Heap { objects, free, size, size_when_collected, .. } = &mut self.heap;
        if *size < (2 * *size_when_collected + LEAST_GARBAGE).min((*size_when_collected + MOST_VALUES) / 2) {
            return;
        }
        let members = self.classes.iter().flat_map(|class| class.members());
        let mut pending: Vec<Value> = held.into_iter().chain(self.globals.iter().copied()).chain(members).collect();
        let mut is_live = vec![false; objects.len()];
        *size = self.classes.iter().map(|class| class.size()).sum();
        while let Some(value) = pending.pop() {
            if let Value::Object(Handle(place)) = value
                && !std::mem::replace(&mut is_live[place as usize], true)
            {
                *size += OBJECT_SIZE + size_of_contents(&objects[place as usize]);
                add_contents(&objects[place as usize], &mut pending);
            }
        }
        objects.truncate(is_live.iter().rposition(|is_live| *is_live).map_or(0, |last| last + 1));
        free.clear();
        for place in (0..objects.len()).rev().filter(|place| !is_live[*place]) {
            objects[place] = Object::Cell(Value::Null);
            free.push(Handle(place as u32));
        }
        *size_when_collected = *size;
    }
}
