//! Playing live: turns real time and the keys that are down into frames.

use super::{LEAST_STEERING_SPEED, Timeline};
use crate::base::text::Named;
use crate::scene::Key;

/// Seconds. After a stall, such as a hidden window, the game must not run on unseen.
const LONGEST_TICK: f64 = 0.25;

/// By [`Key`].
pub type Held = [bool; 3];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Steering {
    held: Held,
    /// Pressed since the last frame, so that a quick tap between two frames still counts.
    tapped: Held,
}

impl Timeline {
    pub(in crate::workspace) fn start_steering(&mut self) {
        self.steering = Some(Steering::default());
        self.playback.set_speed(self.playback.frames_per_second().max(LEAST_STEERING_SPEED));
        self.playback.play();
    }

    pub(in crate::workspace) fn hold(&mut self, held: Held, tapped: Held) {
        if let Some(steering) = &mut self.steering {
            steering.held = held;
            steering.tapped = std::array::from_fn(|key| steering.tapped[key] || tapped[key]);
        }
    }

    /// How many frames to steer in this much real time.
    pub(in crate::workspace) fn frames_to_steer(&mut self, seconds: f64) -> u32 {
        self.playback.frames_due(seconds.min(LONGEST_TICK))
    }

    /// Moves on to a new frame, and returns the keys that are down on it. `None` if steering has stopped.
    pub(in crate::workspace) fn steer_frame(&mut self) -> Option<Vec<Key>> {
        let steering = self.steering.as_mut()?;
        let tapped = std::mem::take(&mut steering.tapped);
        self.frame += 1;
        Some(Key::ALL.iter().copied().filter(|key| steering.held[*key as usize] || tapped[*key as usize]).collect())
    }
}
