//! A student's own game. A [`recording`] and a [`printout`] each give a [`track`], and the [`judge`] reads that.

pub mod judge;
mod measure;
pub mod printout;
pub mod recording;
mod replay;
pub mod track;

pub use replay::Divergence;

/// The former names, for the callers that have not moved yet.
pub mod diagnosis {
    use super::judge::{Judgement, Symptom};
    pub use super::printout::{PrintedGame as Diagnosis, Printout, Readout, Sample, print_line};
    use super::track::Track;

    pub fn diagnose(world: &crate::physics::World, method: crate::scene::Method, reading: &Readout) -> Diagnosis {
        Diagnosis::new(world, method, reading)
    }

    impl Track {
        pub fn symptoms(&self) -> Vec<Symptom> {
            Judgement::of(self).symptoms
        }

        pub fn what_was_not_seen(&self) -> String {
            Judgement { symptoms: Vec::new(), ..Judgement::of(self) }.what_was_not_seen().unwrap_or_default()
        }
    }
}

#[cfg(test)]
mod tests;
