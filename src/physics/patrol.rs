//! Where a moving platform is. Nothing stops one, so that is a function of the frame alone.

use crate::geometry::{Aabb, DVec2, tidy};
use crate::scene::{Platform, Scene};

/// A moving platform during one frame.
#[derive(Clone, Copy, Debug)]
pub(super) struct Course {
    start: Aabb,
    pub travel: DVec2,
}

impl Course {
    pub fn new(scene: &Scene, platform: &Platform, frame: u32) -> Course {
        let Some(done) = frame.checked_sub(1) else {
            return Course { start: platform.place.bounds(), travel: DVec2::ZERO };
        };
        let period = platform.reverse_every.unwrap_or(u32::MAX);
        let way = |frame| platform.way_on(frame);
        let frames_out = if way(frame) > 0.0 { done % period } else { period - done % period };
        let lags = scene.lags.iter().take_while(|lag| lag.frame < frame);
        let time_out = lags.fold(f64::from(frames_out) * scene.settings.dt, |sum, lag| {
            tidy(sum + (lag.dt - scene.settings.dt) * way(lag.frame))
        });
        Course {
            start: tidied(platform.place.bounds().moved(platform.change * time_out)),
            travel: platform.change * scene.dt_at(frame) * way(frame),
        }
    }

    /// `time` is the share of the frame gone.
    pub fn at(&self, time: f64) -> Aabb {
        tidied(self.start.moved(self.travel * time))
    }
}

fn tidied(bounds: Aabb) -> Aabb {
    Aabb { min: bounds.min.map(tidy), max: bounds.max.map(tidy) }
}
