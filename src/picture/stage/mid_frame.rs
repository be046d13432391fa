//! The middle of a frame: what the line that has just run did, or looked at.

use super::collisions::{BESIDE, OVER, draw_contact, fill_overlap};
use super::{feel, probe};
use crate::base::geometry::{Aabb, Axis, DVec2};
use crate::base::text::{equals, number, one_line};
use crate::physics::PlatformBox;
use crate::picture::canvas::Side::*;
use crate::picture::canvas::{Canvas, Side, spot, swept_area};
use crate::picture::{Font, Ink, Stage};
use crate::run::walkthrough::{Clip, ClipPhase, Step, Subject};
use crate::scene::Movement;

/// Screen points from an edge to its label, on each axis.
const LEADER: f64 = 18.0;

/// Whether this line is about the velocity, so that the arrows help rather than crowd.
pub fn is_about_velocity(subject: &Subject) -> bool {
    matches!(subject, Subject::Velocity | Subject::Gravity | Subject::SpeedLimit { .. } | Subject::Response)
}

pub fn draw(stage: &Stage<'_>, canvas: &mut Canvas<'_>, step: &Step) {
    let (from, here) = (step.before.center, step.after.center);
    if stage.run.lane().method.movement() == Movement::InSteps {
        draw_earlier_steps(stage, canvas);
    }
    match step.subject {
        Subject::Probe { .. } => {
            canvas.outline(stage.box_at(from), Ink::Muted.pen(1.5).dashed());
            shift(canvas, from, here, Ink::Text);
        }
        Subject::Overlaps { ref hits, chosen, home: Some(home) } => {
            canvas.outline(stage.box_at(home), Ink::Muted.pen(1.5).dashed());
            overlaps(stage, canvas, hits, chosen, Ink::Good);
        }
        Subject::Overlaps { ref hits, chosen, .. } => overlaps(stage, canvas, hits, chosen, Ink::Bad),
        Subject::Ground(found) => probe::draw(stage, canvas, stage.box_at(here), found, ""),
        Subject::SubSteps { each, steps } => {
            for step in (1..=steps).step_by(steps.div_ceil(300) as usize) {
                canvas.outline(stage.box_at(here + each * f64::from(step)), Ink::Muted.pen(1.0).dashed());
            }
        }
        Subject::Move(axis) => {
            canvas.outline(stage.box_at(from), Ink::Muted.pen(1.25));
            shift(canvas, from, here, axis.map_or(Ink::Text, Ink::along));
        }
        Subject::Carrier(platform) => canvas.outline(stage.platform_now(platform), Ink::Good.pen(3.0)),
        Subject::Snap { axis, platform, forwards } => {
            canvas.outline(stage.box_at(from), Ink::Bad.pen(1.5).dashed());
            canvas.arrow(from, here, Ink::Bad.pen(3.0));
            name_the_edges(stage, canvas, stage.platform_now(platform), axis, forwards);
        }
        Subject::PushedOut | Subject::Meeting if from != here => {
            canvas.outline(stage.box_at(from), Ink::Bad.pen(1.5).dashed());
            shift(canvas, from, here, Ink::Bad);
        }
        Subject::Clip(ref clip) => draw_clip(stage, canvas, clip),
        Subject::Advance => {
            if stage.run.lane().method.grows_platforms() {
                canvas.polygon(&swept_area(stage.box_at(from), here - from), Ink::Good.at(0.2));
            }
            shift(canvas, from, here, Ink::Text);
        }
        Subject::LeftOver(rest) => {
            canvas.arrow(here, here + rest, Ink::Muted.pen(2.0).dashed());
            canvas.note(spot(here + rest), BESIDE, "left over", Ink::Muted);
        }
        Subject::SpeedLimit { axis, name, speed } => feel::speed_bar(stage, canvas, axis, name, speed),
        Subject::Count { name, left, full } => feel::dots(stage, canvas, name, left, full),
        _ => {}
    }
}

/// An arrow for a move that has just been made, with its length.
pub fn shift(canvas: &mut Canvas<'_>, from: DVec2, to: DVec2, ink: Ink) {
    let text = match (to - from).to_array() {
        [0.0, 0.0] => return,
        [0.0, length] | [length, 0.0] => format!("{} px", number(length.abs())),
        [x, y] => format!("by ({}, {})", number(x), number(y)),
    };
    canvas.arrow(from, to, ink.pen(3.0));
    let sides: &[Side] = if from.y == to.y { OVER } else { &[Left, Right, Above, Below] };
    canvas.value(Aabb::spanning(from, to), sides, text, ink);
}

/// The sprite's leading edge and the platform's near one, each pointed to in the words of the listing.
fn name_the_edges(stage: &Stage<'_>, canvas: &mut Canvas<'_>, platform: Aabb, axis: Axis, forwards: bool) {
    let sprite = stage.box_at(stage.body().center);
    let at = platform.near_edge(axis, if forwards { 1.0 } else { -1.0 });
    let edge_of = |mut bounds: Aabb| {
        (bounds.min[axis], bounds.max[axis]) = (at, at);
        bounds
    };
    let (own, theirs) = (edge_of(sprite), edge_of(platform));
    canvas.line(theirs.min, theirs.max, Ink::Text.pen(2.5));
    canvas.line(own.min, own.max, Ink::along(axis).pen(5.0));

    // Both labels stand on the sprite's side of the shared line, since on the other they would be at the platform's
    // far edge. The platform's goes past the end of the sprite where more of its edge shows.
    let (along, visible) = (axis.other(), canvas.viewport.visible());
    let (own, theirs) = (own.intersection(&visible), theirs.intersection(&visible));
    let way = if (theirs.center() - own.center())[along] < 0.0 { -1.0 } else { 1.0 };
    let (own_end, other_end) = if way > 0.0 { (own.min, own.max) } else { (own.max, own.min) };
    let past_the_sprite = other_end + along.vector(way * LEADER / canvas.viewport.scale);
    let back = axis.vector(if forwards { -LEADER } else { LEADER });

    let name = one_line(&stage.subject().name, 20);
    let own_text = format!("{name}.{}", axis.leading_edge(forwards));
    canvas.callout(own_end, back - along.vector(way * LEADER), own_text, (Font::Code, Ink::along(axis)));
    let their_text = format!("platform.{}", axis.leading_edge(!forwards));
    let their_point = past_the_sprite.max(theirs.min).min(theirs.max);
    canvas.callout(their_point, back + along.vector(way * LEADER), their_text, (Font::Code, Ink::Text));
}

fn draw_earlier_steps(stage: &Stage<'_>, canvas: &mut Canvas<'_>) {
    let starts = stage.steps.iter().filter(|step| matches!(step.subject, Subject::Pass(2..)));
    let mut centers: Vec<DVec2> = starts.map(|step| step.after.center).collect();
    centers.dedup_by(|next, kept| next.distance(*kept) * canvas.viewport.scale < 2.5);
    for center in centers {
        canvas.outline(stage.box_at(center), Ink::Muted.pen(1.0));
    }
}

fn overlaps(stage: &Stage<'_>, canvas: &mut Canvas<'_>, hits: &[u32], chosen: Option<u32>, ink: Ink) {
    const MOST_NAMED: usize = 4;
    let sprite = stage.box_at(stage.body().center);
    for (rank, &index) in hits.iter().enumerate() {
        let platform = &stage.scene().platforms[index as usize];
        let (bounds, is_chosen) = (stage.platform_now(index), chosen == Some(index));
        fill_overlap(stage, canvas, stage.body().center, PlatformBox { index, bounds }.obstacle(), ink.at(0.75));
        canvas.outline(bounds, if is_chosen { Ink::Sprite.pen(3.5) } else { ink.pen(2.0) });
        if rank < MOST_NAMED || is_chosen {
            let text = format!("{}: {}", if is_chosen { "chosen" } else { "overlaps" }, one_line(&platform.name, 20));
            let ink = if is_chosen { Ink::Text } else { ink };
            canvas.note(sprite.intersection(&bounds), &[Below, Right, Left, Above], text, ink);
        }
    }
}

/// The centre's line, with the stretch of it that lies between each pair of edges.
fn draw_clip(stage: &Stage<'_>, canvas: &mut Canvas<'_>, clip: &Clip) {
    let (start, grown, phase) = (stage.body().center, clip.bounds(), clip.phase);
    let at = |time: f64| start + clip.travel() * time.clamp(0.0, 1.0);
    if stage.run.lane().method.grows_platforms() {
        canvas.fill(grown, Ink::Good.at(0.14));
        if phase == ClipPhase::Grow {
            canvas.note(grown, OVER, "grown by half the sprite", Ink::Good);
        }
    }
    canvas.outline(grown, Ink::Good.pen(2.0).dashed());
    canvas.keep_clear(grown, 0.3);
    for (axis, slab) in clip.axes_done() {
        let visible = canvas.viewport.visible();
        let mut band = visible;
        (band.min[axis], band.max[axis]) = (grown.min[axis], grown.max[axis]);
        canvas.fill(band, Ink::along(axis).at(if phase == ClipPhase::Times(axis) { 0.13 } else { 0.05 }));
        if let Some((entry, exit)) = slab.times() {
            // Side by side, so that neither hides the other.
            let aside = clip.travel().normalize_or_zero().perp() * if axis == Axis::X { -3.0 } else { 3.0 }
                / canvas.viewport.scale;
            canvas.line(at(entry) + aside, at(exit) + aside, Ink::along(axis).pen(4.0));
        }
    }
    canvas.arrow(start, at(1.0), Ink::Text.pen(1.5));
    canvas.dot(start, 3.0, Ink::Text.at(1.0));
    if let Some(time) = clip.hit {
        let bounds = stage.box_at(at(time));
        canvas.outline(bounds, Ink::Text.pen(1.25).dashed());
        draw_contact(canvas, bounds.center());
        canvas.value(bounds, OVER, format!("t {}", equals(time)), Ink::Good);
    }
}
