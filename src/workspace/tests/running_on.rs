//! In the window a run goes past the scene's last frame while it has something to show.

use super::*;
use crate::scene::levels::LevelOptions;
use crate::scene::{Edit, Key};
use crate::workspace::open;

fn changed(name: &str, key: &str, value: f64) -> Workspace {
    let mut workspace = open(name);
    workspace.apply(Command::Set(Param::from_key(key, workspace.scene()).unwrap(), value));
    workspace.apply(Command::EndGesture);
    workspace.apply(Command::GoToEnd);
    workspace
}

#[test]
fn a_slowed_bullet_reaches_the_wall_in_every_lane() {
    let mut workspace = changed("thin-wall", "bullet.change_x", 10.0);
    assert_eq!((workspace.frame(), workspace.scene_to_save().settings.frames), (7, 4));
    assert!(stories(&workspace).iter().all(|story| story.contains("Hit the wall")), "{:?}", stories(&workspace));
    assert!(workspace.about().ends_with("even Discrete hits it, on frame 7."));
    workspace.apply(Command::Undo);
    assert_eq!(workspace.last_frame(), 4);
}

#[test]
fn a_floaty_jump_lands_as_its_arc_does_with_the_arrow_still_held() {
    let workspace = changed("classroom-jump", "gravity", 0.2);
    assert!(workspace.about().starts_with("This jump climbs 483 px and lands on frame 140."), "{}", workspace.about());
    assert_eq!(workspace.body().center, dvec2(32.0 + 6.0 * 140.0, 284.0));
}

#[test]
fn a_cured_late_jump_lands() {
    let mut workspace = changed("late-jump", "coyote_frames", 12.0);
    let mut keys = workspace.scene().keys.clone();
    keys.iter_mut().find(|press| press.key == Key::Jump).unwrap().frame = 9;
    workspace.apply(SceneCommand::Edit(Edit::Keys(keys)));
    workspace.apply(Command::Set(Param::Setting(Setting::JumpSpeed), 14.0));
    workspace.apply(Command::GoToEnd);
    assert!(workspace.frame() > 28);
    assert_eq!((workspace.body().center.y, workspace.body().change.y), (90.0, 0.0));
}

#[test]
fn a_crate_is_followed_past_its_landing_until_it_drops_through() {
    let workspace = changed("keep-change-y", "gravity", 0.5);
    assert!(workspace.last_frame() > 19 && workspace.about().ends_with("and it drops through."));
}

#[test]
fn a_run_with_no_outcome_in_sight_ends_with_its_scene() {
    for speed in [-10.0, 0.0, 0.001] {
        assert_eq!(changed("thin-wall", "bullet.change_x", speed).last_frame(), 4);
    }
}

#[test]
fn the_end_depends_only_on_the_lanes_on_screen() {
    let mut workspace = open("classroom-jump");
    let (plain, floaty) = (Lane::new(Method::Discrete), Lane::from_key("discrete+gravity=0.2").unwrap());
    workspace.apply(Command::ShowLanes(vec![plain, floaty]));
    assert!(workspace.lanes().shown().iter().all(|run| run.last_frame() == 140));
    workspace.apply(Command::ShowLanes(vec![plain]));
    assert_eq!(workspace.last_frame(), 56);
}

#[test]
fn steering_takes_over_from_a_frame_past_the_scenes_last() {
    let mut workspace = changed("classroom-jump", "gravity", 0.2);
    workspace.apply(Command::GoTo(100));
    let body = workspace.body();
    workspace.apply(SceneCommand::ToggleSteering);
    assert_eq!((workspace.frame(), workspace.last_frame(), workspace.body()), (100, 100, body));
}

#[test]
fn an_export_from_the_command_line_ends_with_the_scene() {
    let mut workspace = changed("thin-wall", "bullet.change_x", 10.0);
    workspace.apply(Command::GoTo(0));
    workspace.end_with_the_scene();
    assert_eq!(workspace.last_frame(), 4);
}

#[test]
fn a_preset_that_runs_on_opens_with_its_outcome_in_view() {
    let mut lengthened = Vec::new();
    for preset in presets::all() {
        let mut workspace = open(preset.name);
        workspace.apply(Command::GoToEnd);
        if workspace.frame() > workspace.scene().settings.frames {
            assert!(workspace.view().camera().area().contains(workspace.body().center), "{}", preset.name);
            lengthened.push(preset.name);
        }
    }
    assert!(lengthened.contains(&"wall-slide"));
}

#[test]
fn a_cured_late_jump_lands_after_its_recording_has_ended() {
    let text = include_str!("../../../tests/inputs/late-jump.framestep").to_owned();
    let opened = open::read("late-jump.framestep".as_ref(), text, &LevelOptions::default());
    let mut workspace = open("landing");
    for command in [Command::Open(opened.map(Box::new)), Command::Show(Screen::Compare)] {
        workspace.apply(command);
    }
    let recorded_frames = workspace.lanes().shown()[0].last_frame();
    assert_eq!(workspace.last_frame(), recorded_frames, "it falls into the pit");
    for command in [Command::Set(Param::Setting(Setting::CoyoteFrames), 6.0), Command::GoToEnd, Command::Fit] {
        workspace.apply(command);
    }
    assert!(workspace.frame() > recorded_frames);
    assert_eq!((workspace.body().center.y, workspace.body().change.y), (190.0, 0.0));
    workspace.apply(Command::Show(Screen::Step));
    assert_eq!(workspace.frame(), recorded_frames);
}
