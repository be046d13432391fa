//! What names mean: a class's base, its members, and the types that are written in it.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::lexer::{Kind, Origin, is_among};
use super::outline::{
    ClassIndex, Declared, FieldIndex, MOST_LEVELS, MethodIndex, Outline, STATIC_BLOCK, repeated, too_many,
};
use super::reader::Reader;
use super::types::{ARRAY_LIST, BOXED, LIBRARY, LIST, OBJECT, PAPPLET, Type};
use crate::script::{Outcome, ScriptError};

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
            let names: Vec<String> =
                method.parameters.iter().zip(&types).map(|(one, ty)| self.erased(one, ty)).collect();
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

    /// A parameter's type as it tells overloads apart, which is without the type of a list's items.
    fn erased(&self, parameter: &Declared<'a>, ty: &Type) -> String {
        let name = match ty {
            Type::Unknown(_) => {
                let written = &self.tokens[parameter.written.at..parameter.name.partner];
                written.iter().map(|token| token.text).collect::<String>() + &"[]".repeat(parameter.dimensions)
            }
            _ => self.describe(ty),
        };
        match name.split_once('<').zip(name.rsplit_once('>')) {
            Some(((before, _), (_, after))) => [before, after].concat(),
            None => name,
        }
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
        let (first, mut inner, is_new) = (reader.token(), *reader, reader.previous().text == "new");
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
            if !inner.eat("<") || is_new && matches!(class, LIST | ARRAY_LIST) && inner.eat(">") {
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
}
