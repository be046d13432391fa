//! On a slow machine, several presses arrive in one screen frame. They must do what they do one at a time.

use egui::{Event, Modifiers, RawInput};
use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};

use super::lessons::window_at;
use super::*;

pub(super) fn key_event(key: Key, pressed: bool) -> Event {
    Event::Key { key, physical_key: None, pressed, repeat: false, modifiers: Modifiers::NONE }
}

/// Through eframe's input hook, which the harness leaves out. Returns the screen frames that it took.
pub(super) fn send_together(window: &mut Window, mut events: Vec<Event>) -> usize {
    let ctx = window.ctx.clone();
    let mut screen_frames = 0;
    while !events.is_empty() || window.state().keyboard.has_input_waiting() {
        let mut input = RawInput { events: std::mem::take(&mut events), ..RawInput::default() };
        eframe::App::raw_input_hook(window.state_mut(), &ctx, &mut input);
        window.input_mut().events = input.events;
        window.step();
        screen_frames += 1;
    }
    screen_frames
}

/// Each key goes down and up, with its sign if it has one.
fn taps(keys: &[Key]) -> Vec<Event> {
    let mut events = Vec::new();
    for key in keys {
        events.push(key_event(*key, true));
        let sign = key.symbol_or_name();
        if sign.len() == 1 {
            events.push(Event::Text(sign.to_lowercase()));
        }
        events.push(key_event(*key, false));
    }
    events
}

fn state(window: &Window) -> impl PartialEq + std::fmt::Debug + use<> {
    let (app, workspace) = (window.state(), workspace(window));
    let covers = (app.panels.gallery.is_open(), app.dialogs.has_the_keys(), app.is_blank);
    (workspace.link(), workspace.description(), workspace.view().is_presenting(), covers)
}

#[test]
fn a_step_after_leaving_the_gallery_is_taken_wherever_the_screen_frames_fall() {
    let keys = [Key::Slash, Key::W, Key::ArrowLeft, Key::Escape, Key::ArrowRight];
    for cut in 0..keys.len() {
        let mut window = window("thin-wall");
        send_together(&mut window, taps(&keys[..cut]));
        send_together(&mut window, taps(&keys[cut..]));
        assert_eq!((window.state().panels.gallery.is_open(), workspace(&window).frame()), (false, 1), "{cut}");
    }
}

#[test]
fn random_presses_do_the_same_together_as_apart() {
    use Key::*;
    const KEYS: [Key; 18] = [
        Slash, Escape, Escape, Escape, ArrowRight, ArrowLeft, ArrowDown, PageDown, PageUp, Num2, G, F1, C, X, P, B, E,
        W,
    ];
    let mut random = TestRng::from_seed(RngAlgorithm::ChaCha, &[9; 32]);
    for link in ["#preset=thin-wall", "#lesson=missed-bullet&step=6"].repeat(4) {
        let keys: Vec<Key> = (0..8).map(|_| KEYS[random.random_range(0..KEYS.len())]).collect();
        let [mut apart, mut together] = [(); 2].map(|()| window_at(link, vec2(1280.0, 720.0)));
        for key in &keys {
            send_together(&mut apart, taps(&[*key]));
            apart.run();
        }
        send_together(&mut together, taps(&keys));
        together.run();
        assert_eq!(state(&together), state(&apart), "{link} {keys:?}");
    }
}

#[test]
fn a_held_key_builds_up_no_queue() {
    let mut window = window("playground");
    assert_eq!(send_together(&mut window, vec![key_event(Key::ArrowRight, true); 5]), 1);
    assert_eq!(workspace(&window).frame(), 5);
}

#[test]
fn arrows_steer_from_the_enter_that_starts_a_game_to_the_enter_that_stops_it() {
    let mut window = window("playground");
    let start = workspace(&window).body().center.x;
    send_together(&mut window, [taps(&[Key::Enter]), vec![key_event(Key::ArrowRight, true)]].concat());
    window.run_steps(2);
    assert!(workspace(&window).timeline().is_steering());
    assert!(workspace(&window).body().center.x > start);

    assert_eq!(send_together(&mut window, taps(&[Key::Space, Key::ArrowRight])), 1);
    send_together(&mut window, taps(&[Key::Enter, Key::ArrowLeft]));
    let stopped = workspace(&window);
    assert_eq!((stopped.timeline().is_steering(), stopped.frame()), (false, stopped.scene().settings.frames - 1));
}

#[test]
fn typed_code_builds_up_no_queue_and_a_click_after_it_loses_none() {
    let mut window = window_at("#lesson=lab-platforms", vec2(1280.0, 720.0));
    let click = |pos| {
        let button = egui::PointerButton::Primary;
        [true, false].map(|pressed| Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE }).to_vec()
    };
    send_together(&mut window, click(egui::pos2(400.0, 207.0)));
    window.run();
    assert_eq!(send_together(&mut window, taps(&[Key::Q, Key::W, Key::E])), 1);
    send_together(&mut window, [taps(&[Key::Backspace, Key::Z]), click(egui::pos2(660.0, 230.0))].concat());
    window.run();
    assert!(window.get_by_role(egui::Role::MultilineTextInput).value().unwrap().contains("qwz"));
}
