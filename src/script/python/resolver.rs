//! Decides what each name is: a local, a variable shared with a nested function, a global or a builtin.

use std::collections::{BTreeMap, BTreeSet};

use super::runtime::{self, syntax};
use super::tree::{NONE, Tree, Uses, is_starred, places, root, spread, unseen};
use crate::script::ir::{Action, Expr, FunctionId, Part, Slot, Statement};
use crate::script::{Outcome, ScriptError, Symbol, Value};

/// The most locals that are offered for a misspelt name.
const MOST_OFFERED: usize = 60;

pub struct Globals {
    /// What keeps a library's names apart from the student's.
    pub prefix: &'static str,
    pub bound: BTreeSet<Symbol>,
    /// The name `math`, if it can only be the module. Its members are then constants.
    pub math: Option<Symbol>,
    /// The names that are read but never bound.
    pub missing: BTreeMap<Symbol, Missing>,
}

/// What there was in sight where an unknown name was first read.
pub struct Missing {
    pub locals: Vec<Symbol>,
    pub has_self: bool,
}

impl Globals {
    pub fn qualified(&self, tree: &mut Tree, name: Symbol) -> Symbol {
        match self.prefix {
            "" => name,
            prefix => tree.symbols.intern(&format!("{prefix}{}", tree.symbols.text(name))),
        }
    }
}

/// Resolves top-level code, with all of the functions that it defines.
pub fn resolve(tree: &mut Tree, globals: &mut Globals, function: FunctionId) -> Outcome<()> {
    Resolver { tree, globals, frames: Vec::new() }.function(function).map(drop)
}

struct Resolver<'a> {
    tree: &'a mut Tree,
    globals: &'a mut Globals,
    /// The functions that are being resolved, outermost first.
    frames: Vec<Frame>,
}

#[derive(Default)]
struct Frame {
    /// The function's own variables, and then those of each block that is open.
    scopes: Vec<BTreeMap<Symbol, Slot>>,
    globals: BTreeSet<Symbol>,
    slots: Slot,
    shared: BTreeSet<Slot>,
    /// For each cell from the function around this one, its slot there and its slot here.
    captures: BTreeMap<Slot, Slot>,
}

impl Frame {
    fn declare(&mut self, name: Symbol) {
        if let Some(scope) = self.scopes.last_mut().filter(|scope| !scope.contains_key(&name)) {
            scope.insert(name, self.slots);
            self.slots += 1;
        }
    }

    /// Ends a scope, and begins its statements by making the cells that it needs.
    fn close_scope(&mut self, body: &mut Vec<Statement>) {
        let slots = self.scopes.pop().unwrap_or_default().into_values();
        body.splice(..0, slots.filter(|slot| self.shared.contains(slot)).map(|slot| unseen(Action::Share(slot))));
    }
}

impl Resolver<'_> {
    fn frame(&mut self) -> &mut Frame {
        self.frames.last_mut().expect("names are resolved inside a function")
    }

    /// Returns the slots that it captures from the function around it.
    fn function(&mut self, id: FunctionId) -> Outcome<Vec<Slot>> {
        let function = &mut self.tree.functions[id as usize];
        let (mut body, parameters) = (std::mem::take(&mut function.body), function.parameters.clone());
        let declared = std::mem::take(&mut self.tree.declared[id as usize]);
        let globals = declared.globals.into_iter().collect();
        let mut frame = Frame { scopes: vec![BTreeMap::new()], globals, ..Frame::default() };
        for parameter in parameters {
            let text = self.tree.symbols.text(parameter.name).clone();
            frame.declare(self.tree.symbols.intern(text.trim_start_matches('*')));
        }
        let nonlocals: BTreeSet<_> = declared.nonlocals.iter().map(|(name, _)| *name).collect();
        for name in if self.frames.is_empty() { Vec::new() } else { Uses::of(&mut body).bound } {
            if !frame.globals.contains(&name) && !nonlocals.contains(&name) && !self.tree.is_hidden(name) {
                frame.declare(name);
            }
        }
        self.frames.push(frame);
        for (name, span) in declared.nonlocals {
            if self.slot(self.frames.len() - 1, name).is_none() {
                let what = format!("No function around this one has `{}`.", self.tree.symbols.text(name));
                return Err(ScriptError::compile(span, what).fix("Did you mean `global`?"));
            }
        }
        self.part(Part::Body(&mut body), false)?;
        self.frame().close_scope(&mut body);
        let frame = self.frames.pop().unwrap_or_default();
        if !frame.shared.is_empty() {
            use_cells(Part::Body(&mut body), &frame.shared);
        }
        let function = &mut self.tree.functions[id as usize];
        (function.body, function.slots) = (body, frame.slots);
        function.captured = frame.captures.values().copied().collect();
        Ok(frame.captures.into_keys().collect())
    }

    /// The name's slot in a function, which captures it from those around it if need be.
    fn slot(&mut self, level: usize, name: Symbol) -> Option<Slot> {
        let frame = &self.frames[level];
        let own = frame.scopes.iter().rev().find_map(|scope| scope.get(&name));
        if own.is_some() || level == 0 || frame.globals.contains(&name) {
            return own.copied();
        }
        let outer = self.slot(level - 1, name)?;
        self.frames[level - 1].shared.insert(outer);
        let frame = &mut self.frames[level];
        let slot = *frame.captures.entry(outer).or_insert(frame.slots);
        frame.slots += Slot::from(frame.shared.insert(slot));
        Some(slot)
    }

    fn variable(&mut self, name: Symbol) -> Expr {
        if let Some(slot) = self.slot(self.frames.len() - 1, name) {
            return Expr::Local(slot);
        }
        if self.globals.bound.contains(&name) {
            return Expr::Global(self.globals.qualified(self.tree, name));
        }
        let text = self.tree.symbols.text(name).clone();
        if let Some(builtin) = runtime::builtin(&mut self.tree.symbols, &text, !self.globals.prefix.is_empty()) {
            return builtin;
        }
        let scopes = self.frames.last().map_or(&[][..], |frame| &frame.scopes);
        self.globals.missing.entry(name).or_insert_with(|| Missing {
            locals: scopes.iter().flat_map(BTreeMap::keys).copied().take(MOST_OFFERED).collect(),
            has_self: self.tree.symbols.find("self").is_some_and(|name| scopes[0].contains_key(&name)),
        });
        Expr::Global(name)
    }

    fn part(&mut self, part: Part<'_>, is_in_block: bool) -> Outcome<()> {
        match part {
            Part::Expr(expression) => self.expression(expression),
            Part::Body(body) => {
                body.iter_mut().try_for_each(|statement| self.action(&mut statement.action, is_in_block))
            }
        }
    }

    fn action(&mut self, action: &mut Action, is_in_block: bool) -> Outcome<()> {
        let Action::ForEach(each) = action else {
            return action.parts().into_iter().try_for_each(|part| self.part(part, is_in_block));
        };
        self.expression(&mut each.items)?;
        for place in places(&each.target) {
            if let (Expr::Global(name), true) = (place, is_in_block) {
                self.frame().declare(*name);
            }
        }
        action.parts().into_iter().skip(1).try_for_each(|part| self.part(part, is_in_block))
    }

    fn expression(&mut self, expression: &mut Expr) -> Outcome<()> {
        match expression {
            Expr::Global(name) => *expression = self.variable(*name),
            Expr::Block(body, value) => {
                self.frame().scopes.push(BTreeMap::new());
                self.part(Part::Body(body), true)?;
                self.expression(value)?;
                self.frame().close_scope(body);
            }
            _ => {
                if let Expr::Assign(assignment) = expression
                    && let Expr::Global(name) = assignment.target
                    && self.tree.is_hidden(name)
                {
                    self.frame().declare(name);
                }
                expression.parts().into_iter().try_for_each(|part| self.part(part, false))?;
                self.finish(expression)?;
            }
        }
        Ok(())
    }

    /// What is left to do for an expression whose parts are resolved.
    fn finish(&mut self, expression: &mut Expr) -> Outcome<()> {
        match expression {
            Expr::Closure(closure) => closure.captures = self.function(closure.function)?,
            Expr::Sequence(kind, items) if items.iter().any(is_starred) => {
                *expression = spread(kind, std::mem::take(items));
            }
            Expr::Call(call) if call.keywords.is_empty() && call.arguments.iter().any(is_starred) => {
                let arguments = spread(&runtime::TUPLE, std::mem::take(&mut call.arguments));
                *expression = Expr::Native(&syntax::APPLY, vec![std::mem::replace(&mut call.callee, NONE), arguments]);
            }
            Expr::Call(call) if call.keywords.is_empty() => {
                if let Expr::Constant(Value::Native(native)) = call.callee {
                    *expression = Expr::Native(native, std::mem::take(&mut call.arguments));
                }
            }
            Expr::Field(owner, name) => {
                let is_name = matches!(&**owner, Expr::Global(_))
                    || matches!(&**owner, Expr::Noted(_, _, inner) if matches!(**inner, Expr::Global(_)));
                if is_name && root(owner) == self.globals.math.map(|math| self.globals.qualified(self.tree, math)) {
                    let member = runtime::math::member(self.tree.symbols.text(*name));
                    *expression = member.map_or_else(|| std::mem::replace(expression, NONE), Expr::Constant);
                }
            }
            _ => {}
        }
        Ok(())
    }
}

fn use_cells(part: Part<'_>, shared: &BTreeSet<Slot>) {
    let parts = match part {
        Part::Expr(expression) => {
            if let Expr::Local(slot) = *expression
                && shared.contains(&slot)
            {
                *expression = Expr::Shared(slot);
            }
            expression.parts()
        }
        Part::Body(body) => body.iter_mut().flat_map(|statement| statement.action.parts()).collect(),
    };
    parts.into_iter().for_each(|part| use_cells(part, shared));
}
