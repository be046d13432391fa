//! Opens a game's level, a CSV tile grid or a Tiled map, as a scene with a player in it.

mod grid;
mod layout;
mod meaning;
mod player;
mod size;
mod tiled;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::scene::{self, Problem, Scene, SceneError};
use crate::text::one_line;
use layout::{Choice, Layout};

/// What the user says about a level, in place of a guess.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LevelOptions {
    /// The width of a tile, in pixels.
    pub tile: Option<f64>,
    /// The solid codes of a CSV grid.
    pub solid: Option<Vec<String>>,
    /// The solid layers of a Tiled map.
    pub layers: Option<Vec<String>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Opened {
    pub scene: Scene,
    /// `None` for a scene file or a preset.
    pub level: Option<Level>,
    /// The file it came from, if any.
    pub path: Option<PathBuf>,
}

impl From<Scene> for Opened {
    fn from(scene: Scene) -> Opened {
        Opened { scene, level: None, path: None }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Level {
    pub legend: Vec<LegendEntry>,
    /// Sentences on what was guessed and what was skipped.
    pub notes: Vec<String>,
    layout: Arc<Layout>,
}

/// A code of a CSV grid, or a layer of a Tiled map.
#[derive(Clone, Debug, PartialEq)]
pub struct LegendEntry {
    pub name: String,
    /// Its tiles or rectangles.
    pub count: usize,
    pub solid: bool,
}

impl Level {
    /// The level with one legend entry switched between solid and not, and the player placed afresh.
    pub fn toggled(&self, entry: usize) -> Result<Opened, Problem> {
        let mut solid: Vec<bool> = self.legend.iter().map(|entry| entry.solid).collect();
        let switch =
            solid.get_mut(entry).ok_or_else(|| Problem::new("the legend has no such entry", "Pick one it lists."))?;
        *switch = !*switch;
        assemble(Arc::clone(&self.layout), &Choice::given(solid))
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Scene,
    Grid,
    Tiled,
}

/// A level, known by its extension; otherwise a scene file or a preset.
pub fn open(name: &Path, options: &LevelOptions) -> Result<Opened, SceneError> {
    let blame = |problem: Problem| problem.within(&name.to_string_lossy());
    let kind = match name.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
        "csv" | "tsv" => Kind::Grid,
        // Tilesets are read only to say that they are not maps.
        "tmx" | "tmj" | "json" | "tsx" | "tsj" => Kind::Tiled,
        _ => Kind::Scene,
    };
    check_options(kind, options).map_err(blame)?;
    let path = name.is_file().then(|| name.to_owned());
    let read = match kind {
        Kind::Scene => return Ok(Opened { path, ..scene::load(name)?.into() }),
        Kind::Grid => grid::read,
        Kind::Tiled => tiled::read,
    };
    let text = scene::read_text(name).map_err(blame)?;
    if text.trim().is_empty() {
        return Err(blame(Problem::new("the file is empty", "Check that the level was saved.")));
    }
    let (mut layout, choice) = read(&text, options).map_err(blame)?;
    layout.title = name.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let opened = assemble(Arc::new(layout), &choice).map_err(blame)?;
    if opened.scene.platforms.is_empty() {
        let remedy = "Draw some tiles or rectangles, or choose a code or layer that has some.";
        return Err(blame(Problem::new("nothing in this level is solid", remedy)));
    }
    Ok(Opened { path, ..opened })
}

fn check_options(kind: Kind, options: &LevelOptions) -> Result<(), Problem> {
    let (what, remedy) = match kind {
        Kind::Scene if *options != LevelOptions::default() => (
            "`--tile`, `--solid` and `--layer` are for level files, and this is not one",
            "Leave them out, or name a .csv, .tmx, .tmj or .json level.",
        ),
        Kind::Grid if options.layers.is_some() => {
            ("`--layer` is for Tiled maps, and a CSV grid has no layers", "Name the solid codes with `--solid`.")
        }
        Kind::Tiled if options.solid.is_some() => {
            ("`--solid` is for CSV grids, and this is a Tiled map", "Name the solid layers with `--layer`.")
        }
        _ => return options.tile.map_or(Ok(()), |tile| size::check_tile("--tile", tile)),
    };
    Err(Problem::new(what, remedy))
}

fn assemble(layout: Arc<Layout>, choice: &Choice) -> Result<Opened, Problem> {
    let legend = layout.legend(&choice.solid);
    let mut scene = player::scene_among(layout.platforms(&choice.solid)?, &layout)?;
    let solid = listed(legend.iter().filter(|entry| entry.solid).map(|entry| entry.name.as_str()));
    scene.title.clone_from(&layout.title);
    scene.about = format!("{}: {solid}.", if choice.reason.is_some() { "Guessed to be solid" } else { "Solid" });
    let guess = choice.reason.map(|reason| format!("Guessed to be solid: {solid} ({reason})."));
    let notes = guess.into_iter().chain(layout.notes.iter().cloned()).collect();
    Ok(Opened { scene, level: Some(Level { legend, notes, layout }), path: None })
}

/// `1, 2 and 3`, cut short so that a sentence stays one.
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
