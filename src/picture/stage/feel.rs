//! The middle of a frame, on a line that a feel setting adds: the speed aimed at, or the count that is kept.

use super::collisions::OVER;
use crate::base::geometry::{Aabb, Axis, dvec2};
use crate::base::text::number;
use crate::picture::canvas::Side::*;
use crate::picture::canvas::{Canvas, spot};
use crate::picture::{Ink, Stage};

/// Screen points: half the length of the bar across an arrow, and the distance between two dots.
const BAR_REACH: f64 = 14.0;
const DOT_PITCH: f64 = 13.0;
/// The longest count that is drawn as dots. A longer one is given only as its number.
const MOST_DOTS: u32 = 16;

/// A bar across the arrow's way, which the arrow may reach but not pass.
pub fn speed_bar(stage: &Stage<'_>, canvas: &mut Canvas<'_>, axis: Axis, name: &str, speed: f64) {
    let middle = stage.body().center + axis.vector(speed * stage.arrow_length());
    let reach = axis.other().vector(BAR_REACH / canvas.viewport.scale);
    canvas.line(middle - reach, middle + reach, Ink::Text.pen(2.0));
    let (bar, text) = (Aabb::spanning(middle - reach, middle + reach), format!("{name} = {}", number(speed)));
    let sides = &[Right, Left, Below, Above];
    canvas.value(bar, sides, text, Ink::Text);
}

/// A row of `full` dots over the sprite, of which `left` are filled.
pub fn dots(stage: &Stage<'_>, canvas: &mut Canvas<'_>, name: &str, left: u32, full: u32) {
    let (sprite, pitch) = (stage.box_at(stage.body().center), DOT_PITCH / canvas.viewport.scale);
    let shown = if full <= MOST_DOTS { full } else { 0 };
    let middle = dvec2(sprite.center().x, sprite.min.y - pitch);
    let row = spot(middle).grown(dvec2(f64::from(shown), 1.0) * pitch / 2.0);
    for index in 0..shown {
        let place = dvec2(row.min.x + (f64::from(index) + 0.5) * pitch, middle.y);
        canvas.dot(place, 5.0, if index < left { Ink::Good.at(1.0) } else { Ink::Muted.at(0.3) });
    }
    canvas.keep_clear(row, 1.0);
    let ink = if left > 0 { Ink::Good } else { Ink::Muted };
    canvas.value(row.union(&sprite), OVER, format!("{name} = {left}"), ink);
}
