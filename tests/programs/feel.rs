//! Scenes with the conventions and feel settings on.

use std::fs;
use std::path::{Path, PathBuf};

use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};
use serde_json::Value;

use super::cases::{Case, METHODS, MISTAKES, awkward_scene, awkward_world, with_masks};
use super::{framestep, output};

/// Each setting, and the values that random scenes give it.
const SETTINGS: [(&str, &[&str]); 8] = [
    ("axis_order", &["'x-first'"]),
    ("max_fall_speed", &["0", "2", "4.5", "8"]),
    ("acceleration", &["0.5", "1", "1.5", "9"]),
    ("friction", &["0", "0.25", "1", "3"]),
    ("jump_cut", &["0", "0.25", "0.5"]),
    ("coyote_frames", &["1", "2", "5"]),
    ("jump_buffer", &["1", "2", "5"]),
    ("air_jumps", &["1", "2"]),
];

/// A ledge, a floor and a wall, with every setting on.
const COURSE: &str = "
frames=70\ngravity=1\njump_speed=9\nmove_speed=5
axis_order='x-first'\nmax_fall_speed=7\nacceleration=0.75\nfriction=0.5
jump_cut=0.5\ncoyote_frames=4\njump_buffer=5\nair_jumps=1
[[sprite]]\nleft=0\ntop=80\nwidth=20\nheight=20\nplayer=true
[[platform]]\nleft=-20\ntop=100\nwidth=40\nheight=10
[[platform]]\nleft=-500\ntop=140\nwidth=1000\nheight=40
[[platform]]\nleft=130\ntop=0\nwidth=40\nheight=140
";
const COURSE_FRAMES: u32 = 70;
/// Key, first frame, and frames held.
const COURSE_PRESSES: [(&str, u32, u32); 8] = [
    ("right", 1, 34),
    ("jump", 9, 3),
    ("jump", 16, 1),
    ("jump", 22, 2),
    ("jump", 31, 2),
    ("jump", 37, 9),
    ("left", 44, 8),
    ("jump", 62, 1),
];

fn write(folder: &Path, name: &str, text: &str) -> String {
    fs::write(folder.join(name), text).unwrap();
    folder.join(name).to_str().unwrap().to_owned()
}

fn press((key, frame, hold): (&str, u32, u32)) -> String {
    format!("[[key]]\npress='{key}'\nframe={frame}\nhold={hold}\n")
}

/// A run in which every setting makes a difference.
pub fn course(folder: &Path, method: &str) -> Case {
    let text = COURSE.to_owned() + &COURSE_PRESSES.map(press).concat();
    Case::new(&write(folder, "course.toml", &text), method, &[])
}

/// For each frame of the course, the keys that are down, such as `RIGHT+SPACE`.
pub fn held_keys() -> Vec<String> {
    let held = |frame: u32| {
        let down = COURSE_PRESSES.iter().filter(|(_, first, hold)| (*first..first + hold).contains(&frame));
        down.map(|(key, ..)| key.replace("jump", "space").to_uppercase()).collect::<Vec<_>>().join("+")
    };
    (1..=COURSE_FRAMES).map(held).collect()
}

/// Puts them in a Java driver, in place of `HELD_KEYS`.
pub fn with_held_keys(driver: &str) -> String {
    driver.replace("HELD_KEYS", &format!("new String[] {{\"{}\"}}", held_keys().join("\", \"")))
}

/// Scene files are written into `folder`.
pub fn cases(folder: &Path) -> Vec<Case> {
    // Two methods to a scene keep the run short: one that moves axis by axis, and one that follows the path.
    let methods = |index: usize| [METHODS[index % 2], METHODS[2 + index / 2 % 2]];
    let files = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases/feel")).unwrap();
    let mut paths: Vec<PathBuf> = files.map(|file| file.unwrap().path()).collect();
    paths.sort();
    let mut cases = Vec::new();
    for (index, path) in paths.iter().enumerate() {
        cases.extend(methods(index).map(|method| Case::new(path.to_str().unwrap(), method, &[])));
    }
    cases.extend(METHODS.map(|method| course(folder, method)));
    for mistake in MISTAKES {
        let method = match mistake {
            "steps-rounded-down" => "substep",
            "still-axis-unchecked" => "swept",
            _ => "discrete",
        };
        cases.push(course(folder, method).with(&["--pitfall", mistake]));
    }
    let mut random = TestRng::from_seed(RngAlgorithm::ChaCha, &[14; 32]);
    let scenes = std::env::var("FRAMESTEP_RANDOM_SCENES").map_or(28, |count| count.parse().unwrap());
    for index in 0..scenes {
        let text = random_scene(index, &mut random);
        let mistakes: Vec<&str> = MISTAKES.into_iter().filter(|_| index % 3 == 0 && random.random_bool(0.25)).collect();
        let scene = write(folder, &format!("feel{index}.toml"), &text);
        cases.extend(methods(index).map(|method| Case::new(&scene, method, &mistakes)));
        if index % 5 == 0 {
            let scene = write(folder, &format!("feel-masks{index}.toml"), &with_masks(&text, &mut random));
            cases.push(Case::new(&scene, "mask", &mistakes));
        }
    }
    cases
}

/// The first few have one setting each, and the rest have several.
fn random_scene(index: usize, random: &mut TestRng) -> String {
    let mut text = format!("jump_speed={}\n", random.random_range(2..9));
    for (place, (name, values)) in SETTINGS.into_iter().enumerate() {
        if index == place || (index >= SETTINGS.len() && random.random_bool(0.6)) {
            text += &format!("{name}={}\n", values[random.random_range(0..values.len())]);
        }
    }
    let boxes = if random.random_bool(0.5) { awkward_scene(random) } else { awkward_world(random) };
    let has_player = boxes.contains("player=true");
    text += &if has_player { boxes } else { boxes.replacen("player=false", "player=true", 1) };
    for key in ["jump", "jump", "right"] {
        text += &press((key, random.random_range(1..14), random.random_range(1..3)));
    }
    text
}

#[test]
fn every_setting_makes_a_difference_on_the_course() {
    let folder = tempfile::tempdir().unwrap();
    let case = course(folder.path(), "discrete");
    let defaults = ["y-first", "none", "none", "none", "1", "0", "0", "0"];
    for ((name, _), default) in SETTINGS.into_iter().zip(defaults) {
        assert_ne!(case.with(&["--set", &format!("{name}={default}")]).engine_rows(1), case.engine_rows(1), "{name}");
    }
}

#[test]
fn a_lanes_own_settings_give_the_program_that_the_scenes_would() {
    let folder = tempfile::tempdir().unwrap();
    let (boxes, file) = (&COURSE[COURSE.find("[[sprite]]").unwrap()..], |name: &str| folder.path().join(name));
    let assignments = SETTINGS.map(|(name, values)| format!("{name}={}", values[0]));
    let lanes =
        format!("[[lane]]\nmethod='discrete'\nset={}\n[[lane]]\nmethod='swept'\n", Value::from(&assignments[..]));
    let in_lane = write(folder.path(), "lane.toml", &format!("title='a'\n{boxes}{lanes}"));
    let in_scene = write(folder.path(), "scene.toml", &format!("title='a'\n{}\n{boxes}", assignments.join("\n")));
    for extension in ["py", "java", "pde"] {
        let code = |scene: &str, name: &str| {
            let path = file(&format!("{name}.{extension}"));
            output(framestep().args(["export", scene, "--physics-only", "--to"]).arg(&path));
            let text = fs::read_to_string(path).unwrap();
            // The first line names the lane.
            text.lines().skip(1).collect::<Vec<_>>().join("\n")
        };
        let from_lane = code(&in_lane, "lane");
        assert!(from_lane.contains("coyote_frames = 1"), "{from_lane}");
        assert_eq!(from_lane, code(&in_scene, "scene"));
    }
}
