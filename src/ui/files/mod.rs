//! Opening, saving and exporting, and keeping unsaved work safe. Nothing here draws.

mod arrivals;
mod exports;
mod recorders;
mod recovery;

pub use recorders::{GameRequest, RecorderFile};
pub use recovery::{KeptWork, RecoveryRequest, UnsavedAnswer, UnsavedWork};

use std::path::{Path, PathBuf};

use egui::Context;

use crate::base::disk;
use crate::base::{Problem, SceneError};
use crate::code::Language;
use crate::lesson::class::Pile;
use crate::picture::export::Film;
use crate::picture::export::Handout;
use crate::picture::worksheet::Edition;
use crate::scene::Scene;
use crate::scene::levels::Companions;
use crate::ui::host::{Host, HostEvent};
use crate::ui::shared::Shared;
use crate::workspace::{Command, Notice, Workspace};
use crate::workspace::{SceneCommand, open};
use arrivals::Arrival;

const OPENABLE: &[&str] = &[
    "toml",
    "csv",
    "tsv",
    "txt",
    "map",
    "lvl",
    "dat",
    "py",
    "pde",
    "java",
    "js",
    "tmx",
    "tmj",
    "json",
    "tsx",
    "tsj",
    "tx",
    "tj",
    "framestep",
];

pub enum FileRequest {
    PickSceneOrLevel,
    PickLesson,
    /// What a student's game printed, which may be in a file of any kind.
    PickPrintout,
    PickClass,
    OpenRecent(PathBuf),
    Save,
    SaveAs,
    /// The scene, lesson or recording as a file, in place of a link that is too long.
    SaveToShare,
    /// Where to write what the file dialog was opened for.
    SaveTo(PathBuf),
    /// The focused lane, with the sliders as they stand.
    ExportProgram(Language),
    ExportHandout {
        kind: Handout,
        edition: Edition,
    },
    ExportLog,
    ExportMarks,
    /// The user's answer to "Save your changes?".
    Answer(UnsavedAnswer),
    Recovery(RecoveryRequest),
    Game(GameRequest),
}

/// What is waiting for the user to say where it goes.
pub enum PendingSave {
    Scene,
    Bytes(Vec<u8>),
    Sketch(String),
    Film(Film),
}

/// The parts of the app that work on files needs, borrowed for one piece of that work.
pub struct Files<'a> {
    ctx: &'a Context,
    host: &'a mut Host,
    workspace: &'a mut Workspace,
    unsaved: &'a mut UnsavedWork,
    pending: &'a mut Option<PendingSave>,
}

impl<'a> Files<'a> {
    pub fn new(
        ctx: &'a Context,
        host: &'a mut Host,
        workspace: &'a mut Workspace,
        unsaved: &'a mut UnsavedWork,
        pending: &'a mut Option<PendingSave>,
    ) -> Files<'a> {
        Files { ctx, host, workspace, unsaved, pending }
    }

    pub fn carry_out(&mut self, request: FileRequest) {
        match request {
            FileRequest::PickSceneOrLevel => self.pick_file(OPENABLE),
            FileRequest::PickLesson => self.pick_file(&["toml"]),
            FileRequest::PickPrintout => self.pick_file(&[]),
            FileRequest::PickClass => self.host.ask_for_class().unwrap_or_else(|problem| self.fail(problem)),
            FileRequest::OpenRecent(path) => self.host.read_file(path),
            FileRequest::Save if self.workspace.activity().game().is_some() => self.save_recording(),
            FileRequest::Save => self.save(),
            FileRequest::SaveAs => self.save_as(),
            FileRequest::SaveToShare => self.save_to_share(),
            FileRequest::SaveTo(path) => {
                if let Some(content) = self.pending.take() {
                    self.write_pending(path, content);
                }
            }
            FileRequest::ExportProgram(language) => self.export_program(language),
            FileRequest::ExportHandout { kind, edition } => self.export_handout(kind, edition),
            FileRequest::ExportLog => self.export_log(),
            FileRequest::ExportMarks => self.export_marks(),
            FileRequest::Answer(answer) => self.take_answer(answer),
            FileRequest::Recovery(request) => self.take_recovery_request(request),
            FileRequest::Game(request) => self.take_game_request(request),
        }
    }

    fn pick_file(&mut self, extensions: &[&str]) {
        if let Err(problem) = self.host.ask_for_file(extensions) {
            self.fail(problem);
        }
    }

    fn save(&mut self) {
        match self.workspace.viewer().document().path() {
            Some(path) => self.save_to(path.to_owned()),
            None => self.save_as(),
        }
    }

    fn save_to_share(&mut self) {
        if self.workspace.activity().game().is_some() {
            return self.save_recording();
        }
        let lesson = self.workspace.activity().lesson().map(|open| open.lesson().text.clone());
        let text = lesson.unwrap_or_else(|| self.workspace.viewer().scene_to_save().to_toml());
        self.ask_where_to_save(&self.suggested_name("toml"), PendingSave::Bytes(text.into()));
    }

    fn save_as(&mut self) {
        self.ask_where_to_save(&self.suggested_name("toml"), PendingSave::Scene);
    }

    /// The old file is kept unless it is this document's last save, with no comment or other change of anyone's.
    fn save_to(&mut self, path: PathBuf) {
        let document = self.workspace.viewer().document();
        let is_last_save = |old: &[u8]| {
            let scene = str::from_utf8(old).ok().and_then(|text| Scene::parse(text, "").ok());
            document.path() == Some(&path)
                && scene.is_some_and(|scene| document.was_saved_as(&scene) && scene.to_toml().as_bytes() == old)
        };
        let text = self.workspace.viewer().scene_to_save().to_toml();
        let written =
            disk::write_keeping(&path, text.as_bytes(), is_last_save, |path, bytes| self.host.write(path, bytes));
        let is_saved = written.is_ok();
        self.notify(notice_of_writing(&path, written));
        if is_saved {
            if !Host::KNOWS_IT_SAVED {
                self.keep_work_now();
                self.unsaved.keeper.let_go(self.workspace);
            }
            self.host.store.add_recent(&path);
            self.workspace.apply(SceneCommand::Saved(path));
            self.host.watch(self.ctx, self.workspace.file());
            self.go_on_closing();
        }
    }

    /// A browser gives the path at once, and a dialog later or never.
    pub(super) fn ask_where_to_save(&mut self, suggested: &str, content: PendingSave) {
        match self.host.ask_where_to_save(suggested) {
            Ok(Some(path)) => self.write_pending(path, content),
            Ok(None) => *self.pending = Some(content),
            Err(problem) => self.fail(problem),
        }
    }

    fn write_pending(&mut self, path: PathBuf, content: PendingSave) {
        match content {
            PendingSave::Scene => self.save_to(path),
            PendingSave::Bytes(bytes) => self.write_export(path, &bytes),
            PendingSave::Sketch(text) => self.write_sketch(&path, &text),
            PendingSave::Film(film) => {
                self.notify(Notice::Working(format!("Drawing {}…", path.display())));
                self.host.save_picture(self.ctx, film, path);
            }
        }
    }

    /// The scene's title as a file's name.
    fn suggested_name(&self, extension: &str) -> String {
        let title = self.workspace.title().to_lowercase();
        let words: Vec<&str> = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        format!("{}.{extension}", if words.is_empty() { "scene".to_owned() } else { words.join("-") })
    }

    fn notify(&mut self, notice: Notice) {
        self.workspace.apply(Command::Notify(notice));
    }

    fn fail(&mut self, error: impl ToString) {
        self.notify(Notice::Failure(error.to_string()));
    }
}

/// Files that come together are offered both as a class and one by one. This keeps the one way or the other.
pub fn choose_class_or_files(events: &mut Vec<HostEvent>, is_a_class: impl Fn(&Pile) -> bool) {
    events.retain(|event| !matches!(event, HostEvent::Class { pile, is_asked_for: false } if !is_a_class(pile)));
    if events.iter().any(|event| matches!(event, HostEvent::Class { .. })) {
        events.retain(|event| !matches!(event, HostEvent::File { .. }));
    }
}

/// Turns one screen frame's news from the host into requests. `waiting` holds the tilesets and templates that have
/// come before their map.
pub fn pass_on(shared: &mut Shared<'_>, events: Vec<HostEvent>, waiting: &mut Companions) {
    let mut files = Vec::new();
    for event in events {
        pass_on_one(shared, event, &mut files);
    }
    shared.send_all(arrivals::open_together(files, waiting, shared.viewer.document().level()));
}

fn pass_on_one(shared: &mut Shared<'_>, event: HostEvent, files: &mut Vec<Arrival>) {
    let command = match event {
        HostEvent::SavePath(path) => return shared.request_file(FileRequest::SaveTo(path)),
        HostEvent::File { path, text } => return files.push((path, text)),
        HostEvent::Class { pile, .. } => Command::MarkClass(pile),
        HostEvent::FileChanged(Ok(opened)) => Command::Reloaded(opened),
        HostEvent::FileChanged(Err(error)) => Command::Notify(Notice::Failure(error.to_string())),
        HostEvent::Notice(notice) => Command::Notify(notice),
        HostEvent::PictureProgress { path, done, of } => {
            Command::Notify(Notice::Working(format!("Drawing {}: {done} of {of} frames…", path.display())))
        }
        HostEvent::PictureSaved(path, written) => {
            let failed = |error| Problem::new(format!("it cannot be drawn: {error}"), "Try it as an SVG.");
            let written = written.map_err(|error| failed(error).within(&path.to_string_lossy()));
            Command::Notify(notice_of_writing(&path, written.map(|()| String::new())))
        }
        // My game has taken these.
        HostEvent::GameStarted(_) | HostEvent::GameEnded(_) => return,
        HostEvent::Navigated { entry: Some(id), .. } if shared.has_entry(id) => Command::GoToEntry(id),
        HostEvent::Navigated { address, .. } if address.len() > 1 => {
            Command::Open(open::open_link(&address).map(Box::new))
        }
        HostEvent::Navigated { .. } => {
            let words = "That is no longer open. Any changes to it are under Menu > File > Recover work.";
            Command::Notify(Notice::Failure(words.to_owned()))
        }
    };
    shared.send(command);
}

/// `written` has the sentence on any backup.
pub(super) fn notice_of_writing(path: &Path, written: Result<String, SceneError>) -> Notice {
    match written {
        Ok(backup) => Notice::Done(format!("{} {}.{backup}", Host::SAVED, path.display())),
        Err(error) => Notice::Failure(error.to_string()),
    }
}
