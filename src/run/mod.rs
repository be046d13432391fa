//! Runs a lane from frame to frame, as a stream or into a history.

mod fingerprint;
mod history;
mod lane_world;
mod simulation;

pub use fingerprint::trace_hash;
pub use history::History;
pub use simulation::{Ending, Frame, Simulation, SpriteState};

#[cfg(test)]
mod tests;
