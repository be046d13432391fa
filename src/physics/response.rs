//! What a hit does to a sprite, whichever method found it.

use super::motion::{Hit, Mover, Status};
use super::{Event, Observer};
use crate::geometry::{Axis, DVec2};
use crate::scene::{Lane, Pitfall, Response};

impl<O: Observer> Mover<'_, O> {
    /// `rest` is what is left of this frame's move, or of each of its sub-steps.
    pub fn respond(&mut self, hit: Hit, rest: &mut DVec2) {
        let (body, axis, before) = (&mut self.body, hit.axis, *rest);
        match self.on_hit {
            Response::Slide => {
                rest[axis] = 0.0;
                if zeroes_change_y(self.lane, hit) {
                    body.change.y = 0.0;
                }
            }
            Response::Bounce => {
                rest[axis] = -rest[axis];
                body.change[axis] = -body.change[axis];
            }
            Response::Stop | Response::Remove => {
                body.change = DVec2::ZERO;
                body.status = if self.on_hit == Response::Stop { Status::Stopped } else { Status::Removed };
            }
        }
        self.report(|_| Event::Respond { axis, rest: before });
    }
}

/// Floors and ceilings do. A wall leaves both changes alone, so a held key works once past it.
fn zeroes_change_y(lane: Lane, hit: Hit) -> bool {
    match hit.axis {
        Axis::Y => !lane.has(Pitfall::KeepChangeY) && (hit.forwards || !lane.has(Pitfall::StickyCeiling)),
        Axis::X => lane.has(Pitfall::StickyWall),
    }
}
