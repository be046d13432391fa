//! Opening, saving and exporting files, through whichever host the app runs in.

use std::path::{Path, PathBuf};

use egui::{Context, Popup, Ui};

use super::actions::Action;
use super::widgets::{chevron, quiet};
use super::{Host, Panels};
use crate::analysis::LogEntry;
use crate::code::Language;
use crate::export;
use crate::import::{self, LevelOptions, Opened};
use crate::scene::{Problem, SceneError};
use crate::text::{Named, one_line};
use crate::workspace::{Command, Notice};

pub(super) const OPENABLE: &[&str] = &["toml", "csv", "tsv", "tmx", "tmj", "json"];

/// What the host hands in.
pub enum Arrival {
    /// Picked or dropped.
    File { path: PathBuf, text: Result<String, Problem> },
    /// Another program has changed the open file.
    #[cfg_attr(target_family = "wasm", expect(dead_code))]
    Changed(Result<Box<Opened>, SceneError>),
    /// A picture has been drawn and saved, or not.
    Developed(PathBuf, Result<(), String>),
    /// The page's address has changed.
    #[cfg_attr(not(target_family = "wasm"), expect(dead_code))]
    Link(String),
}

impl Panels<'_> {
    pub(super) fn file_menu(&mut self, ui: &mut Ui) {
        let button = ui.add(quiet("File").right_text(chevron(self.palette))).accessible_name("File");
        Popup::menu(&button).show(|ui| {
            ui.spacing_mut().button_padding = egui::vec2(8.0, 4.0);
            let in_lesson = self.workspace.lesson().is_some();
            for action in [
                Action::New,
                Action::Open,
                Action::OpenLink,
                Action::Save,
                Action::SaveAs,
                Action::ExportPython,
                Action::ExportJava,
            ] {
                if action == Action::ExportPython {
                    ui.separator();
                }
                if !in_lesson || !matches!(action, Action::Save | Action::SaveAs) {
                    self.action_button(ui, action, egui::Button::new(action.name()).shortcut_text(action.keys_text()));
                }
            }
            self.handout_buttons(ui);
            for (index, path) in self.host.store.recent().into_iter().enumerate() {
                if index == 0 {
                    ui.separator();
                }
                let name = one_line(&path.file_name().unwrap_or_default().to_string_lossy(), 40);
                if ui.button(name).on_hover_text(path.to_string_lossy()).clicked() {
                    self.host.fetch(path);
                }
            }
        });
    }

    pub(super) fn take_arrivals(&mut self, ctx: &Context) {
        for arrival in self.host.take_arrivals(ctx) {
            match arrival {
                Arrival::File { path, text } if self.chrome.bug_form.is_open => self.open_printout(&path, text),
                Arrival::File { path, text } => {
                    let text = text.map_err(|problem| problem.within(&path.to_string_lossy()));
                    let opened = text.and_then(|text| import::read(&path, text, &LevelOptions::default()));
                    self.send(Command::Open(opened.map(Box::new)));
                }
                Arrival::Changed(Ok(scene)) => self.send(Command::Reloaded(scene)),
                Arrival::Changed(Err(error)) => self.fail(error),
                Arrival::Developed(path, written) => self.report_writing(&path, &written),
                Arrival::Link(address) => self.send(Command::Open(import::open_link(&address).map(Box::new))),
            }
        }
    }

    pub(super) fn fail(&mut self, error: impl ToString) {
        self.send(Command::Notify(Notice::Failure(error.to_string())));
    }

    pub(super) fn ask_for_file(&mut self, ctx: &Context, extensions: &[&str]) {
        self.host.ask_for_file(extensions).unwrap_or_else(|problem| self.fail(problem));
        ctx.request_repaint();
    }

    pub(super) fn ask_where_to_save(&mut self, suggested: &str) -> Option<PathBuf> {
        self.host.ask_where_to_save(suggested).map_err(|problem| self.fail(problem)).ok()?
    }

    /// The scene's title as a file's name.
    pub(super) fn file_name(&self, extension: &str) -> String {
        let title = self.workspace.title().to_lowercase();
        let words: Vec<&str> = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        format!("{}.{extension}", if words.is_empty() { "scene".to_owned() } else { words.join("-") })
    }

    /// Returns whether it is now safely in the file.
    pub(super) fn write(&mut self, path: &Path, bytes: &[u8]) -> bool {
        let written = self.host.write(path, bytes).map_err(|error| error.to_string());
        self.report_writing(path, &written);
        written.is_ok()
    }

    fn report_writing(&mut self, path: &Path, written: &Result<(), String>) {
        self.send(Command::Notify(match written {
            Ok(()) => Notice::Done(format!("{} {}.", Host::SAVED, path.display())),
            Err(error) => {
                Notice::Failure(format!("{} cannot be written: {error}. Try another name or folder.", path.display()))
            }
        }));
    }

    /// Returns whether the scene is now safely in a file.
    pub(super) fn save(&mut self, under_new_name: bool) -> bool {
        let known = self.workspace.path().filter(|_| !under_new_name).map(Path::to_owned);
        let path = known.or_else(|| self.ask_where_to_save(&self.file_name("toml")));
        let saved = path.filter(|path| self.write(path, self.workspace.scene_to_save().to_toml().as_bytes()));
        saved.map(|path| self.send(Command::Saved(path))).is_some()
    }

    pub(super) fn save_log(&mut self, log: &[LogEntry]) {
        match export::log_csv(self.workspace.scene(), log) {
            Ok(bytes) => _ = self.ask_where_to_save("collisions.csv").map(|path| self.write(&path, &bytes)),
            Err(error) => self.fail(error),
        }
    }

    /// Exports the focused lane, with the sliders as they stand.
    pub(super) fn export(&mut self, language: Language) {
        let Some(path) = self.ask_where_to_save(export::file_name(language)) else {
            return;
        };
        let (world, lane) = (self.workspace.world(), self.workspace.focused().lane());
        let saved = export::save_program(world, lane, language, &path, |path, bytes| self.host.write(path, bytes));
        self.send(Command::Notify(saved.map_or_else(|error| Notice::Failure(error.to_string()), Notice::Done)));
    }
}
