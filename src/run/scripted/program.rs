//! The source that the interpreter is given: a listing or a file, with all that it needs around it.

use std::ops::Range;
use std::sync::Arc;

use crate::code::{self, Listing};
use crate::physics::World;
use crate::scene::{EditedCode, Harness, Lane, Language};
use crate::script::{self, Program, ScriptError, Source, Syntax};

#[derive(Clone, Debug)]
pub struct GameCode {
    pub(super) language: Language,
    source: Arc<str>,
    /// The listing or the file, within the source.
    own: Range<usize>,
    /// Each sprite's class. One that is left out is a `Sprite`.
    classes: Arc<[String]>,
    pub(super) harness: Option<Arc<Harness>>,
}

impl GameCode {
    pub fn of_listing(world: &World, lane: Lane, sprite: usize, listing: &Listing) -> GameCode {
        if let Some(harness) = world.scene().harness.clone().filter(|_| listing.is_edited()) {
            return GameCode::of_lab(listing.language, &listing.text(), harness);
        }
        let code::Runnable { source, start, classes, .. } = code::runnable(world, lane, sprite, listing);
        let own = start..start + listing.text().len();
        GameCode { language: listing.language, source: source.into(), own, classes: classes.into(), harness: None }
    }

    /// What `export --physics-only` wrote, edited or not. In Java that is the inside of a class.
    pub fn of_file(language: Language, text: &str) -> GameCode {
        let class = |number: &str| format!("class Sprite {{ {number} center_x, center_y, change_x, change_y;\n");
        let (before, after) = match language {
            Language::Processing => (class("float"), "\n}\n"),
            Language::Java => (class("double"), "\n}\n"),
            Language::Python => (String::new(), ""),
        };
        let own = before.len()..before.len() + text.len();
        GameCode {
            language,
            source: [&before, text, after].concat().into(),
            own,
            classes: Arc::default(),
            harness: None,
        }
    }

    /// A student's own functions, or their whole program.
    pub fn of_lab(language: Language, text: &str, harness: Arc<Harness>) -> GameCode {
        GameCode { language, source: text.into(), own: 0..text.len(), classes: Arc::default(), harness: Some(harness) }
    }

    pub fn program(&self) -> Result<Arc<Program>, ScriptError> {
        self.compile(&[])
    }

    pub(super) fn class_of(&self, sprite: usize) -> &str {
        self.classes.get(sprite).map_or("Sprite", String::as_str)
    }

    /// `traced` are bytes of the listing.
    pub(super) fn compile(&self, traced: &[Range<usize>]) -> Result<Arc<Program>, ScriptError> {
        let mut entries = match &self.harness {
            Some(harness) => harness.names.iter().map(String::as_str).chain(["Sprite", "PVector"]).collect(),
            None => vec!["Sprite", "Keys", "update", "add_platform", "move_platforms"],
        };
        entries.extend(self.classes.iter().map(String::as_str));
        entries.sort_unstable();
        entries.dedup();
        let in_source = |part: &Range<usize>| self.own.start + part.start..self.own.start + part.end;
        script::compile(&Source {
            language: self.language,
            text: &self.source,
            own: self.own.clone(),
            given: self.harness.as_ref().map_or("", |harness| &harness.given),
            entries: &entries,
            is_lazy: self.harness.is_some(),
            traced: &traced.iter().map(in_source).collect::<Vec<_>>(),
        })
        .map_err(|error| self.locate(&error))
    }

    pub(super) fn own(&self) -> &Range<usize> {
        &self.own
    }

    /// The error with its place in the listing or the file.
    pub fn locate(&self, error: &ScriptError) -> ScriptError {
        error.within(&self.own)
    }
}

/// Whether edited code compiles, and has an `update` to call.
pub fn check(world: &World, lane: Lane, edited: &EditedCode) -> Result<(), ScriptError> {
    let built_in = Listing::built_in(world, lane, &world.scene().sprites[edited.sprite], edited.language);
    let listing = built_in.edited(&edited.text);
    let code = GameCode::of_listing(world, lane, edited.sprite, &listing);
    code.program()?;
    if listing.defines("update") || code.harness.is_some() {
        Ok(())
    } else {
        Err(*super::game::no_update().at((0..0).into()))
    }
}

/// The text with another value in the first assignment to `name`. `None` if there is no such assignment.
pub fn with_constant(language: Language, text: &str, name: &str, value: &str) -> Option<String> {
    let coloured = script::highlight(language, text);
    let is_code = |at: &usize| {
        !coloured.iter().any(|(part, syntax)| matches!(syntax, Syntax::Comment | Syntax::Text) && part.contains(at))
    };
    let starts_word = |at: &usize| !text[..*at].ends_with(|c: char| c.is_alphanumeric() || c == '_' || c == '.');
    let old_value = |at: usize| {
        let rest =
            text[at + name.len()..].trim_start_matches(' ').strip_prefix('=').filter(|rest| !rest.starts_with('='))?;
        let start = text.len() - rest.len();
        let mut depth = 0;
        let is_end = |character: char| {
            depth += i32::from(character == '(') - i32::from(character == ')');
            depth == 0 && matches!(character, ',' | ';' | '#' | '\r' | '\n')
        };
        Some(start..start + rest.find(is_end).unwrap_or(rest.len()))
    };
    let old = text.match_indices(name).map(|(at, _)| at).filter(starts_word).filter(is_code).find_map(old_value)?;
    Some(format!("{} {value}{}", &text[..old.start], &text[old.end..]))
}
