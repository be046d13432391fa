//! One lane's listing, and the lines of it that a frame runs.

use std::rc::Rc;

use super::active::{ActiveParts, key_settings};
use super::{Calculation, Language, Line, Listing, Narrator, Record};
use crate::physics::{Body, Event, World};
use crate::run::History;
use crate::run::referee::Verdict;
use crate::scene::{Lane, Method, Mistake};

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

/// One press of Next line.
#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    /// The lit rows are `first_row..=row`, counted from 0 in the whole listing's text.
    pub first_row: usize,
    pub row: usize,
    /// The row of `update` that is under way. It differs from `row` inside a helper.
    pub main_row: usize,
    pub sums: Vec<Calculation>,
    pub sentence: String,
    pub before: Body,
    pub after: Body,
    /// The share of the frame that the platforms have moved through.
    pub time: f64,
    pub event: Event,
}

pub struct Walkthrough {
    lane: Lane,
    choice: CodeChoice,
    listing: Listing,
    /// The same run under `discrete`, if the sprite never meets anything under either method.
    /// Its listing has the three formulas as they stand.
    free_flight: Option<History>,
}

impl Walkthrough {
    pub fn new(world: &World, run: &History, choice: CodeChoice) -> Walkthrough {
        let free_flight = free_flight(world, run, choice.sprite);
        let listing = |lane| Listing::new(world, lane, &world.scene().sprites[choice.sprite], choice.language);
        let listing = match &free_flight {
            Some(discrete) if !choice.wants_all_code => listing(discrete.lane()).formulas(),
            _ => listing(run.lane()),
        };
        Walkthrough { lane: run.lane(), choice, listing, free_flight }
    }

    /// The lines of the listing that this frame of `run` goes through.
    pub fn record(&self, world: &World, run: &History, frame: u32) -> Record {
        let sprite = self.choice.sprite;
        let record = match self.formulas() {
            Some(discrete) => Record::new(world, discrete, frame, sprite).formulas(),
            None => Record::new(world, run, frame, sprite),
        };
        let (lane, sprite, language) = (self.lane(), &world.scene().sprites[sprite], self.choice.language);
        let mut record = record.only(ActiveParts::new(world, lane, sprite));
        let whole = Listing::new(world, lane, sprite, language);
        let rows: Vec<_> = whole.blocks().flat_map(|block| block.rows.iter().map(Some).chain([None])).collect();
        for entry in &record.steps {
            let line = Line::of(&entry.event);
            let is_lit = |row: &Option<&super::Row>| row.zip(line).is_some_and(|(row, line)| row.lines.contains(&line));
            let (main_row, row) =
                (rows.iter().position(is_lit).unwrap_or(0), rows.iter().rposition(is_lit).unwrap_or(0));
            let told = Narrator { world, lane, sprite, frame, language }.narrate(entry);
            let (sums, sentence, event) = (told.arithmetic, told.sentence, entry.event.clone());
            let (before, after, time) = (entry.before, entry.after, entry.time);
            record.told.push(Step { first_row: row, row, main_row, sums, sentence, before, after, time, event });
        }
        record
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

    pub fn record(&self) -> &Record {
        &self.record
    }

    pub fn steps(&self) -> &[Step] {
        &self.record.told[..=self.latest]
    }

    pub fn latest(&self) -> &Step {
        &self.record.told[self.latest]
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
