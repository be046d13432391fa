//! A level that has been opened: what was made of its file, and the scene that it gives.

use std::path::PathBuf;
use std::sync::Arc;

use super::grid::GridChoice;
use super::layout::{Layout, SolidChoice};
use super::{Companions, listed, player, size};
use crate::base::Problem;
use crate::scene::{Legend, LegendEntry, Scene, Solidity, limits};

/// How the notes on these two guesses begin.
const SOLID_GUESS: &str = "Guessed to be solid";
const TILE_GUESS: &str = "Guessed that tiles are";

#[derive(Clone, Debug, PartialEq)]
pub struct Level {
    /// The legend as it was opened. The scene's own legend is the one that is corrected.
    pub legend: Vec<LegendEntry>,
    /// Sentences on what was guessed and what was skipped.
    pub notes: Vec<String>,
    /// The name and text of the level's file.
    pub source: Arc<(PathBuf, String)>,
    /// The tilesets and templates that were dropped or picked with the level.
    pub companions: Arc<Companions>,
    grids: GridChoice,
    /// The width of a tile as the level was opened, in pixels.
    tile_width: f64,
}

impl Level {
    /// The names of the grids in the level's file, in file order. There is a choice if there are two or more.
    pub fn grids(&self) -> &[String] {
        &self.grids.names
    }

    /// The name of the grid that was opened.
    pub fn grid(&self) -> Option<&str> {
        self.grids().get(self.grids.index).map(String::as_str)
    }

    /// The notes, without the guesses that have since been corrected.
    pub fn notes_beside<'a>(&'a self, legend: &Legend) -> impl Iterator<Item = &'a str> {
        let (has_new_kinds, has_new_tile) = (legend.entries() != self.legend, legend.tile().x != self.tile_width);
        let is_stale = move |note: &str| {
            (has_new_kinds && note.starts_with(SOLID_GUESS)) || (has_new_tile && note.starts_with(TILE_GUESS))
        };
        self.notes.iter().map(String::as_str).filter(move |note| !is_stale(note))
    }
}

/// `one_way` names codes or layers, which are one-way whatever `choice` says of them.
pub(super) fn assemble(
    source: Arc<(PathBuf, String)>,
    mut layout: Layout,
    choice: &SolidChoice,
    one_way: &[String],
) -> Result<(Scene, Level), Problem> {
    let mut kinds: Vec<Solidity> = choice.solid.iter().copied().map(Solidity::from_switch).collect();
    for entry in layout.named(one_way, Solidity::OneWay, "code or layer")? {
        kinds[entry] = Solidity::OneWay;
    }
    let pieces = std::mem::take(&mut layout.pieces);
    let legend = Legend::new(layout.tile, layout.entries.iter().cloned().zip(kinds), pieces);
    check_platform_count(&legend)?;
    let solid = legend.pieces().iter().filter(|piece| legend.kind_of(piece).makes_platforms());
    let platforms = solid.map(|piece| legend.platform(piece)).collect::<Result<_, _>>()?;
    let scene = player::scene_among(platforms, &layout)?;

    let guess = choice.reason.map(|reason| format!("{SOLID_GUESS}: {} ({reason}).", names(&legend, Solidity::Solid)));
    let notes = guess.into_iter().chain(layout.notes).collect();
    let level = Level {
        legend: legend.entries().to_vec(),
        notes,
        source,
        companions: Arc::new(layout.companions),
        grids: layout.grids,
        tile_width: layout.tile.x,
    };
    let about = summary(&legend, choice.reason.is_some());
    Ok((Scene { title: layout.title, about, legend: Some(legend), ..scene }, level))
}

pub(super) fn check_platform_count(legend: &Legend) -> Result<(), Problem> {
    let solid = legend.entries().iter().filter(|entry| entry.kind.makes_platforms());
    size::check("solid tiles", solid.map(|entry| entry.count).sum(), limits::PLATFORMS)
}

/// What a level's scene has as its `about`, until the user writes another.
pub(super) fn summary(legend: &Legend, is_a_guess: bool) -> String {
    let solid = format!("{}: {}.", if is_a_guess { SOLID_GUESS } else { "Solid" }, names(legend, Solidity::Solid));
    if legend.entries().iter().all(|entry| entry.kind != Solidity::OneWay) {
        return solid;
    }
    format!("{solid} One-way: {}.", names(legend, Solidity::OneWay))
}

/// Whether a scene's `about` says only what its legend does.
pub fn only_sums_up(about: &str, legend: &Legend) -> bool {
    [true, false].into_iter().any(|is_a_guess| about == summary(legend, is_a_guess))
}

fn names(legend: &Legend, kind: Solidity) -> String {
    listed(legend.entries().iter().filter(|entry| entry.kind == kind).map(|entry| entry.name.as_str()))
}
