//! Runs every scene in the folders of tests/cases, and compares its trace with its `#=` lines:
//!
//! ```text
//! #= swept 1: left=14 time=0.28 verdict=hit        method, frame, values
//! #= discrete,substep 3 enemy: alive=false         several methods; a sprite other than the first
//! #= substep+steps-rounded-down 1: left=15         with a mistake switched on
//! #= all 2: top=0                                  the four main methods
//! ```

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use toml::de::{DeTable, DeValue};

const TOLERANCE: f64 = 1e-6;

struct Expectation<'a> {
    /// A method and its mistakes, joined by `+`.
    lane: &'a str,
    frame: usize,
    sprite: Option<&'a str>,
    key: &'a str,
    value: Value,
}

/// Reads what follows `#= `, or gives `None` if it is not well formed.
fn read_expectations(line: &str) -> Option<Vec<Expectation<'_>>> {
    let (place, pairs) = line.split_once(": ")?;
    let (lanes, frame, sprite) = match place.split(' ').collect::<Vec<_>>()[..] {
        [lanes, frame] => (lanes, frame, None),
        [lanes, frame, sprite] => (lanes, frame, Some(sprite)),
        _ => return None,
    };
    let lanes = if lanes == "all" { "discrete,substep,segment,swept" } else { lanes };
    let mut expectations = Vec::new();
    for lane in lanes.split(',') {
        for pair in pairs.split_whitespace() {
            let (key, text) = pair.split_once('=')?;
            let value = if key == "verdict" { Value::from(text) } else { serde_json::from_str(text).ok()? };
            expectations.push(Expectation { lane, frame: frame.parse().ok()?, sprite, key, value });
        }
    }
    Some(expectations)
}

/// A sprite as the file gives it, read without Framestep's help.
struct SpriteTable {
    name: Option<String>,
    width: f64,
    height: f64,
}

fn read_sprites(text: &str) -> Vec<SpriteTable> {
    let root = DeTable::parse(text).unwrap().into_inner();
    let mut sprites = Vec::new();
    for table in root["sprite"].get_ref().as_array().unwrap().iter() {
        let table = table.get_ref().as_table().unwrap();
        let number = |key: &str| match table[key].get_ref() {
            DeValue::Integer(integer) => integer.as_str().parse::<f64>().unwrap(),
            DeValue::Float(float) => float.as_str().parse().unwrap(),
            _ => panic!("`{key}` is not a number"),
        };
        let name = table.get("name").and_then(|name| name.get_ref().as_str()).map(str::to_owned);
        sprites.push(SpriteTable { name, width: number("width"), height: number("height") });
    }
    sprites
}

/// The frames of one lane.
fn trace(scene: &Path, lane: &str) -> Value {
    let mut command = Command::new(env!("CARGO_BIN_EXE_framestep"));
    command.arg("run").arg(scene).args(["--format", "json"]);
    let mut names = lane.split('+');
    command.args(["--method", names.next().unwrap()]);
    for mistake in names {
        command.args(["--pitfall", mistake]);
    }
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice::<Value>(&output.stdout).unwrap()["lanes"][0]["frames"].take()
}

/// `None` if the trace does not have it.
fn value_of(state: &Value, sprite: &SpriteTable, key: &str) -> Option<Value> {
    match key {
        "left" => Some(Value::from(state["center_x"].as_f64()? - sprite.width / 2.0)),
        "top" => Some(Value::from(state["center_y"].as_f64()? - sprite.height / 2.0)),
        "time" => state["hits"][0].get("time").cloned(),
        _ => state.get(key).cloned(),
    }
}

fn is_same(got: &Value, wanted: &Value) -> bool {
    match (got.as_f64(), wanted.as_f64()) {
        (Some(got), Some(wanted)) => (got - wanted).abs() <= TOLERANCE,
        _ => got == wanted,
    }
}

fn faults(scene: &Path) -> Vec<String> {
    let file = scene.display();
    let text = fs::read_to_string(scene).unwrap();
    let sprites = read_sprites(&text);
    let mut expectations = Vec::new();
    for line in text.lines().filter_map(|line| line.strip_prefix("#= ")) {
        expectations.extend(read_expectations(line).unwrap_or_else(|| panic!("{file}: cannot read `#= {line}`")));
    }
    if expectations.is_empty() {
        return vec![format!("{file}: no #= line")];
    }
    let mut traces = BTreeMap::new();
    let mut faults = Vec::new();
    for Expectation { lane, frame, sprite, key, value } in expectations {
        let index = sprites.iter().position(|table| sprite.is_none() || table.name.as_deref() == sprite);
        let index = index.unwrap_or_else(|| panic!("{file}: no sprite is named {sprite:?}"));
        let frames = traces.entry(lane).or_insert_with(|| trace(scene, lane));
        match value_of(&frames[frame]["sprites"][index], &sprites[index], key) {
            Some(got) if is_same(&got, &value) => {}
            Some(got) => faults.push(format!("{file}: {lane} frame {frame} {key}: got {got}, want {value}")),
            None => faults.push(format!("{file}: {lane} frame {frame} has no {key}")),
        }
    }
    faults
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

#[test]
fn every_worked_case_comes_out_as_written() {
    let mut scenes = Vec::new();
    for folder in entries(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases")) {
        if folder.is_dir() {
            scenes.extend(entries(&folder));
        }
    }
    scenes.retain(|path| path.extension().is_some_and(|extension| extension == "toml"));
    assert!(!scenes.is_empty());
    let faults: Vec<String> = scenes.iter().flat_map(|scene| faults(scene)).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_case_that_is_wrong_or_says_nothing_fails() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("case.toml");
    for (line, wanted) in [
        ("#= all 1: left=2 alive=true verdict=clear", 0),
        ("#= all 1: left=2.00001", 4),
        ("#= swept 1: alive=1 verdict=hit time=0", 3),
        ("#= swept 3: left=6", 1),
        ("", 1),
    ] {
        let scene = format!("{line}\nframes = 2\n[[sprite]]\nleft = 0\ntop = 0\nwidth = 6\nheight = 6\nchange_x = 2\n");
        fs::write(&path, scene).unwrap();
        assert_eq!(faults(&path).len(), wanted, "{line}");
    }
}
