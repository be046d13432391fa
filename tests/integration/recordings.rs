//! The commands on a recording, and what `record` refuses. tests/programs records real games.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use serde_json::{Value, json};

use super::cli::{assert_refused, framestep, parsed, printed, with_file};

const FIXTURE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/recording-1.framestep");

fn fixture_text() -> String {
    fs::read_to_string(FIXTURE).unwrap()
}

fn report(command: &str, bytes: impl AsRef<[u8]>, flags: &[&str]) -> Value {
    parsed(with_file(bytes, &[&[command, "FILE", "--format", "json"], flags].concat()))
}

/// The fixture, as if a menu had taken the first 1,000 frames.
fn after_a_menu() -> String {
    let line = |line: &str| match line.strip_prefix("{\"frame\":").and_then(|rest| rest.split_once(',')) {
        Some((number, rest)) => format!("{{\"frame\":{},{rest}\n", number.parse::<u32>().unwrap() + 1000),
        None => format!("{line}\n"),
    };
    fixture_text().lines().map(line).collect()
}

fn with_guess(guess: Value) -> String {
    format!("{}{}\n", fixture_text(), json!({"guess": guess}))
}

#[test]
fn check_names_the_player_and_counts_the_solids() {
    let summary = report("check", fixture_text(), &[]);
    let found = ["platforms", "frames", "player", "notes"].map(|key| summary[key].clone());
    assert_eq!(found, [json!(3), json!(239), json!("pebble"), json!([])]);
    assert_eq!(summary["solid_area"], 140 * 12 + 480 * 4 + 480 * 30);
    assert!(printed(framestep(&["check", FIXTURE])).contains("3 × boards"));
}

#[test]
fn run_gives_the_game_and_then_its_replays_in_the_games_own_numbering() {
    let trace = report("run", after_a_menu(), &["--method", "swept"]);
    let lane = |index: usize| {
        let lane = &trace["lanes"][index];
        // Swept leaves the ledge a frame later, and so meets the floor a frame later.
        let frame = &lane["frames"][93 + index];
        json!([lane["method"], frame["frame"], frame["sprites"][0]["verdict"]])
    };
    assert_eq!([lane(0), lane(1)], [json!(["recorded", 1093, "tunnelled"]), json!(["swept", 1094, "hit"])]);
    let csv = printed(with_file(after_a_menu(), &["run", "FILE", "--format", "csv", "--frames", "2"]));
    assert_eq!(csv.lines().filter(|row| row.starts_with("recorded,")).count(), 3);
}

#[test]
fn diagnose_gives_the_frame_and_the_students_own_line() {
    let found = report("diagnose", after_a_menu(), &[]);
    let symptom = ["kind", "frame", "line", "file"].map(|key| found["symptoms"][0][key].clone());
    assert_eq!(symptom, [json!("tunnelled"), json!(1093), json!(43), json!("bug_thin_floor.py")]);
    assert!(printed(framestep(&["diagnose", FIXTURE])).contains("bug_thin_floor.py line 43: pebble.y += plunge"));
    assert_refused(framestep(&["diagnose", "thin-wall"]), &["not a recording", "framestep record"]);
}

#[test]
fn however_it_was_saved_it_reads_the_same() {
    let windows = format!("\u{feff}{}", fixture_text().replace('\n', "\r\n"));
    let utf16 = |bytes: fn(u16) -> [u8; 2]| windows.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    let clean = report("diagnose", fixture_text(), &[]);
    for saved in [windows.clone().into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        assert_eq!(report("diagnose", saved, &[]), clean);
    }
}

#[test]
fn a_file_that_is_cut_inside_a_letter_keeps_its_other_letters() {
    let text = fixture_text().replace("pebble", "caillou_é") + "{\"actor\":1,\"name\":\"é";
    assert_eq!(report("check", &text.as_bytes()[..text.len() - 1], &[])["player"], "caillou_é");
}

#[test]
fn a_missing_player_or_solids_is_said_and_can_be_named_afterwards() {
    for (guess, missing, flags) in [
        (json!({"player": null, "solid": [0]}), "No player was found.", ["--player", "pebble"]),
        (json!({"player": 0, "solid": []}), "No solids were found.", ["--solids", "boards"]),
    ] {
        let found = report("diagnose", with_guess(guess.clone()), &[]);
        let note = found["notes"][0].as_str().unwrap();
        assert!(note.starts_with(missing) && note.contains(flags[0]), "{note}");
        assert_eq!(found["symptoms"], json!([]));
        assert_eq!(report("diagnose", with_guess(guess), &flags)["symptoms"][0]["frame"], 93);
    }
    assert_refused(framestep(&["check", FIXTURE, "--player", "hero"]), &["no player called `hero`", "`pebble`"]);
    assert_refused(framestep(&["check", "thin-wall", "--solids", "walls"]), &["are for recordings"]);
}

#[test]
fn jump_uses_the_measured_gravity_and_owns_up_to_a_default() {
    let output = framestep(&["jump", FIXTURE, "--format", "json"]);
    assert!(String::from_utf8_lossy(&output.stderr).contains("does not show its jump_speed"));
    let output = framestep(&["jump", FIXTURE, "--format", "json", "--set", "jump_speed=10"]);
    assert!(output.stderr.is_empty(), "{}", String::from_utf8_lossy(&output.stderr));
    // 8 + 6 + 4 + 2, under the game's gravity of 2.
    assert_eq!(parsed(output)["height"], 20);
}

#[test]
fn the_exported_scene_plays_as_the_game_did() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.toml");
    printed(framestep(&["export", FIXTURE, "--to", path.to_str().unwrap()]));
    let centres = |trace: Value| -> Vec<Value> {
        let centre = |frame: &Value| json!([frame["sprites"][0]["center_x"], frame["sprites"][0]["center_y"]]);
        trace["lanes"][0]["frames"].as_array().unwrap().iter().map(centre).collect()
    };
    let replay = report("run", fs::read(path).unwrap(), &["--method", "discrete"]);
    assert_eq!(centres(replay), centres(report("run", fixture_text(), &[])));
}

#[test]
fn a_link_of_version_2_opens_its_recording() {
    let link = include_str!("../fixtures/link-2.txt").trim();
    assert_eq!(parsed(framestep(&["diagnose", link, "--format", "json"]))["symptoms"][0]["line"], 43);
}

#[test]
fn the_recorders_are_given_out_and_overwrite_nothing() {
    let folder = tempfile::tempdir().unwrap();
    for (library, name, first_part) in [
        ("pygame", "framestep_record.py", "framestep_record/__init__.py"),
        ("processing", "Framestep.pde", "Framestep.pde"),
    ] {
        fs::write(folder.path().join(name), "mine").unwrap();
        printed(framestep(&["recorder", library, "--to", folder.path().to_str().unwrap()]));
        let written = fs::read_to_string(folder.path().join(name)).unwrap();
        let part =
            |file| fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("recorder").join(file)).unwrap();
        assert!(written.starts_with(&part(first_part)), "{name}");
        assert_eq!(fs::read_to_string(folder.path().join(format!("{name}.bak"))).unwrap(), "mine");
    }
}

/// In a folder that is also all of the PATH.
fn record(folder: &Path, args: &[&str]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_framestep"));
    command.arg("record").args(args).current_dir(folder).env("PATH", folder).output().unwrap()
}

#[test]
fn record_refuses_what_it_cannot_run_or_must_not_replace() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["game.py", "Game.pde", "game.js"] {
        fs::write(folder.path().join(name), "mine").unwrap();
    }
    for (args, words) in [
        (&["gaem.py"][..], "no such file"),
        (&["."], "a folder"),
        (&["Game.pde"], "framestep recorder processing"),
        (&["game.js"], "only a game in Python"),
        (&["game.py", "--to", "game.py"], "not a recording"),
        (&["game.py", "--to", "nowhere/game.framestep"], "no such folder"),
        (&["game.py", "--python", "snake"], "`snake` cannot be run as Python"),
    ] {
        assert_refused(record(folder.path(), args), &[words]);
    }
    assert_eq!(fs::read_to_string(folder.path().join("game.py")).unwrap(), "mine");
}

/// Windows looks in its own folders as well as the PATH.
#[cfg(unix)]
#[test]
fn with_no_python_record_says_where_to_get_one() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("game.py"), "").unwrap();
    assert_refused(record(folder.path(), &["game.py"]), &["no Python was found", "python.org", "--python"]);
}
