//! Box tests in one frame, as the speed or the level grows.

use super::{SurveySetup, Trial};
use crate::base::geometry::{DVec2, dvec2};
use crate::physics::World;
use crate::run::Simulation;
use crate::scene::{Lane, Place, Platform};

/// Points of a speed or a number of platforms, and box tests.
pub type Curve = Vec<[f64; 2]>;

/// Each chart has a curve for every main method.
pub struct Costs {
    /// Box tests by speed, with one wall that is not reached.
    pub by_speed: [Curve; 4],
    /// Box tests by number of tiles, at [`Costs::speed`] and flying just above a floor of tiles.
    pub without_grid: [Curve; 4],
    pub with_grid: [Curve; 4],
    pub speed: f64,
}

impl Costs {
    pub fn measure(setup: &SurveySetup) -> Costs {
        const TILE: f64 = 32.0;
        const TILE_COUNTS: [usize; 5] = [50, 250, 500, 750, 1000];
        let clear_run = |speed: f64| {
            let trial = Trial { speed, ..setup.trial };
            trial.scene(2.0 * trial.stride() + trial.size)
        };
        let curves = |worlds: Vec<(f64, World)>| {
            setup.lanes().map(|lane| worlds.iter().map(|(x, world)| [*x, tests_in_a_frame(world, lane)]).collect())
        };
        let speed = setup.trial.speed / 2.0;
        let by_tiles = |allows_grid: bool| {
            let world = |count: usize| {
                let mut scene = clear_run(speed);
                let floor = scene.sprites[0].place.bounds().max.y + 1.0;
                let tile = |index| Place::from_corner(dvec2(index as f64 * TILE, floor), DVec2::splat(TILE));
                scene.platforms = (0..count).map(|index| Platform::new(String::new(), tile(index))).collect();
                (count as f64, World::with_grid(scene, allows_grid))
            };
            curves(TILE_COUNTS.map(world).into())
        };
        let speeds = (1..=SurveySetup::COLUMNS).map(|column| column as f64 * setup.speed_step());
        Costs {
            by_speed: curves(speeds.map(|speed| (speed, World::new(clear_run(speed)))).collect()),
            without_grid: by_tiles(false),
            with_grid: by_tiles(true),
            speed,
        }
    }
}

fn tests_in_a_frame(world: &World, lane: Lane) -> f64 {
    let mut simulation = Simulation::new(world, lane);
    simulation.advance(world);
    simulation.frame().sprites[0].box_tests.into()
}
