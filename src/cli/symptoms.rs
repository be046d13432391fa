//! Symptoms as `diagnose` prints them, for a recording and a printout alike.

use std::io::{self, Write};

use serde_json::{Value, json};

use crate::recording::Recording;
use crate::text::{Named, count, one_line};
use crate::track::Symptom;

/// With a recording, each also has its `line` and `file`, which are null if it holds no source.
pub(super) fn as_json(symptoms: &[Symptom], recording: Option<&Recording>) -> Value {
    let one = |symptom: &Symptom| {
        let mut json = json!({
            "kind": symptom.kind.name(),
            "frame": symptom.frame,
            "length": symptom.length,
            "headline": symptom.headline,
            "evidence": symptom.evidence,
            "cure": symptom.cure,
            "preset": symptom.preset(),
        });
        if let Some(recording) = recording {
            json["line"] = json!(symptom.line.map(|line| line.number));
            json["file"] = json!(symptom.line.map(|line| &recording.sources[line.source].path));
        }
        json
    };
    symptoms.iter().map(one).collect()
}

/// The first of each kind in full, and the frames of the others. Each ends in an empty line.
pub(super) fn write_words(symptoms: &[Symptom], recording: Option<&Recording>, out: &mut impl Write) -> io::Result<()> {
    const MOST_FRAMES_LISTED: usize = 8;
    let mut told = Vec::new();
    for symptom in symptoms {
        if told.contains(&symptom.kind) {
            continue;
        }
        told.push(symptom.kind);
        writeln!(out, "{}\n  {}", symptom.headline, symptom.evidence)?;
        if let Some((recording, line)) = recording.zip(symptom.line) {
            let text = one_line(recording.text_of(line).unwrap_or_default().trim(), 100);
            writeln!(out, "  {}: {text}", recording.place_of(line))?;
        }
        writeln!(out, "  {}\n  To see why: framestep {}", symptom.cure, symptom.preset())?;
        let others = symptoms.iter().filter(|other| other.kind == symptom.kind).skip(1);
        let frames: Vec<String> =
            others.clone().take(MOST_FRAMES_LISTED).map(|other| other.frame.to_string()).collect();
        if !frames.is_empty() {
            let (times, frames) = (others.count(), frames.join(", "));
            let more = if times > MOST_FRAMES_LISTED { ", …" } else { "" };
            writeln!(out, "  Seen {}, on frame {frames}{more}", count(times, "more time"))?;
        }
        writeln!(out)?;
    }
    Ok(())
}
