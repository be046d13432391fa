//! The screens of an open recording.

use super::*;
use crate::my_game::recording::tests::FIXTURE;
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
    click(&mut window, "Correct this…");
    window.get_by_label_contains("Neither: boards").click();
    window.run();
    assert_shows(&window, &["⚠ No solids were found."]);
    window.get_by_label_contains("Solid: boards").click();
    window.run();
    assert_shows(&window, &["✗ On frame 93 the player went through a floor."]);
}

#[test]
fn a_crash_is_a_finding_at_its_line() {
    let crashed = FIXTURE.replace(r#"{"end":"quit"}"#, r#"{"end":"crash","error":"KeyError: 7","source":0,"line":53}"#);
    let mut window = recorded_window(&crashed, vec2(1280.0, 720.0));
    click(&mut window, "1 of 2. Next ▸");
    assert_shows(&window, &["✗ The game crashed after frame 239.", "✗ KeyError: 7"]);
}
