//! The one table of settings, behind scene files, sliders, links and `--set`.

use super::limits::Range;
use crate::text::named_enum;

/// Lengths are in pixels, and speeds in pixels per frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    pub frames: u32,
    pub dt: f64,
    pub gravity: f64,
    pub jump_speed: f64,
    pub move_speed: f64,
    pub ground_probe: f64,
    pub max_step: f64,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            frames: 120,
            dt: 1.0,
            gravity: 0.0,
            jump_speed: 14.0,
            move_speed: 4.0,
            ground_probe: 5.0,
            max_step: 8.0,
        }
    }
}

named_enum! {
    /// A number that belongs to the whole scene.
    pub enum Setting {
        Frames = "frames",
        Dt = "dt",
        Gravity = "gravity",
        JumpSpeed = "jump_speed",
        MoveSpeed = "move_speed",
        GroundProbe = "ground_probe",
        MaxStep = "max_step",
    }
}

impl Setting {
    pub(super) fn range(self) -> Range {
        match self {
            Setting::Frames => Range::RUN_LENGTH,
            Setting::Dt => Range::DT,
            Setting::Gravity | Setting::JumpSpeed | Setting::MoveSpeed => Range::SIGNED,
            Setting::GroundProbe => Range::DISTANCE,
            Setting::MaxStep => Range::SIZE,
        }
    }

    pub(super) fn read(self, settings: &Settings) -> f64 {
        match self {
            Setting::Frames => settings.frames.into(),
            Setting::Dt => settings.dt,
            Setting::Gravity => settings.gravity,
            Setting::JumpSpeed => settings.jump_speed,
            Setting::MoveSpeed => settings.move_speed,
            Setting::GroundProbe => settings.ground_probe,
            Setting::MaxStep => settings.max_step,
        }
    }

    pub(super) fn store(self, settings: &mut Settings, value: f64) {
        match self {
            Setting::Frames => settings.frames = value as u32,
            Setting::Dt => settings.dt = value,
            Setting::Gravity => settings.gravity = value,
            Setting::JumpSpeed => settings.jump_speed = value,
            Setting::MoveSpeed => settings.move_speed = value,
            Setting::GroundProbe => settings.ground_probe = value,
            Setting::MaxStep => settings.max_step = value,
        }
    }
}
