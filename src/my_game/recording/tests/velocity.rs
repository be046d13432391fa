use super::*;

const FRAMES: u32 = 60;

/// In pixels per frame: a rest, a jump, and a rest.
fn speed(frame: u32) -> f64 {
    if (10..50).contains(&frame) { f64::from(frame) * 0.5 - 14.75 } else { 0.0 }
}

/// `travel` is the move in y on each frame. Every game also has numbers that are no velocity.
fn game(
    travel: impl Fn(u32) -> f64,
    field: impl Fn(u32) -> f64,
    ms: impl Fn(u32) -> f64,
    is_whole: bool,
) -> RecordedGame {
    let mut y = 500.0;
    open(&file((0..FRAMES).map(|frame| {
        y += travel(frame);
        let top = if is_whole { f64::floor(y) } else { y };
        let fields = json!({"a": frame, "b": y, "c": 0.5, "d": frame % 4, "w": field(frame)});
        json!({"ms": ms(frame), "actors": {"0": {"box": [0, top, 10, 10], "fields": fields}}})
    })))
}

#[track_caller]
fn check(game: &RecordedGame, wanted: impl Fn(u32) -> f64) {
    assert_eq!(game.velocity_names, [None, Some("w".to_owned())]);
    for frame in &game.track.frames {
        let found = frame.velocity[1].unwrap();
        assert!((found - wanted(frame.number)).abs() < 1e-6, "{found} on frame {}", frame.number);
    }
}

#[test]
fn it_is_found_with_any_sign_and_scale_in_whole_pixels_or_not() {
    for scale in [1.0, -1.0, 30.0, 60.0, -60.0] {
        for is_whole in [false, true] {
            check(&game(speed, |frame| speed(frame) * scale, |_| 17.0, is_whole), speed);
        }
    }
}

#[test]
fn it_may_change_after_the_move() {
    check(&game(speed, |frame| speed(frame + 1), |_| 17.0, false), |frame| speed(frame + 1));
}

#[test]
fn a_move_may_add_half_of_the_acceleration() {
    let field = |frame: u32| f64::from(frame) * 0.5 + 2.5;
    for ms in [16.0, 17.0] {
        check(&game(|frame| field(frame) + 0.25, field, |_| ms, true), field);
        check(&game(|frame| field(frame + 1) + 0.25, |frame| field(frame + 1), |_| ms, true), |frame| field(frame + 1));
    }
}

#[test]
fn a_measured_dt_is_taken_from_this_frame_or_the_one_before() {
    let ms = |frame: u32| f64::from(12 + frame * 7 % 11);
    for lag in [0, 1] {
        let travel = |frame: u32| speed(frame) * 60.0 * ms(frame.saturating_sub(lag)) / 1000.0;
        check(&game(travel, |frame| speed(frame) * 60.0, ms, false), travel);
    }
}

#[test]
fn other_numbers_are_not_taken_for_it() {
    assert_eq!(game(speed, |_| 3.0, |_| 17.0, true).velocity_names, [None, None]);
}

/// The name that is taken, when the player walks right, rests, and walks left by 5 px a frame.
fn walking(fields: impl Fn(f64, f64) -> Value) -> Option<String> {
    let mut x = 0.0;
    let game = open(&file((0..30).map(|frame| {
        let (direction, facing) = [(1.0, 1.0), (0.0, 1.0), (-1.0, -1.0)][frame / 10];
        x += direction * 5.0;
        json!({"actors": {"0": {"box": [x, 0, 10, 10], "fields": fields(direction, facing)}}})
    })));
    assert!(game.track.frames[5].velocity[0].is_none_or(|speed| speed == 5.0));
    game.velocity_names[0].clone()
}

#[test]
fn a_direction_times_a_speed_is_one_but_a_facing_is_not() {
    assert_eq!(walking(|_, facing| json!({"facing": facing, "speed": 5})), None);
    assert_eq!(walking(|direction, facing| json!({"facing": facing, "way": direction})).as_deref(), Some("way"));
    assert_eq!(walking(|direction, _| json!({"a": direction, "dx": direction * 5.0})).as_deref(), Some("dx"));
}

#[test]
fn a_position_or_a_timer_is_not_scaled_to_fit_a_slow_walk() {
    for ms in [0.35, 17.0] {
        let game = open(&file((0..150).map(|frame| {
            let x = 60.0 + 1.5 * f64::from(i32::clamp(frame - 20, 0, 80));
            let fields = json!({"x": x, "timer": frame});
            json!({"ms": ms, "actors": {"0": {"box": [x.round(), 0, 10, 10], "fields": fields}}})
        })));
        assert_eq!(game.velocity_names, [None, None]);
    }
}

#[test]
fn a_top_speed_is_not_taken_for_it_in_a_long_fall_nor_the_fall_for_a_walk() {
    let (mut x, mut y) = (0.0, 0.0);
    let game = open(&file((0..200).map(|frame| {
        let fall = f64::from(frame).min(5.0);
        (x, y) = (x + 2.0, y + fall);
        json!({"actors": {"0": {"box": [x, y, 10, 10], "fields": {"max_fall": 5, "vy": fall}}}})
    })));
    assert_eq!(game.velocity_names, [None, Some("vy".to_owned())]);
}
