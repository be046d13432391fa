//! The parts of the loop that `segment` and `swept` have in common.

use super::swept;
use crate::geometry::DVec2;
use crate::physics::mover::{Mover, moving, set_time};
use crate::physics::moving::pairs::{self, Meeting};
use crate::physics::moving::riding::{self, PlatformStop};
use crate::physics::query::{Candidates, GridWalk, PlatformHit};
use crate::physics::trace::{mark_waypoint, report_all};
use crate::physics::{Budgeted, Cause, Displacement, Event, Leg, Observer, Query, Shape, pitfalls};
use crate::scene::Lane;

/// The first thing to touch, among all of an island's sprites.
#[derive(Clone, Copy)]
pub(super) struct FirstContact {
    /// Share of the remaining move. It is 1 if nothing touches.
    pub time: f64,
    /// `None` unless it is between two sprites.
    meeting: Option<Meeting>,
}

pub(super) fn first_contact(island: &mut [Mover<'_, impl Observer>]) -> Budgeted<FirstContact> {
    let mut time: f64 = 1.0;
    for mover in moving(island) {
        let hit = first_platform(mover)?;
        mover.report_first_hit(hit);
        mover.blocking.ahead = hit;
        if let Some(hit) = hit {
            time = time.min(hit.contact.time);
        }
    }
    // At the same moment, platforms go before sprites.
    let meeting = pairs::first_meeting(island)?.filter(|meeting| time == 1.0 || meeting.is_before(time));
    let time = meeting.map_or(time, |meeting| meeting.time);
    let pair = meeting.map(|meeting| meeting.sprites(island));
    report_all(island, Event::Earliest { time, pair });
    Ok(FirstContact { time, meeting })
}

/// Walking the grid gives the answer of [`swept::first_hit`] in fewer tests. A watched sprite
/// takes the long way, so that each test can be shown.
#[inline]
fn first_platform(mover: &mut Mover<'_, impl Observer>) -> Budgeted<Option<PlatformHit>> {
    if mover.remaining.travel() == DVec2::ZERO && !mover.query.world().has_moving_platforms() {
        return Ok(None);
    }
    match grid_walk(mover.query, mover.lane, mover.shape, mover.body.center, mover.remaining) {
        Some(walk) if !mover.is_watched() => walk.first_hit(|_| mover.count_tests(1)),
        _ => swept::first_hit(mover),
    }
}

#[inline]
fn grid_walk<'a>(
    query: Query<'a>,
    lane: &Lane,
    shape: Shape<'a>,
    from: DVec2,
    by: Displacement,
) -> Option<GridWalk<'a>> {
    if pitfalls::changes_first_hit(lane) { None } else { GridWalk::new(query, shape, from, by) }
}

/// The platforms that the remaining move may touch, in file order.
pub(super) fn candidates<'a, O>(mover: &mut Mover<'a, O>) -> Budgeted<Candidates<'a>> {
    let from = mover.body.center;
    let travel = mover.remaining.travel();
    let reach = pitfalls::as_swept(mover.lane, mover.shape.reach(from, from + travel), travel);
    // An area with no ends has no corners to leave out.
    let diagonal = if reach.size().is_finite() { travel } else { DVec2::ZERO };
    let candidates = mover.query.along(&reach, diagonal)?;
    mover.count_tests(candidates.ruled_out);
    Ok(candidates)
}

/// Lets this share of what is left of the frame go by.
pub(super) fn advance_platforms(island: &mut [Mover<'_, impl Observer>], time: f64) {
    let query = island[0].query;
    let share = (1.0 - query.time) * time;
    set_time(island, query.time + share);
    if query.world().has_moving_platforms() {
        report_all(island, Event::MovePlatforms { share });
    }
}

/// Makes this share of the remaining move. If that brings the sprite to a platform, it is put flush.
pub(super) fn advance(mover: &mut Mover<'_, impl Observer>, time: f64) -> Budgeted<Option<PlatformStop>> {
    let from = mover.body.center;
    let travel = mover.remaining.travel();
    mover.body.center += travel * time;

    let mut stop = None;
    if let Some(PlatformHit { platform, contact }) = mover.blocking.ahead
        && contact.time == time
    {
        let forwards = mover.remaining.relative_to(mover.query.travel(platform))[contact.axis] > 0.0;
        stop = Some(riding::stop_against(mover, platform, contact.axis, forwards)?);
    }
    mover.record_sweep(from, travel, stop.map(|stop| (stop.hit, stop.bounds)));
    mover.report(|_| Event::Advance { travel, time });
    mover.report(|_| Event::WasHit(time < 1.0));
    Ok(stop)
}

/// Takes away the share of the move that has been made.
pub(super) fn shrink_move(mover: &mut Mover<'_, impl Observer>, time: f64) {
    let travel = mover.remaining.own;
    mover.remaining.own *= 1.0 - time;
    mover.remaining.share *= 1.0 - time;
    mover.report(|_| Event::Shrink { travel, time });
}

/// `stop` is `None` for a sprite that has only paused while another one is hit.
pub(super) fn take_hit(mover: &mut Mover<'_, impl Observer>, stop: Option<PlatformStop>) {
    if let Some(stop) = stop {
        mover.report(|_| Event::AxisTest(stop.hit.axis));
        riding::respond_or_be_crushed(mover, stop, Cause::Move);
    }
}

/// If the contact is between two sprites, both respond.
pub(super) fn meet(island: &mut [Mover<'_, impl Observer>], first: FirstContact) -> Budgeted<()> {
    match first.meeting {
        Some(meeting) => pairs::resolve(island, meeting, Cause::Hitter),
        None => Ok(()),
    }
}

/// After too many contacts the sprites give up their moves, but the platforms still finish theirs.
pub(super) fn drop_remaining_moves(island: &mut [Mover<'_, impl Observer>], passes: u32) -> Budgeted<()> {
    report_all(island, Event::Loop { pass: passes + 1, of: passes });
    if !island[0].query.world().has_moving_platforms() {
        return Ok(());
    }
    for mover in island.iter_mut() {
        mover.remaining.own = DVec2::ZERO;
        mover.remaining.ride = DVec2::ZERO;
    }
    riding::move_platforms(island, 1.0)?;
    mark_waypoint(island)
}

/// The platforms that were tested to find where a swept leg ends.
pub fn tested_by_sweep(query: Query<'_>, lane: &Lane, shape: Shape<'_>, leg: &Leg) -> Budgeted<Vec<u32>> {
    let Some(walk) = grid_walk(query, lane, shape, leg.from, Displacement::instant(leg.aim - leg.from)) else {
        let in_cells = query.platforms.in_cells(&shape.reach(leg.from, leg.aim), query.time);
        return Ok(in_cells.map(|platform| platform.index).collect());
    };
    let mut tested = Vec::new();
    walk.first_hit(|platform| tested.push(platform))?;
    Ok(tested)
}

/// The stepper's own search by itself: when the sprite's move would first hit a platform.
#[cfg(feature = "bench")]
pub fn time_of_first_hit(query: Query<'_>, lane: &Lane, body: crate::physics::Body) -> Budgeted<Option<f64>> {
    let mut stepped = crate::physics::SteppedSprite::new(0, body);
    let mut mover = Mover::<()>::new(query, lane, &mut stepped, None);
    mover.remaining.own = body.change;
    Ok(first_platform(&mut mover)?.map(|hit| hit.contact.time))
}
