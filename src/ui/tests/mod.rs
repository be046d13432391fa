//! The window, driven by accessible names with no display. The harness also fails on a
//! missing glyph or an unnamed widget.

mod answers;
mod class;
mod code;
mod companions;
mod controls;
mod dragging;
mod editing;
mod feel;
mod files;
mod gallery;
mod jump;
mod keeping;
mod labs;
mod legend;
mod lesson_screens;
mod lessons;
mod monkey;
mod my_game;
mod numbers;
mod presets;
mod recording;
mod recording_files;
mod recovery;
mod safe_speeds;
mod slow_frames;
mod small_screens;
mod steering;
mod stepping;
mod top_bar;
mod typing;

use egui::{Key, Vec2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use super::App;
use super::host::Host;
use super::host::desktop::Store;
use crate::scene;
use crate::workspace::Workspace;

type Window = Harness<'static, App>;

fn window_of_size(preset: &str, size: Vec2) -> Window {
    let scene = scene::presets::find(preset).unwrap().scene();
    let mut window = Harness::builder()
        .with_size(size)
        .with_max_steps(32)
        .build_eframe(|creation| App::new(&creation.egui_ctx, Ok(scene.into()), Host::default()));
    window.run();
    window
}

fn window(preset: &str) -> Window {
    window_of_size(preset, vec2(1280.0, 720.0))
}

fn workspace(window: &Window) -> &Workspace {
    &window.state().workspace
}

#[track_caller]
fn click(window: &mut Window, label: &str) {
    window.get_by_label(label).click();
    window.run();
}

/// Opens the Menu and clicks each of `path`, such as `["File", "Save"]`.
#[track_caller]
fn choose(window: &mut Window, path: &[&str]) {
    click(window, "Menu");
    for label in path {
        click(window, label);
    }
}

/// Opens the gallery's card with this title, which may be out of view.
#[track_caller]
fn open_card(window: &mut Window, title: &str) {
    click(window, "Choose a scene");
    window.get_by_label(title).click_accesskit();
    window.run();
}

fn press(window: &mut Window, key: Key) {
    window.key_press(key);
    window.run();
}

#[track_caller]
fn assert_shows(window: &Window, labels: &[&str]) {
    for label in labels {
        assert!(window.query_all_by_label(label).next().is_some(), "nothing on screen says {label:?}");
    }
}
