//! Guesses what the characters of an ASCII map stand for.

use super::cells::CodeGrid;
use super::guess::Tiles;
use crate::scene::levels::layout::{Layout, SolidChoice};

/// Walls, blocks, bricks and platforms.
const GROUND: &str = "#Xx=WB1█▓■";
/// The player, coins, enemies, keys, flags, lava, ladders, spikes and water. Any may be the ground where none of the above is.
const PASSABLE: &str = "@CcEeKkFLHSso*$^~!vO+";
/// Marks of the start, the surest first.
const STARTS: [&str; 5] = ["P", "@", "p", "S", "s"];

fn is_among(list: &str, code: &str) -> bool {
    code.chars().count() == 1 && list.contains(code)
}

/// The character that fills the sky, in a map that uses neither a space, `.` nor `0` for it.
pub fn air(cells: &CodeGrid, counts: &[usize]) -> Option<usize> {
    let all: usize = counts.iter().sum();
    let is_usual = |id: &usize| ["", ".", "0"].contains(&cells.codes[*id].as_str());
    let usual: usize = (0..counts.len()).filter(is_usual).map(|id| counts[id]).sum();
    let could_be_air = |id: &usize| {
        let code = &cells.codes[*id];
        !is_usual(id) && !is_among(GROUND, code) && code.parse::<u8>().is_err()
    };
    let commonest = (0..counts.len()).filter(could_be_air).max_by_key(|id| counts[*id]);
    commonest.filter(|id| usual == 0 && 4 * counts[*id] >= all && counts[*id] < all)
}

/// The entry that marks where the player starts.
pub fn start(layout: &Layout, solid: &[bool]) -> Option<usize> {
    let counts = layout.counts();
    STARTS.iter().find_map(|mark| {
        let entry = layout.entries.iter().position(|code| code == mark)?;
        // Several of `S` are spikes or stars, but several of `P` are still players.
        (!solid[entry] && (counts[entry] == 1 || !mark.eq_ignore_ascii_case("s"))).then_some(entry)
    })
}

pub fn solid_codes(layout: &Layout) -> Option<SolidChoice> {
    let counts = layout.counts();
    let joined = joined(layout);
    let has_ground = layout.entries.iter().any(|code| is_among(GROUND, code));
    let uses_a_to_d = ["a", "b"].iter().all(|letter| layout.entries.iter().any(|code| code == letter));
    let is_solid = |(entry, code): (usize, &String)| {
        let is_joined = counts[entry] > 1 && 2 * joined[entry] > counts[entry];
        if is_among("abcd", code) && uses_a_to_d {
            true
        } else if is_among(PASSABLE, code) {
            is_joined && !has_ground && 3 * counts[entry] >= layout.pieces.len()
        } else {
            is_joined
                || is_among(GROUND, code)
                || is_among("234", code) && layout.entries.iter().any(|code| code == "1")
        }
    };
    SolidChoice::guess(
        layout.entries.iter().enumerate().map(is_solid),
        "the usual signs for ground, and those that join up",
    )
}

/// For each entry, its tiles that touch another of their kind or lie within a row of others.
fn joined(layout: &Layout) -> Vec<usize> {
    let tiles = Tiles::of(layout, None);
    let mut joined = vec![0; layout.entries.len()];
    for &(cell, entry) in &tiles.0 {
        let around = tiles.around(cell);
        joined[entry] += usize::from(around.contains(&Some(entry)) || around[0].is_some() && around[1].is_some());
    }
    joined
}
