//! What the scene shows the numbers to mean: which point of the box, which way up, and per frame or per second.

use super::columns::ChosenColumns;
use super::rows::FrameValues;
use super::{PrintedTrace, Sample};
use crate::base::geometry::{Aabb, Axis, DVec2, tidy};
use crate::base::text::plain_number;
use crate::my_game::measure::{USUAL_RATES, median};
use crate::my_game::printout::Printout;
use crate::my_game::printout::parse::BoxPoint;
use crate::physics::Body;
use crate::scene::Scene;

/// Rows that are looked at to interpret a meaning, and platforms that they are held against.
const ROWS_JUDGED: usize = 400;
const PLATFORMS_JUDGED: usize = 5_000;
/// Places in a row's values, from which those along x and y follow.
const VELOCITY: usize = 2;
const SIZE: usize = 4;
const SPEED: usize = 6;

struct Evidence<'a> {
    rows: &'a [FrameValues],
    scene: &'a Scene,
    /// Where the sprite may be on the first line.
    expected: &'a [Body],
    size: DVec2,
}

/// A printed position times `sign`, plus `offset`, is the centre.
#[derive(Clone, Copy)]
struct Mapping {
    point: BoxPoint,
    sign: f64,
    offset: f64,
    is_sure: bool,
}

pub(super) fn interpret(
    printout: &Printout,
    columns: &ChosenColumns,
    rows: &[FrameValues],
    scene: &Scene,
    sprite: usize,
    expected: &[Body],
) -> PrintedTrace {
    let own_size = scene.sprites[sprite].place.size;
    let printed_size = |axis: Axis| rows.iter().find_map(|row| row.values[SIZE + axis as usize]);
    let size =
        DVec2::from(Axis::BOTH.map(|axis| printed_size(axis).filter(|size| *size > 0.0).unwrap_or(own_size[axis])));
    let evidence = Evidence { rows: &rows[..rows.len().min(ROWS_JUDGED)], scene, expected, size };
    let name = |column: usize| match printout.columns[column].name.as_str() {
        "" => format!("number {} on each line", printout.columns[column].place.0 + 1),
        name => format!("`{name}`"),
    };
    let (mut meanings, mut notes, mut decimals) = (Vec::new(), Vec::new(), [0; 4]);
    let mut samples: Vec<Sample> =
        rows.iter().map(|row| Sample { frame: row.frame, values: [None; 4], size: size_of(row) }).collect();
    let mut fill = |quantity: usize, column: usize, value: &dyn Fn(&FrameValues) -> Option<f64>| {
        decimals[quantity] = printout.columns[column].decimals;
        samples.iter_mut().zip(rows).for_each(|(sample, row)| sample.values[quantity] = value(row).map(tidy));
    };

    let mappings = evidence.mappings(columns);
    for (axis, mapping) in Axis::BOTH.into_iter().zip(mappings) {
        let Some(((column, _), mapping)) = columns.positions[axis as usize].zip(mapping) else { continue };
        // A box that crouches or grows has its centre elsewhere than the first line's size would put it.
        let growth = |row: &FrameValues| size_of(row).map_or(0.0, |now| now[axis] / size[axis] - 1.0);
        let offset = |row: &FrameValues| mapping.offset + growth(row) * evidence.to_center(axis, mapping.point);
        fill(axis as usize, column, &|row| Some(row.values[axis as usize]? * mapping.sign + offset(row)));
        let upwards = if mapping.sign < 0.0 { ", counted upwards" } else { "" };
        meanings.push(format!("{} as the {}{upwards}", name(column), evidence.point_name(axis, mapping.point)));
        if !mapping.is_sure {
            notes.push(format!(
                "The scene does not show which point {} is. Put the sprite where yours starts.",
                name(column)
            ));
        }
    }
    let speed_axis = evidence.axis_of_speed(columns);
    for axis in Axis::BOTH {
        let own = columns.velocities[axis as usize].map(|column| (column, VELOCITY + axis as usize));
        let Some((column, slot)) = own.or(columns.speed.filter(|_| speed_axis == Some(axis)).zip(Some(SPEED))) else {
            continue;
        };
        let scale = evidence.scale(axis, slot, mappings[axis as usize].map(|mapping| mapping.sign));
        fill(VELOCITY + axis as usize, column, &|row| Some(row.values[slot]? * scale));
        let mut words = format!("{} as change_{}", name(column), ["x", "y"][axis as usize]);
        if scale.abs() != 1.0 {
            words += &format!(", divided by {}", plain_number(scale.abs().recip(), 2));
        }
        meanings.push(words + if scale < 0.0 { ", with its sign turned" } else { "" });
    }
    notes.insert(0, format!("Read {}.", meanings.join("; ")));
    if size != own_size {
        let [printed, own] = [size, own_size].map(|size| size.to_array().map(|side| plain_number(side, 2)).join(" × "));
        notes.push(format!("Your box is {printed}, and the scene's is {own}."));
    }
    PrintedTrace { sprite, samples, is_numbered: columns.frame.is_some(), first_number: 0, decimals, size, notes }
}

fn size_of(row: &FrameValues) -> Option<DVec2> {
    Some(DVec2::new(row.values[SIZE]?, row.values[SIZE + 1]?)).filter(|size| size.min_element() > 0.0)
}

impl Evidence<'_> {
    fn is_y_up(&self) -> bool {
        self.scene.settings.gravity < 0.0
    }

    /// A point is as the player is seen, so the top edge is its head whichever way y goes.
    fn point_name(&self, axis: Axis, point: BoxPoint) -> &'static str {
        [["left edge", "centre", "right edge"], ["top edge", "centre", "feet"]][axis as usize][point as usize]
    }

    fn to_center(&self, axis: Axis, point: BoxPoint) -> f64 {
        let way = if axis == Axis::Y && self.is_y_up() { -1.0 } else { 1.0 };
        way * self.size[axis] * [0.5, 0.0, -0.5][point as usize]
    }

    fn values(&self, slot: usize) -> impl Iterator<Item = f64> {
        self.rows.iter().filter_map(move |row| row.values[slot])
    }

    /// Each move from one frame to the next, with the later frame's row.
    fn moves(&self, slot: usize) -> impl Iterator<Item = (f64, &FrameValues)> {
        let following = self.rows.windows(2).filter(|pair| pair[0].frame + 1 == pair[1].frame);
        following.filter_map(move |pair| Some((pair[1].values[slot]? - pair[0].values[slot]?, &pair[1])))
    }

    /// Whether these gain mostly against the scene's gravity, as a y or a speed that is counted the other way does.
    fn go_against_gravity(&self, speeds: &[f64]) -> bool {
        let gravity = self.scene.settings.gravity;
        let gains = speeds.windows(2).filter(|pair| pair[0] != 0.0 && pair[1] != 0.0).map(|pair| pair[1] - pair[0]);
        let [against, with] = [-1.0, 1.0].map(|way| gains.clone().filter(|gain| gain * gravity * way > 0.0).count());
        against >= 3 && against > 3 * with
    }

    fn mappings(&self, columns: &ChosenColumns) -> [Option<Mapping>; 2] {
        let by_start = |axis: Axis| {
            let (_, labelled) = columns.positions[axis as usize]?;
            let first = self.values(axis as usize).next()?;
            let mapping = |point, is_sure| Mapping { point, sign: 1.0, offset: self.to_center(axis, point), is_sure };
            let moves: Vec<f64> = self.moves(axis as usize).map(|(moved, _)| moved).collect();
            if axis == Axis::Y && self.go_against_gravity(&moves) {
                // The height of the screen is not known, so the first line is put where the scene starts.
                let start = self.expected[0].center.y + first;
                let offset =
                    if self.expected.len() > 1 && moves[0] != 0.0 { self.lead(start, moves[0]) } else { start };
                return Some(Mapping {
                    point: labelled.unwrap_or(BoxPoint::Middle),
                    sign: -1.0,
                    offset,
                    is_sure: true,
                });
            }
            if let Some(point) = labelled {
                return Some(mapping(point, true));
            }
            let error = |point: &BoxPoint| {
                let errors = self.expected.iter().map(|body| first + self.to_center(axis, *point) - body.center[axis]);
                errors.map(f64::abs).fold(f64::MAX, f64::min)
            };
            let nearest = points(axis).iter().copied().min_by(|a, b| error(a).total_cmp(&error(b)))?;
            let is_sure = error(&nearest) < self.size[axis] / 8.0;
            Some(mapping(if is_sure { nearest } else { BoxPoint::Start }, is_sure))
        };
        let [x, mut y] = Axis::BOTH.map(by_start);
        if let Some(mapping) = y.as_mut().filter(|mapping| !mapping.is_sure) {
            let standing = |point: &BoxPoint| self.rows_standing(self.to_center(Axis::Y, *point));
            let point = points(Axis::Y).iter().rev().copied().max_by_key(standing).unwrap_or(BoxPoint::Start);
            *mapping =
                Mapping { point, offset: self.to_center(Axis::Y, point), is_sure: standing(&point) > 0, ..*mapping };
        }
        // A game with its y at the centre or the feet has its x in the middle.
        let x = x.map(|x| match y.filter(|y| !x.is_sure && y.is_sure && y.point != BoxPoint::Start) {
            Some(_) => Mapping { point: BoxPoint::Middle, offset: 0.0, ..x },
            None => x,
        });
        [x, y]
    }

    /// The offset of a y that is counted upwards. `start` puts the first line on frame 0. Most games print after a
    /// move, and then it is a frame on.
    fn lead(&self, start: f64, first_move: f64) -> f64 {
        let [before, after] = [self.expected[0], self.expected[self.expected.len() - 1]].map(|body| body.center.y);
        if (after - before + first_move).abs() < 1e-3 { start } else { start + after - before }
    }

    /// How many rows have the sprite's feet level with a platform's top, if y plus this is the centre.
    fn rows_standing(&self, to_center: f64) -> usize {
        let floor = |bounds: Aabb| if self.is_y_up() { bounds.max.y } else { bounds.min.y };
        let platforms = self.scene.platforms.iter().take(PLATFORMS_JUDGED);
        let floors: Vec<f64> = platforms.map(|platform| floor(platform.place.bounds())).collect();
        let feet = self.values(1).map(|y| y + to_center - self.to_center(Axis::Y, BoxPoint::End));
        feet.filter(|feet| floors.iter().any(|floor| (floor - feet).abs() <= 0.01)).count()
    }

    /// The axis along which the sprite moves by it, or else the one that gravity or the scene's start suggests.
    fn axis_of_speed(&self, columns: &ChosenColumns) -> Option<Axis> {
        let moves_by_it = |axis: &Axis| {
            let moving = || self.moves(*axis as usize).filter(|(moved, _)| *moved != 0.0);
            let is_like =
                |moved: f64, speed: f64| (moved.abs() - speed.abs()).abs() < 1.0 + self.scene.settings.gravity.abs();
            let like = moving().filter(|(moved, row)| row.values[SPEED].is_some_and(|speed| is_like(*moved, speed)));
            // A walking speed keeps its value while the sprite stands or turns, so it is no velocity.
            let varies = self.values(SPEED).any(|speed| Some(speed) != self.values(SPEED).next());
            let is_steady = self.moves(*axis as usize).all(|(moved, _)| moved > 0.0);
            2 * like.count() > moving().count() && (varies || is_steady)
        };
        if columns.positions != [None; 2] {
            return [Axis::Y, Axis::X].into_iter().find(moves_by_it);
        }
        Some(if self.scene.settings.gravity == 0.0 && self.expected[0].change.x != 0.0 { Axis::X } else { Axis::Y })
    }

    /// The factor that turns a printed velocity into the scene's. `sign` is that of the printed position, if there is
    /// one.
    fn scale(&self, axis: Axis, slot: usize, sign: Option<f64>) -> f64 {
        let Some(sign) = sign else {
            let speeds: Vec<f64> = self.values(slot).collect();
            return if axis == Axis::Y && self.go_against_gravity(&speeds) { -1.0 } else { 1.0 };
        };
        let dt = self.scene.settings.dt;
        let ratios = self.moves(axis as usize).filter_map(|(moved, row)| Some(moved * sign / dt / row.values[slot]?));
        let Some(ratio) = median(ratios.filter(|ratio| ratio.is_normal())) else {
            return sign;
        };
        let distance = |rate: &f64| (ratio.abs() * rate).ln().abs();
        let rate = USUAL_RATES.into_iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
        rate.filter(|rate| distance(rate) < 0.3).map_or(1.0, f64::recip).copysign(ratio)
    }
}

/// The points that a plain `x` or `y` may be, the likeliest first.
fn points(axis: Axis) -> &'static [BoxPoint] {
    match axis {
        Axis::X => &[BoxPoint::Start, BoxPoint::Middle],
        Axis::Y => &[BoxPoint::Start, BoxPoint::Middle, BoxPoint::End],
    }
}
