//! The lines of a recording's file, as docs/recording-format.md gives them. Unknown keys are ignored.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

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

#[derive(Deserialize)]
pub struct Site {
    pub site: Id,
    pub source: Id,
    pub line: u64,
    #[serde(default)]
    pub text: String,
}

/// An `actor` or a `group` line.
#[derive(Deserialize)]
pub struct Declaration {
    #[serde(rename = "actor", alias = "group")]
    pub id: Id,
    #[serde(default)]
    pub name: String,
    pub assumed: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Frame {
    pub frame: u64,
    pub ms: Option<f64>,
    pub keys: Option<Vec<String>>,
    /// Each box's group, left, top, width and height, or `None` once the box is gone.
    pub boxes: BTreeMap<Id, Option<Vec<f64>>>,
    pub actors: BTreeMap<Id, ActorChanges>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct ActorChanges {
    pub r#box: Option<Vec<f64>>,
    /// The Processing tab writes null for a number that it no longer finds.
    pub fields: BTreeMap<String, Option<f64>>,
    pub new: bool,
    pub steps: Vec<Step>,
    pub dropped: u64,
}

#[derive(Deserialize)]
pub struct Step {
    pub at: Id,
    pub r#box: Option<Vec<f64>>,
    pub by: Option<Vec<f64>>,
    pub set: Option<String>,
    pub to: Option<f64>,
    pub tested: Option<u64>,
    #[serde(default)]
    pub hit: Vec<Id>,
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
}
