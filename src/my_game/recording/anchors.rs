//! Whether a sketch's `x` and `y` are a corner or the centre. The tab can only assume, and the frames show which it is.

use super::{Recording, value_at};
use crate::base::geometry::{Aabb, Axis};

/// Some games rest the player this many pixels off a wall.
const FLUSH: f64 = 1.0;
/// This many frames at rest against a wall are no accident.
const SEVERAL: usize = 3;
/// Limits on the work: the frames that are looked at, and those times the walls.
const FRAMES: usize = 2_000;
const PAIRS: usize = 500_000;

/// The shifts, in shares of a box's size, that may put right the anchor which the recorder assumed. The first shift
/// leaves the box as it was written.
fn shifts(assumed: Option<&str>) -> &'static [f64] {
    match assumed {
        Some("corner") => &[0.0, -0.5],
        Some("center") => &[0.0, 0.5],
        _ => &[0.0],
    }
}

fn shifted(bounds: Aabb, share: f64) -> Aabb {
    bounds.moved(bounds.size() * share)
}

/// Takes the other anchor for the player, the walls or both, if that is clearly how the player came to rest.
pub(super) fn correct(recording: &mut Recording, player: Option<&str>, walls: Option<&str>) {
    let Some(candidate) = recording.guess.player.filter(|_| player.or(walls).is_some()) else { return };
    let readings = shifts(player).iter().flat_map(|player| shifts(walls).iter().map(move |walls| (*player, *walls)));
    let mut counted: Vec<_> =
        readings.map(|reading| (reading, frames_at_rest(recording, candidate, reading))).collect();
    let as_written = counted[0].1;
    counted.sort_by_key(|(_, frames)| std::cmp::Reverse(*frames));
    let ((player_shift, wall_shift), frames) = counted[0];
    if frames < SEVERAL + 2 * as_written {
        return;
    }
    for (_, bounds) in &mut recording.logs[candidate].boxes {
        *bounds = shifted(*bounds, player_shift);
    }
    for (_, place) in recording.boxes.values_mut().flatten() {
        *place = place.map(|bounds| shifted(bounds, wall_shift));
    }
}

/// On how many frames the player stays flush against a wall, and is inside none.
fn frames_at_rest(recording: &Recording, candidate: usize, (player_shift, wall_shift): (f64, f64)) -> usize {
    let places = &recording.logs[candidate].boxes;
    let frames = places.first().map_or(0, |(first, _)| *first)..recording.last_frame;
    let most = (PAIRS / recording.boxes.len().max(1)).clamp(1, FRAMES);
    let stride = frames.len().div_ceil(most).max(1);
    let is_at_rest = |frame: &u32| {
        let (Some(now), Some(next)) = (value_at(places, *frame), value_at(places, frame + 1)) else { return false };
        let player = shifted(*now, player_shift);
        let mut is_flush = false;
        for wall in recording.boxes.values().filter_map(|places| *value_at(places, *frame)?) {
            let wall = shifted(wall, wall_shift);
            let depth = (player.max - wall.min).min(wall.max - player.min);
            if depth.min_element() > FLUSH {
                return false;
            }
            let rests_along = |axis: Axis| {
                now.min[axis] == next.min[axis] && depth[axis].abs() <= FLUSH && depth[axis.other()] > FLUSH
            };
            is_flush |= Axis::BOTH.into_iter().any(rests_along);
        }
        is_flush
    };
    frames.step_by(stride).filter(is_at_rest).count()
}
