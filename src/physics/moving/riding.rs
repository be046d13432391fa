//! What moving platforms do to a sprite: carry it, push it and crush it.

use super::blocking::Blocking;
use super::entry::Entry;
use crate::base::geometry::{Aabb, Axis, DVec2, TOLERANCE};
use crate::physics::methods::MOST_CONTACTS;
use crate::physics::mover::{Mover, moving};
use crate::physics::{Budgeted, LegKind, PlatformBox, Shape};
use crate::scene::Mistake;

/// The carrier is the first moving platform whose top the feet are flush with.
pub fn find_carrier(mover: &mut Mover<'_>) -> Budgeted<()> {
    let query = mover.query;
    if !query.world().has_moving_platforms() {
        return Ok(());
    }
    for platform in query.moving()? {
        if is_underfoot(mover, query.platform(platform))? {
            mover.motion.carrier = Some(platform);
            mover.remaining.ride = query.travel(platform);
            break;
        }
    }
    Ok(())
}

fn is_underfoot(mover: &Mover<'_>, platform: PlatformBox) -> Budgeted<bool> {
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
pub fn move_platforms(island: &mut [Mover<'_>], time: f64) -> Budgeted<()> {
    let platforms_move = island[0].query.world().has_moving_platforms();
    let share = time - island[0].query.time;
    for mover in island.iter_mut() {
        mover.query.time = time;
    }
    // Among still platforms, a sprite can yet be riding along with another sprite that blocked it.
    if platforms_move || island.len() > 1 {
        for mover in moving(island) {
            ride_and_get_pushed(mover, share)?;
        }
    }
    Ok(())
}

fn ride_and_get_pushed(mover: &mut Mover<'_>, share: f64) -> Budgeted<()> {
    let from = mover.body.center;
    let by = mover.remaining.ride * share;
    mover.body.center += by;

    mover.blocking = Blocking::default();
    let first_leg = mover.motion.legs.len();
    for _ in 0..MOST_CONTACTS {
        let Some((platform, Entry { axis, forwards, .. })) = first_push(mover, from, share)? else {
            break;
        };
        let aim = mover.body.center;
        let stop = mover.stop_against(platform, axis, forwards)?;
        mover.record_leg(LegKind::Ride, from, aim, Some((stop.hit, stop.bounds)));
        mover.respond_to_platform(stop);
        if !mover.is_moving() {
            break;
        }
    }
    mover.end_ride(first_leg, from, by);
    Ok(())
}

/// Of the platforms that the sprite overlaps now but did not at `from`, this share of a frame ago,
/// the one that reached it first. A solid one that moves counts even if it was there already, by its nearest side.
fn first_push(mover: &mut Mover<'_>, from: DVec2, share: f64) -> Budgeted<Option<(u32, Entry)>> {
    let Mover { query, shape, .. } = *mover;
    let center = mover.body.center;
    let candidates = query.near(&shape.at(center))?;
    mover.count_tests(candidates.ruled_out);
    let mut first: Option<(u32, Entry)> = None;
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
        let (push, pixels_per_time) = match Entry::on_move(mover, &obstacle, start, travel)? {
            Some(entry) => (entry, travel.abs().max_element()),
            None if is_solid && platform_move != DVec2::ZERO => (Entry::by_nearest_face(mover, &obstacle)?, 1.0),
            None => continue,
        };
        let is_landing = push.axis == Axis::Y && push.forwards;
        let is_earliest = first.is_none_or(|(_, first)| (first.time - push.time) * pixels_per_time > TOLERANCE);
        if (is_solid || is_landing) && is_earliest {
            first = Some((platform.index, push));
            if mover.lane.has(Mistake::FirstInList) {
                break;
            }
        }
    }
    Ok(first)
}
