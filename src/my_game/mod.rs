//! A student's own game. A [`recording`] and a [`printout`] each give a [`track`], and the [`judge`] reads that.

pub mod judge;
mod measure;
pub mod printout;
pub mod recording;
mod replay;
pub mod track;

pub use replay::Divergence;

pub mod diagnosis {
    pub use super::printout::{Diagnosis, Printout, Readout, Sample, diagnose, print_line};
}

#[cfg(test)]
mod tests;
