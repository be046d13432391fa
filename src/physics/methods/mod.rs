//! The ways of making a frame's move and finding what it hits.
//!
//! There are three loops: `discrete`, `substep` and `swept`. `mask` and `segment` change only what is tested.

mod crowd;
pub(super) mod discrete;
pub(super) mod mask;
pub(super) mod push_out;
pub(super) mod segment;
mod substep;
pub(super) mod swept;

use super::Limit;
use super::mover::Mover;
use crate::scene::Method;

/// The most bounces that a sprite makes in one sweep, or pushes or pair contacts in one step. Any more are dropped.
pub(super) const MOST_CONTACTS: u32 = 16;

pub(super) fn advance(island: &mut [Mover<'_>], method: Method) -> Result<(), Limit> {
    match method {
        Method::Discrete | Method::Mask => discrete::advance(island)?,
        Method::Substep => substep::advance(island)?,
        Method::Segment | Method::Swept => swept::advance(island)?,
    }
    Ok(())
}
