//! What a hit does to a sprite, whichever method found it.

use super::methods::MOST_CONTACTS;
use super::mover::Mover;
use super::{Cause, Event, Hit, Observer, Reaction, Status, pitfalls};
use crate::base::geometry::{Axis, DVec2, TOLERANCE};
use crate::scene::Response;

impl<O: Observer> Mover<'_, O> {
    /// `face_move` is how far the face that was hit moves in a whole frame.
    pub fn respond(&mut self, hit: Hit, face_move: DVec2, cause: Cause) {
        let before = self.remaining;
        match self.sprite.on_hit {
            Response::Slide => self.slide(hit, face_move),
            Response::Bounce => self.bounce(hit, face_move),
            Response::Stop => self.halt(Status::Stopped),
            Response::Remove => self.halt(Status::Removed),
        }
        let axis = hit.axis;
        self.report(|mover| {
            Event::Respond(Reaction {
                cause,
                axis,
                forwards: hit.forwards,
                remaining: [before.own[axis], mover.remaining.own[axis]],
                ride: [before.ride[axis], mover.remaining.ride[axis]],
                is_last_bounce: mover.has_used_up_bounces(),
            })
        });
    }

    /// A wall leaves both changes alone, so that a held key works again once past it.
    fn slide(&mut self, hit: Hit, face_move: DVec2) {
        self.move_with_face(hit.axis, face_move);
        if pitfalls::zeroes_change_y(self.lane, hit) {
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

    pub fn halt(&mut self, status: Status) {
        self.body.change = DVec2::ZERO;
        self.body.status = status;
        self.remaining.own = DVec2::ZERO;
        self.remaining.ride = DVec2::ZERO;
    }
}
