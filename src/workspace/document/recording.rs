//! A recording in the document. Its frames never change. The document's scene is the replay of those on the timeline.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::Document;
use crate::my_game::recording::RecordedGame;
use crate::physics::World;
use crate::run::History;
use crate::scene::{Method, Scene, Settings};

/// Recorded frames with the world that they were in, which no slider reaches.
#[derive(Debug)]
pub struct RecordedLane {
    pub game: Arc<RecordedGame>,
    pub world: World,
    pub history: History,
}

impl RecordedLane {
    fn new(game: Arc<RecordedGame>) -> Arc<RecordedLane> {
        let world = World::new(game.scene.clone());
        Arc::new(RecordedLane { history: History::of_game(&world, &game), world, game })
    }
}

#[derive(Clone, Debug)]
pub struct OpenRecording {
    pub whole: Arc<RecordedLane>,
    /// The frames on the timeline: all of them, or the part that is replayed.
    pub shown: Arc<RecordedLane>,
}

impl OpenRecording {
    fn new(game: Arc<RecordedGame>) -> OpenRecording {
        let whole = RecordedLane::new(game);
        OpenRecording { shown: whole.clone(), whole }
    }
}

impl Document {
    /// It has no path, so Save never writes over the recording. Its first lane is the replay's.
    pub(in crate::workspace) fn of_game(game: Arc<RecordedGame>) -> Document {
        let mut lanes = game.scene.view.lanes.clone();
        lanes.sort_by_key(|lane| lane.method != Method::Swept);
        let document = Document::new(game.scene.clone(), None, None);
        Document { recording: Some(OpenRecording::new(game)), original_lanes: lanes.clone(), lanes, ..document }
    }

    /// Puts these of the student's frames on the timeline, with their own keys and solids. The sliders stay as they are.
    pub(in crate::workspace) fn show_frames(&mut self, numbers: RangeInclusive<u32>) {
        let Some(recording) = &mut self.recording else {
            return;
        };
        if numbers == recording.whole.game.numbers() {
            recording.shown = recording.whole.clone();
        } else if numbers != recording.shown.game.numbers() {
            recording.shown = RecordedLane::new(Arc::new(recording.whole.game.part(numbers)));
        }
        self.original = recording.shown.game.scene.clone();
        self.baseline = Some(Arc::new(self.original.clone()));
        let settings = Settings { frames: self.original.settings.frames, ..self.scene().settings };
        self.put_scene(Scene { settings, ..self.original.clone() });
    }

    /// Takes the same recording with another player or other solids, as one step that can be undone.
    pub(in crate::workspace) fn recast(&mut self, game: Arc<RecordedGame>) {
        self.remember(self.snapshot());
        let Document { recording, lanes, original, .. } = Document::of_game(game);
        self.recording = recording;
        self.original = original.clone();
        self.original_lanes.clone_from(&lanes);
        self.baseline = None;
        self.open_with_lanes(lanes);
        self.put_scene(original);
    }

    pub fn recording(&self) -> Option<&OpenRecording> {
        self.recording.as_ref()
    }

    /// All of the open recording.
    pub fn game(&self) -> Option<&Arc<RecordedGame>> {
        self.recording.as_ref().map(|recording| &recording.whole.game)
    }

    /// Whether the lanes are other than as they were opened.
    pub(in crate::workspace) fn has_other_lanes(&self) -> bool {
        self.lanes != self.original_lanes
    }
}
