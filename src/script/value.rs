//! What a variable holds, and the objects that it may refer to.

use std::sync::Arc;

use super::ir::{ClassId, FunctionId, Native, Symbol};

/// An object's place on its machine's heap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Handle(pub(super) u32);

/// `==` on values is identity. Each language has its own equality.
#[derive(Clone, Copy, Debug, PartialEq)]
// With a narrower tag a value is copied in pieces that overlap, which halves the speed of the evaluator.
#[repr(u64)]
pub enum Value {
    /// What a variable or field holds before it is given anything. No expression gives this.
    Unset,
    /// `null` and `None`.
    Null,
    Bool(bool),
    Char(u16),
    Int(i32),
    /// Java's `long`, and Python's `int`.
    Long(i64),
    Float(f32),
    /// Java's `double`, and Python's `float`.
    Double(f64),
    /// A text that is written in the source.
    Literal(Symbol),
    /// A function with no default arguments and no captured variables.
    Function(FunctionId),
    Native(&'static Native),
    Class(ClassId),
    /// A Python module. Its members are the globals named `module.member`.
    Module(Symbol),
    Object(Handle),
}

/// Java's types of number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Numeric {
    Char,
    Int,
    Long,
    Float,
    Double,
}

impl Value {
    pub fn numeric(self) -> Option<Numeric> {
        match self {
            Value::Char(_) => Some(Numeric::Char),
            Value::Int(_) => Some(Numeric::Int),
            Value::Long(_) => Some(Numeric::Long),
            Value::Float(_) => Some(Numeric::Float),
            Value::Double(_) => Some(Numeric::Double),
            _ => None,
        }
    }

    /// The value of any whole number. Python counts a truth value as one.
    pub fn whole(self) -> Option<i64> {
        match self {
            Value::Bool(truth) => Some(truth.into()),
            Value::Char(code) => Some(code.into()),
            Value::Int(whole) => Some(whole.into()),
            Value::Long(whole) => Some(whole),
            _ => None,
        }
    }

    pub fn number(self) -> Option<f64> {
        match self {
            Value::Float(number) => Some(number.into()),
            Value::Double(number) => Some(number),
            _ => self.whole().map(|whole| whole as f64),
        }
    }

    /// Java's cast, whose rules for NaN and overflow are those of Rust's `as`. Anything but a number stays as it is.
    pub fn converted(self, to: Numeric) -> Value {
        match (self.whole(), self.number(), to) {
            (Some(whole), _, Numeric::Char) => Value::Char(whole as u16),
            (Some(whole), _, Numeric::Int) => Value::Int(whole as i32),
            (Some(whole), _, Numeric::Long) => Value::Long(whole),
            (Some(whole), _, Numeric::Float) => Value::Float(whole as f32),
            (_, Some(number), Numeric::Char) => Value::Char(number as i32 as u16),
            (_, Some(number), Numeric::Int) => Value::Int(number as i32),
            (_, Some(number), Numeric::Long) => Value::Long(number as i64),
            (_, Some(number), Numeric::Float) => Value::Float(number as f32),
            (_, Some(number), Numeric::Double) => Value::Double(number),
            (_, None, _) => self,
        }
    }
}

#[derive(Clone, Debug)]
pub enum Object {
    Instance(Instance),
    /// An array, a list, a tuple, and whatever else a language keeps as a row of values.
    Sequence(&'static SequenceKind, Vec<Value>),
    Text(Arc<str>),
    /// A variable that a nested function shares.
    Cell(Value),
    Closure {
        function: FunctionId,
        /// The values of the last parameters.
        defaults: Vec<Value>,
        cells: Vec<Value>,
    },
    /// A method with its receiver.
    Bound(Value, Value),
    /// Python's `property`, with `Null` for no setter.
    Property(Value, Value),
}

/// What a row of values stands for. Each language declares its own kinds as statics, which are told apart by address.
#[derive(Debug)]
pub struct SequenceKind {
    /// The name of the type, as the language has it.
    pub name: &'static str,
    /// Whether the values are its items, so that the evaluator may read them by index and loop over them.
    pub is_plain: bool,
    /// Whether the evaluator may also store an item by its index.
    pub is_mutable: bool,
}

impl PartialEq for SequenceKind {
    fn eq(&self, other: &SequenceKind) -> bool {
        std::ptr::eq(self, other)
    }
}

#[derive(Clone, Debug)]
pub struct Instance {
    pub class: ClassId,
    /// By the slots in the class's table. A slot past the end is unset.
    pub fields: Vec<Value>,
    /// The caller's number for an object whose use it wants logged.
    pub tag: Option<u32>,
    /// Whether it was made without its constructor, so that a missing field is no fault of the code's.
    pub is_bare: bool,
}
