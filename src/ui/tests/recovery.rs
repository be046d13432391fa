//! Work that closed windows left, and what Share and Copy say.

use std::fs;
use std::path::Path;

use super::editing::control;
use super::files::window_with;
use super::*;
use crate::scene::{Edit, Scene};
use crate::workspace::{Command, Storage};
use crate::workspace::{SceneCommand, open};

fn launch(folder: &Path) -> Window {
    window_with(scene::presets::opening().scene().into(), folder)
}

fn launch_at(address: &str, folder: &Path) -> Window {
    window_with(open::open_link(address).unwrap(), folder)
}

fn apply(window: &mut Window, command: Command) {
    window.state_mut().workspace.apply(command);
    window.run();
}

fn make_work(window: &mut Window, title: &str) {
    apply(window, Command::Scene(SceneCommand::Edit(Edit::Title(title.to_owned()))));
}

fn leave(folder: &Path, title: &str, hours_old: u64) {
    let store = Store::in_folder(folder.join("store"));
    let scene = Scene { title: title.to_owned(), ..Scene::starter() }.to_toml();
    let time = store.now() - hours_old * 3_600_000;
    store.write(&format!("unsaved-{title}.toml"), &format!("# Kept at {time}\n{scene}"));
}

fn kept_titles(folder: &Path) -> Vec<String> {
    let paths = fs::read_dir(folder.join("store")).unwrap().map(|entry| entry.unwrap().path());
    let copies = paths.filter(|path| path.extension().is_some_and(|extension| extension == "toml"));
    let scenes = copies.filter_map(|path| Scene::parse(&fs::read_to_string(path).ok()?, "").ok());
    let mut titles: Vec<String> = scenes.map(|scene| scene.title).collect();
    titles.sort();
    titles
}

fn list_kept_work(window: &mut Window) {
    choose(window, &["File", "Recover work…"]);
}

fn says(window: &Window, words: &str) -> bool {
    window.query_all_by_label_contains(words).next().is_some()
}

#[test]
fn a_copy_is_opened_from_the_list_and_carried_on_from() {
    let folder = tempfile::tempdir().unwrap();
    leave(folder.path(), "Oldest", 50);
    leave(folder.path(), "Older", 3);
    let mut window = launch(folder.path());
    make_work(&mut window, "Newest");
    list_kept_work(&mut window);
    assert_shows(&window, &["3 hours ago", "2 days ago"]);
    assert!(!says(&window, "Open Newest"), "it is open already");
    click(&mut window, "Open Oldest");
    assert_eq!(kept_titles(folder.path()), ["Newest", "Older", "Oldest"]);
    make_work(&mut window, "Carried on");
    assert_eq!(kept_titles(folder.path()), ["Carried on", "Newest", "Older"]);
    control(&mut window, Key::Z);
    control(&mut window, Key::Z);
    assert_eq!(workspace(&window).title(), "Newest");
    assert_eq!(kept_titles(folder.path()), ["Newest", "Older", "Oldest"]);
}

#[test]
fn a_copy_is_deleted_only_once_that_is_confirmed() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = launch(folder.path());
    leave(folder.path(), "Left", 1);
    list_kept_work(&mut window);
    for label in ["Delete Left", "Keep it", "Delete Left"] {
        click(&mut window, label);
    }
    assert_eq!(kept_titles(folder.path()), ["Left"]);
    click(&mut window, "Yes, delete it");
    assert!(kept_titles(folder.path()).is_empty() && says(&window, "nothing to recover"));
}

#[test]
fn copies_of_format_1_open_whole_and_a_damaged_one_stays_byte_for_byte() {
    let folder = tempfile::tempdir().unwrap();
    let (text, damaged) = (include_str!("../../../tests/fixtures/format-1.toml"), b"title = \"\xff\xfe\0\0");
    let mut window = launch(folder.path());
    fs::write(folder.path().join("store/unsaved-1.toml"), text).unwrap();
    fs::write(folder.path().join("store/unsaved-1.lock"), "").unwrap();
    fs::write(folder.path().join("store/damaged-1.toml"), damaged).unwrap();
    list_kept_work(&mut window);
    assert_eq!(window.query_all_by_label("Save the text…").count(), 1);
    let scene = Scene::parse(text, "").unwrap();
    click(&mut window, &format!("Open {}", scene.title));
    assert_eq!((workspace(&window).scene(), kept_titles(folder.path())), (&scene, vec![scene.title.clone()]));
    assert_eq!(fs::read(folder.path().join("store/damaged-1.toml")).unwrap(), damaged);
}

#[test]
fn the_work_that_was_open_last_comes_back_or_else_is_mentioned_once() {
    let folder = tempfile::tempdir().unwrap();
    make_work(&mut launch(folder.path()), "Yesterday");
    let mut window = launch(folder.path());
    assert_eq!(workspace(&window).title(), "Yesterday");
    drop(window);

    window = launch_at("#preset=landing&frame=3", folder.path());
    assert_shows(&window, &["Frame 3"]);
    assert!(says(&window, "“Yesterday” are kept"));
    assert!(!says(&launch(folder.path()), "Yesterday"));
    make_work(&mut window, "Today");
    assert_eq!(kept_titles(folder.path()), ["Today", "Yesterday"]);
}

#[test]
fn a_window_puts_back_its_copy_on_closing_if_another_has_carried_on_from_it() {
    let folder = tempfile::tempdir().unwrap();
    let mut first = launch(folder.path());
    make_work(&mut first, "First");
    make_work(&mut launch(folder.path()), "Second");
    assert!(super::files::closes(&mut first));
    assert_eq!(kept_titles(folder.path()), ["First", "Second"]);
}

#[test]
fn share_offers_a_file_in_place_of_a_link_that_google_classroom_would_refuse() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = launch(folder.path());
    for (words, is_too_long) in [(100, false), (1000, true)] {
        let about = (0..words).map(|word: u64| format!("{:x} ", word * 7_919_777 % 65_521)).collect();
        apply(&mut window, Command::Scene(SceneCommand::Edit(Edit::About(about))));
        press(&mut window, Key::K);
        assert_eq!(workspace(&window).link().unwrap().len() > 2024, is_too_long);
        assert_eq!(says(&window, "Save a file to send…"), is_too_long);
        click(&mut window, "Close");
    }
}

#[test]
fn share_says_when_a_link_holds_a_revealed_answer() {
    let folder = tempfile::tempdir().unwrap();
    for (field, is_revealed) in [("", false), ("&reveal=on", true)] {
        let mut window = launch_at(&format!("#lesson=three-lines&step=7{field}"), folder.path());
        press(&mut window, Key::K);
        assert_eq!(says(&window, "answer revealed"), is_revealed);
        click(&mut window, "Copy the link");
        assert!(says(&window, "Copied #lesson="));
        assert_eq!(says(&window, "answer revealed"), is_revealed);
    }
}
