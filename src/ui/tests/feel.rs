//! The Feel switches, in a lane's menu and in the inspector.

use super::controls::type_value;
use super::lessons::window_at;
use super::*;
use crate::scene::Setting;
use crate::workspace::Command;

fn comparing(preset: &str) -> Window {
    let mut window = window(preset);
    click(&mut window, "Compare");
    window
}

#[test]
fn a_lanes_menu_changes_that_lane_alone_and_the_timeline_tells_the_lanes_apart() {
    let mut window = comparing("no-double-jump");
    click(&mut window, "Lane 2 menu: Sub-stepped");
    window.get_by_label_contains("Change in this lane only").click();
    window.run();
    click(&mut window, "Double jump");
    assert_eq!([0, 1].map(|lane| workspace(&window).lane_settings(lane).air_jumps), [0, 1]);
    assert_shows(
        &window,
        &[
            "with a double jump",
            "without a double jump",
            "Lane 1: press on frame 13, ignored: 7 frames early",
            "Lane 2: press on frame 13, jumped in mid-air, with an air jump",
        ],
    );
    click(&mut window, "Use the scene's settings");
    assert_eq!(workspace(&window).document().lanes(), workspace(&window).scene().view.lanes);
}

#[test]
fn hiding_the_verdicts_hides_what_came_of_each_press() {
    let mut window = comparing("no-double-jump");
    window.state_mut().workspace.apply(Command::SetInLane(1, Setting::AirJumps, Some(1.0)));
    window.run();
    assert_eq!(window.query_all_by_label_contains("Lane 2: press on frame").count(), 3);
    press(&mut window, Key::H);
    assert_eq!(window.query_all_by_label_contains("press on frame").count(), 0);
}

#[test]
fn a_scene_with_no_player_has_its_top_speed_in_edit() {
    let mut window = window("thin-floor");
    press(&mut window, Key::E);
    super::controls::type_value(&mut window, "max_fall_speed", "9");
    assert_eq!(workspace(&window).scene().settings.max_fall_speed, Some(9.0));
}

#[test]
fn a_phone_has_room_to_say_how_a_lane_differs() {
    let [phone, wide] = [390.0, 1280.0].map(|width| {
        let window = window_of_size("late-jump", vec2(width, 720.0));
        let notes = window.get_all_by_label("with coyote time").map(|note| note.rect());
        notes.min_by(|a, b| a.min.y.total_cmp(&b.min.y)).unwrap().width()
    });
    assert!((phone - wide).abs() < 1.0, "{phone} points of {wide} are shown");
}

#[test]
fn a_challenges_sliders_stay_put_when_one_of_them_starts_to_forgive_a_press() {
    let mut window = window_at("#lesson=jump-feel&step=13", vec2(1280.0, 720.0));
    let before = window.get_by_label("jump_buffer value").rect();
    type_value(&mut window, "coyote_frames", "3");
    assert_eq!(workspace(&window).scene().settings.coyote_frames, 3);
    assert_eq!(window.get_by_label("jump_buffer value").rect(), before);
}

#[test]
fn a_long_tooltip_fits_a_phone() {
    let mut window = window_of_size("gap", vec2(390.0, 720.0));
    window.get_by_label("Try it with the keys").scroll_to_me();
    window.run_steps(8);
    window.get_by_label("Try it with the keys").hover();
    window.run_steps(8);
    let tooltip = window.get_by_label_contains("Play from the start").rect();
    assert!(window.ctx.content_rect().contains_rect(tooltip), "{tooltip:?}");
}
