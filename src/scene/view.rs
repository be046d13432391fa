//! How a scene asks to be shown. None of this changes a run.

use super::{Method, Param};
use crate::geometry::{Aabb, Axis};
use crate::text::named_enum;

named_enum! {
    pub enum Screen {
        Step = "step",
        Compare = "compare",
    }
}

named_enum! {
    /// A number that changes from frame to frame.
    pub enum Quantity {
        CenterX = "center_x",
        CenterY = "center_y",
        ChangeX = "change_x",
        ChangeY = "change_y",
    }
}

impl Quantity {
    pub fn axis(self) -> Axis {
        match self {
            Quantity::CenterX | Quantity::ChangeX => Axis::X,
            Quantity::CenterY | Quantity::ChangeY => Axis::Y,
        }
    }

    pub fn is_position(self) -> bool {
        matches!(self, Quantity::CenterX | Quantity::CenterY)
    }
}

/// One way of running a scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lane {
    pub method: Method,
}

impl Lane {
    /// How many lanes fit the Compare screen.
    pub const FEWEST: usize = 2;
    pub const MOST: usize = 4;

    pub fn new(method: Method) -> Lane {
        Lane { method }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct View {
    pub screen: Screen,
    pub lanes: Vec<Lane>,
    /// The sliders to show first.
    pub controls: Vec<Param>,
    pub plot: Option<Quantity>,
    /// The part of the world to frame.
    pub area: Option<Aabb>,
    /// A part of the world to show enlarged beside the rest.
    pub magnify: Option<Aabb>,
    /// Draw arrows four times as long as the moves they stand for.
    pub long_arrows: bool,
    /// Draw what each method tested.
    pub tests: bool,
    /// Draw the `is_on_platform` probe.
    pub probe: bool,
}

impl Default for View {
    fn default() -> View {
        View {
            screen: Screen::Compare,
            lanes: Method::MAIN.map(Lane::new).to_vec(),
            controls: Vec::new(),
            plot: None,
            area: None,
            magnify: None,
            long_arrows: false,
            tests: true,
            probe: false,
        }
    }
}
