//! The Java programs, and the physics alone pasted into a student's class.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

use super::cases::{self, Case};
use super::{beside_this_file, feel, output};

const METHODS: [&str; 4] = ["discrete", "substep", "segment", "swept"];

/// Many programs, in a package each, since starting a compiler for every one would take minutes.
struct Packages {
    folder: TempDir,
    sources: Vec<PathBuf>,
    calls: String,
}

impl Packages {
    fn new() -> Packages {
        Packages { folder: tempfile::tempdir().unwrap(), sources: Vec::new(), calls: String::new() }
    }

    fn export(&self, case: &Case, package: usize) -> PathBuf {
        let folder = self.folder.path().join(format!("p{package}"));
        fs::create_dir(&folder).unwrap();
        case.export(folder.join("Game.java"))
    }

    fn add(&mut self, package: usize, class: &str, text: &str) {
        let path = self.folder.path().join(format!("p{package}/{class}.java"));
        fs::write(&path, format!("package p{package};\n{text}")).unwrap();
        self.sources.push(path);
    }

    /// Adds a class from tests/programs/java, whose `main` will be run.
    fn add_driver(&mut self, package: usize, class: &str) {
        self.add(package, class, &feel::with_held_keys(&fixture(class)));
        self.calls += &format!("p{package}.{class}.main(args);\n");
    }

    /// What the drivers print, cut at each empty line. A warning is a failure.
    fn compile_and_run(self) -> Vec<String> {
        let all = self.folder.path().join("All.java");
        fs::write(&all, format!("class All {{ public static void main(String[] args) {{\n{}}} }}", self.calls))
            .unwrap();
        let options = ["-Xlint:all", "-Werror", "--release", "11", "-encoding", "ASCII"];
        output(Command::new("javac").args(options).args(self.sources).arg(all));
        let printed = output(Command::new("java").arg("-cp").arg(self.folder.path()).arg("All"));
        printed.trim_end().split("\n\n").map(String::from).collect()
    }
}

fn fixture(class: &str) -> String {
    fs::read_to_string(beside_this_file(&format!("java/{class}.java"))).unwrap()
}

fn check_programs(cases: &[Case]) {
    let mut packages = Packages::new();
    for (index, case) in cases.iter().enumerate() {
        let program = packages.export(case, index);
        if index % 100 == 0 {
            case.check(&output(Command::new("java").arg(&program).arg("--trace").env_remove("DISPLAY")));
        }
        packages.add(index, "Game", &fs::read_to_string(program).unwrap());
        packages.add_driver(index, "EverySprite");
    }
    let printed = packages.compile_and_run();
    assert_eq!(printed.len(), 2 * cases.len());
    for (case, printed) in cases.iter().zip(printed.chunks(2)) {
        case.check(&printed[0]);
        assert!(!printed[0].split([',', '\n']).any(|number| number == "-0.0"), "{case:?}");
        case.check_sprites(&printed[1], 1e-6);
    }
}

#[test]
#[ignore = "needs a JDK"]
fn java_programs_match_and_compile_without_warnings() {
    let folder = tempfile::tempdir().unwrap();
    check_programs(&cases::all(folder.path()));
}

#[test]
#[ignore = "needs a JDK"]
fn java_programs_match_with_keys_that_coincide_and_sprites_on_one_axis() {
    let folder = tempfile::tempdir().unwrap();
    let sprite = |rest| format!("[[sprite]]\nleft=20\ntop=20\nwidth=5\nheight=5\n{rest}\n");
    let press = |key, frame, hold| format!("[[key]]\npress='{key}'\nframe={frame}\nhold={hold}\n");
    let walls = "[[platform]]\nleft=0\ntop=40\nwidth=60\nheight=9\n[[platform]]\nleft=40\ntop=0\nwidth=9\nheight=40\n";
    // Both arrows at once stop the player, and a jump that is pressed again before its release is one jump.
    let presses = [press("left", 2, 2), press("right", 2, 2), press("jump", 4, 6), press("jump", 10, 2)];
    let keys = format!("gravity=6\n{}{}", sprite("player=true\nchange_x=3"), presses.concat());
    let axes = ["change_x=4\non_hit='bounce'", "change_y=4\non_hit='stop'", "change_x=4\nchange_y=3", ""].map(sprite);
    let mut cases = Vec::new();
    for (name, text) in [("keys", keys), ("axes", format!("gravity=0\n{}", axes.concat()))] {
        let path = folder.path().join(format!("{name}.toml"));
        fs::write(&path, format!("frames=14\n{text}{walls}")).unwrap();
        cases.extend(METHODS.map(|method| Case::new(path.to_str().unwrap(), method, &[])));
    }
    check_programs(&cases);
}

#[test]
#[ignore = "needs a JDK"]
fn java_programs_keep_within_the_limits_on_methods_and_strings() {
    let folder = tempfile::tempdir().unwrap();
    let repeat = |count: u32, text: &dyn Fn(u32) -> String| (0..count).map(text).collect::<String>();
    let player = "[[sprite]]\nleft=0\ntop=-6\nwidth=5\nheight=5\nchange_x=1\nplayer=true\n";
    let tile = |left, top| format!("[[platform]]\nleft={left}\ntop={top}\nwidth=1\nheight=1\n");
    let mask = format!("mask=[{}]\n", "'#.','.#',".repeat(16));
    let scenes = [
        ("wide", "swept", repeat(1000, &|index| tile(index * 70, 0))),
        ("tall", "discrete", repeat(1000, &|index| tile(0, index * 12))),
        ("masks", "mask", repeat(1100, &|index| tile(index * 9, 0) + &mask)),
        ("keys", "discrete", repeat(1000, &|index| format!("[[key]]\npress='left'\nframe={}\n", 2 * index + 1))),
    ];
    let cases = scenes.map(|(name, method, rest)| {
        let path = folder.path().join(format!("{name}.toml"));
        let frames = if name == "keys" { 2000 } else { 5 };
        fs::write(&path, format!("frames={frames}\ngravity=1\n{player}{rest}")).unwrap();
        Case::new(path.to_str().unwrap(), method, &[])
    });
    check_programs(&cases);
}

#[test]
#[ignore = "needs a JDK"]
fn copied_java_compiles_in_a_students_class_and_plays_the_jump() {
    let folder = tempfile::tempdir().unwrap();
    let jumps = METHODS.map(|method| Case::new("classroom-jump", method, &[]));
    let others = cases::all(folder.path());
    // Cases come four methods to a scene, so every fifth goes through all the methods.
    let sample = others.iter().enumerate().filter(|(index, case)| index % 5 == 0 || case.arguments[2] == "mask");
    let mut packages = Packages::new();
    for (index, case) in jumps.iter().chain(sample.map(|(_, case)| case)).enumerate() {
        let copy = case.with(&["--physics-only"]);
        let members = fs::read_to_string(packages.export(&copy, index)).unwrap();
        packages.add(index, "Sprite", &super::pasted(&fixture("Sprite"), &members));
        if index < jumps.len() {
            packages.add_driver(index, "PastedJump");
        }
    }
    let printed = packages.compile_and_run();
    assert_eq!(printed.len(), jumps.len());
    jumps.iter().zip(printed).for_each(|(case, trace)| case.check(&trace));
}

#[test]
#[ignore = "needs a JDK"]
fn the_java_program_answers_to_the_keyboard() {
    let mut packages = Packages::new();
    let program = packages.export(&Case::new("classroom-jump", "discrete", &[]), 0);
    packages.add(0, "Game", &fs::read_to_string(program).unwrap());
    packages.add_driver(0, "PressKeys");
    // It starts at (32, 284), walks at 6, and rises by 14 - 0.6 in the first frame of a jump.
    assert_eq!(packages.compile_and_run(), ["14.0 270.6\n14.0 284.0\n14.0 270.6\n32.0 284.0"]);
}

#[test]
fn the_classroom_jump_in_java_is_short_and_plain() {
    let program = Packages::new();
    let text = fs::read_to_string(program.export(&Case::new("classroom-jump", "discrete", &[]), 0)).unwrap();
    assert!(text.lines().count() <= 232, "{} lines", text.lines().count());
    for construct in ["->", "::", "stream", "Set<", "Map<", "var "] {
        assert!(!text.contains(construct), "{construct}");
    }
    let places = ["double gravity", "class Sprite", "void restart", "void next_frame"].map(|part| text.find(part));
    assert!(places[0].is_some() && places.is_sorted(), "{places:?}");
}

#[test]
fn a_tile_level_in_java_is_its_grid() {
    let program = Packages::new();
    let level = program.folder.path().join("level.csv");
    fs::write(&level, "0,0,0,0,0\n1,0,0,0,1\n1,0,1,0,1\n1,1,1,1,1\n").unwrap();
    let text = fs::read_to_string(program.export(&Case::new(level.to_str().unwrap(), "discrete", &[]), 0)).unwrap();
    assert!(text.contains("\"#...#\",\n    \"#.#.#\",\n    \"#####\","), "{text}");
    assert_eq!(text.matches("new Platform(").count(), 1);
}

#[test]
#[ignore = "needs a JDK"]
fn java_programs_match_with_feel_settings() {
    let folder = tempfile::tempdir().unwrap();
    check_programs(&feel::cases(folder.path()));
}

#[test]
#[ignore = "needs a JDK"]
fn java_has_the_same_feel_from_the_keyboard_and_when_copied() {
    let (folder, mut packages) = (tempfile::tempdir().unwrap(), Packages::new());
    let courses = METHODS.map(|method| feel::course(folder.path(), method));
    for (index, case) in courses.iter().enumerate() {
        let (game, pasted) = (2 * index, 2 * index + 1);
        let program = fs::read_to_string(packages.export(case, game)).unwrap();
        packages.add(game, "Game", &program);
        packages.add_driver(game, "HoldKeys");
        let members = fs::read_to_string(packages.export(&case.with(&["--physics-only"]), pasted)).unwrap();
        packages.add(pasted, "Sprite", &super::pasted(&fixture("Sprite"), &members));
        packages.add_driver(pasted, "PastedFeel");
    }
    let printed = packages.compile_and_run();
    assert_eq!(printed.len(), 2 * courses.len());
    printed.iter().enumerate().for_each(|(index, trace)| courses[index / 2].check(trace));
}
