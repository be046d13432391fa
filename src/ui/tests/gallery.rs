use egui::PointerButton::Primary;
use egui::TouchPhase::{End, Move, Start};
use egui::{Event, Modifiers, TouchDeviceId, TouchId};

use super::*;
use crate::base::text::Named;
use crate::scene::Mistake;
use crate::scene::presets::{SYMPTOMS, find};

fn search(window: &mut Window, words: &str) {
    press(window, Key::Slash);
    window.event(Event::Text(words.to_owned()));
    window.run();
}

fn title_of(preset: &str) -> String {
    find(preset).unwrap().scene().title
}

#[test]
fn every_mistake_is_under_a_symptom_and_every_symptom_has_a_preset() {
    assert!(SYMPTOMS.iter().all(|(_, name)| find(name).is_some()));
    assert!(Mistake::ALL.iter().all(|mistake| SYMPTOMS.iter().any(|(_, name)| *name == mistake.name())));
}

#[test]
fn a_students_words_a_title_a_slug_or_a_sentence_and_then_enter_open_the_scene() {
    let mut window = window("velocity");
    for (words, preset) in [
        ("my player is sticking to the wall", "sticky-wall"),
        ("LASER", "laser"),
        ("coyote", "late-jump"),
        ("stuck in the wall", "sticky-wall"),
        ("teleport", "both-axes-at-once"),
        ("clipping", "thin-wall"),
        ("bullets through enemies", "enemies"),
        ("int-rect-round", "int-rect-round"),
        ("glued", "sticky-wall"),
        ("hangs on the ceiling sometimes", "sticky-ceiling"),
    ] {
        search(&mut window, words);
        press(&mut window, Key::Enter);
        assert_eq!(workspace(&window).title(), title_of(preset), "{words}");
        assert_shows(&window, &["Frame 0"]);
    }
}

#[test]
fn a_search_that_finds_nothing_says_so_and_opens_nothing() {
    let mut window = window("velocity");
    search(&mut window, "zebra");
    press(&mut window, Key::Enter);
    assert!(window.query_by_label_contains("Nothing here has those words").is_some());
}

#[test]
fn no_key_reaches_the_scene_behind_and_escape_goes_back_to_it() {
    let mut window = window("thin-wall");
    press(&mut window, Key::ArrowRight);
    let link = workspace(&window).link();
    press(&mut window, Key::Slash);
    for key in [Key::ArrowRight, Key::PageDown, Key::End, Key::Space, Key::C, Key::E, Key::P, Key::Escape] {
        press(&mut window, key);
    }
    assert_shows(&window, &["Frame 1"]);
    assert_eq!(workspace(&window).link(), link);
}

#[test]
fn the_arrows_follow_the_rows_and_bring_the_card_into_view() {
    for size in [vec2(1280.0, 720.0), vec2(390.0, 720.0)] {
        let mut window = window_of_size("velocity", size);
        press(&mut window, Key::Slash);
        for _ in 0..40 {
            press(&mut window, Key::ArrowDown);
        }
        for _ in 0..6 {
            press(&mut window, Key::ArrowRight);
        }
        let (words, preset) = SYMPTOMS[SYMPTOMS.len() - 1];
        assert!(window.ctx.content_rect().contains_rect(window.get_by_label(words).rect()), "{size}");
        press(&mut window, Key::Enter);
        assert_eq!(workspace(&window).title(), title_of(preset));
    }
}

#[test]
fn opening_it_stops_the_steering() {
    let mut window = window("playground");
    window.key_press(Key::Enter);
    window.run_steps(2);
    assert!(workspace(&window).timeline().is_steering());
    press(&mut window, Key::Slash);
    assert!(!workspace(&window).timeline().is_steering());
}

#[test]
fn a_finger_scrolls_the_cards_without_opening_one() {
    let mut window = window_of_size("thin-wall", vec2(390.0, 720.0));
    click(&mut window, "Choose a scene");
    let card = crate::lesson::built_in("jump-feel").unwrap().title;
    let start = window.get_by_label(&card).rect().center();
    for (phase, rise) in [(Start, 0.0), (Move, 40.0), (Move, 120.0), (Move, 200.0), (End, 200.0)] {
        let pos = start - vec2(0.0, rise);
        window.event(Event::Touch { device_id: TouchDeviceId(0), id: TouchId(0), phase, pos, force: None });
        window.event(match phase {
            Move => Event::PointerMoved(pos),
            _ => Event::PointerButton { pos, button: Primary, pressed: phase == Start, modifiers: Modifiers::NONE },
        });
        window.step();
    }
    assert!(window.get_by_label(&card).rect().center().y < start.y - 100.0);
    assert_eq!(workspace(&window).title(), title_of("thin-wall"));
}
