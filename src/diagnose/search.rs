//! Tries conventions and pitfalls against a printout. The simplest account wins: a correct game before a mistake, and
//! fewer mistakes before more.

use super::compare::{Allowance, first_difference};
use super::{Convention, Diagnosis, Difference, Readout, Sample, boxes};
use crate::physics::World;
use crate::scene::{Lane, Method, Param, Pitfall, Quantity, Setting};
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
    reading: &'a Readout,
    correct: Lane,
    singles: Vec<Lane>,
}

/// The world must run for at least [`Readout::frames_needed`] frames.
pub fn diagnose(world: &World, method: Method, reading: &Readout) -> Diagnosis {
    let correct = Lane::new(method);
    let singles = Pitfall::ALL
        .iter()
        .filter(|pitfall| pitfall.applies_to(method))
        .map(|pitfall| correct.with([*pitfall]))
        .collect();
    let nudged = [NUDGE, -NUDGE].map(|share| (nudged(world, share), share));
    let search = PitfallSearch { world, nudged, reading, correct, singles };

    // A game prints either before its first update or after it, and may call either frame 0.
    let later: Vec<Sample> =
        reading.samples.iter().map(|sample| Sample { frame: sample.frame + 1, ..*sample }).collect();
    let [as_printed, shifted] =
        [(&reading.samples, 0), (&later, 1)].map(|(samples, lead)| search.diagnosis(samples, lead));
    let merit = |diagnosis: &Diagnosis| match diagnosis.difference {
        None => (2, 0),
        Some(_) if diagnosis.is_settled() => (1, u32::from(diagnosis.convention.is_some())),
        Some(difference) => (0, difference.frame - diagnosis.samples[0].frame),
    };
    // Printed frame numbers are believed unless only the other reading explains the numbers.
    let prefers_shifted = if reading.is_numbered {
        !as_printed.is_settled() && shifted.is_settled()
    } else {
        // If the first line fits neither, it is not the start.
        merit(&shifted) > merit(&as_printed) || (merit(&shifted), merit(&as_printed)) == ((0, 0), (0, 0))
    };
    let (mut chosen, other) = if prefers_shifted { (shifted, as_printed) } else { (as_printed, shifted) };

    let first = chosen.samples[0].frame;
    if !reading.is_numbered {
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
            "Your frame {} is frame {first} here, since frame 0 here is before the first update.",
            chosen.own_frame(first)
        ));
    }
    chosen.notes.extend(reading.notes.clone());
    chosen
}

impl PitfallSearch<'_> {
    /// The samples are numbered `lead` higher than they were printed.
    fn diagnosis(&self, samples: &[Sample], lead: u32) -> Diagnosis {
        let frame_shift =
            i64::from(if self.reading.is_numbered { lead } else { 0 }) - i64::from(self.reading.first_number);
        let with_start: Vec<Sample> =
            self.start(samples, frame_shift).into_iter().chain(samples.iter().copied()).collect();
        let track = boxes::track(self.world, self.correct, self.reading, &with_start, frame_shift);
        let habits = track.habits();
        let mut diagnosis = Diagnosis {
            method: self.correct.method,
            symptoms: track.symptoms(),
            checked: track.what_was_checked(),
            habits: habits.phrases(),
            frame_shift,
            samples: samples.to_vec(),
            difference: None,
            convention: None,
            explanations: Vec::new(),
            notes: Vec::new(),
        };
        let fitting = |lanes: &[Lane], fit: Fit| -> Vec<Lane> {
            lanes.iter().copied().filter(|lane| self.reproduces(*lane, samples, fit)).collect()
        };
        if self.reproduces(self.correct, samples, Fit::Exact) {
            return diagnosis;
        }
        let exact = fitting(&self.singles, Fit::Exact);
        if self.reproduces(self.correct, samples, Fit::Nudged) {
            let rivals =
                exact.iter().map(|lane| format!("{lane} gives these numbers too. Print more decimals to tell."));
            return Diagnosis { notes: rivals.collect(), ..diagnosis };
        }
        diagnosis.difference = self.difference(self.world, self.correct, samples, Fit::Rounded);

        let conventions = Convention::to_try(&self.world.scene().settings, &habits);
        // Settings can mimic a pitfall, as a faster jump does gravity after the move.
        let is_simplest = |convention: &Convention| {
            exact.is_empty() || (diagnosis.symptoms.is_empty() && !convention.changes_the_numbers())
        };
        diagnosis.convention =
            conventions.into_iter().find(|convention| is_simplest(convention) && self.follows(convention, samples));
        diagnosis.explanations = match &diagnosis.convention {
            // The numbers cannot tell a double jump from a missing ground check.
            Some(convention) if convention.has(Setting::AirJumps) => exact,
            Some(_) => Vec::new(),
            None if !exact.is_empty() => exact,
            None => Some(fitting(&self.singles, Fit::Nudged))
                .filter(|lanes| !lanes.is_empty())
                .unwrap_or_else(|| fitting(&self.pairs(), Fit::Rounded)),
        };
        diagnosis
    }

    /// The scene's frame 0, if the first line follows from it. The very first move may be the one that goes wrong.
    fn start(&self, samples: &[Sample], frame_shift: i64) -> Option<Sample> {
        let follows = self.difference(self.world, self.correct, &samples[..1], Fit::Rounded).is_none();
        let sprite = &self.world.scene().sprites[self.reading.sprite];
        let [center, change] = [sprite.place.center(), sprite.change];
        let value = |quantity: Quantity| {
            samples[0].value(quantity).map(|_| if quantity.is_position() { center } else { change }[quantity.axis()])
        };
        let values = [Quantity::CenterX, Quantity::CenterY, Quantity::ChangeX, Quantity::ChangeY].map(value);
        (samples[0].frame == 1 && frame_shift <= 0 && follows).then_some(Sample { frame: 0, values })
    }

    fn pairs(&self) -> Vec<Lane> {
        let with_earlier =
            |(index, a): (usize, &Lane)| self.singles[..index].iter().map(|b| a.with(b.pitfalls())).collect::<Vec<_>>();
        self.singles.iter().enumerate().flat_map(with_earlier).filter(|lane| lane.pitfalls().count() == 2).collect()
    }

    fn follows(&self, convention: &Convention, samples: &[Sample]) -> bool {
        let mut world = self.world.clone();
        convention.0.iter().all(|(setting, value)| world.set(Param::Setting(*setting), *value).is_ok())
            && self.difference(&world, self.correct, samples, Fit::Rounded).is_none()
    }

    fn difference(&self, world: &World, lane: Lane, samples: &[Sample], fit: Fit) -> Option<Difference> {
        let decimals = (fit > Fit::Exact).then_some(self.reading.decimals);
        first_difference(world, lane, self.reading.sprite, samples, Allowance { decimals, nudge: 0.0 })
    }

    fn reproduces(&self, lane: Lane, samples: &[Sample], fit: Fit) -> bool {
        let when_nudged = |(world, nudge): &(World, f64)| {
            let allowance = Allowance { decimals: Some(self.reading.decimals), nudge: *nudge };
            first_difference(world, lane, self.reading.sprite, samples, allowance).is_none()
        };
        self.difference(self.world, lane, samples, fit).is_none()
            || (fit == Fit::Nudged && self.nudged.iter().any(when_nudged))
    }
}

fn nudged(world: &World, share: f64) -> World {
    let mut scene = world.scene().clone();
    scene.settings.gravity *= 1.0 + share;
    scene.settings.move_speed *= 1.0 + share;
    scene.sprites.iter_mut().for_each(|sprite| sprite.change.x *= 1.0 + share);
    World::new(scene)
}
