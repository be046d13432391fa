//! The command line. Everything is checked before the first byte of output is written.

mod args;
mod diagnose;
mod export;
mod jump;
mod map;
mod progress;
mod record;
mod recorded;
mod symptoms;
mod trace;

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use serde_json::json;

use crate::base::text::{Named, count, nearest, one_line, thousands};
use crate::base::{Problem, SceneError};
use crate::cli::trace::{Decimal, TraceFormat, write_trace};
use crate::lesson;
use crate::lesson::quiz::check_lesson;
use crate::physics::{Limit, World};
use crate::run::{Ending, Simulation, trace_hash};
use crate::scene::levels::LevelOptions;
use crate::scene::{Lane, Legend, LegendEntry, Method, Scene, Solidity, presets};
use crate::workspace::open::{self, Opened};
use args::{Cli, CliCommand, PitfallArgs, Report, RunArgs};

#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    Input(#[from] SceneError),
    #[error("the output cannot be written: {0}")]
    Output(#[from] io::Error),
    #[error("{0}\nWithout a window, `framestep run SCENE` prints every frame: try `framestep run thin-wall`.")]
    Window(String),
    #[error("{}\nThe recording is kept. Open {} on the Framestep site, or with `framestep diagnose`.", .0, .1.display())]
    RecordingWindow(String, PathBuf),
}

/// `open_window` shows a scene until it is closed, or says why it cannot.
pub fn main(open_window: impl FnOnce(Opened) -> Result<(), String>) -> ExitCode {
    match refuse_mistyped_command().and_then(|()| perform(Cli::parse(), open_window)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(failure) => {
            complain(&format!("error: {failure}"));
            ExitCode::FAILURE
        }
    }
}

/// `eprintln!` would panic if standard error is a closed pipe.
fn complain(message: &str) {
    let _ = writeln!(io::stderr(), "{message}");
}

fn perform(cli: Cli, open_window: impl FnOnce(Opened) -> Result<(), String>) -> Result<(), Failure> {
    let out = BufWriter::new(io::stdout());
    match (cli.command, cli.scene) {
        (Some(CliCommand::Presets { format }), _) => list_presets(format, out),
        (Some(CliCommand::Run(args)), _) => run(&args, out),
        (Some(CliCommand::Check { scene, level, format }), _) => {
            check(open::open(&scene, &level.options())?, format, out)
        }
        (Some(CliCommand::Export(args)), _) => export::run(&args, out),
        (Some(CliCommand::Jump(args)), _) => jump::run(&args, out),
        (Some(CliCommand::Map(args)), _) => map::run(&args, out),
        (Some(CliCommand::Record(args)), _) => record::run(args, open_window, out),
        (Some(CliCommand::Recorder(args)), _) => record::write_recorder(&args, out),
        (Some(CliCommand::Diagnose(args)), _) => diagnose::run(&args, out),
        (None, Some(name)) => open_window(open::open(&name, &cli.level.options())?).map_err(Failure::Window),
        (None, None) if cli.level.options() != LevelOptions::default() => {
            let problem = Problem::new("no level is named", "Name its file, as in `framestep level1.csv --tile 40`.");
            Err(problem.within("--tile, --grid, --solid, --layer, --player or --solids").into())
        }
        (None, None) => open_window(presets::opening().scene().into()).map_err(Failure::Window),
    }
}

/// clap would take `rnu` for the name of a scene, and blame the word after it.
fn refuse_mistyped_command() -> Result<(), Failure> {
    let first = std::env::args_os().nth(1).unwrap_or_default();
    let word = first.to_string_lossy();
    if !word.chars().all(char::is_alphabetic) || Path::new(&first).exists() || presets::find(&word).is_some() {
        return Ok(());
    }
    let cli = Cli::command();
    let commands = || cli.get_subcommands().map(clap::Command::get_name);
    let Some(meant) = nearest(&word, commands().chain(presets::all().map(|preset| preset.name))) else {
        return Ok(());
    };
    if meant == word || commands().all(|command| command != meant) {
        return Ok(());
    }
    Err(Problem::new("there is no such command", format!("Did you mean `framestep {meant}`?")).within(&word).into())
}

fn list_presets(format: Report, mut out: impl Write) -> Result<(), Failure> {
    let mut listed = Vec::new();
    for group in presets::GROUPS {
        if format == Report::Table {
            writeln!(out, "{}", group.title)?;
        }
        for preset in group.presets {
            let Scene { title, about, .. } = preset.scene();
            match format {
                Report::Table => writeln!(out, "  {:<22}{title}", preset.name)?,
                Report::Json => {
                    let hash = trace_hash(preset.scene());
                    listed.push(json!({"name": preset.name, "title": title, "group": group.title, "about": about, "trace_hash": hash}))
                }
            }
        }
    }
    if format == Report::Json {
        writeln!(out, "{:#}", json!(listed))?;
    } else {
        writeln!(out, "Lessons")?;
        for (name, lesson) in lesson::BUILT_IN.iter().filter_map(|(name, _)| Some((name, lesson::built_in(name)?))) {
            writeln!(out, "  {name:<22}{}", lesson.title)?;
        }
    }
    Ok(out.flush()?)
}

/// The values given for a repeatable flag.
fn choices<T: Named>(flag: &str, names: &[String]) -> Result<Vec<T>, SceneError> {
    names
        .iter()
        .map(|name| Problem::choose(flag, name).map_err(|problem| problem.within(&format!("--{flag}"))))
        .collect()
}

/// The four main methods unless some are named, each with every pitfall.
fn lanes(methods: &[String], pitfalls: &PitfallArgs) -> Result<Vec<Lane>, SceneError> {
    let methods = if methods.is_empty() { Method::MAIN.to_vec() } else { choices("method", methods)? };
    let pitfalls = choices("pitfall", &pitfalls.names)?;
    Ok(methods.into_iter().map(|method| Lane::new(method).with(pitfalls.clone())).collect())
}

fn run(args: &RunArgs, out: impl Write) -> Result<(), Failure> {
    let format: TraceFormat = Problem::choose("format", &args.format).map_err(|problem| problem.within("--format"))?;
    let mut lanes = lanes(&args.methods, &args.pitfalls)?;

    let opened = args.scene.open()?;
    let (game, mut scene) = (opened.game.clone(), opened.into_scene());
    if let Some(game) = &game {
        lanes = lanes.into_iter().map(|lane| game.lane(lane)).collect();
        recorded::complain_of_gaps(game);
    }
    if let Some(frames) = &args.frames {
        scene.assign(&format!("frames={frames}")).map_err(|problem| problem.within("--frames"))?;
    }
    let world = World::new(scene);
    for &lane in &lanes {
        refuse_unrunnable(&world, lane).map_err(|problem| problem.within(&args.scene.name.to_string_lossy()))?;
    }
    for (lane, ending) in write_trace(&world, game.as_ref(), &lanes, format, out)? {
        complain(&format!("{}: {ending}", lane.method.name()));
    }
    Ok(())
}

/// A lane too large for even its first frame has not crossed a limit part-way: it is past it.
fn refuse_unrunnable(world: &World, lane: Lane) -> Result<(), Problem> {
    let mut simulation = Simulation::new(world, lane);
    simulation.advance(world);
    match simulation.ending().filter(|ending| !matches!(ending.limit, Limit::Coordinate { .. })).map(Ending::problem) {
        Some(Problem { what, remedy }) => {
            Err(Problem::new(format!("`{}` cannot run: {what}", lane.method.name()), remedy))
        }
        None => Ok(()),
    }
}

fn check(opened: Opened, format: Report, mut out: impl Write) -> Result<(), Failure> {
    if let Some(lesson) = &opened.lesson {
        check_lesson(lesson)?;
        let (steps, minutes) = (lesson.steps.len(), lesson.minutes());
        match format {
            Report::Json => writeln!(out, "{:#}", json!({"title": lesson.title, "steps": steps, "minutes": minutes}))?,
            Report::Table => {
                writeln!(out, "OK: {}\n{}, {}", lesson.title, count(steps, "step"), count(minutes as usize, "minute"))?
            }
        }
        return Ok(out.flush()?);
    }
    let notes = opened.level.as_ref().map(|level| level.notes.clone()).unwrap_or_default();
    let grid = opened.level.as_ref().and_then(|level| level.grid()).map(str::to_owned);
    let grids = opened.level.as_ref().map(|level| level.grids().to_vec()).unwrap_or_default();
    let (game, scene) = (opened.game.clone(), opened.into_scene());
    let area = Decimal(scene.solid_area());
    match format {
        Report::Json => {
            let mut summary = json!({
                "title": scene.title,
                "frames": scene.settings.frames,
                "sprites": scene.sprites.len(),
                "platforms": scene.platforms.len(),
                "solid_area": area,
            });
            if let Some(legend) = &scene.legend {
                let entry = |LegendEntry { name, count, kind }: &LegendEntry| json!({"name": name, "count": count, "solid": kind.makes_platforms(), "one_way": *kind == Solidity::OneWay});
                summary["legend"] = legend.entries().iter().map(entry).collect();
                summary["grid"] = json!(grid);
                summary["grids"] = json!(grids);
                summary["notes"] = json!(notes);
            }
            if let Some(game) = &game {
                recorded::add_summary(game, &mut summary);
            }
            writeln!(out, "{summary:#}")?;
        }
        Report::Table => {
            writeln!(out, "OK: {}", one_line(&scene.title, 200))?;
            writeln!(
                out,
                "{}, {}, {}, {area} square px of solid area",
                count(scene.settings.frames as usize, "frame"),
                count(scene.sprites.len(), "sprite"),
                count(scene.platforms.len(), "platform")
            )?;
            if let Some(legend) = &scene.legend {
                describe_level(legend, &notes, &mut out)?;
            }
            if let Some(game) = &game {
                recorded::write_summary(game, &mut out)?;
            }
            if grids.len() > 1 {
                writeln!(out, "Choose with --grid: {}", grids.join(", "))?;
            }
            if !scene.keys.is_empty() && !scene.sprites.iter().any(|sprite| sprite.player) {
                writeln!(out, "Note: the keys steer nothing, because no sprite has player = true.")?;
            }
            let mut events = scene.keys.iter().map(|press| press.frame).chain(scene.lags.iter().map(|lag| lag.frame));
            if let Some(frame) = events.find(|frame| *frame > scene.settings.frames) {
                writeln!(out, "Note: the key or lag on frame {frame} comes after the last frame.")?;
            }
        }
    }
    Ok(out.flush()?)
}

fn describe_level(legend: &Legend, notes: &[String], mut out: impl Write) -> io::Result<()> {
    for entry in legend.entries() {
        let kind = entry.kind.words();
        writeln!(out, "  {kind:<9} {:>7} × {}", thousands(entry.count as u64), entry.name)?;
    }
    notes.iter().try_for_each(|note| writeln!(out, "Note: {note}"))
}
