//! What a contact does to its two sprites: which is put back, what speed each goes on at, and
//! which is crushed. Between two sprites that can hit each other, neither is favoured.

use super::blocking::{self, Blocker, Support};
use super::entry::Entry;
use super::pairs::{PairContact, can_hit};
use crate::base::geometry::{Axis, TOLERANCE};
use crate::physics::body::direction;
use crate::physics::mover::Mover;
use crate::physics::{Budgeted, Hit};

pub struct Outcome {
    /// There is no room to part the pair, yet nothing is closing in.
    pub is_wedged: bool,
    /// The position in the island of a sprite that the pair has pressed through a one-way platform.
    pub dropped: Option<usize>,
}

pub fn resolve(island: &mut [Mover<'_>], contact: PairContact) -> Budgeted<Outcome> {
    let Entry { axis, forwards, .. } = contact.entry;
    let way = direction(forwards);
    let hitter_aim = island[contact.hitter].body.center;
    let target_aim = island[contact.target].body.center;
    let is_parted = separate(island, contact)?;

    let [mut behind, mut ahead] = supports(island, contact)?;
    // A sweep finds a contact only if the two would go on closing, so for it flush is no room.
    let has_no_room = !is_parted || island[0].lane.method.follows_path();
    let is_squeezed = has_no_room && pressure(behind) + pressure(ahead) > 0.0;
    let mut dropped = None;
    let mut hitter_crushed_against = None;
    let mut target_crushed_against = None;
    if is_squeezed {
        let gives = |support: &mut Support| support.is_one_way;
        if let Some(floor) = behind.take_if(gives).or_else(|| ahead.take_if(gives)) {
            island[floor.last_sprite].motion.dropped_through = true;
            dropped = Some(floor.last_sprite);
        } else {
            // Whichever is being pushed into is crushed, and so stops holding the other.
            let pushes_hitter = pressure(ahead) > 0.0;
            let pushes_target = pressure(behind) > 0.0;
            if pushes_target && island[contact.target].is_moving() {
                target_crushed_against = ahead.map(|support| support.item);
            } else if pushes_target {
                hitter_crushed_against = ahead.map(|support| support.item);
            }
            if pushes_hitter {
                hitter_crushed_against = behind.take().map(|support| support.item);
            }
            if pushes_target {
                ahead = None;
            }
        }
    }

    let [hitter, target] = both(island, contact);
    // Speeds are measured the way that the hitter came.
    let hitter_speed = hitter.remaining.per_frame()[axis] * way;
    let target_speed = target.remaining.per_frame()[axis] * way;
    let mut shared_speed = common_ride(hitter, target, axis) * way;
    if hitter.sprite.on_hit.goes_on() && target.sprite.on_hit.goes_on() {
        // Neither pushes or drags the other: it is the slower one's speed, or rest if they meet head on.
        shared_speed = median(shared_speed, hitter_speed, target_speed);
    }
    if pressure(behind) + pressure(ahead) <= 0.0 {
        shared_speed = shared_speed.max(pressure(behind)).min(-pressure(ahead));
    }

    let hit = Hit { with: target.obstacle().item, time: hitter.query.time, axis, forwards };
    if target.is_moving() {
        let target_hit = Hit { with: hitter.obstacle().item, forwards: !forwards, ..hit };
        target.blocking.note(axis, !forwards, Blocker::Sprite(contact.hitter));
        target.record_pair_contact(target_aim, target_hit, hitter.obstacle().bounds);
        match target_crushed_against {
            Some(item) => target.crush(item),
            None => target.respond(target_hit, axis.vector(shared_speed.max(target_speed) * way)),
        }
    }
    hitter.blocking.note(axis, forwards, Blocker::Sprite(contact.target));
    hitter.record_pair_contact(hitter_aim, hit, target.obstacle().bounds);
    match hitter_crushed_against {
        Some(item) => hitter.crush(item),
        None => hitter.respond(hit, axis.vector(shared_speed.min(hitter_speed) * way)),
    }
    Ok(Outcome { is_wedged: !is_parted && !is_squeezed, dropped })
}

/// Puts the pair flush, as far as there is room. Returns whether there was enough.
fn separate(island: &mut [Mover<'_>], contact: PairContact) -> Budgeted<bool> {
    let Entry { axis, forwards, .. } = contact.entry;
    let [behind, ahead] = supports(island, contact)?;
    let [hitter, target] = both(island, contact);
    let mut depth = hitter.depth_in(&target.obstacle(), axis, forwards)?;
    if ahead.is_none() {
        let share = if behind.is_some() { 1.0 } else { target_share(hitter, target, contact) };
        depth -= target.give_way(axis, forwards, depth * share)?;
    }
    if behind.is_none() {
        depth -= hitter.give_way(axis, !forwards, depth)?;
    }
    if ahead.is_none() {
        depth -= target.give_way(axis, forwards, depth)?;
    }
    Ok(depth <= TOLERANCE)
}

/// How much of the overlap is the target's to undo. Only what moved in is put back.
fn target_share(hitter: &Mover<'_>, target: &Mover<'_>, contact: PairContact) -> f64 {
    let axis = contact.entry.axis;
    let way = direction(contact.entry.forwards);
    let carried = common_ride(hitter, target, axis) * hitter.remaining.share;
    let mut by_hitter = ((hitter.moved_in_step()[axis] - carried) * way).max(0.0);
    let mut by_target = ((carried - target.moved_in_step()[axis]) * way).max(0.0);
    if by_hitter + by_target <= TOLERANCE {
        // They began overlapped, so only a still sprite beside a moving one stays put.
        let hitter_is_still = hitter.body.change[axis] == 0.0;
        let target_is_still = target.body.change[axis] == 0.0;
        by_hitter = if hitter_is_still && !target_is_still { 0.0 } else { 1.0 };
        by_target = if target_is_still && !hitter_is_still { 0.0 } else { 1.0 };
    }
    if by_hitter > TOLERANCE && !can_hit(target, hitter) { 0.0 } else { by_target / (by_hitter + by_target) }
}

/// What holds the hitter from behind, and the target from ahead.
fn supports(island: &mut [Mover<'_>], contact: PairContact) -> Budgeted<[Option<Support>; 2]> {
    Ok([
        blocking::support(island, contact.hitter, contact.entry.axis, !contact.entry.forwards)?,
        blocking::support(island, contact.target, contact.entry.axis, contact.entry.forwards)?,
    ])
}

/// How fast a support closes in. With no support, a sprite can give way at any speed.
fn pressure(support: Option<Support>) -> f64 {
    support.map_or(f64::NEG_INFINITY, |support| support.pressure)
}

/// How far both sprites are carried in a frame, which is what standing still means to them.
fn common_ride(a: &Mover<'_>, b: &Mover<'_>, axis: Axis) -> f64 {
    median(0.0, a.remaining.ride[axis], b.remaining.ride[axis])
}

fn median(a: f64, b: f64, c: f64) -> f64 {
    a.max(b.min(c)).min(b.max(c))
}

fn both<'i, 'a>(island: &'i mut [Mover<'a>], contact: PairContact) -> [&'i mut Mover<'a>; 2] {
    island.get_disjoint_mut([contact.hitter, contact.target]).expect("a sprite is never its own target")
}
