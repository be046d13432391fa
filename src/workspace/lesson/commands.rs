//! Going through a lesson: its steps, the guess, and the reveal.

use crate::base::Problem;
use crate::lesson::Show;
use crate::lesson::quiz::Guess;
use crate::picture::Camera;
use crate::run::safe_speeds::{Chart, SurveySetup};
use crate::scene::Screen;
use crate::workspace::{
    Answer, ClassCommand, Document, LabCommand, OpenLab, OpenLesson, Score, Unit, ViewChange, Viewer,
};

#[derive(Clone, Debug, PartialEq)]
pub enum LessonCommand {
    /// What a clicker's two buttons do.
    Onward,
    Backward,
    GoToStep(usize),
    GoToSummary,
    Guess(Guess),
    /// The answers that the device keeps for the open lesson, by step.
    RecallAnswers(Vec<Answer>),
    Lab(LabCommand),
    Class(ClassCommand),
}

impl OpenLesson {
    pub(in crate::workspace) fn apply(&mut self, command: LessonCommand, viewer: &mut Viewer) {
        match command {
            LessonCommand::Class(command) => self.apply_to_class(command, viewer),
            // Nothing is revealed or left behind the grid.
            LessonCommand::Onward | LessonCommand::Backward if self.grid().is_some() => {}
            LessonCommand::Onward => self.onward(viewer),
            LessonCommand::Backward => self.backward(viewer),
            LessonCommand::GoToStep(index) => self.go_to_step(index, viewer),
            LessonCommand::GoToSummary => self.go_to_summary(viewer),
            LessonCommand::Guess(guess) => self.take_guess(guess, viewer),
            LessonCommand::Lab(command) => {
                if let Some(lab) = &mut self.lab {
                    lab.apply(command, viewer);
                }
            }
            LessonCommand::RecallAnswers(kept) => {
                let has_just_opened = !self.is_recalled();
                self.recall(kept);
                if has_just_opened {
                    self.restore_sliders(viewer);
                }
            }
        }
    }

    /// Puts the step's scene in the viewer, at the step's start.
    pub(in crate::workspace) fn show_step(&mut self, viewer: &mut Viewer) {
        let (step, language) = (self.step(), viewer.view.lesson_language());
        viewer.restart(Document::new(step.scene.clone(), None, None), self.rules());
        viewer.view.set_lesson_language(language);
        viewer.go_to(step.frame);
        if let Some(unit) = step.by.filter(|_| viewer.has_lines()) {
            viewer.timeline.step_by(unit);
        }
        if self.is_revealed {
            self.show_chart(viewer);
        }
        self.restore_sliders(viewer);
        let lab = step.lab.clone().filter(|_| !self.is_at_summary());
        self.lab = lab.map(|lab| OpenLab::start(lab, step.scene.clone(), self.rules(), viewer));
    }

    fn enter(&mut self, step: Result<OpenLesson, Problem>, viewer: &mut Viewer) {
        match step {
            Ok(step) => {
                *self = OpenLesson { class: self.class.take(), ..step };
                self.show_step(viewer);
            }
            Err(problem) => viewer.fail(problem),
        }
    }

    /// Each presentation is a go at the lesson of its own. No answer passes into it or out of it, so a question that
    /// shows one is asked again.
    pub(in crate::workspace) fn start_another_go(&mut self, viewer: &mut Viewer) {
        self.clear_answers();
        if self.is_challenge() || (self.step().question.is_some() && !self.takes_guesses()) {
            self.enter(if self.is_at_summary() { self.at_summary() } else { self.at_step(self.index) }, viewer);
        }
    }

    /// Puts a challenge's sliders where the learner left them, unless a link has set them.
    fn restore_sliders(&self, viewer: &mut Viewer) {
        let (params, values) = (&self.step().scene.view.controls, &self.answer().sliders);
        if self.is_challenge() && !self.is_revealed && params.len() == values.len() && !viewer.document.is_edited() {
            for (param, value) in params.iter().zip(values) {
                viewer.set(*param, *value);
            }
            viewer.document.end_gesture();
        }
    }

    pub(super) fn go_to_step(&mut self, index: usize, viewer: &mut Viewer) {
        self.note_answer(&viewer.document);
        if let Some(class) = &mut self.class {
            class.is_shown = false;
        }
        self.enter(self.at_step(index), viewer);
    }

    pub(super) fn go_to_summary(&mut self, viewer: &mut Viewer) {
        self.note_answer(&viewer.document);
        if self.has_summary() {
            self.enter(self.at_summary(), viewer);
        }
    }

    /// Fills in this many sums of a row-by-row reveal, and puts the sprite where they have brought it.
    pub(super) fn show_sums(&mut self, count: u32, viewer: &mut Viewer) {
        if !self.is_revealed {
            self.sums_shown = count.min(self.sums_before_reveal()) / 2 * 2;
            viewer.set_rules(self.rules());
            viewer.go_to(self.worked_frame());
        }
    }

    /// Reveals the answer, or walks on, or else begins the next step or the summary.
    fn onward(&mut self, viewer: &mut Viewer) {
        if self.is_at_summary() {
            return;
        }
        if self.will_reveal(&viewer.document) && self.sums_shown < self.sums_before_reveal() {
            self.show_sums(self.sums_shown + 2, viewer);
        } else if self.will_reveal(&viewer.document) {
            self.reveal(viewer);
        } else if let Some(unit) = self.walk_ahead(viewer) {
            // Play and the timeline can reach frames from before the walk.
            if viewer.frame() < self.step().frame {
                viewer.go_to(self.step().frame);
            } else {
                viewer.next(unit);
            }
        } else if self.is_last_step() {
            self.go_to_summary(viewer);
        } else {
            self.go_to_step(self.index + 1, viewer);
        }
    }

    /// Undoes exactly one [`OpenLesson::onward`].
    fn backward(&mut self, viewer: &mut Viewer) {
        let (index, start) = (self.index, self.step().frame);
        if self.is_at_summary() {
            self.go_to_step(index, viewer);
            self.finish_step(viewer);
        } else if self.is_revealed && self.step().question.is_some() {
            let sums = self.sums_before_reveal();
            self.go_to_step(index, viewer);
            self.show_sums(sums, viewer);
        } else if self.sums_shown > 0 {
            self.show_sums(self.sums_shown - 2, viewer);
        } else if self.is_walk() && viewer.frame() > self.card.to.max(start) {
            self.finish_step(viewer);
        } else if let Some(unit) = self.step().by.filter(|_| viewer.frame() > start) {
            viewer.back(unit);
            // The walk began after the lines of its first frame.
            if viewer.frame() == start {
                viewer.go_to(start);
            }
        } else if index > 0 {
            self.go_to_step(index - 1, viewer);
            self.finish_step(viewer);
        }
    }

    /// Frame 0, or where a walk begins.
    pub(in crate::workspace) fn first_frame(&self) -> u32 {
        if self.is_walk() { self.step().frame } else { 0 }
    }

    /// The last frame, or where a walk ends. Sums that have been begun are finished.
    pub(in crate::workspace) fn go_to_end(&mut self, viewer: &mut Viewer) {
        if self.is_walk() {
            self.finish_step(viewer);
        } else if !self.is_revealed && self.sums_shown > 0 {
            self.reveal(viewer);
        } else {
            viewer.go_to(viewer.last_frame());
        }
    }

    pub fn is_at_the_end(&self, viewer: &Viewer) -> bool {
        self.is_at_summary() || (!self.has_summary() && self.is_last_step() && self.walk_ahead(viewer).is_none())
    }

    /// What the step walks by, if it has further to go.
    fn walk_ahead(&self, viewer: &Viewer) -> Option<Unit> {
        self.step().by.filter(|_| viewer.frame() < self.card.to.min(viewer.last_frame()) || viewer.is_mid_frame())
    }

    /// Goes to where the step's last [`OpenLesson::onward`] ends, but gives away no answer that was skipped.
    fn finish_step(&mut self, viewer: &mut Viewer) {
        if self.will_reveal(&viewer.document) && self.answer().score != Score::Unsettled {
            self.reveal(viewer);
        } else if let Some(unit) = self.step().by {
            viewer.go_to(self.card.to);
            if unit == Unit::Line {
                viewer.back(unit);
            }
        }
    }

    pub(super) fn reveal(&mut self, viewer: &mut Viewer) {
        self.note_answer(&viewer.document);
        if std::mem::replace(&mut self.is_revealed, true) {
            return;
        }
        viewer.notice = None;
        viewer.document.reveal(self.card.after.clone());
        viewer.set_rules(self.rules());
        if self.step().question.as_ref().is_some_and(|question| question.refit) {
            *viewer.view.camera_mut() =
                Camera::fitting(viewer.document.world(), viewer.lanes.shown(), viewer.view.sprite());
        }
        viewer.go_to(self.card.to);
        self.show_chart(viewer);
    }

    fn show_chart(&self, viewer: &mut Viewer) {
        let chart = match self.step().show {
            Show::Map => Chart::Walls,
            Show::Starts => Chart::Starts,
            Show::Cost => Chart::Cost,
            _ => return,
        };
        viewer.show(Screen::SafeSpeeds);
        let setup = viewer.safe_speeds().map(|map| SurveySetup { chart, ..*map.survey.setup() });
        viewer.view.change(ViewChange::SetSurvey(setup));
    }

    fn take_guess(&mut self, guess: Guess, viewer: &mut Viewer) {
        if !self.takes_guesses() || self.is_at_summary() {
            return;
        }
        if self.set_guess(guess) {
            viewer.notice = None;
        } else if !matches!(guess, Guess::Choice(_)) {
            viewer.fail("That is not a number. Type one such as 12, -3 or 0.6.");
        }
    }
}
