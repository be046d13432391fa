//! A learner's ghost: where they say that the sprite will be.

use crate::base::geometry::DVec2;
use crate::picture::figure::canvas::{Canvas, Need, Side};
use crate::picture::figure::{Font, Ink, Stage};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GuessMark {
    pub center: DVec2,
    /// Until a learner places it, it lies on the sprite and waits to be dragged.
    pub is_placed: bool,
    pub is_revealed: bool,
}

pub fn draw(stage: &Stage<'_>, canvas: &mut Canvas<'_>, mark: GuessMark) {
    let GuessMark { center, is_placed, is_revealed } = mark;
    let (bounds, result) = (stage.box_at(center), stage.body().center);
    if is_revealed {
        canvas.line(center, result, Ink::Student.pen(1.5).dashed());
    }
    canvas.fill(bounds, Ink::Student.at(0.2));
    canvas.outline(bounds.grown(DVec2::splat(2.0 / canvas.viewport.scale)), Ink::Student.pen(2.5));
    canvas.keep_clear(bounds, 1.0);
    let words = if is_placed { "your guess" } else { "drag this ghost" };
    let sides = &[Side::Above, Side::Right, Side::Left, Side::Below];
    canvas.label(bounds, sides, Need::Essential, words.to_owned(), (Font::Note, Ink::Student));
}
