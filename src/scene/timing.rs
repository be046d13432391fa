//! The same scene at another frame rate.

use super::limits::{self, Range};
use super::{Key, KeyPress, Lag, Lane, Scene, Setting};
use crate::base::Problem;
use crate::base::geometry::tidy;

/// All that is counted in frames.
#[derive(Clone, Debug, PartialEq)]
pub struct Timing {
    pub dt: f64,
    frames: u32,
    keys: Vec<KeyPress>,
    lags: Vec<Lag>,
    /// Each platform that turns round, and after how many frames.
    patrols: Vec<(usize, u32)>,
    /// The values of [`GRACE`].
    grace: [u32; 2],
}

/// The settings that forgive a press for being some frames late or early.
const GRACE: [Setting; 2] = [Setting::CoyoteFrames, Setting::JumpBuffer];

/// One that is on stays on, however slow the machine.
fn rescaled_grace(frames: f64, ratio: f64) -> f64 {
    if frames == 0.0 { 0.0 } else { tidy(frames * ratio).round().clamp(1.0, Range::ALLOWANCE.most()) }
}

impl Lane {
    /// For when the scene's `dt` goes from `before` to `after`. A lane with a `dt` of its own is not affected.
    pub fn retimed(self, before: f64, after: f64) -> Lane {
        if self.own_setting(Setting::Dt).is_some() {
            return self;
        }
        GRACE.into_iter().fold(self, |lane, setting| {
            lane.with_setting(setting, lane.own_setting(setting).map(|frames| rescaled_grace(frames, before / after)))
        })
    }
}

impl Timing {
    /// With frames of this length, and everything as near as may be to its real time.
    pub fn at(&self, dt: f64) -> Timing {
        let ratio = self.dt / dt;
        // Frame n starts when n - 1 frames have gone.
        let moved = |frame: u32| (f64::from(frame - 1) * ratio).round().min(1e9 - 1.0) as u32 + 1;
        let press = |press: &KeyPress| {
            let frame = moved(press.frame);
            KeyPress { frame, hold: (moved(press.frame + press.hold) - frame).max(1), ..*press }
        };
        // A slow frame takes as long as it did, which on a slow machine may no longer be slow.
        let mut lags: Vec<Lag> = self
            .lags
            .iter()
            .filter(|lag| dt == self.dt || lag.dt > dt)
            .map(|lag| Lag { frame: moved(lag.frame), ..*lag })
            .collect();
        lags.dedup_by_key(|lag| lag.frame);
        Timing {
            dt,
            frames: tidy(f64::from(self.frames) * ratio).ceil() as u32,
            keys: self.keys.iter().map(press).collect(),
            lags,
            patrols: self.patrols.iter().map(|&(index, frames)| (index, (moved(frames + 1) - 1).max(1))).collect(),
            grace: self.grace.map(|frames| rescaled_grace(frames.into(), ratio) as u32),
        }
    }
}

impl Scene {
    pub fn timing(&self) -> Timing {
        let patrols = (0..).zip(&self.platforms).filter_map(|(index, platform)| Some((index, platform.reverse_every?)));
        Timing {
            dt: self.settings.dt,
            frames: self.settings.frames,
            keys: self.keys.clone(),
            lags: self.lags.clone(),
            patrols: patrols.collect(),
            grace: GRACE.map(|setting| setting.read(&self.settings) as u32),
        }
    }

    /// Makes this frame of a student's game frame 0, and moves the keys and slow frames to suit.
    pub fn start_at_game_frame(&mut self, game_frame: u32) {
        let gone = game_frame.saturating_sub(self.game_frame);
        let regained = self.game_frame.saturating_sub(game_frame);
        // An arrow that is still held carries on, but a jump that has begun is over.
        self.keys.retain(|press| press.frame > gone || (press.key != Key::Jump && press.frame + press.hold > gone + 1));
        for press in &mut self.keys {
            let start = press.frame.max(gone + 1);
            press.hold -= start - press.frame;
            press.frame = start - gone + regained;
        }
        self.lags.retain(|lag| lag.frame > gone);
        for lag in &mut self.lags {
            lag.frame = lag.frame - gone + regained;
        }
        self.game_frame = game_frame;
    }

    pub(super) fn retime(&mut self, timing: Timing) -> Result<(), Problem> {
        Range::RUN_LENGTH.check("frames", timing.frames.into())?;
        limits::check_run_size(timing.frames, self.sprites.len())?;
        for &(index, frames) in &timing.patrols {
            self.platforms[index].reverse_every = Some(frames);
        }
        for (setting, frames) in GRACE.into_iter().zip(timing.grace) {
            setting.store(&mut self.settings, frames.into());
        }
        self.settings.dt = timing.dt;
        self.settings.frames = timing.frames;
        self.keys = timing.keys;
        self.lags = timing.lags;
        Ok(())
    }
}
