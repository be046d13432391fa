//! An open recording of a student's game.

use std::sync::Arc;

use super::Workspace;
use crate::recording::RecordedGame;

impl Workspace {
    /// With the user's corrections in its casting.
    pub fn recorded_game(&self) -> Option<&Arc<RecordedGame>> {
        self.document.game()
    }

    /// What the banner says of the open recording: what happened and its cure, or else what was checked.
    pub fn recording_sentence(&self) -> Option<String> {
        let game = self.recorded_game()?;
        Some(match game.symptoms.first() {
            Some(symptom) => format!("{} {} {}", symptom.headline, symptom.evidence, symptom.cure),
            None => game.track.what_was_checked(),
        })
    }
}
