//! A player's boxes, frame by frame, from a game that Framestep did not run.

pub use super::judge::{Symptom, SymptomKind};
use crate::base::geometry::{Aabb, DVec2, tidy};

/// A value from each of these frames on, in rising order of frame.
pub type Changes<T> = Vec<(u32, T)>;
/// Where a box is. A place is `None` while the box is gone, as it is before the first.
pub type Places = Changes<Option<Aabb>>;

pub fn value_at<T>(changes: &[(u32, T)], frame: u32) -> Option<&T> {
    changes[..changes.partition_point(|(from, _)| *from <= frame)].last().map(|(_, value)| value)
}

/// The changes that hold on these frames. The last change before them is moved to the first.
pub fn changes_within<T: Copy>(changes: &[(u32, T)], first: u32, last: u32) -> impl Iterator<Item = (u32, T)> {
    let start = changes.partition_point(|(from, _)| *from <= first).saturating_sub(1);
    let kept = changes[start..].iter().take_while(move |(from, _)| *from <= last);
    kept.map(move |(from, value)| (first.max(*from), *value))
}

/// Lengths are in pixels, with y down.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Track {
    /// The frames, in rising order of number. A printout may leave gaps.
    pub frames: Vec<TrackFrame>,
    pub solids: Vec<Solid>,
    /// Whether the positions along each axis were seen. A printout may give only y.
    pub knows_position: [bool; 2],
    /// How far rounding in print may have put a position or a velocity out.
    pub rounding: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct TrackFrame {
    /// The frame's number, in the student's own numbering.
    pub number: u32,
    /// The player's box at the frame's end.
    pub bounds: Aabb,
    /// The game's own numbers at the frame's end, in pixels per frame, where it has any.
    pub velocity: [Option<f64>; 2],
    /// Every change of the box within the frame, in order. Empty if only the ends are known.
    pub moves: Vec<Move>,
    pub keys: Option<GameKeys>,
    /// A new player was put here, as after a restart, so it did not travel from the frame before.
    pub is_fresh_start: bool,
}

impl TrackFrame {
    /// A frame of which only the box is known.
    pub fn new(number: u32, bounds: Aabb) -> TrackFrame {
        TrackFrame { number, bounds, velocity: [None; 2], moves: Vec::new(), keys: None, is_fresh_start: false }
    }

    pub fn feet(&self) -> DVec2 {
        self.bounds.center().with_y(self.bounds.max.y)
    }

    /// The game's own velocity, with `moved` standing in along an axis where the game has none.
    pub fn velocity_or(&self, moved: DVec2) -> DVec2 {
        DVec2::new(self.velocity[0].unwrap_or(tidy(moved.x)), self.velocity[1].unwrap_or(tidy(moved.y)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Move {
    /// The player's box as the line left it.
    pub bounds: Aabb,
    /// What the line asked for, as in `rect.x += 0.7`, before any cutting to whole pixels.
    pub asked: Option<DVec2>,
    pub line: SourceLine,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SourceLine {
    /// An index into the recording's source files.
    pub source: usize,
    /// The line's number, from 1.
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
    pub places: Places,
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
        *value_at(&self.places, frame)?
    }
}
