//! The scenes in presets/, built into the program.

use super::{Scene, parse};

#[derive(Debug, PartialEq)]
pub struct Preset {
    pub name: &'static str,
    text: &'static str,
}

impl Preset {
    pub fn scene(&self) -> Scene {
        Scene { caption: Some(self.name), ..parse::read_file(self.text).expect("every preset is opened by a test") }
    }

    pub(super) fn give_caption(&self, scene: &mut Scene) {
        Scene { caption: scene.caption, about: scene.about, .. } = self.scene();
    }
}

pub struct Group {
    pub title: &'static str,
    pub presets: &'static [Preset],
}

macro_rules! presets {
    ($($name:literal),+ $(,)?) => {
        &[$(Preset { name: $name, text: include_str!(concat!("../../presets/", $name, ".toml")) }),+]
    };
}

/// All the presets, in the gallery's order.
pub const GROUPS: &[Group] = &[
    Group {
        title: "Moving and jumping",
        presets: presets!["velocity", "six-frame-jump", "classroom-jump", "playground", "move-before-gravity"],
    },
    Group {
        title: "The feel of a jump",
        presets: presets![
            "gap",
            "late-jump",
            "early-jump",
            "short-hop",
            "double-jump",
            "run-up",
            "top-speed",
            "corner"
        ],
    },
    Group {
        title: "Floors, ceilings and walls",
        presets: presets!["landing", "ceiling", "wall-slide", "no-double-jump", "ground-probe"],
    },
    Group {
        title: "Tunnelling",
        presets: presets!["thin-wall", "lucky-bullet", "thin-floor", "slow-frame", "frame-rate", "paddle"],
    },
    Group { title: "Choosing a method", presets: presets!["coarse-substeps", "graze", "laser", "mask"] },
    Group {
        title: "When other things move",
        presets: presets!["ride", "one-way", "fast-lift", "crusher", "enemies", "head-on"],
    },
    Group {
        title: "Mistakes in jumping",
        presets: presets!["jump-anywhere", "keep-change-y", "sticky-ceiling", "sticky-wall"],
    },
    Group {
        title: "Mistakes in colliding",
        presets: presets![
            "both-axes-at-once",
            "first-in-list",
            "steps-rounded-down",
            "still-axis-unchecked",
            "int-rect-truncate",
            "int-rect-round",
            "sinking",
            "snagging"
        ],
    },
];

/// What a student would say of their game, and the preset that does the same. Every mistake's preset is here.
pub const SYMPTOMS: &[(&str, &str)] = &[
    ("It sticks to walls", "sticky-wall"),
    ("It hangs on ceilings", "sticky-ceiling"),
    ("It pops on top of walls", "both-axes-at-once"),
    ("It sinks into the floor", "sinking"),
    ("It catches on a level floor", "snagging"),
    ("It jumps in mid-air", "jump-anywhere"),
    ("It jumps higher than I worked out", "move-before-gravity"),
    ("It cannot get over a gap", "gap"),
    ("It ignores my jump at the edge", "late-jump"),
    ("It ignores my jump as I land", "early-jump"),
    ("Every jump is the same height", "short-hop"),
    ("It starts and stops too suddenly", "run-up"),
    ("It slips off corners", "corner"),
    ("It falls too fast", "top-speed"),
    ("It stands still, then falls through the floor", "keep-change-y"),
    ("It falls through thin floors", "thin-floor"),
    ("Bullets go through walls", "thin-wall"),
    ("It skips walls, even with sub-steps", "steps-rounded-down"),
    ("It stops at the wrong wall", "first-in-list"),
    ("It hits invisible walls", "still-axis-unchecked"),
    ("It is slower going right", "int-rect-truncate"),
    ("It is faster going right", "int-rect-round"),
    ("It breaks on a slow computer", "frame-rate"),
];

pub fn all() -> impl Iterator<Item = &'static Preset> + Clone {
    GROUPS.iter().flat_map(|group| group.presets)
}

pub fn find(name: &str) -> Option<&'static Preset> {
    all().find(|preset| preset.name.eq_ignore_ascii_case(name.trim()))
}

/// What the window shows when no scene is named.
pub fn opening() -> &'static Preset {
    find("thin-wall").expect("it is listed above")
}
