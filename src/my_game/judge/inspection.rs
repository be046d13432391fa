//! The plain facts of each frame, which symptoms and habits are both judged from. An `index` is into the track's frames.

use std::collections::BTreeSet;
use std::ops::Range;

use super::nearby::{REACH, solids_near};
use crate::base::geometry::{Aabb, Axis};
use crate::my_game::measure::{gap, shared, shift};
use crate::my_game::track::{SolidKind, SourceLine, Track, TrackFrame};

/// Lengths this close are equal, in pixels. Games in 32-bit floats are this far out.
pub(super) const EPSILON: f64 = 1e-3;
/// A height that the player keeps for this many frames, with nothing near, is a floor that is only arithmetic.
const UNSEEN_FLOOR_FRAMES: usize = 12;

/// How the player came from the frame before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Transition {
    /// The first frame, a fresh start, or the first after a gap.
    Unknown,
    /// Nothing of the player changed, so the game may have been paused.
    Idle,
    /// The player went much further than its speed accounts for, as by a respawn or a screen wrap.
    Placed,
    Travelled,
}

/// A solid on one frame.
#[derive(Clone, Copy, Debug)]
pub(super) struct NearSolid {
    pub index: usize,
    pub kind: SolidKind,
    pub bounds: Aabb,
}

pub(super) struct Inspection<'a> {
    pub track: &'a Track,
    /// The name of the box, if it is not the player.
    pub name: Option<&'a str>,
    /// How far a position may be out.
    pub tolerance: f64,
    /// Per axis, the least move that shows: 1 where positions are whole pixels.
    pub resolution: [f64; 2],
    pub has_lines: bool,
    near: Vec<Vec<u32>>,
    transitions: Vec<Transition>,
    footing: Vec<bool>,
}

impl<'a> Inspection<'a> {
    pub fn new(track: &'a Track) -> Inspection<'a> {
        let mut seen = Inspection {
            track,
            name: None,
            tolerance: track.rounding + EPSILON,
            resolution: [0.0; 2],
            has_lines: track.frames.iter().any(|frame| !frame.moves.is_empty()),
            near: solids_near(track),
            transitions: Vec::new(),
            footing: Vec::new(),
        };
        seen.transitions = seen.indices().map(|index| seen.find_transition(index)).collect();
        seen.resolution = Axis::BOTH.map(|axis| seen.find_resolution(axis));
        seen.footing = seen.find_footing();
        seen
    }

    pub fn indices(&self) -> Range<usize> {
        0..self.track.frames.len()
    }

    pub fn frame(&self, index: usize) -> &'a TrackFrame {
        &self.track.frames[index]
    }

    pub fn bounds(&self, index: usize) -> Aabb {
        self.frame(index).bounds
    }

    pub fn knows(&self, axis: Axis) -> bool {
        self.track.knows_position[axis as usize]
    }

    pub fn transition(&self, index: usize) -> Transition {
        self.transitions.get(index).copied().unwrap_or(Transition::Unknown)
    }

    pub fn travelled(&self, index: usize) -> bool {
        self.transition(index) == Transition::Travelled
    }

    /// Whether the player travelled from the frame before, or stayed.
    pub fn continues(&self, index: usize) -> bool {
        matches!(self.transition(index), Transition::Travelled | Transition::Idle)
    }

    fn follows(&self, index: usize) -> bool {
        (1..self.track.frames.len()).contains(&index)
            && !self.frame(index).is_fresh_start
            && self.frame(index - 1).number.checked_add(1) == Some(self.frame(index).number)
    }

    /// The move since the frame before, or 0 if there is none. Of a box that changed size, what both edges moved.
    pub fn step(&self, index: usize, axis: Axis) -> f64 {
        if !self.follows(index) || !self.knows(axis) {
            return 0.0;
        }
        shift(&self.bounds(index - 1), &self.bounds(index), axis)
    }

    pub fn is_still(&self, index: usize, axis: Axis) -> bool {
        self.continues(index) && self.step(index, axis).abs() <= EPSILON
    }

    /// Whether the box and its velocity are just as on the frame before, as they are in a pause.
    pub fn is_frozen(&self, index: usize) -> bool {
        let state = |index: usize| (self.bounds(index), self.frame(index).velocity);
        self.follows(index) && self.frame(index).moves.is_empty() && state(index) == state(index - 1)
    }

    pub fn is_resized(&self, index: usize) -> bool {
        index > 0 && (self.bounds(index).size() - self.bounds(index - 1).size()).abs().max_element() > EPSILON
    }

    pub fn velocity(&self, index: usize, axis: Axis) -> Option<f64> {
        self.track.frames.get(index)?.velocity[axis as usize]
    }

    pub fn has_velocity(&self, axis: Axis) -> bool {
        self.indices().any(|index| self.velocity(index, axis).is_some())
    }

    /// The game's own velocity, or else the move.
    pub fn speed(&self, index: usize, axis: Axis) -> f64 {
        self.velocity(index, axis).unwrap_or_else(|| self.step(index, axis))
    }

    /// The game's own velocity, or else the sum of the moves that its lines asked for.
    pub fn asked(&self, index: usize, axis: Axis) -> Option<f64> {
        let asked = self.frame(index).moves.iter().filter_map(|made| Some(made.asked?[axis]));
        self.velocity(index, axis).or(asked.reduce(|sum, by| sum + by))
    }

    /// Whether the key for this way along x was held, if keys are known.
    pub fn holds(&self, index: usize, way: f64) -> Option<bool> {
        self.frame(index).keys.map(|keys| if way > 0.0 { keys.right && !keys.left } else { keys.left && !keys.right })
    }

    /// Each line's move, as the box before it, the box after it and the line.
    pub fn line_moves(&self, index: usize) -> impl Iterator<Item = (Aabb, Aabb, SourceLine)> + use<'a> {
        let moves = if index == 0 || self.follows(index) { &self.frame(index).moves[..] } else { &[] };
        let start = match moves.first() {
            Some(first) if index == 0 => first.bounds.moved(-first.asked.unwrap_or_default()),
            _ => self.bounds(index.saturating_sub(1)),
        };
        let starts = std::iter::once(start).chain(moves.iter().map(|made| made.bounds));
        starts.zip(moves).map(|(from, made)| (from, made.bounds, made.line))
    }

    /// The last line that moved the player along this axis, or else the last that asked to.
    pub fn last_line(&self, index: usize, axis: Axis) -> Option<SourceLine> {
        let moved = self.line_moves(index).filter(|(from, to, _)| shift(from, to, axis).abs() > EPSILON).last();
        let asked = || self.frame(index).moves.iter().rfind(|made| made.asked.is_some_and(|by| by[axis] != 0.0));
        moved.map(|(.., line)| line).or_else(|| Some(asked()?.line))
    }

    pub fn solids(&self, index: usize) -> impl Iterator<Item = NearSolid> + Clone {
        let number = self.frame(index).number;
        self.near[index].iter().filter_map(move |&index| {
            let solid = &self.track.solids[index as usize];
            Some(NearSolid { index: index as usize, kind: solid.kind, bounds: solid.at(number)? })
        })
    }

    pub fn is_ever_near_a_solid(&self) -> bool {
        self.near.iter().any(|near| !near.is_empty())
    }

    /// The solids that stop the player's box from every side.
    pub fn boxes(&self, index: usize) -> impl Iterator<Item = NearSolid> + Clone {
        self.solids(index).filter(|solid| solid.kind == SolidKind::Box)
    }

    /// Where the solid was on the frame before.
    pub fn earlier_place(&self, index: usize, solid: &NearSolid) -> Option<Aabb> {
        self.track.solids[solid.index].at(self.frame(index.saturating_sub(1)).number)
    }

    pub fn is_fixed(&self, index: usize, solid: &NearSolid) -> bool {
        self.earlier_place(index, solid) == Some(solid.bounds)
    }

    /// The nearest solid that the player has within `reach` this way, or is a little way into.
    pub fn facing(&self, index: usize, axis: Axis, way: f64, reach: f64) -> Option<NearSolid> {
        let bounds = self.bounds(index);
        let distance = |solid: &NearSolid| gap(&bounds, &solid.bounds, axis, way);
        let is_faced = |solid: &NearSolid| {
            let deepest = if solid.kind == SolidKind::Mask { 1.0 } else { 0.25 } * bounds.size()[axis];
            (solid.kind != SolidKind::OneWay || (axis == Axis::Y && way > 0.0))
                && shared(&bounds, &solid.bounds, axis.other()) > EPSILON
                && (-deepest..=reach + self.tolerance).contains(&distance(solid))
        };
        let faced = self.solids(index).filter(|solid| self.knows(axis) && is_faced(solid));
        faced.min_by(|a, b| distance(a).abs().total_cmp(&distance(b).abs()))
    }

    pub fn floor(&self, index: usize) -> Option<NearSolid> {
        self.facing(index, Axis::Y, 1.0, 1.0)
    }

    /// Whether the player is on a solid, or at the height of a floor that is only arithmetic.
    pub fn has_footing(&self, index: usize) -> bool {
        self.footing[index]
    }

    pub fn is_by_wall(&self, index: usize, reach: f64) -> bool {
        [-1.0, 1.0].into_iter().any(|way| self.facing(index, Axis::X, way, reach).is_some())
    }

    /// Whether the player travelled, and nothing can have cut its move along this axis short.
    pub fn is_free(&self, index: usize, axis: Axis) -> bool {
        self.travelled(index)
            && (!self.is_resized(index) || self.velocity(index, axis).is_some())
            && match axis {
                Axis::X => {
                    !self.is_by_wall(index, 1.0) && self.floor(index).is_none_or(|floor| self.is_fixed(index, &floor))
                }
                Axis::Y => !self.has_footing(index) && self.facing(index, Axis::Y, -1.0, 1.0).is_none(),
            }
    }

    /// Each longest stretch of frames for which `holds` is true.
    pub fn stretches(&self, holds: impl Fn(usize) -> bool) -> Vec<Range<usize>> {
        runs(self.indices().filter(|index| holds(*index)), |_, _| true)
    }

    fn find_transition(&self, index: usize) -> Transition {
        if !self.follows(index) {
            return Transition::Unknown;
        }
        // Without lines, a pause shows only in a velocity that should have moved the player.
        let is_unhindered = |speed: f64| speed.abs() >= 1.0 && self.facing(index, Axis::Y, speed, REACH).is_none();
        let should_move = || self.knows(Axis::Y) && self.velocity(index, Axis::Y).is_some_and(is_unhindered);
        if self.is_frozen(index) && (self.has_lines || should_move()) {
            Transition::Idle
        } else if Axis::BOTH.into_iter().any(|axis| self.leaps(index, axis)) {
            Transition::Placed
        } else {
            Transition::Travelled
        }
    }

    /// Whether the move along this axis is more than its speed accounts for.
    pub fn leaps(&self, index: usize, axis: Axis) -> bool {
        let step = self.step(index, axis);
        let speeds = [
            self.step(index - 1, axis),
            self.step(index + 1, axis),
            self.velocity(index - 1, axis).unwrap_or(0.0),
            self.velocity(index, axis).unwrap_or(0.0),
        ];
        let usual = speeds.into_iter().map(|speed| speed * step.signum()).fold(0.0, f64::max);
        step.abs() > (self.bounds(index).size()[axis] / 2.0).max(1.5 * usual + 2.0)
    }

    fn find_resolution(&self, axis: Axis) -> f64 {
        let is_whole = |step: f64| (step - step.round()).abs() < EPSILON;
        let mut frames = self.indices().filter(|index| self.travelled(*index) && !self.is_resized(*index));
        if frames.all(|index| is_whole(self.step(index, axis))) { 1.0 } else { 2.0 * self.track.rounding }
    }

    fn find_footing(&self) -> Vec<bool> {
        let on_solid: Vec<bool> = self.indices().map(|index| self.floor(index).is_some()).collect();
        let hovers = |index: usize| {
            self.knows(Axis::Y)
                && !on_solid[index]
                && self.is_still(index, Axis::Y)
                && !self.is_by_wall(index, REACH)
                && self.facing(index, Axis::Y, -1.0, REACH).is_none()
        };
        let level = |index: usize| (self.bounds(index).max.y / EPSILON).round() as i64;
        let stays = self.stretches(hovers).into_iter().filter(|stay| stay.len() >= UNSEEN_FLOOR_FRAMES);
        let floors: BTreeSet<i64> = stays.map(|stay| level(stay.start)).collect();
        let on_unseen_floor = |index: usize| floors.contains(&level(index)) && self.step(index, Axis::Y) >= 0.0;
        self.indices().map(|index| on_solid[index] || on_unseen_floor(index)).collect()
    }
}

/// Splits rising indices into runs of neighbours. `joins` is given a run's first index, and the one that may extend it.
pub(super) fn runs(indices: impl Iterator<Item = usize>, joins: impl Fn(usize, usize) -> bool) -> Vec<Range<usize>> {
    let mut runs: Vec<Range<usize>> = Vec::new();
    for index in indices {
        match runs.last_mut() {
            Some(run) if run.end == index && joins(run.start, index) => run.end += 1,
            _ => runs.push(index..index + 1),
        }
    }
    runs
}
