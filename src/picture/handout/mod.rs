//! Things to take away: the lanes as a picture or a film, and worksheets.

mod markup;
pub mod picture;
pub mod worksheet;

use crate::base::geometry::{DVec2, dvec2};
use crate::base::text::{named_enum, one_line};
use crate::picture::board::{Board, Camera};
use crate::picture::figure::Scheme;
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
    let caption = format!(
        "Frame {}  ·  {}",
        board.first_number.unwrap_or(0) + board.frame,
        one_line(&board.world.scene().title, 80)
    );
    draw_lanes(&board.panes(), &caption, SLIDE, scheme)
}

/// The whole run as a looping GIF. If the camera follows, it follows the sprite in lane `focus`.
pub fn film(board: &Board<'_>, mut camera: Camera, focus: usize, frames_per_second: u32, scheme: Scheme) -> Film {
    /// Browsers slow down a GIF of more pictures a second than this.
    const FASTEST: u32 = 50;
    /// Hundredths of a second.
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
