//! `framestep presets`.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::args::Report;
use crate::lesson;
use crate::run::trace_hash;
use crate::scene::{Scene, presets};

pub(super) fn run(format: Report, out: &mut impl Write) -> io::Result<()> {
    if format == Report::Json {
        return writeln!(out, "{:#}", as_json());
    }
    for group in presets::GROUPS {
        writeln!(out, "{}", group.title)?;
        for preset in group.presets {
            writeln!(out, "  {:<22}{}", preset.name, preset.scene().title)?;
        }
    }
    writeln!(out, "Lessons")?;
    for (name, lesson) in lesson::names().filter_map(|name| Some((name, lesson::built_in(name)?))) {
        writeln!(out, "  {name:<22}{}", lesson.title)?;
    }
    Ok(())
}

fn as_json() -> Value {
    let all = presets::GROUPS.iter().flat_map(|group| group.presets.iter().map(|preset| (group.title, preset)));
    all.map(|(group, preset)| {
        let (Scene { title, about, .. }, hash) = (preset.scene(), trace_hash(preset.scene()));
        json!({"name": preset.name, "title": title, "group": group, "about": about, "trace_hash": hash})
    })
    .collect()
}
