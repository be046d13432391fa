//! What the banner says of a student's game, whether it was recorded or printed.

use std::fmt;

use super::{Finding, OpenGame};
use crate::base::text::one_line;
use crate::my_game::judge::Symptom;
use crate::my_game::printout::PrintedGame;
use crate::my_game::recording::{Crash, RecordedGame};
use crate::run::analysis::Tone;

/// The most symptoms of a printout that are named after its first.
const MOST_OTHERS: usize = 2;

#[derive(Clone, Debug, PartialEq)]
pub struct GameReport {
    pub tone: Tone,
    pub headline: String,
    /// What was seen, with the numbers.
    pub evidence: String,
    /// What to do, or nothing.
    pub advice: String,
    /// The name of the preset that teaches the symptom.
    pub preset: Option<&'static str>,
    /// How the game was read, and what it lacks.
    pub notes: Vec<String>,
}

impl GameReport {
    pub(super) fn new(tone: Tone, headline: String, evidence: String, advice: String) -> GameReport {
        GameReport { tone, headline, evidence, advice, preset: None, notes: Vec::new() }
    }

    pub fn of_printout(diagnosis: &PrintedGame) -> GameReport {
        let report = match diagnosis.judgement.symptoms.first() {
            Some(symptom) => GameReport::of_symptom(symptom),
            None => GameReport::without_symptom(diagnosis.judgement.what_was_not_seen()),
        };
        let others = diagnosis.judgement.symptoms.iter().skip(1).take(MOST_OTHERS);
        let others = others.map(|other| format!("Also seen: {}", other.headline));
        GameReport { notes: others.chain(diagnosis.notes.iter().cloned()).collect(), ..report }
    }

    fn of_symptom(symptom: &Symptom) -> GameReport {
        let Symptom { headline, evidence, cure, .. } = symptom.clone();
        GameReport { preset: symptom.preset(), ..GameReport::new(Tone::Bad, headline, evidence, cure) }
    }

    /// Framestep cannot know that a game is right, so the tone is never good.
    fn without_symptom(not_seen: Option<String>) -> GameReport {
        let headline = "Step to where your game goes wrong.".to_owned();
        GameReport::new(Tone::Neutral, headline, not_seen.unwrap_or_default(), String::new())
    }
}

impl fmt::Display for GameReport {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sentences = [&self.headline, &self.evidence, &self.advice].into_iter().chain(&self.notes);
        let sentences: Vec<&str> = sentences.map(String::as_str).filter(|words| !words.is_empty()).collect();
        out.write_str(&sentences.join(" "))
    }
}

impl OpenGame {
    pub fn report(&self) -> GameReport {
        let game = self.game();
        let report = if let Some(symptom) = self.symptom() {
            GameReport::of_symptom(symptom)
        } else if let Some(crash) = &game.recording.crash {
            of_crash(self, crash)
        } else if let Some(missing) = game.what_is_missing() {
            let evidence = "So the collisions could not be checked.".to_owned();
            GameReport::new(Tone::Warning, missing.to_owned(), evidence, remedy(game).to_owned())
        } else {
            GameReport::without_symptom(self.diagnosis.what_was_not_seen())
        };
        GameReport { notes: self.recording_notes(game), ..report }
    }

    /// The sentence above the Jump screen. A default must not pass for a measure of the game.
    pub fn jump_sentence(&self) -> String {
        let start = format!("Your level, from where the player was on frame {}", self.shown.game.scene.game_frame);
        match self.game().judgement.habits.unmeasured_names() {
            None => format!("{start}, with the numbers measured from your game."),
            Some(names) => format!("{start}. The recording does not show your {names}, so set that here."),
        }
    }

    /// What the recording lacks or leaves out, beyond what its report says.
    fn recording_notes(&self, game: &RecordedGame) -> Vec<String> {
        let missing = game.what_is_missing().filter(|_| self.finding.is_some());
        let missing = missing.map(|missing| format!("{missing} {}", remedy(game)));
        // The crash comes first among the game's notes, and is a finding here.
        let others = game.notes().into_iter().skip(usize::from(game.recording.crash.is_some()));
        missing.into_iter().chain(others).map(|note| one_line(&note, 400)).collect()
    }
}

fn of_crash(open: &OpenGame, crash: &Crash) -> GameReport {
    let recording = &open.game().recording;
    let advice = match crash.line.map(|line| (recording.place_of(line), recording.text_of(line))) {
        Some((place, Some(code))) => format!("It stopped at {}: {}", one_line(&place, 80), one_line(code.trim(), 100)),
        Some((place, None)) => format!("It stopped at {}.", one_line(&place, 80)),
        None => String::new(),
    };
    GameReport::new(Tone::Bad, Finding::Crash.headline(open), one_line(&crash.error, 300), advice)
}

/// What to do when no player or no solids were found.
fn remedy(game: &RecordedGame) -> &'static str {
    match (game.roles.player, game.recording.groups.is_empty()) {
        (None, _) => "Click the player on the stage, or record again and walk both ways.",
        (Some(_), false) => "Press “Choose solids…” and say which boxes stop the player.",
        (Some(_), true) if game.recording.sources.is_empty() => {
            "Give the recorder's call your walls, and record again."
        }
        (Some(_), true) => "Record again with `--solids NAME`, naming the list or group that holds your walls.",
    }
}
