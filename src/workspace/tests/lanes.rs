use super::links::{opened, reloaded};
use super::*;
use crate::scene::Mistake;

fn keys(workspace: &Workspace) -> Vec<String> {
    workspace.lanes().shown().iter().map(|run| run.lane().key()).collect()
}

#[test]
fn step_shows_one_of_the_lanes_of_compare() {
    let mut workspace = open("classroom-jump");
    workspace.apply(Command::ChooseMethod(Method::Segment));
    assert!(!workspace.document().can_undo(), "turning to another lane changes nothing");
    workspace.apply(Command::SetLane(0, Lane::new(Method::Segment).with([Mistake::StickyWall])));
    workspace.apply(Command::Show(Screen::Compare));
    assert_eq!(keys(&workspace), ["discrete", "substep", "segment+sticky-wall", "swept"]);
    workspace.apply(Command::Show(Screen::Step));
    assert_eq!(keys(&workspace), ["segment+sticky-wall"]);

    let saved = Workspace::new(workspace.scene_to_save());
    assert_eq!((keys(&saved), saved.document().lanes().len()), (keys(&workspace), 4));
    for again in [opened(&workspace.link().unwrap()), reloaded(&workspace)] {
        assert_eq!((again.document().lanes(), keys(&again)), (workspace.document().lanes(), keys(&workspace)));
    }
    workspace.apply(Command::Undo);
    assert_eq!(keys(&workspace), ["segment"]);
}

#[test]
fn a_lane_can_differ_from_the_scene_in_any_setting() {
    let text = presets::find("six-frame-jump").unwrap().scene().to_toml()
        + "[[lane]]\nmethod = 'discrete'\n[[lane]]\nmethod = 'discrete'\nset = ['gravity=2', 'frames = 3']";
    let mut workspace = Workspace::new(Scene::parse(&text, "").unwrap());
    workspace.apply(Command::Show(Screen::Compare));
    workspace.apply(Command::Set(Param::Setting(Setting::JumpSpeed), 10.0));
    let heights = |workspace: &Workspace| -> Vec<f64> {
        workspace.lanes().shown().iter().map(|run| run.state(3, 0).body.center.y).collect()
    };
    // 100 − 6 − 2 + 2 under gravity 4, and 100 − 8 − 6 − 4 under 2.
    for again in [&workspace, &opened(&workspace.link().unwrap())] {
        assert_eq!(heights(again), [94.0, 82.0]);
    }
    assert_eq!(Scene::parse(&workspace.scene_to_save().to_toml(), "").unwrap(), workspace.scene_to_save());

    workspace.apply(Command::GoTo(4));
    let board = workspace.board();
    assert_eq!(board.pane(1).note.0, "frames 3, gravity 2");
    assert_eq!(board.pane(1).verdict.0, "⚠ Ended after frame 3");
    for command in [Command::Focus(1), Command::Show(Screen::Step), Command::GoTo(1), Command::Next(Unit::Line)] {
        workspace.apply(command);
    }
    assert_eq!(workspace.body().change.y, -6.0, "the line adds this lane's gravity to −8");

    for (set, words) in [("gravty=2", "Did you mean `gravity`"), ("max_step=0", "more than zero"), ("dt", "no `=`")] {
        let error = Scene::parse(&text.replace("gravity=2", set), "").unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn a_session_of_the_first_release_is_resumed_whole() {
    let session: Session = serde_json::from_str(include_str!("../../../tests/fixtures/session-1.json")).unwrap();
    let mut workspace = session.resume().unwrap();
    assert_eq!((workspace.scene().settings.gravity, workspace.frame()), (2.0, 3));
    assert_eq!(keys(&workspace), ["swept+sticky-wall"]);
    assert!(workspace.document().has_unsaved_work());
    workspace.apply(Command::Undo);
    assert_eq!(workspace.scene().settings.gravity, 1.0);
}
