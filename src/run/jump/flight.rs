//! The player in the air, from a take-off to the first landing.

use super::pilot::{HeldKeys, Pilot, Pose, Underfoot};
use crate::base::geometry::Aabb;
use crate::physics::{JumpKind, JumpOutcome, Status, would_cut_jump};

/// Bounds on every flight of one search.
#[derive(Clone, Copy, Debug)]
pub(super) struct Airspace {
    /// Where the feet may be. Nothing below it can be landed on.
    pub area: Aabb,
    /// Of a full jump on level ground.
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
    /// Since the take-off.
    pub frames: u32,
    pub air_jumps_left: u8,
}

pub(super) enum FlightStatus {
    Flying,
    Landed(Underfoot),
    /// It fell past everything, crossed a limit, or pressed jump to no purpose.
    Lost,
}

impl Flight {
    pub fn new(take_off: Pose, airspace: &Airspace) -> Flight {
        Flight { pose: take_off, frames: 0, air_jumps_left: airspace.air_jumps }
    }

    /// The keys if nothing is changed. Jump is let go once that cannot cut it short, ready for another press.
    pub fn coasting(&self, pilot: &Pilot<'_>) -> HeldKeys {
        let would_cut = would_cut_jump(pilot.settings(), self.pose.body.change.y);
        HeldKeys { jump: self.pose.held.jump && would_cut, ..self.pose.held }
    }

    pub fn advance(&mut self, pilot: &mut Pilot<'_>, airspace: &Airspace, held: HeldKeys) -> FlightStatus {
        let is_press = held.jump && !self.pose.held.jump;
        let Ok(pose) = pilot.step(&self.pose, held) else {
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
        if pilot.has_hit_a_floor() && pose.body.status != Status::Removed {
            match pilot.underfoot(&pose) {
                Ok(underfoot) if underfoot.is_empty() => {}
                Ok(underfoot) => return FlightStatus::Landed(underfoot),
                Err(_) => return FlightStatus::Lost,
            }
        }
        let is_too_low = pilot.feet(pose.body.center).max.y > airspace.area.max.y;
        if is_too_low || self.frames >= airspace.most_frames || pose.body.status != Status::Moving {
            return FlightStatus::Lost;
        }
        FlightStatus::Flying
    }

    /// Flies to the end, showing `watch` the pose after each frame. Gives what it landed on.
    pub fn follow(
        mut self,
        pilot: &mut Pilot<'_>,
        airspace: &Airspace,
        changes: &[(u32, HeldKeys)],
        mut watch: impl FnMut(&Pilot<'_>, &Pose),
    ) -> Underfoot {
        loop {
            let change = changes.iter().find(|(frame, _)| *frame == self.frames);
            let held = change.map_or_else(|| self.coasting(pilot), |(_, held)| *held);
            let status = self.advance(pilot, airspace, held);
            watch(pilot, &self.pose);
            match status {
                FlightStatus::Flying => {}
                FlightStatus::Landed(underfoot) => return underfoot,
                FlightStatus::Lost => return Underfoot::new(),
            }
        }
    }
}
