//! A picture as a display list: a few primitives, in screen points, coloured by role.

use super::{Ink, Viewport};
use crate::base::geometry::{Aabb, DVec2};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paint {
    pub ink: Ink,
    pub opacity: f32,
}

impl Paint {
    pub(super) fn pen(self, width: f32) -> Pen {
        Pen { paint: self, width, dashed: false }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pen {
    pub paint: Paint,
    pub width: f32,
    pub dashed: bool,
}

impl Pen {
    pub(super) fn dashed(self) -> Pen {
        Pen { dashed: true, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Font {
    /// Ruler, frame and step numbers.
    Small,
    /// A few words of explanation.
    Note,
    /// A variable and its value.
    Code,
    /// A measure that is the point of the picture.
    Large,
}

impl Font {
    /// The type's size in screen points, before a stage enlarges it for a class.
    pub fn size(self) -> f32 {
        match self {
            Font::Small => 13.0,
            Font::Note | Font::Code => 14.0,
            Font::Large => 17.0,
        }
    }
}

/// How much room a text takes, which only the back end knows.
pub type MeasureText<'a> = &'a dyn Fn(&str, Font) -> DVec2;

#[derive(Clone, Debug, PartialEq)]
pub enum Mark {
    Box {
        bounds: Aabb,
        paint: Paint,
    },
    /// A convex polygon.
    Polygon {
        points: Vec<DVec2>,
        paint: Paint,
    },
    Outline {
        bounds: Aabb,
        pen: Pen,
    },
    Line {
        ends: [DVec2; 2],
        pen: Pen,
    },
    Dot {
        center: DVec2,
        radius: f32,
        paint: Paint,
    },
}

impl Mark {
    /// All that it paints, with its pen's width.
    pub fn bounds(&self) -> Aabb {
        let margin = |width: f32| DVec2::splat(width.into());
        match self {
            Mark::Box { bounds, .. } => *bounds,
            Mark::Polygon { points, .. } => Aabb::enclosing(points.iter().map(|point| Aabb::spanning(*point, *point)))
                .unwrap_or(Aabb::spanning(DVec2::ZERO, DVec2::ZERO)),
            Mark::Outline { bounds, pen } => bounds.grown(margin(pen.width)),
            Mark::Line { ends, pen } => Aabb::spanning(ends[0], ends[1]).grown(margin(pen.width)),
            Mark::Dot { center, radius, .. } => Aabb::from_center(*center, margin(*radius)),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    pub bounds: Aabb,
    pub text: String,
    pub font: Font,
    /// The type's size, in screen points.
    pub size: f32,
    pub ink: Ink,
    /// Whether the label lies on a plate of paper, which hides whatever would run through it.
    pub backed: bool,
}

impl Label {
    /// The radius of a plate's corners, in screen points.
    pub const PLATE_RADIUS: f32 = 4.0;
    pub(super) const PLATE_MARGIN: DVec2 = DVec2::new(3.0, 0.0);

    pub fn plate(&self) -> Aabb {
        self.bounds.grown(Label::PLATE_MARGIN)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    pub viewport: Viewport,
    /// The marks from back to front, to be cut off at the edge of the viewport's frame.
    pub marks: Vec<Mark>,
    /// The labels, which are drawn on top. No two overlap.
    pub labels: Vec<Label>,
}
