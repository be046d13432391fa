//! The collision methods, and the one table of what differs between them.

use crate::base::text::table_enum;

table_enum! {
    /// A way of finding collisions.
    pub enum Method {
        Discrete = "discrete" {
            title: "Discrete",
            short_title: "Discrete",
            shape: TestedShape::Box,
            movement: Movement::AllAtOnce,
            template: "discrete",
            approach: "checks where it lands",
            pygame_advice: |overlap_call| format!("{overlap_call} after each move."),
        }
        Substep = "substep" {
            title: "Sub-stepped",
            short_title: "Sub-stepped",
            shape: TestedShape::Box,
            movement: Movement::InSteps,
            template: "substep",
            approach: "checks in small steps",
            pygame_advice: |overlap_call| format!("{overlap_call} after each step."),
        }
        Segment = "segment" {
            title: "Segment",
            short_title: "Segment",
            shape: TestedShape::Center,
            movement: Movement::AlongPath,
            template: "segment",
            approach: "follows the centre",
            pygame_advice: |_| "Rect.clipline, from the old centre to the new.".to_owned(),
        }
        Swept = "swept" {
            title: "Swept AABB",
            short_title: "Swept",
            shape: TestedShape::Box,
            movement: Movement::AlongPath,
            template: "swept",
            approach: "sweeps the whole box",
            pygame_advice: |_| "no call does this. Export the scene for the code.".to_owned(),
        }
        Mask = "mask" {
            title: "Mask",
            short_title: "Mask",
            shape: TestedShape::Cells,
            movement: Movement::AllAtOnce,
            template: "discrete",
            approach: "checks cells where it lands",
            pygame_advice: |overlap_call| format!("{overlap_call} with collide_mask."),
        }
    }
    columns {
        pub title: &'static str,
        /// The title in a chart's legend, where room is short.
        pub short_title: &'static str,
        pub shape: TestedShape,
        pub movement: Movement,
        /// The file that holds the method's loop, under each language's `methods` in `src/code/templates`.
        pub template: &'static str,
        /// How the method goes about a frame, in a few words.
        pub approach: &'static str,
        pygame_advice: fn(&str) -> String,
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
    /// A move up to the first contact anywhere on the path.
    AlongPath,
}

impl Method {
    /// The methods that suit every scene, which are compared unless it asks for others.
    pub const MAIN: [Method; 4] = [Method::Discrete, Method::Substep, Method::Segment, Method::Swept];

    /// How to get the method in pygame. `overlap_call` names the function that finds this sprite's overlaps.
    pub fn in_pygame(self, overlap_call: &str) -> String {
        self.pygame_advice()(overlap_call)
    }

    /// Whether the method tests the whole path, not just places along it.
    pub fn follows_path(self) -> bool {
        self.movement() == Movement::AlongPath
    }

    /// Whether the method grows each platform by half the sprite, and follows the centre against that.
    pub fn grows_platforms(self) -> bool {
        self.follows_path() && self.shape() == TestedShape::Box
    }
}
