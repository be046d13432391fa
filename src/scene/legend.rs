//! A level's tiles by code or layer, solid or not. It changes no run: the solid ones are platforms as well.

use std::sync::Arc;

use super::{Place, Platform, limits};
use crate::base::Problem;
use crate::base::geometry::{Aabb, DVec2, dvec2, tidy};
use crate::base::text::{named_enum, one_line};

/// Neighbours in a file are neighbours in the level, so one test rules out this many pieces.
const BLOCK: usize = 64;
/// Pixels by which arithmetic may leave a tile off its cell.
const OFF_CELL: f64 = 1e-6;

named_enum! {
    pub enum Solidity {
        Solid = "solid",
        OneWay = "one-way",
        NotSolid = "not-solid",
    }
}

impl Solidity {
    pub fn from_switch(is_solid: bool) -> Solidity {
        if is_solid { Solidity::Solid } else { Solidity::NotSolid }
    }

    pub fn makes_platforms(self) -> bool {
        self != Solidity::NotSolid
    }

    pub fn words(self) -> &'static str {
        match self {
            Solidity::Solid => "solid",
            Solidity::OneWay => "one-way",
            Solidity::NotSolid => "not solid",
        }
    }
}

/// A code of a grid, or a layer of a Tiled map.
#[derive(Clone, Debug, PartialEq)]
pub struct LegendEntry {
    pub name: String,
    /// The number of the entry's tiles or rectangles.
    pub count: usize,
    pub kind: Solidity,
}

/// A tile or a rectangle.
#[derive(Clone, Debug, PartialEq)]
pub struct Piece {
    /// An index into the legend's entries.
    pub entry: usize,
    pub label: PieceName,
    pub bounds: Aabb,
}

#[derive(Clone, Debug, PartialEq)]
pub enum PieceName {
    Tile { row: i64, column: i64 },
    Object(Box<str>),
}

impl Piece {
    pub fn name(&self) -> String {
        match &self.label {
            PieceName::Tile { row, column } => format!("tile_r{row}_c{column}"),
            PieceName::Object(name) => name.to_string(),
        }
    }

    /// A tile's row and column.
    pub(super) fn cell(&self) -> Option<(i64, i64)> {
        match self.label {
            PieceName::Tile { row, column } => Some((row, column)),
            PieceName::Object(_) => None,
        }
    }
}

/// A level's entries and their pieces. Clones share the pieces.
#[derive(Clone, Debug)]
pub struct Legend {
    /// The size of a cell, in pixels.
    tile: DVec2,
    entries: Vec<LegendEntry>,
    /// The pieces in file order. A tile that does not just fill its cell has become an object of the same name.
    pieces: Arc<[Piece]>,
    /// The box round each `BLOCK` of pieces.
    blocks: Arc<[Aabb]>,
}

impl PartialEq for Legend {
    fn eq(&self, other: &Legend) -> bool {
        // Scenes are compared at every move of a slider.
        let has_same_pieces = || Arc::ptr_eq(&self.pieces, &other.pieces) || self.pieces == other.pieces;
        self.tile == other.tile && self.entries == other.entries && has_same_pieces()
    }
}

impl Legend {
    pub fn new(tile: DVec2, kinds: impl Iterator<Item = (String, Solidity)>, mut pieces: Vec<Piece>) -> Legend {
        let mut entries: Vec<_> = kinds.map(|(name, kind)| LegendEntry { name, count: 0, kind }).collect();
        for piece in &mut pieces {
            entries[piece.entry].count += 1;
            let Some(cell) = piece.cell().map(|(row, column)| Legend::cell(tile, row, column)) else {
                continue;
            };
            if cell.min.abs_diff_eq(piece.bounds.min, OFF_CELL) && cell.max.abs_diff_eq(piece.bounds.max, OFF_CELL) {
                piece.bounds = cell;
            } else {
                piece.label = PieceName::Object(piece.name().into());
            }
        }
        let round = |block: &[Piece]| block.iter().fold(block[0].bounds, |all, piece| all.union(&piece.bounds));
        Legend { tile, entries, blocks: pieces.chunks(BLOCK).map(round).collect(), pieces: pieces.into() }
    }

    pub(super) fn cell(tile: DVec2, row: i64, column: i64) -> Aabb {
        Aabb::from_corner(dvec2(column as f64, row as f64) * tile, tile)
    }

    pub fn tile(&self) -> DVec2 {
        self.tile
    }

    pub fn entries(&self) -> &[LegendEntry] {
        &self.entries
    }

    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    pub fn kind_of(&self, piece: &Piece) -> Solidity {
        self.entries[piece.entry].kind
    }

    /// The scene's platforms are the caller's to change.
    pub fn set_kind(&mut self, entry: usize, kind: Solidity) {
        self.entries[entry].kind = kind;
    }

    /// The pieces that touch `area`, in file order.
    pub fn pieces_in(&self, area: Aabb) -> impl Iterator<Item = &Piece> {
        let blocks = self.pieces.chunks(BLOCK).zip(self.blocks.iter()).filter(move |(_, round)| round.meets(&area));
        blocks.flat_map(|(block, _)| block).filter(move |piece| piece.bounds.meets(&area))
    }

    /// The same level, with every length put through `scaled`.
    pub fn scaled(&self, scaled: impl Fn(DVec2) -> DVec2) -> Legend {
        let piece = |piece: &Piece| Piece {
            bounds: Aabb::from_corner(scaled(piece.bounds.min), scaled(piece.bounds.size())),
            ..piece.clone()
        };
        let kinds = self.entries.iter().map(|entry| (entry.name.clone(), entry.kind));
        Legend::new(scaled(self.tile), kinds, self.pieces.iter().map(piece).collect())
    }

    pub fn platform(&self, piece: &Piece) -> Result<Platform, Problem> {
        let size = if piece.cell().is_some() { self.tile } else { piece.bounds.size() };
        let (name, place) = (piece.name(), Place::from_corner(piece.bounds.min, size));
        limits::check_place(&place)
            .map_err(|problem| Problem::new(format!("`{}`: {}", one_line(&name, 100), problem.what), problem.remedy))?;
        Ok(Platform { one_way: self.kind_of(piece) == Solidity::OneWay, ..Platform::new(name, place) })
    }

    /// Whether the legend's pieces are a grid's, read row by row with the codes mixed.
    pub(super) fn is_in_rows(&self) -> bool {
        self.pieces.iter().all(|piece| piece.cell().is_some()) && self.pieces.is_sorted_by_key(Piece::cell)
    }
}

/// A box's left, top, width and height.
pub(super) fn box_numbers(bounds: Aabb) -> [f64; 4] {
    [bounds.min.x, bounds.min.y, bounds.size().x, bounds.size().y].map(tidy)
}
