//! What happens when other things move too: platforms that carry, push and crush, and sprites that hit sprites.

mod links;
pub(super) mod pairs;
mod patrol;
pub(super) mod riding;

pub(super) use links::Links;
pub(super) use patrol::PlatformMove;

use super::query::PlatformHit;
use crate::geometry::Axis;

/// What is in a sprite's way, and what has stopped it so far in this frame.
#[derive(Default)]
pub(super) struct Blocking {
    /// The first platform on the sweep that is under way.
    pub ahead: Option<PlatformHit>,
    /// By axis, the platform that last stopped it.
    blockers: [Option<Blocker>; 2],
    /// By axis, and then backwards or forwards: it has slid up against something that way.
    slides: [[bool; 2]; 2],
    /// It has been squeezed down through a one-way platform, and ignores them for this frame.
    ignores_one_way: bool,
}

/// A platform that a sprite has been put flush against.
#[derive(Clone, Copy)]
struct Blocker {
    platform: u32,
    /// It is to the right of the sprite, or below it.
    forwards: bool,
}

impl Blocking {
    pub fn note_slide(&mut self, axis: Axis, forwards: bool) {
        self.slides[axis as usize][usize::from(forwards)] = true;
    }

    fn has_slid(&self, axis: Axis, forwards: bool) -> bool {
        self.slides[axis as usize][usize::from(forwards)]
    }
}
