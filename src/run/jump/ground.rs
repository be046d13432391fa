//! The surface that the player stands on, and the run-ups along it.

use std::collections::BTreeSet;

use super::measure::NoArc;
use super::player::{HeldKeys, Player, Pose, Underfoot};
use crate::base::Problem;
use crate::base::geometry::{DVec2, TOLERANCE, tidy};
use crate::physics::{Limit, Platforms, Status, frames_to_full_speed};
use crate::scene::Settings;

/// Why there is nothing to search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoReach {
    NoPlayer,
    NoGround,
    Unmeasured(NoArc),
}

impl NoReach {
    pub fn problem(self) -> Problem {
        match self {
            NoReach::NoPlayer => Problem::new("no sprite follows the keys", "Give one `player = true`."),
            NoReach::NoGround => Problem::new("the player has nothing to stand on", "Put a platform under it."),
            NoReach::Unmeasured(reason) => reason.problem(),
        }
    }
}

impl From<Limit> for NoReach {
    fn from(limit: Limit) -> NoReach {
        match limit {
            Limit::Coordinate { .. } => NoReach::NoGround,
            Limit::SubSteps { .. } | Limit::Work => NoReach::Unmeasured(NoArc::TooLarge),
        }
    }
}

/// What the player does before a run-up: it waits, or runs the other way.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct LeadIn {
    pub arrow: i8,
    pub frames: u32,
}

/// After its lead-in, the player holds one arrow.
#[derive(Clone, Debug)]
pub(super) struct RunUp {
    pub arrow: i8,
    pub lead_in: LeadIn,
    /// The centre before the lead-in.
    pub start: DVec2,
    /// Each pose from which the next frame may jump. The first is at the end of the lead-in.
    pub take_offs: Vec<Pose>,
    /// How many of those are on the ground. The rest are past its edge.
    pub standing: usize,
    /// The ground goes on past the last take-off.
    pub is_cut_short: bool,
    /// Each platform underfoot, with the index of that take-off.
    pub walked: Vec<(usize, u32)>,
}

pub(super) struct Ground {
    /// The centre of the player as it stands at frame 0.
    pub home: DVec2,
    /// The platforms under the player there.
    pub home_platforms: Underfoot,
    /// Every platform that the player can walk onto.
    pub platforms: BTreeSet<u32>,
    /// Pixels that the player runs in a frame.
    pub stride: f64,
    /// The first two go left and right with no wait.
    pub run_ups: Vec<RunUp>,
}

impl Ground {
    /// How far the ground is searched on either side of the player, in frames of running.
    pub const SPAN: u32 = 240;
    /// Past the edge, this many frames of coyote time are tried at most.
    const MOST_LATE_FRAMES: u32 = 120;

    /// Lets the player drop from `from`, and runs both ways from where it lands.
    pub fn find(player: &mut Player<'_>, from: DVec2) -> Result<Ground, NoReach> {
        let (home, home_platforms) = settle(player, from)?;
        let mut ground = Ground::new(player, home, home_platforms);
        let (settings, stride) = (player.settings(), ground.stride);
        let frames = Ground::SPAN + frames_to_full_speed(settings);
        let [left, right] = arrows(settings).map(|arrow| ground.run(player, home, 0, arrow, frames));
        let outwards = [left?, right?];
        for (way, outward, back) in [(-1.0, &outwards[0], &outwards[1]), (1.0, &outwards[1], &outwards[0])] {
            // Whole strides back, so that the take-offs are those that the keys give from home.
            let room = (back.last_standing().x - home.x).abs();
            let strides = if stride > 0.0 { ((room + TOLERANCE) / stride).floor() } else { 0.0 };
            let start = home.with_x(tidy(home.x - way * strides * stride));
            let whole = ground.run(player, start, 0, outward.arrow, frames + strides as u32)?;
            let passes_home = (whole.last_standing().x - home.x) * way >= -TOLERANCE && whole.standing > 0;
            ground.run_ups.push(if passes_home { whole } else { outward.clone() });
        }
        for wait in waits(player) {
            for index in 0..2 {
                let RunUp { start, arrow, standing, .. } = ground.run_ups[index];
                let later = ground.run(player, start, wait, arrow, standing as u32)?;
                ground.run_ups.push(later);
            }
        }
        if settings.acceleration.is_some() {
            ground.add_standing_starts(player)?;
        }
        Ok(ground)
    }

    fn new(player: &Player<'_>, home: DVec2, home_platforms: Underfoot) -> Ground {
        let stride = tidy(player.settings().move_speed.abs() * player.settings().dt);
        let platforms = home_platforms.iter().copied().collect();
        Ground { home, home_platforms, platforms, stride, run_ups: Vec::new() }
    }

    /// The ground of a player in the middle of a run, with one run-up for each arrow. All of them start from its pose.
    pub fn around(player: &mut Player<'_>, pose: Pose, arrows: &[i8]) -> Result<Ground, Limit> {
        let mut ground = Ground::new(player, pose.body.center, player.underfoot(&pose)?);
        for &arrow in arrows {
            let run_up = ground.trace(player, pose, LeadIn::default(), arrow, Ground::SPAN)?;
            ground.run_ups.push(run_up);
        }
        Ok(ground)
    }

    /// Adds run-ups from that pose that first wait for a moving platform, or go back to get up speed.
    pub fn add_lead_ins(&mut self, player: &mut Player<'_>, pose: Pose) -> Result<(), Limit> {
        let to_full_speed = frames_to_full_speed(player.settings()) as usize;
        for index in 0..self.run_ups.len() {
            let RunUp { arrow, standing, .. } = self.run_ups[index];
            for frames in waits(player) {
                self.run_ups.push(self.trace(player, pose, LeadIn { arrow: 0, frames }, arrow, Ground::SPAN)?);
            }
            // It turns as late as it can without skidding off.
            let skids = [0, 1, 2, 4, 8].map(|quarters| quarters * to_full_speed / 4);
            let needs_room = player.settings().acceleration.is_some();
            for skid in skids.into_iter().filter(|skid| needs_room && *skid < standing) {
                let lead_in = LeadIn { arrow, frames: (standing - 1 - skid) as u32 };
                let back = self.trace(player, pose, lead_in, -arrow, Ground::SPAN + lead_in.frames)?;
                let end = back.take_offs[..back.standing].last();
                if end.is_some_and(|end| end.body.change.x * player.settings().move_speed * f64::from(arrow) < 0.0) {
                    self.run_ups.push(back);
                    break;
                }
            }
        }
        Ok(())
    }

    /// A player who is slow to turn cannot jump straight up out of a run.
    fn add_standing_starts(&mut self, player: &mut Player<'_>) -> Result<(), Limit> {
        const FRAMES_APART: usize = 8;
        let RunUp { arrow, take_offs, standing, .. } = self.run_ups[1].clone();
        for pose in take_offs[..standing].iter().step_by(FRAMES_APART) {
            let standing_start = self.run(player, self.home.with_x(pose.body.center.x), 0, arrow, 0)?;
            self.run_ups.push(standing_start);
        }
        Ok(())
    }

    /// A run-up from rest, noting what it walks onto.
    fn run(
        &mut self,
        player: &mut Player<'_>,
        start: DVec2,
        wait: u32,
        arrow: i8,
        frames: u32,
    ) -> Result<RunUp, Limit> {
        let run_up = self.trace(player, Pose::at_rest(start), LeadIn { arrow: 0, frames: wait }, arrow, frames)?;
        self.platforms.extend(run_up.walked.iter().map(|(_, platform)| platform));
        Ok(run_up)
    }

    /// Runs until a wall, the edge or the end of `frames`.
    pub fn trace(
        &self,
        player: &mut Player<'_>,
        mut pose: Pose,
        lead_in: LeadIn,
        arrow: i8,
        frames: u32,
    ) -> Result<RunUp, Limit> {
        let (start, take_offs, walked) = (pose.body.center, Vec::new(), Vec::new());
        let mut run_up = RunUp { arrow, lead_in, start, take_offs, standing: 0, is_cut_short: false, walked };
        for _ in 0..lead_in.frames {
            pose = player.step(&pose, HeldKeys { arrow: lead_in.arrow, jump: false })?;
        }
        let held = HeldKeys { arrow, jump: false };
        loop {
            let underfoot = player.underfoot(&pose)?;
            if !self.includes(&pose, &underfoot) {
                break;
            }
            run_up.walked.extend(underfoot.iter().map(|platform| (run_up.standing, *platform)));
            run_up.take_offs.push(pose);
            run_up.standing += 1;
            let next = player.step(&pose, held)?;
            let is_stuck = next.body.center.x == pose.body.center.x && next.body.change.x == pose.body.change.x;
            let is_at_a_wall =
                next.body.center.x == pose.body.center.x && player.hits().any(|hit| hit.normal().x != 0.0);
            if is_stuck || is_at_a_wall || next.body.status != Status::Moving {
                return Ok(run_up);
            }
            if run_up.standing > frames as usize {
                // A player that a moving platform keeps pushing back has come to the end of its ground.
                let from_start = |pose: &Pose| (pose.body.center.x - start.x).abs();
                let is_cut_short = run_up.take_offs.iter().all(|earlier| from_start(earlier) < from_start(&next));
                return Ok(RunUp { is_cut_short, ..run_up });
            }
            pose = next;
        }
        // The first pose past the edge is kept even with no coyote time, as the start of a drop.
        for _ in 0..player.settings().coyote_frames.clamp(1, Ground::MOST_LATE_FRAMES) {
            run_up.take_offs.push(pose);
            pose = player.step(&pose, held)?;
            if player.has_hit_a_floor() {
                break;
            }
        }
        Ok(run_up)
    }

    /// Whether the player still stands level with home, or on the platform that carries it.
    fn includes(&self, pose: &Pose, underfoot: &Underfoot) -> bool {
        let is_level = (pose.body.center.y - self.home.y).abs() <= TOLERANCE;
        underfoot.iter().any(|platform| is_level || self.home_platforms.contains(platform))
    }
}

impl RunUp {
    /// The keys of each frame, from the start to this take-off.
    pub fn keys_to(&self, take_off: usize) -> Vec<HeldKeys> {
        let mut keys = vec![HeldKeys { arrow: self.lead_in.arrow, jump: false }; self.lead_in.frames as usize];
        keys.extend(self.take_offs[1..=take_off].iter().map(|pose| pose.held));
        keys
    }

    pub fn last_standing(&self) -> DVec2 {
        self.take_offs[..self.standing].last().map_or(self.start, |pose| pose.body.center)
    }
}

/// The arrows that go left and right.
pub(super) fn arrows(settings: &Settings) -> [i8; 2] {
    if settings.move_speed < 0.0 { [1, -1] } else { [-1, 1] }
}

/// Where the player stands once it has dropped straight down, taken back to frame 0 if that platform moves.
fn settle(player: &mut Player<'_>, from: DVec2) -> Result<(DVec2, Underfoot), NoReach> {
    const MOST_FRAMES: u32 = 3600;
    let mut pose = Pose::at_rest(from);
    for _ in 0..MOST_FRAMES {
        let underfoot = player.underfoot(&pose)?;
        if let Some(&platform) = underfoot.first() {
            let corner_at = |frame| Platforms::new(player.world, frame).bounds(platform, 1.0).min;
            return Ok(((pose.body.center - (corner_at(pose.frame) - corner_at(0))).map(tidy), underfoot));
        }
        pose = player.step(&pose, HeldKeys::default())?;
    }
    Err(NoReach::NoGround)
}

/// Frames to wait before running, spread over the longest round trip of a moving platform.
fn waits(player: &Player<'_>) -> Vec<u32> {
    const MOMENTS: u32 = 6;
    const LONGEST: u32 = 600;
    let (platforms, scene) = (Platforms::new(player.world, 0), player.world.scene());
    let round_trip = |index: &u32| scene.platforms[*index as usize].reverse_every.map_or(LONGEST, |frames| 2 * frames);
    let Some(longest) = platforms.moving().iter().map(round_trip).max() else {
        return Vec::new();
    };
    (1..MOMENTS).map(|moment| moment * longest.min(LONGEST) / MOMENTS).collect()
}
