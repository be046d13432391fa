//! The tiles of a level that are not solid, drawn faintly with their codes.

use std::collections::BTreeSet;

use crate::base::geometry::{Aabb, DVec2, TOLERANCE};
use crate::base::text::one_line;
use crate::picture::canvas::Side::*;
use crate::picture::canvas::{Canvas, Side};
use crate::picture::{Font, Ink, Stage};
use crate::scene::{Legend, Piece};

/// Screen points of a tile's shorter side, below which it is left out, and has no outline or code.
const SMALLEST_DRAWN: f64 = 3.0;
const SMALLEST_OUTLINED: f64 = 14.0;
/// The most codes that are labelled. Placing a label is slow, and more would only be clutter.
const MOST_LABELS: usize = 80;

/// Tiles of one code side by side.
struct TileRun {
    entry: usize,
    bounds: Aabb,
    middle_tile: Aabb,
}

pub fn draw(stage: &Stage<'_>, canvas: &mut Canvas<'_>) {
    let Some(legend) = &stage.scene().legend else {
        return;
    };
    let side = legend.tile().min_element() * canvas.viewport.scale;
    if side < SMALLEST_DRAWN {
        return;
    }
    let visible = canvas.viewport.visible();
    let faint: Vec<&Piece> =
        legend.pieces_in(visible).filter(|piece| !legend.kind_of(piece).makes_platforms()).collect();
    let runs = runs(&faint);
    for run in &runs {
        canvas.fill(run.bounds, Ink::Muted.at(0.14));
    }
    if side >= SMALLEST_OUTLINED {
        for piece in &faint {
            canvas.outline(piece.bounds, Ink::Muted.at(0.3).pen(1.0));
        }
        label(stage, canvas, legend, &runs);
    }
}

fn runs(pieces: &[&Piece]) -> Vec<TileRun> {
    let adjoin = |left: &&Piece, right: &&Piece| {
        let corner = left.bounds.min.with_x(left.bounds.max.x);
        left.entry == right.entry
            && right.bounds.min.abs_diff_eq(corner, TOLERANCE)
            && right.bounds.max.y == left.bounds.max.y
    };
    let run = |row: &[&Piece]| TileRun {
        entry: row[0].entry,
        middle_tile: row[row.len() / 2].bounds,
        bounds: row[0].bounds.union(&row[row.len() - 1].bounds),
    };
    pieces.chunk_by(adjoin).map(run).collect()
}

/// A patch of one code, such as a lake or a ladder, is named once, at its top. The nearest to the sprite come first.
fn label(stage: &Stage<'_>, canvas: &mut Canvas<'_>, legend: &Legend, runs: &[TileRun]) {
    let edge = |run: &TileRun, y: f64| (run.entry, [run.bounds.min.x, y].map(|at| at.round() as i64));
    let undersides: BTreeSet<_> = runs.iter().map(|run| edge(run, run.bounds.max.y)).collect();
    let mut tops: Vec<&TileRun> =
        runs.iter().filter(|run| !undersides.contains(&edge(run, run.bounds.min.y))).collect();
    let distance = |run: &TileRun| run.bounds.center().distance_squared(stage.body().center);
    tops.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
    let platforms = stage.platforms();
    for run in tops.into_iter().take(MOST_LABELS) {
        let middle = Aabb::from_center(run.middle_tile.center(), DVec2::ZERO);
        if platforms.near(&middle, stage.time()).any(|near| near.bounds.meets(&middle)) {
            continue;
        }
        let path = &legend.entries()[run.entry].name;
        let name = one_line(path.rsplit('/').find(|part| !part.is_empty()).unwrap_or(path), 14);
        let fits_a_tile =
            canvas.labels.measure(&name, Font::Small).x < run.middle_tile.size().x * canvas.viewport.scale;
        let (subject, sides): (_, &[Side]) =
            if fits_a_tile { (run.middle_tile, &[Inside]) } else { (run.bounds, &[Inside, Above]) };
        canvas.tag(subject, sides, name, Ink::Muted);
    }
}
