//! The physics as a beginner would write it, and what each line did when it ran.

mod line;
mod listing;
mod narration;
mod record;
mod template;

pub use line::Line;
pub use listing::{Block, Listing, Row};
pub use narration::{Narration, Narrator};
pub use record::Record;
pub use template::{Language, Options, render};

#[cfg(test)]
mod tests;
