//! What is on screen, as something to take away.

use super::{Command, Workspace};
use crate::base::Problem;
use crate::picture::board::Board;
use crate::picture::figure::Scheme;
use crate::picture::handout::picture::{Film, font_faces};
use crate::picture::handout::worksheet::{self, Edition};
use crate::picture::handout::{self, Handout, Product};

impl Workspace {
    /// `edition` is a worksheet's, and `scheme` a picture's.
    pub fn handout(&self, kind: Handout, scheme: Scheme, edition: Edition) -> Result<Product, Problem> {
        let camera = self.view.camera();
        let board = Board { hidden: self.teaching.hidden_on_purpose(), ..self.board() };
        Ok(match kind {
            Handout::Svg => Product::Text(handout::slide(&board, scheme).to_svg(&font_faces())),
            Handout::Png => Product::Film(Film { frames: vec![(handout::slide(&board, scheme), 0)], is_gif: false }),
            Handout::Gif => {
                let speed = self.timeline.playback().frames_per_second();
                Product::Film(handout::film(&board, camera, self.lanes.focus(), speed, scheme))
            }
            Handout::Worksheet => Product::Text(match self.lesson() {
                Some(open) => worksheet::for_lesson(open.lesson(), edition)?,
                None => {
                    worksheet::for_scene(self.scene(), &self.lanes.runs().lanes(), self.view.sprite(), camera, edition)?
                }
            }),
        })
    }

    /// Keeps the runs to the scene's `frames`, as every command does, unless a link has opened on a later frame.
    pub fn end_with_the_scene(&mut self) {
        self.ends_with_scene = self.frame() <= self.scene().settings.frames;
        self.follow_document();
    }

    /// Works out the whole run at once. For a caller with no window.
    pub fn finish_computing(&mut self) {
        while self.is_computing() || self.is_searching() {
            self.apply(Command::Compute);
        }
        if !self.view.camera().is_chosen() && self.lesson().is_none() {
            self.apply(Command::Fit);
        }
    }
}
