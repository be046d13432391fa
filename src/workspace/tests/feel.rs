//! The Feel switches, a lane's own settings, and what is said of each press.

use super::*;
use crate::base::geometry::Axis;
use crate::base::text::Named;
use crate::physics::World;
use crate::run::analysis::Presses;
use crate::run::safe_speeds::advise;
use crate::scene::Feel;

/// It walks off the ledge during frame 3, so frame 4 is the first to begin in the air. Frame 14 begins on the floor.
fn ledge(settings: &str, press: u32) -> Workspace {
    let text = format!(
        "frames=40; gravity=1; jump_speed=6; {settings}
        [[sprite]]; left=0; top=-10; width=10; height=10; player=true
        [[platform]]; name='ledge'; left=-20; top=0; width=30; height=10
        [[platform]]; name='floor'; left=-20; top=55; width=900; height=10
        [[key]]; press='right'; frame=1; hold=40
        [[key]]; press='jump'; frame={press}; hold=3"
    );
    Workspace::new(Scene::parse(&text.replace("; ", "\n"), "test").unwrap())
}

fn presses(workspace: &Workspace, until: u32) -> Presses<'_> {
    Presses::new(workspace.lane_settings(0), &workspace.lanes().shown()[0], 0, until)
}

fn switch(workspace: &mut Workspace, feel: Feel, is_on: bool) {
    for (setting, value) in feel.switched(is_on, &workspace.scene().settings) {
        workspace.apply(workspace.command_to_set(setting, value));
    }
    workspace.apply(Command::EndGesture);
}

#[test]
fn each_press_says_why_it_did_or_did_not_jump() {
    for (settings, press, words) in [
        ("", 3, "jumped from the ground"),
        ("", 4, "ignored: 1 frame late"),
        ("coyote_frames=2", 5, "jumped 2 frames late, by coyote time"),
        ("coyote_frames=2", 6, "ignored: 3 frames late, and coyote time allows 2"),
        ("", 12, "ignored: 9 frames late, or 2 early"),
        ("jump_buffer=2", 12, "kept for 2 frames, then jumped"),
        ("jump_buffer=2", 11, "ignored: 8 frames late, or 3 early"),
        ("air_jumps=1", 9, "jumped in mid-air, with an air jump"),
    ] {
        assert_eq!(presses(&ledge(settings, press), 40).at(press).unwrap().words, words, "{settings}");
    }
    let kept = ledge("jump_buffer=2; coyote_frames=3", 12);
    assert_eq!(presses(&kept, 13).at(12).unwrap().words, "kept until there is ground");
    assert_eq!(
        (presses(&kept, 14).coyote_windows(), presses(&kept, 14).buffer_windows()),
        (vec![4..=6], vec![12..=14])
    );

    let mut late = ledge("", 5);
    late.apply(Command::GoTo(7));
    assert_eq!(stories(&late)[0], "⚠ Jump ignored: 2 frames late");
}

#[test]
fn sliders_come_and_go_with_their_switches_and_with_undo_and_reset() {
    let sliders = |workspace: &Workspace| workspace.document().controls().to_vec();
    for &feel in Feel::ALL {
        let mut workspace = ledge("", 1);
        let before = sliders(&workspace);
        switch(&mut workspace, feel, true);
        assert_eq!(sliders(&workspace).len(), before.len() + feel.settings().len());
        for control in sliders(&workspace) {
            let mut scene = workspace.scene().clone();
            assert!(control.range.contains(&scene.get(control.param)), "{control:?}");
            assert!(scene.set(control.param, *control.range.end()).is_ok(), "{control:?}");
        }
        switch(&mut workspace, feel, false);
        assert_eq!(sliders(&workspace), before);
        workspace.apply(Command::Undo);
        assert_eq!(sliders(&workspace).len(), before.len() + feel.settings().len());
        workspace.apply(SceneCommand::ToggleSteering);
        workspace.apply(Command::Tick { seconds: 0.2 });
        workspace.apply(Command::Reset);
        assert!(!feel.is_on(&workspace.scene().settings));
        assert_eq!(sliders(&workspace).len(), before.len());
    }
}

#[test]
fn a_listed_slider_for_a_limit_that_is_off_has_ends() {
    let workspace = ledge("[view]; controls=['max_fall_speed']", 1);
    assert_eq!(workspace.relevance().controls()[0].range, 1.0..=40.0);
}

#[test]
fn the_frame_rate_rescales_coyote_time_and_the_buffer_and_loses_nothing() {
    let mut workspace = ledge("coyote_frames=5", 1);
    workspace.apply(Command::SetInLane(1, Setting::JumpBuffer, Some(3.0)));
    let counts =
        |workspace: &Workspace| (workspace.scene().settings.coyote_frames, workspace.lane_settings(1).jump_buffer);
    for (rate, expected) in [(120.0, (10, 6)), (15.0, (1, 1)), (60.0, (5, 3)), (15.0, (1, 1))] {
        workspace.apply(Command::EndGesture);
        workspace.apply(Command::SetFrameRate(FrameRate { rate, fixed_step: false }));
        assert_eq!(counts(&workspace), expected, "at {rate}");
    }
    workspace.apply(Command::Reset);
    assert_eq!(counts(&workspace), (5, 3));
    workspace.apply(Command::Undo);
    assert_eq!(counts(&workspace), (1, 1));
}

#[test]
fn dragging_a_lanes_own_setting_is_one_step_to_undo() {
    let mut workspace = ledge("", 1);
    for gravity in [0.5, 0.4, 0.3] {
        workspace.apply(Command::SetInLane(1, Setting::Gravity, Some(gravity)));
    }
    workspace.apply(Command::EndGesture);
    assert_eq!([0, 1].map(|lane| workspace.board().pane(lane).note.0), ["gravity 1", "gravity 0.3"]);
    workspace.apply(Command::Undo);
    assert_eq!(workspace.document().lanes(), workspace.scene().view.lanes);
}

#[test]
fn an_arrow_follows_the_pointer_or_cannot_be_dragged() {
    for (settings, press, frame, axis, setting) in [
        ("max_fall_speed=3.5", 39, 10, Axis::Y, Some(Setting::MaxFallSpeed)),
        ("jump_cut=0.5", 1, 6, Axis::Y, Some(Setting::JumpSpeed)),
        ("acceleration=1.5", 1, 6, Axis::X, Some(Setting::MoveSpeed)),
        ("acceleration=1.5", 1, 2, Axis::X, None),
    ] {
        let mut workspace = ledge(settings, press);
        workspace.apply(Command::GoTo(frame));
        let tip = |workspace: &Workspace| {
            let body = workspace.lanes().focused().state(frame, 0).body;
            (body.center + body.change * workspace.view().layers().arrow_length(1.0))[axis]
        };
        let (before, source) = (tip(&workspace), viewer::VelocitySource::behind(&workspace.board().stage(0), axis));
        assert_eq!(source.map(|source| source.param), setting.map(Param::Setting), "{settings}");
        if let Some(source) = source {
            workspace.apply(Command::Set(source.param, source.value_for(0.5, 0.001)));
            assert!((tip(&workspace) - before - 0.5).abs() < 0.01, "{settings}");
        }
    }
}

#[test]
fn the_advised_top_speed_is_the_highest_whole_one_that_is_safe() {
    let advice = |settings: &str, change_x: u32| {
        let text = format!(
            "gravity=1; {settings}; [[sprite]]; left=0; top=0; width=10; height=10; change_x={change_x}
            [[platform]]; left=-20; top=900; width=90; height=4"
        );
        advise(&World::new(Scene::parse(&text.replace("; ", "\n"), "test").unwrap()), Lane::new(Method::Discrete), 0, 0)
    };
    assert_eq!(advice("", 0).max_fall_speed, Some(13.0));
    assert_eq!(advice("dt=2", 0).max_fall_speed, Some(6.0));
    assert_eq!(advice("max_fall_speed=13", 0).method, Method::Discrete);
    assert_eq!(advice("max_fall_speed=14", 0).max_fall_speed, Some(13.0));
    assert_eq!(advice("", 200).max_fall_speed, None, "it is too fast in x too");
}
