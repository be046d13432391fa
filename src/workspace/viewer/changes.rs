//! The changes that every activity allows: sliders, drags, lanes and screens, and taking those back.

use crate::base::Problem;
use crate::run::History;
use crate::scene::{Edit, Lane, Method, Param, Scene, Screen, Setting};
use crate::workspace::viewer::lanes;
use crate::workspace::{Command, Document, FrameRate, Freedom, Notice, Viewer};

/// The scene.
impl Viewer {
    pub(super) fn can_set(&self, param: Param) -> bool {
        match (self.rules.freedom, param) {
            (Freedom::Whole | Freedom::Sliders, _) => true,
            (Freedom::Replay, Param::Setting(setting)) => !matches!(setting, Setting::Frames | Setting::Dt),
            (Freedom::Replay, Param::Sprite(..) | Param::Platform(..)) => self.view.screen() == Screen::Jump,
        }
    }

    /// Whether key presses, slow frames and whatever has no slider can be dragged.
    pub fn can_drag_anything(&self) -> bool {
        self.rules.freedom != Freedom::Sliders && !self.timeline.is_steering()
    }

    /// A lesson's handles are those of the step's own sliders, and an open question has none.
    pub(in crate::workspace) fn can_drag(&self, param: Param) -> bool {
        let is_offered = self.rules.held_at.is_none() && self.scene().view.controls.contains(&param);
        self.can_drag_anything() || (is_offered && !self.timeline.is_steering())
    }

    /// Whether the arc's peak and landing can be dragged.
    pub fn can_design_a_jump(&self) -> bool {
        [Setting::Gravity, Setting::JumpSpeed].into_iter().all(|setting| self.can_drag(Param::Setting(setting)))
    }

    pub(in crate::workspace) fn set(&mut self, param: Param, value: f64) {
        if self.can_set(param) && self.scene().get(param) != value {
            let result = self.document.set(param, value);
            self.accepted(result);
        }
    }

    /// As [`Viewer::set`], and the view then makes room for the new path.
    pub(in crate::workspace) fn slide(&mut self, param: Param, value: f64) {
        self.view.path_has_changed |= !self.view.is_editing() && self.scene().get(param) != value;
        self.set(param, value);
    }

    /// Changes the value that the focused lane runs with: its own if it has one, or else the scene's.
    pub fn command_to_set(&self, setting: Setting, value: f64) -> Command {
        match self.lanes.focused().lane().own_setting(setting) {
            Some(_) => Command::SetInLane(self.lanes.focus(), setting, Some(value)),
            None => Command::Set(Param::Setting(setting), value),
        }
    }

    pub(in crate::workspace) fn drag(&mut self, edit: Edit) {
        let is_free = self.rules.freedom != Freedom::Replay || self.view.screen() == Screen::Jump;
        if is_free && self.rules.held_at.is_none() && !self.scene().already_has(&edit) {
            self.timeline.pause();
            self.view.path_has_changed |= !self.view.is_editing();
            let result = self.document.adjust(edit);
            self.accepted(result);
        }
    }

    /// A change that was refused becomes the notice, and one that was made clears it.
    pub(in crate::workspace) fn accepted<T>(&mut self, result: Result<T, Problem>) -> Option<T> {
        self.notice = result.as_ref().err().map(|problem| Notice::Failure(problem.to_string()));
        if self.view.is_editing() {
            self.document.set_baseline();
        }
        self.follow_document();
        result.ok()
    }

    /// Stays at the same moment of real time.
    pub(in crate::workspace) fn set_frame_rate(&mut self, frame_rate: FrameRate) {
        if !self.can_set(Param::Setting(Setting::Dt)) {
            return;
        }
        let (now, frame) = (self.scene().timing(), self.frame());
        let wanted = self.timeline.set_frame_rate(frame_rate, &now);
        if wanted != now {
            let result = self.document.edit(Edit::Retime(wanted));
            self.retime_lanes(now.dt);
            self.accepted(result);
        }
        self.go_to((f64::from(frame) * now.dt / self.scene().settings.dt).round() as u32);
    }

    /// Rescales the lanes' own counts of frames, as part of the change that took the scene's `dt` from `before`.
    fn retime_lanes(&mut self, before: f64) {
        let after = self.scene().settings.dt;
        if after != before {
            let lanes = self.timeline.retime_lanes(self.document.lanes(), before, after);
            self.document.open_with_lanes(lanes);
        }
    }

    pub(in crate::workspace) fn undo_or_redo(&mut self, step: fn(&mut Document)) {
        let before = self.scene().view.area;
        step(&mut self.document);
        if self.scene().legend.is_some() {
            self.follow_area(before);
        }
        self.timeline.pause();
        self.notice = None;
    }

    pub(in crate::workspace) fn reset_to(&mut self, baseline: Scene) {
        if self.timeline.is_steering() {
            self.timeline.pause();
        }
        let dt = self.scene().settings.dt;
        self.document.start_from(baseline);
        self.retime_lanes(dt);
        self.notice = None;
        self.follow_document();
        self.fit();
    }
}

/// The screen and the lanes. A lane is named here by its place on screen.
impl Viewer {
    pub(in crate::workspace) fn show(&mut self, screen: Screen) {
        if screen == Screen::SafeSpeeds {
            self.timeline.pause();
        }
        if screen != Screen::Step {
            self.timeline.leave_lines();
        }
        self.view.show(screen);
        self.follow_document();
        self.bring_the_arc_into_view();
    }

    pub(in crate::workspace) fn set_in_lane(&mut self, index: usize, setting: Setting, value: Option<f64>) {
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

    pub(in crate::workspace) fn set_lane(&mut self, index: usize, lane: Lane) {
        if self.is_simulated(index) {
            let mut lanes = self.document.lanes().to_vec();
            lanes[self.lanes.in_document(index)] = lane;
            self.change_lanes(lanes);
        }
    }

    pub(in crate::workspace) fn choose_method(&mut self, method: Method) {
        let (wanted, focus) = (self.lanes.focused().lane().using(method), self.lanes.in_document(self.lanes.focus()));
        let (lanes, focus) = lanes::including(self.document.lanes(), wanted, focus);
        self.change_lanes(lanes);
        self.lanes.set_focus(focus);
    }

    pub(in crate::workspace) fn show_lanes(&mut self, wanted: Vec<Lane>) {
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
    pub(in crate::workspace) fn is_simulated(&self, index: usize) -> bool {
        self.lanes.shown().get(index).is_some_and(History::is_simulated)
    }
}
