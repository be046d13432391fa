//! How large a level may be. docs/formats.md lists these for users.

use crate::base::Problem;
use crate::base::text::thousands;
use crate::scene::limits;

/// Cells in all layers, empty ones too. Most of a level is air, so it may have far more of
/// these than platforms.
pub const CELLS: usize = 32 * limits::PLATFORMS;
/// Tiles and rectangles, solid or not.
pub const PIECES: usize = limits::TILES;
/// Attributes in all the tags of an XML map.
pub const ATTRIBUTES: usize = 6 * PIECES;
/// Different codes, or layers.
pub const ENTRIES: usize = limits::CODES;
/// Tilesets and templates in files of their own.
pub const COMPANIONS: usize = 500;
/// Bytes in all tilesets and templates together.
pub const COMPANION_BYTES: usize = 16 << 20;
/// The widths and heights that a tile may have, in pixels.
const TILE: std::ops::RangeInclusive<f64> = 1.0..=10_000.0;

pub fn check(things: &str, amount: usize, most: usize) -> Result<(), Problem> {
    let remedy = "Cut it down to the part that you want to study.";
    limits::check_amount(amount, most, format_args!("the level has more {things}"), remedy)
}

pub fn check_tile(key: &str, size: f64) -> Result<(), Problem> {
    if TILE.contains(&size) {
        return Ok(());
    }
    Err(Problem::new(
        format!("`{key}` is not a size that a tile can have"),
        format!("Use a number of pixels from {} to {}.", TILE.start(), thousands(*TILE.end() as u64)),
    ))
}
