//! Find my bug: the box to paste a game's printed lines into.

use std::path::Path;

use egui::{Button, Context, ScrollArea, TextEdit, Ui, vec2};

use crate::app::files::FileRequest;
use crate::app::shared::Shared;
use crate::app::theme::TextSize;
use crate::app::widgets::fields::{focus_unless_busy, style_text_selection};
use crate::app::widgets::{dialog_width, error_label, from_right, modal, text};
use crate::diagnose::Printout;
use crate::scene::{Problem, SceneError};
use crate::workspace::Command;

const EXAMPLE: &str = "frame=1 center_y=92 change_y=-8\nframe=2 center_y=88 change_y=-4\n\nor\n\nframe,center_y,change_y\n1,92,-8\n2,88,-4";
/// A text box lays out all of its text, so a longer file is compared without being shown.
const LONGEST_SHOWN: usize = 200_000;

#[derive(Default)]
pub struct FindBugDialog {
    is_open: bool,
    /// Kept while the dialog is closed, and in a browser's session, so that nothing pasted is lost.
    pub lines: String,
    take_start: bool,
    error: Option<String>,
}

impl FindBugDialog {
    pub fn open(&mut self) {
        self.is_open = true;
    }

    pub fn is_open(&self) -> bool {
        self.is_open
    }

    pub fn show(&mut self, shared: &mut Shared<'_>, ctx: &Context) {
        if self.is_open && modal(ctx, "find my bug", |ui| self.form(shared, ui)).should_close() {
            self.is_open = false;
        }
    }

    /// Takes the printed lines from a file that was picked or dropped.
    pub fn take_file(&mut self, shared: &mut Shared<'_>, path: &Path, contents: Result<String, Problem>) {
        let origin = path.to_string_lossy();
        match contents {
            Ok(lines) if lines.len() > LONGEST_SHOWN => self.submit(shared, Printout::parse(&lines, &origin)),
            Ok(lines) => {
                self.lines = lines;
                self.error = None;
            }
            Err(problem) => self.error = Some(problem.within(&origin).to_string()),
        }
    }

    fn form(&mut self, shared: &mut Shared<'_>, ui: &mut Ui) {
        ui.set_width(dialog_width(ui.ctx(), 600.0));
        ui.spacing_mut().item_spacing.y = 10.0;
        ui.heading("Find my bug");
        ui.label(format!(
            "Make your game print center_x, center_y, change_x or change_y on every frame, and paste the lines here. \
             They are held against this scene under {}, so its numbers should be your game's.",
            shared.workspace.lanes().focused().lane().method.title()
        ));
        ScrollArea::vertical().max_height(220.0).show(ui, |ui| {
            style_text_selection(ui);
            let field = TextEdit::multiline(&mut self.lines).font(TextSize::Label.mono()).hint_text(EXAMPLE);
            let field = ui.add(field.desired_rows(12).desired_width(f32::INFINITY)).accessible_name("Printed lines");
            focus_unless_busy(ui, &field);
        });
        ui.checkbox(&mut self.take_start, "Take the starting position and velocity from the first line");
        if let Some(error) = &self.error {
            error_label(ui, error);
        }
        ui.horizontal(|ui| self.buttons(shared, ui));
    }

    fn buttons(&mut self, shared: &mut Shared<'_>, ui: &mut Ui) {
        if ui.button("Open a file…").clicked() {
            shared.request_file(FileRequest::PickPrintout);
        }
        from_right(ui, |ui| {
            let find = Button::new(text("Find it", TextSize::Body.bold(), shared.palette.paper));
            if ui.add(find.fill(shared.palette.accent).min_size(vec2(90.0, 0.0))).clicked() {
                self.submit(shared, Printout::parse(&self.lines, "Your lines"));
            }
            if ui.button("Cancel").clicked() {
                self.is_open = false;
            }
        });
    }

    fn submit(&mut self, shared: &mut Shared<'_>, parsed: Result<Printout, SceneError>) {
        match parsed {
            Ok(printout) => {
                self.is_open = false;
                self.error = None;
                shared.send(Command::Investigate { printout, take_start: self.take_start });
            }
            Err(error) => self.error = Some(error.to_string()),
        }
    }
}
