//! What no sprite can hit: the sky, the game's window, the origin and the goal.

use super::rulers;
use crate::base::geometry::{Aabb, Axis, DVec2, dvec2};
use crate::base::text::number;
use crate::picture::canvas::Side::*;
use crate::picture::canvas::{Canvas, Need, Side, spot};
use crate::picture::{Font, Ink, Stage};
use crate::run::analysis;

/// The sizes of the bezel and of the origin's marks, in screen points.
const BEZEL: f64 = 7.0;
const ORIGIN_RING: f64 = 4.5;
const ORIGIN_ARROW: f64 = 34.0;
const SHORTEST_NAMED_ARROW: f64 = 22.0;

/// The sky and its grid. A scene with a window has them only in that, and a bezel round it.
pub fn draw_backdrop(stage: &Stage<'_>, canvas: &mut Canvas<'_>) {
    let window = stage.scene().view.window_bounds();
    let sky = window.unwrap_or(canvas.viewport.visible());
    canvas.fill(sky, Ink::Sky.at(1.0));
    if stage.board.jump.is_none() {
        rulers::draw_grid(canvas, sky);
    }
    let Some(window) = window else {
        return;
    };
    let bezel = window.grown(DVec2::splat(BEZEL / canvas.viewport.scale));
    canvas.outline(bezel, Ink::Muted.at(0.35).pen(BEZEL as f32));
    canvas.outline(bezel, Ink::Muted.pen(1.25));
    let text = format!("the screen, {} × {} px", number(window.max.x), number(window.max.y));
    canvas.tag(bezel, &[Above, Below, Right], text, Ink::Muted);
}

/// Draws the origin and its axes, bolder at the corner of a window, where they are the point of the picture.
pub fn draw_origin(stage: &Stage<'_>, canvas: &mut Canvas<'_>) {
    // Half a ring at the very edge would only puzzle.
    if !canvas.viewport.frame.grown(DVec2::splat(-ORIGIN_RING)).contains(canvas.viewport.point(DVec2::ZERO)) {
        return;
    }
    let has_window = stage.scene().view.window.is_some();
    let (ink, width, points) =
        if has_window { (Ink::Text, 2.5, ORIGIN_ARROW * 1.5) } else { (Ink::Muted, 1.25, ORIGIN_ARROW) };
    let length = points.min(canvas.viewport.frame.size().y * 0.3) / canvas.viewport.scale;
    let around = |point: DVec2| spot(point).grown(DVec2::splat(4.0 / canvas.viewport.scale));
    let (origin, tips) = (around(DVec2::ZERO), Axis::BOTH.map(|axis| around(axis.vector(length))));
    let need = if has_window { Need::Helpful } else { Need::IfRoom };
    let sides = &[Above, Left, Below];
    canvas.label(origin, sides, need, "(0, 0)", (Font::Small, ink));
    let names: [(&str, &[Side]); 2] = [("x", &[Right, Above, Below]), ("y", &[Below, Left, Right])];
    for (tip, (name, sides)) in tips.into_iter().zip(names) {
        // A pale edge keeps it in sight on a platform.
        canvas.edged_arrow(DVec2::ZERO, tip.center(), ink.pen(width), Some(Ink::Paper));
        if length * canvas.viewport.scale >= SHORTEST_NAMED_ARROW {
            canvas.label(tip, sides, need, name, (Font::Small, ink));
        }
    }
    canvas.ring(DVec2::ZERO, [ORIGIN_RING as f32, ORIGIN_RING as f32 - 2.0], ink);
}

/// The flag, or while that is out of view, which way it lies.
pub fn draw_goal(stage: &Stage<'_>, canvas: &mut Canvas<'_>) {
    let Some(goal) = stage.scene().view.goal else {
        return;
    };
    let is_reached = analysis::goal_frame(stage.scene(), stage.run, stage.sprite, stage.frames_done()).is_some();
    let ink = if is_reached { Ink::Good } else { Ink::Flag };
    if canvas.shows(goal) {
        canvas.outline(goal, ink.at(0.45).pen(1.0).dashed());
        draw_flag(canvas, goal, ink);
        let text = if is_reached { "goal reached" } else { "goal" };
        canvas.label(goal, &[Above, Right, Left], Need::Helpful, text, (Font::Note, ink));
    } else if !is_reached && !stage.is_magnifier {
        canvas.point_towards(goal.center(), "goal", Need::Essential, ink);
    }
}

pub fn draw_flag(canvas: &mut Canvas<'_>, bounds: Aabb, ink: Ink) {
    let at = |x: f64, y: f64| bounds.min + bounds.size() * dvec2(x, y);
    canvas.fill(Aabb::spanning(at(0.1, 0.0), at(0.18, 1.0)), Ink::Platform.at(1.0));
    canvas.polygon(&[at(0.18, 0.02), at(1.0, 0.24), at(0.18, 0.46)], ink.at(1.0));
}
