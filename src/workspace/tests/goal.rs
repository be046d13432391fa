use super::links::{opened, reloaded};
use super::*;
use crate::scene::{Key, KeyPress, Scene};
use crate::workspace::link;

/// Runs right, jumping the gap and the thin wall, drops on to the thin floor, and jumps to the island.
fn played() -> Scene {
    let mut scene = presets::find("playground").unwrap().scene();
    let tape = [(Key::Right, 1, 470), (Key::Jump, 127, 1), (Key::Jump, 204, 1), (Key::Jump, 404, 1)];
    scene.keys = tape.map(|(key, frame, hold)| KeyPress { key, frame, hold }).to_vec();
    scene.settings.frames = 480;
    scene
}

fn story_on(workspace: &mut Workspace, frame: u32) -> String {
    workspace.finish_computing();
    workspace.apply(Command::GoTo(frame));
    stories(workspace).remove(0)
}

#[test]
fn the_level_says_when_its_goal_is_reached_and_goes_on_saying_so() {
    let mut workspace = Workspace::new(played());
    // The player's right edge is at 64 + 5 × frame, and the goal begins at 2380.
    assert_eq!(story_on(&mut workspace, 463), "✓ Standing on the island");
    assert_eq!(story_on(&mut workspace, 464), "✓ Reached the goal on frame 464");
    assert_eq!(story_on(&mut workspace, 480), "✓ Reached the goal on frame 464");
    assert!(workspace.description().concat().contains("Reached the goal on frame 464."));
}

#[test]
fn a_goal_behind_a_wall_gets_no_tick() {
    let mut scene = presets::find("thin-wall").unwrap().scene();
    scene.view.goal = Some(Aabb::from_corner(dvec2(140.0, 0.0), dvec2(20.0, 20.0)));
    assert_eq!(story_on(&mut Workspace::new(scene), 4), "⚠ Reached the goal on frame 3, after tunnelling");
}

#[test]
fn a_goal_and_a_window_are_saved_and_shared_and_change_no_run() {
    let mut scene = played();
    scene.view.window = Some(dvec2(800.0, 600.5));
    let workspace = Workspace::new(scene.clone());
    assert_eq!(Scene::parse(&scene.to_toml(), "saved").unwrap(), scene);
    assert_eq!(reloaded(&workspace).scene().view, scene.view);
    assert_eq!(opened(&format!("#v=1&scene={}", link::pack(&scene.to_toml()))).scene().view, scene.view);
    let mut bare = scene.clone();
    (bare.view.goal, bare.view.window) = (None, None);
    let [with, without] = [scene, bare].map(|scene| {
        let mut workspace = Workspace::new(scene);
        workspace.finish_computing();
        workspace.lanes().focused().track(0).copied().collect::<Vec<_>>()
    });
    assert_eq!(with, without);
}
