//! Which solids are near the player on each frame, without testing every solid on every frame.

use crate::base::geometry::{Aabb, DVec2};
use crate::my_game::track::{Solid, Track, changes_within};

/// No symptom looks further than this from the player's way, in pixels.
pub(super) const REACH: f64 = 8.0;
/// All the solids are looked through once for this many frames.
const BATCH: usize = 128;

/// For each frame, the solids within [`REACH`] of the way from the frame before.
pub(super) fn solids_near(track: &Track) -> Vec<Vec<u32>> {
    let regions: Vec<Aabb> = (0..track.frames.len()).map(|index| region(track, index)).collect();
    let mut near = Vec::with_capacity(regions.len());
    for (frames, regions) in track.frames.chunks(BATCH).zip(regions.chunks(BATCH)) {
        let whole = regions.iter().fold(regions[0], |whole, region| whole.union(region));
        let (first, last) = (frames[0].number.saturating_sub(1), frames[frames.len() - 1].number);
        let candidates: Vec<(u32, &Solid, Aabb)> = (0..)
            .zip(&track.solids)
            .filter_map(|(index, solid)| Some((index, solid, covered(solid, first, last)?)))
            .filter(|(.., covered)| covered.meets(&whole))
            .collect();
        for (frame, region) in frames.iter().zip(regions) {
            let is_near = |solid: &Solid| {
                covered(solid, frame.number.saturating_sub(1), frame.number).is_some_and(|way| way.meets(region))
            };
            let found = candidates.iter().filter(|(_, solid, covered)| covered.meets(region) && is_near(solid));
            near.push(found.map(|(index, ..)| *index).collect());
        }
    }
    near
}

fn region(track: &Track, index: usize) -> Aabb {
    let frame = &track.frames[index];
    let before = if frame.is_fresh_start { frame } else { &track.frames[index.saturating_sub(1)] };
    frame.bounds.union(&before.bounds).grown(DVec2::splat(REACH + track.rounding))
}

/// The box round every place that the solid has in these frames.
fn covered(solid: &Solid, first: u32, last: u32) -> Option<Aabb> {
    Aabb::enclosing(changes_within(&solid.places, first, last).filter_map(|(_, place)| place))
}
