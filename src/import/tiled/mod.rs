//! Maps from the Tiled editor. Only the map is read, never its tilesets or images.

mod choose;
mod data;
mod element;
mod json;
mod layers;
mod object;
mod tmx;

pub use data::without_flip_bits;

use super::LevelOptions;
use super::layout::{Layout, SolidChoice};
use crate::scene::Problem;

/// The text says which format it is, since maps get renamed.
pub fn read(text: &str, options: &LevelOptions) -> Result<(Layout, SolidChoice), Problem> {
    let text = text.trim_start();
    let (layout, layers) = match text.chars().next() {
        Some('<') => layers::read(tmx::parse(text)?.root_element(), options.tile)?,
        Some('{') => layers::read(&json::parse(text)?, options.tile)?,
        _ => return Err(not_a_map("")),
    };
    let choice = match &options.layers {
        Some(names) => choose::named(names, &layout, &layers)?,
        None => choose::guess(&layout, &layers),
    };
    Ok((layout, choice))
}

/// `kind` is what the file calls itself.
fn not_a_map(kind: &str) -> Problem {
    if kind == "tileset" {
        return Problem::new("this is a Tiled tileset, not a map", "Open the map that uses it.");
    }
    Problem::new("this is not a Tiled map", "Open a .tmx, .tmj or .json file that Tiled saved, or a CSV grid.")
}

fn damaged(what: impl Into<String>) -> Problem {
    Problem::new(what, "Open the map in Tiled and save it again.")
}
