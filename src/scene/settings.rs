//! The one table of settings, behind scene files, sliders, links, `--set` and exported programs.

use super::limits::Range;
use super::{Key, Scene};
use crate::text::Named;

/// Makes [`Setting`] and [`Settings`] from rows of the form `Variant = key: type = default, SettingRow { .. };`.
macro_rules! settings {
    ($($variant:ident = $key:ident: $type:ty = $default:expr, $row:expr;)+) => {
        /// A value that belongs to the whole scene.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Setting {
            $($variant,)+
        }

        /// Lengths are in pixels, and speeds in pixels per frame.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct Settings {
            $(pub $key: $type,)+
        }

        impl Default for Settings {
            fn default() -> Settings {
                Settings { $($key: $default,)+ }
            }
        }

        /// The keys that go above a scene file's first heading.
        pub(super) const TOP_LEVEL: &[&str] = &["format", "title", "about", "game_frame", $(stringify!($key),)+];

        impl Named for Setting {
            const ALL: &'static [Setting] = &[$(Setting::$variant,)+];

            fn name(self) -> &'static str {
                match self {
                    $(Setting::$variant => stringify!($key),)+
                }
            }
        }

        impl Setting {
            fn row(self) -> SettingRow {
                match self {
                    $(Setting::$variant => $row,)+
                }
            }

            pub fn read(self, settings: &Settings) -> f64 {
                match self {
                    $(Setting::$variant => settings.$key.to_number(),)+
                }
            }

            /// `value` must be within the setting's range.
            pub(super) fn store(self, settings: &mut Settings, value: f64) {
                match self {
                    $(Setting::$variant => settings.$key = SettingValue::from_number(value),)+
                }
            }
        }
    };
}

// In the order in which files and programs list them.
settings! {
    Frames = frames: u32 = 120, SettingRow {
        range: Range::RUN_LENGTH,
        slider: SliderSpec { place: SliderPlace::AfterSprite(3), reach: 20.0, step: Some(1.0), skips_zero: true },
        color: SettingColor::Plain,
        is_constant: false,
        idle_because: |_| None,
    };
    Dt = dt: f64 = 1.0, SettingRow {
        range: Range::DT,
        slider: SliderSpec { place: SliderPlace::AfterSprite(4), reach: 4.0, step: None, skips_zero: true },
        color: SettingColor::Plain,
        is_constant: false,
        idle_because: |_| None,
    };
    Gravity = gravity: f64 = 0.0, SettingRow {
        range: Range::SIGNED,
        slider: SliderSpec { place: SliderPlace::InView(1), reach: 2.0, step: None, skips_zero: false },
        color: SettingColor::Gravity,
        is_constant: true,
        idle_because: unless_it_falls,
    };
    JumpSpeed = jump_speed: f64 = 14.0, SettingRow {
        range: Range::SIGNED,
        slider: SliderSpec { place: SliderPlace::InView(2), reach: 16.0, step: None, skips_zero: false },
        color: SettingColor::ChangeY,
        is_constant: true,
        idle_because: unless_it_jumps,
    };
    MoveSpeed = move_speed: f64 = 4.0, SettingRow {
        range: Range::SIGNED,
        slider: SliderSpec { place: SliderPlace::BeforeSprite(1), reach: 16.0, step: None, skips_zero: false },
        color: SettingColor::ChangeX,
        is_constant: true,
        idle_because: unless_it_walks,
    };
    GroundProbe = ground_probe: f64 = 5.0, SettingRow {
        range: Range::DISTANCE,
        slider: SliderSpec { place: SliderPlace::AfterSprite(2), reach: 16.0, step: None, skips_zero: false },
        color: SettingColor::Plain,
        is_constant: true,
        idle_because: |_| None,
    };
    MaxStep = max_step: f64 = 8.0, SettingRow {
        range: Range::SIZE,
        slider: SliderSpec { place: SliderPlace::AfterSprite(1), reach: 16.0, step: None, skips_zero: true },
        color: SettingColor::Plain,
        is_constant: true,
        idle_because: |_| None,
    };
}

fn unless_it_falls(scene: &Scene) -> Option<&'static str> {
    if scene.sprites.iter().any(|sprite| sprite.falls) { None } else { Some("nothing falls") }
}

fn unless_it_jumps(scene: &Scene) -> Option<&'static str> {
    if scene.presses(Key::Jump) { None } else { Some("no jump") }
}

fn unless_it_walks(scene: &Scene) -> Option<&'static str> {
    if scene.presses(Key::Left) || scene.presses(Key::Right) { None } else { Some("no walk") }
}

struct SettingRow {
    range: Range,
    slider: SliderSpec,
    color: SettingColor,
    is_constant: bool,
    idle_because: fn(&Scene) -> Option<&'static str>,
}

#[derive(Clone, Copy, Debug)]
pub struct SliderSpec {
    pub place: SliderPlace,
    /// The slider goes at least this high.
    pub reach: f64,
    /// With none, a round step of about a hundredth of the slider.
    pub step: Option<f64>,
    /// The slider starts one step above zero.
    pub skips_zero: bool,
}

/// Where a slider goes, and its rank there: always in view, or under "More" on either side of the sprite's sliders.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SliderPlace {
    InView(u8),
    BeforeSprite(u8),
    AfterSprite(u8),
}

/// The quantity whose colour a setting shares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SettingColor {
    Plain,
    Gravity,
    ChangeX,
    ChangeY,
}

/// A type that a setting can have. Sliders, links and formulas see every setting as a number.
trait SettingValue {
    fn to_number(self) -> f64;
    fn from_number(number: f64) -> Self;
}

impl SettingValue for f64 {
    fn to_number(self) -> f64 {
        self
    }

    fn from_number(number: f64) -> f64 {
        number
    }
}

impl SettingValue for u32 {
    fn to_number(self) -> f64 {
        self.into()
    }

    fn from_number(number: f64) -> u32 {
        number as u32
    }
}

impl Setting {
    pub(super) fn range(self) -> Range {
        self.row().range
    }

    pub fn slider(self) -> SliderSpec {
        self.row().slider
    }

    pub fn color(self) -> SettingColor {
        self.row().color
    }

    /// Whether an exported program declares it among its constants, under its own name.
    pub fn is_constant(self) -> bool {
        self.row().is_constant
    }

    /// Why changing it will change nothing in this scene.
    pub fn idle_because(self, scene: &Scene) -> Option<&'static str> {
        (self.row().idle_because)(scene)
    }
}
