//! What an exported game's window shows, and how fast.

use minijinja::{Value, context};

use super::numbers;
use crate::export::literal;
use crate::figure::{Framing, framing};
use crate::geometry::{DVec2, dvec2, tidy};
use crate::physics::World;
use crate::run::History;

/// In screen pixels.
const WINDOW: DVec2 = dvec2(960.0, 540.0);

pub(super) fn values(world: &World, run: History) -> Value {
    let scene = world.scene();
    let frames = run.last_frame();
    let (area, shows_all) = match (scene.view.area, framing(world, &[run], scene.main_sprite())) {
        (Some(area), _) | (None, Framing::Whole(area)) => (area, true),
        (None, Framing::Start(area)) => (area, false),
    };
    let fitted = (WINDOW / area.size()).min_element() * 0.9;
    let scale: f64 = format!("{fitted:.1e}").parse().unwrap_or(fitted);
    let corner = (area.center() - WINDOW / scale / 2.0).map(|edge| tidy((edge * 100.0).round() / 100.0));
    let has_keys = scene.sprites.iter().any(|sprite| sprite.player);
    context! {
        frames,
        // Whether the scene's own run stays in view with no scrolling.
        shows_all,
        window => numbers(&[WINDOW]),
        scale => literal::number(scale),
        view_left => literal::number(corner.x),
        view_top => literal::number(corner.y),
        // A scene of a few frames would be over in a blink at a game's speed.
        frames_per_second => if frames >= 40 { 60 } else { (frames * 2 / 3).max(2) },
        keys_help => format!("{}P pause    N next frame    R restart", if has_keys { "Arrows move    Space jump    " } else { "" }),
    }
}
