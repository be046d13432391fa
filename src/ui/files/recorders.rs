//! Recording a student's game, saving the recording, and handing out the recorders for them to run.

use std::path::PathBuf;

use crate::my_game::recording;
use crate::ui::files::{Files, PendingSave};

pub enum GameRequest {
    /// Asks for a game's main file, and records it.
    Pick,
    /// The game, and the Python to run it with if the user has named one.
    Record(PathBuf, Option<PathBuf>),
    /// Records the open recording's game again, with the same keys and clock.
    Replay,
    Stop,
    PickRecording,
    SaveRecorder(RecorderFile),
}

#[derive(Clone, Copy)]
pub enum RecorderFile {
    Pygame,
    Processing,
}

impl RecorderFile {
    pub fn file_name(self) -> &'static str {
        match self {
            RecorderFile::Pygame => recording::PYGAME_RECORDER_NAME,
            RecorderFile::Processing => recording::PROCESSING_TAB_NAME,
        }
    }

    pub fn source(self) -> &'static str {
        match self {
            RecorderFile::Pygame => &recording::PYGAME_RECORDER,
            RecorderFile::Processing => recording::PROCESSING_TAB,
        }
    }
}

impl Files<'_> {
    pub(super) fn take_game_request(&mut self, request: GameRequest) {
        match request {
            GameRequest::Pick => {
                if let Err(problem) = self.host.ask_for_game() {
                    self.fail(problem);
                }
            }
            GameRequest::Record(game, python) => self.host.record(self.ctx, game, python, None),
            GameRequest::Replay => {
                let before = self.workspace.activity().game().map(|open| open.game().clone());
                if let Some(game) = before.as_ref().and_then(|before| before.recording.main_file.clone()) {
                    self.host.record(self.ctx, game, None, before);
                }
            }
            GameRequest::Stop => self.host.stop_game(),
            GameRequest::PickRecording => self.pick_file(&["framestep"]),
            GameRequest::SaveRecorder(recorder) => {
                self.ask_where_to_save(recorder.file_name(), PendingSave::Bytes(recorder.source().into()));
            }
        }
    }

    pub(super) fn save_recording(&mut self) {
        if let Some(game) = self.workspace.activity().game().map(|open| open.game().clone()) {
            // The game's name comes from the file, and so may be any text.
            let stem = game.recording.game.split('.').next().unwrap_or_default();
            let stem: String = stem.chars().filter(|sign| sign.is_alphanumeric() || " _-".contains(*sign)).collect();
            let name = format!("{}.framestep", if stem.is_empty() { "game" } else { &stem });
            self.ask_where_to_save(&name, PendingSave::Bytes(game.to_file().into()));
        }
    }
}
