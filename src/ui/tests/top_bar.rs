use egui_kittest::kittest::{NodeT, by};

use super::*;
use crate::base::text::Named;
use crate::scene::Mistake;

#[test]
fn editing_starts_in_the_menu_and_ends_in_the_bar() {
    let mut window = window("thin-wall");
    choose(&mut window, &["Edit the scene"]);
    assert!(workspace(&window).view().is_editing() && window.query_by_label("File").is_none());
    click(&mut window, "Done editing");
    assert!(!workspace(&window).view().is_editing());
}

#[test]
fn the_menu_opens_on_its_first_page_each_time() {
    let mut window = window("thin-wall");
    choose(&mut window, &["View", "Back to the menu", "Export"]);
    press(&mut window, Key::Escape);
    choose(&mut window, &["Help"]);
    assert_shows(&window, &["Start here"]);
}

#[test]
fn a_lanes_header_switches_a_mistake_on_in_that_lane_alone() {
    let mut window = window("thin-wall");
    click(&mut window, "Lane 2 menu: Sub-stepped");
    assert!(window.query_by_label(Mistake::BothAxesAtOnce.title()).is_none(), "only Discrete can make it");
    click(&mut window, "Steps rounded down");
    let lanes = workspace(&window).lanes().shown().iter();
    let counts: Vec<usize> = lanes.map(|run| run.lane().switched_on().count()).collect();
    assert_eq!(counts, [0, 1, 0, 0]);
}

/// Every button, slider, box and switch that is in view. A table's rows are data.
fn count_controls(window: &Window) -> usize {
    use egui::Role::*;
    let roles = [Button, Slider, TextInput, CheckBox, RadioButton, Link, Switch];
    let controls = roles.into_iter().flat_map(|role| window.query_all(by().role(role)));
    let is_row = |label: Option<String>| label.is_some_and(|label| label.starts_with("Row for"));
    controls
        .filter(|node| window.ctx.content_rect().contains_rect(node.rect()) && !is_row(node.accesskit_node().label()))
        .count()
}

#[test]
fn the_main_screens_have_few_controls() {
    let counts = [
        ("thin-wall", Key::Home),
        ("classroom-jump", Key::Home),
        ("classroom-jump", Key::J),
        ("classroom-jump", Key::E),
    ]
    .map(|(preset, key)| {
        let mut window = window(preset);
        window.key_press(key);
        window.run_steps(3);
        count_controls(&window)
    });
    assert_eq!(counts, [24, 35, 33, 37]);
}

#[test]
fn a_negative_jump_speed_gets_a_hint_about_its_sign() {
    let mut window = window("classroom-jump");
    super::controls::type_value(&mut window, "jump_speed", "-14");
    assert!(window.query_by_label_contains("so −14 pushes the player down. Use 14.").is_some());
}

#[test]
fn no_screen_calls_a_mistake_by_its_slug() {
    for mistake in Mistake::ALL {
        let mut window = window(mistake.name());
        for key in [Key::End, Key::C, Key::X] {
            // Not `press`, which would wait for the charts of Safe speeds.
            window.key_press(key);
            window.run_steps(2);
            for word in [mistake.name(), "pitfall"] {
                assert!(window.query_all_by_label_contains(word).next().is_none(), "{word} after {key:?}");
            }
        }
    }
}

#[test]
fn the_bar_and_the_first_lanes_header_are_never_overprinted() {
    for width in [360.0, 390.0, 600.0, 760.0, 1000.0, 1120.0, 1280.0] {
        let mut window = window_of_size("sticky-wall", vec2(width, 720.0));
        for key in [Key::Home, Key::C, Key::E] {
            press(&mut window, key);
            let above = window.get_by_label("Stage 1").rect().top();
            let buttons = window.query_all(by().role(egui::Role::Button)).filter(|node| node.rect().bottom() <= above);
            let buttons: Vec<_> =
                buttons.map(|node| (node.accesskit_node().label(), node.rect().shrink(0.5))).collect();
            assert!(buttons.iter().any(|(label, _)| label.as_deref() == Some("Menu")));
            for (index, (label, rect)) in buttons.iter().enumerate() {
                assert!(window.ctx.content_rect().contains_rect(*rect), "{label:?} at {width}");
                assert!(buttons[..index].iter().all(|(_, other)| !other.intersects(*rect)), "{label:?} at {width}");
            }
        }
    }
}

#[test]
fn a_narrow_window_has_the_bars_buttons_in_the_menu() {
    let mut window = window_of_size("thin-wall", vec2(390.0, 720.0));
    choose(&mut window, &["Lessons"]);
    click(&mut window, "Three lines make a jump");
    assert!(workspace(&window).lesson().is_some());
}

#[test]
fn the_menu_changes_the_text_size_and_stays_open_for_another_try() {
    let mut window = window_of_size("thin-wall", vec2(390.0, 720.0));
    choose(&mut window, &["Larger text", "Larger text"]);
    assert_eq!(window.ctx.zoom_factor(), 1.22);
    click(&mut window, "Smaller text");
    assert_eq!(window.ctx.zoom_factor(), 1.1);
}

#[test]
fn the_plots_legend_names_lanes_as_their_headers_do() {
    for (preset, legend) in
        [("graze", ["● Segment", "- - Swept AABB"]), ("thin-wall", ["● Discrete", "- - the other 3 lanes"])]
    {
        let mut window = window(preset);
        press(&mut window, Key::ArrowRight);
        assert_shows(&window, &legend);
    }
}

#[test]
fn on_a_phone_the_collision_log_wraps_its_note_and_leaves_the_timeline_clear() {
    let mut window = window_of_size("sticky-wall", vec2(390.0, 720.0));
    press(&mut window, Key::End);
    choose(&mut window, &["View", "The collision log"]);
    let note = window.get_by_label_contains("Standing still on a floor").rect();
    assert!(note.left() >= 0.0 && note.right() <= 390.0, "{note:?}");
    assert!((500.0..610.0).contains(&note.bottom()), "{note:?}");
}

#[test]
fn the_code_cards_tabs_keep_clear_of_its_languages() {
    let mut window = window_of_size("six-frame-jump", vec2(1280.0, 720.0));
    click(&mut window, "All code");
    let gap = window.get_by_label("Processing").rect().left() - window.get_by_label("Numbers").rect().right();
    assert!(gap >= 8.0, "{gap}");
}
