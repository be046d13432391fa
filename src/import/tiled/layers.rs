//! Walks a map's layers and groups, gathering their tiles and rectangles.

use std::collections::BTreeMap;

use super::damaged;
use super::data::without_flip_bits;
use super::element::{Element, LayerKind};
use super::object::Object;
use crate::geometry::DVec2;
use crate::import::layout::{Layout, Piece, PieceName};
use crate::import::meaning::{self, Meaning};
use crate::import::{listed, size};
use crate::scene::Problem;
use crate::text::{count, one_line};

/// Groups within groups.
const DEEPEST: usize = 32;
/// Custom properties by which games mark a layer as solid.
const SOLID_PROPERTIES: [&str; 4] = ["solid", "collides", "collision", "collidable"];

/// What is known of a legend entry, beside its name and pieces.
#[derive(Clone)]
pub struct MapLayer {
    /// Other names that choose it: its own without the path, and its groups'.
    pub aliases: Vec<String>,
    pub meaning: Meaning,
    pub hidden: bool,
    /// It has a tile in nearly every cell, which leaves no room to play.
    pub fills_map: bool,
    /// In the map's pixels, with those of its groups.
    offset: DVec2,
    path: String,
}

struct LayerReader {
    layout: Layout,
    layers: Vec<MapLayer>,
    /// The scene's pixels for each of the map's.
    scale: f64,
    is_infinite: bool,
    cells_read: usize,
    layers_read: usize,
}

/// Gives a `MapLayer` for each of the layout's entries. `tile` scales the map to tiles that wide.
pub fn read(map: impl Element, tile: Option<f64>) -> Result<(Layout, Vec<MapLayer>), Problem> {
    if let Some(orientation) = map.field("orientation").filter(|orientation| orientation != "orthogonal") {
        return Err(Problem::new(
            format!("the map is {}, so its tiles are not upright boxes", one_line(&orientation, 40)),
            "Use a map whose orientation is orthogonal.",
        ));
    }
    let own_tile = map.pair("tilewidth", "tileheight")?;
    size::check_tile("tilewidth", own_tile.x)?;
    size::check_tile("tileheight", own_tile.y)?;
    let scale = tile.map_or(1.0, |tile| tile / own_tile.x);
    size::check_tile("tileheight × --tile ÷ tilewidth", own_tile.y * scale)?;
    let mut reader = LayerReader {
        layout: Layout { tile: own_tile * scale, ..Layout::default() },
        layers: Vec::new(),
        scale,
        is_infinite: matches!(map.text("infinite").as_str(), "1" | "true"),
        cells_read: 0,
        layers_read: 0,
    };
    let root = MapLayer {
        aliases: Vec::new(),
        meaning: Meaning::Unknown,
        hidden: false,
        fills_map: false,
        offset: DVec2::ZERO,
        path: String::new(),
    };
    reader.group(map, &root, 0)?;
    let LayerReader { mut layout, layers, .. } = reader;
    layout.top = layout.pieces.iter().fold(0.0, |top, piece| piece.bounds.min.y.min(top));
    Ok((layout, layers))
}

impl MapLayer {
    fn child(&self, element: impl Element) -> Result<MapLayer, Problem> {
        let name = one_line(element.text("name").trim(), 100);
        let name = if name.is_empty() { "unnamed".to_owned() } else { name };
        let marked = SOLID_PROPERTIES.iter().find_map(|property| element.property(property));
        let meaning = match (marked.as_deref(), meaning::of(&name)) {
            (Some("true" | "1"), _) => Meaning::Collision,
            (Some("false" | "0"), _) => Meaning::Passable,
            (_, Meaning::Unknown) => self.meaning,
            (_, Meaning::Terrain) if self.meaning != Meaning::Unknown => self.meaning,
            (_, own) => own,
        };
        let path = if self.path.is_empty() { name.clone() } else { format!("{}/{name}", self.path) };
        Ok(MapLayer {
            aliases: self.aliases.iter().cloned().chain([name, path.clone()]).collect(),
            meaning,
            hidden: self.hidden || matches!(element.text("visible").as_str(), "0" | "false"),
            fills_map: false,
            offset: self.offset + element.pair("offsetx", "offsety")?,
            path,
        })
    }
}

impl LayerReader {
    fn group(&mut self, group: impl Element, parent: &MapLayer, depth: usize) -> Result<(), Problem> {
        size::check("groups within groups", depth, DEEPEST)?;
        for (kind, element) in group.layers() {
            self.layers_read += 1;
            size::check("layers", self.layers_read, size::ENTRIES)?;
            let layer = parent.child(element)?;
            let blame = |Problem { what, remedy }| Problem::new(format!("in layer `{}`, {what}", layer.path), remedy);
            match kind {
                LayerKind::Group => self.group(element, &layer, depth + 1)?,
                LayerKind::Tiles => self.tiles(element, &layer).map_err(blame)?,
                LayerKind::Objects => self.objects(element, &layer).map_err(blame)?,
                LayerKind::Image => self.layout.notes.push(format!("Skipped the image layer {}.", layer.path)),
            }
        }
        Ok(())
    }

    fn new_entry(&mut self, layer: MapLayer) -> Result<usize, Problem> {
        self.layout.entries.push(layer.path.clone());
        self.layers.push(layer);
        size::check("layers and kinds of object", self.layers.len(), size::ENTRIES)?;
        Ok(self.layers.len() - 1)
    }

    fn tiles(&mut self, element: impl Element, layer: &MapLayer) -> Result<(), Problem> {
        let entry = self.new_entry(layer.clone())?;
        let (chunks, compression) = (element.chunks(), element.compression());
        if self.is_infinite || !chunks.is_empty() {
            return chunks.into_iter().try_for_each(|chunk| self.block(chunk, &compression, entry));
        }
        let (pieces, cells) = (self.layout.pieces.len(), self.cells_read);
        self.block(element, &compression, entry)?;
        self.layers[entry].fills_map = 10 * (self.layout.pieces.len() - pieces) > 9 * (self.cells_read - cells);
        Ok(())
    }

    /// A rectangle of cells: a whole layer, or one chunk.
    fn block(&mut self, block: impl Element, compression: &str, entry: usize) -> Result<(), Problem> {
        let (corner, extent) = (block.pair("x", "y")?, block.pair("width", "height")?);
        if extent.min_element() < 0.0 || extent.fract() != DVec2::ZERO {
            return Err(damaged("`width` and `height` are not whole numbers of cells"));
        }
        let (width, cells) = (extent.x as usize, extent.element_product() as usize);
        // The size is checked before the data is touched, and then bounds how far it may inflate.
        self.cells_read = self.cells_read.saturating_add(cells);
        size::check("cells", self.cells_read, size::CELLS)?;
        let tiles = block.data().ok_or_else(|| damaged("there is no `data`"))?.decode(compression, cells)?;
        let offset = self.layers[entry].offset * self.scale;
        for (at, _) in tiles.iter().enumerate().filter(|(_, tile)| without_flip_bits(**tile) != 0) {
            let (row, column) = (corner.y as i64 + (at / width) as i64, corner.x as i64 + (at % width) as i64);
            self.layout.add_tile(entry, row, column, offset)?;
        }
        Ok(())
    }

    fn objects(&mut self, element: impl Element, layer: &MapLayer) -> Result<(), Problem> {
        let own_entry = self.new_entry(layer.clone())?;
        let (mut apart, mut skipped) = (BTreeMap::new(), BTreeMap::new());
        for object in element.objects() {
            let object = Object::read(object, layer.offset, self.scale)?;
            let meaning = meaning::of(&object.name);
            let is_unnamed_start = object.name.is_empty() && layer.meaning == Meaning::Start;
            if self.layout.start.is_none() && (meaning == Meaning::Start || is_unnamed_start) {
                self.layout.start = Some(object.bounds.center());
                if object.unusable.is_some() {
                    continue;
                }
            }
            if let Some(shape) = object.unusable {
                *skipped.entry(shape).or_insert(0) += 1;
                continue;
            }
            // One layer often holds the walls together with the player, enemies and pick-ups.
            let mut entry = own_entry;
            if meaning.is_passable() && !layer.meaning.is_passable() {
                if !apart.contains_key(&object.name) {
                    let path = format!("{}/{}", layer.path, object.name);
                    let kind = MapLayer { aliases: Vec::new(), meaning, path, ..layer.clone() };
                    apart.insert(object.name.clone(), self.new_entry(kind)?);
                }
                entry = apart[&object.name];
            } else if meaning != Meaning::Unknown && self.layers[own_entry].meaning == Meaning::Unknown {
                self.layers[own_entry].meaning = Meaning::Terrain;
            }
            let label = PieceName::Object(object.label(self.layout.pieces.len() + 1).into());
            self.layout.add(Piece { entry, label, bounds: object.bounds })?;
        }
        if !skipped.is_empty() {
            let shapes: Vec<String> = skipped.into_iter().map(|(shape, amount)| count(amount, shape)).collect();
            let shapes = listed(shapes.iter().map(String::as_str));
            self.layout.notes.push(format!("Skipped {shapes} in {}: only upright boxes can be solid.", layer.path));
        }
        Ok(())
    }
}
