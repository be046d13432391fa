//! The spatial grid's cells, and the platforms that this frame had to test.

use super::rulers;
use crate::figure::canvas::Canvas;
use crate::figure::{Ink, Stage};
use crate::physics::{LegKind, Shape};
use crate::text::count;

/// Screen points. Cells any smaller would be a solid wash.
const SMALLEST_CELL: f64 = 6.0;

pub fn draw(stage: &Stage<'_>, canvas: &mut Canvas<'_>) {
    let cell_size = stage.world.cell_size();
    if let Some(size) = cell_size.filter(|size| size * canvas.viewport.scale >= SMALLEST_CELL) {
        rulers::draw_lines(canvas, size, Ink::ChangeX.at(0.45).pen(1.0));
    }
    let (search, shape) = (stage.search(), Shape::of(stage.run.lane().method, stage.subject()));
    let mut tested = std::collections::BTreeSet::new();
    for leg in stage.run.replay(stage.world, stage.frame, stage.sprite).legs {
        let from = if leg.kind == LegKind::Sweep { leg.from } else { leg.aim };
        if !matches!(leg.kind, LegKind::PushOut | LegKind::Meet) {
            tested.extend(search.in_cells(&shape.reach(from, leg.aim)).map(|(index, _)| index));
        }
    }
    for index in tested {
        canvas.fill(search.platform(index), Ink::Sprite.at(0.55));
    }
    let (tests, platforms) =
        (count(stage.state().box_tests as usize, "box test"), count(stage.world.scene().platforms.len(), "platform"));
    canvas.corner_note(format!(
        "{tests} this frame among {platforms}, {}",
        if cell_size.is_some() { "with the grid" } else { "with no grid" }
    ));
}
