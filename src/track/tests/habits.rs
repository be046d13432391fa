//! What is said of a game with an even clock and its own velocities is right, or is not said. Of others it is mostly near.

use super::{assert_none, random_game, seeds};
use crate::scene::AxisOrder;
use crate::track::Habits;
use crate::track::toy::{Gravity, Hop, Passes, Position, Style, Walk, Witness};

/// Those of the habits that the style contradicts.
fn wrong(habits: &Habits, style: &Style, witness: Witness) -> Vec<String> {
    let mut wrong = Vec::new();
    let mut check = |name: &str, found: Option<f64>, right: Option<f64>, within: f64| {
        if found.is_some_and(|found| right.is_none_or(|right| (found - right).abs() > within + 0.011)) {
            wrong.push(format!("{name} {found:?} for {right:?}"));
        }
    };
    // A number that is given as "about" may be this share out.
    let rough = if habits.is_rough { 0.25 } else { 0.0 };
    check("gravity", habits.gravity, Some(style.gravity), rough * style.gravity);
    // Framestep's jump speed is the one that makes the same moves in the order that was found.
    let first_gravity = match style.timing {
        Gravity::Before | Gravity::InAirOnly => 1.0,
        Gravity::Split => 0.5,
        Gravity::After | Gravity::Ramped => 0.0,
    };
    let found_first = if habits.moves_before_gravity { 0.0 } else { 1.0 };
    let jump_speed = style.jump_speed + (found_first - first_gravity) * style.gravity;
    let loose = if style.timing == Gravity::Ramped { 0.5 } else { rough };
    let is_cut = !witness.has_velocity() && style.has_whole_box();
    let unsure =
        if matches!(style.timing, Gravity::Split | Gravity::After) { style.gravity } else { 0.0 } + f64::from(is_cut);
    check("jump", habits.jump_speed, Some(jump_speed), loose * jump_speed + unsure);
    let is_even =
        matches!(style.walk, Walk::Instant | Walk::Ramp { .. }) && !style.measures_dt && !habits.is_walk_rough;
    check("walk", habits.move_speed, Some(style.move_speed), if is_even { 0.0 } else { 0.25 * style.move_speed });
    check("top", habits.max_fall_speed, style.top_speed, rough * style.top_speed.unwrap_or(0.0));
    check("uncapped", habits.uncapped_fall.filter(|speed| Some(*speed) > style.top_speed.or(Some(1e9))), None, 0.0);
    let cut = match style.hop {
        Hop::Full => None,
        Hop::Cut(share) => Some(share),
        Hop::Heavier => habits.jump_cut,
    };
    check("cut", habits.jump_cut, cut, if habits.is_rough || style.timing != Gravity::Before { 0.15 } else { 0.02 });
    let (acceleration, friction) = match style.walk {
        Walk::Instant => (None, None),
        Walk::Ramp { acceleration, friction } => (Some(acceleration), Some(friction)),
        Walk::Drag(_) => (habits.acceleration, habits.friction),
    };
    check(
        "acceleration",
        habits.acceleration,
        acceleration,
        if is_even { 0.0 } else { 0.25 * acceleration.unwrap_or(0.0) },
    );
    check("friction", habits.friction, friction, if is_even { 0.0 } else { 0.25 * friction.unwrap_or(0.0) });

    let order = match style.passes {
        Passes::XThenY | Passes::PixelByPixel => Some(AxisOrder::XFirst),
        Passes::YThenX => Some(AxisOrder::YFirst),
        Passes::Together | Passes::FromOldPosition => habits.axis_order,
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
    let (mut faults, mut rough_faults, mut long_games, mut measured) = (Vec::new(), 0, 0, 0);
    for seed in seeds(150) {
        let (style, game) = random_game(seed);
        for witness in Witness::ALL {
            let habits = witness.sees(&game.track).habits();
            let (wrong, frames) = (wrong(&habits, &style, witness), game.track.frames.len());
            let is_plain = witness.has_velocity()
                && !(style.measures_dt || style.has_events || style.timing == Gravity::Ramped)
                && !matches!(style.walk, Walk::Drag(_));
            rough_faults += usize::from(!is_plain && !wrong.is_empty());
            if is_plain && !wrong.is_empty() {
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
    let all = seeds(150).len() * Witness::ALL.len();
    println!("{rough_faults} of {all} had a number more than a quarter out, or a habit that the game has not");
    assert!(rough_faults * 100 <= 15 * all);
    assert!(measured * 10 >= long_games * 9);
}
