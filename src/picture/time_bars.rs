//! When each axis is inside, as bars on the move's own 0 to 1 clock. Where they overlap is the hit.

use super::canvas::Canvas;
use super::canvas::Side::*;
use super::{Figure, Font, Ink, MeasureText, Viewport};
use crate::base::geometry::{Aabb, Axis, DVec2, dvec2};
use crate::base::text::{equals, number};
use crate::run::walkthrough::{Clip, ClipPhase, Step};

/// The heights of the whole figure and of one bar, in screen points.
pub const TIME_BARS_HEIGHT: f64 = 66.0;
const BAR_HEIGHT: f64 = 18.0;
/// The times at the two ends, a little past the move so that "before" and "after" show.
const SHOWN: (f64, f64) = (-0.12, 1.12);

/// The bars for the test that is under way or was made last. Before any, just the clock.
pub fn time_bars(steps: &[Step], width: f64, measure: MeasureText<'_>) -> Figure {
    let frame = Aabb::from_corner(DVec2::ZERO, dvec2(width.max(100.0), TIME_BARS_HEIGHT));
    let mut canvas = Canvas::new(Viewport::fitting(frame, frame), measure);
    let (left, right) = (70.0, frame.max.x - 130.0);
    let x = |time: f64| left + (right - left) * (time.clamp(SHOWN.0, SHOWN.1) - SHOWN.0) / (SHOWN.1 - SHOWN.0);
    let row = |axis: Axis, from: f64, to: f64| {
        let top = 4.0 + (BAR_HEIGHT + 4.0) * f64::from(axis as u8);
        Aabb::spanning(dvec2(x(from), top), dvec2(x(to), top + BAR_HEIGHT))
    };
    for (axis, name) in [(Axis::X, "in x"), (Axis::Y, "in y")] {
        canvas.fill(row(axis, 0.0, 1.0), Ink::Grid.at(1.0));
        canvas.value(row(axis, SHOWN.0, SHOWN.0), &[Left], name, Ink::along(axis));
    }
    for time in [0.0, 0.25, 0.5, 0.75, 1.0] {
        let (text, tick) = (if time == 0.0 { "t = 0".to_owned() } else { number(time) }, dvec2(x(time), 49.0));
        canvas.line(tick - dvec2(0.0, 5.0), tick, Ink::Muted.pen(1.0));
        let size = measure(&text, Font::Small);
        canvas.labels.pin(Aabb::from_corner(tick - dvec2(size.x / 2.0, 0.0), size), text);
    }
    let Some(clip) = Clip::latest(steps) else {
        return canvas.finish();
    };

    for (axis, slab) in clip.axes_done() {
        let (ink, (entry, exit)) = (Ink::along(axis), slab.times().unwrap_or((SHOWN.0, SHOWN.0)));
        let text = match slab.times() {
            _ if slab.is_on_edge() => "on the edge".to_owned(),
            None => "never".to_owned(),
            Some((f64::NEG_INFINITY, f64::INFINITY)) => "always".to_owned(),
            Some(_) => format!("{} to {}", number(entry), number(exit)),
        };
        if exit > SHOWN.0 && entry < SHOWN.1 {
            canvas.fill(row(axis, entry, exit), ink.at(if slab.is_on_edge() { 0.2 } else { 0.85 }));
        }
        canvas.note(row(axis, SHOWN.1, SHOWN.1), &[Right], text, ink);
    }
    if matches!(clip.phase, ClipPhase::Decided | ClipPhase::Used) {
        let end = Aabb::spanning(dvec2(right, 49.0), dvec2(right, TIME_BARS_HEIGHT));
        let (text, ink) = clip
            .hit
            .map_or(("no hit".to_owned(), Ink::Muted), |time| (format!("hit at t {}", equals(time)), Ink::Good));
        canvas.note(end, &[Right], text, ink);
        if let Some(time) = clip.hit {
            let exit = clip.slabs.iter().filter_map(|slab| slab.times()).fold(1.0, |exit, times| times.1.min(exit));
            let both = row(Axis::X, time, exit).union(&row(Axis::Y, time, exit)).grown(dvec2(0.0, 3.0));
            canvas.outline(both.grown(dvec2(2.5, 0.0)), Ink::Good.pen(2.5));
        }
    }
    canvas.finish()
}
