//! Runs a lane from frame to frame, as a stream or into a history.

mod history;
mod simulation;

pub use history::History;
pub use simulation::{Ending, Frame, Simulation, SpriteState};

#[cfg(test)]
mod tests;
