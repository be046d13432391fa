//! What a track shows: its symptoms, and the game's habits. Nothing here assumes that the game is written as
//! Framestep is.

mod coverage;
mod habits;
mod inspection;
mod nearby;
mod symptom;
mod symptoms;
#[cfg(test)]
mod tests;

pub use habits::Habits;
pub use symptom::{Symptom, SymptomKind};

use crate::my_game::track::Track;
use inspection::Inspection;

#[derive(Clone, Debug, PartialEq)]
pub struct Judgement {
    /// The symptoms in order of frame.
    pub symptoms: Vec<Symptom>,
    pub habits: Habits,
    /// A sentence on which symptoms were looked for, or `None` if the track may not be the player's.
    pub checked: Option<String>,
}

impl Judgement {
    pub fn of(track: &Track) -> Judgement {
        let seen = Inspection::new(track);
        let habits = Habits::measure(&seen);
        Judgement { symptoms: symptoms::find(&seen, &habits), habits, checked: Some(coverage::what_was_checked(&seen)) }
    }

    /// A box that may not be the player is measured, and accused of nothing.
    pub fn of_habits_only(track: &Track) -> Judgement {
        Judgement { symptoms: Vec::new(), habits: Habits::measure(&Inspection::new(track)), checked: None }
    }

    /// What to say if symptoms were looked for and none was seen. Most bugs have none, so it is never an all-clear.
    pub fn what_was_not_seen(&self) -> Option<String> {
        let checked = self.checked.as_ref().filter(|_| self.symptoms.is_empty())?;
        Some(format!("Framestep knows only a few symptoms, and saw none. It misses any other bug. {checked}"))
    }
}
