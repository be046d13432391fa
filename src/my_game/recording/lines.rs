//! The player's frames, and the lines of the game that made each.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::{CandidateLog, Operation, value_at};
use crate::base::geometry::{Aabb, DVec2};
use crate::my_game::track::{Move, SourceLine, TrackFrame};

/// A line of the game that moved or tested the player, or stored one of its numbers.
#[derive(Clone, Debug, PartialEq)]
pub struct LineRun {
    pub line: SourceLine,
    /// What the line stored to or called, as the source has it: `self.rect.y`.
    pub subject: Arc<str>,
    /// The player's box as the line left it.
    pub bounds: Aabb,
    pub effect: LineEffect,
}

#[derive(Clone, Debug, PartialEq)]
pub enum LineEffect {
    Moved { from: Aabb, asked: Option<DVec2> },
    Stored { from: Option<f64>, to: f64 },
    Tested { count: u32, hits: Vec<Aabb> },
}

impl CandidateLog {
    /// The frames, with no velocities or keys yet. The candidate must have a box on the first of these frames.
    pub(super) fn frames(&self, numbers: RangeInclusive<u32>) -> (Vec<TrackFrame>, Vec<Vec<LineRun>>) {
        numbers.filter_map(|number| self.frame(number)).unzip()
    }

    fn frame(&self, number: u32) -> Option<(TrackFrame, Vec<LineRun>)> {
        let bounds = *value_at(&self.boxes, number)?;
        let before = number.checked_sub(1).and_then(|before| value_at(&self.boxes, before));
        let is_fresh_start = before.is_some() && self.fresh_starts.binary_search(&number).is_ok();
        let lines = self.lines(number, before.copied().filter(|_| !is_fresh_start), bounds);
        let mut moves: Vec<Move> = lines.iter().filter_map(LineRun::as_move).collect();
        // With a move missing, the rest would show a way that the player did not take.
        if self.overflows.binary_search(&number).is_ok() || moves.last().is_some_and(|last| last.bounds != bounds) {
            moves.clear();
        }
        Some((TrackFrame { moves, is_fresh_start, ..TrackFrame::new(number, bounds) }, lines))
    }

    /// A new player has no box from the frame before, so its first line's is taken.
    fn lines(&self, frame: u32, start: Option<Aabb>, end: Aabb) -> Vec<LineRun> {
        let from_here = &self.steps[self.steps.partition_point(|step| step.frame < frame)..];
        let steps = &from_here[..from_here.partition_point(|step| step.frame == frame)];
        let first_move = steps.iter().find_map(|step| match step.operation {
            Operation::Moved { to, asked } => Some(to.moved(-asked.unwrap_or_default())),
            _ => None,
        });
        let mut bounds = start.or(first_move).unwrap_or(end);
        let mut stored: BTreeMap<&str, f64> = BTreeMap::new();
        let mut lines = Vec::with_capacity(steps.len());
        for step in steps {
            let effect = match &step.operation {
                Operation::Moved { to, asked } => {
                    LineEffect::Moved { from: std::mem::replace(&mut bounds, *to), asked: *asked }
                }
                Operation::Stored(to) => {
                    let at_start = || value_at(self.fields.get(&step.subject)?, frame.checked_sub(1)?).copied();
                    LineEffect::Stored { from: stored.insert(&step.subject, *to).or_else(at_start), to: *to }
                }
                Operation::Tested { count, hits } => LineEffect::Tested { count: *count, hits: hits.clone() },
            };
            lines.push(LineRun { line: step.line, subject: step.subject.clone(), bounds, effect });
        }
        lines
    }
}

impl LineRun {
    fn as_move(&self) -> Option<Move> {
        match self.effect {
            LineEffect::Moved { asked, .. } => Some(Move { bounds: self.bounds, asked, line: self.line }),
            _ => None,
        }
    }
}
