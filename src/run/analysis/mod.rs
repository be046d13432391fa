//! What finished runs mean, for the window and the handouts to say.

mod collision_log;
mod comparison;
mod jump_key;
mod outcome;
mod story;

#[cfg(feature = "gui")]
pub use collision_log::log_csv;
pub use collision_log::{LogEntry, collision_log, fresh_hits};
pub use comparison::{MistakeEffect, first_disagreement};
pub use jump_key::{Press, PressFate, Presses, Probe};
pub use outcome::{goal_frame, is_outcome_known, outcome_frame};
pub use story::{Story, Tone, approach, story};

#[cfg(test)]
mod tests;
