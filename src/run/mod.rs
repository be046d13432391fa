//! Runs a lane from frame to frame, as a stream or into a history.

#[cfg(any(test, feature = "bench"))]
mod crowd;
mod fingerprint;
mod history;
mod lane_world;
mod recorded;
mod simulation;

#[cfg(any(test, feature = "bench"))]
pub use crowd::crowd;
pub use fingerprint::trace_hash;
pub use history::History;
pub use recorded::Divergence;
pub use simulation::{Ending, Frame, Simulation, SpriteState};

#[cfg(test)]
mod tests;
