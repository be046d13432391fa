//! The stage as a display list: a few primitives, in screen points, coloured by role.

mod canvas;
mod layers;
mod layout;
mod stage;
mod thumbnail;
mod time_bars;

pub use canvas::{Scheme, Viewport, fonts};
pub use layers::guess::GuessMark;
pub use layers::handles::{arrow_tail, velocity_handle};
pub use layers::jump::JumpMarks;
pub use layers::reach::ReachMarks;
pub use layers::rulers::{grid_step, round_step};
pub use layout::{GAP, HEADER_HEIGHT, ONE_LINE_WIDTH, Pane, arrange};
pub use stage::{Layer, Layers, Stage};
pub use thumbnail::thumbnail;
pub use time_bars::{TIME_BARS_HEIGHT, time_bars};

use crate::base::geometry::{Aabb, Axis, DVec2};
use crate::run::analysis::Tone;
use crate::scene::Quantity;

/// What a colour means. Only the scheme knows what it looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    Text,
    Muted,
    Grid,
    Paper,
    /// Behind the stage.
    Sky,
    /// Where a jump can get to.
    Reach,
    Platform,
    /// The top edge of the ground.
    Grass,
    Flag,
    Eye,
    Pupil,
    Sprite,
    /// A sprite that is not the one being followed.
    OtherSprite,
    /// The outline of a sprite on another frame.
    Ghost,
    ChangeX,
    ChangeY,
    Gravity,
    Good,
    Warning,
    Bad,
    /// A student's own numbers, or guess.
    Student,
    /// Behind the cards.
    Page,
    Border,
    Control,
    /// Behind the current row or the hovered quantity.
    Lit,
}

impl Ink {
    pub fn of(quantity: Quantity) -> Ink {
        if quantity.is_position() { Ink::Text } else { Ink::along(quantity.axis()) }
    }

    pub fn of_tone(tone: Tone) -> Ink {
        match tone {
            Tone::Neutral => Ink::Muted,
            Tone::Good => Ink::Good,
            Tone::Warning => Ink::Warning,
            Tone::Bad => Ink::Bad,
        }
    }

    fn along(axis: Axis) -> Ink {
        if axis == Axis::X { Ink::ChangeX } else { Ink::ChangeY }
    }

    fn at(self, opacity: f32) -> Paint {
        Paint { ink: self, opacity }
    }

    fn pen(self, width: f32) -> Pen {
        self.at(1.0).pen(width)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paint {
    pub ink: Ink,
    pub opacity: f32,
}

impl Paint {
    fn pen(self, width: f32) -> Pen {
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
    fn dashed(self) -> Pen {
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
    /// In screen points, before a stage enlarges it for a class.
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
    /// Convex.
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

#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    pub bounds: Aabb,
    pub text: String,
    pub font: Font,
    /// In screen points.
    pub size: f32,
    pub ink: Ink,
    /// It lies on a plate of paper, which hides whatever would run through it.
    pub backed: bool,
}

impl Label {
    /// Screen points.
    pub const PLATE_RADIUS: f32 = 4.0;
    const PLATE_MARGIN: DVec2 = DVec2::new(3.0, 0.0);

    pub fn plate(&self) -> Aabb {
        self.bounds.grown(Label::PLATE_MARGIN)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    pub viewport: Viewport,
    /// Back to front, to be cut off at the edge of the viewport's frame.
    pub marks: Vec<Mark>,
    /// Drawn on top. No two overlap.
    pub labels: Vec<Label>,
}
