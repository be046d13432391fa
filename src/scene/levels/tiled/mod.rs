//! Maps from the Tiled editor. Tilesets and templates are read where they can be found, and images never.

mod collision;
mod data;
mod document;
mod element;
mod guess;
mod layers;
mod library;
mod object;
mod object_layer;
mod tile_layer;
mod tileset;

pub use data::without_flip_bits;
pub use library::is_tileset_or_template;

use std::path::Path;

use super::LevelOptions;
use super::companions::Finder;
use super::layout::{Layout, SolidChoice};
use crate::base::Problem;
use document::TiledFile;

pub fn read(path: &Path, text: &str, options: &LevelOptions) -> Result<(Layout, SolidChoice), Problem> {
    let file = TiledFile::parse(text)?;
    if file.kind() != "map" {
        return Err(not_a_map(file.kind()));
    }
    let (mut layout, layers) = layers::read(file.root(), options.tile, Finder::new(path, &options.companions))?;
    let names: Vec<String> = options.layers.iter().chain(&options.solid).flatten().cloned().collect();
    let choice =
        if names.is_empty() { guess::solid_layers(&layout, &layers) } else { layout.named_solid(&names, "layer")? };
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
