//! What a tileset says of its tiles: their size, place, class and solidity.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::collision::Collision;
use super::data::{Flips, without_flip_bits};
use super::element::{Element, solid_mark};
use crate::base::Problem;
use crate::base::geometry::{Aabb, DVec2, dvec2};

/// The default stands in for a tileset that could not be read.
#[derive(Default)]
pub struct Tileset {
    tile_size: Option<DVec2>,
    offset: DVec2,
    alignment: String,
    /// A tile layer draws its tiles at the size of the map's cells.
    fits_grid: bool,
    keeps_aspect: bool,
    /// Some of the tileset's tiles are marked as solid, which suggests that the rest are not.
    pub marks_solids: bool,
    details: BTreeMap<u32, TileDetails>,
}

#[derive(Default)]
struct TileDetails {
    class: String,
    solid: Option<bool>,
    /// The tile's own size, in a collection of images.
    size: Option<DVec2>,
    collision: Collision,
}

/// The tilesets of a map or template, by the number of their first tile.
#[derive(Default)]
pub struct Tilesets(pub BTreeMap<u32, Rc<Tileset>>);

#[derive(Clone)]
pub struct Tile {
    pub tileset: Rc<Tileset>,
    id: u32,
    flips: Flips,
}

impl Tileset {
    pub fn read(element: Element<'_>) -> Result<Tileset, Problem> {
        let mut details = BTreeMap::new();
        let listed = element.children(&["tile"], "tiles").into_iter();
        let listed = listed.filter_map(|tile| Some((tile.field("id")?.parse().ok()?, tile)));
        for (id, tile) in listed.chain(element.children_by_id("tiles")) {
            let image = tile.child("image").map_or(Ok(None), |image| size_of(image, "width", "height"))?;
            // A tile's own size is the part of its image that it shows.
            let size = size_of(tile, "width", "height")?.or(image).or(size_of(tile, "imagewidth", "imageheight")?);
            let collision = Collision::read(tile)?;
            details.insert(id, TileDetails { class: tile.class(), solid: tile.solid_mark(), size, collision });
        }
        for (id, properties) in element.children_by_id("tileproperties") {
            details.entry(id).or_default().solid = solid_mark(|name| properties.field(name));
        }
        Ok(Tileset {
            tile_size: size_of(element, "tilewidth", "tileheight")?,
            offset: element.child("tileoffset").map_or(Ok(DVec2::ZERO), |offset| offset.pair("x", "y"))?,
            alignment: element.text("objectalignment"),
            fits_grid: element.text("tilerendersize") == "grid",
            keeps_aspect: element.text("fillmode") == "preserve-aspect-fit",
            marks_solids: details.values().any(|tile| tile.solid == Some(true)),
            details,
        })
    }

    /// The point of a tile object that its position gives, as shares of its size from the top left.
    fn anchor(&self) -> DVec2 {
        match self.alignment.as_str() {
            "topleft" => dvec2(0.0, 0.0),
            "top" => dvec2(0.5, 0.0),
            "topright" => dvec2(1.0, 0.0),
            "left" => dvec2(0.0, 0.5),
            "center" => dvec2(0.5, 0.5),
            "right" => dvec2(1.0, 0.5),
            "bottom" => dvec2(0.5, 1.0),
            "bottomright" => dvec2(1.0, 1.0),
            _ => dvec2(0.0, 1.0),
        }
    }
}

fn size_of(element: Element<'_>, width: &str, height: &str) -> Result<Option<DVec2>, Problem> {
    Ok(Some(element.pair(width, height)?).filter(|size| size.min_element() >= 1.0))
}

impl Tilesets {
    /// The tile with this `number`, which is as the map has it, flip bits and all.
    pub fn tile(&self, number: u32) -> Tile {
        let (id, flips) = (without_flip_bits(number), Flips::of(number));
        match self.0.range(..=id).next_back() {
            Some((first, tileset)) => Tile { tileset: Rc::clone(tileset), id: id - first, flips },
            None => Tile { tileset: Rc::default(), id, flips },
        }
    }
}

impl Tile {
    fn details(&self) -> Option<&TileDetails> {
        self.tileset.details.get(&self.id)
    }

    pub fn class(&self) -> &str {
        self.details().map_or("", |details| &details.class)
    }

    pub fn solid_mark(&self) -> Option<bool> {
        self.details()?.solid
    }

    /// The tile's size, which is unknown without its tileset.
    pub fn size(&self) -> Option<DVec2> {
        self.details().and_then(|details| details.size).or(self.tileset.tile_size)
    }

    pub fn collision(&self) -> &Collision {
        self.details().map_or(&Collision::WholeTile, |details| &details.collision)
    }

    /// What collides, of a tile whose picture is `drawn`. Its shapes are flipped and stretched as the picture is.
    pub fn boxes(&self, drawn: Aabb) -> impl Iterator<Item = Aabb> {
        let shapes: &[Aabb] = if let Collision::Boxes(boxes) = self.collision() { boxes } else { &[] };
        let own = self.size().map_or(drawn.size(), |size| self.turned(size));
        let place = move |corner: DVec2| {
            let corner = self.turned(corner);
            drawn.min + DVec2::select(self.flips.axes, own - corner, corner) * drawn.size() / own
        };
        let placed = shapes.iter().map(move |shape| Aabb::spanning(place(shape.min), place(shape.max)));
        placed.chain(shapes.is_empty().then_some(drawn))
    }

    /// The tile's picture, from the top left of a cell of this size. A large tile grows up and to the right.
    pub fn in_cell(&self, cell: DVec2) -> Aabb {
        let Some(own) = self.size() else { return Aabb::from_corner(DVec2::ZERO, cell) };
        let frame = if self.tileset.fits_grid { cell } else { own };
        self.drawn(frame, dvec2(0.0, cell.y - self.turned(frame).y))
    }

    /// The tile's picture, from the position of a tile object of this size, before that is rotated.
    pub fn as_object(&self, size: DVec2) -> Aabb {
        self.drawn(size, -size * self.tileset.anchor())
    }

    /// The picture, stretched to fill `frame` at `corner`. The tileset's offset is stretched with it.
    fn drawn(&self, frame: DVec2, corner: DVec2) -> Aabb {
        let Some(own) = self.size() else { return Aabb::from_corner(corner, frame) };
        let (mut stretch, mut size) = (frame / own, frame);
        if self.tileset.keeps_aspect {
            stretch = DVec2::splat(stretch.min_element());
            size = own * stretch;
        }
        Aabb::from_corner(corner + self.turned(frame - size) / 2.0 + self.tileset.offset * stretch, self.turned(size))
    }

    fn turned(&self, size: DVec2) -> DVec2 {
        if self.flips.is_transposed { dvec2(size.y, size.x) } else { size }
    }
}
