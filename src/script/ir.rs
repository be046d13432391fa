//! The tree that both front ends build and the one evaluator walks.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Machine, Numeric, Outcome, ScriptError, SequenceKind, Span, Value};

/// A name or a text, by its place in [`Symbols`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Symbol(pub(super) u32);

pub type FunctionId = u32;
pub type ClassId = u32;
/// A local variable's place in its function's frame.
pub type Slot = u32;

#[derive(Debug, Default)]
pub struct Symbols {
    texts: Vec<Arc<str>>,
    by_text: BTreeMap<Arc<str>, Symbol>,
}

impl Symbols {
    pub fn intern(&mut self, text: &str) -> Symbol {
        self.find(text).unwrap_or_else(|| {
            let (symbol, text) = (Symbol(self.texts.len() as u32), Arc::<str>::from(text));
            self.texts.push(text.clone());
            self.by_text.insert(text, symbol);
            symbol
        })
    }

    pub fn find(&self, text: &str) -> Option<Symbol> {
        self.by_text.get(text).copied()
    }

    pub fn text(&self, symbol: Symbol) -> &Arc<str> {
        &self.texts[symbol.0 as usize]
    }

    pub fn count(&self) -> usize {
        self.texts.len()
    }
}

#[derive(Debug)]
pub struct Program {
    pub rules: &'static dyn Rules,
    pub symbols: Symbols,
    pub functions: Vec<Function>,
    /// The classes that exist from the start, each after its base. Python makes its own as it runs.
    pub classes: Vec<ClassDefinition>,
    /// By a global's name, the function that stores its first value. It runs when the global is read while unset.
    pub initialisers: BTreeMap<Symbol, FunctionId>,
    /// The function that runs when a machine starts.
    pub main: Option<FunctionId>,
}

#[derive(Debug)]
pub struct Function {
    pub name: Symbol,
    /// The parameters fill the first slots. A method's first is its receiver.
    pub parameters: Vec<Parameter>,
    pub slots: u32,
    /// The slots that get a closure's cells, in the order of [`Expr::Closure`]'s `captures`.
    pub captured: Vec<Slot>,
    pub body: Vec<Statement>,
    /// How deeply the body nests, which [`super::compile`] works out.
    pub height: u32,
}

#[derive(Clone, Debug)]
pub struct Parameter {
    pub name: Symbol,
    /// The declared type, in Java. A caller's number is converted to it.
    pub numeric: Option<Numeric>,
    /// The declared class, in Java: of the parameter, or of its items.
    pub class: Option<ClassId>,
}

#[derive(Debug)]
pub struct ClassDefinition {
    pub name: Symbol,
    pub base: Option<ClassId>,
    /// Each field with its default value, those of its bases too.
    pub fields: Vec<(Symbol, Value)>,
    pub methods: Vec<(Symbol, FunctionId)>,
}

/// A library function that is written in Rust.
#[derive(Debug)]
pub struct Native {
    pub name: &'static str,
    /// Its keyword arguments. Their values follow the others, in this order, with `Unset` for one not given.
    pub keywords: &'static [&'static str],
    pub run: fn(&mut Machine, &[Value]) -> Outcome<Value>,
}

impl PartialEq for Native {
    fn eq(&self, other: &Native) -> bool {
        std::ptr::eq(self, other)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    FloorDivide,
    Remainder,
    Power,
    ShiftLeft,
    ShiftRight,
    ShiftRightUnsigned,
    BitAnd,
    BitOr,
    BitXor,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Equal,
    NotEqual,
    Is,
    IsNot,
    In,
    NotIn,
}

#[derive(Clone, Debug)]
pub enum Expr {
    Constant(Value),
    Local(Slot),
    /// A local whose slot holds an [`super::Object::Cell`].
    Shared(Slot),
    Global(Symbol),
    Field(Box<Expr>, Symbol),
    Index(Box<[Expr; 2]>),
    Binary(Operator, Box<[Expr; 2]>),
    /// Python's `a < b < c`.
    Chain(Box<Expr>, Vec<(Operator, Expr)>),
    Not(Box<Expr>),
    /// `And` and `Or` give the operand that decides, as in Python.
    And(Box<[Expr; 2]>),
    Or(Box<[Expr; 2]>),
    /// The condition, and the values for true and for false.
    Choice(Box<[Expr; 3]>),
    /// Java's conversion of a number. `null` throws, as unboxing it would.
    Convert(Numeric, Box<Expr>),
    Assign(Box<Assignment>),
    /// As a value, a new sequence. As a target, Python's unpacking.
    Sequence(&'static SequenceKind, Vec<Expr>),
    /// A call whose function is known beforehand, with every argument in order.
    Direct(FunctionId, Vec<Expr>),
    /// A call of a library function. Rare operators, casts, slices and formatting are such calls too.
    Native(&'static Native, Vec<Expr>),
    /// A call of whatever the callee gives. A callee that is a `Field` is a method call, looked up in the receiver's class.
    Call(Box<Call>),
    /// An instance with its fields' defaults, for a Java constructor to fill in.
    New(ClassId),
    Closure(Box<Closure>),
    /// Statements, and then a value: a comprehension. A `return` among the statements gives the value at once.
    Block(Vec<Statement>, Box<Expr>),
    /// Python's arithmetic, comparisons, `min`, `max` and `abs` on variables, fields and getters. It has a short cut.
    Formula(Box<Expr>),
    /// Notes the value for whoever is stepping through the code. Only a traced statement has these.
    Noted(Role, Span, Box<Expr>),
    Fail(Box<ScriptError>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A variable, field, item or call.
    Operand,
    /// What a statement assigns, returns or tests. The span is that of the right-hand side or the condition.
    Result,
    /// What a target held before. The span is the target's.
    OldValue,
}

#[derive(Clone, Debug)]
pub struct Assignment {
    /// A `Local`, `Shared`, `Global`, `Field`, `Index` or `Sequence`, with no `Noted` around it.
    pub target: Expr,
    pub value: Expr,
    /// The operator of `+=` and its like.
    pub update: Option<Update>,
    /// In a traced statement, the spans of the target and the value, for the `OldValue` and `Result` notes.
    pub noted: Option<[Span; 2]>,
}

#[derive(Clone, Copy, Debug)]
pub struct Update {
    pub operator: Operator,
    /// In Java, the type that the old value is converted to, and then the type of the target.
    pub conversions: Option<[Numeric; 2]>,
    /// Whether the expression gives the old value, as `i++` does.
    pub gives_old: bool,
}

#[derive(Clone, Debug)]
pub struct Call {
    pub callee: Expr,
    pub arguments: Vec<Expr>,
    /// The names of the last arguments.
    pub keywords: Vec<Symbol>,
}

#[derive(Clone, Debug)]
pub struct Closure {
    pub function: FunctionId,
    pub defaults: Vec<Expr>,
    /// The slots, in the function that makes the closure, of the cells that it shares.
    pub captures: Vec<Slot>,
}

#[derive(Clone, Debug)]
pub struct Statement {
    pub action: Action,
    /// The statement's text, or only the condition or header of one with a body. `None` in a library.
    pub span: Option<Span>,
    /// Whether each run of it is logged.
    pub is_traced: bool,
}

#[derive(Clone, Debug)]
pub enum Action {
    Evaluate(Expr),
    /// The condition, and the statements for true and for false.
    If(Expr, Vec<Statement>, Vec<Statement>),
    Loop(Box<Loop>),
    ForEach(Box<ForEach>),
    /// Goes to the statement at the place that goes with the first equal constant, or else at the last place given.
    Switch(Expr, Vec<(Value, usize)>, usize, Vec<Statement>),
    Try(Box<Try>),
    Return(Expr),
    Break,
    Continue,
    /// Puts the slot's value, set or not, in a new cell, for nested functions to share.
    Share(Slot),
}

#[derive(Clone, Debug)]
pub struct Loop {
    pub condition: Expr,
    /// False for `do … while`.
    pub tests_first: bool,
    pub body: Vec<Statement>,
    /// The last part of a `for`.
    pub update: Vec<Statement>,
    /// Python's `else`, which runs unless the loop was left with `break`.
    pub otherwise: Vec<Statement>,
}

#[derive(Clone, Debug)]
pub struct ForEach {
    /// As an [`Assignment`]'s target.
    pub target: Expr,
    /// In a traced statement, the target's span, for a `Result` note of each item.
    pub noted: Option<Span>,
    pub items: Expr,
    pub body: Vec<Statement>,
    pub otherwise: Vec<Statement>,
}

#[derive(Clone, Debug)]
pub struct Try {
    pub body: Vec<Statement>,
    /// Each handler with the exceptions that it catches, which are all if it names none.
    pub handlers: Vec<(Vec<&'static str>, Vec<Statement>)>,
    pub otherwise: Vec<Statement>,
}

/// A loop's progress through a value.
pub struct Cursor {
    pub over: Value,
    /// How many items the loop has had. It starts at 0.
    pub place: i64,
    /// Whatever else the language needs, such as the size at the start.
    pub state: i64,
}

/// All that differs between the languages at run time. The evaluator does what they share, and asks for the rest.
pub trait Rules: std::fmt::Debug + Sync {
    /// Any operator but `+`, `-`, `*` and the comparisons on two doubles, and `/` on two with no zero divisor.
    /// `is_in_place` is true for `+=` and its like.
    fn binary(
        &self,
        machine: &mut Machine,
        operator: Operator,
        operands: [Value; 2],
        is_in_place: bool,
    ) -> Outcome<Value>;
    /// Whether a value that is not a `Bool` counts as true.
    fn truth(&self, machine: &mut Machine, value: Value) -> Outcome<bool>;
    /// A field that is not an instance's, its class's, a class's or a module's: a list's method, or the error.
    fn missing_field(&self, machine: &mut Machine, owner: Value, name: Symbol) -> Outcome<Value>;
    /// Storing a field of anything but an instance or a class, or a property with no setter.
    fn unassignable_field(&self, machine: &Machine, owner: Value, name: Symbol) -> Box<ScriptError>;
    /// Reads an item, or stores `value` in it, unless that is a plain sequence's at an index from 0 to its end.
    fn item(&self, machine: &mut Machine, owner: Value, index: Value, value: Option<Value>) -> Outcome<Value>;
    fn iterate(&self, machine: &mut Machine, over: Value) -> Outcome<Cursor>;
    fn next(&self, machine: &mut Machine, cursor: &mut Cursor) -> Outcome<Option<Value>>;
    /// The error for reading an unset global with no initialiser, or with `None` an unset local.
    fn unset(&self, machine: &Machine, global: Option<Symbol>) -> Box<ScriptError>;
    /// Makes an instance from a constructor's arguments, for the caller of a machine.
    fn construct(&self, machine: &mut Machine, class: ClassId, arguments: &[Value]) -> Outcome<Value>;
    /// Makes an instance without its constructor, with those first values of its fields that need no argument.
    fn bare_instance(&self, machine: &mut Machine, class: ClassId) -> Outcome<Value>;
    /// Whether an assignment works out its target's owner and index before its value, as Java does.
    fn finds_target_first(&self) -> bool;
    /// The kind of sequence that a caller's list is.
    fn list(&self) -> &'static SequenceKind;
}

/// A direct part of an expression or a statement.
pub enum Part<'a> {
    Expr(&'a mut Expr),
    Body(&'a mut Vec<Statement>),
}

impl Expr {
    pub fn parts(&mut self) -> Vec<Part<'_>> {
        let expressions: Vec<&mut Expr> = match self {
            Expr::Constant(_) | Expr::Local(_) | Expr::Shared(_) | Expr::Global(_) | Expr::New(_) | Expr::Fail(_) => {
                vec![]
            }
            Expr::Field(inner, _)
            | Expr::Not(inner)
            | Expr::Formula(inner)
            | Expr::Convert(_, inner)
            | Expr::Noted(_, _, inner) => {
                vec![inner]
            }
            Expr::Index(pair) | Expr::Binary(_, pair) | Expr::And(pair) | Expr::Or(pair) => pair.iter_mut().collect(),
            Expr::Choice(three) => three.iter_mut().collect(),
            Expr::Chain(first, rest) => {
                [&mut **first].into_iter().chain(rest.iter_mut().map(|(_, next)| next)).collect()
            }
            Expr::Assign(assignment) => vec![&mut assignment.target, &mut assignment.value],
            Expr::Sequence(_, all) | Expr::Direct(_, all) | Expr::Native(_, all) => all.iter_mut().collect(),
            Expr::Call(call) => [&mut call.callee].into_iter().chain(&mut call.arguments).collect(),
            Expr::Closure(closure) => closure.defaults.iter_mut().collect(),
            Expr::Block(body, value) => return vec![Part::Body(body), Part::Expr(value)],
        };
        expressions.into_iter().map(Part::Expr).collect()
    }
}

impl Action {
    pub fn parts(&mut self) -> Vec<Part<'_>> {
        use Part::{Body, Expr};
        match self {
            Action::Evaluate(value) | Action::Return(value) => vec![Expr(value)],
            Action::If(condition, then, otherwise) => vec![Expr(condition), Body(then), Body(otherwise)],
            Action::Loop(parts) => {
                let Loop { condition, body, update, otherwise, .. } = &mut **parts;
                vec![Expr(condition), Body(body), Body(update), Body(otherwise)]
            }
            Action::ForEach(parts) => {
                let ForEach { target, items, body, otherwise, .. } = &mut **parts;
                vec![Expr(items), Expr(target), Body(body), Body(otherwise)]
            }
            Action::Switch(value, _, _, body) => vec![Expr(value), Body(body)],
            Action::Try(parts) => {
                let handlers = parts.handlers.iter_mut().map(|(_, body)| Body(body));
                [Body(&mut parts.body), Body(&mut parts.otherwise)].into_iter().chain(handlers).collect()
            }
            Action::Break | Action::Continue | Action::Share(_) => vec![],
        }
    }
}
