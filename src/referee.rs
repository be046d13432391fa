//! Judges a sprite's frame by exact geometry, along the legs that its lane really moved it.

use crate::geometry::{Crossing, DVec2, clip};
use crate::physics::{Body, Leg, Motion, Search, Shape, Status};
use crate::scene::{Lane, Sprite};
use crate::text::named_enum;

named_enum! {
    /// In the order they are tried.
    pub enum Verdict {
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
    /// The platform that the verdict is about; `None` when clear.
    pub platform: Option<u32>,
}

impl Ruling {
    pub const CLEAR: Ruling = Ruling { verdict: Verdict::Clear, platform: None };
}

pub fn judge(search: &Search<'_>, lane: Lane, sprite: &Sprite, before: &Body, motion: &Motion) -> Ruling {
    if before.status != Status::Moving {
        return Ruling::CLEAR;
    }
    let (shape, legs) = (Shape::of(lane.method, sprite), motion.legs.as_slice());
    let rule = |verdict, platform: Option<u32>| platform.map(|_| Ruling { verdict, platform });
    rule(Verdict::StartedInside, first_inside(search, shape, before.center))
        .or_else(|| rule(Verdict::Tunnelled, passed_through(search, shape, legs)))
        .or_else(|| rule(Verdict::Phantom, never_reached(search, shape, legs)))
        .or_else(|| rule(Verdict::Hit, motion.hits().next().map(|hit| hit.platform)))
        .or_else(|| {
            let clipped = || box_overlapped(search, Shape::whole(sprite), before.center, legs);
            rule(Verdict::Clipped, (shape == Shape::Center).then(clipped).flatten())
        })
        .unwrap_or(Ruling::CLEAR)
}

fn first_inside(search: &Search<'_>, shape: Shape, center: DVec2) -> Option<u32> {
    shape.inside(search, center).next().map(|(index, _)| index)
}

/// The first platform that the shape entered and is no longer in.
fn passed_through(search: &Search<'_>, shape: Shape, legs: &[Leg]) -> Option<u32> {
    let still_in: Vec<u32> = shape.inside(search, legs.last()?.straight_end()).map(|(index, _)| index).collect();
    legs.iter().map(|leg| (leg.from, leg.straight_end())).filter(|(from, to)| from != to).find_map(|(from, to)| {
        let entered = search.near(&shape.reach(from, to)).filter_map(|(index, platform)| {
            let contact = shape.contact(search, from, to - from, &platform)?;
            still_in.binary_search(&index).is_err().then_some((index, contact.time))
        });
        entered.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
    })
}

fn never_reached(search: &Search<'_>, shape: Shape, legs: &[Leg]) -> Option<u32> {
    let untouched = |leg: &Leg| leg.hit.filter(|hit| !shape.at(leg.to).touches(&search.platform(hit.platform)));
    legs.iter().find_map(untouched).map(|hit| hit.platform)
}

fn box_overlapped(search: &Search<'_>, whole: Shape, start: DVec2, legs: &[Leg]) -> Option<u32> {
    let on_leg = |leg: &Leg| {
        let mut near = search.near(&whole.reach(leg.from, leg.to));
        near.find(|(_, platform)| clip(leg.from, leg.to - leg.from, &platform.grown(whole.half())) != Crossing::Miss)
    };
    legs.iter().find_map(on_leg).map(|(index, _)| index).or_else(|| first_inside(search, whole, start))
}
