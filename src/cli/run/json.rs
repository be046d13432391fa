//! The JSON trace, one frame a line.

use std::fmt;
use std::io::{self, Write};

use serde::{Serialize, Serializer};

use super::{Heading, TraceWriter};
use crate::base::text::spreadsheet::escaped;
use crate::base::text::{Named, plain_number};
use crate::physics::Hit;
use crate::run::{Ending, Frame};
use crate::scene::Scene;

/// A number as traces give it: to nine places, and without a point when whole.
#[derive(Clone, Copy)]
pub struct Decimal(pub f64);

impl fmt::Display for Decimal {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        // The shortest exact form, unless it is longer: 9999999.1 is not 9999999.099999999.
        let (shortest, rounded) = (self.0.to_string(), plain_number(self.0, 9));
        out.write_str(if shortest.len() < rounded.len() { &shortest } else { &rounded })
    }
}

impl Serialize for Decimal {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0.fract() == 0.0 && self.0.abs() < 1e18 {
            return serializer.serialize_i64(self.0 as i64);
        }
        serializer.serialize_f64(self.to_string().parse().unwrap_or(self.0))
    }
}

#[derive(Serialize)]
pub(super) struct HitRecord<'a> {
    with: &'a str,
    time: Decimal,
    normal: [Decimal; 2],
}

pub(super) fn hit_records<'a>(scene: &'a Scene, hits: &[Hit]) -> Vec<HitRecord<'a>> {
    let record = |hit: &Hit| HitRecord {
        with: scene.name(hit.with),
        time: Decimal(hit.time),
        normal: hit.normal().to_array().map(Decimal),
    };
    hits.iter().map(record).collect()
}

#[derive(Serialize)]
struct SpriteRecord<'a> {
    name: &'a str,
    center_x: Decimal,
    center_y: Decimal,
    change_x: Decimal,
    change_y: Decimal,
    on_platform: bool,
    alive: bool,
    verdict: &'static str,
    steps: u32,
    box_tests: u32,
    hits: Vec<HitRecord<'a>>,
}

#[derive(Serialize)]
struct FrameRecord<'a> {
    frame: u32,
    dt: Decimal,
    sprites: Vec<SpriteRecord<'a>>,
}

pub(super) struct Json<'a, W> {
    scene: &'a Scene,
    out: W,
    is_lane_empty: bool,
    /// Some name has a control character. JSON leaves those from U+007F on as they are, and some of them steer a
    /// terminal.
    has_control_characters: bool,
}

impl<'a, W: Write> Json<'a, W> {
    pub fn new(scene: &'a Scene, mut out: W) -> io::Result<Self> {
        write!(out, r#"{{"format":1,"lanes":["#)?;
        let sprites = scene.sprites.iter().map(|sprite| &sprite.name);
        let mut names = sprites.chain(scene.platforms.iter().map(|platform| &platform.name));
        let has_control_characters = names.any(|name| name.contains(char::is_control));
        Ok(Json { scene, out, is_lane_empty: true, has_control_characters })
    }
}

impl<W: Write> TraceWriter for Json<'_, W> {
    fn begin_lane(&mut self, heading: &Heading) -> io::Result<()> {
        let comma = if heading.is_first { "" } else { "," };
        self.is_lane_empty = true;
        let mistakes = serde_json::to_string(&heading.mistakes)?;
        write!(self.out, "{comma}\n{{\"method\":\"{}\",\"pitfalls\":{mistakes},\"frames\":[", heading.method)
    }

    fn frame(&mut self, frame: Frame<'_>) -> io::Result<()> {
        let scene = self.scene;
        let sprites = frame.sprites.iter().enumerate().map(|(index, state)| SpriteRecord {
            name: &scene.sprites[index].name,
            center_x: Decimal(state.body.center.x),
            center_y: Decimal(state.body.center.y),
            change_x: Decimal(state.body.change.x),
            change_y: Decimal(state.body.change.y),
            on_platform: state.on_platform,
            alive: state.alive(),
            verdict: state.ruling.verdict.name(),
            steps: state.steps,
            box_tests: state.box_tests,
            hits: hit_records(scene, frame.hits(index)),
        });
        let record =
            FrameRecord { frame: frame.number, dt: Decimal(scene.dt_at(frame.number)), sprites: sprites.collect() };
        self.out.write_all(if std::mem::take(&mut self.is_lane_empty) { b"\n" } else { b",\n" })?;
        if !self.has_control_characters {
            return Ok(serde_json::to_writer(&mut self.out, &record)?);
        }
        self.out.write_all(escaped(&serde_json::to_string(&record)?, char::is_control).as_bytes())
    }

    fn end_lane(&mut self, ending: Option<&Ending>) -> io::Result<()> {
        write!(self.out, "]")?;
        if let Some(ending) = ending {
            write!(self.out, ",\"ended_early\":{}", serde_json::to_string(&ending.to_string())?)?;
        }
        write!(self.out, "}}")
    }

    fn finish(&mut self) -> io::Result<()> {
        writeln!(self.out, "]}}")?;
        self.out.flush()
    }
}
