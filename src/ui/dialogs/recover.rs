//! File > Recover work: the copies that Framestep has kept, to open or delete.

use egui::{Context, ScrollArea, Ui};

use crate::base::text::count;
use crate::ui::files::{FileRequest, KeptWork, RecoveryRequest};
use crate::ui::shared::Shared;
use crate::ui::widgets::{dialog_width, from_right, modal};
use crate::workspace::KeptCopy;

/// Points. A narrower list puts a copy's age under its title.
const ONE_LINE_WIDTH: f32 = 560.0;

#[derive(Default)]
pub struct RecoverDialog {
    /// The name of the copy whose Delete has been pressed, and waits to be confirmed.
    deleting: Option<String>,
}

impl RecoverDialog {
    pub fn show(&mut self, shared: &mut Shared<'_>, ctx: &Context, kept: &[KeptWork]) {
        let dialog = modal(ctx, "recover work", |ui| self.form(ui, kept));
        let closing = dialog.should_close().then_some(RecoveryRequest::CloseList);
        if let Some(request) = dialog.inner.or(closing) {
            self.deleting = None;
            shared.request_file(FileRequest::Recovery(request));
        }
    }

    fn form(&mut self, ui: &mut Ui, kept: &[KeptWork]) -> Option<RecoveryRequest> {
        ui.set_width(dialog_width(ui.ctx(), 640.0));
        ui.spacing_mut().item_spacing.y = 10.0;
        ui.heading("Recover work");
        if kept.is_empty() {
            ui.label("There is nothing to recover. Whatever you change and do not save is listed here.");
        }
        let is_wide = ui.available_width() >= ONE_LINE_WIDTH;
        let mut request = None;
        ScrollArea::vertical().max_height(280.0).show(ui, |ui| {
            for work in kept {
                ui.horizontal(|ui| {
                    from_right(ui, |ui| {
                        request = self.buttons(ui, work).or(request.take());
                        if is_wide {
                            ui.weak(describe(&work.copy));
                        }
                        ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                            ui.add(egui::Label::new(work.title()).truncate());
                        });
                    });
                });
                if !is_wide {
                    ui.weak(describe(&work.copy));
                }
            }
        });
        request.or(ui.button("Close").clicked().then_some(RecoveryRequest::CloseList))
    }

    /// Laid out from the right.
    fn buttons(&mut self, ui: &mut Ui, work: &KeptWork) -> Option<RecoveryRequest> {
        let title = work.title();
        if self.deleting.as_ref() == Some(&work.copy.name) {
            // Keep takes the place of Delete, so that a double click deletes nothing.
            if ui.button("Keep it").clicked() {
                self.deleting = None;
            }
            return ui.button("Yes, delete it").clicked().then(|| RecoveryRequest::Delete(work.copy.clone()));
        }
        if ui.button("Delete").accessible_name(format!("Delete {title}")).clicked() {
            self.deleting = Some(work.copy.name.clone());
        }
        if work.scene.is_some() {
            let open = ui.button("Open").accessible_name(format!("Open {title}"));
            open.clicked().then(|| RecoveryRequest::Open(Box::new(work.clone())))
        } else {
            ui.button("Save the text…").clicked().then(|| RecoveryRequest::SaveText(work.copy.clone()))
        }
    }
}

fn describe(copy: &KeptCopy) -> String {
    let Some(seconds) = copy.seconds_old else {
        return String::new();
    };
    let units = [(86_400, "day"), (3600, "hour"), (60, "minute")];
    match units.into_iter().find(|(length, _)| seconds >= *length) {
        Some((length, unit)) => format!("{} ago", count((seconds / length) as usize, unit)),
        None => "just now".to_owned(),
    }
}
