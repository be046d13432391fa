//! Moving through time, by frame and by line.

use crate::scene::Screen;
use crate::workspace::{Timeline, Unit, ViewChange, Workspace};

impl Workspace {
    /// How far time may go: to the end of the run, or to where a question waits.
    pub(super) fn furthest_frame(&self) -> u32 {
        self.last_frame().min(self.teaching.held_at().unwrap_or(u32::MAX))
    }

    pub(in crate::workspace) fn go_to(&mut self, frame: u32) {
        self.timeline.go_to(frame.min(self.furthest_frame()));
    }

    /// Frame 0 has no lines.
    pub(in crate::workspace) fn go_to_line(&mut self, frame: u32, line: usize) {
        if frame > 0 && self.has_lines() {
            self.timeline.go_to_line(frame, line, self.code_key());
        } else {
            self.go_to(frame);
        }
    }

    pub(super) fn next(&mut self, unit: Unit) {
        let frame = self.frame();
        let next_line = self.lines_run().filter(|lines| lines.is_mid_frame()).map(|lines| lines.index() + 1);
        match (self.step_by(unit), next_line) {
            (Unit::Frame, Some(_)) => self.go_to(frame),
            (Unit::Frame, None) => self.go_to(frame + 1),
            (Unit::Line, _) if self.has_recording() => self.step_recorded_line(true),
            (Unit::Line, Some(line)) => self.go_to_line(frame, line),
            (Unit::Line, None) if frame < self.lanes.focused().last_frame() => self.go_to_line(frame + 1, 0),
            (Unit::Line, None) => {}
        }
    }

    pub(super) fn back(&mut self, unit: Unit) {
        let frame = self.frame();
        match (self.step_by(unit), self.lines_run().map(|lines| lines.index())) {
            (Unit::Frame, _) => self.go_to(frame.saturating_sub(1)),
            (Unit::Line, _) if self.has_recording() => self.step_recorded_line(false),
            (Unit::Line, None) => self.go_to_line(frame, Timeline::LAST_LINE),
            (Unit::Line, Some(0)) => self.go_to_line(frame - 1, Timeline::LAST_LINE),
            (Unit::Line, Some(line)) => self.go_to_line(frame, line - 1),
        }
    }

    pub(super) fn skip_loop(&mut self) {
        if let Some(line) = self.lines_run().and_then(|lines| lines.after_loop()) {
            self.go_to_line(self.frame(), line);
        }
    }

    /// Pauses, and returns the unit that can be had here.
    fn step_by(&mut self, wanted: Unit) -> Unit {
        let unit = if self.has_lines() { wanted } else { Unit::Frame };
        self.timeline.pause();
        self.timeline.step_by(unit);
        if unit == Unit::Line {
            self.view.change(ViewChange::ShowCode(true));
        }
        unit
    }

    /// Only the Step screen has lines, and not during a question, whose answer their arithmetic could give away.
    pub fn has_lines(&self) -> bool {
        self.view.screen() == Screen::Step
            && (!self.has_recording() || self.has_recorded_lines())
            && self.teaching.held_at().is_none()
    }
}
