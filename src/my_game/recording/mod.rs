//! A recording of a student's own game. It is data only: nothing in it is ever run.

mod anchors;
mod boxes;
mod choosing;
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
mod steps;
mod totals;
mod values;
mod velocity;
mod view;

use std::collections::BTreeMap;
use std::path::PathBuf;

use crate::my_game::track::{Changes, SourceLine, value_at};
pub use boxes::{BoxGroup, RecordedBox};
pub use game::RecordedGame;
#[cfg(not(target_family = "wasm"))]
pub use launch::Launch;
pub use parse::is_recording;
pub use recorders::{PROCESSING_CALL, PROCESSING_TAB, PROCESSING_TAB_NAME, PYGAME_RECORDER, PYGAME_RECORDER_NAME};
pub use roles::Roles;
pub use steps::{BoxMove, BoxTest, FrameSteps, Part, Site, SiteKind, Step, StepAt, TestKind, Value};
pub use totals::{ConditionTotal, Nearest, OneSided, Outcomes, Totals};
pub use values::{NamedValue, edge_named};
pub use view::BoxView;

/// All that the file holds, whichever box is chosen. A box, a group, a site and a source each go by their index here.
/// Frames go by the student's own numbering.
#[derive(Debug, Default, PartialEq)]
pub struct Recording {
    /// The name of the game's main file.
    pub game: String,
    /// The file as it was read, for saving and sharing.
    pub text: String,
    /// The format's version. Version 1 has only the boxes that may be the player, and those that they were tested against.
    pub version: u64,
    pub sources: Vec<Source>,
    pub sites: Vec<Site>,
    pub boxes: Vec<RecordedBox>,
    pub groups: Vec<BoxGroup>,
    /// The lines that ran, for each frame that has that detail.
    pub steps: BTreeMap<u32, FrameSteps>,
    pub totals: Totals,
    /// The recorder's choice of the player and the solids.
    pub guess: Roles,
    pub crash: Option<Crash>,
    /// Sentences on what was not found, cut off or left out.
    pub notes: Vec<String>,
    pub last_frame: u32,
    /// Whether the file holds the keys and the clock, so that the game can be recorded again with them.
    pub has_inputs: bool,
    /// The game's main file, if it lies beside the recording's own.
    pub main_file: Option<PathBuf>,
    /// The name that the recorder was given for the player.
    named_player: Option<String>,
    file: guess::FileIndex,
    keys: Changes<keys::KeyStates>,
    milliseconds: Changes<f64>,
}

#[derive(Debug, PartialEq)]
pub struct Source {
    pub path: String,
    pub lines: Vec<String>,
}

/// The recording's last frame is the unfinished one.
#[derive(Debug, PartialEq)]
pub struct Crash {
    pub error: String,
    pub line: Option<SourceLine>,
    /// The line's values, by name.
    pub values: Vec<(String, Value)>,
}

impl Crash {
    /// The boxes that its line names.
    pub fn boxes(&self) -> impl Iterator<Item = usize> {
        self.values.iter().filter_map(|(_, value)| if let Value::Box(index) = value { Some(*index) } else { None })
    }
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
