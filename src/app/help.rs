//! The list of keys and gestures.

use egui::{Context, Grid, Id, Modal};

use super::actions::Action;
use super::widgets::text;
use super::{Panels, theme};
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

impl Panels<'_> {
    pub(super) fn help(&mut self, ctx: &Context) {
        if !self.chrome.help_open {
            return;
        }
        let palette = self.palette;
        let mut actions = Action::ALL.to_vec();
        let stepping = actions.iter().position(|action| *action == Action::NextFrame).unwrap_or(0);
        actions.rotate_left(stepping);
        let keys = actions
            .into_iter()
            .map(|action| (action.keys_text(), action.help()))
            .filter(|(keys, help)| !keys.is_empty() && !help.is_empty());
        let rows: Vec<_> = keys.chain(GESTURES.map(|(gesture, effect)| (gesture.to_owned(), effect))).collect();
        let frame = egui::Frame::popup(&ctx.global_style()).inner_margin(20);
        let modal = Modal::new(Id::unique("help")).frame(frame).show(ctx, |ui| {
            ui.heading(format!("Framestep {}", env!("CARGO_PKG_VERSION")));
            ui.add_space(8.0);
            let (left, right) = rows.split_at(rows.len().div_ceil(2));
            let room = ctx.content_rect().size() - egui::vec2(60.0, 130.0);
            ui.set_max_width(room.x);
            let list = egui::ScrollArea::both().max_height(room.y).min_scrolled_height(room.y);
            list.show(ui, |ui| {
                Grid::new("keys").spacing([14.0, 3.0]).show(ui, |ui| {
                    for (index, first) in left.iter().enumerate() {
                        for (keys, effect) in [Some(first), right.get(index)].into_iter().flatten() {
                            ui.label(text(keys, theme::bold(14.0), palette.text));
                            ui.label(text(*effect, theme::regular(14.0), palette.muted));
                        }
                        ui.end_row();
                    }
                })
            });
            ui.add_space(10.0);
            ui.button("Close").clicked()
        });
        if modal.inner || modal.should_close() {
            self.chrome.help_open = false;
        }
    }
}
