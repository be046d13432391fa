//! The screens of an open recording.

use super::*;
use crate::my_game::recording::tests::{DARTS, FIXTURE};
use crate::scene::levels::LevelOptions;
use crate::workspace::Command;
use crate::workspace::open;

fn recorded_window(text: &str, size: Vec2) -> Window {
    let mut window = window_of_size("landing", size);
    let opened = open::read("run.framestep".as_ref(), text.to_owned(), &LevelOptions::default());
    window.state_mut().workspace.apply(Command::Open(opened.map(Box::new)));
    window.run();
    window
}

#[test]
fn the_students_source_is_stepped_and_the_cure_shown_at_any_size() {
    for size in [vec2(1280.0, 720.0), vec2(900.0, 600.0), vec2(390.0, 1400.0)] {
        let mut window = recorded_window(FIXTURE, size);
        assert_shows(&window, &["Lit line 43: pebble.y += plunge", "pebble.y 228 + 30 → 258", "Frame 93"]);
        press(&mut window, Key::ArrowDown);
        assert_shows(&window, &["Lit line 45: if pebble.colliderect(board):"]);
        click(&mut window, "Show it with a top speed");
        assert_shows(&window, &["Your keys from frame 48, replayed with a top speed."]);
        click(&mut window, "Step");
        press(&mut window, Key::Home);
        click(&mut window, "went through on frame 93");
        assert_shows(&window, &["Lit line 43: pebble.y += plunge"]);
    }
}

#[test]
fn the_solids_can_be_corrected_and_corrected_again() {
    let mut window = recorded_window(FIXTURE, vec2(1280.0, 720.0));
    click(&mut window, "Choose solids…");
    window.get_by_label_contains("Neither: boards").click();
    window.run();
    assert_shows(&window, &["⚠ No solids were found."]);
    window.get_by_label_contains("Solid: boards").click();
    window.run();
    assert_shows(&window, &["✗ On frame 93 the player went through a floor."]);
}

#[test]
fn a_crash_is_the_first_finding_and_is_shown_at_its_line() {
    let crashed = FIXTURE.replace(r#"{"end":"quit"}"#, r#"{"end":"crash","error":"KeyError: 7","source":0,"line":53}"#);
    let mut window = recorded_window(&crashed, vec2(1280.0, 720.0));
    assert_shows(&window, &["✗ The game crashed after frame 239.", "✗ KeyError: 7"]);
    click(&mut window, "2 of 2. Next ▸");
    assert_shows(&window, &["✗ On frame 93 the player went through a floor."]);
}

fn chosen_name(window: &Window) -> String {
    let game = workspace(window).recorded_game().unwrap();
    game.recording.boxes[game.chosen].name.clone()
}

#[test]
fn a_crash_opens_on_its_box_whose_lines_show_their_values_and_lead_to_where_those_were_set() {
    let mut window = recorded_window(DARTS, vec2(1280.0, 1600.0));
    assert_eq!(chosen_name(&window), "darts 2");
    assert_shows(&window, &["dart = Rect(253, 89, 8, 12)", "dart.y 96 − 7 → 89", "Line 51: This line never ran."]);
    assert_shows(&window, &["dart.bottom > 0: always true; nearest 108 against 0, on frame 45"]);
    for _ in 0..3 {
        press(&mut window, Key::ArrowUp);
    }
    assert_shows(&window, &["Lit line 42: darts.remove(dart)"]);
    window.get_by_role_and_label(egui::accesskit::Role::Link, "dart = Rect(253, 89, 8, 12)").click();
    window.run();
    assert_shows(&window, &["Lit line 38: dart.y -= 7", "Frame 116"]);
}

#[test]
fn a_line_to_look_at_has_its_fact_and_a_click_lights_it() {
    let mut window = recorded_window(DARTS, vec2(1280.0, 720.0));
    assert!(window.query_by_label_contains("in pass 3 of the loop on line 39").is_some());
    press(&mut window, Key::Home);
    window.get_by_role_and_label(egui::accesskit::Role::Button, "bug_double_remove.py line 42").click();
    window.run();
    assert_shows(&window, &["Lit line 42: darts.remove(dart)", "Frame 116"]);
}

#[test]
fn a_click_on_the_stage_chooses_a_box_and_a_link_keeps_it() {
    let mut window = recorded_window(DARTS, vec2(1280.0, 720.0));
    // The cannon is the lowest box, so clicks up from the stage's foot come to it first.
    let stage = window.get_by_label("Stage 1").rect();
    let places = (1..12).flat_map(|up| {
        (8..24).map(move |across| stage.left_bottom() + stage.size() * vec2(across as f32 / 30.0, up as f32 / -40.0))
    });
    for place in places {
        window.hover_at(place);
        window.run_steps(2);
        if window.output().platform_output.cursor_icon == egui::CursorIcon::PointingHand {
            window.drag_at(place);
            window.drop_at(place);
            break;
        }
    }
    window.run_steps(4);
    assert_eq!(chosen_name(&window), "cannon");
    let opened = open::open_link(&workspace(&window).link().unwrap()).map(Box::new);
    window.state_mut().workspace.apply(Command::Open(opened));
    assert_eq!((chosen_name(&window), workspace(&window).frame_number()), ("cannon".to_owned(), 116));
}

#[cfg(unix)]
#[test]
fn one_button_records_the_game_again_and_shows_before_and_after() {
    use std::os::unix::fs::PermissionsExt;

    let folder = tempfile::tempdir().unwrap();
    let (old, python) = (folder.path().join("old.framestep"), folder.path().join(".venv/bin/python"));
    std::fs::create_dir_all(python.parent().unwrap()).unwrap();
    std::fs::write(folder.path().join("bug_double_remove.py"), "").unwrap();
    std::fs::write(&old, DARTS).unwrap();
    // This Python writes the recording that it is told to replay.
    std::fs::write(&python, "#!/bin/sh\n[ \"$1\" = -c ] && exit 0\n[ \"$5\" = --replay ] && cp \"$6\" \"$4\"\n")
        .unwrap();
    std::fs::set_permissions(&python, std::fs::Permissions::from_mode(0o755)).unwrap();
    let mut window = window_of_size("landing", vec2(1280.0, 720.0));
    window.state_mut().workspace.apply(Command::Open(open::open(&old, &LevelOptions::default()).map(Box::new)));
    window.run();
    window.get_by_label("Record bug_double_remove.py again").click();
    super::my_game::wait_until(&mut window, |window| window.query_by_label("Before").is_some());
    assert_shows(&window, &["After, with the same keys"]);
    assert_eq!(chosen_name(&window), "darts 2");
}
