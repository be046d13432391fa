//! Gathers the tiles of a tile layer, and finds the layers that are backdrops.

use super::damaged;
use super::data::{self, without_flip_bits};
use super::element::Element;
use super::layers::{LayerReader, MapLayer};
use crate::base::Problem;
use crate::base::geometry::{Aabb, DVec2, dvec2};
use crate::scene::levels::meaning::Meaning;
use crate::scene::levels::size;
use crate::scene::{Legend, Piece, PieceName};

/// Cells each way. A filled block that is thinner than this is a floor or a wall, and no backdrop.
const SMALLEST_BACKDROP: f64 = 5.0;

impl LayerReader {
    pub fn tiles(&mut self, element: Element<'_>, layer: &MapLayer) -> Result<(), Problem> {
        let entry = self.new_entry(MapLayer { has_only_unmarked_tiles: true, ..layer.clone() })?;
        let chunks = element.child("data").unwrap_or(element).children(&["chunk"], "chunks");
        let is_chunked = self.is_infinite || !chunks.is_empty();
        let (cells_before, mut marks) = (self.cells_read, Vec::new());
        for block in if is_chunked { chunks } else { vec![element] } {
            self.block(block, element, entry, &mut marks)?;
        }
        self.split_by_marks(entry, &marks)?;
        let is_kept_tile = |piece: &&Piece| piece.entry == entry && piece.cell().is_some();
        let kept = self.layout.pieces.iter().rev().take(marks.len()).filter(is_kept_tile).count();
        if is_chunked {
            self.chunked_layers.push((entry, kept));
        } else {
            self.layers[entry].fills_map = fills(kept, (self.cells_read - cells_before) as f64);
        }
        Ok(())
    }

    /// A rectangle of cells: a whole layer, or one chunk. Each piece's mark of solidity is added to `marks`.
    fn block(
        &mut self,
        block: Element<'_>,
        layer: Element<'_>,
        entry: usize,
        marks: &mut Vec<Option<bool>>,
    ) -> Result<(), Problem> {
        let (corner, extent) = (block.pair("x", "y")?, block.pair("width", "height")?);
        if extent.min_element() < 0.0 || extent.fract() != DVec2::ZERO {
            return Err(damaged("`width` and `height` are not whole numbers of cells"));
        }
        let (width, cells) = (extent.x as usize, extent.element_product() as usize);
        // The size is checked before the data is touched, and then bounds how far it may inflate.
        self.cells_read = self.cells_read.saturating_add(cells);
        size::check("cells", self.cells_read, size::CELLS)?;
        let numbers = data::decode(block, layer, cells)?;
        let offset = self.layers[entry].offset * self.scale;
        for (at, number) in numbers.into_iter().enumerate().filter(|(_, number)| without_flip_bits(*number) != 0) {
            let (row, column) = (corner.y as i64 + (at / width) as i64, corner.x as i64 + (at % width) as i64);
            let tile = self.tilesets.tile(number);
            let (cell, scale) = (offset + dvec2(column as f64, row as f64) * self.layout.tile, self.scale);
            let place = |own: Aabb| Aabb::from_corner(cell + own.min * scale, own.size() * scale);
            let (boxes, before) = (tile.boxes(tile.in_cell(self.cell)).map(place), self.layout.pieces.len());
            self.add_boxes(entry, PieceName::Tile { row, column }, Some(&tile), boxes)?;
            self.layers[entry].has_only_unmarked_tiles &= tile.tileset.marks_solids;
            marks.extend((before..self.layout.pieces.len()).map(|_| tile.solid_mark()));
        }
        Ok(())
    }

    /// Moves the tiles that are not to be solid, among those just read, to an entry of their own.
    fn split_by_marks(&mut self, entry: usize, marks: &[Option<bool>]) -> Result<(), Problem> {
        let layer = &mut self.layers[entry];
        let is_marked = marks.contains(&Some(true));
        layer.is_marked = is_marked;
        layer.has_only_unmarked_tiles &= !is_marked;
        // Where some tiles are marked as solid the rest are not, unless the whole layer is for collisions.
        let unmarked_stay = !is_marked || layer.meaning == Meaning::Collision;
        let stays = |mark: &Option<bool>| mark.unwrap_or(unmarked_stay);
        let kept = marks.iter().filter(|mark| stays(mark)).count();
        if kept == marks.len() || (!is_marked && layer.meaning.is_passable()) {
            return Ok(());
        }
        if kept == 0 {
            layer.meaning = Meaning::Passable;
            return Ok(());
        }
        let rest = layer.others();
        let rest = self.new_entry(rest)?;
        for (piece, mark) in self.layout.pieces.iter_mut().rev().zip(marks.iter().rev()) {
            if !stays(mark) {
                piece.entry = rest;
            }
        }
        Ok(())
    }

    /// An infinite map has no size to fill, so the box round all its tiles stands in.
    pub fn find_chunked_backdrops(&mut self, stated_size: DVec2) {
        let cells = self.layout.pieces.iter().filter_map(Piece::cell);
        let cells = cells.map(|(row, column)| Legend::cell(DVec2::ONE, row, column));
        let used = Aabb::enclosing(cells).map_or(DVec2::ZERO, |all| all.size());
        let is_roomy = used.min_element() >= SMALLEST_BACKDROP || used == stated_size;
        for (entry, tiles) in &self.chunked_layers {
            self.layers[*entry].fills_map = is_roomy && fills(*tiles, used.element_product());
        }
    }
}

fn fills(tiles: usize, cells: f64) -> bool {
    10.0 * tiles as f64 > 9.0 * cells
}
