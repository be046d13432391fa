//! The same game with another box chosen, and the same box in two recordings of one game.

use std::sync::Arc;

use super::{RecordedGame, Recording, Roles};
use crate::base::Problem;

impl RecordedGame {
    /// Any recording from before a fix has the same box chosen, if it has that box.
    pub fn with_roles(&self, roles: Roles) -> Result<RecordedGame, Problem> {
        let game = RecordedGame::new(Arc::clone(&self.recording), roles)?;
        let before = self.before.as_ref().map(|before| before.with_box_of(&game).map_or(Arc::clone(before), Arc::new));
        Ok(RecordedGame { before, ..game })
    }

    /// This game as the replay of one from before a fix, with that one's box chosen.
    pub fn after(&self, before: &RecordedGame) -> Result<RecordedGame, Problem> {
        let game = self.with_box_of(before).map_or_else(|| self.with_roles(self.roles.clone()), Ok)?;
        let before = RecordedGame::new(Arc::clone(&before.recording), before.roles.clone())?;
        Ok(RecordedGame { before: Some(Arc::new(before)), ..game })
    }

    /// Boxes are the same if they have the same name, and the same place among the boxes of that name.
    fn with_box_of(&self, other: &RecordedGame) -> Option<RecordedGame> {
        let name = &other.recording.boxes[other.chosen].name;
        let place = other.recording.boxes_named(name).iter().position(|index| *index == other.chosen)?;
        let same = *self.recording.boxes_named(name).get(place)?;
        RecordedGame::new(Arc::clone(&self.recording), self.recording.roles_for(same)).ok()
    }
}

impl Recording {
    /// In order of birth, and then from the top left.
    fn boxes_named(&self, name: &str) -> Vec<usize> {
        let birth = |index: usize| {
            let (frame, place) = *self.boxes[index].places.first().filter(|_| self.boxes[index].name == name)?;
            Some((frame, place?.min.y as i64, place?.min.x as i64, index))
        };
        let mut births: Vec<_> = (0..self.boxes.len()).filter_map(birth).collect();
        births.sort_unstable();
        births.into_iter().map(|(.., index)| index).collect()
    }
}
