//! Everything the window shows, without egui. [`Workspace::apply`] is the only way in.

mod camera;
mod command;
mod controls;
#[cfg(any(test, target_family = "wasm"))]
mod description;
mod document;
mod grab;
mod handout;
mod investigation;
mod lines;
mod machine;
mod map;
mod moment;
mod playback;
mod runs;
#[cfg(any(test, target_family = "wasm"))]
mod session;
mod showing;
mod steering;
mod stepping;
mod teaching;
mod worksheet;

pub use crate::lesson::Unit;
pub use camera::Camera;
pub use command::{Command, Notice};
pub use controls::Control;
pub use grab::{Grab, Part};
pub use handout::{Handout, Product};
pub use lines::Lines;
pub use machine::Machine;
pub use map::Map;
pub use playback::Playback;
pub use steering::Held;
pub use teaching::Teaching;

use crate::analysis::LogEntry;
use crate::code::Language;
use crate::figure::{Ink, Layers};
use crate::geometry::Aabb;
use crate::import::{Level, Opened};
use crate::map::MapSetup;
use crate::physics::World;
use crate::quiz::check_lesson;
use crate::run::History;
use crate::scene::{Item, Lane, Method, Quantity, Scene, Screen};
use crate::text::one_line;
use document::Document;
use investigation::Investigation;
use runs::Runs;
use steering::Steering;

pub struct Workspace {
    /// The scene as it was opened, which Reset returns to.
    original: Scene,
    world: World,
    /// Counts changes to the world, so that what is derived from it can tell when it is stale.
    revision: u64,
    controls: Vec<Control>,
    runs: Runs,
    screen: Screen,
    compare_lanes: Vec<Lane>,
    step_lane: Lane,
    /// Which of the shown lanes the values, table and camera follow.
    focus: usize,
    sprite: usize,
    /// May lie past the end of a run that a limit cut short, and is back once the run is.
    cursor: u32,
    /// Which of the frame's lines has just run. `None` shows the frame complete.
    line: Option<usize>,
    unit: Unit,
    lines: Option<Lines>,
    language: Language,
    shows_code: bool,
    wants_all_code: bool,
    investigation: Option<Investigation>,
    map: map::MapState,
    pace: machine::Pace,
    playback: Playback,
    steering: Option<Steering>,
    pauses_on_tunnelling: bool,
    shows_log: bool,
    camera: Camera,
    layers: Layers,
    plotted: Quantity,
    highlight: Option<Ink>,
    /// The scene differs from the original.
    edited: bool,
    document: Document,
    /// If the scene was made from a level file.
    level: Option<Level>,
    is_editing: bool,
    selection: Option<Item>,
    teaching: Option<Teaching>,
    is_presenting: bool,
    is_hiding: bool,
    notice: Option<Notice>,
}

impl Workspace {
    pub fn new(scene: Scene) -> Workspace {
        let view = scene.view.clone();
        let mut workspace = Workspace {
            controls: controls::for_scene(&scene),
            runs: Runs::default(),
            screen: view.screen,
            step_lane: view.lanes[0],
            compare_lanes: view.lanes,
            focus: 0,
            sprite: scene.main_sprite(),
            cursor: 0,
            map: map::MapState::default(),
            pace: machine::Pace::default(),
            revision: 0,
            line: None,
            unit: Unit::Frame,
            lines: None,
            language: Language::Java,
            shows_code: view.code,
            wants_all_code: false,
            investigation: None,
            playback: Playback::suited_to(scene.settings.frames),
            steering: None,
            pauses_on_tunnelling: false,
            shows_log: false,
            camera: Camera::default(),
            layers: Layers::new(&scene.view),
            plotted: first_plotted(&scene),
            highlight: None,
            edited: false,
            document: Document::default(),
            level: None,
            is_editing: false,
            selection: None,
            teaching: None,
            is_presenting: false,
            is_hiding: false,
            notice: None,
            world: World::new(scene.clone()),
            original: scene,
        };
        workspace.show_lanes();
        workspace.fit();
        workspace.refresh_lines();
        workspace.refresh_map();
        workspace
    }

    pub fn apply(&mut self, command: Command) {
        match command {
            Command::Open(Ok(opened)) => self.open(*opened),
            Command::Recover(scene) => self.recover(*scene),
            Command::Saved(path) => self.saved(path),
            Command::Reloaded(opened) => self.reloaded(*opened),
            Command::Open(Err(error)) => self.notice = Some(Notice::Failure(error.to_string())),
            Command::Notify(notice) => self.notice = Some(notice),
            Command::DismissNotice => self.notice = None,

            Command::GoTo(frame) => self.go_to(frame),
            Command::Next(unit) => self.next(unit),
            Command::Back(unit) => self.back(unit),
            Command::SkipLoop => self.line = self.after_loop().or(self.line),
            Command::TogglePlay => self.toggle_play(),
            Command::SetSpeed(frames_per_second) => self.playback.set_speed(frames_per_second),
            Command::Tick { seconds } if self.is_steering() => self.steer_for(seconds),
            Command::Tick { seconds } => self.tick(seconds),
            Command::ToggleSteering if self.is_steering() => self.playback.pause(),
            Command::ToggleSteering => self.start_steering(),
            Command::Hold { held, tapped } => self.hold(held, tapped),
            Command::TogglePauseOnTunnelling => self.pauses_on_tunnelling ^= true,

            Command::Set(param, value) => self.set(param, value),
            Command::Edit(edit) => self.edit(edit),
            Command::SetMachine(machine) => self.set_machine(machine),
            Command::ToggleGrid => self.toggle_grid(),
            Command::Undo => self.travel(false),
            Command::Redo => self.travel(true),
            Command::ToggleEditing => self.toggle_editing(),
            Command::Select(item) => self.select(item),
            Command::EndGesture => self.runs.end_gesture(),
            Command::Reset => self.reset(),
            Command::Compute if self.is_computing() => self.runs.compute(&self.world),
            Command::Compute => self.refine_map(),
            Command::SetMap(setup) => {
                self.map.chosen = setup.map(|setup| MapSetup { trial: map::within_limits(setup.trial), ..setup })
            }

            Command::Onward => self.onward(),
            Command::Backward => self.backward(),
            Command::GoToStep(index) => self.go_to_step(index),
            Command::Guess(guess) => self.guess(guess),
            Command::LeaveLesson => self.teaching = None,
            Command::Present(is_presenting) => (self.is_presenting, self.is_editing) = (is_presenting, false),
            Command::ToggleHiding => self.is_hiding ^= true,

            Command::Show(screen) => self.show(screen),
            Command::SetLane(index, lane) => self.set_lane(index, lane),
            Command::AddLane => self.add_lane(),
            Command::RemoveLane(lane) => self.remove_lane(lane),
            Command::Focus(lane) => self.focus = lane.min(self.runs().len() - 1),
            Command::SelectSprite(sprite) => self.sprite = sprite.min(self.scene().sprites.len() - 1),

            Command::ShowCode(shown) => self.shows_code = shown,
            Command::SetLanguage(language) => self.language = language,
            Command::ToggleAllCode => self.wants_all_code ^= true,
            Command::Investigate { printout, take_start } => {
                self.notice = self
                    .investigate(printout, take_start)
                    .err()
                    .map(|problem| Notice::Failure(problem.within("Your lines").to_string()));
            }
            Command::EndInvestigation => self.investigation = None,

            Command::Pan(by) => self.camera = self.camera.panned(by),
            Command::Zoom { factor, about } => {
                let sprite = Some(self.body().center).filter(|center| self.area().contains(*center));
                self.camera = self.camera.zoomed(factor, about.or(sprite));
            }
            Command::Fit => self.fit(),
            Command::ToggleFollow => (self.camera.follows, self.camera.is_chosen) = (!self.camera.follows, true),
            Command::ToggleLayer(layer) => self.layers.toggle(layer),
            Command::ToggleLog => self.shows_log ^= true,
            Command::Plot(quantity) => self.plotted = quantity,
            Command::Highlight(ink) => self.highlight = ink,
        }
        self.refresh_teaching();
        self.refresh_steering();
        self.refresh_lines();
        self.refresh_investigation();
        self.refresh_map();
        self.camera.keep_in_view(self.body().center);
    }

    fn open(&mut self, Opened { scene, level, path, lesson, moment }: Opened) {
        if let Some(lesson) = lesson {
            if let Err(error) = check_lesson(&lesson) {
                return self.notice = Some(Notice::Failure(error.to_string()));
            }
            self.is_hiding = false;
            self.enter_step(lesson, 0);
        } else {
            self.start_afresh(scene);
            // A new scene is there to be built on.
            self.is_editing = self.original == Scene::starter() && !self.is_presenting;
            // A level or lesson file is only ever read; its scene is saved under another name.
            self.document.path = path.filter(|_| level.is_none());
            self.level = level;
        }
        self.go_to_moment(moment);
    }

    /// Keeps only what belongs to the user rather than to a scene.
    fn start_afresh(&mut self, scene: Scene) {
        let Workspace { language, is_presenting, is_hiding, .. } = *self;
        *self = Workspace { language, is_presenting, is_hiding, ..Workspace::new(scene) };
    }

    fn toggle_grid(&mut self) {
        self.world = World::with_grid(self.scene().clone(), !self.world.allows_grid());
        self.runs.rerun(&self.world);
        self.runs.forget_previous();
    }

    fn fit(&mut self) {
        self.camera = match self.scene().view.area {
            Some(area) if self.is_steering() => Camera::following(area),
            Some(area) if !self.edited => Camera::fixed(area),
            _ => Camera::fitting(&self.world, self.runs(), self.sprite),
        };
        self.camera.is_chosen = self.edited;
    }

    fn show(&mut self, screen: Screen) {
        if screen == Screen::Step {
            self.step_lane = self.focused().lane();
        }
        if screen == Screen::Map {
            self.playback.pause();
            self.is_editing = false;
        }
        if screen != self.screen {
            self.screen = screen;
            self.show_lanes();
            self.focus = self.runs().iter().position(|run| run.lane() == self.step_lane).unwrap_or(0);
        }
    }

    /// For what needs a stage.
    fn leave_map(&mut self) {
        if self.screen == Screen::Map {
            self.show(Screen::Compare);
        }
    }

    fn show_lanes(&mut self) {
        let lanes = match self.screen {
            Screen::Step => std::slice::from_ref(&self.step_lane),
            Screen::Compare | Screen::Map => &self.compare_lanes,
        };
        self.runs.show(&self.world, lanes);
        self.focus = self.focus.min(lanes.len() - 1);
    }

    fn set_lane(&mut self, index: usize, lane: Lane) {
        let slot = match self.screen {
            Screen::Step => Some(&mut self.step_lane),
            Screen::Compare | Screen::Map => self.compare_lanes.get_mut(index),
        };
        if let Some(slot) = slot {
            *slot = lane;
            self.show_lanes();
        }
    }

    /// A method that is not shown yet. There are as many methods as lanes, so there is one.
    fn add_lane(&mut self) {
        let unused =
            Method::MAIN.into_iter().find(|method| self.compare_lanes.iter().all(|lane| lane.method != *method));
        if let Some(method) = unused.filter(|_| self.compare_lanes.len() < Lane::MOST) {
            self.compare_lanes.push(Lane::new(method));
            self.show_lanes();
        }
    }

    fn remove_lane(&mut self, lane: usize) {
        if self.compare_lanes.len() > Lane::FEWEST && lane < self.compare_lanes.len() {
            self.compare_lanes.remove(lane);
            self.show_lanes();
        }
    }
}

fn first_plotted(scene: &Scene) -> Quantity {
    scene.view.plot.unwrap_or(if scene.settings.gravity == 0.0 { Quantity::CenterX } else { Quantity::CenterY })
}

/// What the window reads.
impl Workspace {
    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn scene(&self) -> &Scene {
        self.world.scene()
    }

    pub fn title(&self) -> String {
        one_line(self.lesson().map_or(&self.scene().title, |teaching| &teaching.lesson.title), 80)
    }

    pub fn level(&self) -> Option<&Level> {
        self.level.as_ref()
    }

    pub fn controls(&self) -> &[Control] {
        &self.controls
    }

    pub fn is_edited(&self) -> bool {
        self.edited
    }

    /// Whether the scene's own text about itself still holds: same numbers, and its own lanes.
    pub fn is_as_opened(&self) -> bool {
        let own = &self.original.view.lanes
            [..if self.original.view.screen == Screen::Step { 1 } else { self.original.view.lanes.len() }];
        !self.edited && self.runs().iter().any(|run| own.contains(&run.lane()))
    }

    pub fn notice(&self) -> Option<&Notice> {
        self.notice.as_ref()
    }

    pub fn language(&self) -> Language {
        self.language
    }

    pub fn shows_code(&self) -> bool {
        self.shows_code
    }

    pub fn screen(&self) -> Screen {
        self.screen
    }

    /// One for each lane on the current screen.
    pub fn runs(&self) -> &[History] {
        self.runs.current()
    }

    /// The runs as they were before the drag now under way, if there is one.
    pub fn runs_before_gesture(&self) -> Option<&[History]> {
        self.runs.before_gesture()
    }

    pub fn is_computing(&self) -> bool {
        self.runs().iter().any(|run| !run.is_complete(&self.world))
    }

    pub fn first_disagreement(&self) -> Option<u32> {
        self.runs.first_disagreement().filter(|_| !self.hides_future())
    }

    /// `None` while the log is closed.
    pub fn log(&self) -> Option<&[LogEntry]> {
        (self.shows_log && !self.hides_verdicts()).then(|| self.runs.log(self.scene()))
    }

    pub fn focus(&self) -> usize {
        self.focus
    }

    pub fn focused(&self) -> &History {
        &self.runs()[self.focus]
    }

    pub fn sprite(&self) -> usize {
        self.sprite
    }

    pub fn frame(&self) -> u32 {
        self.cursor.min(self.last_frame())
    }

    pub fn last_frame(&self) -> u32 {
        if self.is_computing() {
            return self.scene().settings.frames;
        }
        self.runs().iter().map(History::last_frame).max().unwrap_or(0)
    }

    pub fn playback(&self) -> &Playback {
        &self.playback
    }

    pub fn follows(&self) -> bool {
        self.camera.follows
    }

    /// The part of the world that every lane shows.
    pub fn area(&self) -> Aabb {
        self.camera.area
    }

    pub fn layers(&self) -> Layers {
        self.layers
    }

    pub fn plotted(&self) -> Quantity {
        self.plotted
    }

    pub fn highlight(&self) -> Option<Ink> {
        self.highlight
    }
}

#[cfg(test)]
mod tests;
