//! One frame of platformer physics: keys, gravity, and then the move. docs/model.md explains the rules.

mod body;
mod keys;
mod methods;
mod mistakes;
mod mover;
mod moving;
mod query;
mod response;
mod tape;
mod trace;
mod world;

pub use body::{Body, Displacement, Hit, Status};
pub use keys::{JumpKind, JumpOutcome, frames_to_full_speed, has_momentum, is_on_platform, top_speeds, would_cut_jump};
#[cfg(feature = "bench")]
pub use methods::swept::time_of_first_hit;
pub use methods::swept::{Sweep, lands_on_top};
pub use mistakes::drops_fractions;
pub use query::{
    Budget, Budgeted, NearbySprites, Obstacle, OutOfWork, PlatformBox, Platforms, Query, Shape, tested_by_sweep,
};
pub use tape::{Keys, hold_key};
pub use trace::{Leg, LegKind, Motion, Waypoint};
pub use world::World;

use crate::base::geometry::tidy;
use crate::scene::{Lane, Mistake, Settings, limits};
use mover::Mover;
use moving::{pairs, riding};

/// Why a run cannot go on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Limit {
    Coordinate { sprite: usize },
    SubSteps { sprite: usize, needed: f64 },
    Work,
}

impl From<OutOfWork> for Limit {
    fn from(_: OutOfWork) -> Limit {
        Limit::Work
    }
}

/// One sprite as [`step`] takes it in and hands it back.
#[derive(Clone, Debug, PartialEq)]
pub struct SteppedSprite {
    /// The sprite's index in the scene.
    pub sprite: usize,
    pub body: Body,
    /// What the sprite did on the way.
    pub motion: Motion,
    /// Keys to follow in place of the scene's, for trying jumps out.
    pub keys: Option<Keys>,
}

impl SteppedSprite {
    pub fn new(sprite: usize, body: Body) -> SteppedSprite {
        SteppedSprite { sprite, body, motion: Motion::default(), keys: None }
    }
}

/// Takes an island through the query's frame. An island is the sprites that can hit each other,
/// which is usually just one.
///
/// After an error the sprites are part of the way through the frame, and must be thrown away.
pub fn step(query: Query<'_>, lane: &Lane, sprites: &mut [SteppedSprite]) -> Result<(), Limit> {
    if let [only] = sprites {
        // The usual case needs no memory from the heap.
        run_frame(&mut [Mover::new(query, lane, only)], lane)?;
    } else {
        let mut island: Vec<Mover<'_>> = sprites.iter_mut().map(|stepped| Mover::new(query, lane, stepped)).collect();
        run_frame(&mut island, lane)?;
    }
    for SteppedSprite { sprite, body, .. } in sprites {
        let half = query.scene().sprites[*sprite].place.size / 2.0;
        if (body.center.abs() + half).max_element() > limits::COORDINATE {
            return Err(Limit::Coordinate { sprite: *sprite });
        }
        *body = body.tidied();
    }
    Ok(())
}

fn run_frame(island: &mut [Mover<'_>], lane: &Lane) -> Result<(), Limit> {
    let gravity_comes_last = lane.has(Mistake::MoveBeforeGravity);
    for mover in island.iter_mut() {
        if !mover.is_moving() {
            keys::ignore(mover);
            continue;
        }
        if mover.sprite.player {
            keys::steer(mover)?;
        }
        if !gravity_comes_last {
            add_gravity(mover);
        }
        plan_move(mover);
        riding::find_carrier(mover)?;
    }
    if !mover::any_moving(island) {
        return Ok(());
    }
    pairs::settle_overlaps(island)?;
    methods::advance(island, lane.method)?;
    if gravity_comes_last {
        for mover in mover::moving(island) {
            add_gravity(mover);
        }
    }
    Ok(())
}

fn add_gravity(mover: &mut Mover<'_>) {
    if mover.sprite.falls {
        mover.body.change.y = fall(mover.body.change.y, mover.settings(), mover.dt());
    }
}

/// A falling sprite's `change_y` after one frame.
#[inline]
pub fn fall(change_y: f64, settings: &Settings, dt: f64) -> f64 {
    let change_y = tidy(change_y + settings.gravity * dt);
    settings.max_fall_speed.map_or(change_y, |most| change_y.min(most))
}

fn plan_move(mover: &mut Mover<'_>) {
    let travel = mover.body.change * mover.dt();
    mover.remaining.own = travel;
    mover.motion.travel = travel;
}
