//! Maps from the Tiled editor. Tilesets and templates are read where they can be found, and images never.

mod choose;
mod collision;
mod data;
mod element;
mod json;
mod layers;
mod library;
mod object;
mod object_layer;
mod tile_layer;
mod tileset;
mod tmx;

pub use data::without_flip_bits;
pub use library::is_tileset_or_template;

use std::path::Path;

use super::LevelOptions;
use super::companions::Finder;
use super::layout::{Layout, SolidChoice};
use crate::base::Problem;

/// The text says which format it is, since maps get renamed.
pub fn read(path: &Path, text: &str, options: &LevelOptions) -> Result<(Layout, SolidChoice), Problem> {
    let mut finder = Finder::new(path, &options.companions);
    let text = text.trim_start();
    let (mut layout, layers) = match text.chars().next() {
        Some('<') => layers::read(tmx::parse(text)?.root_element(), options.tile, &mut finder)?,
        Some('{') => layers::read(&json::parse(text)?, options.tile, &mut finder)?,
        _ => return Err(not_a_map("")),
    };
    layout.companions = finder.companions;
    let choice = match &options.layers {
        Some(names) => choose::named(names, &layout)?,
        None => choose::guess(&layout, &layers),
    };
    Ok((layout, choice))
}

/// `kind` is what the file calls itself.
fn not_a_map(kind: &str) -> Problem {
    if matches!(kind, "tileset" | "template") {
        return Problem::new(format!("this is a Tiled {kind}, not a map"), "Open the map that uses it.");
    }
    Problem::new("this is not a Tiled map", "Open a .tmx, .tmj or .json file that Tiled saved, or a CSV grid.")
}

fn damaged(what: impl Into<String>) -> Problem {
    Problem::new(what, "Open the map in Tiled and save it again.")
}
