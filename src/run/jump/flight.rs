//! The player in the air, from a take-off to the first landing.

use super::player::{HeldKeys, Player, Pose, Underfoot};
use crate::base::geometry::Aabb;
use crate::physics::{JumpKind, JumpOutcome, Status, would_cut_jump};

/// Bounds on every flight of one search.
#[derive(Clone, Copy, Debug)]
pub(super) struct FlightLimits {
    /// Where the feet may be. Nothing below it can be landed on.
    pub area: Aabb,
    /// The airtime of a full jump on level ground.
    pub airtime: u32,
    pub most_frames: u32,
    pub air_jumps: u8,
}

/// One way to leave the ground and steer.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct FlightPlan {
    /// Indices of the run-up, and of the take-off in it.
    pub run_up: usize,
    pub take_off: usize,
    /// The keys from each of these frames since the take-off. The first is for frame 0.
    pub changes: Vec<(u32, HeldKeys)>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Flight {
    pub pose: Pose,
    /// Frames since the take-off.
    pub frames: u32,
    pub air_jumps_left: u8,
}

pub(super) enum FlightStatus {
    Flying,
    Landed(Underfoot),
    /// The player fell past everything, crossed a limit, or pressed jump to no purpose.
    Lost,
}

impl Flight {
    pub fn new(take_off: Pose, limits: &FlightLimits) -> Flight {
        Flight { pose: take_off, frames: 0, air_jumps_left: limits.air_jumps }
    }

    /// The keys if nothing is changed. Jump is let go once that cannot cut it short, ready for another press.
    pub fn coasting(&self, player: &Player<'_>) -> HeldKeys {
        let would_cut = would_cut_jump(player.settings(), self.pose.body.change.y);
        HeldKeys { jump: self.pose.held.jump && would_cut, ..self.pose.held }
    }

    pub fn advance(&mut self, player: &mut Player<'_>, limits: &FlightLimits, held: HeldKeys) -> FlightStatus {
        let is_press = held.jump && !self.pose.held.jump;
        let Ok(pose) = player.step(&self.pose, held) else {
            return FlightStatus::Lost;
        };
        if is_press {
            match pose.body.jump.outcome {
                JumpOutcome::Jumped(JumpKind::Air) if self.air_jumps_left > 0 => self.air_jumps_left -= 1,
                // Any later one would be a second jump, off something that the probe found on the way.
                JumpOutcome::Jumped(JumpKind::Plain | JumpKind::Coyote) if self.frames == 0 => {}
                _ => return FlightStatus::Lost,
            }
        }
        self.pose = pose;
        self.frames += 1;
        if player.has_hit_a_floor() && pose.body.status != Status::Removed {
            match player.underfoot(&pose) {
                Ok(underfoot) if underfoot.is_empty() => {}
                Ok(underfoot) => return FlightStatus::Landed(underfoot),
                Err(_) => return FlightStatus::Lost,
            }
        }
        let is_too_low = player.feet(pose.body.center).max.y > limits.area.max.y;
        if is_too_low || self.frames >= limits.most_frames || pose.body.status != Status::Moving {
            return FlightStatus::Lost;
        }
        FlightStatus::Flying
    }

    /// Flies to the end, showing `watch` the pose after each frame. Gives what it landed on.
    pub fn follow(
        mut self,
        player: &mut Player<'_>,
        limits: &FlightLimits,
        changes: &[(u32, HeldKeys)],
        mut watch: impl FnMut(&Player<'_>, &Pose),
    ) -> Underfoot {
        loop {
            let change = changes.iter().find(|(frame, _)| *frame == self.frames);
            let held = change.map_or_else(|| self.coasting(player), |(_, held)| *held);
            let status = self.advance(player, limits, held);
            watch(player, &self.pose);
            match status {
                FlightStatus::Flying => {}
                FlightStatus::Landed(underfoot) => return underfoot,
                FlightStatus::Lost => return Underfoot::new(),
            }
        }
    }
}
