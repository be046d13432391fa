//! The tab that records a sketch, in a real window under Processing's own loop.

use std::path::PathBuf;
use std::process::Command;

use serde_json::{Value, json};

use super::games::report;
use super::processing::{Sketchbook, fixture};

const TAB: &str = include_str!("../../recorder/Framestep.pde");

/// What a sketch printed while keys were pressed on it for 100 frames, and its recording.
struct Played {
    printed: String,
    complaints: String,
    recording: PathBuf,
    _book: Sketchbook,
}

fn play(sketch: &str) -> Played {
    play_in(Sketchbook::new(), sketch, "' '")
}

/// `jump_key` is a Java character.
fn play_in(mut book: Sketchbook, sketch: &str, jump_key: &str) -> Played {
    book.add(&format!("{sketch}\n{TAB}"), Some(fixture("PlayAndQuit.java").replace("' '", jump_key)));
    book.compile();
    let mut java = Command::new("xvfb-run");
    java.args(["--auto-servernum", "java", "-cp"]).arg(book.class_path());
    let done = java.arg("p0.Driver").arg(book.folder.path()).output().unwrap();
    let [printed, complaints] = [done.stdout, done.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(done.status.success(), "{complaints}");
    Played { printed, complaints, recording: book.folder.path().join("Driver.framestep"), _book: book }
}

impl Played {
    /// The sketch's own `frameCount center_x center_y`.
    fn printed_rows(&self) -> Vec<Vec<f64>> {
        let row = |line: &str| line.split(' ').map(|number| number.parse().ok()).collect();
        self.printed.lines().filter_map(row).collect()
    }

    /// Holds the recording to what the sketch printed, and gives its solids, velocity and symptoms.
    fn findings(&self) -> Value {
        let trace = report("run", &self.recording);
        let row = |frame: &Value| -> Vec<f64> {
            let sprite = &frame["sprites"][0];
            [&frame["frame"], &sprite["center_x"], &sprite["center_y"]].map(|number| number.as_f64().unwrap()).into()
        };
        let rows: Vec<_> = trace["lanes"][0]["frames"].as_array().unwrap().iter().map(row).collect();
        assert_eq!((rows.len(), rows), (100, self.printed_rows()));

        let (summary, diagnosis) = (report("check", &self.recording), report("diagnose", &self.recording));
        assert_eq!(summary["notes"], json!([]));
        let symptom = |symptom: &Value| json!([symptom["kind"], symptom["frame"], symptom["line"]]);
        json!({
            "solids": summary["platforms"],
            "velocity": summary["velocity"],
            "symptoms": diagnosis["symptoms"].as_array().unwrap().iter().map(symptom).collect::<Vec<_>>(),
        })
    }
}

#[test]
#[ignore = "needs a JDK, Processing's core.jar and xvfb-run"]
fn a_sketch_of_plain_numbers_is_caught_falling_through_its_floor() {
    // Its feet are at 10 + n(n + 1) after frame n: 250 on frame 15, and 282 on frame 16, past the board at 255 to 259.
    let wanted = json!({"solids": 2, "velocity": ["vx", "vy"], "symptoms": [["tunnelled", 16, null]]});
    assert_eq!(play(&fixture("ThinFloor.pde")).findings(), wanted);
}

#[test]
#[ignore = "needs a JDK, Processing's core.jar and xvfb-run"]
fn a_correct_sketch_of_objects_and_tiles_is_not_accused() {
    let sketch = fixture("Tiles.pde");
    let wanted = json!({"solids": 10, "velocity": ["vel.x", "vel.y"], "symptoms": []});
    assert_eq!(play(&sketch).findings(), wanted);
    let by_grid = sketch.replace("framestep(hero, blocks)", "framestep(hero, framestepTiles(grid, 40))");
    assert_eq!(play(&by_grid).findings(), wanted);
}

#[test]
#[ignore = "needs a JDK, Processing's core.jar and xvfb-run"]
fn walls_that_it_cannot_read_are_named_once_and_the_game_goes_on() {
    let played = play(&fixture("Tiles.pde").replace("framestep(hero, blocks)", "framestep(hero, grid)"));
    assert_eq!(played.complaints.matches("pass framestepTiles(grid, size)").count(), 1, "{}", played.complaints);
    assert_eq!(played.printed_rows().len(), 100);
}

#[test]
#[ignore = "needs a JDK, Processing's core.jar and xvfb-run"]
fn the_courses_sketch_of_centres_jumps_on_a_and_keeps_its_last_recording() {
    let book = Sketchbook::new();
    let last = book.folder.path().join("Driver.framestep");
    std::fs::write(&last, "the last one").unwrap();
    let mut played = play_in(book, &fixture("Course.pde"), "'a'");
    assert_eq!(std::fs::read_to_string(last).unwrap(), "the last one");
    played.recording.set_file_name("Driver-2.framestep");
    assert_eq!(played.findings()["symptoms"], json!([]));

    let scene = played.recording.with_extension("toml");
    super::output(super::framestep().arg("export").arg(&played.recording).arg("--to").arg(&scene));
    let scene = std::fs::read_to_string(scene).unwrap();
    assert_eq!(["\"left\"", "\"right\"", "\"jump\""].map(|key| scene.matches(key).count()), [1; 3], "{scene}");
}
