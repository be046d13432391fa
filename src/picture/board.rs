//! Lanes side by side at one moment, as the window, a picture and a worksheet all show them.

use std::rc::Rc;

use super::{CheckMarks, GuessMark, Ink, JumpMarks, Layer, Layers, Pane, RecordedLines, Stage};
use crate::base::geometry::Aabb;
use crate::lesson::Question;
use crate::my_game::printout::PrintedGame;
use crate::my_game::recording::RecordedGame;
use crate::physics::World;
use crate::run::walkthrough::LinesRun;
use crate::run::{History, Runs};
use crate::scene::{Item, Language};

/// What is kept from a class that has yet to predict.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Hidden {
    pub future: bool,
    /// The verdicts, and with them the tests and the log, which would give them away.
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

    /// All that would give the question's answer away.
    pub fn for_question(question: &Question) -> Hidden {
        Hidden { rules: question.mystery, arrows: !question.arrows, probe: true, ..Hidden::outcome() }
    }

    pub(super) fn shown_of(self, mut layers: Layers) -> Layers {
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
    /// The lines that have run so far. `None` shows the frame complete.
    pub lines_run: Option<LinesRun>,
    /// The lines that have run so far in a recorded lane.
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
    /// Whether lanes are called by their methods, as they are not until a lesson has met those.
    pub names_methods: bool,
    pub guess: Option<GuessMark>,
    pub check: CheckMarks,
    /// The Jump screen's arc and reach, which take the place of the rulers and the ghosts.
    pub jump: Option<JumpMarks>,
    /// Whether a jump that the run makes is given its height and airtime.
    pub measures_jumps: bool,
    pub diagnosis: Option<Rc<PrintedGame>>,
    /// The item that is being edited.
    pub selection: Option<Item>,
    /// Under a fixed time step, the physics steps for each frame that the machine draws.
    pub steps_per_drawing: Option<f64>,
    /// The language that spells `true` and `false`.
    pub language: Language,
    /// The quantity under the pointer.
    pub highlight: Option<Ink>,
}

impl<'a> Board<'a> {
    /// The board at frame 0, as the scene asks to be shown.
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
            check: CheckMarks::default(),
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
        Stage::new(self, lane)
    }

    pub fn pane(&self, lane: usize) -> Pane<'_> {
        Pane::new(self.stage(lane))
    }

    pub fn panes(&self) -> Vec<Pane<'_>> {
        (0..self.runs.histories().len()).map(|lane| self.pane(lane)).collect()
    }

    /// The board without what needs a pointer: handles, the hovered quantity, and a ghost that waits to be dragged.
    pub fn for_print(self) -> Board<'a> {
        Board { guess: self.guess.filter(|mark| mark.is_placed), selection: None, highlight: None, ..self }
    }
}
