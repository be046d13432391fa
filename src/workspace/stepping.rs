//! Moving through time, by frame and by line.

use super::lines::{Lines, Subject};
use super::{Unit, Workspace};
use crate::code::{Narration, Narrator};
use crate::physics::Body;
use crate::run::Step;
use crate::scene::Screen;

/// Stands for a frame's last line until the frame has been recorded.
const LAST_LINE: usize = usize::MAX;

impl Workspace {
    pub(super) fn go_to(&mut self, frame: u32) {
        self.playback.pause();
        (self.cursor, self.line) = (frame.min(self.last_frame()), None);
    }

    pub(super) fn next(&mut self, unit: Unit) {
        let (frame, line) = (self.frame(), self.line);
        let next_line = line.map(|line| line + 1).filter(|_| self.is_mid_frame());
        match (self.choose(unit), next_line) {
            (Unit::Frame, Some(_)) => self.go_to(frame),
            (Unit::Frame, None) => self.go_to(frame + 1),
            (Unit::Line, Some(_)) => self.line = next_line,
            (Unit::Line, None) if frame < self.focused().last_frame() => {
                (self.cursor, self.line) = (frame + 1, Some(0))
            }
            (Unit::Line, None) => {}
        }
    }

    pub(super) fn back(&mut self, unit: Unit) {
        let before = self.frame().saturating_sub(1);
        match (self.choose(unit), self.line) {
            (Unit::Frame, _) => self.go_to(before),
            (Unit::Line, None) => self.line = Some(LAST_LINE),
            (Unit::Line, Some(0)) => (self.cursor, self.line) = (before, Some(LAST_LINE)),
            (Unit::Line, Some(line)) => self.line = Some(line - 1),
        }
    }

    /// Only the Step screen has lines.
    fn choose(&mut self, unit: Unit) -> Unit {
        self.playback.pause();
        self.unit = if self.screen == Screen::Step { unit } else { Unit::Frame };
        self.shows_code |= self.unit == Unit::Line;
        self.unit
    }

    pub(super) fn toggle_play(&mut self) {
        if self.playback.is_playing() {
            return self.playback.pause();
        }
        self.go_to(if self.frame() == self.last_frame() { 0 } else { self.frame() });
        self.playback.play();
    }

    pub(super) fn tick(&mut self, seconds: f64) {
        self.cursor = self.frame().saturating_add(self.playback.frames_due(seconds)).min(self.last_frame());
        if self.cursor == self.last_frame() {
            self.playback.pause();
        }
    }

    /// Brings the listing and the record up to date with whatever has changed.
    pub(super) fn refresh_lines(&mut self) {
        if self.screen != Screen::Step {
            (self.lines, self.line, self.unit) = (None, None, Unit::Frame);
            return;
        }
        let (frame, run) = (self.frame(), &self.runs.current()[self.focus]);
        let subject = Subject {
            revision: self.revision,
            lane: run.lane(),
            sprite: self.sprite,
            is_complete: run.is_complete(&self.world),
            language: self.language,
            wants_all_code: self.wants_all_code,
        };
        if let Some(old) = self.lines.take_if(|lines| lines.subject() != subject).map(|lines| lines.subject()) {
            // In other code, the same line number would be a leap into the middle.
            let is_same_code =
                (old.lane, old.sprite, old.wants_all_code) == (subject.lane, subject.sprite, subject.wants_all_code);
            self.line = self.line.map(|line| if is_same_code { line } else { 0 });
        }
        let lines = self.lines.get_or_insert_with(|| Lines::new(&self.world, run, subject));
        self.line =
            self.line.and_then(|line| Some(line.min(lines.open(&self.world, run, frame).steps.len().checked_sub(1)?)));
    }

    /// What Back and a clicker step by: whichever was used last.
    pub fn unit(&self) -> Unit {
        self.unit
    }

    /// `None` off the Step screen.
    pub fn lines(&self) -> Option<&Lines> {
        self.lines.as_ref()
    }

    /// The lines of this frame that have run, ending with the lit one. Empty between frames.
    pub fn steps_so_far(&self) -> &[Step] {
        self.lines.as_ref().zip(self.line).map_or(&[], |(lines, line)| &lines.steps()[..=line])
    }

    pub fn is_mid_frame(&self) -> bool {
        self.lines.as_ref().zip(self.line).is_some_and(|(lines, line)| line + 1 < lines.steps().len())
    }

    /// The line that skipping the current loop leads to.
    pub fn after_loop(&self) -> Option<usize> {
        self.lines.as_ref()?.record()?.after_loop(self.line?)
    }

    /// The focused sprite at this very moment.
    pub fn body(&self) -> Body {
        self.steps_so_far()
            .last()
            .map_or_else(|| self.focused().state(self.frame(), self.sprite).body, |step| step.after)
    }

    pub fn narration(&self) -> Option<Narration> {
        let (world, lane) = (&self.world, self.lines.as_ref()?.lane());
        Some(
            Narrator { world, lane, sprite: &self.scene().sprites[self.sprite], frame: self.frame() }
                .narrate(self.steps_so_far().last()?),
        )
    }
}
