use egui::epaint::Shape;

use super::files::window_with;
use super::*;
use crate::lesson::BUILT_IN;
use crate::lesson::quiz::Guess;
use crate::workspace::Command;
use crate::workspace::open;

pub(super) fn window_at(address: &str, size: Vec2) -> Window {
    let mut window = window_of_size("velocity", size);
    window.state_mut().workspace.apply(Command::Open(open::open_link(address).map(Box::new)));
    window.run();
    window
}

fn advance(window: &mut Window) {
    window.key_press(Key::PageDown);
    window.step();
    while workspace(window).is_busy() {
        window.step();
    }
    window.run();
}

fn visit_texts(shape: &Shape, visit: &mut impl FnMut(&egui::epaint::TextShape)) {
    match shape {
        Shape::Vec(shapes) => shapes.iter().for_each(|shape| visit_texts(shape, visit)),
        Shape::Text(text) => visit(text),
        _ => {}
    }
}

#[test]
fn at_1080p_a_presented_lesson_has_no_type_under_24_px_and_none_off_the_screen() {
    for (name, _) in BUILT_IN {
        let mut window = window_at(&format!("#lesson={name}"), vec2(1920.0, 1080.0));
        press(&mut window, Key::F5);
        loop {
            let (screen, place) = (window.ctx.content_rect(), workspace(&window).link().unwrap());
            for clipped in &window.output().shapes {
                visit_texts(&clipped.shape, &mut |text| {
                    let (job, rect) = (&text.galley.job, text.visual_bounding_rect());
                    let smallest =
                        job.sections.iter().map(|section| section.format.font_id.size).fold(f32::MAX, f32::min);
                    assert!(
                        job.text.is_empty() || smallest * window.ctx.zoom_factor() >= 24.0,
                        "{place}: {}",
                        job.text
                    );
                    assert!(
                        !rect.intersects(clipped.clip_rect) || screen.contains_rect(rect.intersect(clipped.clip_rect)),
                        "{place}: {}",
                        job.text
                    );
                });
            }
            if workspace(&window).is_at_the_lessons_end() {
                break;
            }
            advance(&mut window);
        }
        assert!(window.query_by_label_contains("The end of the lesson").is_some());
    }
}

#[test]
fn stray_keys_lose_nothing_and_a_period_blanks_the_screen() {
    let mut window = window_at("#lesson=three-lines&step=6", vec2(1280.0, 720.0));
    press(&mut window, Key::P);
    for key in [Key::Escape, Key::F5, Key::C, Key::E, Key::X, Key::Period] {
        press(&mut window, key);
    }
    assert!(window.query_by_label("Reveal").is_none());
    press(&mut window, Key::PageDown);
    assert_shows(&window, &["Reveal", "6 of 23  ·  The first frame of a jump"]);
    assert!(workspace(&window).view().is_presenting());
}

#[test]
fn answers_are_typed_chosen_and_dragged_and_progress_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let launch = || window_with(scene::presets::opening().scene().into(), folder.path());
    let mut window = launch();
    ["Lessons", "Three lines make a jump", "Stage 1"].into_iter().for_each(|label| click(&mut window, label));
    assert!(
        matches!(workspace(&window).lesson().unwrap().guess(), Some(Guess::Place(center)) if center.fract() == crate::base::geometry::DVec2::ZERO)
    );
    [Key::Enter, Key::Enter, Key::Num1, Key::Enter].into_iter().for_each(|key| press(&mut window, key));
    assert!(window.query_by_label_contains("✓ Yes: “Up”").is_some());
    ["Steps", "7. Six frames by hand"].into_iter().for_each(|label| click(&mut window, label));
    for digit in ["1", "1", "2"] {
        window.event(egui::Event::Text(digit.to_owned()));
        window.run();
    }
    press(&mut window, Key::PageDown);
    press(&mut window, Key::End);
    assert!(window.query_by_label_contains("✓ Yes: 112").is_some());
    drop(window);

    let mut window = launch();
    ["Lessons", "Carry on from step 7 (2 of 20 right)"].into_iter().for_each(|label| click(&mut window, label));
    assert_shows(&window, &["7 of 23  ·  Six frames by hand"]);
}

#[test]
fn one_switch_hides_the_future_and_the_verdicts_in_any_scene() {
    let mut window = window_at("#preset=thin-wall&frame=2", vec2(1280.0, 720.0));
    let telling = ["✗ Tunnelled: never checked inside the wall", "◆ first difference"];
    press(&mut window, Key::H);
    assert!(telling.iter().all(|label| window.query_by_label(label).is_none()));
    click(&mut window, "Show them");
    assert_shows(&window, &telling);
}

#[test]
fn things_are_selected_and_the_view_is_moved_without_a_mouse() {
    let mut window = window("thin-wall");
    let area = workspace(&window).view().camera().area();
    window.key_press_modifiers(egui::Modifiers::SHIFT, Key::ArrowRight);
    [Key::E, Key::N, Key::N, Key::Delete].into_iter().for_each(|key| press(&mut window, key));
    assert!(
        workspace(&window).scene().platforms.is_empty() && workspace(&window).view().camera().area().min.x > area.min.x
    );
}
