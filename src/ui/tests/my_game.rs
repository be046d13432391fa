//! The three ways in to My game.

use std::fs;
use std::path::Path;

use egui::{Event, Modifiers};

use super::code::copied;
use super::files::window_with;
use super::*;
use crate::base::text::Named;
use crate::my_game::judge::SymptomKind;
use crate::my_game::printout::print_line;
use crate::scene::{Language, Scene};
use crate::ui::files::{FileRequest, PendingSave, RecorderFile};

pub(super) const RECORDING: &str = include_str!("../../../tests/fixtures/recording-1.framestep");
/// The thin-wall preset's bullet, by its left edge. web/test/my-game.test.js pastes the same.
const BULLET: &str = "x=0 y=7\nx=50 y=7\nx=100 y=7\nx=150 y=7\n";

/// Not `run`, which would wait for the text cursor to stop blinking.
fn tap(window: &mut Window, label: &str) {
    window.get_by_label(label).click();
    window.run_steps(4);
}

fn paste(window: &mut Window, text: &str) {
    window.event(Event::Paste(text.to_owned()));
    window.run_steps(4);
}

pub(super) fn drop_file(window: &mut Window, path: &Path, text: &str) {
    fs::write(path, text).unwrap();
    window.state_mut().host.read_file(path.to_owned());
    window.run_steps(4);
}

fn is_open(window: &Window) -> bool {
    window.state().dialogs.my_game.is_open()
}

#[test]
fn each_symptom_opens_its_example_and_the_dialog_starts_afresh() {
    let mut window = window("velocity");
    for example in SymptomKind::ALL.iter().filter_map(|kind| kind.example()) {
        for label in ["My game", "Pick a symptom", example.complaint] {
            click(&mut window, label);
        }
        assert_eq!(workspace(&window).title(), scene::presets::find(example.preset).unwrap().scene().title);
    }
    for label in ["My game", "Pick a symptom", "More symptoms, in the gallery"] {
        click(&mut window, label);
    }
    assert!(window.state().panels.gallery.is_open() && !is_open(&window));
}

#[test]
fn each_languages_print_line_is_copied() {
    let mut window = window("thin-wall");
    click(&mut window, "My game");
    tap(&mut window, "Paste what it prints");
    for language in [Language::Processing, Language::Java, Language::Python] {
        tap(&mut window, language.name());
        assert_eq!(copied(&mut window), print_line(language));
        window.run_steps(2);
    }
}

#[test]
fn pasted_lines_with_no_symptom_lead_on_to_stepping_and_get_no_all_clear() {
    let mut window = window("six-frame-jump");
    click(&mut window, "My game");
    paste(&mut window, "my output\n");
    tap(&mut window, "Find it");
    assert!(is_open(&window) && window.query_by_label_contains("Your lines").is_some());
    tap(&mut window, "Empty the box");
    paste(&mut window, "frame=0 center_y=100\nframe=1 center_y=88\nframe=2 center_y=80");
    tap(&mut window, "Find it");
    assert_shows(&window, &["Frame 0", "Step to where your game goes wrong."]);
    let said = &workspace(&window).description()[0];
    assert!(said.starts_with("Step to where your game goes wrong. Framestep knows only a few symptoms"), "{said}");
    click(&mut window, "Clear");
    assert!(workspace(&window).diagnosis().is_none());
}

#[test]
fn a_printout_is_checked_by_keys_alone_and_its_symptom_is_read_out() {
    let mut window = window("thin-wall");
    for _ in 0..2 {
        press(&mut window, Key::G);
        paste(&mut window, BULLET);
        window.key_press_modifiers(Modifiers::COMMAND, Key::Enter);
        window.run_steps(4);
        let said = &workspace(&window).description()[0];
        assert!(said.contains("went through"), "{said}");
        assert_shows(&window, &["Frame 2"]);
        press(&mut window, Key::Home);
    }
}

#[test]
fn a_level_that_is_dropped_among_the_lines_is_opened_and_the_lines_stay() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = window("velocity");
    click(&mut window, "My game");
    tap(&mut window, "Paste what it prints");
    drop_file(&mut window, &folder.path().join("out.txt"), BULLET);
    let level = Scene { title: "Mine".to_owned(), ..scene::presets::opening().scene() };
    drop_file(&mut window, &folder.path().join("mine.toml"), &level.to_toml());
    assert_shows(&window, &["The walls and floors come from the open scene, “Mine”."]);
    assert_eq!(window.state().dialogs.my_game.paste.lines, BULLET);
}

#[test]
fn a_dropped_game_is_chosen_but_not_run_and_any_other_file_is_named_as_no_recording() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = window("thin-wall");
    click(&mut window, "My game");
    drop_file(&mut window, &folder.path().join("cave run.py"), "import pygame\n");
    assert_shows(&window, &["Record cave run.py"]);
    assert_eq!(copied(&mut window), "framestep record \"cave run.py\"");
    drop_file(&mut window, &folder.path().join("Cave.pde"), "void draw() {}\n");
    assert_shows(&window, &["Save the tab…"]);
    drop_file(&mut window, &folder.path().join("notes.txt"), BULLET);
    assert!(window.query_by_label_contains("this is not a recording").is_some());
    drop_file(&mut window, &folder.path().join("cave.framestep"), RECORDING);
    assert!(!is_open(&window) && workspace(&window).title().contains("bug_thin_floor.py"));
}

#[test]
fn a_recorder_is_saved_byte_for_byte_and_keeps_a_file_in_its_way() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = window_with(Scene::starter().into(), folder.path());
    for recorder in [RecorderFile::Pygame, RecorderFile::Processing] {
        let path = folder.path().join(recorder.file_name());
        fs::write(&path, "my own").unwrap();
        let ctx = window.ctx.clone();
        window.state_mut().pending_save = Some(PendingSave::Bytes(recorder.source().into()));
        window.state_mut().files(&ctx).carry_out(FileRequest::SaveTo(path.clone()));
        assert_eq!(fs::read_to_string(&path).unwrap(), recorder.source());
        assert_eq!(fs::read_to_string(path.with_added_extension("bak")).unwrap(), "my own");
    }
}

/// Has the window record a game with a shell script for its Python, which is given the recording's path as `$4`.
#[cfg(unix)]
fn record_with(window: &mut Window, folder: &Path, script: &str) {
    use std::os::unix::fs::PermissionsExt;

    let (game, python) = (folder.join("cave.py"), folder.join("python"));
    fs::write(&game, "").unwrap();
    fs::write(folder.join("played"), RECORDING).unwrap();
    fs::write(&python, format!("#!/bin/sh\n[ \"$1\" = -c ] && exit 0\n{script}\n")).unwrap();
    fs::set_permissions(&python, fs::Permissions::from_mode(0o755)).unwrap();
    let launch =
        crate::my_game::recording::Launch { game, python: Some(python), in_own_folder: true, ..Default::default() };
    let ctx = window.ctx.clone();
    window.state_mut().host.launch(&ctx, launch);
    window.run_steps(4);
}

#[cfg(unix)]
#[track_caller]
pub(super) fn wait_until(window: &mut Window, is_done: impl Fn(&Window) -> bool) {
    for _ in 0..3000 {
        window.run_steps(2);
        if is_done(window) {
            return;
        }
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    panic!("it did not happen within a minute");
}

#[cfg(unix)]
#[test]
fn a_game_that_fails_says_why_and_one_that_is_stopped_opens_its_recording() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = window("thin-wall");
    record_with(&mut window, folder.path(), "exit 9");
    wait_until(&mut window, |window| window.query_by_label_contains("wrote no recording").is_some());
    assert_shows(&window, &["Record cave.py"]);

    record_with(&mut window, folder.path(), "cp played \"$4\" && touch written && exec sleep 60");
    wait_until(&mut window, |_| folder.path().join("written").exists());
    assert_shows(&window, &["Recording cave.py…"]);
    tap(&mut window, "Stop the game");
    wait_until(&mut window, |window| !is_open(window));
    assert!(workspace(&window).title().contains("bug_thin_floor.py"));
    assert_eq!(fs::read_to_string(folder.path().join("cave.framestep")).unwrap(), RECORDING);
}

#[test]
fn every_page_fits_a_phone_and_a_netbook() {
    let pages: [&[&str]; 6] = [
        &[],
        &["Record it"],
        &["Record it", "IDLE or Thonny"],
        &["Record it", "Processing"],
        &["Paste what it prints"],
        &["Pick a symptom"],
    ];
    for size in [vec2(360.0, 640.0), vec2(844.0, 390.0), vec2(1024.0, 600.0)] {
        let mut window = window_of_size("thin-wall", size);
        for page in pages {
            press(&mut window, Key::G);
            for label in page {
                window.get_by_label(label).click_accesskit();
                window.run_steps(4);
            }
            let screen = window.ctx.content_rect();
            let dialog = window.ctx.memory(|memory| memory.area_rect(memory.top_modal_layer().unwrap().id)).unwrap();
            assert!(screen.contains_rect(dialog), "{page:?} at {size}: {dialog}");
            press(&mut window, Key::Escape);
        }
    }
}
