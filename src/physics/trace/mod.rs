//! What the stepper writes down as it goes: the legs that a sprite moved, the tests it made, and
//! for a watched sprite, an event for each thing it did. None of it changes the run.

mod event;
mod motion;
pub(super) mod sweep;

pub use event::{Cause, Event, Observer, Reaction, TraceEntry};
pub use motion::{Leg, LegKind, Motion, Waypoint};
pub use sweep::{Clip, ClipMiss, ClipPhase};

use super::mover::{Mover, moving};
use super::response::PlatformStop;
use super::{Body, Budgeted, Hit, PlatformBox};
use crate::base::geometry::{Aabb, Axis, DVec2};
use crate::scene::Setting;

impl<O: Observer> Mover<'_, O> {
    pub fn is_watched(&self) -> bool {
        O::IS_WATCHING && self.observer.is_some()
    }

    /// The event is only worked out if someone is watching.
    pub fn report(&mut self, event: impl FnOnce(&Self) -> Event) {
        if self.is_watched() {
            let event = event(self);
            if let Some(observer) = &mut self.observer {
                observer.see(*self.body, self.query.time, event);
            }
        }
    }

    /// Reports an event at a moment that the sprite itself has yet to reach.
    pub fn report_at(&mut self, time: f64, event: Event) {
        if let Some(observer) = &mut self.observer {
            observer.see(*self.body, time, event);
        }
    }

    /// Call this once a setting's rule has been applied, whether or not that changed anything.
    pub fn report_setting(&mut self, setting: Setting) {
        self.report(|_| Event::Setting(setting));
    }

    /// What a pass found after moving this distance.
    pub fn report_overlaps(&mut self, axis: Axis, hits: &[PlatformBox], distance: f64) {
        self.report(|_| Event::List { axis, hits: PlatformBox::indices(hits) });
        self.report(|_| Event::HitTest { axis, overlaps: !hits.is_empty(), distance });
    }
}

impl<O> Mover<'_, O> {
    pub fn count_tests(&mut self, tests: u32) {
        self.motion.box_tests = self.motion.box_tests.saturating_add(tests);
    }

    /// Records the leg that has brought the centre to where it now is.
    pub fn record_leg(&mut self, kind: LegKind, from: DVec2, aim: DVec2, hit: Option<(Hit, Aabb)>) {
        self.motion.legs.push(Leg { kind, from, aim, to: self.body.center, hit });
    }

    /// Makes the latest leg end where the centre now is.
    pub fn end_last_leg(&mut self, hit: Option<(Hit, Aabb)>) {
        if let Some(leg) = self.motion.legs.last_mut() {
            leg.to = self.body.center;
            leg.hit = hit;
        }
    }

    /// A sweep that only paused while another sprite was hit stays one leg.
    pub fn record_sweep(&mut self, from: DVec2, travel: DVec2, stop: Option<PlatformStop>) {
        let hit = stop.map(|stop| (stop.hit, stop.bounds));
        if self.is_mid_sweep() {
            self.end_last_leg(hit);
        } else if travel != DVec2::ZERO || hit.is_some() {
            self.record_leg(LegKind::Sweep, from, from + travel, hit);
        }
    }

    /// A sweep that has just ended at another sprite takes the hit. Any other contact is a leg of its own.
    pub fn record_pair_contact(&mut self, aim: DVec2, hit: Hit, other: Aabb) {
        if self.is_mid_sweep() {
            self.end_last_leg(Some((hit, other)));
        } else {
            self.record_leg(LegKind::Meet, aim, aim, Some((hit, other)));
        }
    }

    fn is_mid_sweep(&self) -> bool {
        self.motion.legs.last().is_some_and(|leg| leg.kind == LegKind::Sweep && leg.hit.is_none())
    }

    #[inline]
    pub fn mark_waypoint(&mut self) -> Budgeted<()> {
        /// In box tests. Charging for waypoints bounds the memory that they can take.
        const WORK: usize = 16;
        let (query, Body { center, status, .. }) = (self.query, *self.body);
        if query.world().has_moving_platforms() || query.world().links().is_linked(self.index) {
            query.budget.spend(WORK)?;
            let waypoint = Waypoint { time: query.time, center, after_ride: self.after_ride, status };
            self.motion.waypoints.push(waypoint);
        }
        self.last_waypoint = center;
        self.after_ride = center;
        Ok(())
    }

    /// Does work that the listing has no lines for.
    pub fn unwatched<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let observer = self.observer.take();
        let result = work(self);
        self.observer = observer;
        result
    }

    /// Ends a ride whose pushes, if there were any, are the legs from `first_leg` on.
    pub fn end_ride(&mut self, first_leg: usize, from: DVec2, by: DVec2) {
        if self.motion.legs.len() == first_leg && by != DVec2::ZERO {
            self.record_leg(LegKind::Ride, from, from + by, None);
        }
        // However many pushes it took, the sprite went straight to where it is.
        for leg in &mut self.motion.legs[first_leg..] {
            leg.to = self.body.center;
        }
        self.after_ride = self.body.center;
    }
}

/// Reports something that the whole island does at once.
#[inline]
pub(super) fn report_all<O: Observer>(island: &mut [Mover<'_, O>], event: Event) {
    if O::IS_WATCHING
        && let Some(watched) = moving(island).find(|mover| mover.is_watched())
    {
        watched.report(|_| event);
    }
}

/// Ends a step or sweep, or marks the start of the first.
pub(super) fn mark_waypoint<O>(island: &mut [Mover<'_, O>]) -> Budgeted<()> {
    for mover in island {
        mover.mark_waypoint()?;
    }
    Ok(())
}
