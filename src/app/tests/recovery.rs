//! Work that closed windows left, and what Share and Copy say.

use std::fs::{self, File};
use std::path::Path;
use std::time::{Duration, SystemTime};

use super::editing::control;
use super::files::window_with;
use super::*;
use crate::import;
use crate::scene::{Edit, Lane, Method, Scene, Screen};
use crate::workspace::{Command, Session};

fn launch(folder: &Path) -> Window {
    window_with(scene::presets::opening().scene().into(), folder)
}

fn launch_at(address: &str, folder: &Path) -> Window {
    window_with(import::open_link(address).unwrap(), folder)
}

fn apply(window: &mut Window, command: Command) {
    window.state_mut().workspace.apply(command);
    window.run();
}

fn make_work(window: &mut Window, title: &str) {
    apply(window, Command::Edit(Edit::Title(title.to_owned())));
}

/// As a window that crashed would have, in format 1 as now.
fn leave_bytes(folder: &Path, slot: u32, bytes: &[u8], hours_old: u64) {
    fs::create_dir_all(folder.join("store")).unwrap();
    let path = folder.join(format!("store/unsaved-{slot}.toml"));
    fs::write(&path, bytes).unwrap();
    let written = SystemTime::now() - Duration::from_secs(hours_old * 3600 + 5);
    File::options().write(true).open(path).unwrap().set_modified(written).unwrap();
}

fn leave(folder: &Path, slot: u32, title: &str, hours_old: u64) {
    let scene = Scene { title: title.to_owned(), ..Scene::starter() };
    leave_bytes(folder, slot, scene.to_toml().as_bytes(), hours_old);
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
fn the_newest_copy_comes_back_and_the_others_are_mentioned_and_can_be_opened() {
    let folder = tempfile::tempdir().unwrap();
    leave(folder.path(), 1, "Oldest", 50);
    leave(folder.path(), 2, "Newest", 1);
    leave(folder.path(), 32, "Older", 3);
    let mut window = launch(folder.path());
    assert_eq!(workspace(&window).title(), "Newest");
    assert!(says(&window, "other unsaved work: “Older” and 1 more."));

    list_kept_work(&mut window);
    assert_shows(&window, &["unsaved, 3 hours ago", "unsaved, 2 days ago"]);
    click(&mut window, "Open Oldest");
    click(&mut window, "Cancel");
    assert_eq!(kept_titles(folder.path()), ["Newest", "Older", "Oldest"]);

    list_kept_work(&mut window);
    click(&mut window, "Open Oldest");
    click(&mut window, "Don't save");
    assert_eq!(workspace(&window).title(), "Oldest");
    assert_eq!(kept_titles(folder.path()), ["Older", "Oldest"]);
    make_work(&mut window, "Carried on");
    assert_eq!(kept_titles(folder.path()), ["Carried on", "Older"]);
}

#[test]
fn a_copy_is_deleted_only_once_that_is_confirmed_and_an_open_windows_is_never_offered() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = launch(folder.path());
    let mut other = launch(folder.path());
    make_work(&mut other, "Live");
    leave(folder.path(), 7, "Left", 1);
    list_kept_work(&mut window);
    assert!(!says(&window, "Live"));
    for label in ["Delete Left", "Keep it", "Delete Left"] {
        click(&mut window, label);
    }
    assert_eq!(kept_titles(folder.path()), ["Left", "Live"]);
    click(&mut window, "Delete for good");
    assert_eq!(kept_titles(folder.path()), ["Live"]);
    assert!(says(&window, "nothing to recover"));
}

#[test]
fn a_copy_that_changed_after_it_was_listed_is_not_deleted() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = launch(folder.path());
    leave(folder.path(), 2, "Listed", 1);
    list_kept_work(&mut window);
    leave(folder.path(), 2, "Made since", 0);
    click(&mut window, "Delete Listed");
    click(&mut window, "Delete for good");
    assert_eq!(kept_titles(folder.path()), ["Made since"]);
}

#[test]
fn each_damaged_copy_is_reported_once_and_kept_byte_for_byte() {
    let folder = tempfile::tempdir().unwrap();
    let damaged: [&[u8]; 2] = [b"title = \"Half a sce", b"title = \"\xff\xfe\0\0"];
    for bytes in damaged {
        leave_bytes(folder.path(), 1, bytes, 0);
        let mut window = launch(folder.path());
        assert!(says(&window, "could not read 1 recovery file"));
        make_work(&mut window, "New work");
    }
    for (number, bytes) in (1..).zip(damaged) {
        assert_eq!(fs::read(folder.path().join(format!("store/damaged-{number}.toml"))).unwrap(), bytes);
    }
    let mut window = launch(folder.path());
    assert!(!says(&window, "could not read"));
    assert_eq!(workspace(&window).title(), "New work");
    list_kept_work(&mut window);
    assert_eq!(window.query_all_by_label("Save the text…").count(), 2);
}

#[test]
fn what_was_asked_for_opens_with_no_question_and_left_work_stays() {
    let folder = tempfile::tempdir().unwrap();
    leave(folder.path(), 1, "Yesterday", 24);
    let mut window = launch_at("#preset=landing&frame=3", folder.path());
    assert_shows(&window, &["Frame 3"]);
    assert!(says(&window, "“Yesterday”") && !says(&window, "Save your changes"));
    make_work(&mut window, "Today");
    assert_eq!(kept_titles(folder.path()), ["Today", "Yesterday"]);
}

#[test]
fn a_link_to_ones_own_unsaved_work_opens_that_work() {
    for (preset, other_screen) in [("landing", Screen::Compare), ("thin-wall", Screen::Step)] {
        let folder = tempfile::tempdir().unwrap();
        let mut first = launch_at(&format!("#preset={preset}"), folder.path());
        make_work(&mut first, "Mine");
        apply(&mut first, Command::SetLane(0, Lane::new(Method::Segment)));
        press(&mut first, Key::ArrowRight);
        let address = workspace(&first).link().unwrap();
        let description = workspace(&first).description();

        apply(&mut first, Command::Show(other_screen));
        press(&mut first, Key::ArrowRight);
        first.event(egui::Event::Paste(address.clone()));
        first.run();
        assert_eq!(workspace(&first).description(), description);
        assert!(workspace(&first).document().can_undo() && !says(&first, "Save your changes"));
        drop(first);

        leave(folder.path(), 9, "Another", 0);
        let mut next = launch_at(&address, folder.path());
        assert_eq!(workspace(&next).description()[1..], description);
        assert!(workspace(&next).document().has_unsaved_work() && !says(&next, "Save your changes"));
        make_work(&mut next, "Mine still");
        assert_eq!(kept_titles(folder.path()), ["Another", "Mine still"]);
    }
}

#[test]
fn a_resumed_session_takes_over_its_own_copy_and_no_other() {
    let folder = tempfile::tempdir().unwrap();
    let mut first = launch(folder.path());
    make_work(&mut first, "First tab");
    let session = Session::of(workspace(&first));
    drop(first);
    leave(folder.path(), 2, "Second tab", 0);
    File::options()
        .write(true)
        .open(folder.path().join("store/unsaved-2.toml"))
        .unwrap()
        .set_modified(SystemTime::now())
        .unwrap();

    let host = Host::new(Store::in_folder(folder.path().join("store")));
    let mut window = Harness::builder().with_size(vec2(1280.0, 720.0)).with_max_steps(8).build_eframe(|creation| {
        let mut app = App::new(&creation.egui_ctx, Ok(scene::presets::opening().scene().into()), host);
        app.files(&creation.egui_ctx).resume(session.resume().unwrap());
        app
    });
    window.run();
    assert!(says(&window, "other unsaved work: “Second tab”."));
    control(&mut window, Key::N);
    click(&mut window, "Don't save");
    assert_eq!(kept_titles(folder.path()), ["Second tab"]);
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
