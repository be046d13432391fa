//! A jump's height and airtime: the full jump of the Jump screen with its handles, or one that the run makes.

use std::rc::Rc;

use super::ghosts::REACH;
use super::reach::ReachMarks;
use super::rulers::round_step;
use crate::base::geometry::{Aabb, DVec2, dvec2};
use crate::base::text::count;
use crate::picture::canvas::Side::*;
use crate::picture::canvas::{Canvas, Need, Side, spot};
use crate::picture::{Font, Ink, Stage};
use crate::run::jump::{JumpArc, RunJump, pixels, seconds, tiles};

/// A handle's radius, and the least distances between tile lines and between dots, in screen points.
const HANDLE_RADIUS: f32 = 12.0;
const CLOSEST_TILE_LINES: f64 = 28.0;
const DOTS_APART: f64 = 5.0;

const OVER_THE_PEAK: &[Side] = &[Above, Right, Left, Below];

/// All that the Jump screen adds to the stage.
#[derive(Clone)]
pub struct JumpMarks {
    /// The player's box where the arc starts.
    pub take_off: Aabb,
    /// The jump's direction: 1 to the right, and -1 to the left.
    pub direction: f64,
    /// The jump's arc, or `None` if the numbers give no jump.
    pub arc: Option<Rc<JumpArc>>,
    pub reach: ReachMarks,
}

impl JumpMarks {
    /// The player's box after this move along the arc.
    fn moved(&self, by: DVec2) -> Aabb {
        self.take_off.moved(by * dvec2(self.direction, 1.0))
    }

    /// The player's box at the peak and at the landing. A handle is in the middle of each.
    pub fn peak_and_landing(&self) -> Option<[Aabb; 2]> {
        let arc = self.arc.as_ref()?;
        Some([arc.peak_frame, arc.airtime].map(|frame| self.moved(arc.points[frame as usize])))
    }

    pub fn bounds(&self) -> Aabb {
        self.peak_and_landing().iter().flatten().fold(self.take_off, |bounds, other| bounds.union(other))
    }
}

/// Level lines at whole tiles above the feet, in place of the grid.
pub fn draw_tile_lines(stage: &Stage<'_>, canvas: &mut Canvas<'_>, marks: &JumpMarks) {
    let (visible, scale) = (canvas.viewport.visible(), canvas.viewport.scale);
    let (ground, tile) = (marks.take_off.max.y, stage.scene().settings.tile);
    let tiles_apart = round_step(CLOSEST_TILE_LINES / (tile * scale)).max(1.0);
    let apart = tiles_apart * tile;
    let [lowest, highest] = [visible.max.y, visible.min.y].map(|y| (ground - y) / apart);
    for line in lowest.ceil() as i64..=highest.floor() as i64 {
        let y = ground - line as f64 * apart;
        canvas.line(visible.min.with_y(y), visible.max.with_y(y), Ink::Muted.at(0.2).pen(1.0));
        if line > 0 {
            let above = dvec2(visible.min.x, y - 11.0 * f64::from(canvas.labels.zoom) / scale);
            let text = tiles(line as f64 * apart, tile);
            canvas.tag(spot(above), &[Right], text, Ink::Muted);
        }
    }
}

pub fn draw_arc(canvas: &mut Canvas<'_>, marks: &JumpMarks) {
    let Some(arc) = &marks.arc else {
        return;
    };
    let mut boxes: Vec<Aabb> = arc.points.iter().map(|point| marks.moved(*point)).collect();
    let scale = canvas.viewport.scale;
    boxes.dedup_by(|next, kept| next.min.distance(kept.min) * scale < DOTS_APART);
    for bounds in boxes {
        canvas.dot(bounds.center(), 3.5, Ink::Ghost.at(1.0));
        canvas.keep_clear(Aabb::from_center(bounds.center(), DVec2::splat(3.5 / scale)), 0.3);
    }
}

/// The peak and the landing, each with its handle and its numbers.
pub fn draw_measures(stage: &Stage<'_>, canvas: &mut Canvas<'_>, marks: &JumpMarks) {
    let (Some(arc), Some([peak, landing])) = (&marks.arc, marks.peak_and_landing()) else {
        return;
    };
    let settings = &stage.scene().settings;
    draw_height_line(canvas, peak, arc.height);
    let height = format!("{} · {}", pixels(arc.height), tiles(arc.height, settings.tile));
    let distance = format!("{} · {}", pixels(arc.distance), tiles(arc.distance, settings.tile));
    let around_peak = draw_handle(canvas, peak, Ink::ChangeY);
    let around_landing = draw_handle(canvas, landing, Ink::ChangeX);
    canvas.label(around_peak, OVER_THE_PEAK, Need::Essential, height, (Font::Large, Ink::ChangeY));
    let sides: &[Side] = match marks.direction > 0.0 {
        true => &[Right, Below, Above, Left],
        false => &[Left, Below, Above, Right],
    };
    canvas.label(
        around_landing,
        sides,
        Need::Essential,
        airtime(arc.airtime, settings.dt),
        (Font::Large, Ink::ChangeX),
    );

    let ends = [marks.take_off, landing].map(|bounds| bounds.center());
    if arc.distance * canvas.viewport.scale > 2.0 * f64::from(HANDLE_RADIUS) {
        let from = ends[0] + DVec2::X * marks.direction * landing.size().x / 2.0;
        let to = ends[1] - DVec2::X * marks.direction * f64::from(HANDLE_RADIUS) / canvas.viewport.scale;
        canvas.line(from, to, Ink::ChangeX.pen(1.5).dashed());
        let line = Aabb::spanning(ends[0], ends[1]);
        canvas.note(line, &[Below, Above], distance, Ink::ChangeX);
    }
}

/// Draws a handle in its box, and returns the room that the two take.
fn draw_handle(canvas: &mut Canvas<'_>, bounds: Aabb, ink: Ink) -> Aabb {
    canvas.outline(bounds, Ink::Ghost.pen(1.25).dashed());
    canvas.ring(bounds.center(), [HANDLE_RADIUS, HANDLE_RADIUS - 3.5], ink);
    let ring = Aabb::from_center(bounds.center(), DVec2::splat(f64::from(HANDLE_RADIUS) / canvas.viewport.scale));
    canvas.keep_clear(ring, 1.0);
    bounds.union(&ring)
}

/// Draws a line from the feet at the peak down to the level that they left.
fn draw_height_line(canvas: &mut Canvas<'_>, peak: Aabb, height: f64) {
    let feet = peak.center().with_y(peak.max.y);
    let tick = DVec2::X * 7.0 / canvas.viewport.scale;
    canvas.line(feet, feet + DVec2::Y * height, Ink::ChangeY.pen(1.5).dashed());
    canvas.line(feet - tick, feet + tick, Ink::ChangeY.pen(1.5));
}

fn airtime(frames: u32, dt: f64) -> String {
    format!("{} · {}", count(frames as usize, "frame"), seconds(frames, dt))
}

/// Measures the run's own jump that is nearest to the shown frame.
pub fn draw_runs_jump(stage: &Stage<'_>, canvas: &mut Canvas<'_>) {
    let Some(jump) = RunJump::near(stage.run, stage.sprite, stage.frame, REACH) else {
        return;
    };
    let settings = &stage.scene().settings;
    if let Some(peak) = jump.peak.map(|frame| stage.box_on(frame)) {
        draw_height_line(canvas, peak, jump.height);
        let text = format!("rises {} · {}", pixels(jump.height), tiles(jump.height, settings.tile));
        canvas.label(peak, OVER_THE_PEAK, Need::Helpful, text, (Font::Note, Ink::ChangeY));
    }
    if let Some(landing) = jump.landing.filter(|_| jump.peak.is_some()) {
        let text = format!("in the air {}", airtime(landing - jump.start, settings.dt));
        let sides = &[Below, Right, Left, Above];
        canvas.label(stage.box_on(landing), sides, Need::Helpful, text, (Font::Note, Ink::Text));
    }
}
