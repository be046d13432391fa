//! Typing into number boxes, alone and in front of a class.

use egui::{Event, Modifiers};

use super::controls::type_value;
use super::lessons::window_at;
use super::slow_frames::{key_event, send_together};
use super::*;

const SIZE: Vec2 = vec2(1280.0, 720.0);
/// Its answer is 0.28.
const TIME_OF_THE_HIT: &str = "#lesson=missed-bullet&step=11";

/// All within one slow screen frame: each sign with its key, and then `keys`.
pub(super) fn type_then(window: &mut Window, text: &str, keys: &[Key]) {
    let mut events = Vec::new();
    for sign in text.chars().map(String::from) {
        let key = Key::from_name(&sign).unwrap();
        events.extend([key_event(key, true), Event::Text(sign), key_event(key, false)]);
    }
    events.extend(keys.iter().flat_map(|key| [key_event(*key, true), key_event(*key, false)]));
    send_together(window, events);
    window.run();
}

#[track_caller]
pub(super) fn assert_says(window: &Window, words: &str) {
    assert!(window.query_all_by_label_contains(words).next().is_some(), "{:?}", workspace(window).description());
}

#[test]
fn a_right_answer_is_right_however_it_is_typed_and_revealed() {
    for (typed, key) in [(".28", Key::Enter), ("14/50", Key::PageDown), ("0,28", Key::Enter), (",28", Key::PageDown)] {
        let mut window = window_at(TIME_OF_THE_HIT, SIZE);
        type_then(&mut window, typed, &[key]);
        assert_says(&window, "✓ Yes: 0.28.");
    }
    let mut window = window_at("#lesson=missed-bullet&step=6", SIZE);
    type_then(&mut window, "7 steps", &[]);
    click(&mut window, "Reveal");
    assert_says(&window, "✓ Yes: 7.");
}

#[test]
fn nothing_is_revealed_over_an_answer_that_cannot_be_read() {
    let mut window = window_at(TIME_OF_THE_HIT, SIZE);
    type_then(&mut window, "14/", &[Key::Enter, Key::PageDown]);
    click(&mut window, "Reveal");
    assert_says(&window, "“14/” is not a number");
    assert!(!workspace(&window).lesson().unwrap().is_revealed());
    type_then(&mut window, "50", &[Key::Enter]);
    assert_says(&window, "✓ Yes: 0.28.");
}

#[test]
fn a_presenters_keys_neither_stick_nor_spoil_a_typed_number() {
    for (typed, keys) in
        [("0.28", &[Key::ArrowRight][..]), ("0.28", &[Key::Escape, Key::ArrowRight]), (".28", &[Key::ArrowDown])]
    {
        let mut window = window_at(TIME_OF_THE_HIT, SIZE);
        press(&mut window, Key::P);
        type_then(&mut window, typed, keys);
        assert_says(&window, "✓ Yes: 0.28.");
    }
    for typed in ["0.28b", "0.28."] {
        let mut window = window_at(TIME_OF_THE_HIT, SIZE);
        press(&mut window, Key::P);
        type_then(&mut window, typed, &[]);
        assert!(window.state().is_blank, "{typed}");
        [Key::ArrowRight, Key::ArrowRight].into_iter().for_each(|key| press(&mut window, key));
        assert_says(&window, "✓ Yes: 0.28.");
    }
}

#[test]
fn a_presenter_has_a_text_size_of_their_own() {
    let mut window = window_at(TIME_OF_THE_HIT, SIZE);
    press(&mut window, Key::P);
    window.key_press_modifiers(Modifiers::COMMAND, Key::Plus);
    window.run();
    let preferences = &window.state().preferences;
    assert_eq!((preferences.text_size, preferences.presenter_text_size), (0, 1));
}

#[test]
fn a_box_grows_to_show_its_whole_number() {
    let mut window = window("six-frame-jump");
    for (typed, shown) in [("100000", "100000"), ("−12.75", "−12.75"), ("-1,234.567891", "−1234.567891")] {
        type_value(&mut window, "gravity", typed);
        let field = window.get_by_label("gravity value");
        assert_eq!(field.value().as_deref(), Some(shown));
        // Hack's signs are 0.6 of their size wide, and the box has 10 points of padding on each side.
        assert!(field.rect().width() >= shown.chars().count() as f32 * 14.0 * 0.6 + 20.0, "{shown}");
    }
}

#[test]
fn a_count_is_refused_rather_than_rounded_and_escape_cancels() {
    let mut window = window("six-frame-jump");
    press(&mut window, Key::E);
    type_value(&mut window, "press 1 frame", "2.5");
    assert_says(&window, "frame is 2.5, which is not a whole number");
    assert!(window.ctx.text_edit_focused());
    press(&mut window, Key::Escape);
    assert_eq!(window.get_by_label("press 1 frame value").value().as_deref(), Some("1"));
    assert!(!workspace(&window).document().is_edited() && !window.ctx.text_edit_focused());
}
