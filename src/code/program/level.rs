//! A program's platforms: a grid of those that are tiles, and a list of the rest.

use minijinja::{Value, context};

use super::{JAVA_ROWS, numbers};
use crate::base::geometry::{DVec2, TOLERANCE};
use crate::code::Language;
use crate::code::program::literal;
use crate::scene::{Lane, Mask, Mistake, Platform, Scene};

/// Fewer tiles than this are shorter as a list than as a grid and its loader.
const FEWEST_TILES: usize = 8;
/// A grid emptier than this many cells for each tile is no picture of a level.
const MOST_CELLS_PER_TILE: f64 = 200.0;

pub(super) fn values(scene: &Scene, lane: Lane, language: Language, has_masks: bool) -> Value {
    let grid = TileGrid::leading(&scene.platforms, lane);
    let rest = &scene.platforms[grid.as_ref().map_or(0, |grid| grid.tiles)..];
    let platform = |platform: &Platform| {
        context! {
            name => literal::string(&platform.name, language),
            // left, top, width, height
            place => numbers(&[platform.place.bounds().min, platform.place.size]),
            moves => platform.moves(),
            change_x => literal::number(platform.change.x),
            change_y => literal::number(platform.change.y),
            reverse_every => platform.reverse_every.unwrap_or(0),
            one_way => platform.one_way,
            mask => mask_rows(platform.mask.as_deref().filter(|_| has_masks)),
        }
    };
    context! {
        tiles => grid.map(|grid| grid.values()),
        platforms => rest.iter().map(platform).collect::<Value>(),
        // Too many for a line of Java apiece.
        packs_platforms => rest.len() > JAVA_ROWS,
    }
}

/// A mask's rows, each in its quotes. A mask holds only `#` and `.`, which need no escapes.
pub(super) fn mask_rows(mask: Option<&Mask>) -> Value {
    mask.into_iter().flat_map(Mask::rows).map(|row| format!("\"{row}\"")).collect()
}

/// Still platforms of one size on one lattice.
struct TileGrid {
    corner: DVec2,
    tile: DVec2,
    /// The grid's rows: `#` is solid, `-` is one-way and `.` is empty.
    rows: Vec<Vec<u8>>,
    /// How many of the scene's platforms the grid stands for.
    tiles: usize,
}

impl TileGrid {
    /// The grid that the list of platforms begins with, if it does.
    fn leading(platforms: &[Platform], lane: Lane) -> Option<TileGrid> {
        let first = platforms.first()?.place;
        let cell_of = |platform: &Platform| {
            let offset = platform.place.bounds().min - first.bounds().min;
            let cell = (offset / first.size).round();
            let is_on_lattice = (cell * first.size - offset).abs().max_element() < TOLERANCE / 100.0;
            let is_tile = platform.place.size == first.size && !platform.moves() && platform.mask.is_none();
            (is_tile && is_on_lattice).then_some(cell)
        };
        let cells: Vec<DVec2> = platforms.iter().map_while(cell_of).collect();
        // A loader goes row by row, and under this mistake the order decides which tile is hit.
        if lane.has(Mistake::FirstInList) && !cells.is_sorted_by_key(|cell| (cell.y, cell.x)) {
            return None;
        }
        let least = cells.iter().copied().reduce(DVec2::min)?;
        let extent = cells.iter().copied().reduce(DVec2::max)? - least + DVec2::ONE;
        if cells.len() < FEWEST_TILES || extent.element_product() > cells.len() as f64 * MOST_CELLS_PER_TILE {
            return None;
        }
        let mut rows = vec![vec![b'.'; extent.x as usize]; extent.y as usize];
        for (cell, platform) in cells.iter().zip(platforms) {
            let place = &mut rows[(cell.y - least.y) as usize][(cell.x - least.x) as usize];
            // Where layers overlap, a solid tile blocks all that a one-way tile would.
            *place = if platform.one_way && *place != b'#' { b'-' } else { b'#' };
        }
        let corners = platforms[..cells.len()].iter().map(|platform| platform.place.bounds().min);
        Some(TileGrid { corner: corners.reduce(DVec2::min)?, tile: first.size, rows, tiles: cells.len() })
    }

    fn values(&self) -> Value {
        context! {
            left => literal::number(self.corner.x),
            top => literal::number(self.corner.y),
            width => literal::number(self.tile.x),
            height => literal::number(self.tile.y),
            one_way => self.rows.iter().any(|row| row.contains(&b'-')),
            rows => self.rows.iter().map(|row| String::from_utf8_lossy(row).into_owned()).collect::<Value>(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scene::Method;

    fn tiles(corners: impl IntoIterator<Item = (i32, i32)>) -> Vec<Platform> {
        let platform = |(left, top)| format!("[[platform]]\nleft={left}\ntop={top}\nwidth=10\nheight=10\n");
        let text: String = corners.into_iter().map(platform).collect();
        Scene::parse(&format!("[[sprite]]\nleft=0\ntop=0\nwidth=5\nheight=5\n{text}"), "test").unwrap().platforms
    }

    #[test]
    fn tiles_become_rows_up_to_the_first_platform_off_their_lattice() {
        let floor = (0..7).map(|column| (5 + column * 10, 20));
        let mut platforms = tiles([(25, 0)].into_iter().chain(floor).chain([(8, 0), (5, 0)]));
        platforms[0].one_way = true;
        let grid = TileGrid::leading(&platforms, Lane::new(Method::Discrete)).unwrap();
        assert_eq!((grid.tiles, grid.corner), (8, DVec2::new(5.0, 0.0)));
        assert_eq!(grid.rows, [b"..-....", b".......", b"#######"]);
    }

    #[test]
    fn tiles_out_of_order_stay_a_list_where_the_order_matters() {
        let platforms = tiles((0..9).rev().map(|column| (column * 10, 0)));
        assert!(TileGrid::leading(&platforms, Lane::new(Method::Swept)).is_some());
        assert!(TileGrid::leading(&platforms, Lane::new(Method::Swept).with([Mistake::FirstInList])).is_none());
    }
}
