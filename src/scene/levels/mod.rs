//! Opens a game's level, a grid of tiles, a list of boxes or a Tiled map, as a scene with a player in it.

mod boxes;
mod companions;
mod correction;
pub mod grid;
mod layout;
mod level;
mod meaning;
mod player;
mod size;
mod tiled;
mod tokens;

use std::path::Path;
use std::sync::Arc;

use crate::base::Problem;
use crate::base::text::one_line;
use crate::scene::Scene;
pub use companions::Companions;
pub use correction::Correction;
pub use level::{Level, only_sums_up};
pub use size::check_tile;

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Grid,
    Tiled,
}

/// What the user says about a level, in place of a guess.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LevelOptions {
    /// The width of a tile, in pixels.
    pub tile: Option<f64>,
    /// The solid codes, lists or layers.
    pub solid: Option<Vec<String>>,
    /// The solid layers of a Tiled map.
    pub layers: Option<Vec<String>>,
    /// The codes or layers that are solid only from above.
    pub one_way: Vec<String>,
    /// One of the grids in a source file.
    pub grid: Option<String>,
    /// Tilesets and templates that were dropped or picked with a Tiled map.
    pub companions: Companions,
    /// A recording's player and solids.
    pub player: Option<String>,
    pub solids: Vec<String>,
}

pub fn read(format: Format, name: &Path, text: String, options: &LevelOptions) -> Result<(Scene, Level), Problem> {
    let (mut layout, choice) = match format {
        Format::Grid => grid::read(&text, options)?,
        Format::Tiled => tiled::read(name, &text, options)?,
    };
    layout.title = name.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let awaits_companions = layout.awaits_companions;
    let (scene, level) = level::assemble(Arc::new((name.to_owned(), text)), layout, &choice, &options.one_way)?;
    if scene.platforms.is_empty() && !awaits_companions {
        let remedy = "Draw some tiles or rectangles, or choose a code or layer that has some.";
        return Err(Problem::new("nothing in this level is solid", remedy));
    }
    Ok((scene, level))
}

/// Names as a list, `1, 2 and 3`, cut short so that a sentence stays one.
fn listed<'a>(names: impl Iterator<Item = &'a str>) -> String {
    const MOST: usize = 6;
    let mut names: Vec<String> = names.map(|name| one_line(name, 40)).collect();
    if names.len() > MOST {
        let rest = names.drain(MOST - 1..).count();
        names.push(format!("{rest} more"));
    }
    match names.split_last() {
        None => "nothing".to_owned(),
        Some((only, [])) => only.clone(),
        Some((last, others)) => format!("{} and {last}", others.join(", ")),
    }
}

#[cfg(test)]
mod tests;
