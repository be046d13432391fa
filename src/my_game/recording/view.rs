//! The game as seen from one box: its track, and the boxes around it.

use std::ops::RangeInclusive;

use super::{Recording, keys, solids, velocity};
use crate::base::geometry::{Aabb, DVec2};
use crate::my_game::track::{Move, SolidKind, Track, TrackFrame};

/// A box that never comes within this many pixels of another's path is nothing to it.
const NEAR: f64 = 8.0;

#[derive(Debug, PartialEq)]
pub struct BoxView {
    /// Its frames have no gaps. While the box is gone it stays where it was last seen.
    pub track: Track,
    /// The recording's box behind each of the track's solids. Of several that are one solid, it is the first.
    pub solid_boxes: Vec<usize>,
    /// The game's own names for the track's velocities: `self.vy`.
    pub velocity_names: [Option<String>; 2],
}

impl Recording {
    /// A box over some frames of its lifetime. The solids are the other boxes of the groups that have a kind.
    pub fn view(&self, index: usize, frames: RangeInclusive<u32>, kinds: &[Option<SolidKind>]) -> BoxView {
        self.view_with(index, frames.clone(), |_| solids::cast(self, index, kinds, frames, None))
    }

    /// As [`Recording::view`], but without the solids that are always far away, which is quicker for many boxes.
    pub fn near_view(&self, index: usize, frames: RangeInclusive<u32>, kinds: &[Option<SolidKind>]) -> BoxView {
        self.view_with(index, frames.clone(), |track| {
            let moves = track.iter().flat_map(|frame| &frame.moves).map(|step| step.bounds);
            let area = track.iter().map(|frame| frame.bounds).chain(moves).reduce(|area, bounds| area.union(&bounds));
            solids::cast(self, index, kinds, frames, area.map(|area: Aabb| area.grown(DVec2::splat(NEAR))))
        })
    }

    fn view_with(
        &self,
        index: usize,
        numbers: RangeInclusive<u32>,
        cast: impl FnOnce(&[TrackFrame]) -> solids::Solids,
    ) -> BoxView {
        let mut frames: Vec<TrackFrame> = numbers.filter_map(|number| self.track_frame(index, number)).collect();
        let velocity_names = velocity::fill(&self.boxes[index].fields, &self.milliseconds, &mut frames);
        // The keys say nothing of a box that the player does not steer, and version 1 holds only those that it may.
        if self.guess.player == Some(index) || self.version == 1 {
            keys::fill(&self.keys, &mut frames);
        }
        let (solids, solid_boxes) = cast(&frames);
        let track = Track { frames, solids, knows_position: [true; 2], ..Track::default() };
        BoxView { track, solid_boxes, velocity_names }
    }

    fn track_frame(&self, index: usize, number: u32) -> Option<TrackFrame> {
        let recorded = &self.boxes[index];
        let bounds = recorded.last_seen(number)?;
        let is_fresh_start = number.checked_sub(1).is_some_and(|before| {
            let is_back = recorded.at(before).is_none() && recorded.at(number).is_some();
            recorded.last_seen(before).is_some() && (is_back || recorded.fresh_starts.binary_search(&number).is_ok())
        });
        let own_move = |at: &super::StepAt| {
            let step = self.step(*at);
            let moved = step.moved.filter(|moved| moved.of == index)?;
            Some(Move { bounds: moved.to, asked: moved.asked, line: self.site_of(step).line })
        };
        let mut moves: Vec<Move> = recorded.steps_on(number).iter().filter_map(own_move).collect();
        // With a move missing, the rest would show a way that the box did not take.
        let is_partial = self.steps.get(&number).is_some_and(|detail| detail.partial.contains(&index));
        if is_partial || moves.last().is_some_and(|last| last.bounds != bounds) {
            moves.clear();
        }
        Some(TrackFrame { moves, is_fresh_start, ..TrackFrame::new(number, bounds) })
    }
}
