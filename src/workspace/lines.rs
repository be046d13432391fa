//! The listing on the Step screen, and which of the frame's lines has just run.

use crate::code::{Language, Line, Listing};
use crate::physics::{Event, World};
use crate::referee::Verdict;
use crate::run::{History, Record, Step};
use crate::scene::{Lane, Method, Pitfall};

/// Box tests to spend on finding out whether the three formulas tell the whole story.
const FREE_FLIGHT_WORK: u64 = 500_000;

/// What the listing and the record are of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Subject {
    /// Counts changes to the world.
    pub revision: u64,
    pub lane: Lane,
    pub sprite: usize,
    pub is_complete: bool,
    pub language: Language,
    pub wants_all_code: bool,
}

pub struct Lines {
    subject: Subject,
    listing: Listing,
    /// The same run under `discrete`, if the sprite never meets anything under either method.
    /// Its listing has the three formulas as they stand.
    free_flight: Option<History>,
    /// The frame being stepped through.
    record: Option<(u32, Record)>,
}

impl Lines {
    pub(super) fn new(world: &World, run: &History, subject: Subject) -> Lines {
        let scene = world.scene();
        let free_flight = free_flight(world, run, subject.sprite);
        let listing = |lane| Listing::new(world, lane, &scene.sprites[subject.sprite], subject.language);
        let listing = match &free_flight {
            Some(discrete) if !subject.wants_all_code => listing(discrete.lane()).formulas(),
            _ => listing(subject.lane),
        };
        Lines { subject, listing, free_flight, record: None }
    }

    pub(super) fn subject(&self) -> Subject {
        self.subject
    }

    /// Records this frame, unless that is done already.
    pub(super) fn open(&mut self, world: &World, run: &History, frame: u32) -> &Record {
        self.record.take_if(|(recorded, _)| *recorded != frame);
        let formulas = self.free_flight.as_ref().filter(|_| !self.subject.wants_all_code);
        let record = || {
            let mut record = formulas.unwrap_or(run).record(world, frame, self.subject.sprite);
            // A key that changes the velocity stays, or the next sum would come from nowhere.
            let is_kept =
                |event: &Event| Line::of(event).is_some_and(|line| line.is_formula() || line.is_a_key_acting());
            record.steps.retain(|step| formulas.is_none() || is_kept(&step.event));
            (frame, record)
        };
        &self.record.get_or_insert_with(record).1
    }

    pub fn listing(&self) -> &Listing {
        &self.listing
    }

    /// The lane whose code is shown.
    pub fn lane(&self) -> Lane {
        self.free_flight.as_ref().filter(|_| self.shows_formulas()).map_or(self.subject.lane, History::lane)
    }

    pub fn could_show_formulas(&self) -> bool {
        self.free_flight.is_some()
    }

    pub fn shows_formulas(&self) -> bool {
        self.could_show_formulas() && !self.subject.wants_all_code
    }

    pub(super) fn record(&self) -> Option<&Record> {
        self.record.as_ref().map(|(_, record)| record)
    }

    pub(super) fn steps(&self) -> &[Step] {
        self.record().map_or(&[], |record| &record.steps)
    }
}

fn free_flight(world: &World, run: &History, sprite: usize) -> Option<History> {
    let is_free =
        |run: &History| run.is_complete(world) && run.track(sprite).all(|state| state.ruling.verdict == Verdict::Clear);
    // Where other things move, a sprite may be carried, or share their sub-steps, with no hit at all.
    if !world.is_plain() || !is_free(run) || run.lane().pitfalls().any(|pitfall| pitfall != Pitfall::MoveBeforeGravity)
    {
        return None;
    }
    let mut discrete = History::new(world, Lane::new(Method::Discrete).with(run.lane().pitfalls()));
    discrete.extend(world, FREE_FLIGHT_WORK);
    let same_path = discrete.track(sprite).map(|state| state.body).eq(run.track(sprite).map(|state| state.body));
    (is_free(&discrete) && same_path).then_some(discrete)
}
