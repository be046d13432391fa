//! The trace as a table for a terminal.

use std::io::{self, Write};

use super::{Heading, TraceWriter};
use crate::base::text::{Named, one_line, plain_number};
use crate::run::Frame;
use crate::scene::{Quantity, Scene};

const LONGEST_NAME: usize = 24;
const DECIMALS: usize = 4;

pub(super) struct TextTable<'a, W> {
    scene: &'a Scene,
    out: W,
    name_width: usize,
}

impl<'a, W: Write> TextTable<'a, W> {
    pub fn new(scene: &'a Scene, out: W) -> Self {
        let longest = scene.sprites.iter().map(|sprite| sprite.name.chars().count()).max().unwrap_or(0);
        TextTable { scene, out, name_width: longest.clamp("sprite".len(), LONGEST_NAME) }
    }

    fn row(
        &mut self,
        frame: &str,
        name: &str,
        values: impl Iterator<Item = String>,
        on_platform: &str,
        verdict: &str,
    ) -> io::Result<()> {
        write!(self.out, "{frame:>6}  {name:<width$}", width = self.name_width)?;
        for value in values {
            write!(self.out, " {value:>10}")?;
        }
        writeln!(self.out, "  {on_platform:<11}  {verdict}")
    }
}

impl<W: Write> TraceWriter for TextTable<'_, W> {
    fn begin_lane(&mut self, heading: &Heading) -> io::Result<()> {
        let gap = if heading.is_first { "" } else { "\n" };
        writeln!(self.out, "{gap}{}", heading.title)?;
        self.row("frame", "sprite", Quantity::names().map(str::to_owned), "on_platform", "verdict")
    }

    fn frame(&mut self, frame: Frame<'_>) -> io::Result<()> {
        let scene = self.scene;
        let name_of = |item| one_line(scene.name(item), LONGEST_NAME);
        for (index, state) in frame.sprites.iter().enumerate() {
            let hits = frame.hits(index);
            let mut notes: Vec<String> = hits
                .iter()
                .map(|hit| format!("{} at t = {}", name_of(hit.with), plain_number(hit.time, DECIMALS)))
                .collect();
            if let Some(culprit) =
                state.ruling.with.filter(|culprit| hits.first().is_none_or(|hit| hit.with != *culprit))
            {
                notes.insert(0, name_of(culprit));
            }
            if !state.alive() {
                notes.push("removed".to_owned());
            }
            if scene.dt_at(frame.number) != scene.settings.dt {
                notes.push(format!("dt = {}", plain_number(scene.dt_at(frame.number), DECIMALS)));
            }
            let mut verdict = state.ruling.verdict.name().to_owned();
            if !notes.is_empty() {
                verdict = format!("{verdict} ({})", notes.join(", "));
            }
            let values = Quantity::ALL.iter().map(|quantity| plain_number(state.value(*quantity), DECIMALS));
            let name = one_line(&scene.sprites[index].name, LONGEST_NAME);
            self.row(&frame.number.to_string(), &name, values, &state.on_platform.to_string(), &verdict)?;
        }
        Ok(())
    }

    fn finish(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
