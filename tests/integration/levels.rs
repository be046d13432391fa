//! Level files and their flags, as a script sees them.

use std::process::{Command, Output};

use serde_json::{Value, json};

const GRID: &str = "0,0,0,0\n0,0,5,0\n1,1,2,1\n";
const MAP: &str = r#"{"tilewidth": 16, "tileheight": 16, "layers": [
    {"type": "tilelayer", "name": "Platforms", "width": 2, "height": 2, "data": [0, 0, 1, 1]},
    {"type": "tilelayer", "name": "Coins", "width": 2, "height": 2, "data": [0, 2, 0, 0]}]}"#;

/// Runs in a folder that holds `grid.csv`, `map.tmj` and `printed.txt`, with no display.
fn framestep(line: &str) -> Output {
    let folder = tempfile::tempdir().unwrap();
    let printed = "frame,center_x,center_y\n0,5,16\n1,5,16\n2,5,16\n";
    for (name, text) in [("grid.csv", GRID), ("map.tmj", MAP), ("printed.txt", printed)] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let mut command = Command::new(env!("CARGO_BIN_EXE_framestep"));
    for name in ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"] {
        command.env_remove(name);
    }
    command.args(line.split(' ')).current_dir(folder.path()).output().unwrap()
}

#[track_caller]
fn printed(line: &str) -> String {
    let output = framestep(line);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[track_caller]
fn parsed(line: &str) -> Value {
    serde_json::from_str(&printed(&format!("{line} --format json"))).unwrap()
}

#[test]
fn check_gives_the_legend_and_the_guesses() {
    let summary = parsed("check map.tmj");
    assert_eq!(summary["solid_area"], 512);
    assert_eq!(
        summary["legend"],
        json!([{"name": "Platforms", "count": 2, "solid": true, "one_way": false}, {"name": "Coins", "count": 1, "solid": false, "one_way": false}])
    );
    assert_eq!(summary["notes"], json!(["Guessed to be solid: Platforms (going by names)."]));
    let words = printed("check grid.csv");
    assert!(
        words.contains("not solid       1 × 5") && words.contains("Note: Guessed that tiles are 50 px."),
        "{words}"
    );
}

#[test]
fn codes_and_layers_can_be_named_as_one_way() {
    let summary = parsed("check map.tmj --one-way coins");
    assert_eq!(summary["solid_area"], 768);
    assert_eq!(summary["legend"][1], json!({"name": "Coins", "count": 1, "solid": true, "one_way": true}));
    let words = printed("check grid.csv --one-way 5,9");
    assert!(words.contains("one-way         1 × 5") && words.contains("one-way, but not in this level: 9."), "{words}");
}

#[test]
fn the_flags_work_wherever_a_scene_goes() {
    assert_eq!(parsed("check grid.csv --tile 10 --solid 1,5")["solid_area"], 400);
    assert_eq!(parsed("check map.tmj --layer Coins --layer Platforms")["solid_area"], 768);
    assert_eq!(parsed("check map.tmj --solid Coins,Platforms")["solid_area"], 768);
    assert_eq!(parsed("run grid.csv --tile 10 --solid 1")["lanes"][0]["frames"][0]["sprites"][0]["center_y"], 16);
    let checked = parsed("diagnose grid.csv printed.txt --tile 10 --solid 1")["checked"].to_string();
    assert!(checked.contains("frames for going through a solid"), "{checked}");
    assert!(printed("export map.tmj --layer Coins --to game.py").contains("game.py"));
}

#[test]
fn the_player_rests_on_the_floor_under_every_method() {
    for line in ["run grid.csv", "run grid.csv --tile 1", "run grid.csv --tile 33.3", "run map.tmj"] {
        for lane in parsed(line)["lanes"].as_array().unwrap() {
            for frame in lane["frames"].as_array().unwrap() {
                let player = &frame["sprites"][0];
                assert!(player["on_platform"] == true && player["verdict"] != "started_inside", "{line}: {frame}");
            }
        }
    }
}

#[test]
fn a_wrong_flag_is_refused_with_its_remedy() {
    for (line, words) in [
        ("check map.tmj --layer Platfroms", "Did you mean `Platforms`?"),
        ("map.tmj --layer Platfroms", "Did you mean `Platforms`?"),
        ("check grid.csv --solid 1,x", "unknown code `x`"),
        ("check grid.csv --layer Platforms", "`--layer` is for Tiled maps"),
        ("check map.tmj --solid Platfroms", "Did you mean `Platforms`?"),
        ("run thin-wall --tile 40", "for level files"),
        ("check grid.csv --tile -4", "from 1 to 10,000"),
        ("check grid.csv --tile nan", "from 1 to 10,000"),
        ("--tile 40", "no level is named"),
    ] {
        let output = framestep(line);
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(1) && output.stdout.is_empty() && message.contains(words), "{message}");
    }
}
