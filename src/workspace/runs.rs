//! The shown lanes' histories, worked out a little at a time so that the window never freezes.

use std::cell::OnceCell;

use crate::analysis::{self, LogEntry};
use crate::physics::World;
use crate::run::History;
use crate::scene::{Lane, Scene};

/// Box tests per screen frame, shared among the lanes: some 20 ms. Any classroom scene
/// finishes within the first.
const WORK_AT_A_TIME: u64 = 2_000_000;

#[derive(Default)]
pub(super) struct Runs {
    current: Vec<History>,
    /// From before the latest gesture.
    previous: Vec<History>,
    in_gesture: bool,
    first_disagreement: Option<u32>,
    /// Worked out when first asked for.
    log: OnceCell<Vec<LogEntry>>,
}

impl Runs {
    /// Keeps the history of any lane that is shown already.
    pub fn show(&mut self, world: &World, lanes: &[Lane]) {
        let mut known = std::mem::take(&mut self.current);
        for &lane in lanes {
            let kept = known.iter().position(|run| run.lane() == lane).map(|index| known.swap_remove(index));
            self.current.push(kept.unwrap_or_else(|| History::new(world, lane)));
        }
        self.compute(world);
    }

    /// Starts every lane again, because the world has changed.
    pub fn rerun(&mut self, world: &World) {
        let fresh = self.current.iter().map(|run| History::new(world, run.lane())).collect();
        let old = std::mem::replace(&mut self.current, fresh);
        if !self.in_gesture {
            (self.previous, self.in_gesture) = (old, true);
        }
        self.compute(world);
    }

    pub fn end_gesture(&mut self) {
        self.in_gesture = false;
    }

    pub fn forget_previous(&mut self) {
        (self.previous, self.in_gesture) = (Vec::new(), false);
    }

    pub fn compute(&mut self, world: &World) {
        let share = WORK_AT_A_TIME / self.current.len() as u64;
        for run in &mut self.current {
            run.extend(world, share);
        }
        self.first_disagreement = analysis::first_disagreement(&self.current);
        self.log.take();
    }

    pub fn log(&self, scene: &Scene) -> &[LogEntry] {
        self.log.get_or_init(|| analysis::collision_log(scene, &self.current))
    }

    pub fn current(&self) -> &[History] {
        &self.current
    }

    pub fn previous(&self, lane: Lane) -> Option<&History> {
        self.previous.iter().find(|run| run.lane() == lane)
    }

    pub fn before_gesture(&self) -> Option<&[History]> {
        self.in_gesture.then_some(&self.previous)
    }

    pub fn first_disagreement(&self) -> Option<u32> {
        self.first_disagreement
    }
}
