//! `framestep diagnose`.

use std::io::{self, Write};
use std::path::Path;

use serde_json::json;

use super::args::{DiagnoseArgs, Report};
use super::{Failure, choices, symptoms};
use crate::diagnose::{Diagnosis, Printout, diagnose};
use crate::export::Decimal;
use crate::physics::World;
use crate::scene::{self, Lane, Method, Param, Problem, Scene, Setting};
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

    let mut methods = choices("method", args.method.as_slice())?;
    if methods.is_empty() {
        methods = Method::MAIN.to_vec();
        methods.sort_by_key(|method| *method != scene.view.lanes[0].method);
    }
    let world = World::new(scene);
    let mut diagnoses: Vec<Diagnosis> = methods.into_iter().map(|method| diagnose(&world, method, &reading)).collect();
    // The simplest account first, and of the rest only those that account for the numbers too.
    diagnoses.sort_by_key(|diagnosis| {
        let pitfalls = accounts(diagnosis).first().map_or(0, |lane| lane.pitfalls().count());
        (!diagnosis.is_settled(), pitfalls, diagnosis.convention.is_some())
    });
    let (main, others) = (&diagnoses[0], &diagnoses[1..]);
    let also: Vec<Lane> =
        others.iter().filter(|other| other.convention == main.convention).flat_map(accounts).collect();

    match args.format {
        Report::Table => write_words(main, &also, &mut out)?,
        Report::Json => writeln!(out, "{:#}", as_json(main, &also))?,
    }
    Ok(out.flush()?)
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

fn accounts(diagnosis: &Diagnosis) -> Vec<Lane> {
    let is_correct = diagnosis.difference.is_none() || diagnosis.convention.is_some();
    is_correct.then(|| Lane::new(diagnosis.method)).into_iter().chain(diagnosis.explanations.clone()).collect()
}

fn write_words(diagnosis: &Diagnosis, also: &[Lane], out: &mut impl Write) -> io::Result<()> {
    symptoms::write_words(&diagnosis.symptoms, None, out)?;
    writeln!(out, "{}", diagnosis.finding())?;
    if let Some(advice) = diagnosis.advice() {
        writeln!(out, "{advice}")?;
    }
    for lane in &diagnosis.explanations {
        writeln!(out, "\n{lane} reproduces your numbers.")?;
        for pitfall in lane.pitfalls() {
            let [symptom, cure] = pitfall.headings();
            writeln!(out, "  {symptom}: {}\n  {cure}: {}", pitfall.symptom(), pitfall.cure())?;
        }
    }
    if !also.is_empty() {
        writeln!(
            out,
            "\nThe same numbers also come from: {}.",
            also.iter().map(Lane::to_string).collect::<Vec<_>>().join(", ")
        )?;
    }
    if diagnosis.symptoms.is_empty() {
        writeln!(out, "No symptom was seen. {}", diagnosis.checked)?;
    }
    if !diagnosis.habits.is_empty() {
        writeln!(out, "What the game does: {}.", diagnosis.habits.join(", "))?;
    }
    diagnosis.notes.iter().try_for_each(|note| writeln!(out, "Note: {note}"))
}

fn as_json(diagnosis: &Diagnosis, also: &[Lane]) -> serde_json::Value {
    let lane = |lane: &Lane| json!({"method": lane.method.name(), "pitfalls": lane.pitfalls().map(Named::name).collect::<Vec<_>>()});
    json!({
        "symptoms": symptoms::as_json(&diagnosis.symptoms, None),
        "checked": diagnosis.checked,
        "habits": diagnosis.habits,
        "settings": diagnosis.convention.iter().flat_map(|convention| &convention.0)
            .map(|(setting, value)| format!("{}={}", setting.name(), setting.text(*value))).collect::<Vec<_>>(),
        "method": diagnosis.method.name(),
        "first_difference": diagnosis.difference.map(|difference| json!({
            "frame": diagnosis.own_frame(difference.frame),
            "variable": difference.quantity.name(),
            "yours": Decimal(difference.printed),
            "expected": difference.simulated.map(Decimal),
        })),
        "reproduced_by": accounts(diagnosis).iter().chain(also).map(lane).collect::<Vec<_>>(),
        "notes": diagnosis.notes,
    })
}
