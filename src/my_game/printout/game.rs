//! A student's printed numbers as a track, which is judged just as a recording's is.

use super::{PrintedTrace, Sample, boxes};
use crate::my_game::judge::{Judgement, Symptom};
use crate::physics::{Body, World};
use crate::run::Simulation;
use crate::scene::{Lane, Method};

#[derive(Clone, Debug, PartialEq)]
pub struct PrintedGame {
    /// The judgement's frames are in the student's own numbering.
    pub judgement: Judgement,
    /// The samples, numbered as the scene's frames are.
    pub samples: Vec<Sample>,
    /// How the numbers were read, and what was assumed or left out.
    pub notes: Vec<String>,
    /// The scene's frame less the student's.
    frame_shift: i64,
}

/// The scene's sprite on frames 0 and 1.
fn opening_bodies(world: &World, lane: Lane, sprite: usize) -> [Body; 2] {
    let mut simulation = Simulation::new(world, lane);
    let start = simulation.frame().sprites[sprite].body;
    simulation.advance(world);
    [start, simulation.frame().sprites[sprite].body]
}

impl PrintedGame {
    /// The world must run for at least [`PrintedTrace::frames_needed`] frames. Its own run under `method` supplies any
    /// coordinate that was not printed.
    pub fn new(world: &World, method: Method, reading: &PrintedTrace) -> PrintedGame {
        let lane = Lane::new(method);
        let [start, after_one_update] = opening_bodies(world, lane, reading.sprite);
        let first = reading.samples[0];
        let has_moved_once = reading.agrees(&first, &after_one_update);
        // A scene's frame 0 is before the first update, and most games print after it.
        let is_a_frame_on =
            first.frame == 0 && !reading.agrees(&first, &start) && (has_moved_once || !reading.is_numbered);
        let renumbered = |sample: &Sample| Sample { frame: sample.frame + u32::from(is_a_frame_on), ..*sample };
        let samples: Vec<Sample> = reading.samples.iter().map(renumbered).collect();
        let frame_shift = i64::from(is_a_frame_on && reading.is_numbered) - i64::from(reading.first_number);

        let mut notes = reading.notes.clone();
        if !reading.is_numbered {
            notes.push(format!(
                "The lines have no frame numbers, and the first is taken as frame {}.",
                samples[0].frame
            ));
        } else if is_a_frame_on {
            notes.push("Your frame 0 is frame 1 here, since frame 0 here is before the first update.".to_owned());
        }

        // The very first move may be the one that goes wrong, so the start is judged too where the first line follows it.
        let follows_start = samples[0].frame == 1 && frame_shift == 0 && has_moved_once;
        let start = follows_start.then(|| first.of_start(&start));
        let judged: Vec<Sample> = start.into_iter().chain(samples.iter().copied()).collect();
        let track = boxes::track(world, lane, reading, &judged, frame_shift);
        PrintedGame { judgement: Judgement::of(&track), samples, notes, frame_shift }
    }

    /// The scene's frame to open on: that of the first symptom, or else of the first line.
    pub fn frame_to_show(&self) -> u32 {
        let in_scene = |symptom: &Symptom| (i64::from(symptom.frame) + self.frame_shift).max(0) as u32;
        self.judgement.symptoms.first().map_or(self.samples[0].frame, in_scene)
    }

    pub fn sample_at(&self, frame: u32) -> Option<&Sample> {
        self.samples.binary_search_by_key(&frame, |sample| sample.frame).ok().map(|index| &self.samples[index])
    }
}
