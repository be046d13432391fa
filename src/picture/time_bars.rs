//! When each axis is inside, as bars on the move's own 0 to 1 clock. Where they overlap is the hit.

use super::canvas::Canvas;
use super::canvas::Side::*;
use super::{Figure, Font, Ink, MeasureText, Viewport};
use crate::base::geometry::{Aabb, Axis, DVec2, Span, dvec2};
use crate::base::text::{equals, number};
use crate::code::Step;
use crate::physics::{Clip, ClipPhase, Event};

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
    let Some((phase, clip)) = latest_clip(steps) else {
        return canvas.finish();
    };

    for axis in phase.axes_done() {
        let (span, ink) = (clip.spans[axis as usize], Ink::along(axis));
        let (entry, exit) = span.times().unwrap_or((SHOWN.0, SHOWN.0));
        let text = match span {
            _ if clip.on_edge == Some(axis) => "on the edge".to_owned(),
            Span::Never => "never".to_owned(),
            Span::Always => "always".to_owned(),
            Span::Between { .. } => format!("{} to {}", number(entry), number(exit)),
        };
        if exit > SHOWN.0 && entry < SHOWN.1 {
            canvas.fill(row(axis, entry, exit), ink.at(if clip.on_edge == Some(axis) { 0.2 } else { 0.85 }));
        }
        canvas.note(row(axis, SHOWN.1, SHOWN.1), &[Right], text, ink);
    }
    if phase.is_decided() {
        let end = Aabb::spanning(dvec2(right, 49.0), dvec2(right, TIME_BARS_HEIGHT));
        let (text, ink) = clip.contact().map_or(("no hit".to_owned(), Ink::Muted), |contact| {
            (format!("hit at t {}", equals(contact.time)), Ink::Good)
        });
        canvas.note(end, &[Right], text, ink);
        if let Some(contact) = clip.contact() {
            let exit = clip.spans.iter().filter_map(|span| span.times()).fold(1.0, |exit, times| times.1.min(exit));
            let both = row(Axis::X, contact.time, exit).union(&row(Axis::Y, contact.time, exit)).grown(dvec2(0.0, 3.0));
            canvas.outline(both.grown(dvec2(2.5, 0.0)), Ink::Good.pen(2.5));
        }
    }
    canvas.finish()
}

fn latest_clip(steps: &[Step]) -> Option<(ClipPhase, &Clip)> {
    let since_last_try =
        steps.iter().rev().take_while(|step| !matches!(step.event, Event::Loop { .. } | Event::FirstHit(None)));
    since_last_try.into_iter().find_map(|step| match &step.event {
        Event::Clip(phase, clip) => Some((*phase, clip)),
        Event::FirstHit(Some(clip)) => Some((ClipPhase::Overlap, clip)),
        _ => None,
    })
}
