//! A web page as the app's host. web/app does all that needs the browser's own interfaces.

mod launch;
mod page;

use std::io;
use std::path::{Path, PathBuf};

use egui::Context;

use super::HostEvent;
use crate::handout::picture::{Film, font_faces};
use crate::scene::Problem;
use crate::workspace::Workspace;
use page::{GifWriter, Page};

pub struct Host {
    pub store: Store,
    events: Vec<HostEvent>,
}

impl Host {
    pub const SAVED: &str = "Downloaded";

    fn page(&self) -> &Page {
        &self.store.0
    }

    pub fn site(&self) -> Option<String> {
        Some(self.page().site())
    }

    /// The file comes as an event. No `extensions` offers every file.
    pub fn ask_for_file(&mut self, extensions: &[&str]) -> Result<(), Problem> {
        let accepted: Vec<String> = extensions.iter().map(|extension| format!(".{extension}")).collect();
        self.page().pick_file(&accepted.join(","));
        Ok(())
    }

    /// A page cannot open a file by its name, and so lists no recent ones to be asked for.
    pub fn read_file(&mut self, _: PathBuf) {}

    pub fn take_events(&mut self, _: &Context) -> Vec<HostEvent> {
        std::mem::take(&mut self.events)
    }

    /// The browser chooses the folder.
    pub fn ask_where_to_save(&self, suggested: &str) -> Result<Option<PathBuf>, Problem> {
        Ok(Some(suggested.into()))
    }

    pub fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.page().download(&path.to_string_lossy(), bytes);
        Ok(())
    }

    /// The page turns the drawings into pixels. The outcome comes as an event.
    pub fn save_picture(&mut self, _: &Context, film: Film, path: PathBuf) {
        let svgs = film.frames.iter().map(|(drawing, _)| drawing.to_svg("")).collect();
        let animation = film.empty_animation().ok().filter(|_| film.is_gif);
        let delays = film.frames.iter().rev().map(|(_, delay)| *delay).collect();
        let gif = animation.map(|animation| GifWriter { animation, delays });
        self.page().develop(&path.to_string_lossy(), svgs, &font_faces(), film.scale(), gif);
    }

    pub fn set_full_screen(&self, _: &Context, is_full: bool) {
        self.page().set_full_screen(is_full);
    }

    /// A page is never told that a file has changed.
    pub fn watch(&mut self, _: &Context, _: Option<&Path>) {}

    /// After each screen frame.
    pub fn publish(&self, workspace: &Workspace) {
        self.page().show(&workspace.title(), workspace.description(), workspace.timeline().playback().is_playing());
    }
}

pub struct Store(Page);

impl Store {
    pub fn recovery_copy(&self) -> Option<String> {
        self.0.read("unsaved")
    }

    pub fn keep_recovery_copy(&self, text: Option<&str>) {
        self.0.keep("unsaved", text);
    }

    pub fn preferences(&self) -> Option<String> {
        self.0.read("settings")
    }

    pub fn keep_preferences(&self, text: &str) {
        self.0.keep("settings", Some(text));
    }

    pub fn recent(&self) -> Vec<PathBuf> {
        Vec::new()
    }

    pub fn add_recent(&self, _: &Path) {}
}
