//! `framestep run`: a trace for people, spreadsheets and scripts, written as the frames are run.

mod code;
mod csv;
mod json;
mod table;

use std::io::{self, Write};
use std::sync::Arc;

pub use json::Decimal;

use super::args::RunArgs;
use super::{Failure, complain, recorded};
use crate::base::Problem;
use crate::base::text::{Named, named_enum};
use crate::my_game::recording::RecordedGame;
use crate::physics::{Limit, World};
use crate::run::{Ending, Frame, History, Simulation, Stop};
use crate::scene::{Lane, Method};

named_enum! {
    pub enum TraceFormat {
        Table = "table",
        Csv = "csv",
        Json = "json",
    }
}

/// What a trace says of a lane, or of the recorded game.
struct Heading {
    is_first: bool,
    title: String,
    method: &'static str,
    mistakes: Vec<&'static str>,
}

/// A writer is told of lanes and frames in order.
trait TraceWriter {
    fn begin_lane(&mut self, heading: &Heading) -> io::Result<()>;
    fn frame(&mut self, frame: Frame<'_>) -> io::Result<()>;
    fn end_lane(&mut self, _ending: Option<&Ending>) -> io::Result<()> {
        Ok(())
    }
    fn finish(&mut self) -> io::Result<()>;
}

pub(super) fn run(args: &RunArgs, out: &mut impl Write) -> Result<(), Failure> {
    let format: TraceFormat = Problem::choose("format", &args.format).map_err(|problem| problem.within("--format"))?;
    let mut lanes = args.mistakes.lanes(&args.methods, &Method::MAIN)?;
    let (game, mut scene) = args.scene.open_scene()?;
    if let Some(game) = &game {
        lanes = lanes.into_iter().map(|lane| game.lane(lane)).collect();
        recorded::complain_of_gaps(game);
    }
    if let Some(frames) = &args.frames {
        scene.assign(&format!("frames={frames}")).map_err(|problem| problem.within("--frames"))?;
    }
    let world = World::new(scene);
    for &lane in &lanes {
        refuse_unrunnable(&world, lane).map_err(|problem| problem.within(&args.scene.name.to_string_lossy()))?;
    }
    let code = args.code.as_deref().map(|path| code::run_file(&world, path, &args.scene)).transpose()?;
    let (scene, game, code) = (world.scene(), game.as_ref(), code.as_ref());
    Ok(match format {
        TraceFormat::Table => stream(&world, code, game, &lanes, table::TextTable::new(scene, out)),
        TraceFormat::Csv => stream(&world, code, game, &lanes, csv::Csv::new(scene, out)?),
        TraceFormat::Json => stream(&world, code, game, &lanes, json::Json::new(scene, out)?),
    }?)
}

/// A lane too large for even its first frame has not crossed a limit part-way: it is past it.
fn refuse_unrunnable(world: &World, lane: Lane) -> Result<(), Problem> {
    let mut simulation = Simulation::new(world, lane);
    simulation.advance(world);
    match simulation
        .ending()
        .filter(|ending| !matches!(ending.stop, Stop::Limit(Limit::Coordinate { .. })))
        .map(Ending::problem)
    {
        Some(Problem { what, remedy }) => {
            Err(Problem::new(format!("`{}` cannot run: {what}", lane.method.name()), remedy))
        }
        None => Ok(()),
    }
}

/// A file's code comes first, and then a recorded game, whose numbers all frames have. Lanes that a limit cut short are named last.
fn stream(
    world: &World,
    code: Option<&History>,
    game: Option<&Arc<RecordedGame>>,
    lanes: &[Lane],
    mut writer: impl TraceWriter,
) -> io::Result<()> {
    let first = game.map_or(0, |game| game.scene.game_frame);
    let recorded = game.map(|game| History::of_game(&World::new(game.scene.clone()), game));
    let given: Vec<_> =
        code.map(|run| ("code", run)).into_iter().chain(recorded.as_ref().map(|run| ("recorded", run))).collect();
    let mut endings = Vec::new();
    for (index, &(method, run)) in given.iter().enumerate() {
        writer.begin_lane(&Heading { is_first: index == 0, title: method.to_owned(), method, mistakes: Vec::new() })?;
        for number in 0..=run.last_frame().min(world.scene().settings.frames) {
            writer.frame(run.frame(number).later_by(first))?;
        }
        writer.end_lane(run.ending())?;
        endings.extend(run.ending().map(|ending| format!("{method}: {ending}")));
    }
    for (index, &lane) in lanes.iter().enumerate() {
        let (method, mistakes) = (lane.method.name(), lane.switched_on().map(Named::name).collect());
        let is_first = index == 0 && given.is_empty();
        writer.begin_lane(&Heading { is_first, title: lane.to_string(), method, mistakes })?;
        let mut simulation = Simulation::new(world, lane);
        writer.frame(simulation.frame().later_by(first))?;
        while simulation.advance(world) {
            writer.frame(simulation.frame().later_by(first))?;
        }
        let mut ending = simulation.ending().cloned();
        ending.iter_mut().for_each(|ending| ending.frame += first);
        writer.end_lane(ending.as_ref())?;
        endings.extend(ending.map(|ending| format!("{method}: {ending}")));
    }
    writer.finish()?;
    endings.iter().for_each(|ending| complain(ending));
    Ok(())
}
