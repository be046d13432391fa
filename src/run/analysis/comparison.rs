//! Where runs differ: one lane from another, and a lane from itself without one of its mistakes.

use crate::physics::World;
use crate::run::{Frame, History, Simulation, SpriteState};
use crate::scene::Mistake;

/// Pixels. Lanes that reach one place by different sums are not in disagreement. Edited code may use 32-bit floats.
const SAME: f64 = 1e-6;
const SAME_IN_FLOATS: f64 = 0.01;

/// The first frame on which any sprite's state differs between lanes.
pub fn first_disagreement(runs: &[History]) -> Option<u32> {
    let (first, others) = runs.split_first()?;
    let shared_frames = runs.iter().map(History::last_frame).min()?;
    let same = if runs.iter().any(|run| run.lane().code().is_some()) { SAME_IN_FLOATS } else { SAME };
    (1..=shared_frames)
        .find(|&frame| others.iter().any(|other| !frames_agree(first.frame(frame), other.frame(frame), same)))
}

fn frames_agree(first: Frame<'_>, second: Frame<'_>, same: f64) -> bool {
    let agree = |(a, b): (&SpriteState, &SpriteState)| {
        let (a, b) = (a.body, b.body);
        a.status == b.status && a.center.abs_diff_eq(b.center, same) && a.change.abs_diff_eq(b.change, same)
    };
    first.sprites.iter().zip(second.sprites).all(agree)
}

/// Whether one of a lane's mistakes changes its run, found by running the same lane without it.
pub struct MistakeEffect {
    pub mistake: Mistake,
    /// The run without the mistake, until the two differ.
    without: Option<Simulation>,
}

impl MistakeEffect {
    /// An effect for each mistake of the lane, with nothing compared yet.
    pub fn all(world: &World, run: &History) -> Vec<MistakeEffect> {
        let lane = run.lane();
        let effect = |mistake| MistakeEffect { mistake, without: Some(Simulation::new(world, lane.toggled(mistake))) };
        // Edited code does what its text says, whatever mistakes it began with.
        lane.mistakes().filter(|_| lane.code().is_none()).map(effect).collect()
    }

    /// Compares on until it has caught up with the run, or has made about `work` box tests.
    pub fn extend(&mut self, world: &World, run: &History, work: u64) {
        let Some(mut without) = self.without.take() else {
            return;
        };
        without.run_on_to(run.last_frame());
        let enough = without.work_done().saturating_add(work);
        while without.frame().number < run.last_frame() && without.work_done() < enough {
            if !without.advance(world) || !frames_agree(without.frame(), run.frame(without.frame().number), SAME) {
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
