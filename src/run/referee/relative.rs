//! A sprite's path as seen from something else that moves: a platform, or a sprite that it can hit.

use crate::base::geometry::{Crossing, DVec2};
use crate::physics::{Budgeted, Obstacle, Query, Shape, Status, SteppedSprite, Waypoint};
use crate::scene::Item;

pub(super) struct RelativeMotion<'a> {
    pub query: Query<'a>,
    /// The sprites that this one may have met.
    pub others: &'a [&'a SteppedSprite],
    pub stepped: &'a SteppedSprite,
}

/// The centre's path, shifted as if the obstacle had stood all along where it is at the end of the frame.
struct RelativePath {
    obstacle: Obstacle,
    points: Vec<DVec2>,
}

impl RelativeMotion<'_> {
    /// The first moving thing that the shape entered and is no longer in.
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
        let RelativeMotion { query, others, stepped } = *self;
        let waypoints = &stepped.motion.waypoints;
        if waypoints.is_empty() {
            return Ok(None);
        }
        let links = query.world().links();

        for platform in query.moving()?.filter(|platform| !super::is_excused(query, &stepped.motion, *platform)) {
            let moments = waypoints.iter().map(|own| (*own, query.travel(platform) * (1.0 - own.time)));
            let is_carrier = stepped.motion.carrier == Some(platform);
            let path = self.path_seen_from(query.platform(platform).obstacle(), is_carrier, moments)?;
            if is_wanted(&path)? {
                return Ok(Some(path.obstacle.item));
            }
        }
        for other in others.iter().filter(|other| links.hits(stepped.sprite, other.sprite)) {
            let bounds = Shape::whole(&query.scene().sprites[other.sprite]).at(other.body.center);
            let moments = self.turning_times(other).into_iter().filter_map(|time| {
                Some((stepped.motion.waypoint_at(time)?, other.body.center - other.motion.waypoint_at(time)?.center))
            });
            let path = self.path_seen_from(Obstacle { item: Item::Sprite(other.sprite), bounds }, false, moments)?;
            if is_wanted(&path)? {
                return Ok(Some(path.obstacle.item));
            }
        }
        Ok(None)
    }

    /// When either sprite was at a waypoint, up to the one at which the other was removed.
    fn turning_times(&self, other: &SteppedSprite) -> Vec<f64> {
        let theirs = &other.motion.waypoints;
        let removal = theirs.iter().find(|waypoint| waypoint.status == Status::Removed);
        let end = removal.map_or(f64::INFINITY, |waypoint| waypoint.time);
        let both = self.stepped.motion.waypoints.iter().chain(theirs);
        let mut times: Vec<f64> = both.map(|waypoint| waypoint.time).filter(|time| *time <= end).collect();
        times.sort_by(f64::total_cmp);
        times.dedup();
        times
    }

    /// Each of the `moments` is a waypoint, and how far the obstacle then still has to move.
    fn path_seen_from(
        &self,
        obstacle: Obstacle,
        is_carrier: bool,
        moments: impl Iterator<Item = (Waypoint, DVec2)>,
    ) -> Budgeted<RelativePath> {
        let motion = &self.stepped.motion;
        let mut points: Vec<DVec2> = Vec::new();
        for (waypoint, to_go) in moments {
            let end = waypoint.center + to_go;
            if let (Some(first), Some(&start)) = (motion.first_axis, points.last()) {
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
