//! Sprites against sprites. A sprite is named here by its place in the party.

use super::mover::{Mover, report_all};
use super::ride::MOST_CONTACTS;
use super::{Cause, Event, Hit, LegKind, Observer, Obstacle, Status, cells};
use crate::geometry::{Axis, DVec2, TOLERANCE};

#[derive(Clone, Copy, Debug)]
pub(super) struct Meeting {
    hitter: usize,
    target: usize,
    /// Share of the move.
    pub time: f64,
    /// The length of the relative move, which turns a time into pixels.
    length: f64,
    axis: Axis,
    forwards: bool,
}

impl Meeting {
    /// The hitter's and the target's places in the scene.
    pub fn sprites<O>(&self, party: &[Mover<'_, O>]) -> [usize; 2] {
        [self.hitter, self.target].map(|at| party[at].index)
    }

    pub fn is_before(&self, time: f64) -> bool {
        (time - self.time) * self.length > TOLERANCE
    }
}

/// The living sprites that this one can hit.
pub(super) fn targets<O: Observer>(party: &[Mover<'_, O>], hitter: usize) -> impl Iterator<Item = usize> {
    let (hitter, search) = (&party[hitter], party[hitter].search);
    let links = search.world.links();
    let count = if hitter.is_moving() && links.is_hitter(hitter.index) && !search.is_spent() { party.len() } else { 0 };
    search.spend(2 * count);
    (0..count).filter(|at| party[*at].body.status != Status::Removed && links.hits(hitter.index, party[*at].index))
}

/// Resolves every pair that overlaps now. Of several targets, a hitter takes the one that it reached first.
pub(super) fn settle_overlaps(party: &mut [Mover<'_, impl Observer>], cause: Cause) {
    if party.len() == 1 {
        return;
    }
    for hitter in 0..party.len() {
        for _ in 0..MOST_CONTACTS {
            let Some(meeting) = earliest(party, hitter, overlap) else {
                break;
            };
            resolve(party, meeting, cause);
        }
    }
    report_all(party, |_| event(None, cause));
}

fn event(hit: Option<Hit>, cause: Cause) -> Event {
    if cause == Cause::Start { Event::MeetAtStart(hit) } else { Event::Meet(hit) }
}

/// The first pair to touch if every sprite goes on as it is.
pub(super) fn first_meeting(party: &mut [Mover<'_, impl Observer>]) -> Option<Meeting> {
    (0..party.len()).filter_map(|hitter| earliest(party, hitter, approach)).reduce(earlier)
}

type Test<'a, O> = fn(&[Mover<'a, O>], usize, usize) -> Option<Meeting>;

fn earliest<'a, O: Observer>(party: &mut [Mover<'a, O>], hitter: usize, test: Test<'a, O>) -> Option<Meeting> {
    let (mover, mut tests) = (&party[hitter], 0_u32);
    let tested = targets(party, hitter).inspect(|target| {
        tests = tests
            .saturating_add(1 + cells::cost(mover.search, mover.shape, mover.body.center, &party[*target].obstacle()));
    });
    let first = tested.filter_map(|target| test(party, hitter, target)).reduce(earlier);
    party[hitter].count_tests(tests);
    first
}

fn earlier(best: Meeting, next: Meeting) -> Meeting {
    if next.is_before(best.time) { next } else { best }
}

fn approach<O: Observer>(party: &[Mover<'_, O>], hitter: usize, target: usize) -> Option<Meeting> {
    let (a, b) = (&party[hitter], &party[target]);
    entry(party, hitter, target, a.body.center, a.path().relative_to(b.ride) - b.rest)
}

fn overlap<O: Observer>(party: &[Mover<'_, O>], hitter: usize, target: usize) -> Option<Meeting> {
    let (a, b) = (&party[hitter], &party[target]);
    if !a.shape.overlaps(a.search, a.body.center, &b.obstacle()) {
        return None;
    }
    // As seen from the target, which is then standing still.
    let start = a.setting_out + (b.body.center - b.setting_out);
    entry(party, hitter, target, start, a.body.center - start).or_else(|| {
        let (axis, forwards) = a.nearest_side(&b.obstacle());
        Some(Meeting { hitter, target, time: 0.0, length: 1.0, axis, forwards })
    })
}

fn entry<O: Observer>(
    party: &[Mover<'_, O>],
    hitter: usize,
    target: usize,
    from: DVec2,
    travel: DVec2,
) -> Option<Meeting> {
    let mover = &party[hitter];
    let contact = mover.shape.crossing(mover.search, from, travel, &party[target].obstacle()).contact()?;
    let (time, axis) = (contact.time, contact.axis);
    Some(Meeting { hitter, target, time, length: travel.abs().max_element(), axis, forwards: travel[axis] > 0.0 })
}

/// Puts the pair flush. The target responds first, so that the hitter can keep pace with whatever it does next.
pub(super) fn resolve(party: &mut [Mover<'_, impl Observer>], meeting: Meeting, cause: Cause) {
    let Ok([hitter, target]) = party.get_disjoint_mut([meeting.hitter, meeting.target]) else {
        return;
    };
    let (aim, target_aim, axis) = (hitter.body.center, target.body.center, meeting.axis);
    let hit = Hit { with: target.obstacle().item, time: hitter.search.time(), axis, forwards: meeting.forwards };
    let flush = hitter.flush_against(&target.obstacle(), axis, hit.direction());
    // With its back to a floor or a wall, the hitter cannot be the one to give way.
    let is_backed = target.is_moving() && hitter.stops[axis as usize][usize::from(!hit.forwards)];
    if is_backed {
        target.body.center[axis] += aim[axis] - flush;
    } else {
        hitter.body.center[axis] = flush;
    }
    let is_leaving = target.rest[axis] * hit.direction() > 0.0;
    let face = match (is_backed, is_leaving) {
        (true, _) => hitter.pace(),
        (false, true) => target.pace(),
        (false, false) => target.ride,
    };
    if target.is_moving() {
        let other = hitter.obstacle();
        let hit = Hit { with: other.item, forwards: !hit.forwards, ..hit };
        record(target, target_aim, hit, &other, cause);
        target.respond(hit, face, if cause == Cause::Start { cause } else { Cause::Target });
    }
    record(hitter, aim, hit, &target.obstacle(), cause);
    hitter.respond(hit, if is_backed { face } else { target.pace() }, cause);
}

/// A sweep that has just ended at the meeting takes the hit. Any other meeting is a leg of its own.
fn record(mover: &mut Mover<'_, impl Observer>, aim: DVec2, hit: Hit, other: &Obstacle, cause: Cause) {
    let center = mover.body.center;
    match mover.motion.legs.last_mut().filter(|leg| leg.kind == LegKind::Sweep && leg.hit.is_none()) {
        Some(leg) => (leg.to, leg.hit) = (center, Some((hit, other.bounds))),
        None => mover.record_leg(LegKind::Meet, aim, aim, Some((hit, other.bounds))),
    }
    mover.report(|_| event(Some(hit), cause));
}
