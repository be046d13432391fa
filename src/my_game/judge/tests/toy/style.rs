//! The choices that a game's author makes.

use super::Dice;
use crate::base::geometry::DVec2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Passes {
    XThenY,
    YThenX,
    /// One move, and each hit is put back on the side that it came from.
    Together,
    /// Each axis is tried from the old position, and shortened before the one move.
    FromOldPosition,
    PixelByPixel,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Position {
    /// A pygame-ce `Rect`.
    CutRect,
    /// A pygame 2.6 `Rect`.
    RoundedRect,
    /// Floats, copied to a `Rect` for the tests.
    FloatsBesideRect,
    Corner,
    /// In 32 bits, as in Processing.
    Center,
    Feet,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gravity {
    Before,
    After,
    /// Half before the move and half after.
    Split,
    /// It grows with the time in the air.
    Ramped,
    /// Only while a probe finds no floor.
    InAirOnly,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Walk {
    Instant,
    Ramp {
        acceleration: f64,
        friction: f64,
    },
    /// This share of the difference from the wanted speed is made up each frame.
    Drag(f64),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hop {
    Full,
    Cut(f64),
    /// Gravity doubles on the way up once the key is let go.
    Heavier,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bug {
    StopsWithoutSnapping,
    EveryHitIsALanding,
    CeilingKeepsSpeed,
    WallStopsFall,
    /// One move, and each hit leaves by its shallower axis.
    ShallowerAxis,
    FloorKeepsSpeed,
}

#[derive(Clone, Copy, Debug)]
pub struct Style {
    pub tile: f64,
    pub size: DVec2,
    pub passes: Passes,
    pub position: Position,
    pub timing: Gravity,
    pub gravity: f64,
    pub jump_speed: f64,
    pub move_speed: f64,
    pub top_speed: Option<f64>,
    pub walk: Walk,
    pub hop: Hop,
    pub measures_dt: bool,
    pub coyote_frames: u32,
    pub jump_buffer: u32,
    pub air_jumps: u32,
    /// A held key jumps again on landing.
    pub jumps_while_held: bool,
    /// It looks for the floor by moving down and back.
    pub probes: bool,
    pub wall_zeroes_speed: bool,
    /// Teleports, springs, pauses and death falls.
    pub has_events: bool,
    pub bug: Option<Bug>,
}

impl Style {
    /// A correct game. Its player and tiles are too thick for any fall to skip.
    pub fn random(dice: &mut Dice) -> Style {
        use {Gravity::*, Passes::*, Position::*};
        let tile = dice.pick(&[16.0, 32.0, 32.0, 48.0, 64.0]);
        let scale: f64 = tile / 32.0;
        let position = dice.pick(&[CutRect, CutRect, RoundedRect, FloatsBesideRect, Corner, Center, Feet]);
        // Fractions of a walking speed would really be lost in these.
        let is_whole = matches!(position, CutRect | RoundedRect);
        let gravity = dice.pick(&[0.4, 0.5, 0.6, 0.8, 1.0]) * scale;
        let jump_speed = (2.0 * gravity * tile * dice.roll(22, 40) / 10.0).sqrt().round();
        let move_speed =
            (dice.roll(2, 6) * scale).ceil() + if is_whole { 0.0 } else { dice.pick(&[0.0, 0.0, 0.5, -0.3]) };
        let ramp =
            Walk::Ramp { acceleration: dice.pick(&[0.1, 0.25, 0.4]) * scale, friction: dice.pick(&[0.2, 0.3]) * scale };
        let passes = dice.pick(&[XThenY, XThenY, XThenY, YThenX, YThenX, Together, FromOldPosition, PixelByPixel]);
        let passes = if passes == PixelByPixel && position != FloatsBesideRect { XThenY } else { passes };
        Style {
            tile,
            size: DVec2::new(dice.roll(4, 8), dice.roll(6, 14)) * tile / 8.0,
            passes,
            position,
            timing: dice.pick(&[Before, Before, Before, After, After, Split, Ramped, InAirOnly]),
            gravity,
            jump_speed,
            move_speed,
            top_speed: dice.one_in(2).then(|| (jump_speed * dice.roll(7, 14) / 10.0).round()),
            walk: if is_whole {
                Walk::Instant
            } else {
                dice.pick(&[Walk::Instant, Walk::Instant, ramp, Walk::Drag(0.12)])
            },
            hop: dice.pick(&[
                Hop::Full,
                Hop::Full,
                Hop::Full,
                Hop::Cut(0.5),
                Hop::Cut(0.25),
                Hop::Cut(0.0),
                Hop::Heavier,
            ]),
            measures_dt: !is_whole && dice.one_in(3),
            coyote_frames: dice.pick(&[0, 0, 0, 6]),
            jump_buffer: dice.pick(&[0, 0, 0, 5]),
            air_jumps: dice.pick(&[0, 0, 0, 1]),
            jumps_while_held: dice.one_in(3),
            probes: dice.one_in(2),
            wall_zeroes_speed: dice.one_in(2),
            has_events: dice.one_in(2),
            bug: None,
        }
    }

    /// The commonest kind of tutorial game.
    pub fn plain() -> Style {
        Style {
            tile: 32.0,
            size: DVec2::new(20.0, 30.0),
            passes: Passes::XThenY,
            position: Position::Corner,
            timing: Gravity::Before,
            gravity: 1.0,
            jump_speed: 14.0,
            move_speed: 5.0,
            top_speed: None,
            walk: Walk::Instant,
            hop: Hop::Full,
            measures_dt: false,
            coyote_frames: 0,
            jump_buffer: 0,
            air_jumps: 0,
            jumps_while_held: false,
            probes: false,
            wall_zeroes_speed: false,
            has_events: false,
            bug: None,
        }
    }

    pub fn has_whole_box(&self) -> bool {
        matches!(self.position, Position::CutRect | Position::RoundedRect | Position::FloatsBesideRect)
    }
}
