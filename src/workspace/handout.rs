//! What is on screen, as a picture or a film to take away.

use super::{Command, Workspace};
use crate::export::picture::{Drawing, Film, draw_lanes, font_faces};
use crate::figure::{Pane, Scheme};
use crate::geometry::{DVec2, dvec2};
use crate::scene::{Lane, Problem, Screen};
use crate::text::{named_enum, one_line};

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

impl Workspace {
    /// `seed` varies a worksheet's numbers.
    pub fn handout(&self, kind: Handout, scheme: Scheme, seed: Option<u64>) -> Result<Product, Problem> {
        let picture = || self.picture(&self.caption(self.frame()), SLIDE, scheme);
        Ok(match kind {
            Handout::Svg => Product::Text(picture().to_svg(&font_faces())),
            Handout::Png => Product::Film(Film { frames: vec![(picture(), 0)], is_gif: false }),
            Handout::Gif => Product::Film(self.film(scheme)),
            Handout::Worksheet => Product::Text(self.worksheet(seed)?.to_html()),
        })
    }

    /// Shows just these lanes, however many. For a caller with no window.
    pub fn show_only(&mut self, lanes: &[Lane]) {
        match *lanes {
            [] => return,
            [only] => (self.screen, self.step_lane) = (Screen::Step, only),
            _ => (self.screen, self.compare_lanes) = (Screen::Compare, lanes.to_vec()),
        }
        self.show_lanes();
    }

    /// Works out the whole run at once. For a caller with no window.
    pub fn finish_computing(&mut self) {
        while self.is_computing() {
            self.apply(Command::Compute);
        }
        if !self.camera.is_chosen && self.lesson().is_none() {
            self.apply(Command::Fit);
        }
    }

    fn caption(&self, frame: u32) -> String {
        format!("Frame {frame}  ·  {}", one_line(&self.scene().title, 80))
    }

    pub(super) fn picture(&self, caption: &str, room: DVec2, scheme: Scheme) -> Drawing {
        let panes: Vec<Pane<'_>> = (0..self.runs().len()).map(|lane| self.pane(lane)).collect();
        draw_lanes(&panes, caption, room, scheme)
    }

    fn film(&self, scheme: Scheme) -> Film {
        /// Hundredths of a second. Browsers slow down anything shorter.
        const SHORTEST: f64 = 2.0;
        const LAST_FRAME_HOLD: f64 = 150.0;
        let (last, speed) = (self.last_frame(), f64::from(self.playback.frames_per_second()));
        let stride = last.div_ceil(MOST_FILMED).max(1);
        let delay = (100.0 * f64::from(stride) / speed).clamp(SHORTEST, 100.0);
        let mut camera = self.camera;
        let mut shoot = |frame: u32| {
            camera.keep_in_view(self.focused().state(frame, self.sprite).body.center);
            let panes: Vec<Pane<'_>> =
                (0..self.runs().len()).map(|lane| self.pane_at(lane, frame, &[], camera.area)).collect();
            let delay = if frame == last { delay + LAST_FRAME_HOLD } else { delay };
            (draw_lanes(&panes, &self.caption(frame), SLIDE, scheme), delay.round() as u16)
        };
        Film { frames: (0..last).step_by(stride as usize).chain([last]).map(&mut shoot).collect(), is_gif: true }
    }
}
