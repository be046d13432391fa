//! What a game does, measured from its frames. These are described, never blamed, and left out unless the
//! frames prove them.

mod falling;
mod jumping;
mod order;
mod walking;

use super::inspection::Inspection;
use crate::base::geometry::{Axis, tidy};
use crate::base::text::{Named, number};
use crate::scene::{AxisOrder, Lane, Method, Mistake, Setting};

/// Speeds are in pixels per frame. `None` is for what the frames do not show.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Habits {
    pub gravity: Option<f64>,
    /// The jump's speed as Framestep has it: before the first frame's gravity.
    pub jump_speed: Option<f64>,
    pub move_speed: Option<f64>,
    pub max_fall_speed: Option<f64>,
    /// The move uses the velocity from before that frame's gravity.
    pub moves_before_gravity: bool,
    /// Only the game's own lines prove the order.
    pub axis_order: Option<AxisOrder>,
    /// The player starts to fall on the frame that it leaves a ledge, as it does in Framestep's loop with x first.
    pub falls_at_once: bool,
    pub acceleration: Option<f64>,
    pub friction: Option<f64>,
    /// The share of its speed that a rise keeps when the key goes up.
    pub jump_cut: Option<f64>,
    /// The latest that a jump came after a ledge.
    pub coyote_frames: u32,
    /// The most jumps in mid-air that two flights each had. The game may allow more.
    pub air_jumps: u32,
    pub whole_pixels: Option<WholePixels>,
    /// Gravity and the jump were fitted to uneven or rounded numbers.
    pub is_rough: bool,
    /// The walk was fitted to uneven or rounded numbers.
    pub is_walk_rough: bool,
    /// The usual gain in falling speed, proven or not. Symptoms allow for it, and it is never described.
    pub(super) likely_gravity: Option<f64>,
    /// The frames show that nothing pulls the box down, so it has no floors and no ceilings.
    pub(super) is_weightless: bool,
    /// The most times in one flight that anything threw the player up, proven to be a jump or not.
    pub(super) air_launches: u32,
}

/// How a game comes by positions in whole pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WholePixels {
    /// The speeds are whole, or the game keeps the fractions elsewhere.
    WithoutLoss,
    /// Positions are cut, as by `rect.y += speed` in pygame-ce.
    PositionsCut,
    /// Positions are rounded, as by the same line in pygame 2.6.
    Rounded,
    /// Moves are cut towards zero, as by `move_ip`.
    MovesCut,
}

impl Habits {
    pub(super) fn measure(seen: &Inspection<'_>) -> Habits {
        let mut habits = Habits::default();
        let arcs = falling::arcs(seen);
        falling::measure_gravity(seen, &arcs, &mut habits);
        habits.is_weightless = falling::is_weightless(seen, &arcs, &habits);
        order::measure_moves(seen, &mut habits);
        jumping::measure(seen, &arcs, &mut habits);
        falling::measure_top_speed(seen, &mut habits);
        walking::measure(seen, &mut habits);
        habits.axis_order = order::axis_order(seen);
        habits.falls_at_once = order::falls_at_once(seen);
        habits
    }

    /// How many frames gravity takes to build up this speed.
    pub(super) fn frames_to_show(&self, speed: f64) -> usize {
        self.likely_gravity.map_or(0, |gravity| (speed / gravity).ceil().min(1000.0) as usize)
    }

    /// Those of gravity, jump_speed and move_speed that the frames do not show.
    pub fn unmeasured(&self) -> impl Iterator<Item = Setting> {
        self.settings().into_iter().take(3).filter(|(_, measure)| measure.is_none()).map(|(setting, _)| setting)
    }

    /// The unmeasured numbers as words, such as "jump_speed or move_speed". `None` if all three were measured.
    pub fn unmeasured_names(&self) -> Option<String> {
        let names: Vec<&str> = self.unmeasured().map(Setting::name).collect();
        (!names.is_empty()).then(|| names.join(" or "))
    }

    /// The habits in words, such as "gravity 1", "jump 14" and "moves in x, then y".
    pub fn phrases(&self) -> Vec<String> {
        let in_y = |value: f64| measure_words(value, self.is_rough);
        let in_x = |value: f64| measure_words(value, self.is_walk_rough);
        let after = if self.moves_before_gravity { " after the move" } else { "" };
        let phrases = [
            self.gravity.map(|gravity| format!("gravity {}{after}", in_y(gravity))),
            self.jump_speed.map(|speed| format!("jump {}", in_y(speed))),
            self.move_speed.map(|speed| format!("walks at {}", in_x(speed))),
            self.axis_order.map(|order| match order {
                AxisOrder::XFirst => "moves in x, then y".to_owned(),
                AxisOrder::YFirst => "moves in y, then x".to_owned(),
            }),
            self.max_fall_speed.map(|speed| format!("top speed {}", in_y(speed))),
            self.jump_cut.map(|_| "short hop".to_owned()),
            self.acceleration.map(|rate| format!("acceleration {}", in_x(rate))),
            self.friction.map(|rate| format!("friction {}", in_x(rate))),
            (self.air_jumps > 0).then(|| "jumps in mid-air".to_owned()),
            // Any game that remembers the ground from its last move allows one frame.
            (self.coyote_frames > 1).then(|| format!("jumps {} frames after a ledge", self.coyote_frames)),
            self.whole_pixels.map(|_| "whole pixels".to_owned()),
        ];
        phrases.into_iter().flatten().collect()
    }

    /// The settings with which Framestep's loop moves as nearly like the game as it can, or `None` for one that was not
    /// measured. The rest is in [`Habits::lane`].
    pub fn settings(&self) -> [(Setting, Option<f64>); 10] {
        let order = self.axis_order.or(self.falls_at_once.then_some(AxisOrder::XFirst));
        [
            (Setting::Gravity, self.gravity),
            (Setting::JumpSpeed, self.jump_speed),
            (Setting::MoveSpeed, self.move_speed),
            (Setting::MaxFallSpeed, self.max_fall_speed),
            (Setting::Acceleration, self.acceleration),
            (Setting::Friction, self.friction),
            (Setting::JumpCut, self.jump_cut),
            (Setting::AxisOrder, order.map(|order| f64::from(order == AxisOrder::XFirst))),
            (Setting::CoyoteFrames, Some(self.coyote_frames.into())),
            (Setting::AirJumps, Some(Setting::AirJumps.most().min(self.air_jumps.into()))),
        ]
    }

    /// A lane with the game's conventions that are switches, not settings.
    pub fn lane(&self, method: Method) -> Lane {
        let rounding = match self.whole_pixels {
            Some(WholePixels::PositionsCut) => Some(Mistake::IntRectTruncate),
            Some(WholePixels::Rounded) => Some(Mistake::IntRectRound),
            _ => None,
        };
        let switches = [self.moves_before_gravity.then_some(Mistake::MoveBeforeGravity), rounding];
        Lane::new(method).with(switches.into_iter().flatten().filter(|mistake| mistake.applies_to(method)))
    }
}

/// A number of four decimals is a mean or a fit, and not what the game's author typed.
fn measure_words(value: f64, is_rough: bool) -> String {
    if tidy(value * 1000.0).fract() != 0.0 {
        return format!("about {}", number(neat(value, 0.005 * value.abs())));
    }
    format!("{}{}", if is_rough { "about " } else { "" }, number(value))
}

/// How far a speed may be out: nothing much for the game's own velocity, and more for a move.
fn speed_noise(seen: &Inspection<'_>, axis: Axis) -> f64 {
    if seen.has_velocity(axis) { 0.0 } else { seen.resolution[axis as usize] }
}

/// The number with the fewest decimals within `error` of the value, since that is what a person types.
fn neat(value: f64, error: f64) -> f64 {
    let rounded = [1.0, 2.0, 10.0, 20.0, 100.0, 1000.0, 10_000.0].map(|scale| (value * scale).round() / scale);
    let is_near = |rounded: &f64| (rounded - value).abs() <= error + 1e-5 && *rounded != 0.0;
    rounded.into_iter().find(is_near).unwrap_or(rounded[6])
}

#[test]
fn a_mean_is_not_given_as_an_exact_number() {
    let habits =
        Habits { gravity: Some(0.5688), jump_speed: Some(12.25), max_fall_speed: Some(26.2771), ..Habits::default() };
    assert_eq!(habits.phrases(), ["gravity about 0.57", "jump 12.25", "top speed about 26.3"]);
}
