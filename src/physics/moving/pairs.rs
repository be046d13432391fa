//! Sprites against sprites. In this file a hitter or a target is a position in the island.

use crate::geometry::{Axis, DVec2, TOLERANCE};
use crate::physics::methods::{MOST_CONTACTS, mask, push_out};
use crate::physics::mover::Mover;
use crate::physics::trace::report_all;
use crate::physics::{Budgeted, Cause, Event, Hit, Observer, Status};

/// A contact between two sprites.
#[derive(Clone, Copy, Debug)]
pub(in crate::physics) struct Meeting {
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
    /// The hitter's and the target's indices in the scene.
    pub fn sprites<O>(&self, island: &[Mover<'_, O>]) -> [usize; 2] {
        [island[self.hitter].index, island[self.target].index]
    }

    pub fn is_before(&self, time: f64) -> bool {
        (time - self.time) * self.length > TOLERANCE
    }
}

/// The living sprites that this one can hit.
pub(in crate::physics) fn targets<O>(island: &[Mover<'_, O>], hitter: usize) -> Budgeted<impl Iterator<Item = usize>> {
    /// In box tests, for each sprite looked at.
    const WORK: usize = 2;
    let hitter = &island[hitter];
    let links = hitter.query.world().links();
    let looked_at = if hitter.is_moving() && links.is_hitter(hitter.index) { island.len() } else { 0 };
    hitter.query.budget.spend(WORK * looked_at)?;
    Ok((0..looked_at).filter(|&target| {
        island[target].body.status != Status::Removed && links.hits(hitter.index, island[target].index)
    }))
}

/// Resolves every pair that overlaps now. Of several targets, a hitter takes the one that it reached first.
pub(in crate::physics) fn settle_overlaps(island: &mut [Mover<'_, impl Observer>], cause: Cause) -> Budgeted<()> {
    if island.len() == 1 {
        return Ok(());
    }
    for hitter in 0..island.len() {
        for _ in 0..MOST_CONTACTS {
            let Some(meeting) = earliest_target(island, hitter, overlap)? else {
                break;
            };
            resolve(island, meeting, cause)?;
        }
    }
    report_all(island, meeting_event(None, cause));
    Ok(())
}

/// The first pair to touch if every sprite goes on as it is.
pub(in crate::physics) fn first_meeting<O>(island: &mut [Mover<'_, O>]) -> Budgeted<Option<Meeting>> {
    let mut first = None;
    for hitter in 0..island.len() {
        first = earlier(first, earliest_target(island, hitter, approach)?);
    }
    Ok(first)
}

/// `test` is given the island, the hitter and a target.
fn earliest_target<'a, O>(
    island: &mut [Mover<'a, O>],
    hitter: usize,
    test: impl Fn(&[Mover<'a, O>], usize, usize) -> Budgeted<Option<Meeting>>,
) -> Budgeted<Option<Meeting>> {
    let mover = &island[hitter];
    let mut first = None;
    let mut tests: u32 = 0;
    for target in targets(island, hitter)? {
        let cell_tests = mask::cell_tests(mover.query, mover.shape, mover.body.center, &island[target].obstacle())?;
        tests = tests.saturating_add(1 + cell_tests);
        first = earlier(first, test(island, hitter, target)?);
    }
    island[hitter].count_tests(tests);
    Ok(first)
}

/// A tie goes to `best`.
fn earlier(best: Option<Meeting>, next: Option<Meeting>) -> Option<Meeting> {
    match (best, next) {
        (Some(best), Some(next)) if next.is_before(best.time) => Some(next),
        _ => best.or(next),
    }
}

/// When the pair will touch during their remaining moves.
fn approach<O>(island: &[Mover<'_, O>], hitter: usize, target: usize) -> Budgeted<Option<Meeting>> {
    let target_move = island[target].remaining;
    let travel = island[hitter].remaining.relative_to(target_move.ride) - target_move.own;
    entry(island, hitter, target, island[hitter].body.center, travel)
}

/// If the pair overlaps now, when during this step they came to.
fn overlap<O>(island: &[Mover<'_, O>], hitter: usize, target: usize) -> Budgeted<Option<Meeting>> {
    let mover = &island[hitter];
    let other = &island[target];
    if !mover.shape.overlaps(mover.query, mover.body.center, &other.obstacle())? {
        return Ok(None);
    }
    // Where the hitter began as seen from the target, which is then standing still.
    let start = mover.trace.last_waypoint + (other.body.center - other.trace.last_waypoint);
    if let Some(meeting) = entry(island, hitter, target, start, mover.body.center - start)? {
        return Ok(Some(meeting));
    }
    let (axis, forwards) = push_out::nearest_side(mover, &other.obstacle())?;
    Ok(Some(Meeting { hitter, target, time: 0.0, length: 1.0, axis, forwards }))
}

fn entry<O>(
    island: &[Mover<'_, O>],
    hitter: usize,
    target: usize,
    from: DVec2,
    travel: DVec2,
) -> Budgeted<Option<Meeting>> {
    let mover = &island[hitter];
    let crossing = mover.shape.crossing(mover.query, from, travel, &island[target].obstacle())?;
    Ok(crossing.contact().map(|contact| Meeting {
        hitter,
        target,
        time: contact.time,
        length: travel.abs().max_element(),
        axis: contact.axis,
        forwards: travel[contact.axis] > 0.0,
    }))
}

/// Puts the pair flush. The target responds first, so that the hitter can keep pace with whatever it does next.
pub(in crate::physics) fn resolve(
    island: &mut [Mover<'_, impl Observer>],
    meeting: Meeting,
    cause: Cause,
) -> Budgeted<()> {
    let [hitter, target] =
        island.get_disjoint_mut([meeting.hitter, meeting.target]).expect("a sprite is never its own target");
    let axis = meeting.axis;
    let hitter_aim = hitter.body.center;
    let target_aim = target.body.center;
    let hit = Hit { with: target.obstacle().item, time: hitter.query.time, axis, forwards: meeting.forwards };

    let flush = hitter.flush_against(&target.obstacle(), axis, hit.direction())?;
    // With its back to a floor or a wall, the hitter cannot be the one to give way.
    let target_gives_way = target.is_moving() && hitter.blocking.has_slid(axis, !hit.forwards);
    if target_gives_way {
        target.body.center[axis] += hitter_aim[axis] - flush;
    } else {
        hitter.body.center[axis] = flush;
    }

    let target_is_leaving = target.remaining.own[axis] * hit.direction() > 0.0;
    let face_move = if target_gives_way {
        hitter.remaining.per_frame()
    } else if target_is_leaving {
        target.remaining.per_frame()
    } else {
        target.remaining.ride
    };
    if target.is_moving() {
        let other = hitter.obstacle();
        let target_hit = Hit { with: other.item, forwards: !hit.forwards, ..hit };
        target.record_meeting(target_aim, target_hit, other.bounds);
        target.report(|_| meeting_event(Some(target_hit), cause));
        target.respond(target_hit, face_move, if cause == Cause::Start { Cause::Start } else { Cause::Target });
    }
    hitter.record_meeting(hitter_aim, hit, target.obstacle().bounds);
    hitter.report(|_| meeting_event(Some(hit), cause));
    hitter.respond(hit, if target_gives_way { face_move } else { target.remaining.per_frame() }, cause);
    Ok(())
}

fn meeting_event(hit: Option<Hit>, cause: Cause) -> Event {
    if cause == Cause::Start { Event::MeetAtStart(hit) } else { Event::Meet(hit) }
}
