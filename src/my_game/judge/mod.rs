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

/// What a game does to a box when a test says that it has hit another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Response {
    /// It puts the box back out.
    Stops,
    /// It only turns the box round, which may take some frames to get it out.
    Turns,
    /// Anything else, or nothing. The two may overlap for as long as they like.
    Other,
}

/// The symptoms that any box can have. The track's solids are the boxes to which the game gives this response.
pub fn symptoms_of_box(track: &Track, name: &str, response: Response) -> Vec<Symptom> {
    let mut seen = Inspection::new(track);
    seen.name = Some(name);
    symptoms::of_any_box(&seen, &Habits::measure(&seen), response)
}

impl Judgement {
    pub fn of(track: &Track) -> Judgement {
        let seen = Inspection::new(track);
        let habits = Habits::measure(&seen);
        Judgement {
            symptoms: symptoms::of_player(&seen, &habits),
            habits,
            checked: Some(coverage::what_was_checked(&seen)),
        }
    }

    /// A box that may not be the player is measured, and accused of nothing.
    pub fn of_habits_only(track: &Track) -> Judgement {
        Judgement { symptoms: Vec::new(), habits: Habits::measure(&Inspection::new(track)), checked: None }
    }

    /// What to say if symptoms were looked for and none was seen.
    pub fn what_was_not_seen(&self) -> Option<String> {
        self.checked.as_deref().filter(|_| self.symptoms.is_empty()).map(none_seen)
    }
}

/// Most bugs have no symptom, so this is never an all-clear. `checked` says what was looked for.
pub(super) fn none_seen(checked: &str) -> String {
    format!("Framestep knows only a few symptoms, and saw none. It misses any other bug. {checked}")
}
