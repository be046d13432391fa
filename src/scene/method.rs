//! The collision methods, and the one table of what differs between them.

use crate::base::text::named_enum;

named_enum! {
    /// A way of finding collisions.
    pub enum Method {
        Discrete = "discrete",
        Substep = "substep",
        Segment = "segment",
        Swept = "swept",
        Mask = "mask",
    }
}

/// What a method takes a sprite to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TestedShape {
    Box,
    Center,
    /// The solid cells of its mask, or its box if it has no mask.
    Cells,
}

/// How a method gets a sprite through one frame's move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Movement {
    /// The whole move, and then a test for overlaps.
    AllAtOnce,
    /// Equal sub-steps, each followed by a test for overlaps.
    InSteps,
    /// Up to the first contact anywhere on the path.
    AlongPath,
}

struct MethodRow {
    title: &'static str,
    short_title: &'static str,
    shape: TestedShape,
    movement: Movement,
    template: &'static str,
    approach: &'static str,
    in_pygame: fn(&str) -> String,
}

impl Method {
    /// The methods that suit every scene, which are compared unless it asks for others.
    pub const MAIN: [Method; 4] = [Method::Discrete, Method::Substep, Method::Segment, Method::Swept];

    fn row(self) -> &'static MethodRow {
        match self {
            Method::Discrete => &MethodRow {
                title: "Discrete",
                short_title: "Discrete",
                shape: TestedShape::Box,
                movement: Movement::AllAtOnce,
                template: "discrete",
                approach: "checks where it lands",
                in_pygame: |overlap_call| format!("{overlap_call} after each move."),
            },
            Method::Substep => &MethodRow {
                title: "Sub-stepped",
                short_title: "Sub-stepped",
                shape: TestedShape::Box,
                movement: Movement::InSteps,
                template: "substep",
                approach: "checks in small steps",
                in_pygame: |overlap_call| format!("{overlap_call} after each step."),
            },
            Method::Segment => &MethodRow {
                title: "Segment",
                short_title: "Segment",
                shape: TestedShape::Center,
                movement: Movement::AlongPath,
                template: "segment",
                approach: "follows the centre",
                in_pygame: |_| "Rect.clipline, from the old centre to the new.".to_owned(),
            },
            Method::Swept => &MethodRow {
                title: "Swept AABB",
                short_title: "Swept",
                shape: TestedShape::Box,
                movement: Movement::AlongPath,
                template: "swept",
                approach: "sweeps the whole box",
                in_pygame: |_| "no call does this. Export the scene for the code.".to_owned(),
            },
            Method::Mask => &MethodRow {
                title: "Mask",
                short_title: "Mask",
                shape: TestedShape::Cells,
                movement: Movement::AllAtOnce,
                template: "discrete",
                approach: "checks cells where it lands",
                in_pygame: |overlap_call| format!("{overlap_call} with collide_mask."),
            },
        }
    }

    pub fn title(self) -> &'static str {
        self.row().title
    }

    /// The title in a chart's legend, where room is short.
    pub fn short_title(self) -> &'static str {
        self.row().short_title
    }

    pub fn shape(self) -> TestedShape {
        self.row().shape
    }

    pub fn movement(self) -> Movement {
        self.row().movement
    }

    /// The name of the file that holds its loop, under each language's `methods` in `src/code/templates`.
    pub fn template(self) -> &'static str {
        self.row().template
    }

    /// How it goes about a frame, in a few words.
    pub fn approach(self) -> &'static str {
        self.row().approach
    }

    /// How to get it in pygame. `overlap_call` names the function that finds this sprite's overlaps.
    pub fn in_pygame(self, overlap_call: &str) -> String {
        (self.row().in_pygame)(overlap_call)
    }

    /// Whether it tests the whole path, not just places along it.
    pub fn follows_path(self) -> bool {
        self.movement() == Movement::AlongPath
    }

    /// Whether it grows each platform by half the sprite, and follows the centre against that.
    pub fn grows_platforms(self) -> bool {
        self.follows_path() && self.shape() == TestedShape::Box
    }
}
