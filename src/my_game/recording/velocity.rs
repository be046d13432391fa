//! Which of the player's numbers is its velocity, judged by how each relates to the moves and never by its name.

use std::collections::BTreeMap;

use super::boxes::{Field, number_at};
use super::{Changes, limits, value_at};
use crate::base::geometry::{Axis, TOLERANCE, tidy};
use crate::my_game::measure::{USUAL_RATES, median, shift};
use crate::my_game::track::TrackFrame;

const MOST_SAMPLES: usize = 1_000;
const FEWEST_SAMPLES: usize = 3;
/// The share of the moves that a velocity must account for. Landings and rides are among the rest.
const LEAST_SHARE: f64 = 0.6;
/// A fit that accounts for this share of the best one's moves is as good as it.
const AS_GOOD: f64 = 0.95;
/// The share of a field's mean size in motion that friction may leave at rest.
const IDLE_SHARE: f64 = 0.05;
/// What a frame's milliseconds are multiplied by to give `dt`.
const USUAL_CLOCK_FACTORS: [f64; 4] = [0.001, 0.03, 0.06, 1.0];

/// A frame on which the player moved, or asked to.
struct MovedFrame {
    frame: u32,
    distance: f64,
}

/// How a field becomes pixels per frame.
#[derive(Clone, Copy)]
struct Scale {
    factor: f64,
    /// The field is also multiplied by the milliseconds of the frame this many before.
    clock_lag: Option<u32>,
    /// A factor that people write, and not one that only fits.
    is_usual: bool,
}

impl Scale {
    fn is_plain(self) -> bool {
        self.factor.abs() == 1.0 && self.clock_lag.is_none()
    }
}

struct FieldFit<'a> {
    name: &'a str,
    field: &'a Field,
    scale: Scale,
    /// How many samples the field accounts for, and the mean error of those in pixels.
    matches: usize,
    error: f64,
}

struct Travel<'a> {
    samples: Vec<MovedFrame>,
    /// Frames on which the player stayed where it was.
    rests: Vec<u32>,
    milliseconds: &'a Changes<f64>,
}

/// Fills in the frames' velocities, and returns for each axis the name of the field that gave them.
pub(super) fn fill(
    fields: &BTreeMap<String, Field>,
    milliseconds: &Changes<f64>,
    frames: &mut [TrackFrame],
) -> [Option<String>; 2] {
    let along_y = fill_axis(fields, milliseconds, frames, Axis::Y, None);
    [fill_axis(fields, milliseconds, frames, Axis::X, along_y.as_deref()), along_y]
}

/// Fills in one axis. `taken` is the other axis's field. Some factor may bring it near this axis's moves too, but only
/// by chance.
fn fill_axis(
    fields: &BTreeMap<String, Field>,
    milliseconds: &Changes<f64>,
    frames: &mut [TrackFrame],
    axis: Axis,
    taken: Option<&str>,
) -> Option<String> {
    let travel = Travel::new(frames, milliseconds, axis);
    let free = fields.iter().filter(|(name, _)| taken != Some(name.as_str()));
    let fits = free.flat_map(|(name, field)| travel.fits(name, field));
    let fits: Vec<FieldFit<'_>> = fits.filter(|fit| travel.supports(fit, axis)).collect();
    let most = fits.iter().map(|fit| fit.matches).max()?;
    let good = fits.iter().filter(|fit| fit.matches as f64 >= most as f64 * AS_GOOD);
    let best = good.min_by(|a, b| a.doubt().total_cmp(&b.doubt()).then(b.matches.cmp(&a.matches)))?;
    for frame in frames {
        let speed = number_at(best.field, frame.number).map(|value| travel.scaled(value, best.scale, frame.number));
        frame.velocity[axis as usize] = speed.filter(|speed| speed.abs() <= limits::COORDINATE).map(tidy);
    }
    Some(best.name.to_owned())
}

impl FieldFit<'_> {
    /// A plainer scale wins unless it is clearly worse. Cutting to whole pixels alone puts a true velocity half a pixel
    /// out.
    fn doubt(&self) -> f64 {
        match self.scale {
            Scale { is_usual: false, .. } => self.error + 1.5,
            Scale { clock_lag: Some(_), .. } => self.error + 1.25,
            scale if scale.is_plain() => self.error,
            _ => self.error + 1.0,
        }
    }
}

impl<'a> Travel<'a> {
    fn new(frames: &[TrackFrame], milliseconds: &'a Changes<f64>, axis: Axis) -> Travel<'a> {
        let travels = frames.windows(2).filter(|pair| !pair[1].is_fresh_start);
        let (samples, rests): (Vec<MovedFrame>, Vec<MovedFrame>) = travels
            .map(|pair| MovedFrame { frame: pair[1].number, distance: distance(&pair[0], &pair[1], axis) })
            .partition(|sample| sample.distance.abs() > TOLERANCE);
        let thinned = |list: Vec<MovedFrame>| {
            let stride = list.len().div_ceil(MOST_SAMPLES).max(1);
            list.into_iter().step_by(stride)
        };
        let rests = thinned(rests).map(|rest| rest.frame).collect();
        Travel { samples: thinned(samples).collect(), rests, milliseconds }
    }

    fn scaled(&self, value: f64, scale: Scale, frame: u32) -> f64 {
        let clock = |lag| value_at(self.milliseconds, frame.saturating_sub(lag)).copied().unwrap_or(0.0);
        value * scale.factor * scale.clock_lag.map_or(1.0, clock)
    }

    fn fits<'f>(&self, name: &'f str, field: &'f Field) -> Vec<FieldFit<'f>> {
        let mut scales = [1.0, -1.0].map(|factor| Scale { factor, clock_lag: None, is_usual: true }).to_vec();
        scales.extend([None, Some(0), Some(1)].into_iter().filter_map(|lag| self.likely_scale(field, lag)));
        let fit = |scale| {
            let errors: Vec<f64> = self.samples.iter().filter_map(|sample| self.error(field, scale, sample)).collect();
            let error = errors.iter().sum::<f64>() / errors.len().max(1) as f64;
            FieldFit { name, field, scale, matches: errors.len(), error }
        };
        scales.into_iter().map(fit).collect()
    }

    /// The median of move over field, among the longer moves, which cutting to whole pixels spoils least.
    fn likely_scale(&self, field: &Field, clock_lag: Option<u32>) -> Option<Scale> {
        let unit = Scale { factor: 1.0, clock_lag, is_usual: true };
        let ratio = |sample: &MovedFrame| {
            let ratio = sample.distance / self.scaled(number_at(field, sample.frame)?, unit, sample.frame);
            ratio.is_normal().then_some((sample.distance.abs(), ratio))
        };
        let mut ratios: Vec<(f64, f64)> = self.samples.iter().filter_map(ratio).collect();
        ratios.sort_by(|a, b| b.0.total_cmp(&a.0));
        ratios.truncate(ratios.len().div_ceil(2));
        let median = median(ratios.iter().map(|(_, ratio)| *ratio))?;
        let is_exact =
            ratios.iter().filter(|(_, ratio)| (ratio / median - 1.0).abs() < 1e-4).count() * 2 > ratios.len();
        let reach = if is_exact && median.abs() * 30.0 < 1.01 { 0.001 } else { 0.1 };
        let mut usual = match clock_lag {
            Some(_) => USUAL_CLOCK_FACTORS.to_vec(),
            None => USUAL_RATES.map(f64::recip).to_vec(),
        };
        usual.retain(|factor| (median.abs() / factor - 1.0).abs() < reach);
        usual.sort_by(|a, b| (a - median.abs()).abs().total_cmp(&(b - median.abs()).abs()));
        let factor = usual.first().map_or(median, |factor| factor.copysign(median));
        Some(Scale { factor, clock_lag, is_usual: !usual.is_empty() })
    }

    /// How far the field is from the move, or `None` unless it accounts for the move. A game may change the field
    /// before the move or after, and some add half of the change again, as in `pos += vel + 0.5 * acc`.
    fn error(&self, field: &Field, scale: Scale, sample: &MovedFrame) -> Option<f64> {
        let [now, before] = [sample.frame, sample.frame - 1].map(|frame| number_at(field, frame));
        let with_half_again = now.zip(before).map(|(now, before)| now + (now - before) / 2.0);
        [now, before, with_half_again]
            .into_iter()
            .flatten()
            .map(|value| self.scaled(value, scale, sample.frame))
            .filter(|speed| speed * sample.distance > 0.0)
            .map(|speed| (speed - sample.distance).abs())
            .filter(|error| *error < 1.0 - TOLERANCE)
            .min_by(f64::total_cmp)
    }

    /// A walking speed or a facing direction accounts for the moves too, but does not fall to nothing at rest.
    /// A true falling speed may not either: that is a symptom.
    fn supports(&self, fit: &FieldFit<'_>, axis: Axis) -> bool {
        let values = self.samples.iter().filter_map(|sample| number_at(fit.field, sample.frame));
        let mean_size = values.clone().map(|value| value.abs()).sum::<f64>() / self.samples.len() as f64;
        let size_on = |frame: u32| number_at(fit.field, frame).map_or(0.0, |value| value.abs());
        // Some factor brings any position or timer within a pixel of a slow walk, so a scaled field must really rest.
        let is_idle = |frame: &&u32| {
            if fit.scale.is_plain() {
                size_on(**frame) < 1.0
            } else {
                size_on(**frame) <= (IDLE_SHARE * mean_size).min(size_on(**frame - 1))
            }
        };
        let stops = self.rests.len() < FEWEST_SAMPLES || self.rests.iter().filter(is_idle).count() >= FEWEST_SAMPLES;
        let varies = values.clone().zip(values.skip(1)).filter(|(a, b)| a != b).count() >= FEWEST_SAMPLES;
        let changes = fit.field.iter().any(|(_, value)| *value != fit.field[0].1);
        fit.matches >= FEWEST_SAMPLES
            && fit.matches as f64 >= self.samples.len() as f64 * LEAST_SHARE
            && (stops && (changes || fit.scale.factor.abs() == 1.0) || axis == Axis::Y && varies)
    }
}

/// What the lines asked for, where only cutting to whole pixels parts that from the move.
fn distance(before: &TrackFrame, frame: &TrackFrame, axis: Axis) -> f64 {
    let moved = shift(&before.bounds, &frame.bounds, axis);
    let mut from = before.bounds;
    let mut asked = 0.0;
    for step in &frame.moves {
        match step.asked {
            Some(by) => asked += by[axis],
            None if step.bounds.min[axis] != from.min[axis] => return moved,
            None => {}
        }
        from = step.bounds;
    }
    if asked != 0.0 && (asked - moved).abs() < 1.0 { asked } else { moved }
}
