//! Find my bug: which classic mistakes reproduce the numbers that a student's game printed.

mod compare;
mod printout;

pub use compare::Difference;
pub use printout::{Printout, Sample};

use crate::physics::World;
use crate::scene::{Field, Key, Lane, Method, Param, Pitfall, Problem, Quantity, Scene};
use crate::text::{Named, count, number};
use compare::{Allowance, first_difference};

/// Where pencil arithmetic arrives exactly flush, 32-bit floats fall a little short or go a
/// little past, and the hit comes a frame sooner or later. Speeds this much off do the same.
const NUDGE: f64 = 4e-6;

#[derive(Clone, Debug, PartialEq)]
pub struct Diagnosis {
    pub method: Method,
    /// Numbered as the run's frames are.
    pub samples: Vec<Sample>,
    /// From the method with no pitfall. `None` if it reproduces every number.
    pub difference: Option<Difference>,
    /// Each lane whose one pitfall reproduces them all, or failing that, whose two do.
    pub explanations: Vec<Lane>,
    /// If none does: the pitfall that agrees for longest, and the frame where it too differs.
    nearest: Option<(Pitfall, u32)>,
    /// A pitfall gives the numbers exactly, but so would no pitfall and rounded printing.
    could_be_rounding: bool,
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
        let gone = first.frame;
        scene
            .keys
            .retain(|press| press.frame > gone || (press.key != Key::Jump && press.frame + press.hold > gone + 1));
        for press in &mut scene.keys {
            let start = press.frame.max(gone + 1);
            (press.frame, press.hold) = (start - gone, press.frame + press.hold - start);
        }
        scene.lags.retain(|lag| lag.frame > gone);
        scene.lags.iter_mut().for_each(|lag| lag.frame -= gone);
        self.samples.iter_mut().for_each(|sample| sample.frame -= gone);
        self.is_numbered = true;
        Ok(())
    }

    /// The length of run that covers every sample, however they turn out to be numbered.
    pub fn frames_needed(&self) -> u32 {
        self.samples.last().map_or(0, |last| last.frame) + u32::from(!self.is_numbered)
    }
}

/// The world must run for at least [`Printout::frames_needed`] frames.
pub fn diagnose(world: &World, method: Method, sprite: usize, printout: &Printout) -> Diagnosis {
    // Lines with no frame number were printed either before each update or after it.
    let numberings: Vec<Vec<Sample>> = (0..=u32::from(!printout.is_numbered))
        .map(|first| printout.samples.iter().map(|sample| Sample { frame: sample.frame + first, ..*sample }).collect())
        .collect();
    let correct = Lane::new(method);
    let pitfalls: Vec<Pitfall> = Pitfall::ALL.iter().copied().filter(|pitfall| pitfall.applies_to(method)).collect();
    let singles: Vec<Lane> = pitfalls.iter().map(|pitfall| correct.with([*pitfall])).collect();
    let pairs = (0..pitfalls.len())
        .flat_map(|a| (0..a).map(move |b| (a, b)))
        .map(|(a, b)| correct.with([pitfalls[a], pitfalls[b]]));
    let pairs: Vec<Lane> = pairs.filter(|lane| lane.pitfalls().count() == 2).collect();

    let exact = Allowance { decimals: None, nudge: 0.0 };
    let rounded = Allowance { decimals: Some(printout.decimals), nudge: 0.0 };
    let nudged = [NUDGE, -NUDGE].map(|nudge| (nudged(world, nudge), Allowance { nudge, ..rounded }));
    let difference = |lane, samples: &[Sample]| first_difference(world, lane, sprite, samples, rounded);
    // The simplest account wins: exact numbers before rounded ones, and fewer mistakes before more.
    let exactly = [(world, exact)];
    let loosely = [(world, rounded), (&nudged[0].0, nudged[0].1), (&nudged[1].0, nudged[1].1)];
    let alone = [correct];
    let accounts: [(&[Lane], &[_]); 5] =
        [(&alone, &exactly), (&singles, &exactly), (&alone, &loosely), (&singles, &loosely), (&pairs, &loosely[..1])];
    for (lanes, ways) in accounts {
        for samples in &numberings {
            let reproduces = |lane: &Lane| {
                ways.iter()
                    .any(|(world, allowance)| first_difference(world, *lane, sprite, samples, *allowance).is_none())
            };
            let mut explanations: Vec<Lane> = lanes.iter().copied().filter(reproduces).collect();
            if !explanations.is_empty() {
                explanations.retain(|lane| *lane != correct);
                let difference =
                    first_difference(world, correct, sprite, samples, ways[0].1).filter(|_| !explanations.is_empty());
                let could_be_rounding =
                    difference.is_some() && first_difference(world, correct, sprite, samples, rounded).is_none();
                return Diagnosis {
                    method,
                    samples: samples.clone(),
                    difference,
                    explanations,
                    nearest: None,
                    could_be_rounding,
                };
            }
        }
    }

    let agrees_until =
        |lane, samples: &[Sample]| difference(lane, samples).map_or(u32::MAX, |difference| difference.frame);
    let lines_in_agreement = |samples: &&Vec<Sample>| agrees_until(correct, samples) - samples[0].frame;
    let samples = numberings.iter().rev().max_by_key(lines_in_agreement).unwrap_or(&printout.samples);
    let nearest = pitfalls
        .iter()
        .rev()
        .map(|pitfall| (*pitfall, agrees_until(correct.with([*pitfall]), samples)))
        .max_by_key(|(_, frame)| *frame);
    Diagnosis {
        method,
        samples: samples.clone(),
        difference: difference(correct, samples),
        explanations: Vec::new(),
        could_be_rounding: false,
        nearest: nearest.filter(|(_, frame)| *frame > agrees_until(correct, samples)),
    }
}

fn nudged(world: &World, share: f64) -> World {
    let mut scene = world.scene().clone();
    scene.gravity *= 1.0 + share;
    scene.move_speed *= 1.0 + share;
    scene.sprites.iter_mut().for_each(|sprite| sprite.change.x *= 1.0 + share);
    World::new(scene)
}

impl Diagnosis {
    pub fn is_settled(&self) -> bool {
        self.difference.is_none() || !self.explanations.is_empty()
    }

    /// Where the numbers part, or that they never do.
    pub fn finding(&self) -> String {
        let method = self.method.name();
        let Some(Difference { frame, quantity, printed, simulated }) = self.difference else {
            return format!(
                "No difference: {method} with no pitfall gives the same numbers on {}.",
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
        Some(format!("None of the pitfalls reproduces your numbers. {hint}"))
    }

    /// What was assumed or left out, for the user to check.
    pub fn notes(&self, printout: &Printout) -> Vec<String> {
        let numbering =
            format!("The lines have no frame numbers, and the first is taken as frame {}.", self.samples[0].frame);
        let rounding =
            "A correct game that rounds what it prints gives these numbers too. Print more decimals to tell."
                .to_owned();
        let own = [self.could_be_rounding.then_some(rounding), (!printout.is_numbered).then_some(numbering)];
        own.into_iter().flatten().chain(printout.notes.clone()).collect()
    }

    pub fn sample_at(&self, frame: u32) -> Option<&Sample> {
        self.samples.binary_search_by_key(&frame, |sample| sample.frame).ok().map(|index| &self.samples[index])
    }
}

#[cfg(test)]
mod tests;
