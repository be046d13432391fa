//! A level as read from either kind of file, before anything is called solid.

use super::grid::GridChoice;
use super::{Companions, listed, size};
use crate::base::Problem;
use crate::base::geometry::DVec2;
use crate::scene::{Piece, Solidity};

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
    /// The player's width and height, if the file gives them.
    pub body: Option<DVec2>,
    pub notes: Vec<String>,
    pub companions: Companions,
    /// Something was skipped for want of a tileset or template, which may yet be dropped.
    pub awaits_companions: bool,
    pub grids: GridChoice,
}

/// Which entries are solid.
pub struct SolidChoice {
    pub solid: Vec<bool>,
    /// The reason for the choice, if it is a guess.
    pub reason: Option<&'static str>,
}

impl SolidChoice {
    /// A guessed choice, or `None` if it leaves nothing solid, so that the next guess can be tried.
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

    fn names_of(&self, entry: usize) -> impl Iterator<Item = &str> {
        let aliases = self.aliases.get(entry).into_iter().flatten();
        [&self.entries[entry]].into_iter().chain(aliases).map(String::as_str)
    }

    /// The entries with this name. Case counts only where it tells entries apart.
    fn entries_named(&self, name: &str) -> Vec<usize> {
        let matching = |matches: &dyn Fn(&str) -> bool| -> Vec<usize> {
            (0..self.entries.len()).filter(|entry| self.names_of(*entry).any(matches)).collect()
        };
        let exact = matching(&|known| known == name);
        if exact.is_empty() { matching(&|known| known.to_lowercase() == name.to_lowercase()) } else { exact }
    }

    /// The entries that the user named as being of this `kind`. `noun` is what an error calls an entry.
    pub fn named(&mut self, names: &[String], kind: Solidity, noun: &str) -> Result<Vec<usize>, Problem> {
        let names = names.iter().map(|name| name.trim()).filter(|name| !name.is_empty());
        let entries: Vec<usize> = names.clone().flat_map(|name| self.entries_named(name)).collect();
        let absent: Vec<&str> = names.filter(|name| self.entries_named(name).is_empty()).collect();
        // One list of numbers serves all of a game's levels, though a level may not use them all.
        let leaves_nothing_solid = kind == Solidity::Solid && entries.is_empty();
        let mistaken = absent.iter().find(|name| name.parse::<i64>().is_err() || leaves_nothing_solid);
        if let Some(name) = mistaken.filter(|_| !self.entries.is_empty()) {
            let mut known: Vec<&str> = (0..self.entries.len()).flat_map(|entry| self.names_of(entry)).collect();
            known.sort_unstable_by_key(|name| listing_order(name));
            known.dedup();
            return Err(Problem::unknown(noun, name, known.into_iter()));
        }
        if !absent.is_empty() {
            let absent = listed(absent.into_iter());
            self.notes.push(format!("Named as {}, but not in this level: {absent}.", kind.words()));
        }
        Ok(entries)
    }

    pub fn named_solid(&mut self, names: &[String], noun: &str) -> Result<SolidChoice, Problem> {
        let named = self.named(names, Solidity::Solid, noun)?;
        Ok(SolidChoice { solid: (0..self.entries.len()).map(|entry| named.contains(&entry)).collect(), reason: None })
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

/// Numbers come first, by their value, and then names.
pub fn listing_order(name: &str) -> (i64, &str) {
    (name.parse().unwrap_or(i64::MAX), name)
}
