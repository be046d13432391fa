//! Whether a mistake changes a run, found by running the same lane without it.

use super::frames_agree;
use crate::physics::World;
use crate::run::{History, Simulation};
use crate::scene::Pitfall;

/// One of a lane's mistakes, held against the lane without it as far as the lane has run.
pub struct PitfallEffect {
    pub pitfall: Pitfall,
    /// `None` once the two have parted.
    without: Option<Simulation>,
}

impl PitfallEffect {
    /// One for each mistake of the lane, with nothing compared yet.
    pub fn all(world: &World, run: &History) -> Vec<PitfallEffect> {
        let lane = run.lane();
        let effect = |pitfall| PitfallEffect { pitfall, without: Some(Simulation::new(world, lane.toggled(pitfall))) };
        lane.pitfalls().map(effect).collect()
    }

    /// Compares on until it has caught up with the run, or has made about `work` box tests.
    pub fn extend(&mut self, world: &World, run: &History, work: u64) {
        let Some(mut without) = self.without.take() else {
            return;
        };
        without.run_on_to(run.last_frame());
        let enough = without.work_done().saturating_add(work);
        while without.frame().number < run.last_frame() && without.work_done() < enough {
            if !without.advance(world) || !frames_agree(without.frame(), run.frame(without.frame().number)) {
                return;
            }
        }
        self.without = Some(without);
    }

    /// Whether every position and velocity in the run is the same without the mistake.
    pub fn changes_nothing(&self, run: &History) -> bool {
        self.without.as_ref().is_some_and(|without| without.frame().number == run.last_frame())
    }

    pub fn is_known(&self, run: &History) -> bool {
        self.without.is_none() || self.changes_nothing(run)
    }
}
