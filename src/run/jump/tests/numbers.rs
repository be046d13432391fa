use super::{LEVEL, discrete, scene, searched};
use crate::base::text::exact_number;
use crate::run::jump::solve::{JumpNumbers, solve};
use crate::run::jump::{NoArc, NoSolution, Wish, measure};
use crate::scene::{Lane, Method, Mistake, Setting};

fn measured(assignments: &[&str], lane: Lane) -> Result<(f64, u32, f64), NoArc> {
    measure(&scene(&[], assignments), lane).map(|arc| (arc.height, arc.airtime, arc.distance))
}

#[test]
fn the_classroom_jump_is_the_same_under_every_method() {
    for method in Method::MAIN {
        assert_eq!(measured(&[], Lane::new(method)), Ok((156.4, 46, 184.0)), "{method:?}");
    }
    let arc = measure(&scene(&[], &[]), discrete()).unwrap();
    assert_eq!((arc.peak_frame, arc.points.len(), arc.points[1].to_array()), (23, 47, [4.0, -13.4]));
}

#[test]
fn settings_and_mistakes_change_the_measured_jump() {
    assert_eq!(measured(&[], discrete().with([Mistake::MoveBeforeGravity])), Ok((170.4, 48, 192.0)));
    // 23 frames up, 8 to fall the first 18.4 px, and 138 / 5 more.
    assert_eq!(measured(&["max_fall_speed=5"], discrete()), Ok((156.4, 59, 236.0)));
    assert_eq!(measured(&["dt=2"], discrete()), Ok((149.6, 23, 184.0)));
    assert_eq!(measured(&["acceleration=0.1", "jump_cut=0.5", "move_speed=-4"], discrete()), Ok((156.4, 46, 184.0)));
    assert_eq!(
        measured(&["jump_speed=10"], discrete().with_setting(Setting::Gravity, Some(1.0))),
        Ok((45.0, 19, 76.0))
    );
}

#[test]
fn a_jump_may_never_rise_or_never_land() {
    for assignment in ["jump_speed=0.6", "jump_speed=-3", "ground_probe=0"] {
        assert_eq!(measured(&[assignment], discrete()), Err(NoArc::NeverRises), "{assignment}");
    }
    for assignment in ["gravity=0", "gravity=-0.1", "max_fall_speed=0", "player.falls=false"] {
        assert_eq!(measured(&[assignment], discrete()), Err(NoArc::NeverLands), "{assignment}");
    }
}

#[test]
fn three_tiles_in_half_a_second() {
    let solution = solve(&scene(&[], &[]), discrete(), Wish { height: 150.0, airtime: 30 }).unwrap();
    // 21.2 gives exactly 150 px, which a game's rounding errors can leave a hair short.
    assert_eq!(solution.numbers, JumpNumbers { gravity: 1.4, jump_speed: 21.21 });
    assert_eq!(solution.textbook.jump_speed, 20.0);
    assert!((solution.textbook_arc.unwrap().height - 140.0).abs() < 1e-5);
}

#[test]
fn the_numbers_as_shown_climb_every_whole_number_of_tiles_that_is_asked_for() {
    for tiles in 1..=6 {
        let height = 50.0 * f64::from(tiles);
        for airtime in [18, 24, 30, 36, 48, 60] {
            let numbers = solve(&scene(&[], &[]), discrete(), Wish { height, airtime }).unwrap().numbers;
            let gravity = format!("gravity={}", exact_number(numbers.gravity));
            let jump_speed = format!("jump_speed={}", exact_number(numbers.jump_speed));
            let scene = scene(&[[300.0, LEVEL - height, 100.0, height]], &[&gravity, &jump_speed]);
            assert_eq!(searched(&scene, discrete()).platforms(), [1], "{tiles} tiles with {gravity}, {jump_speed}");
        }
    }
}

/// A student's loop in Java's floats, with no tolerance. A landing is an overlap with the floor.
fn in_floats(numbers: JumpNumbers, moves_first: bool, max_fall_speed: f32) -> (f64, u32) {
    let (gravity, mut change_y) = (numbers.gravity as f32, -numbers.jump_speed as f32);
    let (mut y, mut highest, mut frames) = (500.0_f32, 500.0_f32, 0);
    while y <= 500.0 {
        let before = change_y;
        change_y = (change_y + gravity).min(max_fall_speed);
        y += if moves_first { before } else { change_y };
        (highest, frames) = (highest.min(y), frames + 1);
    }
    (f64::from(500.0 - highest), frames)
}

#[test]
fn solutions_hold_in_a_plain_loop_of_floats() {
    for (moves_first, top_speed) in [(false, 1e6), (true, 1e6), (false, 12.0)] {
        let scene = scene(&[], &[&format!("max_fall_speed={top_speed}")]);
        let lane = discrete().with(moves_first.then_some(Mistake::MoveBeforeGravity));
        for height in [1.0, 16.0, 50.0, 96.5, 150.0, 400.0] {
            for airtime in [2, 3, 7, 15, 20, 30, 31, 45, 60, 120] {
                let case = format!("{height} px in {airtime} frames, {lane}, top speed {top_speed}");
                match solve(&scene, lane, Wish { height, airtime }) {
                    Ok(solution) => {
                        let (risen, frames) = in_floats(solution.numbers, moves_first, top_speed);
                        assert!(
                            (0.0..=0.502).contains(&(risen - height)) && frames == airtime,
                            "{case}: {:?}",
                            solution.numbers
                        );
                    }
                    Err(reason) => {
                        assert!(height >= f64::from(top_speed) * f64::from(airtime - 1), "{case}: {reason:?}")
                    }
                }
            }
        }
    }
}

#[test]
fn whole_pixels_and_seconds_are_solved_too() {
    let lanes = [Mistake::IntRectTruncate, Mistake::IntRectRound].map(|mistake| ("dt=1", discrete().with([mistake])));
    for (assignment, lane) in lanes.into_iter().chain([("dt=0.0166667", discrete())]) {
        for (height, airtime) in [(150.0, 30), (64.0, 40), (100.0, 25), (200.0, 60), (48.0, 20)] {
            let arc = solve(&scene(&[], &[assignment]), lane, Wish { height, airtime }).map(|solution| solution.arc);
            let fits =
                arc.as_ref().is_ok_and(|arc| (height..=height + 0.5).contains(&arc.height) && arc.airtime == airtime);
            assert!(fits, "{lane}, {height} px in {airtime} frames: {arc:?}");
        }
    }
}

#[test]
fn an_impossible_wish_is_told_why() {
    let refusal =
        |assignment, height, airtime| solve(&scene(&[], &[assignment]), discrete(), Wish { height, airtime }).err();
    assert_eq!(refusal("dt=1", 150.0, 1), Some(NoSolution::TooBrief));
    assert_eq!(refusal("dt=1", f64::NAN, 30), Some(NoSolution::HeightOutOfRange));
    assert_eq!(refusal("player.falls=false", 150.0, 30), Some(NoSolution::DoesNotFall));
    let too_slow = NoSolution::TopSpeed { max_fall_speed: 4.0, fewest_frames: Some(39) };
    assert_eq!(refusal("max_fall_speed=4", 150.0, 38), Some(too_slow));
    assert_eq!(refusal("max_fall_speed=4", 150.0, 39), None);
}
