//! Some of a recording's frames as a game of their own, so that a replay can start from any recorded state.

use std::ops::RangeInclusive;

use super::{RecordedGame, scene};
use crate::my_game::judge::{Judgement, Symptom};
use crate::my_game::track::{Solid, Track, changes_within};
use crate::scene::{Key, Scene, Settings};

impl RecordedGame {
    /// The frames that the game holds, in the student's own numbering.
    pub fn numbers(&self) -> RangeInclusive<u32> {
        self.scene.game_frame..=self.scene.game_frame + self.track.frames.len() as u32 - 1
    }

    /// The game cut to these frames, or to the nearest that it has. The habits and the symptoms stay as the whole game
    /// showed them.
    pub fn part(&self, numbers: RangeInclusive<u32>) -> RecordedGame {
        let start = self.scene_frame(*numbers.start()) as usize;
        let end = start.max(self.scene_frame(*numbers.end()) as usize);
        let mut frames = self.track.frames[start..=end].to_vec();
        frames[0].is_fresh_start = false;
        let (first, last) = (frames[0].number, frames[end - start].number);

        let cut = |(index, solid)| Some((index, solid_within(solid, first, last)?));
        let (kept, solids): (Vec<usize>, Vec<Solid>) = self.track.solids.iter().enumerate().filter_map(cut).unzip();
        let is_within = |symptom: &&Symptom| (first..=last).contains(&symptom.frame);
        let renumbered = |symptom: &Symptom| Symptom {
            solid: symptom.solid.and_then(|solid| kept.binary_search(&solid).ok()),
            ..symptom.clone()
        };
        let symptoms: Vec<_> = self.judgement.symptoms.iter().filter(is_within).map(renumbered).collect();
        let track = Track { frames, solids, knows_position: [true; 2], ..Track::default() };
        let mut scene = scene::build(&self.recording.game, &track, &self.judgement.habits);
        scene.settings = Settings { frames: last - first, ..self.scene.settings };
        self.carry_on_from(start, &mut scene);
        RecordedGame {
            recording: self.recording.clone(),
            roles: self.roles.clone(),
            chosen: self.chosen,
            solid_boxes: kept.iter().map(|solid| self.solid_boxes[*solid]).collect(),
            track,
            lines: self.lines[start..=end].to_vec(),
            velocity_names: self.velocity_names.clone(),
            judgement: Judgement { symptoms, ..self.judgement.clone() },
            scene,
            before: None,
        }
    }

    /// Gives the scene's player the velocity that it had on this frame of the track.
    fn carry_on_from(&self, start: usize, scene: &mut Scene) {
        let frames = &self.track.frames;
        let (now, next) = (&frames[start], frames.get(start + 1).unwrap_or(&frames[start]));
        let before = if now.is_fresh_start { now } else { &frames[start.saturating_sub(1)] };
        let mut change = now.velocity_or(now.bounds.max - before.bounds.max);

        // Without friction, Framestep's loop stops a walk only when it sees the key go up.
        let has_arrows = self.scene.presses(Key::Left) || self.scene.presses(Key::Right);
        let is_walking = next.keys.is_some_and(|keys| keys.left || keys.right);
        if has_arrows && !is_walking && scene.settings.friction.is_none() {
            change.x = 0.0;
        }
        scene.sprites[0].change = change;

        // A jump key that is only still held must not count as a new press.
        if now.keys.is_some_and(|keys| keys.jump) && next.bounds.max.y >= now.bounds.max.y {
            scene.keys.retain(|press| press.key != Key::Jump || press.frame > 1);
        }
    }
}

/// The solid cut to these frames, or `None` if it is not there on any of these frames.
fn solid_within(solid: &Solid, first: u32, last: u32) -> Option<Solid> {
    let places: Vec<_> = changes_within(&solid.places, first, last).skip_while(|(_, place)| place.is_none()).collect();
    (!places.is_empty()).then(|| Solid { name: solid.name.clone(), kind: solid.kind, places })
}
