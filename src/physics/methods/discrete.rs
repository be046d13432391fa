//! The classroom algorithm: move in y and look, then move in x and look.

use smallvec::SmallVec;

use super::mask;
use crate::base::geometry::{Axis, DVec2, TOLERANCE};
use crate::physics::body::direction;
use crate::physics::mover::Mover;
use crate::physics::moving::{pairs, riding};
use crate::physics::trace::mark_waypoint;
use crate::physics::{Budgeted, Hit, LegKind, PlatformBox, mistakes};
use crate::scene::Mistake;

pub(super) fn advance(island: &mut [Mover<'_>]) -> Budgeted<()> {
    mark_waypoint(island)?;
    take_step(island, 1, 1)?;
    mark_waypoint(island)
}

/// The platforms move, then each sprite, and then sprites are tested against each other.
/// `discrete` does this once a frame, as step 1 of 1.
pub(super) fn take_step(island: &mut [Mover<'_>], step: u32, steps: u32) -> Budgeted<()> {
    riding::move_platforms(island, f64::from(step) / f64::from(steps))?;
    for mover in island.iter_mut() {
        let first = mover.settings().axis_order.first();
        mover.motion.first_axis = Some(first);
        for axis in [first, first.other()] {
            if !mover.is_moving() {
                break;
            }
            if mover.lane.has(Mistake::BothAxesAtOnce) {
                mistakes::move_both_axes_at_once(mover)?;
                break;
            }
            move_and_collide(mover, axis, step)?;
        }
    }
    pairs::settle_overlaps(island)
}

/// One pass: move on one axis, list what the sprite now overlaps, and put it back.
fn move_and_collide(mover: &mut Mover<'_>, axis: Axis, step: u32) -> Budgeted<()> {
    let from = mover.body.center;
    let distance = mover.remaining.own[axis];
    let by = axis.vector(distance);

    mover.body.center[axis] = mistakes::as_stored(mover, axis, from[axis] + distance);
    mover.record_leg(LegKind::Pass { step, axis }, from, mover.body.center, None);

    let hits = overlapping(mover, from, by.y)?;

    if !hits.is_empty() && distance != 0.0 {
        snap_and_respond(mover, &hits, axis, distance > 0.0)?;
    }
    Ok(())
}

/// The platforms that the sprite overlaps, in file order. A one-way platform counts only if the
/// move, which began at `from` and went `down` this far, came onto its top.
#[inline]
pub fn overlapping(mover: &mut Mover<'_>, from: DVec2, down: f64) -> Budgeted<SmallVec<[PlatformBox; 4]>> {
    let Mover { query, shape, .. } = *mover;
    let center = mover.body.center;
    let mut hits = SmallVec::new();
    let candidates = query.near(&shape.at(center))?;
    mover.count_tests(candidates.ruled_out);
    for platform in candidates {
        let obstacle = platform.obstacle();
        mover.count_tests(1 + mask::cell_tests(query, shape, center, &obstacle)?);
        if shape.overlaps(query, center, &obstacle)? && shape.is_blocked_by(query, platform, from, down)? {
            hits.push(platform);
        }
    }
    Ok(hits)
}

/// Puts the sprite's leading edge on the facing edge of the platform that pushes it back furthest.
pub fn snap_and_respond(mover: &mut Mover<'_>, hits: &[PlatformBox], axis: Axis, forwards: bool) -> Budgeted<()> {
    let direction = direction(forwards);
    let mut chosen = hits[0];
    let mut flush = mover.flush_against(&chosen.obstacle(), axis, direction)?;
    if !mover.lane.has(Mistake::FirstInList) {
        for &other in &hits[1..] {
            let other_flush = mover.flush_against(&other.obstacle(), axis, direction)?;
            if (flush - other_flush) * direction > TOLERANCE {
                chosen = other;
                flush = other_flush;
            }
        }
    }

    mover.body.center[axis] = flush;

    let hit = Hit { with: chosen.obstacle().item, time: mover.query.time, axis, forwards };
    mover.end_last_leg(Some((hit, chosen.bounds)));
    mover.respond(hit, mover.query.travel(chosen.index));
    Ok(())
}
