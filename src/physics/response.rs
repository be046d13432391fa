//! What a hit does to a sprite, whichever method found it.

use super::motion::{Mover, Status};
use crate::geometry::{Axis, DVec2};
use crate::scene::Response;

impl Mover<'_> {
    /// `rest` is what is left of this frame's move, or of each of its sub-steps.
    pub fn respond(&mut self, axis: Axis, rest: &mut DVec2) {
        let body = &mut self.body;
        match self.on_hit {
            Response::Slide => {
                rest[axis] = 0.0;
                // A wall leaves change_x alone, so that a held key still works once past it.
                if axis == Axis::Y {
                    body.change.y = 0.0;
                }
            }
            Response::Bounce => {
                rest[axis] = -rest[axis];
                body.change[axis] = -body.change[axis];
            }
            Response::Stop | Response::Remove => {
                (*rest, body.change) = (DVec2::ZERO, DVec2::ZERO);
                body.status = if self.on_hit == Response::Stop { Status::Stopped } else { Status::Removed };
            }
        }
    }
}
