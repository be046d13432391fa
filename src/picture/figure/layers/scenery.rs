//! What no sprite can hit: the sky, the game's window, the origin and the goal.

use super::rulers;
use crate::base::geometry::{Aabb, Axis, DVec2, dvec2};
use crate::base::text::number;
use crate::picture::figure::canvas::{Canvas, Need, Side};
use crate::picture::figure::{Font, Ink, Stage};
use crate::run::analysis;

/// Screen points.
const BEZEL: f64 = 7.0;
const ORIGIN_RING: f64 = 4.5;
const ORIGIN_ARROW: f64 = 34.0;
const SHORTEST_NAMED_ARROW: f64 = 22.0;

/// The sky and its grid. A scene with a window has them only in that, and a bezel round it.
pub fn draw_backdrop(stage: &Stage<'_>, canvas: &mut Canvas<'_>) {
    let window = stage.world.scene().view.window_bounds();
    let sky = window.unwrap_or(canvas.viewport.visible());
    canvas.fill(sky, Ink::Sky.at(1.0));
    if stage.jump.is_none() {
        rulers::draw_grid(canvas, sky);
    }
    let Some(window) = window else {
        return;
    };
    let bezel = window.grown(DVec2::splat(BEZEL / canvas.viewport.scale));
    canvas.outline(bezel, Ink::Muted.at(0.35).pen(BEZEL as f32));
    canvas.outline(bezel, Ink::Muted.pen(1.25));
    let text = format!("the screen, {} × {} px", number(window.max.x), number(window.max.y));
    canvas.label(bezel, &[Side::Above, Side::Below, Side::Right], Need::IfRoom, text, (Font::Small, Ink::Muted));
}

/// Bolder at the corner of a window, where it is the point of the picture.
pub fn draw_origin(stage: &Stage<'_>, canvas: &mut Canvas<'_>) {
    // Half a ring at the very edge would only puzzle.
    if !canvas.viewport.frame.grown(DVec2::splat(-ORIGIN_RING)).contains(canvas.viewport.point(DVec2::ZERO)) {
        return;
    }
    let has_window = stage.world.scene().view.window.is_some();
    let (ink, width, points) =
        if has_window { (Ink::Text, 2.5, ORIGIN_ARROW * 1.5) } else { (Ink::Muted, 1.25, ORIGIN_ARROW) };
    let length = points.min(canvas.viewport.frame.size().y * 0.3) / canvas.viewport.scale;
    let spot = |point: DVec2| Aabb::spanning(point, point).grown(DVec2::splat(4.0 / canvas.viewport.scale));
    let (origin, tips) = (spot(DVec2::ZERO), Axis::BOTH.map(|axis| spot(axis.vector(length))));
    let need = if has_window { Need::Helpful } else { Need::IfRoom };
    let sides = &[Side::Above, Side::Left, Side::Below];
    canvas.label(origin, sides, need, "(0, 0)".to_owned(), (Font::Small, ink));
    let names: [(&str, &[Side]); 2] =
        [("x", &[Side::Right, Side::Above, Side::Below]), ("y", &[Side::Below, Side::Left, Side::Right])];
    for (tip, (name, sides)) in tips.into_iter().zip(names) {
        // A pale edge keeps it in sight on a platform.
        canvas.edged_arrow(DVec2::ZERO, tip.center(), ink.pen(width), Some(Ink::Paper));
        if length * canvas.viewport.scale >= SHORTEST_NAMED_ARROW {
            canvas.label(tip, sides, need, name.to_owned(), (Font::Small, ink));
        }
    }
    canvas.dot(DVec2::ZERO, ORIGIN_RING as f32, ink.at(1.0));
    canvas.dot(DVec2::ZERO, ORIGIN_RING as f32 - 2.0, Ink::Paper.at(1.0));
}

/// The flag, or while that is out of view, which way it lies.
pub fn draw_goal(stage: &Stage<'_>, canvas: &mut Canvas<'_>) {
    let Some(goal) = stage.world.scene().view.goal else {
        return;
    };
    let is_reached = analysis::goal_frame(stage.world.scene(), stage.run, stage.sprite, stage.frames_done()).is_some();
    let ink = if is_reached { Ink::Good } else { Ink::Flag };
    if canvas.shows(goal) {
        canvas.outline(goal, ink.at(0.45).pen(1.0).dashed());
        draw_flag(canvas, goal, ink);
        let text = if is_reached { "goal reached" } else { "goal" };
        canvas.label(goal, &[Side::Above, Side::Right, Side::Left], Need::Helpful, text.to_owned(), (Font::Note, ink));
    } else if !is_reached && !stage.is_magnifier {
        canvas.point_towards(goal.center(), "goal", Need::Essential, ink);
    }
}

pub fn draw_flag(canvas: &mut Canvas<'_>, bounds: Aabb, ink: Ink) {
    let at = |x: f64, y: f64| bounds.min + bounds.size() * dvec2(x, y);
    canvas.fill(Aabb::spanning(at(0.1, 0.0), at(0.18, 1.0)), Ink::Platform.at(1.0));
    canvas.polygon(&[at(0.18, 0.02), at(1.0, 0.24), at(0.18, 0.46)], ink.at(1.0));
}
