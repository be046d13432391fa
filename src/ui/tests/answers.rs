//! What is kept of a student's way through a lesson, and what it scores.

use std::fs;
use std::path::Path;

use egui::{Event, Modifiers, PointerButton};
use serde_json::json;

use super::controls::type_value;
use super::files::window_with;
use super::numbers::{assert_says, type_then};
use super::*;
use crate::lesson::Lesson;
use crate::ui::timeline::transport::forward_label;
use crate::workspace::{Answer, Score, open};

fn launch(address: &str, folder: &Path) -> Window {
    window_with(open::open_link(address).unwrap(), folder)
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

    ["Lessons", "Erase my answers…"].into_iter().for_each(|label| click(&mut window, label));
    assert_offers(&mut launch("#preset=velocity", folder.path()), "Carry on from step 7 (0 of 20 right)");
    ["Erase them, and start again", "Steps", "7. Six frames by hand"]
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

fn click_quickly(window: &mut Window, label: &str, times: usize) {
    let pos = window.get_by_label(label).rect().center();
    window.hover_at(pos);
    window.run();
    for _ in 0..times {
        let button =
            |pressed| Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE };
        window.input_mut().events = vec![button(true), button(false)];
        window.step();
    }
    window.run();
}

#[test]
fn a_double_click_on_reveal_leaves_the_explanation_on_screen() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = launch("#lesson=three-lines&step=6", folder.path());
    click_quickly(&mut window, "Reveal", 2);
    assert_says(&window, "The answer is 8.");
    click(&mut window, "Next");
    assert_says(&window, "7 of 23");
}

#[test]
fn a_link_to_a_lesson_offers_to_go_on_from_the_step_that_was_reached() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = launch("#lesson=missed-bullet&step=18", folder.path());
    assert!(window.query_by_label_contains("Continue at").is_none());
    (0..2).for_each(|_| press(&mut window, Key::PageDown));
    let mut window = launch("#lesson=missed-bullet", folder.path());
    click(&mut window, "Continue at step 19");
    window.event(egui::Event::Text("18 tests".to_owned()));
    press(&mut window, Key::Enter);
    window.run_steps(2);
    assert_says(&window, "✓ Yes: 18.");
}

fn own_lesson(steps: &[&str], folder: &Path) -> Window {
    let steps: String =
        steps.iter().map(|step| format!("[[step]]\nscene='six-frame-jump'\nsay=''\n{step}\n")).collect();
    window_with(Lesson::parse(&format!("title='Mine'\n{steps}"), "").unwrap().into(), folder)
}

const HEIGHT: &str = "ask='How high?'\nanswer='height()'";
const GRAVITY: &str = "ask='What is gravity?'\nanswer='gravity'";

fn scores(window: &Window) -> Vec<Score> {
    workspace(window).lesson().unwrap().answers().iter().map(|answer| answer.score).collect()
}

#[test]
fn quick_clicks_on_next_stop_at_the_question_whatever_step_comes_before_it() {
    for (before, clicks) in [("", 2), ("", 5), ("by='frame'\nto=0", 2), ("by='frame'\nto=2", 5)] {
        let folder = tempfile::tempdir().unwrap();
        let mut window = own_lesson(&[before, HEIGHT], folder.path());
        let label = forward_label(workspace(&window), workspace(&window).lesson());
        click_quickly(&mut window, label, clicks);
        let open = workspace(&window).lesson().unwrap();
        assert_eq!((open.index(), open.is_revealed(), open.answer().score), (1, false, Score::Unsettled), "{before}");
    }
}

#[test]
fn each_class_starts_with_no_answers_and_leaves_none() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = own_lesson(&[HEIGHT, GRAVITY], folder.path());
    type_then(&mut window, "12", &[Key::Enter]);
    for _class in 0..2 {
        press(&mut window, Key::P);
        let open = workspace(&window).lesson().unwrap();
        assert!(open.takes_guesses() && open.answers().iter().all(|answer| *answer == Answer::default()));
        type_then(&mut window, "7", &[Key::Enter, Key::PageDown]);
        type_then(&mut window, "4", &[Key::Enter]);
        assert_eq!(scores(&window), [Score::Missed, Score::Right]);
        press(&mut window, Key::P);
        assert_eq!(scores(&window), [Score::Right, Score::Unsettled]);
        press(&mut window, Key::PageUp);
    }
}

#[test]
fn a_mark_belongs_to_its_question_and_not_to_a_title() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = own_lesson(&[HEIGHT, GRAVITY], folder.path());
    type_then(&mut window, "12", &[Key::Enter, Key::PageDown]);
    type_then(&mut window, "4", &[Key::Enter]);
    let changed = format!("{HEIGHT}\nset=['jump_speed=16']");
    assert_eq!(scores(&own_lesson(&[GRAVITY, &changed], folder.path())), [Score::Right, Score::Unsettled]);

    let mut namesake = own_lesson(&["ask='Two?'\nanswer=2", "ask='Three?'\nanswer=3"], folder.path());
    type_then(&mut namesake, "5", &[Key::Enter]);
    for label in ["Lessons", "Carry on from step 1 (0 of 2 right)", "Lessons", "Erase my answers…"] {
        click(&mut namesake, label);
    }
    click(&mut namesake, "Erase them, and start again");
    assert_eq!(scores(&namesake), [Score::Unsettled; 2]);
    assert_eq!(scores(&own_lesson(&[HEIGHT, GRAVITY], folder.path())), [Score::Right; 2]);
}

#[test]
fn answers_that_were_kept_by_title_go_to_their_questions_once() {
    let folder = tempfile::tempdir().unwrap();
    let title = &own_lesson(&[HEIGHT], folder.path()).state().workspace.scene().title.clone();
    let answers = json!({format!("{title} #2"): {"number": 9, "missed": true, "first": "9"}});
    let stored = json!({"progress": {"Mine": {"step": 1, "solved": [title], "answers": answers}}});
    fs::write(folder.path().join("store/settings.json"), stored.to_string()).unwrap();
    let window = own_lesson(&[HEIGHT, GRAVITY], folder.path());
    assert_eq!(scores(&window), [Score::Right, Score::Missed]);
    assert_eq!(workspace(&window).lesson().unwrap().answers()[1].first.as_deref(), Some("9"));
    assert_eq!(
        scores(&own_lesson(&["ask='Two?'\nanswer=2", GRAVITY], folder.path())),
        [Score::Unsettled, Score::Missed]
    );
}
