//! The pygame programs.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::cases::{self, Case};
use super::{beside_this_file, feel, framestep, output};

fn python() -> Command {
    let mut command = Command::new("python3");
    command.env("SDL_VIDEODRIVER", "dummy").env("SDL_AUDIODRIVER", "dummy").env("PYTHONDONTWRITEBYTECODE", "1");
    command
}

const METHODS: [&str; 4] = ["discrete", "substep", "segment", "swept"];

fn check_with_ruff_and_mypy(folder: &Path, programs: &[PathBuf]) {
    output(python().args(["-m", "ruff", "check", "--no-cache", "--select", "E4,E7,E9,F,W,B"]).args(programs));
    // Most programs differ only in their numbers, so a spread of them is enough for the slow check.
    output(python().args(["-m", "mypy", "--strict"]).args(programs.iter().step_by(7)).current_dir(folder));
}

#[test]
#[ignore = "needs Python with pygame-ce, ruff and mypy"]
fn python_programs_match_and_pass_ruff_and_mypy() {
    let folder = tempfile::tempdir().unwrap();
    check_programs(&cases::all(folder.path()));
}

#[test]
#[ignore = "needs Python with pygame-ce, ruff and mypy"]
fn python_programs_match_with_feel_settings() {
    let folder = tempfile::tempdir().unwrap();
    check_programs(&feel::cases(folder.path()));
}

fn check_programs(cases: &[Case]) {
    let folder = tempfile::tempdir().unwrap();
    let export = |(index, case): (usize, &Case)| case.export(folder.path().join(format!("game{index}.py")));
    let programs: Vec<PathBuf> = cases.iter().enumerate().map(export).collect();
    // One driver, since starting pygame for every program would take minutes.
    let traces = output(python().arg(beside_this_file("every_sprite.py")).args(&programs));
    let traces: Vec<&str> = traces.trim_end().split("\n\n").collect();
    assert_eq!(traces.len(), cases.len());
    cases.iter().zip(traces).for_each(|(case, rows)| case.check_sprites(rows, 1e-6));
    for (case, program) in cases.iter().zip(&programs).step_by(100) {
        case.check(&output(python().arg(program).arg("--trace")));
    }
    check_with_ruff_and_mypy(folder.path(), &programs);
}

#[test]
#[ignore = "needs Python with pygame-ce"]
fn a_trace_opens_no_window_and_prints_only_its_numbers() {
    let folder = tempfile::tempdir().unwrap();
    let program = Case::new("classroom-jump", "discrete", &[]).export(folder.path().join("game.py"));
    let trace = output(python().env("SDL_VIDEODRIVER", "none").arg(program).arg("--trace"));
    assert!(trace.starts_with("0,32.0,284.0,0.0,0.0\n1,38.0,270.6,6.0,-13.4\n"), "{trace}");
    assert!(trace.ends_with("\n56,368.0,284.0,6.0,0.0\n"), "{trace}");
}

#[test]
fn the_classroom_jump_in_python_is_140_ordinary_lines() {
    let folder = tempfile::tempdir().unwrap();
    let program = Case::new("classroom-jump", "discrete", &[]).export(folder.path().join("game.py"));
    let text = fs::read_to_string(program).unwrap();
    assert!(text.lines().count() <= 140, "{} lines:\n{text}", text.lines().count());
    assert_eq!(text.lines().find(|line| line.len() > 88), None);
    for construct in ["lambda", "dataclass", "__future__", "@", ";"] {
        assert!(!text.contains(construct), "{construct}");
    }
}

#[test]
#[ignore = "needs Python with pygame-ce"]
fn the_pygame_program_answers_to_the_keyboard() {
    let folder = tempfile::tempdir().unwrap();
    for method in METHODS {
        let program = Case::new("classroom-jump", method, &[]).export(folder.path().join(format!("{method}.py")));
        let play = |frames: &[&str]| output(python().arg(beside_this_file("press_keys.py")).arg(&program).args(frames));
        // It starts at (32, 284), walks at 6, and jumps at 14 under gravity 0.6.
        assert_eq!(
            play(&["LEFT+SPACE", "LEFT", "RIGHT", "r"]),
            "26 270.6 drawn\n20 257.8 drawn\n26 245.6 drawn\n32 284 drawn\n"
        );
        let walk = play(&["RIGHT"; 90]);
        assert!(!walk.contains("hidden") && walk.lines().last().unwrap().starts_with("572 "), "{walk}");
    }
}

#[test]
#[ignore = "needs Python with pygame-ce"]
fn a_scene_of_a_few_frames_plays_itself_over_and_over() {
    let folder = tempfile::tempdir().unwrap();
    let program = Case::new("six-frame-jump", "discrete", &[]).export(folder.path().join("game.py"));
    let printed = output(python().arg(beside_this_file("press_keys.py")).arg(program).args([""; 8]));
    let frames: Vec<&str> = printed.lines().collect();
    assert_eq!([frames[0], frames[6], frames[7]], ["14 92 drawn", "6 100 drawn", "14 92 drawn"]);
}

#[test]
#[ignore = "needs Python with pygame-ce"]
fn every_kind_of_game_draws_its_sprite_and_starts_again() {
    let folder = tempfile::tempdir().unwrap();
    let presets = ["thin-wall", "slow-frame", "playground", "one-way", "crusher", "enemies", "mask"];
    for preset in presets {
        let method = if preset == "mask" { "mask" } else { "discrete" };
        let program = Case::new(preset, method, &[]).export(folder.path().join(format!("{preset}.py")));
        let keys = ["", "RIGHT+SPACE", "r"].into_iter().chain([""; 100]);
        let printed = output(python().arg(beside_this_file("press_keys.py")).arg(program).args(keys));
        assert!(printed.lines().count() == 103 && printed.lines().next().unwrap().ends_with("drawn"), "{preset}");
    }
}

#[test]
#[ignore = "needs Python with pygame-ce, ruff and mypy"]
fn copied_python_runs_when_pasted_into_an_empty_file() {
    let folder = tempfile::tempdir().unwrap();
    let scenes = ["thin-wall", "slow-frame", "ride", "head-on", "mask"];
    let cases = scenes.iter().flat_map(|scene| METHODS.map(|method| Case::new(scene, method, &[])));
    let mut copies = Vec::new();
    for (index, case) in cases.chain([Case::new("mask", "mask", &[])]).enumerate() {
        let path = folder.path().join(format!("copy{index}.py"));
        output(framestep().arg("export").args(&case.arguments).arg("--physics-only").arg("--to").arg(&path));
        // What the comment at its top says to call on every frame.
        let text = fs::read_to_string(&path).unwrap();
        let call = text.lines().nth(1).unwrap().rsplit(' ').find(|word| word.contains('(')).unwrap();
        let call = call.trim_end_matches([',', '.']);
        let keys = if text.contains("class Keys") { "keys.read(False, False, False)" } else { "" };
        let pasted = folder.path().join("pasted.py");
        fs::write(&pasted, format!("{text}\nfor frame in range(1, 13):\n    {keys}\n    {call}\n")).unwrap();
        output(python().arg(pasted));
        copies.push(path);
    }
    check_with_ruff_and_mypy(folder.path(), &copies);
}

#[test]
#[ignore = "needs Python with pygame-ce"]
fn copied_python_makes_the_classroom_jump_in_a_students_own_loop() {
    const OWN_LOOP: &str = "
for frame in range(57):
    print(frame, player.center_x, player.center_y, player.change_x, player.change_y, sep=',')
    keys.read(False, True, frame == 0)
    player.update(keys)
";
    let folder = tempfile::tempdir().unwrap();
    for method in METHODS {
        let (case, path) = (Case::new("classroom-jump", method, &[]), folder.path().join(format!("{method}.py")));
        output(framestep().arg("export").args(&case.arguments).arg("--physics-only").arg("--to").arg(&path));
        fs::write(&path, fs::read_to_string(&path).unwrap() + OWN_LOOP).unwrap();
        case.check(&output(python().env("PYGAME_HIDE_SUPPORT_PROMPT", "1").arg(path)));
    }
}

/// A loop written as tutorials write it, with pygame's own Rect, sharing nothing with the export.
#[test]
#[ignore = "needs Python with pygame-ce"]
fn the_mistakes_of_a_separately_written_pygame_loop_are_diagnosed() {
    let folder = tempfile::tempdir().unwrap();
    let printout = folder.path().join("printed.txt");
    for (bug, said) in [
        ("none", "saw none"),
        ("double-gravity", "gravity 1.2"),
        ("move-before-gravity", "gravity 0.6 after the move"),
        ("keep-change-y", "falling speed grew"),
        ("sticky-ceiling", "hung under a ceiling"),
        ("sticky-wall", "stuck to a wall"),
    ] {
        fs::write(&printout, output(python().arg(beside_this_file("student_game.py")).arg(bug))).unwrap();
        let report = output(framestep().arg("diagnose").arg(beside_this_file("student_game.toml")).arg(&printout));
        assert!(report.contains(said), "{bug}: {report}");
    }
}

#[test]
#[ignore = "needs Python with pygame-ce, ruff and mypy"]
fn python_has_the_same_feel_from_the_keyboard_and_when_copied() {
    let folder = tempfile::tempdir().unwrap();
    let (case, held) = (feel::course(folder.path(), "discrete"), feel::held_keys());
    let program = case.export(folder.path().join("game.py"));
    let printed = output(python().arg(beside_this_file("press_keys.py")).arg(program).args(&held));
    assert_eq!(printed.lines().count(), held.len());
    for (line, wanted) in printed.lines().zip(&case.engine_rows(1)[1..]) {
        let center = line.split(' ').take(2).map(|number| number.parse::<f64>().unwrap());
        assert!(center.zip(&wanted[1..]).all(|(got, wanted)| (got - wanted).abs() < 1e-3), "{line}, not {wanted:?}");
    }

    let copy = case.with(&["--physics-only"]).export(folder.path().join("pasted.py"));
    let own_loop = format!(
        "
for frame, held in enumerate({held:?} + ['']):
    print(frame, player.center_x, player.center_y, player.change_x, player.change_y, sep=',')
    keys.read('LEFT' in held, 'RIGHT' in held, 'SPACE' in held)
    player.update(keys)
"
    );
    fs::write(&copy, fs::read_to_string(&copy).unwrap() + &own_loop).unwrap();
    case.check(&output(python().env("PYGAME_HIDE_SUPPORT_PROMPT", "1").arg(&copy)));
    check_with_ruff_and_mypy(folder.path(), &[copy]);
}
