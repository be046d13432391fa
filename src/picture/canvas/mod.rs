//! Collects marks given in world pixels, and the labels that are placed once all are drawn.

mod clipping;
mod labels;
mod underlay;
mod viewport;

pub use labels::{Need, Side};
pub use viewport::Viewport;

use crate::base::geometry::{Aabb, DVec2, dvec2};
use crate::picture::{Figure, Font, Ink, Mark, MeasureText, Paint, Pen};
use clipping::{clip_line, clip_polygon};
use labels::Side::*;
use labels::{Labels, Request};
use underlay::Underlay;

/// The length of an arrow's head and the width of its edge, in screen points.
const ARROW_HEAD: f64 = 11.0;
const ARROW_EDGE: f32 = 1.25;

/// A box of no size, for a label that is about one point.
pub fn spot(point: DVec2) -> Aabb {
    Aabb::spanning(point, point)
}

/// A box's corners, clockwise from the top left.
fn corners(Aabb { min, max }: Aabb) -> [DVec2; 4] {
    [min, dvec2(max.x, min.y), max, dvec2(min.x, max.y)]
}

/// The outline of everything a box covers on a straight move.
pub fn swept_area(start: Aabb, travel: DVec2) -> Vec<DVec2> {
    if travel.x == 0.0 || travel.y == 0.0 {
        return corners(start.union(&start.moved(travel))).to_vec();
    }
    let ahead = start.size() / 2.0 * travel.signum();
    let (center, side) = (start.center(), dvec2(ahead.x, -ahead.y));
    vec![
        center - side,
        center - ahead,
        center + side,
        center + side + travel,
        center + ahead + travel,
        center - side + travel,
    ]
}

pub struct Canvas<'a> {
    pub viewport: Viewport,
    pub labels: Labels<'a>,
    /// Whether every label is dropped but the small ones.
    pub numbers_only: bool,
    marks: Vec<Mark>,
}

impl<'a> Canvas<'a> {
    pub fn new(viewport: Viewport, measure: MeasureText<'a>) -> Canvas<'a> {
        Canvas { viewport, labels: Labels::new(viewport.frame, measure), numbers_only: false, marks: Vec::new() }
    }

    pub fn finish(mut self) -> Figure {
        let (labels, leaders) = self.labels.place(&Underlay::of(&self.marks));
        self.marks.extend(leaders);
        Figure { viewport: self.viewport, marks: self.marks, labels }
    }

    /// Hairlines grow with the type, or a projector would lose them.
    fn weighted(&self, pen: Pen) -> Pen {
        if self.labels.zoom > 1.0 && pen.width < 2.0 { Pen { width: pen.width + 0.75, ..pen } } else { pen }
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
        let pen = self.weighted(pen);
        self.marks.extend(self.on_screen(world).map(|bounds| Mark::Outline { bounds, pen }));
    }

    pub fn line(&mut self, from: DVec2, to: DVec2, pen: Pen) {
        self.screen_line([from, to].map(|end| self.viewport.point(end)), pen);
    }

    fn screen_line(&mut self, ends: [DVec2; 2], pen: Pen) {
        let pen = self.weighted(pen);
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

    /// A dot with a hole of paper. `radii` are the outer and the inner one.
    pub fn ring(&mut self, world: DVec2, radii: [f32; 2], ink: Ink) {
        self.dot(world, radii[0], ink.at(1.0));
        self.dot(world, radii[1], Ink::Paper.at(1.0));
    }

    /// The tip is always exactly at `to`. A short arrow gets a smaller head, down to one that
    /// can just be seen.
    pub fn arrow(&mut self, from: DVec2, to: DVec2, pen: Pen) {
        self.edged_arrow(from, to, pen, None);
    }

    /// An `edge` in another ink keeps the arrow in sight on a shape of its own colour.
    pub fn edged_arrow(&mut self, from: DVec2, to: DVec2, pen: Pen, edge: Option<Ink>) {
        let (tail, tip) = (self.viewport.point(from), self.viewport.point(to));
        let Some(along) = (tip - tail).try_normalize() else {
            return;
        };
        let head = (tail.distance(tip) * 0.6).clamp(7.0, ARROW_HEAD);
        let (neck, wing) = (tip - along * head, along.perp() * (head * 0.35 + f64::from(pen.width) / 2.0));
        let (left, right) = (neck - wing, neck + wing);
        if let Some(ink) = edge {
            self.screen_line([tail, neck], ink.pen(pen.width + 2.0 * ARROW_EDGE));
            for side in [[tip, left], [left, right], [right, tip]] {
                self.screen_line(side, ink.pen(2.0 * ARROW_EDGE));
            }
        }
        if tail.distance(tip) > head {
            self.screen_line([tail, neck + along], pen);
        }
        if self.limit().contains(tip) {
            self.marks.push(Mark::Polygon { points: vec![tip, right, left], paint: pen.paint });
        }
    }

    /// Asks labels to keep off this box. `weight` is 1 for what must stay in view.
    pub fn keep_clear(&mut self, world: Aabb, weight: f64) {
        if let Some(bounds) = self.on_screen(world) {
            self.labels.avoid(bounds, weight);
        }
    }

    fn is_too_wide(&self, text: &str, font: Font) -> bool {
        self.labels.measure(text, font).x > self.viewport.frame.size().x
    }

    /// A remark about the whole picture, in its top right corner. On a narrow stage it breaks at a comma.
    pub fn corner_note(&mut self, text: String) {
        if self.is_too_wide(&text, Font::Small)
            && let Some((first, rest)) = text.split_once(", ")
        {
            self.corner_note(format!("{first},"));
            return self.corner_note(rest.to_owned());
        }
        let corner = dvec2(self.viewport.frame.max.x, self.viewport.frame.min.y);
        let beside = Aabb::spanning(corner, corner + dvec2(0.0, 18.0));
        self.labels.request(Request::new(beside, &[Left], Need::Essential, text, (Font::Small, Ink::Muted)));
    }

    /// Says at the edge of the stage which way something out of view lies.
    pub fn point_towards(&mut self, target: DVec2, words: &str, need: Need, ink: Ink) {
        let visible = self.viewport.visible();
        let edge = target.clamp(visible.min, visible.max);
        let off = target - edge;
        let pointer = match (off.x.abs() > off.y.abs(), off.x > 0.0, off.y > 0.0) {
            (true, true, _) => "→",
            (true, false, _) => "←",
            (false, _, true) => "↓",
            (false, _, false) => "↑",
        };
        let sides = &[Above, Left, Below, Right];
        self.label(spot(edge), sides, need, format!("{words} {pointer}"), (Font::Note, ink));
    }

    /// Names a point, from `away` screen points off it, with a leader line.
    pub fn callout(&mut self, world: DVec2, away: DVec2, text: String, style: (Font, Ink)) {
        let target = self.viewport.point(world);
        if self.limit().contains(target) && !self.numbers_only {
            let sides: &[Side] = if away.x < 0.0 { &[Left] } else { &[Right] };
            let request = Request::new(spot(target + away), sides, Need::Essential, text, style);
            self.labels.request(Request { points_to: Some(target), ..request });
        }
    }

    /// A few words that must be shown.
    pub fn note(&mut self, world: Aabb, sides: &'static [Side], text: impl Into<String>, ink: Ink) {
        self.label(world, sides, Need::Essential, text, (Font::Note, ink));
    }

    /// A variable and its value, which must be shown.
    pub fn value(&mut self, world: Aabb, sides: &'static [Side], text: impl Into<String>, ink: Ink) {
        self.label(world, sides, Need::Essential, text, (Font::Code, ink));
    }

    /// A small name or number, shown only where there is room.
    pub fn tag(&mut self, world: Aabb, sides: &'static [Side], text: impl Into<String>, ink: Ink) {
        self.label(world, sides, Need::IfRoom, text, (Font::Small, ink));
    }

    /// Labels the visible part of a box, on the first of `sides` that is free. Words wider than the stage
    /// lose what follows their comma.
    pub fn label(
        &mut self,
        world: Aabb,
        sides: &'static [Side],
        need: Need,
        text: impl Into<String>,
        style: (Font, Ink),
    ) {
        if let Some(bounds) = self.on_screen(world).filter(|_| !self.numbers_only || style.0 == Font::Small) {
            let text = text.into();
            let text = match text.split_once(", ") {
                Some((first, _)) if self.is_too_wide(&text, style.0) && !first.contains('(') => first.to_owned(),
                _ => text,
            };
            self.labels.request(Request::new(bounds.intersection(&self.viewport.frame), sides, need, text, style));
        }
    }
}
