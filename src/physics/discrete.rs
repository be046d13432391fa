//! The classroom algorithm: move in y and look, then move in x and look.

use super::motion::{Hit, LegKind, Mover, Status};
use crate::geometry::{Axis, DVec2, TOLERANCE};

pub(super) fn advance(mover: &mut Mover<'_>, mut travel: DVec2) {
    both_passes(mover, &mut travel, 1);
}

/// Sub-step number `step`. A hit changes `travel`, which later sub-steps go on with.
pub(super) fn both_passes(mover: &mut Mover<'_>, travel: &mut DVec2, step: u32) {
    for axis in [Axis::Y, Axis::X] {
        if mover.body.status == Status::Moving {
            pass(mover, axis, travel, step);
        }
    }
}

fn pass(mover: &mut Mover<'_>, axis: Axis, travel: &mut DVec2, step: u32) {
    let kind = LegKind::Pass { step, axis };
    let distance = travel[axis];
    let aim = mover.body.center + axis.vector(distance);
    let landed = mover.shape.at(aim);
    let depth_rank = |edge: f64| edge * distance.signum();
    let pushes_furthest =
        mover.candidates(&landed).filter(|(_, platform)| platform.overlaps(&landed)).reduce(|best, next| {
            let [best_edge, next_edge] =
                [best, next].map(|(_, platform)| depth_rank(platform.near_edge(axis, distance)));
            if next_edge < best_edge - TOLERANCE { next } else { best }
        });
    match pushes_furthest {
        Some((platform, bounds)) if distance != 0.0 => {
            let mut to = aim;
            to[axis] = mover.flush_against(&bounds, axis, distance);
            let time = f64::from(step) / f64::from(mover.motion.steps);
            mover.travel_along(kind, aim, to, Some(Hit { platform, time, axis, forwards: distance > 0.0 }));
            mover.respond(axis, travel);
        }
        _ => mover.travel_along(kind, aim, aim, None),
    }
}
