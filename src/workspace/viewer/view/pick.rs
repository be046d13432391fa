//! Which handle is under the pointer.

use super::JumpHandle;
use super::grab::{Grab, Part};
use super::velocity_source::VelocitySource;
use crate::base::geometry::{Aabb, Axis, DVec2, dvec2};
use crate::physics::Platforms;
use crate::picture::{Layer, Stage, velocity_handle};
use crate::scene::{Field, Item};
use crate::workspace::Viewer;

/// Screen points. A tile smaller than this cannot be aimed at, so a drag on it pans.
const SMALLEST_TILE: f64 = 8.0;

/// A point of the world, as a mouse or a finger points at it.
#[derive(Clone, Copy, Debug)]
pub struct Aim {
    pub at: DVec2,
    /// World pixels from an edge that still count as on it.
    pub reach: f64,
    /// Screen points per world pixel.
    pub scale: f64,
}

impl Aim {
    fn distance_to(self, bounds: Aabb) -> f64 {
        self.at.distance(self.at.clamp(bounds.min, bounds.max))
    }

    fn is_on(self, point: DVec2) -> bool {
        self.at.distance(point) <= self.reach * 1.5
    }

    /// `None` if it misses the box. However thin a box is, a band as wide as the reach moves it, and its edges are
    /// outside that.
    fn part_of(self, bounds: Aabb) -> Option<Part> {
        let (half, offset) = (bounds.size() / 2.0, self.at - bounds.center());
        let least = DVec2::splat(self.reach * 0.6);
        if offset.abs().cmpgt(half.max(least) + self.reach).any() {
            return None;
        }
        let middle = (half - self.reach * 0.75).max(half.min(DVec2::splat(self.reach))).max(least);
        let edges = DVec2::from(offset.cmpgt(middle)) - DVec2::from(offset.cmplt(-middle));
        Some(if edges == DVec2::ZERO { Part::Whole } else { Part::Edges(edges) })
    }
}

pub struct Picker<'a> {
    viewer: &'a Viewer,
}

impl<'a> Picker<'a> {
    pub fn of(viewer: &'a Viewer) -> Picker<'a> {
        Picker { viewer }
    }

    /// The selection's handles come first, then the arc's, arrow tips, sprites, the gravity arrow, platforms, and the
    /// rest of the arrows.
    pub fn grab_at(&self, stage: &Stage<'_>, aim: Aim) -> Option<Grab> {
        if !stage.run.is_simulated() {
            return None;
        }
        let (item, part) = self
            .selection_at(aim)
            .or_else(|| self.jump_handle_at(stage, aim))
            .or_else(|| self.tip_at(stage, aim))
            .or_else(|| sprite_at(stage, aim))
            .or_else(|| self.gravity_arrow_at(stage, aim))
            .or_else(|| self.platform_at(stage, aim))
            .or_else(|| self.shaft_at(stage, aim))?;
        let is_free = Axis::BOTH.map(|axis| self.is_free(item, part, axis));
        let (bounds, change) = (self.viewer.scene().place(item).bounds(), self.viewer.scene().change(item));
        // A tip that nothing can move is still not empty stage.
        let is_handle = is_free != [false; 2] || (matches!(part, Part::Tip(..)) && !self.viewer.timeline.is_steering());
        is_handle.then_some(Grab { item, part, is_free, bounds, change, at: aim.at })
    }

    /// The tip of the velocity arrow, if dragging it would change something.
    pub fn live_tip(&self, stage: &Stage<'_>) -> Option<DVec2> {
        let tip = *stage.arrow_tips().first()?;
        let has_source = Axis::BOTH.into_iter().any(|axis| self.source(stage, axis).is_some());
        (has_source && stage.run.is_simulated()).then_some(tip)
    }

    fn is_free(&self, item: Item, part: Part, axis: Axis) -> bool {
        let [edge, center, length] = match axis {
            Axis::X => [Field::Left, Field::CenterX, Field::Width],
            Axis::Y => [Field::Top, Field::CenterY, Field::Height],
        };
        match part {
            Part::Tip(_, sources) => sources[axis as usize].is_some(),
            Part::GravityArrow(_) => axis == Axis::Y,
            Part::Jump(handle) => matches!(handle, JumpHandle::Peak { .. }) == (axis == Axis::Y),
            Part::Edges(edges) if edges[axis] == 0.0 => false,
            _ if self.viewer.can_drag_anything() => true,
            // A slider for a length moves only the far edge, unless the box is given by its centre.
            Part::Edges(edges) => {
                edges[axis] > 0.0
                    && !self.viewer.scene().place(item).centered[axis as usize]
                    && self.viewer.can_drag(item.param(length))
            }
            _ => self.viewer.can_drag(item.param(edge)) || self.viewer.can_drag(item.param(center)),
        }
    }

    fn selection_at(&self, aim: Aim) -> Option<(Item, Part)> {
        let (item, scene) = (self.viewer.view.selection()?, self.viewer.scene());
        let length = self.viewer.view.layers().arrow_length(scene.settings.dt);
        if aim.is_on(velocity_handle(scene, item, length, aim.scale)) {
            return Some((item, Part::Ring(length)));
        }
        aim.part_of(scene.place(item).bounds()).filter(|part| *part != Part::Whole).map(|part| (item, part))
    }

    fn jump_handle_at(&self, stage: &Stage<'_>, aim: Aim) -> Option<(Item, Part)> {
        /// Screen points of drag for each frame, for a jump that goes straight up.
        const LEAST_STRIDE: f64 = 1.0;
        let marks =
            stage.board.jump.as_ref().filter(|_| !stage.board.hidden.future && self.viewer.can_design_a_jump())?;
        let (arc, wish) = (marks.arc.as_ref()?, self.viewer.jump().wish());
        let [peak, landing] = marks.peak_and_landing()?.map(|bounds| bounds.center());
        let stride = (arc.distance / f64::from(arc.airtime)).max(LEAST_STRIDE / aim.scale) * marks.direction;
        let (center, handle) = match aim.at.distance(peak) <= aim.at.distance(landing) {
            true => (peak, JumpHandle::Peak { wish, tile: stage.world.scene().settings.tile }),
            false => (landing, JumpHandle::Landing { wish, stride }),
        };
        aim.is_on(center).then_some((Item::Sprite(self.viewer.scene().main_sprite()), Part::Jump(handle)))
    }

    fn source(&self, stage: &Stage<'_>, axis: Axis) -> Option<VelocitySource> {
        VelocitySource::behind(stage, axis).filter(|source| self.viewer.can_drag(source.param))
    }

    fn tip_at(&self, stage: &Stage<'_>, aim: Aim) -> Option<(Item, Part)> {
        let tail = stage.drawn_box(Item::Sprite(stage.sprite)).center();
        let distance = |point: DVec2| aim.at.distance(point);
        let (index, tip) =
            stage.arrow_tips().into_iter().enumerate().min_by(|a, b| distance(a.1).total_cmp(&distance(b.1)))?;
        // A short arrow shares the sprite with the drag that moves it.
        if !aim.is_on(tip) || distance(tail) <= distance(tip) {
            return None;
        }
        Some(self.tip(stage, index))
    }

    fn gravity_arrow_at(&self, stage: &Stage<'_>, aim: Aim) -> Option<(Item, Part)> {
        let [tail, tip] = stage.gravity_arrow(aim.scale)?;
        if aim.distance_to(Aabb::spanning(tail, tip)) > aim.reach {
            return None;
        }
        let source = VelocitySource::of_gravity(stage).filter(|source| self.viewer.can_drag(source.param))?;
        Some((Item::Sprite(stage.sprite), Part::GravityArrow(source)))
    }

    /// A drag on an arrow's shaft moves its tip, since it is surely not meant to pan.
    fn shaft_at(&self, stage: &Stage<'_>, aim: Aim) -> Option<(Item, Part)> {
        let tail = stage.drawn_box(Item::Sprite(stage.sprite)).center();
        let distance = |tip: DVec2| {
            let share = (aim.at - tail).dot(tip - tail) / tail.distance_squared(tip);
            aim.at.distance(tail.lerp(tip, share.clamp(0.0, 1.0)))
        };
        let distances = stage.arrow_tips().into_iter().map(distance).enumerate();
        let (index, _) = distances.filter(|(_, distance)| *distance <= aim.reach).min_by(|a, b| a.1.total_cmp(&b.1))?;
        Some(self.tip(stage, index))
    }

    /// `index` is its place in [`Stage::arrow_tips`].
    fn tip(&self, stage: &Stage<'_>, index: usize) -> (Item, Part) {
        let moves = |axis: Axis| index == 0 || index == axis as usize + 1;
        let sources = Axis::BOTH.map(|axis| self.source(stage, axis).filter(|_| moves(axis)));
        (Item::Sprite(stage.sprite), Part::Tip(index, sources))
    }

    /// The nearest, and of those the topmost. The grid keeps this quick in a level of any size.
    fn platform_at(&self, stage: &Stage<'_>, aim: Aim) -> Option<(Item, Part)> {
        let around = Aabb::from_center(aim.at, dvec2(2.0, 2.0) * aim.reach);
        let platforms = Platforms::new(stage.world, stage.frame);
        let (index, bounds, part) = platforms
            .near(&around, stage.steps.last().map_or(1.0, |step| step.time))
            .filter_map(|platform| Some((platform.index as usize, platform.bounds, aim.part_of(platform.bounds)?)))
            .min_by(|a, b| aim.distance_to(a.1).total_cmp(&aim.distance_to(b.1)).then(b.0.cmp(&a.0)))?;
        let item = Item::Platform(index);
        if self.viewer.view.is_editing() {
            // There, only the selection has edges.
            return (aim.distance_to(bounds) <= aim.reach * 0.6).then_some((item, Part::Whole));
        }
        if self.viewer.scene().name(item).starts_with("tile_r") {
            let is_aimed_at = bounds.contains(aim.at) && bounds.size().min_element() * aim.scale >= SMALLEST_TILE;
            return is_aimed_at.then_some((item, Part::Tile));
        }
        Some((item, part))
    }
}

/// A sprite where it is drawn, or else its ghost on frame 0. A small one is as easy to take as an arrow's tip.
fn sprite_at(stage: &Stage<'_>, aim: Aim) -> Option<(Item, Part)> {
    let scene = stage.world.scene();
    let sprites = || (0..scene.sprites.len()).rev();
    let now = sprites()
        .filter(|sprite| stage.run.state(stage.frame, *sprite).alive())
        .map(|sprite| (Item::Sprite(sprite), Part::Whole, stage.drawn_box(Item::Sprite(sprite))));
    let starts = sprites()
        .filter(|_| stage.layers.has(Layer::Ghosts))
        .map(|sprite| (Item::Sprite(sprite), Part::Start, scene.sprites[sprite].place.bounds()));
    now.chain(starts)
        .filter(|(_, _, bounds)| aim.distance_to(*bounds) <= aim.reach * 0.25 || aim.is_on(bounds.center()))
        .min_by(|a, b| aim.distance_to(a.2).total_cmp(&aim.distance_to(b.2)))
        .map(|(item, part, _)| (item, part))
}
