//! What the pointer has taken hold of on the stage, and the edit that dragging it makes.

use super::View;
use crate::figure::{Viewport, arrow_tail, velocity_handle};
use crate::geometry::{Aabb, Axis, DVec2, tidy};
use crate::scene::{Edit, Item, Scene};

/// Screen points from an edge or handle that still count as on it.
const REACH: f64 = 7.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    Whole,
    /// Per axis: -1 for the left or top edge, 1 for the other, 0 for neither.
    Edges(DVec2),
    /// An arrow of this many world pixels for each pixel per frame.
    Velocity(f64),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grab {
    pub item: Item,
    pub part: Part,
    bounds: Aabb,
    change: DVec2,
    at: DVec2,
}

impl View {
    /// The selection's handles come first, then sprites, then platforms, the topmost of each.
    pub fn grab_at(&self, scene: &Scene, at: DVec2, viewport: &Viewport) -> Option<Grab> {
        let reach = REACH / viewport.scale;
        let grab = |item, part| Grab { item, part, bounds: scene.place(item).bounds(), change: scene.change(item), at };
        if let Some(item) = self.selection() {
            let length = self.layers.arrow_length(scene.settings.dt);
            if velocity_handle(scene, item, length, viewport).distance(at) <= reach * 1.3 {
                return Some(grab(item, Part::Velocity(length)));
            }
            let edges = edges_at(scene.place(item).bounds(), at, reach);
            if edges != DVec2::ZERO {
                return Some(grab(item, Part::Edges(edges)));
            }
        }
        let items = || {
            (0..scene.sprites.len()).rev().map(Item::Sprite).chain((0..scene.platforms.len()).rev().map(Item::Platform))
        };
        let under =
            |slack: f64| items().find(|item| scene.place(*item).bounds().grown(DVec2::splat(slack)).contains(at));
        under(0.0).or_else(|| under(reach / 2.0)).map(|item| grab(item, Part::Whole))
    }
}

fn edges_at(bounds: Aabb, at: DVec2, reach: f64) -> DVec2 {
    if !bounds.grown(DVec2::splat(reach)).contains(at) {
        return DVec2::ZERO;
    }
    // The inside of a thin box is for moving it.
    let inwards = (bounds.size() / 2.0 - reach).clamp(DVec2::ZERO, DVec2::splat(reach));
    DVec2::from(at.cmpgt(bounds.max - inwards)) - DVec2::from(at.cmplt(bounds.min + inwards))
}

impl Grab {
    /// Whatever moves ends on a multiple of `step` world pixels.
    pub fn dragged_to(&self, pointer: DVec2, step: f64) -> Edit {
        let snap = |vector: DVec2, step: f64| ((vector / step).round() * step).map(tidy);
        let by = pointer - self.at;
        let (min, max) = (snap(self.bounds.min + by, step), snap(self.bounds.max + by, step));
        match (self.part, self.item) {
            // Its ring is parked below it, and that distance is no velocity.
            (Part::Velocity(length), item @ Item::Platform(_)) => {
                Edit::Velocity(item, snap(self.change + by / length, step.min(1.0)))
            }
            (Part::Velocity(length), item) => {
                Edit::Velocity(item, snap((pointer - arrow_tail(item, self.bounds)) / length, step.min(1.0)))
            }
            (Part::Edges(edges), item) => {
                let mut bounds = self.bounds;
                for axis in Axis::BOTH {
                    match edges[axis] {
                        ..0.0 => bounds.min[axis] = min[axis].min(bounds.max[axis] - step),
                        0.0 => {}
                        _ => bounds.max[axis] = max[axis].max(bounds.min[axis] + step),
                    }
                }
                Edit::Place(item, bounds)
            }
            // By its feet, so that it can be stood exactly on a floor whatever its height.
            (_, item @ Item::Sprite(_)) => Edit::Place(
                item,
                Aabb::from_corner(DVec2::new(min.x, max.y - self.bounds.size().y), self.bounds.size()),
            ),
            (_, item) => Edit::Place(item, Aabb::from_corner(min, self.bounds.size())),
        }
    }
}
