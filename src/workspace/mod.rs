//! Everything the window shows, without egui. [`Workspace::apply`] is the only way in.

mod camera;
mod command;
mod controls;
mod playback;
mod runs;

pub use camera::Camera;
pub use command::Command;
pub use controls::Control;
pub use playback::Playback;

use crate::figure::{Ink, Layers, Stage};
use crate::geometry::Aabb;
use crate::physics::World;
use crate::run::History;
use crate::scene::{Lane, Method, Param, Quantity, Scene, Screen};
use crate::text::one_line;
use runs::Runs;

pub struct Workspace {
    /// The scene as it was opened, which Reset returns to.
    original: Scene,
    world: World,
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
    playback: Playback,
    camera: Camera,
    layers: Layers,
    plotted: Quantity,
    highlight: Option<Ink>,
    edited: bool,
    notice: Option<String>,
}

impl Workspace {
    pub fn new(scene: Scene) -> Workspace {
        let view = scene.view.clone();
        let falls = scene.gravity != 0.0;
        let mut workspace = Workspace {
            controls: controls::for_scene(&scene),
            runs: Runs::default(),
            screen: view.screen,
            step_lane: view.lanes[0],
            compare_lanes: view.lanes,
            focus: 0,
            sprite: scene.sprites.iter().position(|sprite| sprite.player).unwrap_or(0),
            cursor: 0,
            playback: Playback::suited_to(scene.frames),
            camera: Camera::default(),
            layers: Layers::new(&scene.view),
            plotted: view.plot.unwrap_or(if falls { Quantity::CenterY } else { Quantity::CenterX }),
            highlight: None,
            edited: false,
            notice: None,
            world: World::new(scene.clone()),
            original: scene,
        };
        workspace.show_lanes();
        workspace.fit();
        workspace
    }

    pub fn apply(&mut self, command: Command) {
        match command {
            Command::Open(Ok(scene)) => *self = Workspace::new(*scene),
            Command::Open(Err(error)) => self.notice = Some(error.to_string()),
            Command::DismissNotice => self.notice = None,

            Command::GoTo(frame) => self.go_to(frame),
            Command::Next => self.go_to(self.frame() + 1),
            Command::Back => self.go_to(self.frame().saturating_sub(1)),
            Command::TogglePlay => self.toggle_play(),
            Command::SetSpeed(frames_per_second) => self.playback.set_speed(frames_per_second),
            Command::Tick { seconds } => self.tick(seconds),

            Command::Set(param, value) => self.set(param, value),
            Command::EndGesture => self.runs.end_gesture(),
            Command::Reset => self.reset(),
            Command::Compute => self.runs.compute(&self.world),

            Command::Show(screen) => self.show(screen),
            Command::SetMethod { lane, method } => self.set_method(lane, method),
            Command::AddLane => self.add_lane(),
            Command::RemoveLane(lane) => self.remove_lane(lane),
            Command::Focus(lane) => self.focus = lane.min(self.runs().len() - 1),
            Command::SelectSprite(sprite) => self.sprite = sprite.min(self.scene().sprites.len() - 1),

            Command::Pan(by) => self.camera = Camera::fixed(self.area()).panned(by),
            Command::Zoom { factor, about } => self.camera = self.camera.zoomed(factor, about),
            Command::Fit => self.fit(),
            Command::ToggleFollow => self.camera = Camera { area: self.area(), follows: !self.camera.follows },
            Command::ToggleLayer(layer) => self.layers.toggle(layer),
            Command::Plot(quantity) => self.plotted = quantity,
            Command::Highlight(ink) => self.highlight = ink,
        }
    }

    fn go_to(&mut self, frame: u32) {
        self.playback.pause();
        self.cursor = frame.min(self.last_frame());
    }

    fn toggle_play(&mut self) {
        if self.playback.is_playing() {
            return self.playback.pause();
        }
        if self.frame() == self.last_frame() {
            self.cursor = 0;
        }
        self.playback.play();
    }

    fn tick(&mut self, seconds: f64) {
        self.cursor = self.frame().saturating_add(self.playback.frames_due(seconds)).min(self.last_frame());
        if self.cursor == self.last_frame() {
            self.playback.pause();
        }
    }

    fn set(&mut self, param: Param, value: f64) {
        if self.scene().get(param) == value {
            return;
        }
        self.notice = self.world.set(param, value).err().map(|problem| problem.to_string());
        if self.notice.is_none() {
            self.edited = true;
            self.runs.rerun(&self.world);
        }
    }

    fn reset(&mut self) {
        (self.world, self.runs) = (World::new(self.original.clone()), Runs::default());
        (self.edited, self.notice) = (false, None);
        self.show_lanes();
        self.fit();
    }

    fn fit(&mut self) {
        self.camera = match self.scene().view.area {
            Some(area) if !self.edited => Camera::fixed(area),
            _ => Camera::fitting(&self.world, self.runs(), self.sprite),
        };
    }

    fn show(&mut self, screen: Screen) {
        if screen == Screen::Step {
            self.step_lane = self.focused().lane();
        }
        if screen != self.screen {
            self.screen = screen;
            self.show_lanes();
            self.focus = self.runs().iter().position(|run| run.lane() == self.step_lane).unwrap_or(0);
        }
    }

    fn show_lanes(&mut self) {
        let lanes = match self.screen {
            Screen::Step => std::slice::from_ref(&self.step_lane),
            Screen::Compare => &self.compare_lanes,
        };
        self.runs.show(&self.world, lanes);
        self.focus = self.focus.min(lanes.len() - 1);
    }

    fn set_method(&mut self, lane: usize, method: Method) {
        let lane = match self.screen {
            Screen::Step => Some(&mut self.step_lane),
            Screen::Compare => self.compare_lanes.get_mut(lane),
        };
        if let Some(lane) = lane {
            lane.method = method;
            self.show_lanes();
        }
    }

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

/// What the window reads.
impl Workspace {
    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn scene(&self) -> &Scene {
        self.world.scene()
    }

    pub fn title(&self) -> String {
        one_line(&self.scene().title, 80)
    }

    pub fn controls(&self) -> &[Control] {
        &self.controls
    }

    pub fn is_edited(&self) -> bool {
        self.edited
    }

    pub fn notice(&self) -> Option<&str> {
        self.notice.as_deref()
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
        self.runs.first_disagreement()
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
            return self.scene().frames;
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
        self.camera.view(self.focused().state(self.frame(), self.sprite).body.center)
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

    pub fn stage(&self, lane: usize) -> Stage<'_> {
        let run = &self.runs()[lane];
        Stage {
            world: &self.world,
            run,
            previous: self.runs.previous(run.lane()),
            frame: self.frame().min(run.last_frame()),
            sprite: self.sprite,
            layers: self.layers,
            highlight: self.highlight,
            area: self.area(),
            magnified: self.scene().view.magnify,
            is_magnifier: false,
        }
    }
}

#[cfg(test)]
mod tests;
