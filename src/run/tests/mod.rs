mod crowds;
mod exact_model;
mod feel;
mod feel_presets;
mod limits;
mod methods;
mod mistakes;
mod presets;
mod properties;
mod world;

use super::{History, SpriteState};
use crate::physics::World;
use crate::run::referee::Verdict;
use crate::scene::{Lane, Method, Scene};

const BOX_METHODS: [Method; 3] = [Method::Discrete, Method::Substep, Method::Swept];

/// A scene from its settings, one sprite and some platforms. Boxes are left, top, width, height.
fn scene(settings: &str, sprite: [f64; 4], more: &str, platforms: &[[f64; 4]]) -> Scene {
    let place =
        |[left, top, width, height]: [f64; 4]| format!("left={left}\ntop={top}\nwidth={width}\nheight={height}\n");
    let platforms: String = platforms.iter().map(|platform| format!("[[platform]]\n{}", place(*platform))).collect();
    let text = format!("{settings}\n{platforms}[[sprite]]\n{}{more}", place(sprite)).replace("; ", "\n");
    Scene::parse(&text, "test").unwrap()
}

fn run(scene: &Scene, method: Method) -> History {
    run_lane(scene, Lane::new(method))
}

pub fn run_lane(scene: &Scene, lane: Lane) -> History {
    let world = World::new(scene.clone());
    let world = world.for_lane(lane);
    let mut history = History::new(&world, lane);
    history.extend(&world, u64::MAX);
    history
}

/// The first sprite at the end of the run.
fn last(scene: &Scene, method: Method) -> SpriteState {
    *run(scene, method).state(scene.settings.frames, 0)
}

fn center(scene: &Scene, method: Method) -> [f64; 2] {
    last(scene, method).body.center.into()
}

fn verdicts(history: &History) -> Vec<Verdict> {
    history.track(0).map(|state| state.ruling.verdict).collect()
}
