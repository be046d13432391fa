//! Guesses which codes of a grid are solid.

use crate::scene::levels::layout::{Layout, Piece, PieceName, SolidChoice};
use crate::scene::levels::meaning::{self, Meaning};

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

/// Ground comes in rows and stacks, while coins, enemies and markers mostly stand alone.
fn by_shape(layout: &Layout, counts: &[usize], is_export: bool, is_full: bool) -> Option<SolidChoice> {
    let meanings: Vec<Meaning> = layout.entries.iter().map(|code| meaning::of(code)).collect();
    // The top left corner may be a wall, but most of a level is air.
    let air = (0..counts.len()).filter(|entry| is_full && meanings[*entry] != Meaning::Terrain);
    let air = air.max_by_key(|entry| counts[*entry]);
    let cell = |piece: &Piece| match piece.label {
        PieceName::Tile { row, column } if Some(piece.entry) != air => Some(((row, column), piece.entry)),
        _ => None,
    };
    // Already sorted, being in file order.
    let cells: Vec<_> = layout.pieces.iter().filter_map(cell).collect();
    let is_filled = |at: &(i64, i64)| cells.binary_search_by_key(at, |(at, _)| *at).is_ok();
    let mut joined = vec![0; counts.len()];
    for &((row, column), entry) in &cells {
        joined[entry] += usize::from([(row, column - 1), (row, column + 1), (row - 1, column)].iter().any(is_filled));
    }
    let scenery = if is_export { scenery(&cells, counts) } else { vec![false; counts.len()] };
    let is_solid = |entry: usize| match meanings[entry] {
        Meaning::Collision | Meaning::Terrain => true,
        Meaning::Passable | Meaning::Start => false,
        Meaning::Unknown => 2 * joined[entry] > counts[entry] && !scenery[entry],
    };
    SolidChoice::guess((0..counts.len()).map(is_solid), "the tiles that join up into ground, or are named like it")
}

/// A tileset has grass, rocks and pickups too. They stand on tiles that are bare elsewhere, and bear nothing.
fn scenery(cells: &[((i64, i64), usize)], counts: &[usize]) -> Vec<bool> {
    let entry_at = |at: (i64, i64)| cells.binary_search_by_key(&at, |(at, _)| *at).ok().map(|found| cells[found].1);
    let (mut bare, mut standing) = (vec![0; counts.len()], vec![0; counts.len()]);
    for &((row, column), entry) in cells {
        bare[entry] += usize::from(entry_at((row - 1, column)).is_none());
    }
    for &((row, column), entry) in cells {
        let is_surface = |below: usize| below != entry && 8 * bare[below] > counts[below];
        standing[entry] += usize::from(entry_at((row + 1, column)).is_some_and(is_surface));
    }
    // A code that is used only twice, in mid-air and touching nothing else, is more likely two pickups than a ledge.
    let has_more = counts.iter().any(|count| *count > 2);
    let mut is_floating_pair: Vec<bool> = counts.iter().map(|count| has_more && *count == 2).collect();
    for &((row, column), entry) in cells.iter().filter(|(_, entry)| counts[*entry] == 2) {
        let around = [(row, column - 1), (row, column + 1), (row - 1, column), (row + 1, column)];
        let is_on_last_row = cells.last().is_some_and(|((last, _), _)| *last == row);
        is_floating_pair[entry] &=
            !is_on_last_row && around.into_iter().filter_map(entry_at).all(|other| other == entry);
    }
    let stands_bare = |entry: usize| 5 * standing[entry].min(bare[entry]) >= 4 * counts[entry];
    (0..counts.len()).map(|entry| is_floating_pair[entry] || stands_bare(entry)).collect()
}
