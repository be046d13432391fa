//! A player's boxes, frame by frame, from a game that Framestep did not run.

pub use super::judge::{Symptom, SymptomKind};
use crate::base::geometry::{Aabb, DVec2};

/// Lengths are in pixels, with y down.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Track {
    /// In rising order of number. A printout may leave gaps.
    pub frames: Vec<TrackFrame>,
    pub solids: Vec<Solid>,
    /// Per axis: whether the positions were seen. A printout may give only y.
    pub knows_position: [bool; 2],
    /// How far rounding in print may have put a position or a velocity out.
    pub rounding: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct TrackFrame {
    /// In the student's own numbering.
    pub number: u32,
    /// At the frame's end.
    pub bounds: Aabb,
    /// The game's own numbers at the frame's end, in pixels per frame, where it has any.
    pub velocity: [Option<f64>; 2],
    /// Every change of the box within the frame, in order. Empty if only the ends are known.
    pub moves: Vec<Move>,
    pub keys: Option<GameKeys>,
    /// A new player was put here, as after a restart, so it did not travel from the frame before.
    pub is_fresh_start: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Move {
    /// As the line left it.
    pub bounds: Aabb,
    /// What the line asked for, as in `rect.x += 0.7`, before any cutting to whole pixels.
    pub asked: Option<DVec2>,
    pub line: SourceLine,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SourceLine {
    /// An index into the recording's source files.
    pub source: usize,
    /// From 1.
    pub number: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GameKeys {
    pub left: bool,
    pub right: bool,
    pub jump: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Solid {
    pub name: String,
    pub kind: SolidKind,
    /// Where it is from each of these frames on, in rising order. `None` while it is gone, as it is before the first.
    pub places: Vec<(u32, Option<Aabb>)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SolidKind {
    Box,
    OneWay,
    /// Tested pixel by pixel, so boxes may overlap without touching.
    Mask,
}

impl Solid {
    pub fn at(&self, frame: u32) -> Option<Aabb> {
        let later = self.places.partition_point(|(from, _)| *from <= frame);
        self.places[..later].last()?.1
    }
}
