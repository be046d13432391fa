//! The settings that change how a game feels, as switches with plain names.

use super::{Setting, Settings};
use crate::base::text::named_enum;

named_enum! {
    /// A switch for one setting, or for two that go together.
    pub enum Feel {
        ShortHop = "Short hop on release",
        TopSpeed = "Top falling speed",
        LateJump = "Late jump (coyote time)",
        EarlyJump = "Early jump (buffer)",
        DoubleJump = "Double jump",
        RunUp = "Run-up and skid",
    }
}

impl Feel {
    pub fn settings(self) -> &'static [Setting] {
        match self {
            Feel::ShortHop => &[Setting::JumpCut],
            Feel::TopSpeed => &[Setting::MaxFallSpeed],
            Feel::LateJump => &[Setting::CoyoteFrames],
            Feel::EarlyJump => &[Setting::JumpBuffer],
            Feel::DoubleJump => &[Setting::AirJumps],
            Feel::RunUp => &[Setting::Acceleration, Setting::Friction],
        }
    }

    pub fn help(self) -> &'static str {
        match self {
            Feel::ShortHop => "Letting go of jump on the way up multiplies change_y by jump_cut.",
            Feel::TopSpeed => "A fall never gets faster than max_fall_speed.",
            Feel::LateJump => "A jump still works for coyote_frames frames after the last that began on a platform.",
            Feel::EarlyJump => {
                "A press in mid-air is kept for jump_buffer more frames, and jumps if there is ground by then."
            }
            Feel::DoubleJump => "A press in mid-air jumps again, up to air_jumps times before landing.",
            Feel::RunUp => "change_x grows by acceleration each frame, and shrinks by friction once the key is up.",
        }
    }

    pub fn is_on(self, settings: &Settings) -> bool {
        self.settings().iter().any(|setting| setting.is_on(settings))
    }

    /// What its settings become when it is switched on or off.
    pub fn switched(self, is_on: bool, settings: &Settings) -> Vec<(Setting, f64)> {
        let value = |setting: Setting| if is_on { usual_value(setting, settings) } else { setting.default_value() };
        self.settings().iter().map(|&setting| (setting, value(setting))).collect()
    }
}

/// A value that suits the scene's own speeds and frame rate.
fn usual_value(setting: Setting, settings: &Settings) -> f64 {
    let reaches_speed_in = |frames: f64| ((settings.move_speed.abs() / frames * 100.0).round() / 100.0).max(0.01);
    let value = match setting {
        Setting::JumpCut => 0.4,
        // Just above the speed at which a jump lands, so that only a longer fall is slowed.
        Setting::MaxFallSpeed => (settings.jump_speed.abs() * 1.15).ceil().max(1.0),
        // A tenth of a second.
        Setting::CoyoteFrames | Setting::JumpBuffer => (6.0 / settings.dt).round().max(1.0),
        Setting::AirJumps => 1.0,
        Setting::Acceleration => reaches_speed_in(8.0),
        Setting::Friction => reaches_speed_in(10.0),
        _ => setting.default_value(),
    };
    value.min(setting.most())
}
