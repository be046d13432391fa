//! The sprite and the platforms' time after each entry of a frame's log.

use super::game::NUMBERS;
use super::{ScriptedGame, item_of};
use crate::base::geometry::{Axis, DVec2, tidy};
use crate::physics::{Body, Budgeted, Query, Shape, Status};
use crate::scene::{Item, Language};
use crate::script::{Happening, Value};

/// Pixels. A sketch's floats take 1/1024 px for a touch, and drift by about as much.
const FLOAT_SLACK: f64 = 0.002;

#[derive(Clone, Copy, Debug)]
pub(super) struct Moment {
    pub body: Body,
    /// The share of the frame that the platforms have moved through.
    pub time: f64,
    /// The axis of the centre that this entry stored, changed or not.
    pub stored: Option<Axis>,
    /// Whether the entry lies in a call that gave an answer, and left the sprite where it was.
    pub is_probe: bool,
    /// Whether the code has let the sprite be squeezed through a one-way platform.
    pub slips: bool,
}

/// A float as the short decimal that it stands for, if there is one within `slack`.
fn without_noise(number: f64, slack: f64) -> f64 {
    let rounded = |scale: f64| (number * scale).round() / scale + 0.0;
    if (rounded(100.0) - number).abs() <= slack { rounded(100.0) } else { rounded(10_000.0) }
}

impl ScriptedGame {
    /// Lengths closer than this are equal, in pixels.
    pub(super) fn slack(&self) -> f64 {
        if self.code.language == Language::Processing { FLOAT_SLACK } else { 1e-6 }
    }

    /// A moment for each entry of the log, from a frame that the sprite began as `start`.
    pub(super) fn moments(
        &self,
        query: Query<'_>,
        shape: Shape<'_>,
        start: Body,
        log: &[Happening],
    ) -> Budgeted<Vec<Moment>> {
        let first = Moment { body: start, time: 0.0, stored: None, is_probe: false, slips: false };
        let mut moments: Vec<Moment> = Vec::with_capacity(log.len());
        for happening in log {
            let mut now = Moment { stored: None, is_probe: false, ..moments.last().copied().unwrap_or(first) };
            match *happening {
                Happening::Wrote { tag, field, value } => match (item_of(tag), self.machine.name(field)) {
                    (Item::Sprite(sprite), name) if sprite == self.sprite => {
                        self.store(query, shape, &mut now, name, value)?
                    }
                    (Item::Platform(index), name) => {
                        now.time = self.time_of(query, index as u32, name, value).unwrap_or(now.time)
                    }
                    (Item::Sprite(_), _) => {}
                },
                Happening::Answered { first: entry } => {
                    let before = entry.checked_sub(1).map_or(first, |before| moments[before]);
                    let has_left = moments[entry..].iter().any(|moment| moment.body.center != before.body.center);
                    query.budget.spend((moments.len() - entry) / 8)?;
                    if has_left && now.body.center.abs_diff_eq(before.body.center, self.slack()) {
                        moments[entry..].iter_mut().for_each(|moment| moment.is_probe = true);
                    }
                }
                Happening::Looked | Happening::Ran { .. } => {}
            }
            moments.push(now);
        }
        Ok(moments)
    }

    fn store(&self, query: Query<'_>, shape: Shape<'_>, now: &mut Moment, name: &str, value: Value) -> Budgeted<()> {
        let (body, count) = (&mut now.body, value.whole().map(|whole| whole.clamp(0, u16::MAX.into()) as u16));
        let clean = |number: f64, slack| {
            if matches!(value, Value::Float(_)) { without_noise(number, slack) } else { tidy(number) }
        };
        let place = NUMBERS.iter().position(|number| *number == name);
        match (name, value, place.zip(value.number().filter(|number| number.is_finite()))) {
            (_, _, Some((place @ 0..2, number))) => {
                let axis = Axis::BOTH[place];
                body.center[axis] = clean(number, FLOAT_SLACK);
                if matches!(value, Value::Float(_)) {
                    body.center[axis] = nearest_face(query.at(now.time), shape, body.center, axis)?;
                }
                now.stored = Some(axis);
            }
            (_, _, Some((place, number))) => body.change[Axis::BOTH[place - 2]] = clean(number, FLOAT_SLACK / 10.0),
            ("moving", Value::Bool(false), _) if body.status == Status::Moving => body.status = Status::Stopped,
            ("moving", Value::Bool(true), _) => body.status = Status::Moving,
            ("alive", Value::Bool(false), _) | ("is_gone", Value::Bool(true), _) => body.status = Status::Removed,
            ("slips", Value::Bool(slips), _) => now.slips = slips,
            ("coyote_left", ..) => body.jump.coyote_left = count.unwrap_or(0),
            ("buffer_left", ..) => body.jump.buffer_left = count.unwrap_or(0),
            ("air_jumps_left", ..) => {
                body.jump.air_jumps_used = (query.scene().settings.air_jumps as u16).saturating_sub(count.unwrap_or(0));
            }
            _ => {}
        }
        Ok(())
    }

    /// The share of the frame at which a moving platform has this edge.
    fn time_of(&self, query: Query<'_>, platform: u32, edge: &str, value: Value) -> Option<f64> {
        let travel = query.travel(platform);
        let axis = if travel.x.abs() > travel.y.abs() { Axis::X } else { Axis::Y };
        if edge != axis.leading_edge(false) || travel[axis] == 0.0 {
            return None;
        }
        let moved = value.number()? - query.at(0.0).platform(platform).bounds.min[axis];
        let ends = [0.0, 1.0].into_iter().find(|end| (moved - end * travel[axis]).abs() <= self.slack());
        Some(ends.unwrap_or(tidy(moved / travel[axis]).clamp(0.0, 1.0)))
    }
}

/// The centre on one axis, put exactly against a face that floats have left it a hair from.
fn nearest_face(query: Query<'_>, shape: Shape<'_>, center: DVec2, axis: Axis) -> Budgeted<f64> {
    let reach = shape.at(center).grown(DVec2::splat(2.0 * FLOAT_SLACK));
    for platform in query.near(&reach)?.filter(|platform| platform.bounds.meets(&reach)) {
        let faces = platform.bounds.grown(shape.half());
        let mut faces = [faces.min[axis], faces.max[axis]].into_iter();
        if let Some(face) = faces.find(|face| (face - center[axis]).abs() <= 2.0 * FLOAT_SLACK) {
            return Ok(face);
        }
    }
    Ok(center[axis])
}
