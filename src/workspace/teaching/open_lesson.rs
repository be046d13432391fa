//! One step of a lesson as it stands: the guess, and whether the answer is out.

use std::sync::Arc;

use crate::analysis::Tone;
use crate::figure::GuessMark;
use crate::geometry::DVec2;
use crate::lesson::{Kind, Lesson, Question, Step};
use crate::quiz::{Card, Feedback, Guess, attempt};
use crate::scene::{Problem, limits};
use crate::workspace::Document;
use crate::workspace::memo::Memo;

pub struct OpenLesson {
    lesson: Arc<Lesson>,
    index: usize,
    card: Card,
    /// True from the start in a step that asks nothing.
    is_revealed: bool,
    /// By step.
    guesses: Vec<Option<Guess>>,
    /// How a challenge stands, by the document's revision.
    attempt: Memo<u64, Option<Feedback>>,
}

impl OpenLesson {
    pub(in crate::workspace) fn new(lesson: Arc<Lesson>, index: usize) -> Result<OpenLesson, Problem> {
        let index = index.min(lesson.steps.len() - 1);
        let step = &lesson.steps[index];
        Ok(OpenLesson {
            index,
            card: Card::new(step, &step.scene)?,
            is_revealed: step.question.is_none(),
            guesses: vec![None; lesson.steps.len()],
            attempt: Memo::default(),
            lesson,
        })
    }

    /// The start of another step, with every guess kept.
    pub(in crate::workspace) fn at_step(&self, index: usize) -> Result<OpenLesson, Problem> {
        Ok(OpenLesson { guesses: self.guesses.clone(), ..OpenLesson::new(Arc::clone(&self.lesson), index)? })
    }

    pub(in crate::workspace) fn reveal(&mut self) {
        self.is_revealed = true;
    }

    /// Returns whether the guess is of the kind that the question asks for, and so was taken.
    pub(in crate::workspace) fn set_guess(&mut self, guess: Guess) -> bool {
        let fits = self.card.quiz.as_ref().is_some_and(|quiz| match (quiz.answer, guess) {
            (Some(Guess::Number(_)), Guess::Number(number)) => number.is_finite(),
            (Some(Guess::Place(_)), Guess::Place(center)) => center.abs().cmple(DVec2::splat(limits::COORDINATE)).all(),
            (Some(Guess::Choice(_)), Guess::Choice(index)) => index < quiz.choices.len(),
            _ => false,
        });
        if fits {
            self.guesses[self.index] = Some(guess);
        }
        fits
    }

    /// The learner's ghost on this frame. Until it is moved, it lies on the sprite.
    pub(in crate::workspace) fn guess_mark(&self, frame: u32, sprite_center: DVec2) -> Option<GuessMark> {
        let center = match (self.card.quiz.as_ref()?.answer?, self.guess()) {
            (_, Some(Guess::Place(center))) if frame == self.card.to || !self.is_revealed => center,
            (Guess::Place(_), None) if !self.is_revealed => sprite_center,
            _ => return None,
        };
        Some(GuessMark { center, is_revealed: self.is_revealed })
    }

    pub fn lesson(&self) -> &Lesson {
        &self.lesson
    }

    /// The step's place, from 0.
    pub fn index(&self) -> usize {
        self.index
    }

    pub fn step(&self) -> &Step {
        &self.lesson.steps[self.index]
    }

    pub fn is_last_step(&self) -> bool {
        self.index + 1 == self.lesson.steps.len()
    }

    pub fn card(&self) -> &Card {
        &self.card
    }

    pub fn is_revealed(&self) -> bool {
        self.is_revealed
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

    /// On the guess, or on a challenge as the document's sliders stand.
    pub fn feedback(&self, document: &Document) -> Option<Feedback> {
        if !self.is_challenge() {
            return self.card.quiz.as_ref().filter(|_| self.is_revealed)?.mark(self.guess());
        }
        let attempt = self.attempt.get(document.revisions().any, || attempt(self.step(), document.scene()));
        let feedback = attempt.as_ref().clone()?;
        if self.is_revealed && feedback.tone == Tone::Good {
            return Some(Feedback { tone: Tone::Neutral, headline: "Here is one way.".to_owned(), ..feedback });
        }
        Some(feedback)
    }

    /// By a right guess, or a challenge met unaided.
    pub fn is_solved(&self, document: &Document) -> bool {
        self.feedback(document).is_some_and(|feedback| feedback.tone == Tone::Good)
    }

    /// Whether going onward shows the answer.
    pub fn will_reveal(&self, document: &Document) -> bool {
        !self.is_revealed && !self.is_solved(document)
    }
}
