//! Works out a global when it is first read, from the top-level statements that make it. The others never run.

use std::collections::{BTreeMap, BTreeSet};

use super::tree::{Tree, Uses, evaluate};
use crate::script::ir::{Action, Expr, FunctionId, Statement};
use crate::script::{ScriptError, Symbol};

/// The methods that change a collection or a `Rect`, as in `walls.append(…)`.
const MUTATORS: [&str; 16] = [
    "add",
    "append",
    "clamp_ip",
    "clear",
    "empty",
    "extend",
    "inflate_ip",
    "insert",
    "move_ip",
    "normalize_ip",
    "pop",
    "remove",
    "reverse",
    "setdefault",
    "sort",
    "update",
];

#[derive(Default)]
pub struct Definitions {
    steps: Vec<Step>,
    by_name: BTreeMap<Symbol, Definition>,
}

/// A simple top-level statement.
struct Step {
    function: FunctionId,
    /// The names that it binds or changes.
    makes: BTreeSet<Symbol>,
    mentions: Vec<Symbol>,
}

#[derive(Default)]
struct Definition {
    steps: Vec<usize>,
    /// The last step that binds the name, and does not only change its object.
    last_binding: usize,
    /// Whether a statement with a body, or a call of a function, has a part in it.
    is_involved: bool,
}

pub fn too_involved(name: &str) -> Box<ScriptError> {
    ScriptError::unsupported(&format!("the code that sets up `{name}`"))
        .fix(format!("Give `{name}` its value in one plain line, outside any function, loop or `if`."))
}

impl Definitions {
    /// Adds a module, whose definitions replace earlier modules' of the same names.
    pub fn add(&mut self, tree: &mut Tree, body: Vec<Statement>) {
        let mut own = BTreeSet::new();
        let functions = tree.functions.iter().zip(&tree.declared);
        let mut globals_by_function: BTreeMap<_, _> =
            functions.map(|(function, declared)| (function.name, declared.globals.clone())).collect();
        for mut statement in body {
            let Uses { mut bound, mentioned, mut changed, methods, .. } =
                Uses::of(std::slice::from_mut(&mut statement));
            bound.retain(|name| !tree.is_hidden(*name));
            let mutated = methods.iter().filter(|[_, method]| MUTATORS.contains(&&**tree.symbols.text(*method)));
            changed.extend(mutated.map(|[name, _]| name));
            let is_simple = matches!(statement.action, Action::Evaluate(_));
            // The game itself comes after a name's first value, and is passed over.
            let is_game = match statement.action {
                Action::Loop(_) => true,
                Action::If(..) => mentioned.first().is_some_and(|first| &**tree.symbols.text(*first) == "__name__"),
                _ => false,
            };
            // A line such as `setup()` may give other first values to the names that its function calls `global`.
            let called = mentioned.iter().filter(|name| !is_game && !bound.contains(name));
            for name in called.filter_map(|name| globals_by_function.remove(name)).flatten() {
                self.by_name.entry(name).and_modify(|definition| definition.is_involved = true);
            }
            for &name in &bound {
                if own.insert(name) {
                    self.by_name.insert(name, Definition { is_involved: !is_simple, ..Definition::default() });
                }
                if let Some(definition) = self.by_name.get_mut(&name).filter(|_| is_simple) {
                    definition.last_binding = self.steps.len();
                }
            }
            let makes: BTreeSet<_> =
                bound.into_iter().chain(changed).filter(|name| self.by_name.contains_key(name)).collect();
            for name in &makes {
                let definition = self.by_name.entry(*name).or_default();
                definition.steps.extend(is_simple.then_some(self.steps.len()));
                definition.is_involved |= !is_simple && !is_game;
            }
            if is_simple && !makes.is_empty() {
                let function = tree.add("the top level", &[], vec![statement]);
                self.steps.push(Step { function, makes, mentions: mentioned });
            }
        }
    }

    /// Whether a step does the same whenever it runs: nothing that it reads or makes is replaced around it.
    fn stands_alone(&self, place: usize) -> bool {
        let Step { makes, mentions, .. } = &self.steps[place];
        let is_settled =
            |name: &Symbol| self.by_name.get(name).is_none_or(|definition| definition.last_binding < place);
        let is_made_only_here = |name: &Symbol| self.by_name[name].steps.len() == 1;
        (makes.len() == 1 || makes.iter().all(is_made_only_here))
            && mentions.iter().all(|name| makes.contains(name) || is_settled(name))
    }

    /// Adds an initialiser for each name, and returns the steps, which have yet to be resolved.
    pub fn install(self, tree: &mut Tree, initialisers: &mut BTreeMap<Symbol, FunctionId>) -> Vec<FunctionId> {
        let stands_alone: Vec<bool> = (0..self.steps.len()).map(|place| self.stands_alone(place)).collect();
        for (&name, definition) in &self.by_name {
            let text = tree.symbols.text(name).clone();
            let body = if definition.is_involved || definition.steps.iter().any(|step| !stands_alone[*step]) {
                vec![evaluate(Expr::Fail(too_involved(&text)))]
            } else {
                let run = |step: &usize| evaluate(Expr::Direct(self.steps[*step].function, Vec::new()));
                definition.steps.iter().map(run).collect()
            };
            initialisers.insert(name, tree.add(&text, &[], body));
        }
        self.steps.iter().map(|step| step.function).collect()
    }
}
