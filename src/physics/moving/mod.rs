//! What happens when other things move too: platforms that carry, push and crush, and sprites that hit sprites.

pub(super) mod agenda;
mod blocking;
mod entry;
mod links;
pub(super) mod meeting;
pub(super) mod pairs;
mod patrol;
pub(super) mod riding;

pub(super) use blocking::{Blocker, Blocking};
pub(super) use links::Links;
pub(super) use patrol::{NOWHERE, PlatformMove};
