//! `framestep record` on the pygame games in tests/inputs, with a real Python.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::{Map, Value, json};
use tempfile::TempDir;

use super::{framestep, output};

fn input(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/inputs/games").join(name)
}

pub fn report(command: &str, recording: &Path) -> Value {
    serde_json::from_str(&output(framestep().arg(command).arg(recording).args(["--format", "json"]))).unwrap()
}

/// With no screen, so that no window can open.
fn record(game: &Path) -> Command {
    let mut command = framestep();
    command.arg("record").arg(game).env("SDL_VIDEODRIVER", "dummy").env("SDL_AUDIODRIVER", "dummy");
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
    command
}

/// The game with the thin floor, in a folder of its own.
struct ChangedGame {
    folder: TempDir,
    path: PathBuf,
    recording: PathBuf,
}

impl ChangedGame {
    /// `last_line` ends each of its frames, in place of the wait for the clock.
    fn new(last_line: &str) -> ChangedGame {
        let folder = tempfile::tempdir().unwrap();
        let (path, recording) = (folder.path().join("mon jeu é.py"), folder.path().join("run.framestep"));
        let source = fs::read_to_string(input("bug_thin_floor.py")).unwrap();
        fs::write(&path, source.replace("clock.tick(60)", last_line)).unwrap();
        ChangedGame { folder, path, recording }
    }

    fn record(&self) -> Command {
        let mut command = record(&self.path);
        command.arg("--to").arg(&self.recording);
        command
    }
}

fn refusal(command: &mut Command) -> String {
    let done = command.output().unwrap();
    assert_eq!(done.status.code(), Some(1));
    String::from_utf8(done.stderr).unwrap()
}

#[test]
#[ignore = "needs Python with pygame-ce"]
fn each_game_gives_its_expected_solids_place_and_symptom() {
    let expected: Map<String, Value> =
        serde_json::from_str(&fs::read_to_string(input("expected.json")).unwrap()).unwrap();
    assert!(!expected.is_empty());
    for (name, want) in expected {
        let folder = tempfile::tempdir().unwrap();
        let recording = folder.path().join("run.framestep");
        output(record(&input(&name)).arg("--to").arg(&recording));
        let (trace, diagnosis) = (report("run", &recording), report("diagnose", &recording));
        let last = &trace["lanes"][0]["frames"].as_array().unwrap().last().unwrap()["sprites"][0];
        let symptom = &diagnosis["symptoms"][0];
        let mut found = json!({
            "platforms": report("check", &recording)["platforms"],
            "last_center": [last["center_x"].as_f64(), last["center_y"].as_f64()],
            "symptom": symptom["kind"],
        });
        if !symptom.is_null() {
            (found["frame"], found["line"]) = (symptom["frame"].clone(), symptom["line"].clone());
        }
        assert_eq!(found, want, "{name}");
    }
}

#[test]
#[ignore = "needs Python with pygame-ce"]
fn a_crash_keeps_its_traceback_and_the_frames_before_it() {
    let game = ChangedGame::new("1 / (frame - 100)");
    let done = game.record().output().unwrap();
    let (printed, traceback) = (String::from_utf8(done.stdout).unwrap(), String::from_utf8(done.stderr).unwrap());
    assert!(done.status.success() && traceback.contains("line 53"), "{traceback}");
    assert!(printed.contains("line 43: pebble.y += plunge"), "{printed}");
    assert!(printed.contains("crashed at mon jeu é.py line 53: ZeroDivisionError"), "{printed}");
}

#[cfg(unix)]
#[test]
#[ignore = "needs Python with pygame-ce"]
fn ctrl_c_ends_the_game_and_not_framestep() {
    use std::os::unix::process::CommandExt;

    // A terminal signals the whole process group, which here holds only Framestep and the game.
    let game = ChangedGame::new("frame == 100 and __import__('os').killpg(0, 2)");
    assert!(output(game.record().process_group(0)).contains("line 43"));
    assert_eq!(report("check", &game.recording)["frames"], 100);
}

#[test]
#[ignore = "needs Python with pygame-ce"]
fn the_names_and_the_games_own_arguments_are_passed_on() {
    let game = ChangedGame::new("frame or print(__import__('sys').argv[1:])");
    let printed = output(game.record().args(["--player", "pebble", "--solids", "boards", "--", "--level", "2"]));
    assert!(printed.contains("['--level', '2']") && printed.contains("`pebble`, with 3 solids"), "{printed}");
}

#[test]
#[ignore = "needs Python with pygame-ce"]
fn with_no_window_each_recording_is_still_kept_under_a_new_name() {
    let game = ChangedGame::new("pass");
    for name in ["mon jeu é.framestep", "mon jeu é-2.framestep"] {
        let message = refusal(&mut record(&game.path));
        assert!(message.contains("The recording is kept") && message.contains(name), "{message}");
        assert_eq!(report("check", &game.folder.path().join(name))["platforms"], 3);
    }
    assert_eq!(fs::read_dir(game.folder.path()).unwrap().count(), 3);
}

#[test]
#[ignore = "needs Python with pygame-ce"]
fn a_game_with_no_frames_no_player_or_no_solids_says_which() {
    let game = ChangedGame::new("");
    let looping = |body: &str| {
        fs::write(&game.recording, "").unwrap();
        let start = "import pygame\npygame.display.set_mode((99, 99))\nthing = pygame.Rect(0, 0, 9, 9)\n";
        fs::write(&game.path, format!("{start}for _ in range(60):\n    {body}\n")).unwrap();
    };
    looping("pass");
    assert!(refusal(&mut game.record()).contains("ended before it showed a frame"));
    looping("pygame.display.flip()");
    assert!(refusal(&mut game.record()).contains("no player was found"));
    looping("pygame.display.flip()");
    let message = refusal(game.record().args(["--player", "hero"]));
    assert!(message.contains("nothing called `hero` had a box") && !message.contains("--player"), "{message}");
    looping("thing.x += 1; pygame.display.flip()");
    let printed = output(game.record().args(["--player", "thing"]));
    assert!(printed.contains("`thing`, with 0 solids"), "{printed}");
}

#[test]
#[ignore = "needs Python with pygame-ce"]
fn a_game_with_a_typo_leaves_the_last_recording() {
    let game = ChangedGame::new("pass");
    output(&mut game.record());
    let good = fs::read(&game.recording).unwrap();
    fs::write(&game.path, "import pygame\npygame.innit()\n").unwrap();
    assert!(refusal(&mut game.record()).contains("run.framestep is left as it was"));
    assert_eq!(fs::read(&game.recording).unwrap(), good);
}

#[cfg(unix)]
#[test]
#[ignore = "needs Python with venv"]
fn a_python_without_pygame_is_told_how_to_get_it() {
    let game = ChangedGame::new("pass");
    let bare = game.folder.path().join("bare");
    output(Command::new("python3").args(["-m", "venv", "--without-pip"]).arg(&bare));
    let message = refusal(game.record().env("PATH", bare.join("bin")));
    assert!(message.contains("`python3 -m pip install pygame-ce`"), "{message}");
    assert!(!game.recording.exists());
}
