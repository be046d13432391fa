//! What is said of a game is right, however little of the game is seen.

use super::toy::{Gravity, Hop, Passes, Position, Style, Walk, Witness};
use super::{assert_none, random_game, seeds};
use crate::my_game::judge::Habits;
use crate::my_game::judge::Judgement;
use crate::scene::AxisOrder;

/// The share by which a number that is given as "about" may be out.
const ABOUT: f64 = 0.15;
/// The share by which a frame of a game that measures its dt is usually longer or shorter than a 60th of a second.
const UNEVEN_CLOCK: f64 = 0.045;

/// Those of the habits that the style contradicts.
fn wrong(habits: &Habits, style: &Style, witness: Witness) -> Vec<String> {
    let mut wrong = Vec::new();
    let clock = if style.measures_dt { UNEVEN_CLOCK } else { 0.0 };
    let mut check = |name: &str, found: Option<f64>, right: Option<f64>, within: f64| {
        if found.is_some_and(|found| right.is_none_or(|right| (found - right).abs() > within + clock * right + 0.011)) {
            wrong.push(format!("{name} {found:?} for {right:?}"));
        }
    };
    let rough = if habits.is_rough { ABOUT } else { 0.0 };
    check("gravity", habits.gravity, Some(style.gravity), rough * style.gravity);
    // Framestep's jump speed is the one that makes the same moves in the order that was found.
    let first_gravity = match style.timing {
        Gravity::Before | Gravity::InAirOnly => 1.0,
        Gravity::Split => 0.5,
        Gravity::After | Gravity::Ramped => 0.0,
    };
    let found_first = if habits.moves_before_gravity { 0.0 } else { 1.0 };
    let jump_speed = style.jump_speed + (found_first - first_gravity) * style.gravity;
    let is_cut = !witness.has_velocity() && style.has_whole_box();
    let unsure =
        if matches!(style.timing, Gravity::Split | Gravity::After | Gravity::Ramped) { style.gravity } else { 0.0 }
            + f64::from(is_cut);
    check("jump", habits.jump_speed, Some(jump_speed), rough * jump_speed + unsure);
    let is_even =
        matches!(style.walk, Walk::Instant | Walk::Ramp { .. }) && !style.measures_dt && !habits.is_walk_rough;
    check("walk", habits.move_speed, Some(style.move_speed), if is_even { 0.0 } else { ABOUT * style.move_speed });
    check("top", habits.max_fall_speed, style.top_speed, rough * style.top_speed.unwrap_or(0.0));
    let cut = match style.hop {
        Hop::Full => None,
        Hop::Cut(share) => Some(share),
        Hop::Heavier => habits.jump_cut,
    };
    check(
        "cut",
        habits.jump_cut,
        cut,
        if habits.is_rough || is_cut || style.timing != Gravity::Before { 0.15 } else { 0.02 },
    );
    let (acceleration, friction) = match style.walk {
        Walk::Instant | Walk::Drag(_) => (None, None),
        Walk::Ramp { acceleration, friction } => (Some(acceleration), Some(friction)),
    };
    let about = |right: Option<f64>| if habits.is_walk_rough { ABOUT * right.unwrap_or(0.0) } else { 0.0 };
    check("acceleration", habits.acceleration, acceleration, about(acceleration));
    check("friction", habits.friction, friction, about(friction));

    let order = match style.passes {
        Passes::XThenY | Passes::PixelByPixel | Passes::FromOldPosition => Some(AxisOrder::XFirst),
        Passes::YThenX => Some(AxisOrder::YFirst),
        Passes::Together => None,
    };
    let claims = [
        ("order", habits.axis_order.is_some() && habits.axis_order != order),
        ("late", habits.moves_before_gravity && matches!(style.timing, Gravity::Before | Gravity::InAirOnly)),
        ("air", habits.air_jumps > style.air_jumps),
        ("coyote", style.air_jumps == 0 && habits.coyote_frames > style.coyote_frames + 1),
        ("whole", habits.whole_pixels.is_some() && style.position == Position::Center && style.measures_dt),
    ];
    wrong.extend(claims.into_iter().filter(|(_, is_wrong)| *is_wrong).map(|(name, _)| name.to_owned()));
    wrong
}

#[test]
fn habits_are_right_or_absent_and_a_long_recording_has_them() {
    let (mut faults, mut long_games, mut measured) = (Vec::new(), 0, 0);
    for seed in seeds(150) {
        let (style, game) = random_game(seed);
        for witness in Witness::ALL {
            let habits = Judgement::of(&witness.sees(&game.track)).habits;
            let (wrong, frames) = (wrong(&habits, &style, witness), game.track.frames.len());
            if !wrong.is_empty() {
                faults.push(format!(
                    "seed {seed} {witness:?} {frames}: {wrong:?}\n  {style:?}\n  {:?}",
                    habits.phrases()
                ));
            }
            if frames > 800 {
                long_games += 1;
                measured += usize::from(habits.gravity.and(habits.jump_speed).and(habits.move_speed).is_some());
            }
        }
    }
    println!("{measured} of {long_games} long games gave gravity, the jump and the walk");
    assert_none(&faults);
    assert!(measured * 10 >= long_games * 9);
}
