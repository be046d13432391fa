//! How a velocity becomes a move: before or after gravity, in whole pixels or not, and which axis first.

use super::{Habits, WholePixels};
use crate::base::geometry::Axis;
use crate::my_game::judge::inspection::{EPSILON, Inspection};
use crate::my_game::measure::{gap, median, shift};
use crate::scene::AxisOrder;

/// A velocity printed as 7.00 may have been 6.999.
const PRINTED: f64 = 0.006;
/// The fewest frames whose lines prove the order of the axes.
const FEWEST_FRAMES: u32 = 3;

/// A frame of free flight: its move, and its velocities at its end and at its start.
struct FlightSample {
    top: f64,
    step: f64,
    speeds: [f64; 2],
}

pub(super) fn measure_moves(seen: &Inspection<'_>, habits: &mut Habits) {
    let is_whole = Axis::BOTH.into_iter().all(|axis| seen.resolution[axis as usize] == 1.0);
    let has_moved = seen.indices().any(|index| Axis::BOTH.into_iter().any(|axis| seen.step(index, axis) != 0.0));
    // A printout may only have left the fractions out.
    habits.whole_pixels = (is_whole && has_moved && seen.track.rounding == 0.0).then_some(WholePixels::WithoutLoss);
    let Some(gravity) = habits.likely_gravity.filter(|_| seen.knows(Axis::Y)) else {
        return;
    };
    let sample = |index: usize| {
        let speeds = [seen.velocity(index, Axis::Y)?, seen.velocity(index - 1, Axis::Y)?];
        let is_plain = (speeds[0] - speeds[1] - gravity).abs() < gravity / 2.0 && !seen.is_resized(index);
        is_plain.then(|| FlightSample { top: seen.bounds(index).min.y, step: seen.step(index, Axis::Y), speeds })
    };
    let samples: Vec<FlightSample> =
        seen.indices().filter(|index| seen.is_free(*index, Axis::Y)).filter_map(sample).collect();
    let fits = |late: usize, cut: WholePixels| {
        let fitting = samples.iter().filter(|sample| is_made_by(sample, sample.speeds[late], cut)).count();
        samples.len() >= 2 && fitting as f64 >= 0.95 * samples.len() as f64
    };
    let cuts = [WholePixels::WithoutLoss, WholePixels::PositionsCut, WholePixels::MovesCut, WholePixels::Rounded];
    let tried = if seen.resolution[1] == 1.0 && samples.len() >= 8 { &cuts[..] } else { &cuts[..1] };
    let mut readings = tried.iter().flat_map(|cut| [(0, *cut), (1, *cut)]);
    if let Some((late, cut)) = readings.find(|(late, cut)| fits(*late, *cut)) {
        habits.moves_before_gravity = late == 1;
        if cut != WholePixels::WithoutLoss {
            habits.whole_pixels = Some(cut);
        }
    } else if samples.len() >= 8 {
        // Near the top of a jump an uneven dt matters least.
        let limit = median(samples.iter().map(|sample| sample.step.abs())).unwrap_or(0.0);
        let slow = samples.iter().filter(|sample| sample.speeds[0].abs() <= limit + gravity);
        let lags: Vec<f64> = slow.map(|sample| sample.speeds[0] - sample.step).collect();
        let lag = lags.iter().sum::<f64>() / lags.len() as f64;
        habits.moves_before_gravity = (lag - gravity).abs() < 0.25 * gravity;
    }
}

fn is_made_by(sample: &FlightSample, speed: f64, cut: WholePixels) -> bool {
    let made = |speed: f64| match cut {
        WholePixels::WithoutLoss => speed,
        WholePixels::PositionsCut if sample.top < 0.0 => speed.ceil(),
        WholePixels::PositionsCut => speed.floor(),
        WholePixels::Rounded if sample.top < 0.0 => (speed - 0.5).ceil(),
        WholePixels::Rounded => (speed + 0.5).floor(),
        WholePixels::MovesCut => speed.trunc(),
    };
    (made(speed - PRINTED) - 2.0 * PRINTED..=made(speed + PRINTED) + 2.0 * PRINTED).contains(&sample.step)
}

pub(super) fn axis_order(seen: &Inspection<'_>) -> Option<AxisOrder> {
    let (mut x_first, mut y_first, mut together) = (0, 0, 0);
    for index in seen.indices().filter(|index| seen.travelled(*index)) {
        // Other lines are probes and corrections, so only a line that alone made the frame's whole move counts.
        let mover = |axis: Axis| {
            let step = seen.step(index, axis);
            let moves = seen.line_moves(index).map(|(from, to, _)| shift(&from, &to, axis)).enumerate();
            let mut alike = moves.filter(|(_, by)| step.abs() > EPSILON && (by - step).abs() <= EPSILON);
            alike.next().filter(|_| alike.next().is_none()).map(|(place, _)| place)
        };
        match (mover(Axis::X), mover(Axis::Y)) {
            (Some(x), Some(y)) if x < y => x_first += 1,
            (Some(x), Some(y)) if y < x => y_first += 1,
            (Some(_), Some(_)) => together += 1,
            _ => {}
        }
    }
    if x_first >= FEWEST_FRAMES + 4 * (y_first + together) {
        Some(AxisOrder::XFirst)
    } else {
        (y_first >= FEWEST_FRAMES + 4 * (x_first + together)).then_some(AxisOrder::YFirst)
    }
}

/// Whether the player starts to fall on the very frame that it leaves a ledge. That proves no order, since a game that
/// moves in x and y together does it too.
pub(super) fn falls_at_once(seen: &Inspection<'_>) -> bool {
    let drops_off = |index: usize| {
        let (before, bounds) = (seen.bounds(index - 1), seen.bounds(index));
        let is_ledge = seen.floor(index - 1).is_some_and(|floor| {
            seen.track.solids[floor.index].at(seen.frame(index).number) == Some(floor.bounds)
                && gap(&before, &floor.bounds, Axis::Y, 1.0).abs() <= seen.tolerance
                && gap(&before, &floor.bounds, Axis::X, -seen.step(index, Axis::X)) < -seen.tolerance
                && gap(&bounds, &floor.bounds, Axis::X, -seen.step(index, Axis::X)) >= 0.0
        });
        is_ledge && seen.step(index, Axis::Y) > seen.tolerance
    };
    let mut walking = seen.indices().filter(|index| seen.travelled(*index) && !seen.is_still(*index, Axis::X));
    walking.any(drops_off)
}
