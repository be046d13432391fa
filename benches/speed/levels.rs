//! How the cost of a frame grows with the level, the run and the sprites.

use criterion::Criterion;
use framestep::bench::{CrowdedRoom, TILE, TileLevel};

use crate::{report, seconds};

/// Two rows of floor with ledges above, as long as it takes. A longer level begins the same.
pub fn tiles(count: usize) -> Vec<[f64; 2]> {
    let column = |x: i32| {
        let ledges = [(x.rem_euclid(11) < 4, 16), (x.rem_euclid(17) < 5, 11), (x == -2, 19), (x == -2, 18)];
        let rows = [20, 21].into_iter().chain(ledges.into_iter().filter_map(|(is_there, row)| is_there.then_some(row)));
        rows.map(move |row| [f64::from(x) * TILE, f64::from(row) * TILE])
    };
    (-60..).flat_map(column).take(count).collect()
}

pub fn big_against_small(criterion: &mut Criterion) {
    let levels = [1000, 100_000].map(|count| (count, TileLevel::new(&tiles(count), 1, 600)));
    assert_eq!(levels[0].1.run().1, levels[1].1.run().1);
    let [small, big] =
        levels.each_ref().map(|(count, level)| seconds(criterion, &format!("physics/{count} tiles"), || level.run()));
    report("the time of 1,000 tiles: a physics frame on 100,000", big / small);
    let [small, big] = levels.each_ref().map(|(count, level)| {
        let mut window = level.window();
        seconds(criterion, &format!("screen/{count} tiles"), || window.frame())
    });
    report("the time of 1,000 tiles: a screen frame on 100,000", big / small);
}

pub fn to_drag_gravity_in() -> TileLevel {
    TileLevel::new(&tiles(1000), 1, 600)
}

pub fn dragging_gravity(criterion: &mut Criterion) {
    let mut window = to_drag_gravity_in().window();
    let (mut turn, mut gravity) = (0_u8, 0.0);
    (0..3).for_each(|_| _ = window.drag_gravity(1.0));
    let time = seconds(criterion, "screen/dragging gravity", || {
        turn = (turn + 1) % 10;
        let next = window.drag_gravity(f32::from(turn) / 10.0);
        assert_ne!(std::mem::replace(&mut gravity, next), next, "the pointer must be on the slider");
    });
    report("of a 60 Hz frame: dragging gravity", time * 60.0);
}

pub fn ten_times_as_much(criterion: &mut Criterion) {
    for (what, sizes) in [("frames", [(1, 3600), (1, 36_000)]), ("sprites", [(10, 300), (100, 300)])] {
        let [small, big] = sizes.map(|(sprites, frames)| {
            let level = TileLevel::new(&tiles(1000), sprites, frames);
            (seconds(criterion, &format!("scale/{what}/{sprites} by {frames}"), || level.run()), level.run().0 as f64)
        });
        report(
            &format!(
                "the time, and {:.1} times the history ({:.1} MB): ten times the {what}",
                big.1 / small.1,
                big.1 / 1e6
            ),
            big.0 / small.0,
        );
    }
    let [small, big] = [10_000, 100_000].map(|count| {
        let level = TileLevel::new(&tiles(count), 1, 600);
        seconds(criterion, &format!("scale/tiles/{count}"), || level.rebuilt().run())
    });
    report("the time to index and run: ten times the tiles", big / small);
}

pub fn ten_times_the_crowd(criterion: &mut Criterion) {
    for (what, crowds) in
        [("balls", [60, 600].map(CrowdedRoom::balls)), ("boxes in a pile", [60, 600].map(CrowdedRoom::pile))]
    {
        let [small, big] = &crowds;
        let small_time = seconds(criterion, &format!("crowd/60 {what}"), || small.run());
        let big_time = seconds(criterion, &format!("crowd/600 {what}"), || big.run());
        let history = big.run() as f64 / small.run() as f64;
        report(&format!("the time, and {history:.1} times the history: ten times the {what}"), big_time / small_time);
    }
}
