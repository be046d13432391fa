//! Lessons as data: steps that set a scene, say one thing, and may ask for a prediction.
//! docs/teaching.md gives the format.

pub mod class;
mod file;
mod formula;
pub mod hand_in;
pub mod lab;
mod measures;
pub mod quiz;
mod words;

use std::sync::Arc;

pub use formula::Formula;
use measures::{Measure, Reading};
pub use words::Words;

use crate::base::Problem;
use crate::base::text::named_enum;
use crate::code::Excerpt;
use crate::physics::World;
use crate::run::Runs;
use crate::run::walkthrough::{CodeChoice, Walkthrough};
use crate::scene::{Lane, Language, Scene, Setting};

/// The lessons in presets/lessons/, by name.
pub const BUILT_IN: [(&str, &str); 3] = [
    ("three-lines", include_str!("../../presets/lessons/three-lines.toml")),
    ("missed-bullet", include_str!("../../presets/lessons/missed-bullet.toml")),
    ("jump-feel", include_str!("../../presets/lessons/jump-feel.toml")),
];

/// The built-in labs, each a lesson of one step.
pub const LABS: [(&str, &str); 4] = [
    ("lab-platforms", include_str!("../../presets/lessons/lab-platforms.toml")),
    ("lab-substeps", include_str!("../../presets/lessons/lab-substeps.toml")),
    ("lab-segment", include_str!("../../presets/lessons/lab-segment.toml")),
    ("lab-swept", include_str!("../../presets/lessons/lab-swept.toml")),
];

/// The names of the built-in lessons, and then of the labs.
pub fn names() -> impl Iterator<Item = &'static str> + Clone {
    BUILT_IN.into_iter().chain(LABS).map(|(name, _)| name)
}

pub fn built_in(name: &str) -> Option<Lesson> {
    let (name, text) = BUILT_IN.into_iter().chain(LABS).find(|(own, _)| own.eq_ignore_ascii_case(name.trim()))?;
    Some(Lesson::parse(text, name).expect("every lesson is played by a test"))
}

/// Whether a TOML file is a lesson rather than a scene.
pub fn is_lesson(text: &str) -> bool {
    let is_heading = |line: &str| line.starts_with('[') && line.trim_start_matches(['[', ' ']).starts_with("step");
    text.lines().map(str::trim_start).any(is_heading)
}

/// How many things a scene holds that take time to copy.
fn entry_count(scene: &Scene) -> usize {
    let codes = scene.legend.as_ref().map_or(0, |legend| legend.entries().len());
    scene.sprites.len() + scene.platforms.len() + scene.keys.len() + scene.lags.len() + codes
}

/// Refuses a step's `key` if it names a frame past the scene's end.
fn check_frame(key: &str, frame: u32, scene: &Scene) -> Result<(), Problem> {
    if frame <= scene.settings.frames {
        return Ok(());
    }
    let what = format!("`{key}` is {frame}, but the scene has {} frames", scene.settings.frames);
    Err(Problem::new(what, format!("Use a smaller one, or set = [\"frames={frame}\"].")))
}

#[derive(Clone, Debug, PartialEq)]
pub struct Lesson {
    /// The file itself, which a link carries.
    pub text: String,
    pub title: String,
    /// An earlier title, under which answers may have been kept.
    pub was: Option<String>,
    pub about: String,
    /// The language that the lesson's code opens in. With none, that is the reader's own.
    pub language: Option<Language>,
    /// The steps, of which there is at least one.
    pub steps: Vec<Step>,
}

impl Lesson {
    /// A built-in lesson's name, or `None` for a teacher's own lesson.
    pub fn name(&self) -> Option<&'static str> {
        BUILT_IN.into_iter().chain(LABS).find(|(_, text)| *text == self.text).map(|(name, _)| name)
    }

    /// The name that the lesson's answers are kept under: the title that it first had.
    pub fn key(&self) -> &str {
        self.was.as_ref().unwrap_or(&self.title)
    }

    /// Each with its step.
    pub fn labs(&self) -> impl Iterator<Item = (usize, &lab::Lab)> {
        self.steps.iter().enumerate().filter_map(|(index, step)| Some((index, step.lab.as_deref()?)))
    }

    pub fn minutes(&self) -> u32 {
        self.steps.iter().map(|step| step.minutes).sum()
    }
}

named_enum! {
    /// What is shown beside the stage, or for a chart, in its place once the answer is out.
    pub enum Show {
        Stage = "stage",
        Code = "code",
        Plot = "plot",
        Table = "table",
        Sums = "sums",
        Jump = "jump",
        Map = "map",
        Starts = "starts",
        Cost = "cost",
    }
}

named_enum! {
    /// What time is stepped by.
    pub enum Unit {
        Frame = "frame",
        Line = "line",
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    /// The name that the step's answer is kept under. It changes when the question does, and no two steps share one.
    pub key: String,
    pub title: String,
    /// An earlier title, under which answers may have been kept.
    pub was: Option<String>,
    pub minutes: u32,
    /// The scene, with the step's lanes, controls and area as its view.
    pub scene: Scene,
    /// The scene with other numbers, for worksheets.
    pub variants: Vec<Scene>,
    pub lanes: Vec<Lane>,
    /// Whether the lesson has met collision methods by this step, so that a lane may be called by its own.
    pub names_methods: bool,
    pub show: Show,
    /// The function of the listing that is shown, in place of the whole.
    pub helper: Option<String>,
    /// The setting whose lines of the listing are shown, in place of the whole.
    pub setting: Option<Setting>,
    /// The frame on which the step stops to speak or ask.
    pub frame: u32,
    /// Where the reveal or the walk ends. `None` is the last frame.
    pub to: Option<u32>,
    /// The unit by which a clicker walks from `frame` to `to`.
    pub by: Option<Unit>,
    pub say: Words,
    pub question: Option<Question>,
    /// A lab's step has no question, and its scene is the level that is played once the checks pass.
    pub lab: Option<Arc<lab::Lab>>,
}

impl Step {
    /// Whether the step shows a helper, a setting's lines, or the code of several lanes, in place of one listing.
    pub fn shows_excerpts(&self) -> bool {
        self.show == Show::Code && (self.helper.is_some() || self.setting.is_some() || self.lanes.len() > 1)
    }

    /// The parts of the listings that the step shows.
    pub fn excerpts(&self, world: &World, runs: &Runs, choice: CodeChoice) -> Vec<Excerpt> {
        if let Some(setting) = self.setting {
            let lane = runs.histories()[0].lane();
            return vec![Excerpt::of_setting(world, lane, choice.sprite, choice.language, setting)];
        }
        let walkthrough = |(lane, run)| Walkthrough::new(runs.world(world, lane), run, choice);
        let lanes: Vec<Walkthrough> = runs.histories().iter().enumerate().map(walkthrough).collect();
        Excerpt::of_lanes(&lanes.iter().map(Walkthrough::listing).collect::<Vec<_>>(), self.helper.as_deref())
    }

    pub fn is_challenge(&self) -> bool {
        matches!(self.question, Some(Question { kind: Kind::Challenge(_), .. }))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    pub ask: Words,
    pub kind: Kind,
    /// How far off a number or a ghost may be.
    pub within: Option<f64>,
    pub explain: Words,
    /// What to look at on the screen after the reveal. Worksheets leave it out.
    pub see: Words,
    /// Wrong answers, the likeliest first, each with its reason: a number, an x and a y, or a challenge's condition.
    pub wrong: Vec<(Vec<Formula>, Words)>,
    /// Changes to the scene that the reveal makes.
    pub then: Vec<Words>,
    pub refit: bool,
    /// Whether the sums are filled in a row at a time, the last being the reveal.
    pub row_by_row: bool,
    pub arrows: bool,
    /// Whether the lanes' names and the code are hidden, since they would give the answer away.
    pub mystery: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Number(Formula),
    Choice(Vec<Choice>),
    Ghost,
    /// A challenge, which is met when its formula is true.
    Challenge(Formula),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    pub text: Words,
    /// The condition under which this choice is the right one.
    pub when: Formula,
    pub why: Option<Words>,
}

#[cfg(test)]
mod tests;
