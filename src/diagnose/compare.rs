//! Holds one lane's run against a printout, allowing for how the printout's numbers were made.

use super::Sample;
use crate::geometry::DVec2;
use crate::physics::World;
use crate::run::Simulation;
use crate::scene::{Lane, Quantity};
use crate::text::Named;

/// The relative error of one operation on 32-bit floats, with a little to spare.
const FLOAT_ERROR: f64 = f32::EPSILON as f64;

/// How much slack the comparison gives.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Allowance {
    /// The printed decimal places of each quantity, if their rounding is to be allowed for.
    pub decimals: Option<[i32; 4]>,
    /// The share by which the world's speeds were nudged from the scene's.
    pub nudge: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Difference {
    pub frame: u32,
    pub quantity: Quantity,
    pub printed: f64,
    /// `None` if a limit ended the run before this frame.
    pub simulated: Option<f64>,
}

/// The first number that the lane does not reproduce.
pub(super) fn first_difference(
    world: &World,
    lane: Lane,
    sprite: usize,
    samples: &[Sample],
    allowance: Allowance,
) -> Option<Difference> {
    let mut simulation = Simulation::new(world, lane);
    let mut body = simulation.frame().sprites[sprite].body;
    // How far 32-bit arithmetic could have drifted by now.
    let (mut center_drift, mut change_drift) = (body.center.abs() * FLOAT_ERROR, body.change.abs() * FLOAT_ERROR);
    for sample in samples {
        while simulation.frame().number < sample.frame && simulation.advance(world) {
            let (before, frame) = (body, simulation.frame());
            body = frame.sprites[sprite].body;
            let added = (body.change - before.change).abs();
            change_drift += (body.change.abs() + added) * FLOAT_ERROR / 2.0 + added * allowance.nudge.abs();
            center_drift += body.center.abs() * FLOAT_ERROR / 2.0 * f64::from(frame.sprites[sprite].steps)
                + (change_drift + body.change.abs() * allowance.nudge.abs()) * world.scene().dt_at(frame.number);
            // A hit sets the position from the platform's edge, and a zero is exact.
            for hit in frame.hits(sprite) {
                center_drift[hit.axis] = body.center[hit.axis].abs() * FLOAT_ERROR * 2.0 + change_drift[hit.axis];
            }
            change_drift *= DVec2::from(body.change.cmpne(DVec2::ZERO));
        }
        for &quantity in Quantity::ALL {
            let Some(printed) = sample.value(quantity) else {
                continue;
            };
            let simulated = (simulation.frame().number == sample.frame).then(|| body.value(quantity));
            let drift = if quantity.is_position() { center_drift } else { change_drift }[quantity.axis()];
            let decimals = allowance.decimals.map(|decimals| decimals[quantity as usize]);
            let slack = 1e-6 + drift + printed.abs() * (FLOAT_ERROR + allowance.nudge.abs());
            if !simulated.is_some_and(|simulated| agrees(printed, simulated, slack, decimals)) {
                return Some(Difference { frame: sample.frame, quantity, printed, simulated });
            }
        }
    }
    None
}

fn agrees(printed: f64, simulated: f64, slack: f64, decimals: Option<i32>) -> bool {
    let rounding = decimals.map_or(0.0, |decimals| 0.5 * 0.1_f64.powi(decimals));
    // A whole number may come from a cast, which cuts rather than rounds.
    let was_cast = decimals == Some(0) && [-slack, slack].iter().any(|error| (simulated + error).trunc() == printed);
    was_cast || (printed - simulated).abs() <= slack + rounding
}
