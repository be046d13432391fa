//! What the banner says of a recording.

use std::fmt;

use super::Finding;
use crate::analysis::Tone;
use crate::recording::{Crash, RecordedGame};
use crate::text::one_line;
use crate::workspace::Workspace;

#[derive(Clone, Debug, PartialEq)]
pub struct Account {
    pub tone: Tone,
    pub headline: String,
    /// With the numbers.
    pub evidence: String,
    /// What to do. It may be empty.
    pub advice: String,
}

impl fmt::Display for Account {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(format!("{} {} {}", self.headline, self.evidence, self.advice).trim_end())
    }
}

impl Workspace {
    /// Of the chosen symptom or crash, or else of what was checked. `None` without a recording.
    pub fn account(&self) -> Option<Account> {
        let game = self.recorded_game()?;
        if let Some(symptom) = self.symptom() {
            let (headline, evidence) = (symptom.headline.clone(), symptom.evidence.clone());
            return Some(Account { tone: Tone::Bad, headline, evidence, advice: symptom.cure.clone() });
        }
        if let Some(crash) = &game.recording.crash {
            return Some(of_crash(game, crash));
        }
        Some(match game.what_is_missing() {
            Some(missing) => {
                let evidence = "So the collisions could not be checked.".to_owned();
                Account { tone: Tone::Warning, headline: missing.to_owned(), evidence, advice: remedy(game).to_owned() }
            }
            None => Account {
                tone: Tone::Good,
                headline: "Nothing went wrong in this recording.".to_owned(),
                evidence: game.track.what_was_checked(),
                advice: String::new(),
            },
        })
    }

    /// Above the Jump screen. A default must not pass for a measure of the game.
    pub fn jump_sentence(&self) -> String {
        let start = format!("Your level, from where the player was on frame {}", self.first_number());
        match self.recorded_game().and_then(|game| game.habits.unmeasured_names()) {
            None => format!("{start}, with the numbers measured from your game."),
            Some(names) => format!("{start}. The recording does not show your {names}, so set that here."),
        }
    }

    /// What the recording lacks or leaves out, beyond what its account says.
    pub fn recording_notes(&self) -> Vec<String> {
        let Some(game) = self.recorded_game() else {
            return Vec::new();
        };
        let missing = game.what_is_missing().filter(|_| self.finding.is_some());
        let missing = missing.map(|missing| format!("{missing} {}", remedy(game)));
        // The crash comes first among the game's notes, and is a finding here.
        let others = game.notes().into_iter().skip(usize::from(game.recording.crash.is_some()));
        missing.into_iter().chain(others).map(|note| one_line(&note, 400)).collect()
    }
}

fn of_crash(game: &RecordedGame, crash: &Crash) -> Account {
    let recording = &game.recording;
    let advice = match crash.line.map(|line| (recording.place_of(line), recording.text_of(line))) {
        Some((place, Some(code))) => format!("It stopped at {}: {}", one_line(&place, 80), one_line(code.trim(), 100)),
        Some((place, None)) => format!("It stopped at {}.", one_line(&place, 80)),
        None => String::new(),
    };
    Account { tone: Tone::Bad, headline: Finding::Crash.headline(game), evidence: one_line(&crash.error, 300), advice }
}

/// For a casting that lacks a player or solids.
fn remedy(game: &RecordedGame) -> &'static str {
    match (game.casting.player, game.recording.groups.is_empty()) {
        (None, _) => "Press “Correct this…” and choose the player, or record again and walk both ways.",
        (Some(_), false) => "Press “Correct this…” and say which boxes stop the player.",
        (Some(_), true) if game.recording.sources.is_empty() => {
            "Give the recorder's call your walls, and record again."
        }
        (Some(_), true) => "Record again with `--solids NAME`, naming the list or group that holds your walls.",
    }
}
