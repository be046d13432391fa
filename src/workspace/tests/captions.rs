use super::*;
use crate::scene::{Edit, Item, Mistake};

fn stepped(name: &str) -> Workspace {
    let mut workspace = open(name);
    workspace.apply(Command::GoTo(1));
    workspace
}

fn set(workspace: &mut Workspace, key: &str, value: f64) {
    workspace.apply(Command::Set(Param::from_key(key, workspace.scene()).unwrap(), value));
    workspace.apply(Command::EndGesture);
}

#[test]
fn every_preset_opens_on_its_caption() {
    let lines: String =
        presets::all().map(|preset| format!("{}: {}\n", preset.name, stepped(preset.name).about())).collect();
    assert!(!lines.contains("The run ends") && !lines.contains('{'), "{lines}");
    expect_test::expect_file!["../../../tests/snapshots/captions.txt"].assert_eq(&lines);
}

#[test]
fn the_wording_follows_the_sliders() {
    let mut workspace = stepped("thin-wall");
    set(&mut workspace, "wall.width", 40.0);
    assert!(workspace.about().ends_with("40 px wall. No lane tunnels: even Discrete hits it, on frame 2."));
    set(&mut workspace, "bullet.change_x", -5.0);
    assert!(workspace.about().ends_with("5 px a frame at a 40 px wall. It has hit nothing by frame 4."));

    let mut workspace = open("classroom-jump");
    set(&mut workspace, "gravity", 0.0);
    assert_eq!(workspace.about(), "The player is still in the air on frame 56, and has climbed 784 px so far.");
}

#[test]
fn a_cured_preset_gives_up_its_claim_even_when_saved_and_opened_again() {
    let mut workspace = stepped("sticky-wall");
    let claim = workspace.about();
    workspace.apply(Command::SetLane(0, Lane::new(Method::Discrete)));
    assert_eq!(workspace.about(), "Lane 1: By frame 10 the player has fallen 55 px.");
    let mut again = Workspace::new(Scene::parse(&workspace.scene_to_save().to_toml(), "saved").unwrap());
    again.apply(Command::GoTo(1));
    assert_eq!(again.about(), workspace.about());
    workspace.apply(Command::SetLane(0, Lane::new(Method::Discrete).with([Mistake::StickyWall])));
    assert_eq!(workspace.about(), claim);
}

#[test]
fn without_its_wall_the_bullet_gets_a_neutral_sentence() {
    let mut workspace = stepped("thin-wall");
    workspace.apply(SceneCommand::Edit(Edit::Delete(Item::Platform(0))));
    assert_eq!(workspace.about(), "Lane 1: Nothing is in the way. The run ends on frame 4.");
}

#[test]
fn a_released_sentence_is_brought_up_to_date_and_a_users_own_is_plain_text() {
    let mut scene = Scene::parse(include_str!("../../../tests/fixtures/released-about.toml"), "saved").unwrap();
    assert!(Workspace::new(scene.clone()).about().starts_with("This jump climbs 42 px"));
    assert!(!scene.to_toml().contains("156.4"));
    scene.edit(Edit::About("if (up) { {height()} {{".to_owned())).unwrap();
    assert_eq!(Workspace::new(Scene::parse(&scene.to_toml(), "saved").unwrap()).about(), scene.about);
}
