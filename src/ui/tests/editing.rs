use egui::{Modifiers, PointerButton};

use super::controls::type_value;
use super::*;
use crate::base::geometry::{Aabb, dvec2};
use crate::scene::{Item, Response, Scene};
use crate::ui::widgets::paint;

pub(super) fn control(window: &mut Window, key: Key) {
    window.key_press_modifiers(Modifiers::COMMAND, key);
    window.run();
}

pub(super) fn new_scene() -> Window {
    let mut window = window("velocity");
    control(&mut window, Key::N);
    window
}

/// Drags between two points of the world, by way of the one halfway.
fn drag(window: &mut Window, from: [f64; 2], to: [f64; 2]) {
    let stage = window.get_by_label("Stage 1").rect();
    let painter = window.ctx.debug_painter();
    let viewport = workspace(window)
        .board()
        .stage(0)
        .draw(paint::to_dvec(stage.size()), &|text, font| paint::measure(&painter, text, font))
        .viewport;
    let [from, to] = [from, to]
        .map(|point| viewport.point(point.into()))
        .map(|point| stage.min + vec2(point.x as f32, point.y as f32));
    window.hover_at(from);
    window.drag_at(from);
    window.hover_at(from.lerp(to, 0.5));
    window.hover_at(to);
    window.drop_at(to);
    window.run();
}

fn bounds(window: &Window, item: Item) -> [f64; 4] {
    let bounds: Aabb = workspace(window).scene().place(item).bounds();
    [bounds.min.x, bounds.min.y, bounds.size().x, bounds.size().y]
}

#[test]
fn things_are_moved_resized_and_aimed_on_the_grid_and_each_drag_is_one_undo() {
    let mut window = new_scene();
    drag(&mut window, [65.0, 285.0], [166.0, 186.0]);
    assert_eq!(bounds(&window, Item::Sprite(0)), [150.0, 170.0, 30.0, 30.0]);
    drag(&mut window, [180.0, 200.0], [201.0, 219.0]);
    assert_eq!(bounds(&window, Item::Sprite(0)), [150.0, 170.0, 50.0, 50.0]);
    drag(&mut window, [218.0, 195.0], [235.0, 165.0]);
    assert_eq!(workspace(&window).scene().sprites[0].change, dvec2(60.0, -30.0));
    assert_eq!(workspace(&window).lanes().focused().state(1, 0).body.center.x, 235.0);

    for _ in 0..3 {
        control(&mut window, Key::Z);
    }
    assert_eq!(*workspace(&window).scene(), Scene::starter());
    assert!(!workspace(&window).document().has_unsaved_work());
    click(&mut window, "Redo");
    assert_eq!(bounds(&window, Item::Sprite(0)), [150.0, 170.0, 30.0, 30.0]);
}

#[test]
fn a_drag_on_empty_ground_pans_and_changes_nothing() {
    let mut window = new_scene();
    let area = workspace(&window).view().camera().area();
    drag(&mut window, [300.0, 100.0], [200.0, 100.0]);
    assert!(
        workspace(&window).view().camera().area().min.x > area.min.x + 50.0
            && !workspace(&window).document().is_edited()
    );
}

#[test]
fn things_are_added_set_up_duplicated_and_deleted() {
    let mut window = new_scene();
    click(&mut window, "Add a sprite");
    type_value(&mut window, "change_x", "12.5");
    click(&mut window, "bounce");
    click(&mut window, "name text");
    window.event(egui::Event::Text("ball".to_owned()));
    press(&mut window, Key::Enter);
    control(&mut window, Key::D);
    let names = |window: &Window| {
        workspace(window).scene().sprites.iter().map(|sprite| sprite.name.clone()).collect::<Vec<_>>()
    };
    assert_eq!(names(&window), ["player", "ball", "ball2"]);
    let copy = &workspace(&window).scene().sprites[2];
    assert_eq!((copy.change.x, copy.on_hit), (12.5, Response::Bounce));
    press(&mut window, Key::Delete);
    assert_eq!((names(&window).len(), workspace(&window).view().selection()), (2, None));

    click(&mut window, "Add a press");
    type_value(&mut window, "press 1 frame", "3");
    assert_eq!(workspace(&window).lanes().focused().state(3, 0).body.change.y, -13.4);
}

#[test]
fn a_right_click_on_the_timeline_makes_a_frame_slow_and_ordinary_again() {
    let mut window = window("six-frame-jump");
    for lags in [vec![scene::Lag { frame: 3, dt: 6.0 }], vec![]] {
        window.get_by_label("Timeline").click_button(PointerButton::Secondary);
        window.run();
        assert_eq!(workspace(&window).scene().lags, lags);
    }
}

#[test]
fn reset_takes_back_nothing_that_was_built_or_typed_in_edit() {
    let mut window = new_scene();
    type_value(&mut window, "gravity", "3");
    click(&mut window, "Add a platform");
    press(&mut window, Key::R);
    let scene = workspace(&window).scene();
    assert_eq!(
        (scene.settings.gravity, scene.platforms.len(), workspace(&window).document().has_unsaved_work()),
        (3.0, 2, true)
    );
}

#[test]
fn a_value_still_being_typed_counts_for_the_next_action() {
    let mut window = new_scene();
    click(&mut window, "Add a sprite");
    click(&mut window, "change_x value");
    window.event(egui::Event::Text("7".to_owned()));
    window.run();
    control(&mut window, Key::D);
    assert_eq!(workspace(&window).scene().sprites[2].change.x, 7.0);
}
