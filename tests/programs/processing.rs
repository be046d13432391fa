//! The Processing sketches, and the physics alone pasted into a student's class, against Processing's own core.
//!
//! `PROCESSING_CORE` is the path of its `core.jar`, which `.ci/run` fetches. Its preprocessor is not run. A sketch
//! is plain Java, so here it only gets the class around it, and the imports that Processing gives every sketch.

use std::env;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use super::cases::{self, Case};
use super::{beside_this_file, feel, output};

const METHODS: [&str; 4] = ["discrete", "substep", "segment", "swept"];
/// In pixels.
const TOLERANCE: f64 = 0.01;

/// Where floats decide a tie otherwise than the engine. No preset has one.
const TIES: &[Tie] = &[
    // A ball rattles in a closing gap, which gets thinner than a sketch's EPSILON but not the engine's tolerance.
    // So the sketch finds no room and crushes it, while the engine's ball lives through the frame.
    Tie { scene: "rattle-in-a-row.toml", method: "swept", frame: 8 },
];

const FEEL_TIES: &[Tie] = &[
    // A lift carries a centre up a wall, 5,000 px out, where floats are half a sketch's EPSILON apart.
    // In the sketch it slips into the wall.
    Tie { scene: "feel13.toml", method: "segment", frame: 7 },
];

struct Tie {
    scene: &'static str,
    method: &'static str,
    /// The first that differs.
    frame: u32,
}

/// Sketches in a package each, for one compiler and one JVM.
pub struct Sketchbook {
    pub folder: TempDir,
    sources: Vec<PathBuf>,
    count: usize,
}

impl Sketchbook {
    pub fn new() -> Sketchbook {
        let sources = vec![beside_this_file("processing/Sketches.java")];
        Sketchbook { folder: tempfile::tempdir().unwrap(), sources, count: 0 }
    }

    /// `driver` is the text of a subclass of the sketch, called `Driver`.
    pub fn add(&mut self, sketch: &str, driver: Option<String>) {
        assert_eq!(newer_syntax(sketch), None, "{sketch}");
        let package = format!("p{}", self.count);
        let imports = "import processing.core.*; import java.util.ArrayList;";
        let wrapped = format!("{imports} public class Jump extends PApplet {{ {sketch}\n}}");
        fs::create_dir(self.folder.path().join(&package)).unwrap();
        for (class, text) in [("Jump", wrapped)].into_iter().chain(driver.map(|text| ("Driver", text))) {
            let path = self.folder.path().join(format!("{package}/{class}.java"));
            fs::write(&path, format!("package {package}; {text}")).unwrap();
            self.sources.push(path);
        }
        self.count += 1;
    }

    pub fn class_path(&self) -> OsString {
        let core = env::var_os("PROCESSING_CORE").expect("PROCESSING_CORE is the path of Processing 4's core.jar");
        env::join_paths([self.folder.path(), Path::new(&core)]).unwrap()
    }

    /// As Java 7, which Processing 3 compiles. JDK 20 and later go back only to 8.
    pub fn compile(&self) {
        let knows_7 = Command::new("javac").args(["-source", "7", "-version"]).output().unwrap().status.success();
        let source = if knows_7 { "7" } else { "8" };
        let options = ["-Xlint:all,-options,-path,-classfile", "-Werror", "-source", source, "-encoding", "ASCII"];
        let mut javac = Command::new("javac");
        javac.args(options).arg("-cp").arg(self.class_path()).arg("-d").arg(self.folder.path());
        output(javac.args(&self.sources));
    }

    /// What each of the first `count` drivers prints.
    fn run(&self, count: usize) -> Vec<String> {
        let mut java = Command::new("java");
        java.args(["-Djava.awt.headless=true", "-cp"]).arg(self.class_path());
        let printed = output(java.arg("Sketches").arg(count.to_string()));
        let printed: Vec<String> = printed.trim_end().split("\n\n").map(String::from).collect();
        assert_eq!(printed.len(), count);
        printed
    }
}

/// The first thing in the code that Processing 3's preprocessor, whose grammar is Java 5's, cannot read.
fn newer_syntax(sketch: &str) -> Option<String> {
    let code_of = |line: &str| -> String {
        let outside_strings: String = line.replace("\\\"", "").split('"').step_by(2).collect();
        outside_strings.split("//").next().unwrap().to_owned()
    };
    let is_newer = |code: &String| {
        let is_multi_catch = code.split_once("catch").is_some_and(|(_, rest)| rest.contains('|'));
        let mut words = code.split(|sign: char| !sign.is_alphanumeric() && sign != '_');
        let is_newer_number = |word: &str| word.starts_with(char::is_numeric) && word.contains('_');
        is_multi_catch
            || code.replace(' ', "").starts_with("try(")
            || ["<>", "->", "::", ">>,"].iter().any(|sign| code.replace(' ', "").contains(sign))
            || words.any(|word| word == "var" || word.starts_with("0b") || is_newer_number(word))
    };
    sketch.lines().map(code_of).find(is_newer)
}

#[test]
fn the_tab_and_the_exports_have_only_syntax_that_processing_3_reads() {
    for newer in ["new ArrayList<>()", "catch (A | B c)", "f(a -> a)", "try (File f = g())", "n = 30_000", "var a"] {
        assert!(newer_syntax(newer).is_some(), "{newer}");
    }
    assert_eq!(newer_syntax(include_str!("../../recorder/Framestep.pde")), None);
    for method in METHODS {
        for flags in [&[][..], &["--physics-only"]] {
            assert_eq!(newer_syntax(&exported(&Case::new("classroom-jump", method, &[]), flags)), None);
        }
    }
}

pub fn fixture(name: &str) -> String {
    fs::read_to_string(beside_this_file(&format!("processing/{name}"))).unwrap()
}

fn exported(case: &Case, flags: &[&str]) -> String {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("Jump")).unwrap();
    fs::read_to_string(case.with(flags).export(folder.path().join("Jump/Jump.pde"))).unwrap()
}

/// The rows that each case's sketch prints for all its sprites.
fn traces(cases: &[Case]) -> Vec<String> {
    let mut book = Sketchbook::new();
    for case in cases {
        let sketch = exported(case, &[]);
        let lone = ["player", "sprite"].into_iter().find(|name| sketch.contains(&format!("\nSprite {name};")));
        let sprites = lone.map_or("sprites".to_owned(), |name| format!("new Sprite[] {{{name}}}"));
        book.add(&sketch, Some(fixture("EverySprite.java").replace("SPRITES", &sprites)));
    }
    book.compile();
    book.run(cases.len())
}

#[test]
#[ignore = "needs a JDK and Processing's core.jar"]
fn sketches_follow_the_engine() {
    let folder = tempfile::tempdir().unwrap();
    check_sketches(&cases::all(folder.path()), folder.path(), TIES);
}

pub fn check_sketch_against(exported: &Case, run: &Case) {
    run.check_sprites(&traces(std::slice::from_ref(exported))[0], TOLERANCE);
}

/// Generated scenes are in `folder`.
fn check_sketches(cases: &[Case], folder: &Path, known_ties: &[Tie]) {
    let mut ties = Vec::new();
    for (case, trace) in cases.iter().zip(traces(cases)) {
        let path = Path::new(&case.arguments[0]);
        let (name, method) = (path.file_name().unwrap().to_str().unwrap(), case.arguments[2].as_str());
        if known_ties.iter().any(|tie| (tie.scene, tie.method) == (name, method)) {
            let difference = case.first_difference(&trace, usize::MAX, TOLERANCE).unwrap_or_default();
            ties.push(difference.split(',').next().unwrap().to_owned());
        } else if path.starts_with(folder) && is_beyond_floats(&fs::read_to_string(path).unwrap()) {
            assert_eq!(trace.lines().count(), case.engine_rows(1).len(), "{case:?}");
        } else {
            case.check_sprites(&trace, TOLERANCE);
        }
    }
    assert_eq!(ties, known_ties.iter().map(|tie| format!("printed {}", tie.frame)).collect::<Vec<_>>());
}

/// Of a generated scene, which then only has to run to its end. Some lie 5,000,000 px out, where floats are half
/// a pixel apart. In others, crowds are packed or squeezed to make contacts as close together as they can be.
fn is_beyond_floats(scene: &str) -> bool {
    let is_far = |line: &str| line.strip_prefix("left=").is_some_and(|left| left.parse::<f64>().unwrap() < -1e6);
    scene.lines().any(is_far) || scene.contains("hits=['")
}

#[test]
#[ignore = "needs a JDK, Processing's core.jar and xvfb-run"]
fn the_sketch_plays_in_a_window_and_answers_to_the_keyboard() {
    let mut book = Sketchbook::new();
    book.add(&exported(&Case::new("classroom-jump", "discrete", &[]), &[]), Some(fixture("Keyboard.java")));
    book.compile();
    let mut java = Command::new("xvfb-run");
    java.args(["--auto-servernum", "--server-args=-screen 0 1280x720x24", "java", "-cp"]).arg(book.class_path());
    let printed = output(java.arg("p0.Driver"));
    // From (32, 284) at 6 px a frame: ten frames right, three left, and two jumps of 156.4 px.
    // The player stays down between them, though Space is still held. Then R takes it back.
    let wanted = ["92 284 FFA000", "74 128 FFA000", "74 284 FFA000", "74 128 FFA000", "32 284 FFA000"];
    assert_eq!(printed.lines().collect::<Vec<_>>(), wanted);
}

#[test]
#[ignore = "needs a JDK and Processing's core.jar"]
fn copied_processing_compiles_in_a_students_class_and_plays_the_jump() {
    let folder = tempfile::tempdir().unwrap();
    let jumps = METHODS.map(|method| Case::new("classroom-jump", method, &[]));
    let others = cases::all(folder.path());
    // Cases come four methods to a scene, so every fifth goes through all the methods.
    let sample = others.iter().enumerate().filter(|(index, case)| index % 5 == 0 || case.arguments[2] == "mask");
    let mut book = Sketchbook::new();
    for (index, case) in jumps.iter().chain(sample.map(|(_, case)| case)).enumerate() {
        let sketch = super::pasted(&fixture("Student.pde"), &exported(case, &["--physics-only"]));
        book.add(&sketch, (index < jumps.len()).then(|| fixture("PastedJump.java")));
    }
    book.compile();
    jumps.iter().zip(book.run(jumps.len())).for_each(|(case, trace)| case.check_sprites(&trace, TOLERANCE));
}

#[test]
fn the_classroom_jump_as_a_sketch_is_short_and_plain() {
    let text = exported(&Case::new("classroom-jump", "discrete", &[]), &[]);
    assert!(text.lines().count() <= 140, "{} lines", text.lines().count());
    assert!(text.lines().all(|line| line.len() <= 100));
    for construct in ["->", "::", "stream", "Set<", "Map<", "var ", "import ", "static ", "double", "Math."] {
        assert!(!text.contains(construct), "{construct}");
    }
    let parts = ["float gravity", "class Sprite", "void setup()", "void draw()", "void keyPressed()"];
    let places = parts.map(|part| text.find(part));
    assert!(places[0].is_some() && places.is_sorted(), "{places:?}");
}

#[test]
#[ignore = "needs a JDK and Processing's core.jar"]
fn sketches_follow_the_engine_with_feel_settings() {
    let folder = tempfile::tempdir().unwrap();
    let cases = feel::cases(folder.path());
    check_sketches(&cases, folder.path(), FEEL_TIES);
}

#[test]
#[ignore = "needs a JDK and Processing's core.jar"]
fn a_sketch_has_the_same_feel_from_the_keyboard_and_when_copied() {
    let mut book = Sketchbook::new();
    let courses = METHODS.map(|method| feel::course(book.folder.path(), method));
    for case in &courses {
        book.add(&exported(case, &[]), Some(feel::with_held_keys(&fixture("HoldKeys.java"))));
        let pasted = super::pasted(&fixture("Student.pde"), &exported(case, &["--physics-only"]));
        book.add(&pasted, Some(feel::with_held_keys(&fixture("PastedFeel.java"))));
    }
    book.compile();
    for (index, trace) in book.run(2 * courses.len()).iter().enumerate() {
        courses[index / 2].check_sprites(trace, TOLERANCE);
    }
}
