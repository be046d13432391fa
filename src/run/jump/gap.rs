//! The gap between the part of a level that was reached and the rest.

use super::targets::Target;
use crate::base::geometry::{Aabb, Axis, DVec2, TOLERANCE};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gap {
    /// The platform that was reached, and the one that was not.
    pub platforms: [usize; 2],
    /// The nearest points of their tops.
    pub ends: [DVec2; 2],
}

impl Gap {
    /// The shortest way to the rest, which lies on whichever side of the reached part has the most tops.
    pub(super) fn between(reached: &[Target], not_found: &[Target]) -> Option<Gap> {
        let area = Aabb::enclosing(reached.iter().map(|target| target.top))?;
        let beyond = |(axis, way): (Axis, f64)| -> Vec<Target> {
            let is_beyond = |target: &&Target| (target.top.center()[axis] - area.near_edge(axis, -way)) * way > 0.0;
            not_found.iter().filter(is_beyond).copied().collect()
        };
        // Of equals the last is taken, and most levels go to the right.
        let sides = [(Axis::Y, 1.0), (Axis::Y, -1.0), (Axis::X, -1.0), (Axis::X, 1.0)];
        let rest = sides.into_iter().map(beyond).max_by_key(Vec::len).filter(|rest| !rest.is_empty());
        let rest = rest.as_deref().unwrap_or(not_found);
        // Going back and forth finds two that are each other's nearest, without trying every pair.
        let mut to = nearest(rest, &area)?;
        let mut from = nearest(reached, &to.top)?;
        for _ in 0..3 {
            to = nearest(rest, &from.top)?;
            from = nearest(reached, &to.top)?;
        }
        Some(Gap {
            platforms: [from.platform as usize, to.platform as usize],
            ends: nearest_points(&from.top, &to.top),
        })
    }
}

fn nearest(targets: &[Target], to: &Aabb) -> Option<Target> {
    let distance = |target: &Target| {
        let [one, other] = nearest_points(&target.top, to);
        one.distance_squared(other)
    };
    targets.iter().copied().min_by(|a, b| distance(a).total_cmp(&distance(b)))
}

fn nearest_points(from: &Aabb, to: &Aabb) -> [DVec2; 2] {
    let end = to.center().clamp(from.min, from.max).clamp(to.min, to.max);
    [end.clamp(from.min, from.max), end]
}

/// Leaves out the outside of a closed level: its highest tops, if they go across nearly all of it, and the top of a
/// wall at either end. `tile` is the widest that such a wall is, in pixels.
pub(super) fn without_outside(mut not_found: Vec<Target>, reached: &[Target], tile: f64) -> Vec<Target> {
    let Some(level) = Aabb::enclosing(not_found.iter().chain(reached).map(|target| target.top)) else {
        return not_found;
    };
    let is_highest = |target: &Target| target.top.max.y <= level.min.y + TOLERANCE;
    let width: f64 = not_found.iter().filter(|target| is_highest(target)).map(|target| target.top.size().x).sum();
    if width >= 0.9 * level.size().x && !reached.iter().any(is_highest) {
        not_found.retain(|target| !is_highest(target));
    }
    for way in [-1.0, 1.0] {
        let end = |top: &Aabb| top.near_edge(Axis::X, -way) * way;
        let furthest = reached.iter().map(|target| end(&target.top)).fold(f64::MIN, f64::max);
        not_found.retain(|Target { top, .. }| {
            let closes_the_way = (top.near_edge(Axis::X, way) * way - furthest).abs() <= TOLERANCE;
            !(closes_the_way && end(top) >= end(&level) - TOLERANCE && top.size().x <= tile + TOLERANCE)
        });
    }
    not_found
}
