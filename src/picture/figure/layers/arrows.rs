//! Velocity and gravity, drawn to scale: an arrow is as long as the move it stands for.

use super::handles::LONG_ARROWS;
use super::moment;
use crate::base::geometry::{Aabb, DVec2, dvec2};
use crate::base::text::number;
use crate::physics::{Event, Status};
use crate::picture::figure::canvas::{Canvas, Need, Side};
use crate::picture::figure::{Font, Ink, Layer, Stage};
use crate::run::referee::Verdict;
use crate::scene::Setting;

/// Screen points between the sprite and the gravity arrow, which starts level with the tip of
/// the change_y arrow because that is what it adds to.
const GRAVITY_OFFSET: f64 = 9.0;

impl Stage<'_> {
    /// The tail and tip of the gravity arrow, if it is drawn. Between frames it shows what is to come; on its own line,
    /// what it just did. `scale` is in screen points per world pixel.
    pub fn gravity_arrow(&self, scale: f64) -> Option<[DVec2; 2]> {
        if !self.shows_arrows() || !self.is_pulled() || self.has_news() {
            return None;
        }
        let (settings, body) = (&self.world.scene().settings, self.body());
        let length_per_speed = self.layers.arrow_length(settings.dt);
        let (was, gain) = match self.change_y_before_gravity() {
            Some(was) => (was, body.change.y - was),
            None => (body.change.y, settings.gravity * settings.dt),
        };
        let left = self.box_at(body.center).min.x - GRAVITY_OFFSET / scale;
        let tail = dvec2(left, body.center.y + was * length_per_speed);
        Some([tail, tail + DVec2::Y * gain * length_per_speed])
    }

    /// Only on the line that adds gravity.
    fn change_y_before_gravity(&self) -> Option<f64> {
        let step = self.steps.last().filter(|step| step.event == Event::Setting(Setting::Gravity))?;
        Some(step.before.change.y)
    }

    /// Whether gravity is about to act, or just has.
    fn is_pulled(&self) -> bool {
        let is_its_turn = self.steps.is_empty() || self.change_y_before_gravity().is_some();
        is_its_turn && self.subject().falls && self.world.scene().settings.gravity != 0.0
    }

    pub(in crate::picture::figure) fn shows_arrows(&self) -> bool {
        self.layers.has(Layer::Arrows)
            && self.body().status == Status::Moving
            && self.steps.last().is_none_or(|step| moment::is_about_velocity(&step.event))
    }

    /// Whether there is a probe, a hit or a miss to explain, whose labels then get the best places.
    fn has_news(&self) -> bool {
        self.shows_probe() || (self.shows_tests() && self.state().ruling.verdict != Verdict::Clear)
    }
}

pub fn draw(stage: &Stage<'_>, canvas: &mut Canvas<'_>) {
    let (scene, body) = (stage.world.scene(), stage.body());
    let (center, change) = (body.center, body.change);
    let length_per_speed = stage.layers.arrow_length(scene.settings.dt);
    if stage.layers.has(Layer::LongArrows) {
        canvas.corner_note(format!("arrows drawn {LONG_ARROWS} times as long"));
    }
    let need = if stage.has_news() { Need::Helpful } else { Need::Essential };
    let tip = center + change * length_per_speed;
    let (x_tip, y_tip) = (dvec2(tip.x, center.y), dvec2(center.x, tip.y));
    if let Some(was) = stage.change_y_before_gravity().filter(|was| *was != change.y) {
        let old_tip = center + DVec2::Y * was * length_per_speed;
        canvas.arrow(center, old_tip, Ink::ChangeY.at(0.35).pen(3.0));
        let sides = &[Side::Right, Side::Above, Side::Below, Side::Left];
        canvas.label(
            Aabb::spanning(old_tip, old_tip),
            sides,
            Need::Helpful,
            format!("was {}", number(was)),
            (Font::Code, Ink::Muted),
        );
    }
    if change.x != 0.0 && change.y != 0.0 {
        for corner in [x_tip, y_tip] {
            canvas.line(corner, tip, Ink::Muted.at(0.6).pen(1.0).dashed());
        }
        canvas.arrow(center, tip, Ink::Text.pen(1.5));
    }

    let gravity_arrow = stage.gravity_arrow(canvas.viewport.scale);
    let mut arrow = |ink: Ink, from: DVec2, to: DVec2, sides, text| {
        canvas.arrow(from, to, ink.pen(if stage.highlight == Some(ink) { 6.0 } else { 3.0 }));
        // The half nearer the tip, so that the label is not taken for the sprite's.
        let subject = if canvas.shows(Aabb::spanning(to, to)) { from.midpoint(to) } else { from };
        canvas.label(Aabb::spanning(subject, to), sides, need, text, (Font::Code, ink));
    };
    if change.x != 0.0 {
        let sides: &[Side] = match (change.y, change.x > 0.0) {
            (0.0, _) => &[Side::Above, Side::Below, Side::Right, Side::Left],
            (_, true) => &[Side::Right, Side::Above, Side::Below, Side::Left],
            (_, false) => &[Side::Left, Side::Above, Side::Below, Side::Right],
        };
        arrow(Ink::ChangeX, center, x_tip, sides, format!("change_x = {}", number(change.x)));
    }
    if change.y != 0.0 || gravity_arrow.is_some() {
        let sides: &[Side] = if change.y > 0.0 {
            &[Side::Below, Side::Left, Side::Right, Side::Above]
        } else {
            &[Side::Above, Side::Left, Side::Right, Side::Below]
        };
        arrow(Ink::ChangeY, center, y_tip, sides, format!("change_y = {}", number(change.y)));
    }
    if let Some([tail, tip]) = gravity_arrow {
        let sides = &[Side::Left, Side::Below, Side::Above, Side::Right];
        arrow(Ink::Gravity, tail, tip, sides, format!("gravity = {}", number(scene.settings.gravity)));
    }
    canvas.dot(center, 2.5, Ink::Text.at(1.0));
}
