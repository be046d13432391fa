//! The classroom algorithm: move in y and look, then move in x and look.

use super::motion::{Hit, LegKind, Mover, Status};
use super::{Event, Observer};
use crate::geometry::{Aabb, Axis, DVec2, TOLERANCE};
use crate::scene::Pitfall;

pub(super) fn advance(mover: &mut Mover<'_, impl Observer>, mut travel: DVec2) {
    if mover.lane.has(Pitfall::BothAxesAtOnce) {
        pass(mover, LegKind::BothAxes, &mut travel, 1);
    } else {
        both_passes(mover, &mut travel, 1);
    }
}

/// Sub-step number `step`. A hit changes `travel`, which later sub-steps go on with.
pub(super) fn both_passes(mover: &mut Mover<'_, impl Observer>, travel: &mut DVec2, step: u32) {
    for axis in [Axis::Y, Axis::X] {
        if mover.body.status == Status::Moving {
            pass(mover, LegKind::Pass { step, axis }, travel, step);
        }
    }
}

fn pass(mover: &mut Mover<'_, impl Observer>, kind: LegKind, travel: &mut DVec2, step: u32) {
    let only = if let LegKind::Pass { axis, .. } = kind { Some(axis) } else { None };
    let axis = only.unwrap_or(Axis::Y);
    let (from, distance) = (mover.body.center, travel[axis]);
    let by = only.map_or(*travel, |axis| axis.vector(distance));
    for moved in Axis::BOTH.into_iter().filter(|moved| only.is_none_or(|axis| axis == *moved)) {
        mover.body.center[moved] = as_a_rect_holds_it(mover, moved, from[moved] + by[moved]);
    }
    let aim = mover.body.center;
    mover.report(|_| Event::Move { axis: only, by });

    let landed = mover.shape.at(aim);
    let hits: Vec<(u32, Aabb)> = mover.candidates(&landed).filter(|(_, platform)| platform.overlaps(&landed)).collect();
    let listed = || hits.iter().map(|(index, _)| *index).collect();
    mover.report(|_| Event::List { axis, hits: listed() });
    mover.report(|_| Event::HitTest { axis, overlaps: !hits.is_empty(), distance });
    if hits.is_empty() || (distance == 0.0 && only.is_some()) {
        return mover.record_leg(kind, from, aim, None);
    }

    let forwards = distance >= 0.0;
    let direction = if forwards { 1.0 } else { -1.0 };
    let (platform, bounds) =
        if mover.lane.has(Pitfall::FirstInList) { hits[0] } else { pushes_furthest(&hits, axis, direction) };
    mover.report(|_| Event::Choose { axis, hits: listed(), chosen: platform });
    mover.body.center[axis] = mover.flush_against(&bounds, axis, direction);
    mover.report(|_| Event::Snap { axis, platform, forwards });
    let hit = Hit { platform, time: f64::from(step) / f64::from(mover.motion.steps), axis, forwards };
    mover.record_leg(kind, from, aim, Some(hit));
    mover.respond(hit, travel);
}

fn pushes_furthest(hits: &[(u32, Aabb)], axis: Axis, direction: f64) -> (u32, Aabb) {
    let reach = |(_, platform): (u32, Aabb)| platform.near_edge(axis, direction) * direction;
    hits.iter().fold(hits[0], |best, &next| if reach(next) < reach(best) - TOLERANCE { next } else { best })
}

/// Under the int-rect pitfalls, the centre once its left or top edge is a whole number.
fn as_a_rect_holds_it(mover: &Mover<'_, impl Observer>, axis: Axis, center: f64) -> f64 {
    let rounding = match (mover.lane.has(Pitfall::IntRectTruncate), mover.lane.has(Pitfall::IntRectRound)) {
        (true, _) => 0.0,
        (_, true) => 0.5,
        _ => return center,
    };
    let half = mover.shape.half()[axis];
    let edge = center - half;
    (edge + (rounding + TOLERANCE).copysign(edge)).trunc() + half
}
