//! `framestep record` and `framestep recorder`.

use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use clap::{Args, ValueEnum};
use signal_hook::consts::SIGINT;

use super::{Failure, diagnose};
use crate::base::disk::write_keeping;
use crate::base::{Problem, SceneError};
use crate::my_game::recording::{
    Launch, PROCESSING_CALL, PROCESSING_TAB, PROCESSING_TAB_NAME, PYGAME_RECORDER, PYGAME_RECORDER_NAME, RecordedGame,
};
use crate::scene::levels::LevelOptions;
use crate::workspace::open::{self, Opened};

#[derive(Args)]
pub struct RecordArgs {
    /// The Python file that starts your game
    #[arg(value_name = "GAME.py")]
    game: PathBuf,
    /// Write the recording here and open no window [default: beside the game, under a new name]
    #[arg(long, value_name = "FILE")]
    to: Option<PathBuf>,
    /// The Python that runs your game [default: the game's .venv, python3 or python]
    #[arg(long, value_name = "PATH")]
    python: Option<PathBuf>,
    /// Give the game this recording's keys and clock, and show the two side by side
    #[arg(long, value_name = "OLD.framestep")]
    replay: Option<PathBuf>,
    /// The box to follow, by a word of its variable's or class's name [default: a guess]
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// A list or group of solids; repeat for several [default: a guess]
    #[arg(long, value_name = "NAME")]
    solids: Vec<String>,
    /// What your game takes on its own command line
    #[arg(last = true, value_name = "ARGUMENTS")]
    arguments: Vec<OsString>,
}

#[derive(Args)]
pub struct RecorderArgs {
    #[arg(value_enum, ignore_case = true)]
    library: GameLibrary,
    /// The file to write, or the folder to put it in
    #[arg(long, value_name = "PATH", default_value = ".")]
    to: PathBuf,
}

#[derive(Clone, Copy, ValueEnum)]
enum GameLibrary {
    Pygame,
    Processing,
}

pub(super) fn run(
    RecordArgs { game, to, python, replay, player, solids, arguments }: RecordArgs,
    open_window: impl FnOnce(Opened) -> Result<(), String>,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let opens_window = to.is_none();
    let replay = replay.map(|old| to_replay(&old, player.clone())).transpose()?;
    let launch = Launch { game, to, python, replay, player, solids, arguments, ..Launch::default() };
    // Ctrl-C reaches the game too, and while that runs it is meant for the game alone.
    let game_is_over = Arc::new(AtomicBool::new(false));
    signal_hook::flag::register_conditional_default(SIGINT, game_is_over.clone())?;
    let path = launch.start()?.finish()?;
    game_is_over.store(true, Ordering::SeqCst);

    let opened = open::open_recorded(&path, launch.replay.as_deref())?;
    let printed = writeln!(out, "Wrote {}", path.display())
        .and_then(|()| opened.game.iter().try_for_each(|game| diagnose::write_recorded(game, out)))
        .and_then(|()| out.flush());
    if opens_window {
        open_window(opened).map_err(|reason| Failure::RecordingWindow(reason, path))?;
    }
    Ok(printed?)
}

fn to_replay(old: &Path, player: Option<String>) -> Result<Arc<RecordedGame>, SceneError> {
    let game = open::open(old, &LevelOptions { player, ..LevelOptions::default() })?.game;
    game.filter(|game| game.recording.has_inputs).ok_or_else(|| {
        let remedy = "Record the game once without `--replay`, and name that recording.";
        Problem::new("this file does not hold a game's keys and clock", remedy).within(&old.to_string_lossy())
    })
}

pub(super) fn write_recorder(args: &RecorderArgs, out: &mut impl Write) -> Result<(), Failure> {
    let (name, text, next) = match args.library {
        GameLibrary::Pygame => {
            (PYGAME_RECORDER_NAME, PYGAME_RECORDER.as_str(), "Put it beside your game, and run it.".to_owned())
        }
        GameLibrary::Processing => (
            PROCESSING_TAB_NAME,
            PROCESSING_TAB,
            format!("Put it in your sketch's folder, and end draw() with {PROCESSING_CALL}"),
        ),
    };
    let path = if args.to.is_dir() { args.to.join(name) } else { args.to.clone() };
    let backup = write_keeping(&path, text.as_bytes(), |_| false, |path, bytes| std::fs::write(path, bytes))?;
    writeln!(out, "Wrote {}.{backup}\n{next}", path.display())?;
    Ok(())
}
