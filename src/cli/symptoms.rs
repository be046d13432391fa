//! What `diagnose` prints, for a recording and a printout alike.

use std::io::{self, Write};

use serde_json::{Value, json};

use crate::base::text::{Named, count, one_line};
use crate::my_game::judge::{Habits, Symptom};
use crate::my_game::recording::Recording;
use crate::my_game::track::Track;

pub(super) struct Judgement<'a> {
    /// `None` if no player was found, so that nothing was looked for.
    pub track: Option<&'a Track>,
    pub symptoms: &'a [Symptom],
    pub habits: &'a Habits,
    /// The recording, if the track came from one.
    pub recording: Option<&'a Recording>,
    pub notes: Vec<String>,
}

impl Judgement<'_> {
    pub fn as_json(&self) -> Value {
        json!({
            "symptoms": symptoms_as_json(self.symptoms, self.recording),
            "checked": self.track.map(Track::what_was_checked),
            "habits": self.habits.phrases(),
            "notes": self.notes,
        })
    }

    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        if let Some(track) = self.track {
            if self.symptoms.is_empty() {
                writeln!(out, "{}", track.what_was_not_seen())?;
                writeln!(out, "Open it in Framestep's window, and step to where your game goes wrong.\n")?;
            }
            write_symptoms(self.symptoms, self.recording, out)?;
            let habits = self.habits.phrases();
            if !habits.is_empty() {
                writeln!(out, "What the game does: {}.", habits.join(", "))?;
            }
        }
        self.notes.iter().try_for_each(|note| writeln!(out, "Note: {note}"))
    }
}

/// With a recording, each symptom also has its `line` and `file`, which are null if it holds no source.
fn symptoms_as_json(symptoms: &[Symptom], recording: Option<&Recording>) -> Value {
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
fn write_symptoms(symptoms: &[Symptom], recording: Option<&Recording>, out: &mut impl Write) -> io::Result<()> {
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
