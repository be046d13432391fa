//! A hash of every bit of a scene's runs, for holding one build's physics to another's.

use super::Simulation;
use crate::base::text::Named;
use crate::physics::World;
use crate::scene::{Lane, Method, Scene};

/// Covers every method, and the scene's own lanes with their mistakes. Sixteen hex digits.
pub fn trace_hash(scene: Scene) -> String {
    let lanes: Vec<Lane> =
        Method::ALL.iter().map(|method| Lane::new(*method)).chain(scene.view.lanes.clone()).collect();
    let (world, mut hash) = (World::new(scene), 0_u64);
    let mut add = |bits: u64| hash = (hash ^ bits).wrapping_mul(0x0100_0000_01b3).rotate_left(29);
    for lane in lanes {
        let world = world.for_lane(lane);
        let mut simulation = Simulation::new(&world, lane);
        while simulation.advance(&world) {
            let frame = simulation.frame();
            for (index, state) in frame.sprites.iter().enumerate() {
                let (body, hits) = (state.body, frame.hits(index));
                let vectors = [body.center, body.change].into_iter().chain(hits.iter().map(|hit| hit.normal()));
                let numbers = vectors.flat_map(|vector| vector.to_array()).chain(hits.iter().map(|hit| hit.time));
                let counts = [
                    body.status as u32,
                    state.ruling.verdict as u32,
                    state.on_platform.into(),
                    state.steps,
                    state.box_tests,
                ];
                numbers.map(f64::to_bits).chain(counts.map(u64::from)).for_each(&mut add);
            }
        }
    }
    format!("{hash:016x}")
}
