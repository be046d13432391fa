//! Whatever replaces or resets anything can be undone, and whatever was changed is kept.

use std::cell::RefCell;
use std::collections::BTreeMap;

use super::links::{opened, reloaded};
use super::*;
use crate::my_game::printout::Printout;
use crate::scene::levels::{Correction, LevelOptions};
use crate::scene::{Edit, Key, KeyPress, Mistake, Quantity, Solidity};
use crate::workspace::open;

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
    Command::Scene(SceneCommand::Edit(Edit::AddPlatform(Aabb::from_corner(dvec2(900.0, 0.0), dvec2(10.0, 40.0)))))
}

fn steer_right(seconds: f64) -> [Command; 4] {
    let right = [false, true, false];
    let hold = Command::Scene(SceneCommand::Hold { held: right, tapped: right });
    [
        Command::Scene(SceneCommand::ToggleSteering),
        hold,
        Command::Tick { seconds },
        Command::Scene(SceneCommand::ToggleSteering),
    ]
}

#[test]
fn correcting_a_level_keeps_what_was_made_of_it_and_is_work_that_can_be_undone() {
    let mut workspace = open("velocity");
    let level = open::read("a.csv".as_ref(), "0,0,0,0\n0,0,0,5\n1,1,1,1".to_owned(), &LevelOptions::default());
    apply_all(
        &mut workspace,
        [
            Command::Open(level.map(Box::new)),
            Command::Scene(SceneCommand::Correct(Correction::Kind(1, Solidity::Solid))),
        ],
    );
    assert!(workspace.has_unsaved_work() && reloaded(&workspace).document().has_unsaved_work());
    assert_eq!(workspace.scene().platforms.len(), 5);

    apply_all(&mut workspace, [Command::Set(GRAVITY, 0.9), Command::ChooseMethod(Method::Swept), wall()]);
    apply_all(&mut workspace, steer_right(0.2));
    let before = workspace.scene_to_save();
    apply_all(&mut workspace, [Command::Scene(SceneCommand::Correct(Correction::Kind(1, Solidity::NotSolid)))]);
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
fn any_change_is_unsaved_work_until_it_is_saved_or_undone() {
    let sticky = Command::SetLane(0, Lane::new(Method::Discrete).with([Mistake::StickyWall]));
    for change in [sticky, Command::Set(GRAVITY, 2.0), SLOW, wall()] {
        for way_out in [Command::Undo, Command::Scene(SceneCommand::Saved("mine.toml".into()))] {
            let mut workspace = open("classroom-jump");
            apply_all(&mut workspace, [change.clone()]);
            assert!(workspace.has_unsaved_work() && reloaded(&workspace).has_unsaved_work(), "{change:?}");
            assert!(!opened(&workspace.link().unwrap()).has_unsaved_work(), "a link's changes are the sharer's");
            workspace.apply(way_out);
            assert!(!workspace.has_unsaved_work(), "{change:?}");
        }
    }
}

#[test]
fn reset_returns_to_the_scene_as_it_was_last_edited() {
    let mut workspace = open("classroom-jump");
    apply_all(&mut workspace, [Command::Scene(SceneCommand::ToggleEditing), wall(), Command::Set(GRAVITY, 0.9)]);
    apply_all(
        &mut workspace,
        [Command::Set(Param::Sprite(0, Field::ChangeY), -3.0), Command::Scene(SceneCommand::ToggleEditing)],
    );
    let built = workspace.scene().clone();
    assert!(workspace.document().baseline().is_none());
    apply_all(&mut workspace, [Command::Set(SIZE, 40.0), Command::Set(GRAVITY, 2.0), SLOW]);
    apply_all(&mut workspace, steer_right(0.2));
    for mut workspace in [reloaded(&workspace), workspace] {
        workspace.apply(Command::Reset);
        assert_eq!(*workspace.scene(), built);
        assert_eq!(workspace.timeline().frame_rate(workspace.scene()).rate, 60.0);
    }
}

/// Holds this many bytes of copies.
struct Memory(RefCell<BTreeMap<String, String>>, usize);

impl Memory {
    fn with_room_for(bytes: usize) -> Memory {
        Memory(RefCell::default(), bytes)
    }

    fn count_of(&self, words: &str) -> usize {
        self.0.borrow().values().filter(|text| text.contains(words)).count()
    }
}

impl Storage for Memory {
    fn names(&self) -> Vec<String> {
        self.0.borrow().keys().cloned().collect()
    }

    fn read(&self, name: &str) -> Option<String> {
        self.0.borrow().get(name).cloned()
    }

    fn write(&self, name: &str, text: &str) -> bool {
        let others: usize = self.0.borrow().iter().filter(|(key, _)| *key != name).map(|(_, text)| text.len()).sum();
        let fits = others + text.len() <= self.1;
        if fits {
            self.0.borrow_mut().insert(name.to_owned(), text.to_owned());
        }
        fits
    }

    fn remove(&self, name: &str) {
        self.0.borrow_mut().remove(name);
    }

    fn now(&self) -> u64 {
        0
    }
}

#[test]
fn whatever_replaces_a_tuned_level_is_undone_by_undo_and_by_back_and_leaves_a_copy() {
    let level = || open::read("a.txt".as_ref(), "P    XX\nXXX  XX".to_owned(), &LevelOptions::default());
    let link = |address| Command::Open(open::open_link(address).map(Box::new));
    let recording =
        open::read("".as_ref(), crate::my_game::recording::tests::FIXTURE.to_owned(), &LevelOptions::default());
    for replacement in [
        link("#preset=landing"),
        link("#lesson=three-lines&step=3"),
        Command::Open(level().map(Box::new)),
        Command::Open(recording.map(Box::new)),
        Command::Recover(Box::new(Scene::starter())),
        Command::Reset,
        Command::PlayJumpTo(0),
    ] {
        let mut workspace = open("velocity");
        apply_all(&mut workspace, [Command::Open(level().map(Box::new)), Command::Show(Screen::Jump)]);
        apply_all(&mut workspace, [Command::Set(GRAVITY, 0.55), Command::GoTo(7)]);
        while workspace.is_busy() {
            workspace.apply(Command::Compute);
        }
        let state = |workspace: &Workspace| (workspace.scene().clone(), workspace.activity.own_fields(workspace));
        let (before, entry) = (state(&workspace), workspace.entry_id());
        apply_all(&mut workspace, [replacement, Command::Pause]);
        let after = state(&workspace);
        assert_ne!(after.0, before.0);

        let storage = Memory::with_room_for(usize::MAX);
        Keeper::default().keep_replaced(&workspace, &storage);
        assert_eq!(storage.count_of("gravity = 0.55"), 1);
        for way_back in [Command::Undo, Command::GoToEntry(entry)] {
            workspace.apply(way_back);
            assert_eq!(state(&workspace), before);
            workspace.apply(Command::Redo);
            assert_eq!(state(&workspace), after);
        }
        apply_all(&mut workspace, [Command::Undo, Command::Undo]);
        assert_eq!(*workspace.scene(), level().unwrap().scene, "its own undo steps came back with it");
    }
}

#[test]
fn a_full_storage_gives_up_an_older_copy_only_for_a_newer_one_that_fits() {
    let mut workspace = open("classroom-jump");
    let storage = Memory::with_room_for(workspace.scene().to_toml().len() + 200);
    let mut keeper = Keeper::default();
    for (title, is_at_risk) in [("First".to_owned(), false), ("Second".to_owned(), false), ("x".repeat(500), true)] {
        workspace.apply(SceneCommand::Edit(Edit::Title(title)));
        keeper.keep_open(&workspace, &storage);
        assert_eq!(keeper.at_risk().next().is_some(), is_at_risk);
    }
    assert_eq!((storage.count_of("First"), storage.count_of("Second")), (0, 1));
}

#[test]
fn a_reload_keeps_the_plot_and_the_layout_of_a_scene_or_a_lesson() {
    for address in ["#preset=thin-wall", "#preset=landing", "#lesson=three-lines&step=7"] {
        let mut workspace = opened(address);
        let shows_code = !workspace.view().shows_code();
        let changes = [ViewChange::Plot(Quantity::ChangeX), ViewChange::ShowCode(shows_code)];
        apply_all(&mut workspace, changes.map(Command::View));
        apply_all(&mut workspace, [ViewChange::ShowAllSliders(true), ViewChange::PreferTable(true)].map(Command::View));
        apply_all(&mut workspace, [Command::Next(Unit::Frame), Command::Back(Unit::Frame)]);
        let resumed = reloaded(&workspace);
        let view = resumed.view();
        assert_eq!((view.plotted(), view.shows_code()), (Quantity::ChangeX, shows_code), "{address}");
        assert!(view.shows_all_sliders() && view.prefers_table() && !resumed.view().withholds_result());
    }
}

#[test]
fn taking_the_start_from_a_printout_moves_the_keys_once() {
    let mut workspace = open("classroom-jump");
    let jump = |frame| vec![KeyPress { key: Key::Jump, frame, hold: 1 }];
    apply_all(&mut workspace, [Command::Scene(SceneCommand::Edit(Edit::Keys(jump(8))))]);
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
