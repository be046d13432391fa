use super::*;

#[test]
fn two_presses_of_next_show_one_lane_tunnel_and_three_stop() {
    let mut window = window(scene::presets::opening().name);
    assert!(!workspace(&window).timeline().playback().is_playing());
    click(&mut window, "Next frame");
    click(&mut window, "Next frame");
    assert_shows(
        &window,
        &[
            "Frame 2",
            "✗ Tunnelled: never checked inside the wall",
            "✓ Hit the wall on step 2 of 7",
            "✓ Hit the wall at t = 0.34",
            "✓ Hit the wall at t = 0.28",
            "center_x = 103",
            "◆ first difference",
        ],
    );
}

#[test]
fn arrows_and_clicker_keys_step_and_back_is_exact() {
    let mut window = window("classroom-jump");
    for key in [Key::ArrowRight, Key::PageDown, Key::ArrowRight, Key::PageDown, Key::PageUp, Key::ArrowLeft] {
        press(&mut window, key);
    }
    assert_shows(
        &window,
        &["Frame 2", "change_y = −12.8", "center_y = 257.8", "gravity = 0.6", "is_on_platform = false"],
    );
    press(&mut window, Key::End);
    click(&mut window, "Back");
    assert_shows(&window, &["Frame 55"]);
    press(&mut window, Key::Home);
    assert_shows(&window, &["Frame 0", "center_y = 284", "is_on_platform = true"]);
}

#[test]
fn space_plays_at_the_chosen_speed_and_pauses() {
    let mut window = window("classroom-jump");
    click(&mut window, "Speed");
    click(&mut window, "×1/6");
    window.key_press(Key::Space);
    window.step();
    let start = workspace(&window).frame();
    // The harness's screen frames are a quarter of a second apart.
    window.run_steps(8);
    assert_eq!(workspace(&window).frame() - start, 20);
    assert_shows(&window, &["Pause"]);
    press(&mut window, Key::Space);
    assert_shows(&window, &["Play"]);
}

#[test]
fn a_paused_window_asks_for_no_repaint() {
    let mut window = window("thin-wall");
    press(&mut window, Key::ArrowRight);
    window.run_steps(2);
    let delays = window.output().viewport_output.values().map(|viewport| viewport.repaint_delay);
    assert_eq!(delays.min(), Some(std::time::Duration::MAX));
}

#[test]
fn scrubber_table_plot_and_marks_all_go_to_a_frame() {
    let mut window = window("six-frame-jump");
    click(&mut window, "Timeline");
    assert_shows(&window, &["Frame 3"]);
    click(&mut window, "Numbers");
    click(&mut window, "Row for frame 5");
    assert_shows(&window, &["Frame 5", "change_y = 8"]);
    click(&mut window, "jump on frame 1");
    assert_shows(&window, &["Frame 1"]);
    let last_point = window.get_by_label("Plot of change_y").rect().right_center() - vec2(12.0, 0.0);
    window.hover_at(last_point);
    window.drag_at(last_point);
    window.drop_at(last_point);
    window.run();
    assert_shows(&window, &["Frame 6", "change_y = 12"]);
}

#[test]
fn switching_screen_or_method_keeps_the_frame() {
    let mut window = window("thin-wall");
    press(&mut window, Key::ArrowRight);
    click(&mut window, "◆ first difference");
    click(&mut window, "Stage 3");
    click(&mut window, "Step");
    assert_shows(&window, &["Frame 2", "✓ Hit the wall at t = 0.34", "center_x = 70"]);
    click(&mut window, "Swept AABB");
    assert_shows(&window, &["Frame 2", "✓ Hit the wall at t = 0.28", "center_x = 67"]);
}
