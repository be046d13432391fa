//! The loop that `segment` and `swept` share: go to the first contact, respond, and sweep
//! what is left of the move.

use super::motion::{Hit, LegKind, Mover};
use super::push_out;
use crate::geometry::{Aabb, Axis, Contact, DVec2, TOLERANCE};

/// Contacts in one frame, after which the rest of the move is dropped.
const MOST_CONTACTS: usize = 16;

pub(super) fn advance(mover: &mut Mover<'_>, mut rest: DVec2) {
    if let Some(free) = push_out::way_out(mover.search, mover.shape, mover.body.center) {
        mover.travel_along(LegKind::PushOut, free, free, None);
    }
    let mut time = 0.0;
    for _ in 0..MOST_CONTACTS {
        if rest == DVec2::ZERO {
            break;
        }
        let aim = mover.body.center + rest;
        let Some((platform, bounds, contact)) = first_contact(mover, rest) else {
            mover.travel_along(LegKind::Sweep, aim, aim, None);
            break;
        };
        let axis = contact.axis;
        let mut to = mover.body.center + rest * contact.time;
        to[axis] = mover.flush_against(&bounds, axis, rest[axis]);
        time += (1.0 - time) * contact.time;
        mover.travel_along(LegKind::Sweep, aim, to, Some(Hit { platform, time, axis, forwards: rest[axis] > 0.0 }));
        rest *= 1.0 - contact.time;
        mover.respond(axis, &mut rest);
    }
}

fn first_contact(mover: &mut Mover<'_>, travel: DVec2) -> Option<(u32, Aabb, Contact)> {
    let (search, shape, from) = (mover.search, mover.shape, mover.body.center);
    mover
        .candidates(&shape.reach(from, from + travel))
        .filter_map(|(index, bounds)| Some((index, bounds, shape.contact(search, from, travel, &bounds)?)))
        .reduce(|best, next| if beats(next.2, best.2, travel) { next } else { best })
}

/// The earlier contact wins. At equal times a face beats a corner, and then y goes before x.
fn beats(next: Contact, best: Contact, travel: DVec2) -> bool {
    let rank = |contact: Contact| (contact.corner, contact.axis == Axis::X);
    let lead = (best.time - next.time) * travel.abs().max_element();
    if lead.abs() > TOLERANCE { lead > 0.0 } else { rank(next) < rank(best) }
}
