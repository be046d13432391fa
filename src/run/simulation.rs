//! One lane's current frame. It keeps no past, so a trace of any length can be streamed.

use std::fmt;

use crate::physics::{self, Body, Hit, Limit, Motion, Search, Status, World};
use crate::referee::{self, Ruling};
use crate::scene::{Lane, Problem, Quantity, Sprite, limits};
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
            Limit::Coordinate => Problem::new(
                format!("{sprite} would pass the limit of {} px from the origin", thousands(limits::COORDINATE as u64)),
                "Give it a floor or a wall, or run fewer frames.",
            ),
            Limit::SubSteps { needed } => Problem::new(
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
    motion: Motion,
}

impl Simulation {
    /// Starts at frame 0.
    pub fn new(world: &World, lane: Lane) -> Simulation {
        let search = Search::new(world, limits::WORK);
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
            motion: Motion::default(),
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
        self.ending.is_some() || self.number >= world.scene().frames
    }

    /// Runs the next frame. Returns false, and stays on this frame, when there is none.
    pub fn advance(&mut self, world: &World) -> bool {
        if self.is_over(world) {
            return false;
        }
        let search = Search::new(world, self.budget);
        let (mut sprites, mut hits) = (Vec::with_capacity(self.sprites.len()), Vec::new());
        for (index, sprite) in world.scene().sprites.iter().enumerate() {
            match self.advance_sprite(&search, sprite, self.sprites[index].body, &mut hits) {
                Ok(state) => sprites.push(state),
                Err(limit) => {
                    self.ending = Some(Ending { frame: self.number + 1, limit, sprite: one_line(&sprite.name, 40) });
                    return false;
                }
            }
        }
        (self.sprites, self.hits, self.budget) = (sprites, hits, search.budget());
        self.number += 1;
        true
    }

    fn advance_sprite(
        &mut self,
        search: &Search<'_>,
        sprite: &Sprite,
        before: Body,
        hits: &mut Vec<Hit>,
    ) -> Result<SpriteState, Limit> {
        let motion = &mut self.motion;
        let body = physics::step(search, self.lane, self.number + 1, sprite, before, motion, &mut ());
        if search.is_spent() {
            return Err(Limit::Work);
        }
        let body = body?;
        let first_hit = hits.len();
        hits.extend(motion.hits());
        search.spend((hits.len() - first_hit) * WORK_PER_HIT);
        let state = SpriteState {
            body,
            on_platform: body.status != Status::Removed
                && physics::is_on_platform(search, self.lane, sprite, body.center),
            ruling: referee::judge(search, self.lane, sprite, &before, motion),
            steps: motion.steps,
            box_tests: motion.box_tests,
            hits: (first_hit as u32, hits.len() as u32),
        };
        if search.is_spent() { Err(Limit::Work) } else { Ok(state) }
    }
}
