//! Whether a sketch's `x` and `y` are a corner or the centre. The tab can only assume, and the frames show which it is.

use std::collections::BTreeMap;

use super::Recording;
use crate::base::geometry::{Aabb, Axis};

/// Some games rest the player this many pixels off a wall.
const FLUSH: f64 = 1.0;
/// This many frames at rest against a wall are no accident.
const SEVERAL: usize = 3;
/// Limits on the work: the frames that are looked at, and those times the walls.
const FRAMES: usize = 2_000;
const PAIRS: usize = 500_000;

/// The anchors that the recorder assumed for its one actor, and for each group that needed one.
#[derive(Default)]
pub(super) struct Assumed {
    pub player: Option<String>,
    pub groups: BTreeMap<usize, String>,
}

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
pub(super) fn correct(recording: &mut Recording, assumed: &Assumed) {
    let Some(candidate) = recording.guess.player else { return };
    let is_solid = |group: &usize| recording.version == 1 || recording.guess.groups[*group].is_some();
    let solid_groups: Vec<usize> = (0..recording.groups.len()).filter(is_solid).collect();
    let player = assumed.player.as_deref();
    let walls = solid_groups.iter().find_map(|group| assumed.groups.get(group)).map(String::as_str);
    if player.or(walls).is_none() {
        return;
    }
    let solids = solid_groups.iter().flat_map(|group| &recording.groups[*group].boxes);
    let solids: Vec<usize> = solids.copied().filter(|solid| *solid != candidate).collect();
    let readings = shifts(player).iter().flat_map(|player| shifts(walls).iter().map(move |walls| (*player, *walls)));
    let mut counted: Vec<_> =
        readings.map(|reading| (reading, frames_at_rest(recording, candidate, &solids, reading))).collect();
    let as_written = counted[0].1;
    counted.sort_by_key(|(_, frames)| std::cmp::Reverse(*frames));
    let ((player_shift, wall_shift), frames) = counted[0];
    if frames < SEVERAL + 2 * as_written {
        return;
    }
    for (index, shift) in solids.into_iter().map(|solid| (solid, wall_shift)).chain([(candidate, player_shift)]) {
        for (_, place) in &mut recording.boxes[index].places {
            *place = place.map(|bounds| shifted(bounds, shift));
        }
    }
}

/// On how many frames the player stays flush against a wall, and is inside none.
fn frames_at_rest(
    recording: &Recording,
    candidate: usize,
    solids: &[usize],
    (player_shift, wall_shift): (f64, f64),
) -> usize {
    let recorded = &recording.boxes[candidate];
    let frames = recorded.places.first().map_or(0, |(first, _)| *first)..recording.last_frame;
    let most = (PAIRS / solids.len().max(1)).clamp(1, FRAMES);
    let stride = frames.len().div_ceil(most).max(1);
    let is_at_rest = |frame: &u32| {
        let (Some(now), Some(next)) = (recorded.at(*frame), recorded.at(frame + 1)) else { return false };
        let player = shifted(now, player_shift);
        let mut is_flush = false;
        for wall in solids.iter().filter_map(|solid| recording.boxes[*solid].at(*frame)) {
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
