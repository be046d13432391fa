//! Judges a sprite's frame by exact geometry, along the legs that its lane really moved it.

mod relative;

use std::cell::LazyCell;

use crate::geometry::{Axis, Crossing, DVec2};
use crate::physics::{Body, Leg, LegKind, Obstacle, Path, Search, Shape, Status, Turn};
use crate::scene::{Item, Lane};
use crate::text::named_enum;

named_enum! {
    /// In the order they are tried.
    pub enum Verdict {
        Crushed = "crushed",
        StartedInside = "started_inside",
        Tunnelled = "tunnelled",
        Phantom = "phantom",
        Hit = "hit",
        Clipped = "clipped",
        Clear = "clear",
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ruling {
    pub verdict: Verdict,
    /// What the verdict is about; `None` when clear.
    pub with: Option<Item>,
}

impl Ruling {
    pub const CLEAR: Ruling = Ruling { verdict: Verdict::Clear, with: None };
}

/// Judges `turn`, which is one of `party` and began the frame as `before`.
pub fn judge(search: &Search<'_>, lane: Lane, party: &[Turn], turn: &Turn, before: &Body) -> Ruling {
    if before.status != Status::Moving {
        return Ruling::CLEAR;
    }
    let (sprite, motion) = (&search.world.scene().sprites[turn.sprite], &turn.motion);
    let (shape, legs) = (Shape::of(lane.method, sprite), motion.legs.as_slice());
    let view = relative::View { search, party, turn, glides: lane.method.glides() };
    let rule = |verdict, with: Option<Item>| with.map(|_| Ruling { verdict, with });
    let inside_at_start = |shape| search.at_time(0.0, || first_inside(search, shape, before.center));
    rule(Verdict::Crushed, motion.crushed_against.map(platform))
        .or_else(|| rule(Verdict::StartedInside, inside_at_start(shape)))
        .or_else(|| {
            rule(Verdict::Tunnelled, passed_through(search, shape, legs).or_else(|| view.passed_through(shape)))
        })
        .or_else(|| rule(Verdict::Phantom, never_reached(shape, legs)))
        .or_else(|| rule(Verdict::Hit, motion.hits().next().map(|hit| hit.with)))
        .or_else(|| {
            let whole = Shape::whole(sprite);
            let clipped = || {
                box_overlapped(search, whole, legs)
                    .or_else(|| view.overlapped(whole))
                    .or_else(|| inside_at_start(whole))
            };
            rule(Verdict::Clipped, (shape == Shape::Center).then(clipped).flatten())
        })
        .unwrap_or(Ruling::CLEAR)
}

fn platform(index: u32) -> Item {
    Item::Platform(index as usize)
}

fn first_inside(search: &Search<'_>, shape: Shape<'_>, center: DVec2) -> Option<Item> {
    shape.inside(search, center).next().map(|(index, _)| platform(index))
}

fn is_still(search: &Search<'_>, index: u32) -> bool {
    search.travel(index) == DVec2::ZERO
}

/// The first still platform that the shape entered and is no longer in.
fn passed_through(search: &Search<'_>, shape: Shape<'_>, legs: &[Leg]) -> Option<Item> {
    let end = legs.last()?.straight_end();
    let still_in = LazyCell::new(|| shape.inside(search, end).map(|(index, _)| index).collect::<Vec<u32>>());
    legs.iter().map(|leg| (leg.from, leg.straight_end())).filter(|(from, to)| from != to).find_map(|(from, to)| {
        // Beside a platform that has only just got there, an edge is not a seam.
        let is_beside_a_mover = search.moving().any(|index| search.platform(index).touches(&shape.at(to)));
        let entered = search
            .along(&shape.reach(from, to), to - from)
            .filter(|(index, _)| is_still(search, *index))
            .filter_map(|near| {
                let contact = match is_beside_a_mover {
                    true => crossing(search, shape, [from, to], &Obstacle::platform(near)).contact(),
                    false => shape.contact(search, &Path::instant(from, to - from), near),
                }?;
                let has_left =
                    still_in.binary_search(&near.0).is_err() && !shape.overlaps(search, end, &Obstacle::platform(near));
                has_left.then_some((near.0, contact.time))
            });
        entered.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| platform(index))
    })
}

/// Only a sweep can be wrong in this way: the other methods hit what they overlap.
fn never_reached(shape: Shape<'_>, legs: &[Leg]) -> Option<Item> {
    let untouched = |leg: &Leg| leg.hit.filter(|(_, bounds)| !shape.at(leg.to).touches(bounds));
    legs.iter().filter(|leg| leg.kind == LegKind::Sweep).find_map(untouched).map(|(hit, _)| hit.with)
}

fn box_overlapped(search: &Search<'_>, whole: Shape<'_>, legs: &[Leg]) -> Option<Item> {
    let on_leg = |leg: &Leg| {
        let mut near = search.near(&whole.reach(leg.from, leg.to)).filter(|(index, _)| is_still(search, *index));
        near.find(|near| crossing(search, whole, [leg.from, leg.to], &Obstacle::platform(*near)) != Crossing::Miss)
    };
    legs.iter().find_map(on_leg).map(|(index, _)| platform(index))
}

/// How a move meets something, counting a one-way platform only when it comes down on its top.
fn crossing(search: &Search<'_>, shape: Shape<'_>, [from, to]: [DVec2; 2], obstacle: &Obstacle) -> Crossing {
    let crossing = shape.crossing(search, from, to - from, obstacle);
    let is_one_way = matches!(obstacle.item, Item::Platform(index) if search.is_one_way(index as u32));
    let lands = crossing.contact().is_some_and(|contact| contact.axis == Axis::Y && to.y > from.y);
    if is_one_way && !lands { Crossing::Miss } else { crossing }
}
