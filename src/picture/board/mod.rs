//! Lanes side by side at one moment, as the window, a picture and a worksheet all show them.

mod camera;
mod excerpt;
mod recorded_lines;
mod runs;
mod setting_lines;
mod walkthrough;

pub use camera::{Camera, Easing};
pub use excerpt::{Excerpt, ExcerptRow};
pub use recorded_lines::{LineNote, RecordedLines};
pub use runs::Runs;
pub use walkthrough::{CodeChoice, LinesRun, Walkthrough};

use std::rc::Rc;

use crate::base::geometry::Aabb;
use crate::lesson::Question;
use crate::my_game::diagnosis::Diagnosis;
use crate::my_game::recording::RecordedGame;
use crate::physics::World;
use crate::picture::figure::{GuessMark, Ink, JumpMarks, Layer, Layers, Pane, Stage};
use crate::run::History;
use crate::run::analysis::{self, Story, Tone};
use crate::scene::{Item, Language, Pitfall};

/// What is kept from a class that has yet to predict.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Hidden {
    pub future: bool,
    /// With the tests and the log, which would tell them.
    pub verdicts: bool,
    /// Which method and mistakes a lane has, and so its code.
    pub rules: bool,
    pub arrows: bool,
    pub probe: bool,
    /// A verdict's green tick, which in a challenge would seem to say that it is solved.
    pub ticks: bool,
}

impl Hidden {
    /// The future and the verdicts.
    pub fn outcome() -> Hidden {
        Hidden { future: true, verdicts: true, ..Hidden::default() }
    }

    /// All that would give its answer away.
    pub fn for_question(question: &Question) -> Hidden {
        Hidden { rules: question.mystery, arrows: !question.arrows, probe: true, ..Hidden::outcome() }
    }

    fn shown_of(self, mut layers: Layers) -> Layers {
        let secrets = [(Layer::Arrows, self.arrows), (Layer::Probe, self.probe), (Layer::Tests, self.verdicts)];
        for (layer, is_hidden) in secrets {
            if is_hidden {
                layers = layers.without(layer);
            }
        }
        layers
    }
}

#[derive(Clone)]
pub struct Board<'a> {
    /// The scene's world. A lane with settings of its own has its world in `runs`.
    pub world: &'a World,
    pub runs: &'a Runs,
    /// The runs from before the latest drag, drawn faintly.
    pub previous: &'a [History],
    pub frame: u32,
    /// `None` shows the frame complete.
    pub lines_run: Option<LinesRun>,
    /// The same for a recorded lane.
    pub recorded_lines: Option<RecordedLines<'a>>,
    /// The recording on the timeline, whether its own lane is shown or only its replay.
    pub game: Option<&'a RecordedGame>,
    /// For a recording and its replay, the student's number for frame 0.
    pub first_number: Option<u32>,
    /// The sprite whose arrows, tests and verdict are shown.
    pub sprite: usize,
    /// The part of the world that every lane shows.
    pub area: Aabb,
    pub layers: Layers,
    pub hidden: Hidden,
    pub is_lesson: bool,
    pub is_presenting: bool,
    /// False in a lesson that has not yet met the collision methods.
    pub names_methods: bool,
    pub guess: Option<GuessMark>,
    /// On the Jump screen.
    pub jump: Option<JumpMarks>,
    pub measures_jumps: bool,
    pub diagnosis: Option<Rc<Diagnosis>>,
    pub selection: Option<Item>,
    pub steps_per_drawing: Option<f64>,
    pub language: Language,
    pub highlight: Option<Ink>,
}

impl<'a> Board<'a> {
    /// Frame 0, as the scene asks to be shown.
    pub fn new(world: &'a World, runs: &'a Runs, area: Aabb) -> Board<'a> {
        Board {
            world,
            runs,
            previous: &[],
            frame: 0,
            lines_run: None,
            recorded_lines: None,
            game: None,
            first_number: None,
            sprite: world.scene().main_sprite(),
            area,
            layers: Layers::new(&world.scene().view),
            hidden: Hidden::default(),
            is_lesson: false,
            is_presenting: false,
            names_methods: true,
            guess: None,
            jump: None,
            measures_jumps: false,
            diagnosis: None,
            selection: None,
            steps_per_drawing: None,
            language: Language::Java,
            highlight: None,
        }
    }

    pub fn stage(&self, lane: usize) -> Stage<'_> {
        let run = &self.runs.histories()[lane];
        Stage {
            world: self.runs.world(self.world, lane),
            run,
            previous: self.previous.iter().find(|previous| previous.lane() == run.lane()),
            frame: self.frame.min(run.last_frame()),
            sprite: self.sprite,
            steps: self.lines_run.as_ref().map_or(&[], LinesRun::steps),
            recorded_lines: self.recorded_lines.map_or(&[], RecordedLines::so_far),
            game: self.game.filter(|_| !run.is_simulated()),
            first_number: self.first_number,
            diagnosis: self.diagnosis.as_deref(),
            guess: self.guess.filter(|_| lane == 0),
            jump: self.jump.as_ref(),
            measures_jumps: self.measures_jumps,
            hides_future: self.hidden.future,
            selection: self.selection,
            steps_per_drawing: self.steps_per_drawing,
            layers: self.hidden.shown_of(self.layers),
            language: self.language,
            highlight: self.highlight,
            area: self.area,
            magnified: self.world.scene().view.magnify.filter(|_| self.jump.is_none()),
            is_magnifier: false,
            is_for_class: self.is_lesson || self.is_presenting,
        }
    }

    pub fn panes(&self) -> Vec<Pane<'_>> {
        (0..self.runs.histories().len()).map(|lane| self.pane(lane)).collect()
    }

    pub fn pane(&self, lane: usize) -> Pane<'_> {
        let stage = self.stage(lane);
        let silence = || (String::new(), Ink::Muted);
        if self.is_lesson_on_motion_alone() {
            return Pane { title: "The screen", note: silence(), verdict: silence(), stage };
        }
        let mut story = self.story(&stage);
        if self.hidden.ticks && story.tone == Tone::Good {
            story = Story { tone: Tone::Neutral, text: story.text.trim_start_matches("✓ ").to_owned() };
        }
        let verdict = (story.text, Ink::of_tone(story.tone));
        if self.hidden.rules {
            return Pane { title: "This game", note: silence(), verdict, stage };
        }
        if !stage.run.is_simulated() {
            return Pane { title: "Your game", note: silence(), verdict, stage };
        }
        if !self.names_methods {
            let titles = ["Lane 1", "Lane 2", "Lane 3", "Lane 4"];
            let title = if self.runs.histories().len() == 1 { "This game" } else { titles[lane] };
            return Pane { title, note: (self.differences(&stage).join(", "), Ink::Text), verdict, stage };
        }
        Pane { title: stage.run.lane().method.title(), note: self.note(lane, &stage), verdict, stage }
    }

    /// Such a lesson has no use for the names of collision methods.
    fn is_lesson_on_motion_alone(&self) -> bool {
        let scene = self.world.scene();
        self.is_lesson && scene.platforms.is_empty() && scene.sprites.len() == 1 && self.runs.histories().len() == 1
    }

    /// What a lane says has happened so far.
    fn story(&self, stage: &Stage<'_>) -> Story {
        let (run, frame) = (stage.run, self.frame);
        let is_past_its_end = frame > run.last_frame();
        let (tone, text) = if is_past_its_end && run.is_complete(stage.world) {
            (Tone::Warning, format!("⚠ Ended after frame {}", self.first_number.unwrap_or(0) + run.last_frame()))
        } else if is_past_its_end {
            (Tone::Warning, "Working…".to_owned())
        } else if self.lines_run.as_ref().is_some_and(LinesRun::is_mid_frame) {
            (Tone::Neutral, format!("In the middle of frame {frame}"))
        } else if self.hidden.verdicts || self.first_number.is_some() {
            // A recording's banner tells its story.
            (Tone::Neutral, String::new())
        } else {
            return analysis::story(stage.world.scene(), run, self.sprite, frame);
        };
        Story { tone, text }
    }

    /// How its settings differ from those of the scene or of the other lanes.
    fn differences(&self, stage: &Stage<'_>) -> Vec<String> {
        stage.run.lane().differences(&self.world.scene().settings, &self.runs.lanes())
    }

    /// How a lane differs from the scene, or else how its method goes about this frame.
    fn note(&self, index: usize, stage: &Stage<'_>) -> (String, Ink) {
        let lane = stage.run.lane();
        // That a mistake changes nothing would tell the future.
        let is_idle = |pitfall: &Pitfall| !self.hidden.future && self.runs.is_idle(index, *pitfall);
        // A replay's whole pixels and order of gravity are the game's conventions.
        let conventions = [Pitfall::MoveBeforeGravity, Pitfall::IntRectTruncate, Pitfall::IntRectRound];
        let is_named = |pitfall: &Pitfall| self.first_number.is_none() || !conventions.contains(pitfall);
        let (idle, acting): (Vec<Pitfall>, Vec<Pitfall>) = lane.pitfalls().filter(is_named).partition(is_idle);
        let mut named_mistakes = Vec::new();
        for (mistakes, remark) in [(&acting, ""), (&idle, " (no effect here)")] {
            match mistakes[..] {
                [] => {}
                [only] => named_mistakes.push(format!("“{}”{remark}", only.title())),
                _ if mistakes.iter().all(|pitfall| pitfall.is_mistake()) => {
                    named_mistakes.push(format!("{} mistakes{remark}", mistakes.len()))
                }
                _ => named_mistakes.push(format!("{} changes{remark}", mistakes.len())),
            }
        }
        let mut differences = self.differences(stage);
        if !named_mistakes.is_empty() {
            differences.push(format!("with {}", named_mistakes.join(", ")));
        }
        if differences.is_empty() {
            let motion = stage.run.replay(stage.world, stage.frame, stage.sprite);
            return (analysis::approach(lane.method, &motion), Ink::Muted);
        }
        let is_wrong = acting.iter().any(|pitfall| pitfall.is_mistake());
        (differences.join(", "), if is_wrong { Ink::Bad } else { Ink::Text })
    }
}

#[cfg(test)]
mod tests;
