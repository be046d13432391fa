//! What a student's printed numbers show: the symptoms, and the simplest account of the numbers.

mod boxes;
mod compare;
mod conventions;
mod print_line;
mod printout;
mod reading;
mod search;

pub use compare::Difference;
pub use conventions::Convention;
pub use print_line::print_line;
pub use printout::Printout;
pub use reading::{Readout, Sample};
pub use search::diagnose;

use crate::scene::{Lane, Method};
use crate::text::{Named, count, number};
use crate::track::Symptom;

#[derive(Clone, Debug, PartialEq)]
pub struct Diagnosis {
    pub method: Method,
    /// By frame, in the student's numbering.
    pub symptoms: Vec<Symptom>,
    /// A sentence on which symptoms the numbers could have shown.
    pub checked: String,
    /// What the game does, as phrases such as "gravity 1".
    pub habits: Vec<String>,
    /// The scene's frame less the student's.
    frame_shift: i64,
    /// Numbered as the run's frames are.
    pub samples: Vec<Sample>,
    /// From the method with no pitfall. `None` if it reproduces every number.
    pub difference: Option<Difference>,
    /// Other settings with which the method reproduces them all, with no pitfall.
    pub convention: Option<Convention>,
    /// Each lane whose one pitfall reproduces them all, or failing that, whose two do.
    pub explanations: Vec<Lane>,
    /// What was compared, assumed or left out, and other readings of the same numbers.
    pub notes: Vec<String>,
}

impl Diagnosis {
    /// The student's number for a frame of the scene's run.
    pub fn own_frame(&self, frame: u32) -> u32 {
        (i64::from(frame) - self.frame_shift).max(0) as u32
    }

    /// The frame of the scene's run that the student's game calls `frame`.
    fn scene_frame(&self, frame: u32) -> u32 {
        (i64::from(frame) + self.frame_shift).max(0) as u32
    }

    /// The scene's frame to open on: that of the first symptom, or else of the first difference.
    pub fn frame_to_show(&self) -> Option<u32> {
        let symptom = self.symptoms.first().map(|symptom| self.scene_frame(symptom.frame));
        symptom.or(self.difference.map(|difference| difference.frame))
    }

    /// The result in one sentence.
    pub fn headline(&self) -> String {
        match self.symptoms.first() {
            Some(symptom) => symptom.headline.clone(),
            None if self.difference.is_none() || !self.explanations.is_empty() && self.convention.is_none() => {
                self.finding()
            }
            None => "Nothing went wrong in these lines.".to_owned(),
        }
    }

    /// What to show under the headline, most useful first. The small print is in [`Diagnosis::notes`].
    pub fn sentences(&self) -> Vec<String> {
        match self.symptoms.first() {
            Some(symptom) => vec![symptom.evidence.clone(), symptom.cure.clone()],
            None if self.explanations.is_empty() || self.convention.is_some() => {
                let finding = (self.difference.is_some() && !self.is_settled()).then(|| self.finding());
                [self.checked.clone()].into_iter().chain(finding).chain(self.advice()).collect()
            }
            None => Vec::new(),
        }
    }

    pub fn is_settled(&self) -> bool {
        self.difference.is_none() || self.convention.is_some() || !self.explanations.is_empty()
    }

    /// Where the numbers part, or that they never do.
    pub fn finding(&self) -> String {
        let method = self.method.name();
        let Some(Difference { frame, quantity, printed, simulated }) = self.difference else {
            return format!(
                "No difference: {method} with no mistake gives the same numbers on {}.",
                count(self.samples.len(), "frame")
            );
        };
        let frame = self.own_frame(frame);
        match simulated {
            Some(simulated) => format!(
                "Frame {frame} is the first that differs: your {} is {}, and {method} gives {}.",
                quantity.name(),
                number(printed),
                number(simulated)
            ),
            None => format!("Frame {frame} is the first that differs: under {method}, a limit ends the run before it."),
        }
    }

    /// The convention that reproduces the numbers, or what to try when nothing does.
    pub fn advice(&self) -> Option<String> {
        if let Some(convention) = &self.convention {
            return Some(format!("Your numbers are those of a correct game with {}.", convention.words()));
        }
        let at_once = self.difference.filter(|_| !self.is_settled())?.frame == self.samples[0].frame;
        let hint = match at_once {
            true => "They differ from the first line, so try taking the start from that line.",
            false => "Your game may simply have other numbers, keys or rules than the scene.",
        };
        Some(format!("None of the classic mistakes reproduces your numbers. {hint}"))
    }

    pub fn sample_at(&self, frame: u32) -> Option<&Sample> {
        self.samples.binary_search_by_key(&frame, |sample| sample.frame).ok().map(|index| &self.samples[index])
    }
}

#[cfg(test)]
mod tests;
