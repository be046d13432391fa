//! Nothing that a person made is dropped unless they chose that.

use super::links::{opened, reloaded};
use super::*;
use crate::diagnose::Printout;
use crate::import::{self, Correction, LevelOptions};
use crate::scene::{Edit, Item, Key, KeyPress, Pitfall, Solidity};

const SIZE: Param = Param::Sprite(0, Field::Size);
const SLOW: Command = Command::SetFrameRate(FrameRate { rate: 15.0, fixed_step: false });

/// Each as a gesture of its own.
fn apply_all(workspace: &mut Workspace, commands: impl IntoIterator<Item = Command>) {
    for command in commands {
        workspace.apply(command);
        workspace.apply(Command::EndGesture);
    }
}

fn wall() -> Command {
    Command::Edit(Edit::AddPlatform(Aabb::from_corner(dvec2(900.0, 0.0), dvec2(10.0, 40.0))))
}

fn steer_right(seconds: f64) -> [Command; 4] {
    let right = [false, true, false];
    let hold = Command::Hold { held: right, tapped: right };
    [Command::ToggleSteering, hold, Command::Tick { seconds }, Command::ToggleSteering]
}

#[test]
fn correcting_a_level_keeps_what_was_made_of_it_and_is_work_that_can_be_undone() {
    let mut workspace = open("velocity");
    let level = import::read("a.csv".as_ref(), "0,0,0,0\n0,0,0,5\n1,1,1,1".to_owned(), &LevelOptions::default());
    apply_all(
        &mut workspace,
        [Command::Open(level.map(Box::new)), Command::Correct(Correction::Kind(1, Solidity::Solid))],
    );
    assert!(workspace.document().has_unsaved_work() && reloaded(&workspace).document().has_unsaved_work());
    assert_eq!(workspace.scene().platforms.len(), 5);

    apply_all(&mut workspace, [Command::Set(GRAVITY, 0.9), Command::ChooseMethod(Method::Swept), wall()]);
    apply_all(&mut workspace, steer_right(0.2));
    let before = workspace.scene_to_save();
    apply_all(&mut workspace, [Command::Correct(Correction::Kind(1, Solidity::NotSolid))]);
    let after = workspace.scene_to_save();
    assert!(!before.keys.is_empty());
    assert_eq!((after.settings, &after.keys, &after.view.lanes), (before.settings, &before.keys, &before.view.lanes));
    assert_eq!((after.platforms.len(), after.platforms[4].name.as_str()), (5, "platform1"));

    let is_solid =
        |workspace: &Workspace| workspace.scene().legend.as_ref().unwrap().entries()[1].kind.makes_platforms();
    for mut workspace in [reloaded(&workspace), workspace] {
        assert!(!is_solid(&workspace));
        workspace.apply(Command::Undo);
        assert!(is_solid(&workspace) && workspace.scene_to_save() == before);
    }
}

#[test]
fn lanes_and_mistakes_are_work_in_a_file_or_beside_other_work() {
    let sticky = Command::SetLane(0, Lane::new(Method::Discrete).with([Pitfall::StickyWall]));
    let mut workspace = open("classroom-jump");
    workspace.apply(sticky.clone());
    assert!(!workspace.document().has_unsaved_work(), "trying a mistake on a preset is not work");

    apply_all(&mut workspace, [Command::Undo, Command::Saved("mine.toml".into())]);
    let revision = workspace.document().revisions().any;
    workspace.apply(sticky);
    assert!(workspace.document().has_unsaved_work() && workspace.document().revisions().any > revision);
    assert!(reloaded(&workspace).document().has_unsaved_work());
    workspace.apply(Command::Saved("mine.toml".into()));
    assert!(!workspace.document().has_unsaved_work());
}

#[test]
fn reset_takes_back_the_sliders_and_the_frame_rate_and_nothing_that_was_built() {
    let mut workspace = open("classroom-jump");
    let shape = Aabb::from_corner(dvec2(0.0, 0.0), dvec2(20.0, 50.0));
    apply_all(&mut workspace, [Command::ToggleEditing, Command::Edit(Edit::Place(Item::Sprite(0), shape))]);
    apply_all(&mut workspace, [Command::Set(Param::Sprite(0, Field::ChangeY), -3.0), Command::ToggleEditing]);
    let mut built = workspace.scene().clone();
    apply_all(&mut workspace, [Command::Set(SIZE, 40.0), Command::Set(GRAVITY, 2.0), SLOW, wall()]);
    built.platforms.push(workspace.scene().platforms.last().unwrap().clone());
    for mut workspace in [reloaded(&workspace), workspace] {
        workspace.apply(Command::Reset);
        assert_eq!(*workspace.scene(), built);
        assert_eq!(workspace.timeline().frame_rate(workspace.scene()).rate, 60.0);
    }
}

#[test]
fn reset_keeps_keys_played_at_another_frame_rate_at_their_real_time() {
    let mut workspace = open("classroom-jump");
    apply_all(&mut workspace, [SLOW, Command::SetSpeed(15)]);
    apply_all(&mut workspace, steer_right(0.2));
    apply_all(&mut workspace, [Command::Reset]);
    let scene = workspace.scene();
    assert_eq!((scene.settings.dt, scene.settings.frames), (1.0, 12));
    assert_eq!(scene.keys, [KeyPress { key: Key::Right, frame: 1, hold: 12 }]);
}

#[test]
fn reset_keeps_what_was_built_by_the_sharer_of_a_link() {
    let mut sharer = open("classroom-jump");
    let sliders = [Command::Set(GRAVITY, 2.0), Command::Set(SIZE, 40.0), SLOW];
    apply_all(&mut sharer, sliders.clone());
    let mut workspace = opened(&sharer.link().unwrap());
    workspace.apply(Command::Reset);
    assert!(!workspace.document().is_edited());

    let mut sharer = open("classroom-jump");
    let shape = Aabb::from_corner(dvec2(0.0, 0.0), dvec2(20.0, 50.0));
    apply_all(&mut sharer, [wall(), Command::Edit(Edit::Place(Item::Sprite(0), shape))]);
    let built = sharer.scene().clone();
    apply_all(&mut sharer, [Command::Set(GRAVITY, 2.0), SLOW]);
    let mut workspace = opened(&sharer.link().unwrap());
    workspace.apply(Command::Reset);
    assert_eq!(*workspace.scene(), built);
}

#[test]
fn taking_the_start_from_a_printout_moves_the_keys_once() {
    let mut workspace = open("classroom-jump");
    let jump = |frame| vec![KeyPress { key: Key::Jump, frame, hold: 1 }];
    apply_all(&mut workspace, [Command::Edit(Edit::Keys(jump(8)))]);
    let run = workspace.lanes().focused().clone();
    let check_from = |first: u32| {
        let line = |frame| {
            let body = run.state(frame, 0).body;
            let ([x, y], [change_x, change_y]) = (body.center.to_array(), body.change.to_array());
            format!("frame={frame} center_x={x:.2} center_y={y:.2} change_x={change_x:.2} change_y={change_y:.2}\n")
        };
        let printout = Printout::parse(&(first..20).map(line).collect::<String>(), "").unwrap();
        Command::Investigate { printout, take_start: true }
    };
    for (first, jump_frame) in [(3, 5), (3, 5), (5, 3), (1, 7)] {
        workspace.apply(check_from(first));
        assert_eq!(workspace.scene().keys, jump(jump_frame));
        assert_eq!(workspace.lanes().focused().state(19 - first, 0).body, run.state(19, 0).body);
        // It holds for a scene that has been saved and opened again, too.
        workspace = Workspace::new(Scene::parse(&workspace.scene_to_save().to_toml(), "").unwrap());
    }
}
