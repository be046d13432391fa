//! What the pointer has taken hold of on the stage, and the changes that dragging it makes.

use super::JumpHandle;
use super::velocity_source::VelocitySource;
use crate::base::geometry::{Aabb, Axis, DVec2, tidy};
use crate::picture::arrow_tail;
use crate::scene::{Edit, Item};
use crate::workspace::Command;

/// Screen points. A drag that strays less than this from level or upright is taken as exactly so.
const WOBBLE: f64 = 10.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    Whole,
    /// A sprite's ghost on frame 0.
    Start,
    /// A level's tile, which moves by whole tiles.
    Tile,
    /// Per axis: -1 for the left or top edge, 1 for the other, 0 for neither.
    Edges(DVec2),
    /// Edit's handle for the first velocity, on an arrow of this many world pixels for each pixel per frame.
    Ring(f64),
    /// The tip of a drawn arrow, by its place in [`crate::picture::Stage::arrow_tips`], with each axis's source.
    Tip(usize, [Option<VelocitySource>; 2]),
    GravityArrow(VelocitySource),
    Jump(JumpHandle),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grab {
    pub item: Item,
    pub part: Part,
    /// By axis: whether it may move that way.
    pub is_free: [bool; 2],
    /// The item's box and velocity on frame 0, and the pointer, when it was taken.
    pub(super) bounds: Aabb,
    pub(super) change: DVec2,
    pub(super) at: DVec2,
}

impl Grab {
    /// `by` is how far the pointer has gone, in world pixels of `scale` screen points each. Whatever moves ends on a
    /// multiple of `step` world pixels.
    pub fn dragged(&self, by: DVec2, scale: f64, step: f64) -> Vec<Command> {
        let snap = |vector: DVec2, step: f64| ((vector / step).round() * step).map(tidy);
        let edit = match (self.part, self.item) {
            (Part::Tip(_, sources), _) => {
                let by = self.steadied(by, scale);
                let set = |axis: Axis| {
                    let source = sources[axis as usize]?;
                    Some(Command::Set(source.param, source.value_for(by[axis], step)))
                };
                return Axis::BOTH.into_iter().filter_map(set).collect();
            }
            (Part::GravityArrow(source), _) => return vec![Command::Set(source.param, source.value_for(by.y, step))],
            (Part::Jump(handle), _) => return vec![Command::DesignJump(handle.dragged(by, scale, step))],
            // Its ring is parked below it, and that distance is no velocity.
            (Part::Ring(length), item @ Item::Platform(_)) => {
                Edit::Velocity(item, snap(self.change + by / length, step.min(1.0)))
            }
            (Part::Ring(length), item) => {
                Edit::Velocity(item, snap((self.at + by - arrow_tail(item, self.bounds)) / length, step.min(1.0)))
            }
            (Part::Tile, item) => {
                let size = self.bounds.size();
                Edit::Place(item, self.bounds.moved((self.steadied(by, scale) / size).round() * size))
            }
            (Part::Edges(edges), item) => Edit::Place(item, self.resized(edges, self.steadied(by, scale), step)),
            (Part::Whole | Part::Start, item) => Edit::Place(item, self.moved(self.steadied(by, scale), step)),
        };
        vec![Command::Drag(edit)]
    }

    /// Without a hand's wobble, which would lift a player off its floor or tilt a level shot.
    fn steadied(&self, by: DVec2, scale: f64) -> DVec2 {
        let mut by = by * DVec2::from(self.is_free.map(f64::from));
        let lesser = if by.x.abs() < by.y.abs() { Axis::X } else { Axis::Y };
        if by[lesser].abs() * scale < WOBBLE {
            by[lesser] = 0.0;
        }
        by
    }

    fn moved(&self, by: DVec2, step: f64) -> Aabb {
        // A sprite goes by its feet, so that it can be stood exactly on a floor whatever its height.
        let Aabb { min, max } = self.bounds;
        let corner = if matches!(self.item, Item::Sprite(_)) { min.with_y(max.y) } else { min };
        let snapped = DVec2::from(Axis::BOTH.map(|axis| shifted(corner[axis], by[axis], step)));
        self.bounds.moved(snapped - corner)
    }

    fn resized(&self, edges: DVec2, by: DVec2, step: f64) -> Aabb {
        let Aabb { mut min, mut max } = self.bounds;
        for axis in Axis::BOTH {
            let thinnest = step.min(self.bounds.size()[axis]);
            if edges[axis] < 0.0 {
                min[axis] = shifted(min[axis], by[axis], step).min(max[axis] - thinnest);
            } else if edges[axis] > 0.0 {
                max[axis] = shifted(max[axis], by[axis], step).max(min[axis] + thinnest);
            }
        }
        Aabb { min, max }
    }
}

/// To a multiple of `step`, unless it is not moved at all.
fn shifted(position: f64, by: f64, step: f64) -> f64 {
    if by == 0.0 { position } else { tidy(((position + by) / step).round() * step) }
}
