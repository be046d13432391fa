//! A sprite's path as seen from something else that moves: a platform, or a sprite that it can hit.

use crate::geometry::{Crossing, DVec2, dvec2};
use crate::physics::{Obstacle, Search, Shape, Status, Turn, Waypoint};
use crate::scene::Item;

pub(super) struct View<'a> {
    pub search: &'a Search<'a>,
    pub party: &'a [Turn],
    pub turn: &'a Turn,
    /// Between waypoints it went straight. Otherwise it went in y and then in x.
    pub glides: bool,
}

/// The centre's path, shifted as if the obstacle had stood all along where it is at the end of the frame.
struct Sighting {
    obstacle: Obstacle,
    points: Vec<DVec2>,
}

impl Sighting {
    fn pieces(&self) -> impl Iterator<Item = [DVec2; 2]> {
        self.points.windows(2).map(|pair| [pair[0], pair[1]])
    }
}

impl View<'_> {
    /// The first that the shape entered and is no longer in.
    pub fn passed_through(&self, shape: Shape<'_>) -> Option<Item> {
        let search = self.search;
        self.find(|sighting| {
            let obstacle = &sighting.obstacle;
            let enters = |piece| matches!(super::crossing(search, shape, piece, obstacle), Crossing::Enters(_));
            sighting.pieces().any(enters)
                && sighting.points.last().is_some_and(|end| !shape.overlaps(search, *end, obstacle))
        })
    }

    pub fn overlapped(&self, shape: Shape<'_>) -> Option<Item> {
        self.find(|sighting| {
            sighting
                .pieces()
                .any(|piece| super::crossing(self.search, shape, piece, &sighting.obstacle) != Crossing::Miss)
        })
    }

    fn find(&self, is_wanted: impl Fn(&Sighting) -> bool) -> Option<Item> {
        let (search, world) = (self.search, self.search.world);
        if self.turn.motion.waypoints.is_empty() {
            return None;
        }
        let platforms = search.moving().map(|index| {
            let lag = |_, waypoint: &Waypoint| Some(search.travel(index) * (1.0 - waypoint.time));
            self.sighting(
                Obstacle::platform((index, search.platform(index))),
                self.turn.motion.carrier == Some(index),
                lag,
            )
        });
        let others = if world.links().is_hitter(self.turn.sprite) { self.party } else { &[] };
        search.spend(others.len());
        let sprites = others.iter().filter(|other| world.links().hits(self.turn.sprite, other.sprite)).map(|other| {
            let (waypoints, end) = (&other.motion.waypoints, other.body.center);
            let bounds = Shape::whole(&world.scene().sprites[other.sprite]).at(end);
            // A sprite counts up to the waypoint at which it was removed.
            let lag = |at: usize, _: &Waypoint| {
                (waypoints[at.saturating_sub(1)].status != Status::Removed).then(|| end - waypoints[at].center)
            };
            self.sighting(Obstacle { item: Item::Sprite(other.sprite), bounds }, false, lag)
        });
        platforms
            .chain(sprites)
            .take_while(|_| !search.is_spent())
            .find(is_wanted)
            .map(|sighting| sighting.obstacle.item)
    }

    /// `lag` is how far the obstacle still has to go at each waypoint. A sprite's own carrier
    /// may first be scraped from under it, before the move in y.
    fn sighting(
        &self,
        obstacle: Obstacle,
        is_carrier: bool,
        lag: impl Fn(usize, &Waypoint) -> Option<DVec2>,
    ) -> Sighting {
        let mut points: Vec<DVec2> = Vec::new();
        for (at, waypoint) in self.turn.motion.waypoints.iter().enumerate() {
            let Some(lag) = lag(at, waypoint) else {
                break;
            };
            let end = waypoint.center + lag;
            if let Some(&start) = points.last().filter(|_| !self.glides) {
                let x = if is_carrier { waypoint.ridden.x + lag.x } else { start.x };
                points.extend([dvec2(x, start.y), dvec2(x, end.y)]);
            }
            points.push(end);
            if waypoint.status != Status::Moving {
                break;
            }
        }
        self.search.spend(2 * points.len());
        Sighting { obstacle, points }
    }
}
