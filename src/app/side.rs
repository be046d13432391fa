//! Shares the column on the right among sliders, values, plot and table.

use egui::{Rect, Ui};

use super::widgets::{CARD_PADDING, card, cut_top, from_right, row, tab, text};
use super::{GAP, Panels, theme};
use crate::scene::Screen;
use crate::workspace::{Command, Lines};

/// A plot or table any shorter is of no use.
const LEAST_INSPECTOR: f32 = 150.0;
const TITLE_HEIGHT: f32 = 24.0;

impl Panels<'_> {
    pub(super) fn side(&mut self, ui: &mut Ui) {
        let mut room = ui.max_rect();
        if self.workspace.is_editing() {
            return self.inspector(ui, room);
        }
        if let Some(map) = self.workspace.map() {
            return self.map_side(ui, room, map);
        }
        let comparing = self.workspace.screen() == Screen::Compare;
        let values_height = if comparing { TITLE_HEIGHT + 78.0 + CARD_PADDING.y * 2.0 } else { 0.0 };
        let columns = if comparing { 1 } else { 2 };
        let wanted = self.sliders_height(columns) + CARD_PADDING.y * 2.0;
        let height = wanted.min(room.height() - values_height - if comparing { GAP } else { 0.0 });
        let sliders = card(ui, cut_top(&mut room, height, GAP));
        self.sliders(ui, sliders, columns);

        if comparing {
            let mut inside = card(ui, cut_top(&mut room, values_height, GAP));
            let title = self.workspace.focused().lane().method.title();
            let sprite = self.subject_name().map(|name| format!(", {name}")).unwrap_or_default();
            let mut header = row(ui, "values title", cut_top(&mut inside, TITLE_HEIGHT, 0.0));
            header
                .label(text(
                    format!("Lane {}: {title}{sprite}", self.workspace.focus() + 1),
                    theme::bold(15.0),
                    self.palette.text,
                ))
                .on_hover_text("Click a lane to see its values");
            self.values(ui, inside, 3);
        }
        if let Some(lines) = self.workspace.lines() {
            self.code_card(ui, &mut room, lines);
        }
        self.inspectors(ui, room);
    }

    /// Takes its room from the top. A whole listing takes all of it, unless folded away.
    fn code_card(&mut self, ui: &mut Ui, room: &mut Rect, lines: &Lines) {
        let is_open = self.workspace.shows_code();
        let body = if is_open { self.code_height(lines).unwrap_or(f32::INFINITY) } else { 0.0 };
        let mut inside = card(ui, cut_top(room, TITLE_HEIGHT + CARD_PADDING.y * 2.0 + body, GAP));
        let mut header = row(ui, "code title", cut_top(&mut inside, TITLE_HEIGHT, 4.0));
        (header.spacing_mut().item_spacing.x, header.spacing_mut().button_padding) = (2.0, egui::vec2(7.0, 2.0));
        for (shows_code, label) in [(true, "Code"), (false, "Plot and table")] {
            if header.add(tab(ui, label, 14.0, is_open == shows_code)).clicked() {
                self.send(Command::ShowCode(shows_code));
            }
        }
        if is_open {
            self.code_tools(&mut header, lines);
            self.code(ui, inside, lines);
        }
    }

    fn inspectors(&mut self, ui: &mut Ui, mut room: Rect) {
        let legend = if self.workspace.runs().len() > 1 { 80.0 } else { 0.0 };
        if room.height() >= 2.0 * LEAST_INSPECTOR + legend + GAP {
            let height = (room.height() - GAP) * 0.52;
            let mut plot = card(ui, cut_top(&mut room, height, GAP));
            self.quantity_menu(&mut row(ui, "plot title", cut_top(&mut plot, TITLE_HEIGHT, 2.0)));
            self.plot(ui, plot);
            self.table(ui, card(ui, room));
        } else if room.height() >= LEAST_INSPECTOR {
            let mut inside = card(ui, room);
            let mut header = row(ui, "plot title", cut_top(&mut inside, TITLE_HEIGHT, 2.0));
            if self.chrome.prefers_table {
                header.label(text("Trace", theme::bold(15.0), self.palette.text));
                self.table(ui, inside);
            } else {
                self.quantity_menu(&mut header);
                self.plot(ui, inside);
            }
            from_right(&mut header, |ui| {
                (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding) = (2.0, egui::vec2(7.0, 2.0));
                for (is_table, label) in [(true, "Table"), (false, "Plot")] {
                    if ui.add(tab(ui, label, 13.0, self.chrome.prefers_table == is_table)).clicked() {
                        self.chrome.prefers_table = is_table;
                    }
                }
            });
        }
    }
}
