//! One sprite's printed numbers as centres and velocities in the scene's own terms.

use super::{Printout, columns, meaning, rows};
use crate::base::Problem;
use crate::base::geometry::DVec2;
use crate::base::text::Named;
use crate::physics::{Body, World};
use crate::run::Simulation;
use crate::scene::{Field, Lane, Method, Param, Quantity, Scene, Setting, limits};

/// One frame's numbers, by [`Quantity`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sample {
    /// The number that was printed, or else the place from 0.
    pub frame: u32,
    pub values: [Option<f64>; 4],
    /// The box's size, if it was printed on this frame.
    pub size: Option<DVec2>,
}

impl Sample {
    pub fn value(&self, quantity: Quantity) -> Option<f64> {
        self.values[quantity as usize]
    }

    /// Frame 0, with the body's numbers for the quantities that this sample has.
    pub(super) fn of_start(&self, body: &Body) -> Sample {
        let value = |index: usize| self.values[index].map(|_| body.value(Quantity::ALL[index]));
        Sample { frame: 0, values: std::array::from_fn(value), ..*self }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct PrintedTrace {
    /// The scene's sprite that the numbers are of.
    pub sprite: usize,
    /// There is at least one sample. They are in rising order of frame.
    pub samples: Vec<Sample>,
    pub is_numbered: bool,
    /// The student's number for frame 0, once the start has been taken from the first line.
    pub(super) first_number: u32,
    /// The most decimal places printed for each quantity.
    pub(super) decimals: [i32; 4],
    /// The first size that was printed, or else the sprite's.
    pub(super) size: DVec2,
    /// How the numbers were read, and what was assumed or left out, for the user to check.
    pub notes: Vec<String>,
}

impl Printout {
    pub fn read(&self, scene: &Scene, sprite: usize) -> Result<PrintedTrace, Problem> {
        let mut notes = Vec::new();
        let columns = columns::choose(self, scene, sprite, &mut notes)?;
        let rows = rows::gather(self, &columns, &mut notes)?;
        let expected = expected_start(scene, sprite, rows[0].frame);
        let mut reading = meaning::interpret(self, &columns, &rows, scene, sprite, &expected);
        if reading.samples.iter().all(|sample| sample.values == [None; 4]) {
            return Err(super::parse::no_values());
        }
        reading.notes.extend(notes);
        Ok(reading)
    }
}

/// The sprite on the frames that the first line may be of: the start, its printed frame, and the one after.
fn expected_start(scene: &Scene, sprite: usize, printed_frame: u32) -> Vec<Body> {
    /// A later first line says little about the start, and takes long to reach.
    const LATEST: u32 = 2_000;
    let first = printed_frame.saturating_sub(scene.game_frame).min(LATEST);
    let mut scene = scene.clone();
    let _ = scene.set(Param::Setting(Setting::Frames), (first + 1).into());
    let world = World::new(scene);
    let mut simulation = Simulation::new(&world, Lane::new(Method::Discrete));
    let mut bodies = vec![simulation.frame().sprites[sprite].body];
    while simulation.advance(&world) {
        if simulation.frame().number >= first {
            bodies.push(simulation.frame().sprites[sprite].body);
        }
    }
    bodies
}

impl PrintedTrace {
    /// Makes the first sample the scene's frame 0, keeping later keys and slow frames in step.
    pub fn take_start(&mut self, scene: &mut Scene) -> Result<(), Problem> {
        let first = self.samples[0];
        for (&quantity, field) in
            Quantity::ALL.iter().zip([Field::CenterX, Field::CenterY, Field::ChangeX, Field::ChangeY])
        {
            let param = Param::Sprite(self.sprite, field);
            // Where the two agree as far as was printed, the scene's value is the more exact.
            let rounding = self.rounding(quantity);
            if let Some(value) = first.value(quantity).filter(|value| (value - scene.get(param)).abs() > rounding) {
                scene.set(param, value)?;
            }
        }
        scene.start_at_game_frame(first.frame);
        for sample in &mut self.samples {
            sample.frame -= first.frame;
        }
        self.first_number = first.frame;
        self.is_numbered = true;
        Ok(())
    }

    /// The length of run that covers every sample, however they turn out to be numbered.
    pub fn frames_needed(&self) -> u32 {
        let last = self.samples.last().map_or(0, |last| last.frame);
        last + u32::from(last != limits::FRAMES)
    }

    /// Whether the sample has the body's numbers, as far as they were printed.
    pub(super) fn agrees(&self, sample: &Sample, body: &Body) -> bool {
        /// Games in 32-bit floats are this many pixels out.
        const FLOAT_ERROR: f64 = 1e-3;
        Quantity::ALL.iter().all(|&quantity| {
            let error = sample.value(quantity).map_or(0.0, |value| value - body.value(quantity));
            error.abs() <= self.rounding(quantity) + FLOAT_ERROR
        })
    }

    /// How far printing may have put a value out. Whole numbers are taken to be exact.
    pub(super) fn rounding(&self, quantity: Quantity) -> f64 {
        let places = self.decimals[quantity as usize];
        if places == 0 { 0.0 } else { 0.5 * 0.1_f64.powi(places) }
    }
}
