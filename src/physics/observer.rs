//! The stepper tells an observer what each line of the listing did. With `()` as the observer,
//! every report is compiled away.

use super::{Body, Hit};
use crate::geometry::{Aabb, Axis, Contact, DVec2, Span};

pub trait Observer {
    const IS_WATCHING: bool;

    /// `body` is the sprite just after the event, and `time` the share of the frame that the platforms have moved through.
    fn see(&mut self, body: Body, time: f64, event: Event);
}

impl Observer for () {
    const IS_WATCHING: bool = false;

    fn see(&mut self, _: Body, _: f64, _: Event) {}
}

/// Platforms are given by their index in the scene.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// The sprite has stopped or been removed, so no line runs.
    Idle,

    ArrowsTest(bool),
    Walk {
        direction: f64,
    },
    ProbeDown,
    ProbeLook(Vec<u32>),
    ProbeUp,
    ProbeLine(bool),
    /// `on_platform` is `None` if it was not asked.
    JumpTest {
        pressed: bool,
        on_platform: Option<bool>,
    },
    Jump,
    Gravity,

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
    /// `rest` is what was left of the move, or of each sub-step, before the response.
    Respond {
        axis: Axis,
        rest: DVec2,
        reaction: Reaction,
    },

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

    /// The moving platform that it stands on.
    Carrier(Option<u32>),
    /// The platforms make this share of their move.
    MovePlatforms {
        share: f64,
    },
    Ride {
        by: DVec2,
    },
    /// It has been put flush against a platform that came into it, or that it was carried into.
    Pushed(Option<Hit>),
    Crushed {
        against: u32,
    },
    /// A hit between it and another sprite. The hitter has been put flush.
    Meet(Option<Hit>),
    /// The same, for a pair that overlaps before anything has moved.
    MeetAtStart(Option<Hit>),
    /// The party's first contact, with the hitter and the target unless it is with a platform.
    Earliest {
        time: f64,
        pair: Option<[usize; 2]>,
    },
}

/// What a response did on the axis of the hit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reaction {
    pub cause: Cause,
    pub forwards: bool,
    /// What is now left of the move, or of each sub-step.
    pub rest: f64,
    /// How far it is carried in a frame, before and after.
    pub rides: [f64; 2],
}

/// How a hit came about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Move,
    Push,
    Hitter,
    Target,
    /// It began the frame overlapping another sprite.
    Start,
}

/// One move tested against one platform.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clip {
    pub platform: u32,
    /// The platform grown by half the sprite, which for a centre line is not at all.
    pub grown: Aabb,
    pub from: DVec2,
    /// Relative to the platform.
    pub travel: DVec2,
    /// By axis.
    pub spans: [Span; 2],
    /// The axis across the line, if a centre line runs along one of the platform's edges.
    pub on_edge: Option<Axis>,
    pub contact: Option<Contact>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ClipPhase {
    Grow,
    Times(Axis),
    Overlap,
    /// Whether this contact replaces the best so far.
    Keep(bool),
}

impl ClipPhase {
    /// The axes whose times are known by now.
    pub fn axes_done(self) -> impl Iterator<Item = Axis> {
        Axis::BOTH.into_iter().take(match self {
            ClipPhase::Grow => 0,
            ClipPhase::Times(Axis::X) => 1,
            _ => 2,
        })
    }

    pub fn is_decided(self) -> bool {
        matches!(self, ClipPhase::Overlap | ClipPhase::Keep(_))
    }
}
