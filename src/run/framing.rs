//! The part of the world that shows a run well.

use crate::base::geometry::{Aabb, DVec2};
use crate::physics::{PlatformBox, Platforms, Shape, World};
use crate::run::History;

/// A view is at most this many sprites across, or the sprite would be a speck.
const MOST_SPRITES_ACROSS: f64 = 200.0;

pub enum Framing {
    /// Every path, and the platforms beside them.
    Whole(Aabb),
    /// The run is too long for that. This is its start, and the view must follow.
    Start(Aabb),
}

pub fn framing(world: &World, runs: &[History], subject: usize) -> Framing {
    let sprites = &world.scene().sprites;
    let size = sprites[subject].place.size.max_element();
    let mut area = sprites[subject].place.bounds();
    for run in runs {
        for (index, sprite) in sprites.iter().enumerate() {
            let path = run.track(index).map(|state| Shape::whole(sprite).at(state.body.center));
            area = path.fold(area, |area, bounds| area.union(&bounds));
        }
    }
    // However fast it is, a few of its moves must fit.
    let first_move = (sprites[subject].change * world.scene().settings.dt).abs().max_element();
    if area.size().max_element() > (size * MOST_SPRITES_ACROSS).max(first_move * 6.0) {
        let half = (size * 12.0).max(first_move * 2.0) * DVec2::new(1.0, 0.5);
        return Framing::Start(Aabb::from_center(sprites[subject].place.center(), half));
    }
    area = world.scene().view.window_bounds().map_or(area, |window| area.union(&window));
    let surroundings = area.grown(DVec2::splat(size * 1.5));
    for PlatformBox { bounds: platform, .. } in Platforms::new(world, 0).near(&surroundings, 1.0) {
        if platform.overlaps(&surroundings) {
            area = area.union(&platform.intersection(&surroundings));
        }
    }
    Framing::Whole(area.grown(area.size() * 0.05 + size))
}
