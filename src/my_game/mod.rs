//! A student's own game. A [`recording`] and a [`printout`] each give a [`track`], and the [`judge`] reads that.

pub mod judge;
pub mod look_at;
mod measure;
pub mod printout;
pub mod recording;
mod replay;
pub mod track;

pub use replay::Divergence;

#[cfg(test)]
mod tests;
