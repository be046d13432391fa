//! The one table of settings, behind scene files, sliders, Feel switches, links, `--set` and exported programs.

mod row;

pub use row::{SettingColor, SliderPlace};

use super::limits::Range;
use super::{Key, Scene};
use crate::base::geometry::Axis;
use crate::base::text::{Named, table_enum};
use row::{SettingRow, SettingValue, SliderSpec, Switch, settings};

// In the order in which files and programs list them.
settings! {
    Frames = frames: u32 = 120, SettingRow {
        range: Some(Range::RUN_LENGTH),
        slider: SliderSpec { place: SliderPlace::AfterSprite(3), reach: 20.0, step: Some(1.0), skips_zero: true },
        is_constant: false,
        ..SettingRow::USUAL
    };
    Dt = dt: f64 = 1.0, SettingRow {
        range: Some(Range::DT),
        slider: SliderSpec { place: SliderPlace::AfterSprite(4), reach: 4.0, step: None, skips_zero: true },
        is_constant: false,
        ..SettingRow::USUAL
    };
    Gravity = gravity: f64 = 0.0, SettingRow {
        range: Some(Range::SIGNED),
        slider: SliderSpec { place: SliderPlace::InView(1), reach: 2.0, step: None, skips_zero: false },
        color: SettingColor::Gravity,
        idle_because: unless_it_falls,
        ..SettingRow::USUAL
    };
    JumpSpeed = jump_speed: f64 = 14.0, SettingRow {
        range: Some(Range::SIGNED),
        slider: SliderSpec { place: SliderPlace::InView(2), reach: 16.0, step: None, skips_zero: false },
        color: SettingColor::ChangeY,
        idle_because: unless_it_jumps,
        ..SettingRow::USUAL
    };
    MoveSpeed = move_speed: f64 = 4.0, SettingRow {
        range: Some(Range::SIGNED),
        slider: SliderSpec { place: SliderPlace::BeforeSprite(1), reach: 16.0, step: None, skips_zero: false },
        color: SettingColor::ChangeX,
        idle_because: unless_it_walks,
        ..SettingRow::USUAL
    };
    GroundProbe = ground_probe: f64 = 5.0, SettingRow {
        range: Some(Range::DISTANCE),
        slider: SliderSpec { place: SliderPlace::AfterSprite(2), reach: 16.0, step: None, skips_zero: false },
        ..SettingRow::USUAL
    };
    MaxStep = max_step: f64 = 8.0, SettingRow {
        range: Some(Range::SIZE),
        slider: SliderSpec { place: SliderPlace::AfterSprite(1), reach: 16.0, step: None, skips_zero: true },
        ..SettingRow::USUAL
    };
    AxisOrder = axis_order: AxisOrder = AxisOrder::YFirst, SettingRow {
        is_constant: false,
        ..SettingRow::USUAL
    };
    MaxFallSpeed = max_fall_speed: Option<f64> = None, SettingRow {
        range: Some(Range::DISTANCE),
        slider: SliderSpec { place: SliderPlace::WhileOn, reach: 40.0, step: Some(1.0), skips_zero: true },
        color: SettingColor::ChangeY,
        idle_because: unless_it_falls,
        switch: Some(Switch {
            phrase: "a top speed",
            // Just above the speed at which a jump lands, so that only a longer fall is slowed.
            usual: |settings| (settings.jump_speed.abs() * 1.15).ceil().max(1.0),
            reach: |settings| settings.jump_speed.abs() * 2.0,
        }),
        ..SettingRow::USUAL
    };
    Acceleration = acceleration: Option<f64> = None, SettingRow {
        range: Some(Range::DISTANCE),
        slider: SliderSpec { place: SliderPlace::WhileOn, reach: 2.0, step: None, skips_zero: true },
        color: SettingColor::ChangeX,
        idle_because: unless_it_walks,
        switch: Some(Switch {
            phrase: "a run-up",
            usual: |settings| reaches_speed_in(8.0, settings),
            reach: half_the_speed,
        }),
        ..SettingRow::USUAL
    };
    Friction = friction: Option<f64> = None, SettingRow {
        range: Some(Range::DISTANCE),
        slider: SliderSpec { place: SliderPlace::WhileOn, reach: 2.0, step: None, skips_zero: false },
        color: SettingColor::ChangeX,
        idle_because: unless_it_walks,
        switch: Some(Switch {
            phrase: "a skid",
            usual: |settings| reaches_speed_in(10.0, settings),
            reach: half_the_speed,
        }),
        ..SettingRow::USUAL
    };
    JumpCut = jump_cut: f64 = 1.0, SettingRow {
        range: Some(Range::SHARE),
        slider: SliderSpec { place: SliderPlace::WhileOn, reach: 1.0, step: Some(0.05), skips_zero: false },
        color: SettingColor::ChangeY,
        idle_because: unless_it_jumps,
        switch: Some(Switch { phrase: "a short hop", usual: |_| 0.4, reach: |_| 1.0 }),
        ..SettingRow::USUAL
    };
    CoyoteFrames = coyote_frames: u32 = 0, SettingRow {
        range: Some(Range::ALLOWANCE),
        slider: SliderSpec { place: SliderPlace::WhileOn, reach: 12.0, step: Some(1.0), skips_zero: false },
        idle_because: unless_it_jumps,
        switch: Some(Switch { phrase: "coyote time", usual: tenth_of_a_second, reach: fifth_of_a_second }),
        counts_frames: true,
        ..SettingRow::USUAL
    };
    JumpBuffer = jump_buffer: u32 = 0, SettingRow {
        range: Some(Range::ALLOWANCE),
        slider: SliderSpec { place: SliderPlace::WhileOn, reach: 12.0, step: Some(1.0), skips_zero: false },
        idle_because: unless_it_jumps,
        switch: Some(Switch { phrase: "a jump buffer", usual: tenth_of_a_second, reach: fifth_of_a_second }),
        counts_frames: true,
        ..SettingRow::USUAL
    };
    AirJumps = air_jumps: u32 = 0, SettingRow {
        range: Some(Range::ALLOWANCE),
        slider: SliderSpec { place: SliderPlace::WhileOn, reach: 3.0, step: Some(1.0), skips_zero: false },
        idle_because: unless_it_jumps,
        switch: Some(Switch { phrase: "a double jump", usual: |_| 1.0, reach: |_| 3.0 }),
        ..SettingRow::USUAL
    };
    Tile = tile: f64 = 50.0, SettingRow {
        range: Some(Range::SIZE),
        slider: SliderSpec { place: SliderPlace::Nowhere, reach: 100.0, step: Some(1.0), skips_zero: true },
        is_constant: false,
        ..SettingRow::USUAL
    };
}

table_enum! {
    /// A switch in the window, for one setting or for two that go together.
    pub enum Feel {
        ShortHop = "Short hop on release" {
            settings: &[Setting::JumpCut],
            help: "Letting go of jump on the way up multiplies change_y by jump_cut.",
        }
        TopSpeed = "Top falling speed" {
            settings: &[Setting::MaxFallSpeed],
            help: "A fall never gets faster than max_fall_speed.",
        }
        LateJump = "Late jump (coyote time)" {
            settings: &[Setting::CoyoteFrames],
            help: "A jump still works for coyote_frames frames after the last that began on a platform.",
        }
        EarlyJump = "Early jump (buffer)" {
            settings: &[Setting::JumpBuffer],
            help: "A press in mid-air is kept for jump_buffer more frames, and jumps if there is ground by then.",
        }
        DoubleJump = "Double jump" {
            settings: &[Setting::AirJumps],
            help: "A press in mid-air jumps again, up to air_jumps times before landing.",
        }
        RunUp = "Run-up and skid" {
            settings: &[Setting::Acceleration, Setting::Friction],
            help: "change_x grows by acceleration each frame, and shrinks by friction once the key is up.",
        }
    }
    columns {
        pub settings: &'static [Setting],
        pub help: &'static str,
    }
}

impl Feel {
    pub fn is_on(self, settings: &Settings) -> bool {
        self.settings().iter().any(|setting| setting.is_on(settings))
    }

    /// The values that the switch gives its settings when it is turned on or off.
    pub fn switched(self, is_on: bool, settings: &Settings) -> Vec<(Setting, f64)> {
        let value = |setting: Setting| if is_on { setting.usual_value(settings) } else { setting.default_value() };
        self.settings().iter().map(|&setting| (setting, value(setting))).collect()
    }
}

/// Which pass `discrete`, `mask` and each sub-step make first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AxisOrder {
    YFirst,
    XFirst,
}

impl AxisOrder {
    pub fn first(self) -> Axis {
        match self {
            AxisOrder::YFirst => Axis::Y,
            AxisOrder::XFirst => Axis::X,
        }
    }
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

/// The change in speed per frame that reaches `move_speed` in this many frames, to two places.
fn reaches_speed_in(frames: f64, settings: &Settings) -> f64 {
    ((settings.move_speed.abs() / frames * 100.0).round() / 100.0).max(0.01)
}

fn half_the_speed(settings: &Settings) -> f64 {
    settings.move_speed.abs() / 2.0
}

fn tenth_of_a_second(settings: &Settings) -> f64 {
    (6.0 / settings.dt).round().max(1.0)
}

fn fifth_of_a_second(settings: &Settings) -> f64 {
    12.0 / settings.dt
}
