//! Where in the run the viewer is, and moving through it by frame and by line of code.

use std::rc::Rc;

use crate::my_game::recording::RecordedGame;
use crate::physics::Body;
use crate::picture::RecordedLines;
use crate::run::analysis::Probe;
use crate::run::walkthrough::Record;
use crate::run::walkthrough::{CodeChoice, LinesRun, Step, Walkthrough};
use crate::scene::{Lane, Screen};
use crate::workspace::memo::Memo;
use crate::workspace::viewer::Timeline;
use crate::workspace::viewer::timeline::CodeKey;
use crate::workspace::{Unit, ViewChange, Viewer};

#[derive(Default)]
pub(super) struct CodeMemos {
    walkthrough: Memo<WalkthroughKey, Walkthrough>,
    /// With the frame.
    record: Memo<(WalkthroughKey, u32), Record>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct WalkthroughKey {
    revision: u64,
    lane: Lane,
    /// Only a whole run can show that the three formulas are enough.
    is_complete: bool,
    pub choice: CodeChoice,
}

/// Frames.
impl Viewer {
    pub fn frame(&self) -> u32 {
        self.timeline.frame(self.last_frame())
    }

    pub fn last_frame(&self) -> u32 {
        self.lanes.runs().last_frame(self.document.world()).max(self.last_frame_with_lines())
    }

    /// A frame in which the code failed is not kept, but its lines can be stepped through as far as the error.
    fn last_frame_with_lines(&self) -> u32 {
        let run = self.lanes.focused();
        run.last_frame() + u32::from(run.ending().is_some_and(|ending| ending.code_error().is_some()))
    }

    /// The number that frame 0 goes by. A recording keeps the student's own numbering.
    pub fn first_number(&self) -> u32 {
        self.rules.recorded.as_ref().map_or(0, |recorded| recorded.game.scene.game_frame)
    }

    /// The number that the current frame goes by.
    pub fn frame_number(&self) -> u32 {
        self.first_number() + self.frame()
    }

    /// The last frame that plots and tables may show.
    pub fn horizon(&self) -> u32 {
        if self.hidden().future { self.frame() - u32::from(self.is_mid_frame()) } else { u32::MAX }
    }

    /// The followed sprite at this very moment.
    pub fn body(&self) -> Body {
        match self.lines_run() {
            Some(lines) => lines.latest().after,
            None => self.lanes.focused().state(self.frame(), self.view.sprite()).body,
        }
    }

    /// The followed sprite's `is_on_platform` in a lane on screen. In mid-frame it is the one from before the move,
    /// which is what the code is told.
    pub fn probe(&self, lane: usize) -> Probe {
        let (run, sprite) = (&self.lanes.shown()[lane], self.view.sprite());
        if self.is_mid_frame() {
            Probe::after(run, self.frame() - 1, sprite)
        } else {
            Probe::of_frame(run, self.frame(), sprite)
        }
    }

    /// How far time may go: to the end of the run, or to where a question waits.
    pub(in crate::workspace) fn furthest_frame(&self) -> u32 {
        self.last_frame().min(self.rules.held_at.unwrap_or(u32::MAX))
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

    pub(in crate::workspace) fn next(&mut self, unit: Unit) {
        let frame = self.frame();
        let next_line = self.lines_run().filter(|lines| lines.is_mid_frame()).map(|lines| lines.index() + 1);
        match (self.step_by(unit), next_line) {
            (Unit::Frame, Some(_)) => self.go_to(frame),
            (Unit::Frame, None) => self.go_to(frame + 1),
            (Unit::Line, _) if self.rules.recorded.is_some() => self.step_recorded_line(true),
            (Unit::Line, Some(line)) => self.go_to_line(frame, line),
            (Unit::Line, None) if frame < self.last_frame_with_lines() => self.go_to_line(frame + 1, 0),
            (Unit::Line, None) => {}
        }
    }

    pub(in crate::workspace) fn back(&mut self, unit: Unit) {
        let frame = self.frame();
        match (self.step_by(unit), self.lines_run().map(|lines| lines.index())) {
            (Unit::Frame, _) => self.go_to(frame.saturating_sub(1)),
            (Unit::Line, _) if self.rules.recorded.is_some() => self.step_recorded_line(false),
            (Unit::Line, None) => self.go_to_line(frame, Timeline::LAST_LINE),
            (Unit::Line, Some(0)) => self.go_to_line(frame - 1, Timeline::LAST_LINE),
            (Unit::Line, Some(line)) => self.go_to_line(frame, line - 1),
        }
    }

    pub(in crate::workspace) fn skip_loop(&mut self) {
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
}

/// Lines.
impl Viewer {
    /// Only the Step screen has lines, and not during a question, whose answer their arithmetic could give away.
    pub fn has_lines(&self) -> bool {
        self.view.screen() == Screen::Step
            && (self.rules.recorded.is_none() || self.has_recorded_lines())
            && self.rules.held_at.is_none()
    }

    /// `None` off the Step screen, and for a recording.
    pub fn walkthrough(&self) -> Option<Rc<Walkthrough>> {
        if self.view.screen() != Screen::Step || !self.lanes.focused().is_simulated() {
            return None;
        }
        let key = self.walkthrough_key();
        Some(
            self.code.walkthrough.get(key, || Walkthrough::new(self.focused_world(), self.lanes.focused(), key.choice)),
        )
    }

    /// `None` between frames.
    pub fn lines_run(&self) -> Option<LinesRun> {
        let line = self.timeline.line(self.code_key())?;
        let (walkthrough, frame) = (self.walkthrough()?, self.frame());
        let record = || walkthrough.record(self.focused_world(), self.lanes.focused(), frame);
        LinesRun::new(self.code.record.get((self.walkthrough_key(), frame), record), line)
    }

    pub fn is_mid_frame(&self) -> bool {
        self.lines_run().is_some_and(|lines| lines.is_mid_frame())
    }

    /// The line that has just run.
    pub fn lit_step(&self) -> Option<Step> {
        Some(self.lines_run()?.latest().clone())
    }

    pub(in crate::workspace) fn code_key(&self) -> CodeKey {
        (self.lanes.focused().lane(), self.view.sprite(), self.view.shows_all_code())
    }

    pub(in crate::workspace) fn walkthrough_key(&self) -> WalkthroughKey {
        WalkthroughKey {
            revision: self.document.revisions().any,
            lane: self.lanes.focused().lane(),
            is_complete: !self.is_computing(),
            choice: self.view.code_choice(),
        }
    }

    /// The recording, while it is alone on screen.
    fn stepped_game(&self) -> Option<&RecordedGame> {
        self.rules.recorded.as_ref().filter(|_| self.view.screen() == Screen::Step).map(|recorded| &*recorded.game)
    }

    /// Whether the student's own source can be stepped through. A Processing sketch records none.
    pub fn has_recorded_lines(&self) -> bool {
        self.stepped_game().is_some_and(|game| game.lines.iter().any(|lines| !lines.is_empty()))
    }

    /// The current frame's lines, if one of them is lit.
    pub fn recorded_lines(&self) -> Option<RecordedLines<'_>> {
        RecordedLines::new(self.stepped_game()?, self.frame(), self.timeline.line(self.code_key())?)
    }

    /// Frames on which none of the player's lines ran are passed over.
    fn step_recorded_line(&mut self, forwards: bool) {
        let Some(game) = self.stepped_game() else {
            return;
        };
        let (frame, lit) = (self.frame() as usize, self.recorded_lines().map(|lines| lines.index()));
        let has_lines = |frame: &usize| !game.lines[*frame].is_empty();
        let place = match (forwards, lit) {
            (true, Some(line)) if line + 1 < game.lines[frame].len() => Some((frame, line + 1)),
            (true, _) => (frame + 1..game.lines.len()).find(has_lines).map(|frame| (frame, 0)),
            (false, Some(line @ 1..)) => Some((frame, line - 1)),
            (false, Some(0)) => (0..frame).rfind(has_lines).map(|frame| (frame, Timeline::LAST_LINE)),
            (false, None) => (0..=frame).rfind(has_lines).map(|frame| (frame, Timeline::LAST_LINE)),
        };
        if let Some((frame, line)) = place {
            self.timeline.go_to_line(frame as u32, line, self.code_key());
        }
    }
}
