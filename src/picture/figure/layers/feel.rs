//! The middle of a frame, on a line that a feel setting adds: the speed aimed at, or the count that is kept.

use super::evidence::OVER;
use crate::base::geometry::{Aabb, Axis, DVec2, dvec2};
use crate::base::text::number;
use crate::physics::{Event, TraceEntry};
use crate::picture::figure::canvas::{Canvas, Need, Side};
use crate::picture::figure::{Font, Ink, Stage};
use crate::scene::Setting;

/// Screen points: half the length of the bar across an arrow, and the distance between two dots.
const BAR_REACH: f64 = 14.0;
const DOT_PITCH: f64 = 13.0;
/// A longer count is given only as its number.
const MOST_DOTS: u32 = 16;

pub fn draw(stage: &Stage<'_>, canvas: &mut Canvas<'_>, step: &TraceEntry) {
    let settings = &stage.world.scene().settings;
    let state = step.after.jump;
    let goal = settings.move_speed * stage.world.tape().at(stage.frame).direction;
    match step.event {
        Event::Goal { .. } => speed_bar(stage, canvas, Axis::X, "goal", goal),
        Event::Setting(Setting::Acceleration) => {
            speed_bar(stage, canvas, Axis::X, "goal", goal);
            old_speed(stage, canvas, step, Axis::X);
        }
        Event::Setting(Setting::Friction) => old_speed(stage, canvas, step, Axis::X),
        Event::Setting(Setting::MaxFallSpeed) => {
            speed_bar(stage, canvas, Axis::Y, "max_fall_speed", Setting::MaxFallSpeed.read(settings));
            old_speed(stage, canvas, step, Axis::Y);
        }
        Event::Setting(Setting::JumpCut) | Event::AirJump => old_speed(stage, canvas, step, Axis::Y),
        Event::GroundTest(found) => stage.draw_probe(canvas, stage.box_at(step.after.center), found, ""),
        Event::Setting(Setting::CoyoteFrames) | Event::CoyoteCount => {
            dots(stage, canvas, "coyote_left", state.coyote_left.into(), settings.coyote_frames + 1);
        }
        Event::PressTest(_) | Event::Setting(Setting::JumpBuffer) | Event::BufferCount => {
            dots(stage, canvas, "buffer_left", state.buffer_left.into(), settings.jump_buffer + 1);
        }
        Event::Setting(Setting::AirJumps) | Event::AirJumpTest { .. } => {
            dots(stage, canvas, "air_jumps_left", state.air_jumps_left(settings), settings.air_jumps);
        }
        _ => {}
    }
}

/// Where the velocity's arrow would end at this speed.
fn tip(stage: &Stage<'_>, axis: Axis, speed: f64) -> DVec2 {
    stage.body().center + axis.vector(speed * stage.layers.arrow_length(stage.world.scene().settings.dt))
}

fn ink_of(axis: Axis) -> Ink {
    if axis == Axis::X { Ink::ChangeX } else { Ink::ChangeY }
}

/// A bar across the arrow's way, which the arrow may reach but not pass.
fn speed_bar(stage: &Stage<'_>, canvas: &mut Canvas<'_>, axis: Axis, name: &str, speed: f64) {
    let (middle, reach) = (tip(stage, axis, speed), axis.other().vector(BAR_REACH / canvas.viewport.scale));
    canvas.line(middle - reach, middle + reach, Ink::Text.pen(2.0));
    let (bar, text) = (Aabb::spanning(middle - reach, middle + reach), format!("{name} = {}", number(speed)));
    let sides = &[Side::Right, Side::Left, Side::Below, Side::Above];
    canvas.label(bar, sides, Need::Essential, text, (Font::Code, Ink::Text));
}

/// The arrow as it was before this line, if the line changed it.
fn old_speed(stage: &Stage<'_>, canvas: &mut Canvas<'_>, step: &TraceEntry, axis: Axis) {
    let was = step.before.change[axis];
    if was == step.after.change[axis] {
        return;
    }
    let end = tip(stage, axis, was);
    canvas.arrow(step.after.center, end, ink_of(axis).at(0.35).pen(3.0));
    let (sides, text) = (&[Side::Right, Side::Above, Side::Below, Side::Left], format!("was {}", number(was)));
    canvas.label(Aabb::spanning(end, end), sides, Need::Helpful, text, (Font::Code, Ink::Muted));
}

/// A row of `full` dots over the sprite, of which `left` are filled.
fn dots(stage: &Stage<'_>, canvas: &mut Canvas<'_>, name: &str, left: u32, full: u32) {
    let (sprite, pitch) = (stage.box_at(stage.body().center), DOT_PITCH / canvas.viewport.scale);
    let shown = if full <= MOST_DOTS { full } else { 0 };
    let middle = dvec2(sprite.center().x, sprite.min.y - pitch);
    let row = Aabb::spanning(middle, middle).grown(dvec2(f64::from(shown), 1.0) * pitch / 2.0);
    for index in 0..shown {
        let place = dvec2(row.min.x + (f64::from(index) + 0.5) * pitch, middle.y);
        canvas.dot(place, 5.0, if index < left { Ink::Good.at(1.0) } else { Ink::Muted.at(0.3) });
    }
    canvas.keep_clear(row, 1.0);
    let ink = if left > 0 { Ink::Good } else { Ink::Muted };
    canvas.label(row.union(&sprite), OVER, Need::Essential, format!("{name} = {left}"), (Font::Code, ink));
}
