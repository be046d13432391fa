//! The box to paste a link into.

use egui::{Context, Key, TextEdit, Ui};

use crate::ui::shared::Shared;
use crate::ui::widgets::fields::{focus_unless_busy, style_text_selection};
use crate::ui::widgets::{dialog_width, error_label, modal};
use crate::workspace::Command;
use crate::workspace::open;

#[derive(Default)]
pub struct OpenLinkDialog {
    is_open: bool,
    typed: String,
    error: Option<String>,
}

impl OpenLinkDialog {
    pub fn open(&mut self) {
        *self = OpenLinkDialog { is_open: true, ..OpenLinkDialog::default() };
    }

    pub fn is_open(&self) -> bool {
        self.is_open
    }

    pub fn show(&mut self, shared: &mut Shared<'_>, ctx: &Context) {
        if self.is_open && modal(ctx, "open a link", |ui| self.form(shared, ui)).should_close() {
            self.is_open = false;
        }
    }

    fn form(&mut self, shared: &mut Shared<'_>, ui: &mut Ui) {
        ui.set_width(dialog_width(ui.ctx(), 560.0));
        ui.spacing_mut().item_spacing.y = 10.0;
        style_text_selection(ui);
        ui.heading("Open a link");
        let field = TextEdit::singleline(&mut self.typed).hint_text("Paste it here").desired_width(f32::INFINITY);
        let field = ui.add(field).accessible_name("Link");
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        focus_unless_busy(ui, &field);
        if let Some(error) = &self.error {
            error_label(ui, &error.replace('`', ""));
        }
        ui.horizontal(|ui| {
            if ui.button("Open").clicked() || is_entered {
                self.submit(shared);
            }
            if ui.button("Cancel").clicked() {
                self.is_open = false;
            }
        });
    }

    fn submit(&mut self, shared: &mut Shared<'_>) {
        match open::open_link(&self.typed) {
            Ok(opened) => {
                shared.send(Command::Open(Ok(Box::new(opened))));
                self.is_open = false;
            }
            Err(error) => self.error = Some(error.to_string()),
        }
    }
}
