//! `framestep diagnose` on what games really print, each beside its scene in tests/inputs/printouts.

use std::fs;

use serde_json::{Map, Value};

use super::cli::{assert_refused, framestep, parsed};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/inputs/printouts");

fn diagnose(name: &str, flags: &[&str]) -> std::process::Output {
    let [scene, lines] = ["toml", "txt"].map(|extension| format!("{FOLDER}/{name}.{extension}"));
    framestep(&[&["diagnose", &scene, &lines, "--format", "json"], flags].concat())
}

#[test]
fn each_gives_its_symptom_and_no_correct_game_is_blamed() {
    let expected = fs::read_to_string(format!("{FOLDER}/expected.json")).unwrap();
    let expected: Map<String, Value> = serde_json::from_str(&expected).unwrap();
    assert!(!expected.is_empty());
    for (file, want) in expected {
        let output = diagnose(file.trim_end_matches(".txt"), &[]);
        if let Some(cause) = want["refusal"].as_str() {
            assert_refused(output, &[cause]);
            continue;
        }
        let found = parsed(output);
        assert_eq!(found["symptoms"][0]["kind"], want["symptom"], "{file}");
        if !want["frame"].is_null() {
            assert_eq!(found["symptoms"][0]["frame"], want["frame"], "{file}");
        }
    }
}

#[test]
fn the_player_is_followed_unless_another_sprite_is_named() {
    let notes = |flags: &[&str]| parsed(diagnose("two-sprites", flags))["notes"].to_string();
    assert!(notes(&[]).contains("`player.center_y` as the centre"));
    assert!(notes(&["--sprite", "enemy"]).contains("`enemy.center_y` as the centre"));
    assert_refused(diagnose("two-sprites", &["--sprite", "bat"]), &["no sprite called `bat`", "enemy, player"]);
}
