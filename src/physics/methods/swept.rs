//! Swept AABB: find when the move first touches something, go that far, respond, and sweep what is
//! left of the move. `segment` is the same loop, for a sprite that is only its centre.
//!
//! Read [`sweep`], [`first_hit`] and [`Sweep::detect`], which gets the entry and exit times from [`clip`].

use super::{MOST_CONTACTS, crowd, push_out, segment};
use crate::base::geometry::{Axis, Contact, DVec2, TOLERANCE, clip};
use crate::physics::mover::{Mover, moving};
use crate::physics::query::{Candidates, GridWalk};
use crate::physics::response::PlatformStop;
use crate::physics::trace::mark_waypoint;
use crate::physics::{Budgeted, Displacement, PlatformBox, Query, Shape, mistakes};
use crate::scene::Mistake;

pub(super) fn advance(island: &mut [Mover<'_>]) -> Budgeted<()> {
    for mover in moving(island) {
        push_out::get_out_of_platforms(mover)?;
    }
    mark_waypoint(island)?;
    match island {
        [mover] => sweep(mover),
        _ => crowd::sweep(island),
    }
}

fn sweep(mover: &mut Mover<'_>) -> Budgeted<()> {
    for _ in 0..most_passes(mover.query) {
        let (from, by) = (mover.body.center, mover.remaining);

        // Find how much of the move is free.
        let hit = first_hit(mover)?;
        let time = hit.map_or(1.0, |hit| hit.contact.time);

        // Go that far.
        move_platforms(mover, time);
        mover.body.center += by.travel() * time;
        let stop = stop_at(mover, by, hit)?;
        mover.record_sweep(from, by.travel(), stop);

        // Slide, bounce or stop, with what is left of the move.
        if let Some(stop) = stop {
            mover.remaining = by.rest_after(time);
            mover.respond_to_platform(stop);
        }
        mover.mark_waypoint()?;
        if hit.is_none() || !mover.is_moving() {
            return Ok(());
        }
    }
    give_up(mover)
}

/// Tests the remaining move against each platform near it, in file order, and keeps the earliest hit.
#[inline]
pub(super) fn first_hit(mover: &mut Mover<'_>) -> Budgeted<Option<PlatformHit>> {
    let sweep = mover.sweep();
    if sweep.by.travel() == DVec2::ZERO && !mover.query.world().has_moving_platforms() {
        return Ok(None);
    }
    // Walking the grid finds the same hit in fewer tests.
    if let Some(walk) = GridWalk::new(sweep, mover.lane) {
        return walk.first_hit(|_| mover.count_tests(1));
    }

    let mut first: Option<PlatformHit> = None;
    for platform in candidates(mover)? {
        let travel = sweep.travel_against(platform.index);
        if travel == DVec2::ZERO || mover.slips_through(platform.index) {
            continue;
        }
        let bounds = mistakes::as_swept(mover.lane, platform.bounds, travel);
        let hit = sweep.detect(PlatformBox { bounds, ..platform })?;
        let is_earliest = hit.is_some_and(|hit| first.is_none_or(|first| hit.is_before(first, travel)));
        mover.count_tests(1);
        if is_earliest {
            first = hit;
            if mover.lane.has(Mistake::FirstInList) {
                break;
            }
        }
    }
    Ok(first)
}

/// A shape on a straight move, which begins at the query's time.
#[derive(Clone, Copy)]
pub struct Sweep<'a> {
    pub query: Query<'a>,
    pub shape: Shape<'a>,
    /// Where the centre starts.
    pub from: DVec2,
    pub by: Displacement,
}

impl Sweep<'_> {
    /// When the move first touches one platform, if it does. Detection moves nothing.
    #[inline]
    pub fn detect(&self, platform: PlatformBox) -> Budgeted<Option<PlatformHit>> {
        let travel = self.travel_against(platform.index);
        let contact = match self.shape {
            // A box touches the platform exactly when its centre touches the platform grown by half the box.
            Shape::Box { half } => clip(self.from, travel, &platform.bounds.grown(half)).contact(),
            Shape::Center => segment::contact(self, travel, &platform.bounds)?,
            Shape::Cells { .. } => self.shape.crossing(self.query, self.from, travel, &platform.obstacle())?.contact(),
        };
        let blocks = |contact: &Contact| !self.query.is_one_way(platform.index) || lands_on_top(*contact, travel);
        Ok(contact.filter(blocks).map(|contact| PlatformHit { platform: platform.index, contact }))
    }

    /// The move as seen from a platform, which is then standing still.
    #[inline]
    pub fn travel_against(&self, platform: u32) -> DVec2 {
        self.by.relative_to(self.query.travel(platform))
    }
}

/// A landing is the only kind of contact that a one-way platform blocks.
pub fn lands_on_top(contact: Contact, travel: DVec2) -> bool {
    contact.axis == Axis::Y && travel.y > 0.0
}

/// Where a sweep meets a platform.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlatformHit {
    pub platform: u32,
    pub contact: Contact,
}

impl PlatformHit {
    /// The earlier contact wins. At equal times a face beats a corner, and then y goes before x.
    /// `travel` is the move, which turns a time into pixels.
    pub fn is_before(self, other: PlatformHit, travel: DVec2) -> bool {
        let lead = (other.contact.time - self.contact.time) * travel.abs().max_element();
        let rank = |contact: Contact| (contact.corner, contact.axis == Axis::X);
        if lead.abs() > TOLERANCE { lead > 0.0 } else { rank(self.contact) < rank(other.contact) }
    }
}

/// The broad phase: the platforms that the remaining move may touch, in file order.
fn candidates<'a>(mover: &mut Mover<'a>) -> Budgeted<Candidates<'a>> {
    let from = mover.body.center;
    let travel = mover.remaining.travel();
    let reach = mistakes::as_swept(mover.lane, mover.shape.reach(from, from + travel), travel);
    // An area with no ends has no corners to leave out.
    let diagonal = if reach.size().is_finite() { travel } else { DVec2::ZERO };
    let candidates = mover.query.along(&reach, diagonal)?;
    mover.count_tests(candidates.ruled_out);
    Ok(candidates)
}

/// Lets the platforms make this share of what is left of their moves.
fn move_platforms(mover: &mut Mover<'_>, time: f64) {
    mover.query.time += (1.0 - mover.query.time) * time;
}

/// Puts the sprite exactly on the edge of the platform that the move `by` has hit, since the contact time is rounded.
pub(super) fn stop_at(
    mover: &mut Mover<'_>,
    by: Displacement,
    hit: Option<PlatformHit>,
) -> Budgeted<Option<PlatformStop>> {
    let Some(PlatformHit { platform, contact }) = hit else {
        return Ok(None);
    };
    let forwards = by.relative_to(mover.query.travel(platform))[contact.axis] > 0.0;
    Ok(Some(mover.stop_against(platform, contact.axis, forwards)?))
}

/// The most passes for one sprite. Where other things move, a sprite that has used up its bounces can
/// still be pushed, so the loop must go on. The limit is then only there to end what a mistake can start.
pub(super) fn most_passes(query: Query<'_>) -> u32 {
    if query.world().is_plain() { MOST_CONTACTS } else { 100 }
}

/// Once the passes have run out, the sprite stays where it is for the rest of the frame.
pub(super) fn give_up(mover: &mut Mover<'_>) -> Budgeted<()> {
    mover.mark_waypoint()?;
    mover.query.time = 1.0;
    mover.mark_waypoint()
}

/// The stepper's own search by itself: when the sprite's move would first hit a platform.
#[cfg(feature = "bench")]
pub fn time_of_first_hit(
    query: Query<'_>,
    lane: &crate::scene::Lane,
    body: crate::physics::Body,
) -> Budgeted<Option<f64>> {
    let mut stepped = crate::physics::SteppedSprite::new(0, body);
    let mut mover = Mover::new(query, lane, &mut stepped);
    mover.remaining.own = body.change;
    Ok(first_hit(&mut mover)?.map(|hit| hit.contact.time))
}
