//! `framestep diagnose`.

use std::io::{self, Write};
use std::path::Path;

use super::args::{DiagnoseArgs, Report};
use super::symptoms::Judgement;
use super::{Failure, recorded};
use crate::base::Problem;
use crate::my_game::printout::{Diagnosis, Printout, diagnose};
use crate::physics::World;
use crate::scene::{self, Param, Scene, Setting};

pub(super) fn run(args: &DiagnoseArgs, mut out: impl Write) -> Result<(), Failure> {
    let opened = args.scene.open()?;
    let (game, scene) = (opened.game.clone(), opened.into_scene());
    let diagnosis;
    let judgement = match (&args.trace, &game) {
        (Some(trace), _) => {
            diagnosis = diagnose_printout(args, trace, scene)?;
            let Diagnosis { track, symptoms, habits, notes, .. } = &diagnosis;
            Judgement { track: Some(track), symptoms, habits, recording: None, notes: notes.clone() }
        }
        (None, Some(_)) if args.start_from_first_line => {
            let problem = Problem::new("a recording has its own start", "Leave it out.");
            return Err(problem.within("--start-from-first-line").into());
        }
        (None, Some(game)) => recorded::judgement(game),
        (None, None) => return Err(no_trace().within(&args.scene.name.to_string_lossy()).into()),
    };
    match (args.format, game.as_ref().filter(|_| args.trace.is_none())) {
        (Report::Json, _) => writeln!(out, "{:#}", judgement.as_json())?,
        (Report::Table, Some(game)) => recorded::write_findings(game, &mut out)?,
        (Report::Table, None) => judgement.write(&mut out)?,
    }
    Ok(out.flush()?)
}

fn diagnose_printout(args: &DiagnoseArgs, trace: &Path, mut scene: Scene) -> Result<Diagnosis, Failure> {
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
    Ok(diagnose(&World::new(scene), method, &reading))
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
