//! How a scene asks to be shown. None of this changes a run.

use super::{Lane, Method, Param};
use crate::base::geometry::{Aabb, Axis, DVec2};
use crate::base::text::named_enum;

named_enum! {
    pub enum Screen {
        Step = "step",
        Compare = "compare",
        Jump = "jump",
        SafeSpeeds = "map",
    }
}

impl Screen {
    /// Whether the screen shows only the focused lane.
    pub fn has_one_lane(self) -> bool {
        matches!(self, Screen::Step | Screen::Jump)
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

#[derive(Clone, Debug, PartialEq)]
pub struct SceneView {
    pub screen: Screen,
    pub lanes: Vec<Lane>,
    /// The sliders to show first.
    pub controls: Vec<Param>,
    pub plot: Option<Quantity>,
    /// The part of the world to frame.
    pub area: Option<Aabb>,
    /// A part of the world to show enlarged beside the rest.
    pub magnify: Option<Aabb>,
    /// The size of the game's window, whose corner is the origin.
    pub window: Option<DVec2>,
    /// The box that the player is to reach. It stops nothing.
    pub goal: Option<Aabb>,
    /// On the Step screen, show the code rather than the plot and table.
    pub code: bool,
    /// Draw arrows four times as long as the moves they stand for.
    pub long_arrows: bool,
    /// Draw what each method tested.
    pub tests: bool,
    /// Draw the `is_on_platform` probe.
    pub probe: bool,
}

impl SceneView {
    pub fn window_bounds(&self) -> Option<Aabb> {
        self.window.map(|size| Aabb::from_corner(DVec2::ZERO, size))
    }
}

impl Default for SceneView {
    fn default() -> SceneView {
        SceneView {
            screen: Screen::Compare,
            lanes: Method::MAIN.map(Lane::new).to_vec(),
            controls: Vec::new(),
            plot: None,
            area: None,
            magnify: None,
            window: None,
            goal: None,
            code: true,
            long_arrows: false,
            tests: true,
            probe: false,
        }
    }
}
