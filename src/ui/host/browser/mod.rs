//! A web page as the app's host. web/app does all that needs the browser's own interfaces.

mod launch;
mod page;

use std::cell::RefCell;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::Context;

use super::{Clipping, HostEvent};
use crate::base::{Problem, SceneError};
use crate::my_game::recording::RecordedGame;
use crate::picture::export::{Film, font_faces};
use crate::workspace::{Notice, Storage, Workspace, describe};
use page::{GifWriter, Page};

pub struct Host {
    pub store: Store,
    events: RefCell<Vec<HostEvent>>,
}

impl Host {
    pub const SAVED: &str = "Asked the browser to download";
    /// A page is never told whether a download arrived, so a saved scene's kept copy stays.
    pub const KNOWS_IT_SAVED: bool = false;
    pub const RUNS_GAMES: bool = false;

    fn page(&self) -> &Page {
        &self.store.0
    }

    pub fn site(&self) -> Option<String> {
        Some(self.page().site())
    }

    /// The file comes as an event. No `extensions` offers every file.
    pub fn ask_for_file(&mut self, extensions: &[&str]) -> Result<(), Problem> {
        let accepted: Vec<String> = extensions.iter().map(|extension| format!(".{extension}")).collect();
        self.page().pick_file(&accepted.join(","), false);
        Ok(())
    }

    pub fn ask_for_class(&mut self) -> Result<(), Problem> {
        self.page().pick_file("", true);
        Ok(())
    }

    /// A page cannot open a file by its name, and so lists no recent ones to be asked for.
    pub fn read_file(&mut self, _: PathBuf) {}

    /// A page cannot run a game, so My game never asks for this or the next two.
    pub fn ask_for_game(&mut self) -> Result<(), Problem> {
        Err(Problem::new("A browser cannot run your game.", "Download the recorder, and run that."))
    }

    pub fn record(&mut self, _: &Context, _: PathBuf, _: Option<PathBuf>, _: Option<Arc<RecordedGame>>) {}

    pub fn stop_game(&mut self) {}

    pub fn take_events(&mut self, _: &Context) -> Vec<HostEvent> {
        self.events.take()
    }

    /// The browser chooses the folder.
    pub fn ask_where_to_save(&self, suggested: &str) -> Result<Option<PathBuf>, Problem> {
        Ok(Some(suggested.into()))
    }

    /// A page cannot make the sketch's folder, so the user is told how to have Processing make it.
    pub fn prepare_for_sketch(&self, asked: &Path, _: &str) -> Result<PathBuf, SceneError> {
        let advice = "When Processing opens it and offers to move it to its own folder, choose Move.";
        let notice = Notice::Done(format!("{} {}. {advice}", Host::SAVED, asked.display()));
        self.events.borrow_mut().push(HostEvent::Notice(notice));
        Ok(asked.to_owned())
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
        self.page().save_picture(&path.to_string_lossy(), svgs, &font_faces(), film.scale(), gif);
    }

    /// The outcome comes as an event. If the browser refuses, the page shows the text to be copied by hand.
    pub fn copy(&mut self, _: &Context, clipping: Clipping) {
        self.page().copy(&clipping.text, clipping.noun, &clipping.remark, &clipping.confirmation());
    }

    pub fn set_full_screen(&self, _: &Context, is_full: bool) {
        self.page().set_full_screen(is_full);
    }

    /// A page is never told that a file has changed.
    pub fn watch(&mut self, _: &Context, _: Option<&Path>) {}

    /// After each screen frame.
    pub fn publish(&self, workspace: &Workspace) {
        self.page().note_entry(workspace.entry_id());
        self.page().show(
            &workspace.title(),
            describe(workspace),
            workspace.viewer().timeline().playback().is_playing(),
        );
    }
}

pub struct Store(Page);

impl Storage for Store {
    fn names(&self) -> Vec<String> {
        self.0.storage().keys()
    }

    fn read(&self, name: &str) -> Option<String> {
        self.0.storage().read(name)
    }

    fn write(&self, name: &str, text: &str) -> bool {
        self.0.storage().write(name, text)
    }

    fn remove(&self, name: &str) {
        self.0.storage().remove(name);
    }

    fn now(&self) -> u64 {
        self.0.now() as u64
    }
}

impl Store {
    pub const PREFERENCES: &str = "settings";

    pub fn recent(&self) -> Vec<PathBuf> {
        Vec::new()
    }

    pub fn add_recent(&self, _: &Path) {}
}
