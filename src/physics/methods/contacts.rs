//! The parts of the loop that `segment` and `swept` have in common.

use super::{MOST_CONTACTS, swept};
use crate::base::geometry::DVec2;
use crate::physics::mover::Mover;
use crate::physics::moving::riding::{self, PlatformStop};
use crate::physics::query::{Candidates, GridWalk, PlatformHit};
use crate::physics::{Budgeted, Cause, Displacement, Event, Leg, Observer, Query, Shape, pitfalls};
use crate::scene::Lane;

/// For each sprite. Where other things move, a sprite that has used up its bounces can still be
/// pushed, so the loop must go on. The limit is then only there to end what a pitfall can start.
pub(super) fn most_passes(query: Query<'_>) -> u32 {
    if query.world().is_plain() { MOST_CONTACTS } else { 100 }
}

/// The search that a sprite makes when it is on its own.
#[inline]
pub(super) fn first_hit(mover: &mut Mover<'_, impl Observer>) -> Budgeted<Option<PlatformHit>> {
    let hit = first_platform(mover)?;
    mover.report_first_hit(hit);
    mover.report(|_| Event::Earliest { time: hit.map_or(1.0, |hit| hit.contact.time), pair: None });
    Ok(hit)
}

/// Walking the grid gives the answer of [`swept::first_hit`] in fewer tests. A watched sprite
/// takes the long way, so that each test can be shown.
#[inline]
pub(super) fn first_platform(mover: &mut Mover<'_, impl Observer>) -> Budgeted<Option<PlatformHit>> {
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
pub(super) fn advance_platforms(mover: &mut Mover<'_, impl Observer>, time: f64) {
    let share = (1.0 - mover.query.time) * time;
    mover.query = mover.query.at(mover.query.time + share);
    if mover.query.world().has_moving_platforms() {
        mover.report(|_| Event::MovePlatforms { share });
    }
}

/// If the move `by` has brought the sprite to a platform, puts it flush.
pub(super) fn stop_at<O>(
    mover: &mut Mover<'_, O>,
    by: Displacement,
    hit: Option<PlatformHit>,
) -> Budgeted<Option<PlatformStop>> {
    let Some(PlatformHit { platform, contact }) = hit else {
        return Ok(None);
    };
    let forwards = by.relative_to(mover.query.travel(platform))[contact.axis] > 0.0;
    Ok(Some(riding::stop_against(mover, platform, contact.axis, forwards)?))
}

/// Makes this share of the remaining move, which ends at `hit` if there is one.
pub(super) fn advance(
    mover: &mut Mover<'_, impl Observer>,
    time: f64,
    hit: Option<PlatformHit>,
) -> Budgeted<Option<PlatformStop>> {
    let from = mover.body.center;
    let travel = mover.remaining.travel();
    mover.body.center += travel * time;

    let stop = stop_at(mover, mover.remaining, hit)?;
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

/// Once the passes have run out, the sprite stays where it is for the rest of the frame.
pub(super) fn give_up(mover: &mut Mover<'_, impl Observer>, passes: u32) -> Budgeted<()> {
    if mover.is_moving() {
        mover.report(|_| Event::Loop { pass: passes + 1, of: passes });
    }
    mover.mark_waypoint()?;
    mover.query = mover.query.at(1.0);
    mover.mark_waypoint()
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
