//! One frame run again, with what each statement did.

use std::ops::Range;

use super::{GameCode, ScriptedGame, item_of, path};
use crate::base::geometry::{Aabb, DVec2};
use crate::code::Listing;
use crate::physics::{Body, Budget, LegKind, Platforms, Query, Shape, World};
use crate::run::History;
use crate::scene::{Item, limits};
use crate::script::{Happening, Note, ScriptError, Span, StatementKind};

/// The steps for a built-in listing's frame, which always ends. This many cover the most sub-steps.
const BUILT_IN_STEPS: u64 = 20_000_000;

#[derive(Clone, Debug, Default)]
pub struct FrameTrace {
    /// In the order in which they end, so a function's come before the statement that called it.
    pub statements: Vec<StatementRun>,
    pub error: Option<ScriptError>,
}

/// One run of a statement, or one test of a condition. Its spans are bytes of the listing.
#[derive(Clone, Debug, PartialEq)]
pub struct StatementRun {
    pub span: Span,
    pub kind: StatementKind,
    /// How many calls are under way.
    pub depth: u32,
    pub notes: Vec<Note>,
    pub printed: String,
    /// The sprite afterwards.
    pub body: Body,
    /// The share of the frame that the platforms have moved through.
    pub time: f64,
    /// Whether it lies in a call that gave an answer, and left the sprite where it was.
    pub is_probe: bool,
}

/// Interprets one frame of a lane. `traced` are bytes of the listing. A frame that an error ended can be traced too.
pub fn trace_frame(
    world: &World,
    run: &History,
    frame: u32,
    sprite: usize,
    listing: &Listing,
    traced: &[Range<usize>],
) -> FrameTrace {
    let failed_frame = run.ending().filter(|ending| ending.code_error().is_some()).map(|ending| ending.frame);
    if frame == 0 || (frame > run.last_frame() && Some(frame) != failed_frame) {
        return FrameTrace::default();
    }
    let (platforms, budget) = (Platforms::new(world, frame), Budget::new(limits::WORK));
    let query = Query::at_frame_end(&platforms, &budget);
    let (game, steps) = match run.scripted_before(frame).filter(|(_, game)| game.sprite == sprite) {
        Some((reached, game)) => (resume(world, game.clone(), reached..frame, traced), path::steps_a_frame(query)),
        None => (from_engine(world, run, frame, sprite, listing, traced), BUILT_IN_STEPS),
    };
    let mut game = match game {
        Ok(game) => game,
        Err(error) => return FrameTrace { statements: Vec::new(), error: Some(error) },
    };
    let (log, error) = match game.run_frame(&platforms, steps) {
        Ok(log) => (log, None),
        Err(stop) => (stop.log, Some(stop.error)),
    };
    let shape = Shape::of(run.lane().method, &world.scene().sprites[sprite]);
    let moments = game.moments(query, shape, run.state(frame - 1, sprite).body, &log).unwrap_or_default();
    let own = game.code.own();
    let statement = |(happening, moment): (Happening, super::moments::Moment)| {
        let Happening::Ran { span, kind, depth, receiver, notes, printed } = happening else {
            return None;
        };
        // A sketch has no static methods, so a crowd's own are called on the followed sprite.
        if matches!(receiver.map(item_of), Some(Item::Sprite(other)) if other != sprite) {
            return None;
        }
        let notes = notes.into_iter().filter_map(|note| Some(Note { span: note.span.within(own)?, ..note })).collect();
        let (body, time, is_probe) = (moment.body, moment.time, moment.is_probe);
        Some(StatementRun { span: span.within(own)?, kind, depth, notes, printed, body, time, is_probe })
    };
    FrameTrace { statements: log.into_iter().zip(moments).filter_map(statement).collect(), error }
}

/// An edited lane's game, taken on from the end of `frames.start` to the start of `frames.end`.
fn resume(
    world: &World,
    mut game: ScriptedGame,
    frames: Range<u32>,
    traced: &[Range<usize>],
) -> Result<ScriptedGame, ScriptError> {
    for frame in frames.skip(1) {
        game.run_frame(&Platforms::new(world, frame), BUILT_IN_STEPS).map_err(|stop| stop.error)?;
    }
    game.machine.use_program(game.code.compile(traced)?);
    Ok(game)
}

/// A built-in listing's game, with the engine's numbers from the frame before.
fn from_engine(
    world: &World,
    run: &History,
    frame: u32,
    sprite: usize,
    listing: &Listing,
    traced: &[Range<usize>],
) -> Result<ScriptedGame, ScriptError> {
    let code = GameCode::of_listing(world, run.lane(), sprite, listing);
    let program = code.compile(traced)?;
    let mut game = ScriptedGame::among(world, code, program, sprite, &nearby_platforms(world, run, frame, sprite))?;
    for &member in world.links().island_of(sprite) {
        let body = run.state(frame - 1, member).body;
        game.put_body(member, body).and_then(|()| game.put_counts(world, member, body)).map_err(|error| *error)?;
    }
    Ok(game)
}

/// The platforms that can matter on this frame, so that a large level's others need not be stepped through.
fn nearby_platforms(world: &World, run: &History, frame: u32, sprite: usize) -> Vec<u32> {
    let (scene, platforms) = (world.scene(), Platforms::new(world, frame));
    let mut near = Vec::new();
    for stepped in run.replay_island(world, frame, sprite) {
        let (shape, legs) = (Shape::whole(&scene.sprites[stepped.sprite]), &stepped.motion.legs);
        let start = shape.at(run.state(frame - 1, stepped.sprite).body.center);
        let reach = legs.iter().map(|leg| shape.reach(leg.from, leg.aim).union(&shape.at(leg.to)));
        // The way out of a platform is sought in every direction.
        let way_out = legs.iter().filter(|leg| leg.kind == LegKind::PushOut).map(|leg| leg.from.distance(leg.to));
        let margin = DVec2::splat(way_out.sum::<f64>() + 1.0) + DVec2::Y * scene.settings.ground_probe;
        let area = Aabb::enclosing(reach).map_or(start, |reach| reach.union(&start)).grown(margin);
        near.extend(platforms.near(&area, 1.0).map(|platform| platform.index));
    }
    near.sort_unstable();
    near.dedup();
    near
}
