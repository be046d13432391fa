//! A level's codes or layers, to correct the guess at what is solid with a click.

use egui::{Button, RichText, ScrollArea, Ui, vec2};

use crate::app::shared::Shared;
use crate::app::theme::TextSize;
use crate::app::widgets::{banner, text};
use crate::import::Level;
use crate::text::{one_line, thousands};
use crate::workspace::Command;

/// Points. A longer legend scrolls, so that the stage keeps its room.
const TALLEST: f32 = 104.0;

pub fn show(shared: &mut Shared<'_>, ui: &mut Ui, level: &Level) {
    banner(ui, shared.palette.border, |ui| {
        let scroll = ScrollArea::vertical().max_height(TALLEST).min_scrolled_height(0.0).auto_shrink([false, true]);
        scroll.show(ui, |ui| {
            ui.horizontal_wrapped(|ui| entries(shared, ui, level));
            ui.add_space(3.0);
            if !level.notes.is_empty() {
                ui.label(text(level.notes.join(" ").replace('`', ""), TextSize::Note.regular(), shared.palette.muted));
            }
        });
    });
}

fn entries(shared: &mut Shared<'_>, ui: &mut Ui, level: &Level) {
    ui.spacing_mut().button_padding = vec2(7.0, 1.0);
    ui.spacing_mut().item_spacing = vec2(4.0, 3.0);
    ui.label(text("Click what is solid:", TextSize::Label.bold(), shared.palette.text));
    for (index, entry) in level.legend.iter().enumerate() {
        let tick = if entry.solid { "✓ " } else { "" };
        let label = format!("{tick}{} ({})", one_line(&entry.name, 24), thousands(entry.count as u64));
        let button = Button::new(RichText::new(label).size(TextSize::Label.points())).selected(entry.solid);
        if ui.add(button.wrap_mode(egui::TextWrapMode::Extend)).clicked() {
            shared.send(Command::ToggleSolid(index));
        }
    }
}
