//! An open recording. In the fixture, line 43 takes a pebble from y = 228 through a floor at 250 on frame 93.

use super::*;
use crate::my_game::recording::Roles;
use crate::my_game::recording::tests::FIXTURE;
use crate::picture::LineNote;
use crate::run::analysis::Tone;
use crate::scene::Screen;
use crate::scene::levels::LevelOptions;
use crate::workspace::open;

/// As if a menu had taken the first 1,000 frames.
fn recording() -> Workspace {
    let later = |line: &str| match line.strip_prefix("{\"frame\":").and_then(|rest| rest.split_once(',')) {
        Some((number, rest)) => format!("{{\"frame\":{},{rest}\n", number.parse::<u32>().unwrap() + 1000),
        None => format!("{line}\n"),
    };
    let opened = open::read("run.framestep".as_ref(), FIXTURE.lines().map(later).collect(), &LevelOptions::default());
    after(open("landing"), [Command::Open(opened.map(Box::new))])
}

fn after(mut workspace: Workspace, commands: impl IntoIterator<Item = Command>) -> Workspace {
    for command in commands {
        workspace.apply(command);
        workspace.finish_computing();
    }
    workspace
}

fn lit(workspace: &Workspace) -> (u32, u32, String) {
    let lit = workspace.recorded_lines().unwrap();
    (workspace.frame_number(), lit.line().number, LineNote::of(workspace.recorded_game().unwrap(), lit.latest()).text)
}

fn with_roles(roles: Roles) -> Command {
    let recording = recording().recorded_game().unwrap().recording.clone();
    Command::open(crate::my_game::recording::RecordedGame::new(recording, roles).unwrap())
}

#[test]
fn it_opens_on_the_guilty_line_and_steps_by_line_across_frames() {
    let mut workspace = recording();
    assert_eq!(lit(&workspace), (1093, 43, "pebble.y 228 + 30 → 258".to_owned()));
    assert!(workspace.description()[0].starts_with("On frame 1093 the player went through a floor. Line 43 moved it"));
    workspace.apply(Command::Next(Unit::Line));
    assert_eq!(lit(&workspace), (1093, 45, "False for all 3 boards".to_owned()));
    workspace.apply(Command::Next(Unit::Line));
    assert_eq!(lit(&workspace).0, 1094);
    workspace = after(workspace, [Command::Back(Unit::Line), Command::Back(Unit::Line), Command::Back(Unit::Line)]);
    assert_eq!(lit(&workspace), (1093, 42, "plunge 28 → 30".to_owned()));
}

#[test]
fn the_cure_is_replayed_beside_it_and_no_slider_reaches_the_recording() {
    let feet = |workspace: &Workspace| {
        let ends = workspace.lanes().shown().iter().map(|run| run.state(run.last_frame(), 0).body.center.y + 6.0);
        ends.collect::<Vec<f64>>()
    };
    let mut workspace = after(recording(), [Command::Game(GameCommand::ShowCure)]);
    let report = workspace.report().unwrap();
    assert_eq!((feet(&workspace), report.tone), (vec![290.0, 250.0], Tone::Good));
    // The fall gains 2 a frame from frame 1079, so it first passes 12 on frame 1085, by 2, and then by 4 more.
    assert!(report.evidence.ends_with("stops matching on frame 1086, where it is 6 px higher."), "{report}");
    assert_eq!(workspace.first_disagreement().map(|frame| frame + workspace.first_number()), Some(1086));
    assert!(report.evidence.contains("but not its jump_speed"), "{report}");

    workspace = after(workspace, [Command::Set(GRAVITY, 0.0), Command::EndGesture]);
    assert_eq!(feet(&workspace), [290.0, 30.0]);
    workspace = after(workspace, [Command::Undo, Command::Show(Screen::Step), Command::Game(GameCommand::ShowCure)]);
    assert_eq!(feet(&workspace), [290.0, 250.0]);
    assert!(!workspace.has_unsaved_work());
}

#[test]
fn a_correction_changes_the_findings_and_can_be_undone() {
    let mut workspace = after(recording(), [with_roles(Roles { player: Some(0), groups: vec![None] })]);
    assert_eq!(workspace.report().unwrap().headline, "No solids were found.");
    workspace.apply(Command::Undo);
    assert_eq!(lit(&workspace).0, 1093);
    workspace.apply(Command::Redo);
    assert!(workspace.activity.game().unwrap().finding().is_none());
}

#[test]
fn the_preset_that_teaches_it_has_a_way_back_to_the_same_moment() {
    let studying =
        after(recording(), [Command::Next(Unit::Line), Command::open(presets::find("thin-floor").unwrap().scene())]);
    assert_eq!(recording().report().unwrap().preset, Some("thin-floor"));
    let back = Command::GoToEntry(studying.way_back().unwrap().0);
    assert_eq!(lit(&after(studying, [back])).1, 45);
}

#[test]
fn jump_starts_where_the_player_last_stood_and_says_what_was_not_measured() {
    let workspace = after(recording(), [Command::Show(Screen::Jump)]);
    assert_eq!((workspace.frame_number(), workspace.scene().settings.gravity), (1078, 2.0));
    assert!(
        workspace.jump().reach().is_some()
            && workspace.activity.game().unwrap().jump_sentence().contains("does not show your jump_speed")
    );
}

#[test]
fn a_link_comes_back_to_each_moment() {
    let moments = [
        vec![],
        vec![Command::GoTo(20)],
        vec![Command::Back(Unit::Line)],
        vec![Command::Game(GameCommand::ShowCure), Command::Next(Unit::Frame)],
        vec![Command::Show(Screen::Compare), Command::Set(GRAVITY, 1.0), Command::EndGesture, Command::Focus(0)],
        vec![Command::Show(Screen::Jump), Command::GoTo(3)],
        vec![with_roles(Roles { player: None, groups: vec![None] })],
    ];
    for commands in moments {
        let shared = after(recording(), commands.clone());
        let opened = open::open_link(&shared.link().unwrap()).map(Box::new);
        assert_eq!(after(open("landing"), [Command::Open(opened)]).description(), shared.description(), "{commands:?}");
    }
}
