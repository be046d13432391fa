//! `framestep diagnose` on what games really print, each beside its scene in tests/inputs/printouts.

use std::fs;

use serde_json::{Map, Value, json};

use super::cli::{assert_refused, framestep, parsed};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/inputs/printouts");

fn diagnose(name: &str, flags: &[&str]) -> std::process::Output {
    let [scene, lines] = ["toml", "txt"].map(|extension| format!("{FOLDER}/{name}.{extension}"));
    framestep(&[&["diagnose", &scene, &lines, "--format", "json"], flags].concat())
}

#[test]
fn each_gives_just_its_symptoms_and_habits_from_all_its_frames() {
    let expected = fs::read_to_string(format!("{FOLDER}/expected.json")).unwrap();
    let expected: Map<String, Value> = serde_json::from_str(&expected).unwrap();
    // Each has a scene and its lines, and expected.json is the one file more.
    assert_eq!(2 * expected.len() + 1, fs::read_dir(FOLDER).unwrap().count());
    let mut wrong = Vec::new();
    for (file, want) in expected {
        let output = diagnose(file.trim_end_matches(".txt"), &[]);
        if let Some(cause) = want["refusal"].as_str() {
            assert_refused(output, &[cause]);
            continue;
        }
        let found = parsed(output);
        let symptoms = found["symptoms"].as_array().unwrap().iter().map(|seen| json!([seen["kind"], seen["frame"]]));
        let checked = found["checked"].as_str().unwrap().strip_prefix("Checked ");
        let frames = checked.map(|rest| rest.split(' ').next().unwrap().parse::<u32>().unwrap());
        let found = json!({"symptoms": symptoms.collect::<Vec<_>>(), "frames": frames, "habits": found["habits"]});
        wrong.extend((found != want).then(|| format!("{file}: {found}")));
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn the_player_is_followed_unless_another_sprite_is_named() {
    let notes = |flags: &[&str]| parsed(diagnose("two-sprites", flags))["notes"].to_string();
    assert!(notes(&[]).contains("`player.center_y` as the centre"));
    assert!(notes(&["--sprite", "enemy"]).contains("`enemy.center_y` as the centre"));
    assert_refused(diagnose("two-sprites", &["--sprite", "bat"]), &["no sprite called `bat`", "enemy, player"]);
}
