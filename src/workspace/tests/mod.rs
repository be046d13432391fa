mod caption_claims;
mod captions;
mod edited_code;
mod feel;
mod feel_lesson;
mod goal;
mod handouts;
mod lanes;
mod legend;
mod lessons;
mod links;
mod reading;
mod recording;
mod relevance;
mod running_on;
mod work;
mod worksheets;

use super::*;
use crate::base::geometry::{Aabb, dvec2};
use crate::run::analysis;
use crate::scene::{Field, Lane, Method, Param, Place, Platform, Screen, Setting, presets};

const GRAVITY: Param = Param::Setting(Setting::Gravity);

fn open(name: &str) -> Workspace {
    Workspace::new(presets::find(name).unwrap().scene())
}

fn stories(workspace: &Workspace) -> Vec<String> {
    workspace
        .lanes()
        .shown()
        .iter()
        .map(|run| analysis::story(workspace.scene(), run, 0, workspace.frame()).text)
        .collect()
}

#[test]
fn playback_keeps_its_pace_on_any_display() {
    for hertz in [1, 7, 30, 60, 75, 144, 240] {
        let mut workspace = open("classroom-jump");
        workspace.apply(Command::SetSpeed(15));
        workspace.apply(Command::TogglePlay);
        for _ in 0..2 * hertz {
            workspace.apply(Command::Tick { seconds: 1.0 / f64::from(hertz) });
        }
        assert_eq!(workspace.frame(), 30, "at {hertz} Hz");
    }
}

#[test]
fn playing_stops_at_the_end_and_then_starts_over() {
    let mut workspace = open("thin-wall");
    workspace.apply(Command::TogglePlay);
    workspace.apply(Command::Tick { seconds: 1e12 });
    assert_eq!((workspace.frame(), workspace.timeline().playback().is_playing()), (4, false));
    workspace.apply(Command::TogglePlay);
    assert_eq!((workspace.frame(), workspace.timeline().playback().is_playing()), (0, true));
}

#[test]
fn a_drag_keeps_frame_and_camera_and_remembers_the_path_from_before_it() {
    let mut workspace = open("classroom-jump");
    workspace.apply(Command::GoTo(10));
    let (area, before) = (workspace.view().camera().area(), *workspace.lanes().focused().state(10, 0));
    for gravity in [0.7, 0.8, 1.0] {
        workspace.apply(Command::Set(GRAVITY, gravity));
    }
    assert_eq!((workspace.frame(), workspace.view().camera().area()), (10, area));
    assert_eq!(workspace.lanes().focused().state(10, 0).body.change.y, -4.0);
    assert_eq!(*workspace.board().stage(0).previous().unwrap().state(10, 0), before);

    workspace.apply(Command::Reset);
    assert_eq!((workspace.frame(), *workspace.lanes().focused().state(10, 0)), (10, before));
    assert!(workspace.board().stage(0).previous().is_none() && !workspace.document().is_edited());
}

#[test]
fn a_refused_value_or_file_leaves_the_scene_open() {
    let mut workspace = open("thin-wall");
    workspace.apply(Command::GoTo(2));
    let refused_file = Command::Open(Scene::parse("gravty = 1", "my.toml").map(|scene| Box::new(scene.into())));
    for (command, words) in
        [(Command::Set(Param::Platform(0, Field::Width), -1.0), "wall.width"), (refused_file, "my.toml, line 1")]
    {
        workspace.apply(command);
        assert!(matches!(workspace.notice(), Some(Notice::Failure(message)) if message.contains(words)));
        assert_eq!((workspace.scene(), workspace.frame()), (&presets::opening().scene(), 2));
    }
}

#[test]
fn there_are_always_two_to_four_lanes_to_compare() {
    let mut workspace = open("thin-wall");
    workspace.apply(Command::GoTo(1));
    workspace.apply(SceneCommand::AddLane);
    workspace.apply(Command::Focus(3));
    assert_eq!((workspace.lanes().shown().len(), workspace.first_disagreement()), (4, Some(2)));
    for lane in [2, 0, 0] {
        workspace.apply(SceneCommand::RemoveLane(lane));
    }
    assert_eq!(
        workspace.lanes().shown().iter().map(|run| run.lane().method).collect::<Vec<_>>(),
        [Method::Substep, Method::Swept]
    );
    assert_eq!((workspace.lanes().focus(), workspace.first_disagreement()), (1, None));
}

#[test]
fn a_long_run_is_worked_out_a_piece_at_a_time() {
    let mut workspace = open("velocity");
    workspace.apply(Command::Show(Screen::Compare));
    workspace.apply(Command::Set(Param::Setting(Setting::Frames), 100_000.0));
    workspace.apply(Command::GoTo(99_999));
    assert!(workspace.is_computing());
    while workspace.is_computing() {
        workspace.apply(Command::Compute);
    }
    assert_eq!(workspace.lanes().focused().state(workspace.frame(), 0).body.center.x, 5.0 + 3.0 * 99_999.0);
}

#[test]
fn the_camera_zooms_about_the_pointer_follows_and_fits() {
    let mut workspace = open("velocity");
    let home = workspace.view().camera().area();
    workspace.apply(Command::Zoom { factor: 2.0, about: Some(home.min) });
    assert_eq!(workspace.view().camera().area(), Aabb::from_corner(home.min, home.size() / 2.0));
    workspace.apply(Command::ToggleFollow);
    workspace.apply(Command::GoTo(4));
    // The sprite is at (17, 24), on the edge of the middle part of a view 27 by 16.
    assert!(workspace.view().camera().area().center().abs_diff_eq(dvec2(13.76, 20.0), 1e-9));
    workspace.apply(Command::Pan(dvec2(1.0, 0.0)));
    assert!(
        workspace.view().camera().area().center().abs_diff_eq(dvec2(14.76, 20.0), 1e-9)
            && !workspace.view().camera().follows()
    );
    workspace.apply(Command::Fit);
    assert_eq!(workspace.view().camera().area(), home);
    workspace.apply(Command::Set(GRAVITY, 20.0));
    workspace.apply(Command::Fit);
    assert!(
        workspace.lanes().focused().track(0).all(|state| workspace.view().camera().area().contains(state.body.center))
    );
}

#[test]
fn every_preset_has_the_sliders_and_each_starts_within_its_range() {
    for preset in presets::all() {
        let workspace = Workspace::new(preset.scene());
        let keys: Vec<String> =
            workspace.document().controls().iter().map(|control| control.param.key(workspace.scene())).collect();
        for wanted in ["gravity", "jump_speed", "move_speed", ".change_x", ".size", "max_step"] {
            assert!(keys.iter().any(|key| key.ends_with(wanted)), "{} lacks {wanted}", preset.name);
        }
        for control in workspace.document().controls() {
            assert!(
                control.range.contains(&workspace.scene().get(control.param)),
                "{}: {}",
                preset.name,
                control.label
            );
            for end in [*control.range.start(), *control.range.end()] {
                preset.scene().set(control.param, end).unwrap();
            }
        }
    }
}

#[test]
fn each_lane_says_what_happened_and_goes_on_saying_it() {
    let mut workspace = open("thin-wall");
    workspace.apply(Command::GoTo(4));
    let hit = "✓ Hit the wall on frame 2";
    assert_eq!(stories(&workspace), ["✗ Tunnelled through the wall on frame 2", hit, hit, hit]);

    let mut workspace = open("wall-slide");
    let told = [0, 1, 2, 3, 18].map(|frame| {
        workspace.apply(Command::GoTo(frame));
        stories(&workspace).remove(0)
    });
    assert_eq!(told, ["", "", "✓ Hit the wall", "✓ Pressed against the wall", hit]);
}

#[test]
fn a_change_of_frame_rate_keeps_the_moment_and_loses_nothing_on_the_way_back() {
    let mut workspace = open("no-double-jump");
    workspace.apply(Command::GoTo(20));
    workspace.apply(Command::SetFrameRate(FrameRate { rate: 15.0, fixed_step: false }));
    assert_eq!(workspace.scene().keys.iter().map(|press| press.frame).collect::<Vec<_>>(), [1, 4, 6, 1]);
    assert_eq!((workspace.scene().settings.dt, workspace.last_frame(), workspace.frame()), (4.0, 8, 5));
    for rate in [120.0, 60.0] {
        workspace.apply(Command::SetFrameRate(FrameRate { rate, fixed_step: false }));
    }
    assert_eq!((workspace.document().is_edited(), workspace.frame()), (false, 20));
}

#[test]
fn a_fixed_time_step_gives_every_machine_the_same_run_and_the_bullet_still_tunnels() {
    for name in ["frame-rate", "thin-wall"] {
        let (usual, mut workspace) = (open(name), open(name));
        for rate in FrameRate::RATES {
            workspace.apply(Command::SetFrameRate(FrameRate { rate, fixed_step: false }));
            workspace.apply(Command::SetFrameRate(FrameRate { rate, fixed_step: true }));
            assert!(workspace.lanes().focused().track(0).eq(usual.lanes().focused().track(0)));
            assert_eq!(workspace.timeline().frame_rate(workspace.scene()).steps_per_drawing(), Some(60.0 / rate));
        }
        workspace.apply(Command::GoTo(u32::MAX));
        assert_eq!(stories(&workspace)[0].contains("Tunnelled"), name == "thin-wall");
    }
}

#[test]
fn switching_the_grid_off_costs_more_tests_and_changes_nothing_else() {
    let mut scene = presets::find("landing").unwrap().scene();
    let tile = |index: i32| {
        Platform::new(String::new(), Place::from_corner(dvec2(f64::from(index) * 16.0, 92.0), dvec2(16.0, 16.0)))
    };
    scene.platforms = (0..500).map(tile).collect();
    let mut workspace = Workspace::new(scene);
    let with_grid = *workspace.lanes().focused().state(9, 0);
    workspace.apply(Command::ToggleGrid);
    let without = *workspace.lanes().focused().state(9, 0);
    assert_eq!((without.body, without.box_tests), (with_grid.body, 2 * 500));
    assert!(with_grid.box_tests < 20);
}
