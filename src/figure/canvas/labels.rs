//! Places labels so that none overlaps another or leaves the stage.

use crate::figure::{Font, Ink, Label, MeasureText};
use crate::geometry::{Aabb, DVec2, dvec2};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Side {
    Above,
    Below,
    Left,
    Right,
    Inside,
}

/// Labels are placed in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Need {
    /// Goes further off, or over a shape, rather than be left out.
    Essential,
    /// Looks for free room near its subject, and is left out if there is none.
    Helpful,
    /// Left out unless there is free room right beside its subject.
    IfRoom,
}

struct Request {
    beside: Aabb,
    sides: &'static [Side],
    need: Need,
    text: String,
    style: (Font, Ink),
}

pub struct Labels<'a> {
    frame: Aabb,
    pub measure: MeasureText<'a>,
    obstacles: Vec<(Aabb, f64)>,
    requests: Vec<Request>,
    placed: Vec<Label>,
}

impl<'a> Labels<'a> {
    pub fn new(frame: Aabb, measure: MeasureText<'a>) -> Labels<'a> {
        Labels { frame, measure, obstacles: Vec::new(), requests: Vec::new(), placed: Vec::new() }
    }

    pub fn avoid(&mut self, bounds: Aabb, weight: f64) {
        self.obstacles.push((bounds, weight));
    }

    pub fn request(&mut self, beside: Aabb, sides: &'static [Side], need: Need, text: String, style: (Font, Ink)) {
        self.requests.push(Request { beside, sides, need, text, style });
    }

    /// Puts a ruler's label exactly at `bounds`, unless another is there already.
    pub fn pin(&mut self, bounds: Aabb, text: String) {
        if self.is_free(&bounds.grown(dvec2(4.0, 0.0))) {
            self.placed.push(Label { bounds, text, font: Font::Small, ink: Ink::Muted, backed: false });
        }
    }

    pub fn place(mut self) -> Vec<Label> {
        let mut requests = std::mem::take(&mut self.requests);
        requests.sort_by_key(|request| request.need);
        for request in requests {
            let (font, ink) = request.style;
            if let Some(bounds) = self.best_place(&request, (self.measure)(&request.text, font)) {
                let backed = request.need != Need::IfRoom;
                self.placed.push(Label { bounds, text: request.text, font, ink, backed });
            }
        }
        self.placed
    }

    fn is_free(&self, bounds: &Aabb) -> bool {
        !self.placed.iter().any(|label| label.bounds.overlaps(bounds))
    }

    fn best_place(&self, request: &Request, size: DVec2) -> Option<Aabb> {
        /// Screen points between a label and its subject, and how far it may slide along it.
        const GAPS: [f64; 5] = [4.0, 14.0, 24.0, 42.0, 64.0];
        const SLIDES: [f64; 7] = [0.0, 0.3, -0.3, 0.6, -0.6, 0.8, -0.8];
        if size.cmpgt(self.frame.size()).any() {
            return None;
        }
        let (gaps, slides, bearable) = match request.need {
            Need::Essential => (&GAPS[..], &SLIDES[..], f64::MAX),
            Need::Helpful => (&GAPS[..2], &SLIDES[..], 30.0),
            Need::IfRoom => (&GAPS[..1], &SLIDES[..1], 0.0),
        };
        // Frame numbers side by side must not read as one.
        let apart = if request.need == Need::IfRoom { 8.0 } else { 3.0 };
        let mut best: Option<(f64, Aabb)> = None;
        for (rank, &side) in (0..).zip(request.sides) {
            for (&gap, &slide) in gaps.iter().flat_map(|gap| slides.iter().map(move |slide| (gap, slide))) {
                let wanted = corner(request.beside, side, size, gap, slide);
                let corner = wanted.clamp(self.frame.min, (self.frame.max - size).max(self.frame.min));
                let bounds = Aabb::from_corner(corner, size);
                let covered = self.covered(&bounds.grown(dvec2(2.0, 0.0)), side == Side::Inside);
                let fits = side != Side::Inside || (size + 2.0).cmple(request.beside.size()).all();
                let is_tidy = covered <= bearable && corner.distance(wanted) <= bearable + 3.0;
                if !fits || !is_tidy || !self.is_free(&bounds.grown(dvec2(apart, 0.0))) {
                    continue;
                }
                let cost = covered + f64::from(rank) * 6.0 + gap + slide.abs() * 24.0 + corner.distance(wanted) * 0.2;
                if best.is_none_or(|(least, _)| cost < least) {
                    best = Some((cost, bounds));
                }
            }
        }
        best.map(|(_, bounds)| bounds)
    }

    /// The cost of what a label would hide, on the scale of points of distance.
    fn covered(&self, bounds: &Aabb, is_inside: bool) -> f64 {
        // A label inside its subject covers that subject, which is no loss.
        let is_subject = |obstacle: &Aabb, weight: f64| is_inside && weight < 1.0 && obstacle.contains(bounds.center());
        let hidden = self
            .obstacles
            .iter()
            .filter(|(obstacle, weight)| obstacle.overlaps(bounds) && !is_subject(obstacle, *weight));
        hidden
            .map(|(obstacle, weight)| weight * (40.0 + obstacle.intersection(bounds).size().element_product() / 4.0))
            .sum()
    }
}

fn corner(beside: Aabb, side: Side, size: DVec2, gap: f64, slide: f64) -> DVec2 {
    let centered = beside.center() - size / 2.0;
    let slid = centered + size * slide * dvec2(1.0, 2.0);
    match side {
        Side::Above => dvec2(slid.x, beside.min.y - gap - size.y),
        Side::Below => dvec2(slid.x, beside.max.y + gap),
        Side::Left => dvec2(beside.min.x - gap - 3.0 - size.x, slid.y),
        Side::Right => dvec2(beside.max.x + gap + 3.0, slid.y),
        Side::Inside => centered,
    }
}
