//! The desktop as the app's host: file dialogs, files on disk, and a folder for what it keeps.

mod dialog;
mod game;
mod launch;
mod store;
mod watch;

pub use launch::open_window;
pub use store::Store;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::task::Poll;

use egui::Context;
use rfd::AsyncFileDialog;

use super::{Clipping, HostEvent};
use crate::base::disk;
use crate::base::{Problem, SceneError};
use crate::code::program;
use crate::lesson::class::Pile;
use crate::my_game::recording::{Launch, RecordedGame};
use crate::picture::export::Film;
use crate::scene;
use crate::scene::levels::LevelOptions;
use crate::ui::files::notice_of_writing;
use crate::workspace::Notice;
use crate::workspace::open;
use dialog::{DialogPurpose, OpenDialog};
use game::RunningGame;
use watch::FileWatcher;

#[derive(Default)]
pub struct Host {
    pub store: Store,
    events: Vec<HostEvent>,
    watcher: Option<FileWatcher>,
    /// What every file dialog starts from: it knows the window that it belongs to.
    child_dialog: AsyncFileDialog,
    dialog: Option<OpenDialog>,
    game: Option<RunningGame>,
    /// Pictures being drawn.
    pending_pictures: Vec<Receiver<HostEvent>>,
}

impl Host {
    pub const SAVED: &str = "Saved";
    pub const KNOWS_IT_SAVED: bool = true;
    pub const RUNS_GAMES: bool = true;

    pub fn new(store: Store) -> Host {
        Host { store, ..Host::default() }
    }

    pub fn in_window(self, window: &eframe::CreationContext<'_>) -> Host {
        Host { child_dialog: AsyncFileDialog::new().set_parent(window), ..self }
    }

    /// Only a browser knows the address of the site.
    pub fn site(&self) -> Option<String> {
        None
    }

    /// Each file comes as an event. No `extensions` offers every file.
    pub fn ask_for_file(&mut self, extensions: &[&str]) -> Result<(), Problem> {
        self.open_dialog(|dialog| OpenDialog::to_open(dialog, extensions))
    }

    pub fn ask_for_class(&mut self) -> Result<(), Problem> {
        self.open_dialog(OpenDialog::to_mark)
    }

    /// The game is recorded as soon as it is chosen.
    pub fn ask_for_game(&mut self) -> Result<(), Problem> {
        self.open_dialog(OpenDialog::to_record)
    }

    pub fn record(&mut self, ctx: &Context, game: PathBuf, python: Option<PathBuf>, replay: Option<Arc<RecordedGame>>) {
        self.launch(ctx, Launch { game, python, replay, in_own_folder: true, ..Launch::default() });
    }

    /// One game at a time. Its start and its end come as events.
    pub fn launch(&mut self, ctx: &Context, launch: Launch) {
        if self.game.is_none() {
            self.events.push(HostEvent::GameStarted(launch.game.clone()));
            self.game = Some(RunningGame::start(ctx, launch));
        }
    }

    pub fn stop_game(&mut self) {
        if let Some(game) = &self.game {
            game.stop();
        }
    }

    pub fn read_file(&mut self, path: PathBuf) {
        self.events.push(HostEvent::File { text: scene::read_text(&path), path });
    }

    fn read_class(&mut self, paths: &[PathBuf], is_asked_for: bool) {
        let mut pile = Box::<Pile>::default();
        match paths.iter().try_for_each(|path| pile.add_from_disk(path)) {
            Ok(()) if paths.is_empty() => {}
            Ok(()) => self.events.push(HostEvent::Class { pile, is_asked_for }),
            Err(error) => self.events.push(HostEvent::Notice(Notice::Failure(error.to_string()))),
        }
    }

    /// As a class, and then one by one: the smallest first, and no more than a map and its tilesets could be.
    pub fn read_files(&mut self, mut paths: Vec<PathBuf>) {
        self.read_class(&paths, false);
        let length = |path: &PathBuf| path.metadata().map_or(0, |metadata| metadata.len());
        paths.sort_by_cached_key(length);
        let mut bytes = 0;
        for path in paths {
            if bytes <= scene::limits::FILE_BYTES {
                bytes += length(&path);
                self.read_file(path);
            }
        }
    }

    pub fn take_events(&mut self, ctx: &Context) -> Vec<HostEvent> {
        let dropped = ctx.input(|input| input.raw.dropped_files.iter().map(|file| file.path().to_owned()).collect());
        self.read_files(dropped);
        if let Some(path) = self.watcher.as_mut().and_then(FileWatcher::changed_file) {
            let opened = open::open(path, &LevelOptions::default());
            self.events.push(HostEvent::FileChanged(opened.map(Box::new)));
        }
        self.poll_dialog(ctx);
        if let Some(outcome) = self.game.as_ref().and_then(RunningGame::outcome) {
            self.game = None;
            self.events.push(HostEvent::GameEnded(outcome.map(Box::new)));
        }
        self.pending_pictures.retain(|news| {
            loop {
                match news.try_recv() {
                    Ok(event) => self.events.push(event),
                    Err(error) => break error == TryRecvError::Empty,
                }
            }
        });
        std::mem::take(&mut self.events)
    }

    /// The path comes as an event, so this never has one to return.
    pub fn ask_where_to_save(&mut self, suggested: &str) -> Result<Option<PathBuf>, Problem> {
        self.open_dialog(|dialog| OpenDialog::to_save(dialog, suggested)).map(|()| None)
    }

    fn open_dialog(&mut self, open: impl FnOnce(AsyncFileDialog) -> OpenDialog) -> Result<(), Problem> {
        if self.dialog.is_some() {
            return Err(Problem::new("A file dialog is open already.", "Finish with that one first."));
        }
        self.dialog = Some(open(self.child_dialog.clone()));
        Ok(())
    }

    fn poll_dialog(&mut self, ctx: &Context) {
        let Some(mut dialog) = self.dialog.take() else {
            return;
        };
        match dialog.poll(ctx) {
            Poll::Pending => self.dialog = Some(dialog),
            Poll::Ready(Ok(mut paths)) => match dialog.purpose {
                DialogPurpose::Open => self.read_files(paths),
                DialogPurpose::Mark => self.read_class(&paths, true),
                DialogPurpose::Save(_) => self.events.extend(paths.into_iter().map(HostEvent::SavePath)),
                DialogPurpose::Record => {
                    if let Some(game) = paths.pop() {
                        self.record(ctx, game, None, None);
                    }
                }
            },
            Poll::Ready(Err(problem)) => self.events.push(HostEvent::Notice(Notice::Failure(problem.to_string()))),
        }
    }

    /// Makes the folder that Processing keeps a sketch in, and returns the path to write.
    pub fn prepare_for_sketch(&self, asked: &Path, sketch: &str) -> Result<PathBuf, SceneError> {
        program::make_sketch_folder(asked, sketch)
    }

    pub fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        disk::replace_file(path, bytes)
    }

    /// On a thread of its own, since a GIF takes seconds. The outcome comes as an event.
    pub fn save_picture(&mut self, ctx: &Context, film: Film, path: PathBuf) {
        let (sender, receiver) = mpsc::channel();
        let ctx = ctx.clone();
        self.pending_pictures.push(receiver);
        std::thread::spawn(move || {
            let tell = |event| {
                // The window may have closed.
                let _ = sender.send(event);
                ctx.request_repaint();
            };
            let of = film.frames.len();
            tell(match film.to_bytes(|done| tell(HostEvent::PictureProgress { path: path.clone(), done, of })) {
                Ok(bytes) => {
                    HostEvent::Notice(notice_of_writing(&path, disk::write_export(&path, &bytes, disk::replace_file)))
                }
                Err(error) => HostEvent::PictureSaved(path.clone(), Err(error.to_string())),
            });
        });
    }

    /// The outcome comes as an event.
    pub fn copy(&mut self, ctx: &Context, clipping: Clipping) {
        self.events.push(HostEvent::Notice(Notice::Done(clipping.confirmation())));
        ctx.copy_text(clipping.text);
    }

    pub fn set_full_screen(&self, ctx: &Context, is_full: bool) {
        ctx.send_viewport_cmd(egui::ViewportCommand::Fullscreen(is_full));
    }

    /// From now on, a change to this file comes as an event.
    pub fn watch(&mut self, ctx: &Context, path: Option<&Path>) {
        if path != self.watcher.as_ref().map(FileWatcher::path) {
            self.watcher = path.map(|path| FileWatcher::start(ctx, path));
        }
    }
}
