//! A level that has been opened: its legend, and the scene that it gives.

use std::path::PathBuf;
use std::sync::Arc;

use super::layout::{Layout, SolidChoice};
use super::{listed, player};
use crate::scene::{Problem, Scene};

#[derive(Clone, Debug, PartialEq)]
pub struct Level {
    pub legend: Vec<LegendEntry>,
    /// Sentences on what was guessed and what was skipped.
    pub notes: Vec<String>,
    /// The name and text of its file.
    pub source: Arc<(PathBuf, String)>,
    pub(super) layout: Arc<Layout>,
    /// Why these entries are solid, while that is still a guess.
    pub(super) reason: Option<&'static str>,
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
    /// One switch for each entry of the legend.
    pub fn solid(&self) -> Vec<bool> {
        self.legend.iter().map(|entry| entry.solid).collect()
    }

    /// The scene and the level that the file gives with these entries solid.
    pub fn with_solid(&self, mut solid: Vec<bool>) -> Result<(Scene, Level), Problem> {
        solid.resize(self.legend.len(), false);
        assemble(Arc::clone(&self.source), Arc::clone(&self.layout), &SolidChoice::given(solid))
    }

    /// The same level alone, which is quick however large it is.
    #[cfg(any(test, target_family = "wasm"))]
    pub fn with_legend(&self, solid: &[bool]) -> Level {
        if solid == self.solid() {
            return self.clone();
        }
        Level { legend: self.layout.legend(solid), notes: self.layout.notes.clone(), reason: None, ..self.clone() }
    }
}

pub(super) fn assemble(
    source: Arc<(PathBuf, String)>,
    layout: Arc<Layout>,
    choice: &SolidChoice,
) -> Result<(Scene, Level), Problem> {
    let legend = layout.legend(&choice.solid);
    let mut scene = player::scene_among(layout.platforms(&choice.solid)?, &layout)?;
    let solid = listed(legend.iter().filter(|entry| entry.solid).map(|entry| entry.name.as_str()));
    scene.title.clone_from(&layout.title);
    scene.about = format!("{}: {solid}.", if choice.reason.is_some() { "Guessed to be solid" } else { "Solid" });
    let guess = choice.reason.map(|reason| format!("Guessed to be solid: {solid} ({reason})."));
    let notes = guess.into_iter().chain(layout.notes.iter().cloned()).collect();
    Ok((scene, Level { legend, notes, source, layout, reason: choice.reason }))
}
