//! The physics as a beginner would write it, and what each line did when it ran.

mod acting;
mod line;
mod listing;
mod narration;
pub mod processing;
#[cfg(feature = "pictures")]
pub mod program;
mod record;
mod template;

pub use crate::scene::Language;
pub use acting::{Acting, KeyRules};
pub use line::Line;
pub use listing::{Block, Listing, Row};
pub use narration::{Narration, Narrator};
pub use record::Record;
pub use template::{Options, template_environment};

#[cfg(test)]
mod tests;
