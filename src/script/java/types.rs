//! Types: which there are, and which go into which.

use std::rc::Rc;

use super::lexer::{Token, is_among};
use super::outline::{ClassIndex, MOST_LEVELS, Outline};
use super::reader::PRIMITIVES;
use crate::script::{Numeric, Outcome, ScriptError, Span, Value};

/// The class that holds the library's, which follow it in the order of library.java.
pub const LIBRARY: ClassIndex = 0;
pub const OBJECT: ClassIndex = 1;
pub const STRING: ClassIndex = 2;
pub const LIST: ClassIndex = 3;
pub const ARRAY_LIST: ClassIndex = 4;
pub const PAPPLET: ClassIndex = 5;
const FIRST_BOX: ClassIndex = 6;
pub const BOXED: [(&str, Type); 6] = [
    ("boolean", Type::Boolean),
    ("char", Type::Number(Numeric::Char)),
    ("int", INT),
    ("long", Type::Number(Numeric::Long)),
    ("float", Type::Number(Numeric::Float)),
    ("double", Type::Number(Numeric::Double)),
];
pub const INT: Type = Type::Number(Numeric::Int);
pub const TEXT: Type = Type::Class(STRING, None);
pub const ANY: Type = Type::Class(OBJECT, None);

#[derive(Clone, Debug, PartialEq)]
pub enum Type {
    Void,
    Null,
    Boolean,
    Number(Numeric),
    /// A class, and for a list that is not raw, its items' type.
    Class(ClassIndex, Option<Rc<Type>>),
    Array(Rc<Type>),
    /// The library's `E`: the type of a list's items.
    Item,
    /// The items of `new ArrayList<>(list)` or of `asList`, for which Java takes a base class where one is needed.
    Inferred(Rc<Type>),
    /// A type that Framestep does not have, by its name.
    Unknown(Rc<str>),
}

impl Type {
    pub fn is_primitive(&self) -> bool {
        matches!(self, Type::Boolean | Type::Number(_))
    }

    pub fn is_reference(&self) -> bool {
        matches!(self, Type::Null | Type::Class(..) | Type::Array(_))
    }

    pub fn boxed(&self) -> Type {
        BOXED.iter().position(|(_, ty)| ty == self).map_or(self.clone(), |place| Type::Class(FIRST_BOX + place, None))
    }

    pub fn unboxed(&self) -> Type {
        match self {
            Type::Class(class, _) if (FIRST_BOX..FIRST_BOX + BOXED.len()).contains(class) => {
                BOXED[class - FIRST_BOX].1.clone()
            }
            _ => self.clone(),
        }
    }

    /// The type of number that it is or boxes.
    pub fn numeric(&self) -> Option<Numeric> {
        if let Type::Number(numeric) = self.unboxed() { Some(numeric) } else { None }
    }

    pub fn default_value(&self) -> Value {
        match self {
            Type::Boolean => Value::Bool(false),
            Type::Number(numeric) => Value::Int(0).converted(*numeric),
            _ => Value::Null,
        }
    }

    pub fn in_arrays(self, dimensions: usize) -> Type {
        match self {
            Type::Unknown(_) => self,
            _ if dimensions > MOST_LEVELS => Type::Unknown("[][][]…".into()),
            _ => (0..dimensions).fold(self, |item, _| Type::Array(Rc::new(item))),
        }
    }

    /// The type once nothing more can be inferred.
    pub fn settled(&self) -> Type {
        match self {
            Type::Inferred(item) => (**item).clone(),
            Type::Class(class, Some(item)) => Type::Class(*class, Some(Rc::new(item.settled()))),
            _ => self.clone(),
        }
    }

    pub fn list_of_inferred(class: ClassIndex, item: Type) -> Type {
        Type::Class(class, Some(Rc::new(Type::Inferred(Rc::new(item)))))
    }

    /// The type with `item` for the library's `E`.
    pub fn holding(&self, item: &Type) -> Type {
        match self {
            Type::Item => item.clone(),
            Type::Class(class, Some(inner)) => Type::Class(*class, Some(Rc::new(inner.holding(item)))),
            _ => self.clone(),
        }
    }
}

impl Outline<'_> {
    /// Fails for a type that Framestep does not have. Only a name that no library could have is called wrong.
    pub fn require(&self, ty: &Type, span: Span) -> Outcome<()> {
        let Type::Unknown(name) = ty else { return Ok(()) };
        let classes = self.classes.iter().filter(|class| !class.is_opaque).map(|class| class.name);
        let known: Vec<&str> = PRIMITIVES.split(' ').chain(classes).take(100).collect();
        let is_declared = self.classes.iter().any(|class| class.name == &**name);
        let is_plain = name.chars().all(|c| c.is_ascii_lowercase()) && !is_among(name, "byte short color var");
        if is_plain && !is_declared {
            return Err(ScriptError::compile(span, format!("The type `{name}` is not known.")).suggesting(name, &known));
        }
        let stem = name.split(['<', '[']).next().unwrap_or(name);
        let is_miscased = |known: &&&str| known.eq_ignore_ascii_case(stem) && known.starts_with(char::is_uppercase);
        if let Some(right) =
            known.iter().find(is_miscased).filter(|_| self.classes.iter().all(|class| class.name != stem))
        {
            let what = format!("The type `{stem}` is not known.");
            return Err(ScriptError::compile(span, what).fix(format!("Did you mean `{right}`?")));
        }
        if name.contains("<>") {
            return Err(ScriptError::compile(span, "This `<>` is empty.").fix("Put the type of the items in it."));
        }
        if let Some(item) = name.split(['<', '>']).nth(1).filter(|item| is_among(item, PRIMITIVES)) {
            let what = format!("A list cannot hold `{item}`.");
            return Err(ScriptError::compile(span, what).fix("Write `Integer`, `Float`, `Double` or `Boolean`."));
        }
        let error = ScriptError::unsupported(&format!("the type `{name}`")).at(span);
        Err(if self.source.is_lazy || known.contains(&&**name) { error } else { error.suggesting(name, &known) })
    }

    pub fn describe(&self, ty: &Type) -> String {
        match ty {
            Type::Void => "void".into(),
            Type::Null => "null".into(),
            Type::Item => "E".into(),
            Type::Unknown(name) => name.to_string(),
            Type::Inferred(item) => self.describe(item),
            Type::Array(item) => self.describe(item) + "[]",
            Type::Class(class, None) => self.classes[*class].name.into(),
            Type::Class(class, Some(item)) => format!("{}<{}>", self.classes[*class].name, self.describe(item)),
            _ => BOXED.iter().filter(|(_, known)| known == ty).map(|(name, _)| *name).collect(),
        }
    }

    /// The type of a list's items, unless it is raw.
    pub fn item_of(&self, ty: &Type) -> Option<Type> {
        match ty {
            Type::Class(_, Some(item)) => Some(item.settled()),
            Type::Class(class, None) if *class > self.sketch => self.classes[*class].item.clone(),
            _ => None,
        }
    }

    /// Whether a value goes into a type with no boxing and no cast.
    pub fn widens(&self, from: &Type, to: &Type) -> bool {
        match (from, to) {
            (Type::Number(from), Type::Number(to)) => from <= to,
            (Type::Null, _) | (_, Type::Class(OBJECT, _)) => from.is_reference() && to.is_reference(),
            (Type::Class(class, _), Type::Class(base, item)) => {
                let is_inferred = from.settled() != *from;
                let items = self.item_of(from).zip(item.as_deref().map(Type::settled));
                self.extends(*class, *base)
                    && items.is_none_or(|(from, to)| from == to || is_inferred && self.widens(&from, &to))
            }
            (Type::Array(from), Type::Array(to)) => from == to || from.is_reference() && self.widens(from, to),
            _ => from == to && *from != Type::Void,
        }
    }

    /// Whether a value goes into a type with no cast.
    pub fn converts(&self, from: &Type, to: &Type) -> bool {
        self.widens(from, to) || self.widens(&from.boxed(), to) || self.widens(&from.unboxed(), to)
    }
}

pub fn unsupported_name(name: &Token<'_>) -> Box<ScriptError> {
    ScriptError::unsupported(&format!("`{}`", name.text)).at(name.span)
}
