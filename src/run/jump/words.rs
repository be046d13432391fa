//! A jump's lengths and times, and the answer for a platform, as the window words them.

use super::{Gap, ReachAnswer};
use crate::base::text::{count, number, plain_number, the};
use crate::scene::{Item, Lane, Mistake, Scene, Settings};

/// Frames with a `dt` of 1.
pub const FRAMES_PER_SECOND: f64 = 60.0;

/// `150.3 px`. A length that would round to nothing keeps its digits.
pub fn pixels(length: f64) -> String {
    format!("{} px", if length < 0.1 { number(length) } else { plain_number(length, 1) })
}

/// `3 tiles`.
pub fn tiles(length: f64, tile: f64) -> String {
    let amount = plain_number(length / tile, 2);
    format!("{amount} {}", if amount == "1" { "tile" } else { "tiles" })
}

/// `0.17 s`.
pub fn seconds(frames: u32, dt: f64) -> String {
    format!("{} s", plain_number(f64::from(frames) * dt / FRAMES_PER_SECOND, 2))
}

/// The same two numbers jump to another height in the other order.
pub fn order_needed(lane: Lane) -> String {
    let when = if lane.has(Mistake::MoveBeforeGravity) { "after" } else { "before" };
    format!("These numbers need gravity added {when} the move.")
}

/// Many games store the jump as a negative number, which here would push the player into the floor.
pub fn sign_hint(settings: &Settings) -> Option<String> {
    let (wrong, right) = (number(settings.jump_speed), number(-settings.jump_speed));
    (settings.jump_speed < 0.0 && settings.gravity >= 0.0)
        .then(|| format!("A jump sets `change_y = -jump_speed`, so {wrong} pushes the player down. Use {right}."))
}

impl Gap {
    /// `230 px across and 50 px up`.
    pub fn words(&self) -> String {
        let by = self.ends[1] - self.ends[0];
        let parts = [(by.x.abs(), "across"), (by.y.abs(), if by.y < 0.0 { "up" } else { "down" })];
        let parts = parts.into_iter().filter(|(length, _)| *length > 0.0);
        parts.map(|(length, way)| format!("{} {way}", pixels(length))).collect::<Vec<_>>().join(" and ")
    }
}

impl ReachAnswer {
    /// The words begin with a sign, so that colour never carries the meaning alone.
    pub fn words(&self, scene: &Scene) -> String {
        match self {
            ReachAnswer::Standing => "it can walk there".to_owned(),
            ReachAnswer::Lands(landing) if !landing.jumps => "✓ walk off the edge".to_owned(),
            ReachAnswer::Lands(landing) => {
                let when = match landing.frames {
                    1 => "just 1 frame".to_owned(),
                    frames => format!("any of {}", count(frames as usize, "frame")),
                };
                let then = if landing.steers { ", then steer" } else { "" };
                format!("✓ jump on {when} ({}){then}", seconds(landing.frames, scene.settings.dt))
            }
            ReachAnswer::ByRoute(route) if route.jumps == 0 => "✓ walk there from the start".to_owned(),
            ReachAnswer::ByRoute(route) => format!("✓ {} from the start", count(route.jumps, "jump")),
            ReachAnswer::TooHigh(length) => format!("✗ {} too high", pixels(*length)),
            ReachAnswer::TooFar(length) if *length == 0.0 => "✗ just too far".to_owned(),
            ReachAnswer::TooFar(length) => format!("✗ {} too far", pixels(*length)),
            ReachAnswer::Blocked { by: Some(platform) } => {
                let name = scene.name(Item::Platform(*platform));
                format!("✗ {} is in the way", if name.starts_with("tile_r") { "a tile".to_owned() } else { the(name) })
            }
            ReachAnswer::Blocked { by: None } => "✗ no way there was found".to_owned(),
            ReachAnswer::Moving => "it moves, and no moment that was tried worked".to_owned(),
            ReachAnswer::NotSearched => "no way there was found".to_owned(),
        }
    }
}
