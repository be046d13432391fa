//! Changing the scene, and what the view and the timeline do about it.

use crate::base::Problem;
use crate::base::geometry::Aabb;
use crate::my_game::diagnosis::Printout;
use crate::picture::board::Camera;
use crate::scene::levels::Correction;
use crate::scene::{Edit, Item, Param, Setting};
use crate::workspace::memo::Memo;
use crate::workspace::{Document, FrameRate, Notice, ViewChange, Workspace};

impl Workspace {
    pub(in crate::workspace) fn set(&mut self, param: Param, value: f64) {
        if self.scene().get(param) != value {
            let result = self.document.set(param, value);
            self.accepted(result);
        }
    }

    pub(super) fn drag(&mut self, edit: Edit) {
        if self.teaching.held_at().is_none() && !self.scene().already_has(&edit) {
            self.timeline.pause();
            self.view.path_has_changed |= !self.view.is_editing();
            let result = self.document.adjust(edit);
            self.accepted(result);
        }
    }

    pub(super) fn edit(&mut self, edit: Edit) {
        let is_deletion = matches!(edit, Edit::Delete(_));
        let result = self.document.edit(edit);
        match self.accepted(result) {
            Some(Some(added)) => self.select(Some(added)),
            Some(None) if is_deletion => self.select(None),
            _ => {}
        }
    }

    pub(super) fn correct_level(&mut self, correction: Correction) {
        let before = self.scene().view.area;
        let corrected = correction.applied_to(self.scene());
        if let Some(scene) = self.accepted(corrected).filter(|scene| scene != self.scene()) {
            self.document.replace_scene(scene);
            self.document.set_baseline();
        }
        self.timeline.pause();
        // Platforms may have moved up or down the list.
        self.view.jump.target = None;
        self.view.select(None);
        self.follow_area(before);
    }

    /// The view follows a level that has been scaled, or whose player has been put somewhere else.
    fn follow_area(&mut self, before: Option<Aabb>) {
        if let Some(area) = self.scene().view.area.filter(|area| Some(*area) != before) {
            *self.view.camera_mut() = Camera::chosen(area);
        }
    }

    /// A change that was refused becomes the notice, and one that was made clears it.
    fn accepted<T>(&mut self, result: Result<T, Problem>) -> Option<T> {
        self.notice = result.as_ref().err().map(|problem| Notice::Failure(problem.to_string()));
        if self.view.is_editing() {
            self.document.set_baseline();
        }
        self.follow_document();
        result.ok()
    }

    /// Stays at the same moment of real time.
    pub(in crate::workspace) fn set_frame_rate(&mut self, frame_rate: FrameRate) {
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

    pub(super) fn undo_or_redo(&mut self, step: fn(&mut Document)) {
        if self.has_recording() {
            return self.undo_or_redo_with_recording(step);
        }
        let before = self.scene().view.area;
        step(&mut self.document);
        if self.scene().legend.is_some() {
            self.follow_area(before);
        }
        self.timeline.pause();
        self.notice = None;
    }

    pub(super) fn reset(&mut self) {
        let Some(baseline) = self.document.baseline().cloned() else {
            return self.timeline.forget_frame_rate();
        };
        if self.timeline.is_steering() {
            self.timeline.pause();
        }
        let dt = self.scene().settings.dt;
        self.push_entry();
        self.document.start_from(baseline);
        self.retime_lanes(dt);
        self.timeline.forget_frame_rate();
        self.notice = None;
        self.follow_document();
        self.fit();
    }

    /// Things are edited where they start, so editing shows frame 0.
    pub(super) fn toggle_editing(&mut self) {
        self.view.set_editing(!self.view.is_editing());
        if self.view.is_editing() {
            self.leave_map();
            self.go_to(0);
            self.timeline.leave_lines();
            let start = self.body().center;
            self.view.camera_mut().stop_following_at(start);
        }
    }

    pub(super) fn select(&mut self, item: Option<Item>) {
        self.view.select(item);
        if item.is_some() {
            self.go_to(0);
        }
    }

    /// Holds a student's printout against the followed sprite, and goes to the first symptom.
    pub(super) fn investigate(&mut self, printout: &Printout, take_start: bool) -> Result<(), Problem> {
        let mut scene = self.scene().clone();
        let mut reading = printout.read(&scene, self.view.sprite())?;
        if self.has_recording() {
            self.open(scene.clone().into());
        }
        if take_start {
            reading.take_start(&mut scene)?;
        }
        let frames = scene.settings.frames.max(reading.frames_needed() - u32::from(reading.is_numbered));
        scene.set(Param::Setting(Setting::Frames), frames.into())?;
        if scene != *self.scene() {
            self.document.replace_scene(scene);
            self.follow_document();
            self.fit();
        }
        self.printout = Some(reading);
        self.derived.diagnosis = Memo::default();
        if let Some(frame) = self.diagnosis().map(|diagnosis| diagnosis.frame_to_show()) {
            self.go_to(frame);
        }
        self.view.change(ViewChange::ShowCode(false));
        Ok(())
    }
}
