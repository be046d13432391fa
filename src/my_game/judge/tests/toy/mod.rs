//! Small games for the tests, in the ways that people write them. They share no code with Framestep's physics.

mod game;
mod level;
mod moving;
mod style;

use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};

use crate::base::geometry::{Aabb, DVec2};
use crate::my_game::track::{GameKeys, Track, TrackFrame};
pub use game::{ToyGame, line};
pub use level::{ToyLevel, random_keys};
pub use style::{Bug, Gravity, Hop, Passes, Position, Style, Walk};

pub struct Dice(TestRng);

impl Dice {
    pub fn new(seed: u32) -> Dice {
        Dice(TestRng::from_seed(RngAlgorithm::ChaCha, &seed.to_le_bytes().repeat(8)))
    }

    /// A whole number, with both ends included.
    pub fn roll(&mut self, least: i32, most: i32) -> f64 {
        self.0.random_range(least..=most).into()
    }

    pub fn one_in(&mut self, ways: i32) -> bool {
        self.roll(1, ways) == 1.0
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.0.random_range(0..choices.len())]
    }
}

/// How much of a game reaches Framestep.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Witness {
    /// Lines, keys and velocities.
    Recorder,
    /// The same, from a game whose velocities are local variables.
    RecorderWithoutVelocity,
    /// Keys and velocities.
    ProcessingTab,
    /// Velocities, and two decimals.
    Printout,
    PositionsOnly,
}

impl Witness {
    pub const ALL: [Witness; 5] = [
        Witness::Recorder,
        Witness::RecorderWithoutVelocity,
        Witness::ProcessingTab,
        Witness::Printout,
        Witness::PositionsOnly,
    ];

    pub fn has_lines(self) -> bool {
        matches!(self, Witness::Recorder | Witness::RecorderWithoutVelocity)
    }

    pub fn has_velocity(self) -> bool {
        !matches!(self, Witness::RecorderWithoutVelocity | Witness::PositionsOnly)
    }

    pub fn sees(self, whole: &Track) -> Track {
        let mut track = whole.clone();
        let is_printed = matches!(self, Witness::Printout | Witness::PositionsOnly);
        let printed = |value: f64| (value * 100.0).round() / 100.0;
        for frame in &mut track.frames {
            if !self.has_lines() {
                frame.moves.clear();
            }
            if !self.has_velocity() {
                frame.velocity = [None; 2];
            }
            if is_printed {
                frame.bounds = Aabb::from_corner(frame.bounds.min.map(printed), frame.bounds.size());
                frame.velocity = frame.velocity.map(|speed| speed.map(printed));
                (frame.keys, frame.is_fresh_start) = (None, false);
                track.rounding = 0.005;
            }
        }
        track
    }
}

/// From stretches such as `(30, "right jump")`.
pub fn held(stretches: &[(usize, &str)]) -> Vec<GameKeys> {
    let keys = |names: &str| GameKeys {
        left: names.contains("left"),
        right: names.contains("right"),
        jump: names.contains("jump"),
    };
    stretches.iter().flat_map(|(frames, names)| vec![keys(names); *frames]).collect()
}

pub fn rect(left: f64, top: f64, width: f64, height: f64) -> Aabb {
    Aabb::from_corner(DVec2::new(left, top), DVec2::new(width, height))
}

/// The frames around one, for the message of a failed test.
pub fn frames_around(track: &Track, number: u32) -> String {
    let near = track.frames.iter().filter(|frame| (number.saturating_sub(4)..number + 9).contains(&frame.number));
    let row = |frame: &TrackFrame| {
        let keys = frame.keys.unwrap_or_default();
        let keys: String = [(keys.left, '<'), (keys.right, '>'), (keys.jump, '^')]
            .iter()
            .filter(|key| key.0)
            .map(|key| key.1)
            .collect();
        let velocity = frame.velocity.map(|speed| speed.unwrap_or(f64::NAN));
        format!(
            "  {} {:.2} to {:.2}, velocity {velocity:.2?} {keys}\n",
            frame.number, frame.bounds.min, frame.bounds.max
        )
    };
    near.map(row).collect()
}
