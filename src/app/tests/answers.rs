//! What is kept of a student's way through a lesson, and what it scores.

use std::fs;
use std::path::Path;

use egui::{Event, Modifiers, PointerButton};

use super::controls::type_value;
use super::files::window_with;
use super::numbers::{assert_says, type_then};
use super::*;
use crate::import;
use crate::lesson::Lesson;

fn launch(address: &str, folder: &Path) -> Window {
    window_with(import::open_link(address).unwrap(), folder)
}

#[track_caller]
fn assert_offers(window: &mut Window, words: &str) {
    click(window, "Lessons");
    assert_shows(window, &[words]);
    press(window, Key::Escape);
}

#[test]
fn only_an_answer_from_before_the_first_reveal_scores_even_after_reopening() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = launch("#lesson=three-lines&step=7", folder.path());
    type_then(&mut window, "88", &[Key::Enter]);
    let mut window = launch("#lesson=three-lines&step=7", folder.path());
    assert_eq!(window.get_by_label("prediction value").value().as_deref(), Some("88"));
    type_then(&mut window, "112", &[Key::Enter]);
    press(&mut window, Key::End);
    assert_says(&window, "✓ Yes: 112. (Seen before, so not counted.)");
    assert_offers(&mut window, "Carry on from step 7 (0 of 20 right)");

    ["Lessons", "Erase my answers", "Steps", "7. Six frames by hand"]
        .into_iter()
        .for_each(|label| click(&mut window, label));
    type_then(&mut window, "112", &[Key::Enter]);
    assert_offers(&mut window, "Carry on from step 7 (1 of 20 right)");
}

#[test]
fn a_teachers_link_and_an_older_window_take_no_progress_away() {
    let folder = tempfile::tempdir().unwrap();
    let mut older = launch("#lesson=three-lines&step=4", folder.path());
    let mut newer = launch("#lesson=three-lines&step=19", folder.path());
    type_then(&mut newer, "2", &[Key::Enter, Key::Enter, Key::T]);
    type_then(&mut older, "8", &[Key::Enter, Key::Enter]);
    older.key_press_modifiers(Modifiers::COMMAND, Key::Minus);
    older.run();

    let mut linked = launch("#lesson=three-lines&step=3", folder.path());
    assert_offers(&mut linked, "Carry on from step 20 (2 of 20 right)");
    assert!(linked.state().preferences.dark.is_some() && linked.state().preferences.text_size == -1);
}

#[test]
fn the_ticks_of_format_1_are_still_shown_under_new_titles() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("store")).unwrap();
    fs::write(folder.path().join("store/settings.json"), include_str!("../../../tests/fixtures/settings-1.json"))
        .unwrap();
    let mut window = launch("#lesson=missed-bullet", folder.path());
    assert_offers(&mut window, "Carry on from step 5 (1 of 19 right)");
    click(&mut window, "Steps");
    assert_shows(&window, &["1. The next frame  ✓"]);
}

#[test]
fn an_own_lesson_is_listed_and_its_untitled_steps_each_have_a_tick() {
    let folder = tempfile::tempdir().unwrap();
    let step = "[[step]]\nscene='six-frame-jump'\nsay=''\nask='How high?'\nanswer='height()'\n";
    let lesson = Lesson::parse(&format!("title='Mine'\n{}", step.repeat(3)), "").unwrap();
    let mut window = window_with(lesson.into(), folder.path());
    type_then(&mut window, "12", &[Key::Enter, Key::Enter]);

    let mut window = launch("#preset=velocity", folder.path());
    ["Lessons", "Carry on from step 2 (1 of 3 right)", "Steps"].into_iter().for_each(|label| click(&mut window, label));
    assert_eq!(window.query_all_by_label_contains("  ✓").count(), 1);
    press(&mut window, Key::Escape);
    ["Lessons", "Remove"].into_iter().for_each(|label| click(&mut window, label));
    assert_eq!(window.state().preferences.progress.own_lessons().count(), 0);
}

#[test]
fn a_challenge_keeps_its_sliders_after_going_on_and_after_reopening() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = launch("#lesson=three-lines&step=12", folder.path());
    type_value(&mut window, "jump_speed", "16,5");
    [Key::PageDown, Key::PageUp].into_iter().for_each(|key| press(&mut window, key));
    assert_says(&window, "✓ That does it. jump_speed 16.5");
    assert_says(&launch("#lesson=three-lines&step=12", folder.path()), "✓ That does it. jump_speed 16.5");
}

#[test]
fn a_double_click_on_reveal_leaves_the_explanation_on_screen() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = launch("#lesson=three-lines&step=6", folder.path());
    let pos = window.get_by_label("Reveal").rect().center();
    window.hover_at(pos);
    window.run();
    for _ in 0..2 {
        let button =
            |pressed| Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE };
        window.input_mut().events = vec![button(true), button(false)];
        window.step();
    }
    window.run();
    assert_says(&window, "The answer is 8.");
    click(&mut window, "Next");
    assert_says(&window, "7 of 22");
}
