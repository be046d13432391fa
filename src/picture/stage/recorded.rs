//! A student's own player as it was recorded: its box, what the lit line did, its velocity and any symptom.

use super::collisions::{BESIDE, OVER};
use super::{arrows, face, mid_frame};
use crate::base::geometry::{Aabb, Axis};
use crate::base::text::{number, one_line};
use crate::my_game::recording::{LineEffect, LineRun, RecordedGame};
use crate::my_game::track::{Symptom, SymptomKind, TrackFrame};
use crate::picture::canvas::Side::*;
use crate::picture::canvas::{Canvas, Need, Side, spot};
use crate::picture::{Ink, Layer, Pen, RecordedLines, Stage};

struct RecordedMoment<'a> {
    stage: &'a Stage<'a>,
    game: &'a RecordedGame,
    frame: &'a TrackFrame,
    /// The frame's lines that have run so far. With none, the frame is shown complete.
    lines: &'a [LineRun],
    /// The player's box, as the lit line left it.
    bounds: Aabb,
}

pub fn draw(stage: &Stage<'_>, canvas: &mut Canvas<'_>, game: &RecordedGame) {
    let frame = &game.track.frames[stage.frame as usize];
    let lines = stage.board.recorded_lines.map_or(&[][..], RecordedLines::so_far);
    let lit = lines.last();
    let moment = RecordedMoment { stage, game, frame, lines, bounds: lit.map_or(frame.bounds, |run| run.bounds) };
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
    /// The frame before, or `None` if the player did not travel here from it.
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
            canvas.note(bounds, OVER, "a new start", Ink::Text);
        }
    }

    fn draw_symptom(&self, canvas: &mut Canvas<'_>, symptom: &Symptom) {
        let solid = symptom.solid.and_then(|solid| self.game.track.solids[solid].at(self.frame.number));
        if symptom.kind == SymptomKind::Tunnelled {
            // Until the line that makes the leap has run, nothing has been skipped.
            let gap = self.before().and_then(|before| gap(&before.bounds, &self.bounds, symptom.axis));
            if let Some(gap) = gap.filter(|gap| solid.is_none_or(|solid| solid.touches(gap))) {
                canvas.fill(gap, Ink::Bad.at(0.35));
                canvas.keep_clear(gap, 0.5);
                return canvas.note(gap, BESIDE, "skipped it", Ink::Bad);
            } else if self.bounds != self.frame.bounds {
                return;
            }
        }
        if let Some(solid) = solid {
            outline_hit(canvas, solid, self.bounds, Ink::Bad.pen(2.0));
        }
        canvas.note(self.bounds, BESIDE, symptom.kind.label(), Ink::Bad);
    }

    /// Draws what the lit line did. Returns whether velocity arrows would crowd that.
    fn draw_line(&self, canvas: &mut Canvas<'_>, run: &LineRun) -> bool {
        match &run.effect {
            LineEffect::Moved { from, asked } if *from != run.bounds => {
                let by = run.bounds.center() - from.center();
                let is_velocity = |axis: Axis| by[axis] == 0.0 || self.game.velocity_names[axis as usize].is_some();
                canvas.outline(*from, Ink::Muted.pen(1.25).dashed());
                let is_plain_move = asked.is_some() && Axis::BOTH.into_iter().all(is_velocity);
                if !is_plain_move {
                    let axis = Axis::BOTH.into_iter().find(|axis| by[axis.other()] == 0.0);
                    mid_frame::shift(canvas, from.center(), run.bounds.center(), axis.map_or(Ink::Text, Ink::along));
                }
                !is_plain_move
            }
            LineEffect::Tested { hits, .. } => {
                for hit in hits {
                    outline_hit(canvas, *hit, run.bounds, Ink::Warning.pen(2.5));
                }
                if let Some(hit) = hits.first() {
                    let sides = &[Below, Right, Left, Above];
                    let near = run.bounds.center().clamp(hit.min, hit.max);
                    let place = spot(near);
                    canvas.note(place, sides, "hit", Ink::Warning);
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
            None if self.lines.is_empty() => {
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
        canvas.arrow(tail, tip, arrows::pen(self.stage, ink));
        let sides: &[Side] = match (axis, speed > 0.0) {
            (Axis::X, true) => &[Right, Above, Below, Left],
            (Axis::X, false) => &[Left, Above, Below, Right],
            (Axis::Y, true) => &[Below, Right, Left, Above],
            (Axis::Y, false) => &[Above, Right, Left, Below],
        };
        let subject = self.bounds.union(&spot(tip));
        canvas.value(subject, sides, text, ink);
        canvas.dot(tail, 2.5, Ink::Text.at(1.0));
    }

    /// The game's own number after the lit line, and that in pixels per frame with y down.
    fn velocity_now(&self, name: &str, axis: Axis) -> Option<(f64, f64)> {
        let (game, index) = (self.game, self.stage.frame as usize);
        let store = |run: &LineRun| match run.effect {
            LineEffect::Stored { from, to } if *run.subject == *name => Some((from, to)),
            _ => None,
        };
        let so_far = self.lines;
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
        arrows::note_length(self.stage, canvas);
    }
}

/// Outlines a solid, and fills what the player shares with it.
fn outline_hit(canvas: &mut Canvas<'_>, solid: Aabb, player: Aabb, pen: Pen) {
    canvas.outline(solid, pen);
    if solid.overlaps(&player) {
        canvas.fill(solid.intersection(&player), Ink::Bad.at(0.6));
    }
}

/// The ground between two boxes along an axis, as wide as the later one.
fn gap(from: &Aabb, to: &Aabb, axis: Axis) -> Option<Aabb> {
    let Aabb { mut min, mut max } = *to;
    min[axis] = from.max[axis].min(to.max[axis]);
    max[axis] = from.min[axis].max(to.min[axis]);
    (max[axis] > min[axis]).then_some(Aabb { min, max })
}
