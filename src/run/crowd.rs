//! A crowd of any size, for the tests and benchmarks of how cost grows.

use crate::base::geometry::{DVec2, dvec2};
use crate::scene::{Place, Platform, Response, Scene, Settings, Sprite};

/// 10 px boxes, 40 px apart in a closed room of six rows, that all hit each other.
pub fn crowd(count: usize, on_hit: Response, gravity: f64) -> Scene {
    let columns = count.div_ceil(6);
    let width = 40.0 * columns as f64;
    let sprite = |index: usize| {
        let corner = dvec2((index % columns) as f64, (index / columns) as f64) * 40.0 + 5.0;
        Sprite {
            change: dvec2((index * 7 % 19) as f64 - 9.0, (index * 11 % 17) as f64 - 8.0),
            on_hit,
            group: Some("g".to_owned()),
            hits: vec!["g".to_owned()],
            ..Sprite::new(format!("box{index}"), Place::from_corner(corner, DVec2::splat(10.0)))
        }
    };
    let walls =
        [[0.0, -40.0, width, 40.0], [0.0, 240.0, width, 40.0], [-40.0, 0.0, 40.0, 240.0], [width, 0.0, 40.0, 240.0]];
    let wall = |[left, top, width, height]: [f64; 4]| {
        Platform::new(String::new(), Place::from_corner(dvec2(left, top), dvec2(width, height)))
    };
    Scene {
        settings: Settings { frames: 50, gravity, ..Settings::default() },
        sprites: (0..count).map(sprite).collect(),
        platforms: walls.map(wall).into(),
        ..Scene::default()
    }
}
