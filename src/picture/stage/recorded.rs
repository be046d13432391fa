//! A student's own game as it was recorded: every box, and for the chosen one what the lit line did, its velocity and any symptom.

use super::collisions::{BESIDE, OVER};
use super::{arrows, bodies, face, mid_frame};
use crate::base::geometry::{Aabb, Axis};
use crate::base::text::{number, one_line};
use crate::my_game::recording::{RecordedGame, StepAt};
use crate::my_game::track::{Symptom, SymptomKind, TrackFrame};
use crate::picture::canvas::Side::*;
use crate::picture::canvas::{Canvas, Need, Side, spot};
use crate::picture::{Ink, Layer, Pen, RecordedLines, Stage};

struct RecordedMoment<'a> {
    stage: &'a Stage<'a>,
    game: &'a RecordedGame,
    frame: &'a TrackFrame,
    /// With no lit line, the frame is shown complete.
    lit: Option<RecordedLines<'a>>,
    /// The player's box, as the lit line left it.
    bounds: Aabb,
}

pub fn draw(stage: &Stage<'_>, canvas: &mut Canvas<'_>, game: &RecordedGame) {
    let frame = &game.track.frames[stage.frame as usize];
    let lit = stage.board.recorded_lines;
    let bounds = lit.and_then(|lit| lit.place(game.chosen)).unwrap_or(frame.bounds);
    let moment = RecordedMoment { stage, game, frame, lit, bounds };
    moment.draw_others(canvas);
    bodies::draw_platforms(stage, canvas);
    moment.draw_player(canvas);
    let is_under_way =
        |symptom: &&Symptom| (symptom.frame..symptom.frame + symptom.length.max(1)).contains(&frame.number);
    for symptom in game.judgement.symptoms.iter().filter(is_under_way).filter(|_| stage.layers.has(Layer::Tests)) {
        moment.draw_symptom(canvas, symptom);
    }
    let has_its_own_marks = lit.is_some_and(|lit| moment.draw_line(canvas, lit));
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

    /// The boxes that are neither chosen nor solid. One that is as large as a backdrop has only its outline.
    fn draw_others(&self, canvas: &mut Canvas<'_>) {
        let (game, backdrop) = (self.game, canvas.viewport.visible().size() / 2.0);
        for (index, bounds) in game.recording.places(self.frame.number, self.lit.map(RecordedLines::latest)) {
            let is_solid = game.recording.boxes[index].group.is_some_and(|group| game.roles.groups[group].is_some());
            if index == game.chosen || is_solid || !canvas.shows(bounds) {
                continue;
            }
            if !bounds.size().cmpgt(backdrop).all() {
                canvas.fill(bounds, Ink::OtherSprite.at(0.55));
            }
            canvas.outline(bounds, Ink::Muted.pen(1.0));
        }
    }

    fn draw_player(&self, canvas: &mut Canvas<'_>) {
        let (stage, bounds) = (self.stage, self.bounds);
        if self.game.recording.boxes[self.game.chosen].at(self.frame.number).is_none() {
            canvas.outline(bounds, Ink::Muted.pen(1.25).dashed());
            return canvas.note(bounds, OVER, "gone", Ink::Muted);
        }
        if !canvas.shows(bounds) {
            return canvas.point_towards(bounds.center(), "your box is out of view", Need::Essential, Ink::Muted);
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
    fn draw_line(&self, canvas: &mut Canvas<'_>, lit: RecordedLines<'_>) -> bool {
        let (game, at, to) = (self.game, lit.latest(), self.bounds);
        let from = game.recording.place_after(game.chosen, at.frame, at.index as usize).filter(|from| *from != to);
        if let Some((moved, from)) = lit.step().moved.zip(from) {
            let by = to.center() - from.center();
            let is_velocity = |axis: Axis| by[axis] == 0.0 || game.velocity_names[axis as usize].is_some();
            canvas.outline(from, Ink::Muted.pen(1.25).dashed());
            let is_plain_move = moved.asked.is_some() && Axis::BOTH.into_iter().all(is_velocity);
            if !is_plain_move {
                let axis = Axis::BOTH.into_iter().find(|axis| by[axis.other()] == 0.0);
                mid_frame::shift(canvas, from.center(), to.center(), axis.map_or(Ink::Text, Ink::along));
            }
            return !is_plain_move;
        }
        let Some(test) = &lit.step().test else { return false };
        // The test may have been made for the other box.
        let is_hit = test.hits.contains(&game.chosen);
        let others = if test.of == game.chosen { &test.hits[..] } else { &[test.of][..usize::from(is_hit)] };
        let place = |other: &usize| lit.place(*other).or_else(|| game.recording.boxes[*other].last_seen(at.frame));
        let hits: Vec<Aabb> = others.iter().filter_map(place).collect();
        for hit in &hits {
            outline_hit(canvas, *hit, to, Ink::Warning.pen(2.5));
        }
        if let Some(hit) = hits.first() {
            let near = to.center().clamp(hit.min, hit.max);
            canvas.note(spot(near), &[Below, Right, Left, Above], "hit", Ink::Warning);
        }
        !hits.is_empty()
    }

    /// The arrow is as long as one frame's move, and its label has the game's own name and number.
    fn draw_velocity(&self, canvas: &mut Canvas<'_>, axis: Axis) {
        let (speed, text) = match &self.game.velocity_names[axis as usize] {
            Some(name) => {
                let Some((value, speed)) = self.velocity_now(name, axis) else { return };
                (speed, format!("{} = {}", one_line(name, 28), number(value)))
            }
            None if self.lit.is_none() => {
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
        let store = |at: &StepAt| {
            let step = game.recording.step(*at);
            step.stored.get(game.recording.site_of(step).sets.iter().position(|set| set == name)?)?.number()
        };
        let lines = self.lit.iter().flat_map(|lit| lit.all().map(|at| (at, at <= lit.latest())));
        let stores: Vec<(f64, bool)> = lines.filter_map(|(at, has_run)| Some((store(&at)?, has_run))).collect();
        let value = match stores.iter().rfind(|(_, has_run)| *has_run) {
            Some((stored, _)) => *stored,
            None => game.field(name, self.frame.number.checked_sub(u32::from(!stores.is_empty()))?)?,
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
