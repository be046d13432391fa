//! Levels and key presses.

use super::{Dice, Style, rect};
use crate::base::geometry::{Aabb, DVec2};
use crate::my_game::track::GameKeys;

const COLUMNS: i32 = 24;
const FLOOR_ROW: i32 = 11;

#[derive(Clone, Copy, Debug)]
pub struct ToySolid {
    pub bounds: Aabb,
    pub is_one_way: bool,
    /// It turns round every 40 frames.
    pub velocity: DVec2,
}

#[derive(Clone, Debug)]
pub struct ToyLevel {
    pub solids: Vec<ToySolid>,
    /// The middle of the player's feet.
    pub start: DVec2,
    /// A player that leaves these comes in at the other side, or from below starts again.
    pub edges: Aabb,
}

impl ToyLevel {
    pub fn of(start: DVec2, boxes: impl IntoIterator<Item = Aabb>) -> ToyLevel {
        let solids = boxes.into_iter().map(|bounds| ToySolid { bounds, is_one_way: false, velocity: DVec2::ZERO });
        ToyLevel { solids: solids.collect(), start, edges: rect(-1e5, -1e5, 2e5, 2e5) }
    }

    /// With `is_still` it has no pits, no moving platforms and no way off the sides.
    pub fn random(dice: &mut Dice, style: &Style, is_still: bool) -> ToyLevel {
        let tile = style.tile;
        let cells =
            |column: f64, row: f64, wide: f64, high: f64| rect(column * tile, row * tile, wide * tile, high * tile);
        let (columns, floor) = (f64::from(COLUMNS), f64::from(FLOOR_ROW));
        let pit = if is_still { 0.0 } else { dice.roll(0, 3) };
        let mut boxes = vec![cells(-2.0, floor, 17.0, 1.0), cells(15.0 + pit, floor, columns - 13.0 - pit, 1.0)];
        if is_still || dice.one_in(2) {
            boxes.extend([cells(-1.0, -12.0, 1.0, floor + 12.0), cells(columns, -12.0, 1.0, floor + 12.0)]);
        }
        for _ in 0..dice.roll(1, 3) as i32 {
            let high = dice.roll(1, 3);
            boxes.push(cells(dice.pick(&[2.0, 5.0, 13.0, 19.0, 21.0]), floor - high, 1.0, high));
        }
        for _ in 0..dice.roll(2, 5) as i32 {
            boxes.push(cells(dice.roll(2, COLUMNS - 6), floor - dice.roll(3, 7), dice.roll(1, 4), 1.0));
        }
        if dice.one_in(2) {
            boxes = boxes.iter().flat_map(|bounds| tiles(bounds, tile)).collect();
        }
        let mut level = ToyLevel::of(DVec2::new(9.5, floor) * tile, boxes);
        level.edges = cells(0.0, -100.0, columns, floor + 103.0);
        for _ in 0..dice.roll(0, 2) as i32 {
            let bounds = cells(dice.roll(2, COLUMNS - 6), floor - dice.roll(2, 5), 3.0, dice.pick(&[0.25, 1.0]));
            level.solids.push(ToySolid { bounds, is_one_way: true, velocity: DVec2::ZERO });
        }
        for _ in 0..if is_still { 0 } else { dice.roll(0, 2) as i32 } {
            let bounds = cells(dice.roll(3, COLUMNS - 8), floor - dice.roll(2, 3), 3.0, 0.5);
            let velocity = dice.pick(&[DVec2::X, DVec2::NEG_Y]) * dice.roll(1, 2);
            level.solids.push(ToySolid { bounds, is_one_way: dice.one_in(2), velocity });
        }
        let home = Aabb::from_corner(level.start - style.size * DVec2::new(0.5, 1.0), style.size);
        level.solids.retain(|solid| !solid.bounds.overlaps(&home));
        level
    }
}

fn tiles(bounds: &Aabb, tile: f64) -> Vec<Aabb> {
    let count = (bounds.size() / tile).round();
    let cells = (0..count.y as i32).flat_map(|row| (0..count.x as i32).map(move |column| [column, row].map(f64::from)));
    cells.map(|cell| Aabb::from_corner(bounds.min + DVec2::from(cell) * tile, DVec2::splat(tile))).collect()
}

pub fn random_keys(dice: &mut Dice, frames: usize) -> Vec<GameKeys> {
    let mut keys = vec![GameKeys::default(); 3];
    while keys.len() < frames {
        let way = dice.roll(-2, 2);
        let held = GameKeys { left: way < 0.0, right: way > 0.0, jump: false };
        keys.extend(vec![held; dice.pick(&[1, 3, 8, 20, 40, 70])]);
    }
    keys.truncate(frames);
    let mut frame = 3;
    while frame < frames {
        frame += dice.pick(&[2, 6, 15, 30, 50, 80]);
        let hold = dice.pick(&[2, 5, 9, 25, 50]);
        keys.iter_mut().skip(frame).take(hold).for_each(|keys| keys.jump = true);
        frame += hold;
    }
    keys
}
