//! The focused lane over time: the plot above the table, or a choice of the two where room is short.

use egui::{Rect, Ui};

use crate::scene::Screen;
use crate::ui::panels::plot;
use crate::ui::panels::table::TablePanel;
use crate::ui::shared::Shared;
use crate::ui::theme::{GAP, TextSize};
use crate::ui::widgets::{CARD_PADDING, card, column, cut_top, from_right, row, tab, text, tighten_tabs};
use crate::workspace::{Command, ViewChange};

/// Points. A plot or table any shorter is of no use.
const LEAST_HEIGHT: f32 = 150.0;
/// More points that a plot of several lanes needs.
const EXTRA_FOR_LANES: f32 = 80.0;
const TITLE_HEIGHT: f32 = 24.0;

pub fn show(shared: &mut Shared<'_>, ui: &mut Ui, mut room: Rect, table: &mut TablePanel) {
    if !shared.viewer.relevance().has_a_trace() {
        // Step has a tab for these, which would otherwise seem to do nothing.
        if shared.viewer.view().screen() == Screen::Step && !shared.viewer.view().shows_code() {
            let words = text("These appear once something moves.", TextSize::Label.regular(), shared.palette.muted);
            column(ui, "no trace", room.shrink2(CARD_PADDING)).label(words);
        }
        return;
    }
    let extra = if shared.viewer.lanes().shown().len() > 1 { EXTRA_FOR_LANES } else { 0.0 };
    if room.height() >= 2.0 * LEAST_HEIGHT + extra + GAP {
        let height = (room.height() - GAP) * 0.52;
        let mut inside = card(ui, cut_top(&mut room, height, GAP));
        plot::quantity_menu(shared, &mut row(ui, "plot title", cut_top(&mut inside, TITLE_HEIGHT, 2.0)));
        plot::show(shared, ui, inside);
        table.show(shared, ui, card(ui, room));
    } else if room.height() >= LEAST_HEIGHT {
        plot_or_table(shared, ui, room, table);
    }
}

fn plot_or_table(shared: &mut Shared<'_>, ui: &mut Ui, room: Rect, table: &mut TablePanel) {
    let mut inside = card(ui, room);
    let mut header = row(ui, "plot title", cut_top(&mut inside, TITLE_HEIGHT, 2.0));
    let prefers_table = shared.viewer.view().prefers_table();
    if prefers_table {
        header.label(text("Trace", TextSize::Body.bold(), shared.palette.text));
        table.show(shared, ui, inside);
    } else {
        plot::quantity_menu(shared, &mut header);
        plot::show(shared, ui, inside);
    }
    from_right(&mut header, |ui| {
        tighten_tabs(ui);
        for (is_table, label) in [(true, "Table"), (false, "Plot")] {
            if ui.add(tab(ui, label, TextSize::Note, prefers_table == is_table)).clicked() {
                shared.send(Command::View(ViewChange::PreferTable(is_table)));
            }
        }
    });
}
