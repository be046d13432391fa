//! The physics as a beginner would write it, and what each line did when it ran.

mod line;
mod listing;
mod narration;
mod narration_response;
mod narration_sweep;
mod narration_world;
mod template;

pub use line::Line;
pub use listing::{Block, Listing, Row};
pub use narration::{Narration, Narrator};
pub use template::{Language, Options, render};

#[cfg(test)]
mod tests;
