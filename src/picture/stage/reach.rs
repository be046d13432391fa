//! Where one jump can get to, and what it takes to land on a platform.

use std::rc::Rc;

use crate::base::geometry::{Aabb, DVec2, dvec2};
use crate::picture::canvas::Side::*;
use crate::picture::canvas::{Canvas, Need};
use crate::picture::{Font, Ink, Stage};
use crate::run::jump::{Landing, Reach, ReachAnswer};

/// The thickness and least length of the bar to take off from, in screen points.
const STRETCH_THICKNESS: f64 = 9.0;
const SHORTEST_STRETCH: f64 = 6.0;

#[derive(Clone)]
pub struct ReachMarks {
    pub search: Rc<Reach>,
    /// The platform that is asked about, with the answer.
    pub target: Option<(usize, ReachAnswer)>,
    /// Other platforms that are too high or too far.
    pub misses: Vec<(usize, ReachAnswer)>,
}

pub fn draw_region(canvas: &mut Canvas<'_>, marks: &ReachMarks) {
    // The boxes overlap a little and are opaque, so that no seam shows between them.
    let overlap = DVec2::splat(0.5 / canvas.viewport.scale);
    for bounds in marks.search.region() {
        canvas.fill(bounds.grown(overlap), Ink::Reach.at(1.0));
    }
}

pub fn draw_answers(stage: &Stage<'_>, canvas: &mut Canvas<'_>, marks: &ReachMarks) {
    let scene = stage.scene();
    let label = |canvas: &mut Canvas<'_>, platform: usize, answer: &ReachAnswer, need: Need| {
        let sides = &[Above, Below, Right, Left];
        let style = (Font::Note, Ink::of_answer(answer));
        canvas.label(stage.platform_now(platform as u32), sides, need, answer.words(scene), style);
    };
    for (platform, answer) in &marks.misses {
        label(canvas, *platform, answer, Need::Helpful);
    }
    let Some((platform, answer)) = marks.target.as_ref().filter(|(_, answer)| *answer != ReachAnswer::Standing) else {
        return;
    };
    canvas.outline(stage.platform_now(*platform as u32), Ink::of_answer(answer).pen(3.0));
    match answer {
        ReachAnswer::Lands(landing) => draw_landing(canvas, landing, answer.words(scene)),
        _ => label(canvas, *platform, answer, Need::Essential),
    }
}

/// The stretch to take off from, and the jump from the middle of it.
fn draw_landing(canvas: &mut Canvas<'_>, landing: &Landing, words: String) {
    for pair in landing.replay.path.windows(2) {
        canvas.line(pair[0], pair[1], Ink::Good.at(0.55).pen(1.5));
    }
    let point = 1.0 / canvas.viewport.scale;
    let half = dvec2(landing.stretch.size().x.max(SHORTEST_STRETCH * point), STRETCH_THICKNESS * point) / 2.0;
    let stretch = Aabb::from_center(landing.stretch.center() + DVec2::Y * half.y, half);
    canvas.fill(stretch.grown(DVec2::splat(1.5 * point)), Ink::Paper.at(1.0));
    canvas.fill(stretch, Ink::Good.at(1.0));
    canvas.keep_clear(stretch, 1.0);
    if canvas.shows(stretch) {
        let sides = &[Below, Left, Right, Above];
        canvas.note(stretch, sides, words, Ink::Good);
    } else {
        canvas.point_towards(stretch.center(), &words, Need::Essential, Ink::Good);
    }
}
