//! The classroom algorithm: move in y and look, then move in x and look.

use smallvec::SmallVec;

use super::mover::{Mover, mark_waypoint};
use super::{Cause, Event, Hit, LegKind, Observer, Obstacle, cells, pairs, ride};
use crate::geometry::{Aabb, Axis, TOLERANCE};
use crate::scene::Pitfall;

pub(super) fn advance(party: &mut [Mover<'_, impl Observer>]) {
    mark_waypoint(party);
    take_step(party, 1, 1);
    mark_waypoint(party);
}

/// Sub-step number `step`: the platforms move, then each sprite, and then sprites are tested against each other.
pub(super) fn take_step(party: &mut [Mover<'_, impl Observer>], step: u32, steps: u32) {
    ride::move_platforms(party, f64::from(step) / f64::from(steps));
    for mover in party.iter_mut() {
        let kinds: &[LegKind] = if mover.lane.has(Pitfall::BothAxesAtOnce) {
            &[LegKind::BothAxes]
        } else {
            &[Axis::Y, Axis::X].map(|axis| LegKind::Pass { step, axis })
        };
        for &kind in kinds {
            if mover.is_moving() {
                pass(mover, kind);
            }
        }
    }
    pairs::settle_overlaps(party, Cause::Hitter);
}

fn pass(mover: &mut Mover<'_, impl Observer>, kind: LegKind) {
    let only = if let LegKind::Pass { axis, .. } = kind { Some(axis) } else { None };
    let axis = only.unwrap_or(Axis::Y);
    let (from, distance) = (mover.body.center, mover.rest[axis]);
    let by = only.map_or(mover.rest, |axis| axis.vector(distance));
    for moved in Axis::BOTH.into_iter().filter(|moved| only.is_none_or(|axis| axis == *moved)) {
        mover.body.center[moved] = as_a_rect_holds_it(mover, moved, from[moved] + by[moved]);
    }
    let aim = mover.body.center;
    mover.report(|_| Event::Move { axis: only, by });

    let (search, shape) = (mover.search, mover.shape);
    let mut hits: SmallVec<[(u32, Aabb); 4]> = SmallVec::new();
    let near = search.near(&shape.at(aim));
    mover.count_tests(near.passed_over);
    for platform in near {
        let obstacle = Obstacle::platform(platform);
        mover.count_tests(1 + cells::cost(search, shape, aim, &obstacle));
        if shape.overlaps(search, aim, &obstacle) && shape.is_blocked_by(search, platform, from, by.y) {
            hits.push(platform);
        }
    }
    let listed = || hits.iter().map(|(index, _)| *index).collect();
    mover.report(|_| Event::List { axis, hits: listed() });
    mover.report(|_| Event::HitTest { axis, overlaps: !hits.is_empty(), distance });
    if hits.is_empty() || (distance == 0.0 && only.is_some()) {
        return mover.record_leg(kind, from, aim, None);
    }

    let forwards = distance >= 0.0;
    let direction = if forwards { 1.0 } else { -1.0 };
    let flush =
        |platform: &(u32, Aabb)| (*platform, mover.flush_against(&Obstacle::platform(*platform), axis, direction));
    let considered = if mover.lane.has(Pitfall::FirstInList) { &[] } else { &hits[1..] };
    let ((platform, bounds), place) = considered.iter().map(flush).fold(flush(&hits[0]), |best, next| {
        let pushes_further = (best.1 - next.1) * direction > TOLERANCE;
        if pushes_further { next } else { best }
    });
    mover.report(|_| Event::Choose { axis, hits: listed(), chosen: platform });
    mover.body.center[axis] = place;
    mover.report(|_| Event::Snap { axis, platform, forwards });
    let hit = Hit { with: Obstacle::platform((platform, bounds)).item, time: search.time(), axis, forwards };
    mover.record_leg(kind, from, aim, Some((hit, bounds)));
    mover.respond(hit, search.travel(platform), Cause::Move);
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
