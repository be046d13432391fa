//! `framestep diagnose`.

use std::io::{self, Write};
use std::path::Path;

use serde_json::{Value, json};

use super::args::{DiagnoseArgs, Report};
use super::{Failure, recorded};
use crate::base::Problem;
use crate::base::text::{Named, count, one_line};
use crate::my_game::judge::{Judgement, Symptom};
use crate::my_game::look_at::{BoxSymptom, Diagnosis, Lead};
use crate::my_game::printout::{PrintedGame, Printout};
use crate::my_game::recording::{RecordedGame, Recording};
use crate::my_game::track::SourceLine;
use crate::physics::World;
use crate::scene::{self, Param, Scene, Setting};

pub(super) fn run(args: &DiagnoseArgs, out: &mut impl Write) -> Result<(), Failure> {
    let (game, scene) = args.scene.open_scene()?;
    let printed = args.trace.as_deref().map(|trace| read_printout(args, trace, scene)).transpose()?;
    match (printed, game, args.format) {
        (Some(game), _, Report::Table) => write_printed(&game, out)?,
        (Some(game), _, Report::Json) => writeln!(out, "{:#}", printed_json(&game))?,
        (None, None, _) => return Err(no_trace().within(&args.scene.name.to_string_lossy()).into()),
        _ if args.start_from_first_line => {
            let problem = Problem::new("a recording has its own start", "Leave it out.");
            return Err(problem.within("--start-from-first-line").into());
        }
        (None, Some(game), Report::Table) => write_recorded(&game, out)?,
        (None, Some(game), Report::Json) => writeln!(out, "{:#}", recorded_json(&game))?,
    }
    Ok(())
}

fn read_printout(args: &DiagnoseArgs, trace: &Path, mut scene: Scene) -> Result<PrintedGame, Failure> {
    let from_pipe = trace == Path::new("-");
    let origin = if from_pipe { "standard input".into() } else { trace.to_string_lossy() };
    let text = if from_pipe { scene::read_all(io::stdin()) } else { scene::read_text(trace) };
    let printout = Printout::parse(&text.map_err(|problem| problem.within(&origin))?, &origin)?;
    let sprite = chosen_sprite(&scene, args.sprite.as_deref()).map_err(|problem| problem.within("--sprite"))?;
    let mut reading = printout.read(&scene, sprite).map_err(|problem| problem.within(&origin))?;
    if args.start_from_first_line {
        reading.take_start(&mut scene).map_err(|problem| problem.within(&origin))?;
    }
    scene.set(Param::Setting(Setting::Frames), reading.frames_needed().into()).map_err(|mut problem| {
        problem.remedy = "Print fewer frames, or add --start-from-first-line if they start late.".to_owned();
        problem.within(&origin)
    })?;
    let method = scene.view.lanes[0].method;
    Ok(PrintedGame::new(&World::new(scene), method, &reading))
}

fn no_trace() -> Problem {
    let remedy = "Add the file of lines that your game printed, or make a recording with `framestep record game.py`.";
    Problem::new("this is not a recording, and no printed lines are named", remedy)
}

/// The player, unless another is named.
fn chosen_sprite(scene: &Scene, name: Option<&str>) -> Result<usize, Problem> {
    let Some(name) = name else {
        return Ok(scene.main_sprite());
    };
    scene.sprites.iter().position(|sprite| sprite.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
        let names: Vec<&str> = scene.sprites.iter().take(12).map(|sprite| sprite.name.as_str()).collect();
        Problem::new(format!("the scene has no sprite called `{name}`"), format!("Choose from {}.", names.join(", ")))
    })
}

fn symptom_json(symptom: &Symptom) -> Value {
    json!({
        "kind": symptom.kind.name(),
        "frame": symptom.frame,
        "length": symptom.length,
        "headline": symptom.headline,
        "evidence": symptom.evidence,
        "cure": symptom.cure,
        "preset": symptom.preset(),
    })
}

fn printed_json(game: &PrintedGame) -> Value {
    let Judgement { symptoms, habits, checked } = &game.judgement;
    let symptoms: Value = symptoms.iter().map(symptom_json).collect();
    json!({"symptoms": symptoms, "look_at": [], "checked": checked, "habits": habits.phrases(), "notes": game.notes})
}

/// A symptom's `line` and `file` are null if the recording holds no source.
fn recorded_json(game: &RecordedGame) -> Value {
    let (recording, diagnosis) = (&game.recording, Diagnosis::of(&game.recording, &game.roles));
    let name = |index: usize| &recording.boxes[index].name;
    let file = |line: SourceLine| &recording.sources[line.source].path;
    let symptom = |BoxSymptom { of, with, symptom }: &BoxSymptom| {
        let mut json = symptom_json(symptom);
        json["box"] = json!(name(*of));
        json["with"] = json!(with.map(name));
        json["line"] = json!(symptom.line.map(|line| line.number));
        json["file"] = json!(symptom.line.map(file));
        json
    };
    let lead = |Lead { line, fact, frame, of }: &Lead| json!({"file": file(*line), "line": line.number, "fact": fact, "frame": frame, "box": of.map(name)});
    json!({
        "symptoms": diagnosis.symptoms.iter().map(symptom).collect::<Value>(),
        "look_at": diagnosis.look_at.iter().map(lead).collect::<Value>(),
        "checked": diagnosis.checked,
        "habits": game.judgement.habits.phrases(),
        "notes": recorded::notes(game),
    })
}

fn write_printed(game: &PrintedGame, out: &mut impl Write) -> io::Result<()> {
    write_not_seen(game.judgement.what_was_not_seen(), out)?;
    let symptoms: Vec<_> = game.judgement.symptoms.iter().map(|symptom| (0, symptom)).collect();
    write_symptoms(&symptoms, None, out)?;
    write_habits_and_notes(&game.judgement, &game.notes, out)
}

/// What `record` and `diagnose` print of a recording.
pub(super) fn write_recorded(game: &RecordedGame, out: &mut impl Write) -> io::Result<()> {
    let (recording, diagnosis) = (&game.recording, Diagnosis::of(&game.recording, &game.roles));
    let (first, last) = game.numbers().into_inner();
    let player = game.roles.player.map(|player| format!(" of the player `{}`", recording.boxes[player].name));
    let solids = count(game.track.solids.len(), "solid");
    writeln!(out, "Frames {first} to {last}{}, with {solids}.\n", player.unwrap_or_default())?;
    write_not_seen(diagnosis.what_was_not_seen().filter(|_| recording.crash.is_none()), out)?;
    let symptoms: Vec<_> = diagnosis.symptoms.iter().map(|found| (found.of, &found.symptom)).collect();
    write_symptoms(&symptoms, Some(recording), out)?;
    if !diagnosis.look_at.is_empty() {
        writeln!(out, "{}", Diagnosis::HEADING)?;
        for lead in &diagnosis.look_at {
            writeln!(out, "  {}\n    {}", line_text(recording, lead.line), one_line(&lead.fact, 500))?;
        }
        writeln!(out)?;
    }
    write_habits_and_notes(&game.judgement, &recorded::notes(game), out)
}

fn line_text(recording: &Recording, line: SourceLine) -> String {
    format!("{}: {}", recording.place_of(line), one_line(recording.text_of(line).unwrap_or_default().trim(), 100))
}

fn write_not_seen(not_seen: Option<String>, out: &mut impl Write) -> io::Result<()> {
    let advice = "Open it in Framestep's window, and step to where your game goes wrong.";
    not_seen.map_or(Ok(()), |not_seen| writeln!(out, "{not_seen}\n{advice}\n"))
}

fn write_habits_and_notes(judgement: &Judgement, notes: &[String], out: &mut impl Write) -> io::Result<()> {
    let habits = judgement.habits.phrases();
    if judgement.checked.is_some() && !habits.is_empty() {
        writeln!(out, "What the game does: {}.", habits.join(", "))?;
    }
    notes.iter().try_for_each(|note| writeln!(out, "Note: {note}"))
}

/// Each symptom comes with its box. Writes a box's first of each kind in full, and the frames of the others.
fn write_symptoms(
    symptoms: &[(usize, &Symptom)],
    recording: Option<&Recording>,
    out: &mut impl Write,
) -> io::Result<()> {
    for (index, &(of, symptom)) in symptoms.iter().enumerate() {
        let is_alike = |other: &&(usize, &Symptom)| (other.0, other.1.kind) == (of, symptom.kind);
        if symptoms[..index].iter().any(|earlier| is_alike(&earlier)) {
            continue;
        }
        writeln!(out, "{}\n  {}", symptom.headline, symptom.evidence)?;
        if let Some((recording, line)) = recording.zip(symptom.line) {
            writeln!(out, "  {}", line_text(recording, line))?;
        }
        if !symptom.cure.is_empty() {
            writeln!(out, "  {}", symptom.cure)?;
        }
        if let Some(preset) = symptom.preset() {
            writeln!(out, "  To see why: framestep {preset}")?;
        }
        let later = symptoms[index + 1..].iter().filter(is_alike);
        let frames: Vec<String> = later.map(|(_, other)| other.frame.to_string()).collect();
        if !frames.is_empty() {
            writeln!(out, "  Seen {}, on frame {}", count(frames.len(), "more time"), frames.join(", "))?;
        }
        writeln!(out)?;
    }
    Ok(())
}
