//! `framestep diagnose`.

use std::io::{self, Write};
use std::path::Path;

use serde_json::{Value, json};

use super::args::{DiagnoseArgs, Report};
use super::{Failure, recorded};
use crate::base::Problem;
use crate::base::text::{Named, count, one_line};
use crate::my_game::judge::{Judgement, Symptom};
use crate::my_game::printout::{PrintedGame, Printout};
use crate::my_game::recording::{RecordedGame, Recording};
use crate::physics::World;
use crate::scene::{self, Param, Scene, Setting};

pub(super) fn run(args: &DiagnoseArgs, out: &mut impl Write) -> Result<(), Failure> {
    let (game, scene) = args.scene.open_scene()?;
    let printed = args.trace.as_deref().map(|trace| read_printout(args, trace, scene)).transpose()?;
    match (printed, game, args.format) {
        (Some(game), _, Report::Table) => write_table(&game.judgement, None, &game.notes, out)?,
        (Some(game), _, Report::Json) => writeln!(out, "{:#}", as_json(&game.judgement, None, &game.notes))?,
        (None, None, _) => return Err(no_trace().within(&args.scene.name.to_string_lossy()).into()),
        _ if args.start_from_first_line => {
            let problem = Problem::new("a recording has its own start", "Leave it out.");
            return Err(problem.within("--start-from-first-line").into());
        }
        (None, Some(game), Report::Table) => write_recorded(&game, out)?,
        (None, Some(game), Report::Json) => {
            writeln!(out, "{:#}", as_json(&game.judgement, Some(&game.recording), &recorded::notes(&game)))?;
        }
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

/// With a recording, each symptom also has its `line` and `file`, which are null if the recording holds no source.
fn as_json(judgement: &Judgement, recording: Option<&Recording>, notes: &[String]) -> Value {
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
    let symptoms: Value = judgement.symptoms.iter().map(one).collect();
    json!({"symptoms": symptoms, "checked": judgement.checked, "habits": judgement.habits.phrases(), "notes": notes})
}

/// What `record` and `diagnose` print of a recording.
pub(super) fn write_recorded(game: &RecordedGame, out: &mut impl Write) -> io::Result<()> {
    let (first, last) = game.numbers().into_inner();
    let player = game.roles.player.map(|player| format!(" of the player `{}`", game.recording.boxes[player].name));
    let solids = count(game.track.solids.len(), "solid");
    writeln!(out, "Frames {first} to {last}{}, with {solids}.\n", player.unwrap_or_default())?;
    write_table(&game.judgement, Some(&game.recording), &recorded::notes(game), out)
}

fn write_table(
    judgement: &Judgement,
    recording: Option<&Recording>,
    notes: &[String],
    out: &mut impl Write,
) -> io::Result<()> {
    if let Some(not_seen) = judgement.what_was_not_seen() {
        writeln!(out, "{not_seen}\nOpen it in Framestep's window, and step to where your game goes wrong.\n")?;
    }
    write_symptoms(&judgement.symptoms, recording, out)?;
    let habits = judgement.habits.phrases();
    if judgement.checked.is_some() && !habits.is_empty() {
        writeln!(out, "What the game does: {}.", habits.join(", "))?;
    }
    notes.iter().try_for_each(|note| writeln!(out, "Note: {note}"))
}

/// Writes the first symptom of each kind in full, and the frames of the others.
fn write_symptoms(symptoms: &[Symptom], recording: Option<&Recording>, out: &mut impl Write) -> io::Result<()> {
    for (index, symptom) in symptoms.iter().enumerate() {
        let is_alike = |other: &&Symptom| other.kind == symptom.kind;
        if symptoms[..index].iter().any(|earlier| is_alike(&earlier)) {
            continue;
        }
        writeln!(out, "{}\n  {}", symptom.headline, symptom.evidence)?;
        if let Some((recording, line)) = recording.zip(symptom.line) {
            let text = one_line(recording.text_of(line).unwrap_or_default().trim(), 100);
            writeln!(out, "  {}: {text}", recording.place_of(line))?;
        }
        if !symptom.cure.is_empty() {
            writeln!(out, "  {}", symptom.cure)?;
        }
        if let Some(preset) = symptom.preset() {
            writeln!(out, "  To see why: framestep {preset}")?;
        }
        let later = symptoms[index + 1..].iter().filter(is_alike);
        let frames: Vec<String> = later.map(|other| other.frame.to_string()).collect();
        if !frames.is_empty() {
            writeln!(out, "  Seen {}, on frame {}", count(frames.len(), "more time"), frames.join(", "))?;
        }
        writeln!(out)?;
    }
    Ok(())
}
