//! What a track shows: its symptoms, and the game's habits. Nothing here assumes that the game is written as
//! Framestep is.

mod habits;
mod inspection;
mod nearby;
mod symptom;
mod symptoms;
#[cfg(test)]
mod tests;

pub use habits::Habits;
pub use symptom::{Symptom, SymptomKind};
