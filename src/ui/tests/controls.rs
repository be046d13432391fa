use egui::{Role, Theme};

use super::*;
use crate::picture::Ink;
use crate::workspace::Command;

pub(super) fn type_value(window: &mut Window, label: &str, text: &str) {
    click(window, &format!("{label} value"));
    window.event(egui::Event::Text(text.to_owned()));
    press(window, Key::Enter);
}

#[test]
fn the_run_follows_a_drag_before_it_is_let_go_and_the_arrows_still_step() {
    let mut window = window("six-frame-jump");
    press(&mut window, Key::ArrowRight);
    let rail = window.get_by_role_and_label(Role::Slider, "gravity").rect();
    window.hover_at(rail.center());
    window.drag_at(rail.center());
    window.hover_at(rail.right_center());
    window.run();
    assert_shows(&window, &["Frame 1", "gravity = 8", "change_y = −4"]);
    window.drop_at(rail.right_center());
    press(&mut window, Key::ArrowRight);
    assert_shows(&window, &["Frame 2", "gravity = 8"]);
    click(&mut window, "Reset");
    assert_shows(&window, &["Frame 2", "gravity = 4"]);
}

#[test]
fn a_typed_value_is_taken_exactly_even_beyond_the_slider() {
    let mut window = window("six-frame-jump");
    type_value(&mut window, "jump_speed", "100.125");
    press(&mut window, Key::ArrowRight);
    assert_shows(&window, &["change_y = −96.125"]);
}

#[test]
fn a_wider_wall_catches_the_bullet_and_a_wall_of_no_width_is_refused() {
    let mut window = window("thin-wall");
    press(&mut window, Key::End);
    type_value(&mut window, "wall width", "31");
    assert_eq!(window.query_all_by_label("✓ Hit the wall on frame 2").count(), 4);
    type_value(&mut window, "wall width", "0");
    assert!(window.query_by_label_contains("must be more than zero").is_some());
    type_value(&mut window, "wall width", "abc");
    assert!(window.query_by_label_contains("“abc” is not a number").is_some());
    assert_eq!(workspace(&window).scene().platforms[0].place.size.x, 31.0);
}

#[test]
fn a_focused_slider_takes_the_arrows_but_not_the_clicker() {
    let mut window = window("six-frame-jump");
    window.get_by_role_and_label(Role::Slider, "gravity").focus();
    window.run();
    press(&mut window, Key::ArrowRight);
    press(&mut window, Key::PageDown);
    assert_shows(&window, &["Frame 1", "gravity = 4.1"]);
}

#[test]
fn opening_all_the_sliders_changes_nothing_until_one_is_moved() {
    let mut window = window("coarse-substeps");
    click(&mut window, "More");
    assert!(!workspace(&window).document().is_edited());
    type_value(&mut window, "pellet size", "8");
    press(&mut window, Key::ArrowRight);
    assert_shows(&window, &["✓ Hit the wire on step 3 of 6"]);
}

#[test]
fn lanes_are_changed_added_and_removed_from_their_menus() {
    let mut window = window("graze");
    for label in [
        "Lane 1 menu: Segment",
        "Add a lane",
        "Lane 2 menu: Swept AABB",
        "Sub-stepped",
        "Lane 1 menu: Segment",
        "Remove this lane",
    ] {
        click(&mut window, label);
    }
    assert_shows(&window, &["Lane 1 menu: Sub-stepped", "Lane 2 menu: Discrete"]);
    assert_eq!(workspace(&window).lanes().shown().len(), 2);
}

#[test]
fn a_bad_file_is_reported_over_the_open_scene() {
    let mut window = window("thin-wall");
    window
        .state_mut()
        .workspace
        .apply(Command::Open(scene::Scene::parse("gravty = 1", "my.toml").map(|scene| Box::new(scene.into()))));
    window.run();
    assert!(window.query_by_label_contains("my.toml, line 1: unknown key gravty").is_some());
    click(&mut window, "Dismiss");
    assert_eq!(
        (workspace(&window).notice(), workspace(&window).title().as_str()),
        (None, "Bullet through a thin wall")
    );
}

#[test]
fn view_tools_theme_and_help_work() {
    let mut window = window("velocity");
    let home = workspace(&window).view().camera().area();
    choose(&mut window, &["View", "Zoom in"]);
    assert!(workspace(&window).view().camera().area().size().x < home.size().x);
    click(&mut window, "Fit");
    press(&mut window, Key::Escape);
    assert_eq!(workspace(&window).view().camera().area(), home);
    window.get_by_label("change_x = 3").hover();
    window.run();
    assert_eq!(workspace(&window).view().highlight(), Some(Ink::ChangeX));
    press(&mut window, Key::T);
    assert_eq!(window.ctx.theme(), Theme::Light);
    press(&mut window, Key::F1);
    assert_shows(&window, &["Start here", "Drag something"]);
    click(&mut window, "Keys");
    assert_shows(&window, &["Play or pause"]);
}

#[test]
fn a_slow_machine_tunnels_until_the_time_step_is_fixed() {
    let mut window = window("frame-rate");
    press(&mut window, Key::End);
    click(&mut window, "15");
    assert_shows(&window, &["Frame 8", "✗ Tunnelled through the wall on frame 7"]);
    click(&mut window, "fixed time step");
    assert_shows(&window, &["Frame 32", "✓ Pressed against the wall"]);
}

#[test]
fn the_key_list_is_inside_its_dialog() {
    for size in [egui::vec2(390.0, 720.0), egui::vec2(1024.0, 600.0), egui::vec2(1280.0, 720.0)] {
        let mut window = super::window_of_size("velocity", size);
        press(&mut window, Key::F1);
        click(&mut window, "Keys");
        window.get_by_label_contains("then take them back").scroll_to_me();
        window.run();
        let dialog = window.ctx.memory(|memory| memory.area_rect(egui::Id::unique("keys"))).unwrap();
        let longest = window.get_by_label_contains("then take them back").rect();
        assert!(
            dialog.contains_rect(longest) && window.ctx.content_rect().contains_rect(dialog),
            "{longest:?} in {dialog:?}"
        );
    }
}
