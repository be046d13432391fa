//! Marking a class's whole sketches, against compiling and running them with a JDK.

#[path = "../../tests/labs/mod.rs"]
mod labs;

use std::fs;
use std::time::Instant;

use criterion::Criterion;
use framestep::bench::mark_folder;
use tempfile::TempDir;

use crate::{report, seconds};

pub const LAB: &str = "lab-platforms";
const MAIN_TAB: &str = include_str!("../../tests/inputs/labs/platforms/WholeSketch/WholeSketch.pde");
const SPRITE_TAB: &str = include_str!("../../tests/inputs/labs/platforms/WholeSketch/Sprite.pde");
/// With these a sketch has 636 lines, about as many as a student's published game.
const ENEMY_TABS: usize = 14;

/// No two are alike, and every third fails at the left wall.
pub fn class_of(students: usize) -> TempDir {
    let class = tempfile::tempdir().unwrap();
    for student in 0..students {
        let sketch = class.path().join(format!("{LAB}/Game{student}"));
        let write = |name: &str, text: &str| fs::write(sketch.join(format!("{name}.pde")), text).unwrap();
        fs::create_dir_all(&sketch).unwrap();
        let left_test = if student % 3 == 0 { "hero.change_y < 0" } else { "hero.change_x < 0" };
        let main = MAIN_TAB.replace("0.8", &format!("0.{}", 500 + student)).replace("hero.change_x < 0", left_test);
        write(&format!("Game{student}"), &main);
        write("Sprite", SPRITE_TAB);
        for name in (0..ENEMY_TABS).map(|number| format!("Enemy{number}")) {
            write(&name, &include_str!("Enemy.pde").replace("Enemy", &name));
        }
    }
    class
}

pub fn a_class(criterion: &mut Criterion) {
    let (thirty, three_hundred) = (class_of(30), class_of(300));
    let mark = |class: &TempDir| mark_folder(LAB, &class.path().join(LAB));
    let ours = seconds(criterion, "marking/30", || mark(&thirty));
    let ten_times = seconds(criterion, "marking/300", || mark(&three_hundred));
    report("seconds to mark 30 whole sketches", ours);
    report("times the time: 300 sketches against 30", ten_times / ours);
    if ours.is_nan() {
        return;
    }
    // A JDK takes seconds, which is too long for criterion's samples.
    let marker = labs::JvmMarker::compile();
    let marks: labs::Marks =
        mark(&thirty).into_iter().map(|(name, failed)| (format!("{LAB}/{name}"), failed)).collect();
    assert_eq!(marks.values().filter(|failed| failed.is_empty()).count(), 20);
    let once = |_| {
        let start = Instant::now();
        assert_eq!(marker.marks(thirty.path()), marks);
        start.elapsed().as_secs_f64()
    };
    report("times as fast as a JDK: 30 whole sketches", (0..3).map(once).fold(f64::INFINITY, f64::min) / ours);
}
