//! What the stepper writes down as it goes: the legs that a sprite moved, and the tests it made.
//! None of it changes the run.

mod motion;

pub use motion::{Leg, LegKind, Motion, Waypoint};

use super::mover::Mover;
use super::response::PlatformStop;
use super::{Body, Budgeted, Hit};
use crate::base::geometry::{Aabb, DVec2};

impl Mover<'_> {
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

/// Ends a step or sweep, or marks the start of the first.
pub(super) fn mark_waypoint(island: &mut [Mover<'_>]) -> Budgeted<()> {
    for mover in island {
        mover.mark_waypoint()?;
    }
    Ok(())
}
