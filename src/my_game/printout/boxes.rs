//! A printout as the boxes that symptoms are judged from.

use super::{PrintedTrace, Sample};
use crate::base::geometry::{Aabb, Axis, DVec2};
use crate::my_game::track::{Solid, SolidKind, Track, TrackFrame};
use crate::physics::{Platforms, World};
use crate::run::Simulation;
use crate::scene::{Lane, Quantity};

/// Places of moving platforms. A printout that would need more is judged among the still ones.
const MOST_PLACES: usize = 1_000_000;

/// Builds the track. `samples` are numbered as the run's frames are, and the student's numbers are `shift` less. A
/// coordinate that was not printed is taken from the lane.
pub(super) fn track(world: &World, lane: Lane, reading: &PrintedTrace, samples: &[Sample], shift: i64) -> Track {
    let scene = world.scene();
    // A track has y down.
    let flip = DVec2::new(1.0, if scene.settings.gravity < 0.0 { -1.0 } else { 1.0 });
    let number = |frame: u32| (i64::from(frame) - shift).max(0) as u32;
    let positions = [Quantity::CenterX, Quantity::CenterY];
    let knows_position = positions.map(|quantity| samples.iter().any(|sample| sample.value(quantity).is_some()));
    let is_whole =
        |sample: &&Sample| (0..2).all(|axis| sample.value(positions[axis]).is_some() == knows_position[axis]);

    let mut simulation = Simulation::new(world, lane);
    let frame_of = |sample: &Sample| {
        while knows_position != [true; 2] && simulation.frame().number < sample.frame && simulation.advance(world) {}
        let borrowed = simulation.frame().sprites[reading.sprite].body.center;
        let center = Axis::BOTH.map(|axis| sample.value(positions[axis as usize]).unwrap_or(borrowed[axis]));
        let velocity = [Quantity::ChangeX, Quantity::ChangeY]
            .map(|quantity| Some(sample.value(quantity)? * scene.dt_at(sample.frame) * flip[quantity.axis()]));
        let bounds = Aabb::from_center(DVec2::from(center) * flip, sample.size.unwrap_or(reading.size) / 2.0);
        TrackFrame { velocity, ..TrackFrame::new(number(sample.frame), bounds) }
    };
    let frames: Vec<TrackFrame> = samples.iter().filter(is_whole).map(frame_of).collect();

    let turned = |bounds: Aabb| Aabb::spanning(bounds.min * flip, bounds.max * flip);
    let mut solids: Vec<Solid> = scene
        .platforms
        .iter()
        .map(|platform| {
            let kind = match (platform.one_way, scene.has_masks()) {
                (true, _) => SolidKind::OneWay,
                (_, true) => SolidKind::Mask,
                _ => SolidKind::Box,
            };
            let places = if platform.moves() { Vec::new() } else { vec![(0, Some(turned(platform.place.bounds())))] };
            Solid { name: platform.name.clone(), kind, places }
        })
        .collect();
    let moving: Vec<usize> = (0..solids.len()).filter(|index| solids[*index].places.is_empty()).collect();
    for sample in samples.iter().filter(|_| !moving.is_empty() && moving.len() * samples.len() <= MOST_PLACES) {
        let platforms = Platforms::new(world, sample.frame);
        for &index in &moving {
            solids[index].places.push((number(sample.frame), Some(turned(platforms.bounds(index as u32, 1.0)))));
        }
    }
    let rounding = positions.into_iter().map(|quantity| reading.rounding(quantity)).fold(0.0, f64::max);
    Track { frames, solids, knows_position, rounding }
}
