//! One lane's current frame. It keeps no past, so a trace of any length can be streamed.

use std::fmt;

use crate::physics::{self, Body, Hit, Limit, Motion, Search, Status, Turn, World};
use crate::referee::{self, Ruling};
use crate::scene::{Lane, Problem, Quantity, limits};
use crate::text::{one_line, thousands};

/// The work charged for keeping one hit, which bounds the memory that hits can take.
const WORK_PER_HIT: usize = 40;

/// A sprite at the end of a frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SpriteState {
    pub body: Body,
    pub on_platform: bool,
    pub ruling: Ruling,
    pub steps: u32,
    pub box_tests: u32,
    /// Where its hits begin and end in the frame's list.
    hits: (u32, u32),
}

impl SpriteState {
    pub fn alive(&self) -> bool {
        self.body.status != Status::Removed
    }

    pub fn value(&self, quantity: Quantity) -> f64 {
        self.body.value(quantity)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame<'a> {
    pub number: u32,
    /// In file order.
    pub sprites: &'a [SpriteState],
    pub(super) hits: &'a [Hit],
}

impl<'a> Frame<'a> {
    pub fn hits(&self, sprite: usize) -> &'a [Hit] {
        let (start, end) = self.sprites[sprite].hits;
        &self.hits[start as usize..end as usize]
    }
}

/// A limit that cut a run short.
#[derive(Clone, Debug, PartialEq)]
pub struct Ending {
    /// The frame that could not be run. Every earlier one is kept.
    pub frame: u32,
    pub limit: Limit,
    sprite: String,
}

impl Ending {
    pub fn problem(&self) -> Problem {
        let sprite = &self.sprite;
        match self.limit {
            Limit::Coordinate { .. } => Problem::new(
                format!("{sprite} would pass the limit of {} px from the origin", thousands(limits::COORDINATE as u64)),
                "Give it a floor or a wall, or run fewer frames.",
            ),
            Limit::SubSteps { needed, .. } => Problem::new(
                format!(
                    "{sprite} would need {} sub-steps in one frame, and the limit is {}",
                    thousands(needed as u64),
                    thousands(limits::SUB_STEPS.into())
                ),
                "Raise max_step, or slow it down.",
            ),
            Limit::Work => Problem::new(
                format!("it would pass the limit on total work, about {} box tests", thousands(limits::WORK)),
                "Use fewer frames, sprites, platforms or sub-steps.",
            ),
        }
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Problem { what, remedy } = self.problem();
        write!(out, "The run ends after frame {}: {what}. {remedy}", self.frame - 1)
    }
}

#[derive(Clone, Debug)]
pub struct Simulation {
    lane: Lane,
    number: u32,
    sprites: Vec<SpriteState>,
    hits: Vec<Hit>,
    budget: u64,
    ending: Option<Ending>,
    /// Kept between frames for their memory alone.
    turns: Vec<Turn>,
    next: (Vec<SpriteState>, Vec<Hit>),
}

impl Simulation {
    /// Starts at frame 0.
    pub fn new(world: &World, lane: Lane) -> Simulation {
        let search = Search::new(world, 0, limits::WORK);
        let at_start = |sprite| {
            let body = Body::at_start(sprite);
            let on_platform = physics::is_on_platform(&search, lane, sprite, body.center);
            SpriteState { body, on_platform, ruling: Ruling::CLEAR, steps: 1, box_tests: 0, hits: (0, 0) }
        };
        let sprites = world.scene().sprites.iter().map(at_start).collect();
        let ending = search.is_spent().then(|| Ending { frame: 1, limit: Limit::Work, sprite: String::new() });
        Simulation {
            lane,
            number: 0,
            sprites,
            hits: Vec::new(),
            budget: search.budget(),
            ending,
            turns: Vec::new(),
            next: Default::default(),
        }
    }

    pub fn lane(&self) -> Lane {
        self.lane
    }

    pub fn frame(&self) -> Frame<'_> {
        Frame { number: self.number, sprites: &self.sprites, hits: &self.hits }
    }

    pub fn ending(&self) -> Option<&Ending> {
        self.ending.as_ref()
    }

    pub fn work_done(&self) -> u64 {
        limits::WORK - self.budget
    }

    pub fn is_over(&self, world: &World) -> bool {
        self.ending.is_some() || self.number >= world.scene().settings.frames
    }

    /// Runs the next frame. Returns false, and stays on this frame, when there is none.
    pub fn advance(&mut self, world: &World) -> bool {
        if self.is_over(world) {
            return false;
        }
        let search = Search::new(world, self.number + 1, self.budget);
        self.next.0.clone_from(&self.sprites);
        self.next.1.clear();
        if let Err(limit) = world.links().parties().iter().try_for_each(|party| self.advance_party(&search, party)) {
            let sprite = match limit {
                Limit::Coordinate { sprite } | Limit::SubSteps { sprite, .. } => {
                    one_line(&world.scene().sprites[sprite].name, 40)
                }
                Limit::Work => String::new(),
            };
            self.ending = Some(Ending { frame: self.number + 1, limit, sprite });
            return false;
        }
        std::mem::swap(&mut self.sprites, &mut self.next.0);
        std::mem::swap(&mut self.hits, &mut self.next.1);
        (self.number, self.budget) = (self.number + 1, search.budget());
        true
    }

    fn advance_party(&mut self, search: &Search<'_>, party: &[usize]) -> Result<(), Limit> {
        let before = |sprite: usize| self.sprites[sprite].body;
        self.turns.resize_with(party.len(), || Turn { sprite: 0, body: before(0), motion: Motion::default() });
        self.turns
            .iter_mut()
            .zip(party)
            .for_each(|(turn, &sprite)| (turn.sprite, turn.body) = (sprite, before(sprite)));
        let stepped = physics::step::<()>(search, self.lane, &mut self.turns, None);
        if search.is_spent() {
            return Err(Limit::Work);
        }
        stepped?;
        let (states, hits) = &mut self.next;
        for turn @ Turn { sprite, body, motion } in &self.turns {
            let first_hit = hits.len();
            hits.extend(motion.hits());
            search.spend((hits.len() - first_hit) * WORK_PER_HIT);
            states[*sprite] = SpriteState {
                body: *body,
                on_platform: body.status != Status::Removed
                    && physics::is_on_platform(search, self.lane, &search.world.scene().sprites[*sprite], body.center),
                ruling: referee::judge(search, self.lane, &self.turns, turn, &before(*sprite)),
                steps: motion.steps,
                box_tests: motion.box_tests,
                hits: (first_hit as u32, hits.len() as u32),
            };
        }
        if search.is_spent() { Err(Limit::Work) } else { Ok(()) }
    }
}
