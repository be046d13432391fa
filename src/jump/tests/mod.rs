mod numbers;
mod random;
mod reach;

use super::Reach;
use super::answer::Replay;
use crate::geometry::dvec2;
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

#[test]
fn zz_timing() {
    use std::time::Instant;
    let s = scene(&[], &[]);
    let t = Instant::now();
    for turn in 0..50 {
        let r =
            super::solve(&s, discrete(), super::Wish { height: f64::from(40 + 4 * turn), airtime: 20 + turn }).unwrap();
        if turn % 8 == 0 {
            println!("{:?}", r.numbers);
        }
    }
    println!("solve {:?}", t.elapsed() / 50);
    for m in [Method::Discrete, Method::Swept] {
        let mut sc = scene(&[[480.0, 400.0, 200.0, 20.0]], &["frames=200000"]);
        sc.keys.clear();
        let w = World::new(sc);
        let mut h = History::new(&w, Lane::new(m));
        let t = Instant::now();
        h.extend(&w, 1_000_000);
        println!("1M of history {:?} {}", t.elapsed(), h.last_frame());
    }
    let feel =
        ["max_fall_speed=9", "acceleration=0.5", "friction=0.5", "jump_cut=0.4", "coyote_frames=6", "air_jumps=1"];
    for n in [0, 1000, 100_000] {
        let mut tiles = vec![[480.0, 400.0, 200.0, 20.0], [0.0, 100.0, 50.0, 20.0], [900.0, 400.0, 50.0, 20.0]];
        for x in 0..n / 2 {
            tiles.push([f64::from(x - 100) * 16.0, 400.0, 16.0, 16.0]);
            tiles.push([f64::from(x - 100) * 16.0, if x % 11 < 4 { 300.0 } else { 416.0 }, 16.0, 16.0]);
        }
        for a in [&[][..], &feel[..]] {
            let w = World::new(scene(&tiles, a));
            let mut r = Reach::new(&w, discrete());
            let (t, mut pieces, mut worst) = (Instant::now(), 0, std::time::Duration::ZERO);
            while !r.is_complete() {
                let u = Instant::now();
                r.refine(Reach::WORK_AT_A_TIME);
                pieces += 1;
                worst = worst.max(u.elapsed());
            }
            let e = t.elapsed();
            let u = Instant::now();
            for p in 1..4 {
                r.answer(p);
            }
            println!(
                "{n} {} {e:?} pieces {pieces} worst {worst:?} boxes {} reached {} answers {:?}",
                a.len(),
                r.region().len(),
                r.platforms().len(),
                u.elapsed()
            );
        }
    }
}
