//! Gathers the rectangles of an object layer.

use std::collections::BTreeMap;

use super::element::Element;
use super::layers::{LayerReader, MapLayer};
use super::object::{Object, Unusable};
use crate::base::Problem;
use crate::base::text::count;
use crate::scene::PieceName;
use crate::scene::levels::listed;
use crate::scene::levels::meaning::Meaning;

impl LayerReader {
    pub fn objects(&mut self, element: Element<'_>, layer: &MapLayer) -> Result<(), Problem> {
        let own_entry = self.new_entry(layer.clone())?;
        let (mut apart, mut skipped) = (BTreeMap::new(), BTreeMap::new());
        for object in element.children(&["object"], "objects") {
            let object = Object::read(object, &self.tilesets, &mut self.library, layer.offset, self.scale)?;
            let is_unnamed_start = object.name.is_empty() && layer.meaning == Meaning::Start;
            if self.layout.start.is_none() && (object.meaning == Meaning::Start || is_unnamed_start) {
                self.layout.start = Some(object.bounds.center());
                if object.unusable.is_some() {
                    continue;
                }
            }
            if let Some(reason) = object.unusable {
                *skipped.entry(reason).or_insert(0) += 1;
                continue;
            }
            let mut entry = own_entry;
            if let Some(part) = part_for(&object, layer) {
                let key = (part.path.clone(), part.is_marked);
                if !apart.contains_key(&key) {
                    apart.insert(key.clone(), self.new_entry(part)?);
                }
                entry = apart[&key];
            } else if object.meaning != Meaning::Unknown && self.layers[own_entry].meaning == Meaning::Unknown {
                self.layers[own_entry].meaning = Meaning::Terrain;
            }
            let label = PieceName::Object(object.label(self.layout.pieces.len() + 1).into());
            self.add_boxes(entry, label, object.tile.as_ref(), object.boxes)?;
        }
        self.note_skipped(skipped, &layer.path);
        Ok(())
    }

    fn note_skipped(&mut self, skipped: BTreeMap<Unusable, usize>, layer: &str) {
        let mut shapes = Vec::new();
        for (reason, amount) in skipped {
            let (things, why) = match reason {
                Unusable::Shape(shape) => {
                    shapes.push(count(amount, shape));
                    continue;
                }
                Unusable::NoTemplate => ("object", "the template, which gives the size and place, was not read"),
                Unusable::NoTileset => ("tile object", "the tileset, which gives the size, was not read"),
            };
            self.layout.awaits_companions = true;
            self.layout.notes.push(format!("Skipped {} in {layer}: {why}.", count(amount, things)));
        }
        if !shapes.is_empty() {
            let shapes = listed(shapes.iter().map(String::as_str));
            self.layout.notes.push(format!("Skipped {shapes} in {layer}: only upright boxes can be solid."));
        }
    }
}

/// The legend entry of an object that differs from its layer, which often holds the walls together with the
/// player, enemies and pick-ups.
fn part_for(object: &Object, layer: &MapLayer) -> Option<MapLayer> {
    if object.solid_mark == Some(true) && object.meaning != Meaning::Start {
        let marked = || MapLayer { is_marked: true, path: format!("{}/marked solid", layer.path), ..layer.clone() };
        let is_solid_anyway =
            layer.meaning == Meaning::Collision || (layer.meaning == Meaning::Terrain && !layer.hidden);
        (!is_solid_anyway).then(marked)
    } else if layer.meaning.is_passable() {
        None
    } else if object.meaning.is_passable() {
        Some(layer.passable_part(format!("{}/{}", layer.path, object.kind)))
    } else {
        (object.solid_mark == Some(false)).then(|| layer.others())
    }
}
