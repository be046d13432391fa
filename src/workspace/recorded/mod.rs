//! An open recording of a student's game. Step shows all of it. Compare and Jump show a part, which Framestep's own loop
//! replays from the recorded state.

mod fields;
mod finding;
mod replay;
mod report;

pub use finding::Finding;
pub use report::GameReport;

use std::sync::Arc;

use super::Workspace;
use crate::my_game::recording::RecordedGame;
use crate::picture::board::RecordedLines;
use crate::scene::Screen;

impl Workspace {
    /// With the user's corrections in its casting.
    pub fn recorded_game(&self) -> Option<&Arc<RecordedGame>> {
        self.document.game()
    }

    pub fn has_recording(&self) -> bool {
        self.recorded_game().is_some()
    }

    /// The number that frame 0 goes by. A recording keeps the student's own numbering.
    pub fn first_number(&self) -> u32 {
        self.document.recording().map_or(0, |recording| recording.shown.game.scene.game_frame)
    }

    /// The number that the current frame goes by.
    pub fn frame_number(&self) -> u32 {
        self.first_number() + self.frame()
    }

    /// Whether the recording is alone on screen, so that nothing there can be changed.
    pub fn shows_only_recording(&self) -> bool {
        self.has_recording() && self.view.screen() == Screen::Step
    }

    /// Whether the student's own source can be stepped through. A Processing sketch records none.
    pub fn has_recorded_lines(&self) -> bool {
        let has_lines = |game: &Arc<RecordedGame>| game.lines.iter().any(|lines| !lines.is_empty());
        self.shows_only_recording() && self.recorded_game().is_some_and(has_lines)
    }

    /// The current frame's lines, if one of them is lit.
    pub fn recorded_lines(&self) -> Option<RecordedLines<'_>> {
        let game = self.recorded_game().filter(|_| self.shows_only_recording())?;
        RecordedLines::new(&game.lines[self.frame() as usize], self.timeline.line(self.code_key())?)
    }
}
