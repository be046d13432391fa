//! The tiles of a level that are not solid, drawn faintly with their codes.

use std::collections::BTreeSet;

use crate::figure::canvas::{Canvas, Need, Side};
use crate::figure::{Font, Ink, Stage};
use crate::geometry::{Aabb, DVec2, TOLERANCE};
use crate::scene::{Legend, Piece};
use crate::text::one_line;

/// Screen points of a tile's shorter side, below which it is left out, and has no outline or code.
const SMALLEST_DRAWN: f64 = 3.0;
const SMALLEST_OUTLINED: f64 = 14.0;
/// Placing a label is slow, and more would only be clutter.
const MOST_LABELS: usize = 80;

/// Tiles of one code side by side.
struct Stretch {
    entry: usize,
    bounds: Aabb,
}

pub fn draw(stage: &Stage<'_>, canvas: &mut Canvas<'_>) {
    let Some(legend) = &stage.world.scene().legend else {
        return;
    };
    let side = legend.tile().min_element() * canvas.viewport.scale;
    if side < SMALLEST_DRAWN {
        return;
    }
    let visible = canvas.viewport.visible();
    let faint: Vec<&Piece> =
        legend.pieces_in(visible).filter(|piece| !legend.kind_of(piece).makes_platforms()).collect();
    let stretches = stretches(&faint);
    for stretch in &stretches {
        canvas.fill(stretch.bounds, Ink::Muted.at(0.14));
    }
    if side >= SMALLEST_OUTLINED {
        for piece in &faint {
            canvas.outline(piece.bounds, Ink::Muted.at(0.3).pen(1.0));
        }
        label(stage, canvas, legend, &stretches);
    }
}

fn stretches(pieces: &[&Piece]) -> Vec<Stretch> {
    let adjoin = |left: &&Piece, right: &&Piece| {
        let corner = left.bounds.min.with_x(left.bounds.max.x);
        left.entry == right.entry
            && right.bounds.min.abs_diff_eq(corner, TOLERANCE)
            && right.bounds.max.y == left.bounds.max.y
    };
    let stretch =
        |row: &[&Piece]| Stretch { entry: row[0].entry, bounds: row[0].bounds.union(&row[row.len() - 1].bounds) };
    pieces.chunk_by(adjoin).map(stretch).collect()
}

/// A patch of one code, such as a lake or a ladder, is named once, at its top. The nearest to the sprite come first.
fn label(stage: &Stage<'_>, canvas: &mut Canvas<'_>, legend: &Legend, stretches: &[Stretch]) {
    let edge = |stretch: &Stretch, y: f64| (stretch.entry, [stretch.bounds.min.x, y].map(|at| at.round() as i64));
    let undersides: BTreeSet<_> = stretches.iter().map(|stretch| edge(stretch, stretch.bounds.max.y)).collect();
    let mut tops: Vec<&Stretch> =
        stretches.iter().filter(|stretch| !undersides.contains(&edge(stretch, stretch.bounds.min.y))).collect();
    let distance = |stretch: &Stretch| stretch.bounds.center().distance_squared(stage.body().center);
    tops.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
    let platforms = stage.platforms();
    for Stretch { entry, bounds } in tops.into_iter().take(MOST_LABELS) {
        let middle = Aabb::from_center(bounds.center(), DVec2::ZERO);
        if !platforms.near(&middle, stage.time()).any(|near| near.bounds.meets(&middle)) {
            let path = &legend.entries()[*entry].name;
            let name = path.rsplit('/').find(|part| !part.is_empty()).unwrap_or(path);
            canvas.label(
                *bounds,
                &[Side::Inside, Side::Above],
                Need::IfRoom,
                one_line(name, 14),
                (Font::Small, Ink::Muted),
            );
        }
    }
}
