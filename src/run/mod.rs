//! Runs a lane from frame to frame, and says what the run did: verdicts, measures, jumps and safe speeds.

pub mod analysis;
#[cfg(any(test, feature = "bench"))]
mod crowd;
mod fingerprint;
mod framing;
mod history;
pub mod jump;
mod lane_world;
pub mod referee;
pub mod safe_speeds;
mod simulation;

#[cfg(any(test, feature = "bench"))]
pub use crowd::crowd;
pub use fingerprint::trace_hash;
pub use framing::{Framing, framing};
pub use history::{History, RecordedMotion};
pub use simulation::{Ending, Frame, Simulation, SpriteState};

#[cfg(test)]
pub mod tests;
