//! Asks for the student's name, and saves the file to hand in.

use egui::{Context, Key, TextEdit, Ui};

use crate::ui::shared::Shared;
use crate::ui::widgets::fields::{focus_unless_busy, style_text_selection};
use crate::ui::widgets::{dialog_width, main_button, modal};

#[derive(Default)]
pub struct HandInDialog {
    is_open: bool,
    /// It is not kept on the device, which the next student may use.
    name: String,
}

impl HandInDialog {
    pub fn open(&mut self) {
        self.is_open = true;
    }

    pub fn is_open(&self) -> bool {
        self.is_open
    }

    pub fn show(&mut self, shared: &mut Shared<'_>, ctx: &Context) {
        if self.is_open && modal(ctx, "hand in", |ui| self.form(shared, ui)).should_close() {
            self.is_open = false;
        }
    }

    fn form(&mut self, shared: &mut Shared<'_>, ui: &mut Ui) {
        ui.set_width(dialog_width(ui.ctx(), 420.0));
        ui.spacing_mut().item_spacing.y = 10.0;
        style_text_selection(ui);
        ui.heading("Hand in");
        ui.label("Your name, code and first answers go in one file. Give that file to your teacher.");
        let field = TextEdit::singleline(&mut self.name).hint_text("Your name").char_limit(60);
        let field = ui.add(field.desired_width(f32::INFINITY)).accessible_name("Your name");
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        focus_unless_busy(ui, &field);
        let has_name = !self.name.trim().is_empty();
        ui.horizontal(|ui| {
            if ui.add_enabled(has_name, main_button(shared.palette, "Save the file")).clicked()
                || (is_entered && has_name)
            {
                shared.hand_in(self.name.clone());
                self.is_open = false;
            }
            if ui.button("Cancel").clicked() {
                self.is_open = false;
            }
        });
    }
}
