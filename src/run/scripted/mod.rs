//! A sprite that is moved by interpreted code: an edited lane, a file, or a built-in listing that is being stepped.

mod game;
mod harness;
mod moments;
mod path;
mod program;
mod trace;

#[cfg(test)]
mod tests;

pub use game::{FrameStop, ScriptedGame};
pub use harness::Returned;
pub use program::{GameCode, check, with_constant};
pub use trace::{StatementRun, trace_frame};

use crate::scene::Item;
use crate::script::Machine;

/// What one step of the interpreter costs, in box tests.
pub(super) const WORK_PER_STEP: u64 = 4;

fn tag_of(item: Item) -> u32 {
    match item {
        Item::Sprite(index) => index as u32,
        Item::Platform(index) => Machine::SCENERY + index as u32,
    }
}

/// The platform or sprite that a tagged object stands for.
pub fn item_of(tag: u32) -> Item {
    match tag.checked_sub(Machine::SCENERY) {
        Some(index) => Item::Platform(index as usize),
        None => Item::Sprite(tag as usize),
    }
}
