//! A sprite's path as seen from something else that moves: a platform, or a sprite that it can hit.

use crate::geometry::{Crossing, DVec2};
use crate::physics::{Budgeted, Obstacle, Query, Route, Shape, Status, SteppedSprite};
use crate::scene::Item;

pub(super) struct RelativeMotion<'a> {
    pub query: Query<'a>,
    pub island: &'a [SteppedSprite],
    pub stepped: &'a SteppedSprite,
}

/// The centre's path, shifted as if the obstacle had stood all along where it is at the end of the frame.
struct RelativePath {
    obstacle: Obstacle,
    points: Vec<DVec2>,
}

impl RelativeMotion<'_> {
    /// The first that the shape entered and is no longer in.
    pub fn passed_through(&self, shape: Shape<'_>) -> Budgeted<Option<Item>> {
        self.find(|path| {
            Ok(self.crosses(shape, path, |crossing| matches!(crossing, Crossing::Enters(_)))?
                && !shape.overlaps(self.query, path.points[path.points.len() - 1], &path.obstacle)?)
        })
    }

    pub fn overlapped(&self, shape: Shape<'_>) -> Budgeted<Option<Item>> {
        self.find(|path| self.crosses(shape, path, |crossing| crossing != Crossing::Miss))
    }

    /// Whether any straight piece of the path meets its obstacle in a way that `counts`.
    fn crosses(&self, shape: Shape<'_>, path: &RelativePath, counts: fn(Crossing) -> bool) -> Budgeted<bool> {
        for piece in path.points.windows(2) {
            if counts(super::crossing(self.query, shape, [piece[0], piece[1]], &path.obstacle)?) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Tries the moving platforms, and then the sprites that this one can hit.
    fn find(&self, is_wanted: impl Fn(&RelativePath) -> Budgeted<bool>) -> Budgeted<Option<Item>> {
        let RelativeMotion { query, island, stepped } = *self;
        let waypoints = &stepped.motion.waypoints;
        if waypoints.is_empty() {
            return Ok(None);
        }
        let links = query.world().links();
        let others = if links.is_hitter(stepped.sprite) { island } else { &[] };
        query.budget.spend(others.len())?;

        for platform in query.moving()? {
            let to_go = |waypoint: usize| Some(query.travel(platform) * (1.0 - waypoints[waypoint].time));
            let is_carrier = stepped.motion.carrier == Some(platform);
            let path = self.path_seen_from(query.platform(platform).obstacle(), is_carrier, to_go)?;
            if is_wanted(&path)? {
                return Ok(Some(path.obstacle.item));
            }
        }
        for other in others.iter().filter(|other| links.hits(stepped.sprite, other.sprite)) {
            let theirs = &other.motion.waypoints;
            let bounds = Shape::whole(&query.scene().sprites[other.sprite]).at(other.body.center);
            // A sprite counts up to the waypoint at which it was removed.
            let to_go = |waypoint: usize| {
                let was_alive = theirs[waypoint.saturating_sub(1)].status != Status::Removed;
                was_alive.then(|| other.body.center - theirs[waypoint].center)
            };
            let path = self.path_seen_from(Obstacle { item: Item::Sprite(other.sprite), bounds }, false, to_go)?;
            if is_wanted(&path)? {
                return Ok(Some(path.obstacle.item));
            }
        }
        Ok(None)
    }

    /// `to_go` is how far the obstacle still has to move at each waypoint, or `None` once it is gone.
    fn path_seen_from(
        &self,
        obstacle: Obstacle,
        is_carrier: bool,
        to_go: impl Fn(usize) -> Option<DVec2>,
    ) -> Budgeted<RelativePath> {
        let motion = &self.stepped.motion;
        let mut points: Vec<DVec2> = Vec::new();
        for (position, waypoint) in motion.waypoints.iter().enumerate() {
            let Some(to_go) = to_go(position) else {
                break;
            };
            let end = waypoint.center + to_go;
            if let (Route::AxisByAxis { first }, Some(&start)) = (motion.route, points.last()) {
                let mut corner = start;
                if is_carrier {
                    // A wall may have held the sprite back while its carrier slid on under it.
                    corner.x = waypoint.after_ride.x + to_go.x;
                }
                points.push(corner);
                corner[first] = end[first];
                points.push(corner);
            }
            points.push(end);
            if waypoint.status != Status::Moving {
                break;
            }
        }
        self.query.budget.spend(2 * points.len())?;
        Ok(RelativePath { obstacle, points })
    }
}
