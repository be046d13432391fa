//! What a game does, measured from its frames. These are described, never blamed.

use super::Track;
use crate::scene::Settings;

/// Speeds are in pixels per frame. `None` is for what the frames do not show.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Habits {
    pub gravity: Option<f64>,
    pub jump_speed: Option<f64>,
    pub move_speed: Option<f64>,
    pub max_fall_speed: Option<f64>,
    /// The move uses the velocity from before that frame's gravity.
    pub moves_before_gravity: bool,
}

impl Habits {
    /// Such as "gravity 1", "jump 14" and "moves in x, then y".
    pub fn phrases(&self) -> Vec<String> {
        Vec::new()
    }

    /// Sets what was measured, so that Framestep's loop moves as nearly like the game as it can.
    pub fn apply_to(&self, _settings: &mut Settings) {}
}

impl Track {
    pub fn habits(&self) -> Habits {
        Habits::default()
    }
}
