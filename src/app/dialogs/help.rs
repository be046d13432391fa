//! The list of keys and gestures.

use egui::{Context, Grid, ScrollArea, Ui, vec2};

use crate::app::actions::Action;
use crate::app::shared::Shared;
use crate::app::theme::{Palette, TextSize};
use crate::app::widgets::{modal, text};
use crate::text::Named;

const GESTURES: [(&str, &str); 8] = [
    ("1 to 4, or a number", "Answer a lesson's question"),
    ("Right-click the timeline", "Make that frame slow"),
    ("Drag, or Shift arrows", "Move the view"),
    ("Scroll or pinch", "Zoom"),
    ("Click a lane or sprite", "Show its values"),
    ("Click a number", "Type a value"),
    ("Drop a file", "Open it"),
    ("Tab, then Esc", "Give the keys to a control, then take them back"),
];

#[derive(Default)]
pub struct HelpDialog {
    is_open: bool,
}

impl HelpDialog {
    pub fn toggle(&mut self) {
        self.is_open = !self.is_open;
    }

    pub fn show(&mut self, shared: &Shared<'_>, ctx: &Context) {
        if !self.is_open {
            return;
        }
        let dialog = modal(ctx, "help", |ui| {
            ui.heading(format!("Framestep {}", env!("CARGO_PKG_VERSION")));
            ui.add_space(8.0);
            let room = ctx.content_rect().size() - vec2(60.0, 130.0);
            ui.set_max_width(room.x);
            let list = ScrollArea::both().max_height(room.y).min_scrolled_height(room.y);
            list.show(ui, |ui| two_columns(ui, shared.palette, &entries()));
            ui.add_space(10.0);
            ui.button("Close").clicked()
        });
        if dialog.inner || dialog.should_close() {
            self.is_open = false;
        }
    }
}

/// Each key or gesture with what it does, starting from the keys that step.
fn entries() -> Vec<(String, &'static str)> {
    let mut actions = Action::ALL.to_vec();
    let stepping = actions.iter().position(|action| *action == Action::NextFrame).unwrap_or(0);
    actions.rotate_left(stepping);
    let keys = actions
        .into_iter()
        .map(|action| (action.keys_text(), action.help()))
        .filter(|(keys, help)| !keys.is_empty() && !help.is_empty());
    keys.chain(GESTURES.map(|(gesture, effect)| (gesture.to_owned(), effect))).collect()
}

fn two_columns(ui: &mut Ui, palette: Palette, entries: &[(String, &str)]) {
    let (left, right) = entries.split_at(entries.len().div_ceil(2));
    Grid::new("keys").spacing([14.0, 3.0]).show(ui, |ui| {
        for (index, first) in left.iter().enumerate() {
            for (keys, effect) in std::iter::once(first).chain(right.get(index)) {
                ui.label(text(keys, TextSize::Label.bold(), palette.text));
                ui.label(text(*effect, TextSize::Label.regular(), palette.muted));
            }
            ui.end_row();
        }
    });
}
