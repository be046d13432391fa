//! One scene on screen: its document, runs, timeline and view. Every activity has one, and sets its [`Rules`].

mod camera;
mod changes;
mod controls;
mod document;
mod editing;
use std::rc::Rc;

use crate::base::text::one_line;
use crate::lesson::quiz::Caption;
use crate::my_game::Divergence;
use crate::physics::World;
use crate::picture::{Board, Hidden, Layer};
use crate::run::analysis::LogEntry;
use crate::scene::{Lane, Scene, Screen, Settings};
use crate::workspace::memo::Memo;

pub(super) mod fields;
pub(super) mod jump;
mod lanes;
mod relevance;
mod rules;
mod stepping;
mod timeline;
mod view;

pub use controls::Control;
pub(super) use controls::for_challenge;
pub use document::Document;
#[cfg(any(test, target_family = "wasm"))]
pub use document::StoredDocument;
pub use lanes::Lanes;
pub(super) use lanes::including;
pub use rules::{Freedom, RecordedLane, Rules};
pub use timeline::{FrameRate, Held, Playback, Timeline};
#[cfg(test)]
pub(super) use view::VelocitySource;
pub use view::{Aim, Grab, JumpHandle, Part, Picker, SafeSpeeds, View, ViewChange};

use editing::EditingMemos;
use jump::JumpScreen;
use relevance::Relevance;
use stepping::CodeMemos;
pub(super) use stepping::WalkthroughKey;

#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    Done(String),
    /// Something was replaced, and Undo would bring it back.
    Undoable(String),
    Failure(String),
    /// Steering stopped by itself.
    Paused(String),
    /// Something slow is under way.
    Working(String),
    /// A lesson has opened at its start, and this step of it was reached before.
    CarryOn(usize),
}

impl Notice {
    pub fn words(&self) -> &str {
        match self {
            Notice::Done(words) | Notice::Undoable(words) | Notice::Failure(words) => words,
            Notice::Paused(words) | Notice::Working(words) => words,
            Notice::CarryOn(_) => "You have started this lesson before.",
        }
    }
}

pub struct Viewer {
    pub(super) document: Document,
    pub(super) lanes: Lanes,
    pub(super) timeline: Timeline,
    pub(super) view: View,
    pub(super) notice: Option<Notice>,
    /// No run goes past the scene's last frame, as on the command line.
    pub(super) ends_with_scene: bool,
    rules: Rules,
    code: CodeMemos,
    editing: EditingMemos,
    /// By the scene's `about`.
    caption: Memo<Option<&'static str>, Option<Caption>>,
    /// The caption's sentence, by the document's revision, the lanes on screen and the focus.
    told: Memo<(u64, Vec<Lane>, usize), String>,
}

impl Viewer {
    /// The document at frame 0, as its scene asks to be shown.
    pub(super) fn new(document: Document, rules: Rules, view: View) -> Viewer {
        let mut viewer = Viewer {
            lanes: Lanes::default(),
            timeline: Timeline::new(document.scene().settings.frames),
            view,
            document,
            notice: None,
            ends_with_scene: false,
            rules,
            code: CodeMemos::default(),
            editing: EditingMemos::default(),
            caption: Memo::default(),
            told: Memo::default(),
        };
        viewer.follow_document();
        viewer.fit();
        viewer.view.withholds_result = viewer.view.screen() == Screen::Compare && viewer.caption().is_some();
        viewer
    }

    /// Keeps only what belongs to the user rather than to a scene.
    pub(super) fn restart(&mut self, document: Document, rules: Rules) {
        let view = self.view.for_another(document.scene());
        *self = Viewer::new(document, rules, view);
    }

    pub(super) fn set_rules(&mut self, rules: Rules) {
        self.rules = rules;
        self.follow_document();
    }

    /// Brings the runs and the view up to date after a command.
    pub(super) fn settle(&mut self) {
        self.follow_document();
        self.follow_the_subject();
        self.view.withholds_result = self.view.withholds_result && !self.has_begun();
    }

    /// Whether the user has stepped, played, changed the scene or its lanes, or asked to see the result.
    fn has_begun(&self) -> bool {
        self.frame() > 0
            || self.timeline.playback().is_playing()
            || self.document.is_edited()
            || self.document.lanes() != self.scene().view.lanes
            || self.view.is_editing()
            || self.view.shows_log()
            || self.view.is_hiding()
    }

    /// The runs are the one derived thing that is not worked out when read, since they take many screen frames.
    pub(super) fn follow_document(&mut self) {
        self.view.keep_within(self.document.scene());
        // Steering has yet to give the next keys.
        let runs_on = self.rules.runs_on && !self.ends_with_scene && !self.timeline.is_steering();
        self.lanes.follow(&self.document, self.view.screen(), self.rules.recorded.as_deref(), runs_on);
    }

    /// Works on unfinished runs, or else the reach or the map, for about one screen frame.
    pub(super) fn compute(&mut self) {
        if self.is_computing() {
            self.lanes.compute(&self.document);
        } else if self.jump().is_searching() {
            jump::refine_reach(self);
        } else if self.is_busy() {
            self.view.refine_survey();
        }
    }

    pub(super) fn fail(&mut self, error: impl ToString) {
        self.notice = Some(Notice::Failure(error.to_string()));
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    pub fn lanes(&self) -> &Lanes {
        &self.lanes
    }

    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    pub fn view(&self) -> &View {
        &self.view
    }

    pub fn notice(&self) -> Option<&Notice> {
        self.notice.as_ref()
    }

    pub fn scene(&self) -> &Scene {
        self.document.scene()
    }

    pub fn freedom(&self) -> Freedom {
        self.rules.freedom
    }

    /// Whether the scene is a recording's replay.
    pub fn is_replay(&self) -> bool {
        self.rules.freedom == Freedom::Replay
    }

    /// Whether a recording is alone on screen, so that nothing there can be changed.
    pub fn shows_only_recording(&self) -> bool {
        self.is_replay() && self.view.screen() == Screen::Step
    }

    pub fn relevance(&self) -> Relevance<'_> {
        Relevance { viewer: self }
    }

    pub fn jump(&self) -> JumpScreen<'_> {
        JumpScreen { viewer: self }
    }

    /// What is kept from the class on screen.
    pub fn hidden(&self) -> Hidden {
        let hidden = self.hidden_on_purpose();
        Hidden { future: hidden.future || self.view.withholds_result, ..hidden }
    }

    /// What the user's switch or a lesson hides, which exports hide too.
    pub(super) fn hidden_on_purpose(&self) -> Hidden {
        if self.view.is_hiding() && self.rules.held_at.is_none() { Hidden::outcome() } else { self.rules.hidden }
    }

    /// The document as a scene that opens on the screen now in use.
    pub fn scene_to_save(&self) -> Scene {
        let mut scene = self.scene().clone();
        scene.view.screen = self.view.screen();
        scene.view.lanes = self.document.lanes().to_vec();
        if scene.view.screen.has_one_lane() && self.lanes.focused().is_simulated() {
            // Such a screen opens on the first lane.
            scene.view.lanes[..=self.lanes.in_document(0)].rotate_right(1);
        }
        scene.drop_unused_code();
        scene
    }

    /// The settings that a lane runs with: its own, or else the scene's.
    pub fn lane_settings(&self, index: usize) -> &Settings {
        &self.lanes.runs().world(self.document.world(), index).scene().settings
    }

    /// The scene with the focused lane's own settings.
    pub fn focused_world(&self) -> &World {
        self.lanes.runs().world(self.document.world(), self.lanes.focus())
    }

    pub fn is_computing(&self) -> bool {
        !self.lanes.runs().is_complete(self.document.world())
    }

    /// Whether a run, the reach or the map is unfinished.
    pub fn is_busy(&self) -> bool {
        self.is_computing() || self.jump().is_searching() || self.safe_speeds().is_some_and(|map| !map.is_complete())
    }

    /// The caption of the preset that the scene came from, changed or not.
    pub(in crate::workspace) fn caption(&self) -> Rc<Option<Caption>> {
        self.caption.get(self.scene().caption, || Caption::of_preset(self.scene().caption?))
    }

    /// The sentence above the stage: a preset's caption, or else the scene's own `about`.
    pub fn about(&self) -> String {
        let caption = self.caption();
        // A preset's own `about` has no number that a slider can change, and gives no result away.
        let Some(caption) = Option::as_ref(&caption).filter(|_| !self.hidden().future && !self.is_computing()) else {
            return one_line(&self.scene().about, 320);
        };
        let (runs, focus) = (self.lanes.shown(), self.lanes.focus());
        let key = (self.document.revisions().any, self.lanes.runs().lanes(), focus);
        self.told.get(key, || caption.tell(self.document.world(), self.focused_world(), runs, focus)).to_string()
    }

    /// Text that needs about as much room as [`Viewer::about`] ever will, so that the stage can hold still.
    pub fn longest_about(&self) -> String {
        Option::as_ref(&self.caption()).map_or_else(|| self.about(), Caption::longest)
    }

    pub fn first_disagreement(&self) -> Option<u32> {
        let frame = match (&self.rules.recorded, self.lanes.shown()) {
            (Some(recorded), [_, replay]) => Some(Divergence::of(&recorded.game, replay)?.frame - self.first_number()),
            _ => self.lanes.first_disagreement(),
        };
        frame.filter(|_| !self.hidden().future)
    }

    /// `None` while the log is closed, and for a recording, whose frames it would misnumber.
    pub fn log(&self) -> Option<&[LogEntry]> {
        let is_shown = self.view.shows_log() && !self.hidden().verdicts && self.rules.recorded.is_none();
        is_shown.then(|| self.lanes.log(self.scene()))
    }

    /// `None` off the Safe speeds screen.
    pub fn safe_speeds(&self) -> Option<SafeSpeeds> {
        (self.view.screen() == Screen::SafeSpeeds)
            .then(|| self.view.map(&self.document, self.lanes.focused().lane(), self.last_frame()))
    }

    /// The lanes as they are on screen, before the activity adds its own marks.
    pub(super) fn board(&self) -> Board<'_> {
        let (jump, layers) = (self.jump().marks(), self.view.layers());
        let game = self.rules.recorded.as_ref().map(|recorded| &*recorded.game);
        Board {
            previous: self.lanes.previous(),
            frame: self.frame(),
            lines_run: self.lines_run(),
            recorded_lines: self.recorded_lines(),
            game,
            first_number: game.map(|_| self.first_number()),
            sprite: self.view.sprite(),
            layers: if jump.is_some() { layers.without(Layer::Arrows).without(Layer::Tests) } else { layers },
            hidden: self.hidden(),
            is_presenting: self.view.is_presenting(),
            jump,
            selection: self.view.selection(),
            steps_per_drawing: self.timeline.frame_rate(self.scene()).steps_per_drawing(),
            language: self.view.language(),
            highlight: self.view.highlight(),
            ..Board::new(self.document.world(), self.lanes.runs(), self.view.shown_area())
        }
    }
}
