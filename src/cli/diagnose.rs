//! `framestep diagnose`.

use std::io::{self, Write};
use std::path::Path;

use serde_json::json;

use super::args::{DiagnoseArgs, Report};
use super::{Failure, choices};
use crate::diagnose::{Diagnosis, Printout, diagnose};
use crate::export::Decimal;
use crate::physics::World;
use crate::scene::{self, Lane, Method, Param, Setting};
use crate::text::Named;

pub(super) fn run(args: &DiagnoseArgs, mut out: impl Write) -> Result<(), Failure> {
    let opened = args.scene.open()?;
    let (game, mut scene) = (opened.game.clone(), opened.into_scene());
    let trace = match (&args.trace, game) {
        (Some(trace), _) => trace,
        (None, Some(game)) => return super::recorded::diagnose(args, &game, scene, out),
        (None, None) => return Err(no_trace().within(&args.scene.name.to_string_lossy()).into()),
    };
    let from_pipe = trace == Path::new("-");
    let origin = if from_pipe { "standard input".into() } else { trace.to_string_lossy() };
    let text = if from_pipe { scene::read_all(io::stdin()) } else { scene::read_text(trace) };
    let mut printout = Printout::parse(&text.map_err(|problem| problem.within(&origin))?, &origin)?;
    if args.start_from_first_line {
        printout.take_start(&mut scene, 0).map_err(|problem| problem.within(&origin))?;
    }
    scene.set(Param::Setting(Setting::Frames), printout.frames_needed().into()).map_err(|mut problem| {
        problem.remedy = "Print fewer frames, or add --start-from-first-line if they start late.".to_owned();
        problem.within(&origin)
    })?;

    let mut methods = choices("method", args.method.as_slice())?;
    if methods.is_empty() {
        methods = Method::MAIN.to_vec();
        methods.sort_by_key(|method| *method != scene.view.lanes[0].method);
    }
    let world = World::new(scene);
    let mut diagnoses: Vec<Diagnosis> =
        methods.into_iter().map(|method| diagnose(&world, method, 0, &printout)).collect();
    // The simplest account first, and of the rest only those that account for the numbers too.
    diagnoses.sort_by_key(|diagnosis| {
        (!diagnosis.is_settled(), diagnosis.explanations.first().map_or(0, |lane| lane.pitfalls().count()))
    });
    let (main, others) = (&diagnoses[0], &diagnoses[1..]);
    let also: Vec<Lane> = others.iter().flat_map(accounts).collect();

    match args.format {
        Report::Table => write_words(main, &also, &mut out)?,
        Report::Json => writeln!(out, "{:#}", as_json(main, &also))?,
    }
    Ok(out.flush()?)
}

fn no_trace() -> scene::Problem {
    let remedy = "Add the file of lines that your game printed, or make a recording with `framestep record game.py`.";
    scene::Problem::new("this is not a recording, and no printed lines are named", remedy)
}

fn accounts(diagnosis: &Diagnosis) -> Vec<Lane> {
    if diagnosis.difference.is_none() { vec![Lane::new(diagnosis.method)] } else { diagnosis.explanations.clone() }
}

fn write_words(diagnosis: &Diagnosis, also: &[Lane], out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{}", diagnosis.finding())?;
    for lane in &diagnosis.explanations {
        writeln!(out, "\n{lane} reproduces your numbers.")?;
        for pitfall in lane.pitfalls() {
            let [symptom, cure] = pitfall.headings();
            writeln!(out, "  {symptom}: {}\n  {cure}: {}", pitfall.symptom(), pitfall.cure())?;
        }
    }
    if let Some(advice) = diagnosis.advice() {
        writeln!(out, "{advice}")?;
    }
    if !also.is_empty() {
        writeln!(
            out,
            "\nThe same numbers also come from: {}.",
            also.iter().map(Lane::to_string).collect::<Vec<_>>().join(", ")
        )?;
    }
    diagnosis.notes.iter().try_for_each(|note| writeln!(out, "Note: {note}"))
}

fn as_json(diagnosis: &Diagnosis, also: &[Lane]) -> serde_json::Value {
    let lane = |lane: &Lane| json!({"method": lane.method.name(), "pitfalls": lane.pitfalls().map(Named::name).collect::<Vec<_>>()});
    json!({
        "method": diagnosis.method.name(),
        "first_difference": diagnosis.difference.map(|difference| json!({
            "frame": difference.frame,
            "variable": difference.quantity.name(),
            "yours": Decimal(difference.printed),
            "expected": difference.simulated.map(Decimal),
        })),
        "reproduced_by": accounts(diagnosis).iter().chain(also).map(lane).collect::<Vec<_>>(),
        "notes": diagnosis.notes,
    })
}
