//! The pygame programs.

use std::fs;
use std::process::Command;

use super::cases::{self, Case};
use super::{beside_this_file, framestep, output};

fn python() -> Command {
    let mut command = Command::new("python3");
    command.env("SDL_VIDEODRIVER", "dummy").env("SDL_AUDIODRIVER", "dummy").env("PYTHONDONTWRITEBYTECODE", "1");
    command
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
