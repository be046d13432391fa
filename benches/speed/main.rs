//! The ratios in docs/code.md: `cargo bench --features bench`.

#![allow(clippy::disallowed_types, reason = "a benchmark reads the clock")]

mod features;
mod interpreter;
mod jump;
mod levels;
mod marking;
mod parry;

use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::Criterion;
use proptest::test_runner::{RngAlgorithm, TestRng};

fn seeded() -> TestRng {
    TestRng::from_seed(RngAlgorithm::ChaCha, &[6; 32])
}

/// Has criterion measure `work`, and returns the lower quartile of its samples in seconds, which
/// other work on the machine disturbs least. It is NaN if filtered out.
fn seconds<T>(criterion: &mut Criterion, name: &str, mut work: impl FnMut() -> T) -> f64 {
    let mut samples = Vec::new();
    criterion.bench_function(name, |bencher| {
        bencher.iter_custom(|count| {
            let start = Instant::now();
            (0..count).for_each(|_| _ = black_box(work()));
            let elapsed = start.elapsed();
            samples.push(elapsed.as_secs_f64() / count as f64);
            elapsed
        });
    });
    samples.sort_by(f64::total_cmp);
    samples.get(samples.len() / 4).copied().unwrap_or(f64::NAN)
}

fn report(what: &str, ratio: f64) {
    if !ratio.is_nan() {
        println!("RATIO {ratio:6.2}  {what}\n");
    }
}

fn main() {
    let criterion = Criterion::default().sample_size(20).warm_up_time(Duration::from_millis(300));
    let mut criterion = criterion.measurement_time(Duration::from_millis(1500)).configure_from_args();
    features::through_every_interface();
    parry::one_sweep(&mut criterion);
    parry::first_hit(&mut criterion);
    levels::big_against_small(&mut criterion);
    levels::dragging_gravity(&mut criterion);
    jump::dragging_the_peak(&mut criterion);
    jump::reach(&mut criterion);
    interpreter::against_cpython(&mut criterion);
    interpreter::typing(&mut criterion);
    marking::a_class(&mut criterion);
    levels::ten_times_as_much(&mut criterion);
    levels::ten_times_the_crowd(&mut criterion);
}
