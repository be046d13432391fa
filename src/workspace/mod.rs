//! Everything the window shows, without egui: an [`Activity`] and the [`Viewer`] that it is seen through. Anyone can
//! read them, but [`Workspace::apply`] is the only way to change one.

mod activity;
mod command;
#[cfg(any(test, target_family = "wasm"))]
mod description;
mod game;
mod kept;
mod lab_code;
mod lesson;
pub mod link;
mod memo;
mod navigation;
pub mod open;
mod opening;
mod scene;
#[cfg(any(test, target_family = "wasm"))]
mod session;
mod viewer;

pub use crate::lesson::Unit;
pub use activity::Activity;
pub use command::Command;
#[cfg(any(test, target_family = "wasm"))]
pub use description::describe;
pub use game::{Finding, GameCommand, GameReport, OpenGame};
pub use kept::{Keeper, KeptCopy, Storage};
pub use lab_code::LabCode;
pub use lesson::{
    Answer, ClassCommand, LabCommand, LessonCommand, OpenClass, OpenLab, OpenLesson, Score, Sum, Summary, SummaryRow,
};
pub use navigation::EntryId;
pub use scene::{OpenScene, SceneCommand, can_steer};
#[cfg(any(test, target_family = "wasm"))]
pub use session::Session;
pub use viewer::{
    Aim, Control, Document, FrameRate, Freedom, Grab, Held, JumpHandle, Notice, Part, Picker, Playback, SafeSpeeds,
    ViewChange, Viewer,
};

use navigation::{Content, Navigation};
use viewer::View;

use std::path::Path;

use crate::base::Problem;
use crate::code::Language;
use crate::picture::export::{Film, font_faces};
use crate::picture::export::{Handout, Product};
use crate::picture::worksheet::Edition;
use crate::picture::{Board, Scheme, export, worksheet};
use crate::scene::Scene;

pub struct Workspace {
    activity: Activity,
    viewer: Viewer,
    navigation: Navigation,
}

impl Workspace {
    pub fn new(scene: Scene) -> Workspace {
        let (open, view) = (OpenScene::default(), View::new(&scene, Language::Java));
        let viewer = Viewer::new(Document::new(scene, None, None), open.rules(), view);
        Workspace { activity: Activity::Scene(Box::new(open)), viewer, navigation: Navigation::default() }
    }

    fn settle(&mut self) {
        if let Some(lab) = self.activity.lab_mut() {
            lab.follow_language(&mut self.viewer);
        }
        self.viewer.set_rules(self.activity.rules(self.viewer.view.screen()));
        self.viewer.settle();
    }

    pub fn activity(&self) -> &Activity {
        &self.activity
    }

    pub fn viewer(&self) -> &Viewer {
        &self.viewer
    }

    /// Whether [`Command::Compute`] has anything left to do.
    pub fn is_busy(&self) -> bool {
        self.viewer.is_busy()
            || self.activity.lab().is_some_and(OpenLab::is_marking)
            || self.activity.lesson().is_some_and(OpenLesson::is_marking_class)
    }

    pub fn title(&self) -> String {
        self.activity.title(&self.viewer)
    }

    pub fn link(&self) -> Result<String, Problem> {
        self.activity.link(&self.viewer)
    }

    /// The file to follow, if what is open came from one.
    pub fn file(&self) -> Option<&Path> {
        self.activity.lesson().map_or(self.viewer.document.path(), |open| open.file.as_deref())
    }

    pub fn has_unsaved_work(&self) -> bool {
        self.activity.has_unsaved_work(&self.viewer.document)
    }

    pub fn entry_id(&self) -> EntryId {
        self.navigation.current()
    }

    pub fn has_entry(&self, id: EntryId) -> bool {
        id == self.entry_id() || self.navigation.entries().any(|entry| entry.id == id)
    }

    /// The recording that was open just before this scene, with its title.
    pub fn way_back(&self) -> Option<(EntryId, &str)> {
        let entry = self.navigation.previous()?;
        match (&entry.content, &self.activity) {
            (Content::Game(game), Activity::Scene(_)) => Some((entry.id, &game.scene.title)),
            _ => None,
        }
    }

    pub fn can_undo(&self) -> bool {
        self.viewer.document.can_undo() || self.navigation.previous().is_some()
    }

    pub fn can_redo(&self) -> bool {
        self.viewer.document.can_redo() || self.navigation.next().is_some()
    }

    /// `edition` is a worksheet's, and `scheme` a picture's.
    pub fn handout(&self, kind: Handout, scheme: Scheme, edition: Edition) -> Result<Product, Problem> {
        let viewer = &self.viewer;
        let camera = viewer.view.camera();
        let board = Board { hidden: viewer.hidden_on_purpose(), ..self.activity.board(viewer) };
        Ok(match kind {
            Handout::Svg => Product::Text(export::slide(&board, scheme).to_svg(&font_faces())),
            Handout::Png => Product::Film(Film { frames: vec![(export::slide(&board, scheme), 0)], is_gif: false }),
            Handout::Gif => {
                let speed = viewer.timeline.playback().frames_per_second();
                Product::Film(export::film(&board, camera, viewer.lanes.focus(), speed, scheme))
            }
            Handout::Worksheet => Product::Text(match self.activity.lesson() {
                Some(open) => worksheet::for_lesson(open.lesson(), edition)?,
                None => worksheet::for_scene(
                    viewer.scene(),
                    &viewer.lanes.runs().lanes(),
                    viewer.view.sprite(),
                    camera,
                    edition,
                )?,
            }),
        })
    }

    /// Keeps the runs to the scene's `frames`, as every command does, unless a link has opened on a later frame.
    pub fn end_with_the_scene(&mut self) {
        self.viewer.ends_with_scene = self.viewer.frame() <= self.viewer.scene().settings.frames;
        self.settle();
    }

    /// Works out the whole run at once. For a caller with no window.
    pub fn finish_computing(&mut self) {
        while self.viewer.is_computing() || self.viewer.jump().is_searching() {
            self.apply(Command::Compute);
        }
        if !self.viewer.view.camera().is_chosen() && self.activity.lesson().is_none() {
            self.apply(Command::Fit);
        }
    }
}

#[cfg(test)]
mod tests;
