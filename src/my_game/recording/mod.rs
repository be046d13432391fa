//! A recording of a student's own game. It is data only: nothing in it is ever run.

mod anchors;
mod format;
mod game;
mod guess;
mod keys;
#[cfg(not(target_family = "wasm"))]
mod launch;
mod limits;
mod lines;
mod parse;
mod part;
mod recorders;
mod roles;
mod scene;
mod solids;
mod velocity;

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::base::geometry::{Aabb, DVec2};
use crate::my_game::track::{Changes, Places, SourceLine, value_at};
pub use game::RecordedGame;
#[cfg(not(target_family = "wasm"))]
pub use launch::Launch;
pub use lines::{LineEffect, LineRun};
pub use parse::is_recording;
pub use recorders::{PROCESSING_CALL, PROCESSING_TAB, PROCESSING_TAB_NAME, PYGAME_RECORDER, PYGAME_RECORDER_NAME};
pub use roles::Roles;

/// All that the file holds, whichever box is taken for the player.
#[derive(Debug, Default, PartialEq)]
pub struct Recording {
    /// The name of the game's main file.
    pub game: String,
    /// The file as it was read, for saving and sharing.
    pub text: String,
    pub sources: Vec<Source>,
    /// The names of the boxes that may be the player, which the file calls actors.
    pub candidates: Vec<String>,
    pub groups: Vec<BoxGroup>,
    /// The recorder's choice of the player and the solids.
    pub guess: Roles,
    pub crash: Option<Crash>,
    /// Sentences on what was not found, cut off or left out.
    pub notes: Vec<String>,
    /// The name that the recorder was given for the player.
    named_player: Option<String>,
    file: guess::FileIndex,
    last_frame: u32,
    /// A log for each of `candidates`.
    logs: Vec<CandidateLog>,
    /// Each box's places, by group, and then by the recorder's number for the box.
    boxes: BTreeMap<(usize, u64), Places>,
    keys: Changes<keys::KeyStates>,
    milliseconds: Changes<f64>,
}

#[derive(Debug, PartialEq)]
pub struct Source {
    pub path: String,
    pub lines: Vec<String>,
}

/// Boxes that the game tests in one place, such as its walls or its coins.
#[derive(Debug, Default, PartialEq)]
pub struct BoxGroup {
    pub name: String,
    pub count: usize,
}

#[derive(Debug, PartialEq)]
pub struct Crash {
    pub error: String,
    pub line: Option<SourceLine>,
}

/// What one of the boxes that may be the player did.
#[derive(Debug, Default, PartialEq)]
struct CandidateLog {
    boxes: Changes<Aabb>,
    fields: BTreeMap<Arc<str>, Changes<f64>>,
    /// The steps, in order.
    steps: Vec<LoggedStep>,
    /// The frames on which a new box took this one's place.
    fresh_starts: Vec<u32>,
    /// The frames on which the recorder left steps out.
    overflows: Vec<u32>,
}

#[derive(Debug, PartialEq)]
struct LoggedStep {
    frame: u32,
    line: SourceLine,
    subject: Arc<str>,
    operation: Operation,
}

#[derive(Debug, PartialEq)]
enum Operation {
    Moved { to: Aabb, asked: Option<DVec2> },
    Stored(f64),
    Tested { count: u32, hits: Vec<Aabb> },
}

impl Recording {
    /// Names a line, as in `player.py line 48`.
    pub fn place_of(&self, line: SourceLine) -> String {
        format!("{} line {}", self.sources[line.source].path, line.number)
    }

    pub fn text_of(&self, line: SourceLine) -> Option<&str> {
        self.sources[line.source].lines.get(line.number as usize - 1).map(String::as_str)
    }
}

#[cfg(test)]
pub mod tests;
