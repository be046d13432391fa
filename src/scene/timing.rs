//! The same scene at another frame rate.

use super::limits::{self, Range};
use super::{KeyPress, Lag, Lane, Scene, Setting};
use crate::base::Problem;
use crate::base::geometry::tidy;
use crate::base::text::Named;

/// All of a scene that is counted in frames.
#[derive(Clone, Debug, PartialEq)]
pub struct Timing {
    pub dt: f64,
    frames: u32,
    keys: Vec<KeyPress>,
    lags: Vec<Lag>,
    /// Each platform that turns round, and after how many frames.
    patrols: Vec<(usize, u32)>,
    /// The value of each setting that counts frames.
    spans: Vec<(Setting, f64)>,
}

fn frame_counts() -> impl Iterator<Item = Setting> {
    Setting::ALL.iter().copied().filter(|setting| setting.counts_frames())
}

/// A span of frames that is on stays on, however slow the machine.
fn rescaled(frames: f64, ratio: f64) -> f64 {
    if frames == 0.0 { 0.0 } else { tidy(frames * ratio).round().clamp(1.0, Range::ALLOWANCE.most()) }
}

impl Lane {
    /// The lane once the scene's `dt` has gone from `before` to `after`. One with a `dt` of its own is not affected.
    pub fn retimed(self, before: f64, after: f64) -> Lane {
        if self.own_setting(Setting::Dt).is_some() {
            return self;
        }
        frame_counts().fold(self, |lane, setting| {
            lane.with_setting(setting, lane.own_setting(setting).map(|frames| rescaled(frames, before / after)))
        })
    }
}

impl Timing {
    /// The timing with frames of this length, and everything as near as may be to its real time.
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
            spans: self.spans.iter().map(|&(setting, frames)| (setting, rescaled(frames, ratio))).collect(),
        }
    }

    pub(super) fn of(scene: &Scene) -> Timing {
        let patrols =
            (0..).zip(&scene.platforms).filter_map(|(index, platform)| Some((index, platform.reverse_every?)));
        Timing {
            dt: scene.settings.dt,
            frames: scene.settings.frames,
            keys: scene.keys.clone(),
            lags: scene.lags.clone(),
            patrols: patrols.collect(),
            spans: frame_counts().map(|setting| (setting, setting.read(&scene.settings))).collect(),
        }
    }

    pub(super) fn apply_to(self, scene: &mut Scene) -> Result<(), Problem> {
        Range::RUN_LENGTH.check("frames", self.frames.into())?;
        limits::check_run_size(self.frames, scene.sprites.len())?;
        for (index, frames) in self.patrols {
            scene.platforms[index].reverse_every = Some(frames);
        }
        for (setting, frames) in self.spans {
            setting.store(&mut scene.settings, frames);
        }
        scene.settings.dt = self.dt;
        scene.settings.frames = self.frames;
        scene.keys = self.keys;
        scene.lags = self.lags;
        Ok(())
    }
}
