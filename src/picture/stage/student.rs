//! What a student brings to the stage: a guess, a lab's answer, or the numbers that their game printed.

use super::ghosts::REACH;
use crate::base::geometry::{Aabb, DVec2, dvec2};
use crate::my_game::printout::{PrintedGame, Sample};
use crate::picture::canvas::Canvas;
use crate::picture::canvas::Side::*;
use crate::picture::{Ink, Stage};
use crate::scene::Quantity;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GuessMark {
    pub center: DVec2,
    /// Whether the learner has placed the ghost. Until then it lies on the sprite and waits to be dragged.
    pub is_placed: bool,
    pub is_revealed: bool,
}

pub fn draw_guess(stage: &Stage<'_>, canvas: &mut Canvas<'_>, mark: GuessMark) {
    let GuessMark { center, is_placed, is_revealed } = mark;
    let (bounds, result) = (stage.box_at(center), stage.body().center);
    if is_revealed {
        canvas.line(center, result, Ink::Student.pen(1.5).dashed());
    }
    canvas.fill(bounds, Ink::Student.at(0.2));
    canvas.outline(bounds.grown(DVec2::splat(2.0 / canvas.viewport.scale)), Ink::Student.pen(2.5));
    name_box(canvas, bounds, if is_placed { "your guess" } else { "drag this ghost" });
}

/// What a lab's check wanted on this frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct CheckMarks {
    /// Where the sprite should be.
    pub wanted: Option<Aabb>,
    /// Where the time that the student's function returned would put it.
    pub returned: Option<Aabb>,
    /// The move that the function is asked about.
    pub travel: Option<DVec2>,
}

pub fn draw_check(stage: &Stage<'_>, canvas: &mut Canvas<'_>, marks: CheckMarks) {
    if let Some(travel) = marks.travel {
        let start = stage.body().center;
        canvas.arrow(start, start + travel, Ink::Text.pen(1.75));
        for (name, point) in [("start", start), ("end", start + travel)] {
            canvas.note(stage.box_at(point), &[Below, Above, Left, Right], name, Ink::Text);
        }
    }
    if let Some(bounds) = marks.returned {
        canvas.outline(bounds, Ink::Student.pen(2.5));
        name_box(canvas, bounds, "at your time");
    }
    if let Some(bounds) = marks.wanted {
        canvas.fill(bounds, Ink::Good.at(0.12));
        canvas.outline(bounds, Ink::Good.pen(2.5).dashed());
        canvas.keep_clear(bounds, 1.0);
        canvas.note(bounds, &[Above, Left, Right, Below], "should be here", Ink::Good);
    }
}

fn name_box(canvas: &mut Canvas<'_>, bounds: Aabb, words: &str) {
    canvas.keep_clear(bounds, 1.0);
    canvas.note(bounds, &[Above, Right, Left, Below], words, Ink::Student);
}

pub fn draw_printout(stage: &Stage<'_>, canvas: &mut Canvas<'_>, diagnosis: &PrintedGame) {
    let arm = 4.0 / canvas.viewport.scale;
    let near = diagnosis.samples.iter().filter(|sample| sample.frame.abs_diff(stage.frame) <= REACH);
    for center in near.filter_map(|sample| center(stage, sample)) {
        for diagonal in [dvec2(arm, arm), dvec2(arm, -arm)] {
            canvas.line(center - diagonal, center + diagonal, Ink::Student.pen(1.75));
        }
    }
    if let Some(center) = diagnosis.sample_at(stage.frame).and_then(|sample| center(stage, sample)) {
        let bounds = stage.box_at(center);
        canvas.outline(bounds, Ink::Student.pen(2.5));
        name_box(canvas, bounds, "your game");
    }
}

/// The centre that a sample gives. A coordinate that was not printed is borrowed from the lane.
fn center(stage: &Stage<'_>, sample: &Sample) -> Option<DVec2> {
    let (x, y) = (sample.value(Quantity::CenterX), sample.value(Quantity::CenterY));
    let lane = stage.run.state(sample.frame, stage.sprite).body.center;
    x.or(y).map(|_| dvec2(x.unwrap_or(lane.x), y.unwrap_or(lane.y)))
}
