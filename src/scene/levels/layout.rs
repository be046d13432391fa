//! A level as read from either kind of file, before anything is called solid.

use super::{Companions, size};
use crate::base::Problem;
use crate::base::geometry::{Aabb, DVec2};
pub use crate::scene::{Piece, PieceName};

#[derive(Debug, Default, PartialEq)]
pub struct Layout {
    pub title: String,
    /// The size of a cell, in pixels.
    pub tile: DVec2,
    /// The names of the codes or layers.
    pub entries: Vec<String>,
    /// Other names for each layer: its own without the path, its class, and its groups'. Codes have none.
    pub aliases: Vec<Vec<String>>,
    /// In file order, which is the order in which the student's game tests them.
    pub pieces: Vec<Piece>,
    /// The level's upper edge.
    pub top: f64,
    /// Where the file marks the player.
    pub start: Option<DVec2>,
    pub notes: Vec<String>,
    pub companions: Companions,
    /// Something was skipped for want of a tileset or template, which may yet be dropped.
    pub awaits_companions: bool,
    /// The names of all the grids in a source file, in file order.
    pub grids: Vec<String>,
    /// Which of them this is.
    pub grid: Option<String>,
}

/// Which entries are solid.
pub struct SolidChoice {
    pub solid: Vec<bool>,
    /// Why, if it is a guess.
    pub reason: Option<&'static str>,
}

impl SolidChoice {
    pub fn given(solid: Vec<bool>) -> SolidChoice {
        SolidChoice { solid, reason: None }
    }

    /// `None` if the guess leaves nothing solid, so that the next one can be tried.
    pub fn guess(solid: impl Iterator<Item = bool>, reason: &'static str) -> Option<SolidChoice> {
        let solid: Vec<bool> = solid.collect();
        solid.contains(&true).then_some(SolidChoice { solid, reason: Some(reason) })
    }
}

impl Layout {
    pub fn add(&mut self, piece: Piece) -> Result<(), Problem> {
        self.pieces.push(piece);
        size::check("tiles", self.pieces.len(), size::PIECES)
    }

    pub fn add_tile(&mut self, entry: usize, row: i64, column: i64, offset: DVec2) -> Result<(), Problem> {
        let corner = offset + DVec2::new(column as f64, row as f64) * self.tile;
        self.add(Piece { entry, label: PieceName::Tile { row, column }, bounds: Aabb::from_corner(corner, self.tile) })
    }

    fn names_of(&self, entry: usize) -> impl Iterator<Item = &str> {
        let aliases = self.aliases.get(entry).into_iter().flatten();
        [&self.entries[entry]].into_iter().chain(aliases).map(String::as_str)
    }

    /// Case counts only where it tells entries apart.
    pub fn entries_named(&self, name: &str) -> Vec<usize> {
        let matching = |matches: &dyn Fn(&str) -> bool| -> Vec<usize> {
            (0..self.entries.len()).filter(|entry| self.names_of(*entry).any(matches)).collect()
        };
        let exact = matching(&|known| known == name);
        if exact.is_empty() { matching(&|known| known.to_lowercase() == name.to_lowercase()) } else { exact }
    }

    /// `what` is the kind of entry that was asked for.
    pub fn unknown_entry(&self, what: &str, name: &str) -> Problem {
        let mut known: Vec<&str> = (0..self.entries.len()).flat_map(|entry| self.names_of(entry)).collect();
        known.sort_unstable();
        known.dedup();
        Problem::unknown(what, name, known.into_iter())
    }

    /// The number of pieces that each entry has.
    pub fn counts(&self) -> Vec<usize> {
        let mut counts = vec![0; self.entries.len()];
        for piece in &self.pieces {
            counts[piece.entry] += 1;
        }
        counts
    }
}
