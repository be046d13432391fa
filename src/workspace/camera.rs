//! The part of the world that all lanes show.

use crate::geometry::{Aabb, DVec2};
use crate::physics::{Search, Shape, World};
use crate::run::History;
use crate::scene::limits;

/// The narrowest and widest view, in world pixels.
const SPAN: (f64, f64) = (0.01, 8.0 * limits::COORDINATE);
/// A fitted view is at most this many sprites across, or the sprite would be a speck.
const MOST_SPRITES_ACROSS: f64 = 200.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub(super) area: Aabb,
    pub(super) follows: bool,
}

impl Default for Camera {
    fn default() -> Camera {
        Camera::fixed(Aabb::from_corner(DVec2::ZERO, DVec2::ONE))
    }
}

impl Camera {
    pub(super) fn fixed(area: Aabb) -> Camera {
        Camera { area, follows: false }
    }

    /// Frames every path, and the platforms beside them. A run too long for that is followed.
    pub(super) fn fitting(world: &World, runs: &[History], subject: usize) -> Camera {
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
        let first_move = (sprites[subject].change * world.scene().dt).abs().max_element();
        if area.size().max_element() > (size * MOST_SPRITES_ACROSS).max(first_move * 6.0) {
            let half = (size * 12.0).max(first_move * 2.0) * DVec2::new(1.0, 0.5);
            return Camera { area: Aabb::from_center(sprites[subject].place.center(), half), follows: true };
        }
        let surroundings = area.grown(DVec2::splat(size * 1.5));
        for (_, platform) in Search::new(world, limits::WORK).near(&surroundings) {
            if platform.overlaps(&surroundings) {
                area = area.union(&platform.intersection(&surroundings));
            }
        }
        Camera::fixed(area.grown(area.size() * 0.05 + size))
    }

    pub(super) fn view(&self, subject: DVec2) -> Aabb {
        if self.follows { Aabb::from_center(subject, self.area.size() / 2.0) } else { self.area }
    }

    pub(super) fn panned(self, by: DVec2) -> Camera {
        let center = (self.area.center() + by).clamp(DVec2::splat(-SPAN.1), DVec2::splat(SPAN.1));
        Camera { area: Aabb::from_center(center, self.area.size() / 2.0), ..self }
    }

    pub(super) fn zoomed(self, factor: f64, about: Option<DVec2>) -> Camera {
        let span = self.area.size().max_element();
        let shrink = (span / factor).clamp(SPAN.0.min(span), SPAN.1.max(span)) / span;
        let about = about.filter(|_| !self.follows).unwrap_or(self.area.center());
        let [min, max] = [self.area.min, self.area.max].map(|corner| about + (corner - about) * shrink);
        // Far from the origin, a sliver of a view can be too thin for f64.
        if (max - min).min_element() > 1e-5 { Camera { area: Aabb { min, max }, ..self } } else { self }
    }
}
