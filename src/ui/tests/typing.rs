//! Editing a lane's code.

use egui::text::{CCursor, CCursorRange};
use egui::{Event, Modifiers, TextEdit};

use super::code::shown_code;
use super::*;
use crate::code::Language;
use crate::physics::Body;
use crate::scene::{Method, Param, Screen, Setting};
use crate::workspace::{Command, ViewChange, describe};

const STOP: &str = "change_y = 0;";

fn apply(window: &mut Window, command: Command) {
    window.state_mut().workspace.apply(command);
    window.run();
}

fn code_window(preset: &str) -> Window {
    let mut window = window(preset);
    apply(&mut window, Command::Show(Screen::Step));
    apply(&mut window, Command::View(ViewChange::ShowCode(true)));
    window
}

/// Clicks in the code, and selects the first `words` in it.
#[track_caller]
fn select(window: &mut Window, words: &str) {
    window.get_by_label("Source code").focus();
    window.run();
    let (code, id) = (shown_code(window), window.ctx.memory(|memory| memory.focused()).unwrap());
    let start = code[..code.find(words).expect(&code)].chars().count();
    let mut state = TextEdit::load_state(&window.ctx, id).unwrap();
    state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(start), CCursor::new(start + words.len()))));
    state.store(&window.ctx, id);
    window.run();
}

/// A key at a time, as a keyboard sends them.
fn type_keys(window: &mut Window, words: &str) {
    for character in words.chars().map(String::from) {
        Key::from_name(&character).into_iter().for_each(|key| window.key_press(key));
        window.event(Event::Text(character));
        window.run();
    }
}

fn path(window: &Window) -> Vec<Body> {
    workspace(window).lanes().focused().track(0).map(|state| state.body).collect()
}

fn undo(window: &mut Window) {
    window.key_press_modifiers(Modifiers::COMMAND, Key::Z);
    window.run();
}

fn without_the_stop() -> Window {
    let mut window = code_window("ceiling");
    select(&mut window, STOP);
    press(&mut window, Key::Backspace);
    window
}

#[test]
fn deleting_the_stop_hangs_the_sprite_on_the_ceiling_with_the_old_path_behind() {
    let original = path(&code_window("ceiling"));
    let mut window = without_the_stop();
    let top = |path: &[Body]| path.iter().map(|body| body.center.y).fold(f64::MAX, f64::min);
    let frames_at_top = |path: &[Body]| path.iter().filter(|body| body.center.y == top(&original)).count();
    assert!(frames_at_top(&path(&window)) > frames_at_top(&original) + 3);
    type_keys(&mut window, "// gone");
    let board = workspace(&window).activity().board(workspace(&window).viewer());
    assert!(board.stage(0).previous().unwrap().track(0).map(|state| state.body).eq(original));
    assert_shows(&window, &["Your code", "Restore original"]);
    assert!(window.query_all_by_label_contains("You changed this line.").count() == 1);
    assert!(window.query_by_label("Mistakes").is_none() && window.query_by_label("Python").is_none());
    assert!(workspace(&window).about().contains("The run ends on frame"));
}

#[test]
fn a_typo_is_shown_at_its_line_over_the_last_good_run() {
    let mut window = code_window("ceiling");
    let original = path(&window);
    select(&mut window, "change_y += gravity");
    window.event(Event::Paste("chnage_y += gravity".to_owned()));
    window.run();
    assert!(window.query_by_label_contains("Did you mean change_y?").is_some());
    assert_shows(&window, &["The code has an error. This is its last good run."]);
    assert_eq!(path(&window), original);
    assert!(describe(workspace(&window)).iter().any(|words| words.contains("of your code: chnage_y is not known")));
    select(&mut window, "chnage");
    type_keys(&mut window, "change");
    assert!(!workspace(&window).document().has_edited_code() && !workspace(&window).has_unsaved_work());
    assert_shows(&window, &["Mistakes", "Python"]);
}

#[test]
fn an_error_in_the_run_is_shown_at_its_line() {
    let mut window = code_window("ceiling");
    click(&mut window, "Python");
    select(&mut window, "+= gravity");
    type_keys(&mut window, "+= 1 / 0");
    let (error, code) = (workspace(&window).code_error().unwrap(), shown_code(&window));
    assert!(code.lines().nth(error.line(&code).unwrap() - 1).unwrap().contains("1 / 0"));
    assert!(window.query_by_label(&error.message().replace('`', "")).is_some());
}

#[test]
fn restore_and_a_spell_of_typing_are_each_one_undo() {
    let mut window = without_the_stop();
    type_keys(&mut window, "change_y = 1;");
    let (edited, edited_path) = (shown_code(&window), path(&window));
    click(&mut window, "Restore original");
    assert!(shown_code(&window).contains(STOP) && workspace(&window).scene().code.is_empty());
    undo(&mut window);
    assert_eq!((shown_code(&window), path(&window)), (edited, edited_path));
    undo(&mut window);
    assert!(!workspace(&window).document().is_edited() && !workspace(&window).document().can_undo());
}

#[test]
fn the_code_keeps_the_keys_until_escape_but_a_clicker_still_steps() {
    let mut window = code_window("ceiling");
    select(&mut window, STOP);
    type_keys(&mut window, "// c j e p");
    window.event(Event::Paste(" #preset=laser “a”\r\n\t".to_owned()));
    window.run();
    assert!(shown_code(&window).contains("// c j e p #preset=laser \"a\"\n  \n"));
    assert_eq!(workspace(&window).view().screen(), Screen::Step);
    press(&mut window, Key::PageDown);
    assert_eq!(workspace(&window).frame(), 1);
    select(&mut window, "gravity");
    press(&mut window, Key::Escape);
    press(&mut window, Key::C);
    assert_eq!(workspace(&window).view().screen(), Screen::Compare);
    assert_shows(&window, &["Restore original"]);
}

#[test]
fn enter_indents_and_the_editor_undoes_its_own_typing() {
    let mut window = code_window("ceiling");
    let original = shown_code(&window);
    select(&mut window, "gravity;");
    press(&mut window, Key::ArrowRight);
    press(&mut window, Key::Enter);
    type_keys(&mut window, "if (true) {");
    press(&mut window, Key::Enter);
    press(&mut window, Key::Tab);
    window.key_press_modifiers(Modifiers::SHIFT, Key::Tab);
    type_keys(&mut window, ";");
    press(&mut window, Key::Enter);
    type_keys(&mut window, "}");
    assert!(shown_code(&window).contains("gravity;\n  if (true) {\n    ;\n  }\n"), "{}", shown_code(&window));
    (0..30).for_each(|_| undo(&mut window));
    assert_eq!(shown_code(&window), original);
}

#[test]
fn the_code_is_edited_again_after_a_slider_and_after_steering() {
    let mut window = code_window("six-frame-jump");
    click(&mut window, "All code");
    select(&mut window, "+= gravity");
    type_keys(&mut window, "+= gravity / 2");
    press(&mut window, Key::Escape);
    apply(&mut window, Command::Set(Param::Setting(Setting::Gravity), 6.0));
    let gain = |window: &Window| path(window)[2].change.y - path(window)[1].change.y;
    assert_eq!(gain(&window), 3.0);
    select(&mut window, "/ 2");
    type_keys(&mut window, "/ 3");
    assert_eq!(gain(&window), 2.0);

    press(&mut window, Key::Escape);
    window.key_press(Key::Enter);
    window.run_steps(2);
    assert!(workspace(&window).timeline().is_steering());
    press(&mut window, Key::Enter);
    assert!(workspace(&window).last_frame() > 2 && gain(&window) == 2.0);
    click(&mut window, "Code");
    select(&mut window, "/ 3");
    type_keys(&mut window, "/ 6");
    assert_eq!(gain(&window), 1.0);
}

#[test]
fn another_method_and_the_jump_screen_leave_the_code_as_it_is() {
    let mut window = without_the_stop();
    let edited = shown_code(&window);
    click(&mut window, Method::Discrete.title());
    assert!(shown_code(&window).contains(STOP));
    click(&mut window, "Python");
    click(&mut window, "Your code");
    assert_eq!((shown_code(&window), workspace(&window).code_language()), (edited.clone(), Language::Java));
    for screen in [Screen::Jump, Screen::SafeSpeeds] {
        apply(&mut window, Command::Show(screen));
        assert_shows(&window, &["This screen uses Discrete, without your changes to the code."]);
    }
    apply(&mut window, Command::Show(Screen::Step));
    assert_eq!(shown_code(&window), edited);
}
