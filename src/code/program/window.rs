//! What an exported game's window shows, and how fast.

use minijinja::{Value, context};

use super::numbers;
use crate::base::geometry::{DVec2, dvec2, tidy};
use crate::code::program::literal;
use crate::physics::World;
use crate::run::{Framing, History, framing};

/// The window's size, in screen pixels.
const WINDOW: DVec2 = dvec2(960.0, 540.0);

pub(super) fn values(world: &World, run: History) -> Value {
    let scene = world.scene();
    let frames = run.last_frame();
    let path: Vec<DVec2> = run.track(scene.main_sprite()).map(|state| state.body.center).collect();
    let (area, shows_all) = match (scene.view.area, framing(world, &[run], scene.main_sprite())) {
        (Some(area), _) | (None, Framing::Whole(area)) => (area, true),
        (None, Framing::Start(area)) => (area, false),
    };
    let fitted = (WINDOW / area.size()).min_element() * 0.9;
    let scale: f64 = format!("{fitted:.1e}").parse().unwrap_or(fitted);
    let corner = (area.center() - WINDOW / scale / 2.0).map(|edge| tidy((edge * 100.0).round() / 100.0));
    let has_keys = scene.sprites.iter().any(|sprite| sprite.player);
    let (near, far) = still_zone(if shows_all { &path } else { &path[..1] }, corner, scale);
    context! {
        frames,
        // Whether the scene's own run stays in view with no scrolling.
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
