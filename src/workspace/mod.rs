//! Everything the window shows, without egui. Each part owns its state and can be read by anyone,
//! but [`Workspace::apply`] is the only way to change one.

mod commands;
mod controls;
mod derived;
#[cfg(any(test, target_family = "wasm"))]
mod description;
mod document;
mod handouts;
mod jump;
mod kept;
mod lanes;
pub mod link;
mod memo;
mod moment;
mod navigation;
pub mod open;
mod recorded;
mod relevance;
#[cfg(any(test, target_family = "wasm"))]
mod session;
mod teaching;
mod timeline;
mod view;

pub use crate::lesson::Unit;
pub use commands::{Command, Notice};
pub use controls::Control;
pub use document::Document;
pub use kept::{Keeper, KeptCopy, Storage};
pub use lanes::Lanes;
pub use navigation::EntryId;
pub use recorded::{Finding, GameReport};
#[cfg(any(test, target_family = "wasm"))]
pub use session::Session;
pub use teaching::{Answer, FirstTry, OpenLesson, Score, Sum, Summary, SummaryRow, Teaching};
pub use timeline::{FrameRate, Held, Playback, Timeline};
pub use view::{Aim, Grab, JumpHandle, Map, Part, View, ViewChange};

use crate::base::text::one_line;
use crate::code::Language;
use crate::my_game::diagnosis::Readout;
use crate::scene::{Scene, Screen};
use derived::Derived;
use navigation::Navigation;

pub struct Workspace {
    document: Document,
    lanes: Lanes,
    timeline: Timeline,
    view: View,
    teaching: Teaching,
    /// What a student's game printed, while it is held against the scene.
    printout: Option<Readout>,
    /// What the banner over a recording tells of.
    finding: Option<Finding>,
    navigation: Navigation,
    notice: Option<Notice>,
    /// No run goes past the scene's last frame, as on the command line.
    ends_with_scene: bool,
    derived: Derived,
}

impl Workspace {
    pub fn new(scene: Scene) -> Workspace {
        Workspace::showing(Document::new(scene, None, None), Language::Java, Teaching::default())
    }

    /// The document at frame 0, as its scene asks to be shown.
    fn showing(document: Document, language: Language, teaching: Teaching) -> Workspace {
        let mut workspace = Workspace {
            lanes: Lanes::default(),
            timeline: Timeline::new(document.scene().settings.frames),
            view: View::new(document.scene(), language),
            document,
            teaching,
            printout: None,
            finding: None,
            navigation: Navigation::default(),
            notice: None,
            ends_with_scene: false,
            derived: Derived::default(),
        };
        workspace.follow_document();
        workspace.fit();
        let is_a_comparison = workspace.view.screen() == Screen::Compare && workspace.caption().is_some();
        workspace.teaching.withhold_result(is_a_comparison);
        workspace
    }

    pub fn apply(&mut self, command: Command) {
        self.perform(command);
        self.settle();
    }

    /// Brings the runs and the view up to date with the document.
    fn settle(&mut self) {
        self.follow_document();
        self.follow_the_subject();
        if self.teaching.withholds_result() && self.has_begun() {
            self.teaching.withhold_result(false);
        }
    }

    /// Whether the user has stepped, played, changed the scene or its lanes, or asked to see the result.
    fn has_begun(&self) -> bool {
        self.frame() > 0
            || self.timeline.playback().is_playing()
            || self.document.is_edited()
            || self.document.lanes() != self.scene().view.lanes
            || self.view.is_editing()
            || self.view.shows_log()
            || self.teaching.is_hiding()
            || self.printout.is_some()
    }

    /// The runs are the one derived thing that is not worked out when read, since they take many screen frames.
    fn follow_document(&mut self) {
        self.view.keep_within(self.document.scene());
        self.lanes.follow(&self.document, self.view.screen(), self.runs_on());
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

    pub fn teaching(&self) -> &Teaching {
        &self.teaching
    }

    pub fn notice(&self) -> Option<&Notice> {
        self.notice.as_ref()
    }

    pub fn scene(&self) -> &Scene {
        self.document.scene()
    }

    pub fn lesson(&self) -> Option<&OpenLesson> {
        self.teaching.lesson()
    }

    pub fn title(&self) -> String {
        one_line(self.lesson().map_or(&self.scene().title, |open| &open.lesson().title), 80)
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
        scene
    }
}

#[cfg(test)]
mod tests;
