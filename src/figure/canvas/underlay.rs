//! What a label would lie on, read from the marks themselves so that no layer can forget to say.

use super::clipping::clip_line;
use crate::figure::{Ink, Mark, Paint, Pen};
use crate::geometry::{Aabb, DVec2, dvec2};

/// How much is lost if a label hides a stroke.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    /// A ghost in a crowd.
    Faint,
    /// An outline, a dot or a helper line.
    Plain,
    /// An arrow, or a line as bold as one.
    Bold,
}

#[derive(Clone, Copy)]
struct Stroke {
    ends: [DVec2; 2],
    /// Half its width, in screen points.
    reach: f64,
    weight: Weight,
}

impl Stroke {
    fn crosses(&self, bounds: &Aabb) -> bool {
        let bounds = bounds.grown(DVec2::splat(self.reach));
        Aabb::spanning(self.ends[0], self.ends[1]).touches(&bounds) && clip_line(self.ends, bounds).is_some()
    }
}

#[derive(Default)]
pub struct Underlay {
    strokes: Vec<Stroke>,
    fills: Vec<(Aabb, Paint)>,
}

impl Underlay {
    pub fn of(marks: &[Mark]) -> Underlay {
        let mut underlay = Underlay::default();
        marks.iter().for_each(|mark| underlay.add(mark));
        underlay
    }

    fn add(&mut self, mark: &Mark) {
        let weight_of = |paint: Paint| if paint.opacity < 0.5 { Weight::Faint } else { Weight::Plain };
        let reach_of = |pen: Pen| f64::from(pen.width) / 2.0;
        match *mark {
            Mark::Box { paint: Paint { ink: Ink::Sky, .. }, .. } => {}
            // The grid, and the seams between tiles.
            Mark::Line { pen, .. } | Mark::Outline { pen, .. } if matches!(pen.paint.ink, Ink::Grid | Ink::Paper) => {}
            Mark::Box { bounds, paint } => {
                self.fills.push((bounds, paint));
                if paint.ink == Ink::Grass {
                    self.add_round(&corners(bounds), 0.0, Weight::Plain);
                }
            }
            // An arrow's head.
            Mark::Polygon { ref points, paint } if paint.opacity == 1.0 => self.add_round(points, 0.5, Weight::Bold),
            Mark::Polygon { ref points, paint } => {
                let dots = points.iter().map(|point| Aabb::spanning(*point, *point));
                self.fills.extend(dots.reduce(|all, dot| all.union(&dot)).map(|bounds| (bounds, paint)));
            }
            Mark::Outline { bounds, pen } => self.add_round(&corners(bounds), reach_of(pen), weight_of(pen.paint)),
            Mark::Line { ends, pen } => {
                let is_bold = pen.width >= 1.5 && !pen.dashed && pen.paint.opacity == 1.0;
                let weight = if is_bold { Weight::Bold } else { weight_of(pen.paint) };
                self.strokes.push(Stroke { ends, reach: reach_of(pen), weight });
            }
            Mark::Dot { center, radius, paint } => {
                self.strokes.push(Stroke { ends: [center; 2], reach: radius.into(), weight: weight_of(paint) });
            }
        }
    }

    fn add_round(&mut self, corners: &[DVec2], reach: f64, weight: Weight) {
        let sides = corners.iter().zip(corners.iter().cycle().skip(1));
        self.strokes.extend(sides.map(|(from, to)| Stroke { ends: [*from, *to], reach, weight }));
    }

    /// Only what is in `area`, which is quicker to ask many times.
    pub fn within(&self, area: &Aabb) -> Underlay {
        Underlay {
            strokes: self.strokes.iter().copied().filter(|stroke| stroke.crosses(area)).collect(),
            fills: self.fills.iter().copied().filter(|(fill, _)| fill.overlaps(area)).collect(),
        }
    }

    pub fn strokes_under(&self, bounds: Aabb) -> impl Iterator<Item = Weight> {
        self.strokes.iter().filter(move |stroke| stroke.crosses(&bounds)).map(|stroke| stroke.weight)
    }

    pub fn fills_under(&self, bounds: Aabb) -> impl Iterator<Item = Paint> {
        self.fills.iter().filter(move |(fill, _)| fill.overlaps(&bounds)).map(|(_, paint)| *paint)
    }
}

fn corners(Aabb { min, max }: Aabb) -> [DVec2; 4] {
    [min, dvec2(max.x, min.y), max, dvec2(min.x, max.y)]
}
