//! Compare: the lanes side by side, with the sliders and the focused lane's numbers.

use egui::Ui;

use super::layout;
use crate::app::panels::{PanelStates, banners, inspector, lanes, transport, values};
use crate::app::shared::Shared;
use crate::app::theme::GAP;
use crate::app::widgets::cut_top;

const SLIDER_COLUMNS: usize = 1;

pub fn show(shared: &mut Shared<'_>, ui: &mut Ui, panels: &mut PanelStates) {
    layout::bottom(ui, |ui| transport::show(shared, ui));
    layout::side(ui, layout::SIDE_WIDTH, |ui| {
        if shared.workspace.view().is_editing() {
            inspector::show(shared, ui, &mut panels.stage_editor);
        } else {
            side(shared, ui, panels);
        }
    });
    layout::middle(ui, |ui| {
        banners::show(shared, ui);
        lanes::show(shared, ui, ui.available_rect_before_wrap(), &mut panels.stage_editor);
    });
}

fn side(shared: &mut Shared<'_>, ui: &mut Ui, panels: &mut PanelStates) {
    let mut room = ui.max_rect();
    let wanted = panels.sliders.height(shared.workspace, SLIDER_COLUMNS);
    let height = wanted.min(room.height() - values::CARD_HEIGHT - GAP);
    panels.sliders.show(shared, ui, cut_top(&mut room, height, GAP), SLIDER_COLUMNS);
    values::show_card(shared, ui, cut_top(&mut room, values::CARD_HEIGHT, GAP));
    panels.trace.show(shared, ui, room, &mut panels.table);
}
