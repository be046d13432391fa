//! What moving platforms do to a sprite: carry it, push it and crush it.

use super::blocking::{Blocker, Blocking};
use crate::base::geometry::{Aabb, Axis, Contact, DVec2, TOLERANCE};
use crate::physics::body::direction;
use crate::physics::methods::{MOST_CONTACTS, push_out};
use crate::physics::mover::{Mover, moving, set_time};
use crate::physics::trace::report_all;
use crate::physics::{Budgeted, Cause, Event, Hit, LegKind, Observer, PlatformBox, Shape};
use crate::scene::{Item, Pitfall};

/// The carrier is the first moving platform whose top the feet are flush with.
pub(in crate::physics) fn find_carrier(mover: &mut Mover<'_, impl Observer>) -> Budgeted<()> {
    let query = mover.query;
    if !query.world().has_moving_platforms() {
        return Ok(());
    }
    for platform in query.moving()? {
        if is_underfoot(mover, query.platform(platform))? {
            mover.trace.motion.carrier = Some(platform);
            mover.remaining.ride = query.travel(platform);
            break;
        }
    }
    mover.report(|mover| Event::Carrier(mover.trace.motion.carrier));
    Ok(())
}

fn is_underfoot<O>(mover: &Mover<'_, O>, platform: PlatformBox) -> Budgeted<bool> {
    let center = mover.body.center;
    if mover.shape == Shape::Center {
        // The top's two ends count, or a centre on the seam of two tiles would be left behind.
        let Aabb { min, max } = platform.bounds;
        let top = Aabb { min, max: max.with_y(min.y) };
        return Ok(top.touches(&Shape::Center.at(center)));
    }
    let nudge_down = DVec2::Y * 2.0 * TOLERANCE;
    Ok(mover.shape.crossing(mover.query, center, nudge_down, &platform.obstacle())?.contact().is_some())
}

/// Takes the platforms on to `time` with their riders, and then pushes each sprite out of
/// whatever it has come to overlap.
pub(in crate::physics) fn move_platforms(island: &mut [Mover<'_, impl Observer>], time: f64) -> Budgeted<()> {
    let platforms_move = island[0].query.world().has_moving_platforms();
    let share = time - island[0].query.time;
    set_time(island, time);
    if platforms_move {
        report_all(island, Event::MovePlatforms { share });
    }
    // Among still platforms, a sprite can yet be riding along with another sprite that blocked it.
    if platforms_move || island.len() > 1 {
        for mover in moving(island) {
            ride_and_get_pushed(mover, share)?;
        }
    }
    Ok(())
}

fn ride_and_get_pushed(mover: &mut Mover<'_, impl Observer>, share: f64) -> Budgeted<()> {
    let from = mover.body.center;
    let by = mover.remaining.ride * share;
    mover.body.center += by;
    mover.report(|_| Event::Ride { by });

    mover.blocking = Blocking::default();
    let first_leg = mover.trace.motion.legs.len();
    for _ in 0..MOST_CONTACTS {
        let Some(Push { platform, axis, forwards, .. }) = first_push(mover, from, share)? else {
            mover.report(|_| Event::Pushed(None));
            break;
        };
        let aim = mover.body.center;
        let stop = stop_against(mover, platform, axis, forwards)?;
        mover.record_leg(LegKind::Ride, from, aim, Some((stop.hit, stop.bounds)));
        mover.report(|_| Event::Pushed(Some(stop.hit)));
        respond_or_be_crushed(mover, stop, Cause::Push);
        if !mover.is_moving() {
            break;
        }
    }
    mover.end_ride(first_leg, from, by);
    Ok(())
}

/// A platform that has come to overlap a sprite, with the side by which the sprite went in.
struct Push {
    platform: u32,
    axis: Axis,
    forwards: bool,
    /// Share of the step. For a platform that it was inside all along it is minus the depth, so the deepest goes first.
    time: f64,
}

/// Of the platforms that the sprite overlaps now but did not at `from`, this share of a frame ago,
/// the one that reached it first. A solid one that moves counts even if it was there already, by its nearest side.
fn first_push<O>(mover: &mut Mover<'_, O>, from: DVec2, share: f64) -> Budgeted<Option<Push>> {
    let Mover { query, shape, .. } = *mover;
    let center = mover.body.center;
    let candidates = query.near(&shape.at(center))?;
    mover.count_tests(candidates.ruled_out);
    let mut first: Option<Push> = None;
    for platform in candidates {
        mover.count_tests(1);
        let obstacle = platform.obstacle();
        if !shape.overlaps(query, center, &obstacle)? || mover.slips_through(platform.index) {
            continue;
        }
        let is_solid = !query.is_one_way(platform.index);
        let platform_move = query.travel(platform.index);
        // Where the sprite began as seen from the platform, which is then standing still.
        let start = from + platform_move * share;
        let travel = center - start;
        let (push, pixels_per_time) = match shape.crossing(query, start, travel, &obstacle)?.contact() {
            Some(Contact { axis, time, .. }) => (
                Push { platform: platform.index, axis, forwards: travel[axis] > 0.0, time },
                travel.abs().max_element(),
            ),
            None if is_solid && platform_move != DVec2::ZERO => {
                let push_out::ExitSide { axis, forwards, depth } = push_out::nearest_side(mover, &obstacle)?;
                (Push { platform: platform.index, axis, forwards, time: -depth }, 1.0)
            }
            None => continue,
        };
        let is_landing = push.axis == Axis::Y && push.forwards;
        let is_earliest = first.as_ref().is_none_or(|first| (first.time - push.time) * pixels_per_time > TOLERANCE);
        if (is_solid || is_landing) && is_earliest {
            first = Some(push);
            if mover.lane.has(Pitfall::FirstInList) {
                break;
            }
        }
    }
    Ok(first)
}

/// How a platform has stopped a sprite.
#[derive(Clone, Copy)]
pub(in crate::physics) struct PlatformStop {
    pub hit: Hit,
    /// The box of the platform that was hit.
    pub bounds: Aabb,
    /// The platform that the sprite is now flush against. In a squeeze it may be the one at its back.
    flush_against: u32,
    is_crushed: bool,
}

/// Puts the sprite flush against a platform that it has met. If that one and the platform at its
/// back are squeezing it, it stays against whichever is not doing the pushing.
pub(in crate::physics) fn stop_against<O>(
    mover: &mut Mover<'_, O>,
    platform: u32,
    axis: Axis,
    forwards: bool,
) -> Budgeted<PlatformStop> {
    let query = mover.query;
    let met = query.platform(platform);
    let hit = Hit { with: met.obstacle().item, time: query.time, axis, forwards };
    // How far a platform moves in the direction that the sprite was going.
    let advance = |platform| query.travel(platform)[axis] * hit.direction();

    let mut flush_against = platform;
    let mut side = forwards;
    let mut is_crushed = false;
    if let Some(behind) = mover.holder(axis, !forwards)?
        && advance(behind) > advance(platform)
    {
        is_crushed = !query.is_one_way(platform) && !query.is_one_way(behind);
        if !is_crushed {
            mover.drop_through_one_way();
        }
        if query.is_one_way(platform) || (is_crushed && advance(behind) <= 0.0) {
            flush_against = behind;
            side = !forwards;
        }
    }
    mover.body.center[axis] = mover.flush_against(&query.platform(flush_against).obstacle(), axis, direction(side))?;
    mover.blocking.note(axis, side, Blocker::Platform(flush_against));
    Ok(PlatformStop { hit, bounds: met.bounds, flush_against, is_crushed })
}

pub(in crate::physics) fn respond_or_be_crushed(
    mover: &mut Mover<'_, impl Observer>,
    stop: PlatformStop,
    cause: Cause,
) {
    if stop.is_crushed {
        mover.crush(Item::Platform(stop.flush_against as usize), cause);
    } else {
        mover.respond(stop.hit, mover.query.travel(stop.flush_against), cause);
    }
}
