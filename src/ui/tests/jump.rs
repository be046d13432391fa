//! The Jump screen: its handles, its boxes, and asking about platforms.

use egui::{OutputCommand, Pos2};

use super::controls::type_value;
use super::dragging::{check, drag_in_world, on_stage};
use super::editing::control;
use super::*;
use crate::base::geometry::{DVec2, dvec2};
use crate::run::jump::RunJump;
use crate::scene::{Edit, Scene, Screen};
use crate::ui::widgets::paint;
use crate::workspace::{Command, Playback, SceneCommand};

/// The height and airtime of the scene's jump, by the plainest of game loops.
fn by_hand(scene: &Scene) -> (f64, u32) {
    let (mut y, mut change_y, mut height, mut frames) = (0.0, -scene.settings.jump_speed, 0.0, 0);
    while frames == 0 || y < -1e-7 {
        change_y += scene.settings.gravity;
        y += change_y;
        height = f64::max(height, -y);
        frames += 1;
    }
    (height, frames)
}

fn gives(scene: &Scene, height: f64, airtime: u32) -> bool {
    let (risen, frames) = by_hand(scene);
    (risen - height).abs() <= 0.5 + 1e-9 && frames == airtime
}

/// The peak's and the landing's.
fn handles(window: &Window) -> [DVec2; 2] {
    workspace(window).jump().marks().unwrap().peak_and_landing().unwrap().map(|bounds| bounds.center())
}

fn pulling(handle: usize, by: DVec2) -> impl Fn(&Window) -> [Pos2; 2] {
    move |window| [handles(window)[handle], handles(window)[handle] + by].map(|end| on_stage(window, end))
}

#[track_caller]
fn assert_stage_says(window: &Window, wanted: &[&str]) {
    let size = paint::to_dvec(window.get_by_label("Stage 1").rect().size());
    let painter = window.ctx.debug_painter();
    let figure = workspace(window).board().stage(0).draw(size, &|text, font| paint::measure(&painter, text, font));
    let labels: Vec<String> = figure.labels.into_iter().map(|label| label.text).collect();
    for words in wanted {
        assert!(labels.iter().any(|label| label.contains(words)), "{words:?} is not among {labels:?}");
    }
}

#[test]
fn dragging_the_peak_changes_the_height_alone_and_is_drawn_to_a_whole_tile() {
    check("gap", 0, pulling(0, dvec2(20.0, 48.0)), |scene| gives(scene, 100.0, 30));
}

#[test]
fn dragging_the_landing_changes_the_airtime_alone() {
    check("gap", 0, pulling(1, dvec2(60.0, 10.0)), |scene| gives(scene, 150.0, 40));
}

#[test]
fn the_view_widens_to_a_jump_that_has_left_it() {
    let mut window = window("gap");
    type_value(&mut window, "height", "12 tiles");
    assert!(workspace(&window).board().area.contains(handles(&window)[0]));
}

#[test]
fn a_jump_is_typed_in_any_unit_and_a_new_airtime_does_not_wear_away_the_height() {
    let mut window = window("gap");
    type_value(&mut window, "height", "4 tiles");
    for (typed, frames) in [("0.75 s", 45), ("21 frames", 21), ("1", 60), ("37 frames", 37), ("500 ms", 30)] {
        type_value(&mut window, "time in the air", typed);
        assert!(gives(workspace(&window).scene(), 200.0, frames), "{typed}");
    }
    type_value(&mut window, "height", "150 px");
    assert!(gives(workspace(&window).scene(), 150.0, 30));
    assert_stage_says(&window, &["30 frames · 0.5 s", "180 px · 3.6 tiles", "1 tile"]);
    let textbook = "gravity 1.333 and jump_speed 20. In a game loop those rise only 140 px and land after 29 frames.";
    assert!(window.query_by_label_contains(textbook).is_some());
}

#[test]
fn a_jump_that_no_numbers_give_is_refused_with_the_reason() {
    let mut window = window("gap");
    click(&mut window, "Top falling speed");
    let before = workspace(&window).scene().clone();
    type_value(&mut window, "time in the air", "3 frames");
    assert!(window.query_by_label_contains("a jump that high takes at least").is_some());
    assert_eq!(*workspace(&window).scene(), before);
    press(&mut window, Key::Escape);

    let landing = handles(&window)[1];
    drag_in_world(&mut window, landing, landing - dvec2(190.0, 0.0));
    assert!(window.query_by_label_contains("a jump that high takes at least").is_some());
}

#[test]
fn copy_gives_the_constants() {
    let mut window = window("gap");
    click(&mut window, "Copy");
    window.get_by_label("For Python").click();
    window.step();
    let copied = OutputCommand::CopyText(
        "# These numbers need gravity added before the move.\ngravity = 1.4\njump_speed = 21.2\n".to_owned(),
    );
    assert!(window.output().platform_output.commands.contains(&copied));
}

#[test]
fn pointing_at_a_platform_answers_and_a_click_plays_the_jump() {
    let mut window = window("gap");
    let before = workspace(&window).scene().clone();
    window.hover_at(on_stage(&window, [520.0, 110.0]));
    window.run();
    assert!(window.query_by_label_contains("ledge: ✗ 50").is_some());

    let island = on_stage(&window, [500.0, 330.0]);
    window.hover_at(island);
    window.run();
    assert_stage_says(&window, &["✓ jump on any of", "px too high"]);
    window.drag_at(island);
    window.drop_at(island);
    window.run_steps(3);
    assert!(workspace(&window).timeline().playback().is_playing());
    press(&mut window, Key::End);
    let body = workspace(&window).body();
    assert!(body.center.x > 355.0 && body.center.y == 280.0, "{body:?}");

    control(&mut window, Key::Z);
    assert!(*workspace(&window).scene() == before && !workspace(&window).document().can_undo());
}

#[test]
fn the_keyboard_goes_round_the_platforms() {
    let mut window = window("gap");
    for name in ["ledge: ", "pit: ", "island: "] {
        press(&mut window, Key::N);
        assert!(window.query_by_label_contains(name).is_some(), "{name}");
    }
}

#[test]
fn the_reach_is_from_the_ground_that_the_player_is_on() {
    let mut window = window("gap");
    window.state_mut().workspace.apply(Command::AimAt(1));
    press(&mut window, Key::End);
    assert_shows(&window, &["island: it can walk there"]);
    assert!(!workspace(&window).is_busy());
}

#[test]
fn a_scene_with_no_player_offers_one_that_has() {
    let mut window = window("thin-wall");
    press(&mut window, Key::J);
    click(&mut window, "Open a scene with a jump");
    assert!(workspace(&window).jump().has_a_player() && workspace(&window).view().screen() == Screen::Jump);
}

#[test]
fn step_measures_the_runs_own_jump_as_a_plain_loop_does() {
    let mut window = window("classroom-jump");
    assert_stage_says(&window, &["rises 156.4 px · 3.13 tiles", "in the air 46 frames · 0.77 s"]);
    // With 0.5, it comes down exactly onto the floor, and the hit is a frame later.
    for gravity in ["0.5", "0.7", "1.3"] {
        type_value(&mut window, "gravity", gravity);
        type_value(&mut window, "jump_speed", "12");
        let jump = RunJump::near(workspace(&window).lanes().focused(), 0, 0, 60).unwrap();
        assert!(gives(workspace(&window).scene(), jump.height, jump.landing.unwrap() - jump.start), "{gravity}");
    }
}

#[test]
fn the_keys_are_tried_at_the_games_speed_and_not_in_slow_motion() {
    let mut window = window("late-jump");
    press(&mut window, Key::J);
    assert_eq!(workspace(&window).timeline().playback().frames_per_second(), 10);
    window.get_by_label("Try it with the keys").click();
    window.run_steps(4);
    let timeline = workspace(&window).timeline();
    assert!(timeline.is_steering());
    assert_eq!(timeline.playback().frames_per_second(), 60);
    assert_eq!([2.0, 0.5, 0.001].map(Playback::game_speed), [30, 120, 240]);
}

#[test]
fn move_speed_is_not_called_idle_where_it_sets_the_arcs_distance() {
    let mut window = window("gap");
    window.state_mut().workspace.apply(SceneCommand::Edit(Edit::Keys(Vec::new())));
    window.run();
    assert!(window.query_by_label_contains("no walk").is_none());
    press(&mut window, Key::J);
    click(&mut window, "More");
    assert!(window.query_by_label_contains("no walk").is_some());
}

#[test]
fn the_feel_card_scrolls_to_the_sliders_of_a_switch_that_is_turned_on() {
    let mut window = window("gap");
    for switch in ["Short hop on release", "Run-up and skid"] {
        click(&mut window, switch);
    }
    // The stage's card ends level with the Feel card, and this button is on its last line.
    let bottom = window.get_by_label("Show me").rect().max.y + 4.0;
    let slider = window.get_by_role_and_label(egui::accesskit::Role::Slider, "friction").rect();
    assert!(slider.max.y <= bottom, "{slider:?} is below {bottom}");
}
