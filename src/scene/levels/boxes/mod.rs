//! Levels that are lists of boxes in source code: `pygame.Rect(…)`, `new Platform(…)`, tuples and the like.

mod numbers;
mod outline;
mod shape;
#[cfg(test)]
mod tests;

use super::layout::{Layout, SolidChoice};
use super::meaning::{self, Meaning};
use super::player::USUAL_TILE;
use super::tokens::SourceCode;
use super::{LevelOptions, grid, listed};
use crate::base::Problem;
use crate::base::geometry::{Aabb, DVec2};
use crate::scene::{Piece, PieceName};
use crate::script::MOST_SOURCE;
use outline::{Holder, Outline};
use shape::Shapes;

/// Makers that say nothing about what a box is for.
const PLAIN_MAKERS: [&str; 5] = ["", "Rect", "FRect", "Rectangle", "Sprite"];
/// What a list is called that the file gives no name, such as one that a function returns.
const NAMELESS: &str = "boxes";
/// The largest number in a colour, which has four numbers too.
const BRIGHTEST: f64 = 255.0;

struct SourceBox {
    line: usize,
    /// That of the box's list, or else of its class or its variable.
    name: String,
    /// Which filling of its list the box belongs to. `None` for a box that is in no list.
    filling: Option<usize>,
    meaning: Meaning,
    is_bare_numbers: bool,
    /// `None` if only running the program would tell.
    bounds: Option<Aabb>,
    reading: &'static str,
}

pub struct BoxLists(Vec<SourceBox>);

impl BoxLists {
    /// `None` unless some of the boxes could be what a player stands on.
    pub fn find(code: &SourceCode) -> Option<BoxLists> {
        if code.text().len() > MOST_SOURCE || !code.text().contains(['(', '[', '{']) {
            return None;
        }
        let outline = Outline::new(code);
        let shapes = Shapes::new(&outline);
        let made: Vec<_> = outline.groups.iter().filter_map(|group| Some((group, shapes.of(group)?))).collect();
        let values = numbers::evaluate(&outline, made.iter().flat_map(|(_, shape)| shape.numbers.clone()));
        let mut boxes = Vec::new();
        for ((group, shape), values) in made.into_iter().zip(values.chunks(4)) {
            let Holder { name: holder, filling } = outline.holder_of(group);
            let bounds = values.iter().copied().collect::<Option<Vec<f64>>>().map(|values| shape.bounds(&values));
            if bounds.is_some_and(|bounds| bounds.size().min_element() <= 0.0) {
                continue;
            }
            let class = if PLAIN_MAKERS.contains(&group.maker) { "" } else { group.maker };
            let (meaning, _) = meaning::of_name_and_class(holder, class);
            let name = if (filling.is_none() && meaning != Meaning::Start) || holder.is_empty() { class } else { "" };
            let name = [name, holder, NAMELESS].into_iter().find(|name| !name.is_empty()).unwrap_or_default();
            boxes.push(SourceBox {
                line: group.line,
                name: name.trim_end_matches(|last: char| last.is_ascii_digit() || last == '_').to_owned(),
                filling,
                meaning,
                is_bare_numbers: group.maker.is_empty(),
                bounds,
                reading: shape.reading,
            });
        }
        let lists = BoxLists(boxes);
        lists.names().into_iter().any(|name| lists.could_be_ground(name)).then_some(lists)
    }

    fn named<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a SourceBox> {
        self.0.iter().filter(move |found| found.name == name && found.bounds.is_some())
    }

    /// In file order.
    fn names(&self) -> Vec<&str> {
        let mut names = Vec::new();
        for found in self.0.iter().filter(|found| found.bounds.is_some()) {
            if !names.contains(&found.name.as_str()) && names.len() < super::size::ENTRIES {
                names.push(found.name.as_str());
            }
        }
        names
    }

    fn is_named_as_ground(&self, name: &str) -> bool {
        self.named(name).any(|found| matches!(found.meaning, Meaning::Terrain | Meaning::Collision))
    }

    fn could_be_ground(&self, name: &str) -> bool {
        let is_no_colour = |found: &SourceBox| {
            !found.is_bare_numbers || found.bounds.is_some_and(|b| b.min.max(b.size()).max_element() > BRIGHTEST)
        };
        let listed = || self.named(name).filter(|found| found.filling.is_some() && found.meaning == Meaning::Unknown);
        let is_picture =
            ["col", "frame", "sheet", "image", "button"].iter().any(|word| name.to_lowercase().contains(word));
        let is_list = listed().count() >= 2 && listed().any(is_no_colour) && !is_picture;
        is_list || (self.is_named_as_ground(name) && self.named(name).any(is_no_colour))
    }

    /// The fillings of a list, which are taken for the game's levels.
    fn fillings(&self, name: &str) -> Vec<usize> {
        let mut fillings: Vec<usize> = self.named(name).filter_map(|found| found.filling).collect();
        fillings.sort_unstable();
        fillings.dedup();
        fillings
    }

    pub fn read(&self, options: &LevelOptions) -> Result<(Layout, SolidChoice), Problem> {
        let names = self.names();
        let grounds = names.iter().filter(|name| self.could_be_ground(name));
        let main = grounds.rev().max_by_key(|name| self.fillings(name).len()).copied().unwrap_or_default();
        let offers = vec![(main, 1); self.fillings(main).len().max(1)];
        let grids = grid::choose(&offers, options.grid.as_deref())?;
        let tile = DVec2::splat(options.tile.unwrap_or(USUAL_TILE));
        let mut layout = Layout { tile, notes: grids.note().into_iter().collect(), ..Layout::default() };

        // A list that is filled once serves every level.
        let chosen = |name: &str| match self.fillings(name)[..] {
            [only] => Some(only),
            ref several => several.get(grids.index).copied(),
        };
        let chosen: Vec<Option<usize>> = names.iter().map(|name| chosen(name)).collect();
        for found in &self.0 {
            let (Some(bounds), Some(place)) = (found.bounds, names.iter().position(|name| *name == found.name)) else {
                continue;
            };
            if found.meaning == Meaning::Start && layout.start.is_none() {
                (layout.start, layout.body) = (Some(bounds.center()), Some(bounds.size()));
            } else if found.filling.is_none() || found.filling == chosen[place] {
                let entry = layout.entries.iter().position(|name| *name == found.name).unwrap_or_else(|| {
                    layout.entries.push(found.name.clone());
                    layout.entries.len() - 1
                });
                let label = PieceName::Object(format!("{}_{}", found.name, layout.pieces.len() + 1).into());
                layout.top = layout.top.min(bounds.min.y - 4.0 * tile.y);
                layout.add(Piece { entry, label, bounds })?;
            }
        }
        layout.grids = grids;
        layout.notes.extend(self.named(main).next().map(|found| format!("Read each box as {}.", found.reading)));
        layout.notes.extend(self.skipped());

        let guess = |is_solid: fn(&BoxLists, &str) -> bool, reason| {
            SolidChoice::guess(layout.entries.iter().map(|name| is_solid(self, name)), reason)
        };
        let guessed = guess(BoxLists::is_named_as_ground, "named like ground")
            .or_else(|| guess(|lists, name| name != NAMELESS && lists.could_be_ground(name), "lists of boxes"))
            .or_else(|| guess(BoxLists::could_be_ground, "lists of boxes"));
        let choice = match (&options.solid, guessed) {
            (Some(names), _) => layout.named_solid(names, "list")?,
            (None, guessed) => guessed.ok_or_else(grid::no_grid)?,
        };
        Ok((layout, choice))
    }

    /// The note on the boxes of lists that are made as the program runs.
    fn skipped(&self) -> Option<String> {
        let is_skipped = |found: &&SourceBox| {
            let is_ground = matches!(found.meaning, Meaning::Terrain | Meaning::Collision);
            found.bounds.is_none() && found.filling.is_some() && (is_ground || self.could_be_ground(&found.name))
        };
        let lines: Vec<String> =
            self.0.iter().filter(is_skipped).take(100).map(|found| found.line.to_string()).collect();
        let (noun, all) = (if lines.len() > 1 { "lines" } else { "line" }, listed(lines.iter().map(String::as_str)));
        (!lines.is_empty())
            .then(|| format!("Skipped the boxes on {noun} {all}, whose numbers are not constants of this file."))
    }
}
