//! The collision log as CSV.

use crate::base::text::spreadsheet::as_text;
use crate::base::text::{Named, plain_number};
use crate::run::analysis::LogEntry;
use crate::scene::Scene;

pub fn log_csv(scene: &Scene, log: &[LogEntry]) -> Result<Vec<u8>, csv::Error> {
    let mut out = csv::Writer::from_writer(Vec::new());
    out.write_record(["frame", "dt", "method", "pitfalls", "sprite", "with", "time", "verdict"])?;
    for entry in log {
        out.write_record([
            entry.frame.to_string(),
            plain_number(scene.dt_at(entry.frame), 9),
            entry.lane.method.name().to_owned(),
            entry.lane.pitfalls().map(Named::name).collect::<Vec<_>>().join(" "),
            as_text(&scene.sprites[entry.sprite].name),
            as_text(scene.name(entry.with)),
            entry.time.map(|time| plain_number(time, 9)).unwrap_or_default(),
            entry.verdict.name().to_owned(),
        ])?;
    }
    out.into_inner().map_err(|error| error.into_error().into())
}
