//! Choosing the screen and the lanes. A lane is named here by its place on screen.

use crate::run::History;
use crate::scene::{Lane, Method, Param, Screen, Setting, Settings};
use crate::workspace::{Command, Workspace, lanes};

impl Workspace {
    /// The settings that a lane runs with: its own, or else the scene's.
    pub fn lane_settings(&self, index: usize) -> &Settings {
        &self.lanes.runs().world(self.document.world(), index).scene().settings
    }

    /// Changes the value that the focused lane runs with: its own if it has one, or else the scene's.
    pub fn command_to_set(&self, setting: Setting, value: f64) -> Command {
        match self.lanes.focused().lane().own_setting(setting) {
            Some(_) => Command::SetInLane(self.lanes.focus(), setting, Some(value)),
            None => Command::Set(Param::Setting(setting), value),
        }
    }

    pub(super) fn set_in_lane(&mut self, index: usize, setting: Setting, value: Option<f64>) {
        if let Some(Err(problem)) = value.map(|value| self.scene().check_setting(setting, value)) {
            return self.fail(problem);
        }
        if self.is_simulated(index) {
            let mut lanes = self.document.lanes().to_vec();
            let lane = &mut lanes[self.lanes.in_document(index)];
            *lane = lane.with_setting(setting, value);
            self.document.adjust_lanes(lanes);
            self.view.path_has_changed |= !self.view.is_editing();
        }
    }

    pub(in crate::workspace) fn show(&mut self, screen: Screen) {
        if self.has_recording() {
            return self.show_with_recording(screen);
        }
        if screen == Screen::Map {
            self.timeline.pause();
        }
        if screen != Screen::Step {
            self.timeline.leave_lines();
        }
        self.view.show(screen);
        self.follow_document();
        self.bring_the_arc_into_view();
    }

    /// For what needs a stage.
    pub(super) fn leave_map(&mut self) {
        if self.view.screen() == Screen::Map {
            self.show(Screen::Compare);
        }
    }

    pub(super) fn focus(&mut self, index: usize) {
        self.lanes.focus_on_shown(index);
    }

    pub(super) fn set_lane(&mut self, index: usize, lane: Lane) {
        if self.is_simulated(index) {
            let mut lanes = self.document.lanes().to_vec();
            lanes[self.lanes.in_document(index)] = lane;
            self.document.set_lanes(lanes);
        }
    }

    pub(super) fn choose_method(&mut self, method: Method) {
        if self.has_recording() {
            return self.replay_under(method);
        }
        let (wanted, focus) = (self.lanes.focused().lane().using(method), self.lanes.in_document(self.lanes.focus()));
        let (lanes, focus) = lanes::including(self.document.lanes(), wanted, focus);
        self.document.set_lanes(lanes);
        self.lanes.set_focus(focus);
    }

    pub(super) fn show_lanes(&mut self, wanted: Vec<Lane>) {
        let (screen, (lanes, focus)) = match wanted[..] {
            [] => return,
            [only] => {
                let screen = Some(self.view.screen()).filter(|screen| screen.has_one_lane()).unwrap_or(Screen::Step);
                (screen, lanes::including(self.document.lanes(), only, 0))
            }
            _ => (Screen::Compare, (wanted, 0)),
        };
        self.document.open_with_lanes(lanes);
        self.lanes.set_focus(focus);
        self.show(screen);
    }

    /// A recording cannot be changed.
    fn is_simulated(&self, index: usize) -> bool {
        self.lanes.shown().get(index).is_some_and(History::is_simulated)
    }

    /// A method that is not shown yet. There are as many methods as lanes, so there is one.
    pub(super) fn add_lane(&mut self) {
        let mut lanes = self.document.lanes().to_vec();
        let unused = Method::MAIN.into_iter().find(|method| lanes.iter().all(|lane| lane.method != *method));
        if let Some(method) = unused.filter(|_| lanes.len() < Lane::MOST) {
            lanes.push(Lane::new(method));
            self.document.set_lanes(lanes);
        }
    }

    pub(super) fn remove_lane(&mut self, index: usize) {
        let mut lanes = self.document.lanes().to_vec();
        if lanes.len() > Lane::FEWEST && self.is_simulated(index) {
            lanes.remove(self.lanes.in_document(index));
            self.document.set_lanes(lanes);
        }
    }
}
