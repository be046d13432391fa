//! What a hit does to a sprite, whichever method found it.

use super::mover::Mover;
use super::{Cause, Event, Hit, Observer, Reaction, Status};
use crate::geometry::{Axis, DVec2, TOLERANCE};
use crate::scene::{Lane, Pitfall, Response};

impl<O: Observer> Mover<'_, O> {
    /// `face` is how far what it hit moves in a whole frame. A blocked axis goes along with that.
    pub fn respond(&mut self, hit: Hit, face: DVec2, cause: Cause) {
        let (axis, before, ride) = (hit.axis, self.rest, self.ride[hit.axis]);
        match self.sprite.on_hit {
            Response::Slide => {
                (self.rest[axis], self.ride[axis]) = (0.0, face[axis]);
                self.stops[axis as usize][usize::from(hit.forwards)] = true;
                if zeroes_change_y(self.lane, hit) {
                    self.body.change.y = 0.0;
                }
            }
            Response::Bounce => {
                if self.body.change[axis] * hit.direction() > 0.0 {
                    self.rest[axis] = -self.rest[axis];
                    self.body.change[axis] = -self.body.change[axis];
                }
                let is_too_slow_to_leave = self.path().relative_to(face)[axis] * hit.direction() > TOLERANCE;
                if is_too_slow_to_leave {
                    (self.rest[axis], self.ride[axis]) = (0.0, face[axis]);
                }
            }
            Response::Stop => self.halt(Status::Stopped),
            Response::Remove => self.halt(Status::Removed),
        }
        let reaction =
            Reaction { cause, forwards: hit.forwards, rest: self.rest[axis], rides: [ride, self.ride[axis]] };
        self.report(|_| Event::Respond { axis, rest: before, reaction });
    }

    pub fn halt(&mut self, status: Status) {
        (self.body.change, self.rest, self.ride) = (DVec2::ZERO, DVec2::ZERO, DVec2::ZERO);
        self.body.status = status;
    }
}

/// Floors and ceilings do. A wall leaves both changes alone, so a held key works once past it.
fn zeroes_change_y(lane: Lane, hit: Hit) -> bool {
    match hit.axis {
        Axis::Y => !lane.has(Pitfall::KeepChangeY) && (hit.forwards || !lane.has(Pitfall::StickyCeiling)),
        Axis::X => lane.has(Pitfall::StickyWall),
    }
}
