use std::fs;
use std::path::Path;

use super::editing::{control, new_scene};
use super::*;
use crate::scene::levels::LevelOptions;
use crate::scene::{Edit, Lane, Method, Mistake, Scene};
use crate::workspace::open::{self, Opened};
use crate::workspace::{Command, SceneCommand};

pub(super) fn window_with(opened: Opened, folder: &Path) -> Window {
    let store = Store::in_folder(folder.join("store"));
    let mut window = Harness::builder()
        .with_size(vec2(1280.0, 720.0))
        .with_max_steps(8)
        .build_eframe(|creation| App::new(&creation.egui_ctx, Ok(opened), Host::new(store)));
    window.run();
    window
}

fn window_on_file(path: &Path, text: &str) -> Window {
    fs::write(path, text).unwrap();
    window_with(open::open(path, &LevelOptions::default()).unwrap(), path.parent().unwrap())
}

fn apply(window: &mut Window, command: Command) {
    window.state_mut().workspace.apply(command);
    window.run();
}

#[test]
fn a_played_run_is_saved_with_its_keys_and_mistakes_and_reopens_the_same() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.toml");
    let mut window = window_on_file(&path, &Scene::starter().to_toml());
    let lane = Lane::new(Method::Swept).with([Mistake::JumpAnywhere]);
    apply(&mut window, Command::SetLane(0, lane));
    window.key_press(Key::Enter);
    for key in [Key::D, Key::Space, Key::Space, Key::A] {
        window.key_press(key);
    }
    press(&mut window, Key::Enter);
    assert!(workspace(&window).has_unsaved_work());
    control(&mut window, Key::S);

    let reopened = Workspace::new(open::open(&path, &LevelOptions::default()).unwrap().scene);
    assert_eq!((reopened.scene().keys.len(), reopened.lanes().focused().lane()), (4, lane));
    assert!(
        reopened.lanes().focused().track(0).eq(workspace(&window).lanes().focused().track(0))
            && !workspace(&window).has_unsaved_work()
    );
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2, "only the scene and the store");
    choose(&mut window, &["File"]);
    assert_shows(&window, &["mine.toml"]);
}

#[test]
fn the_menu_exports_a_game_in_each_language() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = window_on_file(&folder.path().join("mine.toml"), &Scene::starter().to_toml());
    choose(&mut window, &["Export"]);
    for item in ["For Processing…", "For Java…", "For pygame…"] {
        assert!(window.query_by_label_contains(item).is_some(), "{item}");
    }
}

#[test]
fn a_gallery_card_asks_nothing_and_undo_brings_back_what_it_replaced() {
    let mut window = new_scene();
    click(&mut window, "Add a platform");
    open_card(&mut window, "Bumping a ceiling");
    assert_eq!(workspace(&window).title(), "Bumping a ceiling");
    click(&mut window, "Undo");
    assert_eq!((workspace(&window).scene().platforms.len(), workspace(&window).view().is_editing()), (2, true));
}

/// Asks the window to close, as its title bar would, and returns whether it lets that happen.
pub(super) fn closes(window: &mut Window) -> bool {
    window.input_mut().viewports.entry(egui::ViewportId::ROOT).or_default().events.push(egui::ViewportEvent::Close);
    window.step();
    let commands = window.output().viewport_output[&egui::ViewportId::ROOT].commands.clone();
    window.run();
    !commands.contains(&egui::ViewportCommand::CancelClose)
}

#[test]
fn answering_save_writes_the_file_and_then_closes_unless_writing_fails() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.toml");
    let mut window = window_on_file(&path, &Scene::starter().to_toml());
    fs::remove_dir_all(folder.path().join("store")).unwrap();
    apply(&mut window, Command::Scene(SceneCommand::Edit(Edit::Title("Hours of work".to_owned()))));
    let writable = fs::metadata(&path).unwrap().permissions();
    let mut read_only = writable.clone();
    read_only.set_readonly(true);
    fs::set_permissions(&path, read_only).unwrap();
    assert!(!closes(&mut window));
    click(&mut window, "Save");
    assert!(window.query_by_label_contains("it is read-only").is_some());
    assert_shows(&window, &["Save your changes to “Hours of work”?"]);

    fs::set_permissions(&path, writable).unwrap();
    click(&mut window, "Save");
    assert!(fs::read_to_string(&path).unwrap().contains("Hours of work"));
    assert!(closes(&mut window));
}

#[test]
fn the_language_and_the_text_size_are_kept_for_the_next_window() {
    let folder = tempfile::tempdir().unwrap();
    let launch = || window_with(scene::presets::find("landing").unwrap().scene().into(), folder.path());
    let mut window = launch();
    click(&mut window, "Python");
    control(&mut window, Key::Minus);
    drop(window);

    let window = launch();
    assert_eq!(workspace(&window).view().language(), crate::code::Language::Python);
    assert_eq!(window.ctx.zoom_factor(), 0.9);
}

#[test]
fn closing_asks_about_each_change_that_could_not_be_kept() {
    let mut window = new_scene();
    assert!(closes(&mut window));
    click(&mut window, "Add a platform");
    open_card(&mut window, "Bumping a ceiling");
    controls::type_value(&mut window, "gravity", "3");
    for title in ["Bumping a ceiling", "My scene"] {
        assert!(!closes(&mut window));
        assert_shows(&window, &[&format!("Save your changes to “{title}”?")]);
        click(&mut window, "Don't save");
    }
    assert!(closes(&mut window));
}

#[test]
fn a_file_changed_elsewhere_is_reloaded_at_the_same_frame_and_a_broken_one_is_not() {
    let folder = tempfile::tempdir().unwrap();
    let (path, text) = (folder.path().join("mine.toml"), scene::presets::find("landing").unwrap().scene().to_toml());
    let mut window = window_on_file(&path, &text);
    press(&mut window, Key::ArrowRight);
    fs::write(&path, text.replace("gravity = 2", "gravity = 2.5")).unwrap();
    window.run();
    assert_shows(&window, &["Frame 1", "change_y = 2.5"]);
    fs::write(&path, text.replace("gravity = 2", "gravty = 3")).unwrap();
    window.run();
    assert!(window.query_by_label_contains("unknown key gravty").is_some());
    assert_shows(&window, &["change_y = 2.5"]);
    control(&mut window, Key::Z);
    assert_shows(&window, &["change_y = 2"]);
}

#[test]
fn a_levels_legend_corrects_the_guess_and_its_file_is_never_saved_over() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = window_on_file(&folder.path().join("level.csv"), "0,0,0,0\n0,0,0,5\n1,1,1,1\n");
    assert_eq!((workspace(&window).scene().platforms.len(), workspace(&window).document().path()), (4, None));
    click(&mut window, "5 (1)");
    click(&mut window, "Solid");
    assert_shows(&window, &["✓ 5 (1)", "✓ 1 (4)"]);
    assert_eq!(workspace(&window).scene().platforms.len(), 5);
}

#[test]
fn settings_of_format_1_are_used_and_give_links_their_site() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("store")).unwrap();
    fs::write(folder.path().join("store/settings.json"), include_str!("../../../tests/fixtures/settings-1.json"))
        .unwrap();
    let mut window = window_with(scene::presets::opening().scene().into(), folder.path());
    assert_eq!(
        (window.ctx.theme(), workspace(&window).view().language()),
        (egui::Theme::Dark, crate::code::Language::Python)
    );
    press(&mut window, Key::ArrowRight);
    click(&mut window, "Lessons");
    assert_shows(&window, &["Carry on from step 5 (1 of 19 right)"]);
    click(&mut window, "Share");
    assert_shows(&window, &["https://example.org/physics/#preset=thin-wall&frame=1"]);
}

#[test]
fn a_pasted_link_opens_and_a_damaged_one_leaves_the_scene() {
    let mut window = window("velocity");
    for address in ["https://example.org/#preset=landing&frame=3", "#v=1&scene=eJx"] {
        window.event(egui::Event::Paste(address.to_owned()));
        window.run();
        assert_shows(&window, &["Frame 3"]);
    }
    assert!(window.query_by_label_contains("cut off").is_some());
}

#[test]
fn a_pasted_level_opens_and_other_text_leaves_it_open() {
    let mut window = window("velocity");
    let paste = |window: &mut Window, text: &str| {
        window.event(egui::Event::Paste(text.to_owned()));
        window.run();
        workspace(window).scene().platforms.len()
    };
    assert_eq!(paste(&mut window, "level = [\r\n' P  ',\r\n'XXXX']"), 4);
    assert_eq!(paste(&mut window, "0,0,0\n1,1,1\n"), 3);
    assert_eq!(paste(&mut window, "42"), 3);
    assert_eq!(paste(&mut window, "import pygame\npygame.init()\n"), 3);
    assert!(window.query_by_label_contains("no grid of tiles").is_some());
}
