//! The `gravity` and `jump_speed` that give a wanted height and airtime in a real game loop.
//!
//! Formulas only say where to start looking. Every judgement is a run of the stepper.

use std::cmp::Ordering;

use super::measure::{JumpArc, LevelGround, NoArc};
use crate::base::Problem;
use crate::base::geometry::TOLERANCE;
use crate::base::text::{count, number, thousands};
use crate::physics::{Budget, drops_fractions};
use crate::scene::{Lane, Mistake, Scene, Setting, Settings};

/// A jump may rise this many pixels above the wish. It is never below: a hair under three tiles does not climb three.
const LEEWAY: f64 = 0.5;
/// The height and the landing must hold if the path is off by this many pixels, which is more than a game's 32-bit floats drift.
const NOISE: f64 = 0.002;
/// Significant digits in either number.
const MOST_DIGITS: i32 = 7;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wish {
    /// In pixels.
    pub height: f64,
    /// In frames.
    pub airtime: u32,
}

impl Wish {
    pub const LEAST_HEIGHT: f64 = 1.0;
    pub const MOST_HEIGHT: f64 = 100_000.0;
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct JumpNumbers {
    pub gravity: f64,
    pub jump_speed: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Solution {
    pub numbers: JumpNumbers,
    /// The jump that the numbers give.
    pub arc: JumpArc,
    /// The textbook's numbers, `8 × height / time²` and `4 × height / time`, not rounded.
    pub textbook: JumpNumbers,
    /// The jump that the textbook's numbers really give.
    pub textbook_arc: Result<JumpArc, NoArc>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NoSolution {
    HeightOutOfRange,
    TooBrief,
    TooLong,
    DoesNotFall,
    /// `fewest_frames` is `None` if it cannot fall at all.
    TopSpeed {
        max_fall_speed: f64,
        fewest_frames: Option<u32>,
    },
    /// No numbers fit, as when positions are whole pixels and every jump passes over the height or the frame.
    NotFound,
}

impl NoSolution {
    pub fn problem(self) -> Problem {
        match self {
            NoSolution::HeightOutOfRange => Problem::new(
                "no jump can be designed with that height",
                format!("Use {} to {} px.", number(Wish::LEAST_HEIGHT), thousands(Wish::MOST_HEIGHT as u64)),
            ),
            NoSolution::TooBrief => {
                Problem::new("a jump needs a frame to go up and another to come down", "Allow at least 2 frames.")
            }
            NoSolution::TooLong => Problem::new(
                "no jump can be designed to last that long",
                format!("Use at most {} frames.", thousands(JumpArc::MOST_FRAMES.into())),
            ),
            NoSolution::DoesNotFall => Problem::new("gravity does not act on the player", "Give it `falls = true`."),
            NoSolution::TopSpeed { max_fall_speed, fewest_frames: Some(frames) } => Problem::new(
                format!(
                    "with a top falling speed of {}, a jump that high takes at least {}",
                    number(max_fall_speed),
                    count(frames as usize, "frame")
                ),
                "Allow more time, jump lower, or raise `max_fall_speed`.",
            ),
            NoSolution::TopSpeed { fewest_frames: None, .. } => {
                Problem::new("with a top falling speed of 0, a jump never comes down", "Raise `max_fall_speed`.")
            }
            NoSolution::NotFound => Problem::new(
                "no `gravity` and `jump_speed` were found that rise that far and land on that frame",
                "Change the height or the airtime a little.",
            ),
        }
    }
}

/// Finds the numbers with the fewest digits that rise to the height or at most half a pixel more, and
/// land on that very frame. All other settings are the lane's, or else the scene's.
pub fn solve(scene: &Scene, lane: Lane, wish: Wish) -> Result<Solution, NoSolution> {
    let ground = LevelGround::new(scene, lane);
    let settings = ground.world.scene().settings;
    refuse_the_impossible(&ground, wish)?;
    let least = if drops_fractions(&lane) { (wish.height - TOLERANCE).ceil() } else { wish.height };
    let mut solver =
        Solver { ground, lane, settings, wish: Wish { height: least, ..wish }, budget: Budget::new(LevelGround::WORK) };
    // Near what the top falling speed allows, only the lowest jump lands in time.
    let heights = [least + LEEWAY / 2.0, least];
    let numbers = heights.into_iter().find_map(|height| solver.shortest_numbers(height)).ok_or(NoSolution::NotFound)?;

    let time = f64::from(wish.airtime) * settings.dt;
    let textbook = JumpNumbers { gravity: 8.0 * wish.height / (time * time), jump_speed: 4.0 * wish.height / time };
    let arc = solver.arc(numbers).map_err(|_| NoSolution::NotFound)?;
    Ok(Solution { numbers, arc, textbook, textbook_arc: solver.arc(textbook) })
}

fn refuse_the_impossible(ground: &LevelGround, wish: Wish) -> Result<(), NoSolution> {
    let scene = ground.world.scene();
    if !(Wish::LEAST_HEIGHT..=Wish::MOST_HEIGHT).contains(&wish.height) {
        return Err(NoSolution::HeightOutOfRange);
    }
    if wish.airtime < 2 {
        return Err(NoSolution::TooBrief);
    }
    if wish.airtime > JumpArc::MOST_FRAMES {
        return Err(NoSolution::TooLong);
    }
    if !scene.sprites[0].falls {
        return Err(NoSolution::DoesNotFall);
    }
    if let Some(max_fall_speed) = scene.settings.max_fall_speed {
        // At best it rises in one frame, and falls at the top speed from the next.
        let fewest = 2.0 + (wish.height / (max_fall_speed * scene.settings.dt)).floor();
        if fewest > f64::from(wish.airtime) {
            return Err(NoSolution::TopSpeed {
                max_fall_speed,
                fewest_frames: fewest.is_finite().then_some(fewest as u32),
            });
        }
    }
    Ok(())
}

struct Solver {
    ground: LevelGround,
    lane: Lane,
    settings: Settings,
    wish: Wish,
    budget: Budget,
}

impl Solver {
    fn take(&mut self, numbers: JumpNumbers) -> Result<(), NoArc> {
        self.ground.set(Setting::Gravity, numbers.gravity)?;
        self.ground.set(Setting::JumpSpeed, numbers.jump_speed)
    }

    fn arc(&mut self, numbers: JumpNumbers) -> Result<JumpArc, NoArc> {
        self.take(numbers)?;
        self.ground.jump(JumpArc::MOST_FRAMES, &Budget::new(LevelGround::WORK))
    }

    /// The height, and how the airtime compares with the wish.
    fn try_out(&mut self, gravity: f64, jump_speed: f64) -> (f64, Ordering) {
        let taken = self.take(JumpNumbers { gravity, jump_speed });
        match taken.and_then(|()| self.ground.airtime(self.wish.airtime, &self.budget)) {
            Ok(airtime) => (self.ground.height(), airtime.cmp(&self.wish.airtime)),
            Err(NoArc::NeverRises) => (0.0, Ordering::Less),
            Err(NoArc::NeverLands) => (self.ground.height(), Ordering::Greater),
            Err(NoArc::TooLarge) => (f64::INFINITY, Ordering::Greater),
        }
    }

    /// Whether the speed is too little, right or too much. Height and airtime both grow with it.
    fn judge(&mut self, gravity: f64, jump_speed: f64) -> Ordering {
        let (height, airtime) = self.try_out(gravity, jump_speed);
        if height > self.wish.height + LEEWAY + TOLERANCE || airtime.is_gt() {
            Ordering::Greater
        } else if height < self.wish.height - TOLERANCE {
            Ordering::Less
        } else {
            airtime
        }
    }

    /// A loop that adds gravity first loses half a frame's worth of it on the way up, and one that moves first gains it.
    fn guess_speed(&self, gravity: f64, height: f64) -> f64 {
        let half_frame = if self.lane.has(Mistake::MoveBeforeGravity) { -0.5 } else { 0.5 };
        let slowest = height / (f64::from(self.wish.airtime) * self.settings.dt);
        ((2.0 * gravity * height).sqrt() + half_frame * gravity * self.settings.dt).max(slowest)
    }

    /// A gravity under which a jump of this height lands on the wished frame, or as near as any does.
    fn rough_gravity(&mut self, height: f64) -> f64 {
        const MOST_TRIES: usize = 24;
        let time = (f64::from(self.wish.airtime) - 0.5) * self.settings.dt;
        let mut gravity = 8.0 * height / (time * time);
        let (mut too_weak, mut too_strong) = (None, None);
        for _ in 0..MOST_TRIES {
            let guess = self.guess_speed(gravity, height);
            let speeds = Decimals::around(guess, 5);
            let speed = speeds.first(guess, |speed| self.try_out(gravity, speed).0 >= height);
            match self.try_out(gravity, speeds.at(speed)).1 {
                Ordering::Equal => break,
                Ordering::Greater => too_weak = Some(gravity),
                Ordering::Less => too_strong = Some(gravity),
            }
            gravity = match (too_weak, too_strong) {
                (Some(weak), Some(strong)) => (weak + strong) / 2.0,
                (Some(weak), None) => weak * 2.0,
                (None, _) => gravity / 2.0,
            };
        }
        gravity
    }

    fn shortest_numbers(&mut self, height: f64) -> Option<JumpNumbers> {
        let rough = self.rough_gravity(height);
        // The gravities that work lie together, unless whole pixels leave holes among them.
        let spread = if drops_fractions(&self.lane) { 6 } else { 1 };
        // Each gravity worth trying, with its digits.
        let mut hopeful = Vec::new();
        for digits in 2..=2 * MOST_DIGITS {
            let newest = digits - 1;
            if newest <= MOST_DIGITS {
                let gravities = Decimals::around(rough, newest);
                let below = gravities.index(rough);
                for gravity in ((below + 1 - spread).max(1)..=below + spread).map(|index| gravities.at(index)) {
                    if hopeful.iter().all(|(known, _)| *known != gravity) && !self.is_hopeless(gravity, rough) {
                        hopeful.push((gravity, newest));
                    }
                }
            }
            let mut found = Vec::new();
            for &(gravity, gravity_digits) in hopeful.iter().filter(|(_, used)| digits - used <= MOST_DIGITS) {
                self.find_speeds(gravity, digits - gravity_digits, &mut found);
            }
            if let Some((_, numbers)) = found.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)) {
                return Some(numbers);
            }
        }
        None
    }

    /// Whether a jump that is too low already lands too late, or one that is too high lands too soon.
    fn is_hopeless(&mut self, gravity: f64, rough: f64) -> bool {
        let error = if gravity < rough { -0.2 * LEEWAY } else { 1.2 * LEEWAY };
        // The guess falls short by up to this much, since the peak lies between two frames.
        let shortfall = if error > 0.0 { gravity * self.settings.dt * self.settings.dt / 8.0 } else { 0.0 };
        let speed = self.guess_speed(gravity, self.wish.height + error + shortfall);
        let (height, airtime) = self.try_out(gravity, speed);
        (height < self.wish.height - TOLERANCE && airtime.is_gt())
            || (height > self.wish.height + LEEWAY && airtime.is_lt())
    }

    /// Adds the speeds of this many digits that work with this gravity, each with how far it rises above the wish.
    fn find_speeds(&mut self, gravity: f64, digits: i32, found: &mut Vec<(f64, JumpNumbers)>) {
        const MOST_SPEEDS: i64 = 10;
        let guess = self.guess_speed(gravity, self.wish.height);
        let speeds = Decimals::around(guess, digits);
        let first = speeds.first(guess, |speed| self.judge(gravity, speed).is_ge());
        let nudge = NOISE / (f64::from(self.wish.airtime) * self.settings.dt);
        for jump_speed in (first..first + MOST_SPEEDS).map(|index| speeds.at(index)) {
            if self.judge(gravity, jump_speed + nudge).is_gt() {
                break;
            }
            if self.judge(gravity, jump_speed - nudge).is_eq() {
                let error = self.try_out(gravity, jump_speed).0 - self.wish.height;
                found.push((error, JumpNumbers { gravity, jump_speed }));
            }
        }
    }
}

/// The multiples of a power of ten.
#[derive(Clone, Copy)]
struct Decimals {
    exponent: i32,
}

impl Decimals {
    /// The multiples that have this many significant digits near `value`.
    fn around(value: f64, digits: i32) -> Decimals {
        let magnitude = (-15..15).rfind(|exponent| Decimals { exponent: *exponent }.at(1) <= value).unwrap_or(-15);
        Decimals { exponent: (magnitude + 1 - digits).max(-15) }
    }

    /// Dividing gives the very number that its digits would be read as.
    fn at(self, index: i64) -> f64 {
        let power = 10_i64.pow(self.exponent.unsigned_abs()) as f64;
        if self.exponent < 0 { index as f64 / power } else { index as f64 * power }
    }

    fn index(self, value: f64) -> i64 {
        (value / self.at(1)) as i64
    }

    /// The index of the least positive one that is enough, looking outwards from a guess.
    fn first(self, guess: f64, mut is_enough: impl FnMut(f64) -> bool) -> i64 {
        let mut is_enough = |index: i64| index > 0 && is_enough(self.at(index));
        let (mut low, mut high, mut stride) = (self.index(guess), self.index(guess), 1);
        if is_enough(high) {
            low -= 1;
            while is_enough(low) {
                (high, low, stride) = (low, low - stride, stride * 2);
            }
        } else {
            high += 1;
            // This ends, since a speed past the limit counts as too much.
            while !is_enough(high) && stride < 1 << 60 {
                (low, high, stride) = (high, high + stride, stride * 2);
            }
        }
        while high - low > 1 {
            let middle = low.midpoint(high);
            *(if is_enough(middle) { &mut high } else { &mut low }) = middle;
        }
        high
    }
}
