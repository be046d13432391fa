//! What moving platforms do to a sprite: carry it, push it and crush it.

use super::mover::{Mover, report_all};
use super::{Cause, Event, Hit, LegKind, Observer, Obstacle, Shape, Status};
use crate::geometry::{Aabb, Axis, Contact, DVec2, TOLERANCE};

/// Contacts in one frame, or pushes in one step, after which the rest are dropped.
pub(super) const MOST_CONTACTS: u32 = 16;

/// The first moving platform whose top the feet are flush with.
pub(super) fn find_carrier(mover: &mut Mover<'_, impl Observer>) {
    let (search, shape, center) = (mover.search, mover.shape, mover.body.center);
    if !search.world.has_moving_platforms() {
        return;
    }
    let is_underfoot = |index: &u32| {
        let obstacle = Obstacle::platform((*index, search.platform(*index)));
        let Aabb { min, max } = obstacle.bounds;
        match shape {
            // Ends included, or a centre on the seam of two tiles would be left behind.
            Shape::Center => Aabb { min, max: max.with_y(min.y) }.touches(&shape.at(center)),
            _ => shape.crossing(search, center, DVec2::Y * 2.0 * TOLERANCE, &obstacle).contact().is_some(),
        }
    };
    let carrier = search.moving().find(is_underfoot);
    (mover.motion.carrier, mover.ride) = (carrier, carrier.map_or(DVec2::ZERO, |index| search.travel(index)));
    mover.report(|_| Event::Carrier(carrier));
}

/// Takes the platforms on to `time` with their riders, and then pushes each sprite out of
/// whatever it has come to overlap.
pub(super) fn move_platforms(party: &mut [Mover<'_, impl Observer>], time: f64) {
    let search = party[0].search;
    let share = time - search.time();
    search.set_time(time);
    if search.world.has_moving_platforms() {
        report_all(party, |_| Event::MovePlatforms { share });
    }
    // Without them, a sprite can still be riding along with another that blocked it.
    if search.world.has_moving_platforms() || party.len() > 1 {
        party.iter_mut().filter(|mover| mover.is_moving()).for_each(|mover| ride_and_get_pushed(mover, share));
    }
}

fn ride_and_get_pushed(mover: &mut Mover<'_, impl Observer>, share: f64) {
    let (from, by) = (mover.body.center, mover.ride * share);
    mover.body.center += by;
    mover.report(|_| Event::Ride { by });
    mover.blockers = [None; 2];
    let first_leg = mover.motion.legs.len();
    for _ in 0..MOST_CONTACTS {
        let Some((platform, axis, forwards)) = first_intruder(mover, from, share) else {
            mover.report(|_| Event::Pushed(None));
            break;
        };
        let aim = mover.body.center;
        let (hit, holder) = stop_against(mover, platform, axis, forwards);
        mover.record_leg(LegKind::Ride, from, aim, Some((hit, mover.search.platform(platform))));
        mover.report(|_| Event::Pushed(Some(hit)));
        respond_or_be_crushed(mover, hit, holder, Cause::Push);
        if !mover.is_moving() {
            break;
        }
    }
    if mover.motion.legs.len() == first_leg && by != DVec2::ZERO {
        mover.record_leg(LegKind::Ride, from, from + by, None);
    }
    // However many pushes it took, the sprite went straight to where it is.
    mover.ridden = mover.body.center;
    mover.motion.legs[first_leg..].iter_mut().for_each(|leg| leg.to = mover.ridden);
}

/// The first platform that the sprite overlaps now but did not at `from`, with the side it came in by.
/// A solid one that moves counts even if it was there already, by its nearest side.
fn first_intruder(mover: &mut Mover<'_, impl Observer>, from: DVec2, share: f64) -> Option<(u32, Axis, bool)> {
    let (search, shape, center) = (mover.search, mover.shape, mover.body.center);
    let mut near = search.near(&shape.at(center));
    mover.count_tests(near.passed_over);
    near.find_map(|(index, bounds)| {
        mover.count_tests(1);
        let (obstacle, is_solid) = (Obstacle::platform((index, bounds)), !search.is_one_way(index));
        if !shape.overlaps(search, center, &obstacle) || mover.slips_through(index) {
            return None;
        }
        // As seen from the platform, which is then standing still.
        let start = from + search.travel(index) * share;
        let (axis, forwards) = match shape.crossing(search, start, center - start, &obstacle).contact() {
            Some(Contact { axis, .. }) => (axis, center[axis] > start[axis]),
            None if is_solid && search.travel(index) != DVec2::ZERO => mover.nearest_side(&obstacle),
            None => return None,
        };
        (is_solid || (axis == Axis::Y && forwards)).then_some((index, axis, forwards))
    })
}

/// The platform that a sprite has been put flush against.
pub(super) struct Holder {
    platform: u32,
    crushes: bool,
}

/// Puts the sprite flush against a platform that it has met, unless that one and the platform at
/// its back are closing on it: then it stays against whichever is not doing the pushing.
pub(super) fn stop_against<O: Observer>(
    mover: &mut Mover<'_, O>,
    platform: u32,
    axis: Axis,
    forwards: bool,
) -> (Hit, Holder) {
    let search = mover.search;
    let obstacle = |index| Obstacle::platform((index, search.platform(index)));
    let hit = Hit { with: obstacle(platform).item, time: search.time(), axis, forwards };
    let ahead = |index| search.travel(index)[axis] * hit.direction();
    let behind = mover.blockers[axis as usize].filter(|&(other, way)| {
        way != forwards
            && ahead(other) > ahead(platform)
            && mover.shape.at(mover.body.center).touches(&search.platform(other))
    });
    let (mut holder, mut crushes) = ((platform, forwards), false);
    if let Some((other, _)) = behind {
        crushes = !search.is_one_way(platform) && !search.is_one_way(other);
        mover.slips |= !crushes;
        if search.is_one_way(platform) || (crushes && ahead(other) <= 0.0) {
            holder = (other, !forwards);
        }
    }
    mover.body.center[axis] = mover.flush_against(&obstacle(holder.0), axis, if holder.1 { 1.0 } else { -1.0 });
    mover.blockers[axis as usize] = Some(holder);
    (hit, Holder { platform: holder.0, crushes })
}

pub(super) fn respond_or_be_crushed(mover: &mut Mover<'_, impl Observer>, hit: Hit, holder: Holder, cause: Cause) {
    if holder.crushes {
        mover.halt(Status::Removed);
        mover.motion.crushed_against = Some(holder.platform);
        mover.report(|_| Event::Crushed { against: holder.platform });
    } else {
        mover.respond(hit, mover.search.travel(holder.platform), cause);
    }
}

impl<O> Mover<'_, O> {
    pub(super) fn slips_through(&self, platform: u32) -> bool {
        self.slips && self.search.is_one_way(platform)
    }
}
