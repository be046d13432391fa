//! A recording of a student's own game. It is data only: nothing in it is ever run.

use std::sync::Arc;

use crate::geometry::{Aabb, DVec2};
use crate::scene::{Problem, Scene, SceneError};
use crate::track::{Habits, SolidKind, SourceLine, Symptom, Track};

/// All that the file holds, whichever box is taken for the player.
#[derive(Debug, Default, PartialEq)]
pub struct Recording {
    /// The name of the game's main file.
    pub game: String,
    /// The file as it was read, for saving and sharing.
    pub text: String,
    pub sources: Vec<Source>,
    /// The names of the boxes that may be the player.
    pub actors: Vec<String>,
    pub groups: Vec<BoxGroup>,
    /// The recorder's.
    pub guess: Casting,
    pub crash: Option<Crash>,
    /// Sentences on what was not found, cut off or left out.
    pub notes: Vec<String>,
}

#[derive(Debug, PartialEq)]
pub struct Source {
    pub path: String,
    pub lines: Vec<String>,
}

/// Boxes that the game tests in one place, such as its walls or its coins.
#[derive(Debug, PartialEq)]
pub struct BoxGroup {
    pub name: String,
    pub count: usize,
}

#[derive(Debug, PartialEq)]
pub struct Crash {
    pub error: String,
    pub line: Option<SourceLine>,
}

/// Which box is the player, and which stop it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Casting {
    /// An index into the recording's actors.
    pub player: Option<usize>,
    /// For each of its groups. `None` is for boxes that stop nothing.
    pub groups: Vec<Option<SolidKind>>,
}

/// A line of the game that moved or tested the player, or stored one of its numbers.
#[derive(Clone, Debug, PartialEq)]
pub struct LineRun {
    pub line: SourceLine,
    /// What it stored to or called, as the source has it: `self.rect.y`.
    pub subject: Arc<str>,
    /// The player's box as the line left it.
    pub bounds: Aabb,
    pub effect: LineEffect,
}

#[derive(Clone, Debug, PartialEq)]
pub enum LineEffect {
    Moved { from: Aabb, asked: Option<DVec2> },
    Stored { from: Option<f64>, to: f64 },
    Tested { count: u32, hits: Vec<Aabb> },
}

/// A recording seen with one casting.
#[derive(Debug, PartialEq)]
pub struct RecordedGame {
    pub recording: Arc<Recording>,
    pub casting: Casting,
    /// Its frames are numbered without gaps, so the one at index `n` is the scene's frame `n`.
    pub track: Track,
    /// For each frame of the track.
    pub lines: Vec<Vec<LineRun>>,
    /// The game's own names for the track's velocities: `self.vy`.
    pub velocity_names: [Option<String>; 2],
    pub symptoms: Vec<Symptom>,
    pub habits: Habits,
    /// The player, the solids, the keys and the measured settings, for Framestep's own loop to run. Its platforms are the
    /// track's solids, in the same order.
    pub scene: Scene,
}

impl Recording {
    pub fn parse(_text: String, origin: &str) -> Result<Recording, SceneError> {
        Err(Problem::new("recordings cannot be read by this build", "Open a scene or a level.").within(origin))
    }
}

impl RecordedGame {
    pub fn new(_recording: Arc<Recording>, _casting: Casting) -> Result<RecordedGame, Problem> {
        Err(Problem::new("no player was found", "Name it with `--player`."))
    }
}
