//! Runs exported programs with a real Python and JDK, and holds their traces to Framestep's. Records real games too.
//!
//! These need `python3` with pygame-ce, ruff and mypy, and a JDK, on the PATH, and Processing's core.jar,
//! so they run only when asked: `cargo test --test programs -- --ignored`.
#![cfg(feature = "cli")]

mod cases;
mod edited;
mod feel;
mod games;
mod java;
mod marks;
mod processing;
mod processing_tab;
mod python;

use std::path::{Path, PathBuf};
use std::process::Command;

use cases::Case;
use serde_json::Value;

#[track_caller]
fn output(command: &mut Command) -> String {
    let done = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let printed = String::from_utf8_lossy(&done.stdout).into_owned();
    assert!(done.status.success(), "{command:?}:\n{printed}{}", String::from_utf8_lossy(&done.stderr));
    printed
}

fn framestep() -> Command {
    Command::new(env!("CARGO_BIN_EXE_framestep"))
}

fn beside_this_file(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/programs").join(name)
}

/// The class with the copied members in it. As their opening comment says, it keeps its own `getTop` and the like.
fn pasted(class: &str, members: &str) -> String {
    let is_repeat = |row: &str| {
        let header = row.split_once('(').map(|(header, _)| header);
        header.is_some_and(|header| !header.starts_with(' ') && class.contains(&format!("\n  {header}(")))
    };
    class.replace("// PASTE HERE", &members.lines().filter(|row| !is_repeat(row)).collect::<Vec<_>>().join("\n"))
}

impl Case {
    fn export(&self, path: PathBuf) -> PathBuf {
        output(framestep().arg("export").args(&self.arguments).arg("--to").arg(&path));
        path
    }

    /// The engine's run, a row for each frame: its number, and then center_x, center_y, change_x and
    /// change_y of each of the first `sprites` sprites.
    fn engine_rows(&self, sprites: usize) -> Vec<Vec<f64>> {
        let printed = output(framestep().arg("run").args(&self.arguments).args(["--format", "json"]));
        let run: Value = serde_json::from_str(&printed).unwrap();
        let row = |frame: &Value| {
            let mut row = vec![frame["frame"].as_f64().unwrap()];
            for sprite in frame["sprites"].as_array().unwrap().iter().take(sprites) {
                row.extend(["center_x", "center_y", "change_x", "change_y"].map(|key| sprite[key].as_f64().unwrap()));
            }
            row
        };
        run["lanes"][0]["frames"].as_array().unwrap().iter().map(row).collect()
    }

    /// The first of the printed rows that is not the engine's, in words.
    fn first_difference(&self, printed: &str, sprites: usize, tolerance: f64) -> Option<String> {
        let wanted = self.engine_rows(sprites);
        if printed.lines().count() != wanted.len() {
            return Some(format!("printed {} frames, not {}", printed.lines().count(), wanted.len()));
        }
        printed.lines().zip(wanted).find_map(|(line, wanted)| {
            let got: Vec<f64> = line.split(',').map(|number| number.parse().unwrap()).collect();
            let agrees = got.len() == wanted.len() && got.iter().zip(&wanted).all(|(a, b)| (a - b).abs() <= tolerance);
            (!agrees).then(|| format!("printed {line}, not {wanted:?}"))
        })
    }

    /// Holds what `--trace` printed to the engine's first sprite.
    fn check(&self, trace: &str) {
        assert_eq!(self.first_difference(trace, 1, 1e-6), None, "for {self:?}");
    }

    /// The same for rows like `--trace`'s that go on with the four numbers of every other sprite.
    fn check_sprites(&self, rows: &str, tolerance: f64) {
        assert_eq!(self.first_difference(rows, usize::MAX, tolerance), None, "for {self:?}");
    }
}
