//! The scene in which Framestep's own loop plays a recorded game's keys.

use std::sync::Arc;

use super::keys::take_offs;
use crate::base::geometry::{Aabb, DVec2};
use crate::base::text::Named;
use crate::my_game::judge::Habits;
use crate::my_game::track::{GameKeys, Solid, SolidKind, Track, TrackFrame};
use crate::scene::{Course, Key, KeyPress, Method, Param, Place, Platform, Scene, SceneView, Screen, Setting, Sprite};

/// The size in pixels of a player whose box has none.
const SMALLEST_PLAYER: f64 = 1.0;

/// The track must have a frame.
pub(super) fn build(title: &str, track: &Track, habits: &Habits) -> Scene {
    let first = &track.frames[0];
    let size = first.bounds.size().max(DVec2::splat(SMALLEST_PLAYER));
    let player = Sprite::new("player".to_owned(), Place::from_corner(first.bounds.center() - size / 2.0, size));
    let change = first.velocity_or(DVec2::ZERO);
    let lanes = [Method::Discrete, Method::Swept].map(|method| habits.lane(method)).to_vec();
    let mut scene = Scene {
        title: if title.is_empty() { "My game" } else { title }.to_owned(),
        sprites: vec![Sprite { player: true, change, ..player }],
        platforms: track.solids.iter().map(|solid| platform(solid, first.number)).collect(),
        keys: key_presses(&track.frames),
        game_frame: first.number,
        view: SceneView { screen: Screen::Step, lanes, ..SceneView::default() },
        ..Scene::default()
    };

    let of_track = [(Setting::Frames, Some(track.frames.len() as f64 - 1.0)), (Setting::Tile, tile(&scene.platforms))];
    for (setting, measure) in habits.settings().into_iter().chain(of_track) {
        // A measure that no scene may hold leaves the default.
        let _ = measure.map(|value| scene.set(Param::Setting(setting), value));
    }
    scene
}

/// The platform's own place is the first that the solid had.
fn platform(solid: &Solid, first_frame: u32) -> Platform {
    let nowhere = Aabb::from_corner(DVec2::ZERO, DVec2::ONE);
    let home = solid.places.iter().find_map(|(_, place)| *place).unwrap_or(nowhere);
    let places = solid.places.iter().map(|(from, place)| (from - first_frame, *place));
    let is_fixed = solid.places == [(first_frame, Some(home))];
    Platform {
        one_way: solid.kind == SolidKind::OneWay,
        course: (!is_fixed).then(|| Arc::new(Course::new(home, places))),
        ..Platform::new(solid.name.clone(), Place::from_corner(home.min, home.size()))
    }
}

/// The width of the level's squares, if most of it is made of one size.
fn tile(platforms: &[Platform]) -> Option<f64> {
    const FEWEST: usize = 8;
    let sizes = platforms.iter().map(|platform| platform.place.size);
    let mut widths: Vec<f64> = sizes.filter(|size| size.x == size.y).map(|size| size.x).collect();
    widths.sort_by(f64::total_cmp);
    let commonest = widths.chunk_by(|a, b| a == b).max_by_key(|same| same.len())?;
    (commonest.len() >= FEWEST.max(platforms.len() / 2)).then_some(commonest[0])
}

fn key_presses(frames: &[TrackFrame]) -> Vec<KeyPress> {
    let mut down: Vec<GameKeys> = frames.iter().map(|frame| frame.keys.unwrap_or_default()).collect();
    // Many games jump again on landing while the key is held. Framestep's loop needs a new press for that.
    for (index, took_off) in take_offs(frames).into_iter().enumerate().skip(2) {
        if took_off && down[index - 2..=index].iter().all(|keys| keys.jump) {
            down[index - 1].jump = false;
        }
    }
    let mut presses = Vec::new();
    for &key in Key::ALL {
        let is_down = |keys: &GameKeys| match key {
            Key::Left => keys.left,
            Key::Right => keys.right,
            Key::Jump => keys.jump,
        };
        let mut frame = 1;
        for stretch in down[1..].chunk_by(|a, b| is_down(a) == is_down(b)) {
            let hold = stretch.len() as u32;
            presses.extend(is_down(&stretch[0]).then_some(KeyPress { key, frame, hold }));
            frame += hold;
        }
    }
    presses.sort_by_key(|press| press.frame);
    presses
}
