//! A recording seen with one choice of roles.

use std::sync::Arc;

use super::{BoxView, Recording, Roles, limits, scene};
use crate::base::Problem;
use crate::base::text::thousands;
use crate::my_game::judge::Judgement;
use crate::my_game::track::Track;
use crate::scene::{Lane, Scene};

#[derive(Debug, PartialEq)]
pub struct RecordedGame {
    pub recording: Arc<Recording>,
    pub roles: Roles,
    /// The box that the track follows. If the roles have no player, it is the one that moved most.
    pub chosen: usize,
    /// The track has at least one frame, and its frames are numbered without gaps, so the one at index `n` is the
    /// scene's frame `n`.
    pub track: Track,
    /// The recording's box behind each of the track's solids.
    pub solid_boxes: Vec<usize>,
    /// For each frame of the track, the indices of the steps that bear on the box.
    pub lines: Vec<Vec<u32>>,
    /// The game's own names for the track's velocities: `self.vy`.
    pub velocity_names: [Option<String>; 2],
    pub judgement: Judgement,
    /// The player, the solids, the keys and the measured settings, for Framestep's own loop to run. Its platforms are the
    /// track's solids, in the same order, and move, come and go as they did.
    pub scene: Scene,
    /// The recording whose keys and clock this one replays, with the same box chosen.
    pub before: Option<Arc<RecordedGame>>,
}

impl RecordedGame {
    /// Opening fails only if the recording holds no box at all.
    pub fn new(recording: Arc<Recording>, mut roles: Roles) -> Result<RecordedGame, Problem> {
        roles.player =
            roles.player.filter(|player| recording.boxes.get(*player).is_some_and(|it| !it.places.is_empty()));
        roles.groups.resize(recording.groups.len(), None);
        let (chosen, numbers) = (roles.player.or_else(|| busiest(&recording)))
            .and_then(|chosen| Some((chosen, recording.shown_frames(chosen)?)))
            .ok_or_else(|| no_boxes(&recording))?;

        let BoxView { track, solid_boxes, velocity_names } = recording.view(chosen, numbers.clone(), &roles.groups);
        let lines = numbers.map(|number| recording.lines_of(chosen, number)).collect();

        let judgement = if roles.player.is_some() { Judgement::of(&track) } else { Judgement::of_habits_only(&track) };
        let scene = scene::build(&recording.game, &track, &judgement.habits);
        Ok(RecordedGame {
            recording,
            roles,
            chosen,
            track,
            solid_boxes,
            lines,
            velocity_names,
            judgement,
            scene,
            before: None,
        })
    }

    /// The scene's frame for one in the student's own numbering, or the nearest.
    pub fn scene_frame(&self, number: u32) -> u32 {
        number.saturating_sub(self.scene.game_frame).min(self.track.frames.len() as u32 - 1)
    }

    /// One of the player's numbers at the end of a frame, in the student's own numbering.
    pub fn field(&self, name: &str, number: u32) -> Option<f64> {
        self.recording.boxes[self.chosen].field(name, number)
    }

    /// The lane with the game's conventions switched on, as a replay needs.
    pub fn lane(&self, lane: Lane) -> Lane {
        lane.with(self.judgement.habits.lane(lane.method).switched_on())
    }

    /// What the roles lack, as a sentence. The remedy depends on where it is shown.
    pub fn what_is_missing(&self) -> Option<&'static str> {
        match (self.roles.player, self.track.solids.is_empty()) {
            // A recording of every box and line needs neither.
            _ if self.recording.version > 1 && !self.recording.sources.is_empty() => None,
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

/// The box that moved most. One with a name of its own comes before the rest.
fn busiest(recording: &Recording) -> Option<usize> {
    let boxes = recording.boxes.iter().enumerate().filter(|(_, recorded)| !recorded.places.is_empty()).rev();
    boxes
        .max_by_key(|(_, it)| (it.has_own_name && it.has_moved(), it.places.len(), it.has_own_name))
        .map(|(index, _)| index)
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
