//! Exporting programs, pictures, worksheets and the collision log.

use std::path::Path;

use crate::app::files::Files;
use crate::app::theme::Palette;
use crate::code::Language;
use crate::export;
use crate::handout::{Handout, Product};
use crate::text::Named;
use crate::workspace::Notice;

impl Files<'_> {
    pub(super) fn export_program(&mut self, language: Language) {
        let Some(path) = self.ask_where_to_save(export::file_name(language)) else {
            return;
        };
        let lane = self.workspace.lanes().focused().lane();
        let write = |path: &Path, bytes: &[u8]| self.host.write(path, bytes);
        match export::save_program(self.workspace.focused_world(), lane, language, &path, write) {
            Ok(report) => self.notify(Notice::Done(report)),
            Err(error) => self.fail(error),
        }
    }

    pub(super) fn export_handout(&mut self, kind: Handout, seed: Option<u64>) {
        let product = match self.workspace.handout(kind, Palette::of(self.ctx).scheme, seed) {
            Ok(product) => product,
            Err(problem) => return self.fail(problem),
        };
        let Some(path) = self.ask_where_to_save(&self.suggested_name(kind.name())) else {
            return;
        };
        match product {
            Product::Text(text) => {
                self.write(&path, text.as_bytes());
            }
            Product::Film(film) => {
                self.notify(Notice::Done(format!("Drawing {}…", path.display())));
                self.host.save_picture(self.ctx, film, path);
            }
        }
    }

    pub(super) fn export_log(&mut self) {
        let Some(log) = self.workspace.log() else {
            return;
        };
        let bytes = match export::log_csv(self.workspace.scene(), log) {
            Ok(bytes) => bytes,
            Err(error) => return self.fail(error),
        };
        if let Some(path) = self.ask_where_to_save("collisions.csv") {
            self.write(&path, &bytes);
        }
    }
}
