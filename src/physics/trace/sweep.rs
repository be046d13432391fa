//! The events of a sweep, with each test of a platform in enough detail to show its working.

use super::{Event, Observer};
use crate::base::geometry::{Aabb, Axis, Contact, DVec2, Span, TOLERANCE, clip, span};
use crate::physics::methods::segment;
use crate::physics::methods::swept::{PlatformHit, lands_on_top};
use crate::physics::mover::Mover;
use crate::physics::response::PlatformStop;
use crate::physics::{Displacement, Shape, mistakes};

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
    /// What the slab test said: the line enters the box during the move. That may still be no hit.
    pub enters: bool,
    pub outcome: Result<Contact, ClipMiss>,
}

/// Why a sweep did not hit a platform.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClipMiss {
    /// On an axis with no motion, the line is outside the edges.
    NeverInLine,
    /// The line enters a one-way platform, but not by falling onto its top.
    OneWay,
    /// A centre line runs along an edge that is not a seam.
    AlongEdge,
    /// One axis is out again before the other is in.
    AxesApart,
    AfterMove,
    BeforeMove,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ClipPhase {
    Grow,
    Times(Axis),
    Overlap,
    /// Whether this contact replaces the best so far.
    Keep(bool),
}

impl Clip {
    pub fn contact(&self) -> Option<Contact> {
        self.outcome.ok()
    }

    /// The later entry and the earlier exit, as shares of the move. `None` if an axis is never inside.
    pub fn entry_and_exit(&self) -> Option<(f64, f64)> {
        entry_and_exit(self.spans)
    }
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

/// Reports the test of the remaining move against one platform, line by line.
pub fn report_test(mover: &mut Mover<'_, impl Observer>, platform: u32, hit: Option<PlatformHit>, is_earliest: bool) {
    if !mover.is_watched() {
        return;
    }
    let clip = describe(mover, platform, hit);
    if mover.shape != Shape::Center {
        mover.report(|_| Event::Clip(ClipPhase::Grow, clip));
    }
    for phase in [ClipPhase::Times(Axis::X), ClipPhase::Times(Axis::Y), ClipPhase::Overlap] {
        mover.report(|_| Event::Clip(phase, clip));
    }
    if hit.is_some() {
        mover.report(|_| Event::Clip(ClipPhase::Keep(is_earliest), clip));
    }
}

pub fn report_first_hit(mover: &mut Mover<'_, impl Observer>, hit: Option<PlatformHit>) {
    mover.report(|mover| Event::FirstHit(hit.map(|hit| describe(mover, hit.platform, Some(hit)))));
}

/// Reports that the share `time` of the move `by` has been made. In a crowd, a move may be cut short
/// with no `stop`, because another sprite was hit.
pub fn report_advance(
    mover: &mut Mover<'_, impl Observer>,
    by: Displacement,
    time: f64,
    is_cut_short: bool,
    stop: Option<PlatformStop>,
) {
    mover.report(|_| Event::Advance { travel: by.travel(), time });
    mover.report(|_| Event::WasHit(is_cut_short));
    if is_cut_short {
        mover.report(|_| Event::Shrink { travel: by.own, time });
        if let Some(stop) = stop {
            mover.report(|_| Event::AxisTest(stop.hit.axis));
        }
    }
}

fn describe<O>(mover: &Mover<'_, O>, platform: u32, hit: Option<PlatformHit>) -> Clip {
    let from = mover.body.center;
    let travel = mover.sweep().travel_against(platform);
    let bounds = mover.query.platform(platform).bounds;
    let (target, on_edge) = match mover.shape {
        Shape::Center => (segment::target(from, travel, &bounds), segment::edge_followed(from, travel, &bounds)),
        shape => (mistakes::as_swept(mover.lane, bounds, travel).grown(shape.half()), None),
    };
    let spans = Axis::BOTH.map(|axis| span(from, travel, &target, axis));
    let entry_point = clip(from, travel, &target).contact();
    let is_let_through =
        mover.query.is_one_way(platform) && entry_point.is_some_and(|entry| !lands_on_top(entry, travel));

    // Times within the tolerance of each other are equal.
    let slack = TOLERANCE / travel.abs().max_element();
    let miss = match entry_and_exit(spans) {
        None => ClipMiss::NeverInLine,
        Some(_) if is_let_through => ClipMiss::OneWay,
        Some((entry, exit)) if on_edge.is_some() && exit > 0.0 && entry < 1.0 => ClipMiss::AlongEdge,
        Some((entry, exit)) if entry + slack >= exit => ClipMiss::AxesApart,
        Some((entry, _)) if entry > 0.0 => ClipMiss::AfterMove,
        Some(_) => ClipMiss::BeforeMove,
    };
    Clip {
        platform,
        grown: bounds.grown(mover.shape.half()),
        from,
        travel,
        spans,
        on_edge,
        enters: entry_point.is_some(),
        outcome: hit.map(|hit| hit.contact).ok_or(miss),
    }
}

fn entry_and_exit([x, y]: [Span; 2]) -> Option<(f64, f64)> {
    let (entry_x, exit_x) = x.times()?;
    let (entry_y, exit_y) = y.times()?;
    Some((entry_x.max(entry_y), exit_x.min(exit_y)))
}
