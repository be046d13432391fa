//! One lane's current frame. It keeps no past, so a trace of any length can be streamed.

use std::fmt;

use crate::base::Problem;
use crate::base::text::{one_line, thousands};
use crate::code::Listing;
use crate::physics::{
    self, Body, Budget, Budgeted, Hit, Limit, Motion, OutOfWork, Platforms, Query, Status, SteppedSprite, World,
};
use crate::run::referee::{Referee, Ruling};
use crate::run::scripted::{GameCode, ScriptedGame};
use crate::scene::{Lane, Quantity, Setting, limits};
use crate::script::ScriptError;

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
    /// Where the sprite's hits begin and end in the frame's list.
    pub(super) hits: (u32, u32),
}

impl SpriteState {
    /// A state with no hits, no tests and nothing for the referee to say.
    pub fn new(body: Body, on_platform: bool) -> SpriteState {
        SpriteState { body, on_platform, ruling: Ruling::CLEAR, steps: 1, box_tests: 0, hits: (0, 0) }
    }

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
    /// The frame numbered as in a recorded game, whose first frame is not always 0.
    pub fn later_by(self, frames: u32) -> Frame<'a> {
        Frame { number: self.number + frames, ..self }
    }

    pub fn hits(&self, sprite: usize) -> &'a [Hit] {
        let (start, end) = self.sprites[sprite].hits;
        &self.hits[start as usize..end as usize]
    }
}

/// Why a run cannot go on.
#[derive(Clone, Debug, PartialEq)]
pub enum Stop {
    Limit(Limit),
    /// An error in a lane's edited code, placed in its text.
    Code(ScriptError),
}

impl From<Limit> for Stop {
    fn from(limit: Limit) -> Stop {
        Stop::Limit(limit)
    }
}

impl From<OutOfWork> for Stop {
    fn from(_: OutOfWork) -> Stop {
        Stop::Limit(Limit::Work)
    }
}

/// What cut a run short.
#[derive(Clone, Debug, PartialEq)]
pub struct Ending {
    /// The frame that could not be run. Every earlier one is kept.
    pub frame: u32,
    pub stop: Stop,
    problem: Problem,
}

impl Ending {
    fn new(world: &World, frame: u32, stop: Stop) -> Ending {
        let name = |sprite: usize| one_line(&world.scene().sprites[sprite].name, 40);
        let problem = match stop {
            Stop::Code(ref error) => {
                Problem::new(format!("the code stopped. {}", error.what.trim_end_matches('.')), &error.remedy)
            }
            Stop::Limit(Limit::Coordinate { sprite }) => Problem::new(
                format!(
                    "{} would pass the limit of {} px from the origin",
                    name(sprite),
                    thousands(limits::COORDINATE as u64)
                ),
                "Give it a floor or a wall, or run fewer frames.",
            ),
            Stop::Limit(Limit::SubSteps { sprite, needed }) => Problem::new(
                format!(
                    "{} would need {} sub-steps in one frame, and the limit is {}",
                    name(sprite),
                    thousands(needed as u64),
                    thousands(limits::SUB_STEPS.into())
                ),
                "Raise max_step, or slow it down.",
            ),
            Stop::Limit(Limit::Work) => Problem::new(
                format!("it would pass the limit on total work, about {} box tests", thousands(limits::WORK)),
                "Use fewer frames, sprites, platforms or sub-steps.",
            ),
        };
        Ending { frame, stop, problem }
    }

    pub fn code_error(&self) -> Option<&ScriptError> {
        match &self.stop {
            Stop::Code(error) => Some(error),
            Stop::Limit(_) => None,
        }
    }

    pub fn problem(&self) -> Problem {
        self.problem.clone()
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Problem { what, remedy } = &self.problem;
        write!(out, "The run ends after frame {}: {what}. {remedy}", self.frame - 1)
    }
}

#[derive(Clone, Debug)]
pub struct Simulation {
    lane: Lane,
    number: u32,
    /// The run goes on to this frame even if the scene ends earlier.
    least_frames: u32,
    sprites: Vec<SpriteState>,
    hits: Vec<Hit>,
    budget: u64,
    ending: Option<Ending>,
    /// The code that moves one sprite in place of the lane's method, and that sprite's latest motion.
    scripted: Option<(ScriptedGame, Motion)>,
    scratch: Scratch,
}

/// The frame that is being worked out. It is kept between frames only to reuse its memory.
#[derive(Clone, Debug, Default)]
struct Scratch {
    island: Vec<SteppedSprite>,
    sprites: Vec<SpriteState>,
    hits: Vec<Hit>,
}

impl Simulation {
    /// Starts at frame 0.
    pub fn new(world: &World, lane: Lane) -> Simulation {
        // The sprites of a crowd share one `update`, so none has code of its own.
        let edited = world.scene().code_of(lane).filter(|edited| !world.links().is_linked(edited.sprite));
        let Some(edited) = edited else {
            return Simulation::of_method(world, lane);
        };
        let listing = Listing::new(world, lane, &world.scene().sprites[edited.sprite], edited.language);
        Simulation::of_code(world, lane, GameCode::of_listing(world, lane, edited.sprite, &listing), edited.sprite)
    }

    /// The code moves this sprite, and the lane's method moves any others.
    pub fn of_code(world: &World, lane: Lane, code: GameCode, sprite: usize) -> Simulation {
        let mut simulation = Simulation::of_method(world, lane);
        match ScriptedGame::new(world, code, sprite) {
            Ok(game) => simulation.scripted = Some((game, Motion::default())),
            Err(error) => simulation.ending = Some(Ending::new(world, 1, Stop::Code(error))),
        }
        simulation
    }

    fn of_method(world: &World, lane: Lane) -> Simulation {
        debug_assert!(
            lane.own_settings()
                .all(|(setting, value)| setting == Setting::Frames || setting.read(&world.scene().settings) == value),
            "a lane with settings of its own runs in `World::for_lane`"
        );
        let at_start = |sprite| SpriteState::new(Body::at_start(sprite), false);
        let mut sprites: Vec<SpriteState> = world.scene().sprites.iter().map(at_start).collect();
        let budget = Budget::new(limits::WORK);
        let ending =
            probe_start(world, &lane, &budget, &mut sprites).err().map(|out| Ending::new(world, 1, out.into()));
        Simulation {
            lane,
            number: 0,
            least_frames: 0,
            sprites,
            hits: Vec::new(),
            budget: budget.left(),
            ending,
            scripted: None,
            scratch: Scratch::default(),
        }
    }

    pub fn frame(&self) -> Frame<'_> {
        Frame { number: self.number, sprites: &self.sprites, hits: &self.hits }
    }

    pub fn ending(&self) -> Option<&Ending> {
        self.ending.as_ref()
    }

    pub(super) fn scripted(&self) -> Option<&(ScriptedGame, Motion)> {
        self.scripted.as_ref()
    }

    pub fn work_done(&self) -> u64 {
        limits::WORK - self.budget
    }

    /// Lets the run go past the scene's last frame.
    pub fn run_on_to(&mut self, frame: u32) {
        self.least_frames = frame;
    }

    pub fn is_over(&self, world: &World) -> bool {
        self.ending.is_some() || self.number >= world.scene().settings.frames.max(self.least_frames)
    }

    /// Runs the next frame. Returns false, and stays on this frame, when there is none.
    pub fn advance(&mut self, world: &World) -> bool {
        if self.is_over(world) {
            return false;
        }
        let budget = Budget::new(self.budget);
        if let Err(stop) = self.work_out_next_frame(world, &budget) {
            self.ending = Some(Ending::new(world, self.number + 1, stop));
            return false;
        }
        std::mem::swap(&mut self.sprites, &mut self.scratch.sprites);
        std::mem::swap(&mut self.hits, &mut self.scratch.hits);
        self.number += 1;
        self.budget = budget.left();
        true
    }

    fn work_out_next_frame(&mut self, world: &World, budget: &Budget) -> Result<(), Stop> {
        let platforms = Platforms::new(world, self.number + 1);
        budget.spend(platforms.setup_work())?;
        self.scratch.sprites.clone_from(&self.sprites);
        self.scratch.hits.clear();
        for members in world.links().islands() {
            self.advance_island(Query::at_frame_end(&platforms, budget), members)?;
        }
        Ok(())
    }

    fn advance_island(&mut self, query: Query<'_>, members: &[usize]) -> Result<(), Stop> {
        let Scratch { island, sprites, hits } = &mut self.scratch;
        island.resize_with(members.len(), || SteppedSprite::new(0, self.sprites[0].body));
        for (stepped, &sprite) in island.iter_mut().zip(members) {
            stepped.sprite = sprite;
            stepped.body = self.sprites[sprite].body;
        }
        match &mut self.scripted {
            Some((game, motion)) if members == [game.sprite()] => {
                game.step(query, self.lane.method, &mut island[0])?;
                motion.clone_from(&island[0].motion);
            }
            _ => physics::step(query, &self.lane, island)?,
        }

        let referee = Referee::new(query, island)?;
        for (position, stepped) in island.iter().enumerate() {
            let SteppedSprite { sprite, body, ref motion, .. } = *stepped;
            let first_hit = hits.len();
            hits.extend(motion.hits());
            query.budget.spend((hits.len() - first_hit) * WORK_PER_HIT)?;
            sprites[sprite] = SpriteState {
                body,
                on_platform: body.status != Status::Removed
                    && physics::is_on_platform(query, &self.lane, &query.scene().sprites[sprite], body.center)?,
                ruling: referee.judge(&self.lane, position, &self.sprites[sprite].body)?,
                steps: motion.steps,
                box_tests: motion.box_tests,
                hits: (first_hit as u32, hits.len() as u32),
            };
        }
        Ok(())
    }
}

/// Finds out which sprites are on a platform at frame 0.
fn probe_start(world: &World, lane: &Lane, budget: &Budget, states: &mut [SpriteState]) -> Budgeted<()> {
    let platforms = Platforms::new(world, 0);
    budget.spend(platforms.setup_work())?;
    let query = Query::at_frame_end(&platforms, budget);
    for (state, sprite) in states.iter_mut().zip(&world.scene().sprites) {
        state.on_platform = physics::is_on_platform(query, lane, sprite, state.body.center)?;
    }
    Ok(())
}
