//! Runs a lane from frame to frame, and says what the run did: verdicts, measures, jumps and safe speeds.

pub mod analysis;
#[cfg(any(test, feature = "bench"))]
mod crowd;
mod framing;
mod history;
pub mod jump;
mod playback;
pub mod referee;
mod runs;
pub mod safe_speeds;
pub mod scripted;
mod simulation;
mod trace_hash;
pub mod walkthrough;

#[cfg(any(test, feature = "bench"))]
pub use crowd::crowd;
pub use framing::{Framing, framing};
pub use history::{History, RecordedMotion};
pub use playback::playback;
pub use runs::Runs;
pub use simulation::{Ending, Frame, Simulation, SpriteState, Stop};
pub use trace_hash::trace_hash;

#[cfg(test)]
pub mod tests;
