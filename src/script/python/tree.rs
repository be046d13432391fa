//! Short ways to build the tree, and to ask what names a part of it uses.

use super::runtime::{TUPLE, syntax};
use crate::script::ir::{Action, Assignment, Call, Expr, Function, FunctionId, Parameter, Part, Statement, Symbols};
use crate::script::{SequenceKind, Span, Symbol, Value};

pub const NONE: Expr = Expr::Constant(Value::Null);

/// The program so far.
#[derive(Default)]
pub struct Tree {
    pub symbols: Symbols,
    pub functions: Vec<Function>,
    /// By function.
    pub declared: Vec<Declared>,
}

/// The names of a function's `global` and `nonlocal` statements.
#[derive(Default)]
pub struct Declared {
    pub globals: Vec<Symbol>,
    pub nonlocals: Vec<(Symbol, Span)>,
}

impl Tree {
    pub fn add(&mut self, name: &str, parameters: &[Symbol], body: Vec<Statement>) -> FunctionId {
        let parameters: Vec<_> =
            parameters.iter().map(|&name| Parameter { name, numeric: None, class: None }).collect();
        let name = self.symbols.intern(name);
        self.functions.push(Function { name, parameters, slots: 0, captured: Vec::new(), body, height: 0 });
        self.declared.push(Declared::default());
        self.functions.len() as FunctionId - 1
    }

    /// Whether the parser made this name up, for a value that a block keeps to itself.
    pub fn is_hidden(&self, name: Symbol) -> bool {
        self.symbols.text(name).starts_with('<')
    }
}

/// A statement that is not in the source.
pub fn unseen(action: Action) -> Statement {
    Statement { action, span: None, is_traced: false }
}

pub fn evaluate(value: Expr) -> Statement {
    unseen(Action::Evaluate(value))
}

pub fn assign(target: Expr, value: Expr) -> Expr {
    Expr::Assign(Box::new(Assignment { target, value, update: None, noted: None }))
}

pub fn call(callee: Expr, arguments: Vec<Expr>) -> Expr {
    Expr::Call(Box::new(Call { callee, arguments, keywords: Vec::new() }))
}

pub fn tuple(items: Vec<Expr>) -> Expr {
    Expr::Sequence(&TUPLE, items)
}

pub fn is_starred(item: &Expr) -> bool {
    matches!(item, Expr::Native(native, _) if *native == &syntax::STARRED)
}

/// `[a, *b]`, as `[] + (a,) + tuple(b)`.
pub fn spread(kind: &'static SequenceKind, items: Vec<Expr>) -> Expr {
    let part = |item| match item {
        Expr::Native(native, inner) if native == &syntax::STARRED => Expr::Native(&syntax::ALL_OF, inner),
        item => tuple(vec![item]),
    };
    Expr::Native(
        &syntax::CHAIN,
        [Expr::Sequence(kind, Vec::new())].into_iter().chain(items.into_iter().map(part)).collect(),
    )
}

pub fn unnoted(expression: Expr) -> Expr {
    match expression {
        Expr::Noted(_, _, inner) => *inner,
        other => other,
    }
}

/// The variables, fields and items that a target stores.
pub fn places(target: &Expr) -> Vec<&Expr> {
    match target {
        Expr::Sequence(_, targets) => targets.iter().flat_map(places).collect(),
        place => vec![place],
    }
}

/// The variable that a chain of fields and items starts from.
pub fn root(expression: &Expr) -> Option<Symbol> {
    match expression {
        Expr::Global(name) => Some(*name),
        Expr::Field(owner, _) | Expr::Noted(_, _, owner) => root(owner),
        Expr::Index(pair) => root(&pair[0]),
        _ => None,
    }
}

/// What some code does with names as it runs, before they are resolved. The functions that it defines do not count.
#[derive(Default)]
pub struct Uses {
    pub bound: Vec<Symbol>,
    pub mentioned: Vec<Symbol>,
    /// The names whose objects it changes.
    pub changed: Vec<Symbol>,
    /// Each method that it calls straight on a name, after that name.
    pub methods: Vec<[Symbol; 2]>,
    pub has_closure: bool,
}

impl Uses {
    pub fn of(statements: &mut [Statement]) -> Uses {
        let mut uses = Uses::default();
        uses.add_body(statements, false);
        uses
    }

    fn add_body(&mut self, body: &mut [Statement], is_in_block: bool) {
        for statement in body {
            // A comprehension keeps its variables to itself.
            if let (Action::ForEach(each), false) = (&statement.action, is_in_block) {
                self.add_target(&each.target);
            }
            self.add(statement.action.parts(), is_in_block);
        }
    }

    fn add(&mut self, parts: Vec<Part<'_>>, is_in_block: bool) {
        for part in parts {
            match part {
                Part::Body(body) => self.add_body(body, is_in_block),
                Part::Expr(expression) => {
                    self.note(expression);
                    let is_block = matches!(expression, Expr::Block(..));
                    self.add(expression.parts(), is_block);
                }
            }
        }
    }

    fn note(&mut self, expression: &Expr) {
        match expression {
            Expr::Global(name) => self.mentioned.push(*name),
            Expr::Assign(assignment) => self.add_target(&assignment.target),
            Expr::Closure(_) => self.has_closure = true,
            Expr::Call(call) => {
                if let Expr::Field(owner, method) = &call.callee
                    && let Expr::Global(name) = **owner
                {
                    self.methods.push([name, *method]);
                }
            }
            _ => {}
        }
    }

    fn add_target(&mut self, target: &Expr) {
        for place in places(target) {
            match place {
                Expr::Global(name) => self.bound.push(*name),
                place => self.changed.extend(root(place)),
            }
        }
    }
}
