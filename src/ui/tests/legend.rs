//! Correcting a level with the pointer.

use egui::{Event, Modifiers, PointerButton};

use super::controls::type_value;
use super::dragging::on_stage;
use super::*;
use crate::scene::levels::LevelOptions;
use crate::workspace::open;
use crate::workspace::{Command, SceneCommand};

const COIN: (f64, f64) = (175.0, 75.0);
const GROUND: (f64, f64) = (125.0, 125.0);

fn level_window() -> Window {
    let mut window = window("velocity");
    let level = open::read("a.csv".as_ref(), "0,0,0,0\n0,0,0,5\n1,1,1,1".to_owned(), &LevelOptions::default());
    window.state_mut().workspace.apply(Command::Open(level.map(Box::new)));
    window.run();
    window
}

/// Returns whether that opened the menu.
fn click_tile(window: &mut Window, world: (f64, f64), button: PointerButton) -> bool {
    // Long enough for it not to be the second half of a double click.
    window.run_steps(4);
    let pos = on_stage(window, world);
    window.hover_at(pos);
    for pressed in [true, false] {
        window.event(Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE });
    }
    window.run();
    window.query_by_label("Not solid").is_some()
}

#[test]
fn a_click_on_a_tile_changes_nothing_until_a_choice_is_made() {
    let mut window = level_window();
    assert!(click_tile(&mut window, GROUND, PointerButton::Primary));
    assert!(!click_tile(&mut window, (75.0, 25.0), PointerButton::Primary));
    assert!(!workspace(&window).document().is_edited());

    assert!(click_tile(&mut window, COIN, PointerButton::Primary));
    click(&mut window, "One-way: solid from above");
    assert_shows(&window, &["↑ 5 (1) one-way"]);
    assert!(workspace(&window).scene().platforms[0].one_way);
}

#[test]
fn editing_keeps_the_click_on_a_platform_for_itself() {
    let mut window = level_window();
    window.state_mut().workspace.apply(SceneCommand::ToggleEditing);
    assert!(!click_tile(&mut window, GROUND, PointerButton::Primary));
    assert!(workspace(&window).view().selection().is_some());
    assert!(click_tile(&mut window, GROUND, PointerButton::Secondary));
    click(&mut window, "Not solid");
    assert!(workspace(&window).scene().platforms.is_empty());
}

#[test]
fn sizes_are_typed_beside_the_legend_and_end_the_guess() {
    let mut window = level_window();
    assert!(window.query_by_label_contains("Guessed that tiles are").is_some());
    type_value(&mut window, "tile size", "20");
    type_value(&mut window, "player's height", "33");
    let scene = workspace(&window).scene();
    assert_eq!(
        [scene.platforms[0].place.size, scene.sprites[0].place.size].map(|size| size.to_array()),
        [[20.0, 20.0], [12.0, 33.0]]
    );
    assert!(window.query_by_label_contains("Guessed that tiles are").is_none());
}

#[test]
fn faint_tiles_have_their_codes_until_they_are_too_small() {
    let mut window = level_window();
    let has_code = |window: &Window| {
        let figure = workspace(window).board().stage(0).draw((800.0, 400.0).into(), &|_, _| (8.0, 14.0).into());
        figure.labels.iter().any(|label| label.text == "5")
    };
    assert!(has_code(&window));
    window.state_mut().workspace.apply(Command::Zoom { factor: 0.2, about: None });
    assert!(!has_code(&window));
}

#[test]
fn the_other_grids_of_a_source_file_are_offered() {
    let mut window = window("velocity");
    let source = "small = [[0, 0, 0], [0, 0, 0], [1, 1, 1]]\nlevel = [[0, 0, 0, 0], [0, 0, 0, 1], [1, 1, 1, 1]]\n";
    let level = open::read("a.py".as_ref(), source.to_owned(), &LevelOptions::default());
    window.state_mut().workspace.apply(Command::Open(level.map(Box::new)));
    window.run();
    for (from, to, platforms) in [("level", "small", 3), ("small", "level", 5)] {
        click(&mut window, &format!("Grid: {from}"));
        click(&mut window, to);
        let resumed = crate::workspace::Session::of(workspace(&window)).resume().unwrap();
        assert_eq!([workspace(&window), &resumed].map(|workspace| workspace.scene().platforms.len()), [platforms; 2]);
    }
}
