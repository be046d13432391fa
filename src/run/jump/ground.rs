//! The surface that the player stands on, and the run-ups along it.

use std::collections::BTreeSet;

use super::measure::NoArc;
use super::player::{HeldKeys, Player, Pose, Underfoot};
use crate::base::Problem;
use crate::base::geometry::{DVec2, TOLERANCE, tidy};
use crate::physics::{Limit, Platforms, Status, frames_to_full_speed};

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

/// The player starts at rest, waits, and then holds one arrow.
#[derive(Clone, Debug)]
pub(super) struct RunUp {
    pub arrow: i8,
    pub wait: u32,
    /// The centre at frame 0.
    pub start: DVec2,
    /// Each pose from which the next frame may jump. The first is at the end of the wait.
    pub take_offs: Vec<Pose>,
    /// How many of those are on the ground. The rest are past its edge.
    pub standing: usize,
    /// The ground goes on past the last take-off.
    pub is_cut_short: bool,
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
        let settings = player.settings();
        let stride = tidy(settings.move_speed.abs() * settings.dt);
        let platforms = home_platforms.iter().copied().collect();
        let mut ground = Ground { home, home_platforms, platforms, stride, run_ups: Vec::new() };

        let arrows = if settings.move_speed < 0.0 { [1, -1] } else { [-1, 1] };
        let frames = Ground::SPAN + frames_to_full_speed(settings);
        let outwards =
            [ground.run(player, home, 0, arrows[0], frames)?, ground.run(player, home, 0, arrows[1], frames)?];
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

    /// As [`Ground::trace`], noting what it walks onto.
    fn run(
        &mut self,
        player: &mut Player<'_>,
        start: DVec2,
        wait: u32,
        arrow: i8,
        frames: u32,
    ) -> Result<RunUp, Limit> {
        let (run_up, walked) = self.trace(player, start, wait, arrow, frames)?;
        self.platforms.extend(walked);
        Ok(run_up)
    }

    /// Runs until a wall, the edge or the end of `frames`. Also gives the platforms that it stood on.
    pub fn trace(
        &self,
        player: &mut Player<'_>,
        start: DVec2,
        wait: u32,
        arrow: i8,
        frames: u32,
    ) -> Result<(RunUp, Vec<u32>), Limit> {
        let mut pose = Pose::at_rest(start);
        for _ in 0..wait {
            pose = player.step(&pose, HeldKeys::default())?;
        }
        let held = HeldKeys { arrow, jump: false };
        let mut run_up = RunUp { arrow, wait, start, take_offs: Vec::new(), standing: 0, is_cut_short: false };
        let mut walked = Vec::new();
        loop {
            let underfoot = player.underfoot(&pose)?;
            if !self.includes(&pose, &underfoot) {
                break;
            }
            walked.extend(underfoot);
            run_up.take_offs.push(pose);
            run_up.standing += 1;
            let next = player.step(&pose, held)?;
            let is_stuck = next.body.center.x == pose.body.center.x && next.body.change.x == pose.body.change.x;
            let is_at_a_wall =
                next.body.center.x == pose.body.center.x && player.hits().any(|hit| hit.normal().x != 0.0);
            if is_stuck || is_at_a_wall || next.body.status != Status::Moving {
                return Ok((run_up, walked));
            }
            if run_up.standing > frames as usize {
                // A player that a moving platform keeps pushing back has come to the end of its ground.
                let from_start = |pose: &Pose| (pose.body.center.x - start.x).abs();
                let is_cut_short = run_up.take_offs.iter().all(|earlier| from_start(earlier) < from_start(&next));
                return Ok((RunUp { is_cut_short, ..run_up }, walked));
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
        Ok((run_up, walked))
    }

    /// Whether the player still stands level with home, or on the platform that carries it.
    fn includes(&self, pose: &Pose, underfoot: &Underfoot) -> bool {
        let is_level = (pose.body.center.y - self.home.y).abs() <= TOLERANCE;
        underfoot.iter().any(|platform| is_level || self.home_platforms.contains(platform))
    }
}

impl RunUp {
    pub fn last_standing(&self) -> DVec2 {
        self.take_offs[..self.standing].last().map_or(self.start, |pose| pose.body.center)
    }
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
