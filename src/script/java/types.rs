//! Types: what a written type means, and which go into which.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::lexer::{Kind, Origin, Token, is_among};
use super::outline::{
    ClassIndex, Declared, FieldIndex, MOST_LEVELS, MethodIndex, Outline, STATIC_BLOCK, repeated, too_many,
};
use super::reader::{PRIMITIVES, Reader};
use crate::script::{Numeric, Outcome, ScriptError, Span, Value};

/// The class that holds the library's, which follow it in the order of library.java.
pub const LIBRARY: ClassIndex = 0;
pub const OBJECT: ClassIndex = 1;
pub const STRING: ClassIndex = 2;
pub const LIST: ClassIndex = 3;
pub const ARRAY_LIST: ClassIndex = 4;
pub const PAPPLET: ClassIndex = 5;
const FIRST_BOX: ClassIndex = 6;
const BOXED: [(&str, Type); 6] = [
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

    /// The type with `item` for the library's `E`.
    pub fn holding(&self, item: &Type) -> Type {
        match self {
            Type::Item => item.clone(),
            Type::Class(class, Some(inner)) => Type::Class(*class, Some(Rc::new(inner.holding(item)))),
            _ => self.clone(),
        }
    }
}

impl<'a> Outline<'a> {
    /// Works out each class's base, and the types of all fields and methods.
    pub fn resolve(&mut self) -> Outcome<()> {
        for class in OBJECT + 1..self.classes.len() {
            self.resolve_base(class)?;
        }
        for index in 0..self.fields.len() {
            self.fields[index].head.ty = self.declared_type(&self.fields[index].head, self.fields[index].owner);
        }
        for index in 0..self.methods.len() {
            let method = &self.methods[index];
            let types: Vec<Type> = method.parameters.iter().map(|one| self.declared_type(one, method.owner)).collect();
            let names: Vec<String> = types.iter().map(|ty| self.describe(ty).split('<').take(1).collect()).collect();
            let has_result = !method.is_constructor && method.head.name.kind == Kind::Word;
            let result = if has_result { self.declared_type(&method.head, method.owner) } else { Type::Void };
            let method = &mut self.methods[index];
            method.signature = format!("{}({})", method.head.name.text, names.join(", "));
            method.head.ty = result;
            method.parameters.iter_mut().zip(types).for_each(|(parameter, ty)| parameter.ty = ty);
        }
        for (_, overloads) in
            self.classes.iter().flat_map(|class| &class.methods).filter(|(name, _)| **name != STATIC_BLOCK)
        {
            let identity =
                |index: &MethodIndex| (&self.methods[*index].signature, self.methods[*index].head.name.origin);
            let mut numbered = overloads.iter().enumerate();
            if let Some((_, again)) =
                numbered.find(|(n, one)| overloads[..*n].iter().any(|other| identity(other) == identity(one)))
            {
                return Err(repeated(self.methods[*again].head.name));
            }
        }
        Ok(())
    }

    fn resolve_base(&mut self, class: ClassIndex) -> Outcome<()> {
        self.classes[class].base = Some(if class == self.sketch && self.is_sketch() { PAPPLET } else { OBJECT });
        let Some(mut written) = self.classes[class].extends else { return Ok(()) };
        let (name, this) = (written.token(), &self.classes[class]);
        let is_bare = this.fields.is_empty() && this.methods.is_empty() && this.blocks.is_empty();
        match self.read_type(&mut written, this.outer.unwrap_or(LIBRARY)) {
            Type::Class(base, _) if self.lineage(base).any(|ancestor| ancestor == class) => {
                return Err(ScriptError::compile(name.span, "A class cannot extend itself."));
            }
            Type::Class(base, item) if this.origin == Origin::Library || base == ARRAY_LIST && is_bare => {
                (self.classes[class].base, self.classes[class].item) = (Some(base), item.map(Rc::unwrap_or_clone));
            }
            Type::Class(base, _)
                if base == OBJECT
                    || base > self.sketch && self.classes[base].extends.is_none_or(|it| !it.is("ArrayList")) =>
            {
                self.classes[class].base = Some(base);
            }
            _ if self.source.is_lazy => self.classes[class].is_opaque = true,
            _ => return Err(ScriptError::unsupported(&format!("a class that adds to `{}`", name.text)).at(name.span)),
        }
        let is_too_deep = (0..self.classes.len()).any(|class| self.lineage(class).count() > MOST_LEVELS);
        if is_too_deep { Err(too_many("levels of `extends`", name)) } else { Ok(()) }
    }

    fn declared_type(&self, declared: &Declared<'a>, scope: ClassIndex) -> Type {
        self.read_type(&mut { declared.written }, scope).in_arrays(declared.dimensions)
    }

    /// A class and its bases.
    pub fn lineage(&self, class: ClassIndex) -> impl Iterator<Item = ClassIndex> {
        std::iter::successors(Some(class), |class| self.classes[*class].base)
    }

    /// A class and those that it is written in.
    pub fn scopes(&self, class: ClassIndex) -> impl Iterator<Item = ClassIndex> {
        std::iter::successors(Some(class), |class| self.classes[*class].outer)
    }

    pub fn extends(&self, class: ClassIndex, base: ClassIndex) -> bool {
        self.lineage(class).any(|ancestor| ancestor == base)
    }

    /// Whether its objects are instances with fields, as texts, lists and boxed numbers are not.
    pub fn has_instances(&self, class: ClassIndex) -> bool {
        let is_own = class > self.sketch || self.classes[class].name == "PVector";
        is_own && !self.extends(class, LIST)
    }

    /// Those that it declares itself, in the order of the text.
    pub fn instance_fields(&self, class: ClassIndex) -> BTreeSet<FieldIndex> {
        self.classes[class]
            .fields
            .values()
            .copied()
            .filter(|field| !self.fields[*field].head.modifiers.is_static)
            .collect()
    }

    pub fn class_in(&self, class: ClassIndex, name: &str) -> Option<ClassIndex> {
        self.lineage(class).find_map(|class| self.classes[class].classes.get(name).copied())
    }

    pub fn field_in(&self, class: ClassIndex, name: &str) -> Option<FieldIndex> {
        self.lineage(class).find_map(|class| self.classes[class].fields.get(name).copied())
    }

    /// The field that a plain name means in a class, and the class, that one or one around it, which has the field.
    pub fn field_around(&self, class: ClassIndex, name: &str) -> Option<(ClassIndex, FieldIndex)> {
        self.scopes(class).find_map(|scope| Some((scope, self.field_in(scope, name)?)))
    }

    /// The methods of a name, without those that are overridden or that the student's replace.
    pub fn methods_in(&self, class: ClassIndex, name: &str) -> Vec<MethodIndex> {
        let mut found: Vec<MethodIndex> = Vec::new();
        let owners = self.lineage(class).take(if name.starts_with('<') { 1 } else { usize::MAX });
        for method in owners.filter_map(|class| self.classes[class].methods.get(name)).flat_map(|all| all.iter().rev())
        {
            if found.iter().all(|other| self.methods[*other].signature != self.methods[*method].signature) {
                found.push(*method);
            }
        }
        found
    }

    /// Reads a class's name, with any package before it and any nested class after it.
    pub fn read_class(&self, reader: &mut Reader<'a>, scope: ClassIndex) -> Option<ClassIndex> {
        let is_packaged = is_among(reader.text(), "java processing") && reader.ahead(1).text == ".";
        while is_packaged && reader.text().starts_with(char::is_lowercase) && reader.ahead(1).text == "." {
            reader.at += 2;
        }
        let name = reader.take().text;
        let mut class =
            self.scopes(if is_packaged { LIBRARY } else { scope }).find_map(|scope| self.class_in(scope, name))?;
        while let Some(inner) = self.class_in(class, reader.ahead(1).text).filter(|_| reader.is(".")) {
            reader.at += 2;
            class = inner;
        }
        let is_known = self.lineage(class).all(|class| !self.classes[class].is_opaque);
        (is_known
            && (self.is_sketch()
                || self.classes[class].origin != Origin::Library
                || !is_among(name, "PApplet PVector")))
        .then_some(class)
    }

    /// Reads a type whose form [`Reader::after_type`] has accepted.
    pub fn read_type(&self, reader: &mut Reader<'a>, scope: ClassIndex) -> Type {
        let (first, mut inner) = (reader.token(), *reader);
        *reader = reader.after_type().unwrap_or(*reader);
        let name = if first.text == "color" && self.is_processing() { "int" } else { first.text };
        let ty = match BOXED.iter().find(|(known, _)| *known == name) {
            Some((_, primitive)) => Some(primitive.clone()),
            None if name == "void" => Some(Type::Void),
            None if name == "E" && first.origin == Origin::Library => Some(Type::Item),
            None => None,
        };
        inner.at += usize::from(ty.is_some());
        let ty = ty.or_else(|| {
            let class = self.read_class(&mut inner, scope).filter(|class| *class != self.sketch)?;
            if !inner.eat("<") || inner.eat(">") {
                return Some(Type::Class(class, None));
            }
            let item = inner.after_type().map(|_| self.read_type(&mut inner, scope))?;
            if let Type::Unknown(_) = item {
                inner = *reader;
                return Some(item);
            }
            let is_list = matches!(class, LIST | ARRAY_LIST) && (item.is_reference() || item == Type::Item);
            (is_list && inner.eat(">")).then(|| Type::Class(class, Some(Rc::new(item))))
        });
        let dimensions = inner.dimensions();
        let whole =
            || reader.tokens[first.partner..reader.at].iter().take(12).map(|token| token.text).collect::<String>();
        ty.filter(|_| inner.at == reader.at)
            .map_or_else(|| Type::Unknown(whole().into()), |ty| ty.in_arrays(dimensions))
    }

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
            Type::Array(item) => self.describe(item) + "[]",
            Type::Class(class, None) => self.classes[*class].name.into(),
            Type::Class(class, Some(item)) => format!("{}<{}>", self.classes[*class].name, self.describe(item)),
            _ => BOXED.iter().filter(|(_, known)| known == ty).map(|(name, _)| *name).collect(),
        }
    }

    /// The type of a list's items, unless it is raw.
    pub fn item_of(&self, ty: &Type) -> Option<Type> {
        match ty {
            Type::Class(_, Some(item)) => Some((**item).clone()),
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
                let items = self.item_of(from).zip(item.as_deref());
                self.extends(*class, *base) && items.is_none_or(|(from, to)| from == *to)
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
