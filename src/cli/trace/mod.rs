//! Writes a run's trace for people, spreadsheets and scripts.

mod csv;
mod json;
mod table;

use std::io::{self, Write};
use std::sync::Arc;

pub use json::Decimal;

use crate::base::text::{Named, named_enum};
use crate::my_game::recording::RecordedGame;
use crate::physics::World;
use crate::run::{Ending, Frame, History, Simulation};
use crate::scene::Lane;

named_enum! {
    pub enum TraceFormat {
        Table = "table",
        Csv = "csv",
        Json = "json",
    }
}

/// Whose frames they are.
#[derive(Clone, Copy)]
enum Runner<'a> {
    Game,
    Lane(&'a Lane),
}

impl Runner<'_> {
    fn method(self) -> &'static str {
        match self {
            Runner::Game => "recorded",
            Runner::Lane(lane) => lane.method.name(),
        }
    }

    fn pitfalls(self) -> Vec<&'static str> {
        match self {
            Runner::Game => Vec::new(),
            Runner::Lane(lane) => lane.switched_on().map(Named::name).collect(),
        }
    }

    fn title(self) -> String {
        match self {
            Runner::Game => self.method().to_owned(),
            Runner::Lane(lane) => lane.to_string(),
        }
    }
}

/// Is told of lanes and frames in order, as they are run.
trait TraceWriter {
    fn begin_lane(&mut self, runner: Runner<'_>) -> io::Result<()>;
    fn frame(&mut self, runner: Runner<'_>, frame: Frame<'_>) -> io::Result<()>;
    fn end_lane(&mut self, _ending: Option<&Ending>) -> io::Result<()> {
        Ok(())
    }
    fn finish(&mut self) -> io::Result<()>;
}

/// Runs each lane and writes each frame as it comes. Returns the lanes that a limit cut short.
/// A recorded game comes first, and all frames then have its numbers.
pub fn write_trace(
    world: &World,
    game: Option<&Arc<RecordedGame>>,
    lanes: &[Lane],
    format: TraceFormat,
    out: impl Write,
) -> io::Result<Vec<(Lane, Ending)>> {
    let scene = world.scene();
    match format {
        TraceFormat::Table => stream(world, game, lanes, table::TextTable::new(scene, out)),
        TraceFormat::Csv => stream(world, game, lanes, csv::Csv::new(scene, out)?),
        TraceFormat::Json => stream(world, game, lanes, json::Json::new(scene, out)?),
    }
}

fn stream(
    world: &World,
    game: Option<&Arc<RecordedGame>>,
    lanes: &[Lane],
    mut writer: impl TraceWriter,
) -> io::Result<Vec<(Lane, Ending)>> {
    let first = game.map_or(0, |game| game.scene.game_frame);
    if let Some(game) = game {
        let run = History::of_game(&World::new(game.scene.clone()), game);
        writer.begin_lane(Runner::Game)?;
        for number in 0..=run.last_frame().min(world.scene().settings.frames) {
            writer.frame(Runner::Game, run.frame(number).later_by(first))?;
        }
        writer.end_lane(None)?;
    }
    let mut endings = Vec::new();
    for &lane in lanes {
        let mut simulation = Simulation::new(world, lane);
        writer.begin_lane(Runner::Lane(&lane))?;
        writer.frame(Runner::Lane(&lane), simulation.frame().later_by(first))?;
        while simulation.advance(world) {
            writer.frame(Runner::Lane(&lane), simulation.frame().later_by(first))?;
        }
        let mut ending = simulation.ending().cloned();
        ending.iter_mut().for_each(|ending| ending.frame += first);
        writer.end_lane(ending.as_ref())?;
        endings.extend(ending.map(|ending| (lane, ending)));
    }
    writer.finish()?;
    Ok(endings)
}
