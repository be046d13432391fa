//! Velocity and gravity, drawn to scale: an arrow is as long as the move it stands for.

use super::layers::LONG_ARROWS;
use super::mid_frame;
use crate::base::geometry::{Aabb, Axis, DVec2, dvec2};
use crate::base::text::number;
use crate::physics::Status;
use crate::picture::canvas::Side::*;
use crate::picture::canvas::{Canvas, Need, Side, spot};
use crate::picture::{Font, Ink, Layer, Pen, Stage};
use crate::run::referee::Verdict;
use crate::run::walkthrough::{Step, Subject};
use crate::scene::Key;

/// Screen points between the sprite and the gravity arrow, which starts level with the tip of
/// the change_y arrow because that is what it adds to.
const GRAVITY_OFFSET: f64 = 9.0;

impl Stage<'_> {
    /// The tips of the velocity arrows that are drawn: the whole velocity's, and then, if it is slanted, those of
    /// `change_x` and `change_y`.
    pub fn arrow_tips(&self) -> Vec<DVec2> {
        let body = self.body();
        let tip = body.center + body.change * self.arrow_length();
        if !self.shows_arrows() || body.change == DVec2::ZERO {
            Vec::from_iter(self.jump_arrow_tip())
        } else if body.change.x == 0.0 || body.change.y == 0.0 {
            vec![tip]
        } else {
            vec![tip, tip.with_y(body.center.y), tip.with_x(body.center.x)]
        }
    }

    /// A player that stands still has no velocity to drag, so it shows the one that a jump will give it.
    pub fn jump_arrow_tip(&self) -> Option<DVec2> {
        let (scene, body, board) = (self.scene(), self.body(), self.board);
        let may_jump = self.subject().player && (scene.keys.is_empty() || scene.presses(Key::Jump));
        let is_waiting = self.frame == 0 && body.change == DVec2::ZERO && self.state().on_platform;
        let is_offered = self.shows_arrows() && !board.is_lesson && !board.hidden.future && self.run.is_simulated();
        (may_jump && is_waiting && is_offered)
            .then(|| body.center - DVec2::Y * scene.settings.jump_speed * self.arrow_length())
    }

    /// The tail and tip of any gravity arrow. Between frames it shows what is to come; on gravity's line,
    /// what it just did. `scale` is in screen points per world pixel.
    pub fn gravity_arrow(&self, scale: f64) -> Option<[DVec2; 2]> {
        if !self.shows_arrows() || !self.is_pulled() || self.has_news() {
            return None;
        }
        let (settings, body) = (&self.scene().settings, self.body());
        let (was, gain) = match self.gravity_step() {
            Some(step) => (step.before.change.y, body.change.y - step.before.change.y),
            None => (body.change.y, settings.gravity * settings.dt),
        };
        let left = self.box_at(body.center).min.x - GRAVITY_OFFSET / scale;
        let tail = dvec2(left, body.center.y + was * self.arrow_length());
        Some([tail, tail + DVec2::Y * gain * self.arrow_length()])
    }

    /// The line that has just run, if it added gravity.
    fn gravity_step(&self) -> Option<&Step> {
        self.steps.last().filter(|step| step.subject == Subject::Gravity)
    }

    /// Whether gravity is about to act, or just has.
    fn is_pulled(&self) -> bool {
        let is_its_turn = self.steps.is_empty() || self.gravity_step().is_some();
        is_its_turn && self.subject().falls && self.scene().settings.gravity != 0.0
    }

    pub(super) fn shows_arrows(&self) -> bool {
        self.layers.has(Layer::Arrows)
            && self.body().status == Status::Moving
            && self.steps.last().is_none_or(|step| mid_frame::is_about_velocity(&step.subject))
    }

    /// Whether there is a probe, a hit or a miss to explain, whose labels then get the best places.
    fn has_news(&self) -> bool {
        self.shows_probe() || (self.shows_tests() && self.state().ruling.verdict != Verdict::Clear)
    }
}

pub fn draw(stage: &Stage<'_>, canvas: &mut Canvas<'_>) {
    let (scene, body) = (stage.scene(), stage.body());
    let (center, change) = (body.center, body.change);
    note_length(stage, canvas);
    let need = if stage.has_news() { Need::Helpful } else { Need::Essential };
    let tip = center + change * stage.arrow_length();
    let (x_tip, y_tip) = (dvec2(tip.x, center.y), dvec2(center.x, tip.y));
    if let Some(step) = stage.steps.last() {
        draw_old_velocity(stage, canvas, step);
    }
    if change.x != 0.0 && change.y != 0.0 {
        for corner in [x_tip, y_tip] {
            canvas.line(corner, tip, Ink::Muted.at(0.6).pen(1.0).dashed());
        }
        canvas.arrow(center, tip, Ink::Text.pen(1.5));
    }

    let gravity_arrow = stage.gravity_arrow(canvas.viewport.scale);
    let mut arrow = |ink: Ink, from: DVec2, to: DVec2, sides, text| {
        canvas.arrow(from, to, pen(stage, ink));
        // The half nearer the tip, so that the label is not taken for the sprite's.
        let subject = if canvas.shows(spot(to)) { from.midpoint(to) } else { from };
        canvas.label(Aabb::spanning(subject, to), sides, need, text, (Font::Code, ink));
    };
    if change.x != 0.0 {
        let sides: &[Side] = match (change.y, change.x > 0.0) {
            (0.0, _) => &[Above, Below, Right, Left],
            (_, true) => &[Right, Above, Below, Left],
            (_, false) => &[Left, Above, Below, Right],
        };
        arrow(Ink::ChangeX, center, x_tip, sides, format!("change_x = {}", number(change.x)));
    }
    let jump_tip = stage.jump_arrow_tip();
    if change.y != 0.0 || (gravity_arrow.is_some() && jump_tip.is_none()) {
        let sides: &[Side] = if change.y > 0.0 { &[Below, Left, Right, Above] } else { &[Above, Left, Right, Below] };
        arrow(Ink::ChangeY, center, y_tip, sides, format!("change_y = {}", number(change.y)));
    }
    if let Some([tail, tip]) = gravity_arrow {
        let sides = &[Left, Below, Above, Right];
        arrow(Ink::Gravity, tail, tip, sides, format!("gravity = {}", number(scene.settings.gravity)));
    }
    if let Some(tip) = jump_tip {
        canvas.line(center, tip, Ink::ChangeY.at(0.7).pen(2.0).dashed());
        canvas.ring(tip, [7.0, 4.5], Ink::ChangeY);
        let text = format!("jump_speed = {}", number(scene.settings.jump_speed));
        let ring = Aabb::from_center(tip, DVec2::splat(8.0 / canvas.viewport.scale));
        canvas.label(ring, &[Above, Right, Left], need, text, (Font::Code, Ink::ChangeY));
    }
    canvas.dot(center, 2.5, Ink::Text.at(1.0));
}

/// The pen of a quantity's arrow, which is bolder while the pointer is on that quantity.
pub fn pen(stage: &Stage<'_>, ink: Ink) -> Pen {
    ink.pen(if stage.board.highlight == Some(ink) { 6.0 } else { 3.0 })
}

pub fn note_length(stage: &Stage<'_>, canvas: &mut Canvas<'_>) {
    if stage.layers.has(Layer::LongArrows) {
        canvas.corner_note(format!("arrows drawn {LONG_ARROWS} times as long"));
    }
}

/// The arrow as it was before this line, on each axis that the line changed.
fn draw_old_velocity(stage: &Stage<'_>, canvas: &mut Canvas<'_>, Step { before, after, .. }: &Step) {
    for axis in Axis::BOTH.into_iter().filter(|axis| before.change[*axis] != after.change[*axis]) {
        let tip = after.center + axis.vector(before.change[axis] * stage.arrow_length());
        canvas.arrow(after.center, tip, Ink::along(axis).at(0.35).pen(3.0));
        let text = format!("was {}", number(before.change[axis]));
        canvas.label(spot(tip), &[Right, Above, Below, Left], Need::Helpful, text, (Font::Code, Ink::Muted));
    }
}
