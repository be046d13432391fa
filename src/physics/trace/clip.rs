//! One sweep against one platform, in enough detail to show its working.

use super::{Event, Observer};
use crate::base::geometry::{Aabb, Axis, Contact, DVec2, Span, TOLERANCE, clip, span};
use crate::physics::methods::segment;
use crate::physics::mover::Mover;
use crate::physics::query::{PlatformHit, lands_on_top};
use crate::physics::{Shape, pitfalls};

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
    /// On an axis with no motion, it is outside the edges.
    NeverInLine,
    /// It enters a one-way platform, but not by falling onto its top.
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

impl<O: Observer> Mover<'_, O> {
    /// `contact` is what the test of the remaining move against this platform gave.
    pub(in crate::physics) fn report_clip(&mut self, platform: u32, contact: Option<Contact>) {
        if !self.is_watched() {
            return;
        }
        let clip = self.describe(platform, contact);
        if self.shape != Shape::Center {
            self.report(|_| Event::Clip(ClipPhase::Grow, clip));
        }
        for phase in [ClipPhase::Times(Axis::X), ClipPhase::Times(Axis::Y), ClipPhase::Overlap] {
            self.report(|_| Event::Clip(phase, clip));
        }
    }

    pub(in crate::physics) fn report_keep(&mut self, hit: PlatformHit, is_kept: bool) {
        self.report(|mover| Event::Clip(ClipPhase::Keep(is_kept), mover.describe(hit.platform, Some(hit.contact))));
    }

    pub(in crate::physics) fn report_first_hit(&mut self, hit: Option<PlatformHit>) {
        self.report(|mover| Event::FirstHit(hit.map(|hit| mover.describe(hit.platform, Some(hit.contact)))));
    }

    fn describe(&self, platform: u32, contact: Option<Contact>) -> Clip {
        let from = self.body.center;
        let travel = self.remaining.relative_to(self.query.travel(platform));
        let bounds = self.query.platform(platform).bounds;
        let (target, on_edge) = match self.shape {
            Shape::Center => (segment::target(from, travel, &bounds), segment::edge_followed(from, travel, &bounds)),
            shape => (pitfalls::as_swept(self.lane, bounds, travel).grown(shape.half()), None),
        };
        let spans = Axis::BOTH.map(|axis| span(from, travel, &target, axis));
        let entry_point = clip(from, travel, &target).contact();
        let is_let_through =
            self.query.is_one_way(platform) && entry_point.is_some_and(|entry| !lands_on_top(entry, travel));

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
            grown: bounds.grown(self.shape.half()),
            from,
            travel,
            spans,
            on_edge,
            enters: entry_point.is_some(),
            outcome: contact.ok_or(miss),
        }
    }
}

fn entry_and_exit([x, y]: [Span; 2]) -> Option<(f64, f64)> {
    let (entry_x, exit_x) = x.times()?;
    let (entry_y, exit_y) = y.times()?;
    Some((entry_x.max(entry_y), exit_x.min(exit_y)))
}
