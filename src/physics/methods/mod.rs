//! The ways of making a frame's move and finding what it hits. Each has a file that shows its loop.

mod contacts;
mod crowd;
pub(super) mod discrete;
pub(super) mod mask;
pub(super) mod push_out;
pub(super) mod segment;
mod substep;
pub(super) mod swept;

pub use contacts::tested_by_sweep;
#[cfg(feature = "bench")]
pub use contacts::time_of_first_hit;

use super::mover::Mover;
use super::{Limit, Observer};
use crate::scene::Method;

/// For each sprite: bounces in one sweep, or pushes or meetings in one step, after which the others are dropped.
pub(super) const MOST_CONTACTS: u32 = 16;

pub(super) fn advance(island: &mut [Mover<'_, impl Observer>], method: Method) -> Result<(), Limit> {
    match method {
        Method::Discrete => discrete::advance(island)?,
        Method::Substep => substep::advance(island)?,
        Method::Segment => segment::advance(island)?,
        Method::Swept => swept::advance(island)?,
        Method::Mask => mask::advance(island)?,
    }
    Ok(())
}
