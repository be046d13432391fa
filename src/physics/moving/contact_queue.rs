//! The contacts that an island's sprites are heading for, in the order that they happen.
//!
//! A contact changes only the sprites in it, so only theirs need to be looked for again. That is
//! what keeps a crowd's cost in step with its size.

use std::collections::BTreeMap;
use std::ops::Bound;

use super::pairs::PairContact;
use crate::base::geometry::TOLERANCE;
use crate::physics::methods::swept::PlatformHit;
use crate::physics::{Budget, Budgeted};

/// What keeping one contact and finding it again costs, in box tests.
const WORK_PER_CONTACT: usize = 16;

/// Sprites are given by their position in the island.
#[derive(Clone, Copy)]
pub enum Collision {
    Platform { sprite: usize, hit: PlatformHit },
    Pair(PairContact),
}

impl Collision {
    fn sprites(&self) -> [usize; 2] {
        match self {
            Collision::Platform { sprite, .. } => [*sprite; 2],
            Collision::Pair(contact) => [contact.hitter, contact.target],
        }
    }
}

/// Settles a tie in time: platforms go before pairs, and then it is file order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    is_pair: bool,
    sprites: [usize; 2],
}

const LAST_RANK: Rank = Rank { is_pair: true, sprites: [usize::MAX; 2] };

/// A time's bits, arranged to sort as the time does, and then a rank.
type Key = (i64, Rank);

#[derive(Clone, Copy)]
struct Queued {
    time: f64,
    collision: Collision,
    /// The revisions of the collision's sprites when it was found.
    revisions: [u32; 2],
}

pub struct ContactQueue<'a> {
    entries: BTreeMap<Key, Queued>,
    /// How often each sprite has changed.
    revisions: Vec<u32>,
    /// Times closer than this are a tie.
    slack: f64,
    budget: &'a Budget,
}

impl<'a> ContactQueue<'a> {
    /// No sprite goes more than `longest_move` pixels in a time of 1.
    pub fn new(sprites: usize, longest_move: f64, budget: &'a Budget) -> ContactQueue<'a> {
        let slack = TOLERANCE / (2.0 * longest_move).max(1.0);
        ContactQueue { entries: BTreeMap::new(), revisions: vec![0; sprites], slack, budget }
    }

    pub fn add(&mut self, time: f64, collision: Collision) -> Budgeted<()> {
        let rank = Rank { is_pair: matches!(collision, Collision::Pair(_)), sprites: collision.sprites() };
        let bits = time.abs().to_bits() as i64;
        let key = (if time < 0.0 { -bits } else { bits }, rank);
        self.entries.insert(key, Queued { time, collision, revisions: self.revisions_of(&collision) });
        self.budget.spend(WORK_PER_CONTACT)
    }

    /// Drops every contact of a sprite whose place or move has changed.
    pub fn forget(&mut self, sprite: usize) {
        self.revisions[sprite] += 1;
    }

    /// The earliest contact, and its time.
    pub fn take_first(&mut self) -> Budgeted<Option<(f64, Collision)>> {
        let Some((mut first, earliest)) = self.first_from(Bound::Unbounded) else {
            return Ok(None);
        };
        // Each time that ties with the earliest puts forward its best contact.
        let mut latest = first;
        while let Some((key, entry)) = self.first_from(Bound::Excluded((latest.0, LAST_RANK)))
            && entry.time - earliest.time <= self.slack
        {
            self.budget.spend(WORK_PER_CONTACT)?;
            latest = key;
            if key.1 < first.1 {
                first = key;
            }
        }
        Ok(self.entries.remove(&first).map(|entry| (entry.time, entry.collision)))
    }

    /// The earliest contact, if it is with a platform at exactly this time.
    pub fn take_platform_hit_at(&mut self, time: f64) -> Option<(usize, PlatformHit)> {
        let (key, entry) = self.first_from(Bound::Unbounded)?;
        match entry.collision {
            Collision::Platform { sprite, hit } if entry.time == time => {
                self.entries.remove(&key);
                Some((sprite, hit))
            }
            _ => None,
        }
    }

    /// Clears away the forgotten contacts that it comes across.
    fn first_from(&mut self, start: Bound<Key>) -> Option<(Key, Queued)> {
        loop {
            let (&key, &entry) = self.entries.range((start, Bound::Unbounded)).next()?;
            if entry.revisions == self.revisions_of(&entry.collision) {
                return Some((key, entry));
            }
            self.entries.remove(&key);
        }
    }

    fn revisions_of(&self, collision: &Collision) -> [u32; 2] {
        collision.sprites().map(|sprite| self.revisions[sprite])
    }
}
