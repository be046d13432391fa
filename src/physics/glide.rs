//! The loop that `segment` and `swept` share: go to the first contact, respond, and sweep
//! what is left of the move.

use super::motion::{Hit, LegKind, Mover};
use super::{Clip, ClipPhase, Event, Observer, Shape, push_out, segment, swept};
use crate::geometry::{Aabb, Axis, Contact, DVec2, TOLERANCE, span};
use crate::scene::Pitfall;

/// Contacts in one frame, after which the rest of the move is dropped.
const MOST_CONTACTS: u32 = 16;

pub(super) fn advance(mover: &mut Mover<'_, impl Observer>, mut rest: DVec2) {
    let start = mover.body.center;
    if let Some(free) = push_out::way_out(mover.search, mover.shape, start) {
        mover.body.center = free;
        mover.record_leg(LegKind::PushOut, start, free, None);
    }
    mover.report(|_| Event::PushOut);
    mover.report(|_| Event::BeginMove { travel: rest });
    // A sprite that stops at its first hit has no loop in its listing.
    let goes_on = mover.on_hit.goes_on();
    let mut gone = 0.0;
    for pass in 1..=MOST_CONTACTS {
        if goes_on {
            mover.report(|_| Event::Loop { pass, of: MOST_CONTACTS });
        }
        let Some(hit) = go_to_first_contact(mover, &mut rest, &mut gone) else {
            return;
        };
        mover.respond(hit, &mut rest);
        if !goes_on {
            return;
        }
    }
    mover.report(|_| Event::Loop { pass: MOST_CONTACTS + 1, of: MOST_CONTACTS });
}

/// Takes the part that was travelled off `rest`, and adds its share of the frame to `gone`.
fn go_to_first_contact(mover: &mut Mover<'_, impl Observer>, rest: &mut DVec2, gone: &mut f64) -> Option<Hit> {
    let (from, travel) = (mover.body.center, *rest);
    let first = first_contact(mover, travel);
    mover.report(|mover| {
        Event::FirstHit(first.map(|(index, bounds, contact)| describe(mover, index, &bounds, travel, Some(contact))))
    });
    let time = first.map_or(1.0, |(.., contact)| contact.time);
    mover.body.center += travel * time;
    *gone += (1.0 - *gone) * time;
    let hit = first.map(|(platform, bounds, Contact { axis, .. })| {
        mover.body.center[axis] = mover.flush_against(&bounds, axis, travel[axis]);
        Hit { platform, time: *gone, axis, forwards: travel[axis] > 0.0 }
    });
    if travel != DVec2::ZERO {
        mover.record_leg(LegKind::Sweep, from, from + travel, hit);
    }
    mover.report(|_| Event::Advance { travel, time });
    mover.report(|_| Event::WasHit(hit.is_some()));
    let hit = hit?;
    *rest *= 1.0 - time;
    if mover.on_hit.goes_on() {
        mover.report(|_| Event::Shrink { travel, time });
        mover.report(|_| Event::AxisTest(hit.axis));
    }
    Some(hit)
}

fn first_contact(mover: &mut Mover<'_, impl Observer>, travel: DVec2) -> Option<(u32, Aabb, Contact)> {
    if travel == DVec2::ZERO {
        return None;
    }
    let (search, shape, from) = (mover.search, mover.shape, mover.body.center);
    let mut best: Option<(u32, Aabb, Contact)> = None;
    for (index, bounds) in search.near(&as_tested(mover, &shape.reach(from, from + travel), travel)) {
        mover.motion.box_tests += 1;
        let contact = shape.contact(search, from, travel, &as_tested(mover, &bounds, travel));
        let grow = (shape != Shape::Center).then_some(ClipPhase::Grow);
        for phase in grow.into_iter().chain([ClipPhase::Times(Axis::X), ClipPhase::Times(Axis::Y), ClipPhase::Overlap])
        {
            mover.report(|mover| Event::Clip(phase, describe(mover, index, &bounds, travel, contact)));
        }
        let Some(contact) = contact else {
            continue;
        };
        let keep = best.is_none_or(|(.., best)| beats(contact, best, travel));
        mover
            .report(|mover| Event::Clip(ClipPhase::Keep(keep), describe(mover, index, &bounds, travel, Some(contact))));
        if keep {
            best = Some((index, bounds, contact));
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

fn describe(
    mover: &Mover<'_, impl Observer>,
    platform: u32,
    bounds: &Aabb,
    travel: DVec2,
    contact: Option<Contact>,
) -> Clip {
    let from = mover.body.center;
    let target = mover.shape.target(from, travel, &as_tested(mover, bounds, travel));
    let spans = Axis::BOTH.map(|axis| span(from, travel, &target, axis));
    let on_edge = segment::edge_followed(from, travel, bounds).filter(|_| mover.shape == Shape::Center);
    Clip { platform, grown: bounds.grown(mover.shape.half()), from, travel, spans, on_edge, contact }
}

/// The earlier contact wins. At equal times a face beats a corner, and then y goes before x.
fn beats(next: Contact, best: Contact, travel: DVec2) -> bool {
    let rank = |contact: Contact| (contact.corner, contact.axis == Axis::X);
    let lead = (best.time - next.time) * travel.abs().max_element();
    if lead.abs() > TOLERANCE { lead > 0.0 } else { rank(next) < rank(best) }
}
