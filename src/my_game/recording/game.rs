//! A recording seen with one choice of roles.

use std::sync::Arc;

use super::{LineRun, Recording, Roles, keys, limits, scene, solids, velocity};
use crate::base::Problem;
use crate::base::text::thousands;
use crate::my_game::judge::Judgement;
use crate::my_game::track::Track;
use crate::scene::{Lane, Scene};

#[derive(Debug, PartialEq)]
pub struct RecordedGame {
    pub recording: Arc<Recording>,
    pub roles: Roles,
    /// The candidate that the track follows. If the roles have no player, it is the one that moved most.
    pub candidate: usize,
    /// The track has at least one frame, and its frames are numbered without gaps, so the one at index `n` is the
    /// scene's frame `n`.
    pub track: Track,
    /// The lines that ran on each frame of the track.
    pub lines: Vec<Vec<LineRun>>,
    /// The game's own names for the track's velocities: `self.vy`.
    pub velocity_names: [Option<String>; 2],
    pub judgement: Judgement,
    /// A copy of the judgement's, which `picture` still reads.
    pub symptoms: Vec<crate::my_game::judge::Symptom>,
    /// The player, the solids, the keys and the measured settings, for Framestep's own loop to run. Its platforms are the
    /// track's solids, in the same order, and move, come and go as they did.
    pub scene: Scene,
}

impl RecordedGame {
    /// Opening fails only if the recording holds no box that could be the player.
    pub fn new(recording: Arc<Recording>, mut roles: Roles) -> Result<RecordedGame, Problem> {
        let last = recording.last_frame;
        let first_frame_of =
            |candidate: usize| Some(recording.logs.get(candidate)?.boxes.first()?.0).filter(|first| *first <= last);
        roles.player = roles.player.filter(|player| first_frame_of(*player).is_some());
        roles.groups.resize(recording.groups.len(), None);
        let busiest = (0..recording.logs.len()).rev().max_by_key(|candidate| recording.logs[*candidate].boxes.len());
        let (candidate, first) = roles
            .player
            .or(busiest)
            .and_then(|candidate| Some((candidate, first_frame_of(candidate)?)))
            .ok_or_else(|| no_boxes(&recording))?;

        let log = &recording.logs[candidate];
        // Behind a menu the player is there, but none of its code runs yet.
        let first = log.steps.first().map_or(first, |step| first.max(step.frame.saturating_sub(1)));
        let numbers = first.max(last.saturating_sub(limits::FRAMES))..=last;
        let (mut frames, lines) = log.frames(numbers.clone());
        let velocity_names = velocity::fill(log, &recording.milliseconds, &mut frames);
        keys::fill(&recording.keys, &mut frames);
        let solids = solids::cast(&recording, &roles, numbers);
        let track = Track { frames, solids, knows_position: [true; 2], ..Track::default() };

        let judgement = if roles.player.is_some() { Judgement::of(&track) } else { Judgement::of_habits_only(&track) };
        let scene = scene::build(&recording.game, &track, &judgement.habits);
        let symptoms = judgement.symptoms.clone();
        Ok(RecordedGame { symptoms, recording, roles, candidate, track, lines, velocity_names, judgement, scene })
    }

    /// The scene's frame for one in the student's own numbering, or the nearest.
    pub fn scene_frame(&self, number: u32) -> u32 {
        number.saturating_sub(self.scene.game_frame).min(self.track.frames.len() as u32 - 1)
    }

    /// One of the player's numbers at the end of a frame, in the student's own numbering.
    pub fn field(&self, name: &str, number: u32) -> Option<f64> {
        super::value_at(self.recording.logs[self.candidate].fields.get(name)?, number).copied()
    }

    /// The lane with the game's conventions switched on, as a replay needs.
    pub fn lane(&self, lane: Lane) -> Lane {
        lane.with(self.judgement.habits.lane(lane.method).switched_on())
    }

    /// What the roles lack, as a sentence. The remedy depends on where it is shown.
    pub fn what_is_missing(&self) -> Option<&'static str> {
        match (self.roles.player, self.track.solids.is_empty()) {
            (None, true) => Some("No player and no solids were found."),
            (None, false) => Some("No player was found."),
            (Some(_), true) => Some("No solids were found."),
            (Some(_), false) => None,
        }
    }

    /// Sentences on a crash, and on what is cut off or left out.
    pub fn notes(&self) -> Vec<String> {
        let recording = &self.recording;
        let mut notes = Vec::new();
        if let Some(crash) = &recording.crash {
            let place = crash.line.map(|line| format!(" at {}", recording.place_of(line))).unwrap_or_default();
            notes.push(format!("The game crashed{place}: {}", crash.error));
        }
        if self.track.frames.len() > limits::FRAMES as usize {
            notes.push(format!("Only the last {} frames are shown.", thousands(limits::FRAMES.into())));
        }
        notes.extend(recording.notes.iter().cloned());
        notes
    }
}

fn no_boxes(recording: &Recording) -> Problem {
    if let Some(name) = &recording.named_player {
        return Problem::new(
            format!("nothing called `{name}` had a box, and no other box moved"),
            "The recorder follows a pygame Rect, or an x and a y that are drawn or made into one. Give the player a Rect.",
        );
    }
    Problem::new(
        "no player was found: the recording holds no box that moved",
        "Record again and walk both ways, or name the player's variable or class, as in `--player hero`.",
    )
}
