//! Exporting programs, pictures, worksheets and the collision log.

use std::path::{Path, PathBuf};

use crate::base::disk;
use crate::base::text::Named;
use crate::code::Language;
use crate::code::program;
use crate::picture::export::{Handout, Product};
use crate::picture::worksheet::Edition;
use crate::run::{analysis, playback};
use crate::ui::files::{Files, PendingSave};
use crate::ui::theme::Palette;
use crate::workspace::{OpenLab, OpenLesson};

impl Files<'_> {
    pub(super) fn export_program(&mut self, language: Language) {
        let (viewer, lab) = (self.workspace.viewer(), self.workspace.activity().lab());
        let (world, lane) = (viewer.focused_world(), viewer.lanes().focused().lane());
        // A lab's code has only its own language.
        let language = lab.map_or(language, OpenLab::language);
        let name = program::file_name(language);
        let text = match lab {
            Some(lab) => Ok(lab.program().unwrap_or_else(|| lab.code().to_owned())),
            None => program::program(world, lane, language, &playback(world, lane)),
        };
        match text {
            Ok(text) if language == Language::Processing => self.ask_where_to_save(name, PendingSave::Sketch(text)),
            Ok(text) => self.ask_where_to_save(name, PendingSave::Bytes(text.into())),
            Err(problem) => self.fail(problem.within(name)),
        }
    }

    pub(super) fn export_handout(&mut self, kind: Handout, edition: Edition) {
        let name = self.handout_name(kind, edition);
        match self.workspace.handout(kind, Palette::of(self.ctx).scheme, edition) {
            Ok(Product::Text(text)) => self.ask_where_to_save(&name, PendingSave::Bytes(text.into())),
            Ok(Product::Film(film)) => self.ask_where_to_save(&name, PendingSave::Film(film)),
            Err(problem) => self.fail(problem),
        }
    }

    /// Each edition of a worksheet has a name of its own, so that the key is not handed out by mistake.
    pub(in crate::ui) fn handout_name(&self, kind: Handout, edition: Edition) -> String {
        let name = self.suggested_name(kind.name());
        if kind != Handout::Worksheet {
            return name;
        }
        let version = edition.seed.map(|seed| format!("-version-{seed}")).unwrap_or_default();
        let key = if edition.omits_key { "" } else { "-with-key" };
        name.replace('.', &format!("{version}{key}."))
    }

    pub(super) fn export_log(&mut self) {
        match self.workspace.viewer().log().map(|log| analysis::log_csv(self.workspace.viewer().scene(), log)) {
            Some(Ok(bytes)) => self.ask_where_to_save("collisions.csv", PendingSave::Bytes(bytes)),
            Some(Err(error)) => self.fail(error),
            None => {}
        }
    }

    pub(super) fn export_marks(&mut self) {
        if let Some(class) = self.workspace.activity().lesson().and_then(OpenLesson::class) {
            // Excel reads accented names only after a byte-order mark.
            let bytes = ["\u{feff}".as_bytes(), &class.marks.to_csv()].concat();
            self.ask_where_to_save(&self.suggested_name("csv"), PendingSave::Bytes(bytes));
        }
    }

    pub(super) fn write_sketch(&mut self, asked: &Path, text: &str) {
        match self.host.prepare_for_sketch(asked, text) {
            Ok(path) => self.write_export(path, text.as_bytes()),
            Err(error) => self.fail(error),
        }
    }

    pub(super) fn write_export(&mut self, path: PathBuf, bytes: &[u8]) {
        let written = disk::write_export(&path, bytes, |path, bytes| self.host.write(path, bytes));
        self.notify(super::notice_of_writing(&path, written));
    }
}
