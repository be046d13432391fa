//! Find my bug: which classic mistakes reproduce the numbers that a student's game printed.

mod compare;
mod print_line;
mod printout;
mod search;

pub use compare::Difference;
pub use print_line::print_line;
pub use printout::{Printout, Sample};
pub use search::diagnose;

use crate::scene::{Field, Lane, Method, Param, Pitfall, Problem, Quantity, Scene, limits};
use crate::text::{Named, count, number};
use crate::track::Symptom;

#[derive(Clone, Debug, PartialEq)]
pub struct Diagnosis {
    pub method: Method,
    /// By frame, in the student's numbering: see [`Diagnosis::scene_frame`].
    pub symptoms: Vec<Symptom>,
    /// The scene's frame less the student's.
    frame_shift: i64,
    /// Numbered as the run's frames are.
    pub samples: Vec<Sample>,
    /// From the method with no pitfall. `None` if it reproduces every number.
    pub difference: Option<Difference>,
    /// Each lane whose one pitfall reproduces them all, or failing that, whose two do.
    pub explanations: Vec<Lane>,
    /// What was assumed or left out, and other readings of the same numbers.
    pub notes: Vec<String>,
    /// If none does: the pitfall that agrees for longest, and the frame where it too differs.
    nearest: Option<(Pitfall, u32)>,
}

impl Printout {
    /// Makes the first sample the scene's frame 0, keeping later keys and slow frames in step.
    pub fn take_start(&mut self, scene: &mut Scene, sprite: usize) -> Result<(), Problem> {
        let first = self.samples[0];
        for (&quantity, field) in
            Quantity::ALL.iter().zip([Field::CenterX, Field::CenterY, Field::ChangeX, Field::ChangeY])
        {
            let param = Param::Sprite(sprite, field);
            // Where the two agree as far as was printed, the scene's value is the more exact.
            let places = self.decimals[quantity as usize];
            let rounding = if places == 0 { 0.0 } else { 0.5 * 0.1_f64.powi(places) };
            if let Some(value) = first.value(quantity).filter(|value| (value - scene.get(param)).abs() > rounding) {
                scene.set(param, value)?;
            }
        }
        scene.start_at_game_frame(first.frame);
        for sample in &mut self.samples {
            sample.frame -= first.frame;
        }
        self.is_numbered = true;
        Ok(())
    }

    /// The length of run that covers every sample, however they turn out to be numbered.
    pub fn frames_needed(&self) -> u32 {
        let last = self.samples.last().map_or(0, |last| last.frame);
        last + u32::from(last != limits::FRAMES)
    }
}

impl Diagnosis {
    /// The frame of the scene's run that the student's game calls `frame`.
    pub fn scene_frame(&self, frame: u32) -> u32 {
        (i64::from(frame) + self.frame_shift).max(0) as u32
    }

    /// The scene's frame to open on: that of the first symptom, or else of the first difference.
    pub fn frame_to_show(&self) -> Option<u32> {
        let symptom = self.symptoms.first().map(|symptom| self.scene_frame(symptom.frame));
        symptom.or(self.difference.map(|difference| difference.frame))
    }

    /// The result in one sentence.
    pub fn headline(&self) -> String {
        self.symptoms.first().map_or_else(|| self.finding(), |symptom| symptom.headline.clone())
    }

    /// What to show under the headline, most useful first. The small print is in [`Diagnosis::notes`].
    pub fn sentences(&self) -> Vec<String> {
        match self.symptoms.first() {
            Some(symptom) => vec![symptom.evidence.clone(), symptom.cure.clone()],
            None => self.advice().into_iter().collect(),
        }
    }

    pub fn is_settled(&self) -> bool {
        self.difference.is_none() || !self.explanations.is_empty()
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

    /// What to try when no pitfall reproduces the numbers.
    pub fn advice(&self) -> Option<String> {
        let at_once = self.difference.filter(|_| !self.is_settled())?.frame == self.samples[0].frame;
        let hint = match self.nearest {
            Some((pitfall, frame)) => format!("The nearest is {}, which agrees until frame {frame}.", pitfall.name()),
            None if at_once => "They differ from the first line, so try taking the start from that line.".to_owned(),
            None => {
                "Check that gravity, speeds, sizes, platforms and key presses are the same as in your game.".to_owned()
            }
        };
        Some(format!("None of the classic mistakes reproduces your numbers. {hint}"))
    }

    pub fn sample_at(&self, frame: u32) -> Option<&Sample> {
        self.samples.binary_search_by_key(&frame, |sample| sample.frame).ok().map(|index| &self.samples[index])
    }
}

#[cfg(test)]
mod tests;
