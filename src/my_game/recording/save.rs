//! A recording's file, with the user's corrections to its casting.

use serde_json::{Value, json};

use super::RecordedGame;
use crate::my_game::track::SolidKind;

/// What it takes to add one more `guess` line to a file.
#[derive(Debug, Default, PartialEq)]
pub(super) struct GuessSlot {
    /// The lines that could be read. Nothing after them is.
    pub lines_read: usize,
    /// The file's own numbers, with the index of each.
    pub actors: Vec<(u64, usize)>,
    pub groups: Vec<(u64, usize)>,
    /// Those of the recorder's last guess.
    pub notes: Value,
}

impl RecordedGame {
    /// The file as it was read. A corrected casting is added as its last guess.
    pub fn to_file(&self) -> String {
        let (text, slot) = (&self.recording.text, &self.recording.guess_slot);
        if self.casting == self.recording.guess {
            return text.clone();
        }
        let player = slot.actors.iter().find(|(_, index)| Some(*index) == self.casting.player).map(|(id, _)| *id);
        let [solid, one_way, mask] = [SolidKind::Box, SolidKind::OneWay, SolidKind::Mask].map(|kind| {
            let groups = slot.groups.iter().filter(|(_, index)| self.casting.groups[*index] == Some(kind));
            groups.map(|(id, _)| *id).collect::<Vec<_>>()
        });
        let guess = json!({"player": player, "solid": solid, "one_way": one_way, "mask": mask, "notes": slot.notes});
        let (read, rest) = text.split_at(text.split_inclusive('\n').take(slot.lines_read).map(str::len).sum());
        format!("{}\n{{\"guess\":{guess}}}\n{rest}", read.trim_end())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::my_game::recording::Casting;
    use crate::my_game::recording::tests::{FIXTURE, open};

    #[test]
    fn a_saved_file_opens_with_its_corrections_wherever_it_was_cut_off() {
        // The file's numbers need not be the indices.
        let whole = FIXTURE.replacen(r#"{"actor":0,"#, "{\"actor\":7,\"name\":\"bat\"}\n{\"actor\":0,", 1);
        let in_the_middle = whole.len() / 2;
        for text in [&whole, whole.trim_end(), &whole[..in_the_middle], &whole.replace('\n', "\r\n\r\n")] {
            let recording = open(text).recording;
            for (player, kind) in [(Some(1), Some(SolidKind::OneWay)), (Some(1), Some(SolidKind::Mask)), (None, None)] {
                let game = RecordedGame::new(recording.clone(), Casting { player, groups: vec![kind] }).unwrap();
                let saved = open(&game.to_file());
                assert_eq!((&saved.casting, saved.notes()), (&game.casting, game.notes()));
                assert!(saved.track == game.track && saved.lines == game.lines);
            }
        }
        assert_eq!(open(FIXTURE).to_file(), FIXTURE);
    }
}
