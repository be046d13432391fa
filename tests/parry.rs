//! The public `sweep` against parry2d-f64, which finds contact times by another route.

use framestep::{Rect, Sweep, sweep};
use parry2d_f64::math::{Pose, Vector};
use parry2d_f64::query::{ShapeCastOptions, cast_shapes, intersection_test};
use parry2d_f64::shape::Cuboid;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

fn any_rect() -> impl Strategy<Value = Rect> {
    (-50.0..50.0, -50.0..50.0, 0.5..40.0, 0.5..40.0)
        .prop_map(|(left, top, width, height)| Rect::new(left, top, width, height))
}

fn for_parry(rect: Rect) -> (Pose, Cuboid) {
    let half = Vector::new(rect.width, rect.height) / 2.0;
    (Pose::translation(rect.left + half.x, rect.top + half.y), Cuboid::new(half))
}

#[test]
fn contact_times_and_normals_agree_with_parry() {
    let config = Config { cases: 10_000, rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..Config::default() };
    let hits = std::cell::Cell::new(0);
    let cases = (any_rect(), [-150.0..150.0, -150.0..150.0], any_rect());
    let outcome = TestRunner::new(config).run(&cases, |(mover, travel, obstacle)| {
        let ((start, moving), (place, still)) = (for_parry(mover), for_parry(obstacle));
        let options = ShapeCastOptions::with_max_time_of_impact(1.0);
        let theirs = cast_shapes(&start, Vector::from(travel), &moving, &place, Vector::ZERO, &still, options).unwrap();
        match sweep(mover, travel, obstacle) {
            Sweep::StartedInside => {
                prop_assert!(intersection_test(&start, &moving, &place, &still).unwrap().intersecting)
            }
            Sweep::Miss => prop_assert!(theirs.is_none()),
            Sweep::Hit { time, normal } => {
                let theirs = theirs.expect("parry saw no hit");
                prop_assert!((theirs.time_of_impact - time).abs() < 1e-6, "{} against {time}", theirs.time_of_impact);
                prop_assert!(theirs.normal2.dot(Vector::from(normal)) > 0.999);
                hits.set(hits.get() + 1);
            }
        }
        Ok(())
    });
    outcome.unwrap();
    assert!(hits.get() > 1000, "only {} of the cases were hits", hits.get());
}
