//! Swept AABB: find when the whole box first touches something, go that far, respond, and
//! sweep what is left of the move.

use super::{contacts, crowd, push_out};
use crate::base::geometry::{Aabb, Crossing, DVec2, clip};
use crate::physics::mover::{Mover, moving};
use crate::physics::query::PlatformHit;
use crate::physics::trace::mark_waypoint;
use crate::physics::{Budgeted, Event, Observer, PlatformBox, pitfalls};
use crate::scene::Pitfall;

pub(super) fn advance(island: &mut [Mover<'_, impl Observer>]) -> Budgeted<()> {
    for mover in moving(island) {
        push_out::get_out_of_platforms(mover)?;
    }
    mark_waypoint(island)?;
    let [mover] = island else {
        return crowd::sweep(island);
    };

    let passes = contacts::most_passes(mover.query);
    for pass in 1..=passes {
        mover.report(|_| Event::Loop { pass, of: passes });
        let hit = contacts::first_hit(mover)?;
        let time = hit.map_or(1.0, |hit| hit.contact.time);
        contacts::advance_platforms(mover, time);
        let stop = contacts::advance(mover, time, hit)?;
        if time < 1.0 {
            contacts::shrink_move(mover, time);
            contacts::take_hit(mover, stop);
        }
        mover.mark_waypoint()?;
        if time == 1.0 || !mover.is_moving() {
            return Ok(());
        }
    }
    contacts::give_up(mover, passes)
}

/// Tests the move against each platform in file order, and keeps the earliest hit.
pub(super) fn first_hit(mover: &mut Mover<'_, impl Observer>) -> Budgeted<Option<PlatformHit>> {
    let Mover { query, shape, lane, remaining, .. } = *mover;
    let mut best: Option<PlatformHit> = None;
    for platform in contacts::candidates(mover)? {
        let travel = remaining.relative_to(query.travel(platform.index));
        if travel == DVec2::ZERO || mover.slips_through(platform.index) {
            continue;
        }
        let tested = PlatformBox { bounds: pitfalls::as_swept(lane, platform.bounds, travel), ..platform };
        let contact = shape.contact(query, mover.body.center, &remaining, tested)?;
        mover.count_tests(1);
        mover.report_clip(platform.index, contact);

        if let Some(contact) = contact {
            let hit = PlatformHit { platform: platform.index, contact };
            let is_earliest = best.is_none_or(|best| hit.is_before(best, travel));
            mover.report_keep(hit, is_earliest);
            if is_earliest {
                best = Some(hit);
            }
            if lane.has(Pitfall::FirstInList) {
                break;
            }
        }
    }
    Ok(best)
}

/// One box against another. The moving box touches the obstacle exactly when its centre touches
/// the obstacle grown by `half` its size, so only the centre's line needs clipping.
#[inline]
pub(in crate::physics) fn crossing(center: DVec2, half: DVec2, travel: DVec2, obstacle: &Aabb) -> Crossing {
    clip(center, travel, &obstacle.grown(half))
}
