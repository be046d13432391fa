//! Tries the pitfalls against a printout. The simplest account wins: exact numbers before
//! rounded ones, and fewer mistakes before more.

use super::compare::{Allowance, first_difference};
use super::{Diagnosis, Difference, Printout, Sample};
use crate::physics::World;
use crate::scene::{Lane, Method, Pitfall};
use crate::text::Named;

/// Where pencil arithmetic arrives exactly flush, 32-bit floats fall a little short or go a
/// little past, and the hit comes a frame sooner or later. Speeds this much off do the same.
const NUDGE: f64 = 4e-6;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Fit {
    Exact,
    Rounded,
    /// Rounded, and perhaps with a flush arrival gone the other way.
    Nudged,
}

struct PitfallSearch<'a> {
    world: &'a World,
    nudged: [(World, f64); 2],
    sprite: usize,
    decimals: [i32; 4],
    correct: Lane,
    singles: Vec<Lane>,
}

/// The world must run for at least [`Printout::frames_needed`] frames.
pub fn diagnose(world: &World, method: Method, sprite: usize, printout: &Printout) -> Diagnosis {
    let correct = Lane::new(method);
    let singles = Pitfall::ALL
        .iter()
        .filter(|pitfall| pitfall.applies_to(method))
        .map(|pitfall| correct.with([*pitfall]))
        .collect();
    let nudged = [NUDGE, -NUDGE].map(|share| (nudged(world, share), share));
    let search = PitfallSearch { world, nudged, sprite, decimals: printout.decimals, correct, singles };

    // A game prints either before its first update or after it, and may call either frame 0.
    let later: Vec<Sample> =
        printout.samples.iter().map(|sample| Sample { frame: sample.frame + 1, ..*sample }).collect();
    let [as_printed, shifted] = [&printout.samples, &later].map(|samples| search.diagnosis(samples));
    let merit = |diagnosis: &Diagnosis| match diagnosis.difference {
        None => (2, 0),
        Some(_) if diagnosis.is_settled() => (1, 0),
        Some(difference) => (0, difference.frame - diagnosis.samples[0].frame),
    };
    // Printed frame numbers are believed unless only the other reading explains the numbers.
    let prefers_shifted = if printout.is_numbered {
        !as_printed.is_settled() && shifted.is_settled()
    } else {
        merit(&shifted) > merit(&as_printed)
    };
    let (mut chosen, other) = if prefers_shifted { (shifted, as_printed) } else { (as_printed, shifted) };

    let first = chosen.samples[0].frame;
    if !printout.is_numbered {
        chosen.notes.push(format!("The lines have no frame numbers, and the first is taken as frame {first}."));
        let rivals = other
            .explanations
            .iter()
            .filter(|lane| !chosen.explanations.contains(lane))
            .map(Lane::to_string)
            .collect::<Vec<_>>();
        if !rivals.is_empty() {
            let frame = other.samples[0].frame;
            chosen.notes.push(format!(
                "If it is frame {frame}, your numbers are those of {}. Print the frame to tell.",
                rivals.join(" or ")
            ));
        }
    } else if prefers_shifted {
        chosen.notes.push(format!(
            "Your frame {} is taken as frame {first}, since frame 0 here is before the first update.",
            first - 1
        ));
    }
    chosen.notes.extend(printout.notes.clone());
    chosen
}

impl PitfallSearch<'_> {
    fn diagnosis(&self, samples: &[Sample]) -> Diagnosis {
        let pairs = self
            .singles
            .iter()
            .enumerate()
            .flat_map(|(index, a)| self.singles[..index].iter().map(|b| a.with(b.pitfalls())));
        let pairs: Vec<Lane> = pairs.filter(|lane| lane.pitfalls().count() == 2).collect();
        let (alone, singles) = (&[self.correct][..], &self.singles[..]);
        let accounts = [
            (alone, Fit::Exact),
            (singles, Fit::Exact),
            (alone, Fit::Nudged),
            (singles, Fit::Nudged),
            (&pairs, Fit::Rounded),
        ];
        let fitting = |(lanes, fit): (&[Lane], Fit)| {
            lanes.iter().copied().filter(|lane| self.reproduces(*lane, samples, fit)).collect::<Vec<_>>()
        };
        let explanations = accounts.into_iter().map(fitting).find(|lanes| !lanes.is_empty()).unwrap_or_default();

        let mut diagnosis = Diagnosis {
            method: self.correct.method,
            symptoms: Vec::new(),
            frame_shift: 0,
            samples: samples.to_vec(),
            difference: None,
            explanations: Vec::new(),
            notes: Vec::new(),
            nearest: None,
        };
        if explanations == alone {
            return diagnosis;
        }
        diagnosis.difference = self.difference(self.correct, samples, Fit::Rounded).or_else(|| {
            diagnosis.notes.push(
                "A correct game that rounds what it prints gives these numbers too. Print more decimals to tell."
                    .to_owned(),
            );
            self.difference(self.correct, samples, Fit::Exact)
        });
        if explanations.is_empty() {
            diagnosis.nearest = self.nearest(samples);
        }
        Diagnosis { explanations, ..diagnosis }
    }

    fn difference(&self, lane: Lane, samples: &[Sample], fit: Fit) -> Option<Difference> {
        let decimals = (fit > Fit::Exact).then_some(self.decimals);
        first_difference(self.world, lane, self.sprite, samples, Allowance { decimals, nudge: 0.0 })
    }

    fn reproduces(&self, lane: Lane, samples: &[Sample], fit: Fit) -> bool {
        let when_nudged = |(world, nudge): &(World, f64)| {
            first_difference(
                world,
                lane,
                self.sprite,
                samples,
                Allowance { decimals: Some(self.decimals), nudge: *nudge },
            )
            .is_none()
        };
        self.difference(lane, samples, fit).is_none() || (fit == Fit::Nudged && self.nudged.iter().any(when_nudged))
    }

    /// The pitfall that agrees for longest, if that is longer than having none does.
    fn nearest(&self, samples: &[Sample]) -> Option<(Pitfall, u32)> {
        let agrees_until =
            |lane: Lane| self.difference(lane, samples, Fit::Rounded).map_or(u32::MAX, |difference| difference.frame);
        let lasting = self.singles.iter().rev().filter_map(|lane| Some((lane.pitfalls().next()?, agrees_until(*lane))));
        lasting.max_by_key(|(_, frame)| *frame).filter(|(_, frame)| *frame > agrees_until(self.correct))
    }
}

fn nudged(world: &World, share: f64) -> World {
    let mut scene = world.scene().clone();
    scene.settings.gravity *= 1.0 + share;
    scene.settings.move_speed *= 1.0 + share;
    scene.sprites.iter_mut().for_each(|sprite| sprite.change.x *= 1.0 + share);
    World::new(scene)
}
