//! Reads the declarations of classes, fields and methods into an outline, and passes over their bodies.

use super::lexer::{Kind, Origin, is_among};
use super::modifiers::{self, Modifiers, Words};
use super::outline::{
    CONSTRUCTOR, Class, ClassIndex, Declared, Field, MOST_LEVELS, Method, Outline, STATIC_BLOCK, repeated, too_many,
};
use super::reader::Reader;
use super::types::Type;
use crate::script::{ErrorKind, Outcome, ScriptError};

/// Limits that keep every look-up short.
const MOST_CLASSES: usize = 500;
const MOST_OVERLOADS: usize = 40;

impl<'a> Outline<'a> {
    pub fn members(&mut self, reader: &mut Reader<'a>, owner: ClassIndex, level: usize) -> Outcome<()> {
        while !reader.is_at_end() {
            let start = *reader;
            let Err(error) = self.member(reader, owner, level) else { continue };
            *reader = start;
            while !reader.is_at_end() && (reader.at == start.at || !matches!(reader.previous().text, ";" | "}")) {
                reader.skip();
            }
            let has_entry =
                reader.tokens[start.at..reader.at].iter().any(|token| self.source.entries.contains(&token.text));
            if !self.source.is_lazy || has_entry || error.kind == ErrorKind::Limit {
                return Err(error);
            }
            self.classes[owner].is_open = true;
        }
        Ok(())
    }

    fn member(&mut self, reader: &mut Reader<'a>, owner: ClassIndex, level: usize) -> Outcome<()> {
        if level == 0 && (reader.is("import") || reader.is("package")) {
            self.classes[owner].is_open |= reader.ahead(1).text == "static";
            reader.skip_expression();
            return reader.expect(";");
        }
        if reader.eat(";") {
            return Ok(());
        }
        let words = Words::read(reader)?;
        if let Some(name) = words.unknown_annotation.filter(|_| !self.source.is_lazy) {
            return Err(ScriptError::unsupported(&format!("`@{}`", name.text)).at(name.span));
        }
        let mut modifiers = words.modifiers();
        modifiers.needs_sketch =
            owner == self.sketch && self.is_sketch() && reader.is_student() && !modifiers.is_static;
        if reader.ahead(1).text == "interface" {
            reader.eat("@");
        }
        let is_record = reader.is("record") && reader.ahead(1).kind == Kind::Word;
        if is_record || is_among(reader.text(), "class interface enum") {
            let is_outermost = level == 0 && !self.is_sketch();
            let allowed = if is_outermost { modifiers::OF_AN_OUTERMOST_CLASS } else { modifiers::OF_A_CLASS };
            words.require(allowed)?;
            return self.class(reader, owner, modifiers, level);
        }
        let is_constructor = reader.is(self.classes[owner].name) && reader.ahead(1).text == "(";
        modifiers.is_static |= owner == self.sketch;
        reader.skip_type_arguments();
        let written = *reader;
        let mut head = Declared { name: reader.token(), modifiers, written, dimensions: 0, ty: Type::Void };
        if reader.is("{") {
            words.require("static")?;
            reader.skip();
            if modifiers.is_static {
                return self.add_method(STATIC_BLOCK, Method::new(owner, head, Some(written)));
            }
            self.classes[owner].blocks.push(written);
            return Ok(());
        }
        if is_constructor {
            words.require(modifiers::OF_A_CONSTRUCTOR)?;
            reader.take();
            return self.method(reader, Method { is_constructor: true, ..Method::new(owner, head, None) });
        }
        *reader =
            reader.after_type().filter(|after| after.token().kind == Kind::Word).ok_or_else(|| misplaced(written))?;
        head.name = reader.take();
        if reader.is("(") {
            words.require(modifiers::OF_A_METHOD)?;
            if words.has("native") && reader.is_student() {
                return Err(ScriptError::unsupported("`native`").at(head.name.span));
            }
            return self.method(reader, Method::new(owner, head, None));
        }
        words.require(modifiers::OF_A_FIELD)?;
        loop {
            head.dimensions = reader.dimensions();
            let initialiser = reader.eat("=").then_some(*reader);
            if initialiser.is_some() {
                reader.skip_expression();
            }
            let earlier = self.classes[owner].fields.insert(head.name.text, self.fields.len());
            self.fields.push(Field { owner, head: head.clone(), initialiser });
            if earlier.is_some_and(|earlier| self.fields[earlier].head.name.origin == head.name.origin) {
                return Err(repeated(head.name));
            }
            if !reader.eat(",") {
                return reader.expect(";");
            }
            head.name = reader.name()?;
        }
    }

    fn class(&mut self, reader: &mut Reader<'a>, outer: ClassIndex, modifiers: Modifiers, level: usize) -> Outcome<()> {
        let is_class = reader.take().text == "class";
        let name = reader.name()?;
        if level == MOST_LEVELS || self.classes.len() == MOST_CLASSES {
            return Err(too_many("classes", name));
        }
        let is_opaque = !is_class || reader.is("<") && name.origin != Origin::Library;
        let mut class = Class {
            name: name.text,
            place: name.partner,
            origin: name.origin,
            modifiers,
            outer: Some(outer),
            is_opaque,
            ..Class::default()
        };
        reader.skip_type_arguments();
        if reader.eat("extends") {
            class.extends = Some(*reader);
            *reader = reader.after_type().ok_or_else(|| reader.wanted("A class's name"))?;
        }
        class.is_open = reader.is("implements");
        while (is_opaque || class.is_open) && !reader.is("{") && !reader.is_at_end() {
            reader.skip();
        }
        let mut body = *reader;
        body.expect("{")?;
        reader.skip();
        let is_unwrapped = level == 0 && self.holds_the_sketch(&class, body);
        let index = if is_unwrapped { self.sketch } else { self.classes.len() };
        if is_unwrapped {
            (self.classes[index].name, self.has_entries) = (class.name, true);
        } else {
            self.classes.push(class);
        }
        let earlier = self.classes[outer].classes.insert(name.text, index);
        if earlier.is_some_and(|earlier| self.classes[earlier].origin == name.origin) {
            return Err(repeated(name));
        }
        match is_opaque {
            true if self.source.is_lazy => Ok(()),
            true => Err(ScriptError::unsupported("an enum, an interface, a record or a generic class").at(name.span)),
            false => self.members(&mut body, index, level + 1),
        }
    }

    fn holds_the_sketch(&self, class: &Class<'a>, body: Reader<'a>) -> bool {
        let entries = self.source.entries;
        if !self.source.is_lazy || class.origin != Origin::Student || class.is_opaque || entries.contains(&class.name) {
            return false;
        }
        if let Some(extends) = class.extends {
            return extends.after_type().is_some_and(|after| after.previous().text == "PApplet");
        }
        // A sketch's own function wins over a method of the same name, wherever in the tabs each is.
        !self.has_entries && self.declares_an_entry(body) && !self.classes[self.sketch].classes.contains_key(class.name)
    }

    /// Whether a function with an entry's name is among the members from here on.
    pub fn declares_an_entry(&self, mut reader: Reader<'a>) -> bool {
        while !reader.is_at_end() {
            let (name, is_made) = (reader.text(), reader.previous().text == "new");
            reader.skip();
            let has_body = reader.is("(") && matches!(self.tokens[reader.token().partner + 1].text, "{" | "throws");
            if has_body && !is_made && self.source.entries.contains(&name) {
                return true;
            }
        }
        false
    }

    fn method(&mut self, reader: &mut Reader<'a>, mut method: Method<'a>) -> Outcome<()> {
        reader.expect("(")?;
        while !reader.eat(")") {
            if !method.parameters.is_empty() {
                reader.expect(",")?;
            }
            let modifiers = modifiers::of_variable(reader)?;
            let written = *reader;
            *reader = reader.after_type().ok_or_else(|| reader.wanted("A type"))?;
            if (0..3).all(|dot| reader.ahead(dot).text == ".") {
                reader.at += 3;
                method.is_variadic = true;
            }
            let name =
                reader.name().map_err(|error| error.fix("A parameter needs a type and a name, as in `int n`."))?;
            let dimensions = reader.dimensions() + usize::from(method.is_variadic);
            method.parameters.push(Declared { name, modifiers, written, dimensions, ty: Type::Void });
        }
        method.head.dimensions = reader.dimensions();
        if reader.is("throws") && !self.source.is_lazy {
            // Every caller would have to be checked for a `catch` or a `throws` of its own.
            return Err(ScriptError::unsupported("`throws`").at(reader.token().span));
        }
        if reader.eat("throws") {
            while reader.token().kind == Kind::Word || reader.is(",") || reader.is(".") {
                reader.take();
            }
        }
        if method.head.modifiers.is_abstract || method.head.name.origin == Origin::Library && !reader.is("{") {
            reader.expect(";")?;
        } else if reader.is("{") {
            method.body = Some(*reader);
            reader.skip();
        } else if reader.is(";") {
            return Err(ScriptError::compile(reader.token().span, "This function has no body.").fix("Remove the `;`."));
        } else {
            return Err(reader.missing("{"));
        }
        self.add_method(if method.is_constructor { CONSTRUCTOR } else { method.head.name.text }, method)
    }

    fn add_method(&mut self, key: &'a str, method: Method<'a>) -> Outcome<()> {
        let overloads = self.classes[method.owner].methods.entry(key).or_default();
        if overloads.len() == MOST_OVERLOADS {
            return Err(too_many("functions with one name", method.head.name));
        }
        overloads.push(self.methods.len());
        self.methods.push(method);
        Ok(())
    }
}

impl<'a> Method<'a> {
    fn new(owner: ClassIndex, head: Declared<'a>, body: Option<Reader<'a>>) -> Method<'a> {
        Method {
            owner,
            head,
            parameters: vec![],
            is_constructor: false,
            is_variadic: false,
            body,
            signature: String::new(),
        }
    }
}

/// The error for what is not a declaration, where only declarations belong.
fn misplaced(reader: Reader<'_>) -> Box<ScriptError> {
    let (first, second) = (reader.token(), reader.ahead(1));
    if first.kind == Kind::Word && second.text == "(" && reader.moved_to(second.partner).ahead(1).text == "{" {
        let what = format!("`{}` does not say what it returns.", first.text);
        return ScriptError::compile(first.span, what).fix("Put `void` or a type before its name.");
    }
    ScriptError::compile(first.span, "This is outside every function.").fix("Check the `{` and `}` above it.")
}
