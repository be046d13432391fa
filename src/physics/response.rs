//! What a hit does to a sprite, whichever method found it.

use super::body::direction;
use super::methods::MOST_CONTACTS;
use super::mover::Mover;
use super::moving::Blocker;
use super::{Budgeted, Hit, Status, mistakes};
use crate::base::geometry::{Aabb, Axis, DVec2, TOLERANCE};
use crate::scene::{Item, Response};

impl Mover<'_> {
    pub fn respond_to_platform(&mut self, stop: PlatformStop) {
        if stop.is_crushed {
            self.crush(Item::Platform(stop.flush_against as usize));
        } else {
            self.respond(stop.hit, self.query.travel(stop.flush_against));
        }
    }

    /// `face_move` is how far the face that was hit moves in a whole frame.
    pub fn respond(&mut self, hit: Hit, face_move: DVec2) {
        match self.sprite.on_hit {
            Response::Slide => self.slide(hit, face_move),
            Response::Bounce => self.bounce(hit, face_move),
            Response::Stop => self.halt(Status::Stopped),
            Response::Remove => self.halt(Status::Removed),
        }
    }

    /// A wall leaves both changes alone, so that a held key works again once past it.
    fn slide(&mut self, hit: Hit, face_move: DVec2) {
        self.move_with_face(hit.axis, face_move);
        if mistakes::zeroes_change_y(self.lane, hit) {
            self.body.change.y = 0.0;
        }
    }

    fn bounce(&mut self, hit: Hit, face_move: DVec2) {
        let axis = hit.axis;
        let is_heading_into_face = self.body.change[axis] * hit.direction() > 0.0;
        if is_heading_into_face {
            self.remaining.own[axis] = -self.remaining.own[axis];
            self.body.change[axis] = -self.body.change[axis];
        }
        self.bounces += 1;
        if self.has_used_up_bounces() {
            self.remaining.own = DVec2::ZERO;
        }
        let is_too_slow_to_leave = self.remaining.relative_to(face_move)[axis] * hit.direction() > TOLERANCE;
        if is_too_slow_to_leave {
            self.move_with_face(axis, face_move);
        }
    }

    /// A ball in a closing gap would bounce without end. It gives up its own move, but can still be
    /// pushed and crushed. Where nothing else moves, the sweep's loop just ends.
    fn has_used_up_bounces(&self) -> bool {
        self.bounces == MOST_CONTACTS && self.lane.method.follows_path() && !self.query.world().is_plain()
    }

    /// For what is left of the frame, the blocked axis goes along with whatever blocked it.
    fn move_with_face(&mut self, axis: Axis, face_move: DVec2) {
        self.remaining.own[axis] = 0.0;
        self.remaining.ride[axis] = face_move[axis];
    }

    pub fn crush(&mut self, against: Item) {
        self.halt(Status::Removed);
        self.motion.crushed_against = Some(against);
    }

    fn halt(&mut self, status: Status) {
        self.body.change = DVec2::ZERO;
        self.body.status = status;
        self.remaining.own = DVec2::ZERO;
        self.remaining.ride = DVec2::ZERO;
    }
}

/// How a platform has stopped a sprite.
#[derive(Clone, Copy)]
pub struct PlatformStop {
    pub hit: Hit,
    /// The box of the platform that was hit.
    pub bounds: Aabb,
    /// The platform that the sprite is now flush against. In a squeeze it may be the one at its back.
    flush_against: u32,
    is_crushed: bool,
}

impl Mover<'_> {
    /// Puts the sprite flush against a platform that it has met. If that one and the platform at its
    /// back are squeezing it, it stays against whichever is not doing the pushing.
    pub fn stop_against(&mut self, platform: u32, axis: Axis, forwards: bool) -> Budgeted<PlatformStop> {
        let query = self.query;
        let met = query.platform(platform);
        let hit = Hit { with: met.obstacle().item, time: query.time, axis, forwards };
        // How far a platform moves in the direction that the sprite was going.
        let advance = |platform| query.travel(platform)[axis] * hit.direction();

        let mut flush_against = platform;
        let mut side = forwards;
        let mut is_crushed = false;
        if let Some(behind) = self.supporting_platform(axis, !forwards)?
            && advance(behind) > advance(platform)
        {
            is_crushed = !query.is_one_way(platform) && !query.is_one_way(behind);
            if !is_crushed {
                self.motion.dropped_through = true;
            }
            if query.is_one_way(platform) || (is_crushed && advance(behind) <= 0.0) {
                flush_against = behind;
                side = !forwards;
            }
        }
        self.body.center[axis] =
            self.flush_against(&query.platform(flush_against).obstacle(), axis, direction(side))?;
        self.blocking.note(axis, side, Blocker::Platform(flush_against));
        Ok(PlatformStop { hit, bounds: met.bounds, flush_against, is_crushed })
    }
}
