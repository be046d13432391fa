//! Running the scene as a faster or slower machine would.

use super::Workspace;
use crate::scene::{Edit, Timing};

/// The frame rate at which `dt` is 1.
const USUAL_RATE: f64 = 60.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Machine {
    /// Frames drawn each second.
    pub rate: f64,
    /// The physics takes steps of 1 whatever the rate, as many as real time calls for.
    pub fixed_step: bool,
}

impl Machine {
    pub const RATES: [f64; 4] = [120.0, 60.0, 30.0, 15.0];
}

#[derive(Default)]
pub(super) struct Pace {
    /// The timing before the first change of rate, since rounding to whole frames loses detail.
    original: Option<Timing>,
    /// The machine's rate, while the time step is fixed.
    fixed_at: Option<f64>,
}

impl Workspace {
    pub(super) fn set_machine(&mut self, machine: Machine) {
        let (now, frame) = (self.scene().timing(), self.frame());
        let original =
            self.pace.original.take().filter(|original| original.at(now.dt) == now).unwrap_or_else(|| now.clone());
        let wanted = original.at(if machine.fixed_step { 1.0 } else { USUAL_RATE / machine.rate });
        if wanted != now {
            self.change(self.path().is_some(), |world| world.edit(Edit::Retime(wanted)));
        }
        self.pace = Pace { original: Some(original), fixed_at: machine.fixed_step.then_some(machine.rate) };
        self.go_to((f64::from(frame) * now.dt / self.scene().settings.dt).round() as u32);
    }

    pub fn machine(&self) -> Machine {
        match self.pace.fixed_at.filter(|_| self.scene().settings.dt == 1.0) {
            Some(rate) => Machine { rate, fixed_step: true },
            None => Machine { rate: USUAL_RATE / self.scene().settings.dt, fixed_step: false },
        }
    }

    /// Under a fixed time step, the physics steps that go by for each frame that is drawn.
    pub fn steps_per_drawing(&self) -> Option<f64> {
        let machine = self.machine();
        machine.fixed_step.then_some(USUAL_RATE / machine.rate)
    }
}
