//! A recording's symptoms, of every box, and the lines of the game that are worth a look. Each line comes with a fact
//! that the recording shows. A fact is no accusation, and a correct game has some too.

mod conditions;
mod contact;
mod crash;
mod every_box;
mod hits;
mod missed;
mod responses;
#[cfg(test)]
mod tests;

use crate::base::geometry::Aabb;
use crate::base::text::{one_line, plain_number};
use crate::my_game::judge::{Symptom, none_seen};
use crate::my_game::recording::{Recording, Roles, StepAt};
use crate::my_game::track::SourceLine;

const MOST_LEADS: usize = 5;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Diagnosis {
    /// The symptoms in order of frame.
    pub symptoms: Vec<BoxSymptom>,
    /// At most five different lines, the likeliest first.
    pub look_at: Vec<Lead>,
    /// Sentences on which boxes were judged, and for what. It is `None` if none was.
    pub checked: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct BoxSymptom {
    /// The box that has the symptom, and the one that it met.
    pub of: usize,
    pub with: Option<usize>,
    /// Its `solid` is an index into the player's solids, or `None` if it was judged against other boxes.
    pub symptom: Symptom,
}

/// A line to look at.
#[derive(Clone, Debug, PartialEq)]
pub struct Lead {
    pub line: SourceLine,
    pub fact: String,
    /// The frame and the box on which the fact can be seen.
    pub frame: Option<u32>,
    pub of: Option<usize>,
}

impl Diagnosis {
    pub const HEADING: &str = "Lines to look at (these are facts, and may not be bugs):";

    pub fn of(recording: &Recording, roles: &Roles) -> Diagnosis {
        let hits = hits::all(recording);
        let (symptoms, checked) = every_box::symptoms(recording, roles, &hits);
        let oddities = [
            responses::turns(recording),
            responses::far_moves(recording, &hits),
            responses::parted_copies(recording, &hits),
            missed::find(recording, &hits),
        ]
        .concat();

        let mut of_symptoms = Vec::new();
        for found in &symptoms {
            let frames =
                found.symptom.frame.saturating_sub(2)..=found.symptom.frame.saturating_add(found.symptom.length);
            let is_part = |lead: &&Lead| lead.of == Some(found.of) && lead.frame.is_some_and(|at| frames.contains(&at));
            of_symptoms.extend(oddities.iter().filter(is_part).cloned());
            of_symptoms.extend(contact::find(recording, &hits, found));
        }
        // A symptom may not be what the student came for, so one place is kept for something else.
        let of_symptoms = first_lines(of_symptoms, MOST_LEADS - 1);
        let (dead_keys, conditions) = conditions::find(recording);
        let leads = [crash::find(recording), of_symptoms, dead_keys, first_lines(oddities, 3), conditions].concat();
        Diagnosis { symptoms, look_at: first_lines(leads, MOST_LEADS), checked }
    }

    /// What to say if symptoms were looked for and none was seen.
    pub fn what_was_not_seen(&self) -> Option<String> {
        self.checked.as_deref().filter(|_| self.symptoms.is_empty()).map(none_seen)
    }
}

/// The first lead of each line, up to this many.
fn first_lines(leads: Vec<Lead>, most: usize) -> Vec<Lead> {
    let mut kept: Vec<Lead> = Vec::new();
    for lead in leads {
        if kept.len() < most && kept.iter().all(|other| other.line != lead.line) {
            kept.push(lead);
        }
    }
    kept
}

impl Lead {
    fn at(recording: &Recording, at: StepAt, of: Option<usize>, fact: String) -> Lead {
        Lead { line: recording.site_of(recording.step(at)).line, fact, frame: Some(at.frame), of }
    }
}

/// Some of the game's code, or one of its names, as a sentence shows it.
fn code(text: &str) -> String {
    format!("`{}`", one_line(text, 60))
}

fn name(recording: &Recording, index: usize) -> String {
    code(&recording.boxes[index].name)
}

/// How much two boxes share, as `6 by 16 px`.
fn overlap_words(one: &Aabb, other: &Aabb) -> String {
    let size = one.intersection(other).size();
    format!("{} by {} px", plain_number(size.x, 1), plain_number(size.y, 1))
}
