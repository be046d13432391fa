//! A sprite's state, and the record of how it moved during one frame.

use crate::geometry::{Aabb, Axis, DVec2, tidy};
use crate::scene::{Item, Quantity, Sprite};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Moving,
    Stopped,
    Removed,
}

/// All that a sprite carries from one frame to the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body {
    pub center: DVec2,
    pub change: DVec2,
    pub status: Status,
}

impl Body {
    pub fn at_start(sprite: &Sprite) -> Body {
        Body { center: sprite.place.center(), change: sprite.change, status: Status::Moving }
    }

    pub fn tidied(self) -> Body {
        Body { center: self.center.map(tidy), change: self.change.map(tidy), ..self }
    }

    pub fn value(&self, quantity: Quantity) -> f64 {
        let vector = if quantity.is_position() { self.center } else { self.change };
        vector[quantity.axis()]
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    pub with: Item,
    /// Share of the whole frame gone.
    pub time: f64,
    pub axis: Axis,
    /// The sprite was moving right or down, relative to what it hit.
    pub forwards: bool,
}

impl Hit {
    /// Points out of the face that was hit.
    pub fn normal(&self) -> DVec2 {
        self.axis.vector(-self.direction())
    }

    pub fn direction(&self) -> f64 {
        if self.forwards { 1.0 } else { -1.0 }
    }
}

/// A straight move that takes `share` of the frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Path {
    pub from: DVec2,
    /// The part that the sprite makes itself.
    pub own: DVec2,
    /// What carries or pushes it adds this much in a whole frame. Kept apart from `own`, so that
    /// moving with a platform is exactly no motion relative to it.
    pub ride: DVec2,
    pub share: f64,
}

impl Path {
    /// A move during which nothing else moves.
    pub fn instant(from: DVec2, travel: DVec2) -> Path {
        Path { from, own: travel, ride: DVec2::ZERO, share: 0.0 }
    }

    pub fn travel(&self) -> DVec2 {
        self.relative_to(DVec2::ZERO)
    }

    /// `other` is a move over the whole frame.
    pub fn relative_to(&self, other: DVec2) -> DVec2 {
        self.own + (self.ride - other) * self.share
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LegKind {
    /// One axis of sub-step `step` (from 1), tested only where it ends.
    Pass { step: u32, axis: Axis },
    /// The whole move at once, tested only where it ends: the both-axes-at-once pitfall.
    BothAxes,
    /// A straight move, tested all the way.
    Sweep,
    /// The way out of a platform that the sprite started in.
    PushOut,
    /// Carried or pushed while the platforms moved.
    Ride,
    /// Put flush against another sprite, or hit by one.
    Meet,
}

/// One straight piece of the centre's path.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Leg {
    pub kind: LegKind,
    pub from: DVec2,
    /// Where it would have ended had nothing been hit.
    pub aim: DVec2,
    pub to: DVec2,
    /// With the box of what was hit, at that moment.
    pub hit: Option<(Hit, Aabb)>,
}

impl Leg {
    /// Where the straight part ends. After a move in both axes, the snap in y is a leap from there.
    pub fn straight_end(&self) -> DVec2 {
        if self.kind == LegKind::BothAxes { self.aim } else { self.to }
    }
}

/// Where the centre was at a moment that the whole party shares: the start, and the end of each
/// step or sweep.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Waypoint {
    pub time: f64,
    pub center: DVec2,
    /// Where it was within the step, once carried and pushed.
    pub ridden: DVec2,
    pub status: Status,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Motion {
    /// The move asked for: change × dt.
    pub travel: DVec2,
    pub legs: Vec<Leg>,
    /// Empty where nothing else that matters to the sprite moves.
    pub waypoints: Vec<Waypoint>,
    /// The platform that it stood on at the start, if that moves.
    pub carrier: Option<u32>,
    pub crushed_against: Option<u32>,
    /// Sub-steps planned.
    pub steps: u32,
    pub box_tests: u32,
}

impl Motion {
    pub fn hits(&self) -> impl Iterator<Item = Hit> {
        self.legs.iter().filter_map(|leg| Some(leg.hit?.0))
    }

    pub(super) fn clear(&mut self) {
        self.legs.clear();
        self.waypoints.clear();
        (self.travel, self.steps, self.box_tests) = (DVec2::ZERO, 1, 0);
        (self.carrier, self.crushed_against) = (None, None);
    }
}
