//! Walks a map's layers and groups, gathering their tiles and rectangles.

use std::path::Path;

use super::collision::{self, Collision};
use super::element::Element;
use super::library::Library;
use super::tileset::{Tile, Tilesets};
use crate::base::Problem;
use crate::base::geometry::{Aabb, DVec2};
use crate::base::text::one_line;
use crate::scene::levels::companions::Finder;
use crate::scene::levels::layout::Layout;
use crate::scene::levels::meaning::{self, Meaning};
use crate::scene::levels::size;
use crate::scene::{Piece, PieceName};

/// Groups within groups.
const DEEPEST: usize = 32;

/// What is known of a legend entry, beside its name and pieces.
#[derive(Clone, Default)]
pub struct MapLayer {
    /// Other names that choose the layer: its own without the path, its class, and its groups'.
    pub aliases: Vec<String>,
    pub meaning: Meaning,
    pub hidden: bool,
    /// The layer has a tile in nearly every cell, which leaves no room to play.
    pub fills_map: bool,
    /// The layer holds tiles or objects that have a true `collides` or the like.
    pub is_marked: bool,
    /// The layer's tilesets mark their solid tiles, and it has none of those.
    pub has_only_unmarked_tiles: bool,
    /// Some of the layer's tiles have collision shapes.
    pub has_shapes: bool,
    /// The layer's offset with those of its groups, in the map's pixels.
    pub offset: DVec2,
    pub path: String,
}

#[derive(Default)]
pub struct LayerReader {
    pub layout: Layout,
    pub layers: Vec<MapLayer>,
    pub library: Library,
    pub tilesets: Tilesets,
    /// The size of a cell, in the map's pixels.
    pub cell: DVec2,
    /// The scene's pixels for each of the map's.
    pub scale: f64,
    pub is_infinite: bool,
    /// The entry and the number of tiles of each layer that is stored in chunks.
    pub chunked_layers: Vec<(usize, usize)>,
    pub cells_read: usize,
    layers_read: usize,
    /// In the layer that is being read: each collision shape that is no box, with its tile's name.
    unusable_shapes: Vec<(&'static str, String)>,
}

/// Gives a `MapLayer` for each of the layout's entries. `tile` scales the map to tiles that wide.
pub fn read(map: Element<'_>, tile: Option<f64>, finder: Finder) -> Result<(Layout, Vec<MapLayer>), Problem> {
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
    let mut library = Library::new(finder);
    let mut reader = LayerReader {
        layout: Layout { tile: own_tile * scale, ..Layout::default() },
        tilesets: library.tilesets(map, Path::new(""))?,
        library,
        cell: own_tile,
        scale,
        is_infinite: matches!(map.text("infinite").as_str(), "1" | "true"),
        ..LayerReader::default()
    };
    reader.group(map, &MapLayer::default(), 0)?;
    reader.find_chunked_backdrops(map.pair("width", "height").unwrap_or_default());
    let LayerReader { mut layout, layers, library, .. } = reader;
    layout.aliases = layers.iter().map(|layer| layer.aliases.clone()).collect();
    layout.notes.extend(library.note());
    layout.companions = library.finder.companions;
    layout.top = layout.pieces.iter().fold(0.0, |top, piece| piece.bounds.min.y.min(top));
    Ok((layout, layers))
}

impl MapLayer {
    fn child(&self, element: Element<'_>) -> Result<MapLayer, Problem> {
        let name = one_line(element.text("name").trim(), 100);
        let name = if name.is_empty() { "unnamed".to_owned() } else { name };
        let class = one_line(element.text("class").trim(), 60);
        let meaning = match (element.solid_mark(), meaning::of_name_and_class(&name, &class).0) {
            (Some(true), _) => Meaning::Collision,
            (Some(false), _) => Meaning::Passable,
            (_, Meaning::Unknown) => self.meaning,
            (_, Meaning::Terrain) if self.meaning != Meaning::Unknown => self.meaning,
            (_, own) => own,
        };
        let path = if self.path.is_empty() { name.clone() } else { format!("{}/{name}", self.path) };
        Ok(MapLayer {
            aliases: self
                .aliases
                .iter()
                .cloned()
                .chain([name, class, path.clone()])
                .filter(|alias| !alias.is_empty())
                .collect(),
            meaning,
            hidden: self.hidden || matches!(element.text("visible").as_str(), "0" | "false"),
            offset: self.offset + element.pair("offsetx", "offsety")?,
            path,
            ..*self
        })
    }

    /// An entry for some of the layer's pieces, which naming the layer does not make solid.
    pub fn passable_part(&self, path: String) -> MapLayer {
        MapLayer { aliases: Vec::new(), meaning: Meaning::Passable, is_marked: false, path, ..*self }
    }

    /// The part that the marks of its tiles or objects leave out.
    pub fn others(&self) -> MapLayer {
        self.passable_part(format!("{}: others", self.path))
    }
}

impl LayerReader {
    fn group(&mut self, group: Element<'_>, parent: &MapLayer, depth: usize) -> Result<(), Problem> {
        size::check("groups within groups", depth, DEEPEST)?;
        for element in group.children(&["layer", "objectgroup", "imagelayer", "group"], "layers") {
            self.layers_read += 1;
            size::check("layers", self.layers_read, size::ENTRIES)?;
            let layer = parent.child(element)?;
            let blame = |Problem { what, remedy }| Problem::new(format!("in layer `{}`, {what}", layer.path), remedy);
            match element.kind() {
                "group" => self.group(element, &layer, depth + 1)?,
                "objectgroup" => self.objects(element, &layer).map_err(blame)?,
                "imagelayer" => self.layout.notes.push(format!("Skipped the image layer {}.", layer.path)),
                _ => self.tiles(element, &layer).map_err(blame)?,
            }
            self.layout.notes.extend(collision::note(&std::mem::take(&mut self.unusable_shapes), &layer.path));
        }
        Ok(())
    }

    /// Adds the boxes of one tile or object. The second and later ones have their number after its name.
    pub fn add_boxes(
        &mut self,
        entry: usize,
        label: PieceName,
        tile: Option<&Tile>,
        boxes: impl IntoIterator<Item = Aabb>,
    ) -> Result<(), Problem> {
        let first = self.layout.pieces.len();
        for (number, bounds) in (1..).zip(boxes) {
            let label = match number {
                1 => label.clone(),
                _ => PieceName::Object(format!("{}_{number}", self.layout.pieces[first].name()).into()),
            };
            self.layout.add(Piece { entry, label, bounds })?;
        }
        let collision = tile.map_or(&Collision::WholeTile, Tile::collision);
        self.layers[entry].has_shapes |= !matches!(collision, Collision::WholeTile);
        if let Collision::Unusable(shape) = collision {
            self.unusable_shapes.push((shape, self.layout.pieces[first].name()));
        }
        Ok(())
    }

    pub fn new_entry(&mut self, layer: MapLayer) -> Result<usize, Problem> {
        self.layout.entries.push(layer.path.clone());
        self.layers.push(layer);
        size::check("layers and kinds of object", self.layers.len(), size::ENTRIES)?;
        Ok(self.layers.len() - 1)
    }
}
