use egui::Role;

use super::*;
use crate::run::referee::Verdict;
use crate::scene::{Param, Setting};
use crate::workspace::{Command, SceneCommand};

/// Steering at 10 frames a second, where two of the harness's steps are five frames.
fn steering(preset: &str) -> Window {
    let mut window = window(preset);
    window.state_mut().workspace.apply(Command::SetSpeed(10));
    window.get_by_label("Steer").click();
    window.step();
    window
}

#[test]
fn keys_steer_every_lane_are_recorded_and_replay_under_new_gravity() {
    let mut window = steering("playground");
    window.key_press(Key::C);
    window.get_by_role_and_label(Role::Slider, "gravity").focus();
    window.step();
    window.key_down(Key::ArrowRight);
    window.run_steps(2);
    window.key_press(Key::Space);
    window.run_steps(2);
    window.key_up(Key::ArrowRight);
    assert_shows(&window, &["You are steering."]);
    press(&mut window, Key::Enter);

    let played = workspace(&window);
    let (frame, keys) = (played.frame(), played.scene().keys.clone());
    assert_eq!(
        (played.timeline().is_steering(), played.scene().settings.gravity, played.scene().settings.frames),
        (false, 0.6, frame)
    );
    assert_eq!(keys.iter().map(|press| press.key).collect::<Vec<_>>(), [scene::Key::Right, scene::Key::Jump]);
    let walked = 52.0 + 5.0 * f64::from(keys[0].hold);
    assert!(
        played.lanes().shown().len() == 4
            && played.lanes().shown().iter().all(|run| run.state(frame, 0).body.center.x == walked)
    );

    window.state_mut().workspace.apply(Command::Set(Param::Setting(Setting::Gravity), 1.0));
    assert_eq!(workspace(&window).lanes().focused().state(keys[1].frame, 0).body.change.y, -12.0);
    press(&mut window, Key::ArrowLeft);
    assert_eq!(workspace(&window).frame(), frame - 1);
}

#[test]
fn playing_on_from_an_earlier_frame_drops_only_the_later_keys() {
    let mut workspace = Workspace::new(scene::presets::find("no-double-jump").unwrap().scene());
    workspace.apply(Command::GoTo(15));
    let before = workspace.body();
    workspace.apply(SceneCommand::ToggleSteering);
    assert_eq!((workspace.body(), workspace.last_frame()), (before, 15));
    let keys: Vec<_> = workspace.scene().keys.iter().map(|press| (press.frame, press.hold)).collect();
    assert_eq!(keys, [(1, 1), (13, 1), (1, 15)]);
}

#[test]
fn falling_off_the_level_pauses_and_offers_a_restart() {
    let mut window = steering("playground");
    window.key_down(Key::D);
    window.run_steps(120);
    window.key_up(Key::D);
    assert!(window.query_by_label_contains("fallen off the level").is_some());
    window.get_by_label("Steer from the start").click();
    window.step();
    assert!(
        workspace(&window).timeline().is_steering()
            && workspace(&window).frame() < 5
            && workspace(&window).scene().keys.is_empty()
    );
}

#[test]
fn steering_can_pause_on_the_first_tunnelling() {
    let mut window = steering("slow-frame");
    window.state_mut().workspace.apply(SceneCommand::TogglePauseOnTunnelling);
    window.state_mut().workspace.apply(Command::Set(Param::Setting(Setting::MoveSpeed), 30.0));
    window.key_down(Key::ArrowRight);
    window.run_steps(8);
    let paused = workspace(&window);
    assert_eq!(
        (paused.timeline().is_steering(), paused.lanes().focused().state(paused.frame(), 0).ruling.verdict),
        (false, Verdict::Tunnelled)
    );
}

#[test]
fn the_collision_log_lists_each_lanes_events_and_a_click_goes_there() {
    let mut window = window("thin-floor");
    choose(&mut window, &["View", "The collision log"]);
    press(&mut window, Key::Escape);
    click(&mut window, "5 | 1 | swept | crate, floor | 0.15 | hit");
    assert_shows(&window, &["Frame 5", "Lane 2: Swept AABB"]);
    let csv = crate::run::analysis::log_csv(workspace(&window).scene(), workspace(&window).log().unwrap()).unwrap();
    assert_eq!(
        String::from_utf8(csv).unwrap(),
        "frame,dt,method,pitfalls,sprite,with,time,verdict\n5,1,discrete,,crate,floor,,tunnelled\n5,1,swept,,crate,floor,0.15,hit\n"
    );
}
