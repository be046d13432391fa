//! The words before a declaration, such as `public` and `static`, and where each may stand.

use super::lexer::{Token, is_among};
use super::reader::Reader;
use crate::script::{Outcome, ScriptError};

pub const MODIFIERS: &str =
    "public private protected static final abstract native synchronized transient volatile strictfp";
pub const OF_A_CLASS: &str = "public private protected static final abstract strictfp";
pub const OF_AN_OUTERMOST_CLASS: &str = "public final abstract strictfp";
pub const OF_A_FIELD: &str = "public private protected static final transient volatile";
pub const OF_A_METHOD: &str = "public private protected static final abstract native synchronized strictfp Override";
pub const OF_A_CONSTRUCTOR: &str = "public private protected";
/// No two words of one group go together.
const RIVALS: [&str; 2] = ["public protected private", "abstract final volatile"];

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Access {
    Private,
    #[default]
    Package,
    Protected,
    Public,
}

#[derive(Clone, Copy, Default)]
pub struct Modifiers {
    pub is_static: bool,
    pub is_final: bool,
    pub is_abstract: bool,
    pub has_override: bool,
    /// Whether it is static only to Framestep: in Processing, it belongs to the running sketch.
    pub needs_sketch: bool,
    pub access: Access,
}

/// The modifiers as they are written, before it is known what they stand in front of.
#[derive(Default)]
pub struct Words<'a> {
    /// `@Override` counts as one.
    words: Vec<&'a Token<'a>>,
    pub unknown_annotation: Option<&'a Token<'a>>,
}

impl<'a> Words<'a> {
    pub fn read(reader: &mut Reader<'a>) -> Outcome<Words<'a>> {
        let mut found = Words::default();
        loop {
            match reader.take_annotation() {
                Some(name) if name.text == "Override" => found.add(name)?,
                Some(name) if is_among(name.text, "Deprecated SuppressWarnings") => {}
                Some(name) => found.unknown_annotation = Some(name),
                None if is_among(reader.text(), MODIFIERS) => found.add(reader.take())?,
                None => return Ok(found),
            }
        }
    }

    fn add(&mut self, word: &'a Token<'a>) -> Outcome<()> {
        let rivals = RIVALS.into_iter().find(|group| is_among(word.text, group)).unwrap_or(word.text);
        if let Some(other) = self.words.iter().find(|other| is_among(other.text, rivals)) {
            let what = format!("`{}` cannot follow `{}`.", word.text, other.text);
            return Err(ScriptError::compile(word.span, what).fix("Remove one of them."));
        }
        self.words.push(word);
        Ok(())
    }

    pub fn has(&self, word: &str) -> bool {
        self.words.iter().any(|token| token.text == word)
    }

    pub fn require(&self, allowed: &str) -> Outcome<()> {
        let Some(word) = self.words.iter().find(|word| !is_among(word.text, allowed)) else { return Ok(()) };
        Err(ScriptError::compile(word.span, format!("`{}` does not belong here.", word.text)).fix("Remove it."))
    }

    pub fn modifiers(&self) -> Modifiers {
        let levels = [("private", Access::Private), ("protected", Access::Protected), ("public", Access::Public)];
        Modifiers {
            is_static: self.has("static"),
            is_final: self.has("final"),
            is_abstract: self.has("abstract"),
            has_override: self.has("Override"),
            needs_sketch: false,
            access: levels.into_iter().find(|(word, _)| self.has(word)).map_or(Access::Package, |(_, access)| access),
        }
    }
}

/// Reads the modifiers of a parameter or a local variable.
pub fn of_variable(reader: &mut Reader<'_>) -> Outcome<Modifiers> {
    let words = Words::read(reader)?;
    words.require("final").map(|()| words.modifiers())
}
