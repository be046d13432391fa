//! Guesses which codes of a grid are solid.

use crate::scene::levels::layout::{Layout, SolidChoice};
use crate::scene::levels::meaning::{self, Meaning};

/// Each tile's row and column with its entry, in file order, which is also sorted order.
pub struct Tiles(pub Vec<((i64, i64), usize)>);

impl Tiles {
    pub fn of(layout: &Layout, air: Option<usize>) -> Tiles {
        let pieces = layout.pieces.iter().filter(|piece| Some(piece.entry) != air);
        Tiles(pieces.filter_map(|piece| Some((piece.cell()?, piece.entry))).collect())
    }

    /// The entries to the left of a cell, to its right, above it and below it.
    pub fn around(&self, (row, column): (i64, i64)) -> [Option<usize>; 4] {
        [(row, column - 1), (row, column + 1), (row - 1, column), (row + 1, column)].map(|cell| self.at(cell))
    }

    fn at(&self, cell: (i64, i64)) -> Option<usize> {
        self.0.binary_search_by_key(&cell, |(at, _)| *at).ok().map(|found| self.0[found].1)
    }
}

/// `is_export`: -1 is the empty code. `is_full`: no cell is empty, so some other code must be air.
pub fn solid_codes(layout: &Layout, is_export: bool, is_full: bool) -> SolidChoice {
    let counts = layout.counts();
    let by_scheme = || {
        if is_export {
            return None;
        }
        usual_scheme(layout, &counts, "1234", "the usual scheme, where 1 to 4 are solid")
            .or_else(|| usual_scheme(layout, &counts, "abcdABCD", "the usual letters, where a to d are solid"))
    };
    by_scheme()
        .or_else(|| by_shape(layout, &counts, is_export, is_full))
        .unwrap_or_else(|| SolidChoice { solid: vec![true; counts.len()], reason: Some("every tile") })
}

/// The scheme fits if its codes are a good share of the tiles, or the only others are its coin and enemy.
fn usual_scheme(layout: &Layout, counts: &[usize], solid: &str, reason: &'static str) -> Option<SolidChoice> {
    let is_solid = |code: &String| code.len() == 1 && solid.contains(code.as_str());
    let codes = || layout.entries.iter();
    let tiles: usize = codes().zip(counts).filter(|(code, _)| is_solid(code)).map(|(_, count)| count).sum();
    let fits = 3 * tiles >= layout.pieces.len() || codes().all(|code| is_solid(code) || code == "5" || code == "6");
    SolidChoice::guess(codes().map(is_solid), reason).filter(|_| fits)
}

/// Guesses by shape: ground comes in rows and stacks, while coins, enemies and markers mostly stand alone.
fn by_shape(layout: &Layout, counts: &[usize], is_export: bool, is_full: bool) -> Option<SolidChoice> {
    let meanings: Vec<Meaning> = layout.entries.iter().map(|code| meaning::of(code)).collect();
    // The top left corner may be a wall, but most of a level is air.
    let air = (0..counts.len()).filter(|entry| is_full && meanings[*entry] != Meaning::Terrain);
    let air = air.max_by_key(|entry| counts[*entry]);
    let tiles = Tiles::of(layout, air);
    let mut joined = vec![0; counts.len()];
    for &((row, column), entry) in &tiles.0 {
        let beside_or_above = [(row, column - 1), (row, column + 1), (row - 1, column)];
        joined[entry] += usize::from(beside_or_above.into_iter().any(|cell| tiles.at(cell).is_some()));
    }
    let scenery = if is_export { scenery(&tiles, counts) } else { vec![false; counts.len()] };
    let is_solid = |entry: usize| match meanings[entry] {
        Meaning::Collision | Meaning::Terrain => true,
        Meaning::Passable | Meaning::Start => false,
        Meaning::Unknown => 2 * joined[entry] > counts[entry] && !scenery[entry],
    };
    SolidChoice::guess((0..counts.len()).map(is_solid), "the tiles that join up into ground, or are named like it")
}

/// A tileset has grass, rocks and pickups too. They stand on tiles that are bare elsewhere, and bear nothing.
fn scenery(tiles: &Tiles, counts: &[usize]) -> Vec<bool> {
    let (mut bare, mut standing) = (vec![0; counts.len()], vec![0; counts.len()]);
    for &((row, column), entry) in &tiles.0 {
        bare[entry] += usize::from(tiles.at((row - 1, column)).is_none());
    }
    for &((row, column), entry) in &tiles.0 {
        let is_surface = |below: usize| below != entry && 8 * bare[below] > counts[below];
        standing[entry] += usize::from(tiles.at((row + 1, column)).is_some_and(is_surface));
    }
    // A code that is used only twice, in mid-air and touching nothing else, is more likely two pickups than a ledge.
    let has_more = counts.iter().any(|count| *count > 2);
    let mut is_floating_pair: Vec<bool> = counts.iter().map(|count| has_more && *count == 2).collect();
    for &((row, column), entry) in tiles.0.iter().filter(|(_, entry)| counts[*entry] == 2) {
        let is_on_last_row = tiles.0.last().is_some_and(|((last, _), _)| *last == row);
        is_floating_pair[entry] &=
            !is_on_last_row && tiles.around((row, column)).into_iter().flatten().all(|other| other == entry);
    }
    let stands_bare = |entry: usize| 5 * standing[entry].min(bare[entry]) >= 4 * counts[entry];
    (0..counts.len()).map(|entry| is_floating_pair[entry] || stands_bare(entry)).collect()
}
