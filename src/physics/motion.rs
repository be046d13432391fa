//! A sprite's state, and the record of how it moved during one frame.

use super::{Event, Observer, Search, Shape};
use crate::geometry::{Aabb, Axis, DVec2, tidy};
use crate::scene::{Lane, Quantity, Response, Sprite};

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
    /// Index into the scene's platforms.
    pub platform: u32,
    /// Share of the whole frame gone.
    pub time: f64,
    pub axis: Axis,
    /// The sprite was moving right or down.
    pub forwards: bool,
}

impl Hit {
    /// Points out of the face that was hit.
    pub fn normal(&self) -> DVec2 {
        self.axis.vector(if self.forwards { -1.0 } else { 1.0 })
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
}

/// One straight piece of the centre's path.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Leg {
    pub kind: LegKind,
    pub from: DVec2,
    /// Where it would have ended had nothing been hit.
    pub aim: DVec2,
    pub to: DVec2,
    pub hit: Option<Hit>,
}

impl Leg {
    /// Where the straight part ends. After a move in both axes, the snap in y is a leap from there.
    pub fn straight_end(&self) -> DVec2 {
        if self.kind == LegKind::BothAxes { self.aim } else { self.to }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Motion {
    /// The move asked for: change × dt.
    pub travel: DVec2,
    pub legs: Vec<Leg>,
    /// Sub-steps planned.
    pub steps: u32,
    pub box_tests: u32,
}

impl Motion {
    pub fn hits(&self) -> impl Iterator<Item = Hit> {
        self.legs.iter().filter_map(|leg| leg.hit)
    }

    pub(super) fn clear(&mut self) {
        self.legs.clear();
        (self.travel, self.steps, self.box_tests) = (DVec2::ZERO, 1, 0);
    }
}

/// A sprite in the middle of its frame.
pub(super) struct Mover<'a, O> {
    pub body: Body,
    pub shape: Shape,
    pub lane: Lane,
    pub on_hit: Response,
    pub search: &'a Search<'a>,
    pub motion: &'a mut Motion,
    pub observer: &'a mut O,
}

impl<O: Observer> Mover<'_, O> {
    /// The event is only worked out if someone is watching.
    pub fn report(&mut self, event: impl FnOnce(&Self) -> Event) {
        if O::IS_WATCHING {
            let event = event(self);
            self.observer.see(self.body, event);
        }
    }

    /// The platforms to test for something within `area`, counted as box tests.
    pub fn candidates(&mut self, area: &Aabb) -> impl Iterator<Item = (u32, Aabb)> {
        self.search.near(area).inspect(|_| self.motion.box_tests += 1)
    }

    /// Records the leg that has brought the centre to where it now is.
    pub fn record_leg(&mut self, kind: LegKind, from: DVec2, aim: DVec2, hit: Option<Hit>) {
        self.motion.legs.push(Leg { kind, from, aim, to: self.body.center, hit });
    }

    /// Where the centre is on `axis` when flush against the face met by moving in `direction`.
    pub fn flush_against(&self, platform: &Aabb, axis: Axis, direction: f64) -> f64 {
        platform.grown(self.shape.half()).near_edge(axis, direction)
    }
}
