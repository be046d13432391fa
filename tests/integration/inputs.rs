//! The levels and submissions in tests/inputs, held to the values in their expected.json.

use std::path::Path;
use std::process::Command;

use serde_json::{Map, Value, json};

/// What it printed, or its refusal.
fn framestep(command: &str, level: &Path, flags: &[&str]) -> Result<String, String> {
    let output = Command::new(env!("CARGO_BIN_EXE_framestep")).arg(command).arg(level).args(flags).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

fn first_box(level: &Path) -> Value {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("scene.toml");
    framestep("export", level, &["--to", path.to_str().unwrap()]).unwrap();
    let scene = std::fs::read_to_string(path).unwrap();
    let platform = scene.split("[[platform]]").nth(1).unwrap();
    let number =
        |key: &str| platform.lines().find_map(|line| line.strip_prefix(key)?.strip_prefix(" = ")?.parse().ok());
    ["left", "top", "width", "height"].into_iter().map(|key| number(key).unwrap_or(Value::Null)).collect()
}

#[test]
fn each_level_gives_its_expected_platforms_or_refusal() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/inputs/levels");
    let expected = std::fs::read_to_string(folder.join("expected.json")).unwrap();
    let expected: Map<String, Value> = serde_json::from_str(&expected).unwrap();
    let mut found = Map::new();
    for (name, want) in &expected {
        let level = folder.join(name);
        let outcome = match framestep("check", &level, &["--format", "json"]) {
            Ok(summary) => {
                let platforms = &serde_json::from_str::<Value>(&summary).unwrap()["platforms"];
                match want.get("box") {
                    Some(_) => json!({"platforms": platforms, "box": first_box(&level)}),
                    None => json!({"platforms": platforms}),
                }
            }
            Err(refusal) => {
                let refusal = refusal.replace(level.to_str().unwrap(), "");
                let words = want["refusal"].as_str().filter(|words| refusal.contains(words));
                json!({"refusal": words.unwrap_or(&refusal)})
            }
        };
        found.insert(name.clone(), outcome);
    }
    found.retain(|name, outcome| *outcome != expected[name]);
    assert!(!expected.is_empty() && found.is_empty(), "{found:#?}");
}

#[test]
fn each_submission_gets_the_marks_that_real_python_and_java_give_it() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/inputs/labs");
    let expected = std::fs::read_to_string(folder.join("expected.json")).unwrap();
    let expected: Map<String, Value> = serde_json::from_str(&expected).unwrap();
    assert!(!expected.is_empty());
    for (name, want) in &expected {
        let (lab, path) = (Path::new(want["lab"].as_str().unwrap()), folder.join(name));
        let marks = framestep("mark", lab, &[path.to_str().unwrap(), "--format", "json"]).unwrap();
        let [mark]: [Value; 1] = serde_json::from_str(&marks).unwrap();
        assert_eq!(mark["status"], want["status"], "{name}");
        match want["lines"].as_array() {
            Some(lines) => assert!(lines.contains(&mark["line"]), "{name}: {mark}"),
            None => assert_eq!(&mark["failed"], want.get("failed").unwrap_or(&json!([])), "{name}"),
        }
    }
}
