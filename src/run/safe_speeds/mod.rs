//! When tunnelling happens, what avoiding it costs, and which method a scene needs. All of it is
//! measured with the real stepper.

mod advice;
mod caption;
mod cost;
mod survey;
mod trial;

pub use advice::{Advice, advise};
pub use cost::{Costs, Curve};
pub use survey::{Cell, Chart, Survey, SurveySetup};
pub use trial::{PreparedTrial, Trial};

#[cfg(test)]
mod tests;
