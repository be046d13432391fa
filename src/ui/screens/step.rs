//! Step: one lane with its values, beside the sliders and the code.

use egui::{Rect, Ui};

use crate::ui::panels::{PanelStates, banners, inspector, lanes, sliders, trace, values};
use crate::ui::screens::layout;
use crate::ui::shared::Shared;
use crate::ui::theme::GAP;
use crate::ui::timeline::transport;
use crate::ui::widgets::{column, cut_top};
use crate::workspace::Unit;

/// Points. Wider than on other screens, for the code.
const SIDE_WIDTH: f32 = 500.0;
const SLIDER_COLUMNS: usize = 2;
/// Points, in a narrow window.
const LEAST_STAGE_HEIGHT: f32 = 300.0;
const STACKED_CARD_HEIGHT: f32 = 420.0;
const STACKED_TABS_HEIGHT: f32 = 90.0;

pub fn show(shared: &mut Shared<'_>, ui: &mut Ui, panels: &mut PanelStates) {
    layout::bottom(ui, transport::height(shared, ui.ctx()), |ui| transport::show(shared, ui));
    if layout::is_narrow(ui.ctx()) {
        return layout::stack(ui, "step", |ui| stacked(shared, ui, panels));
    }
    if shared.viewer.view().is_editing() {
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
    let height = sliders::height(shared.viewer, SLIDER_COLUMNS);
    sliders::show(shared, ui, cut_top(&mut room, height, GAP), SLIDER_COLUMNS);
    code_and_trace(shared, ui, room, panels);
}

fn stacked(shared: &mut Shared<'_>, ui: &mut Ui, panels: &mut PanelStates) {
    // While lines are stepped, the caption on the stage has the words, and the code comes straight under it.
    let is_by_line = shared.viewer.timeline().unit() == Unit::Line && shared.viewer.view().shows_code();
    if is_by_line {
        banners::notices(shared, ui);
        let mut room = layout::next_card(ui, ui.max_rect().height().max(STACKED_CARD_HEIGHT) - GAP);
        let stage = room.height() * 0.62;
        lanes::show(shared, ui, cut_top(&mut room, stage, GAP), &mut panels.stage_editor);
        if let Some(lines) = shared.viewer.walkthrough() {
            panels.code.show_card(shared, ui, &mut room, &lines);
        }
    } else {
        banners::show(shared, ui);
        let stage = layout::stage_card(ui, LEAST_STAGE_HEIGHT);
        lanes::show(shared, ui, stage, &mut panels.stage_editor);
    }
    if shared.viewer.view().is_editing() {
        let room = layout::next_card(ui, STACKED_CARD_HEIGHT);
        return inspector::show(shared, &mut column(ui, "edit", room), &mut panels.stage_editor);
    }
    let room = layout::next_card(ui, sliders::height(shared.viewer, 1));
    sliders::show(shared, ui, room, 1);
    let room = layout::next_card(ui, values::card_height(shared.viewer));
    values::show_card(shared, ui, room);
    if !is_by_line {
        let has_more = shared.viewer.relevance().has_a_trace() || shared.viewer.view().shows_code();
        let room = layout::next_card(ui, if has_more { STACKED_CARD_HEIGHT } else { STACKED_TABS_HEIGHT });
        code_and_trace(shared, ui, room, panels);
    }
}

fn code_and_trace(shared: &mut Shared<'_>, ui: &mut Ui, mut room: Rect, panels: &mut PanelStates) {
    if let Some(lines) = shared.viewer.walkthrough() {
        panels.code.show_card(shared, ui, &mut room, &lines);
    }
    trace::show(shared, ui, room, &mut panels.table);
}
