//! Where in the run the window is, and whether time is passing.

mod frame_rate;
mod playback;
mod steering;

pub use frame_rate::FrameRate;
pub use playback::Playback;
pub use steering::Held;

use crate::lesson::Unit;
use crate::scene::Lane;
use frame_rate::Retiming;
use steering::Steering;

/// Slower than this, in frames a second, the keys would feel dead.
const LEAST_STEERING_SPEED: u32 = 10;

/// Which code a line's number counts in: the lane, the sprite, and whether all of the code is wanted.
pub(in crate::workspace) type CodeKey = (Lane, usize, bool);

pub struct Timeline {
    /// May lie past the end of a run that a limit cut short, and is back once the run is.
    frame: u32,
    /// Which of the frame's lines has just run. `None` shows the frame complete.
    line: Option<(usize, CodeKey)>,
    unit: Unit,
    playback: Playback,
    /// Only while playing.
    steering: Option<Steering>,
    pauses_on_tunnelling: bool,
    retiming: Retiming,
}

impl Timeline {
    /// Stands for a frame's last line, however many it has.
    pub(in crate::workspace) const LAST_LINE: usize = usize::MAX;

    pub(in crate::workspace) fn new(frames: u32) -> Timeline {
        Timeline {
            frame: 0,
            line: None,
            unit: Unit::Frame,
            playback: Playback::suited_to(frames),
            steering: None,
            pauses_on_tunnelling: false,
            retiming: Retiming::default(),
        }
    }

    pub(in crate::workspace) fn frame(&self, last_frame: u32) -> u32 {
        self.frame.min(last_frame)
    }

    /// In other code the same number would be a leap into the middle, so that starts at its first line.
    pub(in crate::workspace) fn line(&self, code: CodeKey) -> Option<usize> {
        self.line.map(|(line, its_code)| if its_code == code { line } else { 0 })
    }

    pub(in crate::workspace) fn go_to(&mut self, frame: u32) {
        self.pause();
        self.frame = frame;
        self.line = None;
    }

    pub(in crate::workspace) fn go_to_line(&mut self, frame: u32, line: usize, code: CodeKey) {
        self.go_to(frame);
        self.line = Some((line, code));
    }

    pub(in crate::workspace) fn step_by(&mut self, unit: Unit) {
        self.unit = unit;
    }

    pub(in crate::workspace) fn leave_lines(&mut self) {
        self.unit = Unit::Frame;
        self.line = None;
    }

    /// This also hands the keys back from steering to stepping.
    pub(in crate::workspace) fn pause(&mut self) {
        self.playback.pause();
        self.steering = None;
    }

    pub(in crate::workspace) fn toggle_play(&mut self, last_frame: u32) {
        if self.playback.is_playing() {
            self.pause();
        } else {
            self.go_to(if self.frame >= last_frame { 0 } else { self.frame });
            self.playback.play();
        }
    }

    pub(in crate::workspace) fn set_speed(&mut self, frames_per_second: u32) {
        self.playback.set_speed(frames_per_second);
    }

    /// Plays on for this much real time.
    pub(in crate::workspace) fn tick(&mut self, seconds: f64, last_frame: u32) {
        self.frame = self.frame.saturating_add(self.playback.frames_due(seconds)).min(last_frame);
        if self.frame == last_frame {
            self.pause();
        }
    }

    pub(in crate::workspace) fn toggle_pause_on_tunnelling(&mut self) {
        self.pauses_on_tunnelling ^= true;
    }

    /// What Back and a clicker step by: whichever was used last.
    pub fn unit(&self) -> Unit {
        self.unit
    }

    pub fn playback(&self) -> &Playback {
        &self.playback
    }

    pub fn is_steering(&self) -> bool {
        self.steering.is_some()
    }

    pub fn pauses_on_tunnelling(&self) -> bool {
        self.pauses_on_tunnelling
    }
}
