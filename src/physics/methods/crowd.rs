//! The loop of `segment` and `swept` for sprites that can hit each other: go to the earliest
//! contact of any of them, respond, and go on.
//!
//! The listing moves and tests every sprite on every pass. Here a sprite is left on its trajectory
//! until a contact changes that, which comes to the same for far less work.

use super::swept::{self, PlatformHit};
use crate::base::geometry::{Aabb, DVec2, TOLERANCE};
use crate::physics::mover::Mover;
use crate::physics::moving::contact_queue::{Collision, ContactQueue};
use crate::physics::moving::{pair_response, pairs};
use crate::physics::trace::mark_waypoint;
use crate::physics::{Budgeted, NearbySprites};

pub(super) fn sweep(island: &mut [Mover<'_>]) -> Budgeted<()> {
    let passes = swept::most_passes(island[0].query) * island.len() as u32;
    let mut crowd = Crowd::new(island)?;
    let mut changed: Vec<usize> = (0..crowd.island.len()).collect();
    for _ in 0..passes {
        crowd.look_ahead(&changed)?;
        let first = crowd.queue.take_first()?;
        let time = first.map_or(1.0, |(time, _)| time.max(crowd.now));
        changed = match first {
            Some((_, Collision::Platform { sprite, hit })) => crowd.hit_platforms(time, sprite, hit)?,
            Some((_, Collision::Pair(contact))) => crowd.meet(time, contact)?,
            None => return crowd.finish(),
        };
        crowd.now = time;
        for &sprite in &changed {
            crowd.queue.forget(sprite);
            crowd.island[sprite].start_trajectory();
            crowd.island[sprite].mark_waypoint()?;
        }
    }
    for mover in crowd.island.iter_mut() {
        mover.catch_up(crowd.now);
        mover.end_sweep(None);
        swept::give_up(mover)?;
    }
    Ok(())
}

struct Crowd<'i, 'a> {
    island: &'i mut [Mover<'a>],
    nearby: NearbySprites,
    queue: ContactQueue<'a>,
    /// The share of the frame gone.
    now: f64,
}

impl<'i, 'a> Crowd<'i, 'a> {
    fn new(island: &'i mut [Mover<'a>]) -> Budgeted<Self> {
        let query = island[0].query;
        let fastest_platform =
            query.moving()?.map(|platform| query.travel(platform).abs()).fold(DVec2::ZERO, DVec2::max);
        // Only a platform can make a sprite go faster than it set out, however it is turned.
        let furthest = |mover: &Mover<'a>| mover.remaining.own.abs() + mover.remaining.ride.abs().max(fastest_platform);
        let reach = |mover: &Mover<'a>| -> Aabb { mover.obstacle().bounds.grown(furthest(mover)) };
        let nearby = NearbySprites::new(query, island.iter().map(reach))?;
        let longest_move = island.iter().map(|mover| furthest(mover).max_element()).fold(0.0, f64::max);
        for mover in island.iter_mut() {
            mover.start_trajectory();
        }
        Ok(Crowd { nearby, queue: ContactQueue::new(island.len(), longest_move, query.budget), now: 0.0, island })
    }

    /// Finds the next contacts of the sprites whose trajectories have just changed.
    fn look_ahead(&mut self, changed: &[usize]) -> Budgeted<()> {
        let now = self.now;
        // What is flush already is hit at once. A ball rattling with no room would make a rounding error's gap grow.
        let in_frame = |share_of_rest: f64, travel: DVec2| {
            let is_flush = share_of_rest * travel.abs().max_element() <= TOLERANCE;
            if is_flush { now } else { now + (1.0 - now) * share_of_rest }
        };
        for &sprite in changed {
            let mover = &mut self.island[sprite];
            if mover.is_moving()
                && let Some(hit) = swept::first_hit(mover)?
            {
                let travel = mover.sweep().travel_against(hit.platform);
                self.queue.add(in_frame(hit.contact.time, travel), Collision::Platform { sprite, hit })?;
            }
            for [hitter, target] in pairs::pairs_with(self.island, &self.nearby, sprite, changed)? {
                self.island[hitter].catch_up(now);
                self.island[target].catch_up(now);
                if let Some(contact) = pairs::approach(self.island, hitter, target)? {
                    let travel = self.island[hitter].remaining.travel() - self.island[target].remaining.travel();
                    self.queue.add(in_frame(contact.entry.time, travel), Collision::Pair(contact))?;
                }
            }
        }
        Ok(())
    }

    /// Takes this sprite to its platform, and any others that reach one at the very same time.
    fn hit_platforms(&mut self, time: f64, sprite: usize, hit: PlatformHit) -> Budgeted<Vec<usize>> {
        let mut changed = Vec::new();
        let mut next = Some((sprite, hit));
        while let Some((sprite, hit)) = next {
            self.advance(sprite, time, Some(hit))?;
            changed.push(sprite);
            next = self.queue.take_platform_hit_at(time);
        }
        changed.sort_unstable();
        Ok(changed)
    }

    fn meet(&mut self, time: f64, contact: pairs::PairContact) -> Budgeted<Vec<usize>> {
        let mut changed = vec![contact.hitter, contact.target];
        for &sprite in &changed {
            self.advance(sprite, time, None)?;
        }
        if let Some(dropped) = pair_response::resolve(self.island, contact)?.dropped
            && !changed.contains(&dropped)
        {
            self.island[dropped].end_sweep(None);
            changed.push(dropped);
        }
        changed.sort_unstable();
        Ok(changed)
    }

    fn finish(mut self) -> Budgeted<()> {
        for sprite in 0..self.island.len() {
            self.advance(sprite, 1.0, None)?;
        }
        mark_waypoint(self.island)
    }

    /// Takes one sprite on to `time`, where it meets `hit` if that is given.
    fn advance(&mut self, sprite: usize, time: f64, hit: Option<PlatformHit>) -> Budgeted<()> {
        let mover = &mut self.island[sprite];
        mover.catch_up(self.now);
        if !mover.is_moving() {
            mover.catch_up(time);
            return Ok(());
        }
        let before = mover.remaining;
        mover.catch_up(time);
        let stop = swept::stop_at(mover, before, hit)?;
        mover.end_sweep(stop);
        if let Some(stop) = stop.filter(|_| time < 1.0) {
            mover.respond_to_platform(stop);
        }
        Ok(())
    }
}
