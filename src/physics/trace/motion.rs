//! The record of how a sprite moved during one frame.

use crate::base::geometry::{Aabb, Axis, DVec2};
use crate::physics::{Hit, Status};
use crate::scene::Item;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LegKind {
    /// One axis of sub-step `step` (from 1), tested only where it ends.
    Pass { step: u32, axis: Axis },
    /// The whole move at once, tested only where it ends: the both-axes-at-once mistake.
    BothAxes,
    /// A straight move, tested all the way.
    Sweep,
    /// The way out of a platform that the sprite started in.
    PushOut,
    /// Carried or pushed while the platforms moved.
    Ride,
    /// Put flush against another sprite, or hit by one.
    Meet,
    /// From one given frame to the next, with nothing known of what was tested.
    Given,
}

/// One straight piece of the centre's path.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Leg {
    pub kind: LegKind,
    pub from: DVec2,
    /// Where the leg would have ended had nothing been hit.
    pub aim: DVec2,
    pub to: DVec2,
    /// The hit that ended the leg, with the box of what was hit at that moment.
    pub hit: Option<(Hit, Aabb)>,
}

impl Leg {
    /// Where the straight part ends. After a move in both axes, the snap in y is a leap from there.
    pub fn straight_end(&self) -> DVec2 {
        if self.kind == LegKind::BothAxes { self.aim } else { self.to }
    }
}

/// Where the centre was at the start, at the end of each step, or at each contact of a sweep.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Waypoint {
    pub time: f64,
    pub center: DVec2,
    /// Where the centre was within the step, once carried and pushed.
    pub after_ride: DVec2,
    pub status: Status,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Motion {
    /// The move asked for: change × dt.
    pub travel: DVec2,
    pub legs: Vec<Leg>,
    /// Empty where nothing else that matters to the sprite moves.
    pub waypoints: Vec<Waypoint>,
    /// The axis that moves first, where the way from one waypoint to the next is an L and not a straight line.
    pub first_axis: Option<Axis>,
    /// The platform that the sprite stood on at the start, if that moves.
    pub carrier: Option<u32>,
    pub crushed_against: Option<Item>,
    /// A squeeze has pressed the sprite through a one-way platform.
    pub dropped_through: bool,
    /// Sub-steps planned.
    pub steps: u32,
    pub box_tests: u32,
}

impl Motion {
    pub fn hits(&self) -> impl Iterator<Item = Hit> {
        self.legs.iter().filter_map(|leg| Some(leg.hit?.0))
    }

    /// The last waypoint reached by `time`, taken on straight towards the next. `None` if there are none.
    pub fn waypoint_at(&self, time: f64) -> Option<Waypoint> {
        let reached = self.waypoints.partition_point(|waypoint| waypoint.time <= time);
        let last = *self.waypoints[..reached].last()?;
        let Some(next) = self.waypoints.get(reached) else {
            return Some(last);
        };
        let share = (time - last.time) / (next.time - last.time);
        Some(Waypoint { time, center: last.center + (next.center - last.center) * share, ..last })
    }

    /// Keeps the lists' memory for the next frame.
    pub(in crate::physics) fn clear(&mut self) {
        self.legs.clear();
        self.waypoints.clear();
        self.travel = DVec2::ZERO;
        self.first_axis = None;
        self.carrier = None;
        self.crushed_against = None;
        self.dropped_through = false;
        self.steps = 1;
        self.box_tests = 0;
    }
}
