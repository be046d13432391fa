//! Which reading of `is_on_platform` belongs beside a frame.

use crate::physics::JumpOutcome;
use crate::run::History;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Probe {
    /// It was made from where the sprite was at the end of this frame.
    pub frame: u32,
    pub found: bool,
    /// It is the one made when the jump key went down, before the move.
    pub is_for_jump: bool,
}

impl Probe {
    /// On a frame where jump went down, the reading that decided the jump. Otherwise, from where the sprite ended.
    pub fn of_frame(run: &History, frame: u32, sprite: usize) -> Probe {
        let frame = frame.min(run.last_frame());
        let is_for_jump = frame > 0 && run.state(frame, sprite).body.jump.outcome != JumpOutcome::NotPressed;
        Probe { is_for_jump, ..Probe::after(run, frame - u32::from(is_for_jump), sprite) }
    }

    /// From where the sprite was at the end of the frame.
    pub fn after(run: &History, frame: u32, sprite: usize) -> Probe {
        Probe { frame, found: run.state(frame, sprite).on_platform, is_for_jump: false }
    }
}
