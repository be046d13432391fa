//! Opening scenes and saving programs, through the system's dialogs or by a drop.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use egui::{Context, Popup, Ui};
use rfd::FileDialog;

use super::Panels;
use super::actions::Action;
use super::store::write_atomically;
use super::widgets::{chevron, quiet};
use crate::analysis::LogEntry;
use crate::code::Language;
use crate::export;
use crate::import::{self, LevelOptions};
use crate::text::{Named, one_line};
use crate::workspace::{Command, Notice};

impl Panels<'_> {
    pub(super) fn file_menu(&mut self, ui: &mut Ui) {
        let button = ui.add(quiet("File").right_text(chevron(self.palette))).accessible_name("File");
        Popup::menu(&button).show(|ui| {
            ui.spacing_mut().button_padding = egui::vec2(8.0, 4.0);
            for action in
                [Action::New, Action::Open, Action::Save, Action::SaveAs, Action::ExportPython, Action::ExportJava]
            {
                self.action_button(ui, action, egui::Button::new(action.name()).shortcut_text(action.keys_text()));
            }
            for (index, path) in self.store.recent().iter().enumerate() {
                if index == 0 {
                    ui.separator();
                }
                let name = one_line(&path.file_name().unwrap_or_default().to_string_lossy(), 40);
                if ui.button(name).on_hover_text(path.to_string_lossy()).clicked() {
                    self.open_scene(path);
                }
            }
        });
    }

    pub(super) fn take_dropped_file(&mut self, ctx: &Context) {
        match ctx.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned())) {
            Some(path) if self.chrome.bug_form.is_open => self.open_printout(&path),
            Some(path) => self.open_scene(&path),
            None => {}
        }
    }

    /// Shows a system dialog. The library reports a missing one as it does Cancel, but no
    /// person cancels this quickly.
    pub(super) fn ask_for_path(&mut self, dialog: impl FnOnce(FileDialog) -> Option<PathBuf>) -> Option<PathBuf> {
        let opened = Instant::now();
        let path = dialog(FileDialog::new());
        if path.is_none() && opened.elapsed() < Duration::from_millis(150) {
            let words =
                "No file dialog could be opened. Install zenity or xdg-desktop-portal, or use the command line.";
            self.send(Command::Notify(Notice::Failure(words.to_owned())));
        }
        path
    }

    pub(super) fn pick_scene(&mut self) {
        if let Some(path) = self.ask_for_path(|dialog| {
            dialog.add_filter("Scenes and levels", &["toml", "csv", "tsv", "tmx", "tmj", "json"]).pick_file()
        }) {
            self.open_scene(&path);
        }
    }

    /// Returns whether the scene is now safely in a file.
    pub(super) fn save(&mut self, under_new_name: bool) -> bool {
        let known = self.workspace.path().filter(|_| !under_new_name).map(Path::to_owned);
        let stem: String = self
            .workspace
            .title()
            .to_lowercase()
            .split(|c: char| !c.is_alphanumeric())
            .filter(|word| !word.is_empty())
            .collect::<Vec<_>>()
            .join("-");
        let ask = |dialog: FileDialog| {
            dialog.add_filter("Framestep scene", &["toml"]).set_file_name(format!("{stem}.toml")).save_file()
        };
        let Some(path) = known.or_else(|| self.ask_for_path(ask).map(as_a_scene_file)) else {
            return false;
        };
        let written = write_atomically(&path, &self.workspace.scene_to_save().to_toml());
        let is_saved = written.is_ok();
        self.send(match written {
            Ok(()) => Command::Saved(path),
            Err(error) => {
                Command::Notify(Notice::Failure(format!("{} cannot be written: {error}. Try Save as.", path.display())))
            }
        });
        is_saved
    }

    pub(super) fn save_log(&mut self, log: &[LogEntry]) {
        let Some(path) = self.ask_for_path(|dialog| dialog.set_file_name("collisions.csv").save_file()) else {
            return;
        };
        let saved = export::log_csv(self.workspace.scene(), log).and_then(|bytes| Ok(std::fs::write(&path, bytes)?));
        self.send(Command::Notify(match saved {
            Ok(()) => Notice::Done(format!("Wrote {}.", path.display())),
            Err(error) => Notice::Failure(format!("{} cannot be written: {error}", path.display())),
        }));
    }

    fn open_scene(&mut self, path: &Path) {
        self.send(Command::Open(import::open(path, &LevelOptions::default()).map(Box::new)));
    }

    /// Exports the focused lane, with the sliders as they stand.
    pub(super) fn export(&mut self, language: Language) {
        let Some(path) = self.ask_for_path(|dialog| dialog.set_file_name(export::file_name(language)).save_file())
        else {
            return;
        };
        let saved = export::save_program(self.workspace.world(), self.workspace.focused().lane(), language, &path);
        self.send(Command::Notify(saved.map_or_else(|error| Notice::Failure(error.to_string()), Notice::Done)));
    }
}

/// Adds `.toml` to a name typed without it, so that it opens as a scene. The dialog asked about
/// replacing only the name as typed, so a file that has the longer name already is left alone.
fn as_a_scene_file(path: PathBuf) -> PathBuf {
    if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")) {
        return path;
    }
    let endings = (1..).map(|number| if number == 1 { "toml".to_owned() } else { format!("{number}.toml") });
    endings.map(|ending| path.with_added_extension(ending)).find(|longer| !longer.exists()).unwrap_or(path)
}
