//! The stepper tells an observer each thing that it does, in one order whatever the scene. With `()`
//! as the observer, every report is compiled away.

use super::{Clip, ClipPhase};
use crate::base::geometry::{Axis, DVec2};
use crate::physics::{Body, Hit};
use crate::scene::{Item, Setting};

pub trait Observer {
    const IS_WATCHING: bool;

    /// `body` is the sprite just after the event, and `time` the share of the frame that the platforms have moved through.
    fn see(&mut self, body: Body, time: f64, event: Event);
}

impl Observer for () {
    const IS_WATCHING: bool = false;

    fn see(&mut self, _: Body, _: f64, _: Event) {}
}

/// One event, with the sprite on each side of it.
#[derive(Clone, Debug, PartialEq)]
pub struct TraceEntry {
    pub event: Event,
    pub before: Body,
    pub after: Body,
    /// The share of the frame that the platforms have moved through.
    pub time: f64,
}

/// Platforms are given by their index in the scene.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// The sprite has stopped or been removed, so it does nothing.
    Idle,

    ArrowsTest(bool),
    Walk {
        direction: f64,
    },
    /// With acceleration or friction, whether a direction is held is asked on every frame.
    DirectionTest {
        direction: f64,
    },
    /// The change_x that acceleration works towards.
    Goal {
        direction: f64,
    },
    CutTest {
        released: bool,
    },
    ProbeDown,
    ProbeLook(Vec<u32>),
    ProbeUp,
    ProbeLine(bool),
    /// Whether there is ground to fill up the coyote time and the air jumps.
    GroundTest(bool),
    /// Whether there is a press for the buffer.
    PressTest(bool),
    /// `on_platform` is `None` if it was not asked.
    JumpTest {
        pressed: bool,
        on_platform: Option<bool>,
    },
    Jump,
    AirJumpTest {
        pressed: bool,
    },
    AirJump,
    /// The count has gone down by one frame.
    CoyoteCount,
    BufferCount,
    /// This setting's rule has been applied. What it changed shows in the sprite before and after.
    Setting(Setting),

    CountSteps {
        longest: f64,
        steps: u32,
    },
    Divide {
        travel: DVec2,
        steps: u32,
    },
    /// Pass number `pass` begins, or the loop ends if that is more than `of`.
    Loop {
        pass: u32,
        of: u32,
    },

    /// `axis` is `None` for a move in both at once.
    Move {
        axis: Option<Axis>,
        by: DVec2,
    },
    List {
        axis: Axis,
        hits: Vec<u32>,
    },
    HitTest {
        axis: Axis,
        overlaps: bool,
        distance: f64,
    },
    Choose {
        axis: Axis,
        hits: Vec<u32>,
        chosen: u32,
    },
    Snap {
        axis: Axis,
        platform: u32,
        forwards: bool,
    },
    Respond(Reaction),

    PushOut,
    BeginMove {
        travel: DVec2,
    },
    Clip(ClipPhase, Clip),
    FirstHit(Option<Clip>),
    Advance {
        travel: DVec2,
        time: f64,
    },
    WasHit(bool),
    Shrink {
        travel: DVec2,
        time: f64,
    },
    AxisTest(Axis),

    /// The moving platform that the sprite stands on.
    Carrier(Option<u32>),
    /// The platforms make this share of their move.
    MovePlatforms {
        share: f64,
    },
    Ride {
        by: DVec2,
    },
    /// The sprite has been put flush against a platform that came into it, or that it was carried into.
    Pushed(Option<Hit>),
    Crushed {
        against: Item,
        cause: Cause,
    },
    /// A hit between this sprite and another. The two have been put flush.
    Meet(Option<Hit>),
    /// A hit between two sprites that overlap before anything has moved.
    MeetAtStart(Option<Hit>),
    /// The island's first contact, with the hitter and the target unless it is with a platform.
    Earliest {
        time: f64,
        pair: Option<[usize; 2]>,
    },
}

/// What a response did on the axis of the hit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reaction {
    pub cause: Cause,
    pub axis: Axis,
    pub forwards: bool,
    /// What is left of the move, or of each sub-step, before and after.
    pub remaining: [f64; 2],
    /// How far the sprite is carried in a frame, before and after.
    pub ride: [f64; 2],
    /// The sprite has bounced so often in this frame that the rest of its own move is dropped.
    pub is_last_bounce: bool,
}

/// How a hit came about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Move,
    Push,
    Hitter,
    Target,
    /// The sprite began the frame overlapping another.
    Start,
}
