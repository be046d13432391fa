//! What went wrong in a recording: any crash, and the symptoms of every box.

use crate::my_game::judge::Symptom;
use crate::my_game::recording::Crash;
use crate::workspace::OpenGame;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Finding {
    /// An index into the diagnosis's symptoms.
    Symptom(usize),
    Crash,
}

impl Finding {
    pub fn all_in(open: &OpenGame) -> impl Iterator<Item = Finding> + use<> {
        let crash = open.game().recording.crash.as_ref().map(|_| Finding::Crash);
        (0..open.diagnosis.symptoms.len()).map(Finding::Symptom).chain(crash)
    }

    pub fn symptom(self, open: &OpenGame) -> Option<&Symptom> {
        match self {
            Finding::Symptom(index) => Some(&open.diagnosis.symptoms.get(index)?.symptom),
            Finding::Crash => None,
        }
    }

    /// The box that it is about, if that is known.
    pub fn subject(self, open: &OpenGame) -> Option<usize> {
        if let Finding::Symptom(index) = self {
            return Some(open.diagnosis.symptoms.get(index)?.of);
        }
        let recording = &open.game().recording;
        let named = recording.crash.iter().flat_map(Crash::boxes);
        // The chosen box may be gone by then, and the crash's frame is shown for a box that is there.
        let there = recording.places(recording.last_frame, None).map(|(index, _)| index).take(1);
        let mut boxes = named.chain([open.game().chosen]).chain(there);
        boxes.find(|index| recording.boxes[*index].at(recording.last_frame).is_some())
    }

    /// In the student's own numbering.
    pub fn frame(self, open: &OpenGame) -> u32 {
        self.symptom(open).map_or(open.game().recording.last_frame, |symptom| symptom.frame)
    }

    /// For a mark on the timeline.
    pub fn label(self, open: &OpenGame) -> &'static str {
        self.symptom(open).map_or("crash", |symptom| symptom.kind.label())
    }

    pub fn headline(self, open: &OpenGame) -> String {
        match self.symptom(open) {
            Some(symptom) => symptom.headline.clone(),
            None => format!("The game crashed after frame {}.", self.frame(open)),
        }
    }
}
