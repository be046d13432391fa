//! The scenes and lanes that are exported.

use std::fmt::{self, Write};
use std::fs;
use std::path::Path;

use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};
use serde_json::Value;

use super::{framestep, output};

pub const METHODS: [&str; 4] = ["discrete", "substep", "segment", "swept"];
pub const MISTAKES: [&str; 11] = [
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
    pub fn new(scene: &str, method: &str, mistakes: &[&str]) -> Case {
        let flags = mistakes.iter().flat_map(|mistake| ["--pitfall", mistake]);
        Case { arguments: [scene, "--method", method].into_iter().chain(flags).map(String::from).collect() }
    }

    pub fn with(&self, flags: &[&str]) -> Case {
        Case { arguments: self.arguments.iter().cloned().chain(flags.iter().map(|flag| flag.to_string())).collect() }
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
        // A mistake's preset has the mistake's name.
        let mistake: Vec<&str> = MISTAKES.into_iter().filter(|mistake| *mistake == name).collect();
        cases.extend(METHODS.map(|method| Case::new(name, method, &mistake)));
    }
    let mut random = TestRng::from_seed(RngAlgorithm::ChaCha, &[3; 32]);
    let scenes = std::env::var("FRAMESTEP_RANDOM_SCENES").map_or(36, |count| count.parse().unwrap());
    for index in 0..scenes {
        let scene = file(format!("random{index}.toml"), awkward_scene(&mut random));
        let mistakes: Vec<&str> = MISTAKES.into_iter().filter(|_| index % 2 == 0 && random.random_bool(0.2)).collect();
        cases.extend(METHODS.map(|method| Case::new(&scene, method, &mistakes)));
    }
    for index in 0..scenes * 2 / 3 {
        let scene = file(format!("world{index}.toml"), awkward_world(&mut random));
        let mistakes: Vec<&str> = MISTAKES.into_iter().filter(|_| index % 2 == 0 && random.random_bool(0.2)).collect();
        cases.extend(METHODS.map(|method| Case::new(&scene, method, &mistakes)));
    }
    let crowds = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases/crowds");
    for entry in fs::read_dir(crowds).unwrap() {
        let path = entry.unwrap().path();
        cases.extend(METHODS.map(|method| Case::new(path.to_str().unwrap(), method, &[])));
    }
    for index in 0..scenes / 3 {
        let scene = file(format!("squeeze{index}.toml"), squeezed_crowd(&mut random));
        cases.extend(METHODS.map(|method| Case::new(&scene, method, &[])));
    }
    let level = file("level.csv".to_owned(), "0,0,0,0,0\n1,0,0,0,1\n1,0,1,0,1\n1,1,1,1,1\n".to_owned());
    cases.extend(METHODS.map(|method| Case::new(&level, method, &[])));
    let tall: String =
        ["0,0,0,0,0,0,0,0,0\n"; 3].concat() + "1,0,0,0,0,0,0,0,1\n1,0,0,1,1,0,0,0,1\n1,1,1,1,1,1,1,1,1\n";
    let tall = file("tall.csv".to_owned(), tall);
    for method in METHODS {
        let mut case = Case::new(&tall, method, &[]);
        case.arguments.extend(["--set", "player.change_x=7", "--set", "player.change_y=-9"].map(String::from));
        cases.push(case);
    }
    cases.push(Case::new("ride", "mask", &[]));
    cases.push(Case::new("mask", "mask", &[]));
    for name in ["near-miss", "ramp", "tunnels"] {
        cases.push(Case::new(
            &format!("{}/tests/cases/world/mask-{name}.toml", env!("CARGO_MANIFEST_DIR")),
            "mask",
            &[],
        ));
    }
    for index in 0..scenes / 3 {
        let boxes = if index % 2 == 0 { awkward_scene(&mut random) } else { awkward_world(&mut random) };
        let scene = file(format!("masks{index}.toml"), with_masks(&boxes, &mut random));
        cases.push(Case::new(&scene, "mask", &[]));
    }
    cases.push(Case::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/format-1.toml"), "swept", &[]));
    let tiles: String =
        (0..3000).map(|index| format!("[[platform]]\nleft={index}.5\ntop=20\nwidth=1\nheight=9\n")).collect();
    let walker = "frames=9\ngravity=2\n[[sprite]]\nleft=2900\ntop=0\nwidth=5\nheight=5\nchange_x=15\n";
    cases.push(Case::new(&file("tiles.toml".to_owned(), format!("{walker}{tiles}")), "discrete", &[]));
    let lift = "[[platform]]\nleft=2890\ntop=9\nwidth=60\nheight=2\nchange_y=-1\nreverse_every=2\none_way=true\n";
    cases.push(Case::new(&file("lift.toml".to_owned(), format!("{walker}{tiles}{lift}")), "swept", &[]));
    let hostile = r#""\"\"\" ''' */ \\u000a \n\r\u0000 {{ 1/0 }} @@ !x \\\"); é😀\u2028 \n% if \\""#;
    let names = format!(
        "title={hostile}\nabout={hostile}\n{walker}name={hostile}\n[[platform]]\nname={hostile}\nleft=0\ntop=9\nwidth=9999\nheight=9"
    );
    let names = format!(
        "{names}\n{}",
        format!("[[sprite]]\nleft=0\ntop=0\nwidth=5\nheight=5\ngroup={hostile}\nhits=[{hostile}]\n").repeat(2)
    );
    cases.push(Case::new(&file("names.toml".to_owned(), names), "swept", &[]));
    cases
}

/// On a coarse lattice, so that seams, flush edges and exact corners are common, times a decimal.
pub fn awkward_scene(random: &mut TestRng) -> String {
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
    text + &keys_and_lag(random)
}

/// Crowded, on the same kind of lattice, with some or all of: moving platforms, one-way platforms
/// and sprites that hit each other.
pub fn awkward_world(random: &mut TestRng) -> String {
    let (tenths, origin) = ([10, 1, 7, 33][random.random_range(0..4)], [0, 3, -50_000][random.random_range(0..3)]);
    let features = [1, 2, 3, 4, 5, 6, 7, 7][random.random_range(0..8)];
    let [moves, one_way, links] = [1, 2, 4].map(|feature| features & feature != 0);
    let put = |random: &mut TestRng, key: &str, range: std::ops::Range<i32>, step: i32| {
        let offset = if key == "left" || key == "top" { origin } else { 0 };
        format!("{key}={}\n", f64::from(offset + random.random_range(range) * step * tenths) / 10.0)
    };
    let mut text = format!("frames=14\ndt={}\n", [1.0, 1.0, 0.5, 2.0][random.random_range(0..4)]);
    text += &put(random, "gravity", 0..3, 1);
    for _ in 0..random.random_range(4..12) {
        text += "[[platform]]\n";
        for (key, range, step) in [("left", -4..3, 8), ("top", -2..4, 8), ("width", 1..9, 4), ("height", 1..4, 4)] {
            text += &put(random, key, range, step);
        }
        if moves && random.random_bool(0.5) {
            text += &(put(random, "change_x", -2..3, 2) + &put(random, "change_y", -2..3, 2));
            if random.random_bool(0.6) {
                writeln!(text, "reverse_every={}", random.random_range(1..6)).unwrap();
            }
        }
        writeln!(text, "one_way={}", one_way && random.random_bool(0.5)).unwrap();
    }
    let sprites = random.random_range(if links { 2..6 } else { 1..3 });
    let player = random.random_range(0..=sprites);
    for index in 0..sprites {
        text += "[[sprite]]\n";
        for (key, range, step) in [
            ("left", -5..5, 4),
            ("top", -8..2, 4),
            ("width", 1..7, 2),
            ("height", 1..7, 2),
            ("change_x", -2..3, 2),
            ("change_y", -2..3, 4),
        ] {
            text += &put(random, key, range, step);
        }
        let on_hit = ["slide", "slide", "slide", "bounce", "bounce", "stop", "remove"][random.random_range(0..7)];
        writeln!(text, "on_hit='{on_hit}'\nplayer={}\nfalls={}", index == player, random.random_bool(0.9)).unwrap();
        if links {
            let hits = ["", "'g0'", "'g1'", "'g0', 'g1'"][random.random_range(0..4)];
            writeln!(text, "group='g{}'\nhits=[{hits}]", index % 2).unwrap();
        }
    }
    text + &keys_and_lag(random)
}

/// Sprites that all hit each other, in a room whose walls close in. Its floor may be one-way.
fn squeezed_crowd(random: &mut TestRng) -> String {
    let mut text = format!("frames=14\ngravity={}\n", random.random_range(0..2));
    for (place, key, way) in [
        ("left=-40\ntop=-40\nwidth=40\nheight=140", "change_x", 1),
        ("left=60\ntop=-40\nwidth=40\nheight=140", "change_x", -1),
        ("left=-40\ntop=-40\nwidth=140\nheight=40", "change_y", 1),
        ("left=-40\ntop=60\nwidth=140\nheight=40", "change_y", -1),
    ] {
        writeln!(text, "[[platform]]\n{place}\n{key}={}", way * random.random_range(0..4)).unwrap();
    }
    writeln!(text, "one_way={}", random.random_bool(0.5)).unwrap();
    for _ in 0..random.random_range(3..8) {
        let [left, top] = [(); 2].map(|()| random.random_range(0..13) * 4);
        let [change_x, change_y] = [(); 2].map(|()| random.random_range(-6..7));
        let on_hit = ["slide", "slide", "slide", "bounce", "bounce", "stop"][random.random_range(0..6)];
        writeln!(text, "[[sprite]]\nleft={left}\ntop={top}\nwidth=12\nheight=12").unwrap();
        writeln!(text, "change_x={change_x}\nchange_y={change_y}\non_hit='{on_hit}'\ngroup='g'\nhits=['g']").unwrap();
    }
    text
}

/// Gives every sprite, and about half of the platforms, a shape.
pub fn with_masks(scene: &str, random: &mut TestRng) -> String {
    const SHAPES: [&str; 4] = ["'.#','##'", "'#.','##'", "'.#.','###','.#.'", "'####','#..#'"];
    let mut text = String::new();
    for line in scene.lines() {
        writeln!(text, "{line}").unwrap();
        if line == "[[sprite]]" || (line == "[[platform]]" && random.random_bool(0.5)) {
            writeln!(text, "mask=[{}]", SHAPES[random.random_range(0..4)]).unwrap();
        }
    }
    text
}

fn keys_and_lag(random: &mut TestRng) -> String {
    let mut text = String::new();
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
