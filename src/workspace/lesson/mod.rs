//! An open lesson: its step as it stands, the guess, and whether the answer is out.

mod answer;
mod class;
mod commands;
mod fields;
mod lab;
mod summary;
mod sums;

pub use answer::{Answer, Score};
pub use class::{ClassCommand, OpenClass};
pub use commands::LessonCommand;
pub use lab::{LabCommand, OpenLab};
pub use summary::{Summary, SummaryRow};
pub use sums::Sum;

use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use crate::base::Problem;
use crate::base::geometry::DVec2;
use crate::base::text::number;
use crate::code::Excerpt;
use crate::lesson::quiz::{Card, Feedback, Guess, attempt};
use crate::lesson::{Lesson, Question, Show, Step};
use crate::picture::{GuessMark, Hidden};
use crate::run::Runs;
use crate::run::analysis::Tone;
use crate::scene::{Lane, Param, limits};
use crate::workspace::memo::Memo;
use crate::workspace::viewer::{Rules, WalkthroughKey, for_challenge};
use crate::workspace::{Control, Document, Freedom, Viewer};

pub struct OpenLesson {
    lesson: Arc<Lesson>,
    /// Where the lesson was read from, if it is not built in or from a link.
    pub(super) file: Option<PathBuf>,
    index: usize,
    card: Card,
    /// Empty unless the step is a challenge.
    challenge_controls: Vec<Control>,
    /// True from the start in a step that asks nothing.
    is_revealed: bool,
    /// How many sums of a row-by-row reveal are filled in: two to a frame, the velocity and then the position.
    sums_shown: u32,
    /// While the summary is shown: what each question asks, with its step.
    summary_asks: Option<Vec<(usize, String)>>,
    /// By step.
    answers: Vec<Answer>,
    /// The step and the answers as the device last had them. `None` until they have been recalled.
    kept: Option<(usize, Vec<Answer>)>,
    /// How a challenge stands, by the document's revision.
    attempt: Memo<u64, Option<Feedback>>,
    excerpts: Memo<WalkthroughKey, Vec<Excerpt>>,
    /// Whether edited code has cured the step's mistake, by the document's revision and the frames run so far.
    is_fixed: Memo<(u64, u32), bool>,
    /// While a lab's step is on screen.
    pub(super) lab: Option<OpenLab>,
    /// A class's marks, which stay from step to step.
    class: Option<OpenClass>,
}

impl OpenLesson {
    pub(super) fn new(lesson: Arc<Lesson>, index: usize) -> Result<OpenLesson, Problem> {
        let index = index.min(lesson.steps.len() - 1);
        let step = &lesson.steps[index];
        let card = Card::new(step, &step.scene)?;
        Ok(OpenLesson {
            index,
            challenge_controls: if step.is_challenge() { for_challenge(&step.scene, &card.after) } else { Vec::new() },
            card,
            is_revealed: step.question.is_none(),
            sums_shown: 0,
            summary_asks: None,
            answers: vec![Answer::default(); lesson.steps.len()],
            kept: None,
            attempt: Memo::default(),
            excerpts: Memo::default(),
            is_fixed: Memo::default(),
            lab: None,
            class: None,
            file: None,
            lesson,
        })
    }

    /// The start of another step, with every answer kept.
    pub(super) fn at_step(&self, index: usize) -> Result<OpenLesson, Problem> {
        let start = OpenLesson::new(Arc::clone(&self.lesson), index)?;
        Ok(OpenLesson { answers: self.answers.clone(), kept: self.kept.clone(), file: self.file.clone(), ..start })
    }

    /// The summary, which follows the last step.
    pub(super) fn at_summary(&self) -> Result<OpenLesson, Problem> {
        let mut asks = Vec::new();
        for (index, step) in self.lesson.steps.iter().enumerate() {
            asks.extend(Card::new(step, &step.scene)?.quiz.map(|quiz| (index, quiz.ask)));
        }
        Ok(OpenLesson { summary_asks: Some(asks), ..self.at_step(self.lesson.steps.len() - 1)? })
    }

    /// A lesson's answers are about its own frames, so its runs do not go on past them.
    pub(super) fn rules(&self) -> Rules {
        let otherwise = Hidden { future: self.is_walk(), ticks: self.is_challenge(), ..Hidden::default() };
        Rules {
            freedom: Freedom::Sliders,
            held_at: self.open_question().map(|_| self.worked_frame()),
            is_asking: self.step().question.is_some() && !self.is_revealed,
            hidden: self.open_question().map_or(otherwise, Hidden::for_question),
            // Leaving one out would tell a class that has yet to predict.
            shows_every_value: true,
            ..Rules::default()
        }
    }

    /// Takes the answers that the device keeps, by step.
    pub(super) fn recall(&mut self, mut kept: Vec<Answer>) {
        kept.resize(self.answers.len(), Answer::default());
        // A reloaded tab brings a guess of its own.
        let own_guess = self.guess().filter(|_| !self.is_recalled());
        self.answers.clone_from(&kept);
        self.kept = Some((self.index, kept));
        if let Some(guess) = own_guess {
            self.set_guess(guess);
        }
    }

    /// Leaves the lesson as if it had just been opened, with its answers yet to be recalled.
    pub(super) fn clear_answers(&mut self) {
        self.answers.fill(Answer::default());
        self.kept = None;
    }

    /// Notes where a challenge's sliders stand, and settles the score once there is one.
    pub(super) fn note_answer(&mut self, document: &Document) {
        if self.is_challenge() && !self.is_revealed {
            let moved = self.step().scene.view.controls.iter().filter(|_| document.is_edited());
            self.answers[self.index].sliders = moved.map(|param| document.scene().get(*param)).collect();
        }
        if self.step().question.is_none() || self.answer().score != Score::Unsettled {
            return;
        }
        let (is_right, first) = match &self.card.quiz {
            Some(_) if self.is_challenge() => (self.is_solved(document), self.sliders_in_words()),
            Some(quiz) if !self.takes_guesses() => (
                quiz.mark(self.guess()).is_some_and(|feedback| feedback.tone == Tone::Good),
                self.guess().map(|guess| quiz.describe(guess)).unwrap_or_default(),
            ),
            _ => return,
        };
        if is_right || !self.takes_guesses() {
            let answer = &mut self.answers[self.index];
            answer.score = if is_right { Score::Right } else { Score::Missed };
            answer.first = Some(first);
        }
    }

    fn sliders_in_words(&self) -> String {
        let scene = &self.step().scene;
        let sliders = scene.view.controls.iter().zip(&self.answer().sliders);
        let shown = |param: &Param, value: f64| param.word_for(value).map_or_else(|| number(value), str::to_owned);
        sliders
            .map(|(param, value)| format!("{} = {}", param.key(scene), shown(param, *value)))
            .collect::<Vec<_>>()
            .join(", ")
    }

    /// Returns whether the guess is of the kind that the question asks for, and so was taken.
    pub(super) fn set_guess(&mut self, guess: Guess) -> bool {
        let fits = self.fits(guess);
        if fits {
            self.answers[self.index].guess = Some(guess);
        }
        fits
    }

    fn fits(&self, guess: Guess) -> bool {
        self.card.quiz.as_ref().is_some_and(|quiz| match (quiz.answer, guess) {
            (Some(Guess::Number(_)), Guess::Number(number)) => number.is_finite(),
            (Some(Guess::Place(_)), Guess::Place(center)) => center.abs().cmple(DVec2::splat(limits::COORDINATE)).all(),
            (Some(Guess::Choice(_)), Guess::Choice(index)) => index < quiz.choices.len(),
            _ => false,
        })
    }

    /// The learner's ghost on this frame. Until it is moved, it lies on the sprite.
    pub(super) fn guess_mark(&self, frame: u32, sprite_center: DVec2) -> Option<GuessMark> {
        let center = match (self.card.quiz.as_ref()?.answer?, self.guess()) {
            (_, Some(Guess::Place(center))) if frame == self.card.to || !self.is_revealed => center,
            (Guess::Place(_), None) if !self.is_revealed => sprite_center,
            _ => return None,
        };
        Some(GuessMark { center, is_placed: self.guess().is_some(), is_revealed: self.is_revealed })
    }

    pub fn lesson(&self) -> &Arc<Lesson> {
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

    pub fn lab(&self) -> Option<&OpenLab> {
        self.lab.as_ref()
    }

    pub fn card(&self) -> &Card {
        &self.card
    }

    pub fn is_revealed(&self) -> bool {
        self.is_revealed
    }

    /// Whether nothing of the answer is out yet.
    pub fn takes_guesses(&self) -> bool {
        !self.is_revealed && self.sums_shown == 0
    }

    pub fn sums_shown(&self) -> u32 {
        self.sums_shown
    }

    /// Those of every row but the last, which has the answer. None, unless the question is revealed row by row.
    pub fn sums_before_reveal(&self) -> u32 {
        let is_by_rows = self.step().question.as_ref().is_some_and(|question| question.row_by_row);
        if is_by_rows { (2 * self.card.to.saturating_sub(self.step().frame)).saturating_sub(2) } else { 0 }
    }

    /// The last frame that is known while the question is open.
    pub fn worked_frame(&self) -> u32 {
        self.step().frame + self.sums_shown / 2
    }

    /// A lesson that asks nothing has nothing to sum up.
    pub fn has_summary(&self) -> bool {
        self.lesson.steps.iter().any(|step| step.question.is_some())
    }

    pub fn is_at_summary(&self) -> bool {
        self.summary_asks.is_some()
    }

    /// `None` unless it is on screen.
    pub fn summary(&self) -> Option<Summary> {
        let row = |(index, ask): &(usize, String)| SummaryRow {
            step: *index,
            ask: ask.clone(),
            first: self.first_answer(*index),
        };
        Some(Summary { rows: self.summary_asks.as_ref()?.iter().map(row).collect() })
    }

    pub fn guess(&self) -> Option<Guess> {
        // A recalled guess comes from a file, and may be anything.
        self.answer().guess.filter(|guess| self.fits(*guess))
    }

    pub fn answer(&self) -> &Answer {
        &self.answers[self.index]
    }

    /// By step.
    pub fn answers(&self) -> &[Answer] {
        &self.answers
    }

    /// Whether the answers that the device keeps have been fetched since the lesson was opened.
    pub fn is_recalled(&self) -> bool {
        self.kept.is_some()
    }

    /// Whether the learner has gone to another step since the answers were last recalled.
    pub fn has_moved(&self) -> bool {
        self.kept.as_ref().is_some_and(|(index, _)| *index != self.index)
    }

    /// The answers that have changed since they were last recalled, each with its step.
    pub fn new_answers(&self) -> impl Iterator<Item = (usize, &Answer)> {
        let is_new =
            |(index, answer): &(usize, &Answer)| self.kept.as_ref().is_some_and(|(_, kept)| kept[*index] != **answer);
        self.answers.iter().enumerate().filter(is_new)
    }

    /// Whether the step is gone through by frames or lines.
    pub fn is_walk(&self) -> bool {
        self.step().by.is_some()
    }

    /// `None` unless the step shows them.
    pub fn excerpts(&self, viewer: &Viewer) -> Option<Rc<Vec<Excerpt>>> {
        let (step, key) = (self.step(), viewer.walkthrough_key());
        let excerpts = || step.excerpts(viewer.document.world(), viewer.lanes.runs(), key.choice);
        step.shows_excerpts().then(|| self.excerpts.get(key, excerpts))
    }

    pub fn is_challenge(&self) -> bool {
        self.step().is_challenge()
    }

    pub fn challenge_controls(&self) -> &[Control] {
        &self.challenge_controls
    }

    /// Once a mystery in the code is out: the invitation to mend it, or whether the learner's edit has.
    pub fn repair(&self, viewer: &Viewer) -> Option<(Tone, &'static str)> {
        /// Pixels, which allows for Processing's floats.
        const SAME: f64 = 0.01;
        let (step, run) = (self.step(), viewer.lanes.focused());
        let is_mystery = step.question.as_ref().is_some_and(|question| question.mystery) && step.show == Show::Code;
        if !is_mystery || !self.is_revealed || step.shows_excerpts() || step.lanes[0].mistakes().next().is_none() {
            return None;
        } else if run.lane().code().is_none() {
            return Some((Tone::Neutral, "Now fix the marked line: click in it and type."));
        }
        let (world, sprite) = (viewer.document.world(), viewer.view.sprite());
        let is_fixed = || {
            let cured = Runs::finished(world, &[step.lanes[0].mistakes().fold(step.lanes[0], Lane::toggled)]);
            let (wanted, got) = (cured.histories()[0].track(sprite), run.track(sprite));
            wanted.len() == got.len()
                && wanted.zip(got).all(|(one, other)| one.body.center.abs_diff_eq(other.body.center, SAME))
        };
        let is_fixed = viewer.draft().is_none()
            && *self.is_fixed.get((viewer.document.revisions().any, run.last_frame()), is_fixed);
        Some(if is_fixed {
            (Tone::Good, "✓ Fixed: it now moves as it should.")
        } else {
            (Tone::Neutral, "Not fixed yet.")
        })
    }

    /// The question, while it waits for a prediction.
    pub fn open_question(&self) -> Option<&Question> {
        self.step().question.as_ref().filter(|_| !self.is_revealed && !self.is_challenge())
    }

    /// On the guess, or on a challenge as the document's sliders stand.
    pub fn feedback(&self, document: &Document) -> Option<Feedback> {
        let mut feedback = self.mark(document)?;
        if feedback.tone == Tone::Good && self.answer().score == Score::Missed {
            feedback.headline += " (Seen before, so not counted.)";
        }
        Some(feedback)
    }

    fn mark(&self, document: &Document) -> Option<Feedback> {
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

    /// As the screen stands, whether or not it scores: by a right guess, or a challenge met without "Show me".
    pub fn is_solved(&self, document: &Document) -> bool {
        self.mark(document).is_some_and(|feedback| feedback.tone == Tone::Good)
    }

    /// Whether going onward shows the answer.
    pub fn will_reveal(&self, document: &Document) -> bool {
        !self.is_revealed && !self.is_at_summary() && !self.is_solved(document)
    }
}
