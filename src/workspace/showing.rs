//! What each lane shows and says, less whatever would give an answer away.

use super::{Teaching, Workspace};
use crate::analysis::{self, Story, Tone};
use crate::figure::{GuessMark, Ink, Layer, Layers, Pane, Stage};
use crate::geometry::Aabb;
use crate::quiz::Guess;
use crate::run::Step;
use crate::text::Named;

impl Workspace {
    pub fn is_presenting(&self) -> bool {
        self.is_presenting
    }

    /// The user's own switch.
    pub fn is_hiding(&self) -> bool {
        self.is_hiding
    }

    pub fn hides_verdicts(&self) -> bool {
        self.is_hiding || self.lesson().and_then(Teaching::open_question).is_some()
    }

    pub fn hides_future(&self) -> bool {
        self.hides_verdicts() || self.lesson().is_some_and(|teaching| teaching.step().by.is_some())
    }

    /// The lanes' names and code are the answer.
    pub fn is_mystery(&self) -> bool {
        self.lesson().and_then(Teaching::open_question).is_some_and(|question| question.mystery)
    }

    /// The last frame that plots and tables may show.
    pub fn horizon(&self) -> u32 {
        if self.hides_future() { self.frame() - u32::from(self.is_mid_frame()) } else { u32::MAX }
    }

    fn shown_layers(&self) -> Layers {
        let layers = match self.lesson().and_then(Teaching::open_question) {
            Some(question) if !question.arrows => self.layers.without(Layer::Probe).without(Layer::Arrows),
            Some(_) => self.layers.without(Layer::Probe),
            None => self.layers,
        };
        if self.hides_verdicts() { layers.without(Layer::Tests) } else { layers }
    }

    /// Until it is moved, the ghost lies on the sprite.
    pub fn guess_mark(&self) -> Option<GuessMark> {
        let teaching = self.lesson()?;
        let center = match (teaching.card.quiz.as_ref()?.answer?, teaching.guess()) {
            (_, Some(Guess::Place(center))) if self.frame() == teaching.card.to || !teaching.is_revealed => center,
            (Guess::Place(_), None) if !teaching.is_revealed => self.body().center,
            _ => return None,
        };
        Some(GuessMark { center, is_revealed: teaching.is_revealed })
    }

    pub fn stage(&self, lane: usize) -> Stage<'_> {
        self.stage_at(lane, self.frame(), self.steps_so_far(), self.area())
    }

    fn stage_at<'a>(&'a self, lane: usize, frame: u32, steps: &'a [Step], area: Aabb) -> Stage<'a> {
        let run = &self.runs()[lane];
        Stage {
            world: &self.world,
            run,
            previous: self.runs.previous(run.lane()),
            frame: frame.min(run.last_frame()),
            sprite: self.sprite,
            steps,
            diagnosis: self.investigation.as_ref().map(|investigation| &investigation.diagnosis),
            guess: self.guess_mark().filter(|_| lane == 0),
            hides_future: self.hides_future(),
            selection: self.selection(),
            steps_per_drawing: self.steps_per_drawing(),
            layers: self.shown_layers(),
            highlight: self.highlight,
            area,
            magnified: self.scene().view.magnify,
            is_magnifier: false,
        }
    }

    pub fn pane(&self, lane: usize) -> Pane<'_> {
        self.pane_at(lane, self.frame(), self.steps_so_far(), self.area())
    }

    pub(super) fn pane_at<'a>(&'a self, lane: usize, frame: u32, steps: &'a [Step], area: Aabb) -> Pane<'a> {
        let stage = self.stage_at(lane, frame, steps, area);
        let setup = stage.run.lane();
        // A lesson on motion alone has no use for the names of collision methods.
        if self.lesson().is_some()
            && self.scene().platforms.is_empty()
            && self.scene().sprites.len() == 1
            && self.runs().len() == 1
        {
            let silence = || (String::new(), Ink::Muted);
            return Pane { title: "The screen", note: silence(), verdict: silence(), stage };
        }
        let mistakes: Vec<&str> = setup.pitfalls().map(Named::name).collect();
        let note = match mistakes[..] {
            _ if self.is_mystery() => (String::new(), Ink::Muted),
            [] => (
                analysis::approach(setup.method, &stage.run.replay(stage.world, stage.frame, stage.sprite)),
                Ink::Muted,
            ),
            [only] => (format!("with {only}"), Ink::Bad),
            _ => (format!("with {} mistakes", mistakes.len()), Ink::Bad),
        };
        let story = self.story_at(lane, frame, !steps.is_empty() && self.is_mid_frame());
        let title = if self.is_mystery() { "This game" } else { setup.method.title() };
        Pane { title, note, verdict: (story.text, Ink::of_tone(story.tone)), stage }
    }

    /// What a lane says has happened so far.
    fn story_at(&self, lane: usize, frame: u32, is_mid_frame: bool) -> Story {
        let run = &self.runs()[lane];
        let (tone, text) = match run.ending() {
            Some(_) if frame > run.last_frame() => (Tone::Warning, format!("⚠ Ended after frame {}", run.last_frame())),
            None if frame > run.last_frame() => (Tone::Warning, "Working…".to_owned()),
            _ if is_mid_frame => (Tone::Neutral, format!("In the middle of frame {frame}")),
            _ if self.hides_verdicts() => (Tone::Neutral, String::new()),
            _ => return analysis::story(self.scene(), run, self.sprite, frame),
        };
        Story { tone, text }
    }
}
