//! The program as a script sees it.

use std::io::Read;
use std::process::{Command, Output, Stdio};

use serde_json::{Value, json};

const FIXTURE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/format-1.toml");
const SPRITE: &str = "[[sprite]]\nleft = 0\ntop = 0\nwidth = 6\nheight = 6\n";

fn command(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_framestep"));
    command.args(args).current_dir(std::env::temp_dir());
    for name in ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"] {
        command.env_remove(name);
    }
    command
}

pub fn framestep(args: &[&str]) -> Output {
    command(args).output().unwrap()
}

/// Runs with `FILE` standing for a file of these bytes.
pub fn with_file(bytes: impl AsRef<[u8]>, args: &[&str]) -> Output {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my scene.toml");
    std::fs::write(&path, bytes).unwrap();
    framestep(&args.iter().map(|arg| if *arg == "FILE" { path.to_str().unwrap() } else { arg }).collect::<Vec<_>>())
}

#[track_caller]
pub fn printed(output: Output) -> String {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[track_caller]
pub fn parsed(output: Output) -> Value {
    serde_json::from_str(&printed(output)).unwrap()
}

#[track_caller]
pub fn assert_refused(output: Output, words: &[&str]) {
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(matches!(output.status.code(), Some(1 | 2)) && output.stdout.is_empty(), "{message}");
    for word in words {
        assert!(message.contains(word), "no {word:?} in: {message}");
    }
}

#[test]
fn help_and_version() {
    assert!(["presets", "run", "check"].iter().all(|name| printed(framestep(&["--help"])).contains(name)));
    assert_eq!(printed(framestep(&["--version"])).trim(), concat!("framestep ", env!("CARGO_PKG_VERSION")));
}

#[test]
fn every_listed_preset_runs_from_any_folder() {
    let presets = parsed(framestep(&["presets", "--format", "json"]));
    assert!(presets.as_array().unwrap().len() >= 16);
    for preset in presets.as_array().unwrap() {
        let name = preset["name"].as_str().unwrap();
        assert_eq!(parsed(framestep(&["check", name, "--format", "json"]))["title"], preset["title"]);
        assert_eq!(parsed(framestep(&["run", name, "--format", "json"]))["lanes"].as_array().unwrap().len(), 4);
    }
}

#[test]
fn the_json_trace_has_every_field() {
    let trace = parsed(framestep(&["run", "thin-wall", "--method", "Swept", "--format", "JSON", "--frames", "2"]));
    let lane = &trace["lanes"][0];
    assert_eq!((&trace["format"], &lane["method"], &lane["pitfalls"]), (&json!(1), &json!("swept"), &json!([])));
    assert_eq!(
        lane["frames"].as_array().unwrap()[2..],
        [json!({"frame": 2, "dt": 1, "sprites": [{
            "name": "bullet", "center_x": 67, "center_y": 10, "change_x": 0, "change_y": 0,
            "on_platform": false, "alive": true, "verdict": "hit", "steps": 1, "box_tests": 1,
            "hits": [{"with": "wall", "time": 0.28, "normal": [-1, 0]}]}]})]
    );
}

#[test]
fn the_table_and_csv_give_numbers_as_people_write_them() {
    let args = |format| {
        ["run", "classroom-jump", "--method", "discrete", "--set", "gravity=0.1", "--frames", "3", "--format", format]
    };
    let row: Vec<String> =
        printed(framestep(&args("table"))).lines().last().unwrap().split_whitespace().map(String::from).collect();
    assert_eq!(row, ["3", "player", "50", "242.6", "6", "-13.7", "false", "clear"]);
    assert_eq!(
        printed(framestep(&args("csv"))).lines().last().unwrap(),
        "discrete,,3,1,player,50,242.6,6,-13.7,false,true,clear,1,2,"
    );
}

#[test]
fn a_name_stays_text_in_csv() {
    let csv =
        printed(with_file(format!("frames = 0\n{SPRITE}name = '=SUM(1,\"2\")'"), &["run", "FILE", "--format", "csv"]));
    assert!(csv.lines().nth(1).unwrap().contains(",\"'=SUM(1,\"\"2\"\")\","), "{csv}");
}

#[test]
fn format_1_opens_whole() {
    let summary = parsed(framestep(&["check", FIXTURE, "--format", "json"]));
    assert_eq!([&summary["sprites"], &summary["platforms"], &summary["solid_area"]], [2, 1, 4100]);
    let trace = parsed(framestep(&["run", FIXTURE, "--method", "swept", "--format", "json"]));
    let sprites = &trace["lanes"][0]["frames"][6]["sprites"];
    // The hero walks for 1 + 1 + 2 + 1 frames at 3, and rises 5.5 + 9 + 4 + 3.5 + 3.
    assert_eq!([&sprites[0]["center_x"], &sprites[0]["center_y"]], [20, 70]);
    // The ball covers 7 × 12: 58 down and 26 back up.
    assert_eq!([&sprites[1]["center_y"], &sprites[1]["change_y"]], [72, -12]);
}

#[test]
fn a_file_from_notepad_reads_like_a_clean_one() {
    let windows = format!("\u{feff}{}", std::fs::read_to_string(FIXTURE).unwrap().replace('\n', "\r\n"));
    let clean = printed(framestep(&["run", FIXTURE]));
    assert_eq!(printed(with_file(&windows, &["run", "FILE"])), clean);
    assert_eq!(
        printed(with_file(windows.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(), &["run", "FILE"])),
        clean
    );
}

#[test]
fn bad_input_says_where_and_what_to_do() {
    assert_refused(
        with_file(format!("{SPRITE}chang_x = 1"), &["check", "FILE"]),
        &["my scene.toml, line 6", "`change_x`"],
    );
    assert_refused(
        with_file([0_u8; 9].iter().chain(b"x").copied().collect::<Vec<_>>(), &["run", "FILE"]),
        &["not a text file"],
    );
    assert_refused(framestep(&["run", "thin-wal"]), &["`thin-wall`"]);
    assert_refused(framestep(&["rnu", "thin-wall"]), &["`framestep run`"]);
    assert_refused(framestep(&["run", "thin-wall", "--method", "sweep"]), &["--method", "`swept`"]);
    assert_refused(framestep(&["run", "thin-wall", "--set", "bulet.left=1"]), &["--set", "`bullet`"]);
    assert_refused(framestep(&["run", "thin-wall", "--frames", "1e9"]), &["--frames", "200,000"]);
    assert_refused(framestep(&["run", "laser", "--set", "max_step=0.001"]), &["2,000,000 sub-steps", "max_step"]);
    assert_refused(framestep(&["check", "."]), &["folder"]);
}

#[test]
fn a_run_that_crosses_a_limit_keeps_its_frames_and_says_why() {
    let output =
        with_file(format!("gravity = 100000\n{SPRITE}"), &["run", "FILE", "--method", "swept", "--format", "json"]);
    assert!(String::from_utf8_lossy(&output.stderr).contains("swept: The run ends after frame 19"));
    assert_eq!(parsed(output)["lanes"][0]["frames"].as_array().unwrap().len(), 20);
}

#[test]
fn mistakes_are_switched_on_by_flag_and_named_in_the_trace() {
    let trace = parsed(framestep(&[
        "run",
        "sticky-wall",
        "--method",
        "discrete",
        "--pitfall",
        "Sticky-Wall",
        "--format",
        "json",
    ]));
    assert_eq!(trace["lanes"][0]["pitfalls"], json!(["sticky-wall"]));
    assert_eq!(trace["lanes"][0]["frames"][10]["sprites"][0]["center_y"], 18);
    assert_refused(framestep(&["run", "ceiling", "--pitfall", "sticky-cieling"]), &["--pitfall", "`sticky-ceiling`"]);
}

#[test]
fn an_export_keeps_any_other_file_in_its_way_and_no_backup_replaces_another() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["game.py", "Game.java", "sheet.html", "a.svg", "player.png", "a.gif"] {
        let path = folder.path().join(name);
        let export =
            |gravity| printed(framestep(&["export", "velocity", "--to", path.to_str().unwrap(), "--set", gravity]));
        export("gravity=1");
        assert!(!export("gravity=1").contains(".bak"), "{name} was the same");
        let mut replaced = Vec::new();
        for (backup, gravity) in [("bak", "gravity=2"), ("bak2", "gravity=1"), ("bak", "gravity=3")] {
            replaced.push((path.with_added_extension(backup), std::fs::read(&path).unwrap()));
            assert!(export(gravity).contains(&format!("{name}.{backup}.")));
        }
        assert!(replaced.iter().all(|(backup, old)| std::fs::read(backup).unwrap() == *old), "{name}");
    }
    let read = |name| std::fs::read(folder.path().join(name)).unwrap();
    resvg::tiny_skia::Pixmap::decode_png(&read("player.png")).unwrap();
    roxmltree::Document::parse(str::from_utf8(&read("a.svg")).unwrap()).unwrap();
    assert!(gif::Decoder::new(read("a.gif").as_slice()).unwrap().into_iter().all(|frame| frame.is_ok()));
}

#[test]
fn a_lesson_is_never_replaced_by_one_of_its_scenes() {
    let folder = tempfile::tempdir().unwrap();
    let (path, text) = (folder.path().join("lesson.toml"), include_str!("../fixtures/lesson-1.toml"));
    std::fs::write(&path, text).unwrap();
    let name = path.to_str().unwrap();
    assert_refused(framestep(&["export", name, "--to", name]), &["is a lesson", "another name"]);
    assert_eq!(std::fs::read_to_string(&path).unwrap(), text);
}

#[test]
fn export_keeps_the_file_in_its_way_unless_that_is_identical() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.py");
    std::fs::write(&path, "my own game").unwrap();
    let export = |gravity| printed(framestep(&["export", "landing", "--to", path.to_str().unwrap(), "--set", gravity]));
    assert!(export("gravity=3").contains("game.py.bak"));
    assert!(export("gravity=0.25").contains("game.py.bak2"));
    assert!(!export("gravity=0.25").contains(".bak"));
    assert!(std::fs::read_to_string(&path).unwrap().contains("\ngravity = 0.25\n"));
    assert_eq!(std::fs::read_to_string(folder.path().join("game.py.bak")).unwrap(), "my own game");
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 3);
    assert_refused(framestep(&["export", "landing", "--to", "game.exe"]), &["game.exe", ".py, .java"]);
    assert_refused(framestep(&["export", "landing", "--to", "no/such/folder/game.py"]), &["cannot be written"]);
}

#[test]
fn diagnose_gives_no_all_clear_and_leads_on_to_stepping() {
    let said = printed(with_file("frame,center_y\n0,100\n1,92\n2,50", &["diagnose", "six-frame-jump", "FILE"]));
    assert!(said.starts_with("Framestep knows only a few symptoms, and saw none. It misses any other bug."), "{said}");
    assert!(said.contains("step to where your game goes wrong"), "{said}");
    assert_refused(with_file("1,2\n", &["diagnose", "landing", "FILE"]), &["line 1", "nothing says what they are"]);
}

#[test]
fn a_closed_pipe_is_not_an_error() {
    for format in ["table", "csv", "json"] {
        let mut child = command(&["run", "velocity", "--frames", "100000", "--format", format]);
        let mut child = child.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{format}");
    }
}

#[test]
#[cfg(all(target_os = "linux", feature = "gui"))]
fn with_no_display_it_points_to_run() {
    assert_refused(framestep(&[]), &["no display", "framestep run"]);
}

#[test]
fn the_map_counts_misses_over_both_ends_of_its_ranges() {
    let map =
        |more: &str| framestep(&format!("map --size 6 --starts 50 --format csv {more}").split(' ').collect::<Vec<_>>());
    assert_eq!(
        printed(map("--speed 50 --wall 4 --method discrete")),
        "method,speed,wall,starts,missed\ndiscrete,50,4,50,41\n"
    );
    let rows = printed(map("--speed 0..10 --wall 4..5"));
    assert_eq!(
        (rows.lines().count(), rows.lines().filter(|row| !row.ends_with(",0")).nth(1)),
        (89, Some("discrete,10,4,50,1"))
    );
    assert_refused(map("--speed 9..3 --wall 4"), &["--speed", "3..9"]);
    assert_refused(map("--speed 5 --wall 0"), &["--wall", "from 1"]);
    assert_refused(map("--speed 10-60 --wall 4"), &["--speed", "such as 10..60"]);
    assert_refused(map("--speed -5..2.5 --wall 1"), &["--speed", "whole number"]);
    assert_refused(map("--speed 1..100000 --wall 1..100000"), &["limit"]);
}

#[test]
fn a_sketch_goes_in_a_folder_of_its_name_and_a_changed_one_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let export = |name: &str, gravity| {
        framestep(&["export", "landing", "--to", folder.path().join(name).to_str().unwrap(), "--set", gravity])
    };
    let sketch = folder.path().join("Jump").join("Jump.pde");
    assert!(printed(export("Jump.pde", "gravity=1")).contains(sketch.to_str().unwrap()));
    assert!(printed(export("Jump/Jump.pde", "gravity=2.5")).contains("Jump.pde.bak"));
    assert!(std::fs::read_to_string(&sketch).unwrap().contains("float gravity = 2.5f;"));
    std::fs::write(&sketch, "mine").unwrap();
    assert!(printed(export("Jump.PDE", "gravity=3")).contains("Jump.pde.bak2"));
    assert_eq!(std::fs::read_to_string(sketch.with_added_extension("bak2")).unwrap(), "mine");

    std::fs::write(folder.path().join("Notes"), "mine").unwrap();
    assert_refused(export("Notes.pde", "gravity=1"), &["sketch's folder", "another name"]);
    assert_refused(export("my-jump.pde", "gravity=1"), &["letters", "MyJump.pde"]);
    assert_refused(export("Platform.pde", "gravity=1"), &["cannot be called Platform", "PlatformGame.pde"]);
    assert_refused(export("nowhere/Jump.pde", "gravity=1"), &["cannot be made"]);
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[test]
fn every_kind_of_export_is_written_and_bad_flags_write_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let export = |name: &str, more: &[&str]| {
        let path = folder.path().join(name);
        (
            framestep(&[&["export", "thin-wall", "--to", path.to_str().unwrap()], more].concat()),
            std::fs::read(&path).ok(),
        )
    };
    for (name, start) in [
        ("a.svg", &b"<svg"[..]),
        ("a.PNG", b"\x89PNG"),
        ("a.gif", b"GIF89a"),
        ("a.html", b"<!doctype"),
        ("a.toml", b"format = 1"),
    ] {
        let (output, bytes) = export(name, &["--method", "swept", "--method", "discrete", "--frame", "2"]);
        assert!(printed(output).starts_with("Wrote") && bytes.unwrap().starts_with(start), "{name}");
    }
    let has_key = |flags| String::from_utf8(export("a.html", flags).1.unwrap()).unwrap().contains("Answer key");
    assert!(has_key(&[]) && !has_key(&["--no-key"]));
    assert!(printed(export("a.toml", &["--set", "gravity=2"]).0).contains("a.toml.bak"));
    for (name, flags, word) in [
        ("b.svg", ["--frame", "5"], "0 to 4"),
        ("b.png", ["--seed", "1"], "worksheet"),
        ("b.gif", ["--no-key", "--dark"], "only a worksheet has an answer key"),
        ("b.py", ["--method", "swept,discrete"], "one method"),
    ] {
        let (output, bytes) = export(name, &flags);
        assert_refused(output, &[word]);
        assert_eq!(bytes, None);
    }
    assert_eq!(parsed(framestep(&["check", "missed-bullet", "--format", "json"]))["minutes"], 50);
}

#[test]
fn traces_hold_no_control_characters_and_no_formula_after_a_semicolon() {
    let name = r#"name = "a;=1+1\u001b[31m\n\u0000\u007f\u009b""#;
    let scene =
        format!("frames = 3\n{SPRITE}{name}\nchange_x = 9\n[[platform]]\n{name}\nleft=20\ntop=0\nwidth=9\nheight=9");
    let trace = |format| printed(with_file(&scene, &["run", "FILE", "--format", format]));
    for format in ["table", "csv", "json"] {
        assert!(!trace(format).contains(|c: char| c.is_control() && c != '\n'), "{format}");
    }
    let csv = trace("csv");
    assert_eq!(csv.lines().count(), 1 + 4 * 4);
    assert!(csv.lines().flat_map(|line| line.split(';')).all(|cell| !cell.starts_with('=')));
    // The lists of hits still give the name exactly.
    let row = csv::Reader::from_reader(csv.as_bytes()).records().nth(2).unwrap().unwrap();
    let hits: Value = serde_json::from_str(&row[14]).unwrap();
    assert_eq!(hits[0]["with"], "a;=1+1\u{1b}[31m\n\0\u{7f}\u{9b}");
}
