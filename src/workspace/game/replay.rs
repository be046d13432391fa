//! Which of a recording's frames are replayed, and what is said of the replay.

use std::ops::RangeInclusive;

use crate::base::geometry::Aabb;
use crate::my_game::Divergence;
use crate::my_game::judge::{Judgement, Symptom};
use crate::my_game::recording::RecordedGame;
use crate::my_game::track::{Track, TrackFrame};
use crate::physics::World;
use crate::run::History;
use crate::run::analysis::Tone;
use crate::scene::{Item, Lane, Method, Screen};
use crate::workspace::{GameReport, OpenGame, Viewer};

/// Frames before a symptom that its replay may start, the most wanted first.
const LEAD_INS: [u32; 8] = [45, 30, 20, 12, 8, 4, 2, 1];
/// Frames that a replay of a symptom or a jump runs on for.
const RUN_ON: u32 = 90;
/// Frames of a lasting symptom that go by before its cure is looked at.
const FRAMES_TO_SHOW: u32 = 12;

impl OpenGame {
    /// The frames that a screen shows when it is turned to from frame `now`, in the student's own numbering.
    pub(super) fn frames_for(&self, screen: Screen, now: u32) -> RangeInclusive<u32> {
        let whole = &self.whole;
        let (first, last) = whole.game.numbers().into_inner();
        let now = now.clamp(first, last);
        let is_near =
            |symptom: &&Symptom| (symptom.frame.saturating_sub(LEAD_INS[0])..symptom.frame + RUN_ON).contains(&now);
        match (screen, self.symptom().filter(is_near)) {
            (Screen::Step, _) => first..=last,
            (Screen::Jump, _) => {
                let stands = |number: &u32| whole.history.state(number - first, 0).on_platform;
                let start = (first..=now).rfind(stands).or_else(|| (now..=last).find(stands)).unwrap_or(now);
                start..=last.min(start + RUN_ON)
            }
            (_, Some(symptom)) => frames_around(&whole.game, symptom),
            (_, None) => now.min(last.saturating_sub(RUN_ON)).max(first)..=last,
        }
    }

    /// Framestep's own loop with the chosen symptom's cure, and words for it such as "with a top speed".
    pub fn cure(&self) -> Option<(Lane, &'static str)> {
        // The loop replays only a player among its solids.
        let is_replayed = |symptom: &&Symptom| {
            symptom.kind.example().is_some() && (symptom.solid.is_some() || symptom.cured_lane.is_some())
        };
        Some(self.symptom().filter(is_replayed)?.cured_lane.unwrap_or((plain_lane(self.game()), "in Framestep's loop")))
    }

    /// The frame on which the cure is best seen: the replay has met the solid, and the symptom has had time to show.
    pub(super) fn frame_of_cure(&self, viewer: &Viewer) -> Option<u32> {
        let (symptom, replay) = (self.replayed_symptom()?, viewer.lanes.shown().last()?);
        let start = symptom.frame - viewer.first_number();
        let meets = |frame: &u32| {
            replay.frame(*frame).hits(0).iter().any(|hit| Some(hit.with) == symptom.solid.map(Item::Platform))
        };
        let meeting = (start..=replay.last_frame().min(start + RUN_ON / 2)).find(meets).unwrap_or(start);
        Some(meeting.max(start + symptom.length.saturating_sub(1).min(FRAMES_TO_SHOW)))
    }

    /// The chosen symptom as the replayed part has it, if that starts shortly before it.
    pub(super) fn replayed_symptom(&self) -> Option<&Symptom> {
        let chosen =
            self.symptom().filter(|symptom| symptom.frame <= self.shown.game.scene.game_frame + LEAD_INS[0])?;
        let symptoms = &self.shown.game.judgement.symptoms;
        symptoms.iter().find(|symptom| (symptom.kind, symptom.frame) == (chosen.kind, chosen.frame))
    }

    /// `None` unless a replay is on screen beside its recording.
    pub fn replay_report(&self, viewer: &Viewer) -> Option<GameReport> {
        let [recorded, replay] = viewer.lanes.shown() else {
            return None;
        };
        let game = &self.shown.game;
        let how = match self.cure().filter(|(lane, _)| *lane == replay.lane() && self.replayed_symptom().is_some()) {
            Some((_, words)) => words.to_owned(),
            None => format!("under {}", replay.lane().method.title()),
        };
        let headline = format!("Your keys from frame {}, replayed {how}.", viewer.first_number());
        if viewer.is_computing() {
            return Some(GameReport::new(Tone::Neutral, headline, "Working…".into(), String::new()));
        }
        let numbers = match game.judgement.habits.unmeasured_names() {
            _ if viewer.document.is_edited() => "the sliders' numbers".to_owned(),
            Some(names) => format!("your game's numbers, but not its {names}, which the recording does not show"),
            None => "your game's numbers".to_owned(),
        };
        let outcome = match Divergence::of(game, replay) {
            Some(divergence) => divergence.words(),
            None => format!(
                "stays within {} px of your game up to frame {}",
                Divergence::ALLOWANCE,
                viewer.first_number() + replay.last_frame().min(recorded.last_frame())
            ),
        };
        let evidence = format!("The replay is Framestep's loop with {numbers}. It {outcome}.");
        let key = (viewer.document.revisions().any, self.finding);
        let judge = || Some(judge_cure(game, self.replayed_symptom()?, replay));
        let verdict = Option::clone(&self.cure.get(key, judge));
        let (tone, advice) = verdict.unwrap_or((Tone::Neutral, String::new()));
        Some(GameReport::new(tone, headline, evidence, advice))
    }
}

/// Framestep's loop with the game's own conventions.
fn plain_lane(game: &RecordedGame) -> Lane {
    game.judgement.habits.lane(Method::Discrete)
}

/// A replay drifts from a game that is written another way. So it starts as early as still brings it to the symptom.
fn frames_around(game: &RecordedGame, symptom: &Symptom) -> RangeInclusive<u32> {
    let (first, last) = game.numbers().into_inner();
    let before = symptom.frame.saturating_sub(1).max(first);
    let arrives = |start: &u32| {
        let lead_in = game.part(*start..=before);
        let world = World::new(lead_in.scene.clone());
        let mut replay = History::new(&world, plain_lane(game));
        replay.extend(&world, u64::MAX);
        Divergence::of(&lead_in, &replay).is_none()
    };
    let mut starts = LEAD_INS.into_iter().map(|frames| symptom.frame.saturating_sub(frames).max(first));
    starts.find(arrives).unwrap_or(before)..=last.min(symptom.frame + RUN_ON)
}

/// Looks for the symptom in the replay's boxes, as it was looked for in the game's.
fn judge_cure(game: &RecordedGame, symptom: &Symptom, replay: &History) -> (Tone, String) {
    let half = game.scene.sprites[0].place.size / 2.0;
    let frames = game.track.frames.iter().zip(replay.track(0)).map(|(frame, state)| TrackFrame {
        bounds: Aabb::from_center(state.body.center, half),
        velocity: state.body.change.to_array().map(Some),
        moves: Vec::new(),
        is_fresh_start: false,
        ..frame.clone()
    });
    let replayed = Track { frames: frames.collect(), ..game.track.clone() };
    let sighting = |track: &Track| Judgement::of(track).symptoms.into_iter().find(|seen| seen.kind == symptom.kind);
    let complaint = symptom.kind.example().map_or(symptom.kind.label(), |example| example.complaint);
    match sighting(&replayed) {
        Some(seen) => (Tone::Bad, format!("“{complaint}” still happens in the replay, on frame {}.", seen.frame)),
        // So few frames may be too few to show it even in the game, and then the replay's silence proves nothing.
        None if sighting(&game.track).is_none() => (Tone::Neutral, String::new()),
        None => (Tone::Good, format!("“{complaint}” does not happen in the replay.")),
    }
}
