//! Ways of writing a game that differ from the scene and are no mistake.

use crate::scene::{AxisOrder, Setting, Settings};
use crate::text::Named;
use crate::track::Habits;

/// Frames that a jump may be remembered for, when a game is tried with a buffer.
const USUAL_BUFFER: u32 = 8;

/// Other values for some of the scene's settings.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Convention(pub Vec<(Setting, f64)>);

impl Convention {
    /// Each that the frames suggest, the simplest first, and then all of them together.
    pub(super) fn to_try(scene: &Settings, habits: &Habits) -> Vec<Convention> {
        let mut measured = *scene;
        habits.apply_to(&mut measured);
        let other_order = if scene.axis_order == AxisOrder::XFirst { AxisOrder::YFirst } else { AxisOrder::XFirst };
        let (acceleration, friction) = (measured.acceleration, measured.friction);
        let coyote_frames = measured.coyote_frames.max(1);
        let tried = [
            Settings { axis_order: other_order, ..*scene },
            Settings { max_fall_speed: measured.max_fall_speed, ..*scene },
            Settings { acceleration, friction, ..*scene },
            Settings { jump_cut: measured.jump_cut, ..*scene },
            Settings { coyote_frames, ..*scene },
            Settings { coyote_frames: coyote_frames + 1, ..*scene },
            Settings { jump_buffer: scene.jump_buffer.max(USUAL_BUFFER), ..*scene },
            Settings { air_jumps: measured.air_jumps.max(1), ..*scene },
            Settings { air_jumps: Setting::AirJumps.most() as u32, ..*scene },
            Settings { axis_order: scene.axis_order, ..measured },
            Settings { axis_order: other_order, ..measured },
            Settings { coyote_frames: coyote_frames + 1, ..measured },
        ];
        let differences = |settings: &Settings| {
            let values = Setting::ALL.iter().map(|setting| (*setting, setting.read(settings)));
            Convention(values.filter(|(setting, value)| *value != setting.read(scene)).collect())
        };
        tried.iter().map(differences).filter(|convention| !convention.0.is_empty()).collect()
    }

    pub fn has(&self, setting: Setting) -> bool {
        self.0.iter().any(|(own, _)| *own == setting)
    }

    pub(super) fn changes_the_numbers(&self) -> bool {
        [Setting::Gravity, Setting::JumpSpeed, Setting::MoveSpeed].into_iter().any(|setting| self.has(setting))
    }

    /// Such as `axis_order = x-first and max_fall_speed = 10`.
    pub fn words(&self) -> String {
        let assignment = |(setting, value): &(Setting, f64)| format!("{} = {}", setting.name(), setting.text(*value));
        self.0.iter().map(assignment).collect::<Vec<_>>().join(" and ")
    }
}
