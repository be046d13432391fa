//! What a label would lie on, read from the marks themselves so that no layer can forget to say.

use super::clipping::clip_line;
use super::corners;
use crate::base::geometry::{Aabb, DVec2};
use crate::picture::{Ink, Mark, Paint, Pen};

/// How much is lost if a label hides a stroke.
#[derive(Clone, Copy, Debug)]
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
    /// Half the stroke's width, in screen points.
    reach: f64,
    /// The box round all of the stroke's ink.
    bounds: Aabb,
}

impl Stroke {
    fn crosses(&self, area: &Aabb) -> bool {
        let fills_its_bounds = || self.ends[0].cmpeq(self.ends[1]).any();
        self.bounds.meets(area)
            && (fills_its_bounds() || clip_line(self.ends, area.grown(DVec2::splat(self.reach))).is_some())
    }
}

#[derive(Default)]
pub struct Underlay {
    /// The strokes, by [`Weight`].
    strokes: [Vec<Stroke>; 3],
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
                self.fills.extend(Aabb::enclosing(dots).map(|bounds| (bounds, paint)));
            }
            Mark::Outline { bounds, pen } => self.add_round(&corners(bounds), reach_of(pen), weight_of(pen.paint)),
            Mark::Line { ends, pen } => {
                let is_bold = pen.width >= 1.5 && !pen.dashed && pen.paint.opacity == 1.0;
                let weight = if is_bold { Weight::Bold } else { weight_of(pen.paint) };
                self.add_stroke(ends, reach_of(pen), weight);
            }
            Mark::Dot { center, radius, paint } => self.add_stroke([center; 2], radius.into(), weight_of(paint)),
        }
    }

    fn add_stroke(&mut self, ends: [DVec2; 2], reach: f64, weight: Weight) {
        let bounds = Aabb::spanning(ends[0], ends[1]).grown(DVec2::splat(reach));
        self.strokes[weight as usize].push(Stroke { ends, reach, bounds });
    }

    fn add_round(&mut self, corners: &[DVec2], reach: f64, weight: Weight) {
        for (from, to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            self.add_stroke([*from, *to], reach, weight);
        }
    }

    /// The part of the underlay that may be in `area`, which is quicker to ask many times.
    pub fn within(&self, area: &Aabb) -> Underlay {
        let near = |strokes: &Vec<Stroke>| strokes.iter().filter(|stroke| stroke.bounds.meets(area)).copied().collect();
        Underlay {
            strokes: self.strokes.each_ref().map(near),
            fills: self.fills.iter().filter(|(fill, _)| fill.meets(area)).copied().collect(),
        }
    }

    /// How many strokes of this weight cross `bounds`, counting no further than `most`.
    pub fn count_under(&self, bounds: Aabb, weight: Weight, most: usize) -> usize {
        self.strokes[weight as usize].iter().filter(|stroke| stroke.crosses(&bounds)).take(most).count()
    }

    pub fn has_stroke_under(&self, bounds: Aabb) -> bool {
        self.strokes.iter().flatten().any(|stroke| stroke.crosses(&bounds))
    }

    pub fn fills_under(&self, bounds: Aabb) -> impl Iterator<Item = Paint> {
        self.fills.iter().filter(move |(fill, _)| fill.overlaps(&bounds)).map(|(_, paint)| *paint)
    }
}
