//! Each preset shows what its text claims. `claims` ties every test to the words it checks.

use super::*;
use crate::base::geometry::dvec2;
use crate::scene::{Edit, Key, KeyPress, Quantity, presets};
use Method::{Discrete, Segment, Substep, Swept};

pub(super) fn claims(name: &str, words: &[&str]) -> Scene {
    let scene = presets::find(name).unwrap().scene();
    // The captions as they open. A test of the workspace keeps this file up to date.
    let captions = include_str!("../../../tests/snapshots/captions.txt");
    let caption = captions.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": ")).unwrap();
    for word in words {
        assert!(caption.contains(word), "{name} no longer says {word:?}");
    }
    scene
}

pub(super) fn values(history: &History, quantity: Quantity) -> Vec<f64> {
    history.track(0).map(|state| state.value(quantity)).collect()
}

pub(super) fn first(history: &History, verdict: Verdict) -> Option<usize> {
    verdicts(history).iter().position(|other| *other == verdict)
}

pub(super) fn with(scene: &Scene, assignment: &str) -> Scene {
    let mut changed = scene.clone();
    changed.assign(assignment).unwrap();
    changed
}

/// Discrete tunnels on this frame, and the other three hit on it.
fn only_discrete_misses(scene: &Scene, frame: usize) {
    assert_eq!(first(&run(scene, Discrete), Verdict::Tunnelled), Some(frame));
    for method in [Substep, Segment, Swept] {
        let history = run(scene, method);
        assert_eq!(
            (first(&history, Verdict::Hit), first(&history, Verdict::Tunnelled)),
            (Some(frame), None),
            "{method:?}"
        );
    }
}

#[test]
fn every_file_in_presets_is_built_in() {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/presets")).unwrap();
    let files: Vec<_> = folder.map(|entry| entry.unwrap().path()).filter(|path| path.is_file()).collect();
    assert_eq!(files.len(), presets::all().count());
    for file in files {
        let name = file.file_stem().unwrap().to_str().unwrap();
        let scene = presets::find(name).unwrap().scene();
        assert!(!scene.title.is_empty() && !scene.about.is_empty(), "{name}");
    }
}

#[test]
fn every_preset_frames_its_whole_run() {
    for preset in presets::all() {
        let scene = preset.scene();
        for &lane in scene.view.lanes.iter().take(if scene.view.screen == crate::scene::Screen::Step { 1 } else { 4 }) {
            let area = scene.view.area.unwrap();
            assert!(run_lane(&scene, lane).track(0).all(|state| area.contains(state.body.center)), "{}", preset.name);
        }
    }
}

#[test]
fn jump_speed_acts_on_every_preset_that_jumps() {
    for name in ["six-frame-jump", "classroom-jump", "ceiling", "wall-slide", "no-double-jump", "ground-probe"] {
        let scene = with(&presets::find(name).unwrap().scene(), "jump_speed=9.5");
        assert_eq!(run(&scene, Discrete).state(1, 0).body.change.y, scene.settings.gravity - 9.5, "{name}");
    }
}

#[test]
fn velocity() {
    let history = run(&claims("velocity", &["(5, 8) + (3, 4) gives (8, 12)"]), Discrete);
    assert_eq!([0, 1].map(|frame| history.state(frame, 0).body.center), [dvec2(5.0, 8.0), dvec2(8.0, 12.0)]);
}

#[test]
fn six_frame_jump() {
    let history = run(&claims("six-frame-jump", &["adds 4", "first moves 8 px", "frame 6, change_y is 12"]), Discrete);
    assert_eq!(values(&history, Quantity::ChangeY), [0.0, -8.0, -4.0, 0.0, 4.0, 8.0, 12.0]);
    assert_eq!(values(&history, Quantity::CenterY), [100.0, 92.0, 88.0, 88.0, 92.0, 100.0, 112.0]);
}

#[test]
fn classroom_jump() {
    let scene = claims("classroom-jump", &["climbs 156.4 px", "lands on frame 46"]);
    let history = run(&scene, Discrete);
    let heights = values(&history, Quantity::CenterY);
    assert_eq!((scene.settings.jump_speed, scene.settings.gravity), (14.0, 0.6));
    assert!((heights[0] - heights.iter().copied().fold(f64::MAX, f64::min) - 156.4).abs() < 1e-9);
    assert_eq!(first(&history, Verdict::Hit), Some(46));
}

#[test]
fn landing() {
    let scene = claims("landing", &["frame 8", "8 px inside", "change_y becomes 0"]);
    let history = run(&scene, Discrete);
    let fall = history.replay(&World::new(scene), 8, 0).legs[0];
    assert_eq!((first(&history, Verdict::Hit), fall.aim.y - fall.to.y), (Some(8), 8.0));
    assert_eq!((history.state(8, 0).body.change.y, history.state(8, 0).on_platform), (0.0, true));
}

#[test]
fn ceiling() {
    let history = run(&claims("ceiling", &["frame 4", "change_y to 0", "very next frame"]), Discrete);
    assert_eq!(history.frame(4).hits(0)[0].normal(), dvec2(0.0, 1.0));
    assert_eq!(values(&history, Quantity::ChangeY)[3..6], [-11.0, 0.0, 1.0]);
}

#[test]
fn wall_slide() {
    let scene = claims("wall-slide", &["From frame 2", "blocks x but not y", "keeps change_x", "clears the top"]);
    let history = run(&scene, Discrete);
    assert_eq!(first(&history, Verdict::Hit), Some(2));
    assert_eq!(values(&history, Quantity::CenterX)[2..6], [34.0; 4]);
    assert_eq!(values(&history, Quantity::ChangeY)[2..6], [-10.0, -9.0, -8.0, -7.0]);
    assert!(values(&history, Quantity::ChangeX)[1..].iter().all(|speed| *speed == 8.0));
    assert!(center(&scene, Discrete)[0] > scene.platforms[1].place.bounds().max.x);
}

#[test]
fn no_double_jump() {
    let scene = claims("no-double-jump", &["2 of 3 presses", "On frame 13 is_on_platform is false"]);
    assert_eq!(scene.keys[..3].iter().map(|press| press.frame).collect::<Vec<_>>(), [1, 13, 22]);
    let history = run(&scene, Discrete);
    assert!(!history.state(12, 0).on_platform && !history.state(13, 0).on_platform);
    assert_eq!([1, 13, 22].map(|frame| history.state(frame, 0).body.change.y), [-9.0, 3.0, -9.0]);
}

#[test]
fn ground_probe() {
    let scene = claims("ground-probe", &["5 px down", "A starts 4 px up and B 5 px up", "only A can"]);
    let floor = scene.platforms[0].place.bounds().min.y;
    assert_eq!([0, 1].map(|sprite| floor - scene.sprites[sprite].place.bounds().max.y), [4.0, 5.0]);
    let history = run(&scene, Discrete);
    assert_eq!([0, 1].map(|sprite| history.state(1, sprite).body.change.y), [-5.0, 1.0]);
}

#[test]
fn thin_wall() {
    let scene = claims(
        "thin-wall",
        &["6 px bullet", "50 px a frame", "4 px wall", "Only Discrete tunnels (goes through), on frame 2"],
    );
    assert_eq!(
        [scene.sprites[0].place.size.x, scene.sprites[0].change.x, scene.platforms[0].place.size.x],
        [6.0, 50.0, 4.0]
    );
    only_discrete_misses(&scene, 2);
    assert_eq!(Method::MAIN.map(|method| center(&scene, method)[0]), [203.0, 67.0, 70.0, 67.0]);
}

#[test]
fn lucky_bullet() {
    let scene = claims("lucky-bullet", &["x = 18", "even Discrete stops it", "the luck runs out"]);
    assert_eq!(with(&scene, "bullet.left=0").sprites, presets::opening().scene().sprites);
    assert_eq!(first(&run(&scene, Discrete), Verdict::Hit), Some(1));
    let misses = |start: &i32| {
        first(&run(&with(&scene, &format!("bullet.left={start}")), Discrete), Verdict::Tunnelled).is_some()
    };
    assert_eq!((0..50).filter(misses).count(), 41);
}

#[test]
fn thin_floor() {
    let scene = claims("thin-floor", &["frame 5", "falls 20 px", "own 10 px plus the 4 px floor"]);
    assert_eq!([scene.sprites[0].place.size.y, scene.platforms[0].place.size.y], [10.0, 4.0]);
    assert_eq!(run(&scene, Discrete).state(5, 0).body.change.y, 20.0);
    only_discrete_misses(&scene, 5);
}

#[test]
fn slow_frame() {
    let mut scene = claims("slow-frame", &["8 px a frame", "cannot miss", "frame 4 takes 6 times", "48 px"]);
    assert_eq!(values(&run(&scene, Discrete), Quantity::CenterX)[2..5], [20.0, 28.0, 76.0]);
    only_discrete_misses(&scene, 4);
    scene.lags.clear();
    assert_eq!(center(&scene, Discrete)[0], 44.0);
}

#[test]
fn paddle() {
    let scene = claims("paddle", &["frame 3", "should bounce", "behind it"]);
    only_discrete_misses(&scene, 3);
    assert_eq!(Method::MAIN.map(|method| last(&scene, method).body.change.x), [36.0, -36.0, -36.0, -36.0]);
}

#[test]
fn coarse_substeps() {
    let scene = claims("coarse-substeps", &["Steps of 8 px", "1 px wire", "2 px wide", "below 3"]);
    assert_eq!([Substep, Swept].map(|method| last(&scene, method).ruling.verdict), [Verdict::Tunnelled, Verdict::Hit]);
    for tenths in 0..80 {
        let finer = with(&with(&scene, "max_step=2.9"), &format!("pellet.left={}", f64::from(tenths) / 10.0));
        assert_eq!(last(&finer, Substep).ruling.verdict, Verdict::Hit);
    }
}

#[test]
fn graze() {
    let scene = claims("graze", &["bottom 2 px", "flies on"]);
    assert_eq!(scene.sprites[0].place.bounds().max.y - scene.platforms[0].place.bounds().min.y, 2.0);
    assert_eq!([Segment, Swept].map(|method| last(&scene, method).ruling.verdict), [Verdict::Clipped, Verdict::Hit]);
    assert_eq!(center(&scene, Segment)[0], 65.0);
}

#[test]
fn laser() {
    let scene = claims("laser", &["250 steps", "a single test"]);
    only_discrete_misses(&scene, 1);
    assert_eq!((scene.sprites[0].change.x, last(&scene, Substep).steps), (2000.0, 250));
    assert_eq!([Segment, Swept].map(|method| last(&scene, method).box_tests), [1, 1]);
}

#[test]
fn playground() {
    let scene = claims("playground", &["Jump the gap", "climb the stairs", "dive at the thin floor"]);
    let place = |name: &str| scene.platforms.iter().find(|platform| platform.name == name).unwrap().place.bounds();
    let stands_on = |state: SpriteState, name| state.on_platform && state.body.center.y + 12.0 == place(name).min.y;
    let from = |left: f64, top: f64, keys: &[(Key, u32, u32)]| {
        let mut scene = with(&with(&scene, &format!("player.left={left}")), &format!("player.top={top}"));
        (scene.keys, scene.settings.frames) =
            (keys.iter().map(|&(key, frame, hold)| KeyPress { key, frame, hold }).collect(), 90);
        scene
    };
    assert!(stands_on(last(&from(670.0, 376.0, &[(Key::Jump, 1, 1), (Key::Right, 1, 40)]), Discrete), "far floor"));
    assert!(stands_on(last(&from(1440.0, 26.0, &[(Key::Jump, 1, 1), (Key::Right, 1, 25)]), Discrete), "diving board"));
    let dive = from(1660.0, -54.0, &[(Key::Right, 1, 20)]);
    assert!(first(&run(&dive, Discrete), Verdict::Tunnelled).is_some() && stands_on(last(&dive, Swept), "thin floor"));
}

#[test]
fn frame_rate() {
    let scene = claims("frame-rate", &["climbs 66 px and the wall stops it"]);
    let at = |dt| {
        let mut retimed = scene.clone();
        retimed.edit(Edit::Retime(scene.timing().at(dt))).unwrap();
        let history = run(&retimed, Discrete);
        let height = 96.0 - values(&history, Quantity::CenterY).into_iter().fold(f64::MAX, f64::min);
        (
            height,
            first(&history, Verdict::Tunnelled).is_some(),
            f64::from(retimed.settings.frames) * dt,
            f64::from(retimed.keys[1].hold) * dt,
        )
    };
    let (stopped, through) = (false, true);
    assert_eq!(
        [0.5, 1.0, 2.0, 4.0].map(at),
        [
            (69.0, stopped, 32.0, 32.0),
            (66.0, stopped, 32.0, 32.0),
            (60.0, through, 32.0, 32.0),
            (48.0, through, 32.0, 32.0)
        ]
    );
}
