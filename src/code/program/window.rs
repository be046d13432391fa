//! What an exported game's window shows, and how fast.

use minijinja::{Value, context};

use super::numbers;
use crate::base::geometry::{Aabb, DVec2, dvec2, tidy};
use crate::code::program::literal;

/// The window's size, in screen pixels.
const WINDOW: DVec2 = dvec2(960.0, 540.0);

/// The scene's own run, which the game plays until someone steers.
pub struct Playback {
    pub frames: u32,
    /// The subject's centre on each frame.
    pub path: Vec<DVec2>,
    /// The part of the world to start with.
    pub area: Aabb,
    /// Whether the run stays in that area.
    pub shows_all: bool,
}

pub(super) fn values(playback: &Playback, has_keys: bool) -> Value {
    let Playback { frames, ref path, area, shows_all } = *playback;
    let fitted = (WINDOW / area.size()).min_element() * 0.9;
    let scale: f64 = format!("{fitted:.1e}").parse().unwrap_or(fitted);
    let corner = (area.center() - WINDOW / scale / 2.0).map(|edge| tidy((edge * 100.0).round() / 100.0));
    let (near, far) = still_zone(if shows_all { path } else { &path[..1] }, corner, scale);
    context! {
        frames,
        shows_all,
        window => numbers(&[WINDOW]),
        scale => literal::number(scale),
        view_left => literal::number(corner.x),
        view_top => literal::number(corner.y),
        // How near to the view's corner the subject can be, and how far from it, before the view follows.
        still_near => near.to_array().map(literal::number).into_iter().collect::<Value>(),
        still_far => far.to_array().map(literal::number).into_iter().collect::<Value>(),
        // A scene of a few frames would be over in a blink at a game's speed.
        frames_per_second => if frames >= 40 { 60 } else { (frames * 2 / 3).max(2) },
        keys_help => format!("{}P pause    N next frame    R restart", if has_keys { "Arrows move    Space jump    " } else { "" }),
    }
}

/// The middle of the view, widened to hold `places` but kept off its edges. In game pixels from its `corner`.
fn still_zone(places: &[DVec2], corner: DVec2, scale: f64) -> (DVec2, DVec2) {
    let view = WINDOW / scale;
    let offsets = places.iter().map(|place| (*place - corner).clamp(view * 0.03, view * 0.97));
    let (near, far) = (offsets.clone().fold(view * 0.4, DVec2::min), offsets.fold(view * 0.6, DVec2::max));
    (near.floor(), far.ceil())
}
