//! The lines of a student's own game that bore on the chosen box on one frame.

use crate::base::geometry::Aabb;
use crate::my_game::recording::{RecordedGame, Step, StepAt};
use crate::my_game::track::SourceLine;

/// A frame's lines, one of which has just run.
#[derive(Clone, Copy)]
pub struct RecordedLines<'a> {
    game: &'a RecordedGame,
    /// The scene's frame.
    frame: usize,
    latest: usize,
}

impl<'a> RecordedLines<'a> {
    /// A line past the end stands for the last one. `None` if the scene's frame has no lines.
    pub fn new(game: &'a RecordedGame, frame: u32, line: usize) -> Option<RecordedLines<'a>> {
        let last = game.lines.get(frame as usize)?.len().checked_sub(1)?;
        Some(RecordedLines { game, frame: frame as usize, latest: line.min(last) })
    }

    /// The place of the lit line, from 0.
    pub fn index(self) -> usize {
        self.latest
    }

    pub fn all(self) -> impl DoubleEndedIterator<Item = StepAt> + ExactSizeIterator + Clone + use<'a> {
        let frame = self.game.track.frames[self.frame].number;
        self.game.lines[self.frame].iter().map(move |index| StepAt { frame, index: *index })
    }

    pub fn latest(self) -> StepAt {
        StepAt { frame: self.game.track.frames[self.frame].number, index: self.game.lines[self.frame][self.latest] }
    }

    pub fn step(self) -> &'a Step {
        self.game.recording.step(self.latest())
    }

    pub fn line(self) -> SourceLine {
        self.game.recording.line_of(self.latest())
    }

    /// Where a box is now that the lit line has run.
    pub fn place(self, index: usize) -> Option<Aabb> {
        let StepAt { frame, index: lit } = self.latest();
        self.game.recording.place_after(index, frame, lit as usize + 1)
    }

    /// The run of a line to tell of: its latest so far, or else its first. With it, its turn from 1 and how many it has.
    pub fn run_of(self, line: SourceLine) -> Option<(StepAt, usize, usize)> {
        let mut runs = self.all().filter(|at| self.game.recording.line_of(*at) == line);
        let turn = runs.clone().filter(|at| *at <= self.latest()).count().max(1);
        let turns = runs.clone().count();
        Some((runs.nth(turn - 1)?, turn, turns))
    }
}
