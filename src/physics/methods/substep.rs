//! The discrete passes, repeated in equal steps no longer than `max_step`.

use std::collections::BTreeMap;

use smallvec::SmallVec;

use super::discrete;
use crate::base::geometry::{Aabb, Axis, DVec2, TOLERANCE};
use crate::physics::mover::{Mover, any_moving};
use crate::physics::trace::mark_waypoint;
use crate::physics::{Budgeted, Limit, Status, mistakes};
use crate::scene::{Mistake, limits};

pub(super) fn advance(island: &mut [Mover<'_>]) -> Result<(), Limit> {
    let steps = count_steps(island)?;
    let mut lines: SmallVec<[StraightLine; 1]> = island.iter().map(StraightLine::new).collect();
    for mover in island.iter_mut() {
        divide_move(mover, steps);
    }
    mark_waypoint(island)?;

    for step in 1..=steps {
        discrete::take_step(island, step, steps)?;
        for (mover, line) in island.iter_mut().zip(&mut lines) {
            line.remove_drift(mover);
        }
        mark_waypoint(island)?;
        if !any_moving(island) {
            return Ok(());
        }
    }
    Ok(())
}

fn count_steps(island: &mut [Mover<'_>]) -> Result<u32, Limit> {
    let max_step = island[0].settings().max_step;
    let LongestMove { length, sprite } = longest_move(island)?;
    // Without the tolerance, 2.1 px in steps of 0.7 would come to four steps.
    let needed = if island[0].lane.has(Mistake::StepsRoundedDown) {
        ((length + TOLERANCE) / max_step).floor()
    } else {
        ((length - TOLERANCE) / max_step).ceil()
    };
    if needed > f64::from(limits::SUB_STEPS) {
        return Err(Limit::SubSteps { sprite, needed });
    }
    Ok(needed.max(1.0) as u32)
}

fn divide_move(mover: &mut Mover<'_>, steps: u32) {
    if mover.is_moving() {
        mover.motion.steps = steps;
    }
    mover.remaining.own /= f64::from(steps);
    mover.remaining.share = 1.0 / f64::from(steps);
}

struct LongestMove {
    /// The move's length on one axis, in pixels.
    length: f64,
    sprite: usize,
}

/// Each sprite's move is measured by itself, and relative to each moving platform and each sprite that it can hit.
fn longest_move(island: &[Mover<'_>]) -> Budgeted<LongestMove> {
    let mut longest = LongestMove { length: 0.0, sprite: island[0].index };
    let links = island[0].query.world().links();
    let moves = moves_by_group(island);
    for mover in island.iter().filter(|mover| mover.is_moving()) {
        let platform_moves = mover.query.moving()?.map(|platform| mover.query.travel(platform));
        let groups = links.groups_hit_by(mover.index);
        mover.query.budget.spend(groups.len())?;
        let sprite_moves = groups.iter().filter_map(|group| moves.get(group)).flat_map(|range| [range.min, range.max]);
        for other_move in platform_moves.chain(sprite_moves).chain([DVec2::ZERO]) {
            let length = mover.remaining.relative_to(other_move).abs().max_element();
            if length > longest.length {
                longest = LongestMove { length, sprite: mover.index };
            }
        }
    }
    Ok(longest)
}

/// The least and the greatest move on each axis, among each group's living sprites. The longest
/// move relative to any of them is relative to one of those two.
fn moves_by_group(island: &[Mover<'_>]) -> BTreeMap<usize, Aabb> {
    let mut ranges = BTreeMap::new();
    for mover in island.iter().filter(|mover| island.len() > 1 && mover.body.status != Status::Removed) {
        if let Some(group) = mover.query.world().links().group_of(mover.index) {
            let own = Aabb::from_corner(mover.remaining.per_frame(), DVec2::ZERO);
            let range = ranges.entry(group).or_insert(own);
            *range = range.union(&own);
        }
    }
    ranges
}

/// The whole move measured from its start, so that thousands of steps gather no rounding error.
struct StraightLine {
    start: DVec2,
    travel: DVec2,
    /// By axis: nothing has turned the sprite off the line yet.
    is_followed: [bool; 2],
}

impl StraightLine {
    fn new(mover: &Mover<'_>) -> StraightLine {
        StraightLine {
            start: mover.body.center,
            travel: mover.remaining.per_frame(),
            is_followed: [!mistakes::drops_fractions(mover.lane); 2],
        }
    }

    fn remove_drift(&mut self, mover: &mut Mover<'_>) {
        if !mover.is_moving() {
            return;
        }
        let exact = self.start + self.travel * mover.query.time;
        for axis in Axis::BOTH {
            self.is_followed[axis as usize] &= (exact[axis] - mover.body.center[axis]).abs() <= TOLERANCE / 4.0;
            if self.is_followed[axis as usize] {
                mover.body.center[axis] = exact[axis];
            }
        }
    }
}
