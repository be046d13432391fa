//! One frame of platformer physics. docs/model.md explains the rules.

mod discrete;
mod glide;
mod grid;
mod motion;
mod observer;
mod platforms;
mod push_out;
mod response;
mod segment;
mod shape;
mod steer;
mod substep;
mod swept;
mod tape;
mod world;

pub use motion::{Body, Hit, Leg, LegKind, Motion, Status};
pub use observer::{Clip, ClipPhase, Event, Observer};
pub use platforms::Search;
pub use shape::Shape;
pub use steer::is_on_platform;
pub use world::World;

use crate::geometry::tidy;
use crate::scene::{Lane, Method, Pitfall, Sprite, limits};
use motion::Mover;

/// Why a run cannot go on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Limit {
    Coordinate,
    SubSteps { needed: f64 },
    Work,
}

/// Takes one sprite from the end of the frame before to the end of `frame`, and leaves what
/// it did on the way in `motion`.
pub fn step(
    search: &Search<'_>,
    lane: Lane,
    frame: u32,
    sprite: &Sprite,
    body: Body,
    motion: &mut Motion,
    observer: &mut impl Observer,
) -> Result<Body, Limit> {
    motion.clear();
    let shape = Shape::of(lane.method, sprite);
    let mut mover = Mover { body, shape, lane, on_hit: sprite.on_hit, search, motion, observer };
    if body.status != Status::Moving {
        mover.report(|_| Event::Idle);
        return Ok(body);
    }
    let scene = search.world.scene();
    let dt = scene.dt_at(frame);
    let fall = |mover: &mut Mover<'_, _>| {
        if sprite.falls && mover.body.status == Status::Moving {
            mover.body.change.y = tidy(mover.body.change.y + scene.gravity * dt);
            mover.report(|_| Event::Gravity);
        }
    };

    if sprite.player {
        steer::steer(&mut mover, sprite, search.world.tape().at(frame));
    }
    if !lane.has(Pitfall::MoveBeforeGravity) {
        fall(&mut mover);
    }
    let travel = mover.body.change * dt;
    mover.motion.travel = travel;
    match lane.method {
        Method::Discrete => discrete::advance(&mut mover, travel),
        Method::Substep => substep::advance(&mut mover, travel, scene.max_step)?,
        Method::Segment | Method::Swept => glide::advance(&mut mover, travel),
    }
    if lane.has(Pitfall::MoveBeforeGravity) {
        fall(&mut mover);
    }

    let body = mover.body;
    if (body.center.abs() + sprite.place.size / 2.0).max_element() > limits::COORDINATE {
        return Err(Limit::Coordinate);
    }
    Ok(body.tidied())
}
