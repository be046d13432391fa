//! A student's own game. A [`recording`] and a [`printout`] each give a [`track`], and the [`judge`] reads that.

pub mod judge;
mod measure;
pub mod printout;
pub mod recording;
mod replay;
pub mod track;

pub use replay::Divergence;

/// The former names, which `picture` still uses.
pub mod diagnosis {
    pub use super::printout::{PrintedGame as Diagnosis, Sample};
}

#[cfg(test)]
mod tests;
