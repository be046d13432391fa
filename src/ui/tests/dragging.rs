//! Dragging on the stage and the timeline, outside Edit.

use egui::{CursorIcon, Event, Pos2, TouchDeviceId, TouchId, TouchPhase};

use super::controls::type_value;
use super::editing::control;
use super::*;
use crate::base::geometry::{Aabb, DVec2, dvec2};
use crate::picture::Viewport;
use crate::scene::{Item, Scene};
use crate::ui::widgets::paint;
use crate::workspace::{Command, LessonCommand};

#[derive(Clone, Copy, PartialEq, Debug)]
enum Hand {
    Mouse,
    RestingFinger,
}

fn viewport(window: &Window) -> Viewport {
    let size = paint::to_dvec(window.get_by_label("Stage 1").rect().size());
    let painter = window.ctx.debug_painter();
    workspace(window).board().stage(0).draw(size, &|text, font| paint::measure(&painter, text, font)).viewport
}

pub(super) fn on_stage(window: &Window, world: impl Into<DVec2>) -> Pos2 {
    let point = viewport(window).point(world.into());
    window.get_by_label("Stage 1").rect().min + vec2(point.x as f32, point.y as f32)
}

fn touch(window: &mut Window, hand: Hand, phase: TouchPhase, pos: Pos2) {
    if hand == Hand::RestingFinger {
        window.event(Event::Touch { device_id: TouchDeviceId(0), id: TouchId(0), phase, pos, force: None });
    }
}

/// Presses and moves, but does not let go.
fn pull(window: &mut Window, hand: Hand, [from, to]: [Pos2; 2]) {
    window.hover_at(from);
    touch(window, hand, TouchPhase::Start, from);
    window.drag_at(from);
    // Two seconds, where egui's long touch takes 0.8.
    window.run_steps(if hand == Hand::RestingFinger { 8 } else { 1 });
    for at in [from.lerp(to, 0.5), to] {
        touch(window, hand, TouchPhase::Move, at);
        window.hover_at(at);
        window.run_steps(2);
    }
}

fn let_go(window: &mut Window, hand: Hand, at: Pos2) {
    touch(window, hand, TouchPhase::End, at);
    window.drop_at(at);
    window.run();
}

pub(super) fn drag_in_world(window: &mut Window, from: impl Into<DVec2>, to: impl Into<DVec2>) {
    let ends = [on_stage(window, from), on_stage(window, to)];
    pull(window, Hand::Mouse, ends);
    let_go(window, Hand::Mouse, ends[1]);
}

/// With each hand, the drag must give `is_right` while it is still held, and be taken back by one undo or by Reset.
#[track_caller]
pub(super) fn check(preset: &str, frame: u32, ends: impl Fn(&Window) -> [Pos2; 2], is_right: impl Fn(&Scene) -> bool) {
    for hand in [Hand::Mouse, Hand::RestingFinger] {
        let mut window = window(preset);
        window.state_mut().workspace.apply(Command::GoTo(frame));
        window.run();
        let (before, area) = (workspace(&window).scene().clone(), workspace(&window).board().area);
        let ends = ends(&window);
        pull(&mut window, hand, ends);
        let held = workspace(&window);
        assert!(is_right(held.scene()), "{hand:?} made {}", held.scene().to_toml());
        assert_eq!((held.frame(), held.board().area), (frame, area));
        assert_eq!(held.lanes().previous().len(), held.lanes().shown().len());
        let_go(&mut window, hand, ends[1]);
        assert!(workspace(&window).has_unsaved_work());

        control(&mut window, Key::Z);
        assert!(*workspace(&window).scene() == before && !workspace(&window).document().can_undo());
        window.state_mut().workspace.apply(Command::Redo);
        assert!(is_right(workspace(&window).scene()));
        press(&mut window, Key::R);
        assert_eq!(*workspace(&window).scene(), before);
    }
}

fn between(from: [f64; 2], to: [f64; 2]) -> impl Fn(&Window) -> [Pos2; 2] {
    move |window| [on_stage(window, from), on_stage(window, to)]
}

/// From a mark, by so many frames.
fn along(label: &str, frames: f32) -> impl Fn(&Window) -> [Pos2; 2] {
    move |window| {
        let rail = window.get_by_label("Timeline").rect().width() - 17.6;
        let from = window.get_by_label(label).rect().center();
        [from, from + vec2(rail * frames / workspace(window).last_frame() as f32, 0.0)]
    }
}

fn wall(scene: &Scene) -> Aabb {
    scene.place(Item::Platform(0)).bounds()
}

#[test]
fn the_arrows_tip_sets_the_velocity_and_a_wobble_does_not_tilt_it() {
    check("thin-wall", 0, between([53.0, 10.0], [33.0, 11.0]), |scene| scene.sprites[0].change == dvec2(30.0, 0.0));
}

#[test]
fn the_arrows_shaft_moves_its_tip() {
    check("thin-wall", 0, between([30.0, 10.0], [20.0, 10.0]), |scene| scene.sprites[0].change == dvec2(40.0, 0.0));
}

#[test]
fn a_camera_that_follows_holds_still_until_the_sprite_is_let_go() {
    let mut window = window("thin-wall");
    press(&mut window, Key::L);
    let area = workspace(&window).board().area;
    let ends = between([3.0, 10.0], [-57.0, 10.0])(&window);
    pull(&mut window, Hand::Mouse, ends);
    assert_eq!(workspace(&window).body().center.x, -57.0);
    assert!(workspace(&window).board().area.min.abs_diff_eq(area.min, 1e-6));
    let_go(&mut window, Hand::Mouse, ends[1]);
    assert!((workspace(&window).board().area.min.x - (area.min.x - 60.0)).abs() < 1e-6);
}

#[test]
fn a_challenge_cannot_be_met_by_moving_what_has_no_slider() {
    let lesson = crate::lesson::built_in("three-lines").unwrap();
    let mut window = window("thin-wall");
    window.state_mut().workspace.apply(Command::Open(Ok(Box::new(lesson.into()))));
    while !workspace(&window).lesson().unwrap().is_challenge() {
        let next = workspace(&window).lesson().unwrap().index() + 1;
        window.state_mut().workspace.apply(LessonCommand::GoToStep(next));
    }
    window.state_mut().workspace.apply(Command::GoTo(5));
    window.run();
    let before = workspace(&window).scene().clone();
    let wall = before.place(before.find("wall").unwrap()).center();
    drag_in_world(&mut window, wall, wall + dvec2(0.0, 30.0));
    assert_eq!(*workspace(&window).scene(), before);
    let tip = workspace(&window).board().stage(0).arrow_tips()[0];
    drag_in_world(&mut window, tip, tip + dvec2(30.0, -30.0));
    let after = &workspace(&window).scene().settings;
    assert!(after.jump_speed > before.settings.jump_speed && after.move_speed == before.settings.move_speed);
}

#[test]
fn on_a_later_frame_the_tip_stays_under_the_pointer() {
    // After one move of 30, the bullet is at 33 and its arrow ends at 63.
    check("thin-wall", 1, between([103.0, 10.0], [63.0, 10.0]), |scene| scene.sprites[0].change.x == 30.0);
}

#[test]
fn a_players_arrows_set_the_speeds_that_its_keys_give() {
    // On frame 1 the player is at (14, 92) with change_y = -8. At a jump of 15 those are 89 and -11.
    check("six-frame-jump", 1, between([14.0, 84.0], [14.0, 78.0]), |scene| scene.settings.jump_speed == 15.0);

    let mut window = window("classroom-jump");
    window.state_mut().workspace.apply(Command::GoTo(12));
    window.run();
    let tip = |window: &Window| workspace(window).board().stage(0).arrow_tips()[1];
    let (from, before) = (tip(&window), workspace(&window).scene().clone());
    drag_in_world(&mut window, from, from + dvec2(32.0, 0.0));
    assert!(tip(&window).distance(from + dvec2(32.0, 0.0)) < 2.0);
    assert!(workspace(&window).scene().settings.move_speed > before.settings.move_speed);
    assert_eq!(workspace(&window).scene().sprites, before.sprites);
}

#[test]
fn the_gravity_arrow_sets_gravity() {
    let down_by = |pixels: f64| {
        move |window: &Window| {
            let [_, tip] = workspace(window).board().stage(0).gravity_arrow(viewport(window).scale).unwrap();
            [on_stage(window, tip), on_stage(window, tip + dvec2(0.0, pixels))]
        }
    };
    // On frame 2, each 1 of gravity adds 1 + 2 to the fall, 2 to change_y and 1 to the arrow itself.
    check("six-frame-jump", 2, down_by(6.0), |scene| scene.settings.gravity == 5.0);
    check("six-frame-jump", 2, down_by(-12.0), |scene| scene.settings.gravity == 2.0);
}

#[test]
fn the_start_is_dragged_by_the_sprite_or_by_its_first_ghost() {
    let starts_at_15 = |scene: &Scene| scene.sprites[0].place.bounds().min == dvec2(15.0, 7.0);
    check("thin-wall", 0, between([3.0, 10.0], [18.0, 10.0]), starts_at_15);
    check("thin-wall", 1, between([3.0, 10.0], [18.0, 10.0]), starts_at_15);
    check("thin-wall", 1, between([53.0, 10.0], [68.0, 10.0]), starts_at_15);
}

#[test]
fn a_thin_wall_is_moved_by_its_middle_and_resized_by_its_edges() {
    let spans = |left: f64, right: f64| move |scene: &Scene| (wall(scene).min.x, wall(scene).max.x) == (left, right);
    check("thin-wall", 0, between([72.0, 10.0], [112.0, 10.0]), spans(110.0, 114.0));
    check("thin-wall", 0, between([75.5, 10.0], [105.5, 10.0]), spans(70.0, 104.0));
    check("thin-wall", 2, between([68.5, 10.0], [48.5, 10.0]), spans(50.0, 74.0));
}

#[test]
fn presses_and_slow_frames_are_dragged_along_the_timeline() {
    check("six-frame-jump", 0, along("jump on frame 1", 2.0), |scene| {
        (scene.keys[0].frame, scene.keys[0].hold) == (3, 1)
    });
    check("six-frame-jump", 0, along("End of jump on frame 1", 2.0), |scene| {
        (scene.keys[0].frame, scene.keys[0].hold) == (1, 3)
    });
    let frame = scene::presets::find("slow-frame").unwrap().scene().lags[0].frame;
    let label = format!("slow frame on frame {frame}");
    check("slow-frame", 0, along(&label, -3.0), |scene| scene.lags[0].frame == frame - 3);
}

fn window_on(text: &str, size: Vec2) -> Window {
    let mut window = window_of_size("thin-wall", size);
    window.state_mut().workspace.apply(Command::open(Scene::parse(text, "test").unwrap()));
    window.run();
    window
}

#[test]
fn marks_on_neighbouring_frames_can_each_be_clicked_even_on_a_phone() {
    let text = "frames=600\nsprite=[{left=0,top=0,width=9,height=9,player=true}]\nlag=[{frame=598,dt=2},{frame=599,dt=2}]\n\
        key=[{press='jump',frame=596},{press='jump',frame=598},{press='jump',frame=600},{press='left',frame=598}]";
    for size in [vec2(1280.0, 720.0), vec2(390.0, 720.0)] {
        let mut window = window_on(text, size);
        let marks =
            [("jump", 596), ("jump", 598), ("jump", 600), ("left", 598), ("slow frame", 599), ("slow frame", 598)];
        for (name, frame) in marks {
            click(&mut window, &format!("{name} on frame {frame}"));
            assert_eq!(workspace(&window).frame(), frame);
        }
        for label in ["Back", "Next frame", "Play", "Speed", "Timeline"] {
            assert!(window.ctx.content_rect().contains_rect(window.get_by_label(label).rect()), "{label}");
        }
    }
}

#[test]
fn handles_have_a_cursor_and_only_empty_stage_pans() {
    let mut window = window("thin-wall");
    for (x, cursor) in [
        (53.0, CursorIcon::Grab),
        (72.0, CursorIcon::Move),
        (75.5, CursorIcon::ResizeHorizontal),
        (130.0, CursorIcon::Default),
    ] {
        window.hover_at(on_stage(&window, [x, 10.0]));
        window.run();
        assert_eq!(window.output().platform_output.cursor_icon, cursor);
    }
    let left = workspace(&window).board().area.min.x;
    drag_in_world(&mut window, [130.0, 10.0], [110.0, 10.0]);
    assert!(workspace(&window).board().area.min.x > left + 10.0 && !workspace(&window).document().is_edited());
}

#[test]
fn a_tile_moves_by_whole_tiles() {
    let text = "sprite=[{left=0,top=0,width=9,height=9}]\nplatform=[{name='tile_r1_c2',left=64,top=32,width=32,height=32}]\n\
        [view]\nscreen='step'\narea={left=0,top=0,width=300,height=150}";
    let mut window = window_on(text, vec2(1280.0, 720.0));
    drag_in_world(&mut window, [95.0, 40.0], [165.0, 50.0]);
    assert_eq!(wall(workspace(&window).scene()), Aabb::from_corner(dvec2(128.0, 32.0), dvec2(32.0, 32.0)));
}

#[test]
fn reset_takes_back_the_timelines_changes_and_undo_returns_them() {
    let mut window = window("six-frame-jump");
    let ends = along("jump on frame 1", 1.0)(&window);
    pull(&mut window, Hand::Mouse, ends);
    let_go(&mut window, Hand::Mouse, ends[1]);
    assert_eq!(workspace(&window).scene().keys[0].frame, 2);
    window.get_by_label("Timeline").click_button(egui::PointerButton::Secondary);
    window.run();
    press(&mut window, Key::R);
    let marks = |window: &Window| (workspace(window).scene().keys[0].frame, workspace(window).scene().lags.len());
    assert_eq!(marks(&window), (1, 0));
    control(&mut window, Key::Z);
    assert_eq!(marks(&window), (2, 1));
}

#[test]
fn a_path_that_leaves_the_view_is_fitted_and_then_the_window_rests() {
    let mut window = window("thin-wall");
    let area = workspace(&window).board().area;
    drag_in_world(&mut window, [53.0, 10.0], [43.0, 10.0]);
    assert_eq!(workspace(&window).board().area, area);

    drag_in_world(&mut window, [43.0, 10.0], [93.0, 10.0]);
    assert!(viewport(&window).visible().contains(dvec2(363.0, 10.0)));
    type_value(&mut window, "change_x", "200");
    assert!(viewport(&window).visible().contains(dvec2(803.0, 10.0)));
    window.run_steps(2);
    let delays = window.output().viewport_output.values().map(|viewport| viewport.repaint_delay);
    assert_eq!(delays.min(), Some(std::time::Duration::MAX));
}

#[test]
fn no_drag_changes_an_open_question() {
    for (name, _) in crate::lesson::BUILT_IN {
        let mut window = window("thin-wall");
        let lesson = crate::lesson::built_in(name).unwrap();
        window.state_mut().workspace.apply(Command::Open(Ok(Box::new(lesson.clone().into()))));
        let mut questions = 0;
        for step in 0..lesson.steps.len() {
            window.state_mut().workspace.apply(LessonCommand::GoToStep(step));
            if workspace(&window).lesson().unwrap().open_question().is_none() {
                continue;
            }
            window.run();
            questions += 1;
            let scene = workspace(&window).scene().clone();
            let tip = workspace(&window).board().stage(0).arrow_tips().first().copied();
            let wall = scene.platforms.first().map(|platform| platform.place.center());
            for from in tip.into_iter().chain(wall).chain([workspace(&window).body().center]) {
                let by = 30.0 / viewport(&window).scale;
                drag_in_world(&mut window, from, from + dvec2(by, 0.0));
            }
            assert_eq!(*workspace(&window).scene(), scene, "{name}, step {step}");
        }
        assert!(questions > 0);
    }
}

#[test]
fn a_still_player_has_a_ring_that_sets_its_jump_speed() {
    let mut window = window("classroom-jump");
    let tip = workspace(&window).board().stage(0).jump_arrow_tip().unwrap();
    let ends = [tip, tip - dvec2(0.0, 16.0)].map(|world| on_stage(&window, world));
    pull(&mut window, Hand::Mouse, ends);
    // The arrows here are drawn four times as long.
    assert_eq!(workspace(&window).scene().settings.jump_speed, 18.0);
}

#[test]
fn on_a_phone_a_swipe_scrolls_and_moves_neither_the_stage_nor_a_slider() {
    for label in ["Stage 1", "gravity"] {
        let mut window = window_of_size("classroom-jump", vec2(390.0, 720.0));
        let place = |window: &Window| window.get_all_by_label(label).last().unwrap().rect();
        let (before, area) = (place(&window), workspace(&window).view().camera().area());
        let from = before.right_center() - vec2(30.0, 0.0);
        pull(&mut window, Hand::RestingFinger, [from, from - vec2(6.0, 80.0)]);
        window.run_steps(2);
        assert!(place(&window).top() < before.top() - 30.0, "{label}");
        assert!(
            workspace(&window).view().camera().area() == area && !workspace(&window).document().is_edited(),
            "{label}"
        );
    }
    let mut window = window_of_size("classroom-jump", vec2(390.0, 720.0));
    let from = window.get_by_role_and_label(egui::Role::Slider, "gravity").rect().center();
    pull(&mut window, Hand::RestingFinger, [from, from + vec2(80.0, 6.0)]);
    assert!(workspace(&window).scene().settings.gravity > 1.0);
}
