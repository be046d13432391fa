mod numbers;
mod random;
mod reach;
mod routes;

use super::Reach;
use super::answer::Replay;
use crate::base::geometry::dvec2;
use crate::physics::World;
use crate::run::History;
use crate::scene::{Lane, Method, Place, Platform, Scene, Settings, Sprite};

/// The top of the ground.
const LEVEL: f64 = 400.0;

fn discrete() -> Lane {
    Lane::new(Method::Discrete)
}

/// A 30 px player on ground from 0 to 300, as platform 0. The others are left, top, width and height.
fn scene(others: &[[f64; 4]], assignments: &[&str]) -> Scene {
    let platform = |(index, [left, top, width, height]): (usize, &[f64; 4])| {
        Platform::new(format!("p{index}"), Place::from_corner(dvec2(*left, *top), dvec2(*width, *height)))
    };
    let place = Place::from_corner(dvec2(102.0, LEVEL - 30.0), dvec2(30.0, 30.0));
    let mut scene = Scene {
        settings: Settings { gravity: 0.6, ..Settings::default() },
        sprites: vec![Sprite { player: true, ..Sprite::new("player".to_owned(), place) }],
        platforms: [[0.0, LEVEL, 300.0, 50.0]].iter().chain(others).enumerate().map(platform).collect(),
        ..Scene::default()
    };
    assignments.iter().for_each(|assignment| scene.assign(assignment).unwrap());
    scene
}

fn searched(scene: &Scene, lane: Lane) -> Reach {
    let mut reach = Reach::new(&World::new(scene.clone()), lane);
    reach.refine(u64::MAX);
    reach
}

fn run(scene: Scene, lane: Lane) -> History {
    let world = World::new(scene);
    let mut history = History::new(&world, lane);
    history.extend(&world, u64::MAX);
    history
}

fn played(scene: &Scene, lane: Lane, replay: &Replay) -> History {
    let mut scene = scene.clone();
    replay.apply_to(&mut scene);
    run(scene, lane)
}
