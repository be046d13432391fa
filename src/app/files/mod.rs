//! Opening, saving and exporting, and keeping unsaved work safe. Nothing here draws.

mod exports;
mod unsaved;

pub use unsaved::{UnsavedAnswer, UnsavedWork};

use std::path::{Path, PathBuf};

use egui::Context;

use crate::app::host::{Host, HostEvent};
use crate::code::Language;
use crate::handout::Handout;
use crate::import;
use crate::import::{LevelOptions, Opened};
use crate::workspace::{Command, Notice, Workspace};

const SCENES_AND_LEVELS: &[&str] = &["toml", "csv", "tsv", "tmx", "tmj", "json"];

pub enum FileRequest {
    PickSceneOrLevel,
    PickLesson,
    /// What a student's game printed, which may be in a file of any kind.
    PickPrintout,
    OpenRecent(PathBuf),
    Save,
    SaveAs,
    /// The focused lane, with the sliders as they stand.
    ExportProgram(Language),
    /// `seed` varies a worksheet's numbers.
    ExportHandout {
        kind: Handout,
        seed: Option<u64>,
    },
    ExportLog,
    /// The user's answer to "Save your changes?".
    Answer(UnsavedAnswer),
}

/// The parts of the app that work on files needs, borrowed for one piece of that work.
pub struct Files<'a> {
    ctx: &'a Context,
    host: &'a mut Host,
    workspace: &'a mut Workspace,
    unsaved: &'a mut UnsavedWork,
}

impl<'a> Files<'a> {
    pub fn new(
        ctx: &'a Context,
        host: &'a mut Host,
        workspace: &'a mut Workspace,
        unsaved: &'a mut UnsavedWork,
    ) -> Files<'a> {
        Files { ctx, host, workspace, unsaved }
    }

    pub fn carry_out(&mut self, request: FileRequest) {
        match request {
            FileRequest::PickSceneOrLevel => self.pick_file(SCENES_AND_LEVELS),
            FileRequest::PickLesson => self.pick_file(&["toml"]),
            FileRequest::PickPrintout => self.pick_file(&[]),
            FileRequest::OpenRecent(path) => self.host.read_file(path),
            FileRequest::Save => {
                self.save();
            }
            FileRequest::SaveAs => {
                self.save_as();
            }
            FileRequest::ExportProgram(language) => self.export_program(language),
            FileRequest::ExportHandout { kind, seed } => self.export_handout(kind, seed),
            FileRequest::ExportLog => self.export_log(),
            FileRequest::Answer(answer) => self.take_answer(answer),
        }
    }

    fn pick_file(&mut self, extensions: &[&str]) {
        if let Err(problem) = self.host.ask_for_file(extensions) {
            self.fail(problem);
        }
    }

    /// Replaces the open scene, whether or not it is saved.
    fn open_without_asking(&mut self, opened: Box<Opened>) {
        let path = opened.path.clone();
        self.workspace.apply(Command::Open(Ok(opened)));
        self.track(path.as_deref());
    }

    /// Lists the file just opened or saved as recent, and watches it if it is a scene's or a lesson's.
    fn track(&mut self, path: Option<&Path>) {
        if let Some(path) = path {
            self.host.store.add_recent(path);
        }
        let lesson_file = path.filter(|_| self.workspace.lesson().is_some());
        self.host.watch(self.ctx, self.workspace.document().path().or(lesson_file));
    }

    /// Returns whether the scene is now safely in a file.
    fn save(&mut self) -> bool {
        match self.workspace.document().path() {
            Some(path) => self.save_to(path.to_owned()),
            None => self.save_as(),
        }
    }

    fn save_as(&mut self) -> bool {
        match self.ask_where_to_save(&self.suggested_name("toml")) {
            Some(path) => self.save_to(path),
            None => false,
        }
    }

    fn save_to(&mut self, path: PathBuf) -> bool {
        let is_saved = self.write(&path, self.workspace.scene_to_save().to_toml().as_bytes());
        if is_saved {
            self.workspace.apply(Command::Saved(path.clone()));
            self.track(Some(&path));
        }
        is_saved
    }

    /// `None` if the user cancels, or if no dialog can be shown, which is reported.
    fn ask_where_to_save(&mut self, suggested: &str) -> Option<PathBuf> {
        match self.host.ask_where_to_save(suggested) {
            Ok(path) => path,
            Err(problem) => {
                self.fail(problem);
                None
            }
        }
    }

    /// The scene's title as a file's name.
    fn suggested_name(&self, extension: &str) -> String {
        let title = self.workspace.title().to_lowercase();
        let words: Vec<&str> = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        format!("{}.{extension}", if words.is_empty() { "scene".to_owned() } else { words.join("-") })
    }

    /// Tells the user how it went. Returns whether the bytes are now safely in the file.
    fn write(&mut self, path: &Path, bytes: &[u8]) -> bool {
        let written = self.host.write(path, bytes).map_err(|error| error.to_string());
        self.notify(notice_of_writing(path, &written));
        written.is_ok()
    }

    fn notify(&mut self, notice: Notice) {
        self.workspace.apply(Command::Notify(notice));
    }

    fn fail(&mut self, error: impl ToString) {
        self.notify(Notice::Failure(error.to_string()));
    }
}

/// What the workspace should do about news from the host.
pub fn command_for(event: HostEvent) -> Command {
    match event {
        HostEvent::File { path, text } => {
            let text = text.map_err(|problem| problem.within(&path.to_string_lossy()));
            let opened = text.and_then(|text| import::read(&path, text, &LevelOptions::default()));
            Command::Open(opened.map(Box::new))
        }
        HostEvent::FileChanged(Ok(opened)) => Command::Reloaded(opened),
        HostEvent::FileChanged(Err(error)) => Command::Notify(Notice::Failure(error.to_string())),
        HostEvent::PictureSaved(path, written) => Command::Notify(notice_of_writing(&path, &written)),
        HostEvent::AddressChanged(address) => Command::Open(import::open_link(&address).map(Box::new)),
    }
}

fn notice_of_writing(path: &Path, written: &Result<(), String>) -> Notice {
    match written {
        Ok(()) => Notice::Done(format!("{} {}.", Host::SAVED, path.display())),
        Err(error) => {
            Notice::Failure(format!("{} cannot be written: {error}. Try another name or folder.", path.display()))
        }
    }
}
