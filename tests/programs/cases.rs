//! The scenes and lanes that are exported.

use std::fmt::{self, Write};
use std::fs;
use std::path::Path;

use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};
use serde_json::Value;

use super::{framestep, output};

const METHODS: [&str; 4] = ["discrete", "substep", "segment", "swept"];
const PITFALLS: [&str; 11] = [
    "move-before-gravity",
    "jump-anywhere",
    "keep-change-y",
    "sticky-ceiling",
    "sticky-wall",
    "first-in-list",
    "both-axes-at-once",
    "steps-rounded-down",
    "still-axis-unchecked",
    "int-rect-truncate",
    "int-rect-round",
];

pub struct Case {
    pub arguments: Vec<String>,
}

impl Case {
    pub fn new(scene: &str, method: &str, pitfalls: &[&str]) -> Case {
        let flags = pitfalls.iter().flat_map(|pitfall| ["--pitfall", pitfall]);
        Case { arguments: [scene, "--method", method].into_iter().chain(flags).map(String::from).collect() }
    }
}

/// With the scene's text, since a generated file is gone by the time a failure is read.
impl fmt::Debug for Case {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            out,
            "{}\n{:.2000}",
            self.arguments.join(" "),
            fs::read_to_string(&self.arguments[0]).unwrap_or_default()
        )
    }
}

/// Scene files are written into `folder`.
pub fn all(folder: &Path) -> Vec<Case> {
    let file = |name: String, text: String| {
        fs::write(folder.join(&name), text).unwrap();
        folder.join(name).to_str().unwrap().to_owned()
    };
    let mut cases = Vec::new();
    let presets: Value = serde_json::from_str(&output(framestep().args(["presets", "--format", "json"]))).unwrap();
    for name in presets.as_array().unwrap().iter().map(|preset| preset["name"].as_str().unwrap()) {
        // A pitfall's preset has the pitfall's name.
        let pitfall: Vec<&str> = PITFALLS.into_iter().filter(|pitfall| *pitfall == name).collect();
        cases.extend(METHODS.map(|method| Case::new(name, method, &pitfall)));
    }
    let mut random = TestRng::from_seed(RngAlgorithm::ChaCha, &[3; 32]);
    let scenes = std::env::var("FRAMESTEP_RANDOM_SCENES").map_or(50, |count| count.parse().unwrap());
    for index in 0..scenes {
        let scene = file(format!("random{index}.toml"), awkward_scene(&mut random));
        let pitfalls: Vec<&str> = PITFALLS.into_iter().filter(|_| index % 2 == 0 && random.random_bool(0.2)).collect();
        cases.extend(METHODS.map(|method| Case::new(&scene, method, &pitfalls)));
    }
    cases.push(Case::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/format-1.toml"), "swept", &[]));
    let tiles: String =
        (0..3000).map(|index| format!("[[platform]]\nleft={index}.5\ntop=20\nwidth=1\nheight=9\n")).collect();
    let walker = "frames=9\ngravity=2\n[[sprite]]\nleft=2900\ntop=0\nwidth=5\nheight=5\nchange_x=15\n";
    cases.push(Case::new(&file("tiles.toml".to_owned(), format!("{walker}{tiles}")), "discrete", &[]));
    let hostile = r#""\"\"\" ''' */ \\u000a \n\r\u0000 {{ 1/0 }} @@ !x \\\"); é😀\u2028 \n% if \\""#;
    let names = format!(
        "title={hostile}\nabout={hostile}\n{walker}name={hostile}\n[[platform]]\nname={hostile}\nleft=0\ntop=9\nwidth=9999\nheight=9"
    );
    cases.push(Case::new(&file("names.toml".to_owned(), names), "swept", &[]));
    cases
}

/// On a coarse lattice, so that seams, flush edges and exact corners are common, times a decimal.
fn awkward_scene(random: &mut TestRng) -> String {
    let (tenths, origin) = ([10, 1, 7, 33][random.random_range(0..4)], [0, 3, -50_000_000][random.random_range(0..3)]);
    let mut text = format!("frames=14\ndt={}\n", [1.0, 1.0, 0.5, 2.0][random.random_range(0..4)]);
    let mut put = |random: &mut TestRng, key: &str, range: std::ops::Range<i32>, step: i32| {
        let offset = if key.ends_with("left") || key == "top" { origin } else { 0 };
        writeln!(text, "{key}={}", f64::from(offset + random.random_range(range) * step * tenths) / 10.0).unwrap();
    };
    put(random, "gravity", 0..3, 1);
    for _ in 0..random.random_range(4..16) {
        for (key, range, step) in
            [("[[platform]]\nleft", -4..4, 8), ("top", -4..4, 8), ("width", 1..5, 4), ("height", 1..5, 4)]
        {
            put(random, key, range, step);
        }
    }
    for (key, range, step) in [
        ("[[sprite]]\nleft", -8..8, 4),
        ("top", -12..4, 4),
        ("width", 1..5, 2),
        ("height", 1..5, 2),
        ("change_x", -3..4, 4),
        ("change_y", -3..4, 4),
    ] {
        put(random, key, range, step);
    }
    let on_hit = ["slide", "slide", "slide", "bounce", "bounce", "stop", "remove"][random.random_range(0..7)];
    writeln!(text, "on_hit='{on_hit}'\nplayer={}\nfalls={}", random.random_bool(0.7), random.random_bool(0.9)).unwrap();
    for key in ["left", "right", "jump", "jump"] {
        writeln!(
            text,
            "[[key]]\npress='{key}'\nframe={}\nhold={}",
            random.random_range(1..14),
            random.random_range(1..4)
        )
        .unwrap();
    }
    if random.random_bool(0.4) {
        writeln!(text, "[[lag]]\nframe={}\ndt={}", random.random_range(1..14), random.random_range(2..6)).unwrap();
    }
    text
}
