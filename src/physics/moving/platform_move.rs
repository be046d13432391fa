//! Where a moving platform is. Nothing can stop a platform, so its place is worked out from the
//! frame number and never stored.

use crate::base::geometry::{Aabb, DVec2, tidy};
use crate::scene::{Course, Platform, Scene, limits};

/// Where a recorded platform is while it is gone: further out than any sprite may go.
pub const NOWHERE: Aabb =
    Aabb { min: DVec2::splat(-2.0 * limits::COORDINATE), max: DVec2::splat(1.0 - 2.0 * limits::COORDINATE) };

/// A moving platform during one frame.
#[derive(Clone, Copy, Debug)]
pub struct PlatformMove {
    start: Aabb,
    pub travel: DVec2,
}

impl PlatformMove {
    pub fn new(scene: &Scene, platform: &Platform, frame: u32) -> PlatformMove {
        if let Some(course) = &platform.course {
            return PlatformMove::along(course, platform.place.bounds(), frame);
        }
        let Some(frames_done) = frame.checked_sub(1) else {
            return PlatformMove { start: platform.place.bounds(), travel: DVec2::ZERO };
        };
        let period = platform.reverse_every.unwrap_or(u32::MAX);
        let way = platform.way_on(frame);
        // How far out it is, first in ordinary frames and then in time, allowing for the slow frames.
        let frames_out = if way > 0.0 { frames_done % period } else { period - frames_done % period };
        let mut time_out = f64::from(frames_out) * scene.settings.dt;
        for lag in scene.lags.iter().take_while(|lag| lag.frame < frame) {
            time_out = tidy(time_out + (lag.dt - scene.settings.dt) * platform.way_on(lag.frame));
        }
        PlatformMove {
            start: tidied(platform.place.bounds().moved(platform.change * time_out)),
            travel: platform.change * scene.dt_at(frame) * way,
        }
    }

    /// A recorded platform that appears, or leaps further than its own size, was put there and sweeps nothing along.
    fn along(course: &Course, home: Aabb, frame: u32) -> PlatformMove {
        let Some(end) = course.at(frame, home.min) else {
            return PlatformMove { start: NOWHERE, travel: DVec2::ZERO };
        };
        let travel = course.at(frame.saturating_sub(1), home.min).map(|start| end.min - start.min);
        let travel = travel.filter(|by| by.abs().max_element() <= end.size().max_element()).unwrap_or_default();
        PlatformMove { start: end.moved(-travel), travel }
    }

    /// `time` is the share of the frame gone.
    pub fn at(&self, time: f64) -> Aabb {
        tidied(self.start.moved(self.travel * time))
    }
}

fn tidied(bounds: Aabb) -> Aabb {
    Aabb { min: bounds.min.map(tidy), max: bounds.max.map(tidy) }
}
