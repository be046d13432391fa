//! The loop that `segment` and `swept` share: go to the first contact, respond, and sweep
//! what is left of the move.

use smallvec::SmallVec;

use super::mover::{Mover, mark_waypoint, report_all};
use super::ride::{self, MOST_CONTACTS};
use super::{Cause, Clip, ClipPhase, Event, LegKind, Observer, Shape, pairs, push_out, segment, swept};
use crate::geometry::{Aabb, Axis, Contact, DVec2, TOLERANCE, span};
use crate::scene::Pitfall;

type First = Option<(u32, Contact)>;

pub(super) fn advance(party: &mut [Mover<'_, impl Observer>]) {
    let (search, is_plain) = (party[0].search, party[0].search.world.is_plain());
    party.iter_mut().filter(|mover| mover.is_moving()).for_each(get_out);
    if is_plain {
        report_all(party, |mover| Event::BeginMove { travel: mover.rest });
    }
    mark_waypoint(party);
    let most = MOST_CONTACTS * party.len() as u32;
    for pass in 1..=most {
        if has_loop(&party[0]) {
            report_all(party, |_| Event::Loop { pass, of: most });
        }
        let was_hit = go_to_first_contact(party);
        mark_waypoint(party);
        if !was_hit || search.is_spent() || !party.iter().any(Mover::is_moving) {
            return;
        }
    }
    report_all(party, |_| Event::Loop { pass: most + 1, of: most });
    // The sprites' moves are dropped, but the platforms still finish theirs.
    if search.world.has_moving_platforms() {
        party.iter_mut().for_each(|mover| (mover.rest, mover.ride) = (DVec2::ZERO, DVec2::ZERO));
        ride::move_platforms(party, 1.0);
        mark_waypoint(party);
    }
}

/// In a plain scene, a sprite that stops at its first hit has no loop in its listing.
fn has_loop<O>(mover: &Mover<'_, O>) -> bool {
    mover.sprite.on_hit.goes_on() || !mover.search.world.is_plain()
}

fn get_out(mover: &mut Mover<'_, impl Observer>) {
    let start = mover.body.center;
    if let Some(free) = push_out::way_out(mover.search, mover.shape, start) {
        mover.body.center = free;
        mover.record_leg(LegKind::PushOut, start, free, None);
    }
    mover.report(|_| Event::PushOut);
}

/// Moves everything on to the party's first contact, and responds. Returns whether there was one.
fn go_to_first_contact(party: &mut [Mover<'_, impl Observer>]) -> bool {
    let firsts: SmallVec<[First; 1]> = party.iter_mut().map(first_contact).collect();
    let time = firsts.iter().flatten().fold(1.0, |time, (_, contact)| contact.time.min(time));
    // At the same moment, platforms go before sprites.
    let meeting = pairs::first_meeting(party).filter(|meeting| time == 1.0 || meeting.is_before(time));
    let time = meeting.map_or(time, |meeting| meeting.time);
    let search = party[0].search;
    if search.world.links().any() {
        let pair = meeting.map(|meeting| meeting.sprites(party));
        report_all(party, |_| Event::Earliest { time, pair });
    }
    let share = (1.0 - search.time()) * time;
    search.set_time(search.time() + share);
    if search.world.has_moving_platforms() {
        report_all(party, |_| Event::MovePlatforms { share });
    }
    for (mover, first) in party.iter_mut().zip(firsts).filter(|(mover, _)| mover.is_moving()) {
        go_on(mover, time, first.filter(|(_, contact)| contact.time == time));
    }
    meeting.into_iter().for_each(|meeting| pairs::resolve(party, meeting, Cause::Hitter));
    time < 1.0
}

/// Makes this share of what is left of the move. `first` is the platform that it then meets.
fn go_on(mover: &mut Mover<'_, impl Observer>, time: f64, first: First) {
    let (path, own) = (mover.path(), mover.rest);
    let travel = path.travel();
    mover.body.center += travel * time;
    let stop = first.map(|(platform, Contact { axis, .. })| {
        let forwards = path.relative_to(mover.search.travel(platform))[axis] > 0.0;
        (ride::stop_against(mover, platform, axis, forwards), mover.search.platform(platform))
    });
    let hit = stop.as_ref().map(|((hit, _), bounds)| (*hit, *bounds));
    match mover.motion.legs.last_mut().filter(|leg| leg.kind == LegKind::Sweep && leg.hit.is_none()) {
        // It only paused while another sprite was hit.
        Some(leg) => (leg.to, leg.hit) = (mover.body.center, hit),
        None if travel != DVec2::ZERO || hit.is_some() => {
            mover.record_leg(LegKind::Sweep, path.from, path.from + travel, hit)
        }
        None => {}
    }
    mover.report(|_| Event::Advance { travel, time });
    mover.report(|_| Event::WasHit(time < 1.0));
    if time == 1.0 {
        return;
    }
    (mover.rest, mover.share) = (own * (1.0 - time), mover.share * (1.0 - time));
    if has_loop(mover) {
        mover.report(|_| Event::Shrink { travel: own, time });
    }
    if let Some(((hit, holder), _)) = stop {
        if mover.sprite.on_hit.goes_on() && mover.search.world.is_plain() {
            mover.report(|_| Event::AxisTest(hit.axis));
        }
        ride::respond_or_be_crushed(mover, hit, holder, Cause::Move);
    }
}

fn first_contact(mover: &mut Mover<'_, impl Observer>) -> First {
    if !mover.is_moving() {
        return None;
    }
    let is_still = mover.path().travel() == DVec2::ZERO && !mover.search.world.has_moving_platforms();
    let first = if is_still { None } else { search_platforms(mover) };
    mover.report(|mover| Event::FirstHit(first.map(|(index, contact)| describe(mover, index, Some(contact)))));
    first
}

fn search_platforms(mover: &mut Mover<'_, impl Observer>) -> First {
    let (search, shape, path) = (mover.search, mover.shape, mover.path());
    let mut best: First = None;
    let reach = as_tested(mover, &shape.reach(path.from, path.from + path.travel()), path.travel());
    let near = search.along(&reach, if reach.size().is_finite() { path.travel() } else { DVec2::ZERO });
    mover.count_tests(near.passed_over);
    for (index, bounds) in near {
        let travel = path.relative_to(search.travel(index));
        if travel == DVec2::ZERO || mover.slips_through(index) {
            continue;
        }
        mover.count_tests(1);
        let contact = shape.contact(search, &path, (index, as_tested(mover, &bounds, travel)));
        let grow = (shape != Shape::Center).then_some(ClipPhase::Grow);
        for phase in grow.into_iter().chain([ClipPhase::Times(Axis::X), ClipPhase::Times(Axis::Y), ClipPhase::Overlap])
        {
            mover.report(|mover| Event::Clip(phase, describe(mover, index, contact)));
        }
        let Some(contact) = contact else {
            continue;
        };
        let keep = best.is_none_or(|(_, best)| beats(contact, best, travel));
        mover.report(|mover| Event::Clip(ClipPhase::Keep(keep), describe(mover, index, Some(contact))));
        if keep {
            best = Some((index, contact));
        }
        if mover.lane.has(Pitfall::FirstInList) {
            break;
        }
    }
    best
}

fn as_tested(mover: &Mover<'_, impl Observer>, bounds: &Aabb, travel: DVec2) -> Aabb {
    if mover.lane.has(Pitfall::StillAxisUnchecked) { swept::endless_on_a_still_axis(bounds, travel) } else { *bounds }
}

fn describe(mover: &Mover<'_, impl Observer>, platform: u32, contact: Option<Contact>) -> Clip {
    let (from, bounds) = (mover.body.center, mover.search.platform(platform));
    let travel = mover.path().relative_to(mover.search.travel(platform));
    let target = mover.shape.target(from, travel, &as_tested(mover, &bounds, travel));
    let spans = Axis::BOTH.map(|axis| span(from, travel, &target, axis));
    let on_edge = segment::edge_followed(from, travel, &bounds).filter(|_| mover.shape == Shape::Center);
    Clip { platform, grown: bounds.grown(mover.shape.half()), from, travel, spans, on_edge, contact }
}

/// The earlier contact wins. At equal times a face beats a corner, and then y goes before x.
fn beats(next: Contact, best: Contact, travel: DVec2) -> bool {
    let rank = |contact: Contact| (contact.corner, contact.axis == Axis::X);
    let lead = (best.time - next.time) * travel.abs().max_element();
    if lead.abs() > TOLERANCE { lead > 0.0 } else { rank(next) < rank(best) }
}

/// The stepper's own search, by itself: the time at which the first sprite's move would hit.
#[cfg(feature = "bench")]
pub fn first_hit(search: &super::Search<'_>, body: super::Body) -> Option<f64> {
    let (lane, mut motion) = (crate::scene::Lane::new(crate::scene::Method::Swept), super::Motion::default());
    let mut mover = Mover::<()>::new(search, lane, 0, body, &mut motion, None);
    mover.rest = body.change;
    search_platforms(&mut mover).map(|(_, contact)| contact.time)
}
