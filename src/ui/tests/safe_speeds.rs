use super::controls::type_value;
use super::*;
use crate::scene::Screen;
use crate::workspace::Command;

fn settle(window: &mut Window) {
    window.step();
    while workspace(window).is_busy() {
        window.step();
    }
    window.run();
}

fn map_of(preset: &str) -> Window {
    let mut window = window(preset);
    window.key_press(Key::X);
    settle(&mut window);
    window
}

#[test]
fn the_map_opens_on_the_scenes_own_case_and_follows_its_controls() {
    let mut window = map_of("thin-wall");
    assert_shows(&window, &["✗ misses 81 of 100 starts", "✓ misses 0 of 100 starts", "Use Sub-stepped, max_step 9"]);
    window.get_by_label("30").click();
    settle(&mut window);
    assert_shows(&window, &["✗ misses 91 of 100 starts"]);
    click(&mut window, "Cost");
    type_value(&mut window, "max_step", "4");
    assert_shows(&window, &["Sub-stepped: up to 100", "Segment and Swept: up to 1"]);
}

#[test]
fn a_cell_is_chosen_by_key_and_opens_a_start_that_tunnels() {
    let mut window = map_of("thin-wall");
    window.get_by_label("Safe speeds of Discrete").focus();
    window.run();
    [Key::ArrowLeft, Key::ArrowUp, Key::Enter].into_iter().for_each(|key| press(&mut window, key));
    assert_eq!(
        (workspace(&window).view().screen(), workspace(&window).title().as_str()),
        (Screen::Compare, "Speed 48 at a 5 px wall")
    );
    assert_shows(&window, &["✗ Tunnelled: never checked inside the wall"]);
}

#[test]
fn no_key_moves_the_scene_that_the_map_hides() {
    let mut window = window("six-frame-jump");
    [Key::ArrowRight, Key::ArrowRight].into_iter().for_each(|key| press(&mut window, key));
    window.key_press(Key::X);
    settle(&mut window);
    let before = workspace(&window).link().unwrap();
    let arrows = [Key::ArrowRight, Key::ArrowLeft, Key::ArrowDown, Key::ArrowUp, Key::PageDown, Key::PageUp];
    for key in arrows.into_iter().chain([Key::Space, Key::Enter, Key::Home, Key::End, Key::Plus, Key::Minus, Key::L]) {
        press(&mut window, key);
        assert_eq!(workspace(&window).link().unwrap(), before, "{key:?}");
        assert!(!workspace(&window).timeline().playback().is_playing());
    }
}

#[test]
fn the_map_refuses_what_it_cannot_read_or_draw() {
    let mut window = map_of("thin-wall");
    click(&mut window, "Cost");
    for (typed, reason) in [("abc", "“abc” is not a number"), ("9,000", "from 10 to 5000")] {
        type_value(&mut window, "top speed", typed);
        assert!(window.query_by_label_contains(reason).is_some(), "{typed}");
    }
    type_value(&mut window, "top speed", "3,000");
    assert_eq!(workspace(&window).safe_speeds().unwrap().survey.setup().trial.speed, 3000.0);
}

#[test]
fn typing_replaces_a_number_that_changed_as_its_box_was_entered() {
    let mut window = map_of("thin-wall");
    click(&mut window, "Cost");
    click(&mut window, "top speed value");
    window.event(egui::Event::Text("3000".to_owned()));
    window.run();
    // That speed takes max_step from 8 to 15.
    type_value(&mut window, "max_step", "20");
    assert_eq!(workspace(&window).safe_speeds().unwrap().survey.setup().trial.max_step, 20.0);
}

#[test]
fn the_ring_moves_to_the_next_scenes_own_case() {
    let mut window = map_of("thin-wall");
    window.get_by_label("Safe speeds of Discrete").focus();
    window.run();
    press(&mut window, Key::ArrowLeft);
    assert!(window.query_by_label_contains("Speed 48, wall 4:").is_some());
    let scene = scene::presets::find("thin-floor").unwrap().scene();
    window.state_mut().workspace.apply(Command::Open(Ok(Box::new(scene.into()))));
    window.state_mut().workspace.apply(Command::Show(Screen::SafeSpeeds));
    settle(&mut window);
    assert!(window.query_by_label_contains("Speed 20, wall 4:").is_some());
}
