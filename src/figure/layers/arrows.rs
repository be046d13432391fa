//! Velocity and gravity, drawn to scale: an arrow is as long as the move it stands for.

use super::handles::LONG_ARROWS;
use crate::figure::canvas::{Canvas, Need, Side};
use crate::figure::{Font, Ink, Layer, Stage};
use crate::geometry::{Aabb, DVec2, dvec2};
use crate::physics::{Event, Status};
use crate::scene::Setting;
use crate::text::number;

/// Screen points between the sprite and the gravity arrow, which starts level with the tip of
/// the change_y arrow because that is what it adds to.
const GRAVITY_OFFSET: f64 = 9.0;

/// `in_background` leaves the best places to the labels that explain a hit.
pub fn draw(stage: &Stage<'_>, canvas: &mut Canvas<'_>, in_background: bool) {
    let (scene, body) = (stage.world.scene(), stage.body());
    if body.status != Status::Moving {
        return;
    }
    let (center, change) = (body.center, body.change);
    let length_per_speed = stage.layers.arrow_length(scene.settings.dt);
    if stage.layers.has(Layer::LongArrows) {
        canvas.corner_note(format!("arrows drawn {LONG_ARROWS} times as long"));
    }
    let need = if in_background { Need::Helpful } else { Need::Essential };
    let tip = center + change * length_per_speed;
    let (x_tip, y_tip) = (dvec2(tip.x, center.y), dvec2(center.x, tip.y));
    // Between frames the gravity arrow shows what is to come; on its own line, what it just did.
    let pulled = stage
        .steps
        .last()
        .filter(|step| step.event == Event::Setting(Setting::Gravity))
        .map(|step| step.before.change.y);
    let falls = stage.subject().falls && scene.settings.gravity != 0.0 && (stage.steps.is_empty() || pulled.is_some());
    let old_tip = center + DVec2::Y * pulled.unwrap_or(change.y) * length_per_speed;
    if let Some(was) = pulled.filter(|was| *was != change.y) {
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

    let gravity_tail = dvec2(stage.box_at(center).min.x - GRAVITY_OFFSET / canvas.viewport.scale, old_tip.y);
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
    if change.y != 0.0 || (falls && !in_background) {
        let sides: &[Side] = if change.y > 0.0 {
            &[Side::Below, Side::Left, Side::Right, Side::Above]
        } else {
            &[Side::Above, Side::Left, Side::Right, Side::Below]
        };
        arrow(Ink::ChangeY, center, y_tip, sides, format!("change_y = {}", number(change.y)));
    }
    if falls && !in_background {
        let gravity_tip = gravity_tail
            + DVec2::Y
                * pulled.map_or(scene.settings.gravity * scene.settings.dt, |was| change.y - was)
                * length_per_speed;
        let sides = &[Side::Left, Side::Below, Side::Above, Side::Right];
        arrow(Ink::Gravity, gravity_tail, gravity_tip, sides, format!("gravity = {}", number(scene.settings.gravity)));
    }
    canvas.dot(center, 2.5, Ink::Text.at(1.0));
}
