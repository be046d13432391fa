//! Going through a lesson: its steps, the guess, and the reveal.

use crate::base::Problem;
use crate::lesson::Show;
use crate::lesson::quiz::Guess;
use crate::picture::board::Camera;
use crate::run::safe_speeds::{Chart, MapSetup};
use crate::scene::Screen;
use crate::workspace::{Answer, Document, OpenLesson, Score, Unit, ViewChange, Workspace};

impl Workspace {
    pub(super) fn enter_step(&mut self, open: Result<OpenLesson, Problem>) {
        let open = match open {
            Ok(open) => open,
            Err(problem) => return self.fail(problem),
        };
        let (frame, unit, is_revealed) = (open.step().frame, open.step().by, open.is_revealed());
        let language = self.view.lesson_language();
        self.start_with(Document::new(open.step().scene.clone(), None, None));
        self.view.set_lesson_language(language);
        self.teaching.set_lesson(Some(open));
        self.go_to(frame);
        if let Some(unit) = unit.filter(|_| self.has_lines()) {
            self.timeline.step_by(unit);
        }
        if is_revealed {
            self.show_chart();
        }
        self.restore_sliders();
    }

    /// Each presentation is a go at the lesson of its own. No answer passes into it or out of it, so a question that
    /// shows one is asked again.
    pub(super) fn present(&mut self, is_presenting: bool) {
        if is_presenting == self.teaching.is_presenting() {
            return;
        }
        self.teaching.present(is_presenting);
        self.view.set_editing(false);
        let Some(open) = self.teaching.lesson_mut() else {
            return;
        };
        open.clear_answers();
        if open.is_challenge() || (open.step().question.is_some() && !open.takes_guesses()) {
            let afresh = if open.is_at_summary() { open.at_summary() } else { open.at_step(open.index()) };
            self.enter_step(afresh);
        }
    }

    pub(super) fn leave_lesson(&mut self) {
        if self.lesson().is_some() {
            self.push_entry();
            self.teaching.set_lesson(None);
        }
    }

    pub(super) fn recall_answers(&mut self, kept: Vec<Answer>) {
        if let Some(open) = self.teaching.lesson_mut() {
            let has_just_opened = !open.is_recalled();
            open.recall(kept);
            if has_just_opened {
                self.restore_sliders();
            }
        }
    }

    /// Puts a challenge's sliders where the learner left them, unless a link has set them.
    fn restore_sliders(&mut self) {
        let Some(open) = self.lesson().filter(|open| open.is_challenge() && !open.is_revealed()) else {
            return;
        };
        let params = open.step().scene.view.controls.clone();
        let values = open.answer().sliders.clone();
        if params.len() == values.len() && !self.document.is_edited() {
            for (param, value) in params.into_iter().zip(values) {
                self.set(param, value);
            }
            self.document.end_gesture();
        }
    }

    pub(super) fn note_answer(&mut self) {
        if let Some(open) = self.teaching.lesson_mut() {
            open.note_answer(&self.document);
        }
    }

    pub(in crate::workspace) fn go_to_step(&mut self, index: usize) {
        self.note_answer();
        if let Some(open) = self.lesson() {
            self.enter_step(open.at_step(index));
        }
    }

    pub(in crate::workspace) fn go_to_summary(&mut self) {
        self.note_answer();
        if let Some(open) = self.lesson().filter(|open| open.has_summary()) {
            self.enter_step(open.at_summary());
        }
    }

    /// Fills in this many sums of a row-by-row reveal, and puts the sprite where they have brought it.
    pub(in crate::workspace) fn show_sums(&mut self, count: u32) {
        if let Some(open) = self.teaching.lesson_mut().filter(|open| !open.is_revealed()) {
            open.show_sums(count);
            let frame = open.worked_frame();
            self.go_to(frame);
        }
    }

    /// Reveals the answer, or walks on, or else begins the next step or the summary.
    pub(super) fn onward(&mut self) {
        let Some(open) = self.lesson().filter(|open| !open.is_at_summary()) else {
            return;
        };
        if open.will_reveal(&self.document) && open.sums_shown() < open.sums_before_reveal() {
            self.show_sums(open.sums_shown() + 1);
        } else if open.will_reveal(&self.document) {
            self.reveal();
        } else if let Some(unit) = self.walk_ahead(open) {
            // Play and the timeline can reach frames from before the walk.
            if self.frame() < open.step().frame {
                self.go_to_start();
            } else {
                self.next(unit);
            }
        } else if open.is_last_step() {
            self.go_to_summary();
        } else {
            self.go_to_step(open.index() + 1);
        }
    }

    /// Undoes exactly one [`Workspace::onward`].
    pub(super) fn backward(&mut self) {
        let Some(open) = self.lesson() else {
            return;
        };
        let (index, step) = (open.index(), open.step());
        let start = step.frame;
        if open.is_at_summary() {
            self.go_to_step(index);
            self.finish_step();
        } else if open.is_revealed() && step.question.is_some() {
            let sums = open.sums_before_reveal();
            self.go_to_step(index);
            self.show_sums(sums);
        } else if open.sums_shown() > 0 {
            self.show_sums(open.sums_shown() - 1);
        } else if step.by.is_some() && self.frame() > open.card().to.max(start) {
            self.finish_step();
        } else if let Some(unit) = step.by.filter(|_| self.frame() > start) {
            self.back(unit);
            // The walk began after the lines of its first frame.
            if self.frame() == start {
                self.go_to(start);
            }
        } else if index > 0 {
            self.go_to_step(index - 1);
            self.finish_step();
        }
    }

    /// Frame 0, or where a lesson's walk begins.
    pub(super) fn go_to_start(&mut self) {
        self.go_to(self.walk().map_or(0, |open| open.step().frame));
    }

    /// The last frame, or where a lesson's walk ends. Sums that have been begun are finished.
    pub(super) fn go_to_end(&mut self) {
        if self.walk().is_some() {
            self.finish_step();
        } else if self.lesson().is_some_and(|open| !open.is_revealed() && open.sums_shown() > 0) {
            self.reveal();
        } else {
            self.go_to(self.last_frame());
        }
    }

    /// The lesson, if its step is walked by frames or lines.
    pub fn walk(&self) -> Option<&OpenLesson> {
        self.lesson().filter(|open| open.step().by.is_some())
    }

    pub fn is_at_the_lessons_end(&self) -> bool {
        self.lesson().is_some_and(|open| {
            open.is_at_summary() || (!open.has_summary() && open.is_last_step() && self.walk_ahead(open).is_none())
        })
    }

    /// What the step walks by, if it has further to go.
    fn walk_ahead(&self, open: &OpenLesson) -> Option<Unit> {
        open.step().by.filter(|_| self.frame() < open.card().to.min(self.last_frame()) || self.is_mid_frame())
    }

    /// Goes to where the step's last [`Workspace::onward`] ends, but gives away no answer that was skipped.
    fn finish_step(&mut self) {
        let Some(open) = self.lesson() else {
            return;
        };
        if open.will_reveal(&self.document) && open.answer().score != Score::Unsettled {
            self.reveal();
        } else if let Some(unit) = open.step().by {
            self.go_to(open.card().to);
            if unit == Unit::Line {
                self.back(unit);
            }
        }
    }

    pub(in crate::workspace) fn reveal(&mut self) {
        self.note_answer();
        let Some(open) = self.teaching.lesson_mut().filter(|open| !open.is_revealed()) else {
            return;
        };
        open.reveal();
        let (after, to) = (open.card().after.clone(), open.card().to);
        let refits = open.step().question.as_ref().is_some_and(|question| question.refit);
        self.notice = None;
        self.document.reveal(after);
        self.follow_document();
        if refits {
            *self.view.camera_mut() = Camera::fitting(self.document.world(), self.lanes.shown(), self.view.sprite());
        }
        self.go_to(to);
        self.show_chart();
    }

    fn show_chart(&mut self) {
        let chart = match self.lesson().map(|open| open.step().show) {
            Some(Show::Map) => Chart::Walls,
            Some(Show::Starts) => Chart::Starts,
            Some(Show::Cost) => Chart::Cost,
            _ => return,
        };
        self.show(Screen::Map);
        let setup = self.map().map(|map| MapSetup { chart, ..*map.survey.setup() });
        self.view.change(ViewChange::SetMap(setup));
    }

    pub(super) fn guess(&mut self, guess: Guess) {
        let Some(open) = self.teaching.lesson_mut().filter(|open| open.takes_guesses() && !open.is_at_summary()) else {
            return;
        };
        if open.set_guess(guess) {
            self.notice = None;
        } else if !matches!(guess, Guess::Choice(_)) {
            self.fail("That is not a number. Type one such as 12, -3 or 0.6.");
        }
    }
}
