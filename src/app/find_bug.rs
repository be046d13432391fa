//! Find my bug: the box to paste printed lines into, and what they turned out to show.

use std::path::Path;

use egui::{Button, Context, Id, Modal, ScrollArea, TextEdit, Ui, vec2};

use super::widgets::{banner, from_right, text};
use super::{Panels, theme};
use crate::diagnose::Printout;
use crate::figure::Ink;
use crate::scene::Problem;
use crate::text::Named;
use crate::workspace::Command;

const EXAMPLE: &str = "frame=1 center_y=92 change_y=-8\nframe=2 center_y=88 change_y=-4\n\nor\n\nframe,center_y,change_y\n1,92,-8\n2,88,-4";
/// A text box lays out all of its text, so a longer file is compared without being shown.
const LONGEST_SHOWN: usize = 200_000;

/// Kept while the box is closed, so that nothing pasted is lost.
#[derive(Default)]
pub(super) struct BugForm {
    pub is_open: bool,
    pub lines: String,
    take_start: bool,
    error: Option<String>,
}

impl Panels<'_> {
    pub(super) fn bug_form(&mut self, ctx: &Context) {
        if !self.chrome.bug_form.is_open {
            return;
        }
        let palette = self.palette;
        let frame = egui::Frame::popup(&ctx.global_style()).inner_margin(20);
        let modal = Modal::new(Id::unique("find my bug")).frame(frame).show(ctx, |ui| {
            ui.set_width(600.0);
            ui.spacing_mut().item_spacing.y = 10.0;
            ui.heading("Find my bug");
            ui.label(format!(
                "Make your game print center_x, center_y, change_x or change_y on every frame, and paste the lines here. \
                 They are held against this scene under {}, so its numbers should be your game's.",
                self.workspace.focused().lane().method.title()
            ));
            let form = &mut self.chrome.bug_form;
            ScrollArea::vertical().max_height(220.0).show(ui, |ui| {
                super::widgets::style_text_selection(ui);
                let lines = TextEdit::multiline(&mut form.lines).font(theme::mono(14.0)).hint_text(EXAMPLE).desired_rows(12);
                let lines = ui.add(lines.desired_width(f32::INFINITY)).accessible_name("Printed lines");
                if ui.memory(|memory| memory.focused().is_none()) && !ui.input(|input| input.pointer.any_down()) {
                    lines.request_focus();
                }
            });
            ui.checkbox(&mut form.take_start, "Take the starting position and velocity from the first line");
            if let Some(error) = &form.error {
                ui.label(text(format!("✗ {error}"), theme::regular(14.0), palette.ink(Ink::Bad)));
            }
            ui.horizontal(|ui| {
                if ui.button("Open a file…").clicked() {
                    self.ask_for_file(ctx, &[]);
                }
                from_right(ui, |ui| {
                    if ui.add(Button::new(text("Find it", theme::bold(15.0), palette.paper)).fill(palette.accent).min_size(vec2(90.0, 0.0))).clicked() {
                        self.submit(&self.chrome.bug_form.lines.clone(), "Your lines");
                    }
                    self.chrome.bug_form.is_open &= !ui.button("Cancel").clicked();
                });
            });
        });
        self.chrome.bug_form.is_open &= !modal.should_close();
    }

    pub(super) fn open_printout(&mut self, path: &Path, text: Result<String, Problem>) {
        let origin = path.to_string_lossy();
        match text {
            Ok(lines) if lines.len() > LONGEST_SHOWN => self.submit(&lines, &origin),
            Ok(lines) => (self.chrome.bug_form.lines, self.chrome.bug_form.error) = (lines, None),
            Err(problem) => self.chrome.bug_form.error = Some(problem.within(&origin).to_string()),
        }
    }

    fn submit(&mut self, lines: &str, origin: &str) {
        let form = &mut self.chrome.bug_form;
        match Printout::parse(lines, origin) {
            Ok(printout) => {
                (form.is_open, form.error) = (false, None);
                self.commands.push(Command::Investigate { printout, take_start: form.take_start });
            }
            Err(error) => form.error = Some(error.to_string()),
        }
    }

    pub(super) fn findings(&mut self, ui: &mut Ui) {
        let Some(investigation) = self.workspace.investigation() else {
            return;
        };
        let (palette, diagnosis) = (self.palette, &investigation.diagnosis);
        banner(ui, palette.ink(Ink::Student), |ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            ui.label(text(diagnosis.finding(), theme::bold(15.0), palette.text));
            ui.horizontal_wrapped(|ui| {
                if let Some(advice) = diagnosis.advice() {
                    ui.label(advice);
                }
                if !diagnosis.explanations.is_empty() {
                    ui.label("Your numbers are reproduced by");
                }
                for &lane in &diagnosis.explanations {
                    let names = lane.pitfalls().map(Named::name).collect::<Vec<_>>().join(" + ");
                    let button = Button::new(names)
                        .selected(self.workspace.focused().lane() == lane)
                        .wrap_mode(egui::TextWrapMode::Extend);
                    if ui.add(button).on_hover_text("Switch it on, to see its symptom, cure and faulty line").clicked()
                    {
                        self.send(Command::SetLane(self.workspace.focus(), lane));
                        self.send(Command::ShowCode(true));
                    }
                }
                ui.add_space(12.0);
                if ui.add(super::widgets::quiet(text("Clear", theme::regular(14.0), palette.accent))).clicked() {
                    self.send(Command::EndInvestigation);
                }
            });
            let unseen = diagnosis.explanations.first().filter(|lane| **lane != self.workspace.focused().lane());
            for pitfall in unseen.into_iter().flat_map(|lane| lane.pitfalls()) {
                ui.label(text(format!("{} {}", pitfall.symptom(), pitfall.cure()), theme::regular(14.0), palette.text));
            }
            for note in &diagnosis.notes {
                ui.label(text(note, theme::regular(13.0), palette.muted));
            }
        });
    }
}
