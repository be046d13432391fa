//! Time drawn as space: one ghost per frame, the past filled and the future outlined.

use crate::base::geometry::{Aabb, DVec2};
use crate::base::text::number;
use crate::physics::Shape;
use crate::picture::canvas::Side::*;
use crate::picture::canvas::{Canvas, Side};
use crate::picture::{Ink, Stage};
use crate::run::History;

/// Ghosts drawn each side of the current frame, shared among the sprites.
pub const REACH: u32 = 600;
/// Runs up to this long number every ghost; longer ones every tenth, and a trail every fiftieth.
const FULLY_NUMBERED: u32 = 24;
/// More ghosts than this are a trail. Labels do not keep off it, and in a crowd only every tenth frame has a box.
const MOST_SINGLE: usize = 130;
/// The least distance between ghosts, in screen points. A closer one would only darken the one before.
const APART: f64 = 3.0;
/// In a crowd, a ghost within this many screen points of the last one with a box gets only its dot.
/// So does one that overlaps it, in a run too long to number.
const BOXES_APART: f64 = 7.0;
/// A recording's ghosts: the frames each side, the screen points between dots, and the boxes that are numbered.
const NEAREST: u32 = 40;
const NEAREST_APART: f64 = 4.0;
const MOST_NUMBERED: usize = 4;

pub fn draw(stage: &Stage<'_>, canvas: &mut Canvas<'_>) {
    if stage.board.first_number.is_some() {
        return draw_nearest(stage, canvas);
    }
    if let Some(previous) = stage.previous() {
        for (_, center) in places(stage, previous, stage.sprite, REACH, canvas.viewport.scale) {
            canvas.dot(center, 2.5, Ink::Muted.at(0.4));
        }
    }
    match stage.board.steps_per_drawing {
        Some(steps) if steps > 1.0 => canvas
            .corner_note(format!("fixed time step: 1 step in {} is drawn, and the dots are the rest", number(steps))),
        Some(steps) if steps < 1.0 => {
            canvas.corner_note(format!("fixed time step: each step is drawn {} times", number(1.0 / steps)))
        }
        _ => {}
    }
    let drawn_every = stage.board.steps_per_drawing.map_or(1, |steps| steps.max(1.0) as u32);
    let sprites = &stage.scene().sprites;
    for (index, sprite) in sprites.iter().enumerate() {
        let is_subject = index == stage.sprite;
        let edge = if is_subject { Ink::Ghost } else { Ink::OtherSprite };
        let reach = if is_subject { REACH } else { REACH / sprites.len() as u32 };
        let places = places(stage, stage.run, index, reach, canvas.viewport.scale);
        // Ghosts that pile up are drawn lighter, and the dots at their centres carry the path.
        let piled = places.windows(2).filter(|pair| (pair[1].1 - pair[0].1).abs().cmplt(sprite.place.size * 0.7).all());
        let crowded = drawn_every == 1 && piled.count() * 3 > places.len();
        let is_trail = places.len() > MOST_SINGLE;
        let mut last_box: Option<DVec2> = None;
        for &(frame, center) in &places {
            if frame % drawn_every != 0 {
                canvas.dot(center, 2.0, edge.at(1.0));
                continue;
            }
            let bounds = Shape::whole(sprite).at(center);
            let past = frame <= stage.frames_done();
            let is_apart = |last: DVec2| {
                let is_clear = (center - last).abs().cmpge(sprite.place.size).any();
                last.distance(center) * canvas.viewport.scale >= BOXES_APART
                    && (is_clear || stage.run.last_frame() <= FULLY_NUMBERED)
            };
            if !crowded || ((!is_trail || frame % 10 == 0) && last_box.is_none_or(is_apart)) {
                last_box = Some(center);
                if past {
                    canvas.fill(bounds, stage.ink_of(index).at(if crowded { 0.14 } else { 0.3 }));
                }
                let pen = match (crowded, past) {
                    (true, _) => edge.at(if past { 0.45 } else { 0.35 }).pen(1.0),
                    (false, true) => edge.at(0.7).pen(1.0),
                    (false, false) => edge.pen(1.25).dashed(),
                };
                canvas.outline(bounds, pen);
            }
            if crowded {
                canvas.dot(center, 2.75, edge.at(1.0));
                if !past {
                    canvas.dot(center, 1.6, Ink::Paper.at(1.0));
                }
            }
            if is_subject && !is_trail {
                canvas.keep_clear(bounds, if crowded { 0.01 } else { 0.08 });
            }
            let is_round = frame % if is_trail { 50 } else { 10 } == 0;
            let wants_number = stage.run.last_frame() <= FULLY_NUMBERED || is_round || drawn_every > 1;
            if is_subject && wants_number {
                let sides: &[Side] = if crowded || frame == 0 {
                    &[Below, Above, Left, Right]
                } else if sprite.place.size.min_element() * canvas.viewport.scale < 28.0 {
                    &[Below, Above]
                } else {
                    &[Inside, Below, Above]
                };
                let text = if frame == 0 { "frame 0".to_owned() } else { frame.to_string() };
                canvas.tag(bounds, sides, text, Ink::Muted);
            }
        }
    }
}

/// The frames near the current one on which the sprite is somewhere new.
fn places(stage: &Stage<'_>, run: &History, sprite: usize, reach: u32, scale: f64) -> Vec<(u32, DVec2)> {
    let last = if stage.board.hidden.future { stage.frames_done() } else { stage.frame + reach };
    let frames = stage.frame.saturating_sub(reach)..=last.min(run.last_frame());
    let alive = frames.map(|frame| (frame, run.state(frame, sprite))).filter(|(_, state)| state.alive());
    let mut places: Vec<_> = alive.map(|(frame, state)| (frame, state.body.center)).collect();
    places.dedup_by(|next, kept| next.1.distance(kept.1) * scale < APART);
    places
}

/// The run as a dot for each frame, on the Jump screen, where boxes would hide the arc.
pub fn draw_dots(stage: &Stage<'_>, canvas: &mut Canvas<'_>) {
    let last = if stage.board.hidden.future { stage.frame } else { stage.frame + REACH };
    let frames = |run: &History| stage.frame.saturating_sub(REACH)..=last.min(run.last_frame());
    if let Some(previous) = stage.previous() {
        for frame in frames(previous) {
            canvas.dot(previous.state(frame, stage.sprite).body.center, 2.0, Ink::Muted.at(0.25));
        }
    }
    for frame in frames(stage.run) {
        let paint = if frame <= stage.frame { Ink::Text.at(0.8) } else { Ink::Ghost.at(0.6) };
        canvas.dot(stage.run.state(frame, stage.sprite).body.center, 2.0, paint);
    }
}

/// A recorded game crosses its own path many times, so it and its replay have ghosts only for the nearest frames.
fn draw_nearest(stage: &Stage<'_>, canvas: &mut Canvas<'_>) {
    let frames = stage.game().map(|game| &game.track.frames);
    let ghost =
        |frame: u32| (frame, frames.map_or_else(|| stage.box_on(frame), |frames| frames[frame as usize].bounds));
    let follows_on = |frame: &u32| frames.is_none_or(|frames| !frames[*frame as usize].is_fresh_start);
    let (_, now) = ghost(stage.frame);
    let past = (stage.frame.saturating_sub(NEAREST)..stage.frame).rev().take_while(|frame| follows_on(&(frame + 1)));
    draw_side(stage, canvas, now, past.map(ghost));
    if !stage.board.hidden.future {
        let future = stage.frame + 1..=stage.run.last_frame().min(stage.frame + NEAREST);
        draw_side(stage, canvas, now, future.take_while(follows_on).map(ghost));
    }
}

/// Going away from the current frame, each ghost has a dot, and a box too wherever that is clear of the last one.
fn draw_side(stage: &Stage<'_>, canvas: &mut Canvas<'_>, now: Aabb, ghosts: impl Iterator<Item = (u32, Aabb)>) {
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
                let number = stage.board.first_number.unwrap_or(0) + frame;
                canvas.tag(bounds, &[Left, Above, Right], number.to_string(), Ink::Muted);
            }
            boxes.push(bounds);
        }
        if bounds.center().distance(last_dot) * canvas.viewport.scale >= NEAREST_APART {
            last_dot = bounds.center();
            canvas.dot(last_dot, 2.25, Ink::Ghost.at(0.9));
            if !is_past {
                canvas.dot(last_dot, 1.25, Ink::Paper.at(1.0));
            }
        }
    }
}
