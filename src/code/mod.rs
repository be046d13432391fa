//! The physics as a beginner would write it.

mod active;
mod edited;
mod excerpt;
mod listing;
mod options;
mod outline;
pub mod processing;
pub mod program;
mod template;

pub use crate::scene::Language;
pub use active::key_settings;
pub use excerpt::Excerpt;
pub use listing::{Block, Listing, Row};
pub use outline::definitions;
pub use program::{Runnable, runnable};

#[cfg(test)]
mod tests;
