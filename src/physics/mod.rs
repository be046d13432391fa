//! One frame of platformer physics. docs/model.md explains the rules.

mod cells;
mod discrete;
mod glide;
mod grid;
mod links;
mod motion;
mod mover;
mod observer;
mod pairs;
mod patrol;
mod platforms;
mod push_out;
mod response;
mod ride;
mod segment;
mod shape;
mod steer;
mod substep;
mod swept;
mod tape;
mod world;

#[cfg(feature = "bench")]
pub use glide::first_hit;
pub use motion::{Body, Hit, Leg, LegKind, Motion, Path, Status, Waypoint};
pub use observer::{Cause, Clip, ClipPhase, Event, Observer, Reaction};
pub use platforms::Search;
pub use shape::{Obstacle, Shape};
pub use steer::is_on_platform;
pub use world::World;

use smallvec::SmallVec;

use crate::geometry::tidy;
use crate::scene::{Lane, Method, Pitfall, limits};
use mover::Mover;

/// Why a run cannot go on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Limit {
    Coordinate { sprite: usize },
    SubSteps { sprite: usize, needed: f64 },
    Work,
}

/// One sprite's part in a frame.
#[derive(Clone, Debug, PartialEq)]
pub struct Turn {
    /// Its place in the scene.
    pub sprite: usize,
    pub body: Body,
    /// What it did on the way.
    pub motion: Motion,
}

/// Takes a party of linked sprites, which is usually just one, from the end of the frame before to
/// the end of the search's frame. `watcher` is told the lines that one of them runs.
pub fn step<O: Observer>(
    search: &Search<'_>,
    lane: Lane,
    turns: &mut [Turn],
    mut watcher: Option<(usize, &mut O)>,
) -> Result<(), Limit> {
    let mut party: SmallVec<[Mover<'_, O>; 1]> = SmallVec::new();
    for Turn { sprite: index, body, motion } in turns.iter_mut() {
        motion.clear();
        let observer = watcher.take_if(|(watched, _)| watched == index).map(|(_, observer)| observer);
        party.push(Mover::new(search, lane, *index, *body, motion, observer));
    }
    search.set_time(0.0);
    let result = run_frame(&mut party, lane);
    search.set_time(1.0);
    let bodies: SmallVec<[Body; 1]> = party.into_iter().map(|mover| mover.body).collect();
    for (turn, body) in turns.iter_mut().zip(bodies) {
        let half = search.world.scene().sprites[turn.sprite].place.size / 2.0;
        if result.is_ok() && (body.center.abs() + half).max_element() > limits::COORDINATE {
            return Err(Limit::Coordinate { sprite: turn.sprite });
        }
        turn.body = if turn.body.status == Status::Moving { body.tidied() } else { body };
    }
    result
}

fn run_frame(party: &mut [Mover<'_, impl Observer>], lane: Lane) -> Result<(), Limit> {
    party.iter_mut().for_each(prepare);
    if !party.iter().any(Mover::is_moving) {
        return Ok(());
    }
    pairs::settle_overlaps(party, Cause::Start);
    match lane.method {
        Method::Discrete | Method::Mask => discrete::advance(party),
        Method::Substep => substep::advance(party)?,
        Method::Segment | Method::Swept => glide::advance(party),
    }
    if lane.has(Pitfall::MoveBeforeGravity) {
        party.iter_mut().for_each(fall);
    }
    Ok(())
}

/// All that comes before the move.
fn prepare(mover: &mut Mover<'_, impl Observer>) {
    if !mover.is_moving() {
        return mover.report(|_| Event::Idle);
    }
    let search = mover.search;
    if mover.sprite.player {
        steer::steer(mover, search.world.tape().at(search.frame));
    }
    if !mover.lane.has(Pitfall::MoveBeforeGravity) {
        fall(mover);
    }
    mover.rest = mover.body.change * search.world.scene().dt_at(search.frame);
    mover.motion.travel = mover.rest;
    if !search.world.is_plain() {
        mover.report(|mover| Event::BeginMove { travel: mover.rest });
    }
    ride::find_carrier(mover);
}

fn fall(mover: &mut Mover<'_, impl Observer>) {
    if mover.sprite.falls && mover.is_moving() {
        let scene = mover.search.world.scene();
        mover.body.change.y = tidy(mover.body.change.y + scene.settings.gravity * scene.dt_at(mover.search.frame));
        mover.report(|_| Event::Gravity);
    }
}
