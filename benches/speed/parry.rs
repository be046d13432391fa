//! Against parry2d-f64, on the same inputs, once the answers are seen to agree.

use std::hint::black_box;

use criterion::Criterion;
use framestep::bench::{SPRITE, TILE, TileLevel};
use framestep::{Rect, Sweep, sweep};
use parry2d_f64::bounding_volume::Aabb;
use parry2d_f64::math::Vector;
use parry2d_f64::partitioning::{Bvh, BvhBuildStrategy};
use parry2d_f64::query::{Ray, RayCast};
use proptest::prelude::RngExt;

use crate::{report, seconds, seeded};

type Pair = (Rect, [f64; 2], Rect);

fn our_sweep(&(mover, travel, obstacle): &Pair) -> Option<(f64, [f64; 2])> {
    match sweep(mover, travel, obstacle) {
        Sweep::Miss => None,
        Sweep::StartedInside => Some((0.0, [0.0; 2])),
        Sweep::Hit { time, normal } => Some((time, normal)),
    }
}

fn their_sweep(&(mover, travel, obstacle): &Pair) -> Option<(f64, [f64; 2])> {
    let (half, corner) = (Vector::new(mover.width, mover.height) / 2.0, Vector::new(obstacle.left, obstacle.top));
    let grown = Aabb::new(corner - half, corner + Vector::new(obstacle.width, obstacle.height) + half);
    let ray = Ray::new(Vector::new(mover.left, mover.top) + half, travel.into());
    grown.cast_local_ray_and_get_normal(&ray, 1.0, true).map(|hit| (hit.time_of_impact, hit.normal.into()))
}

pub fn one_sweep(criterion: &mut Criterion) {
    const PAIRS: usize = 1_000_000;
    let mut random = seeded();
    for percent in [12, 48] {
        let mut pairs: Vec<Pair> = Vec::new();
        while pairs.len() < PAIRS {
            let wants_hit = random.random_range(0..100) < percent;
            let mut any = |low: f64, high: f64| random.random_range(low..high);
            let candidates = std::iter::repeat_with(|| {
                let [mover, obstacle] =
                    [(); 2].map(|()| Rect::new(any(-50.0, 50.0), any(-50.0, 50.0), any(4.0, 32.0), any(4.0, 32.0)));
                (mover, [any(-100.0, 100.0), any(-100.0, 100.0)], obstacle)
            });
            pairs.extend(
                candidates
                    .filter(|pair| our_sweep(pair).map_or(!wants_hit, |(time, _)| wants_hit && time > 0.0))
                    .take(1),
            );
        }
        for pair in &pairs {
            let (ours, theirs) = (our_sweep(pair), their_sweep(pair));
            let agree = ours.zip(theirs).map_or(ours == theirs, |(a, b)| (a.0 - b.0).abs() < 1e-9 && a.1 == b.1);
            assert!(agree, "{pair:?}: {ours:?} against {theirs:?}");
        }
        let ours = seconds(criterion, &format!("sweep/{percent}%/framestep"), || {
            pairs.iter().for_each(|pair| _ = black_box(our_sweep(pair)))
        });
        let theirs = seconds(criterion, &format!("sweep/{percent}%/parry"), || {
            pairs.iter().for_each(|pair| _ = black_box(their_sweep(pair)))
        });
        report(&format!("times as fast as parry: one sweep, {percent}% hits"), theirs / ours);
    }
}

pub fn first_hit(criterion: &mut Criterion) {
    const SIDE: usize = 1000;
    const MOVES: usize = 50_000;
    let mut random = seeded();
    let cells = (0..SIDE * SIDE).map(|cell| [(cell % SIDE) as f64 * TILE, (cell / SIDE) as f64 * TILE]);
    let tiles: Vec<[f64; 2]> = cells.filter(|_| random.random_bool(0.1)).collect();
    let level = TileLevel::new(&tiles, 1, 1);
    let ours = level.sweeper();
    // Parry's tree holds the tiles already grown, so that its work is a plain ray cast.
    let grow = |corner: &[f64; 2]| {
        Aabb::new(Vector::from(*corner) - SPRITE / 2.0, Vector::from(*corner) + TILE + SPRITE / 2.0)
    };
    let grown: Vec<Aabb> = tiles.iter().map(grow).collect();
    let trees = [BvhBuildStrategy::Binned, BvhBuildStrategy::Ploc].map(|strategy| Bvh::from_leaves(strategy, &grown));
    let by_ray = |tree: &Bvh, ray: &Ray| {
        tree.cast_ray(ray, 1.0, |leaf, best| grown[leaf as usize].cast_local_ray(ray, best, true)).map(|(_, time)| time)
    };
    let by_box = |tree: &Bvh, ray: &Ray| {
        let reach = Aabb::new(ray.origin.min(ray.origin + ray.dir), ray.origin.max(ray.origin + ray.dir));
        tree.intersect_aabb(&reach)
            .filter_map(|leaf| grown[leaf as usize].cast_local_ray(ray, 1.0, true))
            .reduce(f64::min)
    };

    for reach in [32.0, 256.0] {
        let mut any = |low: f64, high: f64| Vector::new(random.random_range(low..high), random.random_range(low..high));
        let rays = std::iter::repeat_with(|| Ray::new(any(0.0, SIDE as f64 * TILE), any(-reach, reach)));
        let rays: Vec<Ray> = rays.filter(|ray| by_ray(&trees[0], ray) != Some(0.0)).take(MOVES).collect();
        let our_hit = |ray: &Ray| ours(ray.origin.into(), ray.dir.into());
        for ray in &rays {
            for theirs in trees.iter().flat_map(|tree| [by_ray(tree, ray), by_box(tree, ray)]) {
                assert!((our_hit(ray).unwrap_or(1.0) - theirs.unwrap_or(1.0)).abs() < 1e-6, "{ray:?}");
            }
        }
        let mut time = |name: &str, hit: &dyn Fn(&Ray) -> Option<f64>| {
            seconds(criterion, &format!("first hit/{reach} px/{name}"), || rays.iter().filter_map(hit).sum::<f64>())
        };
        let mut theirs = f64::NAN;
        for (tree, name) in trees.iter().zip(["binned", "ploc"]) {
            theirs = theirs.min(time(&format!("parry {name} ray"), &|ray| by_ray(tree, ray)));
            theirs = theirs.min(time(&format!("parry {name} box"), &|ray| by_box(tree, ray)));
        }
        report(
            &format!("times as fast as parry's fastest: first hit, ±{reach} px"),
            theirs / time("framestep", &our_hit),
        );
    }
}
