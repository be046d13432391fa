//! The ghosts of a recording or its replay. A game crosses its own path many times, so only the nearest frames have any.

use crate::base::geometry::Aabb;
use crate::picture::figure::canvas::{Canvas, Need, Side};
use crate::picture::figure::{Font, Ink, Stage};

/// Frames each side of the current one.
const REACH: u32 = 40;
/// Screen points. A dot closer than this to the one before would only darken it.
const APART: f64 = 4.0;
const MOST_NUMBERED: usize = 4;

pub fn draw(stage: &Stage<'_>, canvas: &mut Canvas<'_>) {
    let frames = stage.game.map(|game| &game.track.frames);
    let box_on = |frame: u32| match frames {
        Some(frames) => frames[frame as usize].bounds,
        None => stage.box_at(stage.run.state(frame, stage.sprite).body.center),
    };
    let follows_on = |frame: u32| frames.is_none_or(|frames| !frames[frame as usize].is_fresh_start);
    let past = (stage.frame.saturating_sub(REACH)..stage.frame).rev().take_while(|frame| follows_on(frame + 1));
    draw_side(stage, canvas, box_on(stage.frame), &mut past.map(|frame| (frame, box_on(frame))));
    if !stage.hides_future {
        let future =
            (stage.frame + 1..=stage.run.last_frame().min(stage.frame + REACH)).take_while(|frame| follows_on(*frame));
        draw_side(stage, canvas, box_on(stage.frame), &mut future.map(|frame| (frame, box_on(frame))));
    }
}

/// Going away from the current frame, each has a dot, and a box too wherever that is clear of the last one.
fn draw_side(stage: &Stage<'_>, canvas: &mut Canvas<'_>, now: Aabb, ghosts: &mut dyn Iterator<Item = (u32, Aabb)>) {
    let (mut boxes, mut last_dot) = (vec![now], now.center());
    for (frame, bounds) in ghosts {
        let is_past = frame < stage.frame;
        if boxes.iter().all(|drawn| !drawn.overlaps(&bounds)) {
            if is_past {
                canvas.fill(bounds, Ink::Sprite.at(0.3));
                canvas.outline(bounds, Ink::Ghost.at(0.7).pen(1.0));
            } else {
                canvas.outline(bounds, Ink::Ghost.at(0.6).pen(1.0).dashed());
            }
            canvas.keep_clear(bounds, 0.05);
            if is_past && boxes.len() <= MOST_NUMBERED {
                let (sides, number) =
                    (&[Side::Left, Side::Above, Side::Right], stage.first_number.unwrap_or(0) + frame);
                canvas.label(bounds, sides, Need::IfRoom, number.to_string(), (Font::Small, Ink::Muted));
            }
            boxes.push(bounds);
        }
        if bounds.center().distance(last_dot) * canvas.viewport.scale >= APART {
            last_dot = bounds.center();
            canvas.dot(last_dot, 2.25, Ink::Ghost.at(0.9));
            if !is_past {
                canvas.dot(last_dot, 1.25, Ink::Paper.at(1.0));
            }
        }
    }
}
