//! A recording's `guess` line: read as roles, and written again with the user's corrections.

use std::collections::BTreeMap;

use super::format::{Guess, GuessLine, Id};
use super::parse::ACTOR_IDS;
use super::{RecordedGame, Roles};
use crate::my_game::track::SolidKind;

/// The file's last guess, and what it takes to add another.
#[derive(Debug, Default, PartialEq)]
pub(super) struct FileIndex {
    pub guess: Guess,
    /// How many lines could be read.
    pub lines_read: usize,
    /// The index in the recording of each box and group.
    pub boxes: BTreeMap<Id, usize>,
    pub groups: BTreeMap<Id, usize>,
}

impl FileIndex {
    pub fn guessed_roles(&self) -> Roles {
        let Guess { player, solid, one_way, mask, .. } = &self.guess;
        let mut groups = vec![None; self.groups.len()];
        for (ids, kind) in [(solid, SolidKind::Box), (one_way, SolidKind::OneWay), (mask, SolidKind::Mask)] {
            for group in ids.iter().filter_map(|id| self.groups.get(id)) {
                groups[*group] = Some(kind);
            }
        }
        Roles { player: player.and_then(|id| self.boxes.get(&id).copied()), groups }
    }
}

impl RecordedGame {
    /// The file as it was read. Corrected roles are added as its last guess.
    pub fn to_file(&self) -> String {
        let (text, file) = (&self.recording.text, &self.recording.file);
        if self.roles == self.recording.guess {
            return text.clone();
        }
        let player = self.roles.player.map(|player| self.recording.boxes[player].id);
        let player = player.map(|id| if self.recording.version == 1 { id ^ ACTOR_IDS } else { id });
        let [solid, one_way, mask] = [SolidKind::Box, SolidKind::OneWay, SolidKind::Mask].map(|kind| {
            let groups = file.groups.iter().filter(|(_, index)| self.roles.groups[**index] == Some(kind));
            groups.map(|(id, _)| *id).collect()
        });
        let guess = Guess { player, solid, one_way, mask, notes: file.guess.notes.clone() };
        let line = serde_json::to_string(&GuessLine { guess }).expect("numbers and strings are valid JSON");
        let (read, rest) = text.split_at(text.split_inclusive('\n').take(file.lines_read).map(str::len).sum());
        format!("{}\n{line}\n{rest}", read.trim_end())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::my_game::recording::tests::{FIXTURE, open};

    #[test]
    fn a_saved_file_opens_with_its_corrections_wherever_it_was_cut_off() {
        // The file's numbers need not be the indices.
        let whole = FIXTURE.replacen(r#"{"actor":0,"#, "{\"actor\":7,\"name\":\"bat\"}\n{\"actor\":0,", 1);
        let in_the_middle = whole.len() / 2;
        for text in [&whole, whole.trim_end(), &whole[..in_the_middle], &whole.replace('\n', "\r\n\r\n")] {
            let recording = open(text).recording;
            for (player, kind) in [(Some(1), Some(SolidKind::OneWay)), (Some(1), Some(SolidKind::Mask)), (None, None)] {
                let game = RecordedGame::new(recording.clone(), Roles { player, groups: vec![kind] }).unwrap();
                let saved = open(&game.to_file());
                assert_eq!((&saved.roles, saved.notes()), (&game.roles, game.notes()));
                assert!(saved.track == game.track && saved.lines == game.lines);
            }
        }
        assert_eq!(open(FIXTURE).to_file(), FIXTURE);
    }
}
