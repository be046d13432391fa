//! Collects marks given in world pixels, and the labels that are placed once all are drawn.

mod clipping;
pub mod fonts;
mod labels;
mod scheme;
mod viewport;

pub use labels::{Need, Side};
pub use scheme::Scheme;
pub use viewport::Viewport;

use crate::figure::{Figure, Font, Ink, Mark, MeasureText, Paint, Pen};
use crate::geometry::{Aabb, DVec2, dvec2};
use clipping::{clip_line, clip_polygon};
use labels::Labels;

/// Screen points.
const ARROW_HEAD: f64 = 11.0;

pub struct Canvas<'a> {
    pub viewport: Viewport,
    pub labels: Labels<'a>,
    /// Drops every label but the small ones.
    pub numbers_only: bool,
    marks: Vec<Mark>,
}

impl<'a> Canvas<'a> {
    pub fn new(viewport: Viewport, measure: MeasureText<'a>) -> Canvas<'a> {
        Canvas { viewport, labels: Labels::new(viewport.frame, measure), numbers_only: false, marks: Vec::new() }
    }

    pub fn finish(self) -> Figure {
        Figure { viewport: self.viewport, marks: self.marks, labels: self.labels.place() }
    }

    /// A little more than the stage, so that no cut edge shows.
    fn limit(&self) -> Aabb {
        self.viewport.frame.grown(DVec2::splat(8.0))
    }

    /// The box on screen, never thinner than one point so that it cannot vanish.
    fn on_screen(&self, world: Aabb) -> Option<Aabb> {
        let bounds = self.viewport.bounds(world);
        let bounds = bounds.grown((1.0 - bounds.size()).max(DVec2::ZERO) / 2.0);
        bounds.touches(&self.viewport.frame).then(|| bounds.intersection(&self.limit()))
    }

    pub fn shows(&self, world: Aabb) -> bool {
        self.on_screen(world).is_some()
    }

    pub fn fill(&mut self, world: Aabb, paint: Paint) {
        self.marks.extend(self.on_screen(world).map(|bounds| Mark::Box { bounds, paint }));
    }

    pub fn outline(&mut self, world: Aabb, pen: Pen) {
        self.marks.extend(self.on_screen(world).map(|bounds| Mark::Outline { bounds, pen }));
    }

    pub fn line(&mut self, from: DVec2, to: DVec2, pen: Pen) {
        self.screen_line([from, to].map(|end| self.viewport.point(end)), pen);
    }

    fn screen_line(&mut self, ends: [DVec2; 2], pen: Pen) {
        self.marks.extend(clip_line(ends, self.limit()).map(|ends| Mark::Line { ends, pen }));
    }

    pub fn polygon(&mut self, world: &[DVec2], paint: Paint) {
        let points = clip_polygon(world.iter().map(|point| self.viewport.point(*point)).collect(), self.limit());
        if points.len() >= 3 {
            self.marks.push(Mark::Polygon { points, paint });
        }
    }

    pub fn dot(&mut self, world: DVec2, radius: f32, paint: Paint) {
        let center = self.viewport.point(world);
        if self.limit().contains(center) {
            self.marks.push(Mark::Dot { center, radius, paint });
        }
    }

    /// The tip is always exactly at `to`. A short arrow gets a smaller head, down to one that
    /// can just be seen.
    pub fn arrow(&mut self, from: DVec2, to: DVec2, pen: Pen) {
        let (tail, tip) = (self.viewport.point(from), self.viewport.point(to));
        let Some(along) = (tip - tail).try_normalize() else {
            return;
        };
        let head = (tail.distance(tip) * 0.6).clamp(7.0, ARROW_HEAD);
        let (neck, wing) = (tip - along * head, along.perp() * (head * 0.35 + f64::from(pen.width) / 2.0));
        if tail.distance(tip) > head {
            self.screen_line([tail, neck + along], pen);
        }
        if self.limit().contains(tip) {
            self.marks.push(Mark::Polygon { points: vec![tip, neck + wing, neck - wing], paint: pen.paint });
        }
        if along.x == 0.0 || along.y == 0.0 {
            self.labels.avoid(Aabb::spanning(tail, tip).grown(wing.abs()), 1.0);
        }
    }

    /// Asks labels to keep off this box. `weight` is 1 for what must stay in view.
    pub fn keep_clear(&mut self, world: Aabb, weight: f64) {
        if let Some(bounds) = self.on_screen(world) {
            self.labels.avoid(bounds, weight);
        }
    }

    /// A remark about the whole picture, in its top right corner.
    pub fn corner_note(&mut self, text: String) {
        let corner = dvec2(self.viewport.frame.max.x, self.viewport.frame.min.y);
        self.labels.request(
            Aabb::spanning(corner, corner + dvec2(0.0, 18.0)),
            &[Side::Left],
            Need::Essential,
            text,
            (Font::Small, Ink::Muted),
        );
    }

    /// Labels the visible part of a box, on the first of `sides` that is free.
    pub fn label(&mut self, world: Aabb, sides: &'static [Side], need: Need, text: String, style: (Font, Ink)) {
        if let Some(bounds) = self.on_screen(world).filter(|_| !self.numbers_only || style.0 == Font::Small) {
            self.labels.request(bounds.intersection(&self.viewport.frame), sides, need, text, style);
        }
    }
}
