//! The part of the world that all lanes show.

use crate::figure::{Framing, framing};
use crate::geometry::{Aabb, DVec2};
use crate::physics::World;
use crate::run::History;
use crate::scene::limits;

/// The narrowest and widest view, in world pixels.
const SPAN: (f64, f64) = (0.01, 8.0 * limits::COORDINATE);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub(super) area: Aabb,
    pub(super) follows: bool,
    /// It is not just where the scene opens, so a link must say where it is.
    pub(super) is_chosen: bool,
}

impl Default for Camera {
    fn default() -> Camera {
        Camera::fixed(Aabb::from_corner(DVec2::ZERO, DVec2::ONE))
    }
}

impl Camera {
    pub(super) fn fixed(area: Aabb) -> Camera {
        Camera { area, follows: false, is_chosen: false }
    }

    pub(super) fn following(area: Aabb) -> Camera {
        Camera { follows: true, ..Camera::fixed(area) }
    }

    pub(super) fn chosen(area: Aabb) -> Camera {
        Camera { is_chosen: true, ..Camera::fixed(area) }
    }

    pub(super) fn fitting(world: &World, runs: &[History], subject: usize) -> Camera {
        match framing(world, runs, subject) {
            Framing::Whole(area) => Camera::fixed(area),
            Framing::Start(area) => Camera::following(area),
        }
    }

    /// When following, moves only as far as keeps the subject near the middle, so that a jump
    /// does not shake the whole view.
    pub(super) fn keep_in_view(&mut self, subject: DVec2) {
        if self.follows {
            let middle = Aabb::from_center(self.area.center(), self.area.size() * DVec2::new(0.12, 0.25));
            let by = subject - subject.clamp(middle.min, middle.max);
            self.area = Aabb { min: self.area.min + by, max: self.area.max + by };
        }
    }

    pub(super) fn panned(self, by: DVec2) -> Camera {
        let center = (self.area.center() + by).clamp(DVec2::splat(-SPAN.1), DVec2::splat(SPAN.1));
        Camera::chosen(Aabb::from_center(center, self.area.size() / 2.0))
    }

    pub(super) fn zoomed(self, factor: f64, about: Option<DVec2>) -> Camera {
        let span = self.area.size().max_element();
        let shrink = (span / factor).clamp(SPAN.0.min(span), SPAN.1.max(span)) / span;
        let about = about.filter(|_| !self.follows).unwrap_or(self.area.center());
        let [min, max] = [self.area.min, self.area.max].map(|corner| about + (corner - about) * shrink);
        // Far from the origin, a sliver of a view can be too thin for f64.
        if (max - min).min_element() > 1e-5 {
            Camera { area: Aabb { min, max }, is_chosen: true, ..self }
        } else {
            self
        }
    }
}
