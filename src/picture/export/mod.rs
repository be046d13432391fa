//! The lanes as SVG, from the same display list as the window's. PNG and GIF are drawn from the SVG.

mod animation;
mod lanes;
#[cfg(not(target_family = "wasm"))]
mod raster;
mod svg;
mod text;

pub use animation::Animation;
pub(super) use lanes::draw_lanes;
pub use svg::Drawing;
pub use text::font_faces;

use crate::base::geometry::{DVec2, dvec2};
use crate::base::text::{named_enum, one_line};
use crate::picture::Scheme;
use crate::picture::{Board, Camera};

/// The size of a slide, in screen points.
const SLIDE: DVec2 = dvec2(960.0, 540.0);
/// The most pictures in a GIF. A longer run is filmed every so many frames.
const MOST_FILMED: u32 = 150;

named_enum! {
    /// A kind of file to take away, by its extension.
    pub enum Handout {
        Svg = "svg",
        Png = "png",
        Gif = "gif",
        Worksheet = "html",
    }
}

pub enum Product {
    Text(String),
    /// Drawings that are still to be turned into pixels.
    Film(Film),
}

/// One drawing, for a PNG, or several for a looping GIF.
#[derive(Clone, Debug, PartialEq)]
pub struct Film {
    /// Drawings of one size and scheme, each with the hundredths of a second that it is shown for.
    pub frames: Vec<(Drawing, u16)>,
    pub is_gif: bool,
}

impl Film {
    /// Pixels for each screen point.
    pub fn scale(&self) -> f64 {
        if self.is_gif { 1.0 } else { 2.0 }
    }

    /// A GIF of this size and scheme, with no frames yet.
    pub fn empty_animation(&self) -> Result<Animation, gif::EncodingError> {
        let first = &self.frames[0].0;
        Animation::new([first.size.x as u16, first.size.y as u16], first.scheme)
    }
}

/// The board as one picture, in the shape of a slide.
pub fn slide(board: &Board<'_>, scheme: Scheme) -> Drawing {
    let frame = board.first_number.unwrap_or(0) + board.frame;
    let caption = format!("Frame {frame}  ·  {}", one_line(&board.world.scene().title, 80));
    draw_lanes(&board.clone().for_print().panes(), &caption, SLIDE, scheme)
}

/// The whole run as a looping GIF. If the camera follows, it follows the sprite in lane `focus`.
pub fn film(board: &Board<'_>, mut camera: Camera, focus: usize, frames_per_second: u32, scheme: Scheme) -> Film {
    /// Browsers slow down a GIF of more pictures a second than this.
    const FASTEST: u32 = 50;
    /// How long the last picture is held, in hundredths of a second.
    const LAST_FRAME_HOLD: f64 = 150.0;
    let last = board.runs.last_frame(board.world);
    let stride = last.div_ceil(MOST_FILMED).max(frames_per_second.div_ceil(FASTEST));
    // A GIF counts in whole hundredths. Rounding the clock, not each delay, keeps the errors from adding up.
    let clock = |frame: u32| (100.0 * f64::from(frame) / f64::from(frames_per_second)).round();
    // The last picture but one lasts at least a whole stride too.
    let mut filmed: Vec<u32> = (0..=last.saturating_sub(stride)).step_by(stride as usize).chain([last]).collect();
    filmed.dedup();
    let mut frames = Vec::new();
    for (index, &frame) in filmed.iter().enumerate() {
        camera.keep_in_view(board.runs.histories()[focus].state(frame, board.sprite).body.center);
        let board = Board { frame, lines_run: None, area: camera.area(), ..board.clone() };
        let until = filmed.get(index + 1).map_or(clock(last + 1) + LAST_FRAME_HOLD, |next| clock(*next));
        frames.push((slide(&board, scheme), (until - clock(frame)) as u16));
    }
    Film { frames, is_gif: true }
}
