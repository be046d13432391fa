//! Right routines for the built-in labs, and markers that run code on real CPython and a real JVM.
#![allow(dead_code, reason = "each test program that includes this uses a part")]

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use tempfile::TempDir;

pub const NOT_RUN: &str = "not run";

/// By `LAB/NAME`: [`NOT_RUN`], or the names of the failed checks with spaces between them.
pub type Marks = BTreeMap<String, String>;

#[derive(Clone, Debug)]
pub struct Routine {
    pub lab: String,
    pub name: String,
    pub is_python: bool,
    pub text: String,
}

impl Routine {
    pub fn key(&self) -> String {
        format!("{}/{}", self.lab, self.name)
    }

    /// Writes it where the markers look for it.
    pub fn save_under(&self, folder: &Path) -> PathBuf {
        let path = folder.join(self.key()).join(&self.name).with_extension(if self.is_python { "py" } else { "pde" });
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, &self.text).unwrap();
        path
    }
}

pub fn file(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/labs").join(name)
}

pub fn right_routines() -> Vec<Routine> {
    let mut routines = Vec::new();
    for lab in LABS {
        for entry in fs::read_dir(file("right").join(lab)).unwrap() {
            let path = entry.unwrap().path();
            let name = path.file_name().unwrap().to_str().unwrap().replace('.', "_");
            let (is_python, text) = (name.ends_with("_py"), fs::read_to_string(&path).unwrap());
            routines.push(Routine { lab: lab.to_owned(), name, is_python, text });
        }
    }
    routines.sort_by_key(Routine::key);
    routines
}

pub const LABS: [&str; 4] = ["lab-platforms", "lab-substeps", "lab-segment", "lab-swept"];

pub fn printed_by(command: &mut Command) -> String {
    let done = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(done.status.success(), "{command:?}:\n{}", String::from_utf8_lossy(&done.stderr));
    String::from_utf8(done.stdout).unwrap()
}

fn marks_from(command: &mut Command) -> Marks {
    let entry = |line: &str| line.split_once(':').map(|(key, mark)| (key.to_owned(), mark.to_owned())).unwrap();
    printed_by(command).lines().map(entry).collect()
}

/// From the program's `mark`, with the reason for each that was not run.
pub fn framestep_marks(program: &str, folder: &Path) -> BTreeMap<String, (String, String)> {
    let mut marks = BTreeMap::new();
    for lab in LABS {
        let printed = printed_by(Command::new(program).args(["mark", lab, "--format", "json"]).arg(folder.join(lab)));
        for student in serde_json::from_str::<Vec<serde_json::Value>>(&printed).unwrap() {
            let text = |key: &str| student[key].as_str().unwrap_or_default().to_owned();
            let failed: Vec<String> = serde_json::from_value(student["failed"].clone()).unwrap();
            let mark = if text("status") == NOT_RUN { text("status") } else { failed.join(" ") };
            marks.insert(format!("{lab}/{}", text("name")), (mark, text("problem")));
        }
    }
    marks
}

pub fn cpython_marks(folder: &Path) -> Marks {
    marks_from(Command::new("python3").arg(file("marker.py")).arg(folder))
}

/// Marker.java, compiled.
pub struct JvmMarker(TempDir);

impl JvmMarker {
    pub fn compile() -> JvmMarker {
        let marker = JvmMarker(tempfile::tempdir().unwrap());
        let sources = ["Marker.java", "Checks.java"].map(file);
        printed_by(marker.tool("javac").arg("-d").arg(marker.0.path()).args(sources));
        marker
    }

    pub fn marks(&self, folder: &Path) -> Marks {
        let built = tempfile::tempdir().unwrap();
        let options = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Djava.awt.headless=true", "labs.Marker"];
        marks_from(self.tool("java").args(options).arg(folder).arg(built.path()))
    }

    fn tool(&self, name: &str) -> Command {
        let core = env::var_os("PROCESSING_CORE").expect("PROCESSING_CORE is the path of Processing 4's core.jar");
        let mut command = Command::new(name);
        command.arg("-cp").arg(env::join_paths([self.0.path(), Path::new(&core)]).unwrap());
        command
    }
}
