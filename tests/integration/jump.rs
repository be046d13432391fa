//! `framestep jump` as a script sees it.

use serde_json::json;

use crate::cli::{assert_refused, framestep, parsed, printed, with_file};

/// The player starts in the air above `start`.
fn course() -> String {
    let platforms = [("start", 0, 400), ("near", 450, 400), ("far", -530, 400), ("high", 0, 200)];
    let tables = platforms.map(|(name, left, top)| {
        format!("[[platform]]\nname = '{name}'\nleft = {left}\ntop = {top}\nwidth = 300\nheight = 20\n")
    });
    "gravity = 0.6\n[[sprite]]\nplayer = true\nleft = 100\ntop = 300\nwidth = 30\nheight = 30\n".to_owned()
        + &tables.concat()
}

fn report(flags: &[&str]) -> serde_json::Value {
    parsed(with_file(course(), &[&["jump", "FILE", "--format", "json"], flags].concat()))
}

#[test]
fn it_measures_the_jump_and_names_what_it_reaches() {
    let expected = json!({"gravity": 0.6, "jump_speed": 14.0, "height": 156.4, "airtime": 46, "distance": 184, "reaches": ["near"]});
    let mut measured = report(&[]);
    assert!(measured.as_object_mut().unwrap().remove("chains").unwrap()["reaches"].is_array());
    assert_eq!(measured, expected);
    assert_eq!(report(&["--set", "coyote_frames=8"])["reaches"], json!(["near", "far"]));
    assert_eq!(report(&["--set", "air_jumps=1"])["reaches"], json!(["near", "far", "high"]));
    assert_eq!(report(&["--pitfall", "move-before-gravity", "--method", "swept"])["height"], json!(170.4));
}

#[test]
fn it_solves_first_and_reports_on_that_jump() {
    let solved = report(&["--height", "220", "--airtime", "70"]);
    assert_eq!((&solved["airtime"], &solved["reaches"]), (&json!(70), &json!(["near", "far", "high"])));
    let [gravity, jump_speed] = ["gravity", "jump_speed"].map(|key| format!("{key}={}", solved[key]));
    let again = report(&["--set", &gravity, "--set", &jump_speed]);
    assert!((again["height"].as_f64().unwrap() - 220.0).abs() <= 0.5 && again["airtime"] == 70);

    let text = printed(with_file(course(), &["jump", "FILE", "--height", "150", "--airtime", "30"]));
    for words in
        ["gravity     1.4\n", "150.15 px (3 tiles)", "30 frames (0.5 s", "1.333 and jump_speed 20", "rises 140 px"]
    {
        assert!(text.contains(words), "no {words:?} in {text}");
    }
}

#[test]
fn it_takes_a_level() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("level.csv");
    std::fs::write(&path, "0,0,0,0,0,0\n0,0,0,0,0,2\n1,1,1,0,0,0\n").unwrap();
    let found =
        parsed(framestep(&["jump", path.to_str().unwrap(), "--tile", "40", "--solid", "1,2", "--format", "json"]));
    assert!(!found["reaches"].as_array().unwrap().is_empty(), "{found}");
}

#[test]
fn it_says_what_cannot_be_done() {
    for (flags, words) in [
        (&["--height", "150"][..], "--airtime"),
        (&["--height", "tall", "--airtime", "30"], "`tall`"),
        (&["--height", "-5", "--airtime", "30"], "--height"),
        (&["--height", "150", "--airtime", "0.5"], "whole number"),
        (&["--height", "150", "--airtime", "1"], "at least 2 frames"),
        (&["--height", "150", "--airtime", "30", "--set", "max_fall_speed=4"], "at least 39 frames"),
        (&["--set", "gravity=0"], "does not come down"),
        (&["--set", "jump_speed=0"], "never leaves the ground"),
    ] {
        assert_refused(with_file(course(), &[&["jump", "FILE"], flags].concat()), &[words]);
    }
}
