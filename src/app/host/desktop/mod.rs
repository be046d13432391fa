//! The desktop as the app's host: file dialogs, files on disk, and a folder for what it keeps.

mod launch;
mod store;
mod watch;

pub use launch::open_window;
pub use store::Store;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use egui::Context;
use rfd::FileDialog;

use super::HostEvent;
use crate::handout::picture::Film;
use crate::import::{self, LevelOptions};
use crate::scene::{self, Problem};
use watch::FileWatcher;

#[derive(Default)]
pub struct Host {
    pub store: Store,
    events: Vec<HostEvent>,
    watcher: Option<FileWatcher>,
    /// Pictures being drawn.
    pending_pictures: Vec<Receiver<HostEvent>>,
}

impl Host {
    pub const SAVED: &str = "Saved";

    pub fn new(store: Store) -> Host {
        Host { store, ..Host::default() }
    }

    /// Only a browser knows the address of the site.
    pub fn site(&self) -> Option<String> {
        None
    }

    /// The file comes as an event. No `extensions` offers every file.
    pub fn ask_for_file(&mut self, extensions: &[&str]) -> Result<(), Problem> {
        let filtered = |dialog: FileDialog| {
            if extensions.is_empty() { dialog } else { dialog.add_filter("Framestep can open", extensions) }
        };
        if let Some(path) = ask_for_path(|dialog| filtered(dialog).pick_file())? {
            self.read_file(path);
        }
        Ok(())
    }

    pub fn read_file(&mut self, path: PathBuf) {
        self.events.push(HostEvent::File { text: scene::read_text(&path), path });
    }

    pub fn take_events(&mut self, ctx: &Context) -> Vec<HostEvent> {
        let dropped = ctx.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()));
        if let Some(path) = dropped {
            self.read_file(path);
        }
        if let Some(path) = self.watcher.as_mut().and_then(FileWatcher::changed_file) {
            let opened = import::open(path, &LevelOptions::default());
            self.events.push(HostEvent::FileChanged(opened.map(Box::new)));
        }
        for picture in std::mem::take(&mut self.pending_pictures) {
            match picture.try_recv() {
                Ok(event) => self.events.push(event),
                Err(_) => self.pending_pictures.push(picture),
            }
        }
        std::mem::take(&mut self.events)
    }

    /// `None` if the user cancels.
    pub fn ask_where_to_save(&self, suggested: &str) -> Result<Option<PathBuf>, Problem> {
        let extension = suggested.rsplit('.').next().unwrap_or_default();
        let path =
            ask_for_path(|dialog| dialog.add_filter(extension, &[extension]).set_file_name(suggested).save_file())?;
        Ok(path.map(|path| with_extension(path, extension)))
    }

    pub fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        store::write_atomically(path, bytes)
    }

    /// On a thread of its own, since a GIF takes seconds. The outcome comes as an event.
    pub fn save_picture(&mut self, ctx: &Context, film: Film, path: PathBuf) {
        let (sender, receiver) = mpsc::channel();
        let ctx = ctx.clone();
        self.pending_pictures.push(receiver);
        std::thread::spawn(move || {
            let written = film.to_bytes().and_then(|bytes| store::write_atomically(&path, &bytes));
            let _ = sender.send(HostEvent::PictureSaved(path, written.map_err(|error| error.to_string())));
            ctx.request_repaint();
        });
    }

    pub fn set_full_screen(&self, ctx: &Context, is_full: bool) {
        ctx.send_viewport_cmd(egui::ViewportCommand::Fullscreen(is_full));
    }

    /// From now on, a change to this file comes as an event.
    pub fn watch(&mut self, ctx: &Context, path: Option<&Path>) {
        self.watcher = path.map(|path| FileWatcher::start(ctx, path));
    }
}

/// Shows a system dialog. The library reports a missing one as it does Cancel, but no person
/// cancels this quickly.
fn ask_for_path(dialog: impl FnOnce(FileDialog) -> Option<PathBuf>) -> Result<Option<PathBuf>, Problem> {
    let opened = Instant::now();
    let path = dialog(FileDialog::new());
    if path.is_none() && opened.elapsed() < Duration::from_millis(150) {
        return Err(Problem::new(
            "No file dialog could be opened.",
            "Install zenity or xdg-desktop-portal, or use the command line.",
        ));
    }
    Ok(path)
}

/// Adds the extension to a name typed without it. The dialog asked about replacing only the name
/// as typed, so a file that has the longer name already is left alone.
fn with_extension(path: PathBuf, extension: &str) -> PathBuf {
    if path.extension().is_some_and(|typed| typed.eq_ignore_ascii_case(extension)) {
        return path;
    }
    let endings = (1..).map(|number| if number == 1 { extension.to_owned() } else { format!("{number}.{extension}") });
    endings.map(|ending| path.with_added_extension(ending)).find(|longer| !longer.exists()).unwrap_or(path)
}
