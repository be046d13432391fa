//! A level's codes or layers, to correct the guess at what is solid with a click.

use egui::{Button, ScrollArea, Ui};

use super::widgets::{banner, text};
use super::{Panels, theme};
use crate::import::Level;
use crate::text::{one_line, thousands};
use crate::workspace::Command;

/// Points. A longer legend scrolls, so that the stage keeps its room.
const TALLEST: f32 = 104.0;

impl Panels<'_> {
    pub(super) fn level_legend(&mut self, ui: &mut Ui, level: &Level) {
        banner(ui, self.palette.border, |ui| {
            ScrollArea::vertical().max_height(TALLEST).min_scrolled_height(0.0).auto_shrink([false, true]).show(
                ui,
                |ui| {
                    ui.horizontal_wrapped(|ui| {
                        (ui.spacing_mut().button_padding, ui.spacing_mut().item_spacing) =
                            (egui::vec2(7.0, 1.0), egui::vec2(4.0, 3.0));
                        ui.label(text("Click what is solid:", theme::bold(14.0), self.palette.text));
                        for (index, entry) in level.legend.iter().enumerate() {
                            let label = format!(
                                "{}{} ({})",
                                if entry.solid { "✓ " } else { "" },
                                one_line(&entry.name, 24),
                                thousands(entry.count as u64)
                            );
                            let button = Button::new(egui::RichText::new(label).size(14.0))
                                .selected(entry.solid)
                                .wrap_mode(egui::TextWrapMode::Extend);
                            if ui.add(button).clicked() {
                                let toggled =
                                    level.toggled(index).map_err(|problem| problem.within(&self.workspace.title()));
                                self.send(Command::Open(toggled.map(Box::new)));
                            }
                        }
                    });
                    ui.add_space(3.0);
                    if !level.notes.is_empty() {
                        ui.label(text(
                            level.notes.join(" ").replace('`', ""),
                            theme::regular(13.0),
                            self.palette.muted,
                        ));
                    }
                },
            );
        });
    }
}
