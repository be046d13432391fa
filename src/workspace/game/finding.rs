//! What went wrong in a recording: its symptoms, and any crash.

use crate::my_game::judge::Symptom;
use crate::my_game::recording::{RecordedGame, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Finding {
    /// An index into the whole game's symptoms.
    Symptom(usize),
    Crash,
}

impl Finding {
    /// By frame.
    pub fn all_in(game: &RecordedGame) -> impl Iterator<Item = Finding> + use<> {
        (0..game.judgement.symptoms.len())
            .map(Finding::Symptom)
            .chain(game.recording.crash.as_ref().map(|_| Finding::Crash))
    }

    pub fn symptom(self, game: &RecordedGame) -> Option<&Symptom> {
        match self {
            Finding::Symptom(index) => game.judgement.symptoms.get(index),
            Finding::Crash => None,
        }
    }

    /// The box that it is about, if that is known.
    pub fn subject(self, game: &RecordedGame) -> Option<usize> {
        let recording = &game.recording;
        let values = recording.crash.iter().filter(|_| self == Finding::Crash).flat_map(|crash| &crash.values);
        let named = values.filter_map(|(_, value)| if let Value::Box(index) = value { Some(*index) } else { None });
        // The chosen box may be gone by then, and the crash's frame is shown for a box that is there.
        let there = recording.places(recording.last_frame, None).map(|(index, _)| index).take(1);
        let mut boxes = named.chain([game.chosen]).chain(there);
        boxes
            .find(|index| recording.boxes[*index].at(recording.last_frame).is_some())
            .filter(|_| self == Finding::Crash)
    }

    /// In the student's own numbering.
    pub fn frame(self, game: &RecordedGame) -> u32 {
        self.symptom(game).map_or(game.recording.last_frame, |symptom| symptom.frame)
    }

    /// For a mark on the timeline.
    pub fn label(self, game: &RecordedGame) -> &'static str {
        self.symptom(game).map_or("crash", |symptom| symptom.kind.label())
    }

    pub fn headline(self, game: &RecordedGame) -> String {
        match self.symptom(game) {
            Some(symptom) => symptom.headline.clone(),
            None => format!("The game crashed after frame {}.", self.frame(game)),
        }
    }
}
