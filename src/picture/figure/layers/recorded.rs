//! A student's own player as it was recorded: its box, what the lit line did, its velocity and any symptom.

use super::evidence::{BESIDE, OVER};
use super::{face, moment};
use crate::base::geometry::{Aabb, Axis};
use crate::base::text::{number, one_line};
use crate::my_game::recording::{LineEffect, LineRun, RecordedGame};
use crate::my_game::track::{Symptom, SymptomKind, TrackFrame};
use crate::picture::figure::canvas::{Canvas, Need, Side};
use crate::picture::figure::{Font, Ink, Layer, Stage};

struct RecordedMoment<'a> {
    stage: &'a Stage<'a>,
    game: &'a RecordedGame,
    frame: &'a TrackFrame,
    /// As the lit line left it.
    bounds: Aabb,
}

pub fn draw(stage: &Stage<'_>, canvas: &mut Canvas<'_>, game: &RecordedGame) {
    let frame = &game.track.frames[stage.frame as usize];
    let lit = stage.recorded_lines.last();
    let moment = RecordedMoment { stage, game, frame, bounds: lit.map_or(frame.bounds, |run| run.bounds) };
    moment.draw_player(canvas);
    let is_under_way =
        |symptom: &&Symptom| (symptom.frame..symptom.frame + symptom.length.max(1)).contains(&frame.number);
    for symptom in game.symptoms.iter().filter(is_under_way).filter(|_| stage.layers.has(Layer::Tests)) {
        moment.draw_symptom(canvas, symptom);
    }
    let has_its_own_marks = lit.is_some_and(|run| moment.draw_line(canvas, run));
    if stage.layers.has(Layer::Arrows) && !has_its_own_marks {
        for axis in Axis::BOTH {
            moment.draw_velocity(canvas, axis);
        }
    }
    moment.note_keys(canvas);
}

impl RecordedMoment<'_> {
    /// `None` if the player did not travel here.
    fn before(&self) -> Option<&TrackFrame> {
        let before = self.stage.frame.checked_sub(1).filter(|_| !self.frame.is_fresh_start)?;
        Some(&self.game.track.frames[before as usize])
    }

    fn draw_player(&self, canvas: &mut Canvas<'_>) {
        let (stage, bounds) = (self.stage, self.bounds);
        if !canvas.shows(bounds) {
            return canvas.point_towards(bounds.center(), "your player is out of view", Need::Essential, Ink::Muted);
        }
        canvas.fill(bounds, Ink::Sprite.at(1.0));
        canvas.outline(bounds, Ink::Text.pen(1.25));
        face::draw(canvas, bounds, face::gaze(stage.run, 0, stage.frame, stage.state().body.change));
        canvas.keep_clear(bounds, 1.0);
        if self.frame.is_fresh_start {
            canvas.label(bounds, OVER, Need::Essential, "a new start".to_owned(), (Font::Note, Ink::Text));
        }
    }

    fn draw_symptom(&self, canvas: &mut Canvas<'_>, symptom: &Symptom) {
        let solid = symptom.solid.and_then(|solid| self.game.track.solids[solid].at(self.frame.number));
        let label = |canvas: &mut Canvas<'_>, place: Aabb, words: &str| {
            canvas.label(place, BESIDE, Need::Essential, words.to_owned(), (Font::Note, Ink::Bad));
        };
        if symptom.kind == SymptomKind::Tunnelled {
            // Until the line that makes the leap has run, nothing has been skipped.
            let gap = self.before().and_then(|before| gap(&before.bounds, &self.bounds, symptom.axis));
            if let Some(gap) = gap.filter(|gap| solid.is_none_or(|solid| solid.touches(gap))) {
                canvas.fill(gap, Ink::Bad.at(0.35));
                canvas.keep_clear(gap, 0.5);
                return label(canvas, gap, "skipped it");
            } else if self.bounds != self.frame.bounds {
                return;
            }
        }
        if let Some(solid) = solid {
            canvas.outline(solid, Ink::Bad.pen(2.0));
            if solid.overlaps(&self.bounds) {
                canvas.fill(solid.intersection(&self.bounds), Ink::Bad.at(0.6));
            }
        }
        label(canvas, self.bounds, symptom.kind.label());
    }

    /// Returns whether it drew what velocity arrows would crowd.
    fn draw_line(&self, canvas: &mut Canvas<'_>, run: &LineRun) -> bool {
        match &run.effect {
            LineEffect::Moved { from, asked } if *from != run.bounds => {
                let by = run.bounds.center() - from.center();
                let is_velocity = |axis: Axis| by[axis] == 0.0 || self.game.velocity_names[axis as usize].is_some();
                canvas.outline(*from, Ink::Muted.pen(1.25).dashed());
                let is_plain_move = asked.is_some() && Axis::BOTH.into_iter().all(is_velocity);
                if !is_plain_move {
                    let axis = Axis::BOTH.into_iter().find(|axis| by[axis.other()] == 0.0);
                    moment::shift(canvas, from.center(), run.bounds.center(), axis.map_or(Ink::Text, Ink::along));
                }
                !is_plain_move
            }
            LineEffect::Tested { hits, .. } => {
                for hit in hits {
                    canvas.outline(*hit, Ink::Warning.pen(2.5));
                    if hit.overlaps(&run.bounds) {
                        canvas.fill(hit.intersection(&run.bounds), Ink::Bad.at(0.6));
                    }
                }
                if let Some(hit) = hits.first() {
                    let sides = &[Side::Below, Side::Right, Side::Left, Side::Above];
                    let near = run.bounds.center().clamp(hit.min, hit.max);
                    let place = Aabb::spanning(near, near);
                    canvas.label(place, sides, Need::Essential, "hit".to_owned(), (Font::Note, Ink::Warning));
                }
                !hits.is_empty()
            }
            _ => false,
        }
    }

    /// The arrow is as long as one frame's move, and its label has the game's own name and number.
    fn draw_velocity(&self, canvas: &mut Canvas<'_>, axis: Axis) {
        let (speed, text) = match &self.game.velocity_names[axis as usize] {
            Some(name) => {
                let Some((value, speed)) = self.velocity_now(name, axis) else { return };
                (speed, format!("{} = {}", one_line(name, 28), number(value)))
            }
            None if self.stage.recorded_lines.is_empty() => {
                let moved = self.stage.state().body.change[axis];
                (moved, format!("moved {} px", number(moved.abs())))
            }
            None => return,
        };
        if speed == 0.0 {
            return;
        }
        let (tail, ink) = (self.bounds.center(), Ink::along(axis));
        let tip = tail + axis.vector(speed * self.stage.layers.arrow_length(1.0));
        canvas.arrow(tail, tip, ink.pen(if self.stage.highlight == Some(ink) { 6.0 } else { 3.0 }));
        let sides: &[Side] = match (axis, speed > 0.0) {
            (Axis::X, true) => &[Side::Right, Side::Above, Side::Below, Side::Left],
            (Axis::X, false) => &[Side::Left, Side::Above, Side::Below, Side::Right],
            (Axis::Y, true) => &[Side::Below, Side::Right, Side::Left, Side::Above],
            (Axis::Y, false) => &[Side::Above, Side::Right, Side::Left, Side::Below],
        };
        let subject = self.bounds.union(&Aabb::spanning(tip, tip));
        canvas.label(subject, sides, Need::Essential, text, (Font::Code, ink));
        canvas.dot(tail, 2.5, Ink::Text.at(1.0));
    }

    /// The game's own number after the lit line, and that in pixels per frame with y down.
    fn velocity_now(&self, name: &str, axis: Axis) -> Option<(f64, f64)> {
        let (game, index) = (self.game, self.stage.frame as usize);
        let store = |run: &LineRun| match run.effect {
            LineEffect::Stored { from, to } if *run.subject == *name => Some((from, to)),
            _ => None,
        };
        let so_far = self.stage.recorded_lines;
        let to_come = if so_far.is_empty() { &[][..] } else { &game.lines[index][so_far.len()..] };
        let value = match (so_far.iter().rev().find_map(store), to_come.iter().find_map(store)) {
            (Some((_, stored)), _) => stored,
            (None, Some((before, _))) => before?,
            (None, None) => game.field(name, self.frame.number)?,
        };
        // The track gives the scale on any frame that ends with the player moving.
        let scale = |frame: &TrackFrame| {
            Some(frame.velocity[axis as usize]? / game.field(name, frame.number)?).filter(|scale| scale.is_normal())
        };
        let (earlier, later) = game.track.frames.split_at(index + 1);
        Some((value, value * earlier.iter().rev().chain(later).find_map(scale)?))
    }

    fn note_keys(&self, canvas: &mut Canvas<'_>) {
        let keys = self.frame.keys.unwrap_or_default();
        let held = [(keys.left, "left"), (keys.right, "right"), (keys.jump, "jump")];
        let held: Vec<&str> = held.into_iter().filter(|(is_held, _)| *is_held).map(|(_, name)| name).collect();
        if !held.is_empty() {
            canvas.corner_note(format!("holding {}", held.join(" and ")));
        }
        if self.stage.layers.has(Layer::LongArrows) {
            canvas.corner_note(format!("arrows drawn {} times as long", number(self.stage.layers.arrow_length(1.0))));
        }
    }
}

/// The ground between two boxes along an axis, as wide as the later one.
fn gap(from: &Aabb, to: &Aabb, axis: Axis) -> Option<Aabb> {
    let Aabb { mut min, mut max } = *to;
    min[axis] = from.max[axis].min(to.max[axis]);
    max[axis] = from.min[axis].max(to.min[axis]);
    (max[axis] > min[axis]).then_some(Aabb { min, max })
}
