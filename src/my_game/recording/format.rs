//! The lines of a recording's file, as docs/formats.md gives them. Unknown keys are ignored.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::{SiteKind, TestKind};

/// The file's own number for a source, a site, an actor, a group or a box.
pub type Id = u64;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Header {
    pub format: String,
    pub version: u64,
    pub game: String,
    pub player: Option<String>,
}

#[derive(Deserialize)]
pub struct Source {
    pub source: Id,
    #[serde(default)]
    pub path: String,
    pub text: String,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Site {
    pub site: Id,
    pub source: Id,
    pub line: u64,
    pub kind: SiteKind,
    pub text: String,
    pub names: Vec<String>,
    pub sets: Vec<String>,
    pub parts: Vec<Part>,
    pub function: Option<u32>,
    pub locals: Vec<String>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Part {
    pub text: String,
    pub line: Option<u64>,
    pub operators: Vec<String>,
    pub operands: Vec<usize>,
}

/// An `actor` or a `group` line.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Declaration {
    #[serde(rename = "actor", alias = "group")]
    pub id: Id,
    pub name: String,
    pub words: Vec<String>,
    pub drawn: bool,
    pub assumed: Option<String>,
}

/// `Actor` is the version's own form of an actor's changes.
#[derive(Default, Deserialize)]
#[serde(default, bound = "Actor: Default + Deserialize<'de>")]
pub struct Frame<Actor = ActorChanges> {
    pub frame: u64,
    pub ms: Option<f64>,
    pub keys: Option<Vec<String>>,
    /// Each box's group, left, top, width and height, or only its left and top, or `None` once the box is gone.
    pub boxes: BTreeMap<Id, Option<Vec<f64>>>,
    pub actors: BTreeMap<Id, Actor>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct ActorChanges {
    /// Null is a number that is no longer followed.
    pub fields: BTreeMap<String, Option<f64>>,
    pub new: bool,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Steps {
    /// Each is a [`Step`], the index of one in the line before, or null.
    pub steps: Vec<Json>,
    pub dropped: Vec<Id>,
    pub partial: Vec<Id>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Step {
    pub at: Id,
    pub values: Vec<Json>,
    pub stored: Vec<Json>,
    pub parts: Vec<Option<bool>>,
    pub is: Option<bool>,
    pub about: Vec<Id>,
    pub inner: u32,
    pub passes: Option<u32>,
    pub pass: Option<u32>,
    pub of: Option<Id>,
    pub r#box: Option<Vec<f64>>,
    pub by: Option<Vec<f64>>,
    pub tested: Option<u64>,
    pub hit: Vec<Id>,
    pub with: Option<Id>,
    pub groups: Vec<Id>,
    pub how: TestKind,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Totals {
    pub totals: u64,
    pub never: BTreeMap<Id, Vec<u64>>,
    pub conditions: Vec<Outcomes>,
}

/// A condition's outcomes, or those of one of its parts.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Outcomes {
    pub at: Id,
    pub r#true: u64,
    pub r#false: u64,
    pub parts: Vec<Outcomes>,
    pub nearest: Option<Nearest>,
    pub sampled: bool,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Nearest {
    pub frame: u32,
    pub values: Vec<Json>,
    pub sampled: bool,
}

#[derive(Deserialize, Serialize)]
pub struct GuessLine {
    pub guess: Guess,
}

#[derive(Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default)]
pub struct Guess {
    pub player: Option<Id>,
    pub solid: Vec<Id>,
    pub one_way: Vec<Id>,
    pub mask: Vec<Id>,
    pub notes: Vec<String>,
}

#[derive(Deserialize)]
pub struct End {
    pub end: String,
    pub error: Option<String>,
    pub source: Option<Id>,
    pub line: Option<u64>,
    #[serde(default)]
    pub values: BTreeMap<String, Json>,
}
