//! The lesson that is open, presenter mode, and what is hidden from the class.

mod answer;
pub(super) mod culprit;
mod open_lesson;
mod summary;
mod sums;

pub use answer::{Answer, Score};
pub use open_lesson::OpenLesson;
pub use summary::{FirstTry, Summary, SummaryRow};
pub use sums::Sum;

use crate::picture::board::Hidden;

#[derive(Default)]
pub struct Teaching {
    lesson: Option<OpenLesson>,
    is_presenting: bool,
    is_hiding: bool,
    withholds_result: bool,
}

impl Teaching {
    pub(super) fn set_lesson(&mut self, lesson: Option<OpenLesson>) {
        self.lesson = lesson;
    }

    pub(super) fn lesson_mut(&mut self) -> Option<&mut OpenLesson> {
        self.lesson.as_mut()
    }

    pub(super) fn present(&mut self, is_presenting: bool) {
        self.is_presenting = is_presenting;
    }

    pub(super) fn hide(&mut self, is_hiding: bool) {
        self.is_hiding = is_hiding;
    }

    pub(super) fn withhold_result(&mut self, withholds_result: bool) {
        self.withholds_result = withholds_result;
    }

    /// A preset that compares lanes keeps its future to itself until the first step or change.
    pub fn withholds_result(&self) -> bool {
        self.withholds_result
    }

    /// The frame that time may not pass while a question waits for its prediction.
    pub(super) fn held_at(&self) -> Option<u32> {
        self.lesson.as_ref().filter(|lesson| lesson.open_question().is_some()).map(OpenLesson::worked_frame)
    }

    pub fn lesson(&self) -> Option<&OpenLesson> {
        self.lesson.as_ref()
    }

    pub fn is_presenting(&self) -> bool {
        self.is_presenting
    }

    /// The user's own switch.
    pub fn is_hiding(&self) -> bool {
        self.is_hiding
    }

    /// On screen.
    pub fn hidden(&self) -> Hidden {
        let hidden = self.hidden_on_purpose();
        Hidden { future: hidden.future || self.withholds_result, ..hidden }
    }

    /// By the user's switch or by the lesson, and so in exports too.
    pub(super) fn hidden_on_purpose(&self) -> Hidden {
        match self.lesson().and_then(OpenLesson::open_question) {
            Some(question) => Hidden::for_question(question),
            None if self.is_hiding => Hidden::outcome(),
            None => {
                let is_walk = self.lesson().is_some_and(|lesson| lesson.step().by.is_some());
                let is_challenge = self.lesson().is_some_and(OpenLesson::is_challenge);
                Hidden { future: is_walk, ticks: is_challenge, ..Hidden::default() }
            }
        }
    }
}
