//! Where a platform went in a recorded game. A scene file does not hold this.

use crate::base::geometry::{Aabb, DVec2};

#[derive(Debug, PartialEq)]
pub struct Course {
    /// The platform's box from each of these frames on, measured from its own corner. `None` while it is gone.
    places: Vec<(u32, Option<Aabb>)>,
    /// Whether the platform moves, or only comes and goes.
    moves: bool,
}

impl Course {
    /// `places` are in rising order of frame, and `home` is the platform's own box.
    pub fn new(home: Aabb, places: impl Iterator<Item = (u32, Option<Aabb>)> + Clone) -> Course {
        Course {
            moves: places.clone().any(|(_, place)| place.is_some_and(|place| place != home)),
            places: places.map(|(frame, place)| (frame, place.map(|place| place.moved(-home.min)))).collect(),
        }
    }

    pub fn moves(&self) -> bool {
        self.moves
    }

    /// The box at the end of a frame, for a platform whose own corner is `corner`. It stays put after the last frame.
    pub fn at(&self, frame: u32, corner: DVec2) -> Option<Aabb> {
        let later = self.places.partition_point(|(from, _)| *from <= frame);
        Some(self.places[..later].last()?.1?.moved(corner))
    }
}
