//! A student's own game, from a recording or a printout: its boxes, their symptoms, and its replay.

pub mod diagnosis;
pub mod recording;
mod replay;
pub mod track;

pub use replay::Divergence;

#[cfg(test)]
mod tests;
