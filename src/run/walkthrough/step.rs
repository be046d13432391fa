//! One press of Next line, and what it is about.

use super::{Calculation, Clip};
use crate::base::geometry::{Axis, DVec2};
use crate::physics::Body;

#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    /// The lit rows are `first_row..=row`, counted from 0 in the whole listing's text.
    pub first_row: usize,
    pub row: usize,
    pub sums: Vec<Calculation>,
    pub sentence: String,
    pub before: Body,
    pub after: Body,
    /// The share of the frame that the platforms have moved through.
    pub time: f64,
    pub subject: Subject,
    /// How many loops are under way.
    pub(super) loops: usize,
}

impl Step {
    /// A step in which no statement runs to its end.
    pub(super) fn still(row: usize, body: Body, time: f64, subject: Subject, sentence: String) -> Step {
        Step { first_row: row, row, sums: Vec::new(), sentence, before: body, after: body, time, subject, loops: 0 }
    }
}

/// What the stage marks. Platforms are given by their index in the scene.
#[derive(Clone, Debug, PartialEq)]
pub enum Subject {
    Nothing,
    Error,
    Velocity,
    Gravity,
    /// A speed that the arrow may reach but not pass.
    SpeedLimit {
        axis: Axis,
        name: &'static str,
        speed: f64,
    },
    /// A count of frames or jumps, of which `left` remain.
    Count {
        name: &'static str,
        left: u32,
        full: u32,
    },
    /// The answer of `is_on_platform`.
    Ground(bool),
    /// The sprite has moved for a test, or back from one. It really is at `home`.
    Probe {
        home: DVec2,
    },
    /// `home` is where the sprite really is, if it has been moved for this test.
    Overlaps {
        hits: Vec<u32>,
        chosen: Option<u32>,
        home: Option<DVec2>,
    },
    SubSteps {
        each: DVec2,
        steps: u32,
    },
    /// A loop's pass begins, counted from 1.
    Pass(u32),
    LoopEnd,
    /// The axis is `None` for a slanted move.
    Move(Option<Axis>),
    /// A move as far as the first touch.
    Advance,
    LeftOver(DVec2),
    /// The sprite's leading edge has been put on the platform's near one.
    Snap {
        axis: Axis,
        platform: u32,
        forwards: bool,
    },
    PushedOut,
    /// The sprite answers a hit.
    Response,
    /// A line about a hit between two sprites.
    Meeting,
    Carrier(u32),
    Clip(Box<Clip>),
    /// A sweep has found nothing in the way.
    Clear,
}
