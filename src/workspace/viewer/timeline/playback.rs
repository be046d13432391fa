//! Turns real time into whole frames, so the pace is the same on any display.

use crate::run::jump::FRAMES_PER_SECOND;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Playback {
    frames_per_second: u32,
    /// While playing, the share of the next frame already waited for.
    waited: Option<f64>,
}

impl Playback {
    /// In frames per second.
    pub const SPEEDS: [u32; 7] = [1, 2, 5, 10, 15, 30, 60];

    /// The frames per second of a game with this `dt`, up to those of a fast display.
    pub fn game_speed(dt: f64) -> u32 {
        const MOST: f64 = 240.0;
        (FRAMES_PER_SECOND / dt).round().clamp(1.0, MOST) as u32
    }

    /// The fastest speed at which the run still lasts two seconds.
    pub(super) fn suited_to(frames: u32) -> Playback {
        let speed = Playback::SPEEDS.into_iter().rfind(|speed| speed * 2 <= frames);
        Playback { frames_per_second: speed.unwrap_or(1), waited: None }
    }

    pub fn frames_per_second(&self) -> u32 {
        self.frames_per_second
    }

    pub fn is_playing(&self) -> bool {
        self.waited.is_some()
    }

    /// `None` while paused.
    pub fn seconds_to_next_frame(&self) -> Option<f64> {
        self.waited.map(|waited| (1.0 - waited) / f64::from(self.frames_per_second))
    }

    pub(super) fn set_speed(&mut self, frames_per_second: u32) {
        self.frames_per_second = frames_per_second.max(1);
    }

    pub(super) fn play(&mut self) {
        self.waited = Some(0.0);
    }

    pub(super) fn pause(&mut self) {
        self.waited = None;
    }

    pub(super) fn frames_due(&mut self, seconds: f64) -> u32 {
        let Some(waited) = &mut self.waited else {
            return 0;
        };
        *waited += seconds.max(0.0) * f64::from(self.frames_per_second);
        // Sixty sixtieths must make one, whichever way their sum was rounded.
        let due = (*waited + 1e-6).floor();
        *waited -= due;
        due as u32
    }
}
