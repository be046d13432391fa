//! The run that an exported game plays by itself.

use super::{Framing, History, framing};
use crate::code::program::{Playback, subject};
use crate::physics::World;
use crate::scene::Lane;

pub fn playback(world: &World, lane: Lane) -> Playback {
    let sprite = subject(world.scene(), lane);
    let mut run = History::new(world, lane);
    run.extend(world, u64::MAX);
    let frames = run.last_frame();
    let path = run.track(sprite).map(|state| state.body.center).collect();
    let (area, shows_all) = match (world.scene().view.area, framing(world, &[run], sprite)) {
        (Some(area), _) | (None, Framing::Whole(area)) => (area, true),
        (None, Framing::Start(area)) => (area, false),
    };
    Playback { frames, path, area, shows_all }
}
