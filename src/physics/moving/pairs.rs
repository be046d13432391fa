//! Finds the sprites that hit each other. In this file a sprite is a position in the island.

use smallvec::SmallVec;

use super::contact_queue::{Collision, ContactQueue};
use super::entry::Entry;
use super::pair_response;
use crate::base::geometry::Aabb;
use crate::physics::methods::{MOST_CONTACTS, mask};
use crate::physics::mover::Mover;
use crate::physics::{Budgeted, NearbySprites, Shape, Status};

/// A contact between two sprites.
#[derive(Clone, Copy, Debug)]
pub struct PairContact {
    pub hitter: usize,
    pub target: usize,
    /// How the hitter gets into the target.
    pub entry: Entry,
}

pub(super) fn can_hit(hitter: &Mover<'_>, target: &Mover<'_>) -> bool {
    hitter.is_moving()
        && target.body.status != Status::Removed
        && hitter.query.world().links().hits(hitter.index, target.index)
}

/// Each hitter and target that are near each other, where one of them is `sprite`. A pair with
/// another of the `changed`, which are in order, is given for its hitter only.
pub fn pairs_with(
    island: &[Mover<'_>],
    nearby: &NearbySprites,
    sprite: usize,
    changed: &[usize],
) -> Budgeted<SmallVec<[[usize; 2]; 16]>> {
    let mut pairs = SmallVec::new();
    let mover = &island[sprite];
    let is_hitter = mover.is_moving() && mover.query.world().links().is_hitter(mover.index);
    if !is_hitter && changed.len() == island.len() {
        return Ok(pairs);
    }
    for other in nearby.around(mover.query, sprite)? {
        if can_hit(mover, &island[other]) {
            pairs.push([sprite, other]);
        }
        if can_hit(&island[other], mover) && changed.binary_search(&other).is_err() {
            pairs.push([other, sprite]);
        }
    }
    Ok(pairs)
}

/// Resolves every pair that overlaps now, in the order that they first touched.
pub fn settle_overlaps(island: &mut [Mover<'_>]) -> Budgeted<()> {
    if island.len() == 1 {
        return Ok(());
    }
    let query = island[0].query;
    let mut nearby = NearbySprites::new(query, island.iter().map(reach_in_step))?;
    let longest_move = island.iter().map(|mover| mover.moved_in_step().abs().max_element()).fold(0.0, f64::max);
    let mut queue = ContactQueue::new(island.len(), longest_move, query.budget);
    let mut contacts = vec![0; island.len()];
    let mut changed: Vec<usize> = (0..island.len()).collect();
    loop {
        for &sprite in &changed {
            for [hitter, target] in pairs_with(island, &nearby, sprite, &changed)? {
                if contacts[hitter] < MOST_CONTACTS
                    && let Some(contact) = overlap(island, hitter, target)?
                {
                    queue.add(contact.entry.time, Collision::Pair(contact))?;
                }
            }
        }
        let Some((_, Collision::Pair(contact))) = queue.take_first()? else {
            break;
        };
        if pair_response::resolve(island, contact)?.is_wedged {
            contacts[contact.hitter] = MOST_CONTACTS;
        }
        changed = vec![contact.hitter.min(contact.target), contact.hitter.max(contact.target)];
        for &sprite in &changed {
            contacts[sprite] += 1;
            queue.forget(sprite);
            nearby.extend_reach(query, sprite, &island[sprite].obstacle().bounds)?;
        }
    }
    Ok(())
}

/// Being put back seldom takes a sprite much outside the ground that it has just covered.
fn reach_in_step(mover: &Mover<'_>) -> Aabb {
    let whole = Shape::whole(mover.sprite);
    whole.reach(mover.last_waypoint, mover.body.center).grown(whole.half() / 2.0)
}

/// When the pair will touch during their remaining moves.
pub fn approach(island: &mut [Mover<'_>], hitter: usize, target: usize) -> Budgeted<Option<PairContact>> {
    island[hitter].count_tests(1);
    let target_move = island[target].remaining;
    let travel = island[hitter].remaining.relative_to(target_move.ride) - target_move.own;
    let entry = Entry::on_move(&island[hitter], &island[target].obstacle(), island[hitter].body.center, travel)?;
    Ok(entry.map(|entry| PairContact { hitter, target, entry }))
}

/// The contact of a pair that overlaps now, timed within this step.
fn overlap(island: &mut [Mover<'_>], hitter: usize, target: usize) -> Budgeted<Option<PairContact>> {
    let obstacle = island[target].obstacle();
    let mover = &mut island[hitter];
    let Mover { query, shape, .. } = *mover;
    let center = mover.body.center;
    mover.count_tests(1 + mask::cell_tests(query, shape, center, &obstacle)?);
    if !shape.overlaps(query, center, &obstacle)? {
        return Ok(None);
    }
    // Where the hitter began as seen from the target, which is then standing still.
    let start = island[hitter].last_waypoint + island[target].moved_in_step();
    let entry = match Entry::on_move(&island[hitter], &obstacle, start, center - start)? {
        Some(entry) => entry,
        None => Entry::by_nearest_face(&island[hitter], &obstacle)?,
    };
    Ok(Some(PairContact { hitter, target, entry }))
}
