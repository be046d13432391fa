//! Opening scenes and saving programs, through the system's dialogs or by a drop.

use std::path::Path;

use egui::{Context, Popup, Ui};

use super::Panels;
use super::actions::Action;
use super::widgets::{chevron, quiet};
use crate::code::Language;
use crate::export;
use crate::scene;
use crate::text::Named;
use crate::workspace::{Command, Notice};

impl Panels<'_> {
    pub(super) fn file_menu(&mut self, ui: &mut Ui) {
        let button = ui.add(quiet("File").right_text(chevron(self.palette))).accessible_name("File");
        Popup::menu(&button).show(|ui| {
            ui.spacing_mut().button_padding = egui::vec2(8.0, 4.0);
            for action in [Action::Open, Action::ExportPython, Action::ExportJava] {
                self.action_button(ui, action, egui::Button::new(action.name()));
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

    pub(super) fn pick_scene(&mut self) {
        if let Some(path) = rfd::FileDialog::new().add_filter("Framestep scene", &["toml"]).pick_file() {
            self.open_scene(&path);
        }
    }

    fn open_scene(&mut self, path: &Path) {
        self.send(Command::Open(scene::load_file(path).map(Box::new)));
    }

    /// Exports the focused lane, with the sliders as they stand.
    pub(super) fn export(&mut self, language: Language) {
        let Some(path) = rfd::FileDialog::new().set_file_name(export::file_name(language)).save_file() else {
            return;
        };
        let saved = export::save_program(self.workspace.world(), self.workspace.focused().lane(), language, &path);
        self.send(Command::Notify(saved.map_or_else(|error| Notice::Failure(error.to_string()), Notice::Done)));
    }
}
