//! Whether designing a jump keeps up with the pointer.

use criterion::Criterion;
use framestep::bench::TileLevel;

use crate::levels::tiles;
use crate::{report, seconds};

const FEEL: &[&str] =
    &["max_fall_speed=9", "acceleration=0.5", "friction=0.5", "jump_cut=0.4", "coyote_frames=6", "air_jumps=1"];

pub fn dragging_the_peak(criterion: &mut Criterion) {
    const WISHES: u32 = 50;
    let level = TileLevel::new(&tiles(1000), 1, 600);
    let time = seconds(criterion, "jump/dragging the peak", || {
        for turn in 0..WISHES {
            let (height, airtime) = (f64::from(40 + 4 * turn), 20 + turn);
            let (risen, frames) = level.solve_jump(height, airtime);
            assert!((risen - height).abs() <= 0.5 && frames == airtime);
        }
    });
    report("of a 60 Hz frame: solving for a jump and its arc", time / f64::from(WISHES) * 60.0);
}

pub fn reach(criterion: &mut Criterion) {
    for count in [1000, 100_000] {
        for (what, assignments) in [("plain", &[][..]), ("with feel", FEEL)] {
            let level = TileLevel::new(&tiles(count), 1, 600).with(assignments);
            let (pieces, reached) = level.reach();
            assert!(reached > 0);
            let time = seconds(criterion, &format!("jump/reach/{count} tiles {what}"), || level.reach());
            report(&format!("of a quarter of a second: reach on {count} tiles, {what}"), time * 4.0);
            report(&format!("of a 60 Hz frame: each of its {pieces} pieces"), time / f64::from(pieces) * 60.0);
        }
    }
}
