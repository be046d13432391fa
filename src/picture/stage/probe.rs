//! The `is_on_platform` probe: the box or line that looks for ground under a sprite.

use crate::base::geometry::{Aabb, DVec2, dvec2};
use crate::picture::canvas::Canvas;
use crate::picture::canvas::Side::*;
use crate::picture::{Ink, Stage};
use crate::run::analysis::Probe;
use crate::scene::{Item, TestedShape};

/// The probe that belongs beside this frame, from where the sprite was when it was made.
pub fn draw_for_frame(stage: &Stage<'_>, canvas: &mut Canvas<'_>, sprite: usize) {
    let probe = Probe::of_frame(stage.run, stage.frame, sprite);
    let bounds = stage.bounds_of(Item::Sprite(sprite), probe.frame);
    if probe.is_for_jump {
        canvas.outline(bounds, Ink::Muted.pen(1.5).dashed());
    }
    draw(stage, canvas, bounds, probe.found, if probe.is_for_jump { " at the press" } else { "" });
}

/// Draws the probe of a sprite at `bounds`. `when` ends the label.
pub fn draw(stage: &Stage<'_>, canvas: &mut Canvas<'_>, bounds: Aabb, found: bool, when: &str) {
    let down = DVec2::Y * stage.scene().settings.ground_probe;
    let ink = if found { Ink::Good } else { Ink::Bad };
    let probe = if stage.run.lane().method.shape() == TestedShape::Center {
        let line = Aabb::spanning(bounds.center(), dvec2(bounds.center().x, bounds.max.y) + down);
        canvas.line(line.min, line.max, ink.pen(2.5));
        line
    } else {
        let shifted = bounds.moved(down);
        canvas.fill(shifted, ink.at(0.22));
        canvas.outline(shifted, ink.pen(2.0).dashed());
        shifted
    };
    canvas.keep_clear(probe, 1.0);
    let sides = &[Below, Right, Left, Above];
    canvas.value(probe, sides, format!("is_on_platform = {}{when}", stage.board.language.truth(found)), ink);
}
