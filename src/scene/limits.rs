//! How large a scene and a run may be. docs/formats.md lists these for users.

use std::fmt;

use super::Place;
use crate::base::Problem;
use crate::base::text::{plain_number, thousands};

pub const FILE_BYTES: u64 = 64 << 20;
pub const FRAMES: u32 = 200_000;
pub const SPRITES: usize = 10_000;
pub const PLATFORMS: usize = 250_000;
/// The most tiles and rectangles in a level or its legend, solid or not, and the most codes or layers.
pub const TILES: usize = 4 * PLATFORMS;
pub const CODES: usize = 5_000;
/// Steering can record half as many: three keys, each pressed on every other frame.
pub const KEYS: usize = 3 * FRAMES as usize;
pub const LAGS: usize = FRAMES as usize;
/// Words, numbers, signs and line ends in a TOML file, which bound the time to read it. It is enough for every field of
/// the most platforms, and the longest steering.
pub const TOKENS: usize = 20_000_000;
/// Bytes that parsing a file may take, by an estimate made beforehand.
pub const PARSING_MEMORY: u64 = 800 << 20;
pub const LESSON_BYTES: usize = 2 << 20;
/// Entries in a lesson's own scene, which is copied for every step and variant: key presses, slow frames and `hits`,
/// and again a legend's tiles.
pub const LESSON_SCENE_ENTRIES: usize = 2000;
/// Bytes of names and other words in a lesson's own scene.
pub const LESSON_SCENE_TEXT: usize = 100_000;
/// Sprites, platforms, keys and the like in the scenes of all a lesson's steps and variants.
pub const LESSON_ENTRIES: usize = 250_000;
/// Box tests and their like to work out all of a lesson, which is done as it opens.
pub const LESSON_WORK: u64 = 5_000_000;
/// Bytes in an edited listing: several times the longest that Framestep writes.
pub const CODE_BYTES: usize = 100_000;
pub const EDITED_LISTINGS: usize = 100;
pub const MASK_CELLS: usize = 256 * 256;
/// Frames times sprites. This bounds a lane's history to about 60 MB.
pub const SPRITE_FRAMES: u64 = 1_000_000;
/// The furthest from the origin, in pixels. Further out, f64 is too coarse for the tolerance.
pub const COORDINATE: f64 = 2e7;
/// The smallest size, in pixels: a thousand times the tolerance.
pub const SMALLEST: f64 = 1e-4;
pub const SUB_STEPS: u32 = 100_000;
/// Box tests and their like in one lane: about a second's worth.
pub const WORK: u64 = 100_000_000;

/// The remedy for a file that is too large.
pub(super) const SPLIT_IT: &str = "Split it, or check that it is the file you meant.";

/// The values that a number may take.
#[derive(Clone, Copy, Debug)]
pub struct Range {
    min: f64,
    max: f64,
    whole: bool,
}

impl Range {
    pub const fn one_to(most: usize) -> Range {
        Range { min: 1.0, max: most as f64, whole: true }
    }

    pub const SIGNED: Range = Range { min: -COORDINATE, max: COORDINATE, whole: false };
    pub const DISTANCE: Range = Range { min: 0.0, max: COORDINATE, whole: false };
    pub const SIZE: Range = Range { min: SMALLEST, max: 2.0 * COORDINATE, whole: false };
    pub const DT: Range = Range { min: SMALLEST, max: 10_000.0, whole: false };
    pub const RUN_LENGTH: Range = Range { min: 0.0, max: FRAMES as f64, whole: true };
    /// A key or a slow frame may lie past the end of the run, where it does nothing.
    pub const COUNT: Range = Range { min: 1.0, max: 1e9, whole: true };
    pub const FRAME: Range = Range { min: 0.0, ..Range::COUNT };
    pub const SHARE: Range = Range { min: 0.0, max: 1.0, whole: false };
    /// Frames of grace, or jumps in the air. A count of them fits in 16 bits.
    pub const ALLOWANCE: Range = Range { min: 0.0, max: 10_000.0, whole: true };

    pub fn check(self, key: &str, value: f64) -> Result<f64, Problem> {
        let shown = if value.abs() >= 1e15 || (value != 0.0 && value.abs() < 1e-9) {
            format!("{value:e}")
        } else {
            value.to_string()
        };
        let fault = if !value.is_finite() {
            return Err(Problem::new(format!("`{key}` is not a finite number"), self.remedy()));
        } else if self.min > 0.0 && value <= 0.0 {
            "but it must be more than zero"
        } else if self.min == 0.0 && value < 0.0 {
            "but it cannot be negative"
        } else if value < self.min || value > self.max {
            "which is past the limit"
        } else if self.whole && value.fract() != 0.0 {
            "which is not a whole number"
        } else {
            return Ok(value);
        };
        Err(Problem::new(format!("`{key}` is {shown}, {fault}"), self.remedy()))
    }

    pub fn is_whole(self) -> bool {
        self.whole
    }

    pub fn most(self) -> f64 {
        self.max
    }

    pub fn remedy(self) -> String {
        let kind = if self.whole { "a whole number" } else { "a number" };
        format!("Use {kind} from {} to {}.", bound(self.min), bound(self.max))
    }
}

fn bound(value: f64) -> String {
    if value.fract() != 0.0 {
        return plain_number(value, 9);
    }
    format!("{}{}", if value < 0.0 { "-" } else { "" }, thousands(value.abs() as u64))
}

pub fn check_place(place: &Place) -> Result<(), Problem> {
    let bounds = place.bounds();
    if bounds.min.abs().max(bounds.max.abs()).max_element() <= COORDINATE {
        return Ok(());
    }
    Err(Problem::new(
        format!("this position, `width` and `height` reach past the limit of {} px from the origin", bound(COORDINATE)),
        "Move it nearer the origin, or make it smaller.",
    ))
}

/// Refuses an amount past its limit. `too_many` begins the sentence: "the level has more cells".
pub fn check_amount(amount: usize, most: usize, too_many: fmt::Arguments<'_>, remedy: &str) -> Result<(), Problem> {
    if amount <= most {
        return Ok(());
    }
    Err(Problem::new(format!("{too_many} than the limit of {}", thousands(most as u64)), remedy))
}

pub fn check_count(table: &str, count: usize, most: usize) -> Result<(), Problem> {
    check_amount(count, most, format_args!("there are more [[{table}]] tables"), "Split the scene, or use fewer.")
}

pub fn check_code(text: &str) -> Result<(), Problem> {
    check_amount(text.len(), CODE_BYTES, format_args!("the code has more letters"), "Delete what it does not use.")
}

pub fn check_tokens(count: usize) -> Result<(), Problem> {
    check_amount(count, TOKENS, format_args!("the file has more words, signs and lines"), SPLIT_IT)
}

pub fn check_memory(estimate: u64) -> Result<(), Problem> {
    if estimate <= PARSING_MEMORY {
        return Ok(());
    }
    Err(Problem::new(
        format!("reading the file would take more memory than the limit of {} MB", PARSING_MEMORY >> 20),
        SPLIT_IT,
    ))
}

pub fn check_run_size(frames: u32, sprites: usize) -> Result<(), Problem> {
    if u64::from(frames) * sprites as u64 <= SPRITE_FRAMES {
        return Ok(());
    }
    Err(Problem::new(
        format!(
            "`frames` × sprites is {} × {}, which is past the limit of {}",
            thousands(frames.into()),
            thousands(sprites as u64),
            thousands(SPRITE_FRAMES)
        ),
        format!("Use at most {} frames, or fewer sprites.", thousands(SPRITE_FRAMES / sprites as u64)),
    ))
}
