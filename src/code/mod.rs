//! The physics as a beginner would write it, and what each line did when it ran.

mod active;
mod edited;
mod excerpt;
mod line;
mod listing;
mod narration;
mod options;
mod outline;
pub mod processing;
pub mod program;
mod record;
mod template;
mod walkthrough;

pub use crate::scene::Language;
pub use excerpt::Excerpt;
pub use line::Line;
pub use listing::{Block, Listing, Row};
pub use narration::{Calculation, Narration, Narrator};
pub use program::{Runnable, runnable};
pub use record::Record;
pub use walkthrough::{CodeChoice, LinesRun, Step, Walkthrough};

#[cfg(test)]
mod tests;
