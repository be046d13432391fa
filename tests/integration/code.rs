//! `run --code`, on what `export --physics-only` writes.

use std::fs;

use serde_json::Value;

use super::cli::{assert_refused, framestep, printed};

/// The first sprite's `center_y` on each frame of the first lane.
fn heights(csv: &str) -> Vec<f64> {
    let mut rows = csv.lines().map(|row| row.split(',').collect::<Vec<_>>());
    let column = rows.next().unwrap().iter().position(|name| *name == "center_y").unwrap();
    let rows: Vec<_> = rows.collect();
    rows.iter().filter(|row| row[..2] == rows[0][..2]).map(|row| row[column].parse().unwrap()).collect()
}

#[test]
fn exported_physics_runs_as_the_engine_does_and_follows_its_edits() {
    let folder = tempfile::tempdir().unwrap();
    let run = |more: &[&str]| framestep(&[&["run", "ceiling", "--format", "csv"], more].concat());
    let engine = |more: &[&str]| heights(&printed(run(&[&["--method", "discrete"], more].concat())));
    for (name, stop, nothing) in
        [("a.py", "self.change_y = 0\n", "pass\n"), ("A.java", "change_y = 0;", ""), ("A.pde", "change_y = 0;", "")]
    {
        let path = folder.path().join(name);
        let file = path.to_str().unwrap();
        printed(framestep(&["export", "ceiling", "--method", "discrete", "--physics-only", "--to", file]));
        let coded = |more: &[&str]| heights(&printed(run(&[&["--code", file], more].concat())));
        assert_eq!(coded(&[]), engine(&[]), "{name}");
        assert_eq!(coded(&["--set", "gravity=2"]), engine(&["--set", "gravity=2"]), "{name}");

        // As Notepad saves it.
        let text = fs::read_to_string(&path).unwrap();
        let (before, after) = text.split_at(text.find("update(self").or(text.find("void update")).unwrap());
        let edited = format!("\u{feff}{before}{}", after.replacen(stop, nothing, 1)).replace('\n', "\r\n");
        fs::write(&path, edited).unwrap();
        assert_eq!(coded(&[]), engine(&["--pitfall", "keep-change-y"]), "{name}");

        let line = text.lines().position(|line| line.contains("change_y += gravity")).unwrap() + 1;
        fs::write(&path, text.replace("change_y += gravity", "change_y += gravty")).unwrap();
        let output = run(&["--code", file]);
        assert_eq!(output.status.code(), Some(1));
        assert_refused(output, &[&format!("line {line}"), "`gravty`", "`gravity`"]);
    }
}

#[test]
fn the_files_own_constants_stand() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.py");
    let file = path.to_str().unwrap();
    printed(framestep(&["export", "six-frame-jump", "--set", "gravity=2", "--physics-only", "--to", file]));
    let trace = |more: &[&str]| printed(framestep(&[&["run", "six-frame-jump"], more].concat()));
    let wanted = heights(&trace(&["--format", "csv", "--method", "discrete", "--set", "gravity=2"]));
    assert_eq!(heights(&trace(&["--format", "csv", "--code", file])), wanted);
    let json: Value = serde_json::from_str(&trace(&["--format", "json", "--code", file])).unwrap();
    assert_eq!(json["lanes"][0]["method"], "code");
}
