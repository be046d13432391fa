//! The spatial grid's cells, and the platforms that this frame had to test.

use super::rulers;
use crate::base::text::count;
use crate::physics::{self, Budget, LegKind, Query, Shape};
use crate::picture::canvas::Canvas;
use crate::picture::{Ink, Stage};
use crate::scene::limits;

/// The smallest cell that is drawn, in screen points. Any smaller would be a solid wash.
const SMALLEST_CELL: f64 = 6.0;

pub fn draw(stage: &Stage<'_>, canvas: &mut Canvas<'_>) {
    let cell_size = stage.world.cell_size();
    if let Some(size) = cell_size.filter(|size| size * canvas.viewport.scale >= SMALLEST_CELL) {
        rulers::draw_lines(canvas, canvas.viewport.visible(), size, Ink::ChangeX.at(0.45).pen(1.0));
    }
    let lane = stage.run.lane();
    let shape = Shape::of(lane.method, stage.subject());
    let platforms = stage.platforms();
    let budget = Budget::new(limits::WORK);
    let query = Query::at_frame_end(&platforms, &budget).at(stage.time());
    let mut tested = std::collections::BTreeSet::new();
    for leg in stage.run.replay(stage.world, stage.frame, stage.sprite).legs {
        match leg.kind {
            LegKind::Sweep => match physics::tested_by_sweep(query, &lane, shape, &leg) {
                Ok(indices) => tested.extend(indices),
                Err(physics::OutOfWork) => break,
            },
            LegKind::Pass { .. } | LegKind::BothAxes | LegKind::Ride => {
                tested.extend(platforms.in_cells(&shape.at(leg.aim), query.time).map(|near| near.index));
            }
            LegKind::PushOut | LegKind::Meet | LegKind::Given => {}
        }
    }
    for index in tested {
        canvas.fill(platforms.bounds(index, stage.time()), Ink::Sprite.at(0.55));
    }
    let tests = count(stage.state().box_tests as usize, "box test");
    let platforms = count(stage.scene().platforms.len(), "platform");
    let grid = if cell_size.is_some() { "with the grid" } else { "with no grid" };
    canvas.corner_note(format!("{tests} this frame among {platforms}, {grid}"));
}
