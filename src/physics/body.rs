//! A sprite's state, its move, and a hit.

use super::keys::JumpState;
use crate::base::geometry::{Axis, DVec2, tidy};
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
    pub jump: JumpState,
}

impl Body {
    pub fn new(center: DVec2, change: DVec2) -> Body {
        Body { center, change, status: Status::Moving, jump: JumpState::default() }
    }

    pub fn at_start(sprite: &Sprite) -> Body {
        Body::new(sprite.place.center(), sprite.change)
    }

    pub fn tidied(self) -> Body {
        Body { center: self.center.map(tidy), change: self.change.map(tidy), ..self }
    }

    pub fn value(&self, quantity: Quantity) -> f64 {
        let vector = if quantity.is_position() { self.center } else { self.change };
        vector[quantity.axis()]
    }
}

/// A straight move that takes `share` of the frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Displacement {
    /// The part that the sprite makes itself, in pixels.
    pub own: DVec2,
    /// What carries or pushes the sprite adds this much in a whole frame. It is kept apart from
    /// `own`, so that moving with a platform is exactly no motion relative to it.
    pub ride: DVec2,
    pub share: f64,
}

impl Displacement {
    /// A move during which nothing else moves.
    pub fn instant(travel: DVec2) -> Displacement {
        Displacement { own: travel, ride: DVec2::ZERO, share: 0.0 }
    }

    pub fn travel(&self) -> DVec2 {
        self.relative_to(DVec2::ZERO)
    }

    /// The move as seen from something that moves by `other` in a whole frame.
    pub fn relative_to(&self, other: DVec2) -> DVec2 {
        self.own + (self.ride - other) * self.share
    }

    /// What is left once this share of the move has been made.
    pub fn rest_after(&self, time: f64) -> Displacement {
        Displacement { own: self.own * (1.0 - time), ride: self.ride, share: self.share * (1.0 - time) }
    }

    /// How far the sprite would go in a whole frame at this rate.
    pub fn per_frame(&self) -> DVec2 {
        self.own / self.share + self.ride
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
    /// The unit vector that points out of the face that was hit.
    pub fn normal(&self) -> DVec2 {
        self.axis.vector(-self.direction())
    }

    pub fn direction(&self) -> f64 {
        direction(self.forwards)
    }

    /// Whether the sprite came down on a top face: a landing, or the ground holding it up.
    pub fn is_from_above(&self) -> bool {
        self.axis == Axis::Y && self.forwards
    }
}

/// 1 for right or down, and -1 for left or up.
pub(super) fn direction(forwards: bool) -> f64 {
    if forwards { 1.0 } else { -1.0 }
}
