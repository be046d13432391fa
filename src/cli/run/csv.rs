//! The CSV trace: a row per lane, frame and sprite.

use std::io::{self, Write};

use super::json::{Decimal, hit_records};
use super::{Heading, TraceWriter};
use crate::base::text::Named;
use crate::base::text::spreadsheet::{as_text, escaped};
use crate::run::Frame;
use crate::scene::{Quantity, Scene};

const HEADER: &str =
    "method,pitfalls,frame,dt,name,center_x,center_y,change_x,change_y,on_platform,alive,verdict,steps,box_tests,hits";

pub(super) struct Csv<'a, W: Write> {
    scene: &'a Scene,
    out: csv::Writer<W>,
    method: &'static str,
    mistakes: String,
}

impl<'a, W: Write> Csv<'a, W> {
    pub fn new(scene: &'a Scene, out: W) -> io::Result<Self> {
        let mut out = csv::Writer::from_writer(out);
        out.write_record(HEADER.split(',')).map_err(keep_io_kind)?;
        Ok(Csv { scene, out, method: "", mistakes: String::new() })
    }
}

impl<W: Write> TraceWriter for Csv<'_, W> {
    fn begin_lane(&mut self, heading: &Heading) -> io::Result<()> {
        (self.method, self.mistakes) = (heading.method, heading.mistakes.join(" "));
        Ok(())
    }

    fn frame(&mut self, frame: Frame<'_>) -> io::Result<()> {
        for (index, state) in frame.sprites.iter().enumerate() {
            let hits = hit_records(self.scene, frame.hits(index));
            let hits = if hits.is_empty() { String::new() } else { serde_json::to_string(&hits)? };
            let mut row = vec![
                self.method.to_owned(),
                self.mistakes.clone(),
                frame.number.to_string(),
                Decimal(self.scene.dt_at(frame.number)).to_string(),
                as_text(&self.scene.sprites[index].name),
            ];
            row.extend(Quantity::ALL.iter().map(|quantity| Decimal(state.value(*quantity)).to_string()));
            row.extend([
                state.on_platform.to_string(),
                state.alive().to_string(),
                state.ruling.verdict.name().to_owned(),
                state.steps.to_string(),
                state.box_tests.to_string(),
                escaped(&hits, |character| character == ';' || character.is_control()),
            ]);
            self.out.write_record(row).map_err(keep_io_kind)?;
        }
        Ok(())
    }

    fn finish(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// The csv crate's own conversion would hide a closed pipe.
fn keep_io_kind(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    }
}
