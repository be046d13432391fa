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

use super::files::Arrival;
use crate::export::picture::Film;
use crate::import::{self, LevelOptions};
use crate::scene::{self, Problem};
use watch::Watch;

#[derive(Default)]
pub struct Host {
    pub store: Store,
    arrivals: Vec<Arrival>,
    watch: Option<Watch>,
    /// Pictures being drawn.
    darkroom: Vec<Receiver<Arrival>>,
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

    /// The file arrives later. No `extensions` offers every file.
    pub fn ask_for_file(&mut self, extensions: &[&str]) -> Result<(), Problem> {
        let filtered = |dialog: FileDialog| {
            if extensions.is_empty() { dialog } else { dialog.add_filter("Framestep can open", extensions) }
        };
        ask_for_path(|dialog| filtered(dialog).pick_file())?.into_iter().for_each(|path| self.fetch(path));
        Ok(())
    }

    pub fn fetch(&mut self, path: PathBuf) {
        self.arrivals.push(Arrival::File { text: scene::read_text(&path), path });
    }

    pub fn take_arrivals(&mut self, ctx: &Context) -> Vec<Arrival> {
        let dropped = ctx.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()));
        dropped.into_iter().for_each(|path| self.fetch(path));
        let changed = self.watch.as_mut().and_then(Watch::has_changed);
        self.arrivals
            .extend(changed.map(|path| Arrival::Changed(import::open(path, &LevelOptions::default()).map(Box::new))));
        self.darkroom.retain(|news| news.try_recv().map(|arrival| self.arrivals.push(arrival)).is_err());
        std::mem::take(&mut self.arrivals)
    }

    /// `None` if the user thinks better of it.
    pub fn ask_where_to_save(&self, suggested: &str) -> Result<Option<PathBuf>, Problem> {
        let extension = suggested.rsplit('.').next().unwrap_or_default();
        let path =
            ask_for_path(|dialog| dialog.add_filter(extension, &[extension]).set_file_name(suggested).save_file())?;
        Ok(path.map(|path| with_extension(path, extension)))
    }

    pub fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        store::write_atomically(path, bytes)
    }

    /// On a thread of its own, since a GIF takes seconds. The outcome arrives later.
    pub fn develop(&mut self, ctx: &Context, film: Film, path: PathBuf) {
        let ((sender, receiver), ctx) = (mpsc::channel(), ctx.clone());
        self.darkroom.push(receiver);
        std::thread::spawn(move || {
            let written = film.develop().and_then(|bytes| store::write_atomically(&path, &bytes));
            let _ = sender.send(Arrival::Developed(path, written.map_err(|error| error.to_string())));
            ctx.request_repaint();
        });
    }

    pub fn set_full_screen(&self, ctx: &Context, is_full: bool) {
        ctx.send_viewport_cmd(egui::ViewportCommand::Fullscreen(is_full));
    }

    /// From now on, a change to this file arrives.
    pub fn watch(&mut self, ctx: &Context, path: Option<&Path>) {
        self.watch = path.map(|path| Watch::start(ctx, path));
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
