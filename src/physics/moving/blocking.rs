//! What a sprite is up against, and so whether it has room to give way.

use crate::base::geometry::{Axis, TOLERANCE};
use crate::physics::body::direction;
use crate::physics::mover::Mover;
use crate::physics::{Budgeted, Obstacle, Status};
use crate::scene::Item;

/// What last stopped a sprite on each side, during this frame or sub-step.
#[derive(Default)]
pub struct Blocking {
    /// By axis, and then backwards or forwards.
    blockers: [[Option<Blocker>; 2]; 2],
}

#[derive(Clone, Copy)]
pub enum Blocker {
    Platform(u32),
    /// Another sprite, by its position in the island.
    Sprite(usize),
}

impl Blocking {
    pub fn note(&mut self, axis: Axis, forwards: bool, blocker: Blocker) {
        self.blockers[axis as usize][usize::from(forwards)] = Some(blocker);
    }

    fn blocker(&self, axis: Axis, forwards: bool) -> Option<Blocker> {
        self.blockers[axis as usize][usize::from(forwards)]
    }
}

/// A platform or a stopped sprite that keeps a sprite from going one way, perhaps through a row of others.
#[derive(Clone, Copy)]
pub(super) struct Support {
    pub item: Item,
    /// How far the support comes towards the sprite in a whole frame.
    pub pressure: f64,
    pub is_one_way: bool,
    /// The position in the island of the sprite that ends the row.
    pub last_sprite: usize,
}

/// Follows the row of flush sprites from the one at `position`, at the moment which that one has reached.
pub(super) fn support(
    island: &mut [Mover<'_>],
    mut position: usize,
    axis: Axis,
    forwards: bool,
) -> Budgeted<Option<Support>> {
    /// In box tests, for each sprite of the row.
    const WORK: usize = 2;
    let query = island[position].query;
    // Masks can hook into each other, so a row may lead back to where it began.
    for _ in 0..island.len() {
        query.budget.spend(WORK)?;
        let mover = &island[position];
        if !mover.is_moving() {
            let stopped =
                Support { item: mover.obstacle().item, pressure: 0.0, is_one_way: false, last_sprite: position };
            return Ok((mover.body.status == Status::Stopped).then_some(stopped));
        }
        let Some(Blocker::Sprite(next)) = mover.blocking.blocker(axis, forwards) else {
            return Ok(mover.supporting_platform(axis, forwards)?.map(|platform| Support {
                item: Item::Platform(platform as usize),
                pressure: -query.travel(platform)[axis] * direction(forwards),
                is_one_way: query.is_one_way(platform),
                last_sprite: position,
            }));
        };
        island[next].catch_up(query.time);
        let [mover, other] = [&island[position], &island[next]];
        // Under `segment` only one of the two has its centre on the other's face.
        if !mover.is_flush(&other.obstacle(), axis, forwards)? && !other.is_flush(&mover.obstacle(), axis, !forwards)? {
            break;
        }
        position = next;
    }
    Ok(None)
}

impl Mover<'_> {
    /// The platform that last stopped the sprite on this side, if it is still flush against that.
    pub fn supporting_platform(&self, axis: Axis, forwards: bool) -> Budgeted<Option<u32>> {
        let Some(Blocker::Platform(platform)) = self.blocking.blocker(axis, forwards) else {
            return Ok(None);
        };
        let is_flush = self.is_flush(&self.query.platform(platform).obstacle(), axis, forwards)?;
        Ok((is_flush && !self.slips_through(platform)).then_some(platform))
    }

    fn is_flush(&self, obstacle: &Obstacle, axis: Axis, forwards: bool) -> Budgeted<bool> {
        let touches = self.shape.at(self.body.center).touches(&obstacle.bounds);
        Ok(touches && self.depth_in(obstacle, axis, forwards)?.abs() <= TOLERANCE)
    }

    /// How far the sprite has gone past the face that it meets by moving this way.
    pub(super) fn depth_in(&self, obstacle: &Obstacle, axis: Axis, forwards: bool) -> Budgeted<f64> {
        let way = direction(forwards);
        Ok((self.body.center[axis] - self.flush_against(obstacle, axis, way)?) * way)
    }

    /// Moves this far to make room for another sprite, or up to the first platform. Returns how far it went.
    pub(super) fn give_way(&mut self, axis: Axis, forwards: bool, mut distance: f64) -> Budgeted<f64> {
        let Mover { query, shape, .. } = *self;
        let from = self.body.center;
        let way = axis.vector(direction(forwards));
        if distance > TOLERANCE {
            for platform in query.near(&shape.reach(from, from + way * distance))? {
                let blocks = !query.is_one_way(platform.index) || (way.y > 0.0 && !self.slips_through(platform.index));
                if blocks
                    && let Some(contact) = shape.crossing(query, from, way * distance, &platform.obstacle())?.contact()
                {
                    distance *= contact.time;
                    self.blocking.note(axis, forwards, Blocker::Platform(platform.index));
                }
            }
        }
        self.body.center += way * distance;
        Ok(distance)
    }

    /// A sprite that is squeezed against a one-way platform ignores all of them for the rest of the frame.
    pub fn slips_through(&self, platform: u32) -> bool {
        self.motion.dropped_through && self.query.is_one_way(platform)
    }
}
