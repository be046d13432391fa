//! The player's moves are its velocity with the fraction cut or rounded, enough to matter.

use std::ops::Range;

use super::{blank, direction, pixels};
use crate::base::geometry::Axis;
use crate::base::text::count;
use crate::my_game::judge::habits::WholePixels;
use crate::my_game::judge::inspection::{EPSILON, Inspection, runs};
use crate::my_game::judge::{Habits, Symptom, SymptomKind};
use crate::scene::{Lane, Method, Mistake};

const FRAMES: usize = 3;
/// A box that is drawn from a position in floats is never a whole pixel behind, so a loss of this much is real.
const REAL_LOSS: f64 = 1.5;
/// Two shares of the speed: a difference between the two ways that matters, and an error that does where only one way
/// was seen.
const UNEVEN: f64 = 0.1;
const FAR_OUT: f64 = 0.2;
/// A slower velocity is what friction left over, in pixels per frame.
const SLOWEST: f64 = 0.2;

/// Frames at about one velocity, each with a move within a pixel of it.
struct Stride {
    frames: Range<usize>,
    /// The mean velocity and the mean move, with their signs.
    wanted: f64,
    moved: f64,
}

impl Stride {
    fn is_lossy(&self) -> bool {
        (self.wanted - self.moved).abs() * self.frames.len() as f64 >= REAL_LOSS
    }
}

/// The loss is the same all through the game, so only the first is given.
pub(super) fn find(seen: &Inspection<'_>, habits: &Habits) -> Option<Symptom> {
    let is_whole = |axis: Axis| seen.knows(axis) && seen.resolution[axis as usize] == 1.0;
    let along_x = is_whole(Axis::X).then(|| at_steady_speed(seen, Axis::X));
    let along_y = is_whole(Axis::Y).then(|| match habits.likely_gravity {
        Some(_) => at_top_of_jump(seen, habits),
        None => at_steady_speed(seen, Axis::Y),
    });
    let mut symptom = [along_x, along_y].into_iter().flatten().flatten().min_by_key(|symptom| symptom.frame)?;
    symptom.headline = format!("From frame {} the player lost fractions of a pixel.", symptom.frame);
    symptom.cure = "Keep the position in floats, and copy it to the whole-pixel box after each move.".to_owned();
    let order = habits.moves_before_gravity.then_some(Mistake::MoveBeforeGravity);
    symptom.cured_lane = Some((Lane::new(Method::Discrete).with(order), "with fractions kept"));
    Some(symptom)
}

/// The velocity, or else what the frame's one move along the axis asked for.
fn wanted(seen: &Inspection<'_>, index: usize, axis: Axis) -> Option<f64> {
    seen.velocity(index, axis).or_else(|| {
        let mut asked =
            seen.frame(index).moves.iter().filter_map(|made| Some(made.asked?[axis])).filter(|by| *by != 0.0);
        asked.next().filter(|_| asked.next().is_none())
    })
}

fn strides(seen: &Inspection<'_>, axis: Axis) -> Vec<Stride> {
    let speed = |index: usize| wanted(seen, index, axis).unwrap_or(0.0);
    let is_stride = |&index: &usize| {
        let speed = speed(index);
        let is_meant = axis == Axis::Y || seen.holds(index, speed) != Some(false);
        let is_held_up =
            || seen.travelled(index) && seen.is_still(index, axis) && seen.facing(index, axis, speed, 1.0).is_none();
        speed.abs() >= SLOWEST
            && is_meant
            && (speed - seen.step(index, axis)).abs() < 1.0
            && (is_held_up() || seen.is_free(index, axis))
    };
    let is_alike = |first: usize, index: usize| (speed(index) - speed(first)).abs() <= 0.1 * speed(first).abs();
    let stride = |frames: Range<usize>| {
        let mean = |value: &dyn Fn(usize) -> f64| frames.clone().map(value).sum::<f64>() / frames.len() as f64;
        Stride { wanted: mean(&speed), moved: mean(&|index| seen.step(index, axis)), frames }
    };
    // Cutting makes the same move of the same velocity. Without lines, standing still is a pause if it is for only part
    // of a run, or at a speed that the box goes on to beat.
    let fastest = seen.indices().map(|index| speed(index).abs()).fold(0.0, f64::max);
    let has_pause = |run: &Range<usize>| {
        let still = run.clone().filter(|index| seen.is_still(*index, axis)).count();
        let frozen = run.clone().filter(|index| seen.is_frozen(*index)).count();
        let is_slower = fastest > 1.1 * speed(run.start).abs();
        !seen.has_lines && ((FRAMES..run.len()).contains(&still) || (frozen + 1 >= run.len() && is_slower))
    };
    let is_pulled =
        |run: &Range<usize>| axis == Axis::Y && run.clone().skip(1).all(|index| speed(index) > speed(index - 1));
    let runs = runs(seen.indices().filter(is_stride), is_alike);
    runs.into_iter().filter(|run| run.len() >= FRAMES && !has_pause(run) && !is_pulled(run)).map(stride).collect()
}

/// Cutting or rounding makes one move of all velocities within the same half pixel. Two moves show that fractions are kept.
fn carries_fractions(seen: &Inspection<'_>, axis: Axis, stride: &Stride) -> bool {
    let half_pixels = |index: usize| wanted(seen, index, axis).map(|speed| (2.0 * speed).floor());
    let differs = |index: usize| (seen.step(index, axis) - seen.step(index - 1, axis)).abs() > EPSILON;
    stride.frames.clone().skip(1).any(|index| half_pixels(index) == half_pixels(index - 1) && differs(index))
}

fn at_steady_speed(seen: &Inspection<'_>, axis: Axis) -> Option<Symptom> {
    let strides = strides(seen, axis);
    // A box that gets anywhere at under a pixel a frame keeps its fractions. It stood still for some other reason.
    let creeps = |stride: &Stride| stride.moved != 0.0 && stride.moved.abs() < 0.95 && !stride.is_lossy();
    if strides.iter().any(|stride| stride.frames.len() >= 2 * FRAMES && creeps(stride)) {
        return None;
    }
    strides.iter().filter(|stride| stride.is_lossy()).take(100).find_map(|stride| {
        let is_opposite = |other: &&Stride| (other.wanted + stride.wanted).abs() <= 0.03 * stride.wanted.abs();
        let opposite = strides.iter().filter(is_opposite).max_by_key(|other| other.frames.len());
        let (speed, way) = (pixels(stride.wanted), direction(axis, stride.wanted));
        let evidence = match opposite {
            _ if stride.moved == 0.0 => format!(
                "It was to go {way} at {speed} a frame, but stood still for {}.",
                count(stride.frames.len(), "frame")
            ),
            Some(other) if carries_fractions(seen, axis, other) => return None,
            _ if carries_fractions(seen, axis, stride) => return None,
            Some(other) => {
                let uneven = (stride.moved / stride.wanted - other.moved / other.wanted).abs();
                let noise = (1.0 / stride.frames.len() as f64 + 1.0 / other.frames.len() as f64) / stride.wanted.abs();
                (uneven >= UNEVEN.max(1.2 * noise)).then(|| {
                    let (back, other_way) = (pixels(other.moved), direction(axis, other.wanted));
                    format!(
                        "At {speed} a frame it moved {} going {way}, but {back} going {other_way}.",
                        pixels(stride.moved)
                    )
                })?
            }
            None => ((stride.moved / stride.wanted - 1.0).abs() >= FAR_OUT)
                .then(|| format!("It was to go {way} at {speed} a frame, but moved {}.", pixels(stride.moved)))?,
        };
        Some(Symptom { evidence, ..blank(seen, SymptomKind::FractionLost, stride.frames.clone(), axis, None) })
    })
}

/// Any whole-pixel game with a fractional gravity waits a moment at the top. One that cuts its moves towards zero loses
/// on the way up as well as down, so it hangs for twice as long and never reaches its height.
fn at_top_of_jump(seen: &Inspection<'_>, habits: &Habits) -> Option<Symptom> {
    if habits.whole_pixels != Some(WholePixels::MovesCut) {
        return None;
    }
    let hangs = |index: usize| seen.is_free(index, Axis::Y) && seen.is_still(index, Axis::Y);
    seen.stretches(hangs).into_iter().filter(|hang| hang.len() >= FRAMES).find_map(|hang| {
        let late = usize::from(habits.moves_before_gravity);
        let (first, last) = (seen.velocity(hang.start - late, Axis::Y)?, seen.velocity(hang.end - 1 - late, Axis::Y)?);
        let evidence = format!(
            "It stood still in the air for {}, while its velocity went from {} up to {} down.",
            count(hang.len(), "frame"),
            pixels(first),
            pixels(last),
        );
        (first < 0.0 && last > 0.0 && last - first > 1.0 + EPSILON)
            .then(|| Symptom { evidence, ..blank(seen, SymptomKind::FractionLost, hang, Axis::Y, None) })
    })
}
