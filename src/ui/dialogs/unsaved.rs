//! "Save your changes?", which is asked only on closing, and only where no copy could be kept.

use egui::Context;

use crate::ui::files::{FileRequest, UnsavedAnswer};
use crate::ui::shared::Shared;
use crate::ui::widgets::{dialog_width, modal};

pub fn show(shared: &mut Shared<'_>, ctx: &Context) {
    let mut answer = None;
    let dialog = modal(ctx, "unsaved", |ui| {
        ui.set_max_width(dialog_width(ctx, 600.0));
        ui.heading(format!("Save your changes to “{}”?", shared.title()));
        ui.label("Framestep cannot keep a copy of them on this computer.");
        ui.add_space(12.0);
        ui.horizontal(|ui| {
            for (label, choice) in [
                ("Save", UnsavedAnswer::Save),
                ("Don't save", UnsavedAnswer::Discard),
                ("Cancel", UnsavedAnswer::Cancel),
            ] {
                if ui.button(label).clicked() {
                    answer = Some(choice);
                }
            }
        });
    });
    if dialog.should_close() {
        answer = Some(UnsavedAnswer::Cancel);
    }
    if let Some(answer) = answer {
        shared.request_file(FileRequest::Answer(answer));
    }
}
