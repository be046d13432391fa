//! Things to take away: the lanes as a picture or a film, and worksheets.

mod markup;
pub mod picture;
pub mod worksheet;

use crate::board::{Board, Camera};
use crate::figure::Scheme;
use crate::geometry::{DVec2, dvec2};
use crate::text::{named_enum, one_line};
use picture::{Drawing, Film, draw_lanes};

/// Screen points: the shape of a slide.
const SLIDE: DVec2 = dvec2(960.0, 540.0);
/// A longer run is filmed every so many frames.
const MOST_FILMED: u32 = 150;

named_enum! {
    /// By its file's extension.
    pub enum Handout {
        Svg = "svg",
        Png = "png",
        Gif = "gif",
        Worksheet = "html",
    }
}

pub enum Product {
    Text(String),
    /// Still to be turned into pixels.
    Film(Film),
}

pub fn slide(board: &Board<'_>, scheme: Scheme) -> Drawing {
    let caption = format!("Frame {}  ·  {}", board.frame, one_line(&board.world.scene().title, 80));
    draw_lanes(&board.panes(), &caption, SLIDE, scheme)
}

/// The whole run as a looping GIF. If the camera follows, it follows the sprite in lane `focus`.
pub fn film(board: &Board<'_>, mut camera: Camera, focus: usize, frames_per_second: u32, scheme: Scheme) -> Film {
    /// Hundredths of a second. Browsers slow down anything shorter.
    const SHORTEST: f64 = 2.0;
    const LAST_FRAME_HOLD: f64 = 150.0;
    let last = board.runs.last_frame(board.world);
    let stride = last.div_ceil(MOST_FILMED).max(1);
    let delay = (100.0 * f64::from(stride) / f64::from(frames_per_second)).clamp(SHORTEST, 100.0);
    let mut frames = Vec::new();
    for frame in (0..last).step_by(stride as usize).chain([last]) {
        camera.keep_in_view(board.runs.histories()[focus].state(frame, board.sprite).body.center);
        let board = Board { frame, lines_run: None, area: camera.area(), ..board.clone() };
        let delay = if frame == last { delay + LAST_FRAME_HOLD } else { delay };
        frames.push((slide(&board, scheme), delay.round() as u16));
    }
    Film { frames, is_gif: true }
}
