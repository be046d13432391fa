//! Running the scene as a faster or slower machine would.

use super::Timeline;
use crate::scene::{Lane, Scene, Timing};

/// The frame rate at which `dt` is 1.
const USUAL_RATE: f64 = 60.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FrameRate {
    /// Frames drawn each second.
    pub rate: f64,
    /// The physics takes steps of 1 whatever the rate, as many as real time calls for.
    pub fixed_step: bool,
}

impl FrameRate {
    pub const RATES: [f64; 4] = [120.0, 60.0, 30.0, 15.0];

    /// Under a fixed time step, the physics steps that go by for each frame that is drawn.
    pub fn steps_per_drawing(self) -> Option<f64> {
        self.fixed_step.then_some(USUAL_RATE / self.rate)
    }
}

#[derive(Default)]
pub(super) struct Retiming {
    /// The timing before the first change of rate, since rounding to whole frames loses detail.
    original: Option<Timing>,
    /// The same for the lanes, with the `dt` that they were for.
    original_lanes: Option<(Vec<Lane>, f64)>,
    /// The frame rate, while the time step is fixed.
    fixed_at: Option<f64>,
}

impl Timeline {
    /// Returns the timing that the scene must take, which has `now`.
    pub(in crate::workspace) fn set_frame_rate(&mut self, frame_rate: FrameRate, now: &Timing) -> Timing {
        let still_holds = |original: &Timing| original.at(now.dt) == *now;
        let original = self.retiming.original.take().filter(still_holds).unwrap_or_else(|| now.clone());
        let wanted = original.at(if frame_rate.fixed_step { 1.0 } else { USUAL_RATE / frame_rate.rate });
        self.retiming.original = Some(original);
        self.retiming.fixed_at = frame_rate.fixed_step.then_some(frame_rate.rate);
        wanted
    }

    /// Returns the lanes as they must be once the scene's `dt` has gone from `before` to `after`.
    pub(in crate::workspace) fn retime_lanes(&mut self, lanes: &[Lane], before: f64, after: f64) -> Vec<Lane> {
        let at = |(lanes, from): &(Vec<Lane>, f64), dt: f64| -> Vec<Lane> {
            lanes.iter().map(|lane| lane.retimed(*from, dt)).collect()
        };
        let original = self.retiming.original_lanes.take().filter(|original| at(original, before) == lanes);
        at(self.retiming.original_lanes.insert(original.unwrap_or_else(|| (lanes.to_vec(), before))), after)
    }

    pub(in crate::workspace) fn forget_frame_rate(&mut self) {
        self.retiming = Retiming::default();
    }

    pub fn frame_rate(&self, scene: &Scene) -> FrameRate {
        match self.retiming.fixed_at.filter(|_| scene.settings.dt == 1.0) {
            Some(rate) => FrameRate { rate, fixed_step: true },
            None => FrameRate { rate: USUAL_RATE / scene.settings.dt, fixed_step: false },
        }
    }
}
