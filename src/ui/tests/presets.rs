use egui::Rect;
use egui_kittest::kittest::{NodeT, by};

use super::*;
use crate::base::geometry::{Aabb, DVec2};
use crate::scene::{Lane, Method, Mistake};
use crate::ui::widgets::paint;
use crate::workspace::Command;

#[test]
fn every_preset_opens_from_the_gallery_and_runs_to_its_end_on_both_screens() {
    let mut window = window("velocity");
    for preset in scene::presets::all() {
        let scene = preset.scene();
        let symptom = scene::presets::SYMPTOMS.iter().find(|(_, name)| *name == preset.name);
        open_card(&mut window, symptom.map_or(&scene.title, |(words, _)| words));
        let prompt = if scene.view.screen == scene::Screen::Compare { " Press Next frame." } else { "" };
        assert_shows(&window, &["Frame 0", &(workspace(&window).about() + prompt)]);
        press(&mut window, Key::End);
        press(&mut window, Key::C);
        let last_frame = match preset.name {
            // These end in mid-air, and so run on to the landing.
            "wall-slide" => 24,
            "no-double-jump" => 41,
            "jump-anywhere" => 25,
            "sticky-ceiling" => 23,
            _ => scene.settings.frames,
        };
        assert_shows(&window, &[&format!("Frame {last_frame}")]);
    }
}

#[test]
fn labels_never_overlap_or_leave_the_stage() {
    for preset in scene::presets::all() {
        let mut window = window(preset.name);
        let painter = window.ctx.debug_painter();
        let size = paint::to_dvec(window.get_by_label("Stage 1").rect().size());
        let whole = Aabb::from_corner(DVec2::ZERO, size).grown(DVec2::splat(0.01));
        let workspace = &mut window.state_mut().workspace;
        for frame in 0..=workspace.last_frame() {
            workspace.apply(Command::GoTo(frame));
            for lane in 0..workspace.lanes().shown().len() {
                let labels =
                    workspace.board().stage(lane).draw(size, &|text, font| paint::measure(&painter, text, font)).labels;
                for (index, label) in labels.iter().enumerate() {
                    let place = format!("{} frame {frame}: {:?}", preset.name, label.text);
                    assert!(whole.contains(label.bounds.min) && whole.contains(label.bounds.max), "{place}");
                    assert!(labels[..index].iter().all(|other| !other.bounds.overlaps(&label.bounds)), "{place}");
                }
            }
        }
    }
}

#[test]
fn each_method_draws_what_it_tested() {
    let mut window = window("thin-wall");
    press(&mut window, Key::ArrowRight);
    click(&mut window, "◆ first difference");
    let painter = window.ctx.debug_painter();
    let size = paint::to_dvec(window.get_by_label("Stage 1").rect().size());
    let wanted: [&[&str]; 4] = [
        &["skipped 44 px", "change_x = 50"],
        &["step 2 is 0.29 px in, so it snaps back"],
        &["t = 17 px gap ÷ 50 = 0.34"],
        &["t = 14 px gap ÷ 50 = 0.28", "normal (−1, 0)"],
    ];
    for (lane, texts) in wanted.into_iter().enumerate() {
        let labels = workspace(&window)
            .board()
            .stage(lane)
            .draw(size, &|text, font| paint::measure(&painter, text, font))
            .labels;
        assert!(texts.iter().all(|text| labels.iter().any(|label| label.text == *text)), "{texts:?}");
    }
}

#[test]
fn every_button_is_on_screen_and_clear_of_the_others_from_a_netbook_to_4k() {
    for size in [vec2(1024.0, 600.0), vec2(1280.0, 720.0), vec2(1920.0, 1080.0), vec2(3840.0, 2160.0)] {
        for preset in ["thin-wall", "classroom-jump", "six-frame-jump", "keep-change-y"] {
            let window = window_of_size(preset, size);
            let buttons = window.query_all(by().role(egui::Role::Button));
            let named =
                buttons.map(|node| (node.accesskit_node().label().unwrap_or_default(), node.rect().shrink(0.5)));
            let buttons: Vec<(String, Rect)> = named.filter(|(label, _)| !label.starts_with("Row for")).collect();
            assert!(buttons.iter().any(|(label, _)| label == "Next frame"));
            for (index, (label, rect)) in buttons.iter().enumerate() {
                assert!(window.ctx.content_rect().contains_rect(*rect), "{label} at {size}");
                assert!(buttons[..index].iter().all(|(_, other)| !other.intersects(*rect)), "{label} at {size}");
            }
        }
    }
}

fn apply(window: &mut Window, command: Command) {
    window.state_mut().workspace.apply(command);
    window.run();
}

#[test]
fn the_strip_shows_the_probe_that_the_jump_used() {
    let mut window = window("ground-probe");
    press(&mut window, Key::ArrowRight);
    assert_shows(&window, &["is_on_platform = true at the press"]);
    press(&mut window, Key::N);
    assert_shows(&window, &["is_on_platform = false at the press"]);
    press(&mut window, Key::ArrowRight);
    assert_shows(&window, &["is_on_platform = true"]);
}

#[test]
fn moving_before_gravity_is_called_a_difference() {
    let window = window("move-before-gravity");
    assert_shows(&window, &[&format!("Not a mistake: {}", Mistake::MoveBeforeGravity.cure())]);
    assert!(window.query_by_label_contains("Cure").is_none());
    assert_eq!(workspace(&window).board().pane(0).note.1, crate::picture::Ink::Text);
}

#[test]
fn a_mistake_is_announced_only_where_it_acts() {
    let symptom = format!("Sticky wall: {}", Mistake::StickyWall.symptom());
    assert_shows(&window("sticky-wall"), &[&symptom, "with “Sticky wall”"]);
    let mut window = window("thin-wall");
    apply(&mut window, Command::SetLane(0, Lane::new(Method::Discrete).with([Mistake::StickyWall])));
    assert!(window.query_by_label(&symptom).is_none());
    let idle = "Sticky wall: No effect here: every position and velocity is the same without it.";
    assert_shows(&window, &[idle, "with “Sticky wall” (no effect here)"]);
}
