//! Phones, tablets and netbooks: type stays legible, no words are overprinted, and a finger is enough.

use crate::workspace::open;
use egui::{Event, Modifiers, PointerButton, Pos2, Rect, Shape, TouchDeviceId, TouchId, TouchPhase};

use super::*;

const PHONE: Vec2 = vec2(390.0, 720.0);
const SIZES: [Vec2; 5] = [PHONE, vec2(844.0, 390.0), vec2(768.0, 950.0), vec2(1024.0, 600.0), vec2(1366.0, 650.0)];

fn window_at(address: &str, size: Vec2) -> Window {
    let opened = open::open_link(address);
    let mut window = Harness::builder()
        .with_size(size)
        .with_max_steps(200)
        .build_eframe(|creation| App::new(&creation.egui_ctx, opened, Host::default()));
    window.run();
    window
}

struct PrintedRow {
    words: String,
    ink: Rect,
    points: f32,
}

fn collect_rows(shape: &Shape, clip: Rect, rows: &mut Vec<PrintedRow>) {
    match shape {
        Shape::Vec(shapes) => shapes.iter().for_each(|shape| collect_rows(shape, clip, rows)),
        Shape::Text(text) if text.galley.text().chars().any(char::is_alphanumeric) => {
            let sizes = text.galley.job.sections.iter().map(|section| section.format.font_id.size);
            let points = sizes.fold(f32::MAX, f32::min);
            for row in &text.galley.rows {
                // A scrolled page cuts rows off above and below, but nothing may be lost at the sides.
                let ink = row.visuals.mesh_bounds.translate(text.pos.to_vec2() + row.pos.to_vec2());
                let ink = Rect::from_x_y_ranges(ink.x_range(), ink.intersect(clip).y_range());
                if ink.is_positive() && ink.intersects(clip) {
                    rows.push(PrintedRow { words: row.text(), ink, points });
                }
            }
        }
        _ => {}
    }
}

fn faults(window: &Window) -> Vec<String> {
    let mut rows = Vec::new();
    for clipped in &window.output().shapes {
        collect_rows(&clipped.shape, clipped.clip_rect, &mut rows);
    }
    let mut faults = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        if row.points * window.ctx.zoom_factor() < 13.0 {
            faults.push(format!("{:?} is too small", row.words));
        }
        if !window.ctx.content_rect().expand(1.0).contains_rect(row.ink) {
            faults.push(format!("{:?} leaves the screen", row.words));
        }
        for other in rows[..index].iter().filter(|other| other.ink.shrink(1.5).intersects(row.ink.shrink(1.5))) {
            faults.push(format!("{:?} is printed over {:?}", row.words, other.words));
        }
    }
    faults
}

#[test]
fn no_words_are_small_overprinted_or_off_the_side() {
    let mut found = Vec::new();
    for address in [
        "#preset=thin-wall&frame=2",
        "#preset=thin-wall&screen=map",
        "#preset=classroom-jump&frame=12",
        "#preset=gap",
        "#preset=thin-wall&screen=jump",
        "#preset=landing&frame=8&line=6",
        "#preset=sticky-wall&frame=5",
        "#lesson=three-lines&step=1",
        "#lesson=three-lines&step=3",
        "#lesson=missed-bullet&step=1&reveal=on",
    ] {
        for size in SIZES {
            found.extend(faults(&window_at(address, size)).iter().map(|fault| format!("{address} at {size}: {fault}")));
        }
    }
    assert!(found.is_empty(), "{}", found.join("\n"));
}

/// A browser reports a finger both as a touch and as the pointer.
fn swipe(window: &mut Window, from: Pos2, to: Pos2) {
    let touch = |phase, pos| Event::Touch { device_id: TouchDeviceId(0), id: TouchId(0), phase, pos, force: None };
    let button = |pos, pressed| Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    };
    let mut frames = vec![vec![Event::PointerMoved(from), button(from, true), touch(TouchPhase::Start, from)]];
    if from != to {
        let places = [0.5, 1.0, 1.0].map(|share| from.lerp(to, share));
        frames.extend(places.map(|pos| vec![Event::PointerMoved(pos), touch(TouchPhase::Move, pos)]));
    }
    frames.push(vec![button(to, false), touch(TouchPhase::End, to), Event::PointerGone]);
    for events in frames {
        window.input_mut().events.extend(events);
        window.step();
    }
    window.run();
}

fn tap(window: &mut Window, label: &str) {
    let place = window.get_by_label(label).rect().center();
    assert!(window.ctx.content_rect().contains(place), "{label} is off the screen");
    swipe(window, place, place);
}

#[test]
fn on_a_phone_a_finger_steps_scrolls_and_drags_a_slider() {
    let mut window = window_at("#preset=classroom-jump", PHONE);
    tap(&mut window, "Next frame");
    assert_eq!(workspace(&window).frame(), 1);

    let title = window.get_by_label("Try changing").rect().center();
    swipe(&mut window, title, title - vec2(0.0, 120.0));
    assert!(window.get_by_label("Try changing").rect().center().y < title.y - 50.0);

    let rail = window.get_by_role_and_label(egui::Role::Slider, "gravity").rect();
    swipe(&mut window, rail.center(), rail.right_center());
    assert!(workspace(&window).scene().settings.gravity > 1.0);
}

#[test]
fn on_a_phone_a_tap_asks_about_a_platform_and_a_button_plays_the_jump() {
    let mut window = window_at("#preset=gap", PHONE);
    let island = super::dragging::on_stage(&window, [500.0, 330.0]);
    swipe(&mut window, island, island);
    assert!(window.query_by_label_contains("island: ✓ jump on any of").is_some());
    let keys = workspace(&window).scene().keys.clone();
    tap(&mut window, "Show me");
    assert_ne!(workspace(&window).scene().keys, keys);
}

#[test]
fn on_a_phone_a_finger_goes_through_a_lesson() {
    let mut window = window_at("#lesson=missed-bullet", PHONE);
    tap(&mut window, "Reveal");
    tap(&mut window, "Next");
    assert_eq!(workspace(&window).lesson().unwrap().index(), 1);
}
