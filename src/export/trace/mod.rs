//! Writes a run's trace for people, spreadsheets and scripts.

mod csv;
mod json;
mod table;

use std::io::{self, Write};

pub use json::Decimal;

use crate::physics::World;
use crate::run::{Ending, Frame, Simulation};
use crate::scene::Lane;
use crate::text::named_enum;

named_enum! {
    pub enum TraceFormat {
        Table = "table",
        Csv = "csv",
        Json = "json",
    }
}

/// Is told of lanes and frames in order, as they are run.
trait TraceWriter {
    fn begin_lane(&mut self, lane: Lane) -> io::Result<()>;
    fn frame(&mut self, lane: Lane, frame: Frame<'_>) -> io::Result<()>;
    fn end_lane(&mut self, _ending: Option<&Ending>) -> io::Result<()> {
        Ok(())
    }
    fn finish(&mut self) -> io::Result<()>;
}

/// Runs each lane and writes each frame as it comes. Returns the lanes that a limit cut short.
pub fn write_trace(
    world: &World,
    lanes: &[Lane],
    format: TraceFormat,
    out: impl Write,
) -> io::Result<Vec<(Lane, Ending)>> {
    let scene = world.scene();
    match format {
        TraceFormat::Table => stream(world, lanes, table::TextTable::new(scene, out)),
        TraceFormat::Csv => stream(world, lanes, csv::Csv::new(scene, out)?),
        TraceFormat::Json => stream(world, lanes, json::Json::new(scene, out)?),
    }
}

fn stream(world: &World, lanes: &[Lane], mut writer: impl TraceWriter) -> io::Result<Vec<(Lane, Ending)>> {
    let mut endings = Vec::new();
    for &lane in lanes {
        let mut simulation = Simulation::new(world, lane);
        writer.begin_lane(lane)?;
        writer.frame(lane, simulation.frame())?;
        while simulation.advance(world) {
            writer.frame(lane, simulation.frame())?;
        }
        writer.end_lane(simulation.ending())?;
        endings.extend(simulation.ending().map(|ending| (lane, ending.clone())));
    }
    writer.finish()?;
    Ok(endings)
}
