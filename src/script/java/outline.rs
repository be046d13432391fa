//! The first pass: every class, field and method, with bodies and initialisers left unread.

use std::collections::BTreeMap;

use super::lexer::{Origin, Token};
use super::modifiers::Modifiers;
use super::reader::Reader;
use super::types::{LIBRARY, Type};
use crate::script::Language;
use crate::script::{ErrorKind, Outcome, ScriptError, Source};

/// The name under which a class keeps its constructors.
pub const CONSTRUCTOR: &str = "<new>";
/// The name under which a class keeps its `static { … }` blocks.
pub const STATIC_BLOCK: &str = "<static>";
/// The limit on nested classes, on bases and on the dimensions of an array.
pub const MOST_LEVELS: usize = 16;

/// Places in an [`Outline`]'s lists.
pub type ClassIndex = usize;
pub type FieldIndex = usize;
pub type MethodIndex = usize;

#[derive(Default)]
pub struct Class<'a> {
    pub name: &'a str,
    /// The place of its name among the tokens.
    pub place: usize,
    pub origin: Origin,
    pub modifiers: Modifiers,
    pub outer: Option<ClassIndex>,
    /// The type after `extends`.
    pub extends: Option<Reader<'a>>,
    pub base: Option<ClassIndex>,
    /// What it holds, if it extends a list.
    pub item: Option<Type>,
    /// An enum, an interface, a generic class or the like, of which only the name is known.
    pub is_opaque: bool,
    /// Whether it may inherit members that are not known.
    pub is_open: bool,
    pub classes: BTreeMap<&'a str, ClassIndex>,
    pub fields: BTreeMap<&'a str, FieldIndex>,
    pub methods: BTreeMap<&'a str, Vec<MethodIndex>>,
    /// Its `{ … }` blocks, which run with the fields' initialisers.
    pub blocks: Vec<Reader<'a>>,
}

/// A field or a parameter, or a method's name and result.
#[derive(Clone)]
pub struct Declared<'a> {
    pub name: &'a Token<'a>,
    pub modifiers: Modifiers,
    pub written: Reader<'a>,
    /// How many `[]` follow the name.
    pub dimensions: usize,
    /// `Void` until [`Outline::resolve`] has run.
    pub ty: Type,
}

pub struct Field<'a> {
    pub owner: ClassIndex,
    pub head: Declared<'a>,
    pub initialiser: Option<Reader<'a>>,
}

pub struct Method<'a> {
    pub owner: ClassIndex,
    pub head: Declared<'a>,
    pub parameters: Vec<Declared<'a>>,
    pub is_constructor: bool,
    pub is_variadic: bool,
    pub body: Option<Reader<'a>>,
    /// Its name and its parameters' types, which an override shares.
    pub signature: String,
}

pub struct Outline<'a> {
    pub source: &'a Source<'a>,
    pub tokens: &'a [Token<'a>],
    pub classes: Vec<Class<'a>>,
    pub fields: Vec<Field<'a>>,
    pub methods: Vec<Method<'a>>,
    /// The class of the top-level members, which all count as static.
    pub sketch: ClassIndex,
    /// Whether it is settled where the student's entries are: at the top level, or in a class that has been unwrapped.
    pub has_entries: bool,
}

impl<'a> Outline<'a> {
    /// `tokens` has the library, the given text and the student's, in that order.
    pub fn new(source: &'a Source<'a>, tokens: &'a [Token<'a>]) -> Outcome<Outline<'a>> {
        let mut outline = Outline {
            source,
            tokens,
            classes: vec![Class::default()],
            fields: vec![],
            methods: vec![],
            sketch: usize::MAX,
            has_entries: false,
        };
        let mut reader = Reader { tokens, at: 0 };
        outline.members(&mut reader, LIBRARY, 0)?;
        outline.sketch = outline.classes.len();
        outline.classes.push(Class { origin: Origin::Student, outer: Some(LIBRARY), ..Class::default() });
        while reader.at + 1 < tokens.len() {
            reader.at += 1;
            outline.has_entries = reader.is_student() && outline.declares_an_entry(reader);
            outline.members(&mut reader, outline.sketch, 0)?;
        }
        outline.resolve()?;
        Ok(outline)
    }

    pub fn reader(&self, at: usize) -> Reader<'a> {
        Reader { tokens: self.tokens, at }
    }

    pub fn is_processing(&self) -> bool {
        self.source.language == Language::Processing
    }

    /// Whether Processing's functions are at hand.
    pub fn is_sketch(&self) -> bool {
        self.is_processing() || self.source.is_lazy
    }
}

pub fn repeated(name: &Token<'_>) -> Box<ScriptError> {
    ScriptError::compile(name.span, format!("`{}` is declared twice.", name.text))
        .fix("Remove one, or give it another name.")
}

pub fn too_many(things: &str, at: &Token<'_>) -> Box<ScriptError> {
    ScriptError::new(ErrorKind::Limit, format!("The code has too many {things}.")).at(at.span)
}
