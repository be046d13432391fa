//! Correcting a level, and going on with that after it has been saved or shared.

use super::links::{opened, reloaded};
use super::*;
use crate::scene::levels::{Correction, LevelOptions};
use crate::scene::{Edit, Item, Key, KeyPress, Solidity};
use crate::workspace::open;

const GRID: &str = "0,0,0,0,7\n0,0,0,5,0\n1,2,1,1,1";
const SAVED: &str = include_str!("../../../tests/fixtures/legend-1.toml");

fn level(options: &LevelOptions) -> Workspace {
    let mut workspace = open("velocity");
    workspace.apply(Command::Open(open::read("a.csv".as_ref(), GRID.to_owned(), options).map(Box::new)));
    workspace
}

fn corrected(mut workspace: Workspace, corrections: &[Correction]) -> Workspace {
    for &correction in corrections {
        workspace.apply(SceneCommand::Correct(correction));
        assert_eq!(workspace.notice(), None);
    }
    workspace
}

fn guessed(corrections: &[Correction]) -> Workspace {
    corrected(level(&LevelOptions::default()), corrections)
}

fn names(workspace: &Workspace) -> Vec<&str> {
    workspace.scene().platforms.iter().map(|platform| platform.name.as_str()).collect()
}

#[test]
fn corrections_give_what_the_flags_give() {
    let flags = LevelOptions {
        tile: Some(32.0),
        solid: Some(vec!["1".to_owned(), "2".to_owned(), "7".to_owned()]),
        one_way: vec!["5".to_owned()],
        ..LevelOptions::default()
    };
    let clicked = guessed(&[
        Correction::Kind(1, Solidity::NotSolid),
        Correction::TileWidth(70.0),
        Correction::Kind(2, Solidity::Solid),
        Correction::Kind(1, Solidity::Solid),
        Correction::TileWidth(32.0),
        Correction::Kind(3, Solidity::Solid),
        Correction::Kind(2, Solidity::OneWay),
    ]);
    let (flagged, clicked) = (level(&flags).scene().clone(), clicked.scene());
    assert_eq!((&clicked.platforms, &clicked.legend), (&flagged.platforms, &flagged.legend));
    assert_eq!((clicked.settings, clicked.sprites[0].place.size), (flagged.settings, dvec2(19.0, 26.0)));
    assert_eq!(clicked.about, "Solid: 1, 2 and 7. One-way: 5.");
}

#[test]
fn sizes_keep_what_the_user_set_and_are_undone_one_by_one() {
    let mut workspace = guessed(&[Correction::PlayerSize(dvec2(10.0, 20.0))]);
    let keys = vec![KeyPress { key: Key::Jump, frame: 3, hold: 2 }];
    workspace.apply(SceneCommand::Edit(Edit::Keys(keys.clone())));
    workspace.apply(Command::Set(Param::Setting(Setting::JumpSpeed), 9.0));
    workspace.apply(Command::EndGesture);
    let (before, area) = (workspace.scene().clone(), workspace.scene().view.area);
    let mut workspace = corrected(workspace, &[Correction::TileWidth(25.0)]);
    let (scene, player) = (workspace.scene(), workspace.scene().sprites[0].place.bounds());
    assert_eq!(
        (scene.settings.jump_speed, &scene.keys, player.size(), player.max.y),
        (9.0, &keys, dvec2(10.0, 20.0), 50.0)
    );
    workspace.apply(Command::Undo);
    assert_eq!((workspace.scene(), Some(workspace.view().camera().area())), (&before, area));
    workspace.apply(Command::Redo);
    workspace.apply(Command::Reset);
    assert_eq!((workspace.scene().settings.jump_speed, workspace.scene().settings.tile), (9.0, 25.0));

    workspace.apply(SceneCommand::Correct(Correction::TileWidth(0.0)));
    assert!(workspace.notice().is_some() && workspace.scene().settings.tile == 25.0);
}

#[test]
fn the_player_is_moved_only_out_of_a_wall_or_the_air() {
    let feet = |workspace: &Workspace| {
        let body = workspace.scene().sprites[0].place.bounds();
        [body.center().x, body.max.y]
    };
    assert_eq!(feet(&guessed(&[Correction::Kind(2, Solidity::Solid)])), [25.0, 100.0]);
    assert_eq!(feet(&guessed(&[Correction::Kind(0, Solidity::NotSolid)])), [75.0, 100.0]);
    let bare = guessed(&[Correction::Kind(0, Solidity::NotSolid), Correction::Kind(1, Solidity::NotSolid)]);
    assert_eq!((names(&bare).len(), bare.scene().about.as_str()), (0, "Solid: nothing."));
    assert_eq!(feet(&corrected(bare, &[Correction::Kind(2, Solidity::OneWay)])), [175.0, 50.0]);

    let mut inside = guessed(&[]);
    inside.apply(Command::Scene(SceneCommand::Edit(Edit::Place(
        Item::Sprite(0),
        Aabb::from_corner(dvec2(160.0, 60.0), dvec2(30.0, 40.0)),
    ))));
    assert_eq!(feet(&corrected(inside, &[Correction::Kind(2, Solidity::Solid)])), [125.0, 100.0]);
}

#[test]
fn a_file_a_link_and_a_session_can_all_go_on_being_corrected() {
    let first = [Correction::Kind(2, Solidity::OneWay), Correction::TileWidth(33.3)];
    let later =
        [Correction::Kind(3, Solidity::Solid), Correction::Kind(2, Solidity::NotSolid), Correction::TileWidth(16.0)];
    let (workspace, wanted) = (guessed(&first), corrected(guessed(&first), &later));
    let file = Workspace::new(Scene::parse(&workspace.scene_to_save().to_toml(), "").unwrap());
    for again in [file, opened(&workspace.link().unwrap()), reloaded(&workspace)] {
        assert_eq!(again.scene().legend, workspace.scene().legend);
        assert_eq!(corrected(again, &later).scene().to_toml(), wanted.scene().to_toml());
    }
}

#[test]
fn a_legend_of_format_1_opens_whole_and_is_written_as_it_was() {
    let scene = Scene::parse(SAVED, "").unwrap();
    assert!(scene.to_toml().ends_with(&SAVED[SAVED.find("[legend]").unwrap()..]));
    let workspace = corrected(
        Workspace::new(scene),
        &[Correction::Kind(1, Solidity::Solid), Correction::Kind(2, Solidity::NotSolid)],
    );
    assert_eq!(
        names(&workspace),
        ["tile_r2_c0", "tile_r-1_c-2", "tile_r-1_c-1", "tile_r-1_c0", "tile_r-1_c3", "tile_r0_c3"]
    );
}

#[test]
fn a_damaged_or_huge_legend_is_refused_by_name() {
    for (from, to, words) in [
        ("0: 3", "0: 5..3", "is not a row and its columns"),
        ("0: 3", "0: 0..9000000000000", "more tiles than the limit of 1,000,000"),
        ("30 10 25 5", "30 10 25", "is not a name, left, top"),
        ("\"not-solid\"", "\"not-slid\"", "Did you mean `not-solid`"),
    ] {
        let message = Scene::parse(&SAVED.replace(from, to), "").unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn a_session_that_kept_switches_beside_its_scenes_opens_with_a_legend() {
    let session: Session = serde_json::from_str(include_str!("../../../tests/fixtures/session-level-1.json")).unwrap();
    let workspace = session.resume().unwrap();
    let coin =
        |workspace: &Workspace| (workspace.scene().legend.as_ref().unwrap().entries()[1].kind, names(workspace).len());
    assert_eq!(coin(&workspace), (Solidity::Solid, 4));
    assert_eq!(coin(&corrected(workspace, &[Correction::Kind(1, Solidity::OneWay)])), (Solidity::OneWay, 4));
}
