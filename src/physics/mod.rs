//! One frame of platformer physics. docs/model.md explains the rules.

mod discrete;
mod glide;
mod grid;
mod motion;
mod platforms;
mod push_out;
mod response;
mod segment;
mod shape;
mod substep;
mod swept;
mod tape;
mod world;

pub use motion::{Body, Hit, Leg, LegKind, Motion, Status};
pub use platforms::Search;
pub use shape::Shape;
pub use world::World;

use crate::geometry::{DVec2, tidy};
use crate::scene::{Lane, Method, Sprite, limits};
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
) -> Result<Body, Limit> {
    motion.clear();
    if body.status != Status::Moving {
        return Ok(body);
    }
    let scene = search.world.scene();
    let dt = scene.dt_at(frame);
    let shape = Shape::of(lane.method, sprite);
    let mut mover = Mover { body, shape, on_hit: sprite.on_hit, search, motion };

    if sprite.player {
        let keys = search.world.tape().at(frame);
        if let Some(direction) = keys.new_direction {
            mover.body.change.x = scene.move_speed * direction;
        }
        if keys.jump_pressed && is_on_platform(search, lane, sprite, body.center) {
            mover.body.change.y = -scene.jump_speed;
        }
    }
    if sprite.falls {
        mover.body.change.y = tidy(mover.body.change.y + scene.gravity * dt);
    }
    let travel = mover.body.change * dt;
    mover.motion.travel = travel;
    match lane.method {
        Method::Discrete => discrete::advance(&mut mover, travel),
        Method::Substep => substep::advance(&mut mover, travel, scene.max_step)?,
        Method::Segment | Method::Swept => glide::advance(&mut mover, travel),
    }

    let body = mover.body;
    if (body.center.abs() + sprite.place.size / 2.0).max_element() > limits::COORDINATE {
        return Err(Limit::Coordinate);
    }
    Ok(Body { center: body.center.map(tidy), change: body.change.map(tidy), ..body })
}

/// Looks `ground_probe` pixels below the feet.
pub fn is_on_platform(search: &Search<'_>, lane: Lane, sprite: &Sprite, center: DVec2) -> bool {
    let reach = search.world.scene().ground_probe;
    match Shape::of(lane.method, sprite) {
        Shape::Center => segment::meets_solid(search, center, DVec2::Y * (sprite.place.size.y / 2.0 + reach)),
        shape @ Shape::Box { .. } => shape.is_inside(search, center + DVec2::Y * reach),
    }
}
