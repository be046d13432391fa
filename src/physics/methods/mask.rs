//! The loop of `discrete`, but two boxes collide only where solid cells of both masks overlap, and
//! after a hit the sprite backs up until the cells just touch.
//!
//! Two shapes overlap exactly when the centre of one is inside a solid part of the other, grown by a
//! solid part of its own. Every test here is made on those grown cells, the Minkowski sum of the two.

use crate::base::geometry::{Aabb, Axis, Crossing, DVec2, TOLERANCE, clip};
use crate::physics::{Budgeted, Obstacle, Query, Shape};
use crate::scene::Mask;

/// Whether any solid cells overlap.
pub fn overlaps(cells: GrownCells<'_>, center: DVec2) -> bool {
    cells.boxes().any(|cell| cell.overlaps(&Shape::Center.at(center)))
}

/// The nearest free place for the centre on `axis`, going back against `direction`.
pub fn back_out(cells: GrownCells<'_>, center: DVec2, axis: Axis, direction: f64) -> f64 {
    let is_between = |value: f64, low: f64, high: f64| low + TOLERANCE < value && value < high - TOLERANCE;
    let across = axis.other();

    // Each grown cell on the centre's line blocks a stretch of it. These are measured the way the sprite went.
    let mut stretches = Vec::new();
    for cell in cells.boxes() {
        if is_between(center[across], cell.min[across], cell.max[across]) {
            let near = cell.near_edge(axis, direction) * direction;
            let far = cell.near_edge(axis, -direction) * direction;
            stretches.push(near..far);
        }
    }
    // Furthest first, since backing out of one stretch may lead into a nearer one.
    stretches.sort_by(|a, b| b.start.total_cmp(&a.start));
    let mut place = center[axis] * direction;
    for stretch in stretches {
        if is_between(place, stretch.start, stretch.end) {
            place = stretch.start;
        }
    }
    place * direction
}

/// How a straight move first meets any of the cells.
pub fn crossing(cells: GrownCells<'_>, from: DVec2, travel: DVec2) -> Crossing {
    let time = |crossing: &Crossing| match crossing {
        Crossing::StartedInside => -1.0,
        Crossing::Enters(contact) => contact.time,
        Crossing::Miss => 1.0,
    };
    let crossings = cells.boxes().map(|cell| clip(from, travel, &cell));
    crossings.min_by(|a, b| time(a).total_cmp(&time(b))).unwrap_or(Crossing::Miss)
}

/// What comparing two masks costs, in box tests: each run of solid cells against each.
#[inline]
pub fn cell_tests(query: Query<'_>, shape: Shape<'_>, center: DVec2, obstacle: &Obstacle) -> Budgeted<u32> {
    if !matches!(shape, Shape::Cells { .. }) || !shape.at(center).overlaps(&obstacle.bounds) {
        return Ok(0);
    }
    Ok(GrownCells::new(query, shape, obstacle)?.map_or(0, |cells| cells.count() as u32))
}

/// The boxes that a sprite's centre must keep out of, for one obstacle.
#[derive(Clone, Copy)]
pub struct GrownCells<'a> {
    own_mask: Option<&'a Mask>,
    /// The sprite's box, with its centre at the origin.
    own_bounds: Aabb,
    other_mask: Option<&'a Mask>,
    other_bounds: Aabb,
}

impl<'a> GrownCells<'a> {
    /// Pays for one test of each box. `None` if no mask is involved, so that the whole boxes decide.
    #[inline]
    pub fn new(query: Query<'a>, shape: Shape<'a>, obstacle: &Obstacle) -> Budgeted<Option<GrownCells<'a>>> {
        let Shape::Cells { mask: own_mask, .. } = shape else {
            return Ok(None);
        };
        let other_mask = query.scene().mask(obstacle.item);
        if own_mask.is_none() && other_mask.is_none() {
            return Ok(None);
        }
        let cells =
            GrownCells { own_mask, own_bounds: shape.at(DVec2::ZERO), other_mask, other_bounds: obstacle.bounds };
        query.budget.spend(cells.count())?;
        Ok(Some(cells))
    }

    fn count(self) -> usize {
        Mask::parts(self.own_mask, self.own_bounds).len() * Mask::parts(self.other_mask, self.other_bounds).len()
    }

    fn boxes(self) -> impl Iterator<Item = Aabb> + use<'a> {
        Mask::parts(self.own_mask, self.own_bounds).flat_map(move |own| {
            let others = Mask::parts(self.other_mask, self.other_bounds);
            others.map(move |other| Aabb { min: other.min - own.max, max: other.max - own.min })
        })
    }
}
