//! Runs exported programs with a real Python and JDK, and holds their traces to Framestep's.
//!
//! These need `python3` with pygame-ce, ruff and mypy, and a JDK, on the PATH, so they run only
//! when asked: `cargo test --test programs -- --ignored`.
#![cfg(feature = "cli")]

mod cases;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use cases::Case;
use serde_json::Value;

#[track_caller]
fn output(command: &mut Command) -> String {
    let done = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let printed = String::from_utf8_lossy(&done.stdout).into_owned();
    assert!(done.status.success(), "{command:?}:\n{printed}{}", String::from_utf8_lossy(&done.stderr));
    printed
}

fn framestep() -> Command {
    Command::new(env!("CARGO_BIN_EXE_framestep"))
}

fn python() -> Command {
    let mut command = Command::new("python3");
    command.env("SDL_VIDEODRIVER", "dummy").env("SDL_AUDIODRIVER", "dummy").env("PYTHONDONTWRITEBYTECODE", "1");
    command
}

fn beside_this_file(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/programs").join(name)
}

impl Case {
    fn export(&self, path: PathBuf) -> PathBuf {
        output(framestep().arg("export").args(&self.arguments).arg("--to").arg(&path));
        path
    }

    fn check(&self, trace: &str) {
        let run: Value =
            serde_json::from_str(&output(framestep().arg("run").args(&self.arguments).args(["--format", "json"])))
                .unwrap();
        let frames = run["lanes"][0]["frames"].as_array().unwrap();
        assert_eq!(trace.lines().count(), frames.len(), "{self:?}");
        for (line, frame) in trace.lines().zip(frames) {
            let sprite = &frame["sprites"][0];
            let wanted =
                [&frame["frame"], &sprite["center_x"], &sprite["center_y"], &sprite["change_x"], &sprite["change_y"]];
            let printed: Vec<f64> = line.split(',').map(|number| number.parse().unwrap()).collect();
            let agrees = printed.len() == 5
                && printed.iter().zip(wanted).all(|(got, want)| (got - want.as_f64().unwrap()).abs() <= 1e-6);
            assert!(agrees, "printed {line}, not {wanted:?}, for {self:?}");
        }
    }
}

#[test]
#[ignore = "needs Python with pygame-ce, ruff and mypy"]
fn python_programs_match_and_pass_ruff_and_mypy() {
    let folder = tempfile::tempdir().unwrap();
    for (index, case) in cases::all(folder.path()).iter().enumerate() {
        let program = case.export(folder.path().join(format!("game{index}.py")));
        case.check(&output(python().arg("-S").arg(program).arg("--trace")));
    }
    output(
        python().args(["-m", "ruff", "check", "--no-cache", "--select", "E4,E7,E9,F,W,B", "."]).current_dir(&folder),
    );
    // Most programs differ only in their numbers, so a spread of them is enough for the slow check.
    let sample =
        (0..).step_by(7).map(|index| format!("game{index}.py")).take_while(|name| folder.path().join(name).exists());
    output(python().args(["-m", "mypy", "--strict"]).args(sample).current_dir(&folder));
}

#[test]
#[ignore = "needs a JDK"]
fn java_programs_match_and_compile_without_warnings() {
    let folder = tempfile::tempdir().unwrap();
    let cases = cases::all(folder.path());
    // A package each and one driver, since starting a compiler for every program would take minutes.
    let mut sources = Vec::new();
    let mut calls = String::new();
    for (index, case) in cases.iter().enumerate() {
        let package = folder.path().join(format!("p{index}"));
        fs::create_dir(&package).unwrap();
        let program = case.export(package.join("Game.java"));
        if index % 100 == 0 || index + 1 == cases.len() {
            case.check(&output(Command::new("java").arg(&program).arg("--trace")));
        }
        let text = fs::read_to_string(&program).unwrap().replace("\nclass Game", "\npublic class Game");
        fs::write(&program, format!("package p{index};\n{text}")).unwrap();
        sources.push(program);
        calls += &format!("p{index}.Game.main(args); System.out.println();\n");
    }
    let driver = folder.path().join("All.java");
    fs::write(&driver, format!("class All {{ public static void main(String[] args) {{\n{calls}}} }}")).unwrap();
    output(
        Command::new("javac")
            .args(["-Xlint:all", "-Werror", "--release", "11", "-encoding", "ASCII"])
            .args(sources)
            .arg(driver),
    );
    let traces = output(Command::new("java").arg("-cp").arg(folder.path()).args(["All", "--trace"]));
    let traces: Vec<&str> = traces.trim_end().split("\n\n").collect();
    assert_eq!(traces.len(), cases.len());
    cases.iter().zip(traces).for_each(|(case, trace)| case.check(trace));
}

#[test]
#[ignore = "needs Python with pygame-ce"]
fn the_pygame_program_answers_to_the_keyboard() {
    let folder = tempfile::tempdir().unwrap();
    let program = Case::new("classroom-jump", "swept", &[]).export(folder.path().join("game.py"));
    // It starts at (32, 284). Left is held for three frames at 6, and jump is tapped on the third.
    assert_eq!(output(python().arg(beside_this_file("press_keys.py")).arg(program)).lines().last(), Some("14.0 270.6"));
}

/// A loop written as tutorials write it, with pygame's own Rect, sharing nothing with the export.
#[test]
#[ignore = "needs Python with pygame-ce"]
fn the_mistakes_of_a_separately_written_pygame_loop_are_diagnosed() {
    let folder = tempfile::tempdir().unwrap();
    let printout = folder.path().join("printed.txt");
    let diagnose = |bug: &str| {
        fs::write(&printout, output(python().arg(beside_this_file("student_game.py")).arg(bug))).unwrap();
        output(
            framestep()
                .arg("diagnose")
                .arg(beside_this_file("student_game.toml"))
                .arg(&printout)
                .args(["--method", "discrete"]),
        )
    };
    assert!(diagnose("none").starts_with("No difference"));
    for bug in [
        "move-before-gravity",
        "jump-anywhere",
        "keep-change-y",
        "sticky-ceiling",
        "sticky-wall",
        "both-axes-at-once",
        "int-rect-truncate",
    ] {
        let report = diagnose(bug);
        assert!(report.contains(&format!("discrete + {bug} reproduces")), "{bug}: {report}");
    }
    assert!(diagnose("double-gravity").contains("None of the pitfalls"));
}
