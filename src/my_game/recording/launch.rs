//! Runs a student's game under the built-in recorder, for the command and the window alike.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::Arc;

use tempfile::TempDir;

use super::{PYGAME_RECORDER, PYGAME_RECORDER_NAME, RecordedGame, is_recording};
use crate::base::{Problem, SceneError};
use crate::scene::read_text;

const EXTENSION: &str = "framestep";
/// `py` is Windows's launcher.
const PYTHONS: [&str; 3] = ["python3", "python", "py"];
/// Where a virtual environment keeps its Python.
const VENV_PYTHON: &str = if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" };
/// The probe exits as the recorder would. It must be valid Python 2 as well, and import none of the game's files.
const PROBE: &str = "import sys; sys.version_info < (3, 8) and sys.exit(4); sys.path = [p for p in sys.path if p]; \
    import importlib.util; sys.exit(0 if importlib.util.find_spec('pygame') else 3)";
const NO_PYGAME: i32 = 3;
const TOO_OLD: i32 = 4;

/// What to record, and how.
#[derive(Clone, Debug, Default)]
pub struct Launch {
    /// The game's main file.
    pub game: PathBuf,
    /// The recording's path. The default is the first free name beside the game.
    pub to: Option<PathBuf>,
    /// The Python to run. The default is the first that has pygame, of the game's virtual environments and those on the
    /// PATH.
    pub python: Option<PathBuf>,
    pub player: Option<String>,
    pub solids: Vec<String>,
    /// A recording whose keys and clock the game is given in place of the real ones.
    pub replay: Option<Arc<RecordedGame>>,
    /// The game's own arguments.
    pub arguments: Vec<OsString>,
    /// The game runs from its own folder, as an editor would, and not from the current one.
    pub in_own_folder: bool,
    /// This program has let go of its console, so the game cannot inherit its streams.
    pub has_no_console: bool,
}

/// A game that is being recorded. It shares this program's terminal, if there is one.
pub struct GameProcess {
    child: Child,
    game: PathBuf,
    to: PathBuf,
    /// The text of the recording that is being replaced.
    replaced: Option<String>,
    /// This folder holds the recorder while it runs.
    _folder: TempDir,
}

impl Launch {
    pub fn start(&self) -> Result<GameProcess, SceneError> {
        let blame = |problem: Problem| problem.within(&self.game.to_string_lossy());
        check_game(&self.game).map_err(blame)?;
        let to = self.to.clone().unwrap_or_else(|| free_name(&self.game));
        let replaced = check_destination(&to).map_err(|problem| problem.within(&to.to_string_lossy()))?;
        let python = self.find_python().map_err(blame)?;
        let (child, folder) = self.spawn(&python, &to).map_err(|error| {
            let remedy = "Check that the temporary folder may be written to.";
            blame(Problem::new(format!("the recorder cannot be started: {error}"), remedy))
        })?;
        Ok(GameProcess { child, game: self.game.clone(), to, replaced, _folder: folder })
    }

    fn spawn(&self, python: &Path, to: &Path) -> std::io::Result<(Child, TempDir)> {
        let folder = tempfile::tempdir()?;
        let recorder = folder.path().join(PYGAME_RECORDER_NAME);
        std::fs::write(&recorder, &*PYGAME_RECORDER)?;
        let game = std::path::absolute(&self.game)?;
        let mut command = Command::new(python);
        command.arg(recorder).arg(&game).arg("--to").arg(std::path::absolute(to)?);
        command.args(self.player.iter().map(|name| format!("--player={name}")));
        command.args(self.solids.iter().map(|name| format!("--solids={name}")));
        if let Some(before) = &self.replay {
            // The recording may have come from a link, or be about to be replaced.
            let copy = folder.path().join("before").with_extension(EXTENSION);
            std::fs::write(&copy, &before.recording.text)?;
            command.arg("--replay").arg(copy);
        }
        if !self.arguments.is_empty() {
            command.arg("--").args(&self.arguments);
        }
        if let Some(own) = game.parent().filter(|_| self.in_own_folder) {
            command.current_dir(own);
        }
        if self.has_no_console {
            command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        }
        Ok((command.spawn()?, folder))
    }

    fn find_python(&self) -> Result<PathBuf, Problem> {
        // A path must still lead to the same program from the game's folder.
        let anchored = |path: &Path| path.components().nth(1).and_then(|_| std::path::absolute(path).ok());
        let candidates = match &self.python {
            Some(path) => vec![anchored(path).unwrap_or_else(|| path.clone())],
            None => venv_pythons(&self.game).into_iter().chain(PYTHONS.map(PathBuf::from)).collect(),
        };
        let mut unfit: Vec<(i32, PathBuf)> = Vec::new();
        for python in candidates {
            let probe = Command::new(&python).args(["-c", PROBE]).stdin(Stdio::null()).output();
            match probe.ok().and_then(|done| done.status.code()) {
                Some(0) => return Ok(python),
                Some(code @ (NO_PYGAME | TOO_OLD)) => unfit.push((code, python)),
                _ => {}
            }
        }
        Err(self.no_python(unfit.iter().min_by_key(|(code, _)| *code)))
    }

    /// `nearest` is the Python that came nearest, with its probe's exit code.
    fn no_python(&self, nearest: Option<&(i32, PathBuf)>) -> Problem {
        let how = if self.in_own_folder { "below" } else { "with `--python`" };
        let another = format!("name the Python that runs your game {how}");
        match (nearest, &self.python) {
            (Some((NO_PYGAME, python)), _) => Problem::new(
                format!("pygame is not installed for `{}`", python.display()),
                format!("Install it with `{} -m pip install pygame-ce`, or {another}.", python.display()),
            ),
            (Some((_, python)), _) => Problem::new(
                format!("`{}` is older than Python 3.8", python.display()),
                format!("Install a newer one from python.org, or {another}."),
            ),
            (None, Some(python)) => Problem::new(
                format!("`{}` cannot be run as Python", python.display()),
                "Check the path. `import sys; print(sys.executable)` prints the right one in your editor.",
            ),
            (None, None) => Problem::new(
                "no Python was found: neither `python3` nor `python` is on the PATH",
                format!("Install it from python.org, or {another}."),
            ),
        }
    }
}

impl GameProcess {
    pub fn has_ended(&mut self) -> bool {
        !matches!(self.child.try_wait(), Ok(None))
    }

    /// Ends the game. What was recorded until now is kept.
    pub fn stop(&mut self) {
        // It can fail only for a game that has ended already.
        let _ = self.child.kill();
    }

    /// Waits for the game to end, however it does, and returns the path of its recording.
    pub fn finish(mut self) -> Result<PathBuf, SceneError> {
        let status = self.child.wait();
        let is_new = || self.to.is_file() && read_text(&self.to).ok() != self.replaced;
        if status.as_ref().is_ok_and(|status| status.success()) && self.to.is_file() || is_new() {
            return Ok(self.to);
        }
        let how = status.map_or_else(|error| error.to_string(), |status| status.to_string());
        let remedy = "Check that the game runs without Framestep, and that the recording's folder may be written to.";
        Err(Problem::new(format!("Python ended ({how}) and wrote no recording"), remedy)
            .within(&self.game.to_string_lossy()))
    }
}

fn check_game(game: &Path) -> Result<(), Problem> {
    let extension = game.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let main_file = "Name the Python file that starts your game, such as main.py.";
    let (what, remedy) = match extension.as_str() {
        _ if game.is_dir() => ("this is a folder, not a file", main_file),
        _ if !game.exists() => ("there is no such file", main_file),
        "pde" => (
            "a Processing sketch is recorded by a tab of its own",
            "Put the tab in the sketch's folder with `framestep recorder processing --to FOLDER`, and read its first lines.",
        ),
        EXTENSION => ("this is a recording already", "Open it, as in `framestep game.framestep`."),
        "py" | "pyw" | "" => return Ok(()),
        _ => ("only a game in Python can be recorded this way", main_file),
    };
    Err(Problem::new(what, remedy))
}

/// The first free name: `game.framestep`, or else `game-2.framestep` and so on.
fn free_name(game: &Path) -> PathBuf {
    let mut path = game.with_extension(EXTENSION);
    let mut number = 1;
    while path.symlink_metadata().is_ok() {
        number += 1;
        let mut name = game.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}.{EXTENSION}"));
        path.set_file_name(name);
    }
    path
}

/// Only another recording may be replaced. Returns its text.
fn check_destination(to: &Path) -> Result<Option<String>, Problem> {
    if to.parent().is_some_and(|folder| folder != Path::new("") && !folder.is_dir()) {
        return Err(Problem::new("there is no such folder", "Make it first, or choose another."));
    }
    if !to.exists() {
        return Ok(None);
    }
    let old = to.is_file().then(|| read_text(to).ok()).flatten().filter(|old| old.is_empty() || is_recording(old));
    let remedy = "Choose another name, ending in .framestep.";
    old.map(Some).ok_or_else(|| Problem::new("something that is not a recording has this name already", remedy))
}

/// The Pythons of the virtual environments beside the game, and then of those beside its folder, as for `src/main.py`.
fn venv_pythons(game: &Path) -> Vec<PathBuf> {
    let game = std::path::absolute(game).unwrap_or_default();
    let in_folder = |folder: &Path| [".venv", "venv", "env", ".env"].map(|name| folder.join(name).join(VENV_PYTHON));
    game.ancestors().skip(1).take(2).flat_map(in_folder).filter(|python| python.is_file()).collect()
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::os::unix::fs::PermissionsExt;

    use super::*;

    #[test]
    fn the_games_own_venv_runs_it_and_with_no_console_inherits_no_stream() {
        let folder = tempfile::tempdir().unwrap();
        let (game, python) = (folder.path().join("game.py"), folder.path().join(".venv/bin/python"));
        std::fs::create_dir_all(python.parent().unwrap()).unwrap();
        std::fs::write(&game, "").unwrap();
        let script = "[ \"$1\" = -c ] && exit 0\nstreams=$(readlink /proc/$$/fd/[012])\necho \"$streams\" >\"$4\"";
        std::fs::write(&python, format!("#!/bin/sh\n{script}\n")).unwrap();
        std::fs::set_permissions(&python, std::fs::Permissions::from_mode(0o755)).unwrap();
        let written = Launch { game, has_no_console: true, ..Launch::default() }.start().unwrap().finish().unwrap();
        assert_eq!(std::fs::read_to_string(written).unwrap(), "/dev/null\n".repeat(3));
    }
}
