//! A student's own numbers, laid over the lane's.

use crate::base::geometry::{DVec2, dvec2};
use crate::my_game::diagnosis::{Diagnosis, Sample};
use crate::picture::figure::canvas::{Canvas, Need, Side};
use crate::picture::figure::{Font, Ink, Stage};
use crate::scene::Quantity;

/// Frames each side of the current one.
const REACH: u32 = 600;

pub fn draw(stage: &Stage<'_>, canvas: &mut Canvas<'_>, diagnosis: &Diagnosis) {
    let arm = 4.0 / canvas.viewport.scale;
    let near = diagnosis.samples.iter().filter(|sample| sample.frame.abs_diff(stage.frame) <= REACH);
    for center in near.filter_map(|sample| center(stage, sample)) {
        for diagonal in [dvec2(arm, arm), dvec2(arm, -arm)] {
            canvas.line(center - diagonal, center + diagonal, Ink::Student.pen(1.75));
        }
    }
    if let Some(center) = diagnosis.sample_at(stage.frame).and_then(|sample| center(stage, sample)) {
        let bounds = stage.box_at(center);
        canvas.outline(bounds, Ink::Student.pen(2.5));
        canvas.keep_clear(bounds, 1.0);
        let sides = &[Side::Above, Side::Right, Side::Left, Side::Below];
        canvas.label(bounds, sides, Need::Essential, "your game".to_owned(), (Font::Note, Ink::Student));
    }
}

/// A coordinate that was not printed is borrowed from the lane.
fn center(stage: &Stage<'_>, sample: &Sample) -> Option<DVec2> {
    let (x, y) = (sample.value(Quantity::CenterX), sample.value(Quantity::CenterY));
    let lane = stage.run.state(sample.frame, stage.sprite).body.center;
    x.or(y).map(|_| dvec2(x.unwrap_or(lane.x), y.unwrap_or(lane.y)))
}
