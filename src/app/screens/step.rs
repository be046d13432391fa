//! Step: one lane with its values, beside the sliders and the code.

use egui::Ui;

use super::layout;
use crate::app::panels::{PanelStates, banners, inspector, lanes, transport, values};
use crate::app::shared::Shared;
use crate::app::theme::GAP;
use crate::app::widgets::cut_top;

/// Points. Wider than on other screens, for the code.
const SIDE_WIDTH: f32 = 500.0;
const SLIDER_COLUMNS: usize = 2;

pub fn show(shared: &mut Shared<'_>, ui: &mut Ui, panels: &mut PanelStates) {
    layout::bottom(ui, |ui| transport::show(shared, ui));
    if shared.workspace.view().is_editing() {
        layout::side(ui, layout::SIDE_WIDTH, |ui| inspector::show(shared, ui, &mut panels.stage_editor));
    } else {
        layout::side(ui, SIDE_WIDTH, |ui| side(shared, ui, panels));
    }
    layout::middle(ui, |ui| {
        banners::show(shared, ui);
        let mut room = ui.available_rect_before_wrap();
        values::show_strip(shared, ui, &mut room);
        lanes::show(shared, ui, room, &mut panels.stage_editor);
    });
}

fn side(shared: &mut Shared<'_>, ui: &mut Ui, panels: &mut PanelStates) {
    let mut room = ui.max_rect();
    let height = panels.sliders.height(shared.workspace, SLIDER_COLUMNS);
    panels.sliders.show(shared, ui, cut_top(&mut room, height, GAP), SLIDER_COLUMNS);
    if let Some(lines) = shared.workspace.walkthrough() {
        panels.code.show_card(shared, ui, &mut room, &lines);
    }
    panels.trace.show(shared, ui, room, &mut panels.table);
}
