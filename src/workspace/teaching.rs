//! Going through a lesson: its steps, the guess, and the reveal.

use std::sync::Arc;

use super::{Camera, Notice, Unit, Workspace, controls};
use crate::analysis::Tone;
use crate::geometry::DVec2;
use crate::lesson::{Kind, Lesson, Question, Show, Step};
use crate::map::{Chart, MapSetup};
use crate::physics::World;
use crate::quiz::{Card, Feedback, Guess, Quiz, attempt};
use crate::scene::{Screen, limits};

pub struct Teaching {
    pub lesson: Arc<Lesson>,
    pub index: usize,
    pub card: Card,
    /// True from the start in a step that asks nothing.
    pub is_revealed: bool,
    guesses: Vec<Option<Guess>>,
    /// How a challenge stands, and the revision that is for.
    attempt: Option<(u64, Feedback)>,
}

impl Teaching {
    pub fn step(&self) -> &Step {
        &self.lesson.steps[self.index]
    }

    pub fn guess(&self) -> Option<Guess> {
        self.guesses[self.index]
    }

    pub fn is_challenge(&self) -> bool {
        matches!(self.step().question, Some(Question { kind: Kind::Challenge(_), .. }))
    }

    /// The question, while it waits for a prediction.
    pub fn open_question(&self) -> Option<&Question> {
        self.step().question.as_ref().filter(|_| !self.is_revealed && !self.is_challenge())
    }

    pub fn feedback(&self) -> Option<Feedback> {
        match &self.attempt {
            Some((_, feedback)) if self.is_revealed && feedback.tone == Tone::Good => {
                Some(Feedback { tone: Tone::Neutral, headline: "Here is one way.".to_owned(), ..feedback.clone() })
            }
            Some((_, feedback)) => Some(feedback.clone()),
            None => self.card.quiz.as_ref().filter(|_| self.is_revealed)?.mark(self.guess()),
        }
    }

    /// By a right guess, or a challenge met unaided.
    pub fn is_solved(&self) -> bool {
        self.feedback().is_some_and(|feedback| feedback.tone == Tone::Good)
    }

    /// Whether going onward shows the answer.
    pub fn will_reveal(&self) -> bool {
        !self.is_revealed && !self.is_solved()
    }
}

impl Workspace {
    pub fn lesson(&self) -> Option<&Teaching> {
        self.teaching.as_ref()
    }

    /// The lesson has been checked, so its cards can be made.
    pub(super) fn enter_step(&mut self, lesson: Arc<Lesson>, index: usize) {
        let index = index.min(lesson.steps.len() - 1);
        let step = &lesson.steps[index];
        let Ok(card) = Card::new(step, &step.scene) else {
            return;
        };
        let known = self.teaching.take().filter(|teaching| Arc::ptr_eq(&teaching.lesson, &lesson));
        let guesses = known.map_or_else(|| vec![None; lesson.steps.len()], |teaching| teaching.guesses);
        self.start_afresh(step.scene.clone());
        self.go_to(step.frame);
        self.unit = step.by.unwrap_or(Unit::Frame);
        let is_revealed = step.question.is_none();
        self.teaching = Some(Teaching { lesson, index, card, is_revealed, guesses, attempt: None });
        if is_revealed {
            self.show_chart();
        }
    }

    pub(super) fn go_to_step(&mut self, index: usize) {
        if let Some(lesson) = self.teaching.as_ref().map(|teaching| Arc::clone(&teaching.lesson)) {
            self.enter_step(lesson, index);
        }
    }

    /// Reveals the answer, or walks on, or else begins the next step.
    pub(super) fn onward(&mut self) {
        let Some(teaching) = &self.teaching else {
            return;
        };
        let has_further_to_walk = self.frame() < teaching.card.to.min(self.last_frame()) || self.is_mid_frame();
        match teaching.step().by {
            _ if teaching.will_reveal() => self.reveal(),
            Some(unit) if has_further_to_walk => self.next(unit),
            _ if teaching.index + 1 < teaching.lesson.steps.len() => self.go_to_step(teaching.index + 1),
            _ => {}
        }
    }

    /// Undoes exactly one [`Workspace::onward`].
    pub(super) fn backward(&mut self) {
        let Some(teaching) = &self.teaching else {
            return;
        };
        let (index, step) = (teaching.index, teaching.step());
        match step.by {
            _ if teaching.is_revealed && step.question.is_some() => self.go_to_step(index),
            Some(unit) if self.frame() > step.frame => {
                let start = step.frame;
                self.back(unit);
                self.line.take_if(|_| self.cursor == start);
            }
            _ if index > 0 => {
                self.go_to_step(index - 1);
                self.finish_step();
            }
            _ => {}
        }
    }

    fn finish_step(&mut self) {
        match self.teaching.as_ref().map(|teaching| (teaching.is_revealed, teaching.step().by, teaching.card.to)) {
            Some((false, ..)) => self.reveal(),
            Some((_, Some(unit), to)) => {
                self.go_to(to);
                if unit == Unit::Line {
                    self.refresh_lines();
                    self.back(unit);
                }
            }
            _ => {}
        }
    }

    pub fn is_at_the_lessons_end(&self) -> bool {
        self.teaching.as_ref().is_some_and(|teaching| {
            let is_walking = teaching.step().by.is_some() && (self.frame() < teaching.card.to || self.is_mid_frame());
            teaching.index + 1 == teaching.lesson.steps.len() && !teaching.will_reveal() && !is_walking
        })
    }

    pub(super) fn reveal(&mut self) {
        let Some(teaching) = self.teaching.as_mut().filter(|teaching| !teaching.is_revealed) else {
            return;
        };
        (teaching.is_revealed, self.notice) = (true, None);
        let (after, to) = (teaching.card.after.clone(), teaching.card.to);
        let refits = teaching.step().question.as_ref().is_some_and(|question| question.refit);
        if after != *self.scene() {
            // As one gesture, so that the path from before stays on the stage.
            self.change(false, |world| {
                *world = World::new(after.clone());
                Ok(())
            });
            self.runs.end_gesture();
            self.controls = controls::for_scene(&after);
        }
        (self.original, self.edited) = (after, false);
        self.document.undo.clear();
        if refits {
            self.camera = Camera::fitting(&self.world, self.runs(), self.sprite);
        }
        self.go_to(to);
        self.show_chart();
    }

    fn show_chart(&mut self) {
        let chart = match self.teaching.as_ref().map(|teaching| teaching.step().show) {
            Some(Show::Map) => Chart::Walls,
            Some(Show::Starts) => Chart::Starts,
            Some(Show::Cost) => Chart::Cost,
            _ => return,
        };
        self.show(Screen::Map);
        self.refresh_map();
        self.map.chosen = self.map().map(|map| MapSetup { chart, ..*map.survey.setup() });
    }

    pub(super) fn guess(&mut self, guess: Guess) {
        let Some(teaching) = self.teaching.as_mut().filter(|teaching| !teaching.is_revealed) else {
            return;
        };
        let fits = |quiz: &Quiz| match (quiz.answer, guess) {
            (Some(Guess::Number(_)), Guess::Number(number)) => number.is_finite(),
            (Some(Guess::Place(_)), Guess::Place(center)) => center.abs().cmple(DVec2::splat(limits::COORDINATE)).all(),
            (Some(Guess::Choice(_)), Guess::Choice(index)) => index < quiz.choices.len(),
            _ => false,
        };
        if teaching.card.quiz.as_ref().is_some_and(fits) {
            teaching.guesses[teaching.index] = Some(guess);
            self.notice = None;
        } else if !matches!(guess, Guess::Choice(_)) {
            self.notice = Some(Notice::Failure("That is not a number. Type one such as 12, -3 or 0.6.".to_owned()));
        }
    }

    /// Keeps time from running past an open question, and a challenge's verdict up to date.
    pub(super) fn refresh_teaching(&mut self) {
        let Some(teaching) = &mut self.teaching else {
            return;
        };
        if teaching.is_challenge() && teaching.attempt.as_ref().is_none_or(|(revision, _)| *revision != self.revision) {
            teaching.attempt = attempt(teaching.step(), self.world.scene()).map(|feedback| (self.revision, feedback));
        }
        let stop = teaching.step().frame;
        if teaching.open_question().is_some() {
            // A line's arithmetic could give the answer away.
            (self.unit, self.line) = (Unit::Frame, None);
            if self.cursor > stop {
                self.go_to(stop);
            }
        }
    }
}
