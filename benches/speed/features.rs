//! Every feature through the command line, the window and the site, on a small input and a large one.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs};

use framestep::bench::Headless;
use proptest::prelude::Rng;

use crate::marking::{LAB, class_of};
use crate::seeded;

const PROJECT: &str = env!("CARGO_MANIFEST_DIR");
const REPEATS: usize = 3;

/// The command's words, with `FILE` for the input. In the window the input is dropped, and then `key` is pressed.
struct Job {
    name: &'static str,
    input: PathBuf,
    command: &'static str,
    /// `None` if it is timed as a command alone.
    key: Option<&'static str>,
}

/// Ground with pits, and ledges at three heights, in stretches of five columns.
fn level(columns: usize) -> String {
    let mut random = seeded();
    let mut rows = vec![vec!["0"; columns]; 14];
    for start in (0..columns).step_by(5) {
        let has_pit = start > 0 && random.next_u32().is_multiple_of(4);
        let ledge = [10, 8, 6][random.next_u32() as usize % 3];
        let end = start + 5;
        let ground = if has_pit { start + 2 } else { start };
        rows[12][ground..end].fill("1");
        rows[13][ground..end].fill("1");
        rows[ledge][start + 3..end].fill("2");
    }
    rows.iter().map(|row| row.join(",") + "\n").collect()
}

fn jobs(folder: &Path, classes: [&Path; 2]) -> Vec<Job> {
    let [small, large] = [200, 2000].map(|columns| {
        let path = folder.join(format!("level-{columns}.csv"));
        fs::write(&path, level(columns)).unwrap();
        path
    });
    let own = |path: &str| Path::new(PROJECT).join(path);
    let (bullet, jump) = (own("presets/thin-wall.toml"), own("presets/classroom-jump.toml"));
    let lesson = own("presets/lessons/missed-bullet.toml");
    let job = |name, input: &Path, command, key| Job { name, input: input.to_owned(), command, key };
    vec![
        job("Run a preset", &bullet, "run FILE", Some("End")),
        job("Run a level of 2,000 columns", &large, "run FILE", Some("End")),
        job("Step by line", &jump, "export FILE --physics-only --to lines.py", Some("ArrowDown")),
        job("Open a lesson", &lesson, "check FILE", Some("PageDown")),
        job("Safe speeds", &bullet, "map --size 6 --speed 1..60 --wall 4", Some("x")),
        job("Reach, 200 columns", &small, "jump FILE", Some("j")),
        job("Reach, 2,000 columns", &large, "jump FILE", Some("j")),
        job("Read a recording", &own("tests/fixtures/recording-2.framestep"), "diagnose FILE", Some("ArrowDown")),
        job("Mark 30 sketches", &classes[0].join(LAB), "mark lab-platforms FILE", Some("Home")),
        job("Mark 300 sketches", &classes[1].join(LAB), "mark lab-platforms FILE", Some("Home")),
        job("A program", &large, "export FILE --to game.py", None),
        job("A PNG", &bullet, "export FILE --to picture.png", None),
        job("A worksheet", &lesson, "export FILE --to sheet.html", None),
        job("A GIF of 600 frames", &own("benches/speed/bouncing.toml"), "export FILE --to film.gif", None),
    ]
}

fn as_a_command(job: &Job) -> Duration {
    let folder = tempfile::tempdir().unwrap();
    let words = job.command.split(' ').map(|word| if word == "FILE" { job.input.as_os_str() } else { word.as_ref() });
    let mut command = Command::new(env!("CARGO_BIN_EXE_framestep"));
    command.args(words).current_dir(&folder).stdout(Stdio::null()).stderr(Stdio::null());
    let start = Instant::now();
    assert!(command.status().unwrap().success(), "{}", job.name);
    start.elapsed()
}

/// Until no work is left, and the longest screen frame of that.
fn in_the_window(job: &Job, key: &str) -> (Duration, Duration) {
    let mut window = Headless::start();
    let mut moments = vec![Instant::now()];
    window.drop_file(&job.input);
    moments.push(Instant::now());
    window.press(key);
    moments.push(Instant::now());
    while window.is_busy() {
        window.frame();
        moments.push(Instant::now());
    }
    let frames = || moments.windows(2).map(|pair| pair[1] - pair[0]);
    (frames().sum(), frames().max().unwrap())
}

/// The same in Chromium, a line for each job and then one for a drag. None unless `.ci/web` has built the site.
fn on_the_site(jobs: &[Job], level: &Path) -> Vec<String> {
    let mut node = Command::new("node");
    node.arg(Path::new(PROJECT).join("web/test/timing.js")).arg(level).stderr(Stdio::inherit());
    for job in jobs {
        node.args(job.key.into_iter().flat_map(|key| [job.input.as_os_str(), key.as_ref()]));
    }
    let printed = node.output().map(|output| output.stdout).unwrap_or_default();
    String::from_utf8_lossy(&printed).lines().map(str::to_owned).collect()
}

pub fn through_every_interface() {
    let filter = env::args().skip(1).find(|argument| !argument.starts_with('-'));
    if filter.is_some_and(|filter| !"features".contains(&filter)) {
        return;
    }
    let (folder, classes) = (tempfile::tempdir().unwrap(), [30, 300].map(class_of));
    let jobs = jobs(folder.path(), classes.each_ref().map(|class| class.path()));
    let tiles = folder.path().join("tiles.toml");
    fs::write(&tiles, crate::levels::to_drag_gravity_in().to_toml()).unwrap();
    let mut site = on_the_site(&jobs, &tiles).into_iter();
    println!("| Milliseconds (longest screen frame) | Command | Window | Site |");
    for job in &jobs {
        let command = (0..REPEATS).map(|_| as_a_command(job)).min().unwrap().as_millis();
        let windows = job.key.map(|key| {
            let (all, longest) = (0..REPEATS).map(|_| in_the_window(job, key)).min().unwrap();
            format!("{} ({}) | {}", all.as_millis(), longest.as_millis(), site.next().unwrap_or_default())
        });
        println!("| {} | {command} | {} |", job.name, windows.as_deref().unwrap_or("|"));
    }
    let drag = site.next().and_then(|line| line.parse().ok()).unwrap_or(f64::NAN);
    crate::report("of a 60 Hz frame: dragging gravity in Chromium, slowed four times", drag * 60.0 / 1000.0);
}
