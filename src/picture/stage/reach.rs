//! Where one jump can get to, what it takes to land on a platform, and where no route was found.

use std::rc::Rc;

use crate::base::geometry::{Aabb, DVec2, dvec2};
use crate::picture::canvas::Side::*;
use crate::picture::canvas::{Canvas, Need};
use crate::picture::{Font, Ink, Stage};
use crate::run::jump::{Landing, Reach, ReachAnswer, Routes};

/// The thickness and least length of the bar to take off from, in screen points.
const STRETCH_THICKNESS: f64 = 9.0;
const SHORTEST_STRETCH: f64 = 6.0;

#[derive(Clone)]
pub struct ReachMarks {
    pub search: Rc<Reach>,
    pub routes: Rc<Option<Routes>>,
    /// The platform that is asked about, with the answer.
    pub target: Option<(usize, ReachAnswer)>,
    /// Other platforms that are too high or too far.
    pub misses: Vec<(usize, ReachAnswer)>,
}

impl ReachMarks {
    /// The search from the start, once it is over.
    pub fn routes(&self) -> Option<&Routes> {
        Option::as_ref(&self.routes).filter(|routes| routes.has_answers())
    }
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
    if let Some(routes) = marks.routes() {
        draw_what_is_cut_off(stage, canvas, routes);
    }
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
    for pair in answer.replay().iter().flat_map(|replay| replay.path.windows(2)) {
        if canvas.shows(Aabb::spanning(pair[0], pair[1])) {
            canvas.line(pair[0], pair[1], Ink::Good.at(0.55).pen(1.5));
        }
    }
}

fn draw_what_is_cut_off(stage: &Stage<'_>, canvas: &mut Canvas<'_>, routes: &Routes) {
    for target in routes.not_found() {
        let now = stage.platform_now(target.platform);
        let top = if stage.scene().platforms[target.platform as usize].moves() { now } else { target.top };
        if canvas.shows(top) {
            let ends = [top.min, top.max.with_y(top.min.y)];
            canvas.line(ends[0], ends[1], Ink::Paper.at(1.0).pen(7.0));
            canvas.line(ends[0], ends[1], Ink::Bad.pen(4.0).dashed());
        }
    }
    let Some(gap) = routes.gap() else { return };
    let ([from, to], span) = (gap.ends, Aabb::spanning(gap.ends[0], gap.ends[1]));
    if canvas.shows(span) {
        canvas.arrow(from, to, Ink::Bad.pen(2.0));
        canvas.keep_clear(span, 0.5);
        canvas.label(span, &[Below, Above, Right, Left], Need::Helpful, "no way found", (Font::Note, Ink::Bad));
    } else {
        canvas.point_towards(from, "no way found", Need::Helpful, Ink::Bad);
    }
}

/// The stretch to take off from.
fn draw_landing(canvas: &mut Canvas<'_>, landing: &Landing, words: String) {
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
