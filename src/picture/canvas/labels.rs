//! Places labels so that none overlaps another, hides an arrow or leaves the stage.

use super::underlay::{Underlay, Weight};
use crate::base::geometry::{Aabb, DVec2, dvec2};
use crate::picture::{Font, Ink, Label, Mark, MeasureText};

/// Screen points between a label and its subject, and how far it may slide along it.
const GAPS: [f64; 5] = [4.0, 14.0, 24.0, 42.0, 64.0];
const SLIDES: [f64; 7] = [0.0, 0.3, -0.3, 0.6, -0.6, 0.8, -0.8];
/// Screen points between labels side by side, which must not read as one.
const APART: f64 = 8.0;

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
    /// The label goes further off, or over a shape, rather than be left out.
    Essential,
    /// The label looks for free room near its subject, and is left out if there is none.
    Helpful,
    /// The label is left out unless there is free room right beside its subject.
    IfRoom,
}

/// A label that is yet to be placed.
pub struct Request {
    pub beside: Aabb,
    /// The sides to try, the best first.
    pub sides: &'static [Side],
    pub need: Need,
    pub text: String,
    pub style: (Font, Ink),
    /// A leader line runs to this point from wherever the label ends up.
    pub points_to: Option<DVec2>,
}

impl Request {
    pub fn new(beside: Aabb, sides: &'static [Side], need: Need, text: String, style: (Font, Ink)) -> Request {
        Request { beside, sides, need, text, style, points_to: None }
    }
}

/// Where a label might go.
struct Candidate {
    bounds: Aabb,
    side: Side,
    /// The cost of being far from its subject, on the scale of points of distance.
    remoteness: f64,
}

impl Need {
    /// The gaps and slides that are tried, and the most that the label may cover or be pushed in from the edge.
    fn leeway(self) -> (&'static [f64], &'static [f64], f64) {
        match self {
            Need::Essential => (&GAPS, &SLIDES, f64::MAX),
            Need::Helpful => (&GAPS[..2], &SLIDES, 30.0),
            Need::IfRoom => (&GAPS[..1], &SLIDES[..1], 0.0),
        }
    }
}

pub struct Labels<'a> {
    frame: Aabb,
    measure: MeasureText<'a>,
    /// How many times its usual size the type is.
    pub zoom: f32,
    obstacles: Vec<(Aabb, f64)>,
    requests: Vec<Request>,
    placed: Vec<Label>,
}

impl<'a> Labels<'a> {
    pub fn new(frame: Aabb, measure: MeasureText<'a>) -> Labels<'a> {
        Labels { frame, measure, zoom: 1.0, obstacles: Vec::new(), requests: Vec::new(), placed: Vec::new() }
    }

    pub fn measure(&self, text: &str, font: Font) -> DVec2 {
        (self.measure)(text, font) * f64::from(self.zoom)
    }

    pub fn avoid(&mut self, bounds: Aabb, weight: f64) {
        self.obstacles.push((bounds, weight));
    }

    pub fn request(&mut self, request: Request) {
        self.requests.push(request);
    }

    /// Puts a ruler's label exactly at `bounds`, unless another is there already.
    pub fn pin(&mut self, bounds: Aabb, text: String) {
        if self.is_free(&bounds.grown(dvec2(4.0, 0.0))) {
            let (size, ink) = (Font::Small.size() * self.zoom, if self.zoom > 1.0 { Ink::Text } else { Ink::Muted });
            self.placed.push(Label { bounds, text, font: Font::Small, size, ink, backed: false });
        }
    }

    /// Places every requested label. Returns the labels, and their leader lines.
    pub fn place(mut self, underlay: &Underlay) -> (Vec<Label>, Vec<Mark>) {
        let mut leaders = Vec::new();
        let mut requests = std::mem::take(&mut self.requests);
        requests.sort_by_key(|request| request.need);
        for request in requests {
            let (font, ink) = request.style;
            let candidates = self.candidates(&request, self.measure(&request.text, font));
            let Some(area) = Aabb::enclosing(candidates.iter().map(|candidate| candidate.bounds)) else {
                continue;
            };
            let area = area.grown(DVec2::splat(APART));
            let underlay = underlay.within(&area);
            let obstacles: Vec<_> = self.obstacles.iter().filter(|(bounds, _)| bounds.meets(&area)).copied().collect();
            if let Some(bounds) = self.best_place(&request, &candidates, &obstacles, &underlay) {
                let backed = needs_plate(&request, bounds.grown(Label::PLATE_MARGIN), &underlay);
                let size = font.size() * self.zoom;
                if let Some(target) = request.points_to {
                    let ends = [target.clamp(bounds.min, bounds.max), target];
                    leaders.push(Mark::Line { ends, pen: ink.pen(1.25 * self.zoom) });
                    leaders.push(Mark::Dot { center: target, radius: 3.5, paint: ink.at(1.0) });
                    self.obstacles.push((Aabb::spanning(ends[0], target).grown(DVec2::splat(3.5)), 1.0));
                }
                self.placed.push(Label { bounds, text: request.text, font, size, ink, backed });
            }
        }
        (self.placed, leaders)
    }

    fn is_free(&self, bounds: &Aabb) -> bool {
        !self.placed.iter().any(|label| label.bounds.overlaps(bounds))
    }

    /// The places on the stage where the label might go.
    fn candidates(&self, request: &Request, size: DVec2) -> Vec<Candidate> {
        let mut candidates = Vec::new();
        if size.cmpgt(self.frame.size()).any() {
            return candidates;
        }
        let (gaps, slides, bearable) = request.need.leeway();
        let fits_inside = (size + 2.0).cmple(request.beside.size()).all();
        for (rank, &side) in (0..).zip(request.sides).filter(|(_, side)| fits_inside || **side != Side::Inside) {
            for (&gap, &slide) in gaps.iter().flat_map(|gap| slides.iter().map(move |slide| (gap, slide))) {
                let wanted = corner(request.beside, side, size, gap, slide);
                let corner = wanted.clamp(self.frame.min, (self.frame.max - size).max(self.frame.min));
                let pushed = corner.distance(wanted);
                if pushed <= bearable + 3.0 {
                    let remoteness = f64::from(rank) * 6.0 + gap + slide.abs() * 24.0 + pushed * 0.2;
                    candidates.push(Candidate { bounds: Aabb::from_corner(corner, size), side, remoteness });
                }
            }
        }
        candidates
    }

    fn best_place(
        &self,
        request: &Request,
        candidates: &[Candidate],
        obstacles: &[(Aabb, f64)],
        underlay: &Underlay,
    ) -> Option<Aabb> {
        let (_, _, bearable) = request.need.leeway();
        let (mut best, mut least) = (None, f64::INFINITY);
        // Each cost is slower to work out than the one before, so a candidate is dropped as soon as it has lost.
        for &Candidate { bounds, side, remoteness } in candidates {
            if remoteness >= least || !self.is_free(&bounds.grown(dvec2(APART, 0.0))) {
                continue;
            }
            let covered = covered(&bounds.grown(dvec2(2.0, 0.0)), side == Side::Inside, obstacles);
            if covered > bearable || remoteness + covered >= least {
                continue;
            }
            let Some(crossed) = crossed(request, bounds.grown(Label::PLATE_MARGIN), underlay) else {
                continue;
            };
            let cost = remoteness + covered + crossed;
            if cost < least {
                (best, least) = (Some(bounds), cost);
            }
        }
        best
    }
}

/// The cost of what a label would hide, on the scale of points of distance.
fn covered(bounds: &Aabb, is_inside: bool, obstacles: &[(Aabb, f64)]) -> f64 {
    // A label inside its subject covers that subject, which is no loss.
    let is_subject = |obstacle: &Aabb, weight: f64| is_inside && weight < 1.0 && obstacle.contains(bounds.center());
    let hidden =
        obstacles.iter().filter(|(obstacle, weight)| obstacle.overlaps(bounds) && !is_subject(obstacle, *weight));
    hidden
        .map(|(obstacle, weight)| weight * (40.0 + obstacle.intersection(bounds).size().element_product() / 4.0))
        .sum()
}

/// The cost of the strokes that a plate here would hide, or `None` if the label is not worth them.
fn crossed(request: &Request, plate: Aabb, underlay: &Underlay) -> Option<f64> {
    const ARROW: f64 = 2000.0;
    const PLAIN: usize = 12;
    const FAINT: usize = 2;
    const MOST_FOR_OUTLINES: usize = 36;
    // A platform's name is in the paper's colour, so it can have no plate.
    if request.style.1 == Ink::Paper {
        return (!underlay.has_stroke_under(plate)).then_some(0.0);
    }
    if underlay.count_under(plate, Weight::Bold, 1) > 0 {
        return (request.need == Need::Essential).then_some(ARROW);
    }
    let plain = PLAIN * underlay.count_under(plate, Weight::Plain, MOST_FOR_OUTLINES / PLAIN);
    if plain > 0 && request.need == Need::IfRoom {
        return None;
    }
    let faint = FAINT * underlay.count_under(plate, Weight::Faint, (MOST_FOR_OUTLINES - plain) / FAINT);
    Some((plain + faint) as f64)
}

/// Words always have a plate. A number has one only where it could not be read without.
fn needs_plate(request: &Request, plate: Aabb, underlay: &Underlay) -> bool {
    /// The opacity up to which a fill is only a tint.
    const TINT: f32 = 0.3;
    if request.style.1 == Ink::Paper {
        return false;
    }
    let is_obscured = underlay.has_stroke_under(plate)
        || underlay.fills_under(plate).any(|paint| paint.opacity > TINT || paint.ink == Ink::Platform);
    is_obscured || request.need != Need::IfRoom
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
