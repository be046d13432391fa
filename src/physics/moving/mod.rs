//! What happens when other things move too: platforms that carry, push and crush, and sprites that hit sprites.

mod blocking;
pub(super) mod contact_queue;
mod entry;
mod links;
pub(super) mod pair_response;
pub(super) mod pairs;
mod platform_move;
pub(super) mod riding;

pub(super) use blocking::{Blocker, Blocking};
pub(super) use links::Links;
pub(super) use platform_move::{NOWHERE, PlatformMove};
