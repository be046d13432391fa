//! The command line. Everything is checked before the first byte of output is written.

mod args;
mod check;
mod diagnose;
mod export;
mod jump;
mod list;
mod map;
mod mark;
mod progress;
mod record;
mod recorded;
mod run;

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use crate::base::text::nearest;
use crate::base::{Problem, SceneError};
use crate::scene::levels::LevelOptions;
use crate::scene::presets;
use crate::workspace::open::{self, Opened};
use args::{Cli, CliCommand};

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
    let out = &mut BufWriter::new(io::stdout());
    match (cli.command, cli.scene) {
        (Some(CliCommand::Presets { format }), _) => list::run(format, out)?,
        (Some(CliCommand::Run(args)), _) => run::run(&args, out)?,
        (Some(CliCommand::Check { scene, level, format }), _) => {
            check::run(open::open(&scene, &level.options())?, format, out)?;
        }
        (Some(CliCommand::Export(args)), _) => export::run(&args, out)?,
        (Some(CliCommand::Jump(args)), _) => jump::run(&args, out)?,
        (Some(CliCommand::Map(args)), _) => map::run(&args, out)?,
        (Some(CliCommand::Record(args)), _) => record::run(args, open_window, out)?,
        (Some(CliCommand::Recorder(args)), _) => record::write_recorder(&args, out)?,
        (Some(CliCommand::Diagnose(args)), _) => diagnose::run(&args, out)?,
        (Some(CliCommand::Mark(args)), _) => mark::run(&args, out)?,
        (None, Some(name)) => open_window(open::open(&name, &cli.level.options())?).map_err(Failure::Window)?,
        (None, None) if cli.level.options() != LevelOptions::default() => {
            let problem = Problem::new("no level is named", "Name its file, as in `framestep level1.csv --tile 40`.");
            return Err(problem.within("--tile, --grid, --solid, --layer, --player or --solids").into());
        }
        (None, None) => open_window(presets::opening().scene().into()).map_err(Failure::Window)?,
    }
    Ok(out.flush()?)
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
