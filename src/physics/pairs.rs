//! Sprites against sprites. A sprite is named here by its place in the party.

use super::mover::{Mover, report_all};
use super::push_out::WAYS;
use super::ride::MOST_CONTACTS;
use super::{Event, Hit, LegKind, Observer, Obstacle, Status, cells};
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
pub(super) fn settle_overlaps(party: &mut [Mover<'_, impl Observer>]) {
    if party.len() == 1 {
        return;
    }
    for hitter in 0..party.len() {
        for _ in 0..MOST_CONTACTS {
            let Some(meeting) = earliest(party, hitter, overlap) else {
                break;
            };
            resolve(party, meeting);
        }
    }
    report_all(party, |_| Event::Meet(None));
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
        let (axis, direction) = shortest_way_out(a, &b.obstacle());
        Some(Meeting { hitter, target, time: 0.0, length: 1.0, axis, forwards: direction < 0.0 })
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

fn shortest_way_out(mover: &Mover<'_, impl Observer>, obstacle: &Obstacle) -> (Axis, f64) {
    let distance = |(axis, direction): (Axis, f64)| {
        (mover.flush_against(obstacle, axis, -direction) - mover.body.center[axis]).abs()
    };
    WAYS.into_iter().fold(WAYS[0], |best, next| if distance(next) < distance(best) - TOLERANCE { next } else { best })
}

/// Puts the hitter flush. The target responds first, so that the hitter can keep pace with whatever it does next.
pub(super) fn resolve(party: &mut [Mover<'_, impl Observer>], meeting: Meeting) {
    let Ok([hitter, target]) = party.get_disjoint_mut([meeting.hitter, meeting.target]) else {
        return;
    };
    let (obstacle, aim) = (target.obstacle(), hitter.body.center);
    let hit = Hit { with: obstacle.item, time: hitter.search.time(), axis: meeting.axis, forwards: meeting.forwards };
    hitter.body.center[hit.axis] = hitter.flush_against(&obstacle, hit.axis, hit.direction());
    if target.is_moving() {
        let (other, center) = (hitter.obstacle(), target.body.center);
        let hit = Hit { with: other.item, forwards: !hit.forwards, ..hit };
        record(target, center, hit, &other);
        target.respond(hit, target.ride);
    }
    record(hitter, aim, hit, &obstacle);
    hitter.respond(hit, target.pace());
}

/// A sweep that has just ended at the meeting takes the hit. Any other meeting is a leg of its own.
fn record(mover: &mut Mover<'_, impl Observer>, aim: DVec2, hit: Hit, other: &Obstacle) {
    let center = mover.body.center;
    match mover.motion.legs.last_mut().filter(|leg| leg.kind == LegKind::Sweep && leg.hit.is_none()) {
        Some(leg) => (leg.to, leg.hit) = (center, Some((hit, other.bounds))),
        None => mover.record_leg(LegKind::Meet, aim, aim, Some((hit, other.bounds))),
    }
    mover.report(|_| Event::Meet(Some(hit)));
}
