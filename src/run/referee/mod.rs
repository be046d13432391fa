//! Judges a sprite's frame by exact geometry, along the legs that its lane really moved it.

mod relative;

use smallvec::SmallVec;

use crate::base::geometry::{Crossing, DVec2};
use crate::base::text::named_enum;
use crate::physics::{
    Body, Budgeted, Displacement, Hit, Leg, LegKind, Motion, NearbySprites, Obstacle, Query, Shape, Status,
    SteppedSprite, Sweep, lands_on_top,
};
use crate::scene::{Item, Lane};
use relative::RelativeMotion;

named_enum! {
    /// The referee's word for a frame. They are tried in this order.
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

/// Judges all of an island, each against only the sprites whose paths came near its own.
pub struct Referee<'a> {
    query: Query<'a>,
    island: &'a [SteppedSprite],
    nearby: NearbySprites,
}

impl<'a> Referee<'a> {
    /// The query is at the frame's end.
    #[inline]
    pub fn new(query: Query<'a>, island: &'a [SteppedSprite]) -> Budgeted<Referee<'a>> {
        let reach = |stepped: &SteppedSprite| {
            let whole = Shape::whole(&query.scene().sprites[stepped.sprite]);
            let waypoints = stepped.motion.waypoints.iter();
            waypoints
                .fold(whole.at(stepped.body.center), |reach, at| reach.union(&whole.reach(at.after_ride, at.center)))
        };
        Ok(Referee { query, island, nearby: NearbySprites::new(query, island.iter().map(reach))? })
    }

    /// Judges the sprite at this position in the island, which began the frame as `before`.
    pub fn judge(&self, lane: &Lane, position: usize, before: &Body) -> Budgeted<Ruling> {
        if before.status != Status::Moving {
            return Ok(Ruling::CLEAR);
        }
        let (query, stepped) = (self.query, &self.island[position]);
        let mut others: SmallVec<[&SteppedSprite; 8]> = SmallVec::new();
        if query.world().links().is_hitter(stepped.sprite) {
            others.extend(self.nearby.around(query, position)?.map(|other| &self.island[other]));
        }
        let sprite = &query.scene().sprites[stepped.sprite];
        let shape = Shape::of(lane.method, sprite);
        let motion = &stepped.motion;
        let relative = RelativeMotion { query, others: &others, stepped };
        let rule = |verdict, with| Ok(Ruling { verdict, with: Some(with) });

        if let Some(item) = motion.crushed_against {
            return rule(Verdict::Crushed, item);
        }
        if let Some(index) = shape.first_inside(query.at(0.0), before.center)? {
            return rule(Verdict::StartedInside, platform(index));
        }
        if let Some(index) = passed_through(query, shape, motion)? {
            return rule(Verdict::Tunnelled, platform(index));
        }
        if let Some(item) = relative.passed_through(shape)? {
            return rule(Verdict::Tunnelled, item);
        }
        if let Some(item) = never_reached(shape, Shape::whole(sprite), &motion.legs) {
            return rule(Verdict::Phantom, item);
        }
        if let Some(hit) = motion.hits().next() {
            return rule(Verdict::Hit, hit.with);
        }
        if shape == Shape::Center {
            let whole = Shape::whole(sprite);
            if let Some(index) = box_overlapped(query, whole, &motion.legs)? {
                return rule(Verdict::Clipped, platform(index));
            }
            if let Some(item) = relative.overlapped(whole)? {
                return rule(Verdict::Clipped, item);
            }
            if let Some(index) = whole.first_inside(query.at(0.0), before.center)? {
                return rule(Verdict::Clipped, platform(index));
            }
        }
        Ok(Ruling::CLEAR)
    }
}

fn platform(index: u32) -> Item {
    Item::Platform(index as usize)
}

fn is_still(query: Query<'_>, index: u32) -> bool {
    query.travel(index) == DVec2::ZERO
}

/// Being squeezed down through a one-way platform is what should happen.
fn is_excused(query: Query<'_>, motion: &Motion, index: u32) -> bool {
    motion.dropped_through && query.is_one_way(index)
}

/// The first still platform that the shape entered and is no longer in.
fn passed_through(query: Query<'_>, shape: Shape<'_>, motion: &Motion) -> Budgeted<Option<u32>> {
    let legs = &motion.legs;
    let Some(end) = legs.last().map(Leg::straight_end) else {
        return Ok(None);
    };
    // Looked up only once a platform has been entered, which is rare.
    let mut inside_at_end = None;
    for leg in legs {
        let (from, to) = (leg.from, leg.straight_end());
        if from == to {
            continue;
        }
        // Beside a platform that has only just got there, an edge is not a seam.
        let is_beside_a_mover = query.moving()?.any(|index| query.platform(index).bounds.touches(&shape.at(to)));
        let mut first: Option<(u32, f64)> = None;
        for near in query.along(&shape.reach(from, to), to - from)?.filter(|near| is_still(query, near.index)) {
            if is_excused(query, motion, near.index) {
                continue;
            }
            let contact = if is_beside_a_mover {
                crossing(query, shape, [from, to], &near.obstacle())?.contact()
            } else {
                Sweep { query, shape, from, by: Displacement::instant(to - from) }.detect(near)?.map(|hit| hit.contact)
            };
            let Some(contact) = contact else {
                continue;
            };
            let inside = match &inside_at_end {
                Some(inside) => inside,
                None => &*inside_at_end.insert(shape.all_inside(query, end)?),
            };
            let has_left = inside.binary_search_by_key(&near.index, |platform| platform.index).is_err()
                && !shape.overlaps(query, end, &near.obstacle())?;
            if has_left && first.is_none_or(|(_, time)| contact.time < time) {
                first = Some((near.index, contact.time));
            }
        }
        if let Some((index, _)) = first {
            return Ok(Some(index));
        }
    }
    Ok(None)
}

/// What a sweep hit without touching it. Only a sweep can be wrong in this way:
/// the other methods hit what they overlap. Another sprite
/// hits the `whole` box, even under a method that takes this one for its centre.
fn never_reached(shape: Shape<'_>, whole: Shape<'_>, legs: &[Leg]) -> Option<Item> {
    let reach = |hit: &Hit| if matches!(hit.with, Item::Sprite(_)) { whole } else { shape };
    let untouched = |leg: &Leg| leg.hit.filter(|(hit, bounds)| !reach(hit).at(leg.to).touches(bounds));
    legs.iter().filter(|leg| leg.kind == LegKind::Sweep).find_map(untouched).map(|(hit, _)| hit.with)
}

/// The first still platform that the whole box overlapped on the way.
fn box_overlapped(query: Query<'_>, whole: Shape<'_>, legs: &[Leg]) -> Budgeted<Option<u32>> {
    for leg in legs {
        for near in query.near(&whole.reach(leg.from, leg.to))?.filter(|near| is_still(query, near.index)) {
            if crossing(query, whole, [leg.from, leg.to], &near.obstacle())? != Crossing::Miss {
                return Ok(Some(near.index));
            }
        }
    }
    Ok(None)
}

/// How a move meets something, counting a one-way platform only when it comes down on its top.
fn crossing(query: Query<'_>, shape: Shape<'_>, [from, to]: [DVec2; 2], obstacle: &Obstacle) -> Budgeted<Crossing> {
    let crossing = shape.crossing(query, from, to - from, obstacle)?;
    let is_one_way = matches!(obstacle.item, Item::Platform(index) if query.is_one_way(index as u32));
    let lands = crossing.contact().is_some_and(|contact| lands_on_top(contact, to - from));
    Ok(if is_one_way && !lands { Crossing::Miss } else { crossing })
}
