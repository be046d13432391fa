//! One lane's listing, and the lines of it that a frame runs.

mod conditions;
mod facts;
mod movement;
mod record;
mod step;
mod sums;
mod sweep;
#[cfg(test)]
mod tests;
mod velocity;

use std::rc::Rc;

pub use record::Record;
pub use step::{Step, Subject};
pub use sums::Calculation;
pub use sweep::{Clip, ClipPhase};

use super::History;
use super::referee::Verdict;
use crate::code::{Listing, key_settings};
use crate::physics::World;
use crate::scene::{Lane, Language, Method, Mistake};

/// Box tests to spend on finding out whether the three formulas tell the whole story.
const FREE_FLIGHT_WORK: u64 = 500_000;

/// Which of a lane's listings is wanted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CodeChoice {
    pub sprite: usize,
    pub language: Language,
    /// Whether the whole listing is shown, even where the three formulas would do.
    pub wants_all_code: bool,
}

pub struct Walkthrough {
    lane: Lane,
    choice: CodeChoice,
    listing: Listing,
    /// The code that runs, of which `listing` may be only the formulas.
    whole: Listing,
    /// The same run under `discrete`, if the sprite never meets anything under either method.
    /// Its listing has the three formulas as they stand.
    free_flight: Option<History>,
}

impl Walkthrough {
    pub fn new(world: &World, run: &History, choice: CodeChoice) -> Walkthrough {
        let free_flight = free_flight(world, run, choice.sprite);
        let formulas = free_flight.as_ref().filter(|_| !choice.wants_all_code);
        let sprite = &world.scene().sprites[choice.sprite];
        let whole = Listing::new(world, formulas.unwrap_or(run).lane(), sprite, choice.language);
        let listing = if formulas.is_some() { whole.clone().formulas() } else { whole.clone() };
        Walkthrough { lane: run.lane(), choice, listing, whole, free_flight }
    }

    /// The lines of the listing that this frame of `run` goes through.
    pub fn record(&self, world: &World, run: &History, frame: u32) -> Record {
        Record::new(world, self.formulas().unwrap_or(run), frame, self.choice.sprite, &self.whole, &self.listing)
    }

    pub fn listing(&self) -> &Listing {
        &self.listing
    }

    /// The lane whose code is shown.
    pub fn lane(&self) -> Lane {
        self.formulas().map_or(self.lane, History::lane)
    }

    pub fn could_show_formulas(&self) -> bool {
        self.free_flight.is_some()
    }

    pub fn shows_formulas(&self) -> bool {
        self.formulas().is_some()
    }

    fn formulas(&self) -> Option<&History> {
        self.free_flight.as_ref().filter(|_| !self.choice.wants_all_code)
    }
}

/// A frame's lines, up to the one that has just run.
#[derive(Clone)]
pub struct LinesRun {
    record: Rc<Record>,
    latest: usize,
}

impl LinesRun {
    /// The lines up to `line`, or all if that is past the end. `None` if the frame runs no lines.
    pub fn new(record: Rc<Record>, line: usize) -> Option<LinesRun> {
        let last = record.steps.len().checked_sub(1)?;
        Some(LinesRun { record, latest: line.min(last) })
    }

    /// The place of the lit line, from 0.
    pub fn index(&self) -> usize {
        self.latest
    }

    pub fn steps(&self) -> &[Step] {
        &self.record.steps[..=self.latest]
    }

    pub fn latest(&self) -> &Step {
        &self.record.steps[self.latest]
    }

    pub fn is_mid_frame(&self) -> bool {
        self.latest + 1 < self.record.steps.len()
    }

    /// The line that skipping the current loop leads to.
    pub fn after_loop(&self) -> Option<usize> {
        self.record.after_loop(self.latest)
    }
}

fn free_flight(world: &World, run: &History, sprite: usize) -> Option<History> {
    let is_free =
        |run: &History| run.is_complete(world) && run.track(sprite).all(|state| state.ruling.verdict == Verdict::Clear);
    // The formulas have no place for the lines that a feel setting gives the keys.
    if world.scene().sprites[sprite].player && !key_settings(world, run.lane()).is_empty() {
        return None;
    }
    // Where other things move, a sprite may be carried, or share their sub-steps, with no hit at all.
    if !world.is_plain()
        || world.scene().code_of(run.lane()).is_some()
        || !run.is_simulated()
        || !is_free(run)
        || run.lane().mistakes().any(|mistake| mistake != Mistake::MoveBeforeGravity)
    {
        return None;
    }
    let mut discrete = History::new(world, Lane::new(Method::Discrete).with(run.lane().mistakes()));
    discrete.run_on_to(run.last_frame());
    discrete.extend(world, FREE_FLIGHT_WORK);
    let same_path = discrete.track(sprite).map(|state| state.body).eq(run.track(sprite).map(|state| state.body));
    (is_free(&discrete) && same_path).then_some(discrete)
}
